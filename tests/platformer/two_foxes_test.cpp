// The game for two. Places are read from assets/level.tmx: the meadow's floor is at y = 8, and the
// cave's at 7 under a ceiling at 14, with lanterns at x = 40.5, 73.5 and 96.5.
#include <nlohmann/json.hpp>

#include <orrery/app/play.hpp>
#include <orrery/raster/cpu_renderer.hpp>

#include "paint.hpp"
#include "support/files.hpp"

namespace two_foxes_test {
using namespace orrery::testing;
using namespace platformer;

constexpr float half_height = 0.95F / 2;
const Input connected{.held = {{"online", 0}, {"online", 1}}};

class TwoFoxes : public ::testing::Test {
 protected:
  [[nodiscard]] Entity fox(int player) const { return hero_of(game.world(), player); }
  [[nodiscard]] Vec2 place(int player) const {
    return game.world().get<Position>(fox(player))->xy();
  }
  [[nodiscard]] const Progress& progress() const { return *game.world().resource<Progress>(); }
  [[nodiscard]] bool upside_down() const {
    return game.world().resource<Pull>()->acceleration.y > 0;
  }

  /// Both are in the level, with their feet at those places.
  void stand(Vec2 first, Vec2 second, const Input& input = {}) {
    game.run(2, input.held.empty() ? Input{.held = {{"up", 1}}} : input).value();
    put(0, first);
    put(1, second);
  }
  void put(int player, Vec2 feet) {
    game.world().set(fox(player), Position::at(feet + Vec2{0, half_height}));
  }
  void flip(int player, Input input = {}) {
    input.commands.push_back(command(FlipGravity{}, player));
    game.step(input).value();
  }
  /// The sources of the sounds of that name in the coming ticks.
  std::vector<Entity> heard(Name name, int ticks, const Input& input = {}) {
    std::vector<Entity> sources;
    for (int tick = 0; tick < ticks; ++tick) {
      game.step(input).value();
      for (const GivenCue& cue : game.cues()) {
        const auto* sound = cue.value.view().as<Sound>();
        if (sound != nullptr && sound->name == name) sources.push_back(cue.key.source);
      }
    }
    return sources;
  }
  /// The pixels of each fox's fur in a part of a player's picture.
  std::array<int, 2> fur_seen_by(int player, const PixelRect& area, Int2 size = {640, 360}) {
    Play play(game, {});
    play.prepare().value();
    play.view().feeds[0].player = player;
    const Image seen = CpuRenderer().render(*play.paint_tick(size).value()).value().cropped(area);
    return {static_cast<int>(std::ranges::count(seen.pixels(), rgb(0xf47b34))),
            static_cast<int>(std::ranges::count(seen.pixels(), rgb(0x62b8ff)))};
  }

