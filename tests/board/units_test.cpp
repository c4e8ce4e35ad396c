#include <orrery/plugins/board/holders.hpp>
#include <orrery/plugins/collision/collision.hpp>
#include <orrery/rules/ready_commands.hpp>

#include "field.hpp"

namespace orrery::board_test {

TEST(Units, never_enter_what_is_not_for_them_at_any_speed) {
  Random random{4};
  for (const Tiling tiling : all_tilings) {
    RunningGame game = start(Field{random_rows(random, {14, 14}, "......#~", tiling)}.stage());
    std::vector<Entity> units;
    while (units.size() < 20) {
      const Vec2 place = grid_of(game).center_of({random.integer(0, 13), random.integer(0, 13)});
      if (kind_at(game, place) == Name("grass"))
        units.push_back(game.world().spawn(Position::at(place), Velocity{},
                                           Mobility{.width = random.between(0, 0.9F)}));
    }
    game.step().value();
    float travelled = 0;
    for (int tick = 0; tick < 300; ++tick) {
      for (const Entity unit : units)
        game.world().set(unit, Velocity::of(random.direction() * (tick % 3 == 0 ? 200.0F : 9.0F)));
      const Vec2 before = place_of(game, units[0]);
      game.step().value();
      travelled += length(place_of(game, units[0]) - before);
      for (const Entity unit : units) ASSERT_EQ(kind_at(game, place_of(game, unit)), Name("grass"));
    }
    EXPECT_GT(travelled, 30);
  }
}

TEST(Units, a_fast_one_stops_at_a_wall_and_slides_along_it_without_catching) {
  RunningGame game = start(Field{rows({"..........", "##########", ".........."})}.stage());
  const Entity unit = game.world().spawn(Position{0.5F, 0.5F}, Velocity{}, Mobility{});
  game.step().value();
  for (int tick = 0; tick < 60; ++tick) {
    game.world().set(unit, Velocity{6, tick == 0 ? 120.0F : 3.0F});
    game.step().value();
  }
  EXPECT_NEAR(place_of(game, unit).x, 6.5F, 1e-3F);
  EXPECT_NEAR(place_of(game, unit).y, 0.7F, 1e-3F);
}

TEST(Units, cost_and_the_games_own_mobility_set_the_speed_and_steepness_forbids) {
  const auto speed_on = [](const char* row, float rise, float way = 1) {
    BoardLayout layout = rows({row, row, row});
    layout.relief = {{0, rise * 9}};
    RunningGame game = start(Field{layout, {}, slope_mobility(2, 1)}.stage());
    const Entity unit = add_unit(game, {5, 1.5F});
    game.world().set(unit, Course{{way, 0}});
    game.run(20).value();
    const float before = place_of(game, unit).x;
    game.run(15).value();
    return magnitude(place_of(game, unit).x - before) * 4;
  };
  EXPECT_NEAR(speed_on("..........", 0), 4, 1e-3F);
  EXPECT_NEAR(speed_on("TTTTTTTTTT", 0), 2, 1e-3F);
  EXPECT_NEAR(speed_on("==========", 0), 4 / 0.7F, 1e-3F);
  EXPECT_NEAR(speed_on("..........", 0.5F), 2, 1e-3F);
  EXPECT_NEAR(speed_on("..........", 0.5F, -1), 4, 1e-3F);
  EXPECT_NEAR(speed_on("..........", 1.1F), 0, 1e-3F);
}

void define_hazards(Rules& rules) {
  using namespace language;
  rules.effect("open", alter([](Fixture& door) { door.floor = false; }));
  rules.effect("frozen", lasts(1s),
               alter([](CellTraits& cell) { std::swap(cell.land, cell.water); }));
  rules.effect("bumped", stacks());
  rules.effect("held");
  rules.role("mortal", on<FloorGone>("falls").then(self.does(Despawn{})));
  rules.role("walker", on<Bumped>("bumps").then(put("bumped").on(other)));
  rules.role("wagon", every_tick("holds").then(hold("held").on(cells_held_by_self())));
  rules.role("mine", every_tick("goes off").then(holders_of_cell().does(Despawn{})));
}

ChangeEffect putting(const char* effect, Entity on) {
  return {.effect = effect, .target = {.entities = std::vector{on}}};
}

TEST(Units, an_open_trapdoor_kills_whoever_stands_on_it_and_not_who_flies) {
  RunningGame game = start(Field{rows({"....", "...."})}.stage().rules(define_hazards));
  World& world = game.world();
  const Entity door = world.spawn(Position{1.5F, 0.5F}, Fixture{.solid = false});
  const Entity on_it = world.spawn(Position{1.4F, 0.5F}, Mobility{}, plays("mortal"));
  const Entity beside = world.spawn(Position{2.2F, 0.5F}, Mobility{}, plays("mortal"));
  const Entity hawk = world.spawn(Position{1.4F, 0.5F}, Mobility{Medium::air}, plays("mortal"));
  game.run(3).value();
  EXPECT_TRUE(world.alive(on_it));
  give(game, putting("open", door));
  EXPECT_FALSE(world.alive(on_it));
  EXPECT_TRUE(world.alive(beside));
  EXPECT_EQ(world.get<Position>(hawk)->z, 4);
}

TEST(Units, ice_traps_a_boat_until_it_melts_and_a_new_wall_puts_a_walker_out) {
  RunningGame game = start(Field{rows({"~~~~~~", "......"})}.stage().rules(define_hazards));
  const Entity boat = add_unit(game, {0.5F, 1.5F}, {Medium::water});
  const Entity walker = add_unit(game, {3.7F, 0.5F});
  give(game, putting("frozen", cell_of(game, {0, 1})), GoTo{.place = {5.5F, 1.5F}, .entity = boat});
  give(game, ChangeCell{.kind = "wall", .entity = walker});
  EXPECT_EQ(place_of(game, walker), (Vec2{4.5F, 0.5F}));
  game.run(50).value();
  EXPECT_TRUE(is<Stranded>(game, boat));
  EXPECT_EQ(place_of(game, boat), (Vec2{0.5F, 1.5F}));
  EXPECT_GT(run_until(game, 200, [&] { return is<Arrived>(game, boat); }), 0);
  EXPECT_NEAR(place_of(game, boat).x, 5.5F, 0.02F);
  give(game, ChangeCell{.kind = "wal", .entity = walker});
  EXPECT_TRUE(contains(game.world().events<CellChangeRefused>()[0].why, R"(Did you mean "wall"?)"));
}

TEST(Units, two_that_meet_bump_once_each_and_a_wide_one_holds_the_cells_under_it) {
  RunningGame game = start(Field{{.area = Rect{{}, {9, 9}}}}.stage().rules(define_hazards));
  World& world = game.world();
  const Entity still = world.spawn(Position{3, 1}, Mobility{}, plays("walker"));
  const Entity mover = add_unit(game, {1, 1});
  world.entity(mover).set(plays("walker"), Course{{1, 0}});
  const Entity wagon = world.spawn(Position{6, 6}, Mobility{.width = 1.8F}, plays("wagon"));
  game.run(90).value();
  for (const Entity one : {still, mover}) EXPECT_EQ(world.get<Effects>(one)->count("bumped"), 1U);
  std::vector<Int2> held;
  for (const Entity cell : world.resource<CellMap>()->cells) {
    if (bears(world, cell, "held")) held.push_back(world.get<GridCell>(cell)->index);
  }
  EXPECT_EQ(held, (std::vector<Int2>{{5, 5}, {6, 5}, {5, 6}, {6, 6}}));
  world.spawn(Position{5.5F, 6.5F}, plays("mine"));
  game.step().value();
  EXPECT_FALSE(world.alive(wagon));
}

TEST(Units, walls_stop_colliders_too) {
  for (const Tiling tiling : {Tiling::square, Tiling::pointy_odd}) {
    RunningGame game = start(stage("yard").plugins([&](Plugins& plugins) {
      plugins.add<Collision>(plugins.add<Motion>());
      plugins.add<Board>(rows({"...#..."}, tiling));
    }));
    const Entity crate = game.world().spawn(Position::at(grid_of(game).center_of({})), Velocity{50},
                                            Box{{0.4F, 0.4F}}, Collider{});
    game.run(30).value();
    EXPECT_NEAR(place_of(game, crate).x, 2.8F, 0.01F);
  }
}

TEST(Driving, a_tank_turns_and_backs_and_a_compass_goes_by_the_map) {
  for (const DriveStyle style : {DriveStyle::tank, DriveStyle::compass}) {
    RunningGame game =
        start(Field{{.area = Rect{{}, {40, 40}}}}.stage().controls(driving_controls()));
    const Entity unit = game.world().spawn(Position{20, 20}, Velocity{}, Steering{4, 1e6F},
                                           Mobility{}, Driver{style});
    game.run(30, {.held = {{"left"}}}).value();
    game.run(60, {.held = {{"back"}}}).value();
    game.run(5).value();
    const bool is_tank = style == DriveStyle::tank;
    EXPECT_LT(length(place_of(game, unit) - (is_tank ? Vec2{20, 18} : Vec2{18, 16})), 0.01F);
    EXPECT_NEAR(game.world().get<Rotation>(unit)->angle(), is_tank ? pi / 2 : -pi / 2, 1e-3F);

    give(game, Drive{.place = Vec2{30, 10}, .entity = unit});
    EXPECT_GT(run_until(game, 600, [&] { return !game.world().events<DroveThere>().empty(); }), 0);
    game.run(30).value();
    EXPECT_LT(length(place_of(game, unit) - Vec2{30, 10}), 0.1F);
  }
}

TEST(Driving, a_jump_clears_a_ditch_and_a_pit_but_no_wall) {
  RunningGame game = start(Field{rows({"..~...O...#."})}.stage().rules(define_hazards));
  const Entity unit = game.world().spawn(Position{0.5F, 0.5F}, Velocity{}, Steering{4, 1e6F},
                                         Mobility{}, Driver{}, plays("mortal"));
  give(game, Drive{.ahead = 1, .entity = unit});
  for (const float brink : {1.69F, 5.6F, 9.69F}) {
    ASSERT_GT(run_until(game, 200, [&] { return place_of(game, unit).x > brink; }), 0);
    give(game, Leap{unit, 1});
    float highest = 0;
    // The root of 8 times its height over its fall of 18 is two thirds of a second.
    EXPECT_NEAR(run_until(game, 60,
                          [&] {
                            highest = greater(highest, game.world().get<Position>(unit)->z);
                            return !is<Airborne>(game, unit);
                          }),
                40, 1);
    EXPECT_NEAR(highest, 1, 1e-3F);
  }
  EXPECT_NEAR(place_of(game, unit).x, 9.7F, 1e-3F);
}

TEST(Driving, one_that_is_driven_at_another_is_there_when_they_touch) {
  RunningGame game = start(Field{rows({"..........", "..........", ".........."})}.stage());
  const Entity driven = add_unit(game, {0.5F, 1.5F});
  const Entity target = add_unit(game, {8.5F, 1.5F});
  game.world().set(driven, Driver{});
  game.step().value();
  give(game, Drive{.target = target, .entity = driven});
  EXPECT_GT(run_until(game, 300, [&] { return !game.world().events<DroveThere>().empty(); }), 0);
  EXPECT_NEAR(place_of(game, target).x - place_of(game, driven).x, 0.6F, 0.06F);
}

}  // namespace orrery::board_test
