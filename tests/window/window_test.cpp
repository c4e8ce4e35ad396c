// The platformer in a real window, with real key presses. A system and a painter added to it let
// the test wait for what should happen, and never for a length of time.
#include <thread>

#include "play.hpp"
#include "support/display.hpp"

namespace orrery::testing {

struct Seen {
  std::atomic<int> steps = 0;
  std::atomic<bool> right_held = false;
  std::atomic<int> frames = 0;
  std::atomic<int> width = 0;
  std::atomic<Tick> tick = 0;
  std::atomic<float> x = 0;
  std::atomic<float> y = 0;
  std::atomic<float> highest = 0;
  std::atomic<float> camera_x = 0;
  std::atomic<float> click_x = 0;
  std::atomic<int> clicks = 0;
};

class InAWindow : public ::testing::Test {
 protected:
  /// Runs the game on this thread, and `player` on another. Gives what the game said.
  std::string play(std::vector<const char*> flags, const std::function<void()>& player) {
    std::filesystem::current_path(source_path("examples/platformer/assets"));
    setenv("ORRERY_VULKAN_VALIDATION", "1", 1);
    flags.insert(flags.begin(), {"platformer", "--size", "320x180"});
    std::atomic<bool> ended = false;
    ::testing::internal::CaptureStderr();
    std::thread hands([&] {
      EXPECT_TRUE(eventually([&] { return seen.frames > 0 || ended; }));
      if (ended) return;
      window = std::to_string(std::stol(xdotool({"search", "--name", "Orrery"})));
      xdotool({"windowfocus", "--sync", window});
      player();
      xdotool({"windowfocus", "--sync", window});
      xdotool({"key", "shift+Escape"});
    });
    EXPECT_EQ(run_game(watched_game(), static_cast<int>(flags.size()), flags.data()), 0);
    ended = true;
    hands.join();
    return ::testing::internal::GetCapturedStderr();
  }

  static std::string xdotool(std::vector<std::string> words) {
    words.insert(words.begin(), "xdotool");
    const Outcome outcome = run(words);
    EXPECT_EQ(outcome.status, 0) << outcome.error;
    return outcome.out;
  }

  bool ticks_pass(int count) {
    return eventually([&, goal = seen.steps + count] { return seen.steps >= goal; });
  }

  void walk_jump_and_rewind() {
    ASSERT_TRUE(ticks_pass(40));
    const Tick standing_at = seen.tick;
    const Vec2 start{seen.x, seen.y};
    seen.highest = start.y;

    xdotool({"keydown", "Right"});
    ASSERT_TRUE(eventually([&] { return seen.x > start.x + 1; }));
    xdotool({"keyup", "Right", "keydown", "space"});
    ASSERT_TRUE(eventually([&] { return seen.highest > start.y + 1; }));
    xdotool({"keyup", "space", "keydown", "r"});
    ASSERT_TRUE(eventually([&] { return seen.tick <= standing_at; }));
    EXPECT_EQ(seen.x, start.x);
    ASSERT_TRUE(eventually([&] { return seen.tick == 0; }));
    xdotool({"keyup", "r"});
    ASSERT_TRUE(eventually([&] { return seen.tick > standing_at + 20; }));
    EXPECT_EQ(seen.x, start.x);  // the walk is gone from the history

    const std::string pixels = display.pixels();
    EXPECT_GT(std::set(pixels.begin(), pixels.end()).size(), 20U) << "the screen is blank";
  }

  VirtualDisplay display{480, 300};
  Seen seen;
  std::string window;

 private:
  Game watched_game() {
    Game game = define_game();
    const auto heroes = [](const World& world) {
      return world.query<const Position, With<platformer::Hero>>();
    };
    game.stages[0].systems.emplace_back([this](Actions actions,
                                               Query<const Position, With<platformer::Hero>> hero) {
      seen.right_held = actions.held("right");
      hero.each([&](const Position& at) { seen.highest = std::max<float>(seen.highest, at.y); });
      ++seen.steps;
    });
    game.stages[0].systems.emplace_back([this](On<PointerEvent> pointer) {
      if (pointer->button != PointerButton::right || !pointer->down) return;
      seen.click_x = pointer->place.x;
      ++seen.clicks;
    });
    game.stages[0].scenes.emplace_back([=, this](Scenes& scenes) -> Result<> {
      scenes.add([=, this](Painting& painting) {
        heroes(painting.current).each([&](const Position& at) { seen.x = at.x, seen.y = at.y; });
        seen.tick = painting.current.resource<Time>()->tick;
        seen.camera_x = painting.frame.camera().center.x;
        seen.width = painting.frame.size().x;
        ++seen.frames;
      });
      return {};
    });
    return game;
  }
};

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
  const Scratch scratch;
  setenv("XDG_DATA_HOME", (scratch / "data").c_str(), 1);
  const std::string replay = scratch / "run.replay";
  play({"--record", replay.c_str()}, [&] {
    ASSERT_TRUE(ticks_pass(40));
    const float start = seen.x;
    xdotool({"mousemove", "--window", window, "160", "90", "click", "3"});
    ASSERT_TRUE(eventually([&] { return seen.clicks == 1; }));
    EXPECT_NEAR(seen.click_x, seen.camera_x, 0.2F);

    xdotool({"key", "F5", "keydown", "Right"});
    ASSERT_TRUE(eventually([&] { return seen.x > start + 1; }));
    xdotool({"keyup", "Right", "key", "F9"});
    EXPECT_TRUE(eventually([&] { return seen.x == start; }));
  });
  EXPECT_EQ(SaveSlots::of_user(define_game().settings.title)->list().at(0).name, "quick");
  unsetenv("XDG_DATA_HOME");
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

TEST_F(InAWindow, a_tick_limit_ends_it_on_the_fingerprint_of_a_headless_run) {
  const Outcome windowed = run({program("platformer"), "--ticks", "20", "--size", "160x90"});
  EXPECT_TRUE(contains(windowed.error, "is drawn by"));
  EXPECT_TRUE(windowed.out.starts_with("tick 20 "));
  EXPECT_EQ(windowed.out, run({program("platformer"), "--ticks", "20", "--headless"}).out);
}

}  // namespace orrery::testing
