#include <orrery/plugins/plants/detail/wildfire.hpp>

#include <algorithm>
#include <cmath>
#include <set>

#include <orrery/core/hash.hpp>
#include <orrery/core/trace.hpp>

namespace orrery::detail {
namespace {

constexpr Tick wildfire_beat = 12;

void add_to_block(HerbBlocks& herbs, const Specimen& herb) {
  constexpr float side = 6;
  constexpr float radius = 0.6F;
  const Vec3 at = herb.position;
  const auto number = [](float x) {
    return static_cast<int>(std::floor(clamp_number(x / side, -1e8F, 1e8F)));
  };
  const auto [entry, is_new] = herbs.all.try_emplace({number(at.x), number(at.z)}, Bounds{at, at});
  auto& [room, fuel] = entry->second;
  for (int axis = 0; axis < 3; ++axis) {
    room.min[axis] = lesser(room.min[axis], at[axis] - radius);
    room.max[axis] = greater(room.max[axis], at[axis] + radius);
  }
  const auto known =
      std::ranges::find(fuel.substances, herb.species->leaves) - fuel.substances.begin();
  if (known > 255) return;
  if (known == std::ssize(fuel.substances)) fuel.substances.push_back(herb.species->leaves);
  const float area = 0.15F + 0.3F * lesser(herb.species->growth.height, 1);
  fuel.patches.push_back({at + Vec3{0, 0.1F, 0}, radius, 0.8F * area, area, herb_tag(at),
                          static_cast<std::uint8_t>(known)});
}

std::uint32_t count_cuts(const Prunings& prunings, std::uint64_t plant) {
  return static_cast<std::uint32_t>(std::ranges::count(prunings.cuts, plant, &LimbCut::plant));
}

/// The limbs whose foot has burnt through, or that were thin and have lost their leaves.
std::vector<LimbCut> burnt_limbs(const Specimen& plant, const PlantShape& shape, const Fuel& fuel,
                                 double year) {
  std::vector<LimbCut> cuts;
  for (const Limb& limb : shape.limbs) {
    const std::span<const LimbNode> nodes = shape.nodes_of(limb);
    const auto thin =
        std::ranges::find_if(nodes, [](const LimbNode& node) { return node.radius < 0.05F; });
    if (limb.order > 1 || limb.is_cut || thin == nodes.end()) continue;
    const auto nearest = std::ranges::min_element(fuel.patches, {}, [&](const FuelPatch& patch) {
      return length(patch.at - nodes.back().at);
    });
    if (nearest != fuel.patches.end() && nearest->is_spent())
      cuts.push_back(
          {plant.id, limb.id, greater(mix(thin->along, nodes.back().along, 0.4F), 0.1F), year});
  }
  return cuts;
}

}  // namespace

Result<> offer_plants(Time time, Resource<const Almanac> almanac,
                      Resource<const Herbarium> herbarium, Resource<const Prunings> prunings,
                      Provided<Heat> heat, Plots<Plant> plants, Plots<TreeStand> stands,
                      Plots<Meadow> meadows, Query<const PlantFire> fires, Cache<HerbBlocks> herbs,
                      Spawner spawner) {
  if (time.tick % wildfire_beat != 1 || heat->is_cold()) return {};
  const ProfileZone zone("plants.offer");
  const Instant when = almanac->now(time);
  const double year = year_of(when);
  std::set<std::tuple<std::uint64_t, int, int>> offered;
  fires.each(
      [&](const PlantFire& fire) { offered.emplace(fire.plant, fire.block.x, fire.block.y); });

  ORRERY_TRY_ASSIGN(const auto woody, woody_ones(plants, stands, *herbarium, year));
  for (const Specimen& plant : woody) {
    const PlantGrowth& growth = plant.species->growth;
    const float side = growth.spread * 1.3F + growth.height * lesser(growth.splay, 1) + 0.5F;
    if (!plant.species->is_woody() || offered.contains({plant.id, 0, 0}) ||
        !heat->reaches({plant.position - Vec3{side, 0.5F, side},
                        plant.position + Vec3{side, growth.height * 1.2F, side}}))
      continue;
    spawner.spawn(PlantFire{plant.id, {}, year, count_cuts(*prunings, plant.id)},
                  Position::at(plant.position.xy(), plant.position.z),
                  fuel_of(*plant.species, shape_of(plant, year, prunings->cuts),
                          season_of(plant, when.share_of_year()).leaves));
  }

  const std::uint64_t key =
      undergrowth_key(plants, stands, meadows, *herbarium, prunings->cuts, year) +
      hash_value(ValueView::of(*herbarium));
  if (key != herbs->key) {
    ORRERY_TRY_ASSIGN(const auto trees, woody_ones(plants, stands, *herbarium, std::floor(year)));
    std::vector<Specimen> all;
    if (!meadows.empty())
      ORRERY_TRY(add_herbs(meadows, *herbarium,
                           canopies_of(trees, std::floor(year), prunings->cuts), all));
    *herbs = {key};
    for (const Specimen& herb : all) add_to_block(*herbs, herb);
  }
  for (const auto& [place, block] : herbs->all) {
    if (!offered.contains({0, place.first, place.second}) && heat->reaches(block.room))
      spawner.spawn(PlantFire{0, {place.first, place.second}, year}, Position{}, block.fuel);
  }
  return {};
}

Result<> follow_fires(Time time, Resource<const Almanac> almanac,
                      Resource<const Herbarium> herbarium, Resource<const Prunings> prunings,
                      Provided<Heat> heat, Plots<Plant> plants, Plots<TreeStand> stands,
                      Query<const PlantFire, const Fuel> fires, Changes changes) {
  constexpr double healing = 0.5;  // years
  if (fires.empty()) return {};
  const Instant when = almanac->now(time);
  const double year = year_of(when);

  for (const auto [entity, fire, fuel] : fires) {
    const bool is_cut = fire.plant != 0 && fire.cuts != count_cuts(*prunings, fire.plant);
    const bool is_over = year > fire.year + healing || year < fire.year - 0.01;
    if (!is_cut && !is_over) {
      if (time.tick % wildfire_beat == 0 && heat->is_cold() && fuel.water() == 0 &&
          !fuel.is_alight() && fuel.burnt() == 0)
        changes.despawn(entity);
      continue;
    }
    if (is_over) changes.despawn(entity);
    if (fire.plant == 0) continue;
    // As it was in the year of the fire.
    const double then = is_over ? fire.year : year;
    ORRERY_TRY_ASSIGN(const auto woody, woody_ones(plants, stands, *herbarium, then));
    const auto plant = std::ranges::find(woody, fire.plant, &Specimen::id);
    if (plant == woody.end()) continue;
    const PlantShape shape = shape_of(*plant, then, prunings->cuts);
    if (is_over) {
      changes.edit_resource<Prunings>(
          [more = burnt_limbs(*plant, shape, fuel, fire.year)](Prunings& all) {
            all.cuts.insert(all.cuts.end(), more.begin(), more.end());
          });
    } else {
      changes.set(entity, fuel_of(*plant->species, shape,
                                  season_of(*plant, when.share_of_year()).leaves, &fuel));
      changes.set(entity, PlantFire{fire.plant, {}, fire.year, count_cuts(*prunings, fire.plant)});
    }
  }
  return {};
}

}  // namespace orrery::detail
