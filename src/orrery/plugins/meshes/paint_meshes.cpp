#include <orrery/assets/gltf/model.hpp>
#include <orrery/core/trace.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/plugins/meshes/paint.hpp>

namespace orrery {
namespace {

MeshDraw mesh_draw_of(const Painting& painting, Entity entity, const Position& at,
                      const MeshLook& look, const Rotation* rotation) {
  Quat turn = rotation != nullptr ? rotation->turn : Quat();
  if (const auto* before = rotation != nullptr ? painting.previous.get<Rotation>(entity) : nullptr;
      before != nullptr && before->turn != turn && !painting.was_teleported(entity)) {
    turn = mix(before->turn, turn, painting.fraction);
  }
  const Vec3 shift = look.offset == Vec3{} ? Vec3{} : turn * look.offset;
  return {look.mesh, painting.position_of(entity, at) + shift, turn, look.scale, look.tint};
}

MeshPose mesh_pose_of(const Painting& painting, const MeshClip& clip) {
  const std::uint32_t rate = painting.current.resource<Time>()->rate;
  const auto age = [&](const MeshClip::Run& run) {
    return std::max(painting.seconds() - Time{run.since, rate}.seconds(), 0.0);
  };
  const auto time_of = [&](const MeshClip::Run& run) {
    return ClipTime{run.clip, age(run) * run.speed, run.loops};
  };
  const auto faded = static_cast<float>(age(clip.now));
  if (!clip.before.clip || !(faded < clip.fade)) return {time_of(clip.now)};
  return {time_of(clip.now), time_of(clip.before), 1 - faded / clip.fade};
}

void paint_lamps(Painting& painting) {
  const World& world = painting.current;
  const float darkness = painting.frame.lighting().darkness;
  world.query<const Position, const LampLook>().each([&](Entity entity, const Position& at,
                                                         const LampLook& lamp) {
    const auto* rotation = world.get<Rotation>(entity);
    const Vec3 shift = rotation != nullptr ? rotation->turn * lamp.offset : lamp.offset;
    painting.frame.lamp({painting.position_of(entity, at) + shift, lamp.color,
                         lamp.strength * (lamp.at_night ? darkness : 1), lamp.range, lamp.shadows});
  });
}

MeshDraw shaded_as(MeshDraw draw, const Shading& shading) {
  draw.casts = shading.casts == Casts::shape;
  draw.lit = shading.lit;
  return draw;
}

void paint_patch(Frame& frame, const MeshDraw& draw, const Shading& shading) {
  const ReadyMesh* mesh = frame.atlas().meshes().find(draw.mesh);
  if (shading.casts == Casts::shape || shading.casts == Casts::nothing || mesh == nullptr) return;
  const Vec3 size = mesh->bounds.size() * draw.scale;
  const Vec3 middle = draw.position + draw.rotation * (mesh->bounds.center() * draw.scale);
  const Vec2 own{(magnitude(size.x) + magnitude(size.y)) / 2, magnitude(size.z)};
  frame.mover_shadow({middle - Vec3{0, 0, own.y / 2}, shading.size == Vec2{} ? own : shading.size});
}

void paint_mesh_looks(Painting& painting) {
  const ProfileZone zone("meshes.paint");
  const World& world = painting.current;
  Frame& frame = painting.frame;
  if (!frame.has_sky()) {
    const auto* given = world.resource<Lighting>();
    Lighting lighting = given != nullptr ? *given : frame.lighting();
    lighting.sun = sun_of(world).value_or(lighting.sun);
    frame.set_lighting(lighting);
  }
  paint_lamps(painting);

  const auto still = world.query<const Position, const MeshLook, Optional<const Rotation>,
                                 Without<MeshClip>, Without<Shading>>();
  const MeshSlots slots = frame.meshes(still.count());
  still.parallel_each_batch([&](const Batch& batch, std::span<const Position> positions,
                                std::span<const MeshLook> looks,
                                std::span<const Rotation> rotations) {
    for (std::size_t i = 0; i < batch.size(); ++i)
      slots.set(batch.first + i, mesh_draw_of(painting, batch.entities[i], positions[i], looks[i],
                                              rotations.empty() ? nullptr : &rotations[i]));
  });
  const auto paint_one = [&](Entity entity, const Position& at, const MeshLook& look) {
    const auto* clip = world.get<MeshClip>(entity);
    const auto* given = world.get<Shading>(entity);
    const Shading shading = given != nullptr ? *given : Shading{};
    const MeshDraw draw = mesh_draw_of(painting, entity, at, look, world.get<Rotation>(entity));
    frame.mesh(shaded_as(draw, shading),
               clip != nullptr ? mesh_pose_of(painting, *clip) : MeshPose{});
    paint_patch(frame, draw, shading);
  };
  world.query<const Position, const MeshLook, With<MeshClip>>().each(paint_one);
  world.query<const Position, const MeshLook, With<Shading>, Without<MeshClip>>().each(paint_one);
}

}  // namespace

std::optional<Sun> sun_of(const World& world) {
  std::optional<Sun> first;
  world.query<const Sun>().each([&](const Sun& sun) { first = first.value_or(sun); });
  return first;
}

ScenesPart mesh_painter() {
  return [](Scenes& scenes) {
    scenes.add(paint_mesh_looks);
    return load_meshes(scenes.assets(), scenes.atlas().meshes());
  };
}

}  // namespace orrery
