#include <orrery/plugins/voxels/detail/wreck.hpp>

#include <algorithm>

#include <orrery/plugins/voxels/detail/regions.hpp>

namespace orrery::detail {
namespace {

/// Some of a model's cells as a model, cut down by whole blocks so that its patches stay the same.
struct CutOut {
  CutOut(const VoxelModel& whole, std::span<const std::uint32_t> cells) {
    VoxelPlace low = whole.size;
    VoxelPlace high{};
    for (const std::uint32_t i : cells) {
      const VoxelPlace place = whole.place_of(i);
      for (int axis = 0; axis < 3; ++axis) {
        low[axis] = std::min(low[axis], place[axis]);
        high[axis] = std::max(high[axis], place[axis]);
      }
    }
    middle = (whole.center_of(low) + whole.center_of(high)) / 2;
    for (int axis = 0; axis < 3; ++axis) {
      low[axis] -= low[axis] % fuel_block;
      model.size[axis] = high[axis] + 1 - low[axis];
    }
    model.voxel = whole.voxel;
    model.corner = whole.center_of(low) - Vec3{0.5F, 0.5F, 0.5F} * whole.voxel;
    model.palette = whole.palette;
    sources.resize(static_cast<std::size_t>(model.size[0]) * model.size[1] * model.size[2]);
    model.cells.resize(sources.size());
    model.wear.resize(whole.wear.empty() ? 0 : sources.size());
    for (const std::uint32_t i : cells) {
      const auto [x, y, z] = whole.place_of(i);
      const std::size_t own = model.index_of({x - low[0], y - low[1], z - low[2]});
      sources[own] = i;
      model.cells[own] = whole.cells[i];
      if (!whole.wear.empty()) model.wear[own] = whole.wear[i];
    }
  }

  /// Takes those of the nails that go through it, or through a voxel beside it.
  void take_nails(std::vector<Vec2>& nails) {
    std::erase_if(nails, [&](Vec2 nail) {
      for (std::size_t i = 0; i < model.cells.size(); ++i) {
        if (model.cells[i] == 0 ||
            !(length(model.center_of(model.place_of(i)).xy() - nail) < 1.1F * model.voxel))
          continue;
        model.nails.push_back(nail);
        return true;
      }
      return false;
    });
  }

