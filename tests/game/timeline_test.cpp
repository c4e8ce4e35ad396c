#include <cmath>

#include <orrery/timeline/detail/pacer.hpp>
#include <orrery/timeline/script.hpp>
#include <orrery/timeline/timeline.hpp>

#include "walker.hpp"

namespace game_test {
using namespace std::chrono_literals;

Input random_input(Random& random) {
  Input input;
  for (const char* action : {"left", "right", "jump"}) {
    if (random.chance(0.4F)) input.held.push_back({action});
  }
  if (random.chance(0.1F)) input.commands.push_back(command(Leap{random.integer(-9, 9)}));
  if (random.chance(0.02F))
    input.commands.push_back(command(Travel{random.chance(0.5F) ? "cave" : "meadow"}));
  return input;
}

TEST(Timeline, seeking_equals_running_through_stage_changes_and_new_futures_in_any_budget) {
  for (const std::size_t budget : {0, 60'000, 100'000'000}) {
    RunningGame game = start_walker(200);
    Timeline timeline(game, budget);
    Random random{budget};
    std::vector<Input> inputs;
    for (int round = 0; round < 6; ++round) {
      inputs.resize(timeline.tick());
      for (int i = 0; i < 150; ++i)
        timeline.advance(inputs.emplace_back(random_input(random))).value();

      RunningGame straight = start_walker(200);
      std::vector<std::uint64_t> prints{straight.fingerprint()};
      for (const Input& input : inputs) {
        straight.step(input).value();
        prints.push_back(straight.fingerprint());
      }
      ASSERT_EQ(timeline.last(), inputs.size());
      for (int i = 0; i < 30; ++i) {
        const bool rewind = i % 10 != 0 && timeline.tick() > 0;
        const Tick target = rewind ? timeline.tick() - 1 : random.below(prints.size());
        timeline.seek(target).value();
        ASSERT_EQ(game.fingerprint(), prints[target]) << "budget " << budget << ", tick " << target;
        if (budget > 0) {
          ASSERT_LE(timeline.bytes(), budget);
        }
      }
    }
    EXPECT_EQ(timeline.keyframe_count() == 1, budget == 0);
    EXPECT_EQ(timeline.seek(timeline.last() + 1).error().code, ErrorCode::not_found);
  }
}

/// Its configuration comes from the World that it is installed in.
struct Omen : Plugin {
  void install(Setup& setup) override {
    const std::uint64_t sign =
        setup.world().resource<Random>()->state + setup.world().resource<Time>()->tick;
    setup.add([sign](Resource<Wanderer> seer) { seer->mood += sign; });
  }
};

TEST(Timeline, seeking_into_an_earlier_entry_gives_plugins_the_world_that_they_had_then) {
  const auto omens = [](const char* name) {
    return stage(name).plugins([](Plugins& plugins) { plugins.add<Omen>(); }).systems(travel);
  };
  RunningGame game = RunningGame::start(Game{{}, omens("a"), omens("b")}).value();
  Timeline timeline(game, 10'000'000);
  std::vector<std::uint64_t> prints{game.fingerprint()};
  for (const char* next : {"b", "b", "a", "b"}) {
    for (int i = 0; i < 21; ++i) {
      timeline.advance(i == 20 ? Input{{}, {command(Travel{next})}} : Input{}).value();
      prints.push_back(game.fingerprint());
    }
  }
  for (Tick tick = prints.size(); tick-- > 0;) {
    timeline.seek(tick).value();
    ASSERT_EQ(game.fingerprint(), prints[tick]) << tick;
  }
}

TEST(Timeline, rewinding_tick_by_tick_costs_about_one_step_each) {
  int steps = 0;
  const Game counted{
      {}, stage("a").systems([&](Resource<Tally> tally) { tally->steps = ++steps * 0; })};
  RunningGame game = RunningGame::start(counted).value();
  Timeline timeline(game, 100'000);
  for (int i = 0; i < 3000; ++i) timeline.advance({}).value();
  ASSERT_LT(timeline.keyframe_count(), 3000U / 16);
  steps = 0;
  for (Tick tick = 3000; tick-- > 0;) timeline.seek(tick).value();
  EXPECT_LT(steps, 2 * 3000);
}

TEST(Timeline, spaces_keyframes_by_8_ticks_at_first_and_large_ones_by_up_to_32) {
  const auto keyframes_with = [](std::size_t wanderers) {
    RunningGame game = RunningGame::start(Game{{}, stage("a").systems([](Query<Wanderer> all) {
                                                 all.each([](Wanderer& one) { ++one.mood; });
                                               })})
                           .value();
    game.world().spawn_many<Wanderer>(wanderers, [](std::size_t, Wanderer&) {});
    Timeline timeline(game, 1 << 30);
    for (int i = 0; i < 128; ++i) timeline.advance({}).value();
    return timeline.keyframe_count();
  };
  EXPECT_EQ(keyframes_with(10), 1U + 128 / 8);
  EXPECT_EQ(keyframes_with((1 << 20) / sizeof(Wanderer)), 1U + 128 / 32);
}

TEST(Timeline, goes_on_from_a_whole_state_after_a_failed_step) {
  RunningGame game = start_walker();
  Timeline timeline(game, 100'000);
  timeline.advance({}).value();
  EXPECT_FALSE(timeline.advance({{{"right"}}, {command(Travel{"nowhere"})}}));
  EXPECT_EQ(timeline.log().at(1).commands.size(), 1U);
  timeline.advance({{{"left"}}}).value();
  EXPECT_EQ(timeline.tick(), 2U);
  EXPECT_EQ(tally(game).x, -1);
  EXPECT_EQ(tally(game).steps, 2);
}

Result<Script> script_of(const Scratch& scratch, std::string_view yaml) {
  return Script::load(scratch.write("s.yaml", yaml),
                      std::vector<std::string>{"jump", "left", "right"});
}

TEST(Script, holds_taps_and_commands_fall_on_their_ticks) {
  const Scratch scratch;
  const Script script = script_of(scratch, R"(
- {tick: 9, release: left}
- {tick: 0, hold: right, until: 4}
- {tick: 2, tap: jump}
- {tick: 3, tap: [jump]}
- {tick: 6, hold: left}
- {tick: 10, command: Leap, with: {metres: 50}, player: 1}
)")
                            .value();
  EXPECT_EQ(script.end(), 11U);
  RunningGame game = start_walker();
  std::vector<int> places;
  while (game.tick() < 12) {
    game.step(script.at(game.tick())).value();
    places.push_back(tally(game).x);
  }
  EXPECT_EQ(places, (std::vector{1, 2, 3, 4, 4, 4, 3, 2, 1, 1, 101, 101}));
  EXPECT_EQ(tally(game).jumps, 2);
}

TEST(Script, mistakes_name_the_line) {
  const Scratch scratch;
  const auto error = [&](std::string_view yaml) { return script_of(scratch, yaml).error().text(); };
  EXPECT_TRUE(contains(error("- {tick: 1, tap: jump}\n- {tick: 2, tap: jupm}"),
                       R"(s.yaml:2:18: unknown action "jupm". Did you mean "jump"?)"));
  EXPECT_TRUE(contains(error("- {tap: jump}"), "needs a `tick`"));
  EXPECT_TRUE(contains(error("- {tick: 5, hold: left, until: 5}"), "later than `tick`"));
  EXPECT_TRUE(contains(error("- {tick: 5}"), "does nothing"));
  EXPECT_TRUE(contains(error("tick: 5"), "a script is a list"));
  const RunningGame game = start_walker();
  const auto check = [&](const EncodedCommand& encoded) { return game.check(encoded); };
  EXPECT_TRUE(contains(script_of(scratch, "\n- {tick: 5, command: Leap, with: {meters: 1}}")
                           ->check_commands(0, 9, check)
                           .error()
                           .text(),
                       R"(s.yaml:2:35: in the command Leap: unknown field "meters")"));
}

TEST(Script, tells_all_its_mistakes_at_once) {
  const Scratch scratch;
  const std::string text = script_of(scratch, R"(- {tick: 1, hold: lefft, tap: jupm}
- {tick: 2, tap: jump, tick: 3}
- {tick: 5})")
                               .error()
                               .text();
  for (const char* one : {"s.yaml:1:19: unknown action", "s.yaml:1:31: unknown action",
                          "s.yaml:2:24: \"tick\" is given twice", "s.yaml:3:3: this entry does"}) {
    EXPECT_TRUE(contains(text, one));
  }
  EXPECT_EQ(std::ranges::count(text, '\n'), 3);
}

TEST(Pacer, never_drifts) {
  Pacer pacer(60);
  int steps = 0;
  for (int frame = 0; frame < 3'600'000; ++frame) steps += pacer.advance(1ms);
  EXPECT_EQ(steps, 60 * 3600);
  EXPECT_EQ(pacer.advance(25ms), 1);
  EXPECT_EQ(pacer.fraction(), 0.5F);
}

TEST(Pacer, runs_at_any_tempo_either_way) {
  for (const double tempo : {0.001, -0.37, 1.5, -12.25, 1000.0}) {
    Pacer pacer(50);
    pacer.set_tempo(tempo);
    std::int64_t steps = 0;
    for (int frame = 0; frame < 10'000; ++frame) steps += pacer.advance(10ms);
    EXPECT_EQ(steps, std::llround(tempo * 5000));
  }
}

TEST(Pacer, catches_up_five_steps_at_most_and_forgets_the_rest) {
  Pacer pacer(100);
  EXPECT_EQ(pacer.advance(24h), 5);
  EXPECT_EQ(pacer.advance(0ms), 0);
  EXPECT_EQ(pacer.advance(-12500us), -2);
  EXPECT_EQ(pacer.fraction(), 0.75F);
}

}  // namespace game_test
