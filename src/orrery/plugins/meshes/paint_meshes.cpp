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

void paint_mesh_looks(Painting& painting) {
  const Zone zone("meshes.paint");
  const World& world = painting.current;
  Frame& frame = painting.frame;
  if (const auto* lighting = world.resource<Lighting>()) frame.set_lighting(*lighting);
  world.query<const Position, const LampLook>().each([&](Entity entity, const Position& at,
                                                         const LampLook& lamp) {
    const auto* rotation = world.get<Rotation>(entity);
    const Vec3 shift = rotation != nullptr ? rotation->turn * lamp.offset : lamp.offset;
    frame.lamp({painting.position_of(entity, at) + shift, lamp.color, lamp.strength, lamp.range});
  });

  const auto still =
      world.query<const Position, const MeshLook, Optional<const Rotation>, Without<MeshClip>>();
  const MeshSlots slots = frame.meshes(still.count());
  still.parallel_each_batch([&](const Batch& batch, std::span<const Position> positions,
                                std::span<const MeshLook> looks,
                                std::span<const Rotation> rotations) {
    for (std::size_t i = 0; i < batch.size(); ++i)
      slots.set(batch.first + i, mesh_draw_of(painting, batch.entities[i], positions[i], looks[i],
                                              rotations.empty() ? nullptr : &rotations[i]));
  });
  world.query<const Position, const MeshLook, const MeshClip>().each(
      [&](Entity entity, const Position& at, const MeshLook& look, const MeshClip& clip) {
        frame.mesh(mesh_draw_of(painting, entity, at, look, world.get<Rotation>(entity)),
                   mesh_pose_of(painting, clip));
      });
}

}  // namespace

Result<> paint_meshes(Scenes& scenes) {
  scenes.add(paint_mesh_looks);
  return load_meshes(scenes.assets(), scenes.atlas().meshes());
}

}  // namespace orrery
