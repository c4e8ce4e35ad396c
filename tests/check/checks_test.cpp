// Each check, proved on a game that breaks the law in just the way that it looks for.
#include <unistd.h>

#include <chrono>
#include <cmath>
#include <ctime>

#include <orrery/check/gtest.hpp>
#include <orrery/core/jobs.hpp>
#include <orrery/core/log.hpp>
#include <orrery/core/simd.hpp>
#include <orrery/game/cue.hpp>

#include "saves/menagerie.hpp"
#include "support/files.hpp"

namespace check_test {
using namespace orrery;
using orrery::testing::contains;

struct Meter {
  int steady = 0;
  std::int64_t reading = 0;
};
struct Ratio {
  float value = 1;
};
struct Divide {
  int by = 1;
};
struct Chime {};

constexpr Entity victim{2, 1};

void count(Query<Meter> meters) {
  meters.each([](Meter& meter) { ++meter.steady; });
}

/// It spreads a fault to a lower entity, which a report must not be misled by.
void echo(Lookup<Meter> meters) { meters.get({0, 1})->reading = meters.get(victim)->reading; }

void place_meters(World& world) { world.spawn_many(4, Meter{}, Ratio{}); }

Game with(System culprit, System also_at_spawn = [] {}) {
  return Game{{},
              stage("a")
                  .spawn(place_meters, std::move(also_at_spawn))
                  .systems(count, std::move(culprit), echo)
                  .controls({{"fire"}})};
}

/// From tick 20 on, it writes what `source` gives into the victim.
template <class Source>
System reading(Source source) {
  return System("culprit", [source](Time time, Lookup<Meter> meters) {
    const std::int64_t value = source();
    if (time.tick >= 20) meters.get(victim)->reading = value;
  });
}

const CheckSettings short_run{.ticks = 60, .random_input = false, .wait_for_clock = false};

CheckFailure failure_of(Check check, const Game& game, const CheckSettings& settings = short_run) {
  const CheckReport report = run_checks(game, settings, {&check, 1}).value();
  if (report.first_failure() != nullptr) return *report.first_failure()->failure;
  ADD_FAILURE() << name_of(check) << " passed";
  return {};
}

void expect_blame(const CheckFailure& failure) {
  EXPECT_GE(failure.tick, 20U);
  EXPECT_EQ(failure.system, "culprit");
  ASSERT_TRUE(failure.difference);
  EXPECT_EQ(failure.difference->place(), "entity 2, Meter.reading");
  EXPECT_NE(failure.difference->first, failure.difference->second);
}

constexpr std::array comparing{
    Check::deterministic,    Check::causal,   Check::order_free,    Check::isolated,
    Check::silent_backwards, Check::rollback, Check::save_and_load, Check::caches};

TEST(Checks, pass_on_a_sound_game_with_stages_commands_and_every_kind_of_field) {
  const CheckReport report =
      run_checks(menagerie::game(), {.ticks = 120, .input = menagerie::input_at}).value();
  EXPECT_EQ(report.first_failure(), nullptr) << report.text();
  EXPECT_EQ(report.outcomes.size(), 2 * all_checks.size());
}

TEST(Checks, each_catches_a_static_counter_and_the_wall_clock) {
  static std::int64_t counter = 0;
  const Game counting = with(reading([] { return ++counter; }));
  const Game timed =
      with(reading([] { return std::chrono::steady_clock::now().time_since_epoch().count(); }));
  for (const Check check : comparing) {
    SCOPED_TRACE(name_of(check));
    expect_blame(failure_of(check, counting));
    expect_blame(failure_of(check, timed));
  }
  counter = 0;
  EXPECT_EQ(failure_of(Check::deterministic, counting).text(),
            "at tick 20, in a second run\n"
            "  system: culprit\n"
            "  where:  entity 2, Meter.reading\n"
            "  values: 21 in the plain run, and 81 in this one\n"
            "  All state must be in the World: look for a static variable, a member of a plugin, "
            "or a clock.");
  EXPECT_FALSE(passes_checks(counting));
}

struct Hoarder : Plugin {
  void install(Setup& setup) override {
    setup.add(reading([this] { return ++ticks; }));
  }
  std::int64_t ticks = 0;
};

TEST(Checks, state_in_a_plugin_survives_a_second_run_but_no_travel_in_time) {
  const Game game{{},
                  stage("a")
                      .plugins([](Plugins& plugins) { plugins.add<Hoarder>(); })
                      .spawn(place_meters)
                      .systems(echo)};
  for (const Check check : {Check::deterministic, Check::isolated, Check::caches}) {
    EXPECT_TRUE(passes(check, game, short_run));
  }
  for (const Check check : {Check::causal, Check::order_free, Check::silent_backwards,
                            Check::rollback, Check::save_and_load}) {
    SCOPED_TRACE(name_of(check));
    expect_blame(failure_of(check, game));
  }
}

TEST(Checks, deterministic_catches_threads_and_vector_widths) {
  const CheckFailure threads = failure_of(Check::deterministic, with(reading(available_threads)));
  expect_blame(threads);
  EXPECT_EQ(threads.how, "on 2 threads");
  const CheckFailure width =
      failure_of(Check::deterministic, with(reading([] { return simd() == Simd::none; })));
  expect_blame(width);
  EXPECT_EQ(width.how, "with --simd none");
  EXPECT_EQ(simd(), Simd::native);
}

TEST(Checks, isolated_catches_a_static_that_each_start_resets) {
  static std::int64_t shared = 0;
  const Game game = with(reading([] { return ++shared; }), [] { shared = 0; });
  EXPECT_TRUE(passes(Check::deterministic, game, short_run));
  expect_blame(failure_of(Check::isolated, game));
}

TEST(Checks, causal_catches_input_that_is_remembered_from_a_future_that_was_dropped) {
  static bool fired = false;
  const System culprit("culprit", [](Time time, Actions actions, Lookup<Meter> meters) {
    if (time.tick >= 20) meters.get(victim)->reading = fired;
    fired |= actions.held("fire");
  });
  const Game game = with(culprit, [] { fired = false; });
  for (const Check check : {Check::deterministic, Check::order_free, Check::rollback}) {
    EXPECT_TRUE(passes(check, game, short_run));
  }
  expect_blame(failure_of(Check::causal, game));
}

TEST(Checks, caches_catches_state_in_a_cache) {
  const Game game =
      with(System("culprit", [](Time time, Cache<Meter> memory, Lookup<Meter> meters) {
        if (time.tick >= 20) meters.get(victim)->reading = ++memory->reading;
      }));
  EXPECT_TRUE(passes(Check::deterministic, game, short_run));
  expect_blame(failure_of(Check::caches, game));
}

TEST(Checks, silent_backwards_catches_an_effect_that_is_not_a_cue) {
  const auto chiming = [](Time time, Cue<Chime> chime) {
    if (time.tick == 33) chime({});
  };
  EXPECT_TRUE(passes_checks(with(chiming), short_run));
  const CheckFailure failure = failure_of(Check::silent_backwards, with([](Time time) {
                                            if (time.tick == 33) notify("ding");
                                          }));
  EXPECT_EQ(failure.tick, 33U);
  EXPECT_TRUE(contains(failure.advice, R"(printed "ding" again)"));
}

TEST(Checks, blame_a_deferred_change_and_a_spawn_function) {
  static int calls = 0;
  for (const int in_run : {0, 1}) {
    calls = 0;
    const CheckFailure failure =
        failure_of(Check::deterministic, with(System("reaper", [=](Time time, Changes changes) {
                     if (time.tick == 5 && calls++ == in_run) changes.remove<Ratio>(victim);
                   })));
    EXPECT_EQ(failure.tick, 5U);
    EXPECT_EQ(failure.system, "reaper");
    EXPECT_EQ(failure.difference->place(), "entity 2, Ratio");
  }
  const CheckFailure failure = failure_of(
      Check::deterministic,
      with([] {}, System("seed", [](Resource<Meter> meter) { meter->steady = ++calls; })));
  EXPECT_EQ(failure.tick, std::nullopt);
  EXPECT_EQ(failure.system, "seed");
  EXPECT_EQ(failure.difference->place(), "the resource Meter.steady");
}

TEST(Checks, random_commands_find_a_nan_and_an_error_that_plain_play_never_meets) {
  const Game dividing = with(System("divide", [](Commands<Divide> orders, Lookup<Ratio> ratios) {
    for (const auto& order : orders)
      ratios.get(victim)->value =
          static_cast<float>(order.value.by) / static_cast<float>(order.value.by);
  }));
  EXPECT_TRUE(passes_checks(dividing, short_run));
  const CheckFailure nan = failure_of(Check::no_nan, dividing, {});
  EXPECT_EQ(nan.system, "divide");
  EXPECT_EQ(nan.difference->text(), R"(entity 2, Ratio.value: 1 against "nan")");
  EXPECT_EQ(nan.input.at(*nan.tick).commands.back().json, R"({"by": 0})");

  const CheckReport report =
      run_checks(with(System("fussy", [](Actions actions) {
        return actions.held("fire") ? Error{ErrorCode::fault, "too hot."} : Result<>();
      }))).value();
  EXPECT_TRUE(contains(report.text(), "ok     no NaN\nFAILED runs, under random input: at tick"));
  EXPECT_TRUE(contains(report.text(), "fussy: too hot."));
}

TEST(Checks, same_world_tells_the_order_of_rows_when_all_values_agree) {
  World a;
  place_meters(a);
  World b(a.snapshot());
  b.remove<Ratio>({0, 1});
  EXPECT_TRUE(
      contains(same_world(a, b).message(), R"(entity 0, Ratio: {"value": 1} against nothing)"));
  b.set({0, 1}, Ratio{});
  EXPECT_TRUE(contains(same_world(a, b).message(),
                       "place 0 in the order of rows: entity 0 against entity 3"));
}

TEST(Checks, deterministic_catches_a_clock_of_whole_seconds_and_a_value_drawn_once) {
  expect_blame(failure_of(Check::deterministic, with(reading([] { return std::time(nullptr); })),
                          {.ticks = 30}));
  const CheckFailure once = failure_of(Check::deterministic, with(reading([] {
                                         static const std::int64_t first = getpid();
                                         return first;
                                       })));
  expect_blame(once);
  EXPECT_EQ(once.how, "in a new process");
  EXPECT_EQ(once.tick, 20U);
}

TEST(Checks, a_static_that_the_spawn_section_sets_does_not_survive_a_new_process_or_another_seed) {
  static std::int64_t wind = 0;
  const Game game = with(reading([] { return wind; }),
                         [](Resource<Random> random) { wind = random->integer(1, 1'000'000); });
  const CheckFailure loaded = failure_of(Check::save_and_load, game);
  expect_blame(loaded);
  EXPECT_EQ(loaded.how, "after a save was loaded in a new process");
  EXPECT_EQ(loaded.difference->second, "0");
  expect_blame(failure_of(Check::isolated, game));
}

TEST(Checks, blame_the_system_that_leaves_a_stage_when_it_should_not) {
  static int calls = 0;
  const System leave("leave", [](Time time, Stages stages) {
    if (time.tick == 5 && calls++ == 1) stages.enter("b");
  });
  const CheckFailure failure = failure_of(
      Check::deterministic, Game{{}, stage("a").systems(leave), stage("b").spawn(place_meters)});
  EXPECT_EQ(failure.system, "leave");
  EXPECT_EQ(failure.difference->text(), R"(the stage: "a" against "b")");
}

}  // namespace check_test
