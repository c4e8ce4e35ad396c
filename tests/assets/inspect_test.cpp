#include <orrery/core/file.hpp>

#include "support/ldtk.hpp"
#include "tiled_support.hpp"

namespace orrery::testing {
namespace {

/// The value of the first member of that name, without quotes.
std::string fact(const std::string& json, std::string_view name) {
  const std::string key = fmt::format("\"{}\": ", name);
  if (json.find(key) == std::string::npos) return "-";
  const std::size_t start = json.find_first_not_of('"', json.find(key) + key.size());
  return json.substr(start, json.find_first_of("\",\n", start) - start);
}

TEST(Inspect, gives_every_listed_fact_of_the_25_maps) {
  ORRERY_NEEDS_DATA("tiled");
  for (const ListedMap& map : listed_maps) {
    const Outcome outcome = run({program("orrery"), "inspect", map.path(), "--json"});
    ASSERT_EQ(outcome.status, 0) << outcome.error;
    const auto of = [&](std::string_view name) { return fact(outcome.out, name); };
    const std::string chunks =
        of("infinite") == "true" ? fmt::format(", infinite ({} chunks)", of("chunks")) : "";
    EXPECT_EQ(
        fmt::format("{}{} {} {}x{} {}x{} {}/{}/{}/{} {} {} {} {} ({}) {}", of("orientation"),
                    chunks, of("data"), of("width"), of("height"), of("tile_width"),
                    of("tile_height"), of("tile_layers"), of("object_layers"), of("image_layers"),
                    of("group_layers"), of("tiles"), of("flagged"), of("gid_sum"), of("objects"),
                    of("objects_from_templates"), of("animated_tiles")),
        map.facts)
        << map.file;
  }
}

TEST(Inspect, gives_every_listed_fact_of_the_ldtk_projects) {
  ORRERY_NEEDS_DATA("ldtk");
  for (const auto& [name, listed] :
       {std::pair("Typical_2D_platformer_example", "1.5.3 Free 4 848 336 4 2098 0 3646 15 "),
        std::pair("Typical_TopDown_example", "1.5.3 GridVania 3 512 256 5 363 516 2282 21 "),
        std::pair("SeparateLevelFiles", "1.5.3 LinearHorizontal 3 240 240 1 51 0 0 0 ")}) {
    const Outcome outcome =
        run({program("orrery"), "inspect", data_path(fmt::format("ldtk/{}.ldtk", name)), "--json"});
    std::string facts;
    for (const char* key : {"version", "layout", "levels", "width", "height", "layer_definitions",
                            "int_grid_cells", "grid_tiles", "auto_layer_tiles", "entities"}) {
      facts += fact(outcome.out, key) + ' ';
    }
    EXPECT_EQ(facts, listed) << outcome.error;
  }
}

TEST(Inspect, gives_every_listed_fact_of_the_aseprite_sheets) {
  ORRERY_NEEDS_DATA("aseprite");
  for (const auto& [name, listed] :
       {std::pair("16x16Deliveryman", "hash 96 16 6 1450 [] idle 0-1 forward; walk 2-5 forward; "),
        std::pair("countAndColours",
                  "array 608 32 19 6700 [] Numbers 0-3 forward; Colours 4-10 forward; "
                  "NumbersDown 11-14 reverse; PingPong 15-18 pingpong; "),
        std::pair("man",
                  "hash 192 24 12 1200 [] IdleDown 0-0 forward; WalkDown 1-2 forward; "
                  "IdleUp 3-3 forward; WalkUp 4-5 forward; IdleRight 6-6 forward; "
                  "WalkRight 7-8 forward; IdleLeft 9-9 forward; WalkLeft 10-11 forward; ")}) {
    const std::string json = run({program("orrery"), "inspect",
                                  data_path(fmt::format("aseprite/{}.json", name)), "--json"})
                                 .out;
    std::string facts;
    for (const char* key : {"form", "width", "height", "frames", "duration_ms", "slices"}) {
      facts += fact(json, key) + ' ';
    }
    for (auto at = json.find("{\"name"); at != std::string::npos;
         at = json.find("{\"name", at + 1)) {
      const std::string tag = json.substr(at);
      facts += fmt::format("{} {}-{} {}; ", fact(tag, "name"), fact(tag, "from"), fact(tag, "to"),
                           fact(tag, "direction"));
    }
    EXPECT_EQ(facts, listed);
  }
}

class Command : public TiledFolder {
 protected:
  static void expect_refusal(std::vector<std::string> arguments, std::string_view message) {
    arguments.insert(arguments.begin(), program("orrery"));
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 2) << message;
    EXPECT_EQ(outcome.out, "");
    EXPECT_EQ(std::ranges::count(outcome.error, '\n'), 1) << outcome.error;
    EXPECT_TRUE(contains(outcome.error, message));
  }
  void expect_both_refuse(const std::filesystem::path& map, std::string_view message) const {
    expect_refusal({"inspect", map, "--json"}, message);
    expect_refusal({"render", map, folder / "out.png"}, message);
    EXPECT_FALSE(exists(folder / "out.png"));
  }
  [[nodiscard]] Image rendered(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {program("orrery"), "render"});
    arguments.push_back(folder / "out.png");
    EXPECT_EQ(run(arguments).error, "");
    return load_image(folder / "out.png").value();
  }
};

