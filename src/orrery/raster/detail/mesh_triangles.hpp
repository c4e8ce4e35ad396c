// From batches of meshes to triangles on a grid, and from those to the samples that they cover.
#pragma once

#include <algorithm>
#include <limits>

#include <orrery/core/function_ref.hpp>
#include <orrery/frame/detail/environment.hpp>
#include <orrery/frame/detail/mesh_list.hpp>
#include <orrery/raster/detail/lanes.hpp>

namespace orrery::detail {

struct MeshCorner {
  Vec4 place;  ///< as `Camera::to_pixels` gives it
  Vec3 world;
  Vec3 normal;
  Vec2 uv;
  Vec4 color;     ///< linear, with the surface's and the tint's, but not the tint's alpha
  float opacity;  ///< which is this
};

struct MeshTriangle {
  /// For each corner, a linear function of (x, y, 1) that is 0 on the opposite side. They are in
  /// the ratio of the corners' shares. Neighbours agree on every bit of the side that they share.
  std::array<Vec3, 3> sides;
  Vec3 depth;  ///< likewise, from `first`
  Int2 first;  ///< the pixels that it may cover
  Int2 end;
  std::array<const MeshCorner*, 3> corners;
  const ReadyMesh* mesh;  ///< null for the relief
  const MeshSurface* surface;
  bool from_behind;
  bool blended;
  Lit lit;
};

/// Where the four lanes of a test lie, from a pixel's corner, and how many pixels they span.
struct SamplePattern {
  Lanes x;
  Lanes y;
  int step;
};

/// Calls `visit(x, y, covered, depths)` wherever it covers a sample in the rows from `top` up to
/// `bottom`. A sample exactly on a side belongs to the triangle to its right or below.
void scan(const MeshTriangle& triangle, int top, int bottom, const SamplePattern& pattern,
          const auto& visit) {
  std::array<float, 3> least{};
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec3 side = triangle.sides[i];
    if (side.x > 0 || (side.x == 0 && side.y > 0)) least[i] = -std::numeric_limits<float>::min();
  }
  const auto [a, b, c] = triangle.sides;
  const Vec3 depth = triangle.depth;
  const Vec2 origin = to_vec2(triangle.first);
  for (int y = std::max(top, triangle.first.y); y < std::min(bottom, triangle.end.y); ++y) {
    const auto row = static_cast<float>(y);
    float left = origin.x;
    auto right = static_cast<float>(triangle.end.x);
    for (std::size_t i = 0; i < 3 && right - left > 8; ++i) {
      const Vec3 side = triangle.sides[i];
      const float crossing = -(side.y * (side.y > 0 ? row + 1 : row) + side.z) / side.x;
      if (side.x > 0) left = lesser(greater(left, crossing - 1), right);
      if (side.x < 0) right = greater(lesser(right, crossing + 2), left);
    }
    const Lanes ys = pattern.y + row;
    const std::array<Lanes, 4> bases{a.y * ys + a.z, b.y * ys + b.z, c.y * ys + c.z,
                                     depth.y * (ys - origin.y) + depth.z};
    const int end = static_cast<int>(right);
    for (int x = static_cast<int>(left) / pattern.step * pattern.step; x < end; x += pattern.step) {
      const Lanes xs = pattern.x + static_cast<float>(x);
      const Lanes depths = depth.x * (xs - origin.x) + bases[3];
      const WholeLanes covered = (a.x * xs + bases[0] > least[0]) &
                                 (b.x * xs + bases[1] > least[1]) &
                                 (c.x * xs + bases[2] > least[2]) & (depths >= 0.0F);
      if (any(covered)) visit(x, y, covered, depths);
    }
  }
}

/// Works through any number of meshes in bounded memory: a wave of them at a time.
class TriangleWaves {
 public:
  struct Grid {
    Mat4 lens;
    Int2 size;
    int band_rows;
    bool for_shadows;  ///< no side is culled, and corners lack what only shading needs
  };
  struct Band {
    int top;
    int bottom;
    std::span<const MeshTriangle* const> triangles;  ///< in the batches' order
    bool first_wave;
    bool last_wave;
  };

  /// Calls `draw` from the workers, for every band in every wave. There is at least one wave.
  /// The relief comes first, unless the grid is for shadows.
  void run(const MeshList& list, std::span<const MeshBatch> batches, const Grid& grid,
           FunctionRef<void(const Band&)> draw);

 private:
  struct Piece {
    void place_corners(const MeshList& list, const Grid& grid);
    void make_triangles(const MeshList& list, const Grid& grid);

    void add_relief(const MeshList& list, const Grid& grid);

    MeshBatch batch;                       ///< some of its instances
    std::span<const ReliefPatch> patches;  ///< or these
    std::vector<MeshCorner> corners;
    std::vector<MeshTriangle> triangles;
  };

  std::vector<Piece> pieces_;
  std::vector<std::vector<const MeshTriangle*>> bands_;
};

}  // namespace orrery::detail
