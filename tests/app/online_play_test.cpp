// What a window does in a match, with two Plays on a network in memory.
#include <gtest/gtest.h>

#include <orrery/app/play.hpp>
#include <orrery/game/telemetry.hpp>

#include "net/simulated.hpp"

namespace net_test {
namespace {

struct Screenful {
  std::vector<std::pair<std::string, int>> feeds;  ///< that were drawn, with their players
  std::vector<Telemetry::Line> telemetry;
  std::string notice;
  float x = 0;  ///< of player 0's unit, as drawn
};

Game split_duel() {
  Game game = duel();
  Stage& field = game.stages[0];
  field.controls.all = {{"left", {Key::a}},
                        {"right", {Key::d}},
                        {"left", {Key::d}, 1},
                        {"right", {Key::l}, 1},
                        {"fire"},
                        {"blink"}};
  field.systems.emplace_back([](Actions actions, Cue<ShowScene> show) {
    if (actions.held("right") && actions.held("right", 1)) show({"crash"});
  });
  field.scenes.emplace_back([](Scenes& scenes) -> Result<> {
    scenes.feed({.name = "west", .area = {{0, 0}, {0.5F, 1}}, .player = 0});
    scenes.feed({.name = "east", .area = {{0.5F, 0}, {1, 1}}, .player = 1});
    scenes.add({.name = "menu", .shown = false, .pauses = true}, [](Painting&) {});
    scenes.add({.name = "crash", .shown = false}, [](Painting&) {});
    scenes.add([](Painting& painting) {
      auto& seen = painting.shared<Screenful>();
      seen.feeds.emplace_back(painting.feed.name, painting.feed.player);
      seen.telemetry = painting.shared<Telemetry>().lines;
      seen.notice = painting.pace.notice;
      seen.x = painting.position_of(units_of(painting.current, 0)[0])->x;
    });
    return {};
  });
  return game;
}

struct PlayingOnline : ::testing::Test {
  PlayingOnline() {
    const Address address = Address::loopback(1);
    host.go_online(
            [&](Participant& seat) { return Match::host(games[0], seat, ether.plug(address)); })
        .value();
    guest
        .go_online([&](Participant& seat) {
          return Match::join(games[1], seat, with_lag(ether.plug({1, 2}), {.ping = 200}, 1),
                             address);
        })
        .value();
    pass(120);
  }
  void pass(int frames) {
    for (int i = 0; i < frames; ++i) {
      for (Play* play : {&host, &guest}) play->pass(Party::frame).value();
    }
  }
  static Screenful look_at(Play& play) {
    play.shared<Screenful>() = {};
    play.paint({64, 36}).value();
    return play.shared<Screenful>();
  }
  static float x_of(const RunningGame& game, int player) {
    return game.world().get<Position>(units_of(game.world(), player)[0])->x;
  }

  Ether ether;
  std::array<RunningGame, 2> games{RunningGame::start(split_duel()).value(),
                                   RunningGame::start(split_duel()).value()};
  Play host{games[0], {}};
  Play guest{games[1], {}};
};

TEST_F(PlayingOnline, each_has_the_whole_window_and_all_the_keys_that_are_not_their_own_already) {
  using Feeds = std::vector<std::pair<std::string, int>>;
  EXPECT_EQ(look_at(host).feeds, (Feeds{{"west", 0}}));
  EXPECT_EQ(look_at(guest).feeds, (Feeds{{"east", 1}}));
  for (const Key key : {Key::a, Key::d}) {
    guest.press(key);
    guest.release(key);
    pass(5);
  }
  host.press(Key::l);
  host.release(Key::l);
  pass(40);
  for (const RunningGame& game : games) {
    EXPECT_EQ(x_of(game, 0), 1);
    EXPECT_EQ(x_of(game, 1), -2);
  }
}

TEST_F(PlayingOnline, a_late_press_moves_the_world_at_once_and_the_picture_gently) {
  host.press(Key::d);
  while (x_of(games[1], 0) == 0) pass(1);
  EXPECT_GT(x_of(games[1], 0), 3);
  EXPECT_LT(look_at(guest).x, x_of(games[1], 0) / 2);
  host.release(Key::d);
  pass(60);
  EXPECT_EQ(look_at(guest).x, x_of(games[0], 0));
}

TEST_F(PlayingOnline, a_cue_that_shows_a_scene_waits_until_it_is_certain) {
  host.press(Key::d);
  pass(30);
  host.release(Key::d);
  pass(2);
  guest.press(Key::l);  // and it still takes the host's key for held
  pass(30);
  EXPECT_FALSE(guest.view().shows("crash"));
  host.press(Key::d);
  pass(30);
  EXPECT_TRUE(guest.view().shows("crash"));
}

TEST_F(PlayingOnline, a_menu_pauses_both_and_nobody_turns_time_back) {
  guest.give(command(ShowScene{"menu"}));
  pass(60);
  const Tick held = games[0].tick();
  host.press(Key::r);
  pass(200);
  EXPECT_EQ(games[0].tick(), held);
  EXPECT_EQ(games[1].tick(), held);
  EXPECT_FALSE(host.seek(0));
  pass(200);
  EXPECT_EQ(look_at(host).notice, "Paused by player 1 (p1)");
  guest.give(command(HideScene{"menu"}));
  pass(60);
  EXPECT_GT(games[0].tick(), held + 40);

  host.give(command(ShowScene{"telemetry"}));
  const std::vector<Telemetry::Line> lines = look_at(host).telemetry;
  EXPECT_NEAR(std::stoi(lines.at(0).text), 215, 25) << lines[0].label;
  guest.quit();
  pass(90);
  EXPECT_TRUE(guest.finished());
  EXPECT_FALSE(host.finished());
}

}  // namespace
}  // namespace net_test
