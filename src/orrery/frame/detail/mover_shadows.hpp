// Sorts the shadows of movers onto a grid about the camera's focus, so that a pixel tests few.
#pragma once

#include <orrery/frame/detail/mesh_view.hpp>
#include <orrery/frame/detail/shading/lattice.hpp>

namespace orrery {
class Atlas;
}

namespace orrery::detail {

class MoverShadows {
 public:
  /// It sets what `outdoors` says of movers.
  void sort(std::span<const MoverShadow> movers, Vec2 focus, const MeshView& view,
            const Atlas& atlas, shading::Outdoors& outdoors);
  /// As shading/shadows.glsl reads them: where each cell's list begins, the movers and their masks,
  /// and the lists.
  [[nodiscard]] std::span<const std::uint32_t> words() const { return words_; }

 private:
  std::uint32_t mask_of(Name image, const Atlas& atlas);

  std::vector<std::uint32_t> words_;
  std::vector<std::pair<Name, std::uint32_t>> masks_;
  std::vector<std::pair<int, std::uint32_t>> listed_;  ///< a cell, and a mover
};

}  // namespace orrery::detail
