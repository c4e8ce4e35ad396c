#include <orrery/check/gtest.hpp>
#include <orrery/contracts/side.hpp>
#include <orrery/core/random.hpp>
#include <orrery/saves/save.hpp>

#include "talks.hpp"

namespace orrery::dialog_test {
using testing::contains;

/// At the menu.
struct Haggle : Talks, ::testing::Test {
  Haggle() : Talks(haggling) {
    start();
    for (int line = 0; line < 3; ++line) give(NextLine{});
  }
};

TEST(Dialog, lines_come_in_turn_with_their_speakers_and_arguments) {
  Talks talks(haggling);
  talks.start();
  EXPECT_EQ(talks.shown(), "Host: Welcome.");
  talks.give(GiveAnswer{"Bye"});
  talks.give(NextLine{});
  EXPECT_EQ(talks.shown(), "{guest}: Evening.");
  EXPECT_EQ(talks.talk()->shown.arguments.at(0).text, "ann");
  talks.give(NextLine{});
  ASSERT_EQ(talks.talk()->shown.arguments.size(), 1U);
  EXPECT_EQ(talks.talk()->shown.arguments[0].number, 3);
  talks.give(NextLine{});
  EXPECT_EQ(talks.shown(), "Host: You have {coins}. | Ale | Gossip | Fool | Bye");
}

TEST_F(Haggle, a_branch_sees_what_the_answers_command_did) {
  give(GiveAnswer{"Ale"});
  EXPECT_EQ(shown(), "Host: Poor soul.");
  give(NextLine{});
  for (const GiveAnswer& refused : {GiveAnswer{"Ale"}, {"", 1}, {"", 0}, {"", 5}, {"Wine", 4}}) {
    give(refused);
  }
  give(NextLine{});
  EXPECT_EQ(shown(), "Host: Poor soul. | (Ale) | Gossip | Fool | Bye");
  EXPECT_EQ(world.get<Purse>(world.named("ann"))->coins, 1);
  world.set(world.named("ann"), Purse{9});
  game.step().value();
  EXPECT_EQ(shown(), "Host: Poor soul. | Ale | Gossip | Fool | Bye");
}

TEST_F(Haggle, a_double_click_pays_once) {
  const Input twice{.commands = {command(GiveAnswer{"Ale"}), command(GiveAnswer{"Ale"})}};
  for (int tick = 0; tick < 3; ++tick) game.step(twice).value();
  EXPECT_EQ(world.get<Purse>(world.named("ann"))->coins, 1);
}

TEST_F(Haggle, the_host_remembers_and_rules_hear_every_moment) {
  give(GiveAnswer{.number = 2});
  EXPECT_NE(world.get<Talking>(world.named("host")), nullptr);
  give(GiveAnswer{.number = 3});
  EXPECT_EQ(shown(), "over");
  EXPECT_EQ(world.get<Talking>(world.named("ann")), nullptr);
  EXPECT_EQ(world.resource<Diary>()->entries,
            (std::vector<std::string>{"began", "at hello", "at menu", "said news", "at menu",
                                      "said Bye", "ended"}));
  start();
  EXPECT_EQ(shown(), "Host: Again?");
  for (int line = 0; line < 3; ++line) give(NextLine{});
  EXPECT_EQ(shown(), "Host: You have {coins}. | Ale | Fool | Bye");
}

TEST_F(Haggle, only_a_rule_can_end_a_forced_node) {
  game.step({.commands = {command(GiveAnswer{"Fool"}), command(EndTalk{})}}).value();
  for (int tick = 0; tick < 5; ++tick) game.step({.commands = {command(EndTalk{})}}).value();
  EXPECT_EQ(shown(), "Host: Out!");
  give(NamedCommand{"interrupt"});
  EXPECT_EQ(shown(), "over");
  start();
  EXPECT_EQ(shown(), "Host: Out!");
}

TEST_F(Haggle, each_player_steers_only_their_own_conversation) {
  start("bob", 1);
  give(GiveAnswer{"Bye", 0, world.named("ann")}, 1);
  give(EndTalk{}, 1);
  EXPECT_EQ(shown(1), "over");
  EXPECT_TRUE(contains(shown(0), "| Bye"));
  EXPECT_NE(world.get<Talking>(world.named("host")), nullptr);
  give(EndTalk{});
  give(NamedCommand{"summon"});
  EXPECT_EQ(shown(0), "over");
  EXPECT_EQ(shown(1), "Host: Again?");
}

TEST_F(Haggle, it_ends_when_a_party_is_gone) {
  give(Despawn{world.named("host")});
  EXPECT_EQ(shown(), "over");
  EXPECT_EQ(world.get<Talking>(world.named("ann")), nullptr);
  EXPECT_TRUE(world.resource<DialogMemory>()->by_host.empty());
}

TEST(Dialog, an_effect_changes_the_script) {
  Talks talks("host: {nodes: {a: {lines: Hello}}}\ndrunk: {nodes: {a: {lines: Hic}}}");
  talks.give(ChangeEffect{.effect = "drunk", .target = {.name = "host"}});
  talks.start();
  EXPECT_EQ(talks.shown(), "Hic");
}

TEST(Dialog, conditions_combine_as_in_logic) {
  // The host is calm, and the visitor can pay.
  const std::map<std::string, bool> truths{{"[can pay, not angry]", true},
                                           {"[can pay, angry]", false},
                                           {"{any: [angry, Can_Pay]}", true},
                                           {"{any: [angry, Not can pay]}", false},
                                           {"{not: [can pay, angry]}", true},
                                           {"{all: can pay, not: can pay}", false},
                                           {"{not: {any: [angry, visited a]}}", true}};
  for (const auto& [clause, truth] : truths) {
    Talks talks("host: {nodes: {a: {lines: [{text: yes, when: " + clause + "}, no]}}}");
    talks.start();
    EXPECT_EQ(talks.shown(), truth ? "yes" : "no") << clause;
  }
}

TEST_F(Haggle, a_save_goes_on_by_names_under_an_edited_script) {
  give(GiveAnswer{"news"});
  save_game(game, folder / "save").value();
  Talks edited(R"(
host:
  nodes:
    new: {lines: First}
    menu: {answers: [Leave, {text: Any news?, name: news, once: true}]})");
  load_game(edited.game, folder / "save").value();
  edited.game.step().value();
  EXPECT_EQ(edited.shown(), "Host: You have {coins}. | Leave");

  Talks without("host: {nodes: {other: {lines: Hello}}}");
  load_game(without.game, folder / "save").value();
  without.game.step().value();
  EXPECT_EQ(without.shown(), "over");
}

TEST(Dialog, it_passes_the_checks_while_two_players_press_anything) {
  const Talks talks(haggling);
  const std::array visitors{talks.world.named("ann"), talks.world.named("bob")};
  const Entity host = talks.world.named("host");
  const auto input = [&](Tick tick) {
    Random random = hash_random(tick);
    const int player = random.integer(0, 1);
    const std::array all{command(StartTalk{visitors[player], host}, player),
                         command(NextLine{}, player),
                         command(GiveAnswer{.number = random.integer(1, 4)}, player)};
    return Input{.commands = {all[random.below(all.size())]}};
  };
  RunningGame game = RunningGame::start(inn(talks.folder / "talk.yaml")).value();
  for (Tick tick = 0; tick < 120; ++tick) game.step(input(tick)).value();
  EXPECT_GT(game.world().resource<Diary>()->entries.size(), 10U);
  EXPECT_TRUE(passes_checks(game.game(), {.ticks = 120, .input = input, .wait_for_clock = false}));
}

Error mistakes_in(std::string_view yaml) {
  const testing::Scratch folder;
  return RunningGame::start(inn(folder.write("talk.yaml", yaml))).error();
}

TEST(DialogScripts, every_mistake_is_told_at_load_with_its_place_and_the_nearest_name) {
  const Error error = mistakes_in(R"(host:
  start: helo
  nodes:
    hello:
      then: pya
      lines:
        - You have {conis}.
        - Halt: who goes there?
      answers:
        - {text: A, when: not angyr, to: farwell}
        - {text: A, needs: visited hallo}
        - {to: hello}
      to: [farewell, hello]
    farewell: {to: circle}
    circle: {to: farewell}
)");
  EXPECT_EQ(error.exit_status(), 2);
  for (const char* part : {
           R"(talk.yaml:2:10: unknown node "helo". Did you mean "hello"?)",
           R"(talk.yaml:5:13: unknown change "pya". Did you mean "pay"?)",
           R"(talk.yaml:7:11: unknown argument "conis". Did you mean "coins"?)",
           R"(talk.yaml:8:11: unknown key "Halt")",
           "A text needs quotes",
           R"(talk.yaml:10:27: unknown condition "angyr". Did you mean "angry"?)",
           R"(talk.yaml:10:42: unknown node "farwell". Did you mean "farewell"?)",
           R"(talk.yaml:11:28: unknown node "hallo". Did you mean "hello"?)",
           R"(talk.yaml:11:11: this node has two answers called "A")",
           "talk.yaml:12:11: this needs `text`",
           "talk.yaml:13:22: this is never reached",
           R"(talk.yaml:14:5: the node "farewell" leads back to itself)",
       }) {
    EXPECT_TRUE(contains(error.text(), part));
  }
}

TEST(DialogScripts, a_missing_script_or_a_file_of_another_shape_is_refused) {
  EXPECT_TRUE(
      contains(mistakes_in("hots: {nodes: {a: {lines: Hi}}}").text(),
               R"(talk.yaml: the host "host" has an unknown script "host". Did you mean "hots"?)"));
  EXPECT_TRUE(contains(mistakes_in("").text(), "expected a map"));
  EXPECT_TRUE(contains(mistakes_in("host: {nodes: []}").text(), "a script needs `nodes`"));
  for (const char* yaml : {"", "[a]", "host: {nodes: [", "other: {nodes: {a: {}}}"}) {
    EXPECT_EQ(mistakes_in(yaml).exit_status(), 2) << yaml;
  }
}

TEST(DialogScripts, a_mistake_in_a_term_is_the_games_fault) {
  using namespace language;
  const Error error = RunningGame::start(Game{{}, stage("inn").plugins([](Plugins& plugins) {
                                                plugins.add<Dialog>()
                                                    .condition("wet", self.bears("wet"))
                                                    .change("pay", other.does(Pay{}))
                                                    .change("pay", other.does(Pay{}));
                                              })})
                          .error();
  EXPECT_EQ(error.exit_status(), 1);
  for (const char* part : {R"(unknown effect "wet")", R"(the change "pay" is defined twice)",
                           "which nobody handles"}) {
    EXPECT_TRUE(contains(error.text(), part));
  }
}

TEST(Dialog, a_circle_with_nothing_left_to_say_ends) {
  Talks talks("host: {nodes: {hub: {answers: [{text: Who?, once: true, to: hub}], to: hub}}}");
  talks.start();
  talks.game.run(100).value();
  EXPECT_EQ(talks.shown(), " | Who?");
  talks.give(GiveAnswer{"Who?"});
  talks.game.run(70).value();
  EXPECT_EQ(talks.shown(), "over");
}

TEST(Dialog, a_folded_text_has_no_newline_at_its_end) {
  Talks talks(
      "host:\n nodes:\n  a:\n   lines: >\n    Good\n    day.\n   answers:\n   - |\n    Bye\n");
  talks.start();
  EXPECT_EQ(talks.shown(), "Good day. | Bye");
  talks.give(GiveAnswer{"Bye"});
  EXPECT_EQ(talks.shown(), "over");
}

TEST(Dialog, a_rules_conversation_is_the_visitors_owners) {
  const testing::Scratch folder;
  Game game = inn(folder.write("talk.yaml", haggling));
  game.stages[0].players = {{{.name = "one"}, {.name = "two"}}};
  game.stages[0].rules.emplace_back([](Rules& rules) {
    using namespace language;
    rules.command("hail", named("bob").does(StartTalk{}, &StartTalk::host, named("host")));
  });
  RunningGame running = RunningGame::start(game).value();
  running.world().set(running.world().named("bob"), OwnedBy{"two"});
  running.run(4, {.commands = {command(NamedCommand{"hail"})}}).value();
  EXPECT_EQ(running.world().resource<Conversations>()->all.at(0).player, 1);
}

}  // namespace orrery::dialog_test
