#include <orrery/contracts/side.hpp>

#include "field.hpp"

namespace orrery::board_test {

BoardLayout with_gap(float wide, Tiling tiling = Tiling::square) {
  return {.tiling = tiling,
          .area = Rect{{}, {64, 64}},
          .patches = {{"", {{30, -1}, {31.5F, 32}}, "wall"},
                      {"", {{30, 32 + wide}, {31.5F, 66}}, "wall"}}};
}

std::vector<Entity> add_block(RunningGame& game, Vec2 corner, Int2 count, Mobility unit = {}) {
  std::vector<Entity> units;
  units.reserve(static_cast<std::size_t>(count.x) * count.y);
  for (int i = 0; i < count.x * count.y; ++i)
    units.push_back(
        add_unit(game, corner + to_vec2({i % count.x, i / count.x}) * (unit.width + 0.4F), unit));
  return units;
}

void expect_to_arrive_and_rest(RunningGame& game, const std::vector<Entity>& units,
                               int most_ticks) {
  const World& world = game.world();
  const int ticks = run_until(game, most_ticks,
                              [&] { return world.query<With<Arrived>>().count() == units.size(); });
  ASSERT_GT(ticks, 0) << world.query<With<Arrived>>().count() << " have arrived";
  ::testing::Test::RecordProperty("ticks", ticks);
  game.run(900).value();
  const World rested(world.snapshot());
  game.run(30).value();
  for (const Entity unit : units) {
    const Vec2 at = place_of(game, unit);
    ASSERT_EQ(at, rested.get<Position>(unit)->xy());
    ASSERT_NE(kind_at(game, at), Name("wall"));
    for (const Entity other : units) {
      const float apart =
          world.get<Mobility>(unit)->radius() + world.get<Mobility>(other)->radius();
      ASSERT_TRUE(other == unit || length(place_of(game, other) - at) > apart * 0.99F);
    }
  }
}

TEST(Crowds, a_thousand_get_through_one_gap_and_rest_in_formation) {
  RunningGame game = start(Field{with_gap(1)}.stage());
  const std::vector<Entity> units = add_block(game, {2.5F, 7.5F}, {20, 50});
  give(game, March{units, {49, 32}});
  game.step().value();
  EXPECT_EQ(game.world().query<With<Journey>>().count(), 1000U);
  expect_to_arrive_and_rest(game, units, 20'000);
  // A block of 32 by 32 at a pitch of 0.84 reaches 13.5 metres from its middle.
  int on_their_slots = 0;
  for (const Entity unit : units) {
    const Vec2 off = place_of(game, unit) - Vec2{49, 32};
    EXPECT_LT(greater(magnitude(off.x), magnitude(off.y)), 15);
    on_their_slots +=
        std::hypot(std::remainder(off.x, 0.84), std::remainder(off.y, 0.84)) < 0.16 ? 1 : 0;
  }
  EXPECT_GT(on_their_slots, 980);
}

TEST(Crowds, two_groups_pass_head_on_through_one_gap_on_squares_and_hexagons) {
  for (const Tiling tiling : {Tiling::square, Tiling::pointy_odd, Tiling::flat_even}) {
    RunningGame game = start(Field{with_gap(1, tiling)}.stage());
    std::vector<Entity> units = add_block(game, {15, 28}, {8, 8});
    const std::vector<Entity> others = add_block(game, {38, 28}, {8, 8});
    give(game, March{units, {45, 32}}, March{others, {15, 32}});
    units.insert(units.end(), others.begin(), others.end());
    expect_to_arrive_and_rest(game, units, 6000);
    for (std::size_t i = 0; i < units.size(); ++i)
      EXPECT_EQ(place_of(game, units[i]).x > 31, i < 64);
  }
}

TEST(Crowds, many_who_are_sent_one_by_one_to_one_place_come_to_rest_round_it) {
  RunningGame game = start(Field{with_gap(3)}.stage());
  const std::vector<Entity> units = add_block(game, {15, 28}, {6, 6});
  Input orders;
  for (const Entity unit : units)
    orders.commands.push_back(command(GoTo{.place = {40, 40}, .entity = unit}));
  game.step(orders).value();
  expect_to_arrive_and_rest(game, units, 2000);
  for (const Entity unit : units) EXPECT_LT(length(place_of(game, unit) - Vec2{40, 40}), 6);
}

TEST(Crowds, two_who_meet_head_on_pass_on_the_side_that_the_game_says) {
  for (const bool keep_right : {true, false}) {
    RunningGame game =
        start(Field{.layout = {.area = Rect{{}, {20, 9}}}, .settings = {.keep_right = keep_right}}
                  .stage());
    const Entity east = add_unit(game, {2, 4.5F});
    const Entity west = add_unit(game, {18, 4.5F});
    give(game, GoTo{.place = {18, 4.5F}, .entity = east}, GoTo{.place = {2, 4.5F}, .entity = west});
    // Alone, eight metres would take 125 ticks.
    EXPECT_NEAR(
        run_until(game, 300, [&] { return place_of(game, east).x > place_of(game, west).x; }), 130,
        10);
    EXPECT_EQ(place_of(game, east).y < place_of(game, west).y, keep_right);
    expect_to_arrive_and_rest(game, {east, west}, 200);
  }
}

TEST(Crowds, in_a_corridor_the_one_without_the_right_of_way_is_driven_back) {
  for (const bool first_yields : {true, false}) {
    const RightOfWay rule = [=](const Passer& a, const Passer& b) {
      return (a.entity < b.entity) == first_yields ? 1.0F : 0.0F;
    };
    RunningGame game =
        start(Field{.layout = rows({"....########....", "................", "....########...."}),
                    .right_of_way = rule}
                  .stage());
    const Entity first = add_unit(game, {1.5F, 1.5F}, {.width = 0.9F});
    const Entity second = add_unit(game, {14.5F, 1.5F}, {.width = 0.9F});
    give(game, GoTo{.place = {14.5F, 1.5F}, .entity = first},
         GoTo{.place = {1.5F, 1.5F}, .entity = second});
    ASSERT_GT(
        run_until(game, 900, [&] { return place_of(game, first).x > place_of(game, second).x; }),
        0);
    EXPECT_EQ(place_of(game, first).x < 8, first_yields);
    expect_to_arrive_and_rest(game, {first, second}, 600);
  }
}

TEST(Crowds, one_at_rest_makes_way_and_goes_back_unless_it_stands_firm) {
  for (const bool firm : {false, true}) {
    RunningGame game = start(Field{rows({"....#....", ".........", "....#...."})}.stage());
    const Entity idler = add_unit(game, {5.5F, 1.5F}, {.width = 0.9F});
    game.world().set(idler, Manners{.stands_firm = firm});
    walk(game, idler, {4.5F, 1.5F});
    const Entity mover = add_unit(game, {0.5F, 1.5F}, {.width = 0.9F});
    give(game, GoTo{.place = {8.5F, 1.5F}, .entity = mover});
    game.run(500).value();
    EXPECT_EQ(is<Arrived>(game, mover), !firm);
    EXPECT_LT(length(place_of(game, idler) - Vec2{4.5F, 1.5F}), 0.25F);
    if (firm) {
      ASSERT_TRUE(is<Blocked>(game, mover));
      EXPECT_EQ(game.world().get<Blocked>(mover)->by, idler);
    }
  }
}

TEST(Navigation, units_of_any_width_reach_any_cell_that_they_can_on_random_boards) {
  Random random{8};
  for (int round = 0; round < 20; ++round) {
    const bool is_wide = round % 4 == 3;
    BoardLayout layout =
        random_rows(random, {24, 24}, is_wide ? "..............................T#" : "......T=#~#",
                    all_tilings[round % 5]);
    layout.relief = {{0, 9, 0}, {4, 0, 12}, {0, 3, 0}};
    const MobilityRule rule = round % 2 == 0 ? slope_mobility(1, 0.8F) : MobilityRule{};
    RunningGame game = start(Field{layout, {}, rule}.stage());
    SurveyMemory board;
    PathMemory memory;
    const Paths paths(Survey(game.world(), board, &rule), memory);
    const Grid& grid = grid_of(game);
    const Mobility mobility{.width = is_wide ? 1.8F : random.between(0.2F, 1)};
    const auto any_cell = [&] { return grid.numbered(random.integer(0, grid.size() - 1)); };
    Int2 from = any_cell();
    while (!paths.connects(from, any_cell(), mobility)) from = any_cell();
    const Vec2 shift = is_wide && !grid.is_hex() ? Vec2{0.5F, 0.5F} : Vec2{};
    const Entity unit = add_unit(game, grid.center_of(from) + shift, mobility);
    for (int leg = 0; leg < 6; ++leg) {
      const Int2 to = any_cell();
      const CellPath path = paths.find(from, to, mobility);
      SCOPED_TRACE(
          fmt::format("round {} from {}, {} to {}, {}", round, from.x, from.y, to.x, to.y));
      walk(game, unit, grid.center_of(to) + shift, static_cast<int>(path.cost * 15 * 1.4) + 60);
      from = path.cells.back();
      ASSERT_LT(length(place_of(game, unit) - grid.center_of(from) - shift), 0.4F);
      EXPECT_EQ(is<NoWay>(game, unit), !path.reaches);
    }
  }
}

TEST(Navigation, a_unit_takes_another_way_when_its_own_is_shut_or_a_better_one_opens) {
  RunningGame game = start(Field{rows({"...........", ".....#.....", ".....#.....", ".....#.....",
                                       ".....#.....", "..........."})}
                               .stage());
  const Entity unit = add_unit(game, {0.5F, 0.5F});
  const auto is_rerouted = [&] { return !game.world().events<Rerouted>().empty(); };
  give(game, GoTo{.place = {10.5F, 0.5F}, .entity = unit});
  game.run(20).value();
  const Entity gate = game.world().spawn(Position{5.5F, 0.5F}, Fixture{});
  EXPECT_EQ(run_until(game, 30, is_rerouted), 1);
  game.run(20).value();
  EXPECT_GT(place_of(game, unit).y, 1);
  game.world().despawn(gate);
  EXPECT_EQ(run_until(game, 30, is_rerouted), 1);
  EXPECT_GT(
      run_until(game, 200, [&] { return is<Arrived>(game, unit) || place_of(game, unit).y > 3; }),
      0);
  EXPECT_TRUE(is<Arrived>(game, unit));
}

TEST(Navigation, orders_queue_patrol_and_follow_a_named_entity) {
  RunningGame game = start(Field{with_gap(2)}.stage());
  World& world = game.world();
  const Entity unit = add_unit(game, {25, 30});
  const auto goals = [&](int count) {
    std::string text;
    for (int i = 0; i < count; ++i) {
      game.step().value();
      run_until(game, 900, [&] { return !world.events<ReachedGoal>().empty(); });
      text += fmt::format("{:.0f} ", place_of(game, unit).x - 0.1F);
    }
    return text;
  };
  give(game, GoTo{.place = {27, 30}, .entity = unit},
       GoTo{.place = {35, 30}, .entity = unit, .queueing = Queueing::append});
  EXPECT_EQ(goals(1), "27 ");
  EXPECT_FALSE(is<Arrived>(game, unit));
  EXPECT_EQ(goals(1), "35 ");
  give(game, March{.cell = Int2{20, 30}, .queueing = Queueing::patrol, .entity = unit});
  EXPECT_EQ(goals(4), "20 35 20 35 ");

  const Entity hare = world.spawn(Position{20, 20}, Velocity{0, 1});
  world.entity(hare).name("hare");
  game.step({.commands = {{"orrery.GoTo",
                           fmt::format(R"({{"target": "hare", "radius": 1, "entity": [{}, {}]}})",
                                       unit.index, unit.generation)}}})
      .value();
  EXPECT_GT(run_until(game, 900, [&] { return is<Arrived>(game, unit); }), 0);
  EXPECT_NEAR(length(place_of(game, unit) - place_of(game, hare)), 1, 0.05F);
}

TEST(Navigation, an_order_that_comes_every_tick_still_gets_it_there) {
  RunningGame game = start(Field{with_gap(2)}.stage());
  const Entity unit = add_unit(game, {25, 30});
  for (int tick = 0; tick < 300; ++tick) give(game, GoTo{.place = {36, 30}, .entity = unit});
  EXPECT_LT(length(place_of(game, unit) - Vec2{36, 30}), 0.05F);
}

TEST(Navigation, the_budget_spreads_searches_over_ticks_and_a_group_needs_one) {
  const auto ticks_to_set_out = [](int budget, bool as_group) {
    RunningGame game = start(Field{
        .layout = with_gap(2, Tiling::pointy_odd),
        .settings = {.nodes_per_tick =
                         budget}}.stage());
    const std::vector<Entity> units = add_block(game, {5, 5}, {10, 10});
    game.step().value();
    Input orders{.commands = {command(March{units, {50, 10}})}};
    if (!as_group) orders.commands.clear();
    for (const Entity unit : as_group ? std::vector<Entity>() : units)
      orders.commands.push_back(command(GoTo{.place = {50, 10}, .entity = unit}));
    game.step(orders).value();
    return run_until(game, 2000, [&] {
      return std::ranges::none_of(units, [&](Entity unit) {
        return game.world().get<Journey>(unit)->phase == Journey::Phase::waiting;
      });
    });
  };
  EXPECT_EQ(ticks_to_set_out(1'000'000, false), 0);
  const int slowly = ticks_to_set_out(500, false);
  EXPECT_GT(slowly, 100);
  EXPECT_NEAR(ticks_to_set_out(1000, false), slowly / 2.0, slowly / 10.0);
  EXPECT_EQ(ticks_to_set_out(500, true), 0);
}

TEST(Navigation, a_player_cannot_march_the_units_of_another) {
  RunningGame game = start(Field{with_gap(2)}.stage().players({{"ann"}, {"bob"}}));
  const std::vector<Entity> units = add_block(game, {5, 5}, {2, 1});
  game.world().set(units[0], OwnedBy{"ann"});
  game.world().set(units[1], OwnedBy{"bob"});
  game.run(200, {.commands = {command(March{units, {10, 10}}, 1)}}).value();
  EXPECT_EQ(place_of(game, units[0]), (Vec2{5, 5}));
  EXPECT_TRUE(is<Arrived>(game, units[1]));
}

TEST(Navigation, a_march_over_changing_ground_passes_the_checks) {
  const auto muster = [](Spawner spawner) {
    for (int i = 0; i < 30; ++i)
      spawner.spawn(Position::at(to_vec2({22 + i % 5, 28 + i / 5})), Velocity{}, Steering{9, 60},
                    Mobility{i % 10 == 0 ? Medium::air : Medium::land});
  };
  const auto direct = [](Time time, Resource<Random> random, Query<With<Mobility>> units,
                         Emit<Command<March>> march, Emit<Command<ChangeCell>> change) {
    if (time.tick % 7 == 0)
      change({{std::array{"wall", "swamp", "grass"}[time.tick % 3],
               {},
               random->within({{26, 28}, {36, 36}})}});
    if (time.tick % 70 != 1) return;
    March order{.place = random->within({{34, 26}, {40, 38}})};
    units.each([&](Entity unit) { order.units.push_back(unit); });
    march({order});
  };
  EXPECT_TRUE(passes_checks(Game{{},
                                 Field{.layout = with_gap(3), .settings = {.nodes_per_tick = 300}}
                                     .stage()
                                     .spawn(muster)
                                     .systems(direct)},
                            {.ticks = 150}));
}

TEST(Navigation, one_who_is_cut_off_does_not_lead_a_march_astray) {
  RunningGame game =
      start(Field{rows(std::vector<std::string>(8, "....................~~....."))}.stage());
  std::vector<Entity> units = add_block(game, {0.5F, 0.5F}, {1, 2});
  units.push_back(add_unit(game, {22.5F, 4.5F}));
  give(game, March{units, {14.5F, 4.5F}});
  expect_to_arrive_and_rest(game, units, 400);
  for (const Entity unit : units) {
    EXPECT_EQ(is<NoWay>(game, unit), unit == units[2]);
    EXPECT_NEAR(place_of(game, unit).x, unit == units[2] ? 22.5F : 14.5F, 1);
  }
}

TEST(Navigation, a_march_with_no_way_says_so_and_goes_on_if_one_opens) {
  RunningGame game =
      start(Field{rows(std::vector<std::string>(6, "..............#.........."))}.stage());
  const std::vector<Entity> units = add_block(game, {0.5F, 0.5F}, {3, 3});
  give(game, March{units, {22.5F, 2.5F}});
  game.run(30).value();
  EXPECT_EQ(game.world().query<With<NoWay>>().count(), 9U);
  give(game, ChangeCell{.kind = "grass", .at = Vec2{14.5F, 2.5F}});
  expect_to_arrive_and_rest(game, units, 900);
  EXPECT_EQ(game.world().query<With<NoWay>>().count(), 0U);
  for (const Entity unit : units) EXPECT_LT(length(place_of(game, unit) - Vec2{22.5F, 2.5F}), 1.5F);
}

TEST(Crowds, a_walker_goes_round_a_line_of_those_who_stand_firm) {
  for (const Tiling tiling : all_tilings) {
    RunningGame game = start(Field{{.tiling = tiling, .area = Rect{{}, {30, 20}}}}.stage());
    for (int i = 0; i < 7; ++i)
      game.world().set(add_unit(game, {15, 8 + 0.84F * static_cast<float>(i)}),
                       Manners{.stands_firm = true});
    EXPECT_LT(length(walk(game, add_unit(game, {5, 10.2F}), {25, 10.2F}, 700).back().xy() -
                     Vec2{25, 10.2F}),
              0.01F);
  }
}

TEST(Crowds, four_hundred_of_mixed_widths_come_to_rest) {
  RunningGame game = start(Field{{.area = Rect{{}, {80, 50}}}}.stage());
  std::vector<Entity> units(400);
  for (int i = 0; i < 400; ++i) {
    const float width = i % 20 == 3 ? 1.8F : i % 3 == 0 ? 0.9F : 0.6F;
    units[i] = add_unit(game, Vec2{2, 2} + to_vec2({i % 20, i / 20}) * 1.5F, {.width = width});
  }
  give(game, March{units, {52, 25}});
  expect_to_arrive_and_rest(game, units, 1500);
}

TEST(Crowds, marches_over_random_walls_slopes_and_bridges_arrive_with_nobody_drowned) {
  for (int seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Field field{random_rows(
        random, {32, 24},
        seed % 2 == 0 ? "........................#" : "..............#T%=", all_tilings[seed % 5])};
    const float side = field.layout.side = std::array{0.5F, 1.0F, 2.0F}[random.below(3)];
    for (std::string& row : field.layout.rows) row.replace(15, 2, "~~");
    if (seed % 3 == 0) {
      field.mobility = slope_mobility(3, 0.7F);
      field.layout.relief.assign(7, std::vector<float>(9));
      for (std::vector<float>& row : field.layout.relief)
        std::ranges::generate(row, [&] { return random.between(0, 4) * side; });
    }
    field.bridges.types["span"] = {
        .width = side * random.between(1, 3), .longest = 99, .steepest = 9};
    RunningGame game = start(field.stage());
    const Grid grid = grid_of(game);
    for (int i = 0; i < 5; ++i) {
      const int y = random.integer(2, 21);
      give(game, BuildBridge{"span", grid.center_of({14, y}),
                             grid.center_of({17, y + random.integer(-2, 2)})});
    }
    const float width = std::array{0.6F, 0.9F, 1.4F}[random.below(3)];
    std::vector<Entity> units(random.integer(1, width > 1 ? 5 : 40));
    for (Entity& unit : units) {
      unit = add_unit(game, random.within({{side, side}, Vec2{11, 19} * side}),
                      {.width = width * side});
      game.world().set(unit, Steering{4 * side, 30 * side});
    }
    give(game, March{units, random.within({Vec2{21, 2} * side, Vec2{27, 19} * side})});
    const World& world = game.world();
    EXPECT_GE(
        run_until(game, 6000, [&] { return world.query<With<Arrived>>().count() == units.size(); }),
        0);
    EXPECT_EQ(world.query<With<Stranded>>().count(), 0U);
  }
}

TEST(Crowds, a_march_of_those_who_stand_firm_arrives_among_walls_and_none_has_a_place_in_one) {
  Random random{21};
  for (int round = 0; round < 20; ++round) {
    BoardLayout layout = random_rows(random, {24, 14}, ".........#", all_tilings[round % 5]);
    for (std::string& row : layout.rows) row.replace(0, 5, ".....");
    layout.patches = {{"", {{0, 5}, {19, 8}}, "grass"}, {"", {{16, 7}, {17, 9}}, "wall"}};
    RunningGame game = start(Field{layout}.stage());
    const std::vector<Entity> units = add_block(game, {1.5F, 3}, {2, 5});
    for (const Entity unit : units) game.world().set(unit, Manners{.stands_firm = true});
    give(game, March{units, round % 5 == 0 ? Vec2{17, 7} : Vec2{17, 6}});
    const World& world = game.world();
    EXPECT_GT(run_until(game, 1500, [&] { return world.query<With<Arrived>>().count() == 10; }), 0);
    EXPECT_EQ(world.query<With<NoWay>>().count(), 0U) << round;
  }
}

TEST(Crowds, one_who_is_alone_is_never_snagged_on_a_long_road_or_by_being_slow_to_turn) {
  const std::string road(30, '=');
  const std::string wall(29, '#');
  for (const Steering limits : {Steering{1.1F, 14}, Steering{1.1F, 14, 6}, Steering{2, 4, 1}}) {
    RunningGame game = start(Field{rows({road, wall + "=", road, "=" + wall, road})}.stage());
    const Entity wagon = add_unit(game, {0.5F, 4.5F}, {.width = 0.45F});
    game.world().set(wagon, limits);
    game.world().set(wagon, Rotation{});
    // It has 91 metres to go, which take 83 seconds at the lowest speed.
    walk(game, wagon, {29.5F, 0.5F}, 90 * 60);
    EXPECT_EQ(game.world().get<Journey>(wagon)->unsnagged, 0U) << limits.max_turn;
  }
}

}  // namespace orrery::board_test
