// Questions about solid tiles. The answers are the same on every platform, seams between tiles are
// not felt, and the tiles repeat across a wrapping edge. Edges that stop are not its concern.
//
//     const TileQuery terrain(*tiles, *space);
//     if (const auto hit = terrain.sweep(box, velocity * time.dt())) bounce(hit->normal);
#pragma once

#include <orrery/contracts/ground.hpp>
#include <orrery/contracts/space.hpp>
#include <orrery/core/function_ref.hpp>
#include <orrery/plugins/tiles/solid_tiles.hpp>
#include <orrery/plugins/tiles/sweep.hpp>

namespace orrery {

/// What stops a sweep, beside solid tiles.
struct SweepOptions {
  Vec2 up{0, 1};  ///< the side from which one-way tiles are solid; zero lets everything through
  bool ladder_tops = false;  ///< whether the top of a ladder is one-way too
};

/// A cheap view, which refers to the tiles. Several threads may share one.
class TileQuery {
 public:
  explicit TileQuery(const SolidTiles& tiles, const Space& space = {})
      : tiles_(&tiles), space_(space) {}
  explicit TileQuery(const SolidTiles&& tiles, const Space& space = {}) = delete;

  /// With the land of a side view too, as it lies at that Z. The ground must outlast it.
  [[nodiscard]] TileQuery with_land(const Ground& ground, float z) const;

  [[nodiscard]] bool empty() const { return tiles_->shapes.empty() && land_ == nullptr; }
  /// Touching is not overlapping: see `touch_depth`.
  [[nodiscard]] bool overlaps(const Rect& box, Solidity solidity = Solidity::solid) const;
  /// The first hit of a moving box, however fast it goes.
  [[nodiscard]] std::optional<TileHit> sweep(const Rect& box, Vec2 motion,
                                             const SweepOptions& options = {}) const;
  /// The same, as part of a sweep that has other obstacles too.
  void sweep(Sweep& sweep, const SweepOptions& options = {}) const;
  /// The shortest move along an axis that takes a box out of all solid tiles: zero if it is in
  /// none, and empty if it is longer than `limit`.
  [[nodiscard]] std::optional<Vec2> way_out(const Rect& box, float limit) const;

  /// Visits the pieces in the cells that a region touches, with their corners in metres, on the
  /// region's side of any seam. The order is fixed.
  void each_piece(const Rect& region,
                  FunctionRef<void(std::span<const Vec2> corners, Solidity solidity)> visit) const;

 private:
  const SolidTiles* tiles_;
  Space space_;
  const Ground* land_ = nullptr;
  float z_ = 0;
};

}  // namespace orrery
