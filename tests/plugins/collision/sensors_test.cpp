#include "arena.hpp"

namespace collision_tests {
namespace {

TEST(Sensor, a_fast_one_reports_a_thin_wall) {
  for (const Edges edges : {Edges::open, Edges::wrap}) {
    Arena arena({.size = {1000, 1000}, .edges = edges});
    const Entity wall = arena.wall({edges == Edges::wrap ? 5.0F : 1005.0F, 5}, {0.01F, 2});
    const Entity shot =
        arena.world.spawn(Position{980, 5}, Velocity{6000, 0}, Box{{0.01F, 0.01F}}, Sensor{});
    arena.run();
    ASSERT_EQ(arena.count<SensorEntered>(), 1U);
    const SensorEntered entered = arena.world.events<SensorEntered>()[0];
    EXPECT_TRUE(entered.sensor == shot && entered.other == wall);
    EXPECT_NEAR(entered.fraction, 0.25F, 1e-3);
    EXPECT_EQ(arena.speed(shot).x, 6000);
    arena.run();
    EXPECT_EQ(arena.count<SensorExited>(), 1U);
  }
}

TEST(Sensor, a_fast_one_reports_a_wall_of_tiles) {
  Arena arena;
  arena.world.set_resource(SolidTiles::from_rows({".....#"}));
  arena.world.spawn(Position{0, 0.5F}, Velocity{6000, 0}, Box{{0.2F, 0.2F}}, Sensor{});
  arena.run();
  ASSERT_EQ(arena.overlaps().size(), 1U);
  EXPECT_FALSE(arena.overlaps()[0].other);
  EXPECT_NEAR(arena.overlaps()[0].fraction, 0.049F, 1e-4);
}

TEST(Sensor, enters_and_exits_once_for_the_layers_that_it_detects) {
  Arena arena;
  const Entity hero = arena.world.spawn(Position{}, Box{.layers = layers(Layer::red)});
  arena.world.spawn(Position{5, 0}, Box{});
  arena.run();
  arena.world.spawn(Position{5, 0}, Box{{2, 2}}, Sensor{layers(Layer::red)});
  std::string story;
  for (int x = 1; x <= 8; ++x) {
    arena.world.set(hero, Position{static_cast<float>(x), 0});
    arena.run();
    story.append(arena.count<SensorEntered>(), '(').append(arena.count<SensorExited>(), ')');
    story += std::to_string(arena.overlaps().size());
  }
  EXPECT_EQ(story, "000(111)00");
}

TEST(Sensor, sees_where_a_collider_went_and_not_where_it_meant_to) {
  Arena arena;
  arena.mover({}, {600, 0}, {.mass = 1000});
  const Entity crate = arena.mover({2, 0.9F}, {});
  arena.wall({8, 0}, {1, 4});
  const Entity on_the_way = arena.world.spawn(Position{5, 1.2F}, Box{{0.1F, 0.1F}}, Sensor{});
  arena.world.spawn(Position{9.5F, 0}, Box{}, Sensor{});
  arena.run();
  ASSERT_EQ(arena.overlaps().size(), 1U);
  EXPECT_TRUE(arena.overlaps()[0].sensor == on_the_way && arena.overlaps()[0].other == crate);
}

}  // namespace
}  // namespace collision_tests
