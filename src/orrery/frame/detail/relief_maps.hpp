// What shading/ground.glsl reads of a relief, beside its heights.
#pragma once

#include <orrery/frame/relief.hpp>

namespace orrery::detail {

inline constexpr int patch_side = 16;  ///< squares

struct ReliefMaps {
  explicit ReliefMaps(const Landscape& land);

  /// The least and greatest heights in squares of `patch_side << level` nodes, with their far
  /// edges.
  struct Spans {
    Int2 count;
    std::vector<Vec2> heights;
  };

  /// For each node: the X and Y of its normal, how open it lies to the sky, and its water, which is
  /// a half at the shore.
  Mipmaps surface;
  /// Three for each node: the kinds of land at the corners of the square that it begins, a byte
  /// each; where that square's legs of ways begin in `records`; and their count, above a byte for
  /// the nearest kind of water.
  std::vector<std::uint32_t> squares;
  /// Three for each kind, and then two for each leg.
  std::vector<Vec4> records;
  std::vector<Spans> spans;
  std::vector<float> transposed;  ///< the heights, column by column
};

}  // namespace orrery::detail
