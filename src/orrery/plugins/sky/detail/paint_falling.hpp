// Rain and snow before a camera. Each drop's place is a function of time, so they rewind.
#pragma once

#include <orrery/core/color.hpp>
#include <orrery/game/painting.hpp>
#include <orrery/plugins/weather/weather.hpp>

namespace orrery::detail {

/// `light` is the colour of a white thing in the open.
void paint_falling(const Painting& painting, const WeatherNow& now, const Climate& climate,
                   Color light);

}  // namespace orrery::detail
