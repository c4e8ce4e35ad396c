// Colliders under a pull, on floors of every kind.
#include <numeric>

#include "arena.hpp"

namespace collision_tests {
namespace {

enum class Floor { edge, entities, tiles };

/// Its top is at y = 1, from x = 0 to 40.
struct Floored : Arena {
  explicit Floored(Floor floor)
      : Arena(floor == Floor::edge ? Space{{40, 100}, Edges::stop, {0, 1}} : Space{}) {
    world.set_resource(Pull{{0, -10}});
    SolidTiles tiles;
    for (int x = 0; x < 40; ++x) {
      if (floor == Floor::entities) wall({static_cast<float>(x) + 0.5F, 0.5F}, {1, 1});
      if (floor == Floor::tiles) tiles.set({x, 0}, TileShape::full());
    }
    world.set_resource(tiles);
  }
};

constexpr std::array floors{Floor::edge, Floor::entities, Floor::tiles};

TEST(Resting, a_tall_stack_of_mixed_masses_stands_exactly_still) {
  for (const Floor floor : floors) {
    Floored arena(floor);
    Random random{5};
    std::array<int, 30> levels{};
    std::iota(levels.begin(), levels.end(), 0);
    random.shuffle(std::span<int>(levels));
    std::vector<std::pair<Entity, Vec2>> due;
    for (const int level : levels) {
      const Vec2 rest{5 + random.between(-0.3F, 0.3F), 1.5F + static_cast<float>(level)};
      const Collider collider{.mass = level % 3 == 2 ? 100.0F : 1.0F, .restitution = 0.2F};
      due.emplace_back(arena.mover({rest.x, rest.y * 1.02F}, {}, collider), rest);
    }
    arena.run(300);
    for (int tick = 0; tick < 60; ++tick) {
      arena.run();
      ASSERT_EQ(arena.count<ContactBegan>() + arena.count<ContactEnded>(), 0U) << int(floor);
    }
    for (const auto& [box, rest] : due) {
      ASSERT_TRUE(near(arena.at(box), rest, 1e-3F)) << int(floor);
      ASSERT_TRUE(near(arena.speed(box), {}, 1e-5F)) << int(floor);
    }
  }
}

TEST(Resting, a_wall_of_bricks_stands_still_across_all_the_bands) {
  Arena arena({.size = {200, 200}, .edges = Edges::stop});
  arena.world.set_resource(Pull{{0, -10}});
  std::vector<std::pair<Entity, Vec2>> due;
  for (int row = 0; row < 110; ++row) {
    for (int column = 0; column < 120; ++column) {
      const Vec2 rest = to_vec2({column, row}) + Vec2{row % 2 == 0 ? 3 : 3.5F, 0.5F};
      due.emplace_back(arena.mover(rest, {}), rest);
    }
  }
  arena.run(10);
  for (const auto& [brick, rest] : due) {
    ASSERT_TRUE(near(arena.at(brick), rest, 1e-3F));
    ASSERT_TRUE(near(arena.speed(brick), {}, 1e-5F));
  }
}

TEST(Resting, a_sliding_box_never_catches_on_a_seam) {
  for (const Floor floor : floors) {
    for (const float speed : {0.05F, 0.5F, 3.0F, -7.3F}) {
      for (const float drop : {0.0F, 0.31F}) {
        Floored arena(floor);
        const Entity box = arena.mover({20.45F, 1.5F + drop}, {speed, 0});
        arena.run(120);
        EXPECT_TRUE(near(arena.at(box), {20.45F + 2 * speed, 1.5F}, 1e-3F)) << int(floor);
        EXPECT_TRUE(near(arena.speed(box), {speed, 0})) << int(floor);
      }
    }
  }
}

TEST(Resting, a_box_slides_over_a_row_of_loose_crates) {
  for (const float speed : {0.1F, 3.0F}) {
    Floored arena(Floor::edge);
    const Entity box = arena.mover({10.95F, 2.5F}, {speed, 0});
    for (int x = 10; x < 20; ++x) arena.mover({static_cast<float>(x), 1.5F}, {});
    arena.run(120);
    EXPECT_TRUE(near(arena.at(box), {10.95F + 2 * speed, 2.5F}, 1e-3F));
  }
}

TEST(Resting, a_ball_bounces_to_the_square_of_its_restitution_and_comes_to_rest) {
  for (const Floor floor : floors) {
    Floored arena(floor);
    const Entity ball = arena.mover({5.5F, 21.5F}, {}, {.restitution = 0.5F});
    while (arena.contacts().empty()) arena.run();
    EXPECT_NEAR(arena.contacts()[0].speed, 20, 0.2);
    while (arena.speed(ball).y > 0) arena.run();
    EXPECT_NEAR(arena.at(ball).y - 1.5F, 5, 0.15);
    arena.run(400);
    EXPECT_EQ(arena.speed(ball), Vec2{});
  }
}

TEST(Resting, a_rising_platform_lifts_a_stack) {
  Arena arena;
  arena.world.set_resource(Pull{{0, -10}});
  arena.mover({}, {0, 2}, {.mass = Collider::immovable}, Box{{4, 1}});
  arena.mover({0, 1}, {});
  const Entity top = arena.mover({0, 2}, {});
  arena.run(60);
  EXPECT_TRUE(near(arena.at(top), {0, 4}));
  EXPECT_TRUE(near(arena.speed(top), {0, 2}));
}

TEST(Tiles, stop_a_fast_box_before_what_lies_behind_unless_its_mask_says_otherwise) {
  Arena arena;
  arena.world.set_resource(SolidTiles::from_rows({".....#", ".....#", ".....#"}));
  const Entity bullet = arena.mover({0, 0.5F}, {6000, 0});
  const Entity hidden = arena.mover({8, 0.5F}, {});
  const Entity ghost = arena.mover({0, 2.5F}, {6000, 0}, {.hits = ~Layers::tiles});
  arena.run();
  EXPECT_TRUE(near(arena.at(bullet), {4.5F, 0.5F}));
  EXPECT_EQ(arena.at(hidden), (Vec2{8, 0.5F}));
  EXPECT_TRUE(near(arena.at(ghost), {100, 2.5F}));
  ASSERT_EQ(arena.contacts().size(), 1U);
  EXPECT_EQ(arena.contacts()[0].obstacle, ObstacleKind::tiles);
}

TEST(Tiles, a_slope_turns_a_fall_and_a_one_way_tile_holds_from_above) {
  Arena arena;
  arena.world.set_resource(SolidTiles::from_rows({"/...-"}));
  const Box small{{0.2F, 0.2F}};
  const Entity ball = arena.mover({0.4F, 1}, {0, -30}, {.restitution = 1}, small);
  const Entity jumper = arena.mover({4.5F, -0.5F}, {0, 120}, {}, small);
  arena.run();
  EXPECT_TRUE(near(arena.speed(ball), {-30, 0}));
  EXPECT_TRUE(near(arena.at(jumper), {4.5F, 1.5F}));
  arena.world.set(jumper, Velocity{0, -120});
  arena.run();
  EXPECT_TRUE(near(arena.at(jumper), {4.5F, 1.1F}));
}

}  // namespace
}  // namespace collision_tests
