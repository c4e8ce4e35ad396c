#include <cmath>

#include <orrery/core/file.hpp>
#include <orrery/core/random.hpp>
#include <orrery/frame/image_file.hpp>

#include "height_files.hpp"
#include "played.hpp"

namespace orrery::maps_test {
namespace {

using testing::contains;

/// Falls to the north, and drains along the column 20.
double valley(int x, int y) { return 300 - y + 4 * std::abs(x - 20); }
constexpr std::string_view across =
    "places: {west: {cell: [4, 25]}, east: {cell: [36, 25]}}\nroutes: [[west, east]]\n";

TEST(MapLevel, mount_washington_has_falling_rivers_and_a_road_to_its_summit) {
  ORRERY_NEEDS_DATA("terrain");
  const testing::Scratch scratch;
  const Played level = play(scratch, fmt::format(R"(
center: [44.28, -71.28]
cells: [128, 112]
heights: {}
places: {{summit: [44.2708, -71.3033], glen: [44.289, -71.225], base: [44.269, -71.351]}}
routes: [[glen, summit, base]]
roads: {{grade: 0.12}})",
                                                 testing::data_path("terrain/srtm").string()));
  level.expect_sound_water();
  level.expect_sound_roads(0.12F);
  EXPECT_NEAR(level.height(level.layout().places.at("summit")), 1908, 30);
  EXPECT_TRUE(contains(level.layout().credit, "SRTM"));
  for (const char* kind : {"grass", "forest", "heath", "rock", "brook", "stream", "river"})
    EXPECT_GT(level.count(kind), 10) << kind;
}

TEST(MapLevel, the_grand_canyon_has_falling_rivers_and_a_road_from_rim_to_rim) {
  ORRERY_NEEDS_DATA("terrain");
  const testing::Scratch scratch;
  const Played level =
      play(scratch, fmt::format(R"(
center: [35.9602, -113.291]
cells: [128, 128]
cell_size: 120
heights: {}
places: {{west: {{cell: [6, 8]}}, east: {{cell: [120, 120]}}, south: {{cell: [110, 12]}}}}
routes: [[west, east, south]])",
                                testing::data_path("terrain/terrain-rgb").string()));
  level.expect_sound_water();
  level.expect_sound_roads(0.15F);
  EXPECT_FALSE(level.decks().empty());
  EXPECT_GT(level.count("river"), 10);
}

TEST(MapLevel, the_examples_level_is_sound) {
  const Played level(testing::source_path("examples/topography/assets/cumberland.yaml"));
  level.expect_sound_water();
  level.expect_sound_roads(0.18F);
  EXPECT_GE(level.decks().size(), 2);
  EXPECT_GE(level.count("ford"), 1);
}

TEST(MapLevel, random_lands_are_sound) {
  int played = 0;
  for (int seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    Random random = hash_random(seed);
    const testing::Scratch scratch;
    const float roughness = random.between(5, 70);
    const std::array<Vec2, 3> waves{random.in_disc(0.3F), random.in_disc(0.5F), random.in_disc(1)};
    std::string recipe = write_land(scratch, {40, 36}, [&](int x, int y) {
      double height = seed % 2 == 0 ? x * 0.15 - 1 : 20;
      for (const Vec2 wave : waves) height += std::sin(dot(wave, to_vec2({x, y})));
      return std::round(roughness * (height + hash_random(seed, x, y).unit() / 2));
    });
    recipe.replace(recipe.find("cell_size: 100"), 14,
                   fmt::format("cell_size: {}", random.between(70, 100)));
    const float grade = random.between(0.08F, 0.25F);
    recipe += fmt::format(
        "rivers: {{brook: 0.1}}\nroads: {{grade: {}}}\nroutes: [[a, b, c, a]]\n"
        "places: {{a: {{cell: [22, 3]}}, b: {{cell: [37, 18]}}, c: {{cell: [24, 33]}}}}",
        grade);
    const testing::Outcome outcome = run_map(scratch, recipe);
    if (contains(outcome.error, "found no road")) continue;
    ASSERT_EQ(outcome.status, 0) << outcome.error;
    const Played level(scratch / "level.yaml");
    level.expect_sound_water();
    level.expect_sound_roads(grade);
    ++played;
  }
  EXPECT_GE(played, 10);
}

TEST(MapLevel, heights_lie_north_up_and_are_exaggerated) {
  const testing::Scratch scratch;
  const Played level = play(scratch, write_land(scratch, {8, 6}, [](int x, int y) {
                                       return 100 + x + 10 * y;
                                     }) + "exaggeration: 2\nplaces: {mast: [0.001356, 3.002246]}");
  EXPECT_EQ(level.grid().count, (Int2{8, 6}));
  EXPECT_EQ(level.grid().side, 100);
  EXPECT_EQ(level.height({1, 4}), 282);
  EXPECT_EQ(level.height({6, 1}), 232);
  // 150 m north and 250 m east.
  EXPECT_EQ(level.layout().places.at("mast"), (Int2{6, 4}));
  EXPECT_EQ(level.layout().site, (EarthSite{0, 3}));
}

