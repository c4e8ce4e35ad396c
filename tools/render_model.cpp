// `orrery render`, for a model.
#include <cmath>

#include <orrery/assets/gltf/model.hpp>
#include <orrery/core/log.hpp>

#include "pictures.hpp"

namespace orrery::tool {
namespace {

constexpr Vec2 model_picture{800, 600};
constexpr float model_view_angle = degrees(30);

/// From the front, a little to the left of it and above, and as near as shows every vertex.
Camera framing(const std::vector<Vec3>& points) {
  const Vec3 back = normalized(Vec3{1, 0.55F, 0.45F});
  const Vec3 right = normalized(cross({0, 0, 1}, back));
  const float slope = tan(model_view_angle / 2) * 0.9F;
  float distance = 1;
  for (const Vec3 away : points) {
    const float off_centre =
        greater(magnitude(dot(away, right)) * model_picture.y / model_picture.x,
                magnitude(dot(away, cross(back, right))));
    distance = greater(distance, dot(away, back) + off_centre / slope);
  }
  Camera camera = Camera::looking_at(back * distance, {}, model_view_angle);
  camera.range = 4;
  return camera;
}

}  // namespace

Result<> render_model(const RenderOptions& options) {
  ORRERY_TRY_ASSIGN(GltfModel model, load_gltf(options.file));
  for (const std::filesystem::path& file : model.files)
    ORRERY_TRY(check_is_not_output(file, options));
  for (const std::string& note : model.notes) notify("{}: {}", options.file, note);
  ORRERY_TRY_ASSIGN(const Int2 size, picture_size(model_picture, options));
  const auto ready = std::make_shared<const ReadyMesh>(std::move(model.mesh));
  const Rig& rig = ready->mesh.rig;
  std::vector<std::string> clips;
  clips.reserve(rig.clips.size());
  for (const Rig::Clip& clip : rig.clips) clips.push_back(clip.name);
  if (!options.clip.empty() && ready->clip(options.clip) == nullptr)
    return Error{ErrorCode::not_found, unknown_name("clip", options.clip, clips), {options.file}};
  const bool plays_first = options.clip.empty() && options.seconds != 0 && !clips.empty();
  const MeshPose pose{{plays_first ? clips[0] : options.clip, options.seconds}};

  std::vector<float> numbers(ready->rest.size());
  Poser().pose(rig, ready->moment_of(pose.now), {}, 0, numbers);
  std::vector<Vec3> points;
  Bounds box;
  for (std::size_t i = 0; i < ready->mesh.vertices.size(); ++i) {
    const Vec3 point =
        (ready->has_rig() ? posed_vertex(ready->mesh, i, numbers) : ready->mesh.vertices[i])
            .position;
    if (!std::isfinite(point.x + point.y + point.z)) continue;
    for (int axis = 0; axis < 3; ++axis) {
      box.min[axis] = points.empty() ? point[axis] : lesser(box.min[axis], point[axis]);
      box.max[axis] = points.empty() ? point[axis] : greater(box.max[axis], point[axis]);
    }
    points.push_back(point);
  }
  // Brought to a radius of 1, at which a float is precise enough for any model.
  const float scale = 1 / clamp_number(length(box.size()) / 2, 1e-30F, 1e30F);
  const Vec3 shift = box.center() * -scale;
  for (Vec3& point : points) point = point * scale + shift;
  std::erase_if(points, [](Vec3 point) { return !(length(point) < 2); });

  Atlas atlas;
  atlas.meshes().add("model", ready);
  Frame frame;
  frame.begin(atlas, size);
  frame.set_background(colors::clear);
  frame.set_camera(framing(points));
  frame.set_lighting({.sun = {.toward = {0.75F, -0.2F, 0.8F}, .reach = 1.2F},
                      .sky = rgb(0xb0b8c4),
                      .ground = rgb(0x86817a)});
  frame.mesh({.mesh = "model", .position = shift, .scale = {scale, scale, scale}}, pose);
  return save_frame(frame, options);
}

}  // namespace orrery::tool
