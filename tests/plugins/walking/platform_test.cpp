#include <gtest/gtest.h>

#include "yard.hpp"

namespace platform_test {
using namespace orrery;
using namespace yard;

/// Its top is at `top`.
Entity add_platform(Yard& yard, Vec2 top, Vec2 velocity, bool one_way = true) {
  return yard.world().spawn(Position{top.x, top.y - 0.25F}, Box{{3, 0.5F}}, Velocity::of(velocity),
                            Platform{one_way});
}

Vec2 top_of(Yard& yard, Entity platform) {
  return yard.world().get<Position>(platform)->xy() + Vec2{0, 0.25F};
}

TEST(Platform, a_rising_one_way_platform_carries_its_rider) {
  for (const float speed : {0.01F, 2.0F, 90.0F}) {
    Yard yard(SolidTiles::from_rows({"###"}), {1.5F, 1});
    const Entity lift = add_platform(yard, {1.5F, 0.999F}, {0, speed});
    yard.run(20);
    for (int tick = 0; tick < 100; ++tick) {
      yard.run(1);
      ASSERT_NEAR(yard.feet().y, top_of(yard, lift).y, 1e-3F) << speed;
    }
    EXPECT_EQ(yard.get<Footing>().on, lift);
    EXPECT_EQ(yard.leavings, 0);
  }
}

TEST(Platform, a_falling_walker_meets_a_rising_one_at_their_joint_speed) {
  Yard yard({}, {0, 10});
  const float falling = -yard.get<WalkerState>().velocity.y;
  const float gap = yard.feet().y;
  add_platform(yard, {}, {0, 5});
  yard.run(60);
  ASSERT_EQ(yard.landings.size(), 1U);
  EXPECT_NEAR(yard.landings[0].speed, std::sqrt((falling + 5) * (falling + 5) + 2 * g * gap),
              g / 60);
}

TEST(Platform, a_rider_keeps_its_place_along_a_route_and_through_a_jump) {
  Yard yard({}, {0, 1});
  const PlatformRoute route{{{0, -0.25F}, {5, 4}, {9, -8}}, 6};
  const Entity lift = yard.world().spawn(Position{}, Box{{3, 0.5F}}, Platform{}, route);
  yard.run(15);
  for (int tick = 0; tick < 600; ++tick) {
    yard.run(1);
    ASSERT_LT(length(yard.feet() - top_of(yard, lift)), 1e-3F) << tick;
  }
  EXPECT_EQ(yard.leavings, 0);

  Yard level({}, {0, 1});
  const Entity raft = add_platform(level, {}, {3, 0});
  level.run(15);
  const float place = level.feet().x - top_of(level, raft).x;
  level.run(60, full_jump);
  EXPECT_NEAR(level.feet().x - top_of(level, raft).x, place, 0.06F);
  EXPECT_EQ(level.get<Footing>().on, raft);
}

TEST(Platform, a_route_goes_there_and_back_with_pauses) {
  const PlatformRoute route{{{0, 0}, {3, 0}, {3, 5}}, 2, 1};
  EXPECT_EQ(route.at(0.9), (Vec2{0, 0}));
  EXPECT_EQ(route.at(3), (Vec2{3, 1}));
  EXPECT_EQ(route.at(5.5), (Vec2{3, 5}));
  EXPECT_EQ(route.at(8), (Vec2{3, 1}));
  EXPECT_EQ(route.at(1e7 + 3), (Vec2{3, 1}));
}

TEST(Platform, a_rider_drops_through_one_that_is_going_down) {
  Yard yard({}, {0, 1});
  const Entity lift = add_platform(yard, {}, {0, -3});
  yard.run(40);
  ASSERT_TRUE(yard.standing());
  yard.run(1, {.drop = true});
  yard.run(40);
  EXPECT_LT(yard.feet().y, top_of(yard, lift).y - 2);
}

TEST(Platform, a_solid_one_pushes_and_then_crushes) {
  Yard yard(SolidTiles::from_rows({"     #", "######"}), {3, 1});
  const Entity ram = add_platform(yard, {0, 1.7F}, {2, 0}, false);
  yard.run(60);
  EXPECT_NEAR(yard.box().min.x, 3.5F, 1e-4F);
  EXPECT_TRUE(yard.world().events<Crushed>().empty());
  yard.run(30);
  ASSERT_EQ(yard.world().events<Crushed>().size(), 1U);
  EXPECT_EQ(yard.world().events<Crushed>()[0].other, ram);
  EXPECT_NEAR(yard.box().max.x, 5, 1e-4F);
}

TEST(Platform, it_carries_across_a_wrapping_edge) {
  Yard yard({}, {5, 3}, {.size = {8, 8}, .edges = Edges::wrap});
  const Entity raft = add_platform(yard, {5, 2}, {4, 0});
  yard.run(20);
  const float place = yard.feet().x - top_of(yard, raft).x;
  yard.run(240);
  EXPECT_NEAR(yard.feet().x - top_of(yard, raft).x, place, 1e-3F);
  EXPECT_EQ(yard.leavings, 0);
}

}  // namespace platform_test
