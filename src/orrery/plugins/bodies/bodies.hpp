// Bodies: rigid bodies in the plane, which turn, stack, slide and float. They stand on fixed
// bodies, Colliders, solid tiles, edges that stop and the Land, and are pulled by the resource
// Pull.
//
// For boxes that need not turn, Collision is faster. To ask where bodies are, see solids.hpp.
#pragma once

#include <orrery/contracts/blow.hpp>
#include <orrery/game/plugin.hpp>
#include <orrery/plugins/bodies/body.hpp>
#include <orrery/plugins/collision/contact.hpp>
#include <orrery/plugins/gravity/footing.hpp>

namespace orrery {

/// A resource, so a game may change it in play.
struct BodySettings {
  [[nodiscard]] Result<> check() const;

  int substeps = 4;  ///< more give stiffer stacks and joints
  /// How often a contact would swing as a spring, in each substep. Above 0.3, stacks tremble.
  float stiffness = 0.25F;
  float max_push = 3;  ///< metres a second at which overlaps part
  float max_speed = 400;
  float rest_speed = 1;          ///< below which nothing bounces
  float blow_speed = 4;          ///< from which a collision deals each of the two a Blow
  float ground_friction = 0.7F;  ///< of all that is no body
  bool sleep = true;
  float still_speed = 0.04F;
  float sleep_after = 0.5F;  ///< seconds
};

/// For the engine. The velocity that a blast gives a thing of that mass, which shows it that many
/// square metres.
Vec3 blast_velocity(const Blow& blow, Vec3 center, float area, float mass);

class Bodies : public Plugin {
 public:
  explicit Bodies(BodySettings settings = {}) : settings_(settings) {}
  void install(Setup& setup) override;

 private:
  BodySettings settings_;
};

}  // namespace orrery
