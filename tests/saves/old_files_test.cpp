// Files from an older shape of a game, and from each version of the format.
#include <numeric>

#include <orrery/codec/json.hpp>
#include <orrery/core/file.hpp>
#include <orrery/game/dump.hpp>
#include <orrery/saves/replay_player.hpp>
#include <orrery/saves/save.hpp>

#include "keep.hpp"
#include "support/files.hpp"

namespace keep {
using orrery::testing::contains;
using orrery::testing::program;
using orrery::testing::run;
using orrery::testing::Scratch;

std::string fixture(std::uint32_t version, std::string_view extension) {
  return orrery::testing::source_path(
      fmt::format("tests/saves/fixtures/format-{}.{}", version, extension));
}

constexpr Entity captain{0, 1};

struct OldFiles : ::testing::TestWithParam<std::uint32_t> {
  const std::string save = fixture(GetParam(), "save");
  const std::string replay = fixture(GetParam(), "replay");
  RunningGame running = RunningGame::start(game()).value();
  const World& world = running.world();
  const Scratch scratch;
};
INSTANTIATE_TEST_SUITE_P(Format, OldFiles, ::testing::Range(1U, file_format_version + 1));

TEST_P(OldFiles, still_give_their_fingerprints_in_a_program_of_the_old_game) {
  const auto last_line =
      fmt::format("tick 70 fingerprint {:016x}\n", SaveFile::read_info(save)->fingerprint);
  EXPECT_EQ(run({program("old-keep"), "--headless", "--load", save}).out, last_line);
  const auto replayed = run({program("old-keep"), "--headless", "--replay", replay});
  EXPECT_EQ(replayed.out, last_line);
  EXPECT_EQ(replayed.status, 0) << replayed.error;
}

TEST_P(OldFiles, load_with_fields_added_removed_renamed_and_retyped) {
  const Loaded loaded = load_game(running, save).value();
  EXPECT_EQ(running.tick(), 70U);
  EXPECT_EQ(running.beginning().seed, 5U);
  EXPECT_EQ(to_json(ValueView::of(*world.resource<Options>())), R"({"moat": true, "guards": 3})");
  // Seven ticks of rest.
  EXPECT_EQ(to_json(ValueView::of(*world.get<Health>(captain))),
            R"({"mood": "calm", "points": 37, "shield": 4})");
  EXPECT_EQ(world.get<Health>({2, 1})->mood, Mood::angry);
  EXPECT_EQ(world.get<Health>({3, 1})->mood, Mood::routed);
  EXPECT_EQ(std::get<Blade>(world.get<Guard>(captain)->weapon).sharpness, 7);
  const Guard& guard = *world.get<Guard>({3, 1});
  EXPECT_EQ(guard.name, "guard 2");
  EXPECT_EQ(guard.captain, captain);
  EXPECT_EQ(std::get<Bow>(guard.weapon).arrows, (List<int>{1, 2, 200}));
  EXPECT_EQ(world.get<Purse>(captain)->cents, 650);
  EXPECT_EQ(world.resource<Weather>()->wind, 9);
  EXPECT_EQ(running.world().spawn(Health{}), (Entity{4, 2}));
  EXPECT_EQ(loaded.notes,
            (std::vector<std::string>{
                R"(Health no longer has the field "armour", so its values are left out.)",
                "This build has no type Curse. Its data is kept as it is.",
                "This build has no type Haunted. Its data is kept as it is.",
                "This build has no type Omens. Its data is kept as it is."}));
}

TEST_P(OldFiles, each_event_is_seen_once_though_the_plugins_are_reordered) {
  load_game(running, save).value();
  ASSERT_EQ(world.resource<Ears>()->heard.size(), 69U);  // the last stroke is still on its way
  save_game(running, scratch / "again").value();
  load_game(running, scratch / "again").value();
  running.run(3).value();
  std::vector<int> strokes(73);
  std::iota(strokes.begin(), strokes.end(), 1);
  EXPECT_EQ(world.resource<Ears>()->heard, strokes);
}

TEST_P(OldFiles, data_of_unknown_types_follows_its_entity_and_is_written_back) {
  load_game(running, save).value();
  const Snapshot before = world.snapshot();
  running.world().despawn(captain);
  running.world().restore(before);
  running.world().set(captain, Spear{});
  running.run(5).value();
  save_game(running, scratch / "again").value();
  const std::uint64_t fingerprint = running.fingerprint();
  load_game(running, scratch / "again").value();
  EXPECT_EQ(running.fingerprint(), fingerprint);
  EXPECT_EQ(world.get<Purse>(captain)->cents, 650);  // and not upgraded twice

  const std::string curse =
      R"({"words": "begone", "strengths": [["cold", 0.25], ["fear", null]], "gods": ["Nox", ""]})";
  const std::string json = dump_json(SaveFile::read(scratch / "again")->state_as_stored().value());
  EXPECT_TRUE(contains(json, R"({"index": 0, "generation": 1}, "components": {"Curse": )" + curse));
  EXPECT_TRUE(contains(json, R"("Haunted": {})"));
  EXPECT_TRUE(contains(json, R"("Omens": {"seen": [)" + curse));
}

TEST_P(OldFiles, a_value_that_cannot_be_carried_is_named_and_the_game_is_untouched) {
  const auto refusal = [&](Migrations declared) {
    RunningGame other = RunningGame::start(game(std::move(declared))).value();
    other.run(3).value();
    const std::uint64_t before = other.fingerprint();
    const Error error = load_game(other, save).error();
    EXPECT_EQ(other.fingerprint(), before);
    EXPECT_EQ(error.exit_status(), 2);
    return error.text();
  };
  Migrations few;
  EXPECT_TRUE(contains(refusal(few), R"(no stage "yard")"));
  few.rename_stage("yard", "bailey").rename<Health>("Life");
  EXPECT_TRUE(
      contains(refusal(few), R"(.save: entity 0, Guard.weapon: unknown alternative "Sword")"));
  few.rename<Blade>("Sword");
  EXPECT_TRUE(contains(refusal(few), R"(entity 3, Health.mood: unknown enumerator "fleeing")"));
  EXPECT_TRUE(contains(
      refusal(migrations().upgrade(
          2, [](const Purse&) -> Result<Purse> { return Error{ErrorCode::fault, "no change."}; })),
      "entity 0, Purse: no change."));
  EXPECT_TRUE(
      contains(refusal(migrations().upgrade(
                   2, [](World&) -> Result<> { return Error{ErrorCode::fault, "no moat."}; })),
               "in the upgrade to version 2: no moat."));
}

TEST_P(OldFiles, upgrades_run_in_order_of_version_and_only_those_after_the_files) {
  const auto later = [] {
    return migrations()
        .upgrade(
            3, [](World& all) { all.edit<Purse>(captain, [](Purse& purse) { purse.cents += 1; }); })
        .upgrade(2, [](const Purse& purse) { return Purse{purse.cents * 10}; });
  };
  RunningGame third = RunningGame::start(game(later())).value();
  load_game(third, save).value();
  EXPECT_EQ(third.world().get<Purse>(captain)->cents, 6501);

  save_game(running, scratch / "first").value();
  load_game(third, scratch / "first").value();
  EXPECT_EQ(third.world().get<Purse>(captain)->cents, 2501);
  save_game(third, scratch / "third").value();
  EXPECT_TRUE(contains(load_game(running, scratch / "third").error().text(),
                       "a later version of the game"));
}

struct HealthBefore {
  std::int64_t points = 0;
  Mood mood = Mood::calm;
};

TEST_P(OldFiles, a_rename_still_counts_once_its_type_has_an_upgrade) {
  const auto tenfold = [](const HealthBefore& old) { return Health{old.mood, old.points * 10}; };
  RunningGame later = RunningGame::start(game(migrations().upgrade(2, tenfold))).value();
  load_game(later, save).value();
  EXPECT_EQ(later.world().get<Health>(captain)->points, 370);
}

TEST_P(OldFiles, an_init_system_that_was_added_since_does_not_run) {
  Game later = game();
  later.stages[0].systems.push_back(
      during(Phase::init, [](Resource<Tower> tower) { tower->rung = -99; }));
  RunningGame loading = RunningGame::start(later).value();
  load_game(loading, save).value();
  loading.step().value();
  EXPECT_EQ(loading.world().resource<Tower>()->rung, 71);
}

TEST_P(OldFiles, a_replay_opens_with_its_commands_migrated_and_says_where_play_departs) {
  // The Listener now hears a stroke in the tick that rings it.
  ReplayPlayer player = ReplayPlayer::open(replay).value();
  RunningGame played = player.start(game()).value();
  EXPECT_EQ(std::ranges::count(player.changes(), "the game's types"), 1);
  EXPECT_FALSE(player.departure()) << player.departure()->text();
  while (played.tick() < player.replay().last()) player.step(played).value();
  EXPECT_EQ(played.world().get<Purse>(captain)->cents, 650);
  EXPECT_EQ(played.world().get<Health>(captain)->points, 37);
  EXPECT_TRUE(
      contains(player.verdict().error().text(),
               "after tick 0, by tick 30. At tick 30, the resource Ears.heard[29] was recorded as "
               "nothing and is now 30."));

  const RunningGame later = player.start(game(migrations(), 1000), {}, 65).value();
  EXPECT_EQ(later.tick(), 60U);
  EXPECT_EQ(later.world().get<Health>(captain)->points, 37);
}

TEST(Migrations, that_cannot_be_right_keep_the_game_from_starting) {
  const auto mistake = [](Migrations declared) {
    return RunningGame::start(game(std::move(declared))).error().text();
  };
  EXPECT_TRUE(
      contains(mistake(Migrations().rename<Health>("hp", "pionts")), R"(Did you mean "points"?)"));
  EXPECT_TRUE(
      contains(mistake(Migrations().rename<Health>("shield", "points")), R"(still has "shield")"));
  EXPECT_TRUE(contains(mistake(Migrations().rename<Health>("Health")), "renamed to itself"));
  EXPECT_TRUE(
      contains(mistake(Migrations().rename<Health>("Life").rename<Guard>("Life")), "in two ways"));
  EXPECT_TRUE(contains(mistake(Migrations().upgrade(0, [](World&) {})), "Count from 1"));
  const RunningGame reusing =
      RunningGame::start(game(Migrations().rename<Health>("Purse"))).value();
  EXPECT_TRUE(contains(encode_game(reusing).error().text(), "Purse would not load as itself"));
}

}  // namespace keep
