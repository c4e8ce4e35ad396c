#include <orrery/plugins/plants/detail/bark.hpp>

#include <algorithm>

namespace orrery {

Scars BarkScars::on(std::uint64_t plant, double year) const {
  Scars scars;
  for (const Mark& mark : marks) {
    if (mark.plant == plant && mark.year <= year && year < mark.year + heal_in)
      scars.add(mark.decal);
  }
  return scars;
}

Result<> detail::scar_bark(Time time, Resource<const Almanac> almanac,
                           Resource<const Herbarium> herbarium, Resource<const Prunings> prunings,
                           Events<Blow> blows, Plots<Plant> plants, Plots<TreeStand> stands,
                           Resource<BarkScars> bark) {
  const auto leaves_a_mark = [&](const Blow& blow) {
    return blow.kind != Blow::Kind::cut && blow.energy > 0 &&
           (!blow.target || plants.contains(blow.target) || stands.contains(blow.target));
  };
  if (std::ranges::none_of(blows, leaves_a_mark)) return {};
  const double year = year_of(almanac->now(time));
  ORRERY_TRY_ASSIGN(const auto all, woody_ones(plants, stands, *herbarium, year));
  std::vector<std::optional<PlantShape>> shapes(all.size());
  std::vector<BarkScars::Mark>& marks = bark->marks;
  for (const Blow& blow : blows) {
    if (!leaves_a_mark(blow)) continue;
    const bool is_blast = blow.kind == Blow::Kind::blast;
    float reach = greater(blow.radius, 0.1F);
    std::optional<BarkScars::Mark> nearest;
    for (std::size_t i = 0; i < all.size(); ++i) {
      const Specimen& plant = all[i];
      const PlantGrowth& growth = plant.species->growth;
      Blow own = blow;
      own.point -= plant.position;
      if ((blow.target && blow.target != plant.entity) ||
          !(length(own.point) < 1.5F * (growth.height + growth.spread) + reach))
        continue;
      if (!shapes[i]) shapes[i] = shape_of(plant, year, prunings->cuts);
      const std::optional<LimbPlace> place = nearest_limb(*shapes[i], own.point);
      if (!place || !(place->distance <= reach)) continue;
      own.point = place->node.at + Vec3{0, 0, place->node.radius};
      if (is_blast) {
        own.radius -= greater(place->distance, 0);
        marks.push_back({plant.id, year, Decal::of(own, time, marks.size())});
        continue;
      }
      const float aside = blow.point.x - plant.position.x - own.point.x;
      own.point.x += clamp(aside, -0.7F * place->node.radius, 0.7F * place->node.radius);
      reach = place->distance;
      nearest = {plant.id, year, Decal::of(own, time, marks.size())};
    }
    if (nearest) marks.push_back(*nearest);
  }
  if (marks.size() > BarkScars::most) marks.erase(marks.begin(), marks.end() - BarkScars::most);
  return {};
}

}  // namespace orrery
