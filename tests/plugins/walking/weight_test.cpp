#include <gtest/gtest.h>

#include "yard.hpp"

namespace weight_test {
using namespace orrery;
using namespace yard;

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

  world.emit(Leap{frog, 3});
  game.step().value();
  EXPECT_EQ(world.events<Leapt>().size(), 1U);
  EXPECT_EQ(world.events<LeftGround>().size(), 1U);
  world.emit(Leap{frog, 30});  // in the air, so it does nothing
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
  EXPECT_EQ(next_landing(game).on, low);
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

}  // namespace weight_test
