#include "garden.hpp"

namespace sprout {
namespace {

using namespace orrery;

enum Id : std::uint8_t { sprout_id = 1, door_id, first_drop_id = 10 };

constexpr Vec3 up{0, 0, 1};
constexpr Color dew = rgb(0x6fd8ff);

pure::Draw draw_sprout(const Model& model) {
  const Model::Sprout& sprout = model.sprout;
  const float pace = lesser(length(sprout.velocity) / 2, 1);
  return {.id = sprout_id,
          .mesh = model.meshes.sprout,
          .position = to_vec3(sprout.place),
          .rotation = Quat::around(up, sprout.heading),
          .pose = {.now = {model.outside ? Name("cheer") : Name("idle"), model.seconds},
                   .other = {"walk", sprout.stride / 2},
                   .blend = pace}};
}

/// One that is taken leaps up and shrinks away.
void add_drop(pure::Scene& scene, const Model& model, std::size_t index) {
  const Drop& drop = model.drops[index];
  const float gone = drop.taken_for / 0.45F;
  if (gone >= 1) return;
  const float size = 1 - gone * gone;
  const Vec3 at =
      to_vec3(drop.place, 0.85F + 0.12F * orrery::sin(drop.spin) + 2.2F * gone * (2 - gone));
  scene.draws.push_back({.id = first_drop_id + index,
                         .mesh = model.meshes.drop,
                         .position = at,
                         .rotation = Quat::around(up, drop.spin),
                         .scale = {size, size, size}});
  scene.lamps.push_back(
      {.position = at, .color = dew, .strength = (0.9F + 3 * gone) * size, .range = 2.2F});
}

void add_captions(pure::Scene& scene, const Model& model) {
  scene.captions.push_back({fmt::format("Dew  {} / {}", model.score, model.drops.size())});
  if (model.outside) {
    scene.captions.push_back({"Into the wide world!", pivots::top, 44, rgb(0xfff0a8)});
  } else if (model.door > 0) {
    scene.captions.push_back({"The door is open", pivots::bottom, 26});
  } else if (model.score == 0) {
    scene.captions.push_back(
        {"WASD to gather the dew.  Hold R to rewind.  F1 for the workbench.", pivots::bottom, 20});
  }
}

}  // namespace

pure::Scene view(const Model& model) {
  // Beyond the gate the camera climbs, to see over it.
  const float beyond = clamp((model.camera.y - garden_radius + 2) / 3, 0, 1);
  const Vec3 offset =
      mix(Vec3{0, -10.5F, 7}, Vec3{0, -3.5F, 13}, beyond * beyond * (3 - 2 * beyond));
  pure::Scene scene{
      .camera =
          pure::Camera::following(to_vec3(model.camera + Vec2{0, 1}, 0.6F), offset, degrees(42)),
      .lighting = {.sun = {.toward = {-0.55F, -0.45F, 0.75F}, .color = rgb(0xffe9c4), .reach = 20},
                   .sky = rgb(0x9db4d4),
                   .ground = rgb(0x6d7a55),
                   .haze_from = 20,
                   .haze_to = 60},
      .background = rgb(0xc4e2ee)};
  const float lift = model.door * model.door * (3 - 2 * model.door);
  scene.draws = {{.mesh = model.meshes.garden},
                 draw_sprout(model),
                 {.id = door_id,
                  .mesh = model.meshes.door,
                  .position = {0, garden_radius + 0.3F, 2.05F * lift}}};
  for (std::size_t i = 0; i < model.drops.size(); ++i) add_drop(scene, model, i);
  if (lift > 0)
    scene.lamps.push_back({.position = {0, garden_radius - 0.6F, 1.6F},
                           .color = rgb(0xffc868),
                           .strength = 1.2F * lift,
                           .range = 4});
  add_captions(scene, model);
  return scene;
}

}  // namespace sprout
