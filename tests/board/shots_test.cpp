#include <orrery/plugins/blows/blows.hpp>
#include <orrery/plugins/collision/collision.hpp>
#include <orrery/plugins/shots/shots.hpp>
#include <orrery/plugins/tiles/solid_tiles.hpp>
#include <orrery/rules/rules.hpp>

#include "field.hpp"

namespace orrery::board_test {

constexpr Projectile grenade{.pull = {0, 0, -10}, .radius = 0, .bounces = true};

RunningGame range_on(const std::optional<BoardLayout>& layout = std::nullopt) {
  return start(stage("range")
                   .plugins([layout](Plugins& plugins) {
                     auto& motion = plugins.add<Motion>();
                     if (layout) plugins.add<Board>(*layout);
                     plugins.add<Shots>(motion);
                     plugins.add<Blows>();
                   })
                   .kinds([](Kinds& kinds) {
                     kinds.add("round", Projectile{});
                     kinds.add("grenade", grenade);
                   })
                   .systems([](Events<Struck>) {})
                   .controls({{"fire"}, {"throw"}}));
}

template <class Moment>
Moment next(RunningGame& game, const Input& input = {}) {
  for (int tick = 0; tick < 1000; ++tick) {
    game.step(tick == 0 ? input : Input{input.held}).value();
    if (!game.world().events<Moment>().empty()) return game.world().events<Moment>()[0];
  }
  ADD_FAILURE() << "it never happened";
  return {};
}

TEST(Shots, pass_through_no_thin_box_however_fast_either_goes) {
  Random random{11};
  for (int round = 0; round < 100; ++round) {
    RunningGame game = range_on();
    const float speed = std::pow(10.0F, random.between(1, 5));
    const float oncoming = round % 2 == 0 ? 0 : random.between(0, 900);
    const Entity plate =
        game.world().spawn(Position{20, 0}, Velocity{-oncoming}, Box{{0.002F, 1}}, Collider{});
    game.world().spawn(Position{0, 0, 1}, Velocity{speed}, Projectile{.radius = 0, .mass = 2});
    const ShotHit hit = next<ShotHit>(game);
    ASSERT_EQ(hit.other, plate);
    EXPECT_NEAR(hit.point.x, 20 * speed / (speed + oncoming), 0.01F);
    EXPECT_NEAR(game.world().events<Struck>()[0].energy / std::pow(speed + oncoming, 2.0F), 1,
                1e-4F);
  }
}

TEST(Shots, never_get_under_the_land_or_into_a_wall_and_all_come_to_rest) {
  Random random{12};
  for (const Tiling tiling : all_tilings) {
    BoardLayout layout = random_rows(random, {20, 20}, ".......#", tiling);
    layout.relief.assign(9, std::vector<float>(9));
    for (std::vector<float>& row : layout.relief)
      std::ranges::generate(row, [&] { return random.between(0, 2); });
    RunningGame game = range_on(layout);
    SurveyMemory memory;
    const Survey survey(game.world(), memory);
    for (int i = 0; i < 100; ++i) {
      const Vec2 place = random.within({{5, 5}, {12, 12}});
      Vec2 way = random.direction();
      way *= std::pow(10.0F, random.between(0, 2.5F));
      game.world().spawn(Position::at(place, 4.5F), Velocity::of(way, -length(way)), grenade);
    }
    const int ticks = run_until(game, 6000, [&] {
      game.world().query<const Position, With<Projectile>>().each([&](const Position& at) {
        const SurveyedCell& cell = survey.at(survey.grid().cell_at(at.xy()));
        if (survey.grid().holds(survey.grid().cell_at(at.xy())) &&
            (at.z < survey.height(at.xy()) - 1e-3F ||
             (cell.solid && at.z < cell.land + cell.height - 1e-3F)))
          ADD_FAILURE() << "one is at " << at.x << ", " << at.y << ", " << at.z;
      });
      return HasFailure() || game.world().query<With<AtRest>>().count() == 100;
    });
    ASSERT_GT(ticks, 0) << game.world().query<With<AtRest>>().count();
  }
}

TEST(Shots, a_longer_hold_throws_further_by_the_square_of_the_speed) {
  for (const auto& [ticks, speed] : {std::pair{15, 7.0F}, {30, 10.0F}, {60, 16.0F}, {200, 16.0F}}) {
    RunningGame game = range_on();
    game.world().spawn(Position{}, Arms{{{.kind = "grenade",
                                          .speed = 16,
                                          .min_speed = 4,
                                          .wind_up = 1,
                                          .pitch = pi / 4,
                                          .height = 0,
                                          .action = "throw"}}});
    game.run(ticks, {.held = {{"throw"}}}).value();
    EXPECT_EQ(game.world().query<With<Projectile>>().count(), 0U);
    const ShotLanded landed = next<ShotLanded>(game);
    EXPECT_NEAR(landed.point.x, speed * speed / 10, 0.01F);
    EXPECT_EQ(next<ShotRested>(game).entity, landed.entity);
    EXPECT_GT(place_of(game, landed.entity).x, landed.point.x);
  }
}

TEST(Shots, an_aimed_arc_clears_the_wall_that_stops_a_round_and_a_weapon_reloads) {
  RunningGame game = range_on(rows({".....#........"}));
  const Entity soldier =
      game.world().spawn(Position{0.5F, 0.5F}, Box{}, Collider{},
                         Arms{{{.kind = "round", .reload = 0.5F, .action = "fire"},
                               {.name = "arm", .kind = "grenade", .speed = 20, .pitch = 0.8F}}});
  const ShotHit hit = next<ShotHit>(
      game, {.commands = {command(Shoot{.place = Vec2{12, 0.5F}, .entity = soldier})}});
  EXPECT_NEAR(hit.point.x, 5, 1e-3F);
  EXPECT_EQ(hit.normal, (Vec3{-1, 0, 0}));
  EXPECT_NEAR(
      next<ShotLanded>(game, {.commands = {command(Shoot{"arm", Vec2{12, 0.5F}, {}, soldier})}})
          .point.x,
      12, 0.01F);
  game.run(91, {.held = {{"fire"}}}).value();
  EXPECT_EQ(game.world().query<With<Projectile>>().count(), 2U + 4);
}

TEST(Shots, solid_tiles_stop_them_where_there_is_no_board) {
  RunningGame game = range_on();
  game.world().set_resource(SolidTiles::from_rows({"...#"}));
  game.world().spawn(Position{0.5F, 0.5F}, Velocity{5000}, Projectile{});
  EXPECT_NEAR(next<ShotHit>(game).point.x, 3, 0.01F);
}

TEST(Shots, a_blast_is_a_blow_that_fades_with_distance_and_that_walls_stop) {
  RunningGame game = range_on(rows({"...#.........."}));
  World& world = game.world();
  const Entity thrower = world.spawn(Position{13, 0.5F});
  const Entity bomb = world.spawn(Position{5, 0.5F}, ProjectileState{thrower});
  const Entity near = world.spawn(Position{6.5F, 0.5F}, Box{}, Collider{});
  for (const float x : {2.5F, 9.6F}) world.spawn(Position{x, 0.5F}, Box{}, Collider{});
  give(game, Detonate{4, 1000, bomb});
  EXPECT_EQ(world.events<Blow>()[0].kind, Blow::Kind::blast);
  game.step().value();
  ASSERT_EQ(world.events<Struck>().size(), 1U);
  const Struck struck = world.events<Struck>()[0];
  EXPECT_EQ(std::tuple(struck.entity, struck.other, struck.energy),
            std::tuple(near, thrower, 750.0F));
}

TEST(Blows, run_down_a_row_of_kegs_that_each_detonate_and_despawn_in_one_rule) {
  RunningGame game = start(stage("cellar")
                               .plugins([](Plugins& plugins) { plugins.add<Blows>(); })
                               .rules([](Rules& rules) {
                                 using namespace language;
                                 rules.role("keg", on<Struck>("bursts").then(self.does(Detonate{2}),
                                                                             self.does(Despawn{})));
                               }));
  for (const float x : {2.0F, 4.0F, 6.0F, 9.0F})
    game.world().spawn(Position{x, 0}, Box{}, Collider{}, plays("keg"));
  give(game, Detonate{2, 1000, game.world().spawn(Position{})});
  game.run(5).value();
  EXPECT_EQ(game.world().query<With<Collider>>().count(), 1U);
}

TEST(Shots, meet_a_box_where_it_really_goes_whatever_its_velocity_says) {
  for (int round = 0; round < 20; ++round) {
    RunningGame game = range_on();
    const float x = 10 + 0.11F * static_cast<float>(round);
    const Entity plate = game.world().spawn(Position{x, 0}, Velocity{}, Drift{{-60, 0}},
                                            Box{{0.01F, 1}}, Collider{});
    game.world().spawn(Position{3, 1.5F}, Velocity{0, 120}, Dormant{}, Box{}, Collider{});
    game.world().spawn(Position{0, 0, 1}, Velocity{30}, Projectile{.radius = 0});
    const ShotHit hit = next<ShotHit>(game);
    ASSERT_EQ(hit.other, plate);
    EXPECT_NEAR(hit.point.x, x / 3, 0.01F);
  }
}

TEST(Shots, stop_at_an_arch_a_wall_beyond_a_seam_and_an_edge_at_any_speed) {
  const auto ends_at = [](Edge edge, const char* row, Position from, float speed) {
    RunningGame game = start(stage("strip").space({{20, 1}, {edge}}).plugins([=](Plugins& plugins) {
      auto& motion = plugins.add<Motion>();
      plugins.add<Board>(rows({row}));
      plugins.add<Shots>(motion);
      plugins.add<Blows>();
    }));
    game.world().spawn(Deck{{6, 0}, {12, 0}});
    const Entity shot = game.world().spawn(from, Velocity{speed}, Projectile{});
    next<ShotRested>(game);
    return place_of(game, shot).x;
  };
  for (const float speed : {5.0F, 100.0F, 400.0F, 3000.0F}) {
    // The ramp climbs 1.5 metres in one.
    EXPECT_NEAR(ends_at(Edge::open, "....................", {1, 0.5F, 0.6F}, speed), 6.9F, 0.01F);
    EXPECT_NEAR(ends_at(Edge::wrap, ".#..................", {18.7F, 0.5F, 1}, speed), 1, 0.01F);
    EXPECT_NEAR(ends_at(Edge::stop, "....................", {15, 0.5F, 1}, speed), 20, 0.01F);
  }
}

TEST(Shots, one_that_is_aimed_hits_a_target_of_any_height) {
  for (const auto& [z, height] :
       {std::pair{0.0F, 0.4F}, {0.0F, 1.8F}, {4.0F, 1.0F}, {0.0F, 0.0F}}) {
    RunningGame game = range_on();
    const Entity soldier = game.world().spawn(Position{}, Arms{{{.kind = "round"}}});
    const Entity target = game.world().spawn(Position{10, 3, z}, Box{.height = height}, Collider{});
    EXPECT_EQ(
        next<ShotHit>(game, {.commands = {command(Shoot{.target = target, .entity = soldier})}})
            .other,
        target);
  }
}

TEST(Shots, a_thing_that_fills_its_cell_shoots_out_of_it_and_is_struck_in_it) {
  RunningGame game = range_on(rows({"............"}));
  World& world = game.world();
  const Entity tower = world.spawn(Position{0.5F, 0.5F}, Fixture{}, Arms{{{.kind = "round"}}});
  const Entity crate = world.spawn(Position{8.5F, 0.5F}, Fixture{}, Box{{0.5F, 0.5F}}, Collider{});
  EXPECT_EQ(next<ShotHit>(game, {.commands = {command(Shoot{.entity = tower})}}).other, crate);
  give(game, Detonate{10, 1000, tower});
  game.step().value();
  ASSERT_EQ(world.events<Struck>().size(), 1U);
  EXPECT_EQ(world.events<Struck>()[0].entity, crate);
}

TEST(Shots, a_player_cannot_detonate_what_is_anothers_and_a_weapon_needs_a_known_kind) {
  const auto range = stage("range").plugins([](Plugins& plugins) {
    plugins.add<Shots>(plugins.add<Motion>());
    plugins.add<Blows>();
  });
  RunningGame game = start(range.players({{"ann"}, {"bob"}}));
  const Entity bomb = game.world().spawn(Position{}, OwnedBy{"ann"});
  for (const int player : {0, 1}) {
    game.step({.commands = {command(Detonate{.entity = bomb}, player)}}).value();
    EXPECT_EQ(game.world().events<Blow>().size(), player == 0 ? 1U : 0U);
  }
  EXPECT_TRUE(contains(why_refused(range.kinds([](Kinds& kinds) {
                         kinds.add("soldier", Arms{{{.kind = "roudn"}}});
                         kinds.add("round", Projectile{});
                       })),
                       R"(Did you mean "round"?)"));
}

TEST(Shots, do_not_hit_a_box_along_the_line_of_its_teleport) {
  const auto jump = [](Query<Position, With<Collider>> boxes, Emit<Teleported> teleported) {
    boxes.each([&](Entity box, Position& at) {
      at.y = -at.y;
      teleported({box});
    });
  };
  RunningGame game = start(stage("range")
                               .plugins([](Plugins& plugins) {
                                 plugins.add<Shots>(plugins.add<Motion>());
                                 plugins.add<Blows>();
                               })
                               .systems(before<Motion>(jump)));
  game.world().spawn(Position{0, 40}, Velocity{}, Box{}, Collider{});
  const Entity shot = game.world().spawn(Position{-1, 0, 1}, Velocity{6}, Projectile{});
  game.run(20).value();
  EXPECT_NEAR(place_of(game, shot).x, 1, 1e-3F);
}

}  // namespace orrery::board_test
