#include <orrery/plugins/water/water.hpp>

#include <orrery/plugins/decals/decals.hpp>
#include <orrery/plugins/water/detail/systems.hpp>

namespace orrery {
namespace {

/// Blasts and Blows with a target are left to the Decals.
void scar_tubs(Time time, Events<Blow> blows, Query<const Position, const Tub, With<Scars>> tubs,
               Changes changes) {
  for (const Blow& blow : blows) {
    if (blow.target || blow.kind == Blow::Kind::blast) continue;
    tubs.each([&](Entity entity, const Position& at, const Tub& tub) {
      const Bounds room = detail::room_of(tub, at);
      const Vec3 margin = Vec3{2, 2, 2} * Tub::glass;
      if (Bounds{room.min - margin, room.max + margin}.contains(blow.point))
        scar(changes, entity, blow, at.xyz(), {}, time);
    });
  }
}

}  // namespace

Result<> WaterSettings::check() const {
  if (!(cell >= 0.02F && cell <= 100))
    return Error{ErrorCode::malformed, "WaterSettings: give a `cell` from 0.02 to 100."};
  for (const float rate : {drag.calm, drag.rough, downpour, soaking, drying}) {
    if (!(rate >= 0 && rate <= 100))
      return Error{ErrorCode::malformed, "WaterSettings: give drags and rates from 0 to 100."};
  }
  return {};
}

WaterLiquid::WaterLiquid(const GroundWater* ground, const Tubs& tubs)
    : ground_(ground != nullptr && !ground->sheet.tiles.empty() ? ground : nullptr) {
  tubs.each([&](const Position& at, const Tub& tub, const TubWater& water) {
    tubs_.push_back({detail::room_of(tub, at), &water});
  });
}

std::optional<LiquidColumn> WaterLiquid::at(Vec3 point) const {
  const Held* best = nullptr;
  for (const Held& tub : tubs_) {
    if (detail::is_over(tub.room, point) && (best == nullptr || tub.room.min.y > best->room.min.y))
      best = &tub;
  }
  if (best == nullptr)
    return ground_ != nullptr ? ground_->sheet.at({point.x, point.z}) : std::nullopt;
  const Vec3 own = point - best->room.min;
  LiquidColumn column = best->water->sheet.at({own.x, own.z}).value_or(LiquidColumn{});
  if (column.depth > 0) column.depth = column.level += best->water->raised;
  column.level += best->room.min.y;
  column.walls = {{best->room.min.x, best->room.min.z}, {best->room.max.x, best->room.max.z}};
  return column;
}

void Water::install(Setup& setup) {
  if (const Result<> sound = settings_.check(); !sound) setup.mistakes().add(sound.error());
  setup.world().set_resource(settings_);
  setup.kinds().supply<Tub>(Position{});
  setup.kinds().supply<Spout>(Position{});
  setup.provide<Liquid, WaterLiquid>();
  setup.on_entry({"fill the first ponds", detail::fill_ponds});
  setup.on_entry({"fill the first tubs", detail::fill_tubs});
  setup.add(during(Phase::pre_update, System("fill tubs", detail::fill_tubs)));
  setup.add(System("fill ponds", detail::fill_ponds));
  setup.add(System("feed the water", detail::feed_water));
  setup.add(System("water", detail::run_water));
  setup.add(System("wet fuel", detail::wet_fuel));
  setup.add(during(Phase::post_update, System("scar tubs", scar_tubs)));
}

}  // namespace orrery
