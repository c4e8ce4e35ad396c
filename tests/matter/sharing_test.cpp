// Outlines and casts, and what bodies share with Collision, Spatial and walkers.
#include <orrery/core/random.hpp>
#include <orrery/plugins/bodies/solids.hpp>
#include <orrery/plugins/collision/collision.hpp>
#include <orrery/plugins/gravity/gravity.hpp>
#include <orrery/plugins/gravity/walker.hpp>
#include <orrery/plugins/shots/shots.hpp>
#include <orrery/plugins/weather/weather.hpp>

#include "yard.hpp"

namespace orrery::matter_test {
namespace {

/// Below 0 inside, by brute force.
float distance_to(const Convex& piece, Vec2 point) {
  float least = 1e9F;
  bool inside = piece.corners.size() > 2;
  for (std::size_t i = 0; i < piece.corners.size(); ++i) {
    const Vec2 from = piece.corners[i];
    const Vec2 way = piece.corners[(i + 1) % piece.corners.size()] - from;
    least = lesser(least, length(point - from -
                                 way * clamp_number(dot(point - from, way) / dot(way, way), 0, 1)));
    inside = inside && cross(way, point - from) > 0;
  }
  return (inside ? -least : least) - piece.radius;
}

Convex any_piece(Random& random, int kind) {
  std::vector<Vec2> points(kind % 4 < 2 ? kind % 4 + 1 : 12);
  for (Vec2& point : points) point = random.in_disc(1);
  return Convex::around(points, kind % 4 == 2 ? 0 : 0.3F);
}

}  // namespace

TEST(ShotsAmongMatter, stop_at_solid_tiles_over_the_land_and_give_a_body_their_momentum) {
  Yard yard({.more = [](Plugins& plugins, Bodies&, Calendar&) {
    plugins.add<Shots>(plugins.add<Motion>());
  }});
  SolidTiles tiles;
  tiles.add(Rect{{5, 0}, {6, 9}});
  yard.world().set_resource(tiles);
  RigidBody floating = box({1, 1});
  floating.pull_scale = 0;
  const Entity crate = yard.spawn({0, 6}, floating, Box{}, Collider{});
  const Entity high = yard.spawn({-4, 8}, Projectile{}, Velocity{60, 0});
  yard.spawn({-4, 6}, Projectile{.mass = 2}, Velocity{60, 0});
  yard.run(0.5F);
  EXPECT_NEAR(yard.at(high).x, 5, 0.05);
  EXPECT_NEAR(yard.get<Velocity>(crate).x * floating.whole_mass(), 2 * 60, 1);
}

class Listening : public Plugin {
  void install(Setup& setup) override {
    setup.add([](Events<Struck>) {});
  }
};

TEST(BlastsAmongMatter, under_a_ceiling_strike_what_is_below_it_and_not_what_is_above) {
  Yard yard({.more = [](Plugins& plugins, Bodies&, Calendar&) { plugins.add<Listening>(); }});
  SolidTiles tiles;
  tiles.add(Rect{{-9, 5}, {9, 5.25F}});
  yard.world().set_resource(tiles);
  const Entity below = yard.spawn({0, 2}, Box{}, Collider{});
  yard.spawn({0, 7}, Box{}, Collider{});
  yard.game.run(2, {.commands = {command(Detonate{5, 1000, yard.spawn({0, 4.9F})})}}).value();
  ASSERT_EQ(yard.world().events<Struck>().size(), 1U);
  EXPECT_EQ(yard.world().events<Struck>()[0].entity, below);
  EXPECT_NEAR(yard.world().events<Struck>()[0].energy, 520, 1);
}

TEST(BlastsAmongMatter, strike_what_stands_on_the_land_unless_a_ridge_is_between) {
  // The land is high, and a bump lies to the left of the blast.
  Yard yard({.land = Landform{.area = {{-30, -3}, {30, 3}},
                              .profile = {{-3, 9}, {-2, 9.3F}, {-1, 9}, {1, 9}, {2, 12}, {3, 9}}},
             .more = [](Plugins& plugins, Bodies&, Calendar&) { plugins.add<Listening>(); }});
  const Entity exposed = yard.spawn({-4.5F, 9.5F}, Box{}, Collider{});
  yard.spawn({4.5F, 9.5F}, Box{}, Collider{});
  yard.game.run(2, {.commands = {command(Detonate{8, 1000, yard.spawn({0, 9})})}}).value();
  ASSERT_EQ(yard.world().events<Struck>().size(), 1U);
  EXPECT_EQ(yard.world().events<Struck>()[0].entity, exposed);
  EXPECT_NEAR(yard.world().events<Struck>()[0].energy, 500, 1);
}

TEST(WalkersOnTheLand, climb_a_slope_come_down_it_and_stop_at_a_cliff) {
  Yard yard({.land = Landform{.area = {{-30, -3}, {30, 3}},
                              .profile = {{0, 0}, {4, 2}, {6, 2}, {10, 0}, {14, 0}, {14.25F, 5}}},
             .more = [](Plugins& plugins, Bodies&, Calendar&) {
               plugins.add<Gravity>(plugins.add<Motion>());
             }});
  const Entity walker =
      yard.spawn({-2, 3}, Box{{0.6F, 1.8F}}, Walker{.speed = 3}, WalkerInput{{1, 0}});
  yard.until([&] { return yard.at(walker).x > 5; }, 9);
  EXPECT_NEAR(yard.at(walker).y, 2.9, 0.01);
  yard.run(9);
  EXPECT_NEAR(yard.at(walker).x, 13.7, 0.05);
  EXPECT_NEAR(yard.at(walker).y, 0.9, 0.01);
  EXPECT_TRUE(yard.get<Footing>(walker).standing);
}

TEST(WeightsOnTheLand, land_at_the_speed_of_their_fall_follow_slopes_and_stop_at_a_cliff) {
  Yard yard({.land = Landform{.area = {{-30, -3}, {30, 3}},
                              .profile = {{0, 0}, {4, 2}, {6, 2}, {10, 0}, {14, 0}, {14.25F, 5}}},
             .more = [](Plugins& plugins, Bodies&, Calendar&) {
               plugins.add<Gravity>(plugins.add<Motion>());
             }});
  const Entity sack = yard.spawn({-2, 5.5F}, Box{{1, 1}}, Weight{}, Velocity{});
  const auto landings = yard.events_in<Landed>(2);
  ASSERT_EQ(landings.size(), 1U);
  EXPECT_NEAR(landings[0].speed, std::sqrt(2 * 9.81 * 5), 0.01);
  yard.world().set(sack, Velocity{3, 0});
  EXPECT_TRUE(yard.events_in<LeftGround>(7.0F / 3).empty());
  EXPECT_NEAR(yard.at(sack).y, 2.5, 0.001);
  EXPECT_TRUE(yard.events_in<LeftGround>(5).empty());
  EXPECT_NEAR(yard.at(sack).x, 14, 0.06);
  EXPECT_NEAR(yard.at(sack).y, 0.5, 0.1);
}

TEST(WeatherOverTheLand, must_have_the_same_way_up) {
  const YardPlan plan{.more = [](Plugins& plugins, Bodies&, Calendar& calendar) {
    plugins.add<Weather>(calendar);
  }};
  EXPECT_TRUE(contains(RunningGame::start(game_of(plan)).error().message, "side_view"));
}

TEST(Outlines, have_the_area_centroid_and_gyration_that_counting_gives) {
  Random random{3};
  for (int kind = 0; kind < 8; ++kind) {
    const Convex piece = any_piece(random, kind);
    ASSERT_TRUE(piece.check());
    double count = 0;
    double second = 0;
    Vec2 sum;
    for (int i = 0; i < 140 * 140; ++i) {
      const Vec2 point = (to_vec2({i % 140, i / 140}) - Vec2{69.5F, 69.5F}) / 50;
      if (distance_to(piece, point) > 0) continue;
      ++count;
      sum += point;
      second += dot(point, point);
    }
    const PlaneFigures figures = figures_of({&piece, 1});
    const Vec2 centroid = sum / static_cast<float>(count);
    EXPECT_NEAR(figures.area, count / 2500, 0.01 * figures.area) << kind;
    EXPECT_NEAR(length(figures.centroid - centroid), 0, 0.004) << kind;
    EXPECT_NEAR(figures.gyration, second / count - dot(centroid, centroid),
                0.015 * figures.gyration)
        << kind;
  }
}

TEST(BodyQuery, rays_and_casts_stop_where_small_steps_do) {
  Random random{4};
  int hits = 0;
  for (int kind = 0; kind < 160; ++kind) {
    World world;
    BodyIndex index;
    const Convex piece = any_piece(random, kind);
    const float angle = random.between(-3, 3);
    const Entity entity =
        world.spawn(Position{5, 1}, Rotation::from_angle(angle), RigidBody{.outline = {piece}});
    const Vec2 from = Vec2{5, 1} + random.direction() * 3;
    const Vec2 travel = (Vec2{5, 1} + random.in_disc(1.4F) - from) * 1.5F;
    const float radius = kind % 8 < 4 ? 0 : 0.2F;
    const auto gap_at = [&](float fraction) {
      return distance_to(piece, rotated(from + travel * fraction - Vec2{5, 1}, -angle)) - radius;
    };
    float first = 0;
    float least = 1e9F;
    for (int step = 500; step >= 0; --step) {
      const float gap = gap_at(static_cast<float>(step) / 500);
      least = lesser(least, gap);
      first = gap < 0 ? static_cast<float>(step) / 500 : first;
    }
    const BodyQuery solids(world, index);
    const std::optional<RayHit> hit = solids.cast(Convex::circle(radius, from), travel);
    if (magnitude(least) < 0.01F) continue;
    ASSERT_EQ(hit.has_value(), least < 0) << kind;
    EXPECT_EQ(solids.overlapping(Convex::capsule(from, from + travel, radius + 1e-3F)).size(),
              hit ? 1U : 0U)
        << kind;
    if (!hit) continue;
    ++hits;
    EXPECT_EQ(hit->entity, entity);
    EXPECT_NEAR(hit->fraction, first - 0.001F, 0.0012) << kind;
    EXPECT_NEAR(length(hit->point + hit->normal * radius - from - travel * hit->fraction), 0, 2e-3)
        << kind;
    EXPECT_NEAR(length(hit->normal), 1, 1e-3);
  }
  EXPECT_GT(hits, 60);
}

TEST(BodyQuery, take_the_filter_of_spatial_and_find_colliders_too) {
  World world;
  BodyIndex index;
  const Entity near = world.spawn(Position{2, 0, 5}, box({1, 1}));
  const Entity wall =
      world.spawn(Position{4, 0}, Box{.layers = layers(ObstacleKind::edge)}, Collider{});
  const BodyQuery solids(world, index);
  EXPECT_EQ(solids.ray({}, {9, 0})->entity, near);
  for (const BoxFilter filter :
       {BoxFilter{.except = near}, {.layers = layers(ObstacleKind::edge)}, {.highest = 4}})
    EXPECT_EQ(solids.ray({}, {9, 0}, filter)->entity, wall);
  EXPECT_NEAR(solids.cast(Convex::box({1, 1}, {2, 3}), {0, -4})->fraction, 0.5, 1e-4);
  EXPECT_EQ(solids.at({4.2F, 0}), std::vector{wall});
  EXPECT_EQ(solids.ray({2, 0}, {9, 0})->fraction, 0);
  EXPECT_FALSE(solids.ray({NAN, 0}, {9, 0}));
}

struct Heard {
  int meetings = 0;
  int touches = 0;
  int partings = 0;
};

TEST(Bodies, have_the_moments_of_collision_once_each_and_are_found_and_sensed_by_their_box) {
  const auto hear = [](Events<Meeting> meetings, Events<Touching> touches, Events<Parting> partings,
                       Resource<Heard> heard) {
    *heard = {heard->meetings + static_cast<int>(meetings.size()),
              heard->touches + static_cast<int>(touches.size()),
              heard->partings + static_cast<int>(partings.size())};
  };
  const auto add_plugins = [](Plugins& plugins) {
    auto& motion = plugins.add<Motion>();
    plugins.add<Bodies>();
    plugins.add<Collision>(motion);
  };
  RunningGame game =
      RunningGame::start(Game{{}, stage("both").plugins(add_plugins).systems(hear)}).value();
  World& world = game.world();
  const Entity floor = world.spawn(Position{0, -0.5F}, Box{{10, 1}}, Collider{});
  const Entity gate = world.spawn(Position{0, 1}, Box{{4, 0.1F}}, Sensor{});
  const Entity plank = world.spawn(Position{0, 2.1F}, box({2, 0.2F}), Box{}, Velocity{});
  std::vector<Contact> begun;
  std::vector<Blow> blows;
  int sensed = 0;
  for (int tick = 0; tick < 120; ++tick) {
    game.step({}).value();
    for (const ContactBegan& one : world.events<ContactBegan>()) begun.push_back(one.contact);
    std::ranges::copy(world.events<Blow>(), std::back_inserter(blows));
    for (const SensorEntered& one : world.events<SensorEntered>())
      sensed += one.entity == gate && one.other == plank ? 1 : 0;
  }
  ASSERT_EQ(begun.size(), 1U);
  EXPECT_NEAR(begun[0].speed, std::sqrt(2 * g * 2), 0.03);
  EXPECT_NEAR(begun[0].normal_from(plank).y, -1, 1e-4);
  EXPECT_NEAR(world.get<Position>(plank)->y, 0.1, 0.002);
  ASSERT_EQ(blows.size(), 2U);
  EXPECT_NEAR(blows[0].energy + blows[1].energy, 200 * g * 2, 0.02 * 200 * g * 2);
  EXPECT_EQ(sensed, 1);
  SpatialIndex index;
  EXPECT_NEAR(Spatial(world, index).ray({0.9F, 0.5F}, {0.9F, -1})->point.y, 0.2, 0.01);
  world.despawn(floor);
  game.run(3).value();
  EXPECT_EQ(world.resource<Heard>()->meetings, 2);
  EXPECT_GT(world.resource<Heard>()->touches, 150);
  EXPECT_EQ(world.resource<Heard>()->partings, 2);
}

TEST(Bodies, a_walker_pushes_a_light_one_along) {
  Yard yard({.land = {},
             .space = {{40, 20}, Edges::stop},
             .more = [](Plugins& plugins, Bodies&, Calendar&) {
               plugins.add<Gravity>(plugins.add<Motion>());
             }});
  const Entity walker =
      yard.spawn({2, 0.9F}, Box{{0.6F, 1.8F}}, Walker{.speed = 3}, WalkerInput{{1, 0}});
  const Entity light = yard.spawn({4, 0.3F}, box({0.6F, 0.6F}, 50));
  yard.run(3);
  EXPECT_GT(yard.at(walker).x, 9);
  EXPECT_NEAR(yard.at(light).x, yard.at(walker).x + 0.6F, 0.2);
}

}  // namespace orrery::matter_test
