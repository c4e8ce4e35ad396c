#include <nlohmann/json.hpp>

#include <orrery/assets/ldtk/map.hpp>
#include <orrery/assets/ldtk/project.hpp>
#include <orrery/assets/tiled/picture.hpp>
#include <orrery/core/file.hpp>
#include <orrery/core/random.hpp>
#include <orrery/raster/cpu_renderer.hpp>

#include "support/ldtk.hpp"
#include "tiled_support.hpp"

namespace orrery::testing::ldtk_text {
namespace {

constexpr Color level_color = rgb(0x102030);

class Ldtk : public ::testing::Test {
 protected:
  Ldtk() { folder.write("sheet.png", encode_png(sheet).value()); }

  [[nodiscard]] Result<LdtkProject> load(std::string_view text) const {
    return load_ldtk(folder.write("p.ldtk", text));
  }
  [[nodiscard]] TiledMap map_of(std::string_view text, const LevelChoice& choice = {}) const {
    return make_map(load(text).value(), choice).value();
  }
  /// A pixel for each of the map's, with the camera that far from its middle.
  static Image picture_of(const TiledMap& map, Vec2 aside = {}) {
    const MapPlacement in_pixels{.pixels_per_metre = 1};
    const Rect bounds = MapGeometry(map, in_pixels).bounds();
    Atlas atlas;
    const MapPicture picture = MapPicture::make(map, atlas, {in_pixels}).value();
    Frame frame;
    frame.begin(atlas, {map.size.x * map.tile_size.x, map.size.y * map.tile_size.y});
    frame.set_background(colors::clear);
    frame.set_camera({.center = bounds.center() + aside, .height = bounds.size().y});
    picture.draw(frame);
    frame.finish();
    Image image;
    CpuRenderer().render_into(frame, image).value();
    return image;
  }
  void expect_error(std::string_view text, std::string_view message,
                    ErrorCode code = ErrorCode::malformed) const {
    const Result<TiledMap> map = load_map(folder.write("p.ldtk", text));
    ASSERT_FALSE(map) << message;
    EXPECT_TRUE(contains(map.error().text(), message));
    EXPECT_EQ(map.error().code, code) << message;
  }
  static std::string trim(std::string_view tiles, std::string_view members = "") {
    return layer(2, fmt::format(R"({}"gridTiles":[{}])", members, tiles));
  }

