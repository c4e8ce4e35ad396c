#include <orrery/plugins/voxels/detail/fuel.hpp>

#include <algorithm>
#include <map>

#include <orrery/core/random.hpp>

namespace orrery::detail {
namespace {

/// The share of a patch's voxels that is left. They only char at first.
float share_left(float burnt) { return clamp((1 - burnt) / 0.55F, 0, 1); }

/// For each paint, its place among the substances, or -1.
std::vector<int> substances_of(const VoxelModel& model, std::span<const Substance> all) {
  std::vector<int> numbers;
  for (const VoxelPaint& paint : model.palette) {
    const auto found = std::ranges::find(all, paint.substance);
    numbers.push_back(found != all.end() ? static_cast<int>(found - all.begin()) : -1);
  }
  return numbers;
}

std::pair<std::uint32_t, int> patch_key(const FuelPatch& patch) {
  return {patch.tag, patch.substance};
}

}  // namespace

PatchMap::PatchMap(const VoxelModel& model, const Fuel& fuel)
    : patches(model.cells.size(), none), counts(fuel.patches.size()) {
  const std::vector<int> substances = substances_of(model, fuel.substances);
  for (std::size_t i = 0; i < model.cells.size(); ++i) {
    if (model.cells[i] == 0) continue;
    const std::pair key{block_tag(model.place_of(i)), substances[model.cells[i] - 1]};
    const auto found = std::ranges::lower_bound(fuel.patches, key, {}, patch_key);
    if (found == fuel.patches.end() || patch_key(*found) != key) continue;
    patches[i] = static_cast<int>(found - fuel.patches.begin());
    ++counts[patches[i]];
  }
}

Fuel fuel_of(const VoxelModel& model, EarlierPatch earlier) {
  Fuel fuel;
  for (const VoxelPaint& paint : model.palette) {
    if (paint.substance.burns() && std::ranges::count(fuel.substances, paint.substance) == 0)
      fuel.substances.push_back(paint.substance);
  }
  const std::vector<int> substances = substances_of(model, fuel.substances);
  struct Sums {
    FuelPatch patch{.area = 0};
    float count = 0;
    float alight = 0;
  };
  std::map<std::pair<std::uint32_t, int>, Sums> all;
  for (std::size_t i = 0; i < model.cells.size(); ++i) {
    if (model.cells[i] == 0 || substances[model.cells[i] - 1] < 0) continue;
    const VoxelPlace place = model.place_of(i);
    auto& [patch, count, alight] = all[{block_tag(place), substances[model.cells[i] - 1]}];
    count += 1;
    patch.at += model.center_of(place);
    for (int way = 0; way < 6; ++way) {
      VoxelPlace next = place;
      next[way / 2] += way % 2 * 2 - 1;
      patch.area += model.at(next) == 0 ? 1 : 0;
    }
    const auto [before, voxels] = earlier(i);
    if (before == nullptr) continue;
    alight += before->alight ? 1 : 0;
    patch.warmth += before->warmth;
    patch.burnt += before->burnt;
    patch.water += before->water / static_cast<float>(voxels);
  }
  for (auto& [key, sums] : all) {
    auto& [patch, count, alight] = sums;
    patch.tag = key.first;
    patch.substance = static_cast<std::uint8_t>(key.second);
    patch.at = patch.at / count;
    patch.radius = 0.75F * fuel_block * model.voxel;
    patch.area = greater(patch.area, fuel_block) * model.voxel * model.voxel;
    patch.alight = 2 * alight > count;
    patch.warmth /= count;
    patch.burnt = lesser(patch.burnt / count, 0.99F);
    patch.mass = count / share_left(patch.burnt) * model.voxel * model.voxel * model.voxel *
                 fuel.substances[key.second].density;
    fuel.patches.push_back(patch);
  }
  return fuel;
}

std::size_t eat_voxels(VoxelModel& model, const Fuel& fuel) {
  PatchMap map(model, fuel);
  std::vector<std::pair<std::uint64_t, std::size_t>> order;
  for (std::size_t i = 0; i < model.cells.size(); ++i) {
    if (map.patches[i] != PatchMap::none) order.emplace_back(hash_random(i).state, i);
  }
  std::ranges::sort(order);
  std::size_t eaten = 0;
  for (const auto& [lot, i] : order) {
    const FuelPatch& patch = fuel.patches[map.patches[i]];
    const float each =
        model.voxel * model.voxel * model.voxel * fuel.substances[patch.substance].density;
    const float kept = patch.is_spent() ? 0 : patch.mass / each * share_left(patch.burnt) + 0.99F;
    if (static_cast<float>(map.counts[map.patches[i]]) <= kept) continue;
    --map.counts[map.patches[i]];
    model.cells[i] = 0;
    ++eaten;
  }
  return eaten;
}

}  // namespace orrery::detail
