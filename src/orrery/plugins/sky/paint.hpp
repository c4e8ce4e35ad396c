// Draws the sky of the Calendar's hour and the Weather's day, and lights the frame by it.
#pragma once

#include <orrery/frame/light.hpp>
#include <orrery/game/scenes.hpp>
#include <orrery/plugins/sky/daylight.hpp>
#include <orrery/plugins/sky/stars.hpp>

namespace orrery {

/// Both are drawn larger than life, as they seem to the eye.
struct DiscStyle {
  float size = degrees(2);  ///< across; 0 for none
  Color tint = colors::white;
  Image face;  ///< of the square around it; empty for the engine's own
};

struct SkyStyle {
  std::vector<Daylight> daylights = earthly_daylights();
  Image vault;  ///< as a Sky's. It dims with the day
  DiscStyle sun;
  DiscStyle moon{degrees(2.6F)};
  float moon_by_day = 0.35F;  ///< its strength then, from 0 to 1
  float moonlight = 0.42F;    ///< when it is full, beside the sun's 1
  /// Unless they are given, the real ones; or seeded ones on a machine that lacks the catalogue.
  std::optional<std::vector<SkyStar>> stars;

  // In metres. The defaults suit a landscape.
  float visibility = 50'000;  ///< in fair weather, at which haze leaves a third of the light
  float cloud_height = 1600;  ///< above the climate's `lowest`
  float cloud_size = 2000;
  float fog_depth = 120;
  float cloud_pace = 8;  ///< times the wind
  /// The hue of foliage from spring on, which it takes by this alpha.
  std::array<Color, 4> foliage{rgba(0x9ccc5040), rgba(0x70a04000), rgba(0xd88a30d8),
                               rgba(0x8c7458e0)};

  /// Optional: the last word on each frame's sky and light.
  std::function<void(const Painting&, Sky&, Lighting&)> adjust;
};

/// For the `scenes` section, after the camera's painter and before all that it lights. It needs the
/// Calendar, and with the Weather it has clouds, fog, rain and snow. An entity's Sun tints and
/// scales the light, and gives the settings of its shadows.
ScenesPart sky_painter(SkyStyle look = {});

/// Between the two ticks. Nothing if the stage has no Calendar.
std::optional<Instant> instant_of(const Painting& painting);

}  // namespace orrery
