// Shows the hour, the date and the weather in a scene.
#pragma once

#include <orrery/game/scenes.hpp>
#include <orrery/ui/element.hpp>

namespace orrery {

namespace ui {
// Each is nothing if the stage lacks its plugin.
/// A dial with the sun or the moon on it, and the hour.
Element clock(const Painting& painting);
Element date(const Painting& painting);
/// The spell, the temperature at the camera's focus, and the wind as the camera sees it.
Element weather(const Painting& painting);
}  // namespace ui

enum class WidgetPlaces : std::uint8_t {
  bar,      ///< together, along the top
  corners,  ///< the hour and the date at the top left, and the weather at the top right
};

/// For the `scenes` section: the scene "almanac", which shows those three.
std::function<void(Scenes&)> almanac_widgets(WidgetPlaces places = WidgetPlaces::bar);

}  // namespace orrery
