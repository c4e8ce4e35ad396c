#include <gtest/gtest.h>

#include <orrery/rules/commands.hpp>

#include "yard.hpp"

namespace weight_test {
using namespace orrery;
using namespace yard;

/// Its top is at zero.
SolidTiles floor_of_tiles() {
  SolidTiles tiles;
  tiles.add(Rect{{-2, -1}, {2, 0}});
  return tiles;
}

/// Steps until something lands.
Landed next_landing(RunningGame& game) {
  for (int tick = 0; tick < 600; ++tick) {
    game.step().value();
    if (!game.world().events<Landed>().empty()) return game.world().events<Landed>()[0];
  }
  return {};
}

TEST(Weight, follows_the_parabola_in_any_direction_at_any_rate) {
  for (const std::uint32_t rate : {10, 60, 240}) {
    const Vec3 pull{3, -4, 12};
    RunningGame game = start(pull, {}, rate);
    const Entity ball = game.world().spawn(Position{}, Velocity{1, 2, 3}, Weight{0.5F});
    game.run(2 * rate).value();
    const Vec3 expected = Vec3{1, 2, 3} * 2 + pull * 0.5F * (2 * 2 / 2.0F);
    EXPECT_LT(length(game.world().get<Position>(ball)->xyz() - expected), 1e-3F) << rate;
  }
}

TEST(Weight, seen_from_above_it_lands_stands_and_leaps_on_the_ground) {
  RunningGame game = start({0, 0, -g});
  World& world = game.world();
  const Entity frog = world.spawn(Position{0, 0, 5.5F}, Velocity{1, 0}, Box{.height = 1}, Weight{});
  EXPECT_NEAR(next_landing(game).speed, std::sqrt(2 * g * 5), 1e-3F);
  EXPECT_EQ(world.events<BeganStanding>().size(), 1U);
  game.run(30).value();
  EXPECT_EQ(world.get<Position>(frog)->z, 0.5F);
  EXPECT_EQ(*world.get<Velocity>(frog), (Velocity{1, 0, 0}));

  world.emit(Command<Leap>{Leap{frog, 3}});
  game.step().value();
  EXPECT_EQ(world.events<Leapt>().size(), 1U);
  EXPECT_EQ(world.events<LeftGround>().size(), 1U);
  world.emit(Command<Leap>{Leap{frog, 30}});  // in the air, so it does nothing
  EXPECT_NEAR(next_landing(game).speed, std::sqrt(2 * g * 3), 1e-3F);
}

TEST(Weight, lands_on_each_edge_that_stops_as_the_pull_turns) {
  RunningGame game = start({-g, 0, 0}, {.size = {10, 10}, .edges = Edges::stop});
  const Entity box = game.world().spawn(Position{4.5F, 2.5F}, Box{}, Weight{});
  EXPECT_NEAR(next_landing(game).speed, std::sqrt(2 * g * 4), 1e-3F);
  game.world().set_resource(Pull{{0, g, 0}});
  game.step().value();
  EXPECT_EQ(game.world().events<LeftGround>().size(), 1U);
  EXPECT_NEAR(next_landing(game).speed, std::sqrt(2 * g * 7), 1e-3F);
  EXPECT_EQ(game.world().get<Footing>(box)->normal, (Vec3{0, -1, 0}));
}

TEST(Weight, a_crate_comes_to_stand_on_tiles_and_another_on_it) {
  RunningGame game = start({0, -g, 0});
  World& world = game.world();
  world.set_resource(SolidTiles::from_rows({"###"}));
  const Entity low = world.spawn(Position{1.5F, 3.5F}, Box{}, Collider{}, Weight{});
  const Entity high = world.spawn(Position{1.5F, 9}, Box{}, Collider{}, Weight{});
  EXPECT_NEAR(next_landing(game).speed, std::sqrt(2 * g * 2), 0.02F);
  EXPECT_EQ(next_landing(game).other, low);
  game.run(60).value();
  EXPECT_EQ(next_landing(game).entity, Entity{});
  EXPECT_TRUE(world.get<Footing>(low)->standing);
  EXPECT_EQ(world.get<Footing>(high)->on, low);
  EXPECT_NEAR(world.get<Position>(high)->y, 2.5F, 0.02F);
}

TEST(Weight, lands_under_a_one_way_tile_when_the_pull_is_upwards) {
  RunningGame game = start({0, g, 0});
  game.world().set_resource(SolidTiles::from_rows({"---"}));
  const Entity crate = game.world().spawn(Position{1.5F, -3}, Box{}, Collider{}, Weight{});
  EXPECT_EQ(next_landing(game).entity, crate);
  EXPECT_NEAR(game.world().get<Position>(crate)->y, -0.5F, 0.01F);
}

TEST(Weight, a_ball_lands_at_each_bounce_and_stands_at_last) {
  RunningGame game = start({0, -g, 0}, {.size = {10, 10}, .edges = Edges::stop});
  const Entity ball =
      game.world().spawn(Position{5, 8.5F}, Box{}, Collider{.restitution = 0.5F}, Weight{});
  const float first = std::sqrt(2 * g * 8);
  EXPECT_NEAR(next_landing(game).speed, first, g / 60);
  EXPECT_FALSE(game.world().get<Footing>(ball)->standing);
  EXPECT_NEAR(next_landing(game).speed, first / 2, g / 60 * 1.5F);
  game.run(300).value();
  EXPECT_TRUE(game.world().get<Footing>(ball)->standing);
}

/// The highest that a box of size 1 gets above zero, after each of its first landings.
std::vector<float> tops_of(RunningGame& game, Entity ball, int axis, std::size_t bounces) {
  std::vector<float> tops;
  for (int tick = 0; tick < 30'000 && tops.size() <= bounces; ++tick) {
    game.step().value();
    if (!game.world().events<Landed>().empty()) tops.push_back(0);
    const float height = game.world().get<Position>(ball)->xyz()[axis] - 0.5F;
    if (!tops.empty()) tops.back() = greater(tops.back(), height);
  }
  tops.resize(bounces);
  return tops;
}

TEST(Weight, each_bounce_keeps_the_square_of_the_restitution_of_the_height) {
  enum class Floor { edge, tiles, collider, ground, table };
  for (const Floor floor :
       {Floor::edge, Floor::tiles, Floor::collider, Floor::ground, Floor::table}) {
    for (const auto& [restitution, from] : {std::pair{1.0F, 1.0F}, {1, 3.3F}, {0.8F, 5}}) {
      const int axis = floor >= Floor::ground ? 2 : 1;
      Vec3 up;
      up[axis] = 1;
      RunningGame game = start(
          up * -g, floor == Floor::edge ? Space{.size = {0, 10}, .edges = Edges::stop} : Space{});
      World& world = game.world();
      const Box cube{.height = 1};
      if (floor == Floor::tiles) world.set_resource(floor_of_tiles());
      if (floor == Floor::collider) world.spawn(Position{0, -0.5F}, cube, Collider{});
      if (floor == Floor::table) {
        world.set_resource(Pull{up * -g, -1});
        world.spawn(Position{0, 0, -0.5F}, cube, Collider{});
      }
      const Vec3 at = up * (from + 0.5F);
      const Entity ball = world.spawn(Position::at(at.xy(), at.z), cube, Weight{},
                                      Collider{.restitution = restitution});
      float height = from;
      for (const float top : tops_of(game, ball, axis, restitution == 1 ? 200 : 4)) {
        height *= restitution * restitution;
        ASSERT_NEAR(top, height, height / 100) << static_cast<int>(floor) << " " << from;
      }
    }
  }
}

TEST(Weight, an_elastic_ball_keeps_its_energy_between_floor_and_ceiling) {
  RunningGame game = start({0, -g, 0}, {.size = {7, 3}, .edges = Edges::stop});
  const Entity ball = game.world().spawn(Position{2, 1}, Velocity{4, 13}, Box{},
                                         Collider{.restitution = 1}, Weight{});
  game.run(3000).value();
  const Vec2 speed = game.world().get<Velocity>(ball)->xy();
  EXPECT_EQ(magnitude(speed.x), 4);
  EXPECT_NEAR(speed.y * speed.y / 2 + g * game.world().get<Position>(ball)->y, 84.5F + g, 1);
}

TEST(Weight, at_rest_its_pace_is_still) {
  for (const float restitution : {0.0F, 0.5F, 1.0F}) {
    RunningGame game = start({0, -g, 0});
    game.world().set_resource(floor_of_tiles());
    const Entity crate = game.world().spawn(Position{0, restitution == 1 ? 0.5F : 2}, Box{},
                                            Weight{}, Collider{.restitution = restitution}, Pace{});
    game.run(200).value();
    for (int tick = 0; tick < 4; ++tick) {
      game.step().value();
      EXPECT_EQ(game.world().get<Pace>(crate)->gait, Gait::still) << restitution;
    }
  }
}

TEST(Weight, is_steered_across_the_pull_and_falls_along_it) {
  for (const Vec3 pull : {Vec3{0, -g, 0}, Vec3{0, 0, g}}) {
    RunningGame game = start(pull);
    const Entity cart = game.world().spawn(Position{}, Weight{}, Steering{}, Course{{1, 0}});
    game.run(120).value();
    EXPECT_NEAR(dot(game.world().get<Position>(cart)->xyz(), pull / g), g * 2 * 2 / 2, 1e-2F);
    EXPECT_EQ(game.world().get<Velocity>(cart)->x, 5);
  }
}

TEST(Weight, seen_from_above_boxes_pile_up_on_a_table_and_fall_off_it) {
  RunningGame game = start({0, 0, -g});
  World& world = game.world();
  const Entity table =
      world.spawn(Position{0, 0, 0.35F}, Box{.size = {4, 4}, .height = 0.7F}, Collider{});
  const Box cube{.height = 0.6F};
  const Entity high = world.spawn(Position{0.3F, 0, 90}, cube, Collider{}, Weight{});
  const Entity low = world.spawn(Position{0.2F, 0, 5}, cube, Collider{}, Weight{});
  const Landed first = next_landing(game);
  EXPECT_EQ(first.other, table);
  EXPECT_NEAR(first.speed, std::sqrt(2 * g * 4), 1e-3F);
  EXPECT_EQ(next_landing(game).other, low);
  EXPECT_EQ(next_landing(game).entity, Entity{});
  EXPECT_LT(length(world.get<Position>(high)->xyz() - Vec3{0.3F, 0, 1.6F}), 1e-5F);

  world.set(high, Velocity{20, 0});
  game.run(60).value();
  EXPECT_LT(length(world.get<Position>(high)->xyz() - Vec3{20.3F, 0, 0.3F}), 1e-3F);
  EXPECT_LT(length(world.get<Position>(low)->xyz() - Vec3{0.2F, 0, 1}), 1e-5F);
}

}  // namespace weight_test
