#include "garden.hpp"

namespace sprout {
namespace {

using namespace orrery;

constexpr float top_speed = 4.5F;
constexpr float grip = 9;  ///< how quickly, a second, it takes up the speed that is asked
constexpr float girth = 0.45F;
constexpr float reach = 0.9F;
constexpr float gate_half_width = 1.1F;
constexpr float lane_end = garden_radius + 7;
constexpr float lift_seconds = 1.5F;

Model steer(Model model, const pure::Input& input, float dt) {
  Model::Sprout& sprout = model.sprout;
  const Vec2 way = input.direction();
  sprout.velocity = mix(sprout.velocity, way * top_speed, grip * dt);
  if (way != Vec2{})
    sprout.heading =
        wrap_angle(sprout.heading + wrap_angle(angle_of(way) - sprout.heading) * 14 * dt);
  return model;
}

/// The garden is round, and a lane leads north from its door.
Vec2 nearest_open_ground(Vec2 place, bool door_is_open) {
  const Vec2 in_garden = normalized(place) * lesser(length(place), garden_radius - girth);
  const Vec2 in_lane{clamp(place.x, girth - gate_half_width, gate_half_width - girth),
                     clamp(place.y, 0, lane_end)};
  return door_is_open && length(in_lane - place) < length(in_garden - place) ? in_lane : in_garden;
}

Model walk(Model model, float dt) {
  Model::Sprout& sprout = model.sprout;
  const Vec2 next = nearest_open_ground(sprout.place + sprout.velocity * dt, model.door > 0.7F);
  sprout.stride += length(next - sprout.place);
  sprout.place = next;
  model.outside = model.outside || next.y > garden_radius + 2;
  return model;
}

Model spin(Model model, float dt) {
  for (Drop& drop : model.drops) {
    drop.spin = wrap_angle(drop.spin + (drop.taken ? 12.0F : 2.0F) * dt);
    if (drop.taken) drop.taken_for += dt;
  }
  return model;
}

Model collect(Model model) {
  for (Drop& drop : model.drops) {
    if (drop.taken || length(drop.place - model.sprout.place) > reach) continue;
    drop.taken = true;
    ++model.score;
  }
  return model;
}

Model lift_door(Model model, float dt) {
  if (model.score >= std::ssize(model.drops))
    model.door = approach(model.door, 1, dt / lift_seconds);
  return model;
}

Model follow(Model model, float dt) {
  model.camera = mix(model.camera, model.sprout.place, 5 * dt);
  model.seconds += dt;
  return model;
}

}  // namespace

Model init(const pure::Config& config) {
  const pure::Manifest& meshes = config.meshes;
  Model model{.meshes = {meshes.find("sprout"), meshes.find("drop"), meshes.find("door"),
                         meshes.find("garden")}};
  Random random{config.seed};
  for (int i = 0; i < drop_count; ++i) {
    const float angle = tau * (static_cast<float>(i) + 0.5F) / drop_count;
    model.drops.push_back({direction(angle) * ring_radius, random.between(-pi, pi)});
  }
  return model;
}

Model step(Model model, const pure::Input& input, float dt) {
  return pure::pipeline(steer, walk, spin, collect, lift_door, follow)(std::move(model), input, dt);
}

}  // namespace sprout
