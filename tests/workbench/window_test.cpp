// The workbench in a real window, under a real pointer and real keys.
#include <thread>

#include "racetrack.hpp"
#include "support/display.hpp"

namespace orrery::testing {

TEST(WorkbenchInAWindow, scrubs_edits_a_field_switches_renderers_and_branches) {
  // A game with no window has its controls in the same places.
  AtTheBench twin(150);
  twin.click(twin.on_track(60));
  twin.pick_hare();
  const Vec2 tick_60 = twin.on_track(60);
  const Vec2 hare = twin.seat.look().to_screen({26, 18});
  const Vec2 pace = twin.at("Runner.pace").center();
  const Vec2 branch = twin.at("Branch").center();
  const Vec2 frame_tab = twin.at("Frame").center();
  twin.click("Frame");
  const Vec2 first_row = twin.at("Sketches").min + Vec2{10, 10};

  const VirtualDisplay display(1280, 720);
  const Scratch scratch;
  setenv("XDG_DATA_HOME", (scratch / "data").c_str(), 1);
  std::atomic<int> frames = 0;
  std::atomic<Tick> tick = 0;
  std::atomic<float> seen_pace = 0;
  Game game = racetrack();
  game.stages[0].scenes.emplace_back([&](Scenes& scenes) -> Result<> {
    scenes.add([&](Painting& painting) {
      tick = painting.current.resource<Time>()->tick;
      seen_pace = painting.current.get<Runner>(painting.current.named("hare"))->pace;
      ++frames;
    });
    return {};
  });

  const auto xdotool = [&](std::vector<std::string> words) {
    words.insert(words.begin(), "xdotool");
    const Outcome outcome = run(words);
    EXPECT_EQ(outcome.status, 0) << outcome.error;
    eventually([&, goal = frames + 6] { return frames >= goal; });
    return outcome.out;
  };
  const auto click = [&](Vec2 pixel) {
    xdotool(
        {"mousemove", std::to_string(std::lround(pixel.x)), std::to_string(std::lround(pixel.y))});
    xdotool({"click", "1"});
  };
  const auto work = [&] {
    xdotool({"windowfocus", "--sync",
             std::to_string(std::stol(xdotool({"search", "--name", "Racetrack"})))});
    xdotool({"key", "shift+p", "F1"});
    ASSERT_LT(tick, 600U);  // or the track would have another scale
    click(tick_60);
    ASSERT_TRUE(eventually([&] { return tick == 60; }));
    click(hare);
    click(pace);
    xdotool({"type", "1.5"});
    xdotool({"key", "Return"});
    ASSERT_TRUE(eventually([&] { return seen_pace == 1.5F; }));
    EXPECT_EQ(tick, 61U);
    click(frame_tab);
    click(first_row + Vec2{58, 0});  // "CPU", in a row that only a window has
    click(branch);
    xdotool({"keydown", "c"});
    EXPECT_TRUE(eventually([&] { return tick > 90; }));
    xdotool({"keyup", "c"});
  };
  std::thread hands([&] {
    if (eventually([&] { return tick > 100; })) work();
    run({"xdotool", "key", "Escape", "sleep", "0.5", "key", "shift+Escape"});
  });
  const std::string replay = scratch / "r";
  const std::array flags{"racetrack", "--record", replay.c_str(), "--renderer", "gpu"};
  ::testing::internal::CaptureStderr();
  EXPECT_EQ(run_game(game, flags.size(), flags.data(), make_workbench), 0);
  EXPECT_TRUE(contains(::testing::internal::GetCapturedStderr(), "It is now drawn by: CPU"));
  hands.join();
  unsetenv("XDG_DATA_HOME");

  ReplayPlayer player = ReplayPlayer::open(replay).value();
  RunningGame again = player.start(racetrack()).value();
  while (again.tick() < player.replay().last()) player.step(again).value();
  EXPECT_TRUE(player.verdict());
  EXPECT_NEAR(again.world().get<Position>(again.world().named("hare"))->x,
              26 + 1.5 * static_cast<double>(again.tick() - 60) / 60, 1e-2);
  EXPECT_TRUE(std::ranges::any_of(player.replay().input.changes(), [](const InputChange& change) {
    return !change.input.held.empty();
  }));
}

}  // namespace orrery::testing
