#include <orrery/plugins/plants/detail/plots.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include <orrery/core/hash.hpp>
#include <orrery/core/random.hpp>

namespace orrery::detail {
namespace {

/// `more` is what `add_specimens` takes after the herbarium.
template <class Sown>
Result<> add_all(const Plots<Sown>& plots, const Herbarium& herbarium, const auto& more,
                 std::vector<Specimen>& into) {
  std::vector<std::pair<PlantPlot, const Sown*>> all;
  plots.each([&](Entity entity, const Position& at, const Sown& sown) {
    all.push_back({{entity, at.xyz()}, &sown});
  });
  std::ranges::sort(all, {}, [](const auto& one) { return one.first.entity; });
  for (const auto& [plot, sown] : all) {
    if (const Result<> added = add_specimens(*sown, plot, herbarium, more, into); !added) {
      return Error{ErrorCode::malformed,
                   fmt::format("the {} at ({}, {}): {}", type_of<Sown>().name, plot.position.x,
                               plot.position.y, added.error().message)};
    }
  }
  return {};
}

template <class Sown>
std::uint64_t hash_of_plots(const Plots<Sown>& plots, const Herbarium& herbarium) {
  std::uint64_t sum = 0;
  plots.each([&](Entity entity, const Position& at, const Sown& sown) {
    if constexpr (std::is_same_v<Sown, Plant>) {
      // Only a tree shades a meadow.
      const auto found = herbarium.species.find(sown.species);
      if (found != herbarium.species.end() && found->second.form != PlantForm::tree) return;
    }
    sum += hash_random(entity.id(), hash_value(ValueView::of(at)), hash_value(ValueView::of(sown)))
               .state;
  });
  return sum;
}

}  // namespace

Result<std::vector<Specimen>> woody_ones(const Plots<Plant>& plants, const Plots<TreeStand>& stands,
                                         const Herbarium& herbarium, double year) {
  std::vector<Specimen> all;
  ORRERY_TRY(add_all(plants, herbarium, year, all));
  ORRERY_TRY(add_all(stands, herbarium, year, all));
  return all;
}

std::vector<Canopy> canopies_of(std::span<const Specimen> trees, double year,
                                std::span<const LimbCut> cuts) {
  std::vector<Canopy> canopies;
  for (const Specimen& tree : trees) {
    if (const std::optional<Canopy> canopy = canopy_of(tree, shape_of(tree, year, cuts)))
      canopies.push_back(*canopy);
  }
  return canopies;
}

Result<> add_herbs(const Plots<Meadow>& meadows, const Herbarium& herbarium,
                   std::span<const Canopy> canopies, std::vector<Specimen>& into) {
  return add_all(meadows, herbarium, canopies, into);
}

std::uint64_t undergrowth_key(const Plots<Plant>& plants, const Plots<TreeStand>& stands,
                              const Plots<Meadow>& meadows, const Herbarium& herbarium,
                              std::span<const LimbCut> cuts, double year) {
  std::uint64_t key =
      hash_random(static_cast<std::int64_t>(std::floor(year)), hash_of_plots(plants, herbarium),
                  hash_of_plots(stands, herbarium), hash_of_plots(meadows, herbarium))
          .state;
  for (const LimbCut& cut : cuts)
    key += cut.year <= std::floor(year) ? hash_value(ValueView::of(cut)) : 0;
  return key;
}

}  // namespace orrery::detail
