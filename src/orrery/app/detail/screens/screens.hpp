// The screens that every game has. A stage that adds a scene of the same name replaces one.
#pragma once

#include <array>

#include <orrery/game/scenes.hpp>
#include <orrery/input/rebinding.hpp>

namespace orrery {

/// Seconds of one frame.
struct FrameTimes {
  float input = 0;
  float ticks = 0;
  float paint = 0;
  float present = 0;
  float whole = 0;  ///< with the wait for the display
  int steps = 0;    ///< ticks that were played in it
};

/// The latest frames.
struct FrameLog {
  void add(const FrameTimes& times) { frames.at(count++ % frames.size()) = times; }

  std::array<FrameTimes, 120> frames;
  std::size_t count = 0;
};

void add_settings_screen(Scenes& scenes);
/// The rebinding must outlive the scenes.
void add_controls_screen(Scenes& scenes, Bindings defaults, Rebinding& rebinding);
/// It shows the shared FrameLog.
void add_telemetry_screen(Scenes& scenes);
/// Says in a corner that play is paused, has another tempo or was saved.
std::shared_ptr<Screen> pace_screen();

}  // namespace orrery
