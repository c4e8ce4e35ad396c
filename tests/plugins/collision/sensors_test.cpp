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
    EXPECT_TRUE(entered.entity == shot && entered.other == wall);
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

TEST(Sensor, misses_nothing_on_the_way_to_an_edge_that_stops) {
  for (const bool drifts : {false, true}) {
    Arena arena({.size = {20, 20}, .edges = Edges::stop});
    arena.world.set_resource(SolidTiles::from_rows({"..................#"}));
    const auto launch = [&](float y, auto... more) {
      return arena.world.spawn(Position{16, y}, Velocity{drifts ? 0.0F : 300.0F, 0},
                               Drift{{drifts ? 300.0F : 0.0F, 0}}, Box{{0.1F, 0.1F}}, more...);
    };
    const Entity at_wall = launch(10, Sensor{});
    const Entity at_tiles = launch(0.5F, Sensor{});
    const Entity plain = launch(5);
    const Entity wall = arena.wall({18, 10}, {0.1F, 2});
    const Entity coin = arena.world.spawn(Position{18, 5}, Box{{0.1F, 1}}, Sensor{});
    arena.wall({20.5F, 10}, {0.1F, 2});  // beyond the edge
    arena.wall({15.5F, 10}, {0.1F, 2});  // behind the start
    arena.run();
    std::vector<std::pair<Entity, Entity>> seen;
    for (const Overlap& one : arena.overlaps()) seen.emplace_back(one.sensor, one.other);
    EXPECT_EQ(seen, (decltype(seen){{at_wall, wall}, {at_tiles, {}}, {coin, plain}}));
    EXPECT_TRUE(near(arena.at(at_wall), {19.95F, 10}));
    EXPECT_EQ(arena.speed(at_wall), Vec2{});
  }
}

TEST(Sensor, is_swept_along_z) {
  Arena arena;
  arena.world.spawn(Position{0, 0, 2}, Box{.size = {4, 4}, .height = 0.1F});
  const Box small{.size = {0.1F, 0.1F}, .height = 0.1F};
  const Entity shot = arena.world.spawn(Position{0, 0, 5}, Velocity{0, 0, -600}, small, Sensor{});
  // This one is past the shelf's side before it is down to it.
  arena.world.spawn(Position{1, 1, 5}, Velocity{600, 0, -600}, small, Sensor{});
  arena.run();
  ASSERT_EQ(arena.overlaps().size(), 1U);
  EXPECT_EQ(arena.overlaps()[0].sensor, shot);
  EXPECT_NEAR(arena.overlaps()[0].fraction, 0.29F, 1e-3);
}

}  // namespace
}  // namespace collision_tests
