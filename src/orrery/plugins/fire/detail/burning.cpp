// What heat does to a patch. Only its skin is warmed, so thin things catch sooner.
#include <fmt/format.h>

#include <orrery/core/random.hpp>
#include <orrery/core/trace.hpp>
#include <orrery/plugins/fire/detail/systems.hpp>

namespace orrery::detail {
namespace {

constexpr Tick burning_beat = 4;
constexpr float flame_warmth = 650;  // degrees
constexpr float most_flux = 150;     // kilowatts on a square metre

struct PatchChange {
  float boiled = 0;
  bool doused = false;
};

PatchChange heat_patch(FuelPatch& patch, const Substance& substance, float flux, float air,
                       float pace, float dt) {
  constexpr float skin = 4e-4F;          // metres
  constexpr float specific_heat = 1.5F;  // kilojoules a kilogram and degree
  constexpr float latent_heat = 2260;    // kilojoules a litre
  constexpr float cooling = 0.04F;       // kilowatts a square metre and degree
  constexpr float own_flux = 60;
  constexpr float dousing = 0.15F;  // litres on a square metre
  const float load = patch.mass / patch.area;
  const float capacity = specific_heat * lesser(load, substance.density * skin);
  const float boiling = 100 - air;
  PatchChange change;
  patch.warmth = (patch.warmth + (patch.alight ? own_flux : flux) * dt / capacity) /
                 (1 + cooling * dt / capacity);
  patch.warmth = lesser(patch.warmth, flame_warmth);
  if (patch.water > 0 && patch.warmth > boiling) {
    // What has been burning gives up its heat over a second or two.
    const float spare =
        lesser(patch.warmth - boiling, (greater(flux, own_flux) + 200 * capacity) * dt / capacity);
    const float before = patch.water;
    patch.water = greater(before - spare * capacity * patch.area / latent_heat, 0);
    change.boiled = before - patch.water;
    if (!patch.alight) patch.warmth -= change.boiled * latent_heat / (capacity * patch.area);
  }
  if (patch.alight) {
    change.doused = patch.water > dousing * patch.area;
    patch.burnt = lesser(patch.burnt + pace * dt / (4 + 2 * load), 1);
    patch.alight = !change.doused && !patch.is_spent();
  } else {
    patch.alight = substance.burns() && !patch.is_spent() && patch.water == 0 &&
                   air + patch.warmth >= substance.ignition;
    if (patch.warmth < 1 && flux == 0) patch.warmth = 0;
  }
  return change;
}

Result<> check_fuel(Entity entity, const Fuel& fuel) {
  const auto wrong = [&](const std::string& why) {
    return Error{ErrorCode::malformed, fmt::format("the Fuel of entity {}: {}", entity.index, why)};
  };
  for (const Substance& substance : fuel.substances) {
    if (const Result<> sound = substance.check(); !sound) return wrong(sound.error().message);
  }
  for (const FuelPatch& patch : fuel.patches) {
    if (patch.substance >= fuel.substances.size() ||
        !(patch.mass > 0 && patch.area > 0 && patch.mass + patch.area < 1e12F))
      return wrong("a patch needs one of its `substances`, and a `mass` and an `area` above 0.");
  }
  return {};
}

}  // namespace

Result<> burn_fuel(Time time, Resource<const FireSettings> settings, Provided<Air> air,
                   Resource<Blazes> blazes, FuelThings things, Lookup<Fuel> fuels,
                   Cache<FlameIndex> index, Emit<Fume> fumes, Notice<CaughtFire> caught,
                   Notice<FireWentOut> went_out, Notice<BurntUp> burnt_up) {
  if (time.tick % burning_beat != 2) return {};
  ORRERY_TRY(settings->check());
  const ProfileZone zone("fire.burn");
  const float dt = time.dt() * burning_beat;
  const std::span<const Blaze> all = blazes->all;
  index->extents.clear();
  std::vector<Vec2> depths(all.size());  // that each reaches
  for (std::uint32_t i = 0; i < all.size(); ++i) {
    const Bounds reach = all[i].reach();
    index->extents.push_back({reach.xy().center(), reach.xy().size() / 2 + Vec2{0.4F, 0.4F}});
    depths[i] = {reach.min.z - 0.4F, reach.max.z + 0.4F};
  }
  index->boxes.build(index->extents, Space{});
  const auto flux_on = [&](Vec3 point, float radius, Random lot) {
    float sum = 0;
    index->boxes.search({point.xy(), {}}, [&](std::uint32_t i) {
      if (point.z > depths[i].x && point.z < depths[i].y) sum += all[i].flux(point, radius);
      return sum < most_flux;
    });
    sum = lesser(sum, most_flux);
    // A fireball lights one patch in several.
    for (const Blazes::Kindling& ball : blazes->kindlings) {
      if (ball.is_blast && length(point - ball.flame.point) < 1.2F * ball.flame.radius &&
          lot.chance(0.06F))
        sum += 5000;
    }
    return sum;
  };

  std::vector<Entity> burning;
  std::vector<Entity> drowned;
  for (const auto [entity, seen, at, rotation] : things) {
    ORRERY_TRY(check_fuel(entity, seen));
    if (all.empty() && std::ranges::all_of(seen.patches, [](const FuelPatch& one) {
          return one.warmth == 0 && !one.alight;
        }))
      continue;
    Fuel& fuel = *fuels.get(entity);
    const Axes axes(at, rotation);
    const float around = air->temperature(at.xyz());
    const bool was_alight = fuel.is_alight();
    bool doused = false;
    bool is_left = false;
    for (FuelPatch& patch : fuel.patches) {
      const Vec3 point = axes.to_world(patch.at);
      const float flux =
          patch.alight || patch.is_spent()
              ? 0
              : flux_on(point, patch.radius, hash_random(time.tick, entity.id(), patch.tag));
      const Substance& substance = fuel.substances[patch.substance];
      if (flux > 0 || patch.warmth != 0 || patch.alight) {
        const PatchChange change = heat_patch(patch, substance, flux, around, settings->pace, dt);
        blazes->boiled += change.boiled;
        doused = doused || change.doused;
        const float chance = change.doused ? 0.5F : lesser(60 * change.boiled, 0.8F * dt);
        if (chance > 0 && hash_random(time.tick, entity.id(), patch.tag).chance(chance))
          fumes({Fume::Kind::steam, point, 0.08F + 0.6F * patch.radius, rgba(0xf4f8fc90),
                 settings->up * 1.2F});
      }
      is_left = is_left || (substance.burns() && !patch.is_spent());
    }
    if (fuel.is_alight()) burning.push_back(entity);
    if (doused) drowned.push_back(entity);
    if (was_alight && !is_left) burnt_up.on_return({entity});
  }

  // By the lists, so that a piece that is born alight and a thing that is taken away are told of.
  std::ranges::sort(burning);
  for (const Entity entity : blazes->burning) {
    if (!std::ranges::binary_search(burning, entity))
      went_out.on_return({entity, std::ranges::count(drowned, entity) > 0});
  }
  for (const Entity entity : burning) {
    if (!std::ranges::binary_search(blazes->burning, entity)) caught.on_return({entity});
  }
  blazes->burning = std::move(burning);
  return {};
}

}  // namespace orrery::detail
