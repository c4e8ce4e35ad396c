// Momentum passing between the things of an island that met. Each impulse is between two of them
// alone, so a restitution of 1 keeps energy exactly, however many meet at once.
#include <orrery/plugins/collision/detail/solver.hpp>

namespace orrery::detail::collision {
namespace {

/// The middle of what two boxes share, the second being at `offset` from the first.
Vec2 touching_point(const Body& a, const Body& b, Vec2 offset) {
  return a.end + a.shift +
         (greater(-a.half, offset - b.half) + lesser(a.half, offset + b.half)) / 2;
}

}  // namespace

void Solver::list_touches() {
  touches_.clear();
  for (std::uint32_t number = 0; !braces_.empty() && number < bodies_.size(); ++number) {
    const Body& body = bodies_[number];
    for (std::uint32_t next = body.first_brace; next != Islands::none; next = braces_[next].next) {
      const Brace& brace = braces_[next];
      const float parted = dot(brace.shift - body.shift, brace.normal);
      if (parted > 2 * (body.slop.x + body.slop.y + touch_depth)) continue;
      const Vec2 side{sign(brace.normal.x), sign(brace.normal.y)};
      touches_.push_back(
          {.a = number,
           .b = Islands::none,
           .contact = {.a = body.entity,
                       .normal = brace.normal,
                       .point = scene_->wrapped(body.end + body.shift + body.half * side),
                       .speed = greater(0, dot(body.velocity, brace.normal)),
                       .obstacle = brace.obstacle},
           .resting = brace.resting,
           .restitution = body.restitution});
    }
  }
  for (const std::uint32_t number : active_) {
    const Link& link = links_[number];
    if (!link.pressed) continue;
    const Body& a = bodies_[link.a];
    const Body& b = bodies_[link.b];
    const Vec2 normal = link.encounter.face.normal();
    touches_.push_back(
        {.a = link.a,
         .b = link.b,
         .contact = {.a = a.entity,
                     .b = b.entity,
                     .normal = normal,
                     .point = scene_->wrapped(touching_point(a, b, approach_now(link).end)),
                     .speed = greater(0, dot(a.velocity - b.velocity, normal))},
         .resting = link.encounter.meeting == Meeting::resting,
         .restitution = greater(a.restitution, b.restitution)});
  }
}

/// True if it changed a velocity.
bool Solver::apply_impulse(Touch& touch) {
  Body scenery{};
  Body& a = bodies_[touch.a];
  Body& b = touch.b != Islands::none ? bodies_[touch.b] : scenery;
  const Vec2 normal = touch.contact.normal;
  const float closing = dot(a.velocity - b.velocity, normal);
  if (closing < 0) return false;

  float restitution = touch.restitution;
  if (restitution < 1 && touch.resting && closing < scene_->settings.rest_speed) restitution = 0;
  float give_of_a = a.inverse_mass;
  float give_of_b = b.inverse_mass;
  if (restitution < 1) {
    const Face face = Face::towards(normal);
    if ((a.pins & face.opposite().bit()) != 0) give_of_a = 0;
    if ((b.pins & face.bit()) != 0) give_of_b = 0;
    if (restitution == 0 && give_of_a == 0 && give_of_b > 0) b.pins |= face.opposite().bit();
    if (restitution == 0 && give_of_b == 0 && give_of_a > 0) a.pins |= face.bit();
  }
  const float give = give_of_a + give_of_b;
  if (give == 0 || closing == 0) return false;

  const float change = (1 + restitution) * closing;
  a.velocity -= normal * (change * (give_of_a / give));
  b.velocity += normal * (change * (give_of_b / give));
  touch.contact.impulse += change / give;
  return true;
}

void Solver::exchange_momentum() {
  for (Body& body : bodies_) body.pins = 0;
  const std::size_t count = touches_.size();
  for (int pass = 0; pass < most_passes; ++pass) {
    bool changed = false;
    for (std::size_t i = 0; i < count; ++i) {
      changed |= apply_impulse(touches_[pass % 2 == 0 ? i : count - 1 - i]);
    }
    if (!changed || count == 1) return;
  }
}

}  // namespace orrery::detail::collision
