// A walker's box among what can stop it. It knows how to move, and nothing of jumps or time.
#pragma once

#include <orrery/ecs/entity.hpp>
#include <orrery/plugins/tiles/terrain.hpp>

namespace orrery::detail::gravity {

/// A platform, a collider or an edge that stops, where it is after this tick's move.
struct Block {
  Entity entity;
  Rect rect;
  Vec2 moved;
  bool one_way = false;
  bool loose = false;  ///< Collision moves it, so it neither shoves nor crushes a walker
};

struct Touch : TileHit {
  Entity entity;
};

struct WalkerBody {
  const TileQuery& terrain;
  std::span<const Block> blocks;
  Vec2 center;
  Vec2 size;
  Vec2 up;           ///< along an axis, or zero when the pull is along Z
  float least_flat;  ///< the cosine of the steepest slope that it stands on
  float step_height;
  Entity ignored;

  [[nodiscard]] Rect box() const { return Rect::around(center, size); }
  /// The axis across the pull.
  [[nodiscard]] Vec2 side() const { return {magnitude(up.y), magnitude(up.x)}; }
  [[nodiscard]] const Block* block(Entity entity) const;

  /// Goes as far as it can. `through` passes one-way things.
  std::optional<Touch> move(Vec2 motion, bool through = false);
  /// Goes on along whatever it meets, and gives the sum of their normals.
  Vec2 slide(Vec2 motion, bool through = false);
  /// Whether it can stand on what it has just touched: a gentle slope, or two steep ones in a V.
  [[nodiscard]] bool borne_by(const Touch& touch) const;
  /// Goes down on to ground that is within `reach`, or else stays.
  std::optional<Touch> settle(float reach);
  /// The same after going up by at most a step, and then `forward`.
  std::optional<Touch> step_up(Vec2 forward);
  /// Follows the ground, whose normal is given, across the pull. False if a wall stopped it.
  bool walk(float distance, Vec2 normal);
  /// Shifts sideways by at most a step, if that lets it go on `upwards`.
  bool slip_past_corner(Vec2 upwards, float heading);
  /// How far across the pull the middle of a ladder is, if it would be on one after a move.
  [[nodiscard]] std::optional<float> ladder_at(Vec2 offset) const;
  [[nodiscard]] bool ladder_below() const;
};

}  // namespace orrery::detail::gravity
