// --save, --load, --record and --check, through whole programs.
#include <csignal>

#include <orrery/app/app.hpp>
#include <orrery/core/file.hpp>
#include <orrery/input/actions.hpp>
#include <orrery/saves/replay.hpp>

#include "headless.hpp"

namespace orrery::testing {

std::vector<std::string> example_names() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(source_path("examples"))) {
    if (exists(entry.path() / "CMakeLists.txt")) names.push_back(entry.path().filename());
  }
  return names;
}

struct EveryExample : ::testing::TestWithParam<std::string> {
  /// With its demo script, if it has one.
  [[nodiscard]] static Outcome play(std::vector<std::string> flags) {
    const std::filesystem::path demo = program(GetParam()) + "-assets/demo.yaml";
    if (exists(demo)) flags.insert(flags.end(), {"--input", demo});
    return headless(GetParam(), flags);
  }
};
INSTANTIATE_TEST_SUITE_P(, EveryExample, ::testing::ValuesIn(example_names()),
                         [](const auto& one) { return one.param; });

TEST_P(EveryExample, passes_the_checks) {
  std::vector<std::string> flags{"--ticks", "300", "--check"};
  // All of them would take a minute. The example's own test checks a few ticks of those.
  if (GetParam() == "expanse") flags.insert(flags.end(), {"--set", "boxes=4000"});
  const Scratch scratch;
  const auto small = scratch.write(
      "small.yaml",
      "board: {side: 9, rows: [..~T, ....], relief: [[0, 9]], places: {a: [0, 0], b: [3, 0]}}");
  if (GetParam() == "topography") flags.insert(flags.end(), {"--set", "level=" + small.string()});
  const Outcome outcome = play(flags);
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.error;
  EXPECT_TRUE(contains(outcome.out, "ok     no NaN, under random input\ntick 300 fingerprint "));
}

TEST_P(EveryExample, saved_at_300_and_loaded_in_a_new_process_ends_as_an_unbroken_run) {
  const Scratch scratch;
  const Outcome unbroken = play({"--ticks", "600"});
  ASSERT_TRUE(unbroken.out.starts_with("tick 600 fingerprint "));
  ASSERT_EQ(play({"--ticks", "300", "--save", scratch / "s"}).status, 0);
  const Outcome resumed = play(
      {"--load", scratch / "s", "--ticks", "600", "--record", scratch / "r", "--threads", "3"});
  EXPECT_EQ(resumed.out, unbroken.out);
  EXPECT_EQ(resumed.error, "");
  const Outcome replayed = headless(GetParam(), {"--replay", scratch / "r"});
  EXPECT_EQ(replayed.out, unbroken.out);
  EXPECT_EQ(replayed.error, "");
}

TEST(Files, the_save_of_the_collision_example_is_in_mid_collision) {
  const Scratch scratch;
  ASSERT_EQ(headless("collision", {"--ticks", "300", "--save", scratch / "s"}).status, 0);
  EXPECT_TRUE(
      contains(run({program("orrery"), "inspect", scratch / "s"}).out, R"("touching": [{)"));
}

TEST(Files, a_cut_or_damaged_file_gets_status_2_and_one_message) {
  const Scratch scratch;
  ASSERT_EQ(headless("minimal",
                     {"--ticks", "9", "--save", scratch / "load", "--record", scratch / "replay"})
                .status,
            0);
  for (const std::string kind : {"load", "replay"}) {
    const std::string whole = read_file(scratch / kind).value();
    for (std::size_t at = 0; at < whole.size(); at += at + 1) {
      std::string flipped = whole;
      flipped[at] = static_cast<char>(~flipped[at]);
      for (const std::string& bytes : {whole.substr(0, at), flipped}) {
        const std::string file = scratch.write("bad", bytes);
        for (const Outcome& outcome : {headless("minimal", {"--" + kind, file}),
                                       run({program("orrery"), "inspect", file})}) {
          ASSERT_EQ(outcome.status, 2) << kind << at;
          ASSERT_TRUE(contains(outcome.error, file + ":"));
          ASSERT_EQ(std::ranges::count(outcome.error, '\n'), 1) << outcome.error;
        }
      }
    }
  }
}

