#include <orrery/codec/json.hpp>
#include <orrery/core/file.hpp>
#include <orrery/frame/image_file.hpp>

#include "height_files.hpp"
#include "map/height_file.hpp"

namespace orrery::maps_test {
namespace {

using maps::Projection;
using testing::contains;

testing::Outcome inspect(const std::filesystem::path& file, std::vector<std::string> flags = {}) {
  flags.insert(flags.begin(), {testing::program("orrery"), "inspect", "--json", file});
  return testing::run(flags);
}

double fact(const testing::Outcome& outcome, std::string_view name) {
  const Node facts = parse_json(outcome.out).value();
  const Node* found = child_called(facts, name);
  return found != nullptr ? std::stod(found->text) : maps::void_height;
}

TEST(Heights, other_peoples_files_give_their_listed_heights) {
  ORRERY_NEEDS_DATA("terrain");
  struct Listed {
    const char* file;
    Int2 size;
    double least, most, mean;
    int voids;
    Int2 highest;
    EarthSite site;
  };
  const std::vector<Listed> table{
      {"terrarium/11/385/803.png",
       {256, 256},
       715.17,
       2488.95,
       1478.97,
       0,
       {246, 0},
       {36.1731, -112.155}},
      {"terrarium/12/646/1400.png",
       {256, 256},
       -3.61,
       1062.21,
       398.5,
       0,
       {4, 0},
       {49.3823, -123.2211}},
      {"terrarium/12/759/1608.png",
       {256, 256},
       677.96,
       2129.84,
       1567.26,
       0,
       {204, 165},
       {35.9854, -113.2208}},
      {"terrain-rgb/12/758/1608.png",
       {256, 256},
       439.5,
       2001.9,
       948.36,
       0,
       {246, 74},
       {36.0106, -113.2943}},
      {"terrain-rgb/12/758/1609.png",
       {256, 256},
       439,
       1873.1,
       974.98,
       0,
       {1, 158},
       {35.9162, -113.3784}},
      {"terrain-rgb/12/759/1608.png",
       {256, 256},
       678.8,
       2125.3,
       1567.75,
       0,
       {205, 171},
       {35.9837, -113.2205}},
      {"terrain-rgb/12/759/1609.png",
       {256, 256},
       638.5,
       2184.4,
       1439.64,
       0,
       {159, 250},
       {35.8906, -113.2363}},
      {"terrain-rgb/fuji.png", {512, 512}, 13.7, 3751, 929.26, 0, {308, 178}},
      {"srtm/N44W072.hgt", {1201, 1201}, 115, 1908, 530.27, 0, {836, 875}, {44.2708, -71.3033}},
      {"geotiff/elev_vinschgau.tif", {252, 194}, 388, 3863, 2178.92, 445, {80, 165}}};
  for (const Listed& listed : table) {
    SCOPED_TRACE(listed.file);
    const testing::Outcome facts = inspect(testing::data_path("terrain") / listed.file);
    ASSERT_EQ(facts.status, 0) << facts.error;
    EXPECT_EQ(fact(facts, "width"), listed.size.x);
    EXPECT_EQ(fact(facts, "height"), listed.size.y);
    EXPECT_NEAR(fact(facts, "min_m"), listed.least, 0.006);
    EXPECT_NEAR(fact(facts, "max_m"), listed.most, 0.006);
    EXPECT_NEAR(fact(facts, "mean_m"), listed.mean, 0.006);
    EXPECT_EQ(fact(facts, "voids"), listed.voids);
    EXPECT_EQ(fact(facts, "highest_column"), listed.highest.x);
    EXPECT_EQ(fact(facts, "highest_row"), listed.highest.y);
    if (listed.site == EarthSite{}) continue;
    EXPECT_NEAR(fact(facts, "highest_latitude"), listed.site.latitude, 1e-4);
    EXPECT_NEAR(fact(facts, "highest_longitude"), listed.site.longitude, 1e-4);
  }
}

TEST(Heights, the_top_of_the_utm_sample_is_the_ortler) {
  ORRERY_NEEDS_DATA("terrain");
  const testing::Outcome facts = inspect(testing::data_path("terrain/geotiff/elev_vinschgau.tif"));
  EXPECT_NEAR(fact(facts, "highest_latitude"), 46.509, 0.003);
  EXPECT_NEAR(fact(facts, "highest_longitude"), 10.545, 0.004);
}

TEST(Heights, a_stated_encoding_overrules_the_values) {
  const testing::Scratch scratch;
  const auto tile = scratch.write("a.png", terrarium_tile([](int, int) { return 1; }));
  EXPECT_EQ(fact(inspect(tile), "max_m"), 1);
  // The colour is 128, 1, 0.
  EXPECT_NEAR(fact(inspect(tile, {"--encoding", "terrain-rgb"}), "max_m"), 828'886.4, 0.1);
  EXPECT_EQ(inspect(tile, {"--encoding", "metres"}).status, 2);
  save_png(scratch / "white.png", Image({8, 8}, colors::white)).value();
  EXPECT_TRUE(contains(inspect(scratch / "white.png").error, "state its encoding"));
}

TEST(Heights, a_file_of_voids_has_no_least_or_most) {
  const testing::Scratch scratch;
  save_png(scratch / "clear.png", Image({8, 8})).value();
  const testing::Outcome facts = inspect(scratch / "clear.png");
  EXPECT_EQ(fact(facts, "voids"), 64);
  EXPECT_FALSE(contains(facts.out, "min_m"));
}

TEST(Heights, srtm_is_big_endian_and_named_for_its_south_west_corner) {
  const testing::Scratch scratch;
  std::string bytes(2 * 61 * 61, '\0');
  bytes.replace(0, 4, "\x80\x00\xff\xfe", 4);
  bytes.replace(2 * (60 * 61 + 30), 2, "\x01\x02");
  const testing::Outcome facts = inspect(scratch.write("s09e147.HGT", bytes));
  EXPECT_EQ(fact(facts, "voids"), 1);
  EXPECT_EQ(fact(facts, "min_m"), -2);
  EXPECT_EQ(fact(facts, "max_m"), 258);
  EXPECT_EQ(fact(facts, "highest_latitude"), -9);
  EXPECT_EQ(fact(facts, "highest_longitude"), 147.5);
}

TEST(Heights, geotiff_gives_every_sample_in_each_of_its_layouts) {
  const testing::Scratch scratch;
  const std::vector<Int2> types{{1, 8}, {1, 16}, {2, 16}, {2, 32}, {3, 32}, {3, 64}};
  for (const Int2 type : types) {
    for (int layout = 0; layout < 4; ++layout) {
      const double base = type.x == 1 ? 0 : type.x == 2 ? -50 : -50.25;
      const auto sample = [&](int column, int row) { return base + column + 5 * row; };
      write_tiff(scratch / "a.tif", {.sample = sample,
                                     .format = type.x,
                                     .bits = type.y,
                                     .tiled = layout % 2 == 1,
                                     .big_endian = layout >= 2,
                                     .no_data = fmt::format("{}", base + 1)});
      const maps::HeightFile file = maps::load_heights(scratch / "a.tif").value();
      int right = 0;
      for (int i = 0; i < 40 * 30; ++i) right += file.metres[i] == sample(i % 40, i / 40) ? 1 : 0;
      EXPECT_EQ(right, 40 * 30 - 1) << type.x << " " << type.y << " " << layout;
      EXPECT_EQ(file.range().voids, 1);
    }
  }
}

TEST(Heights, geotiff_is_scaled_to_metres_and_placed_by_its_keys) {
  const testing::Scratch scratch;
  const auto first_pixel = [&](TiffPlan plan) {
    plan.sample = [](int, int) { return 1000; };
    write_tiff(scratch / "a.tif", plan);
    const maps::HeightFile file = maps::load_heights(scratch / "a.tif").value();
    return std::pair(file.footprint->site_of({0.5, 0.5}), file.metres[0]);
  };
  EXPECT_NEAR(first_pixel({}).first.latitude, 49.995, 1e-9);
  EXPECT_NEAR(first_pixel({.keys = {1024, 2, 1025, 2}}).first.latitude, 50, 1e-9);
  const EarthSite corner =
      first_pixel({.keys = {1024, 1, 3072, 3857}, .corner = {-20'037'508.34, 20'037'508.34}}).first;
  EXPECT_NEAR(corner.latitude, 85.051129, 1e-6);
  EXPECT_NEAR(corner.longitude, -180, 1e-6);
  const EarthSite south = first_pixel({.keys = {1024, 1, 3072, 32756}, .corner = {5e5, 1e7}}).first;
  EXPECT_NEAR(south.latitude, 0, 1e-6);
  EXPECT_NEAR(south.longitude, 153, 1e-6);
  EXPECT_FLOAT_EQ(first_pixel({.keys = {1024, 2, 4099, 9002}}).second, 304.8F);
  EXPECT_FLOAT_EQ(
      first_pixel({.metadata = R"(<Item role="offset">5</Item><Item role="scale">0.1</Item>)"})
          .second,
      105);
}

/// A file whose samples are all 1000, unless the plan has its own.
Result<maps::HeightFile> loaded_tiff(TiffPlan plan) {
  const testing::Scratch scratch;
  if (!plan.sample) plan.sample = [](int, int) { return 1000; };
  write_tiff(scratch / "a.tif", plan);
  return maps::load_heights(scratch / "a.tif");
}

float first_height(const TiffPlan& plan) { return loaded_tiff(plan).value().metres[0]; }

std::string band_unit(std::string_view name) {
  return fmt::format(R"(<Item name="UNITTYPE" sample="0" role="unittype">{}</Item>)", name);
}

TEST(Heights, geotiff_takes_its_unit_from_a_key_its_band_or_its_vertical_system) {
  constexpr float survey_feet = 304.800'61F;
  EXPECT_FLOAT_EQ(first_height({.keys = {1024, 2, 4096, 5703}}), 1000);         // NAVD88
  EXPECT_FLOAT_EQ(first_height({.keys = {1024, 2, 4096, 8228}}), 304.8F);       // in feet
  EXPECT_FLOAT_EQ(first_height({.keys = {1024, 2, 4096, 6360}}), survey_feet);  // in US feet
  EXPECT_FLOAT_EQ(first_height({.keys = {1024, 2, 4096, 5703, 4099, 9003}}), survey_feet);
  EXPECT_FLOAT_EQ(first_height({.keys = {1024, 2, 4099, 1033}}), 10);  // centimetres
  EXPECT_FLOAT_EQ(first_height({.metadata = band_unit("ft")}), 304.8F);
  EXPECT_FLOAT_EQ(first_height({.metadata = band_unit("US survey foot")}), survey_feet);
  EXPECT_FLOAT_EQ(first_height({.metadata = band_unit("metre")}), 1000);
  EXPECT_FLOAT_EQ(first_height({.keys = {1024, 2, 4099, 9003}, .metadata = band_unit("ft")}),
                  survey_feet);
}

TEST(Heights, geotiff_depths_lie_below_zero) {
  EXPECT_FLOAT_EQ(first_height({.keys = {1024, 2, 4096, 5715}}), -1000);  // mean sea level
  EXPECT_FLOAT_EQ(first_height({.keys = {1024, 2, 4096, 6358}}), -304.800'61F);
  EXPECT_FLOAT_EQ(first_height({.keys = {1024, 2, 4096, 5715, 4099, 9014}}), -1828.8F);  // fathoms
}

TEST(Heights, geotiff_in_an_unknown_unit_or_in_two_is_refused) {
  const auto refusal = [](const TiffPlan& plan) {
    const Result<maps::HeightFile> file = loaded_tiff(plan);
    return file ? "accepted" : file.error().message;
  };
  EXPECT_TRUE(contains(refusal({.keys = {1024, 2, 4099, 9102}}), "the unit EPSG:9102"));
  EXPECT_TRUE(contains(refusal({.metadata = band_unit("cubit")}), "unknown unit \"cubit\""));
  EXPECT_TRUE(contains(refusal({.keys = {1024, 2, 4099, 9001}, .metadata = band_unit("ft")}),
                       "both in ft and in the unit EPSG:9001"));
}

TEST(Heights, geotiff_scales_heights_by_the_third_axis_of_its_placing) {
  for (const bool as_matrix : {false, true}) {
    EXPECT_FLOAT_EQ(first_height({.scale_z = 0.01, .corner_z = 200, .as_matrix = as_matrix}), 210);
    EXPECT_FLOAT_EQ(first_height({.scale_z = 0, .corner_z = 200, .as_matrix = as_matrix}), 1000);
  }
  // A scale that is stated twice counts once.
  EXPECT_FLOAT_EQ(first_height({.metadata = R"(<Item role="scale">0.1</Item>)", .scale_z = 0.1}),
                  100);
}

TEST(Heights, geotiff_blocks_that_are_left_out_hold_zero_unless_a_value_means_no_data) {
  const TiffPlan sparse{.tiled = true, .lacks_first_block = true};
  EXPECT_EQ(first_height(sparse), 0);
  EXPECT_EQ(loaded_tiff(sparse).value().at(16, 0), 1000);
  EXPECT_EQ(loaded_tiff({.tiled = true, .no_data = "-9999", .lacks_first_block = true})
                .value()
                .range()
                .voids,
            16 * 16);
}

TEST(Heights, geotiff_in_feet_has_its_unstated_voids_too) {
  const auto sample = [](int column, int) { return column == 0 ? -32'768 : 10; };
  EXPECT_EQ(loaded_tiff({.sample = sample, .format = 2, .bits = 16, .keys = {1024, 2, 4099, 9002}})
                .value()
                .range()
                .voids,
            30);
}

TEST(Heights, geotiff_is_placed_only_on_a_datum_like_wgs84) {
  const auto placing = [](const TiffPlan& plan) {
    const Result<maps::Footprint> footprint = loaded_tiff(plan).value().footprint;
    return footprint ? "placed" : footprint.error().message;
  };
  // WGS 84, NAD83, ETRS89 and GDA2020.
  for (const std::uint16_t code : {4326, 4269, 4258, 7844})
    EXPECT_EQ(placing({.keys = {1024, 2, 2048, code}}), "placed") << code;
  // NAD27, Tokyo, NTF from Paris, GGRS87 (which is shifted, on GRS 80) and Ocotepeque 1935.
  for (const std::uint16_t code : {4267, 4301, 4807, 4121, 5451})
    EXPECT_TRUE(contains(placing({.keys = {1024, 2, 2048, code}}), fmt::format("EPSG:{}", code)));
  // UTM zone 18, spelt out.
  EXPECT_EQ(placing({.keys = {1024, 1, 2048, 4269, 3072, 32767, 3074, 16018}}), "placed");
  EXPECT_TRUE(
      contains(placing({.keys = {1024, 1, 2048, 4267, 3072, 32767, 3074, 16018}}), "EPSG:4267"));

  EXPECT_EQ(placing({.keys = {1024, 2, 2048, 32767, 2050, 6326}}), "placed");
  EXPECT_TRUE(
      contains(placing({.keys = {1024, 2, 2048, 32767, 2050, 6267}}), "datum is EPSG:6267"));
  EXPECT_TRUE(
      contains(placing({.keys = {1024, 2, 2050, 32767, 2056, 7008}}), "ellipsoid is EPSG:7008"));
  const std::vector<std::uint16_t> own{1024, 2, 2048, 32767, 2050, 32767, 2051, 32767, 2056, 32767};
  EXPECT_EQ(placing({.keys = own, .number_keys = {{2057, 6'378'137}, {2061, 0}}}), "placed");
  EXPECT_TRUE(contains(placing({.keys = own, .number_keys = {{2057, 3'396'190}}}), "3396190"));
  EXPECT_TRUE(contains(placing({.number_keys = {{2061, 2.337}}}), "not from Greenwich"));
}

TEST(Heights, utm_agrees_with_the_meridians_length_and_with_its_own_inverse) {
  // From the equator to 45 degrees, WGS 84's meridian is 4,984,944.378 m long.
  const Projection zone{Projection::Kind::utm, 32};
  EXPECT_NEAR(zone.project({45, 9}).y, 4'984'944.378 * 0.9996, 0.01);
  const EarthSite back = zone.site_of(zone.project({61.5, 5.25}));
  EXPECT_NEAR(back.latitude, 61.5, 1e-7);
  EXPECT_NEAR(back.longitude, 5.25, 1e-7);
}

TEST(Heights, a_file_that_is_cut_short_or_damaged_is_refused_by_name) {
  const testing::Scratch scratch;
  const auto slope = [](int column, int row) { return column * row; };
  write_tiff(scratch / "whole.tif", {.sample = slope});
  std::string flipped = terrarium_tile(slope);
  flipped[flipped.size() / 2] ^= 1;
  for (const auto& file :
       {scratch.write("short.png", terrarium_tile(slope).substr(0, 300)),
        scratch.write("flipped.png", flipped), scratch.write("empty.png", ""),
        scratch.write("N00E000.hgt", std::string(2 * 100 * 100, '\0')),
        scratch.write("short.tif", read_file(scratch / "whole.tif")->substr(0, 500)),
        scratch.write("text.tif", "no picture"), scratch / "absent.tif"}) {
    const testing::Outcome outcome = inspect(file);
    EXPECT_EQ(outcome.status, 2) << file;
    EXPECT_TRUE(outcome.error.starts_with("orrery: " + file.string() + ": ")) << outcome.error;
  }
}

}  // namespace
}  // namespace orrery::maps_test
