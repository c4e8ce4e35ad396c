// The colours of the sky and the light, by the sun's height and the weather. Every painter that
// shows the hour takes them from here.
#pragma once

#include <vector>

#include <orrery/core/color.hpp>
#include <orrery/plugins/weather/climate.hpp>

namespace orrery {

struct Daylight {
  float altitude = 0;  ///< of the sun
  Color zenith;
  Color horizon;
  Color glow;     ///< that is added about the sun
  Color ambient;  ///< that falls on what faces up
  Color sunlight;
  float strength = 0;  ///< of that
  float starlight = 0;
};

/// From night to day.
std::vector<Daylight> earthly_daylights();

/// Between the two that are nearest, and greyed by clouds and fog. They rise in altitude, and there
/// is at least one.
Daylight daylight_at(std::span<const Daylight> all, float altitude, const Conditions& weather = {});

}  // namespace orrery
