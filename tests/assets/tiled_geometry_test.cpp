#include <orrery/assets/tiled/geometry.hpp>

#include "tiled_support.hpp"

namespace orrery::testing {
namespace {

using TiledGeometry = TiledFolder;

/// A box of 4 by 2 pixels in the top left corner of tile 1, and a ramp that rises to the right
/// on 2.
constexpr std::string_view shaped_tiles = R"(
<tile id="0"><objectgroup><object width="4" height="2"/></objectgroup></tile>
<tile id="1"><objectgroup><object y="16"><polygon points="0,0 16,0 16,-16"/></object></objectgroup>
</tile>)";

TEST_F(TiledGeometry, cells_and_objects_are_in_metres_with_y_up) {
  const TiledMap map = *load_tiled(write_map(csv("1,0,0,0", R"(offsetx="8" offsety="4")") + R"(
<objectgroup><object x="8" y="8" width="16" height="8" rotation="90"/></objectgroup>)"));
  const MapGeometry geometry(map, {.pixels_per_metre = 8, .origin = {10, 20}});
  EXPECT_EQ(geometry.bounds(), (Rect{{10, 20}, {14, 24}}));
  EXPECT_EQ(geometry.cell_box(map.layers[0], {0, 0}), (Rect{{11, 21.5F}, {13, 23.5F}}));
  const tiled::Object& object = map.layers[1].objects[0];
  EXPECT_EQ(geometry.position(map.layer_of(object), object), (Vec2{11, 23}));
  const MapOutline outline = geometry.outline(map.layers[1], object);
  EXPECT_EQ(outline.bounds, (Rect{{10, 21}, {11, 23}}));
  EXPECT_TRUE(outline.is_box());
  EXPECT_EQ(MapGeometry(map).bounds(), (Rect{{0, 0}, {2, 2}}));
}

TEST_F(TiledGeometry, flipped_tiles_collision_shape_flips_too) {
  write_sheet(shaped_tiles);
  // By the top three bits of the gid: x, y and diagonal.
  const std::array<Rect, 8> expected{{{{0, 14}, {4, 16}},
                                      {{0, 12}, {2, 16}},
                                      {{0, 0}, {4, 2}},
                                      {{0, 0}, {2, 4}},
                                      {{12, 14}, {16, 16}},
                                      {{14, 12}, {16, 16}},
                                      {{12, 0}, {16, 2}},
                                      {{14, 0}, {16, 4}}}};
  for (std::uint32_t flags = 0; flags < 8; ++flags) {
    const std::uint32_t gid = flags << 29 | 1;
    const TiledMap map = *load_tiled(
        write_map(csv(fmt::format("0,0,{},0", gid)) +
                  fmt::format(R"(<objectgroup><object gid="{}" y="32"/></objectgroup>)", gid)));
    const MapGeometry geometry(map, {.pixels_per_metre = 1});
    for (const MapOutline& shape :
         {geometry.collision(map.layers[0], Int2{0, 1}).at(0),
          geometry.collision(map.layers[1], map.layers[1].objects[0]).at(0)}) {
      EXPECT_EQ(shape.bounds, expected[flags]) << flags;
      EXPECT_TRUE(shape.is_box());
      const std::vector<Vec2>& points = shape.points;
      EXPECT_GT(cross(points[1] - points[0], points[2] - points[1]), 0) << "anticlockwise";
    }
  }
}

TEST_F(TiledGeometry, mirrored_ramp_rises_to_the_left) {
  write_sheet(shaped_tiles);
  const TiledMap map = *load_tiled(write_map(csv("0,0,2147483650,0")));
  const MapOutline ramp = MapGeometry(map).collision(map.layers[0], Int2{0, 1}).at(0);
  EXPECT_TRUE(std::ranges::is_permutation(ramp.points, std::vector<Vec2>{{0, 0}, {1, 0}, {0, 1}}));
  EXPECT_FALSE(ramp.is_box());
}

TEST_F(TiledGeometry, tile_objects_collision_follows_its_scale_turn_and_alignment) {
  write_sheet(shaped_tiles, R"(objectalignment="center")");
  const TiledMap map = *load_tiled(write_map(R"(<objectgroup>
<object gid="1" x="16" y="16" width="32" height="16" rotation="90"/></objectgroup>)"));
  const MapGeometry geometry(map, {.pixels_per_metre = 1});
  EXPECT_EQ(geometry.collision(map.layers[0], map.layers[0].objects[0]).at(0).bounds,
            (Rect{{22, 24}, {24, 32}}));
}

TEST_F(TiledGeometry, tile_drawn_at_the_grids_size_stretches_or_fits) {
  const auto pose_with = [&](std::string_view attributes) {
    write_sheet("", attributes);
    const TiledMap map = *load_tiled(
        write_map(csv("0,0,1,0"), R"(width="2" height="2" tilewidth="64" tileheight="32")"));
    const TilePose pose =
        MapGeometry(map, {.pixels_per_metre = 1}).pose(map.layers[0], {0, 1}, {1});
    return Rect::around(pose.center, pose.size);
  };
  EXPECT_EQ(pose_with(""), (Rect{{0, 0}, {16, 16}}));
  EXPECT_EQ(pose_with(R"(tilerendersize="grid")"), (Rect{{0, 0}, {64, 32}}));
  EXPECT_EQ(pose_with(R"(tilerendersize="grid" fillmode="preserve-aspect-fit")"),
            (Rect{{16, 0}, {48, 32}}));
}

TEST_F(TiledGeometry, ellipse_has_its_points_on_the_curve) {
  const TiledMap map = *load_tiled(write_map(
      R"(<objectgroup><object y="12" width="40" height="20"><ellipse/></object></objectgroup>)"));
  const MapOutline outline = MapGeometry(map, {1}).outline(map.layers[0], map.layers[0].objects[0]);
  EXPECT_EQ(outline.points.size(), 32U);
  for (const Vec2 point : outline.points) {
    EXPECT_NEAR(length((point - Vec2{20, 10}) / Vec2{20, 10}), 1, 1e-5);
  }
}

TEST_F(TiledGeometry, cell_at_finds_the_cell_whose_shape_holds_the_point) {
  // A cell's corners from its centre, in pixels; the others mirror these two.
  const std::vector<std::tuple<std::string_view, Vec2, Vec2>> grids{
      {R"(orientation="orthogonal")", {16, 8}, {16, 8}},
      {R"(orientation="isometric")", {16, 0}, {0, 8}},
      {R"(orientation="staggered" staggeraxis="x")", {16, 0}, {0, 8}},
      {R"(orientation="staggered" staggerindex="even")", {16, 0}, {0, 8}},
      {R"(orientation="hexagonal" hexsidelength="6")", {16, 3}, {0, 8}},
      {R"(orientation="hexagonal" hexsidelength="12" staggeraxis="x")", {16, 0}, {6, 8}}};
  for (const auto& [header, one, other] : grids) {
    const TiledMap map = *load_tiled(write_map(
        csv("0,0,0,0"),
        fmt::format(R"({} width="2" height="2" tilewidth="32" tileheight="16")", header)));
    const MapGeometry geometry(map, {.pixels_per_metre = 1});
    for (int index = 0; index < 36; ++index) {
      const Int2 cell{index % 6 - 3, index / 6 - 3};
      const Vec2 center = geometry.cell_box(map.layers[0], cell).center();
      for (const Vec2 mirror : {Vec2{1, 1}, Vec2{-1, 1}, Vec2{1, -1}, Vec2{-1, -1}}) {
        for (const Vec2 edge : {one, other, (one + other) / 2}) {
          EXPECT_EQ(geometry.cell_at(map.layers[0], center + edge * mirror * 0.98F), cell)
              << header;
        }
      }
    }
  }
}

}  // namespace
}  // namespace orrery::testing