TEST(Files, flags_neither_write_over_the_other_kind_of_file_nor_check_nothing_nor_run_for_ever) {
  const Scratch scratch;
  const Outcome first =
      headless("minimal", {"--ticks", "9", "--save", scratch / "s", "--record", scratch / "r"});
  EXPECT_TRUE(contains(headless("minimal", {"--record", scratch / "s"}).error, "it is a save"));
  EXPECT_TRUE(contains(headless("minimal", {"--dump", scratch / "r"}).error, "it is a replay"));
  EXPECT_TRUE(contains(headless("minimal", {"--record", "slot:a"}).error, "slots hold saves only"));
  EXPECT_TRUE(
      contains(headless("minimal", {"--load", scratch / "s", "--ticks", "9", "--check"}).error,
               "nothing to check"));
  EXPECT_EQ(headless("minimal", {"--replay", scratch / "r", "--tempo", "-1"}).out, first.out);
  const Outcome checked =
      headless("minimal", {"--load", scratch / "s", "--ticks", "20", "--check"});
  EXPECT_TRUE(checked.out.starts_with("Checking 11 ticks from tick 9\n"));
  EXPECT_EQ(checked.status, 0) << checked.out;
}

TEST(Files, slots_live_in_the_users_data_folder_and_can_be_listed) {
  const Scratch scratch;
  const std::vector<std::string> home{"XDG_DATA_HOME", "HOME=" + (scratch / "home").string()};
  const Outcome saved = headless("minimal", {"--ticks", "7", "--save", "slot:my game"}, home);
  EXPECT_TRUE(exists(scratch / "home/.local/share/orrery/Minimal/my%20game.save"));
  EXPECT_EQ(headless("minimal", {"--load", "slot:my game", "--save", "slot:my game"}, home).out,
            saved.out);
  const std::string listed = run({program("minimal"), "--slots"}, home).out;
  EXPECT_TRUE(contains(listed, "\n\"my game\" "));
  EXPECT_TRUE(contains(listed, "tick 7 in \"torus\"\n"));
  EXPECT_TRUE(contains(run({program("minimal"), "--slots"}, {"XDG_DATA_HOME=/nowhere"}).out,
                       "No saves in /nowhere/orrery/Minimal"));
}

TEST(Files, a_replay_of_a_changed_level_says_so_and_where_it_departs) {
  const Scratch scratch;
  std::filesystem::copy(source_path("examples/platformer/assets"), scratch / "assets");
  const std::string level = scratch / "assets/level.tmx";
  ASSERT_EQ(headless("platformer",
                     {"--set", "level=" + level, "--ticks", "20", "--record", scratch / "r"})
                .status,
            0);
  std::string text = read_file(level).value();
  scratch.write("assets/level.tmx", text + "\n");
  const Outcome harmless = headless("platformer", {"--replay", scratch / "r"});
  EXPECT_EQ(harmless.status, 0);
  EXPECT_TRUE(contains(harmless.error, "there is a change in the file " + level));

  scratch.write("assets/level.tmx",
                text.insert(text.find(" x=\"", text.find("<object ")) + 4, "1"));
  const Outcome departed = headless("platformer", {"--replay", scratch / "r"});
  EXPECT_EQ(departed.status, 1);
  EXPECT_TRUE(contains(departed.error, "play departs from it at tick 0. At tick 0, entity "));
}

int run_here(const Game& game, const std::vector<std::string>& flags) {
  std::vector<const char*> words{"game", "--headless", "--threads", "1"};
  for (const std::string& flag : flags) words.push_back(flag.c_str());
  return run_game(game, static_cast<int>(words.size()), words.data());
}

TEST(Files, a_replay_is_marked_with_its_games_source_but_not_with_its_line_endings) {
  const Scratch scratch;
  ASSERT_EQ(headless("minimal", {"--record", scratch / "r"}).status, 0);
  const std::string mark = '"' + Replay::read(scratch / "r")->info.identity.game + '"';
  const auto hash_of = [&](const std::string& source) {
    const std::string list = scratch.write("list", scratch.write("game.cpp", source).string());
    run({"cmake", "-DLIST=" + list, "-DVARIABLE=hash", "-DOUTPUT=" + (scratch / "out").string(),
         "-P", source_path("cmake/OrrerySourceHash.cmake")});
    return read_file(scratch / "out").value();
  };
  std::string source = read_file(source_path("examples/minimal/minimal.cpp")).value();
  EXPECT_TRUE(contains(hash_of(source), mark));
  EXPECT_TRUE(contains(hash_of(source.insert(source.find('\n'), "\r")), mark));
  EXPECT_FALSE(contains(hash_of(source.replace(source.find("< 300"), 5, "< 301")), mark));
}

