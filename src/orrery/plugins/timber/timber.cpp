#include <orrery/plugins/timber/timber.hpp>

#include <algorithm>

#include <orrery/contracts/axes.hpp>
#include <orrery/plugins/decals/decals.hpp>
#include <orrery/plugins/plants/detail/fuel.hpp>
#include <orrery/plugins/plants/detail/plots.hpp>
#include <orrery/rules/moments.hpp>

namespace orrery {
namespace {

/// Its main limb, and the stubs of the stoutest others, on which it comes to lie.
RigidBody body_of_timber(const Species& species, const PlantShape& shape) {
  const Limb& main = shape.limbs[0];
  const LimbNode foot = shape.nodes[0];
  const float end = shape.nodes_of(main).back().along;
  RigidBody body = RigidBody::of({}, species.stems, greater(2 * foot.radius, 0.2F));
  body.outline.clear();
  body.rolling = 0.3F;
  const auto add = [&](const LimbNode& from, const LimbNode& to) {
    body.outline.push_back(Convex::capsule((from.at - foot.at).xy(), (to.at - foot.at).xy(),
                                           greater((from.radius + to.radius) / 2, 0.04F)));
  };
  const float start = lesser(foot.along + 1.2F * foot.radius, end);
  for (int i = 0; i < 3; ++i)
    add(shape.along(main, mix(start, end, static_cast<float>(i) / 3)),
        shape.along(main, mix(start, end, static_cast<float>(i + 1) / 3)));
  for (const Limb& limb : shape.limbs) {
    const std::span<const LimbNode> nodes = shape.nodes_of(limb);
    if (limb.parent == 0 && nodes[0].radius > 0.25F * foot.radius && body.outline.size() < 10)
      add(nodes[0], shape.along(limb, 0.3F * nodes.back().along));
    for (std::size_t i = 1; i < nodes.size(); ++i)
      body.volume +=
          pi * nodes[i].radius * nodes[i - 1].radius * (nodes[i].along - nodes[i - 1].along);
  }
  body.volume = greater(body.volume, 1e-3F);
  body.mass = body.volume * species.stems.density;
  return body;
}

Result<> fell(Time time, Resource<const Almanac> almanac, Resource<const Herbarium> herbarium,
              Resource<const Prunings> prunings, Resource<const BarkScars> bark,
              Events<Pruned> cuts, detail::Plots<Plant> plants, detail::Plots<TreeStand> stands,
              Query<const PlantFire, const Fuel> fires, Spawner spawner, Notice<Felled> felled) {
  for (const Pruned& pruned : cuts) {
    const LimbCut& cut = pruned.cut;
    ORRERY_TRY_ASSIGN(const auto all, detail::woody_ones(plants, stands, *herbarium, cut.year));
    const auto plant = std::ranges::find(all, cut.plant, &Specimen::id);
    if (plant == all.end()) continue;
    const auto made = std::ranges::find_if(prunings->cuts, [&](const LimbCut& one) {
      return one.plant == cut.plant && one.limb == cut.limb && one.along == cut.along &&
             one.year == cut.year;
    });
    Timber timber{{},
                  plant->seed,
                  severed_from(shape_of(*plant, cut.year, {prunings->cuts.begin(), made}), cut),
                  cut.year,
                  almanac->now(time).share_of_year()};
    if (timber.shape.limbs.empty()) continue;
    for (const auto& [name, species] : herbarium->species) {
      if (&species == plant->species) timber.species = name;
    }
    const Fuel* earlier = nullptr;
    fires.each([&](const PlantFire& fire, const Fuel& fuel) {
      earlier = fire.plant == cut.plant ? &fuel : earlier;
    });
    Fuel fuel = fuel_of(*plant->species, timber.shape,
                        season_of(*plant, timber.share_of_year).leaves, earlier);
    const Vec3 foot = timber.shape.nodes[0].at;
    for (FuelPatch& patch : fuel.patches) patch.at -= foot;

    RigidBody body = body_of_timber(*plant->species, timber.shape);
    const Vec2 balance = figures_of(body.outline).centroid;
    const bool topples = timber.shape.limbs[0].order == 0 && balance.y > 0;
    const float side = magnitude(pruned.direction.x) > 0.1F ? sign(pruned.direction.x)
                       : balance.x < 0                      ? -1.0F
                                                            : 1.0F;
    // Enough to carry it over the top, whichever way it leans.
    const float spin = topples
                           ? -side * (0.35F + 4 * greater(-side * balance.x, 0) / length(balance)) /
                                 square_root(length(balance) + 0.1F)
                           : 0;
    const Vec3 at = plant->position + foot;
    Scars scars{.reach = 0, .most = 24};
    for (Decal decal : bark->on(cut.plant, cut.year).decals) {
      decal.at -= foot;
      scars.add(decal);
    }
    for (const LimbNode& node : timber.shape.nodes)
      scars.reach = greater(scars.reach, length(node.at - foot));
    const Entity entity =
        spawner.spawn(std::move(timber), std::move(body), std::move(fuel), std::move(scars),
                      Position::at(at.xy(), at.z), Rotation{},
                      Velocity::of(perpendicular(balance) * spin), Spin{spin}, SelfMoved{});
    if (topples) spawner.set(entity, Joint{.a = entity, .on_b = at.xy()});
    felled.on_return({pruned.entity, entity});
  }
  return {};
}

/// Blasts and Blows with a target are left to the Decals.
void scar_timber(Time time, Events<Blow> blows,
                 Query<const Timber, const Position, const Rotation, With<Scars>> all,
                 Changes changes) {
  for (const Blow& blow : blows) {
    if (blow.target || blow.kind == Blow::Kind::blast) continue;
    all.each([&](Entity entity, const Timber& timber, const Position& at, const Rotation& turn) {
      if (timber.shape.nodes.empty()) return;
      const std::optional<LimbPlace> place =
          nearest_limb(timber.shape, Axes(at, &turn).to_own(blow.point) + timber.shape.nodes[0].at);
      if (place && place->distance < greater(blow.radius, 0.1F))
        scar(changes, entity, blow, at.xyz(), turn.turn, time);
    });
  }
}

void follow_timber(Time time, Resource<const Almanac> almanac,
                   Query<const Timber, const Rotation, Optional<const Joint>> all,
                   Changes changes) {
  constexpr float hinge_tears = 0.8F;  // radians
  all.each([&](Entity entity, const Timber& timber, const Rotation& rotation, const Joint* hinge) {
    const double age = year_of(almanac->now(time)) - timber.year;
    if (age > timber.rots_in || age < -0.01) return changes.despawn(entity);
    if (hinge != nullptr && hinge->a == entity && !hinge->b &&
        magnitude(rotation.angle()) > hinge_tears)
      changes.remove<Joint>(entity);
  });
}

}  // namespace

void Felling::install(Setup& setup) {
  setup.add(during(Phase::post_update, System("fell", fell)));
  setup.add(during(Phase::post_update, System("scar timber", scar_timber)));
  setup.add(during(Phase::post_update, System("follow timber", follow_timber)));
}

}  // namespace orrery
