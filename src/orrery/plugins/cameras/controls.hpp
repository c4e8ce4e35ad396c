// Ready input for cameras: the wheel, drags, and keys or sticks that move one while they are held.
// It runs in real time, in a pause too, and acts on the feed under the pointer or the player's.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include <orrery/input/device.hpp>

namespace orrery {

class Scenes;

enum class CameraMove : std::uint8_t {
  left,
  right,
  ahead,
  back,
  turn_left,
  turn_right,
  tilt_up,
  tilt_down,
  zoom_in,
  zoom_out,
};

struct CameraControl {
  Control control;
  CameraMove move;
  std::string feed;  ///< empty for that of the control's player
};

struct CameraControls {
  float wheel_zoom = 1.25F;  ///< for each notch, at the pointer; 1 leaves the wheel to the game
  PointerButton pan = PointerButton::middle;  ///< drags the ground
  PointerButton orbit = PointerButton::none;  ///< turns and tilts
  std::vector<CameraControl> held;
  float pan_speed = 1;           ///< heights of the view each second
  float turn_speed = pi / 1.5F;  ///< radians a second, and half of it for tilting
  float zoom_speed = 3;          ///< the factor of one second
};

/// The arrows pan, Q and E turn, Page Up and Page Down tilt, and = and - zoom.
std::vector<CameraControl> camera_keys();
/// The right stick turns and tilts, and the shoulders zoom.
std::vector<CameraControl> camera_stick();

/// For the `scenes` section. It leaves a key or a pad's control that a binding has to that binding.
std::function<void(Scenes&)> camera_controls(CameraControls controls = {});

}  // namespace orrery