  VoxelModel model;
  std::vector<std::uint32_t> sources;  ///< by cell
  Vec3 middle;
};

Fuel fuel_after(const VoxelModel& model, std::span<const std::uint32_t> sources, const Fuel& before,
                const PatchMap& map) {
  return fuel_of(model, [&](std::size_t cell) -> std::pair<const FuelPatch*, int> {
    const int patch = map.patches[sources[cell]];
    if (patch == PatchMap::none) return {};
    return {&before.patches[patch], map.counts[patch]};
  });
}

void put_out_lights(Wreck& wreck) {
  std::vector<VoxelPaint>& palette = wreck.model.palette;
  const auto glows = [&](const VoxelDamage::Lost& lost) {
    return palette[lost.paint - 1].glow > 0;
  };
  if (wreck.damage.fragments.empty() && std::ranges::none_of(wreck.damage.lost, glows)) return;
  for (VoxelPaint& paint : palette) {
    if (std::exchange(paint.glow, 0) > 0) paint.color = mix(paint.color, rgb(0x283038), 0.8F);
  }
}

}  // namespace

void embody(const Changes& changes, Entity entity, VoxelModel model, RigidBody like, Fuel fuel,
            const Axes& axes) {
  RigidBody body = body_of(model, std::move(like));
  if (!model.nails.empty()) body.fixed = model.nails.size() > 1;
  if (model.nails.size() == 1) {
    changes.set(entity, Joint{.a = entity,
                              .on_a = model.nails[0],
                              .on_b = axes.to_world(to_vec3(model.nails[0])).xy(),
                              .motor_torque = 0.8F * body.mass * square_root(body.gyration),
                              .strength = 300 * body.mass});
  }
  changes.set(entity, std::move(body));
  changes.set(entity, std::move(fuel));
  changes.set(entity, std::move(model));
}

void Wreckage::settle(Wreck& wreck) const {
  const VoxelModel& whole = wreck.model;
  const PatchMap map(whole, wreck.fuel);
  Random random = hash_random(time.tick, wreck.entity.id());
  const auto velocity_at = [&](Vec3 own, float scatter) {
    const Vec3 arm = wreck.axes.turned(own - to_vec3(wreck.body.balance.value_or(Vec2{})));
    return wreck.velocity + to_vec3(perpendicular(arm.xy()) * wreck.spin) +
           wreck.axes.turned(normalized(own - wreck.scatter_from)) * scatter;
  };
  const auto crumble = [&](Vec3 own, std::uint8_t paint, bool is_charred) {
    const Vec3 velocity =
        velocity_at(own, 1) +
        random.within_bounds({{-1.2F, -0.3F, 0}, {1.2F, 2.2F, 2.2F}}) * (is_charred ? 0.1F : 1);
    debris.crumbs.push_back({wreck.axes.to_world(own), velocity,
                             is_charred ? rgb(0x302828) : whole.palette[paint - 1].color,
                             time.tick + time.ticks_in(random.between(12, 24))});
    ++debris.crumbled;
  };
  for (const auto& [at, paint] : wreck.damage.lost) crumble(at, paint, false);
  put_out_lights(wreck);

  std::vector<Vec2> nails = whole.nails;
  if (nails.size() == 1 && !wreck.has_joint) nails.clear();
  const auto row_of = [&](std::uint32_t cell) { return whole.place_of(cell)[1]; };
  int lowest = whole.size[1];
  for (std::uint32_t i = 0; i < whole.cells.size(); ++i)
    lowest = whole.cells[i] != 0 ? std::min(lowest, row_of(i)) : lowest;
  double water = wreck.fuel.water();
  bool is_kept = false;
  for (const std::vector<std::uint32_t>& part : parts_of(whole, wreck.damage.fragments)) {
    // The last of a burning thing burns to its end.
    if (part.size() < Voxels::least_piece && (is_kept || !wreck.fuel.is_alight())) {
      for (const std::uint32_t i : part) {
        const int patch = map.patches[i];
        crumble(whole.center_of(whole.place_of(i)), whole.cells[i],
                patch != PatchMap::none && wreck.fuel.patches[patch].burnt > 0.2F);
      }
      continue;
    }
    CutOut piece(whole, part);
    piece.take_nails(nails);
    RigidBody like = wreck.body;
    like.fixed =
        like.fixed && whole.nails.empty() && row_of(std::ranges::min(part, {}, row_of)) == lowest;
    Entity entity = wreck.entity;
    Axes axes = wreck.axes;
    if (std::exchange(is_kept, true)) {
      axes.origin = wreck.axes.to_world(piece.middle);
      piece.model.corner -= piece.middle;
      for (Vec2& nail : piece.model.nails) nail -= piece.middle.xy();
      const Vec3 velocity =
          piece.model.nails.size() > 1 || like.fixed
              ? Vec3{}
              : velocity_at(piece.middle, wreck.damage.fragments.empty() ? 0 : 0.7F);
      entity =
          spawner.spawn(Position::at(axes.origin.xy(), axes.origin.z), wreck.rotation,
                        Velocity::of(velocity.xy(), piece.model.nails.empty() ? velocity.z : 0),
                        Spin{wreck.spin}, SelfMoved{}, VoxelState{},
                        Scars{.reach = length(piece.model.bounds().size()) / 2, .most = 12});
      came_off.on_return({wreck.entity, entity});
    } else if (whole.nails.size() == 1 && piece.model.nails.empty()) {
      spawner.remove<Joint>(entity);
    }
    Fuel fuel = fuel_after(piece.model, piece.sources, wreck.fuel, map);
    water -= fuel.water();
    embody(spawner, entity, std::move(piece.model), std::move(like), std::move(fuel), axes);
  }
  if (water > 1e-6) inflows({wreck.axes.origin, static_cast<float>(water), true});
  if (is_kept) return;
  crumbled_away.on_return({wreck.entity});
  spawner.despawn(wreck.entity);
}

void lay_flat(Wreck& wreck, const Changes& changes) {
  const VoxelModel& upright = wreck.model;
  const auto laid = [](Vec3 own) { return Vec3{own.x, own.z, -own.y}; };
  const Bounds bounds = upright.bounds();
  VoxelModel flat = upright;
  flat.size = {upright.size[0], upright.size[2], upright.size[1]};
  flat.corner = laid({bounds.min.x, bounds.max.y, bounds.min.z});
  std::vector<std::uint32_t> sources(flat.cells.size());
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const auto [x, y, z] = flat.place_of(i);
    sources[i] = static_cast<std::uint32_t>(upright.index_of({x, upright.size[1] - 1 - z, y}));
    flat.cells[i] = upright.cells[sources[i]];
    if (!flat.wear.empty()) flat.wear[i] = upright.wear[sources[i]];
  }
  Fuel fuel = fuel_after(flat, sources, wreck.fuel, PatchMap(upright, wreck.fuel));
  embody(changes, wreck.entity, std::move(flat), wreck.body, std::move(fuel), wreck.axes);
  changes.edit<Scars>(wreck.entity, [laid](Scars& scars) {
    for (Decal& decal : scars.decals) decal.at = laid(decal.at);
  });
}

}  // namespace orrery::detail
