#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include <orrery/check/gtest.hpp>
#include <orrery/core/file.hpp>
#include <orrery/game/dump.hpp>
#include <orrery/saves/slots.hpp>

#include "menagerie.hpp"
#include "support/files.hpp"

namespace menagerie {
using orrery::testing::contains;
using orrery::testing::Scratch;

TEST(Save, at_any_tick_has_the_future_of_an_unbroken_run) {
  const Scratch scratch;
  RunningGame unbroken = RunningGame::start(game(), {.seed = 9}).value();
  RunningGame broken = RunningGame::start(game(77), {.seed = 1}).value();
  const World* world = &broken.world();
  while (unbroken.tick() < 110) {
    save_game(unbroken, scratch / "s").value();
    ASSERT_EQ(load_game(broken, scratch / "s")->notes.size(), 0U);
    ASSERT_EQ(dump_json(broken), dump_json(unbroken));
    // Without the game's code, too.
    ASSERT_EQ(dump_json(SaveFile::read(scratch / "s")->state_as_stored().value()),
              dump_json(unbroken));
    play_to(unbroken, unbroken.tick() + 1);
    play_to(broken, unbroken.tick());
    ASSERT_EQ(broken.fingerprint(), unbroken.fingerprint());
  }
  EXPECT_EQ(&broken.world(), world);
  EXPECT_GT(world->resource<Census>()->roars, 10);
}

TEST(Save, keeps_an_action_held_under_its_new_name) {
  const auto with = [](const char* action, Migrations migrations) {
    const Game game{
        {}, std::move(migrations), stage("bed").controls({{action, {Key::a}}, {"rise", {Key::b}}})};
    return RunningGame::start(game).value();
  };
  const Scratch scratch;
  RunningGame old = with("rest", {});
  old.run(2, {.held = {{"rest", 0, false, 50}, {"rise"}}}).value();
  save_game(old, scratch / "s").value();
  RunningGame loaded = with("sleep", Migrations().rename_action("rest", "sleep"));
  load_game(loaded, scratch / "s").value();
  RunningGame unbroken = with("sleep", {});
  unbroken.run(2, {.held = {{"sleep", 0, false, 50}, {"rise"}}}).value();
  EXPECT_TRUE(same_world(loaded.world(), unbroken.world()));
}

TEST(Save, of_a_world_alone_keeps_pages_of_rows_and_retired_slots) {
  const Scratch scratch;
  World world;
  for (int i = 0; i < 65'535; ++i) world.despawn(world.spawn(Asleep{}));
  world.spawn_many<Beast, Lore>(2500, [](std::size_t i, Beast& beast, Lore& lore) {
    beast.weight = static_cast<double>(i);
    lore.story = std::to_string(i);
  });
  const Entity bare = world.spawn();
  for (std::uint32_t index = 5; index < 2000; index += 3) world.despawn({index, 1});
  save_world(world, scratch / "w").value();
  World loaded;
  loaded.spawn(Asleep{});
  load_world(loaded, scratch / "w").value();
  EXPECT_TRUE(same_world(world, loaded));
  EXPECT_EQ(loaded.fingerprint(), world.fingerprint());
  EXPECT_TRUE(loaded.alive(bare));
  for (int i = 0; i < 1000; ++i) ASSERT_EQ(loaded.spawn(), world.spawn());
}

TEST(Save, a_stage_runs_its_loaded_section_in_place_of_its_spawn_section) {
  const Scratch scratch;
  bool refuse = false;
  const Game counting{{},
                      stage("a")
                          .spawn([](Resource<Census> census) { ++census->fed; })
                          .loaded([&](Resource<Census> census) -> Result<> {
                            ++census->roars;
                            return refuse ? Error{ErrorCode::fault, "not today."} : Result<>();
                          })};
  RunningGame running = RunningGame::start(counting).value();
  const View view{{{.camera = {.height = 42}, .aimed = true}}};
  save_game(running, scratch / "s", &view).value();
  EXPECT_EQ(load_game(running, scratch / "s")->view->feeds[0].camera.height, 42);
  EXPECT_EQ(running.world().resource<Census>()->fed, 1);
  EXPECT_EQ(running.world().resource<Census>()->roars, 1);
  running.run(4).value();
  refuse = true;
  EXPECT_TRUE(contains(load_game(running, scratch / "s").error().text(), "not today."));
  EXPECT_EQ(running.tick(), 4U);
}

TEST(Save, every_truncation_and_every_flipped_byte_is_refused) {
  RunningGame running = RunningGame::start(game()).value();
  play_to(running, 60);
  const std::string whole = encode_game(running).value();
  ASSERT_TRUE(SaveFile::decode(whole));
  for (std::size_t at = 0; at < whole.size(); ++at) {
    ASSERT_EQ(SaveFile::decode(whole.substr(0, at)).error().exit_status(), 2);
    std::string flipped = whole;
    flipped[at] = static_cast<char>(flipped[at] ^ 1 << at % 8);
    ASSERT_EQ(SaveFile::decode(flipped).error().exit_status(), 2);
  }
  EXPECT_FALSE(SaveFile::decode(whole + "x"));
  EXPECT_EQ(SaveFile::decode(whole, 2000).error().code, ErrorCode::too_large);
}

TEST(Save, a_process_killed_while_saving_leaves_the_old_save_or_the_new) {
  const Scratch scratch;
  std::vector<RunningGame> states;
  for (const int beasts : {300, 900}) states.push_back(RunningGame::start(game(beasts)).value());
  // The kills are spread over as long as a save takes in this build.
  const auto begun = std::chrono::steady_clock::now();
  save_game(states[1], scratch / "s").value();
  const auto span = std::chrono::duration_cast<std::chrono::microseconds>(
                        std::chrono::steady_clock::now() - begun) +
                    std::chrono::milliseconds(1);
  Random random{1};
  std::set<std::uint64_t> seen;
  for (int kills = 0; kills < 200; ++kills) {
    std::array<int, 2> saved{};
    ASSERT_EQ(pipe(saved.data()), 0);
    const pid_t child = fork();
    ASSERT_GE(child, 0);
    if (child == 0) {
      int i = kills;
      while (save_game(states[i % 2], scratch / "s") && write(saved[1], "x", 1) == 1) ++i;
      _exit(1);
    }
    close(saved[1]);
    char one = 0;
    EXPECT_EQ(read(saved[0], &one, 1), 1);
    usleep(random.below(span.count()));
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
    close(saved[0]);
    seen.insert(resume_game(game(), SaveFile::read(scratch / "s").value())->game.fingerprint());
  }
  EXPECT_EQ(seen, (std::set{states[0].fingerprint(), states[1].fingerprint()}));

  // What the killed ones were writing goes with the first save an hour later.
  const auto files = [&] {
    return std::distance(std::filesystem::directory_iterator(scratch / ""), {});
  };
  EXPECT_GT(files(), 1);
  for (const auto& entry : std::filesystem::directory_iterator(scratch / "")) {
    last_write_time(entry, entry.last_write_time() - std::chrono::hours(2));
  }
  save_game(states[0], scratch / "s").value();
  EXPECT_EQ(files(), 1);
}

TEST(Save, a_full_disk_is_reported_and_the_old_save_stays) {
  const Scratch scratch;
  const RunningGame small = RunningGame::start(game()).value();
  const RunningGame large = RunningGame::start(game(5000)).value();
  EXPECT_TRUE(contains(save_game(small, "/dev/full").error().text(),
                       "/dev/full: cannot write the file: No space left"));

  save_game(small, scratch / "s").value();
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit tight{8000, before.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  const Result<> outcome = save_game(large, scratch / "s");
  setrlimit(RLIMIT_FSIZE, &before);
  EXPECT_EQ(outcome.error().code, ErrorCode::cannot_write);
  EXPECT_EQ(outcome.error().place.file, scratch / "s");
  EXPECT_EQ(SaveFile::read(scratch / "s")->info().fingerprint, small.fingerprint());
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch / ""), {}), 1);
}

