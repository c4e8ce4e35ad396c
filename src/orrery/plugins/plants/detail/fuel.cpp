#include <orrery/plugins/plants/detail/fuel.hpp>

#include <algorithm>
#include <bit>

#include <orrery/core/random.hpp>

namespace orrery {

Fuel fuel_of(const Species& species, const PlantShape& shape, float leaves, const Fuel* earlier) {
  constexpr float stretch = 1;  // metres of a limb in a patch
  const float clump = greater(species.look.clump * mix(0.3F, 1, shape.size), 0.4F);
  Fuel fuel{{species.stems, species.leaves}};
  for (const Limb& limb : shape.limbs) {
    if (limb.order == Limb::twig) continue;
    const float start = shape.nodes_of(limb).front().along;
    const float end = shape.nodes_of(limb).back().along;
    const auto tag = [&](int number) {
      return static_cast<std::uint32_t>(hash_random(limb.id, number).state);
    };
    for (int i = 0; limb.order <= 1 && (static_cast<float>(i) + 0.3F) * stretch < end; ++i) {
      const LimbNode node = shape.along(limb, (static_cast<float>(i) + 0.3F) * stretch);
      if (node.along < start || (limb.order > 0 && node.radius < 0.04F)) continue;
      const float area = clamp(tau * node.radius, 0.3F, 1) * stretch;
      fuel.patches.push_back({node.at, 0.3F + node.radius,
                              area * clamp(node.radius / 4, 0.004F, 0.02F) * species.stems.density,
                              area, tag(i), stem_fuel});
    }
    const Vec3 tip = shape.along(limb, mix(start, end, 0.85F)).at;
    const auto is_near = [&](const FuelPatch& other) {
      return other.substance == leaf_fuel && length(other.at - tip) < 1.25F * clump;
    };
    if (leaves > 0.2F && shape.decay == 0 && !limb.is_cut &&
        std::ranges::none_of(fuel.patches, is_near))
      fuel.patches.push_back(
          {tip, clump, 3 * clump * clump * leaves, 1.6F * clump * clump, tag(-1), leaf_fuel});
  }
  for (FuelPatch& patch : fuel.patches) {
    if (earlier == nullptr) break;
    // Of leaves, the nearest, since which limb bears a patch may have changed.
    const auto old = std::ranges::min_element(earlier->patches, {}, [&](const FuelPatch& one) {
      return one.tag == patch.tag ? 0
             : one.substance == leaf_fuel && patch.substance == leaf_fuel
                 ? length(one.at - patch.at)
                 : 1e9F;
    });
    if (old == earlier->patches.end() || old->substance != patch.substance ||
        (patch.substance == stem_fuel && old->tag != patch.tag))
      continue;
    patch.alight = old->alight;
    patch.warmth = old->warmth;
    patch.water = old->tag == patch.tag ? old->water : 0;
    patch.burnt = old->burnt;
  }
  return fuel;
}

std::uint32_t herb_tag(Vec3 foot) {
  return static_cast<std::uint32_t>(hash_random(std::bit_cast<std::uint32_t>(foot.x + 0.0F),
                                                std::bit_cast<std::uint32_t>(foot.z + 0.0F))
                                        .state);
}

}  // namespace orrery
