#include <orrery/core/random.hpp>

#include "shop.hpp"

namespace shop {

VoxelModel television(Color shell) {
  const std::vector<VoxelPaint> paints{{shell, substances::plastic},
                                       {rgb(0x88c8e0), substances::glass, 1.12F},
                                       {rgb(0x282830), substances::plastic},
                                       {rgb(0xd8d0c0), substances::plastic},
                                       {rgb(0x50605c), substances::steel}};
  return VoxelModel::of({17, 13, 9}, 1.0F / 16, paints, [](int x, int y, int z) {
    const bool is_screen =
        x >= 1 && x <= 12 && y >= 2 && y <= 11 && ((x != 1 && x != 12) || (y != 2 && y != 11));
    if (z == 8)
      return is_screen                                            ? 2
             : x == 14 && (y == 10 || y == 8)                     ? 4
             : x >= 14 && x <= 15 && y < 7 && y % 2 == 0 && y > 0 ? 3
                                                                  : 1;
    if (x == 0 || y == 0 || x == 16 || y == 12) return 1;
    if (z == 0) return 3;
    return z < 4 && x / 2 == 3 && y / 2 == 3 ? 5 : 0;
  });
}

VoxelModel plank(std::uint64_t seed) {
  const std::vector<VoxelPaint> paints{{rgb(0xc8a068)}, {rgb(0xa88050)}, {rgb(0x484048)}};
  VoxelModel model = VoxelModel::of({36, 4, 1}, 1.0F / 16, paints, [&](int x, int y, int /*z*/) {
    return (x == 2 || x == 33) && y == 2                        ? 3
           : hash_random(seed, (x + 3 * y) / 7, y).chance(0.3F) ? 2
                                                                : 1;
  });
  model.nails = {model.center_of({2, 2, 0}).xy(), model.center_of({33, 2, 0}).xy()};
  return model;
}

}  // namespace shop
