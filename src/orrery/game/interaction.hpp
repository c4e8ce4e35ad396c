// What a scene gets with an event or a local command. It may change the View and give commands, and
// it only reads the World.
#pragma once

#include <variant>
#include <vector>

#include <orrery/game/shared.hpp>
#include <orrery/game/view.hpp>
#include <orrery/input/device.hpp>
#include <orrery/input/input.hpp>

namespace orrery {

class World;

struct Situation {
  /// A local command acts at once. Any other goes to the next tick.
  void give(EncodedCommand command) const { given.push_back(std::move(command)); }
  template <class T>
  [[nodiscard]] T& shared() const {
    return sharing.get<T>();
  }
  /// The pointer, in pixels of the feed's picture.
  [[nodiscard]] Vec2 in_feed() const { return pointer - feed_area.min; }
  [[nodiscard]] Int2 feed_size() const {
    return {static_cast<int>(feed_area.size().x), static_cast<int>(feed_area.size().y)};
  }

  const World& world;
  View& view;
  /// For the pointer, the feed under it, or in a drag the one where it began. Otherwise the
  /// player's.
  Feed& feed;
  Rect feed_area;  ///< in pixels of the window, as last drawn
  Vec2 pointer;    ///< in pixels of the window
  Int2 window;
  int player = 0;
  bool shift = false;
  bool control = false;
  bool alt = false;
  Shared& sharing;
  std::vector<EncodedCommand>& given;
};

struct Interaction : Situation {
  /// Null unless the event is a T.
  template <class T>
  [[nodiscard]] const T* as() const {
    return std::get_if<T>(&event);
  }
  [[nodiscard]] bool is(Control which) const {
    return as<ControlMoved>() != nullptr && as<ControlMoved>()->control == which;
  }
  [[nodiscard]] bool pressed(Control which) const { return stroke == Stroke::press && is(which); }
  [[nodiscard]] bool released(Control which) const {
    return stroke == Stroke::release && is(which);
  }

  const DeviceEvent& event;
  Stroke stroke = Stroke::none;  ///< a stick or a trigger counts as pressed beyond half way
  /// A scene above has taken the event. Only moves of the pointer, releases and the loss of focus
  /// still come then, so that no drag or hover sticks.
  bool covered = false;
};

}  // namespace orrery
