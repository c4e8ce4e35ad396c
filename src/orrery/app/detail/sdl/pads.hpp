// Gamepads, as they are plugged in, moved and pulled out. They need no window.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include <orrery/core/function_ref.hpp>
#include <orrery/input/device.hpp>

union SDL_Event;

namespace orrery {

/// Those that are there already are announced like new ones. Where the system has no support for
/// gamepads, there are none.
class Pads {
 public:
  Pads();
  Pads(const Pads&) = delete;
  Pads& operator=(const Pads&) = delete;
  ~Pads();

  /// Appends what one of SDL's events comes to.
  using Translator = FunctionRef<void(const SDL_Event&, std::deque<DeviceEvent>&)>;
  /// The next event, if one is waiting. SDL has one queue, so `others` is asked about all in it.
  std::optional<DeviceEvent> poll(Translator others);
  /// Without a window.
  std::optional<DeviceEvent> poll();
  /// What the first pad has printed on one of its four face buttons, if that is not a letter of
  /// the usual layout.
  [[nodiscard]] std::optional<std::string> label_of(Pad button) const;

 private:
  struct Open;
  void translate(const SDL_Event& event);
  void plug(int device);
  void unplug(int pad);
  void move(int pad, Pad control, float amount);

  bool started_ = false;
  std::vector<Open> open_;
  std::deque<DeviceEvent> waiting_;
};

}  // namespace orrery
