#include <orrery/core/file.hpp>

#include "height_files.hpp"
#include "map/recipe.hpp"
#include "played.hpp"

namespace orrery::maps_test {
namespace {

using testing::contains;

double ramp(int x, int /*y*/) { return 100 + x; }

TEST(Recipe, each_mistake_has_its_line_and_its_fix_and_leaves_the_old_level) {
  const testing::Scratch scratch;
  const std::string good = write_land(scratch, {12, 12}, ramp);
  write_tiff(scratch / "swiss.tif", {.sample = ramp, .keys = {1024, 1, 3072, 2056}});
  scratch.write("tiles/9/260/255.png", terrarium_tile(ramp));
  scratch.write("squares/N01E001.hgt", "");
  scratch.write("level.yaml", "old");
  const std::string here = "center: [0, 3]\n";
  const std::vector<std::pair<std::string, std::string_view>> cases{
      {"", "a recipe is a map of keys"},
      {"heights: land.tif", ":1:1: say where the map lies"},
      {"heights: land.tif\ncenter: [44]", ":2:9: give a latitude and a longitude"},
      {"heights: land.tif\ncenter: [-113, 36]", ":2:9: the latitude is -113"},
      {"heights: land.tif\ncenter: [89.9, 0]", ":2:9: the map would reach a pole"},
      {"heights: land.tif\ncenter: [1, 3]", "outside the data. The map runs from [0.9483, 2.9487]"},
      {here + "heights: land.tif\ncells: [0, 5]", ":3:8: the map has 0 by 5 cells"},
      {here + "heights: land.tif\ncell_size: .nan", ":3:12: `cell_size` is nan"},
      {"center: [86, 3]\nheights: []", ":2:10: name a file, a folder or an address"},
      {here + "heights: absent", ":2:10: there is no file or folder"},
      {here + "heights: swiss.tif", "swiss.tif: its grid is EPSG:2056"},
      {here + "heights: squares", ":2:10: the map needs S01E002.hgt"},
      {here + "heights: tiles", "9/260/256.png is missing (1 of the 2"},
      {"center: [20, 3]\nheights: tiles", ":2:10: the map is outside the data"},
      {"center: [0.3, 3.2]\nheights: tiles\nencoding: terrain-rgb", ":3:11: the data has a height"},
      {here + "heights: ftp://127.0.0.1/{z}/{x}/{y}.png", ":2:10: give a path, or an address"},
      {here + "heights: http://127.0.0.1/{z}/{x}.png", ":2:10: this has no {y}"},
      {good + "zom: 3", R"(Did you mean "zoom"?)"},
      {good + "roads: {grade: 12}",
       ":5:16: the grade is 12. Give from 0.01 to 1, as rise over run"},
      {good + "rivers: {brook: 5, stream: 1}", ":5:28: give square kilometres"},
      {good + "ground: [{kind: rok}]", R"(:5:17: unknown kind of ground "rok". Did you mean)"},
      {good + "ground: [{kind: lake}]", ":5:17: water is found from the heights"},
      {good + "ground: [{kind: rock, steeper_than: 35}]", "45 degrees is 1"},
      {good + "kinds: {road: {land: no}}", R"("road" must stay open)"},
      {good + "bridges: {stone: {width: 0}}", ":5:18: a type of bridge needs"},
      {good + "places: {far: [1, 3]}", R"(:5:15: "far" is off the map)"},
      {good + "places: {mill: [0, 3]}\nroutes: [[mill, mil]]", R"(:6:17: unknown place "mil")"},
      {good + "places: {mill: [0, 3]}\nroutes: [mill]", ":6:10: a route joins two places"}};
  for (const auto& [recipe, message] : cases) {
    const testing::Outcome outcome = run_map(scratch, recipe, {});
    EXPECT_EQ(outcome.status, 2) << recipe;
    EXPECT_TRUE(contains(outcome.error, message));
  }
  EXPECT_EQ(read_file(scratch / "level.yaml").value(), "old");
  EXPECT_FALSE(exists(scratch / "level.png"));
}

TEST(Recipe, no_output_may_replace_an_input_or_the_other_output) {
  const testing::Scratch scratch;
  const std::string recipe = write_land(scratch, {12, 12}, ramp);
  const std::string heights = read_file(scratch / "land.tif").value();
  for (const char* name : {"recipe.yaml", "land.tif", "level.yaml", ".", "absent/a.png"})
    EXPECT_EQ(run_map(scratch, recipe, {"--preview", scratch / name}).status, 2) << name;
  EXPECT_EQ(read_file(scratch / "recipe.yaml").value(), recipe);
  EXPECT_EQ(read_file(scratch / "land.tif").value(), heights);
  EXPECT_FALSE(exists(scratch / "level.yaml"));
}

TEST(Recipe, takes_the_forms_that_people_paste) {
  const testing::Scratch scratch;
  const maps::Recipe recipe =
      maps::load_recipe(scratch.write("a.yaml",
                                      "Centre: 32.75, -16.96\ncells: 192 × 96\n"
                                      "places:\n  a: 32.75, -16.96\n"
                                      "  b: {latitude: 32.75, longitude: -16.96}"))
          ->recipe;
  EXPECT_EQ(recipe.center, (EarthSite{32.75, -16.96}));
  EXPECT_EQ(recipe.cells, (Int2{192, 96}));
  EXPECT_EQ(recipe.places.at("a").at, recipe.center);
  EXPECT_EQ(recipe.places.at("b").at, recipe.center);
}

TEST(Recipe, those_of_the_example_have_no_mistakes) {
  const auto folder = testing::source_path("examples/topography/recipes");
  EXPECT_EQ(maps::load_recipe(folder / "cumberland.yaml")->recipe.cells, (Int2{192, 160}));
  EXPECT_EQ(maps::load_recipe(folder / "madeira.yaml")->recipe.cells, (Int2{192, 96}));
}

}  // namespace
}  // namespace orrery::maps_test
