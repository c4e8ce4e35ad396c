// A window's keyboard, text and mouse, from SDL's events to the engine's.
#pragma once

#include <deque>
#include <optional>

#include <orrery/input/device.hpp>

struct SDL_Window;
union SDL_Event;

namespace orrery {

class KeysAndMouse {
 public:
  explicit KeysAndMouse(SDL_Window* window) : window_(window) {}

  /// Appends what the event comes to, if anything.
  void translate(const SDL_Event& event, std::deque<DeviceEvent>& events);
  /// `pixels` is the window's size, in the caret's unit.
  void set_text_input(std::optional<Rect> caret, Int2 pixels);
  /// The character that the key gives in the user's layout, if it gives one.
  static std::optional<std::string> label_of(Key key);

 private:
  /// Tells where the pointer is, unless that is known. A window that has changed its size has the
  /// same point at another fraction.
  void point_at(Int2 point, std::deque<DeviceEvent>& events);
  void turn_wheel(const SDL_Event& event, std::deque<DeviceEvent>& events);
  /// In SDL's points, which are larger than pixels on a dense display.
  [[nodiscard]] Vec2 extent() const;

  SDL_Window* window_;
  std::optional<Int2> point_;
  std::optional<Vec2> told_;
  std::optional<Rect> caret_;
};

}  // namespace orrery
