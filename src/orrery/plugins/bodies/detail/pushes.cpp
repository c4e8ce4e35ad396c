// Commands and Blows, as impulses.
#include <orrery/core/random.hpp>
#include <orrery/plugins/bodies/detail/systems.hpp>

namespace orrery {

Vec3 blast_velocity(const Blow& blow, Vec3 center, float area, float mass) {
  constexpr float fastest = 16;
  const Vec3 away = center - blow.point;
  const float apart = length(away);
  if (!(apart < blow.radius && blow.energy > 0 && mass > 0)) return {};
  const float share =
      lesser(area / (4 * pi * apart * apart + 1e-6F), 0.2F) * (1 - apart / blow.radius);
  const float speed = square_root(2 * lesser(blow.energy, 1e12F) * share / mass);
  // The ground throws some of it back up, and a side view has little room in depth.
  return normalized(Vec3{away.x, away.y + 0.35F * apart + 0.01F, away.z * 0.45F}) *
         (speed * fastest / (speed + fastest));
}

namespace detail::bodies {

void push_bodies(Commands<PushBody> pushes, Events<Blow> blows,
                 Query<const RigidBody, const Position, const Rotation, Without<Dormant>> bodies,
                 Query<Velocity, Spin, With<RigidBody>> speeds) {
  const auto center_of = [](const RigidBody& body, const Position& at, const Rotation& rotation) {
    return at.xy() +
           turned(body.balance.value_or(figures_of(body.outline).centroid), turn_of(rotation));
  };
  const auto push = [&](const PushBody& order) {
    const auto found = bodies.get(order.entity);
    const auto moving = speeds.get(order.entity);
    if (!found || !moving) return;
    const auto [entity, body, at, rotation] = *found;
    const Vec2 center = center_of(body, at, rotation);
    const Vec2 arm = order.at.value_or(center) - center;
    const float mass = body.whole_mass();
    const float gyration = body.gyration > 0 ? body.gyration : figures_of(body.outline).gyration;
    if (body.fixed ||
        !(mass > 0 && gyration > 0 && length(order.impulse) * (1 + length(arm)) < 1e9F * mass))
      return;
    const auto [same, velocity, spin] = *moving;
    const Vec3 now = velocity.xyz() + order.impulse / mass;
    velocity = {now.x, now.y, now.z};
    if (!body.upright) spin.rate += cross(arm, order.impulse.xy()) / (mass * gyration);
  };
  for (const auto& [order, player] : pushes) push(order);
  for (const Blow& blow : blows) {
    if (blow.kind != Blow::Kind::blast) {
      const RigidBody* body = blow.momentum > 0 ? bodies.get<RigidBody>(blow.target) : nullptr;
      if (body == nullptr) continue;
      // A light thing takes no more energy than the blow has.
      const float most = square_root(2 * greater(blow.energy, 0) * body->whole_mass());
      push({blow.target, blow.direction * lesser(blow.momentum, most), blow.point.xy()});
      continue;
    }
    bodies.each(
        [&](Entity entity, const RigidBody& body, const Position& at, const Rotation& rotation) {
          if (body.fixed) return;
          const float size = square_root(figures_of(body.outline).area);
          const float mass = body.whole_mass();
          const Vec2 center = center_of(body, at, rotation);
          const Vec3 velocity =
              blast_velocity(blow, to_vec3(center, at.z), size * greater(size, body.depth), mass);
          const Vec2 off = hash_random(entity.id()).in_disc(size / 10);
          if (velocity != Vec3{}) push({entity, velocity * mass, center + off});
        });
  }
}

}  // namespace detail::bodies
}  // namespace orrery
