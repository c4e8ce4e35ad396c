#include <orrery/plugins/voxels/model.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace orrery {

VoxelModel VoxelModel::of(VoxelPlace size, float voxel, std::vector<VoxelPaint> palette,
                          FunctionRef<int(int x, int y, int z)> paint) {
  for (const int side : size) {
    if (side < 1 || side > longest_side)
      stop("a VoxelModel has from 1 to {} voxels to a side, not {}.", longest_side, side);
  }
  VoxelModel model{size, voxel, {}, std::move(palette)};
  model.corner = model.bounds().size() / -2;
  model.cells.resize(static_cast<std::size_t>(size[0]) * size[1] * size[2]);
  for (std::size_t i = 0; i < model.cells.size(); ++i) {
    const auto [x, y, z] = model.place_of(i);
    model.cells[i] = static_cast<std::uint8_t>(paint(x, y, z));
  }
  return model;
}

Result<> VoxelModel::check() const {
  const auto wrong = [](std::string why) { return Error{ErrorCode::malformed, std::move(why)}; };
  if (std::ranges::min(size) < 1 || std::ranges::max(size) > longest_side)
    return wrong(fmt::format("give a `size` from 1 to {} each way.", longest_side));
  const std::size_t all = static_cast<std::size_t>(size[0]) * size[1] * size[2];
  if (cells.size() != all || (!wear.empty() && wear.size() != all))
    return wrong(fmt::format("its size needs {} `cells`, and as many or none of `wear`.", all));
  if (!(voxel >= 1e-3F && voxel <= 100 && length(corner) < 1e5F))
    return wrong("give a `voxel` from 0.001 to 100 metres, and a `corner` within 100,000.");
  if (const std::uint8_t most = std::ranges::max(cells);
      most > palette.size() || palette.size() > 255)
    return wrong(fmt::format("a cell has paint {}, and the `palette` has {} of at most 255.", most,
                             palette.size()));
  for (const VoxelPaint& paint : palette) ORRERY_TRY(paint.substance.check());
  return {};
}

VoxelPlace VoxelModel::place_at(Vec3 point) const {
  const Vec3 own = (point - corner) / voxel;
  const auto down = [](float x) {
    return static_cast<int>(std::floor(clamp_number(x, -1e6F, 1e6F)));
  };
  return {down(own.x), down(own.y), down(own.z)};
}

std::size_t VoxelModel::count(const Substance* of) const {
  return std::ranges::count_if(cells, [&](std::uint8_t cell) {
    return cell != 0 &&
           (of == nullptr || (cell <= palette.size() && palette[cell - 1].substance == *of));
  });
}

}  // namespace orrery
