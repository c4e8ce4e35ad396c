// Branches, previews and cues.
#include <orrery/game/cue.hpp>
#include <orrery/game/preview.hpp>
#include <orrery/timeline/timeline.hpp>

#include "walker.hpp"

namespace game_test {

Input any_input(Random& random) {
  Input input;
  if (random.chance(0.3F)) input.held.push_back({"right"});
  if (random.chance(0.02F)) input.commands.push_back(command(Travel{"cave"}));
  return input;
}

std::uint64_t fingerprint_after(std::span<const Input> inputs) {
  RunningGame game = start_walker(30);
  for (const Input& input : inputs) game.step(input).value();
  return game.fingerprint();
}

TEST(Branches, agree_with_a_model_that_keeps_every_line_whole) {
  for (const std::size_t budget : {0, 40'000, 100'000'000}) {
    RunningGame game = start_walker(30);
    Timeline timeline(game, budget);
    Random random{budget};
    std::vector<std::vector<Input>> lines{{}};
    std::size_t line = 0;
    std::size_t now = 0;
    for (int round = 0; round < 200; ++round) {
      const std::uint64_t act = random.below(4);
      for (std::size_t left = act < 2 ? random.below(25) : 0; left > 0; --left, ++now) {
        const Input input = any_input(random);
        if (now < lines[line].size() && lines[line][now] != input) {
          std::vector<Input> past(lines[line].begin(), lines[line].begin() + static_cast<int>(now));
          lines.push_back(std::move(past));
          line = lines.size() - 1;
        }
        if (now == lines[line].size()) lines[line].push_back(input);
        timeline.advance(input).value();
      }
      if (act == 2) timeline.seek(now = random.below(lines[line].size() + 1)).value();
      if (act == 3) {
        timeline.return_to(line = random.below(lines.size())).value();
        now = lines[line].size();
      }
      ASSERT_EQ(timeline.branch(), line);
      ASSERT_EQ(timeline.branches().size(), lines.size());
      ASSERT_EQ(timeline.last(), lines[line].size());
      ASSERT_EQ(game.fingerprint(), fingerprint_after(std::span(lines[line]).first(now))) << round;
      ASSERT_LE(timeline.bytes(), std::max<std::size_t>(budget, 10'000));
    }
    EXPECT_GT(lines.size(), 10U);
    EXPECT_FALSE(timeline.return_to(lines.size()));
  }
}

struct Thud {
  int height = 0;
};

struct Hearing : ::testing::Test, CueListener {
  Hearing() { timeline.listen(this); }
  void play(const GivenCue& cue) override {
    log += fmt::format("{}/{}/{}={} ", cue.key.tick, cue.key.source.index, cue.key.ordinal,
                       cue.value.view().as<Thud>()->height);
  }
  std::string heard() { return std::exchange(log, ""); }

  /// A thud for each Leap, from an entity that is its player.
  static Stage drum(std::string name) {
    return stage(std::move(name))
        .spawn([](Cue<Thud> thud) { thud({99}); })
        .systems(
            [](Commands<Leap> leaps, Cue<Thud> thud) {
              for (const auto& [leap, player] : leaps)
                thud({leap.metres}, {static_cast<std::uint32_t>(player), 0});
            },
            travel);
  }
  static Input leaps(std::initializer_list<int> players) {
    Input input;
    for (const int player : players) input.commands.push_back(command(Leap{player}, player));
    return input;
  }

  std::string log;
  RunningGame game = RunningGame::start(Game{{}, drum("a"), drum("b")}).value();
  Timeline timeline{game, 1'000'000};
};

TEST_F(Hearing, seeking_and_previews_are_silent_and_play_that_goes_on_sounds_again) {
  timeline.advance(leaps({0, 1, 1})).value();
  EXPECT_EQ(heard(), "0/0/0=99 0/0/1=0 0/1/0=1 0/1/1=1 ");
  Input leaving = leaps({2});
  leaving.commands.push_back(command(Travel{"b"}));
  timeline.advance(leaving).value();
  timeline.advance({}).value();
  EXPECT_EQ(heard(), "1/2/0=2 2/0/0=99 ");

  for (const Tick tick : {2, 1, 0, 3, 1}) timeline.seek(tick).value();
  Preview(game).try_out(leaps({5}), 1, [](const World&) {}).value();
  EXPECT_EQ(heard(), "");
  timeline.advance(leaving).value();
  EXPECT_EQ(heard(), "1/2/0=2 ");
}

TEST(Preview, shows_where_a_move_would_lead_and_leaves_the_game_alone) {
  RunningGame game = start_walker(10);
  Preview preview(game);
  const auto path_of = [&](const Input& input) {
    std::vector<int> path;
    const std::uint64_t before = game.fingerprint();
    preview
        .try_out(input, 3, [&](const World& world) { path.push_back(world.resource<Tally>()->x); })
        .value();
    EXPECT_EQ(game.fingerprint(), before);
    return path;
  };
  EXPECT_EQ(path_of({{{"right"}}, {command(Leap{10})}}), (std::vector{11, 12, 13}));
  game.run(2, {{{"left"}}}).value();
  EXPECT_EQ(path_of({{}, {command(Travel{"cave"})}}), std::vector<int>());
  EXPECT_EQ(path_of({{{"left"}}}), (std::vector{-3, -4, -5}));
}

}  // namespace game_test
