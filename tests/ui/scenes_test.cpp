// The composition, the commands of play and the engine's own screens.
#include <orrery/core/file.hpp>

#include "seat.hpp"
#include "support/pictures.hpp"
#include "voyage.hpp"

namespace orrery::testing {
namespace {

PlaySettings keeping_in(const Scratch& scratch) {
  return {.slots = SaveSlots(scratch / "data"), .keeps_settings = true};
}

Game panels(bool second_shown = false) {
  const auto define = [=](Scenes& scenes) {
    for (const std::string name : {"first", "second"}) {
      scenes.add({name, name == "second" && second_shown, Focus::modal, name == "second"},
                 ui::screen([=](const Painting&) { return ui::button(name, say(name)); }));
    }
    scenes.setting(SliderSetting{"Shake", 0.5F},
                   [&theme = scenes.shared<ui::Theme>()](float level) { theme.radius = level; });
  };
  return Game{{},
              listening_stage(define, {{command(ToggleScene{"first"}), {Key::digit_1}},
                                       {command(ToggleScene{"second"}), {Key::digit_2}}})};
}

TEST(Composition, the_topmost_takes_the_keys_and_a_modal_one_lets_go_of_what_was_held) {
  Seat seat(panels());
  seat.take(ControlMoved{Key::j});
  EXPECT_EQ(seat.heard(), Words{"jump"});
  seat.tap({Key::digit_1, Key::digit_2, Key::enter});
  EXPECT_EQ(seat.heard(), (Words{"first", "land"}));
  seat.play.give(command(ShowScene{"second"}));
  seat.look();
  seat.tap(
      {Key::enter, Key::digit_1, Pad::west, Key::digit_2, Key::enter, Key::digit_1, Key::enter});
  EXPECT_EQ(seat.heard(), (Words{"second", "first", "jump"}));  // J is still down
  EXPECT_EQ(seat.play.view().shown, Words{"world"});
}

TEST(Composition, time_goes_on_under_a_panel_unless_it_pauses_and_then_a_button_still_acts) {
  Seat seat(panels());
  seat.tap({Key::digit_1});
  seat.wait(10);
  EXPECT_EQ(seat.game.tick(), 10U);
  seat.tap({Key::digit_1, Key::digit_2});
  seat.wait(10);
  EXPECT_EQ(seat.game.tick(), 10U);
  seat.click("second");
  seat.wait(10);
  EXPECT_EQ(seat.game.tick(), 11U);
  EXPECT_EQ(seat.game.world().resource<Heard>()->all, Words{"second"});
  EXPECT_EQ(seat.play.timeline().log().at(10).commands, std::vector{say("second")});
}

TEST(Composition, a_save_keeps_which_panels_were_up_also_for_a_build_with_other_scenes) {
  const Scratch scratch;
  {
    Seat seat(panels(), keeping_in(scratch));
    seat.tap({Key::digit_1, Key::f5});
  }
  Seat again(panels(true), keeping_in(scratch));
  again.play.give(command(ContinueGame{}));
  again.look();
  EXPECT_EQ(again.play.view().shown, (Words{"world", "first"}));

  Seat other(
      Game{{}, listening_stage([](Scenes& scenes) { scenes.add({"new"}, [](Painting&) {}); })},
      keeping_in(scratch));
  other.tap({Key::f9});
  EXPECT_EQ(other.play.notice(), "Loaded");
  EXPECT_EQ(other.play.view().shown, (Words{"world", "new"}));
}

TEST(Composition, mistakes_are_told_as_the_stage_is_shown) {
  const auto error_of = [](Stage stage) {
    RunningGame game = RunningGame::start(Game{{}, std::move(stage)}).value();
    return Play(game, {}).prepare().error().message;
  };
  const auto pause = [](Scenes& scenes) { scenes.add({"pause"}, [](Painting&) {}); };
  EXPECT_TRUE(contains(
      error_of(stage("a").controls({{command(ShowScene{"puase"}), {Key::p}}}).scenes(pause)),
      R"(unknown scene "puase". Did you mean "pause"?)"));
  EXPECT_TRUE(
      contains(error_of(stage("a").scenes(pause, pause)), R"(two scenes are named "pause")"));
  const Game lost{{}, stage("menu").controls({{command(EnterStage{"meun"}), {Key::m}}})};
  EXPECT_TRUE(contains(RunningGame::start(lost).error().message, R"(Did you mean "menu"?)"));
}

TEST(Composition, a_command_that_the_stage_refuses_is_left_out_and_play_goes_on) {
  Seat seat(ui::button("go", {command(EnterStage{"nowhere"}), say("after")}));
  seat.click("go");
  EXPECT_EQ(seat.heard(), Words{"after"});
  EXPECT_TRUE(contains(seat.play.notice(), "unknown stage"));
}

TEST(EnterStage, may_be_given_by_a_rule) {
  const auto leave = [](Rules& rules) {
    using namespace language;
    rules.command("leave", the_world.does(EnterStage{"b"}));
  };
  RunningGame game = RunningGame::start(Game{{}, stage("a").rules(leave), stage("b")}).value();
  game.run(3, {.commands = {command(NamedCommand{"leave"})}}).value();
  EXPECT_EQ(game.stage().name, "b");
}

TEST(StandardScreens, settings_and_controls_are_changed_there_and_stored) {
  const Scratch scratch;
  {
    Seat seat(panels(), keeping_in(scratch));
    seat.tap({Key::f10, Key::right, Key::right});
    EXPECT_FLOAT_EQ(seat.play.shared<ui::Theme>().radius, 0.6F);
    seat.click("Full screen");
    seat.click("Controls");
    seat.click("J");
    seat.tap({Key::digit_1});
    EXPECT_TRUE(seat.shows("That control was taken from “Toggle scene: first”."));
    seat.tap({Key::escape});
    EXPECT_TRUE(seat.shows("Full screen"));
    seat.tap({Key::escape, Key::j});
    EXPECT_EQ(seat.heard(), Words{});
  }
  Seat again(panels(), keeping_in(scratch));
  EXPECT_FLOAT_EQ(again.play.shared<ui::Theme>().radius, 0.6F);
  EXPECT_TRUE(again.play.full_screen());
  EXPECT_EQ(again.play.shared<ControlHints>().of("jump"), "1");
  again.tap({Key::digit_1, Key::f11});
  EXPECT_EQ(again.heard(), Words{"jump"});
  EXPECT_FALSE(again.play.view().shows("first"));
  EXPECT_FALSE(again.play.full_screen());
  again.tap({Key::k});
  again.click("Reset all");
  EXPECT_EQ(again.play.shared<ControlHints>().of("jump"), "J");
}

TEST(StandardScreens, the_keys_of_play_can_be_rebound_too) {
  Seat seat(panels());
  seat.wait(30);
  seat.tap({Key::k});
  seat.click("R");
  seat.tap({Pad::left_shoulder, Key::k});
  seat.play.press(Key::r);
  EXPECT_FALSE(seat.play.rewinding());
  seat.play.press(Pad::left_shoulder);
  seat.wait(10);
  EXPECT_LT(seat.game.tick(), 25U);
}

TEST(StandardScreens, settings_of_version_1_open) {
  const Scratch scratch;
  scratch.write("data/settings.json", read_file(source_path("tests/ui/settings-1.json")).value());
  Seat seat(panels(), keeping_in(scratch));
  EXPECT_EQ(seat.play.shared<ui::Theme>().radius, 0.25F);
  EXPECT_EQ(seat.play.shared<ControlHints>().of("jump"), "Q");
  EXPECT_TRUE(seat.play.full_screen());
}

TEST(StandardScreens, a_broken_settings_file_is_kept_and_the_defaults_serve) {
  const Scratch scratch;
  scratch.write("data/settings.json", "{\"version\": 1, \"values\": ");
  {
    Seat seat(panels(), keeping_in(scratch));
    EXPECT_EQ(seat.play.shared<ui::Theme>().radius, 0.5F);
    seat.tap({Key::f11});
  }
  EXPECT_EQ(read_file(scratch / "data/settings.1.json").value(), "{\"version\": 1, \"values\": ");
  EXPECT_TRUE(Seat(panels(), keeping_in(scratch)).play.full_screen());
}

TEST(StandardScreens, telemetry_shows_rates_parts_and_anyones_lines) {
  Seat seat(Game{{},
                 stage("a")
                     .spawn([](Spawner spawner) {
                       for (int count = 0; count < 77; ++count) spawner.spawn(Position{});
                     })
                     .scenes([](Painting& painting) { painting.report("Wolves", "twelve"); })});
  seat.wait(90);
  for (int frame = 0; frame < 50; ++frame)
    seat.play.shared<FrameLog>().add({.paint = 0.004F, .whole = 0.04F, .steps = 2});
  EXPECT_FALSE(seat.shows("twelve"));
  seat.tap({Key::grave});
  for (const char* text : {"25", "50", "4.00 ms", "77", "0:00:01.50", "Wolves", "twelve"}) {
    EXPECT_TRUE(seat.shows(text)) << text;
  }
}

TEST(Lamplighter, is_begun_saved_left_and_continued_by_gamepad_alone) {
  const Scratch scratch;
  Seat seat(define_game(), keeping_in(scratch));
  seat.tap({Pad::south});  // Continue is off, so New voyage has the focus
  seat.wait(2);
  ASSERT_EQ(seat.game.stage().name, "voyage");
  seat.tap({Pad::north, Pad::south});
  seat.wait(600);  // the autopilot flies on under the chart room
  EXPECT_GE(seat.game.world().resource<lamplighter::Logbook>()->entries.size(), 3U);
  seat.tap({Pad::east, Pad::start, Pad::down, Pad::south});
  const std::uint64_t saved = seat.game.fingerprint();
  seat.tap({Pad::up, Pad::up, Pad::south});
  seat.wait(30);
  ASSERT_EQ(seat.game.stage().name, "menu");
  seat.tap({Pad::south});
  EXPECT_EQ(seat.game.fingerprint(), saved);
  EXPECT_TRUE(seat.shows("Resume"));
}

TEST(Lamplighter, looks_as_its_picture_in_the_manual_does) {
  Seat seat(define_game());
  seat.click("New voyage");
  seat.wait(2);
  seat.click("Chart room");
  seat.click("Autopilot");
  seat.wait(420);
  seat.wait(1);
  expect_picture(seat.picture(), "scenes");
}

TEST(Lamplighter, passes_the_checks) {
  const Outcome outcome = run({program("scenes"), "--headless", "--check", "--input",
                               source_path("examples/scenes/assets/demo.yaml")});
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.error;
}

}  // namespace
}  // namespace orrery::testing
