#include <gtest/gtest.h>

#include <orrery/input/actions.hpp>

#include "geometry.hpp"
#include "yard.hpp"

namespace walker_test {
using namespace orrery;
using namespace yard;

SolidTiles floor_at_zero() {
  SolidTiles tiles;
  tiles.add(Rect{{-20, -1}, {20, 0}});
  return tiles;
}

float highest_feet(Yard& yard, WalkerInput first, WalkerInput then) {
  yard.run(1, first);
  float highest = 0;
  for (int tick = 0; tick < 90; ++tick) {
    yard.run(1, then);
    highest = greater(highest, yard.feet().y);
  }
  return highest;
}

TEST(Walker, a_held_jump_reaches_its_height_and_lands_at_its_speed) {
  Yard yard(floor_at_zero(), {});
  // The top falls between two ticks, which hides at most g (dt / 2)^2 / 2 of it.
  EXPECT_NEAR(highest_feet(yard, full_jump, {.hold_jump = true}), 2, g / 120 / 120 / 2 + 1e-4F);
  ASSERT_EQ(yard.landings.size(), 1U);
  EXPECT_NEAR(yard.landings[0].speed, std::sqrt(2 * g * 2), 1e-3F);
  EXPECT_EQ(yard.leaps, 1);
  EXPECT_EQ(yard.leavings, 1);
}

TEST(Walker, a_tapped_jump_is_lower_by_the_release_pull) {
  Yard yard(floor_at_zero(), {});
  EXPECT_NEAR(highest_feet(yard, {.jump = true}, {}), 2.0F / 3, 0.005F);
}

TEST(Walker, a_fall_lands_at_the_root_of_two_g_h_or_the_top_speed) {
  for (const float height : {1.0F, 3.3F, 9.0F, 100.0F}) {
    Yard yard(floor_at_zero(), {0, height});
    yard.run(300);
    ASSERT_EQ(yard.landings.size(), 1U);
    EXPECT_NEAR(yard.landings[0].speed, lesser(std::sqrt(2 * g * height), 30), 2e-3F);
    EXPECT_NEAR(yard.feet().y, 0, 1e-5F);
  }
}

TEST(Walker, never_catches_on_a_seam_between_tiles) {
  for (const float far : {0.0F, -3987.6F}) {
    SolidTiles tiles{.origin = {far + 0.1F, far + 0.3F}, .cell_size = {0.7F, 0.3F}};
    for (int x = -2; x < 100; ++x) tiles.set({x, -1}, TileShape::full());
    Yard yard(tiles, tiles.origin);
    yard.world().edit<Walker>(yard.hero, [](Walker& walker) { walker.step_height = 0; });
    yard.run(10, right);
    for (int tick = 0; tick < 600; ++tick) {
      yard.run(1, right);
      ASSERT_NEAR(yard.get<Velocity>().x, 6, 0.03F) << tick;
    }
    EXPECT_EQ(yard.leavings, 0);
  }
}

TEST(Walker, never_catches_on_a_seam_in_a_wall) {
  SolidTiles tiles = floor_at_zero();
  tiles.add(Rect{{1, 0}, {2, 20}});
  Yard yard(tiles, {0.7F, 10});
  yard.run(60, right);
  ASSERT_EQ(yard.landings.size(), 1U);
  EXPECT_NEAR(yard.landings[0].speed, std::sqrt(2 * g * 10), 2e-3F);
}

TEST(Walker, crosses_a_hill_at_full_speed_without_hopping) {
  Yard yard(SolidTiles::from_rows({R"(      /\  /#\      )",  //
                                   R"(     /##\/###\     )",  //
                                   R"(    /#########\    )",  //
                                   R"(###################)"}),
            {1, 1});
  for (const WalkerInput& way : {right, left}) {
    yard.run(12, way);
    for (int tick = 0; tick < 155; ++tick) {
      yard.run(1, way);
      ASSERT_NEAR(yard.get<Velocity>().x, 6 * way.move.x, 1e-3F) << tick;
      const SolidTiles& tiles = *yard.world().resource<SolidTiles>();
      ASSERT_FALSE(geometry::is_inside(tiles, yard.box()));
      ASSERT_GT(geometry::solid_area(tiles, yard.box().moved({0, -0.005F})), 0) << tick;
    }
  }
  EXPECT_EQ(yard.leavings, 0);
}

TEST(Walker, stands_still_on_a_slope_and_cannot_climb_a_steep_one) {
  SolidTiles tiles = floor_at_zero();
  tiles.add(std::array{Vec2{0, 0}, Vec2{-4, 4}, Vec2{-4, 0}});
  tiles.add(std::array{Vec2{3, 0}, Vec2{5, 0}, Vec2{5, 5}});
  Yard yard(tiles, {-2, 2.3F});
  const Position rest = yard.get<Position>();
  yard.run(100);
  EXPECT_NEAR(length(yard.get<Position>().xy() - rest.xy()), 0, 1e-5F);
  yard.run(120, right);
  yard.run(120, {.move = {1, 0}, .jump = true, .hold_jump = true});
  EXPECT_NEAR(yard.box().max.x, 3, 0.01F);
  EXPECT_NEAR(yard.feet().y, 0, 0.01F);
}

TEST(Walker, can_jump_out_of_a_steep_v) {
  SolidTiles tiles;
  tiles.add(std::array{Vec2{0, 0}, Vec2{-2, 5}, Vec2{-2, 0}});
  tiles.add(std::array{Vec2{0, 0}, Vec2{2, 0}, Vec2{2, 5}});
  Yard yard(tiles, {0.5F, 4});
  yard.run(100);
  EXPECT_EQ(yard.landings.size(), 1U);
  yard.run(1, full_jump);
  EXPECT_EQ(yard.leaps, 1);
}

TEST(Walker, steps_over_a_kerb_and_not_a_wall) {
  SolidTiles tiles = floor_at_zero();
  tiles.add(Rect{{2, 0}, {3, 0.2F}});
  tiles.add(Rect{{5, 0}, {6, 0.3F}});
  Yard yard(tiles, {});
  yard.run(120, right);
  EXPECT_NEAR(yard.box().max.x, 5, 1e-4F);
  EXPECT_EQ(yard.leavings, 0);
}

TEST(Walker, slips_past_the_corner_of_a_ceiling) {
  SolidTiles tiles = floor_at_zero();
  tiles.add(Rect{{0.2F, 1.5F}, {5, 2}});
  Yard grazing(tiles, {});
  EXPECT_NEAR(highest_feet(grazing, full_jump, {.hold_jump = true}), 2, 0.01F);
  Yard beneath(tiles, {1, 0});
  EXPECT_NEAR(highest_feet(beneath, full_jump, {.hold_jump = true}), 1.5F - size.y, 1e-4F);
}

TEST(Walker, can_jump_for_the_grace_time_after_a_ledge) {
  for (int late = 1; late < 10; ++late) {
    Yard yard(SolidTiles::from_rows({"#"}), {0.5F, 1});
    while (yard.standing()) yard.run(1, right);
    yard.run(late - 1);
    yard.run(1, full_jump);
    yard.run(5, full_jump);
    EXPECT_EQ(yard.leaps, late <= 6 ? 1 : 0) << late;  // 0.1 s
  }
}

TEST(Walker, a_press_waits_for_the_ground_for_the_buffer_time) {
  Yard probe(floor_at_zero(), {0, 5});
  int fall = 0;
  for (; !probe.standing(); ++fall) probe.run(1);
  for (int early = 1; early < 12; ++early) {
    Yard yard(floor_at_zero(), {0, 5});
    yard.run(fall - early);
    yard.run(20, full_jump);
    EXPECT_EQ(yard.leaps, early <= 7 ? 1 : 0) << early;  // 0.12 s
  }
}

TEST(Walker, jumps_up_through_a_one_way_tile_and_drops_back) {
  Yard yard(SolidTiles::from_rows({"---", "###"}), {1.5F, 1});
  yard.run(60, full_jump);
  EXPECT_NEAR(yard.feet().y, 2, 1e-5F);
  yard.run(60, {.drop = true});
  EXPECT_NEAR(yard.feet().y, 1, 1e-5F);
  EXPECT_EQ(yard.leavings, 2);
}

TEST(Walker, climbs_a_ladder_through_a_floor_and_back) {
  Yard yard(SolidTiles::from_rows({"#H#", " H ", " H ", " H ", "---"}), {1.1F, 1});
  yard.run(30, {.move = {0, 1}});
  EXPECT_NEAR(yard.feet().y, 1 + 4 * 0.5F, 1e-4F);
  yard.run(30);
  EXPECT_NEAR(yard.feet().y, 3, 1e-4F);
  yard.run(60, {.move = {0, 1}});
  EXPECT_TRUE(yard.standing());
  EXPECT_NEAR(yard.feet().y, 5, 1e-4F);
  yard.world().edit<Position>(yard.hero, [](Position& at) { at.x = 1.05F; });
  yard.run(100, {.move = {0, -1}});
  EXPECT_TRUE(yard.standing());
  EXPECT_NEAR(yard.feet().y, 1, 1e-4F);
  EXPECT_EQ(yard.leavings, 2);
}

TEST(Walker, a_wrapping_edge_blocks_like_anywhere_else) {
  const Space torus{.size = {6, 4}, .edges = Edges::wrap};
  Yard walled(SolidTiles::from_rows({"#     ", "######"}), {3, 1}, torus);
  walled.run(60, right);
  EXPECT_NEAR(walled.box().max.x, 6, 1e-5F);

  Yard open(SolidTiles::from_rows({"######"}), {3, 1}, torus);
  open.run(10, right);
  const float from = open.feet().x;
  open.run(180, right);
  EXPECT_NEAR(open.feet().x, from, 1e-3F);  // three laps
  EXPECT_EQ(open.leavings, 0);

  Yard falling(SolidTiles::from_rows({"######", "", "", ""}), {3, 1.5F}, torus);
  falling.run(60);
  EXPECT_NEAR(falling.feet().y, 0, 1e-5F);
  EXPECT_TRUE(falling.standing());
}

TEST(Walker, edges_that_stop_and_fixed_colliders_are_walls) {
  Yard yard({}, {2, 0}, {.size = {10, 10}, .edges = Edges::stop});
  yard.world().spawn(Position{6, 1}, Box{{1, 2}}, Collider{});
  yard.run(90, right);
  EXPECT_NEAR(yard.box().max.x, 5.5F, 1e-5F);
  yard.run(90, left);
  EXPECT_NEAR(yard.box().min.x, 0, 1e-5F);
  EXPECT_EQ(yard.leavings, 0);
}

TEST(Walker, pushes_a_loose_crate_and_stands_on_it) {
  Yard yard(floor_at_zero(), {});
  yard.world().set(yard.hero, Collider{});
  const Entity crate = yard.world().spawn(Position{2, 0.5F}, Box{}, Collider{}, Weight{});
  yard.run(30, right);
  EXPECT_GT(yard.world().get<Position>(crate)->x - 0.5F, yard.box().max.x - 0.02F);

  yard.world().set(crate, Position{-5, 0.5F});
  yard.world().set(crate, Velocity{});
  yard.world().set(yard.hero, Position{-5, 4});
  yard.world().set(yard.hero, WalkerState{});
  yard.run(90);
  EXPECT_EQ(yard.get<Footing>().on, crate);
  EXPECT_NEAR(yard.feet().y, 1, 0.02F);
}

TEST(Walker, its_sensor_is_swept_along_a_drift) {
  Yard yard(floor_at_zero(), {});
  yard.world().set(yard.hero, Sensor{Layers::standard});
  yard.world().set(yard.hero, Drift{{120, 0}});
  const Entity thin = yard.world().spawn(Position{1, 1}, Box{{0.05F, 2}});
  yard.run(1);
  ASSERT_EQ(yard.world().events<SensorEntered>().size(), 1U);
  EXPECT_EQ(yard.world().events<SensorEntered>()[0].other, thin);
}

TEST(Walker, is_carried_by_a_drift_and_thrown_by_a_spring) {
  Yard yard(floor_at_zero(), {});
  yard.world().set(yard.hero, Drift{{-2, 0}});
  yard.run(60);
  EXPECT_NEAR(yard.feet().x, -2, 1e-4F);
  yard.world().edit<WalkerState>(yard.hero, [](WalkerState& stride) { stride.velocity.y = 15; });
  EXPECT_NEAR(highest_feet(yard, {}, {}), 15 * 15 / (2 * g), 2e-3F);
  EXPECT_EQ(yard.leavings, 1);
  EXPECT_EQ(yard.leaps, 0);
}

TEST(Walker, falls_to_the_ceiling_when_the_pull_flips) {
  Yard yard(SolidTiles::from_rows({"###", "", "", "", "###"}), {1.5F, 1});
  yard.world().set_resource(Pull{{0, g, 0}});
  yard.run(60);
  ASSERT_EQ(yard.landings.size(), 1U);
  EXPECT_NEAR(yard.landings[0].speed, std::sqrt(2 * g * (3 - size.y)), 1e-3F);
  EXPECT_EQ(yard.get<Footing>().normal, (Vec3{0, -1, 0}));
  EXPECT_EQ(yard.leavings, 1);
}

TEST(Walker, plays_the_same_course_under_every_pull) {
  const SolidTiles course = SolidTiles::from_rows({R"(           H--  )",  //
                                                   R"(           H   #)",  //
                                                   R"(   /#\  _  H   #)",  //
                                                   R"(################)"});
  const std::vector<std::pair<int, WalkerInput>> script{
      {70, right},
      {25, {.move = {1, 0}, .jump = true, .hold_jump = true}},
      {11, right},
      {20, {}},
      {60, {.move = {0, 1}}},
      {15, right},
      {40, {.drop = true}}};
  std::vector<Vec2> upright;
  for (const Vec2 up : {Vec2{0, 1}, Vec2{0, -1}, Vec2{1, 0}, Vec2{-1, 0}}) {
    const Vec2 side{magnitude(up.y), magnitude(up.x)};
    const auto turned = [&](Vec2 point) { return side * point.x + up * point.y; };
    SolidTiles tiles;
    TileQuery(course).each_piece(course.bounds(), [&](std::span<const Vec2> piece, Solidity kind) {
      std::vector<Vec2> corners;
      for (const Vec2 corner : piece) corners.push_back(turned(corner));
      tiles.add(corners, kind);
    });
    Yard yard(tiles, turned({1, 1}), {}, to_vec3(up * -g), {0.8F, 0.8F});
    std::vector<Vec2> path;
    for (auto [ticks, input] : script) {
      input.move = turned(input.move);
      yard.run(ticks, input);
      const Vec2 at = yard.get<Position>().xy();
      path.push_back({dot(at, side), dot(at, up)});
    }
    if (upright.empty()) upright = path;
    EXPECT_NEAR(path[4].y, 4.4F, 1e-3F);
    EXPECT_NEAR(path[6].y, 1.4F, 1e-3F);
    for (std::size_t at = 0; at < path.size(); ++at)
      EXPECT_LT(length(path[at] - upright[at]), 1e-3F);
  }
}

TEST(Walker, seen_from_above_it_slides_along_walls_and_jumps_along_z) {
  Yard yard(SolidTiles::from_rows({"   #", "   #", "   #", "   #", "   #", "   #"}), {2.5F, 1}, {},
            {0, 0, -g});
  yard.run(22, {.move = {1, 1}, .jump = true, .hold_jump = true});
  EXPECT_NEAR(yard.get<Position>().z, 2, 0.002F);
  EXPECT_NEAR(yard.box().max.x, 3, 1e-5F);
  EXPECT_GT(yard.get<Position>().y, 2);
  yard.run(40);
  EXPECT_EQ(yard.get<Position>().z, 0);
  ASSERT_EQ(yard.landings.size(), 1U);
  EXPECT_NEAR(yard.landings[0].speed, std::sqrt(2 * g * 2), 1e-3F);
}

/// Random buttons, and now and then a new pull. It depends on the tick alone, so it can be
/// repeated.
void play_at_random(Yard& yard, int room) {
  const Tick tick = yard.game.tick();
  Random random = hash_random(room, tick / 12);
  if (tick % 120 == 0) {
    const std::array<Vec3, 4> pulls{{{0, -g, 0}, {0, g, 0}, {g, 0, 0}, {-g, 0, 0}}};
    yard.world().set_resource(Pull{pulls[random.below(4)]});
  }
  random = hash_random(room, tick / 12, 1);
  yard.run(1, {.move = to_vec2({random.integer(-1, 1), random.integer(-1, 1)}),
               .jump = random.chance(0.4F) && tick % 12 == 0,
               .hold_jump = random.chance(0.7F),
               .drop = random.chance(0.2F)});
}

Yard cluttered_yard(int room) {
  Random random = hash_random(room);
  Yard yard(geometry::cluttered_room(random), {0.5F, 0});
  for (const bool one_way : {false, true}) {
    const PlatformRoute route{
        {random.within({{-7, -7}, {7, 7}}), random.within({{-7, -7}, {7, 7}})}, 4};
    yard.world().spawn(Position{}, Box{{2, 0.5F}}, Platform{one_way}, route);
  }
  return yard;
}

TEST(Walker, random_play_never_ends_a_tick_inside_a_solid_or_hangs_in_the_air) {
  for (int room = 0; room < 30; ++room) {
    Yard yard = cluttered_yard(room);
    int hanging = 0;
    for (int tick = 0; tick < 1500; ++tick) {
      play_at_random(yard, room);
      const bool free = !yard.standing() && !yard.get<WalkerState>().climbing;
      hanging = free && length(yard.get<Velocity>().xy()) < 0.01F ? hanging + 1 : 0;
      ASSERT_LT(hanging, 20) << room << " " << tick;
      ASSERT_FALSE(geometry::is_inside(*yard.world().resource<SolidTiles>(), yard.box()))
          << room << " " << tick;
      ASSERT_LT(length(yard.get<Position>().xy()), 12) << room << " " << tick;
    }
    EXPECT_GT(yard.landings.size(), 5U) << room;
  }
}

TEST(Walker, is_steered_in_the_same_tick_by_a_system_placed_before_gravity) {
  const auto plugins = [](Plugins& all) { all.add<Gravity>(all.add<Motion>(), Pull{{0, -g, 0}}); };
  const auto steer = [](Actions actions, Query<WalkerInput> walkers) {
    walkers.each([&](WalkerInput& input) { input.jump = actions.pressed("jump"); });
  };
  RunningGame game =
      RunningGame::start(
          Game{{},
               stage("bare").plugins(plugins).systems(before<Gravity>(steer)).controls({{"jump"}})})
          .value();
  game.world().set_resource(floor_at_zero());
  game.world().spawn(Position{0, 0.5F}, Walker{});
  game.run(5).value();
  game.step({.held = {{"jump"}}}).value();
  EXPECT_EQ(game.world().events<Leapt>().size(), 1U);
}

TEST(Walker, restoring_and_repeating_gives_the_same_fingerprints) {
  Yard yard = cluttered_yard(3);
  yard.world().spawn(Position{0, 1}, Velocity{3, 0}, Box{{0.3F, 0.3F}},
                     Collider{.restitution = 0.8F}, Weight{});
  std::vector<GameState> states;
  std::vector<std::uint64_t> prints;
  for (int tick = 0; tick < 500; ++tick) {
    states.push_back(yard.game.state());
    play_at_random(yard, 3);
    prints.push_back(yard.game.fingerprint());
  }
  for (const std::size_t from : {333, 0, 71}) {
    yard.game.restore(states[from]).value();
    for (std::size_t tick = from; tick < prints.size(); ++tick) {
      yard.game.drop_caches();
      play_at_random(yard, 3);
      ASSERT_EQ(yard.game.fingerprint(), prints[tick]) << tick;
    }
  }
}

}  // namespace walker_test
