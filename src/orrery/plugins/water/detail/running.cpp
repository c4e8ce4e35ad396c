// Each tick of the sheets: flow, rain, seepage and overflow.
#include <orrery/plugins/water/detail/systems.hpp>

namespace orrery::detail {
namespace {

/// It books what the depths really changed by, since a float cannot take every small step.
void rain_and_seep(WaterSheet& sheet, float rain, float dt, WaterLedger& ledger) {
  double rained = 0;
  double seeped = 0;
  for (WaterTile& tile : sheet.tiles) {
    for (std::size_t i = 0; i < tile.depth.size(); ++i) {
      const float before = tile.depth[i];
      const bool catches = before > WaterSheet::film || (tile.is_pond && tile.seepage[i] == 0) ||
                           (sheet.walls != Int2{} && tile.bed[i] == 0);
      // A puddle must not grow by it for ever.
      const float fuller =
          catches
              ? before + (tile.seepage[i] > 0 ? lesser(rain, 0.7F * tile.seepage[i]) : rain) * dt
              : before;
      tile.depth[i] = greater(fuller - tile.seepage[i] * dt, 0);
      rained += fuller - before;
      seeped += fuller - tile.depth[i];
    }
  }
  ledger.rained += rained * sheet.litres_per_metre();
  ledger.seeped += seeped * sheet.litres_per_metre();
}

/// As over a weir.
void overflow(const Basin& basin, const Ground& ground, float dt) {
  WaterSheet& sheet = *basin.sheet;
  for (int i = 0; i < 2 * sheet.walls.y; ++i) {
    const Int2 place{i % 2 * (sheet.walls.x - 1), i / 2};
    const float depth =
        sheet.tile(WaterSheet::tile_of(place), ground).depth[WaterSheet::index_of(place)];
    const float over = depth + basin.tub->raised - basin.room.size().y;
    if (!(over > 0)) continue;
    const float lost = over * lesser((0.5F + 1.7F * square_root(over)) * dt / sheet.cell.x, 1);
    basin.tub->spilling[i % 2] +=
        sheet.take(sheet.center_of(place), lost * static_cast<float>(sheet.litres_per_metre()));
  }
}

}  // namespace

void run_water(Time time, Resource<const WaterSettings> settings, Resource<const Pull> pull,
               Provided<Ground> ground, Provided<Air> air, Resource<GroundWater> water,
               Basins::Tubs tubs, Query<const Immersion, const Position> immersed,
               Cache<WaterFlow> flow, Notice<Spill> spills, Notice<TubSpilt> spilt) {
  const float dt = time.dt();
  const float down = clamp_number(-pull->acceleration.y, 0, 1000);
  const float rain = air->rain() * settings->downpour;
  const Basins basins(*water, tubs);
  WaterSheet& open = water->sheet;
  // One tile in each tick, so that it follows ground that is dug.
  if (!open.tiles.empty()) open.survey(open.tiles[time.tick % open.tiles.size()], *ground);
  flow->step(open, *ground, settings->drag, down, dt);
  rain_and_seep(open, rain, dt, water->ledger);

  for (const Basin& basin : basins.tubs) {
    float volume = 0;
    immersed.each([&](const Immersion& immersion, const Position& at) {
      if (immersion.volume > 0 && &basins.at(at.xyz()) == &basin) volume += immersion.volume;
    });
    const Vec3 size = basin.room.size();
    const float mean = static_cast<float>(basin.sheet->litres()) / (1000 * size.x * size.z);
    // Slowly, or what floats would be lifted by its own splash. What fills the tub holds no more.
    basin.tub->raised =
        mix(basin.tub->raised, lesser(volume / (size.x * size.z), 4 * mean), lesser(3 * dt, 1));
    flow->step(*basin.sheet, *ground, settings->drag, down, dt);
    rain_and_seep(*basin.sheet, rain, dt, water->ledger);
    overflow(basin, *ground, dt);
    for (std::size_t rim = 0; rim < 2; ++rim) {
      if (basin.tub->spilling[rim] < 1) continue;
      const float side = rim == 0 ? -1 : 1;
      const Spill spill{
          basin.room.center() + Vec3{side * (size.x / 2 + Tub::glass + 0.06F), size.y / 2, 0},
          {0.4F * side, 0, 0},
          std::exchange(basin.tub->spilling[rim], 0)};
      const Basin& below = basins.at(spill.point);
      spills.is_heeded() ? spills.on_return(spill)
                         : below.sheet->add(below.place_of(spill.point), spill.litres, *ground);
      spilt.on_return({basin.entity, spill.litres});
    }
  }
}

void wet_fuel(Time time, Resource<const WaterSettings> settings, Provided<Air> air,
              Resource<GroundWater> water, Basins::Tubs tubs,
              Query<Fuel, const Position, Optional<const Rotation>> things, Notice<GotWet> wetted) {
  constexpr Tick beat = 4;
  constexpr float wicking = 0.15F;  // metres above the surface that its lapping reaches
  if (time.tick % beat != 1) return;
  const float dt = time.dt() * beat;
  const float rain = air->damp();
  const float change = (rain > 0.02F ? rain * settings->soaking : -settings->drying) * dt;
  const Basins basins(*water, tubs);
  const bool has_pools = !basins.tubs.empty() || !water->sheet.tiles.empty();
  things.each([&](Entity entity, Fuel& fuel, const Position& at, const Rotation* rotation) {
    const Axes axes(at, rotation);
    const bool was_dry = fuel.water() == 0;
    for (FuelPatch& patch : fuel.patches) {
      const float before = patch.water;
      if (patch.is_spent() && before == 0) continue;
      const Vec3 point = axes.to_world(patch.at);
      const Basin& basin = basins.at(point);
      const std::optional<float> level = has_pools ? basin.level_at(point) : std::nullopt;
      if (level && point.y - patch.radius < *level + wicking) {
        patch.water += basin.sheet->take(basin.place_of(point), patch.most_water() - before);
      } else if (patch.area > 0) {
        patch.water = clamp(before + change * patch.area, 0, greater(patch.most_water(), before));
        (change > 0 ? water->ledger.rained : water->ledger.dried) +=
            magnitude(patch.water - before);
      }
    }
    if (was_dry && fuel.water() > 0) wetted.on_return({entity});
  });
}

}  // namespace orrery::detail
