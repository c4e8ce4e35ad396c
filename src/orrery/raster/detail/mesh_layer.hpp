// A frame's meshes, drawn by themselves with four samples a pixel, to be laid into the picture.
#pragma once

#include <orrery/raster/detail/mesh_triangles.hpp>

namespace orrery::detail {

struct MeshLayer {
  /// Blends its part of those rows into the picture, in which its top left lies at `origin`.
  void lay(Image& picture, Int2 origin, Int2 first, Int2 end) const;

  Int2 size;
  std::vector<Color> colors;  ///< with premultiplied alpha
  std::vector<float> depths;  ///< of each pixel's farthest sample
};

/// Keeps its buffers from one frame to the next.
class MeshRasterizer {
 public:
  /// The four samples of a pixel.
  struct Samples {
    Lanes depths;
    WholeLanes colors;
  };

  void draw(const MeshList& list, MeshLayer& layer);

 private:
  void draw_depths(const MeshList& list, std::span<const MeshBatch> casters, const Mat4& lens,
                   int side, std::span<Lanes> map);
  void refresh_shadows(const MeshList& list);

  TriangleWaves waves_;
  std::vector<Lanes> shadows_;
  std::vector<Lanes> lamp_shadows_;
  std::optional<std::uint64_t> sun_stamp_;  ///< of what those two hold
  std::optional<std::uint64_t> lamp_stamp_;
  std::vector<Samples> samples_;  ///< only for a frame of several waves
};

}  // namespace orrery::detail
