#include <orrery/game/kinds.hpp>
#include <orrery/plugins/collision/collision.hpp>

#include "bench.hpp"

namespace orrery::testing::sentences {
namespace {

struct Unheard {
  Entity entity;
};
struct Unhandled {};
struct Untold {};

TEST(StageMistakes, are_all_told_at_once_each_with_its_line) {
  const int line = __LINE__ + 4;
  Rules* kept = nullptr;
  const auto define = [&](Rules& rules) {
    kept = &rules;
    rules.effect("haste", followed_by("hsate"));
    rules.effect("haste");
    rules.role(
        "a", on<Unheard>("deaf").then(put("a").on(other)),
        on<Poked>("mute").when(self.is<Untold>() && pressed("ues")).then(self.does(Unhandled{})),
        on<Poked>("mute").when(chance(30) && moment([](const Unheard&) { return true; })));
    rules
        .role("b", every(0s, "never")
                       .then(give("opne"), put("haste").on(named("bbo")).by(self),
                             take("haste").from(group("pear").playing("c")).lasting(1s)))
        .played_by(plugin("Motoin"));
    rules.command("open", self.does([](Resource<Log>) { return Say{}; }));
    rules.plan("p", choice(loop("x").resuming(), loop("x").on_timeout(self.does(FollowPlan{"q"}))));
  };
  const auto kinds = [&](Kinds& all) {
    all.add("wall", Collider{});
    kept->effect("late");
  };
  const auto spawn = [](Spawner spawner) { spawner.spawn(plays("bb"), follows("pp")); };
  const Result<RunningGame> started = RunningGame::start(
      Game{{},
           stage("s")
               .plugins([](Plugins& plugins) { plugins.add<Collision>(plugins.add<Motion>()); })
               .rules(define)
               .kinds(kinds)
               .spawn(spawn_three, spawn)
               .systems(notice_pokes, write_log)
               .controls({{"use"}, {command(put("haste").on(named("catt"))), {Key::h}}})});
  ASSERT_FALSE(started);
  EXPECT_EQ(started.error().exit_status(), 1);
  const Lines expected{
      fmt::format(R"(mistakes_test.cpp:{}: unknown effect "hsate". Did you mean "haste"?)", line),
      fmt::format(R"({}: the effect "haste" is defined twice, first at mistakes_test.cpp:{})",
                  line + 1, line),
      R"(the rule "deaf" of the role "a" waits for Unheard, which no plugin notices)",
      R"(That is the name of the role "a".)",
      "speaks of `other`, but the moment Unheard has no counterpart",
      "asks for the fact Untold, which no plugin tells",
      R"(unknown action "ues")",
      "gives the command Unhandled, which nobody handles",
      R"(the rule "mute" is defined twice in the role "a")",
      "has a chance of 30. Give one from 0 to 1",
      "tests a moment of the type Unheard, but its own is Poked",
      "has no steps",
      R"(the rule "never" has a time of 0 or less)",
      R"(unknown command "opne". Did you mean "open"?)",
      R"(unknown entity "bbo")",
      "Only the whole step of rules.command takes `by`",
      R"(unknown group "pear". Did you mean "pair"?)",
      R"(unknown role "c")",
      "Only put, toggle and send take one",
      R"(unknown plugin "Motoin". Did you mean "Motion"?)",
      R"(the command "open" speaks of `self`)",
      "has a function that would change Log",
      "is no sequence",
      R"("x" in the plan "p" is defined twice)",
      "has steps for a timeout, but no timeout",
      R"(gives a wrong command: unknown plan "q")",
      R"(the kind "wall" has Collider and so needs Box)",
      R"("late" is defined in the wrong section)",
      R"(unknown role "bb")",
      R"(unknown plan "pp")",
      R"(unknown entity "catt". Did you mean "cat"?)"};
  for (const std::string& part : expected) EXPECT_TRUE(contains(started.error().message, part));
  EXPECT_TRUE(contains(started.error().message, fmt::format(": {} mistakes:\n", expected.size())));
}

struct Hit {
  Entity victim;
};

TEST(StageMistakes, include_sentences_that_could_never_act) {
  const auto define = [](Rules& rules) {
    rules.effect("x");
    rules.role("a", on<Hit>("1").when(self.bears("x", 3) && it.exists()).then(self.triggers()),
               on<Received<Untold>>("2").then(put("x").on(self).strength(NAN)));
    rules.plan("p", sequence(loop("go home"), sequence(loop("home")).called("go home")));
  };
  const auto twin = [](Spawner spawner) { spawner.create().name("ann"); };
  const auto started = RunningGame::start(
      Game{{}, stage("s").rules(define).spawn(spawn_three, twin).systems([](Notice<Hit>) {})});
  for (const char* part :
       {"8 mistakes", "return victim;", "lacks stacks()", "outside a `where`",
        "no command has a trigger", "the message Untold, which nobody sends", "no finite number",
        R"("go home" in the plan "p" is defined twice)", R"(the name "ann" is defined twice)"}) {
    EXPECT_TRUE(contains(started.error().message, part));
  }
}

TEST(StageMistakes, a_name_that_is_expected_is_none_and_works_once_it_is_there) {
  Bench bench([](Rules& rules) {
    rules.expect(named("boss"));
    rules.role("a", on<Poked>("x").then(named("boss").does(Say{"roar"})));
  });
  bench.step(Poke{bench.ann});
  bench.game.world().create().name("boss");
  bench.step(Poke{bench.ann});
  EXPECT_EQ(bench.log(), Lines{"1 boss roar"});
}

TEST(StageMistakes, an_unknown_role_or_plan_in_play_stops_the_game) {
  const auto define = [](Rules& rules) {
    rules.role("a");
    rules.plan("wander", loop("x"));
  };
  Bench with_role(define);
  with_role.game.world().spawn(plays("aa"));
  EXPECT_TRUE(contains(with_role.game.step().error().message, R"(an unknown role "aa")"));
  Bench with_plan(define);
  with_plan.game.world().spawn(follows("wonder"));
  EXPECT_TRUE(contains(with_plan.game.step().error().message, R"(Did you mean "wander"?)"));
}

}  // namespace
}  // namespace orrery::testing::sentences
