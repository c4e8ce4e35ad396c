#include <orrery/app/play.hpp>
#include <orrery/game/kinds.hpp>
#include <orrery/game/owners.hpp>
#include <orrery/game/spawns.hpp>
#include <orrery/input/recorded_events.hpp>
#include <orrery/level_files/level_files.hpp>
#include <orrery/saves/replay_player.hpp>

#include "hands.hpp"

namespace orrery::testing::input {

struct Runner {
  float run = 0;
};
struct Census {
  std::vector<std::vector<Entity>> units;
  std::vector<PointerEvent> clicks;
};

void run_about(Owners owners, Query<Runner> runners, Events<PointerEvent> pointer,
               Resource<Census> census) {
  runners.each([&](Entity entity, Runner& runner) {
    runner.run += owners.actions_of(entity).axis("left", "right");
  });
  census->units = {owners.units_of(0), owners.units_of(1), owners.units_of(2)};
  for (const PointerEvent& event : pointer) {
    if (event.button != PointerButton::none) census->clicks.push_back(event);
  }
}

void two_feeds(Scenes& scenes) {
  const Camera near = Camera::showing({{0, 0}, {10, 10}}, {100, 100});
  const Camera far = Camera::showing({{50, 0}, {60, 10}}, {100, 100});
  scenes.feed({.name = "west", .area = {{0, 0}, {0.5F, 1}}, .camera = near, .aimed = true});
  scenes.feed({.name = "east", .area = {{0.5F, 0}, {1, 1}}, .camera = far, .aimed = true});
}

struct Match : ::testing::Test {
  Game define() {
    scratch.write("level.yaml", level);
    const auto kinds = [owner = kind_owner](Kinds& all) {
      all.add("runner", Runner{});
      all.add("mascot", Runner{}).owned_by(owner);
    };
    return Game{{},
                stage("track")
                    .kinds(kinds)
                    .spawn(from_file("level.yaml"))
                    .systems(run_about)
                    .players(players)
                    .controls(controls)
                    .scenes(two_feeds)};
  }
  Result<RunningGame> start() {
    return RunningGame::start(define(), {.asset_folder = scratch / ""});
  }
  std::string complaint() {
    Result<RunningGame> game = start();
    if (!game) return game.error().text();
    const Result<> prepared = Play(*game, {}).prepare();
    return prepared ? "it started" : prepared.error().text();
  }
  static float run_of(const RunningGame& game, const std::string& name) {
    return game.world().get<Runner>(game.world().named(name))->run;
  }

  Scratch scratch;
  std::vector<PlayerSettings> players{{.name = "ann", .side = "red", .feed = "east"},
                                      {.name = "bob", .side = "red", .feed = "west"},
                                      {.name = "cy", .side = "blue", .mouse = false}};
  std::vector<Binding> controls{{"left", {Key::a, Pad::left_stick_left}, each_player},
                                {"right", {Key::d, Pad::left_stick_right}, each_player}};
  std::string kind_owner = "cy";
  std::string level = R"(
- {kind: runner, name: reds, side: red}
- {kind: runner, name: bobs, side: red, player: bob}
- {kind: mascot, name: cys}
- {kind: mascot, name: lent, player: ann}
- {kind: runner, name: stray}
)";
};

TEST_F(Match, a_unit_is_of_its_player_or_else_of_all_on_its_side_and_obeys_the_first) {
  RunningGame game = start().value();
  game.step({.held = {{"right", 0}, {"left", 1}, {"right", 2, false, 25}}}).value();
  const auto named = [&](const std::string& name) { return game.world().named(name); };
  EXPECT_EQ(game.world().resource<Census>()->units,
            (std::vector<std::vector<Entity>>{
                {named("reds"), named("lent")}, {named("reds"), named("bobs")}, {named("cys")}}));
  EXPECT_EQ(run_of(game, "reds"), 1);
  EXPECT_EQ(run_of(game, "bobs"), -1);
  EXPECT_EQ(run_of(game, "cys"), 0.25F);
  EXPECT_EQ(run_of(game, "stray"), 0);
}

TEST_F(Match, mistakes_keep_the_stage_from_starting) {
  EXPECT_EQ(complaint(), "it started");
  players[1].feed = "wset";
  EXPECT_TRUE(contains(complaint(), R"("bob" is wired to an unknown feed "wset". Did you mean)"));
  level += "- {kind: runner, player: bbo}\n";
  EXPECT_TRUE(
      contains(complaint(), R"(level.yaml:7:26: unknown player "bbo". Did you mean "bob")"));
  kind_owner = "dee";
  controls.emplace_back("left", std::vector<Control>{Key::j}, 3);
  players.push_back(players[0]);
  EXPECT_TRUE(contains(complaint(), R"(the player "ann" is defined twice)"));
  EXPECT_TRUE(contains(complaint(), R"(unknown player "dee")"));
  players.pop_back();
  EXPECT_TRUE(
      contains(complaint(), R"("left" is bound for player 3, but `players` lists only 0 to 2)"));
}

