// Walking, saving, losing the focus and resizing, in a real window.
#include "in_a_window.hpp"

namespace orrery::testing {

TEST_F(InAWindow, the_hero_walks_jumps_and_rewinds_on_vulkan_with_no_validation_message) {
  const std::string said = play({"--renderer", "gpu"}, [&] { walk_jump_and_rewind(); });
  EXPECT_TRUE(contains(said, "is drawn by"));
  EXPECT_EQ(std::ranges::count(said, '\n'), 1) << said;
}

TEST_F(InAWindow, so_it_does_in_someone_elses_level) {
  ORRERY_NEEDS_DATA("tiled");
  const std::string level = "level=" + data_path("tiled/arcade/tiled_maps/level_1.json").string();
  const std::string said =
      play({"--renderer", "gpu", "--set", level.c_str()}, [&] { walk_jump_and_rewind(); });
  EXPECT_EQ(std::ranges::count(said, '\n'), 1) << said;
}

TEST_F(InAWindow, with_no_vulkan_driver_it_says_so_and_plays_on_the_cpu) {
  for (const char* name : {"VK_ICD_FILENAMES", "VK_DRIVER_FILES"}) setenv(name, "none.json", 1);
  const std::string said = play({}, [&] { walk_jump_and_rewind(); });
  for (const char* name : {"VK_ICD_FILENAMES", "VK_DRIVER_FILES"}) unsetenv(name);
  EXPECT_TRUE(contains(said, "Drawing on the CPU, because Vulkan is not available"));
}

TEST_F(InAWindow, f5_and_f9_save_and_load_and_a_click_lands_in_the_world) {
  const std::string replay = home / "run.replay";
  play({"--record", replay.c_str()}, [&] {
    ASSERT_TRUE(ticks_pass(40));
    xdotool({"key", "Return"});  // Play, since the title cannot be saved
    ASSERT_TRUE(ticks_pass(60));
    const float start = seen.x;
    xdotool({"mousemove", "--window", window, "160", "5", "click", "3"});
    ASSERT_TRUE(eventually([&] { return seen.clicks == 1; }));
    EXPECT_NEAR(seen.click_x, seen.camera_x, 0.2F);

    xdotool({"key", "F5", "keydown", "Right"});
    ASSERT_TRUE(eventually([&] { return seen.x > start + 1; }));
    xdotool({"keyup", "Right", "key", "F9"});
    EXPECT_TRUE(eventually([&] { return seen.x == start; }));
  });
  EXPECT_EQ(SaveSlots::of_user(define_game().settings.title)->list().at(0).name, "quick");
  EXPECT_TRUE(contains(run({program("orrery"), "inspect", replay}).out, R"("button": "right")"));
}

TEST_F(InAWindow, losing_focus_releases_held_keys) {
  play({}, [&] {
    xdotool({"keydown", "Right"});
    ASSERT_TRUE(eventually([&] { return seen.right_held.load(); }));
    const std::string root = xdotool({"search", "--maxdepth", "0", "--name", ""});
    xdotool({"windowfocus", std::to_string(std::stol(root))});
    EXPECT_TRUE(eventually([&] { return !seen.right_held; }));
    xdotool({"keyup", "Right"});
  });
}

TEST_F(InAWindow, ticks_go_on_while_it_is_minimised_and_drawing_returns_at_its_new_size) {
  for (const char* renderer : {"gpu", "cpu"}) {
    seen.frames = 0;
    const std::string said = play({"--renderer", renderer}, [&] {
      // With no window manager, unmapping is what minimising comes to.
      xdotool({"windowunmap", "--sync", window});
      EXPECT_TRUE(eventually([&] {
        const int frames = seen.frames;
        return ticks_pass(20) && seen.frames == frames;
      }));
      xdotool({"windowmap", "--sync", window, "windowsize", window, "400", "250"});
      EXPECT_TRUE(eventually([&] { return seen.width == 400; }));
      EXPECT_TRUE(ticks_pass(10));
    });
    EXPECT_EQ(std::ranges::count(said, '\n'), 1) << said;
  }
}

TEST_F(InAWindow, a_guest_that_is_minimised_does_not_hold_its_match_up) {
  const std::string replay = home / "host.replay";
  const Process host({program("platformer"), "--headless", "--host", "0", "--record", replay});
  ASSERT_TRUE(eventually([&] { return contains(host.error(), ", for this machine"); }));
  const std::string port =
      std::to_string(std::stoi(host.error().substr(host.error().find(".1:") + 3)));
  const Process guest({program("platformer"), "--join", port, "--size", size, "--renderer", "cpu"});
  const auto confirmed = [&] {
    const Result<Replay> so_far = Replay::read(replay);
    return so_far ? so_far->last() : 0;
  };
  ASSERT_TRUE(eventually([&] { return confirmed() > 30; }));
  xdotool({"search", "--name", "Orrery", "windowunmap", "--sync"});
  EXPECT_TRUE(eventually([&, goal = confirmed() + 120] { return confirmed() > goal; }));
  EXPECT_FALSE(contains(host.error(), "dropped"));
}

TEST_F(InAWindow, a_tick_limit_ends_it_on_the_fingerprint_of_a_headless_run) {
  const Outcome windowed = run({program("platformer"), "--ticks", "20", "--size", "160x90"});
  EXPECT_TRUE(contains(windowed.error, "is drawn by"));
  EXPECT_TRUE(windowed.out.starts_with("tick 20 "));
  EXPECT_EQ(windowed.out, run({program("platformer"), "--ticks", "20", "--headless"}).out);
}

}  // namespace orrery::testing
