#include <orrery/plugins/plants/plants.hpp>

#include <algorithm>
#include <cmath>

#include <orrery/codec/node.hpp>
#include <orrery/contracts/blow.hpp>
#include <orrery/contracts/placement.hpp>
#include <orrery/plugins/plants/detail/bark.hpp>
#include <orrery/plugins/plants/detail/wildfire.hpp>
#include <orrery/rules/commands.hpp>
#include <orrery/rules/moments.hpp>

namespace orrery {
namespace {

using detail::Plots;
using detail::woody_ones;

Result<> check_plants(Resource<const Herbarium> herbarium, Plots<Plant> plants,
                      Plots<TreeStand> stands, Plots<Meadow> meadows) {
  ORRERY_TRY(herbarium->check());
  ORRERY_TRY_ASSIGN(auto all, woody_ones(plants, stands, *herbarium, -1e7));
  return detail::add_herbs(meadows, *herbarium, {}, all);
}

struct Pruner {
  /// `energy` is in joules.
  void cut(Vec3 point, float reach, float energy, Vec3 direction = {}) const {
    const Specimen* owner = nullptr;
    LimbPlace best{.distance = reach};
    for (const Specimen& plant : all) {
      const PlantGrowth& growth = plant.species->growth;
      if (!(length(point - plant.position) < 1.5F * (growth.height + growth.spread) + reach))
        continue;
      const auto place = nearest_limb(shape_of(plant, year, prunings.cuts), point - plant.position);
      if (!place || !(place->distance <= best.distance)) continue;
      owner = &plant;
      best = *place;
    }
    if (owner == nullptr || !(energy > 0)) return;
    // A stub is left, from which shoots can come.
    const LimbCut made{owner->id, best.limb, greater(best.node.along, 0.1F), year};
    const auto is_as_short = [&](const LimbCut& old) {
      return old.plant == made.plant && old.limb == made.limb && old.year <= year &&
             old.along < made.along + 0.02F;
    };
    if (std::ranges::any_of(prunings.cuts, is_as_short)) return;
    const Vec3 at = owner->position + best.node.at;
    const float radius = best.node.radius;
    Prunings::Notch notch{made, at + Vec3{0, 0, radius}, radius,
                          energy / (owner->species->stems.toughness * pi * radius * radius)};
    std::erase_if(prunings.notches, [&](const Prunings::Notch& old) {
      const bool is_here = old.place.plant == made.plant && old.place.limb == made.limb &&
                           magnitude(old.place.along - made.along) < 0.5F + radius;
      if (is_here) notch.share += old.share;
      return is_here || std::abs(old.place.year - year) > 1;
    });
    if (notch.share < 1) return prunings.notches.push_back(notch);
    std::erase_if(prunings.notches, [&](const Prunings::Notch& old) {
      return old.place.plant == made.plant && old.point.y > at.y;
    });
    prunings.cuts.push_back(made);
    pruned.on_return({owner->entity, at, radius, made, direction});
  }

  std::span<const Specimen> all;
  double year;
  Prunings& prunings;
  const Notice<Pruned>& pruned;
};

Result<> prune(Time time, Resource<const Almanac> almanac, Resource<const Herbarium> herbarium,
               Commands<Prune> orders, Events<Blow> blows, Plots<Plant> plants,
               Plots<TreeStand> stands, Resource<Prunings> prunings, Notice<Pruned> pruned) {
  if (orders.empty() && std::ranges::count(blows, Blow::Kind::cut, &Blow::kind) == 0) return {};
  const double year = year_of(almanac->now(time));
  ORRERY_TRY_ASSIGN(const auto all, woody_ones(plants, stands, *herbarium, year));
  const Pruner pruner{all, year, *prunings, pruned};
  for (const auto& [order, player] : orders) pruner.cut(order.point, order.reach, 1e30F);
  for (const Blow& blow : blows) {
    if (blow.kind == Blow::Kind::cut)
      pruner.cut(blow.point, greater(blow.radius, 0.1F), blow.energy, blow.direction);
  }
  return {};
}

}  // namespace

Result<std::vector<Specimen>> specimens_in(const World& world, double year) {
  const auto* herbarium = world.resource<Herbarium>();
  if (herbarium == nullptr) return std::vector<Specimen>();
  return woody_ones(world.query<const Position, const Plant>(),
                    world.query<const Position, const TreeStand>(), *herbarium, year);
}

Result<std::vector<Specimen>> undergrowth_in(const World& world, double year) {
  std::vector<Specimen> all;
  const auto* herbarium = world.resource<Herbarium>();
  const auto* prunings = world.resource<Prunings>();
  const Plots<Meadow> meadows = world.query<const Position, const Meadow>();
  if (herbarium == nullptr || meadows.empty()) return all;
  ORRERY_TRY_ASSIGN(const auto trees, specimens_in(world, std::floor(year)));
  ORRERY_TRY(detail::add_herbs(
      meadows, *herbarium,
      detail::canopies_of(trees, std::floor(year),
                          prunings != nullptr ? prunings->cuts : std::span<const LimbCut>()),
      all));
  return all;
}

void Plants::install(Setup& setup) {
  setup.world().set_resource(herbarium_);
  setup.kinds().section<Herbarium>("herbarium", [](const Herbarium& given, const Node& node) {
    const Result<> sound = given.check();
    return sound ? std::vector<Error>() : std::vector{node.error(sound.error().message)};
  });
  setup.kinds().supply<Plant>(Position{});
  setup.kinds().supply<TreeStand>(Position{});
  setup.kinds().supply<Meadow>(Position{});
  setup.on_entry({"check the plants", check_plants});
  setup.add(during(Phase::pre_update, System("offer plants to the fire", detail::offer_plants)));
  setup.add(during(Phase::pre_update, System("follow plants' fires", detail::follow_fires)));
  setup.add(during(Phase::post_update, System("prune", prune)));
  setup.add(during(Phase::post_update, System("scar bark", detail::scar_bark)));
}

}  // namespace orrery
