#include <benchmark/benchmark.h>

#include <orrery/core/random.hpp>
#include <orrery/game/running_game.hpp>
#include <orrery/rules/rules.hpp>

namespace orrery::bench::sentences {
namespace {

using namespace orrery::language;

struct Swiftness {
  float top = 4;
};
struct Nerves {
  Tick phase = 0;
};

constexpr std::size_t crowd = 100'000;

/// Each entity is always "fresh" or "weary", by turns of 5 s, and both alter a knob. Its rule tests
/// a component and an effect, and when it fires it puts a third effect on the same knob.
void define_crowd(Rules& rules) {
  const auto times = [](float factor) {
    return alter([factor](Swiftness& swiftness) { swiftness.top *= factor; });
  };
  rules.effect("fresh", lasts(5s), followed_by("weary"), times(2));
  rules.effect("weary", lasts(5s), followed_by("fresh"), times(0.5F));
  rules.effect("startled", lasts(0.1s), times(3));
  rules.effect("asleep");
  const auto is_due = [](const Nerves& nerves, Time time) {
    return nerves.phase == time.tick % 100;
  };
  rules.role("runner", every_tick("starts")
                           .when(self.has(is_due) && !self.bears("asleep"))
                           .then(put("startled").on(self)));
}

void spawn_crowd(Spawner spawner, Resource<Random> random, EffectWriter effects) {
  for (std::size_t i = 0; i < crowd; ++i) {
    const Entity runner = spawner.spawn(plays("runner"), Swiftness{}, Nerves{random->below(100)});
    effects.put(runner, "fresh", {.lasting = 1ms * (17 + i * 7919 % 5000)});
  }
}

void tick_rules(benchmark::State& state, bool recorded) {
  RunningGame game =
      RunningGame::start(Game{{}, stage("crowd").rules(define_crowd).spawn(spawn_crowd)}).value();
  game.run(30).value();
  Snapshot before;
  for ([[maybe_unused]] auto iteration : state) {
    if (recorded) before = game.world().snapshot();
    game.step().value();
  }

  double firings = 0;
  bool right = true;
  game.world().query<const Effects, const Swiftness>().each(
      [&](const Effects& effects, const Swiftness& swiftness) {
        const RunningEffect* startled = effects.find("startled");
        firings += startled != nullptr && startled->until == game.tick() + 5 ? 1 : 0;
        right &= effects.has("fresh") != effects.has("weary");
        right &= swiftness.top == (effects.has("fresh") ? 8.0F : 2.0F) * (startled ? 3.0F : 1.0F);
      });
  if (!right) state.SkipWithError("a knob does not follow from its effects");
  if (firings < 850 || firings > 1150) state.SkipWithError("not 1% of the rules fired");
  state.counters["entities"] = crowd;
  state.counters["firings"] = firings;
  state.counters["effect_changes"] =
      static_cast<double>(game.world().events<EffectChanged>().size());
}

struct SetOut {
  Entity entity;
};
struct Errand {
  Tick done = 0;
};
struct There {};

/// A stand-in for navigation: an errand takes from half a second to a second and a half.
void run_errands(Time time, Commands<SetOut> orders, Query<Errand> errands, Tell<There> there) {
  errands.each([&](Entity entity, const Errand& errand) {
    if (errand.done == time.tick) there(entity);
  });
  for (const auto& [order, player] : orders) {
    errands.get<Errand>(order.entity)->done =
        time.tick + 30 + (order.entity.index + time.tick) % 60;
    there.retract(order.entity);
  }
}

void define_sentries(Rules& rules) {
  rules.effect("alert");
  rules.plan(
      "sentry",
      choice(loop("look round")
                 .when(chance(0.002))
                 .then(hold("alert").on(self))
                 .timeout(0.5s)
                 .cooldown(2s),
             sequence(loop("walk").then(self.does(SetOut{})).until(self.is<There>()).timeout(3s),
                      loop("pause").timeout(0.5s))));
}

void tick_plans(benchmark::State& state) {
  constexpr std::size_t sentries = 10'000;
  const auto spawn = [](World& world) { world.spawn_many(sentries, follows("sentry"), Errand{}); };
  RunningGame game =
      RunningGame::start(
          Game{{}, stage("yard").rules(define_sentries).spawn(spawn).systems(run_errands)})
          .value();
  game.run(600).value();
  for ([[maybe_unused]] auto iteration : state) game.step().value();

  std::map<Name, std::size_t> doing;
  double begun = 0;
  game.world().query<const PlanState>().each([&](const PlanState& plan) {
    ++doing[plan.doing];
    begun += plan.since + 1 == game.tick() ? 1 : 0;
  });
  if (doing["look round"] + doing["walk"] + doing["pause"] != sentries ||
      doing["look round"] < 200 || doing["walk"] < 5000 || doing["pause"] < 2000) {
    state.SkipWithError("the sentries are not spread over their three loops");
  }
  state.counters["entities"] = sentries;
  state.counters["loops_begun"] = begun;
}

BENCHMARK_CAPTURE(tick_rules, plain, false)->Name("rules/100k")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(tick_rules, recorded, true)
    ->Name("rules/100k_recorded")
    ->Unit(benchmark::kMillisecond);
BENCHMARK(tick_plans)->Name("plans/10k")->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace orrery::bench::sentences