  RunningGame game =
      RunningGame::start(define_game(), {.asset_folder = source_path("examples/platformer/assets")})
          .value();
};

TEST_F(TwoFoxes, the_second_drops_in_at_a_press_and_each_obeys_its_own_player) {
  game.run(30).value();
  EXPECT_FALSE(fox(1));
  flip(1);
  ASSERT_TRUE(fox(1));
  EXPECT_FALSE(upside_down());
  const float began = place(1).x;
  EXPECT_NEAR(std::abs(began - 4.5F), 1.25F, 1e-3F);
  game.run(30, {.held = {{"right", 1}}}).value();
  EXPECT_EQ(place(0).x, 4.5F);
  EXPECT_NEAR(place(1).x - began, 7 * 0.5F - 7 * 7 / (2 * 70.0F), 0.1F);
  EXPECT_EQ(heard("jump", 5, {.held = {{"jump", 1}}}), std::vector{fox(1)});
}

TEST_F(TwoFoxes, the_second_gamepad_and_keys_of_its_own_steer_the_second) {
  Play play(game, {});
  play.give(command(HideScene{"title"}));
  play.take(PadPlugged{0, "one"});
  play.take(PadPlugged{1, "another"});
  const auto goes = [&](ControlMoved control) {
    const float from = fox(1) ? place(1).x : 3.25F;
    play.take(control);
    for (int tick = 0; tick < 20; ++tick) play.step().value();
    control.amount = 0;
    play.take(control);
    return place(1).x - from;
  };
  EXPECT_GT(goes({.control = Pad::right, .pad = 1}), 1);
  EXPECT_LT(goes({.control = Key::l}), -0.5F);
  EXPECT_EQ(place(0).x, 4.5F);
  for (const bool shown : {true, false}) {
    goes({.control = Pad::start, .pad = 1});
    EXPECT_EQ(play.view().shows("pause"), shown);
  }
}

TEST_F(TwoFoxes, the_second_goes_and_comes_with_its_connection) {
  stand({4.5F, 8}, {44, 16}, connected);
  game.run(60, connected).value();
  EXPECT_EQ(place(1).x, 44);
  game.run(5).value();
  EXPECT_FALSE(fox(1));
  EXPECT_EQ(place(0).x, 4.5F);
  game.step(connected).value();
  ASSERT_TRUE(fox(1));
  EXPECT_LT(length(place(1) - place(0)), 2);
}

TEST_F(TwoFoxes, on_one_machine_the_one_behind_is_brought_along_unhurt) {
  stand({4.5F, 8}, {44, 16});
  EXPECT_TRUE(heard("hurt", 5).empty());
  EXPECT_EQ(place(1).x, 44);
  EXPECT_LT(length(place(0) - place(1)), 2);
}

TEST_F(TwoFoxes, one_that_nobody_steers_does_not_hold_the_other_back) {
  stand({44, 16}, {44, 16});
  game.run(310, {.held = {{"down", 0}}}).value();
  put(0, {4.5F, 8});
  game.run(5).value();
  EXPECT_EQ(place(0).x, 4.5F);
  EXPECT_LT(length(place(0) - place(1)), 2);
}

TEST_F(TwoFoxes, a_coin_that_both_touch_counts_once) {
  stand({4.5F, 8}, {4.5F, 8});
  const auto things = [&] { return static_cast<int>(game.world().query<const Thing>().count()); };
  const int at_first = things();
  const std::vector<Entity> chimes = heard("coin", 90, {.held = {{"right", 0}, {"right", 1}}});
  ASSERT_EQ(place(0), place(1));
  EXPECT_GT(progress().coins, 0);
  EXPECT_EQ(progress().coins, at_first - things());
  EXPECT_EQ(std::ssize(chimes), progress().coins);
}

TEST_F(TwoFoxes, a_monster_falls_to_the_one_who_leaps_on_it_and_hurts_only_the_one_it_meets) {
  stand({8, 8}, {2.5F, 11});
  const auto monster_at = [&](float x) {
    return game.world().spawn(Thing{LevelRole::monster}, Position{x, 8.5F}, Box{});
  };
  const Entity beaten = monster_at(2.5F);
  EXPECT_TRUE(heard("hurt", 90).empty());
  EXPECT_FALSE(game.world().alive(beaten));
  monster_at(8);
  EXPECT_EQ(heard("hurt", 10), std::vector{fox(0)});
  EXPECT_EQ(place(1).x, 2.5F);
}

TEST_F(TwoFoxes, a_fall_hurts_only_the_one_who_fell) {
  stand({8, 8}, {28.5F, 2}, connected);
  EXPECT_EQ(heard("hurt", 60, connected), std::vector{fox(1)});
  EXPECT_EQ(place(0).x, 8);
  EXPECT_EQ(place(1).x, 4.5F);
}

TEST_F(TwoFoxes, one_who_is_flipped_into_the_sky_joins_the_other_on_the_ceiling) {
  stand({4.5F, 8}, {75, 7}, connected);
  flip(1, connected);
  EXPECT_EQ(heard("hurt", 120, connected), std::vector{fox(0)});
  EXPECT_TRUE(upside_down());
  EXPECT_NEAR(place(0).y + half_height, 14, 1e-3F);
  EXPECT_NEAR(place(0).x, 75, 1.3F);
}

TEST_F(TwoFoxes, two_flips_at_once_are_one_and_two_who_are_lost_start_the_right_way_up) {
  stand({4.5F, 8}, {3, 8});
  flip(0);
  game.run(5).value();
  flip(1);
  EXPECT_TRUE(upside_down());
  game.run(180).value();
  EXPECT_FALSE(upside_down());
  for (const int player : {0, 1}) EXPECT_NEAR(place(player).y - half_height, 8, 1e-3F);
}

TEST_F(TwoFoxes, the_one_behind_does_not_take_the_checkpoint_back) {
  stand({4.5F, 8}, {73.5F, 7}, connected);
  game.run(5, connected).value();
  put(0, {40.5F, 16});
  game.run(5, connected).value();
  EXPECT_EQ(progress().restart.x, 73.5F);
}

TEST_F(TwoFoxes, online_each_sees_their_own_fox_and_a_badge_towards_the_other) {
  stand({44, 16}, {75, 7}, connected);
  game.run(5, connected).value();
  const PixelRect left{{0, 44}, {40, 316}};
  const PixelRect middle{{40, 44}, {560, 316}};
  const PixelRect right{{600, 44}, {40, 316}};
  for (const int player : {0, 1}) {
    const int other = 1 - player;
    EXPECT_GT(fur_seen_by(player, middle)[player], 30);
    EXPECT_EQ(fur_seen_by(player, middle)[other], 0);
    EXPECT_GT(fur_seen_by(player, player == 0 ? right : left)[other], 30);
  }
}

TEST_F(TwoFoxes, one_screen_holds_both_even_if_it_is_narrow) {
  stand({3, 8}, {20.5F, 9});
  game.run(30).value();
  ASSERT_GT(place(1).x - place(0).x, 17);
  const std::array<int, 2> fur = fur_seen_by(0, {{0, 90}, {300, 310}}, {300, 400});
  EXPECT_GT(fur[0], 20);
  EXPECT_GT(fur[1], 20);
}

TEST(TwoFoxesScripted, reach_the_orrery_and_pass_the_checks) {
  const std::string script = source_path("tests/platformer/together.yaml");
  const Outcome checked =
      run({program("platformer"), "--check", "--ticks", "120", "--input", script});
  EXPECT_EQ(checked.status, 0) << checked.out;
  const Outcome played =
      run({program("platformer"), "--headless", "--input", script, "--dump", "-"});
  const nlohmann::json progress = nlohmann::json::parse(played.out).at("resources").at("Progress");
  EXPECT_FALSE(progress.at("finished").is_null());
  const std::array<int, 2> shares = progress.at("shares");
  EXPECT_GT(shares[1], 0);
  EXPECT_EQ(shares[0] + shares[1], progress.at("coins"));
}

}  // namespace two_foxes_test
