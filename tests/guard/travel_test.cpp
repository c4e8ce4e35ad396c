#include <gtest/gtest.h>

#include <cmath>

#include <orrery/contracts/side.hpp>
#include <orrery/core/random.hpp>
#include <orrery/game/kinds.hpp>
#include <orrery/game/players.hpp>
#include <orrery/game/running_game.hpp>
#include <orrery/game/spawn_command.hpp>
#include <orrery/plugins/collision/collision.hpp>
#include <orrery/plugins/travel/travel.hpp>
#include <orrery/rules/rules.hpp>

namespace orrery::travel_test {

Game field(Space space = {}, bool solid = true) {
  return Game{{},
              stage("field")
                  .space(space)
                  .plugins([solid](Plugins& plugins) {
                    auto& motion = plugins.add<Motion>();
                    plugins.add<Travel>(motion);
                    if (solid) plugins.add<Collision>(motion);
                  })
                  .rules([](Rules& rules) {
                    using namespace language;
                    rules.plan(
                        "round",
                        loop("leg").then(self.does(GoToNextPost{})).until(self.is<Arrived>()));
                  })
                  .kinds([](Kinds& kinds) {
                    kinds.add("walker", PatrolPosts{{{2, 0}, {2, 2}, {0, 0}}}).follows("round");
                  })};
}

struct Travelling : ::testing::Test {
  static constexpr float dt = 1.0F / 60;

  World& world() { return game.world(); }
  Entity walker(Vec2 at, Steering limits = {2, 20}) {
    return world().spawn(Position::at(at), Velocity{}, limits, Box{}, Collider{});
  }
  Vec2 at(Entity entity) { return world().get<Position>(entity)->xy(); }
  bool arrived(Entity entity) { return world().get<Arrived>(entity) != nullptr; }
  const Blocked* blocked(Entity entity) { return world().get<Blocked>(entity); }
  /// It takes a tick. Unlike an encoded command, it may hold a NaN.
  template <class... Orders>
  void give(const Orders&... orders) {
    (world().emit(Command<Orders>{orders}), ...);
    game.step().value();
  }
  /// In seconds, from the command.
  float time_to_arrive(Entity entity) {
    int ticks = 0;
    for (; !arrived(entity) && ticks < 6000; ++ticks) game.step().value();
    return static_cast<float>(ticks) * dt;
  }

