// A frame's pixel layer, merged and lit at its own resolution, to be laid into the picture.
#pragma once

#include <orrery/frame/pixels/detail/plan.hpp>

namespace orrery::detail {

/// Of what could cast a shadow in 3 by 2 cells of 8 by 8 pixels, which hold four steps of a run's
/// rays.
struct DepthSpan {
  float nearest = Texel::farthest * 4;
  float farthest = -Texel::farthest * 4;
};

/// What the shading of a run of rows reads and writes.
struct PixelWork {
  const PixelPlan* plan = nullptr;
  const Texel* texels = nullptr;
  const VeilTexel* veil = nullptr;
  const Color* shaded = nullptr;  ///< null in the first pass
  Color* into = nullptr;
  const DepthSpan* occluders = nullptr;
  const int* first_solid_rows = nullptr;  ///< of each column of cells
};

/// Adds the posed paintings to a copy of the raster.
void merge_posed(const PixelPlan& plan, std::span<Texel> texels);
void find_occluder_depths(const PixelWork& work, std::span<DepthSpan> cells);
void shade_pixel_rows(const PixelWork& work, int top, int bottom);

/// Keeps its buffers from one frame to the next.
class PixelPicture {
 public:
  void draw(const PixelLayer& layer);

  /// Blends its part of those rows into the picture, in which its top left lies at `origin`.
  /// `mesh_depths` are those of the frame's meshes, or null.
  void lay(Image& picture, Int2 origin, Int2 first, Int2 end, const float* mesh_depths) const;
  /// The frame's depth at one of the frame's pixels.
  [[nodiscard]] float depth_at(Int2 pixel) const;

 private:
  void find_occluders(bool mirrors);
  [[nodiscard]] int index_at(Int2 pixel, Int2 slip) const {
    return (pixel.y + slip.y) / zoom_ * plan_->setup.stride + (pixel.x + slip.x) / zoom_;
  }
  void lay_row(std::span<Color> into, Int2 start, const float* mesh_depths) const;

  const PixelPlan* plan_ = nullptr;
  int zoom_ = 1;
  std::span<const Texel> texels_;
  std::vector<Texel> merged_;
  std::vector<DepthSpan> occluders_;
  std::vector<int> first_solid_rows_;
  std::vector<Color> shown_;  ///< with premultiplied alpha
  std::vector<Color> shaded_;
};

}  // namespace orrery::detail
