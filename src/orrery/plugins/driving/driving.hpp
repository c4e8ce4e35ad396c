// Driving: units that are steered by hand, like a tank or by the compass, and that jump. Steering
// sets their speed. It needs no board, and on one it is slowed and stopped like any unit.
// A jump takes Gravity's command Leap, and has its moments Leapt and Landed.
#pragma once

#include <orrery/core/type_of.hpp>
#include <orrery/input/bindings.hpp>
#include <orrery/plugins/gravity/footing.hpp>
#include <orrery/plugins/motion/motion.hpp>

namespace orrery {

enum class DriveStyle : std::uint8_t {
  tank,     ///< left and right turn it
  compass,  ///< ahead is north and right is east, and it turns to face its way
};

/// A knob.
struct Driver {
  DriveStyle style = DriveStyle::tank;
  float turn_speed = pi;     ///< radians a second
  float back_speed = 0.5F;   ///< times its speed ahead
  float jump_height = 0.9F;  ///< metres, by hand; 0 for none
  float fall = 18;           ///< metres a second, each second
  bool by_hand = true;       ///< it follows its owner's actions: see `driving_controls`
};

/// A command, which holds until the next, or until the owner's hand takes over. `Drive{}` stops.
/// A player's Drive or Leap for the unit of another does nothing.
struct Drive {
  static constexpr bool for_players = true;
  float ahead = 0;  ///< from -1 to 1
  float turn = 0;   ///< to the left, from -1 to 1; by the compass, to the west
  /// In place of both: it turns to face the place, and drives there.
  std::optional<Vec2> place;
  Entity target;  ///< in place of `place`
  Entity entity;
};

/// A moment: it has come to the place that it was driven to, or touches its target.
struct DroveThere {
  Entity entity;
};

/// A fact: it is in a jump.
struct Airborne {};

/// Driving gives this to each Driver. Read it, and do not write it.
struct DriveState {
  Drive order;
  bool is_driven = false;
  float lift = 0;   ///< metres
  float climb = 0;  ///< metres a second
};

/// The actions "ahead", "back", "left", "right" and "jump", on WASD, the arrows, Space and a
/// gamepad. A stage may bind those names otherwise, and leave any out.
std::vector<Binding> driving_controls(int player = 0);

class Driving : public Plugin {
 public:
  explicit Driving(Motion& /*needed*/) {}
  void install(Setup& setup) override;
};

extern template const Type& type_of<Driver>();

}  // namespace orrery
