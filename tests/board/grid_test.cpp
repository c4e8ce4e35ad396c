#include "field.hpp"

namespace orrery::board_test {

TEST(Grid, a_point_is_in_the_cell_with_the_nearest_centre_and_neighbours_are_a_side_apart) {
  Random random{1};
  for (const Tiling tiling : all_tilings) {
    for (const Int2 count : {Int2{5, 6}, Int2{6, 5}}) {
      const Grid grid{tiling, count, 1.7F, {-3, 8}};
      for (int i = 0; i < 300; ++i) {
        const Vec2 point = random.within(grid.bounds());
        const Int2 cell = grid.cell_at(point);
        for (int number = 0; number < grid.size(); ++number)
          ASSERT_LE(length(grid.center_of(cell) - point),
                    length(grid.center_of(grid.numbered(number)) - point) + 1e-4F);
        for (int edge = 0; std::cmp_less(edge, grid.normals().size()); ++edge) {
          const Int2 next = grid.neighbour(cell, edge);
          ASSERT_LT(
              length(grid.center_of(next) - grid.center_of(cell) - grid.normals()[edge] * 1.7F),
              1e-4F);
          ASSERT_EQ(grid.neighbour(next, grid.opposite(edge)), cell);
          ASSERT_EQ(grid.steps_between(cell, next), 1);
          ASSERT_NEAR(dot(grid.corners()[edge], grid.normals()[edge]), 0.5F, 1e-6F);
        }
      }
    }
  }
}

TEST(Grid, odd_rows_from_the_top_are_shoved_right_and_odd_columns_down) {
  for (const int lines : {4, 5}) {
    const auto second_from_first = [&](Tiling tiling) {
      const Grid grid{tiling, {lines, lines}};
      const Int2 first{0, lines - 1};
      return grid.center_of(first + (grid.is_flat() ? Int2{1, 0} : Int2{0, -1})) -
             grid.center_of(first);
    };
    EXPECT_FLOAT_EQ(second_from_first(Tiling::pointy_odd).x, 0.5F);
    EXPECT_FLOAT_EQ(second_from_first(Tiling::pointy_even).x, -0.5F);
    EXPECT_FLOAT_EQ(second_from_first(Tiling::flat_odd).y, -0.5F);
    EXPECT_FLOAT_EQ(second_from_first(Tiling::flat_even).y, 0.5F);
  }
}

// The centred hexagonal numbers, and the 13 points of a triangular lattice within the root of 3.
TEST(Grid, a_hexagon_has_six_neighbours_and_eighteen_within_two_sides) {
  for (const Tiling tiling : std::span(all_tilings).subspan(1)) {
    const RunningGame game =
        start(Field{{.tiling = tiling, .side = 0.3F, .area = Rect{{}, {4, 4}}}}.stage());
    const CellMap& map = *game.world().resource<CellMap>();
    for (const auto& [radius, count] :
         {std::pair{0.3F, 6U}, {0.52F, 12U}, {0.6F, 18U}, {0.9F, 36U}})
      EXPECT_EQ(map.neighbours({6, 7}, radius).size(), count);
    EXPECT_EQ(map.around(map.grid.center_of({5, 5}) + Vec2{0.01F, 0}, 0.1F),
              std::vector{map.cell({5, 5})});
  }
}

TEST(Grid, a_walk_meets_the_cells_that_small_steps_do) {
  Random random{2};
  for (const Tiling tiling : all_tilings) {
    const Grid grid{tiling, {12, 9}, 0.7F, {3, -2}};
    for (int i = 0; i < 200; ++i) {
      const Vec2 from = random.within(grid.bounds());
      const Vec2 to = random.within(grid.bounds());
      float reached = 0;
      grid.walk(from, to, [&](const CellSpan& span) {
        EXPECT_EQ(span.enters, std::exchange(reached, span.leaves));
        for (const float part : {0.1F, 0.9F}) {
          if (span.leaves - span.enters < 1e-3F) continue;
          EXPECT_EQ(grid.cell_at(mix(from, to, mix(span.enters, span.leaves, part))), span.cell);
        }
        return true;
      });
      ASSERT_EQ(reached, 1);
    }
  }
}

}  // namespace orrery::board_test
