// The dialog window and painters' text, driven by a window's events.
#include <orrery/app/presenter.hpp>
#include <orrery/plugins/dialog/paint.hpp>
#include <orrery/plugins/text/paint.hpp>
#include <orrery/raster/cpu_renderer.hpp>

#include "talks.hpp"

namespace orrery::dialog_test {

struct TalkWindow : Talks, ::testing::Test {
  static constexpr Int2 size{1280, 720};

  TalkWindow() : Talks(haggling) {}

  void paint(Playback pace = {}) { presenter.paint(game, world, 1, size, pace).value(); }
  void open(int lines) {
    start();
    for (int line = 0; line < lines; ++line) give(NextLine{});
    paint();
  }
  /// Gives whether the window took it.
  bool tap(Control control, std::optional<int> player = {}) {
    Composition& composition = presenter.composition();
    const bool taken =
        composition.take(ControlMoved{control}, player) != Composition::Reception::none;
    composition.take(ControlMoved{control, 0}, player);
    Input input{.commands = composition.take_given()};
    for (int tick = 0; tick < 6; ++tick) {
      game.step(std::exchange(input, {})).value();
      paint();
    }
    return taken;
  }
  std::optional<Rect> locate(std::string_view text) { return presenter.composition().locate(text); }
  void click(std::string_view text) {
    presenter.composition().take(PointerMoved{locate(text).value().center() / to_vec2(size)});
    EXPECT_TRUE(tap(PointerButton::left));
  }
  [[nodiscard]] int coins() const { return world.get<Purse>(world.named("ann"))->coins; }

  std::function<void(Scenes&)> more = [](Scenes&) {};
  Presenter presenter{[this](Scenes& scenes) {
    more(scenes);
    dialog_window(scenes);
  }};
};

TEST_F(TalkWindow, the_mouse_goes_through_lines_and_cannot_give_a_grey_answer) {
  open(0);
  click("Continue");
  EXPECT_TRUE(locate("ann"));
  click("Continue");
  EXPECT_TRUE(locate("You have 3."));
  click("Continue");
  click("Ale");
  click("Continue");
  click("Ale");
  EXPECT_EQ(coins(), 1);
  EXPECT_FALSE(locate("Continue"));
  click("Bye");
  EXPECT_EQ(shown(), "over");
  EXPECT_FALSE(presenter.view().shows("dialog"));
  EXPECT_FALSE(tap(Key::space));
  open(0);
  click("Leave");
  EXPECT_EQ(shown(), "over");
}

TEST_F(TalkWindow, keys_pick_answers_and_escape_leaves_unless_the_node_is_forced) {
  open(3);
  tap(Key::digit_2);
  EXPECT_EQ(shown(), "Host: You have {coins}. | Ale | Fool | Bye");
  tap(Key::escape);
  EXPECT_EQ(shown(), "over");
  open(3);
  tap(Key::down);
  tap(Key::enter);
  tap(Key::escape);
  EXPECT_EQ(shown(), "Host: Out!");
  tap(Key::space);
  EXPECT_EQ(shown(), "over");
}

TEST_F(TalkWindow, two_gamepads_each_answer_in_their_own_half_of_the_window) {
  more = [](Scenes& scenes) {
    scenes.feed({"left", {{0, 0}, {0.5F, 1}}, 0});
    scenes.feed({"right", {{0.5F, 0}, {1, 1}}, 1});
  };
  open(3);
  start("bob", 1);
  paint();
  EXPECT_LE(locate("Bye")->max.x, 640);
  EXPECT_GE(locate("Again?")->min.x, 640);
  tap(Pad::south, 1);
  EXPECT_EQ(shown(1), "{guest}: Evening.");
  EXPECT_EQ(coins(), 3);
  tap(Pad::east, 1);
  EXPECT_EQ(shown(1), "over");
  EXPECT_FALSE(tap(Pad::south, 1));
  tap(Pad::down, 0);
  tap(Pad::down, 0);
  tap(Pad::south, 0);
  EXPECT_EQ(shown(0), "Host: Out!");
}

TEST_F(TalkWindow, it_takes_no_answer_in_a_pause_and_follows_a_rewind) {
  paint();
  const GameState before = game.state();
  open(3);
  for (const Key key : {Key::digit_1, Key::enter}) {
    paint({.paused = true});
    tap(key);
  }
  EXPECT_EQ(coins(), 3);
  EXPECT_TRUE(locate("Ale"));
  game.restore(before).value();
  paint();
  EXPECT_FALSE(locate("Ale"));
}

TEST_F(TalkWindow, the_language_setting_translates_it_with_plural_forms) {
  folder.write("text/pl.yaml", R"(
You have {coins}.: {one: Masz monetę., few: "Masz {coins} monety.", other: "Masz {coins} monet."}
Bye: Żegnaj)");
  more = [&](Scenes& scenes) { load_translations(scenes, folder / "text").value(); };
  open(3);
  const auto& entry = std::get<ChoiceSetting>(presenter.shared<Preferences>().entries().at(0));
  EXPECT_EQ(entry.options.at(1).label, "Polski");
  EXPECT_TRUE(locate("You have 3."));
  presenter.shared<Preferences>().change("Language", std::string("pl")).value();
  paint();
  EXPECT_TRUE(locate("Masz 3 monety."));
  click("Żegnaj");
  EXPECT_EQ(shown(), "over");
}

TEST_F(TalkWindow, a_label_and_a_signboard_stand_on_their_points) {
  Rect box;
  more = [&](Scenes& scenes) {
    scenes.add([&](Painting& painting) {
      painting.frame.set_camera({.height = 10});  // 72 pixels to a metre
      box = label(painting, "Mill", {2, 1}, {.backing = rgb(0xff0000)});
      signboard(painting, "Keep out", {-4, 0}, 1, {.backing = rgb(0x0000ff)});
    });
  };
  const Image picture = *CpuRenderer().render(**presenter.paint(game, size));
  EXPECT_NEAR(box.center().x, 784, 0.5);
  EXPECT_EQ(box.max.y, 288);
  EXPECT_EQ(picture.at(784, 286), rgb(0xff0000));
  EXPECT_EQ(picture.at(352, 358), rgb(0x0000ff));
  EXPECT_EQ(picture.at(352, 362), colors::black);
  const auto white_in = [&](const PixelRect& area) {
    const Image part = picture.cropped(area);
    return std::ranges::count(part.pixels(), colors::white);
  };
  EXPECT_GT(white_in({{760, 260}, {48, 28}}), 10);
  EXPECT_GT(white_in({{200, 280}, {300, 80}}), 1000);
  EXPECT_EQ(white_in({{0, 360}, {1280, 360}}), 0);
}

TEST(LongTalk, leaves_its_answers_in_the_window) {
  std::string speech;
  while (speech.size() < 4000) speech += "And another thing. ";
  Talks talks("host: {nodes: {a: {lines: " + speech + ", answers: [Quite.]}}}");
  talks.start();
  Presenter presenter(dialog_window);
  presenter.paint(talks.game, {1280, 720}).value();
  EXPECT_GT(presenter.composition().locate("Quite.").value_or(Rect()).size().y, 15);
}

}  // namespace orrery::dialog_test