TEST_F(Match, a_click_goes_through_the_feed_under_it_and_is_that_feeds_players) {
  RunningGame game = start().value();
  Play play(game, {});
  play.paint({200, 100}).value();
  play.point({0.625F, 0.25F}, PointerButton::left);
  play.point({0.375F, 0.25F}, PointerButton::left, false);  // a drag into the other feed
  play.point({0.375F, 0.5F}, PointerButton::right);
  play.step().value();
  const auto& clicks = game.world().resource<Census>()->clicks;
  ASSERT_EQ(clicks.size(), 3U);
  const std::array<std::pair<Vec2, int>, 3> expected{
      {{{52.5F, 7.5F}, 0}, {{47.5F, 7.5F}, 0}, {{7.5F, 5}, 1}}};
  for (std::size_t i = 0; i < 3; ++i) {
    EXPECT_LT(length(clicks[i].place - expected[i].first), 1e-3F) << i;
    EXPECT_EQ(clicks[i].player, expected[i].second) << i;
  }
}

TEST_F(Match, a_click_into_the_feed_of_a_player_without_the_mouse_is_nobodys) {
  players[1].mouse = false;
  RunningGame game = start().value();
  Play play(game, {});
  play.paint({200, 100}).value();
  play.point({0.25F, 0.5F}, PointerButton::left);
  play.point({0.25F, 0.5F}, PointerButton::left, false);
  play.step().value();
  EXPECT_TRUE(game.world().resource<Census>()->clicks.empty());
}

TEST_F(Match, a_sticks_amount_goes_to_the_first_player_with_a_pad_and_into_the_replay) {
  players[0].pad = false;
  RunningGame game = start().value();
  Play play(game, {});
  play.history().record(scratch / "run.replay", false).value();
  for (const float lean : {0.6F, 0.6F, 0.425F, 0.0F}) {  // amounts of 50, 50, 25 and none
    play.take(ControlMoved{Pad::left_stick_right, lean});
    play.step().value();
  }
  play.history().finish_recording().value();
  EXPECT_EQ(run_of(game, "bobs"), 1.25F);
  EXPECT_EQ(game.world().resource<PartialActions>(), nullptr);

  ReplayPlayer replay = ReplayPlayer::open(scratch / "run.replay").value();
  RunningGame again = replay.start(define(), {.asset_folder = scratch / ""}).value();
  for (int tick = 0; tick < 4; ++tick) replay.step(again).value();
  EXPECT_EQ(run_of(again, "bobs"), 1.25F);
  EXPECT_EQ(again.fingerprint(), game.fingerprint());
}

TEST_F(Match, a_script_gives_amounts_and_a_change_of_one_is_no_press) {
  const std::vector<std::string> actions{"right"};
  const auto load = [&](std::string_view yaml) {
    return Script::load(scratch.write("s.yaml", yaml), actions);
  };
  const Script script =
      load("[{tick: 0, hold: right, amount: 40}, {tick: 2, hold: right, amount: 90}]").value();
  EXPECT_EQ(script.at(1).held, (Held{{"right", 0, false, 40}}));
  EXPECT_EQ(script.at(2).held, (Held{{"right", 0, false, 90}}));
  EXPECT_TRUE(contains(load("- {tick: 0, tap: right, amount: 101}").error().text(),
                       "1:33: an `amount` is in hundredths"));
  EXPECT_TRUE(contains(load("- {tick: 0, release: right, amount: 5}").error().text(),
                       "`amount` goes with a `hold`"));
}

TEST_F(Match, play_goes_by_the_users_own_controls) {
  RunningGame game = start().value();
  Play play(game, {});
  const Bindings& defaults = game.stage().controls;
  play.rebinding().replace(defaults, play.rebinding().rows(defaults)[1].key, 0, Key::r);
  play.press(Key::d);
  play.step().value();
  EXPECT_EQ(run_of(game, "lent"), 0);
  play.press(Key::r);
  EXPECT_FALSE(play.rewinding());
  play.step().value();
  EXPECT_EQ(run_of(game, "lent"), 1);
}

}  // namespace orrery::testing::input
