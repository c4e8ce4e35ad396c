#include <orrery/check/gtest.hpp>
#include <orrery/plugins/gravity/gravity.hpp>

#include <orrery/timeline/script.hpp>

#include "game/yard.hpp"
#include "support/stops.hpp"

namespace orrery::testing::yard {
namespace {

std::vector<std::string> components_of(const World& world, Entity entity) {
  std::vector<std::string> names;
  for (const ValueView& value : world.components_of(entity)) names.push_back(value.type().name);
  return names;
}

TEST(Kinds, give_the_world_that_spawning_by_hand_gives) {
  const auto by_kind = [](const KindSpawner& spawns) {
    const Entity plate = spawns.spawn("plate", Position{1, 2});
    spawns.spawn("gate", GateRow{{3, 4}, {2, 1}, plate, {30}}).name("north");
    spawns.spawn(Name("gate"));
  };
  const auto by_hand = [](Spawner spawner) {
    const Entity plate = spawner.spawn(Shiny{}, Position{1, 2, 5});
    spawner.spawn(Position{3, 4}, Collider{}, Box{{2, 1}}, Opener{plate}, Toughness{30},
                  Groups{{"gates"}}, OnSide{"red"}, Named{"north"});
    spawner.spawn(Position{}, Collider{}, Box{}, Toughness{}, Groups{{"gates"}}, OnSide{"red"});
  };
  const RunningGame game = start(stage_so_far().spawn(by_kind)).value();
  const RunningGame model = start(stage_so_far().spawn(by_hand)).value();
  EXPECT_TRUE(same_world(game.world(), model.world()));
  EXPECT_EQ(game.fingerprint(), model.fingerprint());
  EXPECT_EQ(game.world().group("gates").size(), 2);
}

TEST(Kinds, a_position_made_from_the_row_stands_and_a_tuple_gives_several_parts) {
  struct PostRow {
    Vec2 at;
  };
  const auto define = [](Kinds& kinds) {
    kinds.add<PostRow>("post", [](const PostRow& row) {
      return std::tuple(Position{row.at.x, row.at.y + 1}, Shiny{});
    });
  };
  const auto spawn = [](const KindSpawner& spawns) {
    spawns.spawn("post", Position{2, 3}).name("a");
  };
  const RunningGame game = start(stage("s").kinds(define).spawn(spawn)).value();
  const World& world = game.world();
  EXPECT_EQ(*world.get<Position>(world.named("a")), (Position{2, 4}));
  EXPECT_TRUE(world.has<Shiny>(world.named("a")));
}

TEST(Kinds, plugins_supply_what_is_lacking_and_what_that_needs_in_turn) {
  struct BirdRow {
    std::optional<Steering> steering;
  };
  const auto plugins = [](Plugins& all) { all.add<Gravity>(all.add<Motion>()); };
  const auto define = [](Kinds& kinds) {
    kinds.add<BirdRow>("bird", Shiny{}, &BirdRow::steering);
    kinds.add("hero", Walker{}, Box{{1, 2}});
  };
  const auto spawn = [](const KindSpawner& spawns) {
    spawns.spawn("bird");
    spawns.spawn("bird", BirdRow{Steering{}});
    spawns.spawn("hero");
  };
  const RunningGame game = start(stage("s").plugins(plugins).kinds(define).spawn(spawn)).value();
  const World& world = game.world();
  const std::vector<Entity> all = world.entities();
  EXPECT_EQ(components_of(world, all[0]), std::vector<std::string>{"orrery.Shiny"});
  EXPECT_EQ(components_of(world, all[1]),
            (std::vector<std::string>{"orrery.Course", "orrery.Position", "orrery.Shiny",
                                      "orrery.Steering", "orrery.Velocity"}));
  EXPECT_EQ(world.get<Box>(all[2])->size, (Vec2{1, 2}));
  EXPECT_TRUE(world.has<Footing>(all[2]) && world.has<Position>(all[2]));
}

TEST(Kinds, all_mistakes_in_code_are_told_at_once_with_their_lines) {
  struct BadRow {
    std::string name;
    int at = 0;
  };
  const int line = __LINE__ + 2;
  const auto define = [](Kinds& kinds) {
    kinds.add("wall", Collider{});
    kinds.add("gate", Shiny{});
    kinds.add("twin", Box{}, Box{});
    kinds.add<BadRow>("bad");
    kinds.add("wolf").plays("prey", "huntr").follows("prowl").bears("haste");
    kinds.add("spy", OnSide{"red"}).side("blue");
    kinds.add("fox", plays("pray"));
    kinds.section<Toughness>("weather");
  };
  const Error error =
      mistakes_of(stage("s")
                      .plugins(add_plugins)
                      .rules(define_rules)
                      .kinds(define_kinds, define)
                      .spawn([](const KindSpawner& spawns) { spawns.spawn("wolf"); }));
  EXPECT_EQ(error.exit_status(), 1);
  const std::vector<std::pair<int, std::string>> expected{
      {0, "the kind \"wall\" has Collider and so needs Box. Add Box to the kind."},
      {1, "the kind \"gate\" is defined twice, first at yard.hpp:"},
      {2, "the kind \"twin\" lists Box twice."},
      {3, R"(the row BadRow of the kind "bad" has a field "name")"},
      {3, R"(the row BadRow of the kind "bad" has a field "at")"},
      {4, R"(unknown role "huntr". Did you mean "hunter"?)"},
      {4, "unknown plan \"prowl\""},
      {4, "unknown effect \"haste\""},
      {5, "the kind \"spy\" is given a side twice."},
      {6, R"(unknown role "pray". Did you mean "prey"?)"},
      {7, "the level section \"weather\" is defined twice."}};
  for (const auto& [offset, text] : expected) {
    EXPECT_TRUE(contains(error.text(), fmt::format("kinds_test.cpp:{}: {}", line + offset, text)));
  }
  EXPECT_TRUE(contains(error.text(), "11 mistakes"));
}

TEST(Kinds, one_defined_outside_its_section_is_a_mistake_before_play_and_during_it) {
  Kinds* kept = nullptr;
  const auto keep = [&](Kinds& kinds) { kept = &kinds; };
  const auto late = [&] { kept->add("late"); };
  const char* message = "the kind \"late\" is defined in the wrong section. Define it in `kinds`.";
  EXPECT_TRUE(contains(mistakes_of(stage("s").kinds(keep).spawn(late)).text(), message));
  RunningGame game = start(stage("s").kinds(keep).systems(late)).value();
  EXPECT_TRUE(contains(game.run(1).error().text(), message));
}

TEST(Kinds, a_wrong_kind_or_row_in_a_system_stops_with_the_cause) {
  const auto with = [](void (*spawn)(const KindSpawner&)) {
    (void)start(stage_so_far().spawn(spawn));
  };
  EXPECT_STOPS(with([](const KindSpawner& spawns) { spawns.spawn("scuot"); }),
               "unknown kind \"scuot\". Did you mean \"scout\"");
  EXPECT_STOPS(with([](const KindSpawner& spawns) { spawns.spawn("gate", Guard{}); }),
               "with a Guard, and it takes a GateRow");
  EXPECT_STOPS(
      with([](const KindSpawner& spawns) { spawns.spawn("gate", GateRow{.size = {0, 1}}); }),
      "a gate needs a width");
}

void place_plate(const KindSpawner& spawns) { spawns.spawn("plate", Position{7, 8}).name("plate"); }

TEST(SpawnCommand, takes_its_place_from_at_then_the_row_then_the_entity) {
  RunningGame game = start(stage_so_far().spawn(place_plate)).value();
  const World& world = game.world();
  const Entity plate = world.named("plate");
  const auto order = [&](const char* name, GateRow row, std::optional<Position> at) {
    Spawn spawn = Spawn::of("gate", row);
    spawn.name = name;
    spawn.entity = plate;
    spawn.at = at;
    return command(spawn);
  };
  game.step({.commands = {order("a", {.at = {1, 1}}, Position{20, 2}),
                          order("b", {.at = {1, 1}, .opener = plate}, {}), order("c", {}, {})}})
      .value();
  EXPECT_EQ(*world.get<Position>(world.named("a")), (Position{20, 2}));
  EXPECT_EQ(*world.get<Position>(world.named("b")), (Position{1, 1}));
  EXPECT_EQ(*world.get<Position>(world.named("c")), (Position{7, 8, 5}));
  EXPECT_EQ(world.get<Opener>(world.named("b"))->entity, plate);
}

TEST(SpawnCommand, as_a_script_writes_it_names_entities_and_adds_to_the_kind) {
  RunningGame game = start(stage_so_far().spawn(place_plate)).value();
  const World& world = game.world();
  game.step({.commands = {{"Spawn", R"({"kind": "gate", "row": {"opener": "plate"}, "at": [1, 2],
                                        "name": "g", "groups": "east", "side": "blue"})"}}})
      .value();
  const Entity gate = world.named("g");
  EXPECT_EQ(world.get<Opener>(gate)->entity, world.named("plate"));
  EXPECT_EQ(world.get<Groups>(gate)->names, (std::vector<Name>{"gates", "east"}));
  EXPECT_EQ(world.get<OnSide>(gate)->side, Name("blue"));
}

TEST(SpawnCommand, may_name_what_an_earlier_one_of_the_tick_spawns) {
  RunningGame game = start(stage_so_far()).value();
  game.step({.commands = {command(Spawn{.kind = "plate", .name = "p"}),
                          command(
                              Spawn{.kind = "gate", .row = {R"({"opener": "p"})"}, .name = "g"})}})
      .value();
  const World& world = game.world();
  ASSERT_EQ(spawned_in(world).size(), 2);
  EXPECT_EQ(world.get<Opener>(world.named("g"))->entity, world.named("p"));
}

TEST(SpawnCommand, one_whose_entities_are_gone_is_reported_and_play_goes_on) {
  RunningGame game = start(stage_so_far().spawn(place_plate)).value();
  game.step({.commands = {command(Despawn{game.world().named("plate")})}}).value();
  game.step({.commands = {command(Spawn{"gate", {R"({"opener": "plate"})"}}, 1),
                          command(Spawn{.kind = "plate", .entity = {50, 1}})}})
      .value();
  const auto refused = game.world().events<SpawnRefused>();
  ASSERT_EQ(refused.size(), 2);
  EXPECT_EQ(refused[0].reason, "no entity is named \"plate\".");
  EXPECT_EQ(refused[0].player, 1);
  EXPECT_EQ(spawned_in(game.world()).size(), 0);
}

/// Checks its first tick as the app does, and plays it.
Result<> play_script(RunningGame& game, std::string_view yaml) {
  const Scratch scratch;
  ORRERY_TRY_ASSIGN(const Script script, Script::load(scratch.write("s.yaml", yaml), {}));
  ORRERY_TRY(script.check_commands(0, 0, [&](const auto& one) { return game.check_ahead(one); }));
  ORRERY_TRY(script.check_commands(0, 0, [&](const auto& one) { return game.check(one); }));
  return game.step(script.at(0));
}

TEST(SpawnCommand, a_scripts_mistake_is_told_at_its_key_or_value) {
  const std::string spawn = "- tick: 0\n  command: Spawn\n  with:\n    kind: ";
  const std::vector<std::tuple<std::string, std::string, std::string>> cases{
      {spawn + "scuot", "4:11", R"(Did you mean "scout"?)"},
      {spawn + "gate\n    row:\n      opener: plaet", "6:15", R"(Did you mean "plate"?)"},
      {spawn + "gate\n    parent: plaet", "5:13", R"(Did you mean "plate"?)"},
      {spawn + "scout\n    row:\n      speed: 1,5", "6:14", "Write 1.5"},
      {spawn + "scout\n    row:\n      sped: 1", "6:7", R"(Did you mean "speed"?)"},
      {spawn + "scout\n    row:\n      temper: 9", "6:15", "one of calm, angry"},
      {spawn + "scout\n    roles: [prey, huntr]", "5:19", "unknown role"},
      {spawn + "gate\n    size: [1, 1]", "5:5", "Put it under `row`"},
      {spawn + "gate\n    at: [3]", "5:9", "a list of 2 or 3"},
      {spawn + "gate\n    row: {at: [3]}", "5:15", "a list of 2 or 3"},
      {spawn + "gate\n    row: {size: [0, 1]}", "5:5", "a gate needs a width"},
      {"- tick: 0\n  command: ChangeEffect\n  with:\n    effect: glwo", "4:13", "unknown effect"}};
  for (const auto& [yaml, place, cause] : cases) {
    RunningGame game = start(stage_so_far().spawn(place_plate)).value();
    const std::string text = play_script(game, yaml).error().text();
    EXPECT_TRUE(contains(text, "s.yaml:" + place + ": "));
    EXPECT_TRUE(contains(text, cause));
  }
}

TEST(SpawnCommand, a_name_counts_from_the_spawn_that_gives_it) {
  const std::string plate = "- {tick: 0, command: Spawn, with: {kind: plate, name: p}}\n";
  const std::string gate =
      "- {tick: 0, command: Spawn, with: {kind: gate, name: g, parent: p, row: {opener: p}}}\n";
  RunningGame game = start(stage_so_far()).value();
  play_script(game, plate + gate).value();
  const World& world = game.world();
  EXPECT_EQ(world.children(world.named("p")), std::vector{world.named("g")});
  EXPECT_EQ(world.get<Opener>(world.named("g"))->entity, world.named("p"));
  RunningGame other = start(stage_so_far()).value();
  EXPECT_TRUE(contains(play_script(other, gate + plate).error().text(), "unknown entity \"p\""));
}

TEST(SpawnCommand, one_that_is_refused_does_not_lend_its_name_to_the_next) {
  RunningGame game = start(stage_so_far()).value();
  EXPECT_FALSE(game.check(command(Spawn{.kind = "plate", .name = "p", .roles = {"typo"}})));
  EXPECT_FALSE(game.check(command(Spawn{.kind = "plate", .parent_name = "p"})));
}

struct MastRow {
  Vec2 at;
  Rotation rotation;
};

void define_mast(Kinds& kinds) {
  kinds
      .add<MastRow>("mast", &MastRow::rotation,
                    [](const MastRow& row) -> Result<> {
                      if (row.at.x > 2) return {};
                      return Error{.message = "it stands too far west."};
                    })
      .in("masts")
      .needs("at");
  kinds.add<MastRow>("vane").needs("at", "rotation");
}

TEST(Kinds, what_a_kind_needs_may_not_be_left_out) {
  RunningGame game = start(stage("s").kinds(define_mast)).value();
  EXPECT_TRUE(
      contains(play_script(game, "- {tick: 0, command: Spawn, with: {kind: vane}}").error().text(),
               "this \"vane\" needs `at` and `rotation`."));
  play_script(game,
              "- {tick: 0, command: Spawn, with: {kind: mast, at: [3, 0], row: {rotation: 1.5}}}")
      .value();
  EXPECT_NEAR(game.world().get<Rotation>(game.world().group("masts").at(0))->angle(), 1.5, 1e-5);

  const Scratch scratch;
  const auto level = scratch.write("a.yaml", "- {kind: vane, at: [1, 1]}");
  EXPECT_TRUE(contains(mistakes_of(stage("s").kinds(define_mast).spawn(from_file(level))).text(),
                       "a.yaml:1:3: this \"vane\" needs `rotation`."));
  const auto misspelt = [](Kinds& kinds) { kinds.add<MastRow>("mast").needs("rotaton"); };
  EXPECT_TRUE(contains(mistakes_of(stage("s").kinds(misspelt)).text(), "mean \"rotation\"?"));
}

TEST(SpawnCommand, a_bad_one_from_outside_is_refused_before_the_tick_changes_anything) {
  RunningGame game = start(stage_so_far()).value();
  const std::uint64_t before = game.fingerprint();
  const std::vector<std::pair<Spawn, std::string>> cases{
      {{"scuot"}, R"(unknown kind "scuot". Did you mean "scout"?)"},
      {{"gate", {R"({"sise": [1, 1]})"}}, "unknown field \"sise\""},
      {Spawn::of("gate", GateRow{.size = {0, 1}}), "a gate needs a width."},
      {{.kind = "plate", .at = Position{std::numeric_limits<float>::infinity()}}, "not finite"},
      {{.kind = "plate", .roles = {"huntr"}}, "unknown role"},
      {{.kind = "plate", .effects = {"gloww"}}, "unknown effect"},
      {{.kind = "plate", .plan = "prowl"}, "unknown plan"}};
  for (const auto& [order, cause] : cases) {
    const Error error = game.step({.commands = {command(Spawn{"plate"}), command(order)}}).error();
    EXPECT_TRUE(contains(error.text(), cause));
    EXPECT_EQ(error.exit_status(), 2);
    EXPECT_EQ(game.fingerprint(), before);
  }
}

TEST(SpawnCommand, a_bad_one_on_a_key_keeps_the_stage_from_starting) {
  const Error error = mistakes_of(stage_so_far().controls({{command(Spawn{"scuot"}), {Key::s}}}));
  EXPECT_TRUE(contains(error.text(), "unknown kind \"scuot\""));
}

struct Popped {
  Entity entity;
};

Stage balloons(const std::string& debris) {
  const auto define = [debris](Rules& rules) {
    using namespace language;
    rules.role("balloon", on<Popped>("burst").then(self.does(Spawn{debris}), self.does(Despawn{})));
  };
  const auto kinds = [](Kinds& all) {
    all.add("balloon").plays("balloon");
    all.add("puff").in("puffs");
  };
  const auto spawn = [](const KindSpawner& spawns) {
    spawns.spawn("balloon", Position{3, 4}).name("b");
  };
  const auto pop = [](Time time, Directory directory, Notice<Popped> popped) {
    if (time.tick == 1) popped({directory.named("b")});
  };
  return stage("s").rules(define).kinds(kinds).spawn(spawn).systems(pop);
}

TEST(SpawnCommand, a_rule_spawns_where_its_subject_is_even_as_that_goes) {
  RunningGame game = start(balloons("puff")).value();
  game.run(4).value();
  const World& world = game.world();
  EXPECT_FALSE(world.named("b"));
  ASSERT_EQ(world.group("puffs").size(), 1);
  EXPECT_EQ(*world.get<Position>(world.group("puffs")[0]), (Position{3, 4}));
  EXPECT_TRUE(contains(mistakes_of(balloons("pufff")).text(), "unknown kind \"pufff\""));
}

TEST(SpawnCommand, a_rules_is_not_judged_at_a_place_where_it_will_not_be) {
  const auto define = [](Rules& rules) {
    using namespace language;
    rules.role("balloon", on<Popped>("burst").then(self.does(Spawn{"mast"})));
  };
  const auto kinds = [](Kinds& all) { all.add("balloon").plays("balloon"); };
  const auto spawn = [](const KindSpawner& spawns) {
    spawns.spawn("balloon", Position{3, 4}).name("b");
  };
  const auto pop = [](Time time, Directory directory, Notice<Popped> popped) {
    if (time.tick == 1) popped({directory.named("b")});
  };
  RunningGame game =
      start(stage("s").rules(define).kinds(kinds, define_mast).spawn(spawn).systems(pop)).value();
  game.run(4).value();
  EXPECT_EQ(*game.world().get<Position>(game.world().group("masts").at(0)), (Position{3, 4}));
}

TEST(Kinds, effects_are_borne_from_the_start_however_the_entity_is_spawned) {
  const Scratch scratch;
  const auto level = scratch.write("a.yaml", "- {kind: knight, name: a, effects: [glow, armour]}");
  const auto define = [](Kinds& kinds) { kinds.add("knight", Toughness{7}).bears("armour"); };
  const auto spawn = [](const KindSpawner& spawns) { spawns.spawn("knight").name("b"); };
  RunningGame game =
      start(stage("s").rules(define_rules).kinds(define).spawn(from_file(level), spawn)).value();
  const World& world = game.world();
  const auto expect_borne = [&](Name name, bool glows) {
    const Entity knight = world.named(name);
    EXPECT_EQ(world.get<Toughness>(knight)->points, 14);
    EXPECT_EQ(world.base<Toughness>(knight)->points, 7);
    EXPECT_EQ(bears(world, knight, "glow"), glows);
  };
  expect_borne("a", true);
  expect_borne("b", false);
  game.step({.commands = {command(Spawn{.kind = "knight", .name = "c", .effects = {"glow"}})}})
      .value();
  expect_borne("c", true);
}

TEST(SpawnCommand, a_bad_one_from_a_system_is_a_fault) {
  const auto give = [](Emit<Command<Spawn>> orders) { orders({Spawn{"scuot"}}); };
  const Error error = start(stage_so_far().systems(give)).value().run(1).error();
  EXPECT_EQ(error.exit_status(), 1);
  EXPECT_TRUE(contains(error.text(), "unknown kind \"scuot\""));
}

TEST(SpawnCommand, is_unknown_in_a_stage_without_kinds) {
  const RunningGame game = start(stage("s").plugins(add_plugins)).value();
  EXPECT_FALSE(game.check(command(Spawn{.kind = "scout"})));
  EXPECT_EQ(game.command_types().size(), 1U);  // EnterStage
}

TEST(Kinds, spawning_after_a_rewind_finds_tables_that_the_rewind_dropped) {
  const auto spawn = [](Time time, const KindSpawner& spawns) {
    if (time.tick >= 2) spawns.spawn("scout", Position{1, 1}, Guard{.motto = "a text on the heap"});
  };
  RunningGame game = start(stage_so_far().systems(spawn)).value();
  const GameState beginning = game.state();
  game.run(5).value();
  const std::uint64_t first = game.fingerprint();
  game.restore(beginning).value();
  game.run(5).value();
  EXPECT_EQ(game.fingerprint(), first);
  EXPECT_EQ(spawned_in(game.world()).size(), 3);
}

}  // namespace
}  // namespace orrery::testing::yard
