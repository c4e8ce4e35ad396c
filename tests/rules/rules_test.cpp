#include <orrery/core/jobs.hpp>
#include <orrery/core/random.hpp>
#include <orrery/game/stages.hpp>
#include <orrery/plugins/space/subjects.hpp>

#include "bench.hpp"

namespace orrery::testing::sentences {
namespace {

/// Whether the condition holds when Ann is poked by that one with a force of 5.
bool holds(const Condition& condition, const char* by = "bob") {
  Bench bench([&](Rules& rules) {
    rules.effect("wet");
    rules.effect("cut", stacks());
    rules.role("b").played_by(named("bob"));
    rules.role("a", on<Poked>("it").when(condition).then(says("yes")));
  });
  const Step cut = put("cut").on(named("ann"));
  bench.game.step({.commands = {command(put("wet").on(named("bob"))), command(cut), command(cut)}})
      .value();
  bench.game
      .step({{{"use"}}, {command(Poke{bench.ann, bench.game.world().named(std::string(by)), 5})}})
      .value();
  return !bench.log().empty();
}

TEST(Rules, a_condition_tests_effects_roles_sides_components_and_the_moment) {
  const auto strong = [](const Vigour& vigour) { return vigour.points > 15; };
  const std::vector<std::pair<Condition, bool>> answers{
      {other.bears("wet"), true},
      {self.bears("wet"), false},
      {self.bears("cut", 2), true},
      {self.bears("cut", 3), false},
      {other.plays("b"), true},
      {self.plays("b"), false},
      {other.has(strong), true},
      {self.has(strong), false},
      {named("cat").has<Vigour>(), false},
      {named("cat").has([](const Vigour* vigour) { return vigour == nullptr; }), true},
      {moment([](const Poked& poked) { return poked.force == 5; }), true},
      {moment([](const Poked& poked, const Vigour& own) { return poked.force > own.points; }),
       false},
      {self.has([](Parties both, Lookup<const Vigour> all) {
         return all.get(both.other)->points == 2 * all.get(both.self)->points;
       }),
       true},
      {the_world.has([](const Seed& seed, Time time) { return seed.value == time.tick; }), true},
      {group("pair").bears("wet"), true},
      {all_of(group("pair")).bears("wet"), false},
      {all_of(group("pair").playing("b")).bears("wet"), true},
      {all_of(entities({})).exists(), false},
      {group("pair").where(it.has(strong)).is(other), true},
      {group("pair").where(it.has(strong)).where(it.bears("cut")).exists(), false},
      {other.is(side("red").where(!it.sides_with(self))), false},
      {players_of("b").is(other), true},
      {other.is(named("cat")), false},
      {self.is_on_side("red"), true},
      {side("blue").bears("wet"), true},
      {self.sides_with(other), false},
      {self.sides_with(named("cat")), true},
      {pressed("use") && held("use"), true},
      {pressed("use", 1), false},
      {chance(0), false},
      {chance(1), true},
  };
  for (const auto& [condition, answer] : answers) {
    EXPECT_EQ(holds(condition), answer) << condition.text().text;
  }
  EXPECT_FALSE(holds(other.exists(), "nobody"));
  EXPECT_TRUE(holds(!other.bears("wet"), "nobody"));
}

TEST(Rules, and_or_and_not_follow_their_truth_tables) {
  for (int bits = 0; bits < 8; ++bits) {
    const bool p = (bits & 1) != 0;
    const bool q = (bits & 2) != 0;
    const bool r = (bits & 4) != 0;
    const auto of = [](bool value) { return chance(value ? 1 : 0); };
    EXPECT_EQ(holds((of(p) and of(q)) or not of(r)), (p && q) || !r);
    EXPECT_EQ(holds(of(p) && (of(q) || of(r)).called("either") && !(of(q) && of(r))), p && q != r);
  }
}

TEST(Rules, only_players_of_the_role_hear_and_rules_go_in_order_of_definition) {
  Bench bench([](Rules& rules) {
    rules.role("b", on<Poked>("first").then(says("b"))).played_by(named("bob"));
    rules.role("a", on<Poked>("second").then(says("a1"), other.does(Say{"hit"})),
               on<Poked>("third").then(says("a2")));
  });
  bench.step(Poke{bench.cat}, Poke{bench.bob, bench.cat}, Poke{bench.ann});
  EXPECT_EQ(bench.log(),
            (Lines{"0 bob b", "0 bob a1", "0 cat hit", "0 bob a2", "0 ann a1", "0 ann a2"}));
  bench.step(ChangeRole{"b", true, bench.cat}, ChangeRole{"a", false, bench.bob});
  bench.step(Poke{bench.cat}, Poke{bench.bob});
  EXPECT_EQ(bench.log(), (Lines{"2 cat b", "2 bob b"}));
}

TEST(Rules, a_later_moment_of_the_same_pass_sees_the_effect_that_was_just_put) {
  Bench bench([](Rules& rules) {
    rules.effect("reeling", lasts(1s));
    rules.role(
        "a",
        on<Poked>("hurt").when(!self.bears("reeling")).then(put("reeling").on(self), says("ouch")));
  });
  bench.step(Poke{bench.ann}, Poke{bench.ann});
  bench.run_to(9);
  bench.step(Poke{bench.ann});
  bench.step(Poke{bench.ann}, Poke{bench.ann});
  EXPECT_EQ(bench.log(), (Lines{"0 ann ouch", "10 ann ouch"}));
}

TEST(Rules, first_of_takes_only_the_first_step_that_applies) {
  Bench bench([](Rules& rules) {
    rules.effect("shield");
    const auto report = [](const Poked& poked, const Vigour& vigour) {
      return Say{std::to_string(vigour.points - poked.force)};
    };
    rules.role("a", on<Poked>("hit").then(first_of(
                        take("shield").from(self),
                        says("dodged").when(moment([](const Poked& it) { return it.force == 0; })),
                        other.does(report), says("alone"))));
  });
  bench.step(put("shield").on(named("ann")), Poke{bench.ann, bench.bob, 3});
  bench.step(Poke{bench.ann, bench.bob, 0}, Poke{bench.ann, bench.bob, 3},
             Poke{bench.ann, bench.cat, 3});
  EXPECT_EQ(bench.log(), (Lines{"1 ann dodged", "1 bob 17", "1 ann alone"}));
}

TEST(Rules, the_clock_counts_from_the_stages_entry_and_does_not_drift) {
  const auto define = [](Rules& rules) {
    rules
        .role("clock", every(0.25s, "beat").then(says("beat")), at(0s, "start").then(says("start")),
              at(450ms, "once").then(says("once")), every(ticks(7), "seven").then(says("seven")))
        .played_by(the_world);
  };
  const auto leave = [](Time time, Stages stages) {
    if (time.tick == 99) stages.enter("second");
  };
  Bench bench(Game{{.tick_rate = 10},
                   stage("first").systems(leave),
                   stage("second").rules(define).systems(write_log)});
  bench.run_to(111);
  EXPECT_EQ(bench.log(), (Lines{"100 - start", "103 - beat", "105 - beat", "105 - once",
                                "107 - seven", "108 - beat", "110 - beat"}));
  bench.run_to(1101);
  EXPECT_EQ(
      std::ranges::count_if(bench.log(), [](const auto& line) { return line.ends_with("beat"); }),
      396);
}

TEST(Rules, chances_have_their_probability_are_independent_and_follow_the_seed) {
  const auto tally = [](std::uint64_t seed) {
    const auto define = [](Rules& rules) {
      rules.effect("one", lasts(ticks(1)));
      rules.role("a", every_tick("one").when(chance(0.3)).then(put("one").on(self), says("0")),
                 every_tick("two").when(self.bears("one") && chance(0.3)).then(says("1")),
                 every_tick("three").when(chance(0.5) && chance(0.5)).then(says("2")));
    };
    Bench bench(game_of(define), seed);
    bench.run_to(5000);
    std::array<int, 3> counts{};
    for (const std::string& line : bench.log())
      ++counts[static_cast<std::size_t>(line.back() - '0')];
    return counts;
  };
  // Of 10,000 draws, within four standard deviations.
  const auto counts = tally(1);
  EXPECT_NEAR(counts[0], 3000, 184);
  EXPECT_NEAR(counts[1], 900, 115);
  EXPECT_NEAR(counts[2], 2500, 174);
  EXPECT_EQ(tally(1), counts);
  EXPECT_NE(tally(2), counts);
}

TEST(Rules, where_draws_a_chance_for_each_and_a_subject_can_fill_a_commands_field) {
  Bench bench([](Rules& rules) {
    rules.effect("picked");
    rules.role("a",
               on<Poked>("x")
                   .when(self.is(named("ann")))
                   .then(put("picked").on(players_of("a").where(chance(0.25))),
                         named("bob").does(Poke{}, &Poke::other, other)),
               on<Poked>("y").when(self.is(named("bob"))).then(other.does(Say{"passed on"})));
  });
  World& world = bench.game.world();
  world.spawn_many(3998, plays("a"));
  bench.step(Poke{bench.ann, bench.cat});
  EXPECT_NEAR(static_cast<double>(world.query<const Effects>().count()), 1000, 110);
  bench.step(Poke{bench.ann});
  bench.step();
  EXPECT_EQ(bench.log(), Lines{"1 cat passed on"});
  EXPECT_TRUE(world.events<Poked>().empty());
}

TEST(Rules, sifting_a_crowd_gives_what_testing_each_in_turn_gives) {
  const auto run = [](bool sifted) {
    const auto define = [sifted](Rules& rules) {
      const Condition odd = self.has([](const Vigour& vigour) { return vigour.points % 2 == 1; });
      const Condition all = odd && !group("pair").bears("tired") && chance(0.01);
      rules.effect("tired", lasts(ticks(1)));
      rules.role("a", every_tick("x")
                          .when(sifted ? all : all || !the_world.exists())
                          .then(says("x"), put("tired").on(named("ann")).when(chance(0.1))));
    };
    Bench bench(game_of(define));
    for (int i = 0; i < 3000; ++i) {
      bench.game.world()
          .create(i % 3 != 0 ? plays("a") : Roles{}, Vigour{i})
          .name(std::to_string(i));
    }
    bench.run_to(20);
    return bench.log();
  };
  EXPECT_GT(run(true).size(), 60U);
  EXPECT_EQ(run(true), run(false));
}

TEST(Rules, moments_from_a_parallel_loop_are_heard_in_the_order_of_its_rows) {
  const auto run = [](int threads) {
    const auto poke_all = [](Query<const Vigour> all, Notice<Poked> poked) {
      all.parallel_each(
          [&](Entity entity, const Vigour& vigour) { poked({entity, {}, vigour.points}); });
    };
    Bench bench(game_of(
        [](Rules& rules) {
          rules.role("a", on<Poked>("x").then(self.does(
                              [](const Poked& it) { return Say{std::to_string(it.force)}; })));
        },
        {poke_all}));
    for (int i = 0; i < 5000; ++i) bench.game.world().spawn(plays("a"), Vigour{i});
    Workers(threads).run([&] { bench.step(); });
    return bench.log();
  };
  const Lines lines = run(4);
  ASSERT_EQ(lines.size(), 5002U);
  for (int i = 0; i < 5000; ++i) ASSERT_EQ(lines[i + 2], fmt::format("0 - {}", i));
}

TEST(Rules, what_a_rule_touches_is_the_access_of_the_system_that_notices) {
  const Bench bench([](Rules& rules) {
    rules.effect("wet");
    rules.role("a", on<Poked>("x").when(other.has<Vigour>()).then(put("wet").on(self)));
  });
  int noticing = 0;
  for (const SystemFacts* system : bench.game.systems()) {
    if (!system->access.writes(detail::Realm::events, type_of<detail::EventList<Poked>>()))
      continue;
    ++noticing;
    EXPECT_TRUE(system->access.writes(detail::Realm::component, type_of<Effects>()));
    EXPECT_NE(std::ranges::count(system->access.claims(), &type_of<Vigour>(), &detail::Claim::type),
              0);
  }
  EXPECT_EQ(noticing, 1);
}

TEST(Rules, a_trace_says_which_fired_and_which_clause_held_the_others_back) {
  Bench bench([](Rules& rules) {
    rules.effect("wet");
    const auto hard = [](const Poked& poked) { return poked.force > 9; };
    rules.role(
        "a", on<Poked>("splash").then(put("wet").on(self), take("wet").from(other)),
        on<Poked>("slip").when(self.bears("wet") && other.plays("a") && chance(1)).then(says("")),
        on<Poked>("fall").when(moment(hard, "a hard poke")).then(says("")),
        on<Poked>("dry").when(!self.bears("wet") || other.bears("wet")).then(says("")),
        every(5s, "yawn").then(says("")));
  });
  bench.run_to(3);
  const std::uint64_t before = bench.game.fingerprint();
  const RuleTrace trace =
      bench.game
          .explain(bench.ann,
                   {.commands = {command(Poke{bench.ann, bench.cat, 2}), command(Poke{bench.bob})}})
          .value();
  Lines told;
  for (const RuleTrace::Line& line : trace.lines) {
    told.push_back(
        fmt::format("{} {}: {}", to_json(ValueView::of(line.verdict)), line.name, line.detail));
  }
  EXPECT_EQ(
      told,
      (Lines{R"("fired" splash: put "wet" on self; (take "wet" from other does not apply))",
             R"("held_back" slip: needs other plays "a")", R"("held_back" fall: needs a hard poke)",
             R"("held_back" dry: needs not (self bears "wet") or other bears "wet")",
             R"("began" wet: )", R"("no_moment" yawn: waits for every 5 s)"}));
  EXPECT_EQ(trace.tick, 3U);
  EXPECT_TRUE(contains(trace.text(), "on Poked {entity: ann, other: cat, force: 2}"));
  EXPECT_EQ(bench.game.fingerprint(), before);
}

TEST(Rules, edits_add_up_after_all_have_read_and_pass_over_whoever_lacks_the_component) {
  struct Tally {
    int pokes = 0;
  };
  const Step tire = other.edits([](Vigour& vigour) { vigour.points -= 15; });
  const Condition is_fresh = other.has([](const Vigour& vigour) { return vigour.points == 20; });
  Bench bench([&](Rules& rules) {
    rules.role("a",
               on<Poked>("tires").then(first_of(tire, says("none")), says("fresh").when(is_fresh),
                                       the_world.edits([](Tally& tally) { ++tally.pokes; })));
  });
  ASSERT_NE(bench.game.world().resource<Tally>(), nullptr);
  bench.step(Poke{bench.ann, bench.bob}, Poke{bench.ann, bench.bob}, Poke{bench.bob, bench.cat});
  EXPECT_EQ(bench.log(), (Lines{"0 ann fresh", "0 ann fresh", "0 bob none"}));
  EXPECT_EQ(bench.game.world().get<Vigour>(bench.bob)->points, -10);
  EXPECT_EQ(bench.game.world().resource<Tally>()->pokes, 3);
}

TEST(Rules, nearby_finds_what_a_look_at_every_entity_does_also_across_seams_and_after_moves) {
  Bench bench(
      [](Rules& rules) { rules.role("a", on<Poked>("calls").then(nearby(3).does(Say{"here"}))); });
  World& world = bench.game.world();
  world.set_resource(Space{{20, 10}, Edges::wrap});
  std::vector<Entity> all{bench.ann};
  for (int i = 0; i < 150; ++i) all.push_back(world.spawn(Named{std::to_string(i)}));
  Random random{3};
  for (int round = 0; round < 20; ++round) {
    std::vector<std::pair<int, Entity>> near;
    Int2 here;
    for (const Entity one : all) {
      const Int2 at{random.integer(0, 19), random.integer(0, 9)};
      world.set(one, Position::at(to_vec2(at)));
      if (one == bench.ann) here = at;
      const int x = std::min(std::abs(at.x - here.x), 20 - std::abs(at.x - here.x));
      const int y = std::min(std::abs(at.y - here.y), 10 - std::abs(at.y - here.y));
      if (one != bench.ann && x * x + y * y <= 9) near.emplace_back(x * x + y * y, one);
    }
    std::ranges::sort(near);
    Lines expected;
    for (const auto& [squared, one] : near)
      expected.push_back(fmt::format("{} {} here", round, world.get<Named>(one)->name.text()));
    bench.step(Poke{bench.ann});
    ASSERT_GT(expected.size(), 5U);
    ASSERT_EQ(bench.log(), expected);
  }
}

}  // namespace
}  // namespace orrery::testing::sentences
