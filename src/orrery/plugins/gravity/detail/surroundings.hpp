// The platforms, colliders and edges that walkers meet in one tick.
//
// Motion has moved the loose crates, and Collision has yet to stop them. So a walker takes each to
// be where walls will leave it. One that is light and free to go is left for Collision to push,
// which knows no limit to a walker's strength. Any other is solid, and is shoved by momentum.
#pragma once

#include <vector>

#include <orrery/contracts/space.hpp>
#include <orrery/plugins/gravity/detail/body.hpp>
#include <orrery/plugins/space/box.hpp>

namespace orrery::detail::gravity {

/// A Cache, which is filled anew at each tick.
class Surroundings {
 public:
  struct Thing {
    Block block;
    Box box;
    float z;
    Layers hits;
    float mass = 0;
    Vec2 velocity{};
    Vec2 shove{};  ///< what walkers have added to that

    [[nodiscard]] Rect start() const { return block.rect.moved(-block.moved); }
  };
  struct Visitor {
    Position at;
    Box box;
    const Collider* collider;
    Vec2 up;
  };

  void begin(const Space& space, const SolidTiles& tiles, const Ground& ground);
  [[nodiscard]] TileQuery terrain_for(Layers hits, float z) const;
  /// What is within `travel` of a walker that goes at most `stride` in this tick. The list lasts
  /// until the next call.
  std::span<const Block> around(const Visitor& walker, float travel, float stride);
  /// Shares the walker's momentum with the crates that have stopped it at `box`, and leaves its
  /// `velocity` at theirs.
  void shove(const Visitor& walker, const Rect& box, Vec2 intent, Vec3& velocity);

  std::vector<Thing> things;

 private:
  void gather(const Rect& reach, const Box& box, float z, Layers hits,
              std::vector<Block>& blocks) const;
  /// Moves a copy of a crate from where it began the tick, among the others where they began it.
  template <class Move>
  auto rehearse(const Thing& crate, Vec2 up, float reach, const Move& move);
  void foresee(Block& block, const Visitor& walker, float stride);
  Thing& thing(Entity entity);

  Space space_;
  const SolidTiles* tiles_ = nullptr;
  const Ground* ground_ = nullptr;
  SolidTiles no_tiles_;
  std::vector<Block> near_walker_;
  std::vector<Block> near_crate_;
};

}  // namespace orrery::detail::gravity
