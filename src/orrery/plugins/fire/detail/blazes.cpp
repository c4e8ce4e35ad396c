// From flames to blazes, and their smoke.
#include <orrery/core/random.hpp>
#include <orrery/core/trace.hpp>
#include <orrery/plugins/fire/detail/systems.hpp>

namespace orrery::detail {
namespace {

/// Each flame that is still alone takes in those that leave less than the reach to it. Blazes whose
/// middles are then within reach join in turn, until no two are.
class BlazeMerger {
 public:
  BlazeMerger(std::vector<Blaze>& all, FlameIndex& index, float reach)
      : all_(all), index_(index), reach_(reach) {
    all.clear();
  }

  void add(const Blaze& flame) {
    if (length(flame.foot) < 1e7F && flame.kilowatts > 0 && flame.kilowatts < 1e9F &&
        flame.radius >= 0 && flame.radius < 1000)
      all_.push_back(flame);
  }

  void finish(const Air& air, Vec3 up) {
    // Half of a patch's radius is what a flame on it surely covers.
    bool joined = join(0.5F);
    while (joined) joined = join(0);
    for (Blaze& blaze : all_) {
      // A free flame's height goes with its power to the 2/5, and its gases rise as that height's
      // root.
      const float height = 0.2F * pow(blaze.kilowatts, 0.4F);
      const Vec3 wind = air.wind(blaze.foot);
      blaze.flame =
          normalized(wind - up * dot(wind, up) + up * (1 + 4 * square_root(height))) * height;
    }
  }

 private:
  /// Whether any did. Gaps are counted from that share of each radius.
  bool join(float cover) {
    index_.extents.clear();
    for (const Blaze& one : all_) {
      const float half = reach_ / 2 + cover * one.radius;
      index_.extents.push_back({one.foot.xy(), {half, half}});
    }
    index_.boxes.build(index_.extents, Space{});
    std::size_t kept = 0;
    for (std::uint32_t i = 0; i < all_.size(); ++i) {
      const Blaze first = all_[i];
      if (first.kilowatts == 0) continue;
      Blaze blaze = first;
      index_.boxes.search(index_.extents[i], [&](std::uint32_t j) {
        if (j <= i || all_[j].kilowatts == 0) return true;
        Blaze& flame = all_[j];
        const Vec3 way = flame.foot - first.foot;
        const float most = reach_ + cover * (first.radius + flame.radius);
        if (dot(way, way) > most * most) return true;
        blaze.kilowatts += flame.kilowatts;
        const float share = std::exchange(flame.kilowatts, 0.0F) / blaze.kilowatts;
        blaze.foot = mix(blaze.foot, flame.foot, share);
        blaze.soot = mix(blaze.soot, flame.soot, share);
        blaze.radius = greater(blaze.radius, length(way) / 2 + flame.radius);
        return true;
      });
      all_[kept++] = blaze;
    }
    const bool joined = kept < all_.size();
    all_.resize(kept);
    return joined;
  }

