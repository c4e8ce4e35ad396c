// A gamepad that SDL takes for a real one. A test that uses it links SDL2::SDL2.
#pragma once

#include <SDL.h>

#include <stdexcept>

#include <orrery/input/device.hpp>

namespace orrery::testing {

/// Plugged in while it lives, which must be within the life of a window or of `Pads`. Any thread
/// may use it. SDL looks at it once for each round of events, so wait for what a press should do
/// before releasing it.
class VirtualPad {
 public:
  /// Pads of one model are identical.
  explicit VirtualPad(std::uint16_t model = 1) {
    SDL_VirtualJoystickDesc description{};
    description.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
    description.type = SDL_JOYSTICK_TYPE_GAMECONTROLLER;
    description.naxes = SDL_CONTROLLER_AXIS_MAX;
    description.nbuttons = SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1;
    description.vendor_id = 0xf055;
    description.product_id = model;
    SDL_LockJoysticks();
    joystick_ = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&description));
    SDL_UnlockJoysticks();
    if (joystick_ == nullptr) throw std::runtime_error(SDL_GetError());
  }
  VirtualPad(const VirtualPad&) = delete;
  VirtualPad& operator=(const VirtualPad&) = delete;
  ~VirtualPad() {
    SDL_LockJoysticks();
    const SDL_JoystickID id = SDL_JoystickInstanceID(joystick_);
    SDL_JoystickClose(joystick_);
    for (int device = 0; device < SDL_NumJoysticks(); ++device) {
      if (SDL_JoystickGetDeviceInstanceID(device) == id) SDL_JoystickDetachVirtual(device);
    }
    SDL_UnlockJoysticks();
  }

  void press(Pad control) { push(control, 1); }
  void release(Pad control) { push(control, 0); }
  /// From 0 to 1.
  void push(Pad control, float amount) {
    const auto set_axis = [&](int axis, float value) {
      SDL_JoystickSetVirtualAxis(joystick_, axis, static_cast<Sint16>(value));
    };
    if (control < Pad::left_trigger) {
      SDL_JoystickSetVirtualButton(joystick_, static_cast<int>(control), amount > 0 ? 1 : 0);
    } else if (control <= Pad::right_trigger) {
      set_axis(control == Pad::left_trigger ? SDL_CONTROLLER_AXIS_TRIGGERLEFT
                                            : SDL_CONTROLLER_AXIS_TRIGGERRIGHT,
               amount * 65535 - 32768);
    } else {
      const int way = static_cast<int>(control) - static_cast<int>(Pad::left_stick_left);
      set_axis(way / 2, amount * (way % 2 == 0 ? -32768.0F : 32767.0F));
    }
  }

 private:
  SDL_Joystick* joystick_ = nullptr;
};

}  // namespace orrery::testing
