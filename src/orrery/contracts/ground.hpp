// The Ground: the lie of the land, and the walls on it. Take it as `Provided<Ground>`. The Board
// provides it for a game seen from above, and the Land for a side view. Without either it is level
// at 0, and bare.
#pragma once

#include <optional>

#include <orrery/contracts/provided.hpp>
#include <orrery/core/vector.hpp>
#include <orrery/ecs/entity.hpp>

namespace orrery {

struct GroundHit {
  float fraction = 0;  ///< of the way; 0 if it began inside
  Vec3 normal;
  Entity thing;  ///< if it has met one that stands on the ground
};

/// Things that are not to count as in the way: usually the one that looks, and the one looked at.
struct Overlooked {
  Entity first;
  Entity second;
};

/// What a straight look gets through.
struct Sightline {
  float reach = 1;    ///< the fraction of the way at which nothing more is seen
  float clarity = 1;  ///< at its end: 1 in the open, less behind cover, and 0 if it is cut short
};

/// A point may lie beyond an edge that wraps, and a line then goes across the seam.
class Ground {
 public:
  Ground() = default;
  Ground(const Ground&) = default;
  Ground& operator=(const Ground&) = default;
  virtual ~Ground() = default;

  /// Whether all answers are those of this class, so that a caller may skip asking.
  [[nodiscard]] virtual bool is_bare() const { return true; }
  /// The Z of the land at an X and a Y, without what stands on it. In a side view it is 0.
  [[nodiscard]] virtual float height(Vec2 /*point*/) const { return 0; }
  /// In a side view, the Y of the land at an X and a Z. Seen from above it is 0.
  [[nodiscard]] virtual float side_height(Vec2 /*point*/) const { return 0; }
  /// Above 0 in a side view, whose land is straight between the multiples of this along X.
  [[nodiscard]] virtual float side_step() const { return 0; }
  /// In a side view, its least and its greatest Z. What moves stays between them.
  [[nodiscard]] virtual Vec2 depths() const { return {-1e30F, 1e30F}; }
  /// A speed along Z, less what would take a thing past those in that many seconds.
  [[nodiscard]] float kept_within(float z, float speed, float seconds) const {
    const Vec2 room = (depths() - Vec2{z, z}) / seconds;
    return clamp(speed, lesser(room.x, 0), greater(room.y, 0));
  }
  /// Metres of water that it drinks in a second, at an X and a Z.
  [[nodiscard]] virtual float seepage(Vec2 /*point*/) const { return 0; }
  /// Where a point that moves in a straight line first goes into the land, a wall or a bridge.
  [[nodiscard]] virtual std::optional<GroundHit> ray(Vec3 from, Vec3 to,
                                                     Overlooked /*things*/) const {
    if (!(to.z < 0 && to.z < from.z)) return std::nullopt;
    return GroundHit{from.z > 0 ? from.z / (from.z - to.z) : 0, {0, 0, 1}};
  }
  [[nodiscard]] virtual Sightline look(Vec3 /*from*/, Vec3 /*to*/, Overlooked /*things*/) const {
    return {};
  }
};

}  // namespace orrery
