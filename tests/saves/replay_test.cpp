#include <orrery/assets/store.hpp>
#include <orrery/codec/json.hpp>
#include <orrery/core/file.hpp>
#include <orrery/game/play_commands.hpp>
#include <orrery/saves/recorder.hpp>
#include <orrery/saves/replay_player.hpp>
#include <orrery/saves/save.hpp>

#include "fuzz/readers.hpp"
#include "menagerie.hpp"
#include "support/files.hpp"

namespace menagerie {
using orrery::testing::contains;
using orrery::testing::program;
using orrery::testing::run;

struct Replays : ::testing::Test {
  static void record_to(Recorder& recorder, RunningGame& running, Tick end,
                        const std::function<Input(Tick)>& input = input_at) {
    while (running.tick() < end) {
      recorder.before_step(running, input(running.tick())).value();
      running.step(input(running.tick())).value();
      recorder.after_step(running).value();
    }
  }

  std::string record(const Game& definition, Tick end, const std::string& name = "r",
                     const std::function<Input(Tick)>& input = input_at) const {
    RunningGame running = RunningGame::start(definition, {.asset_folder = scratch / ""}).value();
    Recorder recorder = Recorder::start(scratch / name, running).value();
    record_to(recorder, running, end, input);
    recorder.finish(running).value();
    save_game(running, scratch / (name + ".save")).value();
    return scratch / name;
  }

  RunningGame play(ReplayPlayer& player, const Game& definition) const {
    RunningGame running = player.start(definition, {.asset_folder = scratch / ""}).value();
    while (running.tick() < player.replay().last()) player.step(running).value();
    return running;
  }

