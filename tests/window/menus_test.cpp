// The platformer's menus in a real window, by mouse and by gamepad.
#include "in_a_window.hpp"
#include "support/virtual_pad.hpp"

namespace orrery::testing {

class MenusInAWindow : public InAWindow {
 protected:
  MenusInAWindow() { size = "640x360"; }

  /// Where a scene has that label, as a second game without a window lays it out.
  static Vec2 place_of(const std::string& scene, std::string_view label) {
    std::filesystem::current_path(source_path("examples/platformer/assets"));
    RunningGame game = RunningGame::start(define_game()).value();
    Play twin(game, {});
    twin.paint({640, 360}).value();
    twin.give(command(HideScene{"title"}));
    twin.give(command(ShowScene{scene}));
    twin.paint({640, 360}).value();
    return twin.locate(label).value().center();
  }

  void click(Vec2 pixel) {
    xdotool({"mousemove", "--window", window, std::to_string(std::lround(pixel.x)),
             std::to_string(std::lround(pixel.y)), "click", "1"});
    frames_pass();
  }
  void frames_pass() {
    EXPECT_TRUE(eventually([&, goal = seen.frames + 3] { return seen.frames >= goal; }));
  }
  bool comes_up(Name scene) {
    const bool came = eventually([&] { return seen.top_scene.load() == scene; });
    frames_pass();
    return came;
  }
  bool goes(Name scene) {
    return eventually([&] { return seen.top_scene.load() != scene; });
  }
};

TEST_F(MenusInAWindow, clicks_rebind_a_key_play_and_save_and_the_next_run_continues) {
  const Vec2 controls = place_of("title", "Controls");
  const Vec2 key_of_right = place_of("controls", "D");
  const Vec2 begin = place_of("title", "Play");
  const Vec2 save = place_of("pause", "Save");
  const Vec2 go_on = place_of("title", "Continue");
  float saved_x = 0;

  play({}, [&] {
    ASSERT_TRUE(comes_up("title"));
    click(controls);
    ASSERT_TRUE(comes_up("controls"));
    click(key_of_right);
    xdotool({"key", "l"});
    frames_pass();
    xdotool({"key", "Escape"});
    ASSERT_TRUE(comes_up("title"));
    click(begin);
    ASSERT_TRUE(goes("title"));

    const float start = seen.x;
    xdotool({"keydown", "l"});
    ASSERT_TRUE(eventually([&] { return seen.x > start + 1; }));
    xdotool({"keyup", "l"});
    ASSERT_TRUE(ticks_pass(40));
    xdotool({"key", "Escape"});
    ASSERT_TRUE(comes_up("pause"));
    saved_x = seen.x;
    click(save);
    ASSERT_TRUE(goes("pause"));
  });

  seen.frames = 0;
  play({}, [&] {
    ASSERT_TRUE(comes_up("title"));
    EXPECT_LT(seen.x, saved_x - 1);
    click(go_on);
    ASSERT_TRUE(eventually([&] { return seen.x == saved_x; }));
    xdotool({"keydown", "l"});
    EXPECT_TRUE(eventually([&] { return seen.right_held.load(); }));
    xdotool({"keyup", "l"});
  });
}

TEST_F(MenusInAWindow, a_gamepad_opens_the_settings_begins_the_game_and_pauses_it) {
  play({}, [&] {
    VirtualPad pad;
    const auto tap = [&](Pad control) {
      pad.press(control);
      frames_pass();
      pad.release(control);
      frames_pass();
    };
    ASSERT_TRUE(comes_up("title"));
    tap(Pad::down);  // past Continue, which is off
    tap(Pad::left_stick_down);
    tap(Pad::south);
    ASSERT_TRUE(comes_up("settings"));
    tap(Pad::east);
    ASSERT_TRUE(comes_up("title"));
    tap(Pad::up);
    tap(Pad::up);
    tap(Pad::south);
    ASSERT_TRUE(goes("title"));
    tap(Pad::start);
    ASSERT_TRUE(comes_up("pause"));
    EXPECT_TRUE(seen.paused);
  });
}

}  // namespace orrery::testing
