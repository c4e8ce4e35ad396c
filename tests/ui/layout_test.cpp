// Places are worked out by hand, from the rules in docs/ui.md.
#include "scenes.snippets.hpp"
#include "seat.hpp"
#include "ui.snippets.hpp"

namespace orrery::testing {
namespace {

ui::Element box(std::string_view name, Vec2 size) { return ui::stack({}).size(size).key(name); }

TEST(Layout, anchors_hold_to_the_corners_and_all_scales_with_the_window) {
  Seat seat(
      ui::stack({box("a", {100, 50}).at(pivots::top_left, {10, 20}),
                 box("b", {100, 50}).at(pivots::bottom_right, {-10, -20}), box("c", {100, 50})})
          .grow());
  EXPECT_EQ(seat.at("a"), (Rect{{10, 20}, {110, 70}}));
  EXPECT_EQ(seat.at("b"), (Rect{{1170, 650}, {1270, 700}}));
  EXPECT_EQ(seat.at("c"), (Rect{{590, 335}, {690, 385}}));
  seat.size = {3000, 1440};
  seat.look();
  EXPECT_EQ(seat.at("b"), (Rect{{2780, 1300}, {2980, 1400}}));
  seat.size = {400, 2000};  // half of 800 wide
  seat.look();
  EXPECT_EQ(seat.at("a"), (Rect{{5, 10}, {55, 35}}));
}

TEST(Layout, a_row_shares_what_is_left_and_a_column_stretches) {
  const ui::Element row = ui::row({box("fixed", {80, 40}),
                                   {},
                                   ui::stack({}).height(20).grow(1).key("one"),
                                   ui::stack({}).height(20).grow(3).key("three")});
  Seat seat(ui::column({row, ui::stack({}).height(30).key("wide")})
                .width(520)
                .padding(10)
                .gap(5)
                .at(pivots::top_left));
  EXPECT_EQ(seat.at("fixed"), (Rect{{10, 10}, {90, 50}}));
  EXPECT_EQ(seat.at("one"), (Rect{{100, 20}, {200, 40}}));
  EXPECT_EQ(seat.at("three"), (Rect{{210, 20}, {510, 40}}));
  EXPECT_EQ(seat.at("wide"), (Rect{{10, 55}, {510, 85}}));
}

TEST(Layout, text_wraps_to_the_room_that_its_neighbours_leave) {
  const std::string words = "several short words that will not fit on one line here";
  Seat seat(ui::column({ui::text("one line"), ui::row({ui::text(words), box("icon", {100, 10})})})
                .width(300));
  EXPECT_LE(seat.at(words).size().x, 190);
  EXPECT_GE(seat.at(words).size().y, seat.at("one line").size().y * 3);
  EXPECT_EQ(seat.at("icon").size().x, 100);
}

TEST(Layout, a_list_gives_way_scrolls_and_cuts_off_its_rows) {
  ui::Elements rows;
  for (int row = 0; row < 40; ++row)
    rows.push_back(box(std::to_string(row), {200, 40}).background(rgb(0xff0000)));
  Seat seat(ui::column({box("head", {200, 95}), ui::list(rows), box("foot", {200, 100})}));
  EXPECT_EQ(seat.at("foot").max.y, 720);
  EXPECT_EQ(seat.at("10").size().y, 5);  // rows are 50 apart, from 105, and the list ends at 610
  EXPECT_FALSE(seat.shows("11"));
  EXPECT_EQ(seat.picture().at(640, 608), rgb(0xff0000));
  EXPECT_EQ(seat.picture().at(640, 612), colors::black);
  seat.point({640, 300});
  seat.take(ControlMoved{Wheel::down, 2});
  EXPECT_EQ(seat.at("3").min.y, 105 + 150 - 112);
  seat.drag({745, 150}, {745, 900});
  EXPECT_EQ(seat.at("39").max.y, 610);
  seat.tap({Key::up});
  EXPECT_EQ(seat.at("38").max.y, 560 + 50);
}

TEST(Layout, a_theme_serves_all_screens_and_a_part_may_have_its_own) {
  ui::Element tree =
      ui::row({ui::panel({}).key("a"), ui::panel({}).key("b").themed({.panel = rgb(0x0000ff)})});
  Seat seat(Game{{}, stage("room").scenes([&](Scenes& scenes) {
                   scenes.shared<ui::Theme>() = {.padding = 50, .panel = rgb(0x00ff00)};
                   scenes.add({"screen"}, ui::screen([&](const Painting&) { return tree; }));
                 })});
  const auto color_in = [&](Rect area) {
    return seat.picture().at(static_cast<int>(area.center().x), static_cast<int>(area.center().y));
  };
  EXPECT_EQ(seat.at("a").size(), (Vec2{100, 100}));
  EXPECT_EQ(color_in(seat.at("a")), rgb(0x00ff00));
  EXPECT_EQ(color_in(seat.at("b")), rgb(0x0000ff));
}

TEST(Layout, text_is_translated_unless_it_is_verbatim) {
  Seat seat(ui::row({ui::text("Go").key("a"), ui::text("Go").verbatim().key("b"),
                     ui::text("Vorwärts").key("c")}));
  const float short_width = seat.at("b").size().x;
  seat.play.shared<Strings>().add("de", "Go: Vorwärts\n").value();
  seat.play.shared<Strings>().set_language("de").value();
  seat.look();
  EXPECT_EQ(seat.at("a").size().x, seat.at("c").size().x);
  EXPECT_EQ(seat.at("b").size().x, short_width);
}

TEST(Following, stands_over_an_entity_by_name_or_effect_in_each_feed_and_across_a_seam) {
  const auto spawn = [](Spawner spawner, EffectWriter effects) {
    spawner.spawn(Position{1, 2}, Named{"hero"});
    effects.put(spawner.spawn(Position{99, 0}), "asleep");
    spawner.spawn(Position{3, 3});
  };
  const auto define = [](Scenes& scenes) {
    scenes.feed({"left", {{0, 0}, {0.5F, 1}}, 0, {{0, 0}, 10}, true});
    scenes.feed({"right", {{0.5F, 0}, {1, 1}}, 0, {{50, 50}, 10}, true});
    scenes.add({"tags"}, ui::screen([](const Painting&) {
                 return ui::stack(
                     {ui::following({.name = "hero", .offset = {0, 1, 0}}, box("name", {20, 10})),
                      ui::following({.effect = "asleep"}, box("effect", {20, 10})),
                      ui::following({.name = "nobody"}, box("none", {20, 10}))});
               }));
  };
  Seat seat(Game{{},
                 stage("room")
                     .space({.size = {100, 100}, .edges = Edges::wrap})
                     .rules([](Rules& rules) { rules.effect("asleep"); })
                     .spawn(spawn)
                     .scenes(define)});
  // 72 pixels a metre, about the pixel (320, 360).
  EXPECT_EQ(seat.at("name"), (Rect{{382, 134}, {402, 144}}));
  EXPECT_EQ(seat.at("effect"), (Rect{{238, 350}, {258, 360}}));
  EXPECT_FALSE(seat.shows("none"));
  seat.play.view().feeds[1].camera.center = {1, 3};
  seat.look();
  EXPECT_EQ(seat.at("name"), (Rect{{950, 350}, {970, 360}}));
}

TEST(Layout, any_window_size_can_be_drawn) {
  Seat seat(define_game());
  seat.play.give(command(ShowScene{"controls"}));
  seat.play.give(command(ShowScene{"settings"}));
  seat.play.give(command(ShowScene{"telemetry"}));
  for (const Int2 size : {Int2{1, 1}, Int2{7, 900}, Int2{900, 7}, Int2{160, 90}}) {
    seat.size = size;
    seat.tap({Key::down, Key::tab, Wheel::down});
    EXPECT_EQ(seat.picture().size(), size);
  }
}

TEST(Layout, in_a_tight_row_the_narrow_keep_their_width_and_the_wide_share_the_rest) {
  const std::string long_text = "A fine sword that was forged in the mountains by an old smith";
  const Rect alone = Seat(ui::text("120 gold")).at("120 gold");
  for (const float grow : {0.0F, 1.0F}) {
    Seat seat(ui::row({ui::text(long_text), ui::text("120 gold").grow(grow)}).width(300));
    EXPECT_GE(seat.at("120 gold").size().x, alone.size().x);
    EXPECT_EQ(seat.at("120 gold").size().y, alone.size().y);
    EXPECT_LE(seat.at("120 gold").max.x, 640 + 150);
  }
  Seat seat(ui::row({ui::button("Buy it at once", say("")).key("a"),
                     ui::button("Ask for another", say("")).key("b"),
                     ui::button("Haggle a while", say("")).key("c")})
                .width(330));
  EXPECT_LE(seat.at("c").max.x, 640 + 165);
  EXPECT_EQ(seat.at("c").size().y, seat.at("a").size().y);
}

TEST(Layout, the_outermost_stack_anchors_its_children_on_the_screen) {
  Seat seat(
      ui::stack({ui::text("a").at(pivots::top_left), ui::text("b").at(pivots::bottom_right)}));
  EXPECT_EQ(seat.at("a").min, Vec2());
  EXPECT_EQ(seat.at("b").max, (Vec2{1280, 720}));
}

TEST(Layout, page_down_scrolls_a_list_of_text_while_a_button_has_the_focus) {
  ui::Elements lines;
  for (int line = 0; line < 20; ++line) lines.push_back(ui::text(std::to_string(line)).height(30));
  Seat seat(ui::column({ui::list(lines).height(200), ui::button("OK", say(""))}));
  EXPECT_FALSE(seat.shows("8"));
  seat.tap({Key::page_down});
  EXPECT_TRUE(seat.shows("8"));
}

}  // namespace
}  // namespace orrery::testing