TEST(Save, goes_through_a_link_and_keeps_the_files_permissions) {
  namespace fs = std::filesystem;
  const Scratch scratch;
  fs::permissions(scratch.write("real", "old"), fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink(scratch / "real", scratch / "link");
  save_game(RunningGame::start(game()).value(), scratch / "link").value();
  EXPECT_TRUE(fs::is_symlink(scratch / "link"));
  EXPECT_TRUE(SaveFile::read(scratch / "real"));
  EXPECT_EQ(fs::status(scratch / "real").permissions(),
            fs::perms::owner_read | fs::perms::owner_write);
}

TEST(Slots, take_any_name_stay_in_their_folder_and_list_damaged_files_too) {
  const Scratch scratch;
  const SaveSlots slots(scratch / "a/b");
  EXPECT_TRUE(slots.list().empty());
  RunningGame running = RunningGame::start(game()).value();
  const std::vector<std::string> names{"../up", "100%", "Über", "one", "One"};
  for (const std::string& name : names) {
    running.step().value();
    slots.save(running, name).value();
  }
  scratch.write("a/b/broken.save", "Orrery");
  scratch.write("a/b/notes.txt", "");
  std::map<std::string, Tick> ticks;
  for (const SaveSlot& slot : slots.list()) ticks[slot.name] = slot.info ? slot.info->tick : 0;
  EXPECT_EQ(ticks,
            (std::map<std::string, Tick>{
                {"../up", 1}, {"100%", 2}, {"Über", 3}, {"one", 4}, {"One", 5}, {"broken", 0}}));
  EXPECT_EQ(slots.path_of("../One")->filename(), "%2E%2E%2F%4Fne.save");
  slots.load(running, "100%").value();
  EXPECT_EQ(running.tick(), 2U);
  EXPECT_FALSE(slots.save(running, ""));
  EXPECT_FALSE(slots.save(running, std::string(300, 'a')));
  EXPECT_EQ(slots.load(running, "two").error().code, ErrorCode::not_found);
}

}  // namespace menagerie
