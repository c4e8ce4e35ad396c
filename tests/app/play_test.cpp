#include <cmath>

#include <orrery/app/play.hpp>
#include <orrery/plugins/cameras/following.hpp>
#include <orrery/plugins/looks/paint.hpp>
#include <orrery/raster/cpu_renderer.hpp>

#include "game/walker.hpp"

namespace game_test {
using namespace std::chrono_literals;

constexpr auto one_tick = 16'666'667ns;

struct Playing : ::testing::Test {
  void tap(Key key) {
    play.press(key);
    play.release(key);
  }
  void pass_ticks(int ticks) {
    for (int i = 0; i < ticks; ++i) play.pass(one_tick).value();
  }
  RunningGame game = start_walker();
  Play play{game, {}};
};

TEST_F(Playing, a_tap_in_a_frame_with_no_tick_is_seen_by_exactly_one) {
  tap(Key::d);
  tap(Key::space);
  tap(Key::l);
  play.pass(1ms).value();
  ASSERT_EQ(game.tick(), 0U);
  pass_ticks(3);
  EXPECT_EQ(tally(game).x, 1 + 10);
  EXPECT_EQ(tally(game).jumps, 1);
  EXPECT_EQ(tally(game).landings, 1);
}

TEST_F(Playing, a_tap_in_a_frame_with_two_ticks_is_seen_by_exactly_one) {
  tap(Key::d);
  play.press(Key::space);
  tap(Key::l);
  play.pass(2 * one_tick).value();
  ASSERT_EQ(game.tick(), 2U);
  EXPECT_EQ(tally(game).x, 1 + 10);
  EXPECT_EQ(tally(game).jumps, 1);
}

TEST_F(Playing, a_key_let_go_and_pressed_between_ticks_counts_again_but_a_repeat_does_not) {
  play.press(Key::space);
  pass_ticks(1);
  play.press(Key::space);
  pass_ticks(1);
  EXPECT_EQ(tally(game).jumps, 1);
  play.release(Key::space);
  play.press(Key::space);
  pass_ticks(1);
  EXPECT_EQ(tally(game).jumps, 2);
}

TEST_F(Playing, an_action_is_held_while_any_of_its_keys_is) {
  play.press(Key::d);
  play.press(Key::right);
  pass_ticks(2);
  play.release(Key::d);
  pass_ticks(2);
  EXPECT_EQ(tally(game).x, 4);
}

TEST_F(Playing, losing_focus_releases_held_keys) {
  play.press(Key::d);
  pass_ticks(3);
  play.lose_focus();
  pass_ticks(3);
  EXPECT_EQ(tally(game).x, 3);
}

TEST_F(Playing, holding_r_runs_time_backwards_and_play_goes_on_from_there) {
  play.press(Key::d);
  pass_ticks(40);
  play.release(Key::d);
  play.press(Key::r);
  tap(Key::l);
  pass_ticks(25);
  EXPECT_EQ(game.tick(), 15U);
  EXPECT_EQ(tally(game).x, 15);
  play.release(Key::r);
  play.press(Key::a);
  pass_ticks(5);
  EXPECT_EQ(tally(game).x, 10);
  EXPECT_EQ(play.timeline().last(), 20U);
  play.press(Key::r);
  pass_ticks(50);
  EXPECT_EQ(game.fingerprint(), start_walker().fingerprint());
}

TEST_F(Playing, pause_and_tempo_change_the_pace_and_are_not_input) {
  play.press(Key::left_shift);
  tap(Key::p);
  pass_ticks(10);
  EXPECT_EQ(game.tick(), 0U);
  tap(Key::p);
  tap(Key::right_bracket);
  pass_ticks(10);
  EXPECT_EQ(game.tick(), 20U);
  tap(Key::left_bracket);
  tap(Key::left_bracket);
  pass_ticks(10);
  EXPECT_EQ(game.tick(), 25U);
  EXPECT_TRUE(play.timeline().log().changes().empty());
  tap(Key::escape);
  EXPECT_TRUE(play.finished());
}

TEST_F(Playing, the_keys_take_over_where_a_replay_ends) {
  play.press(Key::d);
  pass_ticks(6);
  RunningGame again = start_walker();
  Play replaying(again, {.input = play.timeline().log()});
  replaying.press(Key::a);
  for (int frame = 0; frame < 2; ++frame) replaying.pass(4 * one_tick).value();
  EXPECT_EQ(tally(again).x, 6 - 2);
}

struct Runner {};

/// A runner that moves a metre a tick along X, at 10 ticks a second.
Game track(Space space, auto... scenes) {
  const auto run = [space](Query<Position> all) {
    all.each([&](Position& at) { at.set_xy(space.wrapped(at.xy() + Vec2{1, 0})); });
  };
  const auto place = [](Spawner spawner) {
    spawner.spawn(Position{0, 2}, Runner{}, Look{.size = {2, 2}});
  };
  return Game{{.tick_rate = 10},
              stage("track").space(space).spawn(place).systems(run).scenes(scenes...)};
}

TEST(Painting, lies_between_the_last_two_ticks_forwards_and_backwards) {
  float x = -1;
  RunningGame game = RunningGame::start(track({}, [&](Painting& painting) {
                       x = painting.position_of({0, 1})->x;
                     })).value();
  Play play(game, {});
  const auto shown_after = [&](std::chrono::nanoseconds elapsed) {
    play.pass(elapsed).value();
    play.paint({8, 8}).value();
    return x;
  };
  EXPECT_EQ(shown_after(25ms), 0);
  EXPECT_EQ(shown_after(400ms), 3.25F);
  EXPECT_EQ(shown_after(50ms), 3.75F);
  play.press(Key::r);
  EXPECT_EQ(shown_after(25ms), 3.5F);
  EXPECT_EQ(shown_after(225ms), 1.25F);
  EXPECT_EQ(shown_after(500ms), 0);
}

TEST(Painting, a_look_on_a_seam_shows_on_both_sides) {
  RunningGame game = RunningGame::start(track({{8, 4}, Edges::wrap}, paint_looks)).value();
  const Image picture = CpuRenderer().render(*Presenter().paint(game, {8, 4}).value()).value();
  std::string lit;
  for (const Color pixel : picture.pixels()) lit += pixel == colors::white ? '#' : '.';
  EXPECT_EQ(lit,
            "........"
            "#......#"
            "#......#"
            "........");
}

TEST(Painting, the_camera_follows_with_its_lag_and_stays_within_the_space) {
  RunningGame game =
      RunningGame::start(track({{100, 10}}, follow<Runner>({.height = 8, .lag = 0.5F}))).value();
  Presenter presenter;
  const auto center_after = [&](Tick ticks, float seconds) {
    game.run(ticks).value();
    presenter.paint(game, game.world(), 1, {200, 100}, {.elapsed = seconds}).value();
    return presenter.view().feeds[0].camera.center;
  };
  EXPECT_EQ(center_after(0, 0), (Vec2{8, 4}));
  EXPECT_NEAR(center_after(18, 0.5F).x, 18 - 10 * std::exp(-1), 1e-4);
  EXPECT_EQ(center_after(50, 0).x, 68);  // lost, so it cuts
  EXPECT_EQ(center_after(50, 9).x, 92);
}

}  // namespace game_test