struct Winnings {
  int points = 0;
};

TEST(Files, a_replay_from_other_code_says_so_and_gives_the_tick_at_which_it_departs) {
  const Scratch scratch;
  const auto run_version = [&](const char* source_hash, int prize, const std::string& flag) {
    const auto award = [prize](Time time, Resource<Winnings> score) {
      score->points += time.tick == 12 ? prize : 0;
    };
    detail::set_game_source_hash(source_hash);
    const int status =
        run_here(Game{{}, stage("a").systems(award)}, {"--ticks", "30", flag, scratch / "r"});
    detail::set_game_source_hash("");
    return status;
  };
  ASSERT_EQ(run_version("first", 5, "--record"), 0);
  ::testing::internal::CaptureStderr();
  EXPECT_EQ(run_version("second", 6, "--replay"), 1);
  EXPECT_TRUE(contains(
      ::testing::internal::GetCapturedStderr(),
      "play departs from it at tick 13. At tick 30, the resource orrery.Winnings.points was "
      "recorded as 5 and is now 6. Changed since: the game's code."));
}

TEST(Files, a_crash_leaves_a_replay_that_crashes_again) {
  GTEST_FLAG_SET(death_test_style, "fast");  // the child must write into this process's folder
  const Scratch scratch;
  const std::string script = scratch.write("in.yaml", "- {tick: 77, tap: fire}");
  const auto crash = [](Actions actions) {
    (void)(actions.held("fire") && std::raise(SIGKILL) == 0);
  };
  const auto misuse = [](Actions actions) { (void)(actions.held("fire") && actions.held("x")); };
  const auto game = [](auto system) {
    return Game{{}, stage("a").systems(system).controls({{"fire"}})};
  };
  const std::vector<std::string> recording{"--input", script,     "--ticks",
                                           "999",     "--record", scratch / "r"};

  EXPECT_EXIT(run_here(game(crash), recording), ::testing::KilledBySignal(SIGKILL), "");
  EXPECT_EQ(Replay::read(scratch / "r")->last(), 78U);
  EXPECT_EXIT(run_here(game(crash), {"--replay", scratch / "r"}),
              ::testing::KilledBySignal(SIGKILL), "crashed in tick 77");
  EXPECT_EXIT(run_here(game(crash), {"--check", "--record", scratch / "random"}),
              ::testing::KilledBySignal(SIGKILL), "");
  EXPECT_EXIT(run_here(game(crash), {"--replay", scratch / "random"}),
              ::testing::KilledBySignal(SIGKILL), "crashed in tick");
  EXPECT_EXIT(run_here(game(misuse), recording), ::testing::ExitedWithCode(1), "unknown action");
  EXPECT_EQ(Replay::read(scratch / "r")->fingerprints.back().tick, 77U);
}

TEST(Files, a_failed_check_gets_status_1_and_leaves_the_replay_of_its_input) {
  const Scratch scratch;
  const auto fussy = [](Actions actions) {
    return actions.held("fire") ? Error{ErrorCode::fault, "too hot."} : Result<>();
  };
  const Game game{{}, stage("a").systems(System("fussy", fussy)).controls({{"fire"}})};
  ::testing::internal::CaptureStdout();
  ::testing::internal::CaptureStderr();
  const int checked = run_here(game, {"--check", "--record", scratch / "r"});
  const int replayed = run_here(game, {"--replay", scratch / "r"});
  const std::string errors = ::testing::internal::GetCapturedStderr();
  EXPECT_TRUE(
      contains(::testing::internal::GetCapturedStdout(), "FAILED runs, under random input"));
  EXPECT_EQ(checked, 1);
  EXPECT_EQ(replayed, 1);
  EXPECT_TRUE(contains(errors, "the check \"runs\" failed."));
  EXPECT_TRUE(contains(errors, "fussy: too hot."));
}

}  // namespace orrery::testing
