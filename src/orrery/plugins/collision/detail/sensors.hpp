// What each Sensor overlapped on its way, once the colliders have been resolved.
#pragma once

#include <orrery/plugins/collision/detail/scene.hpp>

namespace orrery::detail::collision {

class Sensing {
 public:
  /// In the order of Contacts::sensed.
  std::span<const Overlap> find(const Scene& scene);

 private:
  /// False if they found more than Collision::most_overlaps in all.
  bool sense_all(const Scene& scene, Vec2 longest_push, std::size_t most_each);

  struct alignas(64) Piece {
    std::vector<Overlap> overlaps;
  };
  std::vector<Scene::Sensing> sensors_;
  std::vector<Piece> pieces_;
  std::vector<Overlap> overlaps_;
};

}  // namespace orrery::detail::collision