  std::vector<Blaze>& all_;
  FlameIndex& index_;
  float reach_;
};

void add_flames(BlazeMerger& merger, Entity entity, const Fuel& fuel, const Axes& axes) {
  constexpr float burning_rate = 0.012F;  // kilograms a second off a square metre
  for (const FuelPatch& patch : fuel.patches) {
    if (!patch.alight || patch.substance >= fuel.substances.size()) continue;
    const Substance& substance = fuel.substances[patch.substance];
    const float vigour = clamp(lesser(patch.warmth / 300 - 0.9F, 5 * (1 - patch.burnt)), 0.1F, 1);
    merger.add({.foot = axes.to_world(patch.at),
                .radius = patch.radius,
                .kilowatts = vigour * patch.area * burning_rate * substance.fuel * 1000,
                .soot = substance.soot,
                .on = entity,
                .seed = static_cast<std::uint32_t>(
                    hash_random(entity.id(), patch.tag, patch.substance).state)});
  }
}

void let_out_smoke(Time time, std::span<const Blaze> all, float most, Emit<Fume> fumes) {
  constexpr float usual = 5;  // in a second, from each
  const float rate = lesser(usual, most / static_cast<float>(all.size() + 1));
  const float chance = rate * time.dt();
  // Fewer are larger.
  const float swell = lesser(square_root(square_root(usual / greater(rate, 0.01F))), 2.4F);
  for (const Blaze& blaze : all) {
    if (!hash_random(time.tick, blaze.seed).chance(chance)) continue;
    const float height = length(blaze.flame);
    const Color color = mix(rgb(0xb8b0a0), rgb(0x1c1a1e), lesser(1.25F * blaze.soot, 1));
    fumes({Fume::Kind::smoke, blaze.foot + blaze.flame * 0.85F, (0.08F + 0.22F * height) * swell,
           color.faded((0.3F + 0.7F * blaze.soot) * square_root(swell)),
           normalized(blaze.flame) * (1 + square_root(height))});
  }
}

}  // namespace

Result<> gather_blazes(Time time, Resource<const FireSettings> settings, Provided<Air> air,
                       Provided<Liquid> liquid, Commands<Kindle> orders, Events<Blow> blows,
                       FuelThings things,
                       Query<Burner, const Position, Optional<const Rotation>> burners,
                       Resource<Blazes> blazes, Cache<FlameIndex> index, Emit<Fume> fumes) {
  const ProfileZone zone("fire.blazes");
  const auto is_drowned = [&](Vec3 point) {
    const std::optional<LiquidColumn> column = liquid->at(point);
    return column && point.y < column->level;
  };
  std::vector<Blazes::Kindling>& kindlings = blazes->kindlings;
  for (const auto& [order, player] : orders)
    kindlings.push_back({order, time.tick + time.ticks_in(order.seconds)});
  for (const Blow& blow : blows) {
    if (blow.kind != Blow::Kind::blast ||
        !(blow.radius > 0 && blow.radius < 1000 && blow.energy > 0) || !(length(blow.point) < 1e7F))
      continue;
    const float size = lesser(blow.radius / 3, pow(lesser(blow.energy, 1e12F), 1.0F / 3) / 60);
    kindlings.push_back(
        {{blow.point, 0.25F, 60 * size * size, size}, time.tick + time.ticks_in(0.25F), true});
    Random random = hash_random(time.tick, kindlings.size());
    for (int i = 0; i < 10; ++i) {
      const Vec3 way = to_vec3(random.direction()) * size;
      fumes({Fume::Kind::smoke, blow.point + way / 2, 0.45F * size, rgba(0x504848b0), way * 3});
    }
  }
  std::erase_if(kindlings, [&](const Blazes::Kindling& one) {
    return time.tick >= one.until || is_drowned(one.flame.point);
  });

  // In a great fire, nobody sees that they follow their fuel only now and then.
  constexpr std::size_t many = 150;
  if (blazes->all.size() > many && time.tick % 4 != 0) {
    let_out_smoke(time, blazes->all, settings->most_fumes, fumes);
    return {};
  }
  BlazeMerger merger(blazes->all, *index, settings->merging);
  things.each([&](Entity entity, const Fuel& fuel, const Position& at, const Rotation* rotation) {
    if (fuel.is_alight()) add_flames(merger, entity, fuel, Axes(at, rotation));
  });
  for (const auto [entity, burner, at, rotation] : burners) {
    if (!(burner.kilowatts >= 0 && burner.kilowatts < 1e9F && burner.radius >= 0 &&
          burner.radius < 1000))
      return Error{ErrorCode::malformed,
                   "a Burner needs `kilowatts` from 0 to 1e9, and a `radius` from 0 to 1,000."};
    const Vec3 point = Axes(at, rotation).to_world(burner.at);
    burner.lit = burner.lit && !is_drowned(point);
    if (burner.lit)
      merger.add({point, {}, burner.radius, burner.kilowatts, 0.1F, entity, entity.index});
  }
  for (const auto& [flame, until, is_blast] : kindlings)
    merger.add({flame.point,
                {},
                flame.radius,
                flame.kilowatts,
                0.1F,
                {},
                static_cast<std::uint32_t>(until)});
  merger.finish(*air, settings->up);
  let_out_smoke(time, blazes->all, settings->most_fumes, fumes);
  return {};
}

}  // namespace orrery::detail
