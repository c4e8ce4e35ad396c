// Drawing one quad or triangle that has been placed on the screen.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include <orrery/frame/atlas.hpp>
#include <orrery/frame/shader.hpp>
#include <orrery/raster/detail/rows.hpp>
#include <orrery/raster/detail/warp.hpp>

namespace orrery::detail {

struct MeshLayer;
class PixelPicture;

/// A frame's meshes and its pixel layer, of which one may be null, and where they lie in the
/// picture.
struct PlacedLayer {
  const MeshLayer* layer;
  const PixelPicture* pixels;
  Int2 origin;
};

struct Figure {
  /// A `source`: the figure is its `meshes` themselves.
  static constexpr std::uint32_t mesh_layer = Quad::rounded - 1;
  /// In pixels, around it from the picture's top left. A triangle repeats its last.
  std::array<Vec2, 4> corners;
  Int2 first;  ///< the pixels that it may cover, within the screen
  Int2 end;
  Color tint;
  std::uint32_t source = 0;  ///< these two as in Quad
  std::uint32_t detail = 0;
  Shader::OnCpu shade = nullptr;
  const ShaderParameters* parameters = nullptr;
  int warp = -1;                        ///< with one, the corners are only an outline
  float depth = 0;                      ///< unless it has a warp
  const PlacedLayer* meshes = nullptr;  ///< which may hide it
};

/// The first pixel whose centre is at or past `edge`, kept within 0 to `limit`. So a centre that
/// is exactly on an edge belongs to the figure to its right or below, as on a GPU.
inline int first_pixel(double edge, int limit) {
  const double place = std::clamp<double>(edge - 0.5, 0, limit);
  const int whole = static_cast<int>(place);
  return whole < place ? whole + 1 : whole;
}

/// Draws the part that lies in the rows from `top` up to `bottom`.
void draw_figure(const Figure& figure, std::span<const Warp> warps, const Atlas& atlas, int top,
                 int bottom, Image& picture);

}  // namespace orrery::detail
