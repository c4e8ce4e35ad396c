#include "bench.hpp"

namespace orrery::testing::sentences {
namespace {

void wire(Rules& rules) {
  rules.effect("open");
  rules.role("a", on<Poked>("pressed").then(self.triggers()));
  rules.role("b").played_by(named("bob"));
  rules.command("plate", hold("open").on(named("cat")).by(named("ann")));
  rules.command("lever",
                in_order(toggle("open").on(named("cat")), says("clunk")).by(players_of("b")));
  rules.command("all", put("open").on(group("pair")));
  rules.command("again", in_order(named("cat").does(Say{"again"}), give("again")));
}

std::string open_ones(const Bench& bench) {
  std::string open;
  for (const Entity entity : bench.game.world().entities()) {
    const auto* named = bench.game.world().get<Named>(entity);
    if (bench.bears(entity, "open")) open += named != nullptr ? named->name.text()[0] : 'W';
  }
  return open;
}

TEST(ReadyCommands, reach_a_name_a_group_the_world_a_list_or_a_role_among_them) {
  const Bench first(wire);
  const std::vector<std::pair<Subject, std::string>> answers{
      {named("cat"), "c"},
      {group("pair"), "ab"},
      {group("pair").playing("b"), "b"},
      {the_world, "W"},
      {players_of("a"), "ab"},
      {entities({first.cat, first.ann, first.cat, Entity{99, 1}}), "ac"},
      {entities({first.cat, first.ann}).playing("a"), "a"},
      {entities({}).playing("a"), ""}};
  for (const auto& [target, open] : answers) {
    Bench bench(wire);
    bench.step(toggle("open").on(target));
    EXPECT_EQ(open_ones(bench), open) << target.text().text();
  }
}

TEST(ReadyCommands, are_the_same_from_a_key_a_script_a_system_and_a_rule) {
  const ChangeEffect affect{.effect = "open", .target = {.group = "pair"}};
  EXPECT_EQ(command(put("open").on(group("pair"))), command(affect));
  const std::vector<Input> inputs{
      {.commands = {command(affect)}},
      {.commands = {{"ChangeEffect", R"({"effect": "open", "target": {"group": "pair"}})"}}},
      {.commands = {command(give("all"))}}};
  for (const Input& input : inputs) {
    Bench bench(wire);
    bench.game.step(input).value();
    EXPECT_EQ(open_ones(bench), "ab");
  }
  Bench by_system(game_of(
      wire, {[affect](Emit<Command<ChangeEffect>> give_affect) { give_affect({affect}); }}));
  Bench by_rule([&](Rules& rules) {
    wire(rules);
    rules.role("c", at(0s, "x").then(the_world.does(affect))).played_by(the_world);
  });
  for (Bench* bench : {&by_system, &by_rule}) {
    bench->run_to(2);
    EXPECT_EQ(open_ones(*bench), "ab");
  }
}

TEST(ReadyCommands, a_trigger_gives_its_own_and_a_lever_outlasts_a_plate) {
  Bench bench(wire);
  std::string story;
  for (const char who : std::string("aa..b.aba..ab..")) {
    who == '.' ? bench.step() : bench.step(Poke{who == 'a' ? bench.ann : bench.bob});
    story += open_ones(bench).empty() ? '.' : 'o';
  }
  EXPECT_EQ(story, "ooo.oooooo.oooo");
  bench.step(named("bob").triggers());
  EXPECT_EQ(open_ones(bench), "");
  EXPECT_EQ(bench.log(), (Lines{"4 bob clunk", "7 bob clunk", "12 bob clunk", "15 bob clunk"}));
}

TEST(ReadyCommands, a_trace_names_the_command_at_both_ends_of_the_wire) {
  const Bench bench(wire);
  const Input pull{.commands = {command(Poke{bench.bob})}};
  EXPECT_EQ(bench.game.explain(bench.bob, pull).value().find("pressed")->detail,
            R"(self triggers; so "lever"; toggle "open" on named "cat"; self does Say)");
  EXPECT_EQ(bench.game.explain(bench.cat, pull).value().text(),
            "  fired      \"lever\" (for bob): toggle \"open\" on named \"cat\"\n"
            "  began      \"open\" (effect)\n");
}

TEST(ReadyCommands, a_wrong_one_that_the_game_makes_is_a_fault) {
  const auto aimless = [](Emit<Command<ChangeEffect>> give_affect) {
    give_affect({{.effect = "open"}});
  };
  const Result<> outcome = Bench(game_of(wire, {aimless})).game.run(2);
  EXPECT_EQ(outcome.error().exit_status(), 1);
  EXPECT_TRUE(contains(outcome.error().message, "has no target"));
}

TEST(ReadyCommands, one_that_gives_itself_goes_round_once_a_tick) {
  Bench bench(wire);
  bench.step(give("again"));
  bench.run_to(3);
  EXPECT_EQ(bench.log(), (Lines{"0 cat again", "1 cat again", "2 cat again"}));
}

TEST(ReadyCommands, a_ring_of_bells_that_all_trigger_each_other_rings_each_once_a_tick) {
  Bench bench([](Rules& rules) {
    rules.role("a");
    rules.expect(group("bells"));
    for (int i = 0; i < 30; ++i) {
      const std::string bell = fmt::format("bell {}", i);
      rules.expect(named(bell));
      rules.command(bell, in_order(says("rings"), group("bells").triggers()).by(named(bell)));
    }
  });
  for (int i = 0; i < 30; ++i)
    bench.game.world().create().name(fmt::format("bell {}", i)).join("bells");
  bench.step(named("bell 7").triggers());
  for (int tick = 0; tick < 5; ++tick) {
    const Lines lines = bench.log();
    EXPECT_EQ(lines.size(), 30U);
    EXPECT_EQ(std::set(lines.begin(), lines.end()).size(), 30U);
    bench.step();
  }
}

TEST(ReadyCommands, one_that_is_given_twice_with_no_circle_is_carried_out_twice) {
  Bench bench([](Rules& rules) {
    rules.role("a");
    rules.command("once", named("cat").does(Say{"mew"}));
    rules.command("twice", in_order(give("once"), give("once")));
  });
  bench.step(give("twice"));
  bench.step();
  EXPECT_EQ(bench.log(), (Lines{"0 cat mew", "0 cat mew"}));
}

TEST(ReadyCommands, a_name_of_another_sort_or_a_verb_that_there_is_not_is_refused) {
  const Bench bench(wire);
  const Result<> slip =
      bench.game.check({"ChangeEffect", R"({"effect": "open", "target": {"name": "open"}})"});
  EXPECT_TRUE(contains(slip.error().message, R"(unknown entity "open")"));
  EXPECT_FALSE(bench.game.check(
      {"ChangeEffect", R"({"verb": 7, "effect": "open", "target": {"world": true}})"}));
}

TEST(ReadyCommands, any_command_may_give_an_entity_by_name) {
  Bench bench(wire);
  const EncodedCommand despawn{"Despawn", R"({"entity": "cat"})"};
  bench.game.run(1, {{}, {despawn}}).value();
  EXPECT_FALSE(bench.game.world().alive(bench.cat));
  EXPECT_TRUE(bench.game.check(despawn));
  const EncodedCommand slip{"Say", R"({"entity": "bobb"})"};
  EXPECT_TRUE(contains(bench.game.check(slip).error().message, "Did you mean \"bob\"?"));
  EXPECT_TRUE(bench.game.check_ahead(slip));
}

TEST(ReadyCommands, a_slip_is_refused_and_a_name_that_has_gone_is_not) {
  Bench bench(wire);
  const auto refusal = [&](const EncodedCommand& given) {
    return bench.game.step({{}, {given}}).error().message;
  };
  EXPECT_TRUE(contains(refusal(command(put("opne").on(named("cat")))), "Did you mean \"open\"?"));
  EXPECT_TRUE(contains(refusal(command(put("open").on(named("cta")))), "unknown entity \"cta\""));
  EXPECT_TRUE(contains(refusal(command(put("open").on(group("pear")))), "Did you mean \"pair\"?"));
  EXPECT_TRUE(contains(refusal(command(put("open").on(plugin("Sky")))), "unknown plugin \"Sky\""));
  EXPECT_TRUE(contains(refusal(command(give("levre"))), "Did you mean \"lever\"?"));
  EXPECT_TRUE(contains(refusal(command(ChangeEffect{.effect = "open"})), "has no target"));
  EXPECT_EQ(bench.game.tick(), 0U);

  bench.step(Despawn{bench.cat}, Despawn{world_entity(bench.game.world())});
  EXPECT_EQ(bench.game.world().size(), 3U);
  RunningGame loaded = reloaded(bench.game, game_of(wire));
  EXPECT_TRUE(loaded.step({{}, {command(put("open").on(named("cat")))}}));
}

}  // namespace
}  // namespace orrery::testing::sentences