TEST_F(Command, draws_a_sheets_frames_or_a_tags_loop) {
  const std::string file = folder.write("hero.json", R"({"frames":[
{"frame":{"x":0,"y":0,"w":4,"h":4}},{"frame":{"x":20,"y":9,"w":4,"h":4}},
{"frame":{"x":40,"y":0,"w":4,"h":4}}],"meta":{"image":"sheet.png",
"frameTags":[{"name":"sway","from":0,"to":2,"direction":"pingpong"}]}})");
  const auto frame = [](Int2 corner) { return patterned({64, 32}).cropped({corner, {4, 4}}); };
  Image loop({16, 4});
  loop.paste(frame({0, 0}), {}).paste(frame({20, 9}), {4, 0}).paste(frame({40, 0}), {8, 0});
  EXPECT_EQ(rendered({file}), loop.cropped({{}, {12, 4}}));
  EXPECT_EQ(rendered({file, "--tag", "sway"}), loop.paste(frame({20, 9}), {12, 0}));
  expect_refusal({"render", file, folder / "x.png", "--tag", "swa"}, R"(Did you mean "sway"?)");
  expect_refusal({"render", file, folder / "x.png", "--level", "A"}, "for an LDtk project");
  expect_refusal({"render", file, folder / "sheet.png"}, "own images");
}

TEST_F(Command, draws_a_projects_levels_whatever_the_file_is_called) {
  const std::string file = folder.write(
      "world.json",
      ldtk_text::project(ldtk_text::level("A", "") + "," +
                         ldtk_text::level("B", ldtk_text::int_grid("1,0,0,0,0,0,0,0,0,0,0,0"),
                                          R"("worldX":64,"worldY":16,)")));
  const Image second = Image({64, 48}, rgb(0x102030)).rectangle({{}, {16, 16}}, rgb(0x806040));
  EXPECT_EQ(rendered({"--level", "B", file}), second);
  EXPECT_EQ(rendered({file}),
            Image({128, 64}).rectangle({{}, {64, 48}}, rgb(0x102030)).paste(second, {64, 16}));
}

TEST_F(Command, refuses_a_missing_truncated_or_absurd_map) {
  expect_both_refuse(folder / "none.tmx", "none.tmx: cannot read the file");
  expect_both_refuse(folder.write("cut.tmx", "<map width=\"2\">\n<layer"), "cut.tmx:2:");
  expect_both_refuse(write_map("", R"(width="99999" height="99999" tilewidth="8" tileheight="8")"),
                     "the limit is 16777216");
  resize_file(folder.write("long.tmx", "<map>"), 1 << 30);
  expect_both_refuse(folder / "long.tmx", "the limit is 67108864");
}

TEST_F(Command, refuses_a_missing_truncated_or_absurd_image) {
  const std::filesystem::path map = write_map(csv("1,2,3,4"));
  std::string png = read_file(folder / "sheet.png").value();
  folder.write("sheet.png", png.substr(0, png.size() / 2));
  expect_both_refuse(map, "sheet.png: the image is cut short");
  png[17] = 1;  // the width's second byte
  folder.write("sheet.png", png);
  expect_both_refuse(map, "65600x32");
  remove(folder / "sheet.png");
  expect_both_refuse(map, "sheet.tsx:2:1: the image");
}

TEST_F(Command, refuses_a_picture_that_is_too_large_until_it_is_scaled) {
  const auto map = write_map("", R"(width="4000" height="2000" tilewidth="64" tileheight="64")");
  expect_refusal({"render", map, folder / "out.png"}, "256000 by 128000");
  EXPECT_EQ(run({program("orrery"), "render", map, folder / "out.png", "--scale", "0.001"}).status,
            0);
  EXPECT_EQ(read_image_size(folder / "out.png").value(), (Int2{256, 128}));
}

TEST_F(Command, refuses_to_draw_a_heap_of_huge_tiles) {
  std::string heap;
  for (int i = 0; i < 600; ++i) heap += R"(<object gid="1" y="1024" width="1024" height="1024"/>)";
  const auto map = write_map("<objectgroup>" + heap + "</objectgroup>",
                             R"(width="64" height="64" tilewidth="16" tileheight="16")");
  expect_refusal({"render", map, folder / "out.png"}, "add up to 629145600 pixels");
}

TEST_F(Command, refuses_wrong_arguments_and_keeps_the_maps_files) {
  const std::filesystem::path map = write_map(csv("1,2,3,4"));
  expect_refusal({"inspect"}, "FILE");
  expect_refusal({"inspcet"}, "inspcet");
  expect_refusal({"render", map, folder / "out.png", "--scale", "nan"}, "--scale");
  expect_refusal({"render", map, folder / "absent/out.png"}, "cannot write");
  expect_refusal({"render", map, map}, "must end in .png");
  expect_refusal({"render", map, folder / "sheet.png"}, "the file's own images");
  expect_refusal({"inspect", folder / "sheet.tsx"}, "this is a Tiled tileset");
}

TEST_F(Command, prints_a_layers_name_as_text) {
  const auto map = write_json(R"("layers":[{"type":"group","name":"a\"b\\c\n\u001b"}])");
  EXPECT_TRUE(contains(run({program("orrery"), "inspect", map, "--json"}).out,
                       R"("name": "a\"b\\c\u000a\u001b")"));
}

}  // namespace
}  // namespace orrery::testing
