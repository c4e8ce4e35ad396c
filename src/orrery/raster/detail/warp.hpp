// A quad that lies level under a camera that is not flat: its outline on the screen, and the way
// back from a pixel to its picture.
#pragma once

#include <array>
#include <optional>

#include <orrery/frame/detail/draw_list.hpp>

namespace orrery::detail {

struct Warp {
  /// Each is a linear function of a pixel's (x, y, 1). The quad's own coordinates, from 0 to 1,
  /// are `u / w` and `v / w`.
  std::array<double, 3> u;
  std::array<double, 3> v;
  std::array<double, 3> w;
  std::array<double, 3> depth;  ///< likewise, and not to be divided
  Vec2 extent;                  ///< the quad's sides, in pixels as large as those at the focus
};

struct WarpedQuad {
  Warp warp;
  std::array<Vec2, 6> corners;  ///< of what lies between the nearest and the farthest, in pixels
  std::size_t count = 0;
};

/// `origin` is where its frame lies in the picture. Empty if it is seen edge on, or not at all.
std::optional<WarpedQuad> warped(const Quad& quad, const Lens& lens, Vec2 origin);

}  // namespace orrery::detail
