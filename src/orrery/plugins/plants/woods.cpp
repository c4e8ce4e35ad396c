#include <orrery/plugins/plants/woods.hpp>

#include <orrery/core/noise.hpp>
#include <orrery/core/random.hpp>

namespace orrery {
namespace {

Result<std::vector<const Species*>> species_named(std::span<const std::string> names,
                                                  const Herbarium& herbarium, Vec2 size) {
  if (!(size.x >= 0 && size.y >= 0 && size.x + size.y < 1e6F))
    return Error{ErrorCode::malformed, "give a `size` from 0 to a million metres."};
  if (names.empty()) return Error{ErrorCode::malformed, "give at least one of `species`."};
  std::vector<const Species*> all;
  for (const std::string& name : names) {
    ORRERY_TRY_ASSIGN(const Species* one, herbarium.find(name));
    all.push_back(one);
  }
  return all;
}

/// From 1 in the shade that it likes best, down towards 0.
float fitness(const Species& species, float shade, float tolerance) {
  const float off = (shade - species.growth.shade) / tolerance;
  return 1 / ((1 + off * off) * (1 + off * off));
}

const Species* drawn_from(std::span<const Species* const> all, float shade, float roll) {
  constexpr float tolerance = 0.7F;
  float sum = 0;
  for (const Species* one : all) sum += fitness(*one, shade, tolerance);
  float left = roll * sum;
  for (const Species* one : all) {
    left -= fitness(*one, shade, tolerance);
    if (left < 0) return one;
  }
  return all.back();
}

/// Evenly along X, and by the golden ratio along Z, so that no two crowd each other.
Vec3 place_in(Vec2 size, int place, int count, Random& random) {
  const double golden = place * 0.6180339887498949;
  const auto across = static_cast<float>(golden - static_cast<int>(golden));
  const Vec2 jitter = random.within({{0.1F, 0}, {0.9F, 0.15F}});
  return {size.x * ((static_cast<float>(place) + jitter.x) / static_cast<float>(count) - 0.5F), 0,
          size.y * (wrap(across + jitter.y, 1) - 0.5F)};
}

}  // namespace

std::optional<Canopy> canopy_of(const Specimen& plant, const PlantShape& shape) {
  if (!shape.crown || plant.species->form != PlantForm::tree) return std::nullopt;
  const Vec3 low = plant.position + shape.crown->min;
  const Vec3 high = plant.position + shape.crown->max;
  const float leaves = plant.species->look.clump * shape.size;
  // What bears shade also casts it.
  return Canopy{Rect{{low.x, low.z}, {high.x, high.z}}.grown({leaves, leaves}), low.y - leaves,
                0.5F + 0.4F * plant.species->growth.shade};
}

float shade_at(std::span<const Canopy> canopies, Vec3 point) {
  float open = 1;
  for (const Canopy& canopy : canopies) {
    if (point.y > canopy.height + 1 || !canopy.area.contains({point.x, point.z})) continue;
    const Vec2 off = (Vec2{point.x, point.z} - canopy.area.center()) * 2 / canopy.area.size();
    open *= 1 - canopy.cover * clamp(2.5F * (1 - dot(off, off)), 0, 1);
  }
  return 1 - open;
}

Result<> add_specimens(const Plant& plant, PlantPlot plot, const Herbarium& herbarium, double year,
                       std::vector<Specimen>& into) {
  ORRERY_TRY_ASSIGN(const Species* species, herbarium.find(plant.species));
  const Specimen one{species,
                     plant.seed,
                     plant.sown,
                     plot.position,
                     hash_random(plot.entity.id(), plant.seed).state,
                     plot.entity,
                     plant.ages};
  if (one.stands_in(year)) into.push_back(one);
  return {};
}

Result<> add_specimens(const TreeStand& stand, PlantPlot plot, const Herbarium& herbarium,
                       double year, std::vector<Specimen>& into) {
  ORRERY_TRY_ASSIGN(const auto all, species_named(stand.species, herbarium, stand.size));
  if (stand.places < 0 || stand.places > TreeStand::most_places || !(std::abs(stand.since) < 1e6))
    return Error{ErrorCode::malformed,
                 fmt::format("give `places` from 0 to {}, and a year `since` within a million.",
                             TreeStand::most_places)};
  for (int place = 0; place < stand.places; ++place) {
    double free_since = stand.since;
    for (int generation = 0; free_since <= year; ++generation) {
      Random random = hash_random(stand.seed, place, generation);
      Specimen one{.species = drawn_from(all, lesser(0.4F * static_cast<float>(generation), 0.6F),
                                         random.unit()),
                   .seed = random.bits(),
                   .entity = plot.entity};
      const float wait = random.unit();
      one.sown =
          free_since + one.species->growth.years * (generation == 0 ? wait * wait : 0.1F * wait);
      one.position = plot.position + place_in(stand.size, place, stand.places, random);
      one.id = hash_random(plot.entity.id(), one.seed).state;
      if (one.stands_in(year)) into.push_back(one);
      free_since = one.gone();
    }
  }
  return {};
}

Result<> add_specimens(const Meadow& meadow, PlantPlot plot, const Herbarium& herbarium,
                       std::span<const Canopy> canopies, std::vector<Specimen>& into) {
  ORRERY_TRY_ASSIGN(const auto all, species_named(meadow.species, herbarium, meadow.size));
  const float places = meadow.size.x * meadow.size.y * meadow.density;
  if (!(places >= 0 && places <= Meadow::most_places))
    return Error{ErrorCode::malformed, "give a `density` that makes from 0 to a million places."};
  for (const Species* one : all) {
    if (one->form == PlantForm::tree)
      return Error{ErrorCode::malformed, "trees belong in a TreeStand, not in a Meadow."};
  }
  const int count = static_cast<int>(places);
  std::vector<Canopy> near;
  for (int place = 0; place < count; ++place) {
    // Places run along X, so each batch of them is under few trees.
    constexpr int batch = 128;
    if (place % batch == 0) {
      const auto x_of = [&](int index) {
        return plot.position.x +
               meadow.size.x * (static_cast<float>(index) / static_cast<float>(count) - 0.5F);
      };
      near.clear();
      for (const Canopy& canopy : canopies) {
        if (canopy.area.max.x > x_of(place) - 1 && canopy.area.min.x < x_of(place + batch) + 1)
          near.push_back(canopy);
      }
    }
    Random random = hash_random(meadow.seed, place);
    const Vec3 at = plot.position + place_in(meadow.size, place, count, random);
    const float shade = shade_at(near, at);
    const Species* best = nullptr;
    float best_score = 0.04F;  // or else it is bare
    for (std::size_t i = 0; i < all.size(); ++i) {
      float score = fitness(*all[i], shade, 0.36F) * random.unit();
      // Each has its drifts, but for the grasses, which are everywhere.
      if (all[i]->form != PlantForm::grass && score * 2 > best_score)
        score *= lesser(0.48F + 1.5F * smooth_noise(meadow.seed + i, Vec2{at.x, at.z} / 4), 2);
      if (score <= best_score) continue;
      best = all[i];
      best_score = score;
    }
    if (best != nullptr) into.push_back({best, random.bits(), -1e6, at, 0, plot.entity, false});
  }
  return {};
}

}  // namespace orrery
