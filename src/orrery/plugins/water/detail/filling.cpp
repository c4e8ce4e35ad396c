// Where water comes from.
#include <orrery/core/random.hpp>
#include <orrery/plugins/bodies/body.hpp>
#include <orrery/plugins/water/detail/systems.hpp>

namespace orrery::detail {
namespace {

RigidBody body_of(const Tub& tub) {
  constexpr float glass = Tub::glass;
  const Vec2 side{glass, tub.size.y + glass};
  const Vec2 right{(tub.size.x + glass) / 2, (tub.size.y - glass) / 2};
  return {.outline = {Convex::box({tub.size.x, glass}, {0, -glass / 2}), Convex::box(side, right),
                      Convex::box(side, {-right.x, right.y})},
          .fixed = true,
          .friction = 0.4F,
          .depth = tub.size.z + 2 * glass};
}

}  // namespace

Result<> fill_ponds(
    Time time, Resource<const WaterSettings> settings, Provided<Ground> ground,
    Query<const Pond, const Position, Optional<const PondAwaited>, Without<PondFilled>> ponds,
    Resource<GroundWater> water, Changes changes) {
  ORRERY_TRY(settings->check());
  WaterSheet& sheet = water->sheet;
  if (sheet.tiles.empty()) sheet.cell = {settings->cell, settings->cell};
  for (const auto [entity, pond, at, awaited] : ponds) {
    ORRERY_TRY(pond.check());
    const Vec2 center{at.x, at.z};
    if (!(ground->side_height(center) < at.y - pond.depth / 2)) {
      if (awaited != nullptr && time.tick > awaited->since)
        return Error{ErrorCode::malformed,
                     "a Pond has no hollow to fill. Add the plugin Land, which digs it."};
      if (awaited == nullptr) changes.set(entity, PondAwaited{time.tick});
      continue;
    }
    for (WaterTile& tile : sheet.tiles) sheet.survey(tile, *ground);
    const Int2 low = sheet.cell_at(pond.room().min + center);
    const Int2 high = sheet.cell_at(pond.room().max + center);
    if (pond.size.x * pond.size.y > 64 * sheet.cell.x * sheet.cell.y * WaterSheet::most_tiles)
      return Error{ErrorCode::too_large,
                   "a Pond has more than a million cells. Raise the `cell` of the WaterSettings."};
    const float level = at.y - pond.depth * (1 - pond.full);
    for (int z = low.y; z <= high.y; ++z) {
      for (int x = low.x; x <= high.x; ++x) {
        const Vec2 point = sheet.center_of({x, z});
        const float wanted = level - ground->side_height(point);
        if (!(wanted < 1000 && pond.reach(point - center) < (wanted > 0 ? 1.1F : 1))) continue;
        WaterTile& tile = sheet.tile(WaterSheet::tile_of({x, z}), *ground);
        tile.is_pond = true;
        float& depth = tile.depth[WaterSheet::index_of({x, z})];
        water->ledger.given += greater(wanted - depth, 0) * sheet.litres_per_metre();
        depth = greater(depth, wanted);
      }
    }
    changes.set(entity, PondFilled{});
    changes.remove<PondAwaited>(entity);
  }
  return {};
}

Result<> fill_tubs(Resource<const WaterSettings> settings, Provided<Ground> ground,
                   Query<const Tub, Optional<const Scars>, Without<TubWater>> tubs,
                   Resource<GroundWater> water, Changes changes) {
  for (const auto [entity, tub, scars] : tubs) {
    const Vec3 size = tub.size;
    if (!(lesser(size.x, lesser(size.y, size.z)) >= 0.1F && size.x + size.y + size.z < 1000 &&
          tub.full >= 0 && tub.full <= 1))
      return Error{ErrorCode::malformed,
                   "a Tub needs a `size` from 0.1 to 300 each way, and `full` from 0 to 1."};
    const auto cells = [&](float metres) {
      return static_cast<int>(clamp_number(metres / settings->cell + 0.5F, 1, 1024));
    };
    TubWater held{{.walls = {cells(size.x), cells(size.z)}}};
    WaterSheet& sheet = held.sheet;
    sheet.cell = Vec2{size.x, size.z} / to_vec2(sheet.walls);
    for (int i = 0; i < sheet.walls.x * sheet.walls.y; ++i) {
      const Int2 place{i % sheet.walls.x, i / sheet.walls.x};
      sheet.tile(WaterSheet::tile_of(place), *ground).depth[WaterSheet::index_of(place)] =
          size.y * tub.full;
    }
    water->ledger.given += sheet.litres();
    changes.set(entity, std::move(held));
    changes.set(entity, body_of(tub));
    if (scars == nullptr)
      changes.set(entity, Scars{.reach = length(Vec2{size.x / 2, size.y}), .most = 24});
  }
  return {};
}

Result<> feed_water(Time time, Provided<Ground> ground, Commands<Pour> pours,
                    Query<const Spout, const Position> spouts, Events<Inflow> inflows,
                    Events<Splash> splashes, Events<Blow> blows, Resource<GroundWater> water,
                    Basins::Tubs tubs, Notice<Spill> spills) {
  constexpr std::size_t most_ripples = 96;
  const Basins basins(*water, tubs);
  std::vector<Ripple>& ripples = water->ripples;
  std::erase_if(ripples, [&](const Ripple& one) {
    return time.tick - one.made > time.ticks_in(Ripple::lasts);
  });
  const auto is_sound = [](Vec3 point, float amount) {
    return length(point) < 1e6F && amount > 0 && amount < 1e7F;
  };
  const auto ripple = [&](const Basin& basin, Vec3 point, float strength) {
    const std::optional<float> level = basin.level_at(point);
    if (level && ripples.size() < (strength > 0.3F ? most_ripples : most_ripples / 2))
      ripples.push_back({{point.x, *level, point.z}, strength, time.tick});
  };
  const auto join = [&](Vec3 point, float litres) {
    const Basin& basin = basins.at(point);
    if (hash_random(time.tick).chance(0.2F)) ripple(basin, point, 0.25F);
    basin.sheet->add(basin.place_of(point), litres, *ground);
  };
  const auto let_go = [&](const Spill& spill) {
    if (!is_sound(spill.point, spill.litres) || !(length(spill.velocity) < 1e4F)) return;
    water->ledger.given += spill.litres;
    spills.is_heeded() ? spills.on_return(spill) : join(spill.point, spill.litres);
  };
  for (const auto& [pour, player] : pours) let_go({pour.point, pour.velocity, pour.litres});
  for (const auto [entity, spout, at] : spouts) {
    if (!(spout.litres >= 0 && spout.litres < 1e7F && length(spout.velocity) < 1e4F))
      return Error{ErrorCode::malformed,
                   "a Spout needs `litres` from 0 to 10 million, and a `velocity` under 10,000."};
    let_go({at.xyz(), spout.velocity, spout.litres * time.dt()});
  }
  for (const Inflow& inflow : inflows) {
    if (!is_sound(inflow.point, inflow.litres)) continue;
    join(inflow.point, inflow.litres);
    if (!inflow.returns) water->ledger.given += inflow.litres;
  }
  std::vector<Splash> all(splashes.begin(), splashes.end());
  for (const Blow& blow : blows) {
    const std::optional<float> level =
        blow.kind == Blow::Kind::blast ? basins.at(blow.point).level_at(blow.point) : std::nullopt;
    if (level && blow.energy > 0 && blow.point.y - *level < blow.radius / 3)
      all.push_back({blow.point, square_root(blow.energy) / 60, blow.radius / 3});
  }
  for (const Splash& splash : all) {
    if (!is_sound(splash.point, splash.speed * splash.radius)) continue;
    const Basin& basin = basins.at(splash.point);
    ripple(basin, splash.point, lesser(splash.speed * splash.radius, 3));
    basin.sheet->stir(basin.place_of(splash.point), 1.5F * splash.radius,
                      0.25F * splash.speed * lesser(splash.radius, 1));
  }
  return {};
}

}  // namespace orrery::detail
