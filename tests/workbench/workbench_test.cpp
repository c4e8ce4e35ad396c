#include <workbench.snippets.hpp>

#include "racetrack.hpp"

namespace orrery::testing {

TEST(Workbench, scrubs_steps_shuttles_and_plays_the_recorded_ticks_again_up_to_their_end) {
  AtTheBench desk(200);
  const RunningGame& game = desk.seat.game;
  const std::uint64_t at_the_end = game.fingerprint();
  desk.click(desk.on_track(60));
  EXPECT_EQ(game.tick(), 60U);
  EXPECT_NEAR(desk.x(), 26, 1e-3);
  desk.click(">");
  desk.tap(Key::period);
  desk.tap(Key::comma);
  EXPECT_EQ(game.tick(), 61U);

  desk.seat.point(desk.at("Shuttle").center() - Vec2{40, 0});
  desk.frames();
  desk.seat.take(ControlMoved{PointerButton::left});
  desk.frames(8);
  desk.seat.take(ControlMoved{PointerButton::left, 0});
  desk.frames();
  EXPECT_LT(game.tick(), 55U);
  EXPECT_TRUE(desk.seat.play.is_paused() && desk.seat.play.tempo() == 1);

  desk.click("Redo");
  desk.seat.play.press(Key::c);  // which a redo does not hear
  desk.seat.wait(300);
  EXPECT_EQ(game.fingerprint(), at_the_end);
  EXPECT_EQ(desk.seat.play.timeline().branches().size(), 1U);
}

TEST(Workbench, an_edit_in_the_past_is_input_on_a_new_branch_and_a_replay_repeats_it) {
  const Scratch scratch;
  AtTheBench desk(0);
  Play& play = desk.seat.play;
  play.history().record(scratch / "r", false).value();
  desk.click("Play");
  desk.seat.wait(100);
  play.press(Key::c);
  desk.seat.wait(100);
  play.release(Key::c);
  desk.click(desk.on_track(60));
  const Tick last = play.timeline().last();
  desk.pick_hare();
  desk.type_into("Runner.pace", "-3");
  EXPECT_EQ(desk.seat.game.tick(), 61U);
  EXPECT_NEAR(desk.x(), 26 - 0.05, 1e-3);
  EXPECT_EQ(play.timeline().branch(), 1U);
  EXPECT_EQ(play.timeline().last(), last);
  EXPECT_EQ(play.timeline().log().at(150).held.size(), 1U);
  desk.click("Runner.rested");
  desk.type_into("Runner.motto", "a \"b\"");
  desk.type_into("Runner.laps", "99999999999");
  EXPECT_TRUE(desk.runner().rested);
  EXPECT_EQ(desk.runner().motto, "a \"b\"");
  EXPECT_EQ(desk.runner().laps, std::numeric_limits<int>::max());
  desk.type_into("Runner.laps", "0");

  desk.click("Redo");
  desk.seat.wait(300);
  play.history().finish_recording().value();
  ReplayPlayer player = ReplayPlayer::open(scratch / "r").value();
  RunningGame again = player.start(racetrack()).value();
  while (again.tick() < last) player.step(again).value();
  EXPECT_EQ(again.fingerprint(), desk.seat.game.fingerprint());
  EXPECT_TRUE(player.verdict());

  desk.click("Branches");
  desk.click("Branch 1");
  EXPECT_EQ(desk.runner().pace, 6);
}

TEST(Workbench, a_click_picks_the_small_thing_and_not_the_large_one_under_it) {
  AtTheBench desk(60);
  desk.click(desk.seat.look().to_screen({26.2F, 18.1F}));
  EXPECT_EQ(desk.bench.picked().entity, desk.hare());
  desk.click(desk.seat.look().to_screen({36, 22}));
  EXPECT_TRUE(desk.bench.picked().entity && desk.bench.picked().entity != desk.hare());
  desk.click("Resources");
  EXPECT_FALSE(desk.bench.picked());
  EXPECT_TRUE(contains(desk.bench.pick("hair").error().message, R"("hare")"));
}

TEST(Workbench, what_changed_this_goes_to_the_tick_and_names_the_one_system_of_three_that_did) {
  AtTheBench desk(190);
  desk.pick_hare();
  const auto ask = [&](const char* field) {
    desk.click(field, PointerButton::right);
    desk.click("What changed this?");
    return desk.bench.status();
  };
  EXPECT_EQ(ask("Runner.laps"),
            "Runner.laps was last changed in tick 149 by count_laps, from 2 to 3.");
  EXPECT_EQ(desk.seat.game.tick(), 150U);
  EXPECT_EQ(ask("Runner.pace"), "Runner.pace has not changed since tick 0.");
  EXPECT_TRUE(contains(ask("Position.x"), "in tick 149 by run_on"));
  desk.type_into("Runner.pace", "2");
  desk.click(">|");
  EXPECT_EQ(ask("Runner.pace"),
            "Runner.pace was last changed in tick 150 by an edit, from 6 to 2.");
}

TEST(Workbench, shows_plots_effects_timings_and_the_sketches_of_any_tick_and_changes_nothing) {
  AtTheBench desk(100);
  const std::uint64_t before = desk.seat.game.fingerprint();
  desk.pick_hare();
  desk.click("Position.x", PointerButton::right);
  desk.click("Plot");
  EXPECT_TRUE(desk.bench.locate("Plot of Position.x"));
  const std::vector<Vec3> path = desk.bench.path_of_picked(30, 90);
  ASSERT_EQ(path.size(), 61U);
  EXPECT_NEAR(path.back().x - path.front().x, 6, 1e-3);
  desk.click("Rules");
  EXPECT_TRUE(desk.bench.locate("Effect fresh"));
  desk.click("Schedule");
  EXPECT_LT(desk.at("Time of run_on").min.y, desk.at("Time of count_laps").min.y);
  desk.click("Frame");
  EXPECT_TRUE(desk.bench.locate("Time of paint"));
  EXPECT_EQ(desk.seat.game.fingerprint(), before);

  for (const Tick tick : {64, 37}) {  // a keyframe, and a tick between two
    desk.click(desk.on_track(tick));
    const Vec2 pixel = desk.seat.look().to_screen({desk.x(), 30});
    const Image picture = desk.seat.picture();
    EXPECT_GT(picture.at(static_cast<int>(pixel.x), static_cast<int>(pixel.y)).g, 150) << tick;
  }
}

TEST(Workbench, closed_it_takes_no_input_and_draws_nothing_and_typing_never_reaches_the_game) {
  AtTheBench desk(10);
  desk.click("Play");
  desk.click("Filter");
  desk.seat.play.press(Key::c);
  desk.frames();
  EXPECT_TRUE(desk.seat.play.timeline().log().at(desk.seat.game.tick() - 1).held.empty());
  desk.seat.play.release(Key::c);
  desk.tap(Key::f1);
  desk.seat.play.press(Key::c);
  desk.frames();
  EXPECT_EQ(desk.seat.play.timeline().log().at(desk.seat.game.tick() - 1).held.size(), 1U);
  EXPECT_TRUE(desk.seat.picture().at(5, 715) == colors::black);
}

TEST(Edits, reach_into_lists_and_maps_keep_names_indexed_and_spare_the_clock) {
  using namespace manual::workbench;
  RunningGame game = RunningGame::start(racetrack()).value();
  const Entity hare = game.world().named("hare");
  game.world().set_resource(Purse{{{"gold", 1}, {"silver", 2}}, {{1, 2}, {3, 4}}});
  game.step({.commands = {command(EditValue{{{}, "Purse", "coins.1"}, "7"}),
                          command(EditValue{{{}, "Purse", "finds.1.y"}, "9"}),
                          command(EditValue{{hare, "orrery.Named", "name"}, R"("tortoise")"}),
                          command(EditValue{{hare, "Gone", "x"}, "1"})}})
      .value();
  EXPECT_EQ(game.world().resource<Purse>()->coins.at("silver"), 7);
  EXPECT_EQ(game.world().resource<Purse>()->finds[1].y, 9);
  EXPECT_EQ(game.world().named("tortoise"), hare);
  EXPECT_TRUE(
      contains(game.check(command(EditValue{{{}, "orrery.Time", "rate"}, "0"})).error().message,
               "keeps orrery.Time itself"));
  EXPECT_TRUE(
      contains(game.check(command(EditValue{{{}, "Purse", "finds.2"}, "[0, 0]"})).error().message,
               "has no part 2"));
  EXPECT_FALSE(game.check(command(EditValue{{hare, "Runner", "pace"}, "\"fast\""})));
  enrich(game).value();
  EXPECT_EQ(game.world().resource<Purse>()->coins.at("gold"), 100);
}

}  // namespace orrery::testing
