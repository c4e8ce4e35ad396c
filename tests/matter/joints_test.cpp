#include "yard.hpp"

namespace orrery::matter_test {
namespace {

/// From the times at which a measure crosses zero upwards.
float period_of(Yard& yard, const std::function<float()>& measure) {
  std::vector<float> crossings;
  float before = measure();
  yard.run(12, [&] {
    const float now = measure();
    if (before < 0 && now >= 0)
      crossings.push_back(static_cast<float>(yard.game.tick()) - now / (now - before));
    before = now;
  });
  return crossings.size() < 2 ? 0
                              : (crossings.back() - crossings.front()) / 60 /
                                    static_cast<float>(crossings.size() - 1);
}

}  // namespace

TEST(Joints, a_pendulum_has_its_period_on_a_cord_and_as_a_rod) {
  for (const float reach : {0.5F, 3.0F}) {
    Yard cord({.land = {}});
    const Entity bob = cord.spawn(rotated({0, -reach}, 0.1F), ball(0.05F));
    cord.world().spawn(Joint{.kind = Joint::Kind::distance, .a = bob, .most = reach});
    const float simple = tau * std::sqrt(reach / g);
    EXPECT_NEAR(period_of(cord, [&] { return cord.at(bob).x; }), simple, 0.005F * simple);

    Yard rod({.land = {}});
    const Entity bar =
        rod.spawn(rotated({0, -reach / 2}, 0.1F), box({0.01F, reach}), Rotation::from_angle(0.1F));
    rod.world().spawn(Joint{.a = bar, .on_a = {0, reach / 2}});
    EXPECT_NEAR(period_of(rod, [&] { return rod.at(bar).x; }), simple * std::sqrt(2.0F / 3),
                0.005F * simple);
    float widest = 0;
    rod.run(4, [&] { widest = greater(widest, rod.angle(bar)); });
    EXPECT_NEAR(widest, 0.1, 0.01);
  }
}

TEST(Joints, a_spring_swings_at_its_frequency_and_a_slack_cord_does_nothing) {
  Yard yard({.land = {}});
  yard.world().set_resource(Pull{{}});
  const Entity weight = yard.spawn({2.3F, 0}, ball(0.1F));
  yard.world().spawn(Joint{.kind = Joint::Kind::distance,
                           .a = weight,
                           .least = 2,
                           .most = 2,
                           .frequency = 1.5F,
                           .damping = 0});
  const Entity slack = yard.spawn({0, 1}, ball(0.1F));
  yard.world().spawn(Joint{.kind = Joint::Kind::distance, .a = slack, .most = 3});
  EXPECT_NEAR(period_of(yard, [&] { return yard.at(weight).x - 2; }), 1 / 1.5, 0.01);
  EXPECT_EQ(yard.at(slack), (Vec2{0, 1}));
}

TEST(Joints, a_weld_holds_a_beam_out_and_a_chain_keeps_its_length) {
  Yard yard({.land = {}});
  const Entity first = yard.spawn({0.5F, 20}, box({1, 0.2F}));
  const Entity second = yard.spawn({1.5F, 20}, box({1, 0.2F}));
  yard.world().spawn(Joint{Joint::Kind::weld, first, {}, {-0.5F, 0}, {0, 20}});
  yard.world().spawn(Joint{Joint::Kind::weld, second, first, {-0.5F, 0}, {0.5F, 0}});
  Entity last;
  for (int i = 0; i < 15; ++i) {
    const Entity link = yard.spawn({0.25F + 0.5F * static_cast<float>(i), 0}, box({0.6F, 0.1F}));
    yard.world().spawn(
        Joint{.a = link, .b = last, .on_a = {-0.25F, 0}, .on_b = {last ? 0.25F : 0, 0}});
    last = link;
  }
  yard.run(6, [&] { ASSERT_LT(length(yard.at(last)), 7.25F * 1.02F); });
  EXPECT_NEAR(yard.at(second).y, 20, 0.06);
}

TEST(Joints, a_motor_lifts_up_to_its_torque_and_a_limit_stops_it) {
  const float holds = 50 * g * 0.5F;
  for (const float share : {0.9F, 1.1F}) {
    Yard yard({.land = {}});
    const Entity arm = yard.spawn({0.5F, 0}, box({1, 0.1F}));
    yard.world().spawn(Joint{.a = arm,
                             .on_a = {-0.5F, 0},
                             .least = -0.2F,
                             .most = 1,
                             .motor_speed = 1,
                             .motor_torque = share * holds});
    yard.run(3);
    EXPECT_NEAR(yard.angle(arm), share < 1 ? -0.2 : 1, 0.01);
  }
}

TEST(Joints, break_under_a_shock_and_a_weld_on_a_long_lever_comes_quietly_to_its_place) {
  for (const auto kind : {Joint::Kind::revolute, Joint::Kind::distance, Joint::Kind::weld}) {
    Yard yard({.land = {}});
    const Entity weight = yard.spawn({0, -1}, box({0.2F, 0.2F}));
    yard.world().spawn(Joint{.kind = kind,
                             .a = weight,
                             .on_a = {0, 0.5F},
                             .on_b = {0, kind == Joint::Kind::distance ? 0 : -0.5F},
                             .most = 0.5F,
                             .strength = 2000});
    EXPECT_TRUE(yard.events_in<JointBroke>(0.5F).empty());
    yard.give(PushBody{weight, {0, -60, 0}});
    EXPECT_EQ(yard.events_in<JointBroke>(0.5F).size(), 1U);
  }
  Yard yard({.land = {}});
  const Entity bead =
      yard.spawn(rotated({1, 0}, 1), ball(0.03F), Rotation::from_angle(1), Velocity{});
  yard.world().spawn(Joint{Joint::Kind::weld, bead, {}, {-1, 0}});
  yard.run(2, [&] { ASSERT_LT(length(yard.get<Velocity>(bead).xy()), 10); });
  EXPECT_LT(length(yard.at(bead) - Vec2{1, 0}), 0.01);
}

TEST(Joints, break_under_more_than_their_strength) {
  for (const float share : {0.8F, 1.3F}) {
    Yard yard({.land = {}});
    const Entity weight = yard.spawn({0, -1}, box({1, 1}));
    yard.world().set(weight, Joint{.a = weight, .on_a = {0, 1}, .strength = share * 500 * g});
    EXPECT_EQ(yard.events_in<JointBroke>(1).size(), share < 1 ? 1U : 0U);
    EXPECT_EQ(yard.at(weight).y < -2, share < 1);
    yard.world().remove<Joint>(weight);
    yard.run(1);
    EXPECT_LT(yard.at(weight).y, -5);
  }
}

}  // namespace orrery::matter_test
