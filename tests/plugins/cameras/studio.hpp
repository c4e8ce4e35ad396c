// A stage with one actor that a test moves by hand, shown without a window.
#pragma once

#include <gtest/gtest.h>

#include <orrery/app/presenter.hpp>
#include <orrery/game/game.hpp>
#include <orrery/game/running_game.hpp>
#include <orrery/plugins/cameras/commands.hpp>
#include <orrery/plugins/cameras/controls.hpp>
#include <orrery/plugins/cameras/following.hpp>
#include <orrery/plugins/looks/look.hpp>
#include <orrery/plugins/minimap/mark.hpp>
#include <orrery/raster/cpu_renderer.hpp>
#include <orrery/rules/commands.hpp>

namespace camera_test {
using namespace orrery;

struct Actor {};
struct Put {
  Vec3 at;
  float angle = 0;
};

inline constexpr Color red = rgb(0xff0000);
inline constexpr Color green = rgb(0x00ff00);

inline Look post(Color color) { return {.size = {2, 4}, .tint = color, .pivot = pivots::bottom}; }

inline void cast_actors(Spawner spawner) {
  spawner.spawn(Position{50, 50}, Rotation{}, Actor{}, post(red), MinimapMark{red, 12});
  spawner.spawn(Position{10, 80}, post(green), MinimapMark{green, 12, MarkShape::square});
}

inline void put_actor(Commands<Put> puts, Query<Position, Rotation> actors) {
  for (const auto& given : puts) {
    actors.each([&](Position& position, Rotation& rotation) {
      position = Position::at(given.value.at.xy(), given.value.at.z);
      rotation = Rotation::from_angle(given.value.angle);
    });
  }
}

class Studio {
 public:
  static constexpr Entity landmark{1, 1};

  Studio(Space space, Int2 window, auto... scenes)
      : size(window),
        game(RunningGame::start(Game{{},
                                     stage("studio")
                                         .space(space)
                                         .spawn(cast_actors)
                                         .systems(put_actor)
                                         .scenes(scenes...)})
                 .value()) {
    show();
  }

  const Frame& show(float seconds = 0) {
    frame = presenter.paint(game, game.world(), 1, size, {.elapsed = seconds}).value();
    return *frame;
  }
  /// Long enough for all easing to end.
  const Frame& settle() { return show(100); }
  void put(Vec3 at, float angle = 0) { game.step({.commands = {command(Put{at, angle})}}).value(); }
  void obey(const auto& local) { presenter.composition().obey(command(local)).value(); }
  bool send(const DeviceEvent& event) {
    const bool taken = presenter.composition().take(event) != Composition::Reception::none;
    for (const EncodedCommand& given : presenter.composition().take_given()) {
      presenter.composition().obey(given).value();
    }
    return taken;
  }
  void point(Vec2 pixel) { send(PointerMoved{pixel / to_vec2(size)}); }
  Camera& camera(std::size_t feed = 0) { return presenter.view().feeds[feed].camera; }
  Image picture() { return CpuRenderer().render(show()).value(); }

  Int2 size;
  RunningGame game;
  Presenter presenter;
  const Frame* frame = nullptr;
};

inline ::testing::AssertionResult near(Vec2 found, Vec2 expected, float tolerance = 0.01F) {
  if (length(found - expected) <= tolerance) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure()
         << fmt::format("({}, {}) is not ({}, {})", found.x, found.y, expected.x, expected.y);
}

inline constexpr Space field{{100, 100}};
inline constexpr Space torus{{100, 100}, Edges::wrap};

}  // namespace camera_test