TEST(MapLevel, a_valley_has_one_watercourse_that_grows_and_cuts_through_a_dam) {
  const testing::Scratch scratch;
  const Played level = play(scratch, write_land(scratch, {41, 50}, [](int x, int y) {
                                       return 300 - y + 30 * std::abs(x - 20) + (y == 30 ? 20 : 0);
                                     }) + "rivers: {brook: 2, stream: 6, river: 12}");
  level.expect_sound_water();
  // Each row adds about 0.4 square kilometres.
  EXPECT_TRUE(level.is({20, 10}, "brook"));
  EXPECT_TRUE(level.is({20, 23}, "stream"));
  EXPECT_TRUE(level.is({20, 42}, "river"));
  EXPECT_EQ(level.layout().ways.size(), 3);
  EXPECT_EQ(level.height({20, 30}), 271);
}

TEST(MapLevel, an_inflow_is_a_river_from_the_edge) {
  const testing::Scratch scratch;
  const Played level = play(scratch, write_land(scratch, {41, 50}, valley) +
                                         "rivers: {brook: 100, river: 200}\n"
                                         "inflows: [{cell: [22, 1], catchment: 500}]");
  ASSERT_EQ(level.layout().ways.size(), 1);
  EXPECT_EQ(level.layout().ways[0].kind, "river");
  EXPECT_EQ(level.layout().ways[0].path.front(), (Int2{20, 0}));
  EXPECT_EQ(level.layout().ways[0].path.back().y, 49);
}

TEST(MapLevel, water_winds_across_a_dead_flat) {
  const testing::Scratch scratch;
  const Played level = play(scratch, write_land(scratch, {64, 64}, [](int, int) { return 50; }));
  EXPECT_EQ(level.count("lake"), 0);
  EXPECT_GT(level.count("forest"), 400);
  EXPECT_GT(level.count("grass"), 400);
  EXPECT_GT(level.layout().ways.size(), 5);
  for (const BoardWay& way : level.layout().ways) {
    const std::vector<Int2>& path = way.path;
    for (std::size_t i = 2, straight = 0; i < path.size(); ++i) {
      straight = path[i] - path[i - 1] == path[i - 1] - path[i - 2] ? straight + 1 : 0;
      ASSERT_LT(straight, 10);
    }
  }
}

TEST(MapLevel, a_road_fords_a_brook_and_bridges_a_river) {
  const testing::Scratch scratch;
  const std::string recipe = write_land(scratch, {41, 50}, valley) + std::string(across) +
                             "inflows: [{cell: [20, 0], catchment: 100}]\n";
  const Played forded = play(scratch, recipe + "rivers: {brook: 50, stream: 500}");
  forded.expect_sound_roads(0.15F);
  EXPECT_GE(forded.count("ford"), 1);
  EXPECT_TRUE(forded.decks().empty());
  const Played bridged = play(scratch, recipe + "rivers: {brook: 50, river: 60}");
  bridged.expect_sound_roads(0.15F);
  EXPECT_EQ(bridged.count("ford"), 0);
  EXPECT_EQ(bridged.decks().size(), 1);
}

TEST(MapLevel, a_dry_gorge_is_bridged_and_a_flat_level_paves_it) {
  const testing::Scratch scratch;
  const std::string recipe =
      write_land(scratch, {41, 50}, [](int x, int) { return x / 2 == 10 ? 100 : 400; }) +
      std::string(across) + "rivers: {brook: 1000}\nlakes: no\n";
  const Played level = play(scratch, recipe);
  level.expect_sound_roads(0.15F);
  EXPECT_EQ(level.decks().size(), 1);
  const Played flat = play(scratch, recipe, {"--flat", "--no-preview"});
  EXPECT_TRUE(flat.layout().relief.empty());
  EXPECT_TRUE(flat.decks().empty());
  flat.expect_sound_roads(0);
  EXPECT_GE(flat.count("road"), level.count("road") + 2);
  const testing::Outcome refused =
      run_map(scratch, recipe + "bridges: {stone: {longest: 250}, footbridge: {longest: 250}}");
  EXPECT_TRUE(contains(refused.error, R"(recipe.yaml:6:17: found no road from "west" to "east")"));
}

TEST(MapLevel, a_road_winds_up_a_slope_that_is_too_steep_and_a_later_one_shares_it) {
  const testing::Scratch scratch;
  const std::string recipe =
      write_land(scratch, {40, 24}, [](int, int y) { return 100 + 30 * y; }) +
      "rivers: {brook: 1000}\nroads: {grade: 0.1, earthworks: 25}\n"
      "places: {foot: {cell: [20, 2]}, top: {cell: [20, 21]}}\n";
  const Played level = play(scratch, recipe + "routes: [[foot, top]]");
  level.expect_sound_roads(0.1F);
  // To climb 570 m less two earthworks takes 5.2 km.
  EXPECT_GE(level.count("road"), 52);
  for (const Int2 cell : level.layout().ways[0].path)
    EXPECT_NEAR(level.height(cell), 100 + 30 * cell.y, 25.1);
  EXPECT_LE(play(scratch, recipe + "routes: [[foot, top, foot]]").count("road"),
            level.count("road") + 6);
}

