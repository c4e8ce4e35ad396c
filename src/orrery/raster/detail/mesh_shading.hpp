// The colour of a mesh's triangle at a pixel. gpu/detail/mesh.frag does the same sums.
#pragma once

#include <orrery/raster/detail/mesh_triangles.hpp>

namespace orrery::shading {
class Outside;
}

namespace orrery::detail {

/// Up to four points of one triangle, on its grid.
struct ShadePoints {
  const MeshTriangle* triangle = nullptr;
  Lanes x{};
  Lanes y{};
  int count = 0;
};

struct Shades {
  std::array<std::int32_t, 4> colors;  ///< the bytes of a Color, with premultiplied alpha
  std::array<std::int32_t, 4> kept;    ///< all ones, unless a mask cuts it away
};

Shades shade(const ShadePoints& points, shading::Outside& outside);
// These give the bytes of Colors, for the first `count` lanes.
WholeLanes shade_ground(const Lanes3& world, int count, shading::Outside& outside);
/// The pixels are counted from the middle of the picture.
WholeLanes shade_sky(Lanes x, Lanes y, int count, shading::Outside& outside);
/// `kept` alone.
WholeLanes kept_by_mask(const ShadePoints& points);

}  // namespace orrery::detail
