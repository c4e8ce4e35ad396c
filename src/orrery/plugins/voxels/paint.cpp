#include <orrery/plugins/voxels/paint.hpp>

#include <cmath>

#include <orrery/core/random.hpp>
#include <orrery/core/trace.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/frame/pixels/layer.hpp>
#include <orrery/plugins/decals/paint.hpp>
#include <orrery/plugins/voxels/detail/fuel.hpp>
#include <orrery/plugins/voxels/voxels.hpp>

namespace orrery {
namespace {

struct VoxelHit {
  VoxelPlace place;
  float fraction;
  int axis;  ///< of the face that it came in by
};

/// `from` and `way` are in voxels from the model's corner.
std::optional<VoxelHit> first_voxel(const VoxelModel& model, Vec3 from, Vec3 way) {
  VoxelHit hit{{}, 0, 2};
  float last = 1;
  Vec3 pace;
  for (int axis = 0; axis < 3; ++axis) {
    pace[axis] = 1 / (magnitude(way[axis]) > 1e-6F ? way[axis] : 1e-6F);
    const float low = -from[axis] * pace[axis];
    const float high = (static_cast<float>(model.size[axis]) - from[axis]) * pace[axis];
    if (lesser(low, high) > hit.fraction) hit = {{}, lesser(low, high), axis};
    last = lesser(last, greater(low, high));
  }
  if (!(hit.fraction < last)) return std::nullopt;
  Vec3 next;
  for (int axis = 0; axis < 3; ++axis) {
    hit.place[axis] = static_cast<int>(clamp_number(from[axis] + way[axis] * hit.fraction, 0,
                                                    static_cast<float>(model.size[axis] - 1)));
    next[axis] =
        (static_cast<float>(hit.place[axis] + (pace[axis] > 0 ? 1 : 0)) - from[axis]) * pace[axis];
  }
  while (model.cells[model.index_of(hit.place)] == 0) {
    const int axis = next.x < next.y ? (next.x < next.z ? 0 : 2) : (next.y < next.z ? 1 : 2);
    hit.place[axis] += pace[axis] > 0 ? 1 : -1;
    if (!model.holds(hit.place)) return std::nullopt;
    hit.fraction = next[axis];
    hit.axis = axis;
    next[axis] += magnitude(pace[axis]);
  }
  return hit;
}

/// In the pen's pixels, and in depth.
Bounds extent_on(const Pen& pen, const VoxelModel& model, const Axes& axes) {
  const Bounds own = model.bounds();
  Bounds all{{1e9F, 1e9F, 1e9F}, {-1e9F, -1e9F, -1e9F}};
  for (int i = 0; i < 8; ++i) {
    const Vec3 at = pen.locate(
        axes.to_world({(i & 1) != 0 ? own.max.x : own.min.x, (i & 2) != 0 ? own.max.y : own.min.y,
                       (i & 4) != 0 ? own.max.z : own.min.z}));
    for (int axis = 0; axis < 3; ++axis) {
      all.min[axis] = lesser(all.min[axis], at[axis] - 0.01F);
      all.max[axis] = greater(all.max[axis], at[axis] + 0.01F);
    }
  }
  return all;
}

PixelRect pixels_of(const Pen& pen, const Bounds& extent) {
  const Int2 low = pixel_holding(extent.min.xy());
  return overlap_of({low, pixel_holding(extent.max.xy()) - low + Int2{1, 1}}, pen.visible());
}

/// Between its face and the way that its neighbours leave open, so that a round thing looks round.
Vec3 facing_of(const VoxelModel& model, const VoxelHit& hit, Vec3 way) {
  Vec3 facing;
  facing[hit.axis] = way[hit.axis] > 0 ? -1.2F : 1.2F;
  for (int side = 0; side < 6; ++side) {
    VoxelPlace next = hit.place;
    next[side / 2] += side % 2 * 2 - 1;
    if (side / 2 != hit.axis && model.at(next) == 0)
      facing[side / 2] += side % 2 == 0 ? -0.45F : 0.45F;
  }
  return normalized(facing);
}

void paint_scarred(const Pen& pen, const VoxelModel& model, const Axes& axes, const Scars& scars,
                   Time time, FunctionRef<void(const Pen&)> paint) {
  DepthRaster own(pixels_of(pen, extent_on(pen, model, axes)));
  const Pen apart = Pen(own, pen.projection()).finished(PixelFinish::bare);
  paint(apart);
  for (Decal decal : scars.decals) {
    decal.at = axes.to_world(decal.at);
    decal.angle += angle_of(axes.x.xy());
    paint_decal(apart, decal,
                decal.opacity(time) * (decal.kind == Decal::Kind::burn ? 0.35F : 0.5F));
  }
  pen.blit(own);
}

}  // namespace

void paint_voxels(const Pen& pen, const VoxelModel& model, const Axes& axes, const Fuel* fuel,
                  const std::function<Color(VoxelPlace, Color)>& glow) {
  const Bounds extent = extent_on(pen, model, axes);
  const auto [corner, size] = pixels_of(pen, extent);
  if (size.x <= 0 || size.y <= 0) return;
  std::optional<detail::PatchMap> patches;
  if (fuel != nullptr && fuel->burnt() > 0) patches.emplace(model, *fuel);
  const Projection& projection = pen.projection();
  const Vec3 moved = projection.point_at(pen.locate({}).xy(), pen.locate({}).z);
  const auto own_point = [&](Vec2 pixel, float depth) {
    return (axes.to_own(projection.point_at(pixel, depth) - moved) - model.corner) / model.voxel;
  };
  for (int i = 0; i < size.x * size.y; ++i) {
    const Int2 pixel = corner + Int2{i % size.x, i / size.x};
    const Vec2 middle = to_vec2(pixel) + Vec2{0.503F, 0.503F};
    const Vec3 from = own_point(middle, extent.min.z);
    const Vec3 way = own_point(middle, extent.max.z) - from;
    const std::optional<VoxelHit> hit = first_voxel(model, from, way);
    if (!hit) continue;
    const std::size_t cell = model.index_of(hit->place);
    const VoxelPaint& paint = model.palette[model.cells[cell] - 1];
    const Vec3 facing = axes.turned(facing_of(model, *hit, way));
    const float depth = mix(extent.min.z, extent.max.z, hit->fraction);
    const float wear = model.wear.empty() ? 0 : static_cast<float>(model.wear[cell]) / 255;
    const float lot = hash_random(cell).unit();
    const FuelPatch* patch =
        patches && patches->patches[cell] >= 0 ? &fuel->patches[patches->patches[cell]] : nullptr;
    const float charred =
        patch != nullptr ? clamp(patch->burnt * (3 + 5 * lot), 0, 0.62F + 0.2F * lot) : 0;
    if (patch != nullptr && patch->alight && lot < 0.5F * charred) {
      pen.glowing(1).put(pixel, depth, mix(rgb(0xff9828), rgb(0xb02810), 2 * lot), facing);
    } else if (paint.glow > 0) {
      const Color lit = glow ? glow(hit->place, paint.color) : paint.color;
      pen.glowing(paint.glow).put(pixel, depth, lot < wear ? colors::white : lit, facing);
    } else {
      // What is deep inside it is in its shade.
      const float light = 1.2F * dot(facing, {-0.45F, 0.8F, 0.35F}) - 0.42F - wear -
                          lesser(0.18F * greater((depth - extent.min.z) / model.voxel - 4, 0),
                                 hit->axis == 2 ? 1.2F : 0);
      pen.put(pixel, depth,
              mix(toned(paint.color, std::round(light * 2) / 2), rgb(0x201c1c), charred), facing);
    }
  }
}

Painter voxel_painter(VoxelGlow glow) {
  return [glow = std::move(glow)](Painting& painting) {
    const ProfileZone zone("voxels.paint");
    const World& world = painting.current;
    const Time time = *world.resource<Time>();
    const Pen pen = painting.frame.pixels().pen().finished(PixelFinish::bare);
    world
        .query<const VoxelModel, const VoxelState, const Position, Optional<const Rotation>,
               Optional<const Fuel>, Optional<const Scars>>()
        .each([&](Entity entity, const VoxelModel& model, const VoxelState& state,
                  const Position& at, const Rotation* rotation, const Fuel* fuel,
                  const Scars* scars) {
          if (!model.check()) return;
          const auto* before = painting.previous.get<Rotation>(entity);
          Quat turn = rotation != nullptr ? rotation->turn : Quat{};
          if (before != nullptr) turn = mix(before->turn, turn, painting.fraction);
          const float upright = state.tipping * (2 - state.tipping);
          const Axes axes(painting.position_of(entity, at),
                          turn * Quat::around({1, 0, 0}, upright * pi / 2));
          const auto paint = [&](const Pen& with) {
            paint_voxels(with, model, axes, fuel, [&](VoxelPlace place, Color color) {
              return glow ? glow(painting, entity, place, color) : color;
            });
          };
          scars != nullptr && !scars->decals.empty()
              ? paint_scarred(pen, model, axes, *scars, time, paint)
              : paint(pen);
        });
    if (const auto* debris = world.resource<Debris>()) {
      for (const Crumb& crumb : debris->crumbs)
        pen.dot(crumb.at + crumb.velocity * ((painting.fraction - 1) * time.dt()) +
                    Vec3{0, 0.04F, 0.1F},
                crumb.color);
    }
  };
}

}  // namespace orrery
