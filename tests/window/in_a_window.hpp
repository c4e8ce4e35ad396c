// The platformer in a real window, with real key presses. A system and a painter added to it let
// the test wait for what should happen, and never for a length of time.
#pragma once

#include <thread>

#include <orrery/testing.hpp>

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
  std::atomic<bool> paused = false;
  std::atomic<Name> top_scene;
};

class InAWindow : public ::testing::Test {
 protected:
  InAWindow() {
    setenv("XDG_DATA_HOME", (home / "data").c_str(), 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
  }
  ~InAWindow() override { unsetenv("XDG_DATA_HOME"); }

  /// Runs the game on this thread, and `player` on another. Gives what the game said.
  std::string play(std::vector<const char*> flags, const std::function<void()>& player) {
    std::filesystem::current_path(source_path("examples/platformer/assets"));
    setenv("ORRERY_VULKAN_VALIDATION", "1", 1);
    flags.insert(flags.begin(), {"platformer", "--size", size});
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

  VirtualDisplay display{640, 360};
  const char* size = "320x180";
  Scratch home;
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
        seen.paused = painting.pace.paused;
        seen.top_scene = Name(painting.view.shown.back());
        ++seen.frames;
      });
      return {};
    });
    return game;
  }
};

}  // namespace orrery::testing
