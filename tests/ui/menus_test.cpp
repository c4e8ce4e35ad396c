// What a player does around menus: saving, pausing, holding keys and rebinding them.
#include "seat.hpp"

namespace orrery::testing {
namespace {

void add_title(Scenes& scenes) {
  scenes.add(
      {.name = "title", .focus = Focus::keys, .bars_saving = true},
      ui::screen([](const Painting&) { return ui::button("Begin", command(EnterStage{"room"})); }));
}

void add_no_scenes(Scenes& /*scenes*/) {}

Game with_a_title() {
  return Game{{}, stage("title").scenes(add_title), listening_stage(add_no_scenes)};
}

Game with_a_pause_menu(const ui::Element& content) {
  const auto define = [=](Scenes& scenes) {
    scenes.add({"pause", false, Focus::modal, true},
               ui::screen([=](const Painting&) { return content; }));
  };
  return Game{{}, listening_stage(define, {{command(ToggleScene{"pause"}), {Key::p, Pad::start}}})};
}

std::string jump_key(Seat& seat) { return seat.play.shared<ControlHints>().of("jump"); }

TEST(Menus, a_title_cannot_be_saved_over_a_game) {
  const Scratch scratch;
  {
    Seat seat(with_a_title(), {.slots = SaveSlots(scratch / "data")});
    seat.click("Begin");
    seat.wait(5);
    seat.tap({Key::f5});
  }
  Seat seat(with_a_title(), {.slots = SaveSlots(scratch / "data")});
  seat.tap({Key::f5});
  EXPECT_TRUE(contains(seat.play.notice(), "cannot be saved here"));
  seat.tap({Key::f9});
  EXPECT_EQ(seat.game.stage().name, "room");
}

TEST(Menus, a_button_turns_reversed_time_forwards_and_telemetry_stays_up) {
  Seat seat(with_a_title());
  seat.tap({Key::f6, Key::grave});
  seat.click("Begin");
  seat.wait(5);
  EXPECT_EQ(seat.game.stage().name, "room");
  EXPECT_TRUE(seat.play.view().shows("telemetry"));
}

TEST(Menus, a_key_that_is_held_as_one_closes_counts_at_once) {
  Seat seat(with_a_pause_menu(ui::button("Resume", command(HideScene{"pause"}))));
  seat.tap({Key::p});
  seat.take(ControlMoved{Key::j});
  EXPECT_EQ(seat.heard(), Words{});
  seat.click("Resume");
  EXPECT_EQ(seat.heard(), Words{"jump"});
}

TEST(Menus, a_whole_drag_in_a_pause_takes_one_tick) {
  Seat seat(with_a_pause_menu(
      ui::slider(0, {0, 100, 1}, [](float to) { return say(fmt::format("{}", to)); }).key("s")));
  seat.tap({Key::p});
  const Rect track = seat.at("s");
  seat.point(track.center());
  seat.take(ControlMoved{PointerButton::left});
  for (int x = 10; x < 200; x += 10) {
    seat.point(track.center() + to_vec2(Int2{x, 0}));
    seat.wait(1);
  }
  seat.take(ControlMoved{PointerButton::left, 0});
  seat.wait(5);
  EXPECT_EQ(seat.game.tick(), 1U);
  EXPECT_EQ(seat.game.world().resource<Heard>()->all.back(), "100");
}

TEST(Menus, a_field_gives_its_text_however_its_panel_is_closed) {
  Seat seat(with_a_pause_menu(ui::field("", say).key("name")));
  seat.tap({Key::p});
  seat.click("name");
  seat.take(TextTyped{"Ada"});
  seat.tap({Key::f11});
  EXPECT_TRUE(seat.play.full_screen());
  seat.tap({Pad::start});
  EXPECT_EQ(seat.heard(), Words{"Ada"});
}

struct Order {
  Vec2 to;
};

TEST(Menus, an_order_in_a_pause_is_not_lost) {
  const auto take = [](Commands<Order> orders, Resource<Heard> heard) {
    if (!orders.empty()) heard->all.emplace_back("order");
  };
  Seat seat(Game{
      {},
      stage("a").systems(take).controls({{command(Order{the_cursor}), {PointerButton::right}}})});
  seat.chord(Key::left_shift, Key::p);
  seat.tap({PointerButton::right});
  seat.wait(5);
  EXPECT_EQ(seat.heard(), Words{"order"});
}

TEST(Menus, a_system_shows_one_with_a_cue_but_not_in_a_replay) {
  const auto lose = [](Time time, Cue<ShowScene> show) {
    if (time.tick == 3) show({"over"});
  };
  const auto define = [](Scenes& scenes) {
    scenes.add({.name = "over", .shown = false, .pauses = true}, [](Painting&) {});
  };
  const Game game{{}, stage("a").systems(lose).scenes(define)};
  Seat seat(game);
  seat.wait(10);
  EXPECT_TRUE(seat.play.view().shows("over"));
  EXPECT_EQ(seat.game.tick(), 4U);

  seat.play.give(command(HideScene{"over"}));
  seat.wait(10);
  Seat watcher(game, {.input = seat.play.timeline().log()});
  watcher.wait(8);
  EXPECT_FALSE(watcher.play.view().shows("over"));
}

TEST(Menus, a_modal_one_stops_a_camera_and_a_binding_goes_before_the_cameras_keys) {
  const auto define = [](Scenes& scenes) {
    scenes.add(free_camera());
    camera_controls({.held = camera_keys()})(scenes);
  };
  Seat seat(Game{{}, listening_stage(define, {{"jump", {Key::e}}})});
  seat.tap({Key::e});
  EXPECT_EQ(seat.heard(), Words{"jump"});
  const Camera& camera = seat.play.view().feeds[0].camera;
  seat.take(ControlMoved{Key::right});
  seat.wait(3);
  const float moved = camera.center.x;
  EXPECT_NEAR(moved, 0.5F, 0.01F);  // a twentieth of a second, at a view of 10 m each second
  seat.tap({Key::f10});
  seat.wait(3);
  EXPECT_EQ(camera.center.x, moved);
}

TEST(Menus, held_keys_follow_a_modal_scene_that_no_key_has_opened_or_closed) {
  const auto define = [](Scenes& scenes) {
    scenes.add({"map", false, Focus::modal}, [](Painting&) {});
  };
  Seat seat(Game{{}, listening_stage(define)});
  seat.take(ControlMoved{Key::j});
  EXPECT_EQ(seat.heard(), Words{"jump"});
  seat.play.view().show("map");
  seat.look();
  EXPECT_EQ(seat.heard(), Words{"land"});
  seat.play.give(command(HideScene{"map"}));
  EXPECT_EQ(seat.heard(), Words{"jump"});
}

TEST(Menus, what_was_typed_does_not_reach_a_loaded_game) {
  const Scratch scratch;
  Seat seat(with_a_pause_menu(ui::field("", say).key("name")),
            {.slots = SaveSlots(scratch / "data")});
  seat.tap({Key::f5, Key::p});
  seat.click("name");
  seat.take(TextTyped{"Ada"});
  seat.tap({Key::f9});
  EXPECT_EQ(seat.play.notice(), "Loaded");
  EXPECT_EQ(seat.heard(), Words{});
}

TEST(Menus, cues_save_and_load_only_for_a_player_and_do_not_outlive_their_stage) {
  const auto leave = [](Stages stages, Cue<SaveGame> save, Cue<ShowScene> show) {
    save({"auto"});
    show({"only here"});
    stages.enter("b");
  };
  const auto define = [](Scenes& scenes) { scenes.add({"only here"}, [](Painting&) {}); };
  for (const bool unattended : {false, true}) {
    const Scratch scratch;
    Seat seat(Game{{}, stage("a").systems(leave).scenes(define), stage("b")},
              {.slots = SaveSlots(scratch / "data"), .unattended = unattended});
    seat.wait(3);
    EXPECT_EQ(seat.play.notice(), unattended ? "" : "Saved");
    EXPECT_EQ(SaveSlots(scratch / "data").list().size(), unattended ? 0U : 1U);
  }
}

TEST(ControlsScreen, in_a_menu_does_not_mix_two_stages_keys_for_one_action) {
  Seat seat(Game{{},
                 stage("title").scenes(add_title),
                 stage("room").controls({{"jump", {Key::space}}, {"climb", {Key::w}}}),
                 stage("sky").controls({{"jump", {Key::w}}})});
  seat.tap({Key::k});
  seat.click("Space");
  seat.tap({Key::x, Key::escape});
  seat.click("Begin");
  seat.wait(2);
  EXPECT_EQ(jump_key(seat), "X");
  EXPECT_EQ(seat.play.shared<ControlHints>().of("climb"), "W");
}

TEST(ControlsScreen, lists_the_whole_games_controls_in_a_menu) {
  Seat seat(with_a_title());
  seat.tap({Key::k});
  seat.click("R");
  seat.tap({Key::j});
  EXPECT_TRUE(seat.shows("That control was taken from “Jump”."));
}

TEST(ControlsScreen, loses_no_key_to_a_double_click_a_click_elsewhere_or_a_pads_back) {
  Seat seat(Game{{}, listening_stage(add_no_scenes)});
  seat.tap({Key::k});
  seat.click("J");
  seat.tap({PointerButton::left, Pad::east});
  seat.click("J");
  seat.wait(60);
  seat.click("Done");
  EXPECT_FALSE(seat.play.view().shows("controls"));
  EXPECT_TRUE(seat.play.rebinding().changes.empty());

  seat.tap({Key::k});
  seat.click("J");
  seat.wait(60);
  seat.tap({PointerButton::left});
  EXPECT_EQ(jump_key(seat), "Left click");
  seat.click("Reset");
  EXPECT_EQ(jump_key(seat), "J");
}

TEST(ControlHints, follow_each_players_own_device) {
  Seat seat(
      Game{{},
           stage("a")
               .players({{.name = "Red", .pad = false}, {.name = "Blue"}})
               .controls({{"fire", {Key::a, Pad::south}, 0}, {"fire", {Key::b, Pad::south}, 1}})});
  seat.take(PadPlugged{7, "pad"});
  seat.take(ControlMoved{Pad::south, 1, false, 7});
  seat.tap({Key::a});
  EXPECT_EQ(seat.play.shared<ControlHints>().of("fire", 0), "A");
  EXPECT_EQ(seat.play.shared<ControlHints>().of("fire", 1), "Pad A");
}

}  // namespace
}  // namespace orrery::testing