TEST(MapLevel, the_sea_a_lake_and_a_crater_are_level) {
  const testing::Scratch scratch;
  const std::string recipe = write_land(scratch, {60, 30}, [](int x, int y) -> double {
    if (std::hypot(x - 20, y - 15) < 4) return 40;
    const double crater = std::hypot(x - 45, y - 15);
    return 5 * (x - 5.5) + (crater < 10 ? 600 - 100 * std::abs(crater - 4) : 0) +
           (crater < 4 ? 50 * crater - 200 : 0);
  });
  const Played level = play(scratch, recipe + "places: {pier: {cell: [4, 2]}}");
  level.expect_sound_water();
  EXPECT_TRUE(level.is({2, 9}, "sea"));
  EXPECT_GT(level.count("sand"), 10);
  EXPECT_TRUE(level.is({20, 15}, "lake"));
  EXPECT_EQ(level.height({20, 15}), 40);
  EXPECT_LT(level.height({45, 15}), 230);
  EXPECT_GT(level.height({41, 15}), 750);
  EXPECT_EQ(level.layout().places.at("pier").x, 6);
  EXPECT_EQ(play(scratch, recipe + "sea: no").count("sea"), 0);
}

TEST(MapLevel, a_void_in_a_plane_is_filled_with_the_plane_or_with_sea) {
  const testing::Scratch scratch;
  const std::string recipe =
      write_land(scratch, {30, 30},
                 [](int x, int y) {
                   return std::hypot(x - 14, y - 15) < 6 ? NAN : 500.0 + 3 * x - 2 * y;
                 }) +
      "rivers: {brook: 1000}\n";
  EXPECT_TRUE(contains(run_map(scratch, recipe).out, "109 cells had no data"));
  const Played level(scratch / "level.yaml");
  for (int x = 8; x <= 20; ++x) EXPECT_NEAR(level.height({x, 14}), 472 + 3 * x, 0.3);
  EXPECT_EQ(play(scratch, recipe + "voids: sea").count("sea"), 109);
}

TEST(MapLevel, ground_takes_the_first_rule_that_it_meets) {
  const testing::Scratch scratch;
  const Played level =
      play(scratch, write_land(scratch, {20, 4}, [](int x, int) { return 10 + 2 * x * x; }) + R"(
exaggeration: 3
kinds: {scree: {cost: 4, color: "#102030"}, snow: {cost: 7}}
ground: [{kind: snow, above: 500}, {kind: scree, steeper_than: 0.3}, {kind: sand, below: 20}])");
  EXPECT_TRUE(level.layout().rows[0].starts_with(",,,.....aaaaaaaa****\n"));
  EXPECT_TRUE(level.is({9, 1}, "scree"));
  EXPECT_EQ(level.layout().kinds.at("scree").color, rgb(0x102030));
  EXPECT_EQ(level.layout().kinds.at("snow").cost, 7);
  EXPECT_GT(level.layout().kinds.at("snow").color.b, 200);
}

TEST(MapLevel, names_and_credits_stay_text) {
  const testing::Scratch scratch;
  const Played level = play(scratch, write_land(scratch, {8, 8}, valley) + R"(
credit: "© \"A\"\nentities: [x] \\ \u2028 \e[2J"
places: {"São: #1 {x}": {cell: [1, 1]}, "<<": {cell: [2, 2]}, "null": {cell: [3, 3]}})");
  EXPECT_EQ(level.layout().credit, "© \"A\"\nentities: [x] \\ \u2028 \x1b[2J");
  EXPECT_EQ(level.layout().places, (std::map<std::string, Int2>{
                                       {"São: #1 {x}", {1, 1}}, {"<<", {2, 2}}, {"null", {3, 3}}}));
}

TEST(MapLevel, a_second_run_writes_the_same_and_the_preview_shows_the_sea_in_the_west) {
  const testing::Scratch scratch;
  const std::string recipe =
      write_land(scratch, {48, 20}, [](int x, int) { return x - 20; }) + "credit: By us.";
  EXPECT_TRUE(contains(run_map(scratch, recipe, {}).out, "By us."));
  const std::string first = read_file(scratch / "level.yaml").value();
  const Played level = play(scratch, recipe);
  EXPECT_EQ(read_file(scratch / "level.yaml").value(), first);
  const Image picture = load_image(scratch / "level.png").value();
  EXPECT_EQ(picture.at(50, 100), level.layout().kinds.at("sea").color);
  EXPECT_GT(picture.at(400, 100).g, picture.at(400, 100).b);
}

}  // namespace
}  // namespace orrery::maps_test
