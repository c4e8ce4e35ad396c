// An actor for a side view with Y up: a Walker with a posture, and a parasail that rides the Air.
// To draw it, with its past and its plans, see paint.hpp.
#pragma once

#include <orrery/core/type_of.hpp>
#include <orrery/ecs/query.hpp>
#include <orrery/input/actions.hpp>
#include <orrery/plugins/gravity/gravity.hpp>

namespace orrery {

/// A knob of a Walker. Under the open sail, it steers at its own speed through the moving air.
struct Parasail {
  float sink = 0.9F;     ///< metres a second through the air
  float grip = 3;        ///< each second, its difference from that is divided by e to this power
  float opening = 0.3F;  ///< seconds
};

/// What a player or a bot asks of a Parasail. It opens only in the air.
struct SailInput {
  bool open = false;
};

/// Running state, which the plugin adds to each Walker.
struct Posture {
  bool leftwards = false;
  float stride = 0;  ///< the share of two steps, from 0 to 1
  float sail = 0;    ///< how far it is open
};

// Moments.
struct SailOpened {
  Entity entity;
};
struct SailClosed {
  Entity entity;
};

/// The actions "left", "right" and "jump", on A and D, the arrows, Space and a gamepad.
std::vector<Binding> actor_controls();
/// A system for a game with one player, `before<Motion>`: those actions steer every actor, and
/// holding the jump opens its sail.
void steer_actors(Actions actions, Query<WalkerInput, Optional<SailInput>> actors);

class Actors : public Plugin {
 public:
  explicit Actors(Gravity& /*needed*/) {}
  void install(Setup& setup) override;
};

extern template const Type& type_of<Posture>();
extern template const Type& type_of<SailInput>();

}  // namespace orrery
