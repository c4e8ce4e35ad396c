// Saves, branches and the modes of playback, through a player's keys.
#include <orrery/app/play.hpp>
#include <orrery/game/cue.hpp>
#include <orrery/raster/cpu_renderer.hpp>

#include "game/walker.hpp"

namespace game_test {

struct Travelling : ::testing::Test {
  Travelling() { play.history().record(scratch / "run.replay", false).value(); }

  static void pass(Play& some, int ticks) {
    for (int i = 0; i < ticks; ++i) some.pass(std::chrono::nanoseconds(16'666'667)).value();
  }
  void hold(Key key, int ticks) {
    play.press(key);
    pass(play, ticks);
    play.release(key);
  }
  /// The fingerprint at the end of a replay, which must agree with it all the way.
  std::uint64_t replayed(std::string_view name) const {
    ReplayPlayer player = ReplayPlayer::open(scratch / name).value();
    RunningGame again = player.start(game.game()).value();
    while (again.tick() < player.replay().last()) player.step(again).value();
    EXPECT_TRUE(player.verdict());
    return again.fingerprint();
  }

  const Scratch scratch;
  RunningGame game = start_walker(3);
  Play play{game, {.slots = SaveSlots(scratch / "slots")}};
};

TEST_F(Travelling, f9_goes_back_to_f5_with_the_view_and_keeps_the_history) {
  hold(Key::f9, 0);
  EXPECT_TRUE(contains(play.notice(), "nothing has been saved yet"));
  hold(Key::d, 10);
  play.view().feeds[0].camera.height = 33;
  hold(Key::f5, 0);
  EXPECT_EQ(play.notice(), "Saved");
  play.view() = {};
  hold(Key::d, 10);
  hold(Key::f9, 0);
  EXPECT_EQ(game.tick(), 10U);
  EXPECT_EQ(play.view().feeds[0].camera.height, 33);
  hold(Key::r, 4);
  hold(Key::a, 2);
  EXPECT_EQ(tally(game).x, 10 - 4 - 2);
  play.history().finish_recording().value();
  EXPECT_EQ(replayed("run.replay"), game.fingerprint());
}

TEST_F(Travelling, a_save_of_other_play_begins_a_new_history_and_a_new_replay) {
  RunningGame other = start_walker(8, 2);
  other.run(5, {{{"left"}}, {command(Travel{"cave"})}}).value();
  SaveSlots(scratch / "slots").save(other, "quick").value();
  hold(Key::d, 10);
  const std::uint64_t before = game.fingerprint();
  hold(Key::f9, 0);
  EXPECT_EQ(game.fingerprint(), other.fingerprint());
  hold(Key::r, 4);
  hold(Key::d, 3);
  EXPECT_EQ(game.tick(), 8U);
  play.history().finish_recording().value();
  EXPECT_EQ(replayed("run.1.replay"), before);
  EXPECT_EQ(replayed("run.replay"), game.fingerprint());
}

TEST_F(Travelling, f8_returns_to_the_play_that_a_rewind_abandoned_and_the_replay_follows) {
  hold(Key::d, 30);
  hold(Key::r, 20);
  hold(Key::a, 25);
  hold(Key::f8, 5);
  EXPECT_EQ(game.tick(), 30U);
  EXPECT_EQ(tally(game).x, 30);
  play.pause(false);
  hold(Key::d, 1);
  hold(Key::f8, 0);
  EXPECT_EQ(tally(game).x, 10 - 25);
  play.history().finish_recording().value();
  EXPECT_EQ(replayed("run.replay"), game.fingerprint());
}

TEST_F(Travelling, f8_reaches_every_branch_and_a_rewind_alone_takes_nothing_from_the_replay) {
  hold(Key::d, 30);
  const std::uint64_t original = game.fingerprint();
  for (const int ticks : {5, 10}) {
    hold(Key::r, ticks);
    hold(Key::a, 2);
  }
  hold(Key::r, 1);
  std::vector<int> ends;
  for (int i = 0; i < 3; ++i) {
    hold(Key::f8, 0);
    ends.push_back(tally(game).x);
  }
  EXPECT_EQ(ends, (std::vector{17 - 2, 25 - 2, 30}));
  EXPECT_EQ(play.notice(), "Branch 1 of 3");
  hold(Key::r, 40);
  play.history().finish_recording().value();
  EXPECT_EQ(game.tick(), 0U);
  EXPECT_EQ(replayed("run.replay"), original);
}

TEST_F(Travelling, f4_takes_over_from_a_replay_in_a_new_branch) {
  hold(Key::d, 20);
  play.history().finish_recording().value();
  ReplayPlayer player = ReplayPlayer::open(scratch / "run.replay").value();
  RunningGame again = player.start(game.game()).value();
  Play watching(again, {.replay = std::move(player)});
  watching.press(Key::a);
  pass(watching, 8);
  watching.press(Key::f4);
  pass(watching, 3);
  EXPECT_EQ(tally(again).x, 8 - 3);
  EXPECT_TRUE(watching.history().verdict());
  watching.press(Key::f8);
  EXPECT_EQ(again.fingerprint(), game.fingerprint());
}

TEST_F(Travelling, time_can_wait_for_input) {
  hold(Key::f7, 10);
  EXPECT_EQ(game.tick(), 0U);
  hold(Key::l, 10);
  EXPECT_EQ(game.tick(), 1U);
  hold(Key::d, 4);
  hold(Key::z, 10);
  EXPECT_EQ(game.tick(), 5U);
  EXPECT_EQ(tally(game).x, 14);
}

TEST_F(Travelling, a_replay_plays_at_any_speed_either_way_or_as_keys_are_pressed) {
  hold(Key::d, 200);
  play.history().finish_recording().value();
  ReplayPlayer player = ReplayPlayer::open(scratch / "run.replay").value();
  RunningGame again = player.start(game.game()).value();
  Play watching(again, {.replay = std::move(player), .tempo = 12.5F});
  pass(watching, 10);
  EXPECT_EQ(tally(again).x, 125);
  watching.set_tempo(-0.3F);
  pass(watching, 100);
  EXPECT_EQ(tally(again).x, 95);
  watching.set_tempo(1);
  watching.set_pacing(Pacing::on_input);
  pass(watching, 10);
  watching.press(Key::a);
  watching.release(Key::a);
  pass(watching, 10);
  EXPECT_EQ(tally(again).x, 96);
  EXPECT_TRUE(watching.history().verdict());
}

TEST(Loading, is_undone_if_the_saved_stage_cannot_be_shown) {
  const Scratch scratch;
  const auto lost_picture = [](Scenes&) -> Result<> {
    return Error{ErrorCode::not_found, "no picture."};
  };
  const Game definition{{}, stage("here").systems(wander), stage("there").scenes(lost_picture)};
  const SaveSlots slots(scratch / "slots");
  slots.save(RunningGame::start(definition, {.seed = 2, .stage = "there"}).value(), "s").value();
  RunningGame game = RunningGame::start(definition).value();
  Play play(game, {.slots = slots});
  Travelling::pass(play, 9);
  const std::uint64_t before = game.fingerprint();
  play.view().feeds[0].camera.height = 33;
  EXPECT_EQ(play.load("s").error().message, "no picture.");
  EXPECT_EQ(game.fingerprint(), before);
  EXPECT_EQ(play.view().feeds[0].camera.height, 33);
  play.seek(0).value();
  EXPECT_EQ(game.fingerprint(), RunningGame::start(definition)->fingerprint());
}

TEST(Notices, cover_what_the_game_has_in_their_corner) {
  const auto red = [](Painting& painting) { painting.frame.set_background(rgb(0xff0000)); };
  RunningGame game = RunningGame::start(Game{{}, stage("a").scenes(red)}).value();
  Play play(game, {});
  const auto corner = [&] {
    return CpuRenderer().render(*play.paint({1280, 720}).value())->at(1260, 690);
  };
  EXPECT_EQ(corner(), rgb(0xff0000));
  play.pause(true);
  EXPECT_LT(corner().r, 64);
}

struct Typed {
  std::vector<KeyEvent> keys;
  std::vector<PointerEvent> points;
};

TEST(Devices, key_and_pointer_events_are_recorded_only_for_a_stage_that_reads_them) {
  const auto note = [](Events<KeyEvent> keys, Events<PointerEvent> points, Resource<Typed> typed) {
    typed->keys.insert(typed->keys.end(), keys.begin(), keys.end());
    typed->points.insert(typed->points.end(), points.begin(), points.end());
  };
  const Game definition{{}, stage("reads").space({{20, 10}}).systems(note), stage("deaf")};
  for (const char* name : {"reads", "deaf"}) {
    RunningGame game = RunningGame::start(definition, {.stage = name}).value();
    Play play(game, {});
    play.paint({200, 100}).value();
    for (const Key key : {Key::q, Key::q, Key::left_bracket}) play.press(key);
    play.point({0, 0});
    play.point({0.5F, 0.5F});
    play.point({0.25F, 1}, PointerButton::right);
    play.lose_focus();
    play.step().value();
    EXPECT_EQ(play.timeline().log().at(0).commands.size(), name[0] == 'r' ? 5U : 0U);
    if (name[0] != 'r') continue;
    EXPECT_EQ(
        to_json(ValueView::of(*game.world().resource<Typed>())),
        R"({"keys": [{"key": "q", "down": true, "player": 0}, {"key": "q", "down": false, "player": 0}], )"
        R"("points": [{"place": {"x": 5, "y": 0}, "button": "none", "down": true, "player": 0}, )"
        R"({"place": {"x": 5, "y": 0}, "button": "right", "down": true, "player": 0}, )"
        R"({"place": {"x": 5, "y": 0}, "button": "right", "down": false, "player": 0}]})");
  }
}

TEST(Scenes, hear_cues_only_going_forwards_and_can_try_out_a_move) {
  std::vector<int> heard;
  int foreseen = 0;
  const Game definition{
      {},
      stage("a")
          .systems(walk, [](Time time, Cue<Leap> cue) { cue({static_cast<int>(time.tick)}); })
          .controls({{"left"}, {"right"}, {"jump"}})
          .scenes(
              [&](Scenes& scenes) {
                scenes.on_cue<Leap>([&](const Leap& leap) { heard.push_back(leap.metres); });
              },
              [&](Painting& painting) {
                const auto see = [&](const World& world) { foreseen = world.resource<Tally>()->x; };
                painting.try_out({{{"right"}}}, 7, see).value();
              })};
  RunningGame game = RunningGame::start(definition).value();
  Play play(game, {});
  Travelling::pass(play, 3);
  play.press(Key::r);
  Travelling::pass(play, 2);
  play.release(Key::r);
  play.paint({8, 8}).value();
  Travelling::pass(play, 1);
  EXPECT_EQ(heard, (std::vector{0, 1, 2, 1}));
  EXPECT_EQ(foreseen, 7);
  EXPECT_EQ(tally(game).x, 0);
}

}  // namespace game_test
