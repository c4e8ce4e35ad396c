// What all who steer a traveller share: when to brake, what counts as progress, and how a leg ends.
#pragma once

#include <limits>

#include <orrery/plugins/travel/travel.hpp>
#include <orrery/rules/facts.hpp>
#include <orrery/rules/moments.hpp>

namespace orrery::detail {

/// The goal of a patrol with no posts, or of a command towards an entity with no Position.
inline constexpr Vec2 nowhere{std::numeric_limits<float>::infinity(), 0};

inline bool is_somewhere(Vec2 vector) { return dot(vector, vector) < nowhere.x; }

inline Vec2 place_of(Entity entity, const Lookup<const Position>& positions) {
  const Position* position = positions.get(entity);
  return position != nullptr ? position->xy() : nowhere;
}

/// A millimetre, and more so far out that floats are coarser than that.
inline float tolerance_at(Vec2 place) {
  return 1e-3F + 2e-7F * greater(magnitude(place.x), magnitude(place.y));
}

/// The speed for this tick from which full braking, tick by tick, ends after exactly `distance`.
float braking_speed(float distance, float acceleration, float dt);
/// The speed at which the tightest turn leads through the goal. Any faster, it would circle it.
float turning_speed(Vec2 heading, Vec2 way, float distance, float max_turn);

struct Legs {
  /// It has reached its goal, and goes on to the next or has Arrived.
  void finish(Entity entity, TravelState& state, Vec2 here) const;
  /// Its goal is nowhere. It goes on to the next, or halts and is Blocked.
  void give_up(Entity entity, TravelState& state, Vec2 here) const;
  /// Whether it is now to be told that it is Blocked, having `moved` so far from its mark.
  bool is_held_up(Entity entity, TravelState& state, Vec2 moved, Vec2 here,
                  const TravelPatience* patience, bool was_blocked) const;

  Time time;
  Lookup<const Position> positions;
  Lookup<PatrolPosts> rounds;
  Tell<Arrived> arrived;
  Tell<Blocked> blocked;
  Notice<ReachedGoal> reached;

 private:
  bool begin_next(TravelState& state, Vec2 here) const;
};

}  // namespace orrery::detail
