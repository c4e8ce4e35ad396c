// The UI's controls, by mouse, keys and gamepad.
#include <orrery/ui/desk.hpp>

#include "seat.hpp"

namespace orrery::testing {
namespace {

ui::Element saying(const std::string& words) { return ui::button(words, say(words)); }
EncodedCommand say_number(float value) { return say(fmt::format("{:.4g}", value)); }

TEST(Buttons, give_their_command_on_a_whole_click_and_swallow_it) {
  Seat seat(ui::panel({saying("a"), saying("b").enabled(false), ui::text("plain")}).width(200),
            Focus::none);
  seat.click("a");
  EXPECT_EQ(seat.heard(), Words{"a"});
  seat.click("b");
  seat.click("plain");
  seat.drag(seat.at("a").center(), {5, 5});
  seat.point(seat.at("a").center());
  seat.tap({PointerButton::right});
  EXPECT_EQ(seat.heard(), Words{});
  seat.click(Vec2{640 + 360, 360 - 144});  // 72 pixels a metre
  seat.tap({Key::enter, Key::j});
  EXPECT_EQ(seat.heard(), (Words{"world 5 2", "jump"}));
}

TEST(Buttons, are_hit_where_they_are_drawn_at_any_size) {
  Seat seat(ui::row({saying("a").key("left"), saying("b").key("right")})
                .gap(0)
                .at(pivots::bottom_right, {-33, -17}));
  for (const Int2 size : {Int2{333, 777}, Int2{1280, 720}, Int2{3840, 2160}}) {
    seat.size = size;
    seat.look();
    const Rect right = seat.at("right");
    seat.click(right.min + Vec2{0.5F, 0.5F});
    seat.click(right.min + Vec2{-0.5F, 0.5F});
    seat.click(right.max + Vec2{0.5F, -0.5F});
    EXPECT_EQ(seat.heard(), (Words{"b", "a"}));
  }
}

TEST(Focus, moves_by_place_skips_the_disabled_and_goes_round) {
  const ui::Element grid =
      ui::column({ui::row({saying("a").grow(), saying("b").grow()}), saying("off").enabled(false),
                  ui::row({saying("c").grow(), saying("d").grow()})})
          .width(300);
  for (const auto& [up, down, right, use] :
       {std::array<Control, 4>{Key::up, Key::down, Key::right, Key::enter},
        std::array<Control, 4>{Pad::up, Pad::down, Pad::right, Pad::south},
        std::array<Control, 4>{Pad::left_stick_up, Pad::left_stick_down, Pad::left_stick_right,
                               Pad::south}}) {
    Seat seat(grid);
    seat.tap({use, right, use, down, use, down, use, up, use});
    EXPECT_EQ(seat.heard(), (Words{"a", "b", "d", "b", "d"}));
  }
  Seat seat(grid);
  seat.tap({Key::tab, Key::tab, Key::space});
  seat.chord(Key::left_shift, Key::tab);
  seat.tap({Key::space});
  EXPECT_EQ(seat.heard(), (Words{"c", "b"}));
}

TEST(Focus, walks_all_of_a_list_before_it_leaves_and_a_held_pad_repeats) {
  ui::Elements rows;
  for (int row = 0; row < 30; ++row) rows.push_back(saying(std::to_string(row)));
  Seat seat(ui::column({ui::list(rows).height(200), saying("done")}));
  for (int row = 0; row < 29; ++row) seat.tap({Key::down});
  EXPECT_TRUE(seat.shows("29"));
  seat.tap({Key::enter, Key::down, Key::enter, Key::up, Key::enter});
  EXPECT_EQ(seat.heard(), (Words{"29", "done", "29"}));
  seat.take(ControlMoved{Pad::up});
  for (int frame = 0; frame < 300; ++frame) seat.wait(1);
  seat.take(ControlMoved{Pad::up, 0});
  seat.tap({Pad::south});
  EXPECT_EQ(seat.heard(), Words{"0"});
}

TEST(Focus, a_screen_that_is_not_modal_leaves_the_game_the_keys_that_it_has_no_use_for) {
  Seat seat(ui::column({saying("a"), saying("b").focused()}).on_cancel(say("back")), Focus::keys);
  seat.tap({Key::enter, Key::escape, Pad::east, Key::j});
  EXPECT_EQ(seat.heard(), (Words{"b", "back", "back", "jump"}));
}

TEST(Controls, a_slider_a_toggle_and_a_choice_give_the_new_value) {
  Seat seat(ui::column({ui::slider(4, {0, 10, 2}, say_number).key("slider").width(242),
                        ui::toggle("toggle", true, [](bool on) { return say(on ? "on" : "off"); }),
                        ui::choice({"x", "y", "z"}, 0,
                                   [](std::size_t index) { return say(std::to_string(index)); })}));
  const Rect area = seat.at("slider");  // its track is the middle 200
  seat.drag(area.center() + Vec2{58, 0}, {5000, 0});
  seat.click("toggle");
  EXPECT_EQ(seat.heard(), (Words{"8", "10", "off"}));
  seat.tap({Key::up, Key::left, Key::down, Key::down, Pad::left});
  EXPECT_EQ(seat.heard(), (Words{"2", "2"}));
}

TEST(Controls, a_tooltip_comes_after_a_rest_and_stays_in_the_window) {
  Seat seat(saying("a").tooltip("Says a word").at(pivots::bottom_right), Focus::none);
  seat.point(seat.at("a").center());
  seat.wait(12);
  const Image early = seat.picture();
  seat.wait(20);
  const Image late = seat.picture();
  const int above = static_cast<int>(seat.at("a").min.y) - 30;
  EXPECT_EQ(early.at(1200, above), colors::black);
  EXPECT_NE(late.at(1200, above), colors::black);
}

TEST(Windows, are_dragged_by_the_title_and_stay_in_sight) {
  Seat seat(ui::window("Title", {ui::text("body")}, say("close")).size({300, 200}).key("window"));
  seat.drag(seat.at("body").center(), {0, 0});
  EXPECT_EQ(seat.at("window").min, (Vec2{490, 260}));
  seat.drag({600, 290}, {650, 270});
  EXPECT_EQ(seat.at("window").min, (Vec2{540, 240}));
  seat.drag({650, 270}, {-900, -900});
  EXPECT_EQ(seat.at("window").min, (Vec2{0, 0}));
  seat.click(Vec2{264, 36});
  EXPECT_EQ(seat.heard(), Words{"close"});
}

TEST(Feeds, one_in_a_panel_shows_its_camera_and_takes_clicks_into_its_world) {
  Seat seat(Game{
      {}, listening_stage([](Scenes& scenes) {
        scenes.feed({});
        scenes.feed({.name = "far", .area = {}, .camera = {{100, 100}, 10}, .aimed = true});
        scenes.add([](Painting& painting) { painting.frame.disc({100, 100}, 1, rgb(0xff0000)); });
        scenes.add({"panel"}, ui::screen([](const Painting&) {
                     return ui::panel({ui::feed("far").size({200, 100})}).at(pivots::top_left);
                   }));
      })});
  EXPECT_EQ(seat.picture().at(120, 70), rgb(0xff0000));
  EXPECT_EQ(seat.picture().at(640, 360), colors::black);
  seat.click(Vec2{150, 50});
  seat.click(Vec2{10, 10});
  EXPECT_EQ(seat.heard(), Words{"world 103 102"});
}

class Fields : public ::testing::Test {
 protected:
  Seat seat{ui::column({ui::field("old", say, {.longest = 12}).key("field"), saying("ok")}),
            Focus::none};
};

TEST_F(Fields, take_all_keys_while_in_use_and_give_the_text_on_enter) {
  EXPECT_FALSE(seat.play.caret());
  seat.click(seat.at("field").max - Vec2{4, 4});
  EXPECT_TRUE(seat.at("field").contains(seat.play.caret().value().center()));
  seat.tap({Key::j, Key::k, Key::r, Key::left});
  seat.take(TextTyped{"e\u0301ß"});
  seat.tap({Key::left, Key::backspace, Key::home, Key::del, Key::enter});
  EXPECT_EQ(seat.heard(), Words{"lßd"});
  EXPECT_FALSE(seat.play.view().shows("controls"));
  EXPECT_FALSE(seat.play.caret());
}

TEST_F(Fields, show_what_an_input_method_composes_and_keep_only_what_it_commits) {
  seat.click(seat.at("field").max - Vec2{4, 4});
  const float before = seat.play.caret()->min.x;
  seat.take(TextComposed{"にほん", 3});
  EXPECT_NEAR(seat.play.caret()->min.x - before, 3 * 18, 2);  // each is an em wide
  seat.tap({Key::backspace, Key::enter});
  EXPECT_EQ(seat.heard(), Words{});
  seat.take(TextTyped{"日本語です"});
  seat.click("ok");
  EXPECT_EQ(seat.heard(), (Words{"old日本語", "ok"}));  // twelve bytes
}

TEST_F(Fields, use_the_clipboard_and_escape_puts_the_text_back) {
  std::string clipboard;
  seat.play.shared<ui::Desk>().copy = [&](const std::string& text) { clipboard = text; };
  seat.play.shared<ui::Desk>().paste = [&] { return clipboard + "\n\"{}"; };
  seat.click("field");
  for (const Key key : {Key::a, Key::x, Key::v, Key::v}) seat.chord(Key::left_control, key);
  seat.tap({Key::enter});
  EXPECT_EQ(seat.heard(), Words{"old \"{}old \""});
  seat.click("field");
  seat.take(TextTyped{"lost"});
  seat.tap({Key::escape});
  seat.click(Vec2{640 + 360, 360 - 144});
  EXPECT_EQ(seat.heard(), Words{"world 5 2"});
}

}  // namespace
}  // namespace orrery::testing