  Scratch folder;
  Image sheet = patterned({64, 32});
};

int pixels_apart(const Image& a, const Image& b) {
  int apart = 0;
  for (std::size_t at = 0; at < a.pixels().size(); ++at) {
    const Color x = a.pixels()[at];
    const Color y = b.pixels()[at];
    const int most = std::max(
        {std::abs(x.r - y.r), std::abs(x.g - y.g), std::abs(x.b - y.b), std::abs(x.a - y.a)});
    apart += most > 2 ? 1 : 0;
  }
  return apart;
}

/// Pastes one layer's tiles in the file's order. It goes by `src`, which the importer never reads.
void paste_layer(const nlohmann::json& entry, Int2 corner, Image& world) {
  if (entry["__tilesetRelPath"].is_null()) return;
  const Image art =
      load_image(data_path("ldtk") / entry["__tilesetRelPath"].get<std::string>()).value();
  corner = corner + Int2{entry["__pxTotalOffsetX"], entry["__pxTotalOffsetY"]};
  for (const auto& tile : entry[entry["__type"] == "Tiles" ? "gridTiles" : "autoLayerTiles"]) {
    const Image source = art.cropped({{tile["src"][0], tile["src"][1]}, {16, 16}});
    const int flips = tile["f"];
    const float opacity = entry["__opacity"].get<float>() * tile["a"].get<float>();
    Image shown({16, 16});
    for (int at = 0; at < 256; ++at) {
      const int x = at % 16;
      const int y = at / 16;
      shown.at(x, y) =
          source.at(flips % 2 == 1 ? 15 - x : x, flips >= 2 ? 15 - y : y).faded(opacity);
    }
    world.paste(shown, corner + Int2{tile["px"][0], tile["px"][1]});
  }
}

TEST_F(Ldtk, samples_look_as_their_tiles_pasted_one_by_one) {
  ORRERY_NEEDS_DATA("ldtk");
  for (const auto& [name, origin] : {std::pair("Typical_2D_platformer_example", Int2{0, -352}),
                                     std::pair("Typical_TopDown_example", Int2{0, 0})}) {
    const std::filesystem::path file = data_path(fmt::format("ldtk/{}.ldtk", name));
    const Image drawn = picture_of(load_map(file).value());
    const nlohmann::json levels = nlohmann::json::parse(read_file(file).value())["levels"];
    const auto corner_of = [from = origin](const nlohmann::json& one) {
      return Int2{one["worldX"], one["worldY"]} - from;
    };
    Image expected(drawn.size());
    for (const auto& one : levels) {
      expected.rectangle({corner_of(one), {one["pxWid"], one["pxHei"]}},
                         parse_color(one["__bgColor"].get<std::string>()).value_or(colors::clear));
    }
    for (std::size_t index = levels[0]["layerInstances"].size(); index-- > 0;) {
      for (const auto& one : levels) {
        paste_layer(one["layerInstances"][index], corner_of(one), expected);
      }
    }
    EXPECT_EQ(pixels_apart(drawn, expected), 0) << name;
  }
}

TEST_F(Ldtk, separate_level_files_lie_in_a_row_and_show_their_int_grid) {
  ORRERY_NEEDS_DATA("ldtk");
  const TiledMap map = load_map(data_path("ldtk/SeparateLevelFiles.ldtk")).value();
  ASSERT_EQ(map.rooms.size(), 3U);
  EXPECT_EQ(map.rooms[2].area, (Rect{{480, 0}, {720, 240}}));
  // The first level's 66th and 67th values are 0 and 1.
  const Image picture = picture_of(map);
  EXPECT_EQ(picture.at(5 * 16, 4 * 16), rgb(0x398666));
  EXPECT_EQ(map.tile(map.find_layer("IntGrid")->cells.at({6, 4})).id, 1U);
  EXPECT_NE(picture.at(6 * 16, 4 * 16), rgb(0x398666));
}

TEST_F(Ldtk, tiles_stack_in_the_files_order_on_and_off_the_grid) {
  const TiledMap map = map_of(project(level("A", trim(R"({"px":[0,0],"t":0},{"px":[0,0],"t":1},
{"px":[20,4],"t":2},{"px":[32,16],"t":3},{"px":[0,32],"t":4,"a":0.5},{"px":[48,32],"t":3,"f":3})"))));
  const auto tile = [&](int x, int y) { return sheet.cropped({{16 * x, 16 * y}, {16, 16}}); };
  Image expected({64, 48}, level_color);
  expected.paste(tile(1, 0), {0, 0}).paste(tile(2, 0), {20, 4}).paste(tile(3, 0), {32, 16});
  Image faded = tile(0, 1);
  for (Color& pixel : faded.pixels()) pixel.a = 128;
  Image turned = tile(3, 0);
  std::ranges::reverse(turned.pixels());
  expected.paste(faded, {0, 32}).paste(turned, {48, 32});
  EXPECT_EQ(pixels_apart(picture_of(map), expected), 0);

  const tiled::Tile& tagged = map.tile(map.find_layer("Trim")->cells.at({3, 2}));
  EXPECT_EQ(tagged.class_name, "Ladder");
  EXPECT_EQ(tagged.properties.text("data"), "creaks");
}

TEST_F(Ldtk, a_layer_can_be_shifted_hidden_or_far_away) {
  const std::string_view one = R"({"px":[16,16],"t":0})";
  const Image art = sheet.cropped({{}, {16, 16}});
  const Image plain({64, 48}, level_color);
  EXPECT_EQ(picture_of(map_of(project(level("A", trim(one, R"("__pxTotalOffsetY":-5,)"))))),
            Image(plain).paste(art, {16, 11}));
  EXPECT_EQ(picture_of(map_of(project(level("A", trim(one, R"("visible":false,)"))))), plain);
  // At a factor of 0.5 it has half its size about the level's centre, and half the camera's speed.
  const TiledMap far =
      map_of(project(level("A", layer(5, fmt::format(R"("gridTiles":[{}])", one)))));
  for (const int aside : {0, 8}) {
    const Image picture = picture_of(far, to_vec2({aside, 0}));
    const int left = 24 - aside / 2;
    for (const int x : {left - 1, left, left + 7, left + 8}) {
      EXPECT_EQ(picture.at(x, 22) != level_color, x >= left && x < left + 8) << aside << " " << x;
    }
  }
}

TEST_F(Ldtk, a_background_image_is_cropped_and_scaled_or_repeated) {
  const Image zoomed = picture_of(map_of(project(level("A", "", R"("bgRelPath":"sheet.png",
"__bgPos":{"topLeftPx":[4,0],"scale":[2,2],"cropRect":[10,5,20,24]},)"))));
  EXPECT_EQ(zoomed.at(3, 0), level_color);
  EXPECT_EQ(zoomed.at(4, 0), sheet.at(10, 5));
  EXPECT_EQ(zoomed.at(43, 47), sheet.at(29, 28));
  EXPECT_EQ(zoomed.at(44, 47), level_color);
  const Image repeated = picture_of(
      map_of(project(level("A", "", R"("bgRelPath":"sheet.png","bgPos":"Repeat","bgPivotY":1,)"))));
  EXPECT_EQ(repeated, Image({64, 48}).paste(sheet, {0, -16}).paste(sheet, {0, 16}));
}

TEST_F(Ldtk, an_entitys_picture_fits_its_box_as_defined) {
  const auto entity = [&](int definition, int tileset) {
    return map_of(project(level("A", things(fmt::format(R"({{"__identifier":"Sign","defUid":{},
"px":[32,48],"__pivot":[0.5,1],"width":16,"height":32,
"__tile":{{"tilesetUid":{},"x":0,"y":0,"w":32,"h":32}}}})",
                                                        definition, tileset)))));
  };
  const TiledMap inside = entity(20, 10);
  const MapGeometry geometry(inside);
  const tiled::Layer& holder = *inside.find_layer("Things");
  EXPECT_EQ(geometry.outline(holder, holder.objects[0]).bounds, (Rect{{1.5F, 0}, {2.5F, 2}}));
  EXPECT_EQ(geometry.pose(holder, holder.objects[0]).center, (Vec2{2, 0.5F}));
  EXPECT_EQ(geometry.pose(holder, holder.objects[0]).size, (Vec2{1, 1}));
  const Image plain({64, 48}, level_color);
  EXPECT_EQ(picture_of(entity(21, 10)),
            Image(plain).paste(sheet.cropped({{8, 0}, {16, 32}}), {24, 16}));
  EXPECT_EQ(picture_of(entity(21, 11)), plain);  // a built-in icon
}

TEST_F(Ldtk, an_enums_type_is_spelt_as_the_editor_or_as_the_reference_does) {
  for (const std::string_view type : {"LocalEnum.Item", "ExternEnum.Item", "Enum(Item)"}) {
    const std::string fields = fmt::format(
        R"("fieldInstances":[{{"__identifier":"loot","__type":"{}","__value":"Gem"}}],)", type);
    const LdtkProject loaded = load(project(level("A", "", fields))).value();
    ASSERT_EQ(loaded.levels[0].fields.text("loot"), "Gem") << type;
    EXPECT_EQ(loaded.levels[0].fields.find("loot")->custom_type, "Item") << type;
  }
}

TEST_F(Ldtk, worlds_levels_and_depths_can_be_chosen) {
  const std::string text = project(
      "", fmt::format(R"("worlds":[{{"identifier":"Day","worldLayout":"Free","levels":[{},{},{}]}},
{{"identifier":"Night","worldLayout":"LinearVertical","levels":[{},{}]}}],)",
                      level("A", "", R"("worldX":-64,"worldY":16,)"), level("B", ""),
                      level("Attic", "", R"("worldDepth":1,)"), level("C", ""), level("D", "")));
  const auto rooms = [&](const LevelChoice& choice) {
    std::string all;
    for (const tiled::Room& room : map_of(text, choice).rooms) {
      all += fmt::format("{} {},{};", room.name, room.area.min.x, room.area.min.y);
    }
    return all;
  };
  EXPECT_EQ(rooms({}), "A 0,16;B 64,0;Attic 64,0;");
  EXPECT_EQ(rooms({.depth = 0}), "A 0,16;B 64,0;");
  EXPECT_EQ(rooms({.world = "Night"}), "C 0,0;D 0,48;");
  EXPECT_EQ(rooms({.levels = {"D"}}), "D 0,0;");
  EXPECT_TRUE(contains(make_map(*load(text), {.world = "Nigt"}).error().text(),
                       R"(p.ldtk: unknown world "Nigt". Did you mean "Night"?)"));
  EXPECT_TRUE(contains(make_map(*load(text), {.levels = {"Atic"}}).error().text(), "\"Attic\"?"));
}

TEST_F(Ldtk, a_separate_level_takes_its_paths_from_the_project) {
  folder.write("p/A.ldtkl",
               level("A", things(R"({"__identifier":"Door","px":[0,0],"fieldInstances":[
{"__identifier":"script","__type":"FilePath","__value":"lua/door.lua"}]})")));
  const LdtkProject loaded = load(project(R"({"identifier":"A","pxWid":64,"pxHei":48,
"layerInstances":null,"externalRelPath":"p/A.ldtkl"})"))
                                 .value();
  EXPECT_EQ(*loaded.levels[0].layers[0].entities[0].fields.get<std::filesystem::path>("script"),
            folder / "lua/door.lua");
  EXPECT_TRUE(contains(load_ldtk(folder / "p/A.ldtkl").error().text(), "Give the project's"));
}

TEST_F(Ldtk, errors_name_the_file_the_place_and_the_cause) {
  expect_error(project(level("A", layer(3, "\n\"intGridCsv\":[1,0]"))),
               R"(p.ldtk:2:14: "intGridCsv" has 2 values, and the layer has 4 by 3 cells)");
  expect_error(project(level("A", trim("\n{\"px\":[0,0],\"t\":8}"))),
               R"(p.ldtk:2:17: the tileset "Sheet" has no tile 8)");
  expect_error(project(level("A", trim("\n{\"px\":[0,\"x\"],\"t\":0}"))),
               R"(p.ldtk:2:10: this item is "x"; write a finite number)");
  expect_error(project(level("A", layer(9, R"("visible":true)"))), "defines no layer with this");
  const std::string outside =
      project(R"({"identifier":"A","pxWid":1,"pxHei":1,"externalRelPath":"A.ldtkl"})");
  expect_error(outside, "p.ldtk:1:68: the level ", ErrorCode::not_found);
  folder.write("A.ldtkl", "{\n\"layerInstances\":[");
  expect_error(outside, "A.ldtkl:2:19: the JSON ends too soon");
  expect_error(project(""), "has no level", ErrorCode::not_found);
  expect_error("[]", "not an LDtk project", ErrorCode::unsupported);
  remove(folder / "sheet.png");
  EXPECT_TRUE(load(project(level("A", ""))));  // nothing shows it
  expect_error(project(level("A", trim(R"({"px":[0,0],"t":0})"))), "p.ldtk:3:54: the image ",
               ErrorCode::not_found);
}

TEST_F(Ldtk, absurd_sizes_are_refused) {
  expect_error(project(R"({"identifier":"A","pxWid":2000000000,"pxHei":1})"),
               R"("pxWid" is 2000000000; the limits are 1 and 16777216)", ErrorCode::too_large);
  expect_error(project(level("A", "", R"("worldX":-16000000,)") + "," +
                       level("B", "", R"("worldX":16000000,)")),
               "the levels span more than", ErrorCode::too_large);
  expect_error(project(R"({"identifier":"A","pxWid":9000000,"pxHei":9000000,"layerInstances":[],
"bgRelPath":"sheet.png","bgPos":"Repeat"})"),
               "more than 256 MiB", ErrorCode::too_large);
}

TEST_F(Ldtk, any_number_changed_gives_a_map_or_an_error_in_that_file) {
  const std::string whole = project(level(
      "A",
      things(R"({"__identifier":"S","defUid":21,"px":[3,4],"__pivot":[0.5,1],"width":16,"height":32,
"__tile":{"tilesetUid":10,"x":0,"y":0,"w":32,"h":32},
"fieldInstances":[{"__identifier":"to","__type":"Point","__value":{"cx":1,"cy":2}}]})") +
          "," + trim(R"({"px":[20,4],"t":7,"f":1,"a":1})") + "," +
          int_grid("0,0,0,0,1,2,3,0,1,1,1,1"),
      R"("worldX":5,"bgRelPath":"sheet.png",
"__bgPos":{"topLeftPx":[4,0],"scale":[2,2],"cropRect":[10,5,20,24]},)"));
  constexpr std::array<std::string_view, 9> others{"0",    "-1", "1",  "1e-30",     "16384",
                                                   "null", "[]", "{}", "4294967295"};
  Random random = hash_random(5);
  int refused = 0;
  for (int round = 0; round < 400; ++round) {
    const std::size_t at =
        whole.find_first_of("0123456789", random.integer(0, static_cast<int>(whole.size()) - 9));
    const std::size_t length = whole.find_first_not_of("0123456789.", at) - at;
    const Result<TiledMap> map =
        load_map(folder.write("p.ldtk", std::string(whole).replace(at, length, others[round % 9])));
    if (map) {
      Atlas atlas;
      EXPECT_TRUE(MapPicture::make(*map, atlas)) << round;
    } else {
      ++refused;
      EXPECT_EQ(map.error().place.file, folder / "p.ldtk") << map.error().text();
    }
  }
  EXPECT_GT(refused, 100);
  EXPECT_LT(refused, 350);
}

}  // namespace
}  // namespace orrery::testing::ldtk_text
