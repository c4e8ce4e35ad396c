#include <orrery/core/simd.hpp>

#include "arena.hpp"

namespace collision_tests {
namespace {

TEST(Motion, moves_by_velocity_and_drift) {
  Arena arena({}, false);
  const Entity plain = arena.world.spawn(Position{1, 2, 3}, Velocity{6, -3, 1.5F});
  const Entity carried = arena.world.spawn(Position{}, Velocity{1, 0}, Drift{{0, 2}});
  const Entity own = arena.world.spawn(Position{}, Velocity{1, 0}, SelfMoved{});
  arena.run(120);
  EXPECT_TRUE(near(arena.at(plain), {13, -4}));
  EXPECT_NEAR(arena.world.get<Position>(plain)->z, 6, 1e-4);
  EXPECT_TRUE(near(arena.at(carried), {2, 4}));
  EXPECT_EQ(arena.speed(carried), (Vec2{1, 0}));
  EXPECT_EQ(arena.at(own), Vec2{});
}

TEST(Motion, wraps_like_the_remainder_at_any_speed_and_vector_width) {
  for (const Simd choice : {Simd::none, Simd::native}) {
    set_simd(choice);
    Arena arena({.size = {10, 7}, .edges = Edges::wrap, .origin = {-5, 1}}, false);
    Random random{3};
    std::vector<std::tuple<Entity, Vec2, Vec2>> all;
    for (int i = 0; i < 101; ++i) {
      const Vec2 from = random.within({{-5, 1}, {5, 8}});
      const Vec2 speed = random.direction() * (i % 2 == 0 ? 5.0F : 2000.0F);
      all.emplace_back(arena.world.spawn(Position::at(from), Velocity::of(speed)), from, speed);
    }
    arena.run(30);
    for (const auto& [entity, from, speed] : all) {
      EXPECT_TRUE((Rect{{-5, 1}, {5, 8}}.contains(arena.at(entity))));
      EXPECT_NEAR(std::remainder(from.x + speed.x / 2.0 - arena.at(entity).x, 10), 0, 1e-3);
      EXPECT_NEAR(std::remainder(from.y + speed.y / 2.0 - arena.at(entity).y, 7), 0, 1e-3);
    }
  }
}

TEST(Motion, each_axis_has_its_own_edges) {
  Arena arena({.size = {10, 10}, .edges = {Edge::wrap, Edge::stop}}, false);
  const Entity box = arena.world.spawn(Position{5, 5}, Velocity{8, 20}, Box{{2, 2}}, Collider{});
  const Entity point = arena.world.spawn(Position{5, 5}, Velocity{0, -20});
  arena.run(60);
  EXPECT_TRUE(near(arena.at(box), {3, 9}));
  EXPECT_EQ(arena.speed(box), (Vec2{8, 0}));
  EXPECT_EQ(arena.at(point), (Vec2{5, 0}));
}

TEST(Motion, leaving_by_an_open_edge_is_one_moment_each_time) {
  Arena arena({.size = {10, 10}}, false);
  const Entity box = arena.world.spawn(Position{9, 5}, Velocity{60, 0}, Box{{3, 3}});
  arena.world.spawn(Position{-20, 5}, Velocity{60, 0}, Outside{});
  std::vector<Tick> ticks;
  for (Tick tick = 1; tick <= 25; ++tick) {
    if (tick == 6) arena.world.set(box, Velocity{-60, 0});
    arena.run();
    for (const LeftSpace& left : arena.world.events<LeftSpace>()) {
      EXPECT_EQ(left.entity, box);
      EXPECT_EQ(left.side, (Vec2{ticks.empty() ? 1.0F : -1.0F, 0}));
      ticks.push_back(tick);
    }
  }
  EXPECT_EQ(ticks, (std::vector<Tick>{3, 21}));  // at x = 12, and at x = -2
  EXPECT_TRUE(arena.world.has<Outside>(box));
}

TEST(Steering, keeps_to_its_acceleration_and_speed_with_moments_on_the_way) {
  Arena arena({}, false);
  const Entity car = arena.world.spawn(Position{}, Velocity{}, Pace{}, Course{{30, 40}},
                                       Steering{.max_speed = 5, .max_acceleration = 10});
  std::string story;
  const auto run = [&](int ticks) {
    for (int i = 0; i < ticks; ++i) {
      arena.run();
      story.append(arena.count<StartedMoving>(), 'm');
      story.append(arena.count<StartedBraking>(), 'b');
      story.append(arena.count<StoodStill>(), 's');
    }
  };
  run(15);
  EXPECT_TRUE(near(arena.speed(car), {1.5F, 2}));
  run(45);
  EXPECT_TRUE(near(arena.speed(car), {3, 4}));
  arena.world.set(car, Course{});
  run(15);
  EXPECT_TRUE(near(arena.speed(car), {1.5F, 2}));
  run(30);
  EXPECT_EQ(arena.speed(car), Vec2{});
  EXPECT_EQ(story, "mbs");
}

TEST(Steering, turns_on_a_circle_of_speed_over_turn_rate) {
  Arena arena({}, false);
  const Steering limits{.max_speed = 4, .max_acceleration = 100, .max_turn = pi / 2};
  const Entity boat = arena.world.spawn(Position{}, Velocity{4, 0}, Course{{0, -1}}, limits,
                                        Rotation{}, Pace{.gait = Gait::moving});
  const Entity dot = arena.world.spawn(Position{}, Velocity{4, 0}, Course{{0, -1}}, limits);
  for (int tick = 0; tick < 60; ++tick) {
    arena.run();
    EXPECT_EQ(arena.count<StartedBraking>(), 0U);
  }
  const float radius = 4 / (pi / 2);
  EXPECT_TRUE(near(arena.at(boat), {radius, -radius}, 0.06F));
  EXPECT_TRUE(near(arena.at(dot), {radius, -radius}, 0.06F));
  EXPECT_NEAR(arena.world.get<Rotation>(boat)->angle(), -pi / 2, 1e-3);
}

TEST(Rotation, towards_a_way_of_any_length_is_the_turn_by_its_angle) {
  Random random{5};
  std::vector<Vec2> ways{{1, 0}, {-1, 0}, {0, 3}, {0, -3}, {-1, 1e-6F}, {-1, -1e-6F}, {1, 1e-6F}};
  for (int i = 0; i < 500; ++i) ways.push_back(random.direction() * exp(random.between(-85, 85)));
  for (const Vec2 way : ways) {
    const double angle = std::atan2(double{way.y}, double{way.x});
    const Rotation rotation = Rotation::towards(way);
    EXPECT_NEAR(rotation.turn.z, std::sin(angle / 2), 3e-7);
    EXPECT_NEAR(rotation.turn.w, std::cos(angle / 2), 3e-7);
    EXPECT_NEAR(rotation.facing().x, std::cos(angle), 1e-6);
    EXPECT_NEAR(rotation.facing().y, std::sin(angle), 1e-6);
  }
  EXPECT_EQ(Rotation::towards({}), Rotation{});
  // A third of a turn round the diagonal takes X to Y.
  EXPECT_EQ((Rotation{{0.5F, 0.5F, 0.5F, 0.5F}}.facing()), (Vec2{0, 1}));
}

TEST(Steering, turns_by_its_limit_the_shorter_way_and_never_past_the_course) {
  Arena arena({}, false);
  Random random{6};
  std::vector<std::pair<Entity, double>> expected;
  for (const float most : {0.0F, 1e-3F, 0.1F, 1.5F, 2.5F, 4.0F}) {
    for (int i = 0; i < 60; ++i) {
      const float from = random.between(-3, 3);
      const float turn = random.between(-3.1F, 3.1F) * (i % 2 == 0 ? 1 : lesser(most, 1));
      expected.emplace_back(
          arena.world.spawn(Position{}, Velocity{}, Course{direction(from + turn)},
                            Steering{.max_turn = most * 60}, Rotation::from_angle(from)),
          double{from} + std::clamp(turn, -most, most));
    }
  }
  arena.run();
  for (const auto& [entity, angle] : expected)
    EXPECT_NEAR(std::remainder(arena.world.get<Rotation>(entity)->angle() - angle, 2 * M_PI), 0,
                2e-6);
}

TEST(Motion, gives_a_velocity_to_what_is_steered_or_drifts) {
  Arena arena({}, false);
  const Entity car = arena.world.spawn(Position{}, Steering{}, Course{{1, 0}});
  const Entity leaf = arena.world.spawn(Position{}, Drift{{2, 0}});
  arena.run(61);
  ASSERT_TRUE(arena.world.has<Velocity>(car));
  EXPECT_TRUE(near(arena.speed(car), {5, 0}));
  EXPECT_TRUE(near(arena.at(leaf), {2, 0}));
}

TEST(Motion, a_wall_before_an_open_edge_means_no_leaving) {
  Arena arena({.size = {10, 10}});
  arena.wall({9, 5}, {1, 4});
  arena.mover({5, 5}, {600, 0});
  arena.run();
  EXPECT_EQ(arena.count<LeftSpace>(), 0U);
}

TEST(Pace, a_collider_that_is_held_against_a_wall_stands_still) {
  Arena arena({.size = {20, 20}, .edges = Edges::stop});
  arena.world.spawn(Position{2, 15}, Velocity{}, Box{}, Collider{}, Steering{}, Course{{-1, 0}},
                    Pace{});
  std::string story;
  for (int tick = 0; tick < 120; ++tick) {
    arena.run();
    story.append(arena.count<StartedMoving>(), 'm').append(arena.count<StoodStill>(), 's');
  }
  EXPECT_EQ(story, "ms");
}

}  // namespace
}  // namespace collision_tests
