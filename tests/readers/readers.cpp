#include "readers.hpp"

#include <orrery/app/detail/settings_file.hpp>
#include <orrery/assets/aseprite/detail/artwork.hpp>
#include <orrery/assets/aseprite/sheet.hpp>
#include <orrery/assets/gltf/model.hpp>
#include <orrery/assets/ldtk/map.hpp>
#include <orrery/audio/detail/formats.hpp>
#include <orrery/codec/detail/protobuf.hpp>
#include <orrery/codec/json.hpp>
#include <orrery/codec/yaml.hpp>
#include <orrery/core/file.hpp>
#include <orrery/core/hash.hpp>
#include <orrery/core/log.hpp>
#include <orrery/game/kinds.hpp>
#include <orrery/game/running_game.hpp>
#include <orrery/level_files/level_files.hpp>
#include <orrery/plugins/board/board.hpp>
#include <orrery/plugins/dialog/detail/script.hpp>
#include <orrery/plugins/level/level.hpp>
#include <orrery/plugins/materials/detail/paint_source.hpp>
#include <orrery/plugins/materials/detail/paint_store.hpp>
#include <orrery/plugins/motion/motion.hpp>
#include <orrery/plugins/navigation/detail/moving_ai.hpp>
#include <orrery/plugins/sky/stars.hpp>
#include <orrery/plugins/space/box.hpp>
#include <orrery/plugins/voxels/model_files.hpp>
#include <orrery/server/detail/chain_answers.hpp>
#include <orrery/server/detail/credentials.hpp>
#include <orrery/server/detail/filter.hpp>
#include <orrery/server/detail/http.hpp>
#include <orrery/server/detail/letters.hpp>
#include <orrery/server/detail/records.hpp>
#include <orrery/server/detail/stream_message.hpp>
#include <orrery/text/strings.hpp>
#include <orrery/timeline/script.hpp>

#include "map/height_file.hpp"
#include "map/recipe.hpp"

namespace reader_values {

enum class Mood : std::uint8_t { calm, wild };
struct Paw {
  float size = 0;
};
struct Beast {
  std::string name;
  int age = 0;
  Mood mood = Mood::calm;
  std::optional<double> weight;
  std::variant<Paw, Mood> mark;
  std::map<std::string, std::array<std::uint8_t, 2>> scars;
  std::vector<Beast> young;
};

}  // namespace reader_values

