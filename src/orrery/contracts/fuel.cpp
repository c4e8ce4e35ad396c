#include <orrery/contracts/fuel.hpp>

#include <algorithm>

namespace orrery {

Fuel Fuel::box(Vec3 size, const Substance& substance, float grain) {
  std::array<int, 3> counts{};
  Vec3 cell;
  for (int axis = 0; axis < 3; ++axis) {
    size[axis] = clamp_number(size[axis], 1e-3F, 1e4F);
    counts[axis] = static_cast<int>(clamp_number(size[axis] / grain + 0.5F, 1, 16));
    cell[axis] = size[axis] / static_cast<float>(counts[axis]);
  }
  const float volume = cell.x * cell.y * cell.z;
  Fuel fuel{{substance}};
  for (int i = 0; i < counts[0] * counts[1] * counts[2]; ++i) {
    const std::array place{i % counts[0], i / counts[0] % counts[1], i / counts[0] / counts[1]};
    FuelPatch patch{.radius = length(cell) / 2,
                    .mass = volume * substance.density,
                    .area = 0,
                    .tag = static_cast<std::uint32_t>(i)};
    for (int axis = 0; axis < 3; ++axis) {
      patch.at[axis] = (static_cast<float>(place[axis]) + 0.5F) * cell[axis] - size[axis] / 2;
      for (const int end : {0, counts[axis] - 1})
        patch.area += place[axis] == end ? volume / cell[axis] : 0;
    }
    // What is inside is laid open as the rest burns.
    if (patch.area == 0) patch.area = cell.x * cell.y;
    fuel.patches.push_back(patch);
  }
  return fuel;
}

bool Fuel::is_alight() const { return std::ranges::any_of(patches, &FuelPatch::alight); }

double Fuel::water() const {
  double litres = 0;
  for (const FuelPatch& patch : patches) litres += patch.water;
  return litres;
}

float Fuel::burnt() const {
  float whole = 0;
  float gone = 0;
  for (const FuelPatch& patch : patches) {
    whole += patch.mass;
    gone += patch.mass * patch.burnt;
  }
  return whole > 0 ? gone / whole : 0;
}

}  // namespace orrery