  const orrery::testing::Scratch scratch;
};

TEST_F(Replays, enter_a_stage_that_has_been_renamed_since) {
  const std::string file =
      record(Game{{.title = "Two"}, stage("title"), stage("yard")}, 9, "r", [](Tick tick) {
        return tick == 3 ? Input{.commands = {command(EnterStage{"yard"})}} : Input{};
      });
  Migrations migrations;
  migrations.rename_stage("yard", "bailey");
  ReplayPlayer player = ReplayPlayer::open(file).value();
  EXPECT_EQ(play(player, Game{{.title = "Two"}, migrations, stage("title"), stage("bailey")})
                .stage()
                .name,
            "bailey");
}

TEST_F(Replays, are_whole_at_every_tick_of_recording_and_follow_rewinds_across_stages) {
  RunningGame running = RunningGame::start(game(), {.seed = 3}).value();
  play_to(running, 20);
  Recorder recorder = Recorder::start(scratch / "r", running).value();
  std::vector<GameState> past{running.state()};
  Random random{1};
  for (int round = 0; round < 40; ++round) {
    if (round % 4 == 3) {
      past.resize(1 + random.below(past.size()));
      running.restore(past.back()).value();
    }
    record_to(recorder, running, running.tick() + 1 + random.below(30),
              [&](Tick tick) { return input_at(tick + round); });
    past.push_back(running.state());
    if (round == 39) recorder.finish(running).value();

    ReplayPlayer player = ReplayPlayer::open(scratch / "r").value();
    ASSERT_EQ(player.replay().first(), 20U);
    ASSERT_EQ(player.replay().finished, round == 39);
    ASSERT_EQ(player.replay().fingerprint_at(running.tick()).value_or(running.fingerprint()),
              running.fingerprint());
    RunningGame again = player.start(game()).value();
    while (again.tick() < running.tick()) player.step(again).value();
    ASSERT_EQ(again.fingerprint(), running.fingerprint());
    ASSERT_TRUE(player.verdict());
    ASSERT_TRUE(player.changes().empty());
  }
}

TEST_F(Replays, have_a_fingerprint_for_each_tick_and_keyframes_to_begin_at) {
  ReplayPlayer player = ReplayPlayer::open(record(game(), 130)).value();
  RunningGame straight = RunningGame::start(game()).value();
  for (Tick tick = 0; tick <= 130; ++tick) {
    play_to(straight, tick);
    ASSERT_EQ(player.replay().fingerprint_at(tick), straight.fingerprint());
  }
  RunningGame late = player.start(game(), {}, 119).value();
  EXPECT_EQ(late.tick(), 60U);  // one each 30 seconds
  while (late.tick() < 130) player.step(late).value();
  EXPECT_EQ(late.fingerprint(), straight.fingerprint());
  EXPECT_EQ(player.keyframe(late, 0, 125).value()->tick, 120U);
  EXPECT_TRUE(contains(player.start(game(), {}, 131).error().text(), "ends at tick 130"));
}

/// It adds the number in a file to the census at tick 17.
Game with_rations() {
  Game changed = game();
  changed.stages[0].systems.emplace_back(
      [](Time time, Service<Assets> assets, Resource<Census> census) {
        const auto number = [](const std::filesystem::path& path) -> Result<int> {
          return std::stoi(*read_file(path));
        };
        if (time.tick == 17) census->fed += *assets->load("rations", number).value();
      });
  return changed;
}

TEST_F(Replays, with_other_content_say_so_and_give_the_tick_at_which_they_depart) {
  scratch.write("rations", "1000");
  ReplayPlayer player = ReplayPlayer::open(record(with_rations(), 40)).value();
  const int fed = play(player, with_rations()).world().resource<Census>()->fed;
  EXPECT_TRUE(player.verdict());
  scratch.write("rations", "1001");
  play(player, with_rations());
  EXPECT_TRUE(contains(
      player.verdict().error().text(),
      fmt::format(
          "play departs from it at tick 18. At tick 40, the resource Census.fed was recorded "
          "as {} and is now {}. Changed since: the file rations.",
          fed, fed + 1)));
}

namespace before {
struct Spark {
  int heat = 1;
};
}  // namespace before
namespace after {
struct Spark {
  int heat = 1;
  int color = 2;
};
}  // namespace after

template <class Spark>
Game sparking() {
  return Game{{}, stage("a").systems(System("spark", [](Time time, Emit<Spark> sparks) {
                if (time.tick == 9) sparks({});
              }))};
}

TEST_F(Replays, do_not_depart_when_a_type_that_no_keyframe_holds_gains_a_field) {
  ReplayPlayer player = ReplayPlayer::open(record(sparking<before::Spark>(), 20, "r", [](Tick) {
                          return Input();
                        })).value();
  play(player, sparking<after::Spark>());
  EXPECT_EQ(player.changes(), std::vector<std::string>{"the game's types"});
  EXPECT_TRUE(player.verdict());
}

TEST_F(Replays, that_are_cut_or_have_a_flipped_byte_are_refused) {
  const std::string whole = read_file(record(game(), 20)).value();
  for (std::size_t at = 0; at < whole.size(); ++at) {
    ASSERT_EQ(Replay::decode(whole.substr(0, at)).error().exit_status(), 2);
    std::string flipped = whole;
    flipped[at] = static_cast<char>(flipped[at] ^ 1 << at % 8);
    ASSERT_EQ(Replay::decode(flipped).error().exit_status(), 2);
  }
  EXPECT_EQ(Replay::decode(whole + "half a record")->last(), 20U);
  EXPECT_TRUE(contains(SaveFile::decode(whole).error().text(), "this is a replay, not a save"));
}

TEST_F(Replays, and_saves_that_are_changed_behind_right_checksums_never_crash_their_readers) {
  const std::string replay = record(game(), 55);
  Random random{1};
  for (const FileKind kind : {FileKind::save, FileKind::replay}) {
    const std::string open =
        fuzz::unseal(*read_file(kind == FileKind::save ? replay + ".save" : replay)).value();
    ASSERT_TRUE(fuzz::read_all(kind, open));
    int read = 0;
    for (int i = 0; i < 1000; ++i) {
      std::string changed = open;
      changed[random.below(open.size())] =
          static_cast<char>(random.chance(0.5F) ? random.below(9) : random.bits());
      read += fuzz::read_all(kind, changed) ? 1 : 0;
    }
    EXPECT_GT(read, 50);
    EXPECT_LT(read, 950);
  }
}

TEST_F(Replays, differ_in_a_program_without_the_game_by_tick_entity_field_and_writers) {
  const auto poking = [](Tick tick) { return tick == 4 ? Input{{{"poke"}}} : input_at(tick); };
  const std::string a = record(game(1), 5, "a");
  const std::string b = record(game(1), 5, "b", poking);
  const double weight =
      resume_game(game(), *SaveFile::read(a + ".save"))->game.world().get<Beast>({0, 1})->weight;
  const std::string line =
      fmt::format("At tick 5:\n  entity 0, Beast.weight: {} against {}; written by roam\n", weight,
                  weight + 0.75);
  for (const std::string suffix : {"", ".save"}) {
    const auto outcome = run({program("orrery"), "diff", a + suffix, b + suffix});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(contains(outcome.out, line));
    EXPECT_EQ(outcome.out.starts_with("the input at tick 4: "), suffix.empty());
    EXPECT_EQ(static_cast<bool>(contains(outcome.out, "The first tick that differs is 5.")),
              suffix.empty());
    EXPECT_EQ(run({program("orrery"), "diff", a + suffix, a}).out, "They agree.\n");
  }
  EXPECT_TRUE(run({program("orrery"), "diff", b + ".save", record(game(1), 9, "long")})
                  .out.starts_with("Their fingerprints differ at tick 5."));
  EXPECT_EQ(run({program("orrery"), "diff", a, scratch.write("cut", "OrreryRp")}).status, 2);
}

TEST_F(Replays, are_printed_as_json_in_a_program_without_the_game) {
  const std::string file = record(game(), 70);
  const auto outcome = run({program("orrery"), "inspect", file, "--tick", "61"});
  ASSERT_TRUE(parse_json(outcome.out)) << outcome.error;
  EXPECT_TRUE(contains(outcome.out, R"("keyframes": [0, 60, 70])"));
  EXPECT_TRUE(contains(
      outcome.out,
      R"({"tick": 11, "held": [], "commands": [{"type": "Feed", "player": 0, "with": {"meals": 11}}]})"));
  EXPECT_TRUE(contains(outcome.out, R"("tick": 60, "stage": "west")"));
  EXPECT_TRUE(contains(outcome.out, R"("kind": "wolf")"));
  EXPECT_TRUE(parse_json(run({program("orrery"), "inspect", file + ".save"}).out));
}

}  // namespace menagerie
