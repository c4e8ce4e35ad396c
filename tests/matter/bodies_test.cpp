// Rigid bodies against the formulas of mechanics.
#include <orrery/core/jobs.hpp>
#include <orrery/core/random.hpp>
#include <orrery/core/simd.hpp>
#include <orrery/plugins/tiles/solid_tiles.hpp>

#include "yard.hpp"

namespace orrery::matter_test {

TEST(Bodies, fall_freely_as_half_g_t_squared) {
  Yard yard({.land = {}});
  const Entity stone = yard.spawn({}, box({1, 1}), Velocity{3, 0});
  yard.run(2);
  EXPECT_NEAR(yard.at(stone).y, -g * 2, 0.005 * g * 2);
  EXPECT_NEAR(yard.get<Velocity>(stone).y, -g * 2, 1e-3);
  EXPECT_NEAR(yard.at(stone).x, 6, 1e-3);
}

TEST(Bodies, bounce_to_the_square_of_their_restitution) {
  for (const float restitution : {0.3F, 0.6F, 0.9F}) {
    for (const float height : {1.5F, 2.03F, 7.0F}) {
      for (RigidBody body : {ball(0.25F), box({0.5F, 0.5F})}) {
        Yard yard({.land = {}});
        body.restitution = restitution;
        yard.spawn({0, -1}, block({10, 2}));
        const Entity thing = yard.spawn({0, height + 0.25F}, body, Velocity{});
        yard.until([&] { return yard.get<Velocity>(thing).y > 0; });
        yard.until([&] { return yard.get<Velocity>(thing).y < 0; });
        const float expected = restitution * restitution * height;
        EXPECT_NEAR(yard.at(thing).y - 0.25F, expected, 0.02F * expected + 0.002F)
            << restitution << " from " << height;
      }
    }
  }
}

TEST(Bodies, a_box_slides_from_the_angle_whose_tangent_is_its_friction) {
  for (const float friction : {0.2F, 0.6F}) {
    for (const float share : {0.98F, 1.02F}) {
      const float angle = share * std::atan(friction);
      Yard yard({.land = {}});
      RigidBody ramp = block({60, 1});
      RigidBody thing = box({1, 0.4F});
      ramp.friction = thing.friction = friction;
      thing.may_sleep = false;
      yard.spawn({}, ramp, Rotation::from_angle(angle));
      const Entity slider =
          yard.spawn(rotated({0, 0.7F}, angle), thing, Rotation::from_angle(angle));
      yard.run(5);
      const float gain = greater(g * (std::sin(angle) - friction * std::cos(angle)), 0);
      EXPECT_NEAR(length(yard.get<Velocity>(slider).xy()), 5 * gain, 0.05F * 5 * gain + 1e-3F)
          << friction << " " << share;
    }
  }
}

TEST(Bodies, a_disc_rolls_down_at_two_thirds_of_what_a_slide_would_give) {
  Yard yard({.land = Landform{.area = {{-40, -1}, {40, 1}}, .profile = {{-40, 12}, {40, -12}}}});
  const float angle = std::atan(0.3F);
  const Entity disc = yard.spawn(rotated({0, 0.5F}, -angle), ball(0.5F));
  yard.run(3);
  const float speed = length(yard.get<Velocity>(disc).xy());
  EXPECT_NEAR(speed, 2 * g * std::sin(angle), 0.02F * speed);
  EXPECT_NEAR(yard.get<Spin>(disc).rate, -speed / 0.5F, 0.02F * speed);
}

TEST(Bodies, a_strike_keeps_momentum_and_an_elastic_one_swaps_speeds) {
  Yard yard({.land = {}});
  yard.world().set_resource(Pull{{}});
  const Entity one = yard.spawn({-3, 0}, ball(0.5F, 1), Velocity{40, 0});
  const Entity other = yard.spawn({}, ball(0.5F, 1));
  const Entity dart = yard.spawn({-3, 10.3F}, box({0.2F, 0.1F}), Velocity{90, 0});
  const Entity board = yard.spawn({0, 10}, box({0.1F, 2}));
  yard.run(0.5F);
  EXPECT_NEAR(yard.get<Velocity>(one).x, 0, 0.01);
  EXPECT_NEAR(yard.get<Velocity>(other).x, 40, 0.01);
  EXPECT_NEAR(yard.get<Velocity>(dart).x * 0.02 + yard.get<Velocity>(board).x * 0.2, 90 * 0.02,
              1e-3);
  EXPECT_GT(yard.get<Velocity>(board).x, 5);
  EXPECT_LT(yard.get<Spin>(board).rate, -1);
}

TEST(Bodies, no_speed_or_shape_goes_through_a_thin_wall) {
  Random random{1};
  Yard yard({.land = {}});
  yard.world().set_resource(Pull{{}});
  std::vector<Entity> darts;
  yard.spawn({}, block({0.02F, 4000}));
  for (int i = 0; i < 90; ++i) {
    RigidBody dart = box({0.3F, 0.05F});
    if (i % 3 > 0)
      dart.outline = {i % 3 == 1 ? Convex::circle(0.03F) : Convex::capsule({}, {0.3F, 0}, 0.02F)};
    dart.hits = ~layers(ObstacleKind::edge);
    dart.layers = layers(ObstacleKind::edge);
    const Vec2 at = random.within({{-9, -9}, {-1, 9}});
    const Rotation turn = Rotation::from_angle(random.between(-3, 3));
    darts.push_back(
        yard.spawn(at, dart, turn, Velocity::of(random.within({{10, -50}, {380, 50}}))));
  }
  // This one is at rest until it is struck.
  darts.push_back(yard.spawn({-0.5F, 900}, ball(0.05F)));
  darts.push_back(yard.spawn({-1, 900}, ball(0.3F), Velocity{200, 0}));
  yard.run(1.5F);
  for (const Entity dart : darts) EXPECT_LT(yard.at(dart).x, 0) << dart.index;
}

TEST(Bodies, slide_and_roll_over_the_seams_of_blocks_and_tiles_and_pass_by_what_they_miss) {
  for (const bool tiles : {false, true}) {
    for (const float speed : {0.7F, 6.0F, 30.0F}) {
      for (RigidBody body : {box({0.8F, 0.5F}), ball(0.25F)}) {
        Yard yard({.land = {}});
        SolidTiles floor;
        for (int i = -1; i < 70; ++i)
          tiles ? floor.set({i, -1}, TileShape::full())
                : void(yard.spawn(to_vec2({i, -1}) + Vec2{0.5F, 0.5F}, block({1, 1})));
        yard.world().set_resource(floor);
        yard.spawn({3, 0.63F}, RigidBody{.outline = {Convex::circle(0.1F)}, .fixed = true});
        body.friction = 0;
        const Entity puck = yard.spawn({0, 0.25F}, body, Velocity{speed, 0});
        yard.run(2, [&] {
          ASSERT_NEAR(yard.at(puck).y, 0.25, 0.004) << speed << tiles << body.outline[0].radius;
        });
        EXPECT_NEAR(yard.get<Velocity>(puck).x, speed, 0.01F * speed)
            << tiles << body.outline[0].radius;
      }
    }
  }
}

TEST(Bodies, a_tower_stands_and_sleeps_and_wakes_when_anything_it_touches_changes) {
  const std::vector<std::function<void(Yard&, Entity, Entity)>> changes{
      [](Yard& yard, Entity floor, Entity) { yard.world().despawn(floor); },
      [](Yard& yard, Entity floor, Entity) { yard.world().set(floor, Position{0, -0.7F}); },
      [](Yard& yard, Entity floor, Entity) { yard.world().set(floor, Velocity{1, 0}); },
      [](Yard& yard, Entity, Entity first) { yard.world().despawn(first); },
      [](Yard& yard, Entity, Entity first) { yard.give(PushBody{first, {5000, 0, 0}}); },
      [](Yard& yard, Entity, Entity) { yard.world().set_resource(Pull{{0, 3, 0}}); },
      [](Yard& yard, Entity, Entity) { yard.spawn({-3, 11.5F}, ball(0.5F), Velocity{20, 0}); }};
  for (const auto& change : changes) {
    Yard yard({.land = {}});
    const Entity floor = yard.spawn({0, -0.5F}, block({9, 1}));
    std::vector<Entity> tower(12);
    for (float y = 0.5F; Entity& one : tower) one = yard.spawn({0, y++}, box({1, 1}));
    EXPECT_EQ(yard.events_in<BodySlept>(3).size(), 12U);
    const Vec2 top = yard.at(tower.back());
    EXPECT_NEAR(length(top - Vec2{0, 11.5F}), 0, 0.02);
    yard.run(0.2F);
    EXPECT_EQ(yard.at(tower.back()), top);
    change(yard, floor, tower[0]);
    EXPECT_GE(yard.events_in<BodyWoke>(0.4F).size(), 11U) << &change - changes.data();
    EXPECT_GT(length(yard.at(tower.back()) - top), 0.005);
  }
}

TEST(Bodies, of_all_shapes_come_to_rest_on_uneven_land_and_none_is_in_it) {
  Yard yard(
      {.land = Landform{.area = {{-12, -1}, {12, 1}}, .hills = 1.5F, .hill_size = 3, .seed = 2},
       .space = {{24, 0}, Edges::stop, {-12, 0}}});
  Random random{2};
  for (int i = 0; i < 60; ++i) {
    std::array<Vec2, 6> points;
    for (Vec2& point : points) point = random.in_disc(0.6F);
    const std::array shapes{Convex::around(points), Convex::circle(0.3F),
                            Convex::capsule({-0.9F, 0}, {0.9F, 0}, 0.15F),
                            Convex::around(points, 0.1F), Convex::box({2, 0.3F})};
    yard.spawn(to_vec2({i % 10, i / 10}) * Vec2{2.2F, 1.5F} + Vec2{-10, 3},
               RigidBody{.outline = {shapes[i % 5]}, .rolling = 0.2F});
  }
  yard.run(20);
  const LandGround ground(yard.world());
  yard.world().query<const RigidBody, const Position, const Rotation, const Repose>().each(
      [&](const RigidBody& body, const Position& at, const Rotation& turn, const Repose& repose) {
        EXPECT_TRUE(repose.asleep);
        const Convex& shape = body.outline[0];
        for (std::size_t i = 0; i < 8 * shape.corners.size(); ++i) {
          const Vec2 own =
              mix(shape.corners[i / 8], shape.corners[(i / 8 + 1) % shape.corners.size()],
                  static_cast<float>(i % 8) / 8);
          const Vec2 point = at.xy() + rotated(own, turn.angle());
          EXPECT_GT(point.y - shape.radius, ground.side_height({point.x, 0}) - 0.02F);
          EXPECT_LT(magnitude(point.x) + shape.radius, 12.01F);
        }
      });
}

TEST(Bodies, fly_over_a_ridge_that_they_clear_and_not_through_one_that_they_do_not) {
  for (const RigidBody& body : {ball(0.1F), box({0.2F, 0.2F})}) {
    for (int i = 0; i < 20; ++i) {
      Yard yard(
          {.land = Landform{.area = {{-12, -1}, {12, 1}}, .profile = {{-2, 0}, {0, 1}, {2, 0}}}});
      yard.world().set_resource(Pull{{}});
      const bool clears = i % 2 == 0;
      const Entity dart = yard.spawn({-5 - 0.027F * static_cast<float>(i), clears ? 1.2F : 0.8F},
                                     body, Velocity{30, 0});
      yard.run(0.3F);
      EXPECT_EQ(yard.get<Velocity>(dart).y == 0, clears) << i;
      EXPECT_GT(yard.at(dart).y, 1) << i;
    }
  }
}

TEST(Bodies, meet_only_where_their_depths_and_layers_do) {
  Yard yard;
  yard.spawn({0, 0.5F}, block({20, 1}));
  const auto drop = [&](float x, float z, Layers hits) {
    RigidBody body = box({1, 1});
    body.hits = hits;
    return yard.world().spawn(Position{x, 2, z}, body);
  };
  const std::array all{drop(0, 0.9F, Layers::all), drop(2, 1.1F, Layers::all),
                       drop(4, 0, Layers::tiles), drop(6, 0, Layers::none)};
  yard.run(1.5F);
  EXPECT_NEAR(yard.at(all[0]).y, 1.5, 0.01);
  EXPECT_NEAR(yard.at(all[1]).y, 0.5, 0.01);
  EXPECT_NEAR(yard.at(all[2]).y, 0.5, 0.01);
  EXPECT_LT(yard.at(all[3]).y, -5);
}

TEST(Bodies, the_wind_carries_what_is_light_and_leaves_what_is_heavy) {
  Yard yard({.wind = 15});
  const Entity light = yard.spawn({-20, 0.25F}, box({0.5F, 0.5F}, 4));
  const Entity heavy = yard.spawn({-25, 0.25F}, box({0.5F, 0.5F}));
  const Entity falling = yard.spawn({0, 900}, box({1, 1}, 2), Velocity{15, 0});
  yard.run(4);
  EXPECT_GT(yard.at(light).x, -10);
  EXPECT_NEAR(yard.at(heavy).x, -25, 0.01);
  EXPECT_NEAR(yard.get<Velocity>(falling).y, -std::sqrt(2 * g / 0.6F), 0.05);
}

TEST(Bodies, a_blast_throws_the_near_farther_and_a_blow_passes_on_its_momentum) {
  Yard yard({.land = {}});
  yard.world().set_resource(Pull{{}});
  const std::array all{yard.spawn({1, 0}, box({0.5F, 0.5F})),
                       yard.spawn({-2, 0}, box({0.5F, 0.5F})),
                       yard.spawn({0, 5}, box({0.5F, 0.5F}))};
  yard.run(0.1F);
  yard.world().emit(Blow{Blow::Kind::blast, {}, {}, 1e5F, 4});
  yard.world().emit(Blow{Blow::Kind::strike, {0, 5, 0}, {0, 1, 0}, 1e4F, 0, {}, all[2], 250});
  yard.run(0.1F);
  EXPECT_GT(yard.get<Velocity>(all[0]).x, -1.5F * yard.get<Velocity>(all[1]).x);
  EXPECT_LT(yard.get<Velocity>(all[1]).x, -0.5);
  EXPECT_NEAR(yard.get<Velocity>(all[2]).y, 2, 1e-4);
}

TEST(Bodies, threads_vector_width_dropped_caches_and_rollback_change_nothing) {
  const auto play = [](int threads, Simd width, bool meddles) {
    Yard yard({.land = Landform{.area = {{-30, -1}, {30, 1}}, .hills = 0.4F}});
    for (int i = 0; i < 1500; ++i)
      yard.spawn(to_vec2({i % 100, i / 100}) * 0.5F + Vec2{-25, 0.7F},
                 i % 3 == 0 ? ball(0.25F, 0.3F) : box({0.49F, 0.5F}));
    yard.spawn({0, 8.3F}, box({20, 0.5F}));
    set_simd(width);
    Workers(threads).run([&] {
      yard.run(0.7F);
      const GameState before = yard.game.state();
      if (meddles) {
        yard.run(0.2F);
        yard.game.restore(before).value();
      }
      yard.run(0.3F, [&] {
        if (meddles) yard.game.drop_caches();
      });
    });
    set_simd(Simd::native);
    return yard.game.fingerprint();
  };
  const std::uint64_t plain = play(1, Simd::native, false);
  EXPECT_EQ(play(3, Simd::none, false), plain);
  EXPECT_EQ(play(1, Simd::native, true), plain);
}

TEST(Bodies, bad_ones_are_named_with_the_field) {
  const auto error_of = [](auto... components) {
    Yard yard;
    yard.spawn({}, components...);
    return yard.error();
  };
  EXPECT_TRUE(contains(error_of(RigidBody{.density = -1}), "`density`"));
  EXPECT_TRUE(
      contains(error_of(RigidBody{.outline = {{{{0, 0}, {0, 1}, {1, 0}}}}}), "anticlockwise"));
  EXPECT_TRUE(contains(error_of(ball(0)), "`radius`"));
  EXPECT_TRUE(contains(error_of(ball(1), Velocity{NAN, 0}), "not a number"));
  EXPECT_TRUE(contains(error_of(Joint{Joint::Kind::distance}), "`most`"));
  EXPECT_TRUE(
      contains(RunningGame::start(game_of({.matter = {.bodies = {.substeps = 0}}})).error().message,
               "`substeps`"));
}

}  // namespace orrery::matter_test