  RunningGame game = RunningGame::start(field()).value();
};

TEST_F(Travelling, a_trip_takes_the_least_time_that_the_limits_allow_and_never_overshoots) {
  Random random{4};
  for (int trial = 0; trial < 40; ++trial) {
    const float speed = random.between(1, 12);
    const float acceleration = random.between(2, 60);
    const float distance = random.between(0.1F, 10);
    const Vec2 way = random.direction();
    const Entity one = walker({}, {speed, acceleration});
    give(GoTo{.place = way * distance, .entity = one});
    int ticks = 0;
    for (; !arrived(one) && ticks < 1800; ++ticks) {
      game.step().value();
      ASSERT_LT(dot(at(one), way), distance + 1e-3F);
    }
    // Speed over time is a trapezium, or on a short trip a triangle.
    const float least = distance > speed * speed / acceleration
                            ? distance / speed + speed / acceleration
                            : 2 * std::sqrt(distance / acceleration);
    EXPECT_NEAR(static_cast<float>(ticks) * dt, least, 3 * dt);
    game.run(10).value();
    EXPECT_LT(length(at(one) - way * distance), 2e-3F);
    EXPECT_EQ(*world().get<Velocity>(one), Velocity{});
    world().despawn(one);
  }
}

TEST_F(Travelling, a_pursuer_closes_at_the_difference_of_the_speeds_and_stops_at_the_radius) {
  const Entity pursuer = walker({}, {3, Steering::unlimited});
  const Entity quarry = world().spawn(Position{10, 0}, Velocity{1, 0});
  give(GoTo{.target = quarry, .radius = 2, .entity = pursuer});
  const float seconds = time_to_arrive(pursuer);
  EXPECT_NEAR(seconds, (10.0F - 2) / (3 - 1), 0.1F);
  EXPECT_NEAR(at(quarry).x - at(pursuer).x, 2, 0.1F);
}

TEST_F(Travelling, a_goal_that_moves_any_way_is_reached_and_so_is_one_in_any_current) {
  Random random{6};
  for (int trial = 0; trial < 40; ++trial) {
    const Entity one = walker({}, {3, 20});
    const Vec2 slip = random.direction();
    const Entity goal = world().spawn(Position{4, 0}, Velocity::of(trial % 2 == 0 ? slip : Vec2{}));
    if (trial % 2 == 1) world().set(one, Drift{slip});
    give(GoTo{.target = goal, .entity = one});
    // They close at 2 metres a second or more, and starting and braking take 0.15 seconds each.
    EXPECT_LT(time_to_arrive(one), 2.3F) << trial;
    world().despawn(one);
  }
}

TEST_F(Travelling, the_way_over_a_seam_is_taken_when_it_is_shorter) {
  game = RunningGame::start(field({{20, 20}, Edges::wrap})).value();
  const Entity one = walker({1, 2}, {1, Steering::unlimited});
  give(GoTo{.place = {18, 18}, .entity = one});
  EXPECT_NEAR(time_to_arrive(one), 5, 2 * dt);  // 3 by 4 metres
  EXPECT_LT(length(at(one) - Vec2{18, 18}), 2e-3F);
}

TEST_F(Travelling, one_that_turns_slowly_does_not_circle_its_goal) {
  for (const Vec2 goal : {Vec2{0, 1}, Vec2{-2, 0}, Vec2{1, -0.5F}}) {
    const Entity one = walker({}, {5, 20, 1});
    world().set(one, Rotation{});
    give(GoTo{.place = goal, .entity = one});
    EXPECT_LT(time_to_arrive(one), 8);  // a full turn takes 6.3 seconds
    world().despawn(one);
  }
}

TEST_F(Travelling, blocked_comes_after_the_patience_names_the_obstacle_and_goes_with_it) {
  const Entity one = walker({}, {1, Steering::unlimited});
  world().set(one, TravelPatience{.seconds = 1, .metres = 0.01F});
  const Entity wall = world().spawn(Position{2, 0}, Box{}, Collider{});
  world().spawn(Position{0, 1}, Box{{9, 1}}, Collider{});  // it only brushes along this one
  give(GoTo{.place = {5, 0}, .entity = one});
  game.run(118).value();  // a second to the wall, and almost another
  EXPECT_EQ(blocked(one), nullptr);
  game.run(4).value();
  ASSERT_NE(blocked(one), nullptr);
  EXPECT_EQ(blocked(one)->by, wall);
  world().despawn(wall);
  game.run(3).value();
  EXPECT_EQ(blocked(one), nullptr);
  EXPECT_NEAR(time_to_arrive(one), 4, 0.1F);
}

TEST_F(Travelling, an_edge_blocks_without_collision) {
  game = RunningGame::start(field({{4, 4}, Edges::stop}, false)).value();
  const Entity one = walker({2, 2});
  give(GoTo{.place = {9, 2}, .entity = one});
  game.run(120).value();
  ASSERT_NE(blocked(one), nullptr);
  EXPECT_FALSE(blocked(one)->by);
}

TEST_F(Travelling, every_command_retracts_both_facts_in_its_own_tick) {
  const Entity one = walker({});
  world().set(one, PatrolPosts{{{0, 9}}});
  const auto expect_retraction = [&](const auto& order) {
    world().set(one, Arrived{});
    world().set(one, Blocked{});
    give(order);
    EXPECT_FALSE(arrived(one));
    EXPECT_EQ(blocked(one), nullptr);
  };
  expect_retraction(GoTo{.place = {5, 0}, .entity = one});
  expect_retraction(GoToNextPost{one});
  expect_retraction(StepAside{.entity = one});
  expect_retraction(ComeToHalt{one});
}

TEST_F(Travelling, a_halt_takes_the_braking_distance_and_yields_to_another_command_of_its_tick) {
  const Entity one = walker({}, {4, 8});
  give(GoTo{.place = {50, 0}, .entity = one}, ComeToHalt{one});
  game.run(60).value();
  const float before = at(one).x;
  give(ComeToHalt{one});
  game.run(90).value();
  EXPECT_NEAR(at(one).x - before, 4.0F * 4 / (2 * 8), 4 * dt);
  EXPECT_FALSE(arrived(one) || blocked(one) != nullptr);
}

TEST_F(Travelling, two_who_meet_head_on_each_step_to_their_own_right) {
  const Entity north = walker({0, -2});
  const Entity south = walker({0, 2});
  give(GoTo{.place = {0, 9}, .entity = north}, GoTo{.place = {0, -9}, .entity = south});
  game.run(120).value();
  ASSERT_TRUE(blocked(north) != nullptr && blocked(south) != nullptr);
  EXPECT_EQ(blocked(north)->by, south);
  EXPECT_EQ(blocked(south)->by, north);
  give(StepAside{1, north}, StepAside{2, south});
  time_to_arrive(south);
  EXPECT_NEAR(at(north).x, 1, 2e-3F);
  EXPECT_NEAR(at(south).x, -2, 2e-3F);
}

TEST_F(Travelling, a_plan_of_one_loop_skips_no_post_with_only_a_kinds_defaults) {
  game.step({.commands = {command(Spawn{.kind = "walker", .name = "one"})}}).value();
  const Entity one = world().named("one");
  EXPECT_NE(world().get<TravelPatience>(one), nullptr);
  const std::vector<Vec2> posts = world().get<PatrolPosts>(one)->posts;
  for (std::size_t leg = 0; leg < 7; ++leg) {
    game.step().value();
    time_to_arrive(one);
    EXPECT_LT(length(at(one) - posts[leg % 3]), 2e-3F) << leg;
  }
}

TEST_F(Travelling, a_goal_that_is_nowhere_halts_and_blocks_at_once) {
  const Entity one = walker({});
  const Entity gone = world().spawn(Position{5, 0});
  world().despawn(gone);
  const auto expect_lost = [&](const auto& order) {
    give(order);
    EXPECT_NE(blocked(one), nullptr);
    EXPECT_EQ(at(one), Vec2{});
  };
  expect_lost(GoTo{.target = gone, .entity = one});
  expect_lost(GoTo{.place = {NAN, 1}, .entity = one});
  expect_lost(GoTo{.place = {1, -INFINITY}, .entity = one});
  expect_lost(StepAside{NAN, one});
  expect_lost(GoToNextPost{one});
  give(GoTo{.entity = gone}, StepAside{1, gone}, GoToNextPost{gone}, ComeToHalt{});
  EXPECT_FALSE(world().alive(gone));
}

TEST_F(Travelling, no_values_give_a_course_that_is_not_a_number_or_spoil_the_next_trip) {
  constexpr std::array<float, 9> wild{NAN, INFINITY, -INFINITY, 0, -1, 1e-40F, 1e19F, 3e38F, 2};
  game = RunningGame::start(field({{20, 20}, {Edge::wrap, Edge::open}}, false)).value();
  Random random{9};
  const auto any = [&] { return wild[random.below(wild.size())]; };
  for (int trial = 0; trial < 400; ++trial) {
    const Entity one = walker({3, 3}, {any(), any(), any()});
    world().set(one, TravelPatience{any(), any()});
    if (trial % 2 == 0) world().set(one, Drift{{any(), any()}});
    world().set(one, PatrolPosts{{{any(), any()}}, 0xffffffff});
    if (trial % 3 == 0) give(GoTo{{any(), any()}, {}, any(), one});
    if (trial % 3 == 1) give(StepAside{any(), one});
    if (trial % 3 == 2) give(GoToNextPost{one});
    game.run(2).value();
    ASSERT_LE(length(world().get<Course>(one)->direction), 1.001F) << trial;
    world().entity(one).set(Position{3, 3}, Velocity{}, Steering{}, Drift{});
    give(GoTo{.place = {3.1F, 3}, .entity = one});
    ASSERT_LT(time_to_arrive(one), 0.2F) << trial;
    world().despawn(one);
  }
}

TEST(Travel, obeys_a_units_owner_and_no_other_player) {
  const Stage field =
      stage("field")
          .plugins([](Plugins& plugins) { plugins.add<Travel>(plugins.add<Motion>()); })
          .players({{.name = "Ann"}, {.name = "Bob"}});
  RunningGame game = RunningGame::start(Game{{}, field}).value();
  const Entity unit =
      game.world().spawn(Position{}, Velocity{}, Steering{}, OwnedBy{"Bob"}, PatrolPosts{{{0, 9}}});
  const auto order_all = [&](int player) {
    return Input{.commands = {command(GoToNextPost{unit}, player),
                              command(StepAside{1, unit}, player),
                              command(GoTo{.place = {3, 0}, .entity = unit}, player)}};
  };
  game.run(30, order_all(0)).value();
  EXPECT_EQ(game.world().get<Position>(unit)->xy(), Vec2{});
  game.step(order_all(1)).value();
  game.run(600, {.commands = {command(ComeToHalt{unit}, 0)}}).value();
  EXPECT_NEAR(game.world().get<Position>(unit)->x, 3, 0.01F);

  game.world().remove<OwnedBy>(unit);
  game.run(600, {.commands = {command(GoTo{.place = {5, 0}, .entity = unit}, 0)}}).value();
  EXPECT_NEAR(game.world().get<Position>(unit)->x, 5, 0.01F) << "anybody may send what is nobody's";
}

}  // namespace orrery::travel_test
