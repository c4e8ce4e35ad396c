// A mesh's indices, arranged for the device. A device shades no two instances' vertices together,
// so a small part is repeated, and one instance of that pack draws several of the part.
#pragma once

#include <orrery/frame/mesh_shelf.hpp>

namespace orrery::gpu {

/// In a pack, the bits of an index from this one up say which copy it belongs to.
inline constexpr int copy_shift = 16;

struct PartIndices {
  std::uint32_t shaded = 0;  ///< where they begin
  /// The same triangles, with one vertex for all that lie in one place, for a plain shadow.
  std::uint32_t welded = 0;
  std::uint32_t copies = 1;
};

struct MeshIndices {
  explicit MeshIndices(const ReadyMesh& mesh);

  std::vector<std::uint32_t> all;
  std::vector<PartIndices> parts;
};

}  // namespace orrery::gpu
