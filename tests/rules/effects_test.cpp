#include "bench.hpp"

namespace orrery::testing::sentences {
namespace {

struct Seen {
  int read = 0;
  int written = 0;
};
struct Tide {
  int height = 1;
};

void define_spells(Rules& rules) {
  rules.role("a");
  rules.effect("doubled", alter([](Vigour& vigour) { vigour.points *= 2; }));
  rules.effect("blessed", stacks(), lasts(1s), alter([](Vigour& vigour, float strength) {
                 vigour.points += static_cast<int>(strength);
               }));
  rules.effect("flood", alter([](Tide& tide) { tide.height *= 10; }));
}

int vigour_of(const Bench& bench, Entity entity) {
  return bench.game.world().get<Vigour>(entity)->points;
}

TEST(Effects, last_their_time_and_hand_over_to_a_successor_unless_taken) {
  Bench bench([](Rules& rules) {
    rules.effect("burning", lasts(0.5s), followed_by("charred"));
    rules.effect("charred", lasts(0.2s));
    rules.role("a", on_start_of("burning", "1").then(says("lit")),
               on_end_of("burning", "2").then(says("out")),
               on_expiry_of("charred", "3").then(says("healed")));
  });
  bench.step(put("burning").on(group("pair")));
  bench.step(take("burning").from(named("bob")));
  bench.run_to(5);
  EXPECT_TRUE(bench.bears(bench.ann, "burning"));
  bench.step();
  EXPECT_TRUE(!bench.bears(bench.ann, "burning") && bench.bears(bench.ann, "charred"));
  bench.run_to(20);
  EXPECT_EQ(bench.log(),
            (Lines{"0 ann lit", "0 bob lit", "1 bob out", "5 ann out", "7 ann healed"}));
}

TEST(Effects, alter_in_order_of_definition_whichever_was_put_first) {
  Bench bench(define_spells);
  bench.step(put("doubled").on(named("ann")), put("blessed").on(group("pair")).strength(3));
  bench.step(put("doubled").on(named("bob")));
  EXPECT_EQ(vigour_of(bench, bench.ann), 23);
  EXPECT_EQ(vigour_of(bench, bench.bob), 43);
  EXPECT_EQ(bench.game.world().base<Vigour>(bench.bob)->points, 20);
}

TEST(Effects, a_system_that_writes_a_knob_has_the_base_and_the_next_reader_the_effective_value) {
  const auto grow = [](Query<Vigour> all, Lookup<const Vigour> same, Directory find,
                       Resource<Seen> seen) {
    all.each([](Vigour& vigour) { ++vigour.points; });
    seen->written = same.get(find.named("ann"))->points;
  };
  const auto read = [](Query<const Vigour> all, Directory find, Resource<Seen> seen) {
    seen->read = all.get<Vigour>(find.named("ann"))->points;
  };
  Bench bench(game_of(define_spells, {grow, read}));
  bench.step(put("doubled").on(named("ann")));
  bench.step();
  EXPECT_EQ(bench.game.world().resource<Seen>()->written, 12);
  EXPECT_EQ(bench.game.world().resource<Seen>()->read, 24);
  bench.step(take("doubled").from(named("ann")));
  EXPECT_EQ(vigour_of(bench, bench.ann), 13);
}

TEST(Effects, a_changed_filter_notices_what_an_effect_does) {
  const auto count = [](Query<Changed<Vigour>> changed, Resource<Seen> seen) {
    seen->read = static_cast<int>(changed.count());
  };
  Bench bench(game_of(define_spells, {count}));
  std::vector<int> counts;
  for (Tick tick = 0; tick < 13; ++tick) {
    tick == 1 ? bench.step(put("blessed").on(named("ann"))) : bench.step();
    counts.push_back(bench.game.world().resource<Seen>()->read);
  }
  EXPECT_EQ(counts, (std::vector{2, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0}));
}

TEST(Effects, on_the_world_alter_a_resource) {
  const auto rise = [](Resource<Tide> tide) { ++tide->height; };
  const auto read = [](Resource<const Tide> tide, Resource<Seen> seen) {
    seen->read = tide->height;
  };
  Bench bench(game_of(define_spells, {rise, read}));
  bench.step(put("flood").on(named("ann")));
  EXPECT_EQ(bench.game.world().resource<Seen>()->read, 2);
  bench.step(put("flood").on(the_world));
  EXPECT_EQ(bench.game.world().resource<Seen>()->read, 30);
  EXPECT_EQ(bench.game.world().resource<Tide>()->height, 30);
  EXPECT_EQ(bench.game.world().base_resource<Tide>()->height, 3);
  bench.step(take("flood").from(the_world));
  EXPECT_EQ(bench.game.world().resource<Tide>()->height, 4);
}

TEST(Effects, a_condition_reads_the_effective_value_whichever_system_notices) {
  const auto notice = [](Resource<Tide>, Query<Vigour> all, Notice<Poked> poked) {
    all.each([&](Entity entity, Vigour&) { poked({entity}); });
  };
  const auto report = [](Entity entity, Resource<const Tide> tide, Lookup<const Vigour> all) {
    return Say{fmt::format("{} {}", tide->height, all.get(entity)->points)};
  };
  Bench bench(game_of(
      [&](Rules& rules) {
        define_spells(rules);
        rules
            .role("b", on<Poked>("x").then(self.does(report)),
                  every_tick("y").then(self.does(report)))
            .played_by(named("ann"));
      },
      {notice}));
  bench.step(put("flood").on(the_world), put("doubled").on(named("ann")));
  bench.step(take("flood").from(the_world), take("doubled").from(named("ann")));
  EXPECT_EQ(bench.log(), (Lines{"0 ann 10 20", "0 ann 10 20", "1 ann 1 10", "1 ann 1 10"}));
}

TEST(Effects, a_hold_that_lapses_leaves_the_strength_that_was_put) {
  Bench bench([](Rules& rules) {
    rules.role("a");
    rules.effect("slow", alter([](Vigour& vigour, float strength) {
                   vigour.points -= static_cast<int>(strength);
                 }));
  });
  bench.step(put("slow").on(named("ann")).strength(1));
  bench.step(hold("slow").on(named("ann")).strength(9));
  EXPECT_EQ(vigour_of(bench, bench.ann), 1);
  bench.run_to(4);
  EXPECT_EQ(vigour_of(bench, bench.ann), 9);
}

TEST(Effects, a_short_hold_over_a_long_one_leaves_the_long_ones_strength) {
  Bench bench([](Rules& rules) {
    rules.effect("slow", alter([](Vigour& vigour, float strength) {
                   vigour.points -= static_cast<int>(strength);
                 }));
    rules.role("a", every(ticks(10), "x")
                        .when(self.has([](Time time) { return time.tick == 10; }))
                        .then(hold("slow").on(self).strength(2)));
  });
  bench.run_to(11);
  std::string story;
  for (Tick tick = 11; tick < 23; ++tick) {
    tick == 12 ? bench.step(hold("slow").on(named("ann")).strength(9)) : bench.step();
    story += std::to_string(10 - vigour_of(bench, bench.ann));
  }
  EXPECT_EQ(story, "299222222200");
}

TEST(Effects, ten_thousand_may_be_stacked_on_one_entity) {
  const auto bless = [](Time time, EffectWriter affects, Spawner spawner) {
    if (time.tick != 0) return;
    const Entity saint = spawner.create(Vigour{0}).name("saint");
    for (int i = 0; i < 10'000; ++i)
      affects.put(saint, "blessed", {.lasting = 100ms * (1 + i % 10)});
  };
  Bench bench(game_of(define_spells, {bless}));
  for (int left = 10'000; left >= 0; left -= 1000) {
    bench.step();
    EXPECT_EQ(vigour_of(bench, bench.game.world().named("saint")), left);
  }
}

TEST(Effects, a_hold_by_a_slow_rule_has_no_gaps_and_ends_when_the_rule_stops_firing) {
  Bench bench([](Rules& rules) {
    rules.effect("awake");
    rules.role(
        "a",
        every(0.25s, "coffee")
            .when(self.is(named("ann")) && self.has([](Time time) { return time.tick < 11; }))
            .then(hold("awake").on(self)),
        on_start_of("awake", "up").then(says("up")), on_end_of("awake", "down").then(says("down")));
  });
  bench.run_to(30);
  EXPECT_EQ(bench.log(), (Lines{"3 ann up", "15 ann down"}));
}

TEST(Effects, a_save_opens_in_a_build_that_has_dropped_or_changed_them) {
  Bench bench([](Rules& rules) {
    define_spells(rules);
    rules.role("gone").played_by(named("cat"));
  });
  bench.step(put("doubled").on(named("ann")), put("blessed").on(named("ann")));
  RunningGame tripled =
      reloaded(bench.game, game_of([](Rules& rules) {
                 rules.role("a");
                 rules.role("new", every_tick("x").then(says("here"))).played_by(the_world);
                 rules.effect("doubled", alter([](Vigour& vigour) { vigour.points *= 3; }));
               }));
  tripled.step().value();
  EXPECT_EQ(tripled.world().get<Vigour>(bench.ann)->points, 30);
  EXPECT_EQ(tripled.world().resource<Log>()->lines, Lines{"1 - here"});

  RunningGame plain = reloaded(bench.game, Game{{.tick_rate = 10}, stage("bench")});
  plain.step().value();
  EXPECT_EQ(plain.world().get<Vigour>(bench.ann)->points, 10);
}

TEST(Effects, a_system_that_names_an_unknown_one_is_stopped_with_the_nearest) {
  const auto slip = [](EffectWriter affects) { affects.put({}, "blesed"); };
  EXPECT_STOPS(Bench(game_of(define_spells, {slip})).step(), "Did you mean \"blessed\"");
}

}  // namespace
}  // namespace orrery::testing::sentences
