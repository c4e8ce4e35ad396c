// Momentum passing between the things that met. Each impulse is between two of them alone, so a
// restitution of 1 keeps energy, however many meet at once.
#include <orrery/plugins/collision/detail/solver.hpp>
#include <orrery/plugins/space/detail/pieces.hpp>

namespace orrery::detail::collision {
namespace {

float restitution_of(const Body& body) { return lesser(1, greater(0, body.restitution)); }

/// The middle of what two boxes share.
Vec2 touching_point(const Body& a, const Body& b, const Link& link) {
  const Quad end = low_half(&a.end.x);
  const Quad offset = low_half(&b.end.x) - end + low_half(&link.laps.x);
  const Quad half = low_half(&a.half.x);
  const Quad other = low_half(&b.half.x);
  const Quad point = end + (most(-half, offset - other) + least(half, offset + other)) * 0.5F;
  return {point[0], point[1]};
}

float closing_speed(const Body& a, const Body& b, Vec2 normal) {
  return dot(a.velocity - b.velocity, normal);
}

}  // namespace

void Solver::touch_scenery() {
  for (const Brace& brace : braces_) {
    Body& body = bodies_[brace.item];
    body.pins = 0;
    const Vec2 slop = slop_of(body);
    for (const Brace::Side& side : brace.sides) {
      if (side.normal == Vec2{}) continue;
      const float parted = dot(side.end - body.end, side.normal);
      if (parted > slop.x + slop.y + 2 * touch_depth) continue;
      const Vec2 corner = body.half * Vec2{sign(side.normal.x), sign(side.normal.y)};
      touches_[touch_count_++] = {.contact = {.a = body.entity,
                                              .normal = side.normal,
                                              .point = scene_->wrapped(body.end + corner),
                                              .speed = greater(0, dot(body.velocity, side.normal)),
                                              .obstacle = side.obstacle},
                                  .a = brace.item,
                                  .b = none,
                                  .restitution = restitution_of(body),
                                  .face = Face::towards(side.normal),
                                  .resting = side.resting,
                                  .held = true};
    }
  }
}

void Solver::touch_links(std::span<const std::uint32_t> numbers) {
  for (const std::uint32_t number : numbers) {
    const Link& link = links_[number];
    Body& a = bodies_[link.a];
    Body& b = bodies_[link.b];
    // The pins of the pushes say nothing of velocities, which get pins of their own.
    if (a.pins != 0) a.pins = 0;
    if (b.pins != 0) b.pins = 0;
    if (!link.pressed) continue;
    const Vec2 normal = link.face.normal();
    // Field by field, because a whole Touch would be cleared first.
    Touch& touch = touches_[touch_count_++];
    touch.contact.a = a.entity;
    touch.contact.b = b.entity;
    touch.contact.normal = normal;
    touch.contact.point = scene_->wrapped(touching_point(a, b, link));
    touch.contact.speed = most(all(0), all(closing_speed(a, b, normal)))[0];
    touch.contact.impulse = 0;
    touch.contact.obstacle = ObstacleKind::collider;
    touch.a = link.a;
    touch.b = link.b;
    touch.restitution = greater(restitution_of(a), restitution_of(b));
    touch.face = link.face;
    touch.resting = link.meeting == Meeting::resting;
    touch.held = link.held;
  }
}

/// True if it changed a velocity. A box that is still `rattling` between a wall and a heavier box
/// after several passes would need hundreds more, and stops bouncing.
bool Solver::apply_impulse(Touch& touch, bool rattling) const {
  static Body scenery{};  // immovable, so never written
  Body& a = bodies_[touch.a];
  Body& b = touch.b != none ? bodies_[touch.b] : scenery;
  const Vec2 normal = touch.contact.normal;
  const float closing = closing_speed(a, b, normal);
  if (closing < 0) return false;

  float restitution = rattling && touch.held ? 0 : touch.restitution;
  float give_of_a = a.inverse_mass;
  float give_of_b = b.inverse_mass;
  const std::uint8_t front = touch.face.bit();
  const std::uint8_t back = touch.face.opposite().bit();
  if (restitution < 1) {
    if (touch.resting && closing < scene_->settings.rest_speed) restitution = 0;
    if ((a.pins & back) != 0) give_of_a = 0;
    if ((b.pins & front) != 0) give_of_b = 0;
  }
  const float give = give_of_a + give_of_b;
  if (give == 0) return false;
  if (restitution == 0 && give_of_a == 0) b.pins |= back;
  if (restitution == 0 && give_of_b == 0) a.pins |= front;
  if (closing == 0) return false;

  // A box that is knocked off its support is free again. Were it still to count as immovable, it
  // would hand its new speed to others and lose none.
  const float change = (1 + restitution) * closing;
  if (give_of_a > 0) {
    a.velocity -= normal * (change * (give_of_a / give));
    if (restitution > 0 || give_of_b > 0) a.pins &= ~front;
    if (restitution > 0) a.pins &= ~back;
  }
  if (give_of_b > 0) {
    b.velocity += normal * (change * (give_of_b / give));
    if (restitution > 0 || give_of_a > 0) b.pins &= ~back;
    if (restitution > 0) b.pins &= ~front;
  }
  touch.contact.impulse += change / give;
  return true;
}

void Solver::exchange_momentum() {
  grow_to(touches_, active_.size() + 4 * braces_.size());
  touch_links(std::span(active_).first(lone_count_));
  const std::size_t lone = touch_count_;
  touch_scenery();
  touch_links(std::span(active_).subspan(lone_count_));

  for (Touch& touch : std::span(touches_).first(lone)) apply_impulse(touch, false);
  const std::span<Touch> chain = std::span(touches_).subspan(lone, touch_count_ - lone);
  bool changed = true;
  for (int pass = 0; changed && pass < most_passes; ++pass) {
    changed = false;
    for (std::size_t i = 0; i < chain.size(); ++i) {
      changed |=
          apply_impulse(chain[pass % 2 == 0 ? i : chain.size() - 1 - i], pass >= most_passes / 2);
    }
  }
}

}  // namespace orrery::detail::collision
