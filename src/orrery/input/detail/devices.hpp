// The keyboard, the mouse and the gamepads as they are, whoever gets their events: what is down,
// and whose each device is.
#pragma once

#include <orrery/input/bindings.hpp>
#include <orrery/input/detail/pad_seats.hpp>

namespace orrery {

/// A device's event as bindings see it.
struct Gesture {
  std::optional<Control> control;  ///< empty unless a control has moved
  /// A stick or a trigger is pressed beyond half way, and released below 0.3.
  Stroke stroke = Stroke::none;
  /// Hundredths of the way from the dead zone to the rim. For the wheel, its notches.
  int amount = 0;
  int pad = 0;
  bool shift = false;
  std::optional<int> mouse_player;
};

class Devices {
 public:
  /// Every event comes here, in order, also one that a menu will take. A pad that moves without
  /// having been announced is plugged in by that.
  Gesture note(const DeviceEvent& event);

  /// On any pad, for a Pad.
  [[nodiscard]] bool is_down(Control control) const;
  [[nodiscard]] bool shift() const { return is_down(Key::left_shift) || is_down(Key::right_shift); }
  [[nodiscard]] bool control() const {
    return is_down(Key::left_control) || is_down(Key::right_control);
  }
  [[nodiscard]] bool alt() const { return is_down(Key::left_alt) || is_down(Key::right_alt); }
  /// Each control that is away from its rest, as it last moved.
  [[nodiscard]] std::vector<Gesture> held() const;
  /// From the top left, as a fraction of the window's size.
  [[nodiscard]] Vec2 pointer() const { return pointer_; }

  /// The players who take a pad, in order.
  void give_pads_to(std::vector<int> players) { seats_.give_to(std::move(players)); }
  /// Whose the mouse is where it now points; empty for nobody's. A held button stays its presser's.
  void give_mouse_to(std::optional<int> player) { mouse_player_ = player; }
  /// A pad's player, or the mouse's. A key is of the first binding that has it, and the rest are
  /// player 0's. Empty for a pad or a mouse that is nobody's.
  [[nodiscard]] std::optional<int> player_of(const DeviceEvent& event,
                                             const Bindings& bindings) const;
  /// The player for whom the gesture sets off that one of the bindings, if it does. It does not
  /// look at the stroke or the amount.
  [[nodiscard]] std::optional<int> player_for(const Gesture& gesture, const Binding& binding,
                                              const Bindings& bindings) const;

 private:
  /// A control that is away from its rest.
  struct Moved {
    Control control;
    int pad = 0;
    bool down = false;
    int amount = 0;
  };
  Gesture move(const ControlMoved& moved);

  std::vector<Moved> moved_;
  PadSeats seats_;
  std::optional<int> mouse_player_ = 0;
  Vec2 pointer_{0.5F, 0.5F};
};

}  // namespace orrery
