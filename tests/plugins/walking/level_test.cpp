#include <orrery/plugins/level/level.hpp>

#include <orrery/frame/image_file.hpp>

#include "geometry.hpp"
#include "support/files.hpp"
#include "support/ldtk.hpp"
#include "yard.hpp"

namespace level_test {
using namespace orrery;
using namespace orrery::testing;
using namespace yard;

constexpr std::uint32_t flip_x = tiled::Gid::flip_x_bit;
constexpr std::uint32_t flip_y = tiled::Gid::flip_y_bit;
constexpr std::uint32_t diagonal = tiled::Gid::diagonal_bit;

/// A map of 4 by 4 cells. Tile 1 is full, 2 has a collision shape that rises to the right, and 3 is
/// a picture of the same slope with no shape.
Result<PlatformLevel> level_of(const std::string& layers) {
  const Scratch scratch;
  Image sheet({48, 16}, colors::white);
  for (int y = 0; y < 16; ++y) {
    for (int x = 0; x < 15 - y; ++x) sheet.at(32 + x, y) = colors::clear;
  }
  save_png(scratch / "sheet.png", sheet).value();
  return load_level(scratch.write("map.tmx", R"(
    <map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">
      <tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16" tilecount="3" columns="3">
        <image source="sheet.png" width="48" height="16"/>
        <tile id="1"><objectgroup>
          <object x="0" y="0"><polygon points="0,16 16,16 16,0"/></object>
        </objectgroup></tile>
      </tileset>)" + layers + "</map>"));
}

/// The two lowest rows.
std::string layer(std::string_view name, const std::string& upper, const std::string& lower) {
  return fmt::format(
      R"(<layer name="{}" width="4" height="4"><data encoding="csv">0,0,0,0,0,0,0,0,{},{}</data></layer>)",
      name, upper, lower);
}

const std::string ground = layer("Ground", "0,0,0,0", "1,1,1,1");

TEST(PlatformLevel, a_flipped_tiles_collision_shape_flips_too) {
  for (const std::uint32_t tile : {2, 3}) {
    // Where a narrow walker comes to rest, a quarter of the way across the tile.
    for (const auto& [flips, height] : std::vector<std::pair<std::uint32_t, float>>{
             {0, 0.3F}, {flip_x, 0.8F}, {flip_y, 1}, {diagonal, 0.3F}, {diagonal | flip_x, 0.8F}}) {
      const PlatformLevel level =
          level_of(layer("Ground", fmt::format("0,{},0,0", tile | flips), "1,1,1,1")).value();
      Yard yard(level.solids, {1.25F, 3}, {}, {0, -g, 0}, {0.1F, 0.5F});
      yard.run(60);
      EXPECT_NEAR(yard.feet().y, 1 + height, 1e-3F) << tile << " " << flips;
      EXPECT_NEAR(geometry::solid_area(level.solids, {{1, 1}, {2, 2}}), 0.5, 1e-3);
    }
  }
}

TEST(PlatformLevel, layers_are_known_by_the_words_in_their_names) {
  const auto solidity = [](std::string_view name) -> std::optional<Solidity> {
    const PlatformLevel level = level_of(ground + layer(name, "0,0,0,1", "0,0,0,0")).value();
    const TileShape& shape = level.solids.at({3, 1});
    return shape.pieces.empty() ? std::nullopt : std::optional(shape.pieces[0].solidity);
  };
  EXPECT_EQ(solidity("WALLS 2"), Solidity::solid);
  EXPECT_EQ(solidity("oneWayPlatforms"), Solidity::one_way);
  EXPECT_EQ(solidity("Ladders"), Solidity::ladder);
  EXPECT_EQ(solidity("Background walls"), std::nullopt);
  EXPECT_EQ(solidity("Trees"), std::nullopt);
  // With no layer named as the ground, any will do.
  EXPECT_EQ(level_of(layer("Trees", "0,0,0,0", "1,1,1,1"))->solids.at({0, 0}), TileShape::full());
}

TEST(PlatformLevel, coins_leave_the_map_and_the_start_avoids_hazards) {
  const PlatformLevel level = level_of(ground + layer("Spikes", "1,1,0,0", "0,0,0,0") +
                                       layer("Coins", "0,0,0,1", "0,0,0,0"))
                                  .value();
  ASSERT_EQ(level.items.size(), 3U);
  EXPECT_EQ(level.items[2].role, LevelRole::coin);
  EXPECT_EQ(level.items[2].box, (Rect{{3, 1}, {4, 2}}));
  EXPECT_FALSE(level.map.layers[2].cells.at({3, 2}));
  EXPECT_LT(length(level.start - Vec2{2.5F, 1.475F}), 1e-4F);
}

TEST(PlatformLevel, rectangles_polygons_lines_and_tile_objects_make_a_level) {
  const PlatformLevel level = level_of(R"(
    <objectgroup name="Collision" visible="0">
      <object id="1" x="-32" y="56" width="40" height="8"/>
      <object id="2" x="16" y="64"><polygon points="0,0 32,0 32,-16 16,-8 0,-16"/></object>
      <object id="3" gid="2" x="48" y="64" width="32" height="32"/>
      <object id="4" x="0" y="16"><polyline points="0,0 32,0"/></object>
    </objectgroup>
    <objectgroup><object id="5" name="Player start" x="-16" y="60"><point/></object></objectgroup>)")
                                  .value();
  EXPECT_NEAR(geometry::solid_area(level.solids, level.bounds), 1.25 + 1.5 + 2 + 0.125, 1e-3);
  EXPECT_EQ(level.bounds, (Rect{{-2, 0}, {5, 4}}));
  EXPECT_LT(length(level.start - Vec2{-1, 0.975F}), 1e-5F);  // lifted out of the rectangle
}

TEST(PlatformLevel, a_start_marker_deep_in_the_ground_is_lifted_to_the_surface) {
  const PlatformLevel level = level_of(layer("Ground", "1,1,1,1", "1,1,1,1") + R"(
    <objectgroup><object id="1" name="start" x="24" y="63"><point/></object></objectgroup>)")
                                  .value();
  EXPECT_GE(level.start.y - 0.475F, 2);
  EXPECT_LE(level.start.y - 0.475F, 2.25F);
}

TEST(PlatformLevel, a_comb_of_many_long_teeth_keeps_its_area_or_is_given_up_within_its_budget) {
  SolidPolygon comb{{{100, -1}, {0, -1}}};
  for (int i = 0; i <= 200; ++i)
    comb.corners.push_back({float(i) / 2, i % 2 == 0 ? 0 : 100.0F + float(i)});
  SolidTiles tiles;
  ASSERT_TRUE(tiles.add_all({&comb, 1}, PlatformLevel::most_pieces));
  EXPECT_NEAR(geometry::solid_area(tiles, tiles.bounds()), 100 + 100 * 200 / 2.0, 2);
  EXPECT_FALSE(SolidTiles().add_all({&comb, 1}, 1000));
}

std::string lift_with_path(int id) {
  return fmt::format(R"(
    <objectgroup name="Moving platforms">
      <object id="1" x="0" y="16" width="32" height="8">
        <properties><property name="path" type="object" value="{}"/></properties>
      </object>
      <object id="2" x="5" y="5"><polyline points="0,0 16,0 16,-32"/></object>
    </objectgroup>)",
                     id);
}

TEST(PlatformLevel, a_moving_platform_follows_its_path_from_where_it_is) {
  const PlatformLevel level = level_of(ground + lift_with_path(2)).value();
  ASSERT_EQ(level.items.size(), 1U);
  EXPECT_EQ(level.items[0].route, (std::vector<Vec2>{{1, 2.75F}, {2, 2.75F}, {2, 4.75F}}));
}

TEST(PlatformLevel, says_why_a_map_will_not_do) {
  const auto slab = [](std::string_view side) {
    return fmt::format(
        R"(<objectgroup name="solid"><object x="0" y="60" width="{0}" height="{0}"/></objectgroup>)",
        side);
  };
  EXPECT_TRUE(contains(level_of("").error().text(), "nothing in this map is solid"));
  EXPECT_TRUE(contains(level_of(ground + lift_with_path(9)).error().text(), "must be a polyline"));
  EXPECT_TRUE(contains(level_of(slab("1000000")).error().text(), "within 4000 metres"));
  EXPECT_TRUE(contains(level_of(slab("50000")).error().text(), "at most 1048576 cells"));
}

TEST(PlatformLevel, a_hill_with_no_collision_shapes_is_walked_by_its_pictures) {
  ORRERY_NEEDS_DATA("tiled");
  const PlatformLevel level = load_level(data_path("tiled/arcade/tiled_maps/level_1.json")).value();
  EXPECT_LT(length(level.start - Vec2{1.5F, 1.475F}), 1e-5F);
  Yard yard(level.solids, {20.5F, 1});
  float highest = 0;
  for (int tick = 0; tick < 185; ++tick) {
    yard.run(1, right);
    highest = greater(highest, yard.feet().y);
  }
  EXPECT_NEAR(highest, 6, 1e-3F);
  EXPECT_GT(yard.feet().x, 38.5F);
  EXPECT_EQ(yard.leavings, 0);
}

TEST(PlatformLevel, another_levels_ladder_leads_to_its_top) {
  ORRERY_NEEDS_DATA("tiled");
  const PlatformLevel level =
      load_level(data_path("tiled/arcade/tiled_maps/map_with_ladders.json")).value();
  Yard yard(level.solids, {13.5F, 10});
  yard.run(120, {.move = {0, 1}});
  EXPECT_NEAR(yard.feet().y, 16, 1e-3F);
  EXPECT_TRUE(yard.standing());
  EXPECT_EQ(std::ranges::count(level.items, LevelRole::moving, &LevelItem::role), 1);
  EXPECT_EQ(std::ranges::count(level.items, LevelRole::coin, &LevelItem::role), 11);
}

PlatformLevel ldtk_level(const std::string& levels) {
  const Scratch scratch;
  save_png(scratch / "sheet.png", Image({64, 32}, colors::white)).value();
  return load_level(scratch.write("p.ldtk", ldtk_text::project(levels))).value();
}

/// The cells from the top: `#` solid, `H` ladder.
std::string cells_of(const PlatformLevel& level, Int2 size) {
  std::string rows;
  for (int y = size.y - 1; y >= 0; --y) {
    for (int x = 0; x < size.x; ++x) {
      const std::vector<TilePiece>& pieces = level.solids.at({x, y}).pieces;
      rows += pieces.empty() ? '.' : pieces[0].solidity == Solidity::ladder ? 'H' : '#';
    }
    rows += '|';
  }
  return rows;
}

TEST(PlatformLevel, an_int_grid_is_the_ground_and_its_values_have_roles) {
  const std::string art = R"([{"px":[0,0],"t":0},{"px":[48,0],"t":3}])";
  const PlatformLevel level =
      ldtk_level(ldtk_text::level("A", ldtk_text::layer(2, R"("gridTiles":)" + art) + "," +
                                           ldtk_text::int_grid("0,0,0,0,0,2,0,3,1,1,1,1") + "," +
                                           ldtk_text::layer(4, R"("autoLayerTiles":)" + art)) +
                 "," +
                 ldtk_text::level("Above", ldtk_text::int_grid("1,1,1,1,1,1,1,1,1,1,1,1"),
                                  R"("worldDepth":1,)"));
  // Of the tiles, only the one that is tagged as a ladder counts, though a layer is called wall.
  EXPECT_EQ(cells_of(level, {4, 3}), "...H|.H..|####|");
  ASSERT_EQ(level.items.size(), 1U);
  EXPECT_EQ(level.items[0].role, LevelRole::hazard);  // by the name of its value's group
  EXPECT_EQ(level.items[0].box, (Rect{{3, 1}, {4, 2}}));
}

TEST(PlatformLevel, an_ldtk_level_off_the_grid_is_as_solid) {
  const std::string floor = ldtk_text::int_grid("0,0,0,0,0,0,0,0,1,1,1,1");
  const PlatformLevel level = ldtk_level(ldtk_text::level("A", floor) + "," +
                                         ldtk_text::level("B", floor, R"("worldX":72,)"));
  EXPECT_EQ(level.rooms[1], (Rect{{4.5F, 0}, {8.5F, 3}}));
  EXPECT_NEAR(geometry::solid_area(level.solids, {{4, 0}, {5, 1}}), 0.5, 1e-3);
  EXPECT_NEAR(geometry::solid_area(level.solids, {{0, 0}, {9, 3}}), 8, 1e-3);
}

TEST(PlatformLevel, the_ldtk_sample_has_its_cells_player_chests_and_patrols) {
  ORRERY_NEEDS_DATA("ldtk");
  const PlatformLevel level =
      load_level(data_path("ldtk/Typical_2D_platformer_example.ldtk")).value();
  // The world is 72 by 59 cells, and its first level's top left corner is at (0, 37).
  const std::string cells = cells_of(level, {72, 59});
  EXPECT_EQ(std::ranges::count(cells, '#') + std::ranges::count(cells, 'H'), 2098);
  EXPECT_EQ(level.start, (Vec2{11.5F, 24 + 0.95F / 2}));
  EXPECT_EQ(std::ranges::count(level.items, LevelRole::chest, &LevelItem::role), 3);
  EXPECT_EQ(std::ranges::count(level.items, LevelRole::monster, &LevelItem::role), 7);
  EXPECT_EQ(level.items[1].route, (std::vector<Vec2>{{20.5F, 27.625F}, {32.5F, 27.625F}}));
}

}  // namespace level_test
