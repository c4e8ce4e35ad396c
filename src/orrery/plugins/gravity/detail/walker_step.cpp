#include <orrery/plugins/gravity/detail/walker_step.hpp>

namespace orrery::detail::gravity {

void WalkerStep::set_rising(float speed) {
  stride.velocity -= stride.up * rising();
  stride.velocity += stride.up * speed;
}

void WalkerStep::set_across(float speed) { stride.velocity[body.up.x != 0 ? 1 : 0] = speed; }

float WalkerStep::acceleration() const {
  return footing.standing ? walker.ground_acceleration : walker.air_acceleration;
}

void WalkerStep::ride() {
  const Entity ignored = body.ignored;
  for (const Block& block : body.blocks) {
    if (block.moved == Vec2{} || block.entity == ignored) continue;
    Vec2 push = block.moved;
    if (!footing.standing || footing.on != block.entity) {
      // As the platform sees it, the walker comes to meet it.
      const auto met = Sweep(body.box(), -block.moved).against(block.rect.moved(-block.moved));
      if (!met || ((block.one_way || block.loose) && !comes_from_above(met->hit, body.up)))
        continue;
      push = met->hit.normal * (dot(block.moved, met->hit.normal) * (1 - met->hit.fraction));
    }
    body.ignored = block.entity;
    body.slide(push);
    body.ignored = ignored;
  }
}

void WalkerStep::from_the_side() {
  take_ladder();
  if (input.drop && footing.standing) drop();
  jump();
  if (stride.climbing) {
    climb();
    return;
  }
  const float wanted = clamp(dot(input.move, body.side()), -1, 1) * walker.speed;
  set_across(approach(across(), wanted, acceleration() * time.dt()));
  intent = body.side() * across();
  if (footing.standing) {
    walk(across() * time.dt());
  } else {
    fly();
  }
}

void WalkerStep::from_above(float& height, float lowest) {
  if (height > lowest) leave();
  jump();
  const Vec2 wanted = input.move * (walker.speed / greater(1, length(input.move)));
  const Vec2 change = wanted - stride.velocity.xy();
  const float most = acceleration() * time.dt();
  Vec2 planar = length(change) > most ? stride.velocity.xy() + normalized(change) * most : wanted;
  intent = planar;
  const Vec2 wall = normalized(body.slide(planar * time.dt()));
  planar -= wall * lesser(0, dot(planar, wall));
  stride.velocity = to_vec3(planar, stride.velocity.z);

  if (footing.standing) {
    height = lowest;
    stride.grace_until = deadline(walker.grace_time);
    return;
  }
  const Flight fall = flight();
  const float from = height;
  height += fall.distance * stride.up.z;
  if (stride.up.z < 0 || height > lowest) return;
  height = lowest;
  if (rising() <= 0) land(speed_after(fall.from_speed, from - lowest, fall.pull), {}, stride.up);
}

void WalkerStep::take_ladder() {
  const float asked = dot(input.move, body.up);
  if (stride.climbing || magnitude(asked) < 0.5F || rising() > walker.climb_speed) return;
  if (asked < 0 && footing.standing) {
    WalkerBody trial = body;
    const auto middle = body.ladder_at(body.up * (-4 * touch_depth));
    if (!middle || !body.ladder_below()) return;
    trial.move(body.side() * *middle, true);
    if (trial.move(body.up * (-4 * touch_depth), true)) return;
  } else if (!body.ladder_at({})) {
    return;
  }
  leave();
  stride.climbing = true;
  stride.leaping = false;
  stride.carried = {};
}

void WalkerStep::drop() {
  const Vec2 from = body.center;
  WalkerBody trial = body;
  const auto under = trial.settle(0);
  if (!under || under->solidity == Solidity::solid) return;
  if (body.move(body.up * (-5 * touch_depth), true)) {
    body.center = from;
    return;
  }
  // A platform on its way down would otherwise catch it again.
  body.ignored = stride.dropped_through = footing.on;
  stride.drop_until = deadline(0.4F);
  stride.grace_until = stride.jump_until = 0;
  leave();
}

void WalkerStep::jump() {
  const bool able = footing.standing || stride.climbing || time.tick < stride.grace_until;
  if (able && time.tick < stride.jump_until) {
    const Block* under = body.block(footing.on);
    const float lift = under != nullptr ? greater(0, dot(under->moved, body.up)) / time.dt() : 0;
    set_rising(speed_after(0, walker.jump_height, pull) + lift);
    stride.climbing = false;
    stride.leaping = true;
    stride.jump_until = 0;
    moments.leapt.on_return({entity, rising()});
  }
  if (rising() > 0 && !stride.climbing) {
    stride.grace_until = 0;
    leave();
  }
}

WalkerStep::Flight WalkerStep::flight() {
  const float from = rising();
  stride.leaping = stride.leaping && from > 0;
  const float scale = from <= 0                            ? walker.falling_pull
                      : stride.leaping && !input.hold_jump ? walker.release_pull
                                                           : 1;
  set_rising(greater(from - pull * scale * time.dt(), -walker.max_fall_speed));
  return {from, (from + rising()) / 2 * time.dt(), pull * scale};
}

void WalkerStep::climb() {
  const float aside = clamp(dot(input.move, body.side()), -1, 1);
  set_rising(clamp(dot(input.move, body.up), -1, 1) * walker.climb_speed);
  set_across(aside * walker.climb_speed);
  const float reach = walker.climb_speed * time.dt();
  float sideways = aside * reach;
  if (aside == 0 && rising() != 0) {
    sideways = clamp(body.ladder_at(body.up * (rising() * time.dt())).value_or(0), -reach, reach);
  }
  const bool goes_on_below = body.ladder_below();
  body.move(body.side() * sideways);
  const auto touch = body.move(body.up * (rising() * time.dt()), goes_on_below);
  // At the mouth of a shaft it waits on the rim until it is lined up.
  const bool lining_up = goes_on_below && aside == 0 && magnitude(sideways) == reach;
  if (touch && rising() < 0 && body.borne_by(*touch) && !lining_up) {
    land(-rising(), touch->entity, to_vec3(touch->normal));
  } else if (!body.ladder_at({}) && !(touch && lining_up)) {
    stride.climbing = false;
    stride.grace_until = deadline(walker.grace_time);
    set_rising(lesser(rising(), 0));
    if (const auto top = body.settle(reach + 2 * touch_depth)) {
      land(0, top->entity, to_vec3(top->normal));
    }
  }
}

void WalkerStep::walk(float distance) {
  if (!body.walk(distance, footing.normal.xy())) set_across(0);
  const float steepest = square_root(1 - body.least_flat * body.least_flat) / body.least_flat;
  // The way down a slope, after going straight on over the top of one.
  auto ground = body.settle(walker.step_height + 2 * magnitude(distance) * steepest);
  if (!ground) ground = body.step_up({});  // on to a one-way lip, which did not stop it
  stride.grace_until = deadline(walker.grace_time);
  set_rising(0);
  if (ground) {
    moments.stand(entity, footing, ground->entity, to_vec3(ground->normal));
  } else {
    leave();
  }
}

void WalkerStep::fly() {
  const Flight fall = flight();
  const Vec2 from = body.center;
  Vec2 motion = (body.side() * across() + stride.carried) * time.dt() + body.up * fall.distance;
  for (int turn = 0; turn < 6; ++turn) {
    auto touch = body.move(motion);
    if (!touch) return;
    motion *= 1 - touch->fraction;
    float aside = dot(motion, body.side());
    if (rising() <= 0 && dot(touch->normal, body.up) == 0) {
      // It only just missed a ledge.
      const Vec2 forward = body.side() * (sign(aside) * 2 * touch_depth);
      if (const auto ledge = body.step_up(forward)) touch = ledge;
    }
    if (rising() <= 0 && body.borne_by(*touch)) {
      const float fallen = dot(from - body.center, body.up);
      land(speed_after(fall.from_speed, fallen, fall.pull), touch->entity, to_vec3(touch->normal));
      walk(aside);
      return;
    }
    glance_off(*touch, motion);
  }
}

void WalkerStep::glance_off(const Touch& touch, Vec2& motion) {
  const float flatness = dot(touch.normal, body.up);
  const float aside = dot(motion, body.side());
  const Vec2 upwards = body.up * dot(motion, body.up);
  if (flatness == -1 && body.slip_past_corner(upwards, aside)) return;

  if (flatness >= 0 && flatness < body.least_flat && aside * dot(touch.normal, body.side()) < 0) {
    // Running at a steep slope must not lift it.
    motion = upwards;
    set_across(0);
    stride.carried = {};
    return;
  }
  const Vec2 along = perpendicular(touch.normal);
  motion = along * dot(motion, along);
  if (flatness < 0 && dot(stride.velocity.xy(), touch.normal) < 0) {
    stride.velocity = to_vec3(along * dot(stride.velocity.xy(), along));
  }
}

void WalkerStep::land(float speed, Entity on, Vec3 normal) {
  const Block* under = body.block(on);
  const float lift = under != nullptr ? dot(under->moved, body.up) / time.dt() : 0;
  moments.landed.on_return({entity, greater(0, lesser(speed, walker.max_fall_speed) + lift), on});
  moments.stand(entity, footing, on, normal);
  set_rising(0);
  stride.climbing = stride.leaping = false;
  stride.carried = {};
}

void WalkerStep::leave() {
  if (const Block* under = body.block(footing.on)) {
    stride.carried = under->moved * body.side() / time.dt();
  }
  moments.leave(entity, footing);
}

}  // namespace orrery::detail::gravity
