#include <orrery/plugins/voxels/detail/regions.hpp>

#include <algorithm>

namespace orrery::detail {

std::vector<bool> open_air(const VoxelModel& model, int axes) {
  std::vector<bool> open(model.cells.size());
  std::vector<VoxelPlace> waiting;
  const auto reach = [&](VoxelPlace place) {
    if (!model.holds(place) || model.at(place) != 0 || open[model.index_of(place)]) return;
    open[model.index_of(place)] = true;
    waiting.push_back(place);
  };
  for (std::size_t i = 0; i < model.cells.size(); ++i) {
    const VoxelPlace place = model.place_of(i);
    for (int axis = 0; axis < axes; ++axis) {
      if (place[axis] == 0 || place[axis] + 1 == model.size[axis]) reach(place);
    }
  }
  while (!waiting.empty()) {
    const VoxelPlace place = waiting.back();
    waiting.pop_back();
    for (int way = 0; way < 2 * axes; ++way) {
      VoxelPlace next = place;
      next[way / 2] += way % 2 * 2 - 1;
      reach(next);
    }
  }
  return open;
}

std::vector<std::vector<std::uint32_t>> parts_of(const VoxelModel& model,
                                                 std::span<const std::uint8_t> fragments) {
  std::vector<std::vector<std::uint32_t>> parts;
  std::vector<std::uint8_t> left = model.cells;
  for (std::uint32_t first = 0; first < left.size(); ++first) {
    if (std::exchange(left[first], 0) == 0) continue;
    std::vector<std::uint32_t>& part = parts.emplace_back(1, first);
    for (std::size_t next = 0; next < part.size(); ++next) {
      const auto [x, y, z] = model.place_of(part[next]);
      for (int way = 0; way < 27; ++way) {
        const VoxelPlace place{x + way % 3 - 1, y + way / 3 % 3 - 1, z + way / 9 - 1};
        if (!model.holds(place)) continue;
        const std::size_t i = model.index_of(place);
        if (left[i] == 0 || (!fragments.empty() && fragments[i] != fragments[first])) continue;
        left[i] = 0;
        part.push_back(static_cast<std::uint32_t>(i));
      }
    }
  }
  std::ranges::sort(parts, {},
                    [](const auto& part) { return std::pair(-std::ssize(part), part[0]); });
  return parts;
}

}  // namespace orrery::detail
