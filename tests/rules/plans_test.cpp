#include "bench.hpp"

namespace orrery::testing::sentences {
namespace {

/// Ann follows the plan. "x", "y" and "z" are effects.
Game planning(const Plan& plan) {
  return game_of([plan](Rules& rules) {
    rules.role("a");
    for (const char* effect : {"x", "y", "z"}) rules.effect(effect);
    rules.plan("plan", plan);
    rules.plan("rest", loop("rest").then(says("rest")).timeout(100s));
  });
}

/// At those ticks the effects are toggled on Ann.
Lines follow(const Plan& plan, Tick ticks, const std::multimap<Tick, const char*>& toggles = {}) {
  Bench bench(planning(plan));
  bench.game.world().set(bench.ann, follows("plan"));
  while (bench.game.tick() < ticks) {
    Input input;
    for (const auto& [tick, effect] : toggles) {
      if (tick == bench.game.tick())
        input.commands.push_back(command(toggle(effect).on(named("ann"))));
    }
    bench.game.step(input).value();
    if (bench.game.tick() % 7 == 3) bench.game = reloaded(bench.game, planning(plan));
  }
  Lines lines = bench.log();
  for (std::string& line : lines) line.erase(line.find(" ann"), 4);
  return lines;
}

Plan saying(const char* word) { return loop(word).then(says(word)); }

TEST(Plans, a_loop_waits_for_when_ends_at_until_or_its_timeout_and_cools_down) {
  const Plan plan = saying("go")
                        .when(self.bears("x"))
                        .until(self.bears("y"))
                        .timeout(0.5s)
                        .cooldown(0.3s)
                        .on_timeout(says("late"))
                        .finally(says("end"));
  EXPECT_EQ(follow(plan, 15, {{2, "x"}, {12, "y"}, {13, "x"}}),
            (Lines{"2 go", "7 late", "7 end", "10 go", "12 end"}));
}

TEST(Plans, a_loop_with_no_end_lasts_while_its_when_holds_or_else_one_tick) {
  EXPECT_EQ(
      follow(saying("go").when(self.bears("x")).finally(says("end")), 9, {{1, "x"}, {5, "x"}}),
      (Lines{"1 go", "5 end"}));
  EXPECT_EQ(follow(saying("go"), 3), (Lines{"0 go", "1 go", "2 go"}));
}

TEST(Plans, a_sequence_goes_in_turn_waits_for_a_part_and_begins_again_with_no_gap) {
  const Plan plan =
      sequence(saying("one").timeout(0.2s), saying("two").when(self.bears("x")).timeout(0.1s),
               sequence(saying("three"), saying("four")));
  EXPECT_EQ(follow(plan, 12, {{5, "x"}}),
            (Lines{"0 one", "5 two", "6 three", "7 four", "8 one", "10 two", "11 three"}));
}

TEST(Plans, an_earlier_branch_interrupts_a_later_and_never_the_reverse) {
  const Plan plan = choice(saying("flee").when(self.bears("x")).timeout(0.4s),
                           saying("eat").when(self.bears("y")).finally(says("full")),
                           saying("idle").timeout(9s).finally(says("up")));
  EXPECT_EQ(follow(plan, 14, {{2, "y"}, {4, "x"}, {5, "x"}, {11, "y"}}),
            (Lines{"0 idle", "2 up", "2 eat", "4 full", "4 flee", "8 eat", "11 full", "11 idle"}));
}

TEST(Plans, an_interrupted_sequence_starts_over_unless_it_resumes) {
  const Plan round =
      sequence(saying("one").timeout(0.2s), saying("two").timeout(0.3s), saying("three"));
  const Plan alarm = saying("alarm").when(self.bears("x"));
  const std::multimap<Tick, const char*> toggles{{3, "x"}, {5, "x"}};
  EXPECT_EQ(follow(choice(alarm, round), 8, toggles),
            (Lines{"0 one", "2 two", "3 alarm", "5 one", "7 two"}));
  EXPECT_EQ(follow(choice(alarm, round.resuming()), 10, toggles),
            (Lines{"0 one", "2 two", "3 alarm", "5 two", "8 three", "9 one"}));
}

TEST(Plans, a_sequences_own_timeout_breaks_off_its_parts_from_the_inside_out) {
  const Plan plan = sequence(saying("one"), saying("two").timeout(9s).finally(says("inner")))
                        .timeout(0.4s)
                        .on_timeout(says("outer"))
                        .cooldown(0.2s);
  EXPECT_EQ(follow(plan, 7), (Lines{"0 one", "1 two", "4 inner", "4 outer", "6 one"}));
}

TEST(Plans, a_hold_lasts_through_the_tick_in_which_its_loop_ends) {
  Bench bench(planning(sequence(loop("run").then(hold("z").on(self), says("once")).timeout(0.5s),
                                loop("stop").timeout(9s))));
  bench.game.world().set(bench.ann, follows("plan"));
  std::string held;
  for (int i = 0; i < 8; ++i) {
    bench.step();
    held += bench.bears(bench.ann, "z") ? 'z' : '.';
  }
  EXPECT_EQ(held, "zzzzzz..");
  EXPECT_EQ(bench.log(), Lines{"0 ann once"});
}

TEST(Plans, what_was_held_as_a_loop_began_is_what_it_goes_on_holding) {
  const auto is_held = [](const Step& steps) {
    Bench bench([&](Rules& rules) {
      rules.role("a");
      for (const char* effect : {"x", "z"}) rules.effect(effect);
      rules.command("inner", hold("z").on(named("ann")));
      rules.command("outer", give("inner"));
      rules.plan("plan", loop("it").then(steps).timeout(9s));
    });
    bench.step(FollowPlan{"plan", bench.ann});
    bench.run_to(9);
    return bench.bears(bench.ann, "z");
  };
  EXPECT_TRUE(is_held(first_of(take("x").from(self), hold("z").on(self))));
  EXPECT_TRUE(is_held(in_order(hold("z").on(self.where(!it.bears("x"))), put("x").on(self))));
  EXPECT_TRUE(is_held(give("outer")));
  EXPECT_FALSE(is_held(first_of(put("x").on(self).when(!self.bears("x")), hold("z").on(self))));
}

TEST(Plans, despawning_by_command_does_the_finally_steps_once) {
  Bench bench(planning(loop("it").timeout(9s).finally(toggle("x").on(the_world))));
  bench.step(FollowPlan{"plan", bench.ann});
  bench.step(Despawn{bench.ann}, Despawn{bench.ann});
  EXPECT_TRUE(bench.bears(world_entity(bench.game.world()), "x"));
}

TEST(Plans, another_plan_interrupts_and_a_lost_part_starts_the_plan_afresh) {
  const Plan plan = sequence(saying("one"), saying("two").timeout(9s).finally(says("bye")));
  Bench bench(planning(plan));
  bench.step(FollowPlan{"plan", bench.ann});
  bench.run_to(4);
  EXPECT_EQ(bench.log(), (Lines{"0 ann one", "1 ann two"}));
  RunningGame changed = reloaded(bench.game, planning(saying("new").timeout(1s)));
  changed.run(3).value();
  EXPECT_EQ(changed.world().resource<Log>()->lines, Lines{"4 ann new"});
  bench.step(FollowPlan{"rest", bench.ann});
  EXPECT_EQ(bench.log(), (Lines{"4 ann bye", "4 ann rest"}));
}

TEST(Plans, sifting_a_crowd_gives_what_a_turn_for_each_gives) {
  const auto run = [](bool sifted) {
    const auto opaque = [&](const Condition& one) {
      return sifted ? one : one || !the_world.exists();
    };
    const auto is_due = [](const Vigour& vigour, Time time) {
      return (static_cast<Tick>(vigour.points) + time.tick) % 7 == 0;
    };
    Bench bench(
        planning(choice(saying("flee").when(opaque(chance(0.05))).timeout(0.2s).cooldown(0.5s),
                        sequence(saying("walk").until(opaque(self.has(is_due))).timeout(0.5s),
                                 saying("rest").until(opaque(chance(0.2))))
                            .timeout(1.1s))));
    for (int i = 0; i < 1500; ++i) {
      bench.game.world()
          .create(follows(i % 9 != 0 ? "plan" : "rest"), Vigour{i})
          .name(std::to_string(i));
    }
    bench.run_to(30);
    return bench.log();
  };
  const Lines lines = run(true);
  EXPECT_GT(lines.size(), 10'000U);
  EXPECT_EQ(lines, run(false));
}

TEST(Plans, a_trace_says_what_it_waits_for) {
  Bench bench(planning(
      choice(saying("flee").when(self.bears("x")), saying("work").until(self.bears("y")))));
  bench.game.world().set(bench.ann, follows("plan"));
  bench.step();
  const RuleTrace trace = bench.game.explain(bench.ann).value();
  EXPECT_EQ(trace.text(),
            "  held back  \"flee\" (plan \"plan\"): needs self bears \"x\"\n"
            "  goes on    \"work\" (plan \"plan\"): until self bears \"y\"\n");
}

struct Shout {
  int loudness = 0;
};

TEST(Messages, arrive_a_tick_later_with_their_sender_and_expire) {
  const auto heard = [](const Received<Shout>& it) {
    return Say{std::to_string(it.message.loudness)};
  };
  Bench bench([&](Rules& rules) {
    rules.role("a",
               on<Poked>("shout").then(
                   send([](const Poked& it) { return Shout{it.force}; }).to(other).lasting(0.3s)),
               on<Received<Shout>>("hear").then(self.does(heard), other.does(Say{"heard"})),
               every_tick("echo")
                   .when(self.has_received<Shout>())
                   .then(sender_of<Shout>().does(Say{"echo"})));
  });
  bench.step(Poke{bench.ann, bench.bob, 7});
  bench.run_to(9);
  EXPECT_EQ(bench.log(),
            (Lines{"1 bob 7", "1 ann heard", "1 ann echo", "2 ann echo", "3 ann echo"}));
  EXPECT_FALSE(bench.game.world().has<Inbox<Shout>>(bench.bob));
}

TEST(Messages, take_a_tick_from_any_place_and_may_be_forgotten) {
  const auto shout = [](Time time, Directory find, Send<Shout> send_shout) {
    if (time.tick == 2) send_shout({}, find.named("cat"), find.named("ann"));
  };
  for (const Phase phase : {Phase::pre_update, Phase::post_update}) {
    Bench bench(game_of(
        [](Rules& rules) {
          rules.role("a", every_tick("x")
                              .when(self.has_received<Shout>())
                              .then(says("got it"), self.forgets<Shout>()));
        },
        {during(phase, shout)}));
    bench.run_to(9);
    EXPECT_EQ(bench.log(), Lines{"3 ann got it"});
  }
}

TEST(Messages, wait_out_a_pause_and_so_does_a_plans_hold) {
  const auto define = [](Rules& rules) {
    rules.effect("z");
    rules.role("a", on<Poked>("x").then(send(Shout{}).to(self).lasting(0.2s)),
               on<Received<Shout>>("y").then(says("heard")),
               on_end_of("z", "z").then(says("let go")));
    rules.plan(
        "plan",
        choice(
            saying("turns").when(self.has_received<Shout>()).timeout(9s).then(hold("z").on(self)),
            loop("waits").then(hold("z").on(self)).timeout(9s)));
  };
  Bench bench(game_of(define, {System("menu", [] {}).in_set("menu")}));
  bench.step(FollowPlan{"plan", bench.ann}, Poke{bench.ann});
  bench.game.world().set_resource(RunningSets{{"menu"}});
  bench.run_to(50);
  bench.game.world().set_resource(RunningSets{});
  bench.run_to(60);
  EXPECT_EQ(bench.log(), (Lines{"50 ann heard", "50 ann turns"}));
}

TEST(Messages, go_between_systems_in_a_stage_with_no_rules) {
  const auto talk = [](Time time, Directory find, Send<Shout> send_shout, Mail<Shout> mail,
                       Emit<Command<Say>> say) {
    if (time.tick == 0) send_shout({}, find.named("cat"), find.named("ann"), 200ms);
    for (const Received<Shout>& one : mail.of(find.named("ann"))) say({{"sent it", one.sender}});
  };
  const auto spawn = [](Spawner spawner) {
    spawner.create().name("ann");
    spawner.create().name("cat");
  };
  Bench bench(Game{{.tick_rate = 10}, stage("x").spawn(spawn).systems(talk, write_log)});
  bench.run_to(5);
  EXPECT_EQ(bench.log(), (Lines{"1 cat sent it", "2 cat sent it"}));
}

}  // namespace
}  // namespace orrery::testing::sentences
