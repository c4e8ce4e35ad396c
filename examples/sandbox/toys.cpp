// Voxel models, from code and from a file.
#include <orrery/core/random.hpp>
#include <orrery/plugins/voxels/model_files.hpp>

#include "sandbox.hpp"

namespace sandbox {

VoxelModel crate() {
  constexpr int last = 15;
  const std::vector<VoxelPaint> woods{
      {rgb(0x986438)}, {rgb(0xd0a060)}, {rgb(0xc09050)}, {rgb(0x84582c)}};
  return VoxelModel::of({16, 16, 12}, 1 / pixels_per_metre, woods, [](int x, int y, int z) {
    const bool is_frame = x < 2 || y < 2 || x > last - 2 || y > last - 2;
    if (x > 0 && y > 0 && z > 0 && x < last && y < last && z < 11) return 0;
    if (z % 11 != 0) return z % 4 == 0 ? 4 : 3;
    return is_frame || x == y || x == y + 1     ? 1
           : y % 4 == 1                         ? 4
           : hash_random(x / 5, y).chance(0.3F) ? 3
                                                : 2;
  });
}

/// It holds air, and so it floats.
VoxelModel tyre() {
  const std::vector<VoxelPaint> rubbers{{rgb(0x484850), substances::rubber},
                                        {rgb(0x303038), substances::rubber},
                                        {rgb(0xd8d8d0), substances::rubber}};
  return VoxelModel::of({20, 20, 6}, 1 / pixels_per_metre, rubbers, [](int x, int y, int z) {
    const Vec2 off = to_vec2({x, y}) - Vec2{9.5F, 9.5F};
    const float radius = length(off);
    const bool is_side = z == 0 || z == 5;
    if (radius > (is_side ? 9.2F : 10) || radius < 4.2F ||
        (!is_side && radius > 5.3F && radius < 8.9F))
      return 0;
    if (is_side) return radius > 5.4F && radius < 6.6F ? 3 : 1;
    return wrap(angle_of(off), 0.52F) < 0.26F ? 2 : 1;
  });
}

Result<VoxelModel> load_duck(const std::filesystem::path& file) {
  // A voxel is far thicker than a duck's skin.
  Substances table;
  table.named["vinyl"].density = 600;
  table.named["plastic"].density = 200;
  ORRERY_TRY_ASSIGN(const VoxelPalette palette,
                    load_voxel_palette(file.parent_path() / "duck.yaml", table));
  return load_vox(file, palette, 0, table);
}

}  // namespace sandbox
