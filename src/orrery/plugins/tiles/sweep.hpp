// A box against convex shapes, one at a time. TileQuery is made of this; use it directly to add
// obstacles of your own to the same sweep.
#pragma once

#include <optional>
#include <span>

#include <orrery/core/vector.hpp>
#include <orrery/plugins/tiles/solid_tiles.hpp>

namespace orrery {

/// Metres. An overlap no deeper than this counts as touching, which is why rounding never makes a
/// seam into a step. It holds within 4 km of the origin, beyond which floats are coarser.
inline constexpr float touch_depth = 0.002F;

/// Where a moving box first meets something.
struct TileHit {
  float fraction = 0;  ///< of the motion, from 0 to 1
  Vec2 normal;         ///< of length 1, out of the surface
  float depth = 0;     ///< how far the box was inside already, along the normal
  Solidity solidity = Solidity::solid;
};

/// The first of the hits that a moving box makes with the shapes offered to it. Sliding along a
/// surface or moving away is no hit. A box that starts inside a shape may leave by the nearest face
/// and may not go deeper.
class Sweep {
 public:
  Sweep(const Rect& box, Vec2 motion) : box_(box), motion_(motion) {}

  /// The hit with one convex, anticlockwise polygon, for `keep`.
  struct Candidate {
    TileHit hit;
    bool on_corner = false;
  };
  [[nodiscard]] std::optional<Candidate> against(std::span<const Vec2> corners,
                                                 Solidity solidity = Solidity::solid) const;
  [[nodiscard]] std::optional<Candidate> against(const Rect& obstacle,
                                                 Solidity solidity = Solidity::solid) const;
  /// True if it is now the first. A face wins over a corner that is met at the same moment.
  bool keep(const Candidate& candidate);

  [[nodiscard]] const std::optional<TileHit>& first() const { return first_; }
  [[nodiscard]] const Rect& box() const { return box_; }
  [[nodiscard]] Vec2 motion() const { return motion_; }
  /// The box around the whole motion.
  [[nodiscard]] Rect reach() const { return box_.joined(box_.moved(motion_)); }

 private:
  Rect box_;
  Vec2 motion_;
  std::optional<TileHit> first_;
  float first_rank_ = 0;
};

/// Whether a hit on a one-way surface counts: it faces `up`, and the box came from outside.
constexpr bool comes_from_above(const TileHit& hit, Vec2 up) {
  return dot(hit.normal, up) > 0.5F && hit.depth <= 2 * touch_depth;
}

/// How far a box must go in a direction of length 1 to be clear of a convex, anticlockwise polygon.
/// It is 0 unless they overlap by more than `touch_depth`.
float way_out(const Rect& box, std::span<const Vec2> corners, Vec2 towards);

}  // namespace orrery