namespace orrery::testing {
namespace {

using reader_values::Beast;
using Bytes = const std::string&;
using File = const std::filesystem::path&;

template <class T>
Result<> verdict(const Result<T>& read) {
  return read ? Result<>() : read.error();
}

template <auto load>
Result<> by_path(Bytes /*bytes*/, File file) {
  return verdict(load(file));
}

const Protobuf& beast_schema() {
  static const Protobuf& schema = []() -> Protobuf& {
    static Protobuf made;
    made.add(type_of<Beast>()).value();
    return made;
  }();
  return schema;
}

template <auto decode>
Result<> as_beast(Bytes bytes, File /*file*/) {
  Beast beast;
  return decode(bytes, ValueRef::of(beast));
}

Result<> read_request(Bytes bytes, File /*file*/) {
  std::string rest = bytes;
  const auto taken = server::take_request(rest, 1 << 16);
  if (std::holds_alternative<server::HttpRequest>(taken)) return {};
  return Error{ErrorCode::malformed, "no request"};
}

Result<> read_credentials(Bytes bytes, File /*file*/) {
  std::string rest = bytes;
  auto taken = server::take_request(rest, 1 << 16);
  auto* request = std::get_if<server::HttpRequest>(&taken);
  if (request == nullptr || !request->path.starts_with(server::commands_path))
    return Error{ErrorCode::malformed, "no command"};
  const server::Credentials credentials{"world", true};
  ORRERY_TRY(credentials.reader_of(*request, WallTime(std::chrono::hours(1))));
  return verdict(credentials.command_in(*request, server::BodyFormat::json));
}

Result<> read_letter(Bytes bytes, File /*file*/) {
  static const server::Catalog catalog =
      server::Catalog::of(Game{{}, stage("den").systems([](Query<const Beast>) {})}, {}).value();
  return verdict(server::open_letter({.bytes = bytes}, catalog));
}

std::string letter_with(const Beast& beast) {
  World world;
  const Entity entity = world.spawn(beast);
  return server::letter_with_party(world, {&entity, 1}, {});
}

/// The server takes a node that talks nonsense for one that is away, and asks again.
Result<> read_chain_answers(Bytes bytes, File /*file*/) {
  Result<> read = [&]() -> Result<> {
    ORRERY_TRY_ASSIGN(const Node answers, server::parse_answer(bytes));
    ORRERY_TRY_ASSIGN(const Node result, server::result_in_batch(answers, 1, "m"));
    std::ignore = server::bytes_in(result, "m");
    return verdict(server::quantity_in(result, "m"));
  }();
  if (read || read.error().code != ErrorCode::unavailable) return read;
  return Error{ErrorCode::malformed, read.error().message};
}

Result<> read_stream_message(Bytes bytes, File /*file*/) {
  ORRERY_TRY_ASSIGN(const Node answer, parse_json(bytes));
  return verdict(server::message_in(answer));
}

Result<> read_settings(Bytes bytes, File /*file*/) {
  UserSettings settings;
  ORRERY_TRY(read_json(bytes, ValueRef::of(settings)));
  std::ignore = settings.controls.applied_to(Bindings{{{"jump", {Key::space}}}});
  return {};
}

Result<> read_filter(Bytes bytes, File /*file*/) {
  ORRERY_TRY_ASSIGN(const auto filter,
                    server::Filter::parse(bytes, {{"Beast", &type_of<Beast>()}}));
  const Beast beast{.name = "wolf", .young = {{}}};
  std::ignore = filter.passes([&](const Type&) { return std::optional(ValueView::of(beast)); });
  return {};
}

Result<> read_level(Bytes /*bytes*/, File file) {
  const Stage level = stage("level")
                          .plugins([](Plugins& plugins) {
                            plugins.add<Motion>();
                            plugins.add<Board>();
                          })
                          .kinds([](Kinds& kinds) { kinds.add("crate", Position{}, Box{}); })
                          .spawn(from_file(file));
  return verdict(RunningGame::start(Game{{}, level}));
}

Result<> read_dialog(Bytes bytes, File /*file*/) {
  ORRERY_TRY_ASSIGN(const Node root, parse_yaml(bytes));
  detail::dialog::Scripts scripts;
  const std::vector<Error> errors =
      read_scripts(root, "talk", {{"rich"}, {"pay"}, {"price"}}, scripts);
  return errors.empty() ? Result<>() : errors[0];
}

Result<> read_wav(Bytes bytes, File /*file*/) {
  if (!bytes.starts_with("RIFF")) return Error{ErrorCode::malformed, "no WAV"};
  ORRERY_TRY_ASSIGN(const SoundFile sound, decode_sound(bytes));
  std::vector<float> samples(4096);
  sound.open()->read(samples);
  return {};
}

std::string compiled_material() {
  const std::string code = "twelve bytes";
  const std::array hashes{hash_text(detail::material_prelude("")), std::uint64_t{0},
                          hash_text(code)};
  return "ORRMAT01" + std::string(reinterpret_cast<const char*>(hashes.data()), sizeof hashes) +
         code;
}

Result<> read_compiled_material(Bytes /*bytes*/, File file) {
  const detail::LogCapture quiet;
  const auto material = detail::MaterialStore().get(file.parent_path() / file.stem(), "");
  return material->errors.empty() ? Result<>() : material->errors[0];
}

/// Three pixels in a row, as Aseprite's published format lays them out.
std::string artwork() {
  const auto words = [](std::initializer_list<int> values, std::size_t size) {
    std::string bytes;
    for (const int value : values)
      bytes += {static_cast<char>(value), static_cast<char>(value >> 8)};
    bytes.resize(size);
    return bytes;
  };
  return words({0, 0, 0xa5e0, 1, 3, 1, 32, 1}, 128) + words({78, 0, 0xf1fa}, 16) +
         words({24, 0, 0x2004, 1, 0, 0, 0, 0, 0, 255}, 24) +
         words({38, 0, 0x2005, 0, 0, 0, 255}, 22) + words({3, 1, -1, -1, 7, -1, 0, 9}, 16);
}

std::vector<Reader> make_readers() {
  const auto example = [](const std::string& file) { return source_path("examples/" + file); };
  const Beast wolf{"wolf",       7, reader_values::Mood::wild, 40.5, {}, {{"ear", {1, 2}}},
                   {{"cub"}, {}}};
  const ValueView value = ValueView::of(wolf);
  return {
      {"tmx", example("platformer/assets/level.tmx"), "", by_path<load_level>},
      {"tmj", "a.tmj",
       R"({"type": "map", "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 8,
           "tileheight": 8, "tilesets": [], "layers": [{"type": "tilelayer", "width": 2, "height": 1,
           "encoding": "base64", "data": "AAAAAAAAAAA="}, {"type": "objectgroup", "objects": [{"id": 1,
           "polygon": [{"x": 0, "y": 0}, {"x": 4, "y": 0}, {"x": 0, "y": 4}],
           "properties": [{"name": "a", "type": "int", "value": 3}]}]}]})",
       by_path<load_map>},
      {"ldtk", data_path("ldtk/SeparateLevelFiles.ldtk"), "", by_path<load_map>},
      {"sheet", example("platformer/assets/hero.json"), "", by_path<load_aseprite>},
      {"aseprite", "a.aseprite", artwork(), by_path<aseprite::load_artwork>},
      {"gltf", data_path("gltf/SimpleSparseAccessor/SimpleSparseAccessor.gltf"), "",
       by_path<load_gltf>},
      {"glb", example("sprout/assets/meshes/door.glb"), "", by_path<load_gltf>},
      {"vox", example("sandbox/assets/duck.vox"), "",
       [](Bytes bytes, File) { return verdict(read_vox(bytes, {})); }},
      {"palette", example("sandbox/assets/duck.yaml"), "",
       [](Bytes, File file) { return verdict(load_voxel_palette(file)); }},
      {"wav", example("platformer/assets/sounds/land.wav"), "", read_wav},
      {"ogg", example("platformer/assets/sounds/lantern.ogg"), "",
       [](Bytes bytes, File) { return verdict(detail::audio::check_ogg_pages(bytes)); }},
      {"glsl", example("material/assets/ember.frag"), "", by_path<detail::read_material>},
      {"compiled", "a.frag.compiled", compiled_material(), read_compiled_material},
      {"json", "", to_json(value),
       as_beast<[](Bytes bytes, ValueRef into) { return read_json(bytes, into); }>},
      {"yaml", "",
       "name: &a wolf\nmood: Wild\nyoung:\n  - {name: *a, age: 0x10}\n  - name: |\n      cub\n",
       as_beast<[](Bytes bytes, ValueRef into) -> Result<> {
         ORRERY_TRY_ASSIGN(const Node root, parse_yaml(bytes));
         return read_value(root, into);
       }>},
      {"protobuf", "", beast_schema().encode(value),
       as_beast<[](Bytes bytes, ValueRef into) { return beast_schema().decode(bytes, into); }>},
      {"entry", "", server::encode_value(value), as_beast<server::decode_value>},
      {"http", "", "POST /a%20b?c=d&e HTTP/1.1\r\nHost: f\r\nContent-Length: 2\r\n\r\n{}",
       read_request},
      {"credentials", "",
       "POST /commands/Go HTTP/1.1\r\nHost: f\r\nOrrery-Player: ann\r\nOrrery-Sequence: 7\r\n"
       "Content-Length: 2\r\n\r\n{}",
       read_credentials},
      {"letter", "", letter_with(wolf), read_letter},
      {"chain", "", R"([{"id": 0, "error": {"message": "no"}}, {"id": 1, "result": "0x01ff"}])",
       read_chain_answers},
      {"stream", "", R"({"message": {"seq": 300, "data": "AXdyaXRlciMxrAIHcGllY2U="}})",
       read_stream_message},
      {"settings", source_path("tests/ui/settings-1.json"), "", read_settings},
      {"where", "", R"(Beast.age < 10 and not (Beast.mood = wild or Beast.name contains "ol"))",
       read_filter},
      {"level", "level.yaml",
       "board:\n  rows: |\n    T.#\n    ..,\n  relief: [[0, 1], [2, 0]]\nentities:\n"
       "  - {kind: crate, name: a, at: [1, 1]}\n  - {kind: crate, parent: a}\n",
       read_level},
      {"script", example("platformer/assets/demo.yaml"), "",
       [](Bytes, File file) {
         return verdict(Script::load(
             file, std::vector<std::string>{"left", "right", "jump", "up", "down", "flip"}));
       }},
      {"dialog", "",
       "ivo:\n  start: [{when: rich, to: sulk}, fare]\n  nodes:\n    sulk: {lines: Swim.}\n    "
       "fare:\n"
       "      lines: [{text: Again, when: visited fare}, 'It is {price}.']\n"
       "      answers: [{text: Here., needs: rich, then: pay, to: sulk}, No.]\n",
       read_dialog},
      {"strings", example("dialog/assets/text/de.yaml"), "",
       [](Bytes bytes, File) { return Strings().add("de", bytes); }},
      {"stars", "BSC", "# Sirius\n-16.7161 6.7525 -1.46\n", by_path<load_stars>},
      {"grid", "a.map", "type octile\nheight 2\nwidth 3\nmap\n.@.\n.T.\n",
       by_path<load_moving_ai_map>},
      {"scenarios", "a.scen", "version 1\n0\ta.map\t3\t2\t0\t0\t0\t1\t1\n",
       [](Bytes, File file) { return verdict(load_moving_ai_scenarios(file, {3, 2})); }},
      {"recipe", example("topography/recipes/cumberland.yaml"), "", by_path<maps::load_recipe>},
      {"tile", data_path("terrain/terrarium/12/646/1400.png"), "",
       [](Bytes bytes, File) { return verdict(maps::decode_tile(bytes, {})); }},
      {"srtm", "N44W072.hgt", std::string(std::size_t{2} * 1201 * 1201, '\1'),
       [](Bytes, File file) { return verdict(maps::load_heights(file)); }},
      {"geotiff", data_path("terrain/geotiff/elev_vinschgau.tif"), "", by_path<maps::load_geotiff>},
  };
}

}  // namespace

std::span<const Reader> all_readers() {
  static const std::vector<Reader> readers = make_readers();
  return readers;
}

Feeder::Feeder(const Reader& reader) : reader_(reader), sample_(reader.sample) {
  if (!sample_.empty() || !exists(reader.file)) return;
  sample_ = read_file(reader.file).value();
  for (File neighbour : std::filesystem::directory_iterator(reader.file.parent_path())) {
    if (neighbour != reader.file)
      create_symlink(neighbour, scratch_ / neighbour.filename().string());
  }
}

Result<> Feeder::feed(const std::string& bytes) const {
  if (reader_.file.empty()) return reader_.read(bytes, {});
  return reader_.read(bytes, scratch_.write(reader_.file.filename().string(), bytes));
}

}  // namespace orrery::testing
