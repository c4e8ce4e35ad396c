// What Collision reports: the list of contacts, and the moments when one begins or ends.
#pragma once

#include <cstdint>
#include <vector>

#include <orrery/core/type_of.hpp>
#include <orrery/core/vector.hpp>
#include <orrery/ecs/entity.hpp>

namespace orrery {

/// What a collider has met. The last two are a rigid body's: another entity, or none.
enum class ObstacleKind : std::uint8_t { collider, edge, tiles, body, ground };

/// Two solid things that touch, or struck each other during the tick.
struct Contact {
  Entity a;           ///< the lower of two entities
  Entity b;           ///< null for an edge or tiles
  Vec2 normal;        ///< from `a` towards `b`; along an axis, except on a sloping tile
  Vec2 point;         ///< the middle of where they touch
  float speed = 0;    ///< metres a second at which they were closing
  float impulse = 0;  ///< the force of the strike, as the momentum that it passed on: kg m/s
  ObstacleKind obstacle = ObstacleKind::collider;

  [[nodiscard]] constexpr bool involves(Entity entity) const { return a == entity || b == entity; }
  [[nodiscard]] constexpr Entity other_than(Entity entity) const { return a == entity ? b : a; }
  /// From that one of the two towards the other.
  [[nodiscard]] constexpr Vec2 normal_from(Entity entity) const {
    return a == entity ? normal : Vec2{} - normal;
  }
};

/// A Sensor and something that it overlaps, or passed during the tick.
struct Overlap {
  Entity sensor;
  Entity other;        ///< null for solid tiles
  float fraction = 0;  ///< of the tick at which they met, so the least is what a shot hit first
};

/// A resource that Collision keeps: read it, and do not write it.
struct Contacts {
  std::vector<Contact> touching;  ///< in order of `a`, then `b`
  std::vector<Overlap> sensed;    ///< in order of `sensor`, then `other`
};

// Events, in the order of those lists. An end also follows a despawn, so its entities may be dead.

struct ContactBegan {
  Contact contact;
};

struct ContactEnded {
  Entity a;
  Entity b;
  Vec2 normal;  ///< as it last was
  ObstacleKind obstacle = ObstacleKind::collider;
};

// Moments for rules. Those of a sensor happen to the sensor.

struct SensorEntered {
  Entity entity;       ///< the sensor
  Entity other;        ///< null for solid tiles
  float fraction = 0;  ///< as in Overlap
};

struct SensorExited {
  Entity entity;  ///< the sensor
  Entity other;
};

/// Each tick in which a Sensor overlaps something.
struct Sensing {
  Entity entity;
  Entity other;
};

/// A Contact has begun. It happens to each of the two.
struct Meeting {
  Entity entity;
  Entity other;  ///< null for an edge or tiles
  Vec2 normal;   ///< towards the other
  Vec2 point;
  float speed = 0;
  float impulse = 0;
  ObstacleKind obstacle = ObstacleKind::collider;
};

/// The same for each tick of a Contact.
struct Touching {
  Entity entity;
  Entity other;
  Vec2 normal;
  Vec2 point;
  float speed = 0;
  float impulse = 0;
  ObstacleKind obstacle = ObstacleKind::collider;
};

struct Parting {
  Entity entity;
  Entity other;
  ObstacleKind obstacle = ObstacleKind::collider;
};

extern template const Type& type_of<Contact>();
extern template const Type& type_of<Meeting>();

}  // namespace orrery
