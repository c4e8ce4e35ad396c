// One tick of one walker.
#pragma once

#include <orrery/plugins/gravity/detail/body.hpp>
#include <orrery/plugins/gravity/detail/moments.hpp>
#include <orrery/plugins/gravity/walker.hpp>

namespace orrery::detail::gravity {

class WalkerStep {
 public:
  Entity entity;
  const Walker& walker;
  const WalkerInput& input;
  WalkerState& stride;
  Footing& footing;
  WalkerBody& body;
  const FootingMoments& moments;
  Time time;
  float pull;     ///< its size
  Vec2 intent{};  ///< the step sets this: its velocity across the pull, before anything stopped it

  /// Under a pull along X or Y.
  void from_the_side();
  /// Under a pull along Z. `lowest` is the height at which it stands.
  void from_above(float& height, float lowest);
  /// Moves with the platform that it stands on, and away from those that run into it.
  void ride();

 private:
  /// A tick of free flight, along `up`.
  struct Flight {
    float from_speed;
    float distance;
    float pull;
  };

  [[nodiscard]] float rising() const { return dot(stride.velocity, stride.up); }
  void set_rising(float speed);
  [[nodiscard]] float across() const { return dot(stride.velocity.xy(), body.side()); }
  void set_across(float speed);
  [[nodiscard]] float acceleration() const;
  [[nodiscard]] Tick deadline(float seconds) const {
    return time.tick + time.ticks_in(seconds) + 1;
  }

  void take_ladder();
  void drop();
  void jump();
  Flight flight();
  void climb();
  void walk(float distance);
  void fly();
  void glance_off(const Touch& touch, Vec2& motion);
  void land(float speed, Entity on, Vec3 normal);
  void leave();
};

}  // namespace orrery::detail::gravity
