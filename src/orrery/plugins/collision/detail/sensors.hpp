// What each Sensor overlapped on its way, once the colliders have been resolved.
#pragma once

#include <orrery/plugins/collision/detail/scene.hpp>

namespace orrery::detail::collision {

class Sensing {
 public:
  /// In the order of Contacts::sensed. No box has been pushed farther than `longest_shift`.
  std::span<const Overlap> find(const Scene& scene, Vec2 longest_shift);

 private:
  /// False if they found more than Collision::most_overlaps in all.
  bool sense_all(const Scene& scene, Vec2 longest_shift, std::size_t most_each);

  struct Numbered {
    std::uint32_t entity_index;
    std::uint32_t item;
  };
  struct alignas(64) Piece {
    std::vector<Overlap> overlaps;
  };
  std::vector<Numbered> sensors_;
  std::vector<Piece> pieces_;
  std::vector<Overlap> overlaps_;
};

}  // namespace orrery::detail::collision
