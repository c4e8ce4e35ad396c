#include <orrery/app/play.hpp>
#include <orrery/plugins/bands/paint.hpp>
#include <orrery/plugins/collision/collision.hpp>

#include "field.hpp"

namespace orrery::board_test {

struct Aged {
  float seconds = 0;
  int steps = 0;
  int near_steps = 0;
  int ticks = 0;
};

void age(BandedQuery<Aged> banded) {
  banded.each([](float dt, Aged& aged) {
    aged = {aged.seconds + dt, aged.steps + 1, aged.near_steps, aged.ticks};
  });
}
void count_steps(NearQuery<Aged> near, Query<Aged> all) {
  near.each([](Aged& aged) { ++aged.near_steps; });
  all.each([](Aged& aged) { ++aged.ticks; });
}

auto expanse(BandSettings settings = {{{20, 1}, {50, 4}}, 10, 2}) {
  return stage("expanse")
      .space({{200, 200}, Edges::wrap})
      .plugins([settings](Plugins& plugins) {
        plugins.add<Collision>(plugins.add<Motion>());
        plugins.add<Bands>(settings);
      })
      .systems(age, count_steps);
}

TEST(Bands, each_system_follows_those_that_it_says_across_a_seam_too) {
  RunningGame game = start(expanse());
  World& world = game.world();
  world.spawn(BandAnchor{}, Position{5, 105});
  std::vector<Entity> all;
  for (const float x : {195.0F, 45.0F, 105.0F})
    all.push_back(world.spawn(Banded{}, Position{x, 103}, Velocity{0, 1}, Aged{}));
  game.run(121).value();
  const auto counts = [&](int i) {
    const Aged& aged = *world.get<Aged>(all[i]);
    EXPECT_NEAR(place_of(game, all[i]).y, 103 + aged.seconds, 1e-3F);
    return std::tuple(std::lround(aged.seconds * 60), aged.steps, aged.near_steps, aged.ticks);
  };
  EXPECT_EQ(counts(0), std::tuple(121, 121, 121, 121));
  EXPECT_EQ(counts(1), std::tuple(121, 31, 0, 121));
  EXPECT_EQ(counts(2), std::tuple(0, 0, 0, 121));
  game.run(10, {.commands = {command(SwitchBands{})}}).value();
  EXPECT_EQ(std::get<1>(counts(2)), 9);
  EXPECT_EQ(world.query<With<Lagging>>().count() + world.query<With<Dormant>>().count(), 0U);
}

TEST(Bands, no_time_is_lost_from_band_to_band_and_nothing_flickers_on_a_boundary) {
  RunningGame game = start(expanse());
  World& world = game.world();
  const Entity anchor = world.spawn(BandAnchor{}, Position{100, 105});
  const Entity runner = world.spawn(Banded{}, Position{52, 105}, Velocity{7});
  const Entity on_edge = world.spawn(Banded{}, Position{129.5F, 105});
  const Entity beyond = world.spawn(Banded{}, Position{155, 105});
  int changes = 0;
  for (int tick = 0; tick < 801; ++tick) {
    // Both tremble across the edge of a sector, which the anchor's radius just reaches.
    const float tremble = tick % 2 == 0 ? 0.0F : 1.0F;
    world.set(anchor, Position{100.5F - tremble, 105});
    world.set(on_edge, Position{129.5F + tremble, 105});
    game.step().value();
    changes +=
        static_cast<int>(is<Lagging>(game, on_edge)) + static_cast<int>(is<Dormant>(game, beyond));
  }
  EXPECT_EQ(changes, 0);
  EXPECT_NEAR(place_of(game, runner).x, 52 + 7 * 801 / 60.0F, 0.01F);
}

TEST(Bands, slow_boxes_still_collide) {
  RunningGame game = start(expanse());
  game.world().spawn(BandAnchor{}, Position{5, 5});
  const Entity fast = game.world().spawn(Banded{}, Position{42, 5}, Velocity{60}, Box{{0.2F, 1}},
                                         Collider{.restitution = 1});
  game.world().spawn(Position{48, 5}, Box{{0.1F, 9}}, Collider{});
  game.run(10).value();
  EXPECT_TRUE(is<Lagging>(game, fast));
  EXPECT_LT(place_of(game, fast).x, 48);
  EXPECT_EQ(game.world().get<Velocity>(fast)->x, -60);
}

TEST(Bands, a_cameras_anchor_is_recorded_so_looking_elsewhere_changes_no_replay) {
  const Stage watched = expanse().scenes(anchor_cameras);
  RunningGame game = start(watched);
  const Entity box = game.world().spawn(Banded{}, Position{150, 150}, Velocity{1});
  Play play(game, {});
  const auto look_at = [&](Vec2 place, int ticks) {
    play.prepare().value();
    play.view().feeds[0].camera.center = place;
    play.view().feeds[0].aimed = true;
    for (int tick = 0; tick < ticks; ++tick) play.step().value();
  };
  look_at({50, 50}, 20);
  EXPECT_EQ(place_of(game, box).x, 150);
  look_at({150, 150}, 30);
  EXPECT_NEAR(place_of(game, box).x, 150.5F, 1e-3F);
  const std::uint64_t played = game.fingerprint();
  play.seek(0).value();
  play.redo();
  look_at({90, 10}, 50);
  EXPECT_EQ(game.fingerprint(), played);
}

TEST(Bands, settings_that_make_no_sense_are_refused) {
  EXPECT_TRUE(contains(why_refused(expanse({.sector = 0.1F})), "cuts it into at most 65536"));
  EXPECT_TRUE(
      contains(why_refused(expanse({{{50, 1}, {20, 4}}})), "a larger radius than the last"));
  EXPECT_TRUE(contains(why_refused(expanse({{{50, 0}}})), "an `every` from 1"));
}

TEST(Bands, units_in_a_slow_one_keep_out_of_walls_and_arrive) {
  for (const std::uint16_t every : {4, 16, 60}) {
    SCOPED_TRACE(every);
    RunningGame game = start(stage("far").plugins([every](Plugins& plugins) {
      auto& motion = plugins.add<Motion>();
      auto& board = plugins.add<Board>(
          rows({"..............", "......#.......", "......#.......", "......#......."}));
      plugins.add<Driving>(motion);
      plugins.add<Navigation>(board, plugins.add<Travel>(motion));
      plugins.add<Bands>(BandSettings{{{100, every}}});
    }));
    World& world = game.world();
    world.spawn(BandAnchor{}, Position{});
    const Entity rusher = add_unit(game, {0.5F, 0.5F});
    const Entity walker = add_unit(game, {0.5F, 2.5F});
    const Entity driven = add_unit(game, {8.5F, 0.5F});
    const Entity ghost = world.spawn(Position{}, Velocity{}, Course{}, Steering{4, 30});
    for (const Entity one : {rusher, walker, driven, ghost}) world.set(one, Banded{});
    world.set(rusher, Course{{1, 0}});
    world.set(driven, Driver{DriveStyle::compass});
    game.step().value();
    give(game, GoTo{.place = {9.5F, 2}, .entity = walker},
         GoTo{.place = {9.5F, 2}, .entity = ghost},
         Drive{.place = Vec2{13.3F, 0.5F}, .entity = driven});
    game.run(600).value();
    EXPECT_NEAR(place_of(game, rusher).x, 5.7F, 0.01F);
    EXPECT_TRUE(is<Arrived>(game, walker) && is<Arrived>(game, ghost));
    EXPECT_LT(length(place_of(game, walker) - Vec2{9.5F, 2}), 0.3F);
    EXPECT_NEAR(place_of(game, driven).x, 13.3F, 0.06F);
    EXPECT_FALSE(world.get<DriveState>(driven)->order.place);
  }
}

}  // namespace orrery::board_test
