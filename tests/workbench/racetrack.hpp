// A small game to work on, and hands to work the workbench with.
#pragma once

#include <orrery/workbench/workbench.hpp>

#include "ui/seat.hpp"

// Outside the engine's namespace, as a game's types are.
struct Runner {
  float pace = 6;
  int laps = 0;
  bool rested = false;
  std::string motto = "%s ##";
};

namespace orrery::testing {

inline void run_on(Time time, Sketch sketch, Query<Position, const Runner> runners) {
  runners.each([&](Position& at, const Runner& runner) {
    at.x += runner.pace * time.dt();
    sketch.line({at.x, 29}, {at.x, 31}, rgb(0x00ff00));
  });
}

inline Game racetrack() {
  const auto count_laps = [](Time time, Query<Runner> runners) {
    runners.each(
        [&](Runner& runner) { runner.laps += time.tick % 50 == 49 && runner.laps < 1000 ? 1 : 0; });
  };
  const auto touch = [](Query<Runner> runners) {
    runners.each([](Runner& runner) { runner.laps += 0; });
  };
  return Game{
      {.title = "Racetrack"},
      stage("track")
          .space({.size = {64, 36}})
          .rules([](Rules& rules) {
            using namespace language;
            rules.effect("fresh", lasts(std::chrono::seconds(60)));
          })
          .kinds([](Kinds& kinds) {
            kinds.add("runner", Runner{}, Named{std::string("hare")}, Look{}).bears("fresh");
          })
          .spawn([](KindSpawner spawns, Spawner spawner) {
            spawns.spawn("runner", Position{20, 18});
            spawner.spawn(Position{30, 18}, Look{.size = {40, 20}, .tint = rgb(0x303030)});
          })
          .systems(System("touch", touch), System("run_on", run_on),
                   System("count_laps", count_laps), System("touch_again", touch))
          .controls({{"cheer", {Key::c}}})
          .scenes(paint_looks)};
}

class AtTheBench {
 public:
  explicit AtTheBench(int ticks) {
    seat.play.attach(bench);
    seat.wait(ticks);
    seat.play.pause(true);
    tap(Key::f1);
  }

  void frames(int count = 3) {
    for (int frame = 0; frame < count; ++frame) seat.wait(1);
  }
  void tap(Control control) {
    seat.tap({control});
    frames(4);
  }
  Rect at(std::string_view label) {
    EXPECT_TRUE(bench.locate(label)) << label;
    return bench.locate(label).value_or(Rect());
  }
  void click(Vec2 pixel, PointerButton button = PointerButton::left) {
    seat.point(pixel);
    frames(2);
    tap(button);
  }
  void click(std::string_view label, PointerButton button = PointerButton::left) {
    click(at(label).center(), button);
  }
  /// Of the first ten seconds.
  Vec2 on_track(Tick tick) {
    return {mix(at("Track").min.x, at("Track").max.x, static_cast<float>(tick) / 600),
            at("Track").center().y};
  }
  void type_into(std::string_view field, const std::string& text) {
    click(field);
    seat.chord(Key::left_control, Key::a);
    frames(6);
    seat.take(TextTyped{text});
    tap(Key::enter);
  }
  void pick_hare() {
    bench.pick("hare").value();
    frames();
  }
  [[nodiscard]] Entity hare() const { return seat.game.world().named("hare"); }
  [[nodiscard]] float x() const { return seat.game.world().get<Position>(hare())->x; }
  [[nodiscard]] const Runner& runner() const { return *seat.game.world().get<Runner>(hare()); }

  Workbench bench;
  Seat seat{racetrack()};
};

}  // namespace orrery::testing
