#include <orrery/plugins/gravity/detail/body.hpp>

#include <algorithm>

#include <orrery/plugins/tiles/detail/polygon.hpp>

namespace orrery::detail::gravity {

const Block* WalkerBody::block(Entity entity) const {
  const auto found = std::ranges::find(blocks, entity, &Block::entity);
  return entity && found != blocks.end() ? &*found : nullptr;
}

std::optional<Touch> WalkerBody::move(Vec2 motion, bool through) {
  if (motion == Vec2{}) return std::nullopt;
  const Vec2 above = through ? Vec2{} : up;
  Sweep sweep(box(), motion);
  terrain.sweep(sweep, {.up = above, .ladder_tops = true});
  Entity entity;
  for (const Block& one : blocks) {
    if (one.entity && one.entity == ignored) continue;
    const auto found = sweep.against(one.rect, one.one_way ? Solidity::one_way : Solidity::solid);
    if (!found || (one.one_way && !comes_from_above(found->hit, above))) continue;
    if (sweep.keep(*found)) entity = one.entity;
  }
  center += motion * (sweep.first() ? sweep.first()->fraction : 1);
  return sweep.first() ? std::optional(Touch{*sweep.first(), entity}) : std::nullopt;
}

Vec2 WalkerBody::slide(Vec2 motion, bool through) {
  Vec2 normals;
  for (int turn = 0; turn < 3; ++turn) {
    const auto touch = move(motion, through);
    if (!touch) break;
    normals += touch->normal;
    const Vec2 along = perpendicular(touch->normal);
    motion = along * (dot(motion, along) * (1 - touch->fraction));
  }
  return normals;
}

bool WalkerBody::borne_by(const Touch& touch) const {
  const float flatness = dot(touch.normal, up);
  if (flatness >= least_flat) return true;
  if (flatness <= 0) return false;
  const Vec2 along = perpendicular(touch.normal);
  WalkerBody trial = *this;
  const auto other = trial.move(along * (-sign(dot(along, up)) * 4 * touch_depth));
  return other && dot(other->normal, side()) * dot(touch.normal, side()) <= 0;
}

std::optional<Touch> WalkerBody::settle(float reach) {
  const Vec2 from = center;
  const auto touch = move(up * -greater(reach, 2 * touch_depth));
  if (!touch || !borne_by(*touch)) {
    center = from;
    return std::nullopt;
  }
  // Rounding would otherwise sink it a little further on every slope.
  if (touch->depth > 0 && touch->depth <= touch_depth) move(touch->normal * touch->depth);
  return touch;
}

std::optional<Touch> WalkerBody::step_up(Vec2 forward) {
  const Vec2 from = center;
  move(up * step_height);
  const Vec2 raised = center;
  move(forward);
  const bool got_on = forward == Vec2{} || length(center - raised) > 1.5F * touch_depth;
  const auto ground = got_on ? settle(dot(raised - from, up) + touch_depth) : std::nullopt;
  if (!ground) center = from;
  return ground;
}

bool WalkerBody::walk(float distance, Vec2 normal) {
  for (int turn = 0; turn < 8; ++turn) {
    if (dot(normal, up) < least_flat) normal = up;
    const float rise = -dot(normal, side()) / dot(normal, up);
    const auto touch = move((side() + up * rise) * distance);
    if (!touch) return true;
    distance *= 1 - touch->fraction;
    normal = touch->normal;
    if (dot(normal, up) >= least_flat) continue;
    const float stride = sign(distance) * greater(magnitude(distance), 2 * touch_depth);
    return step_up(side() * stride).has_value();
  }
  return true;
}

bool WalkerBody::slip_past_corner(Vec2 upwards, float heading) {
  for (int part = 1; part <= 4; ++part) {
    for (const float way : {1.0F, -1.0F}) {
      if (way * heading < 0) continue;
      WalkerBody trial = *this;
      if (trial.move(side() * (way * step_height * static_cast<float>(part) / 4))) continue;
      const Vec2 beside = trial.center;
      if (trial.move(upwards + up * step_height)) continue;
      center = beside;
      return true;
    }
  }
  return false;
}

std::optional<float> WalkerBody::ladder_at(Vec2 offset) const {
  const Rect core = Rect::around(center + offset, size - size * side() * 0.6F);
  std::optional<float> nearest;
  terrain.each_piece(core, [&](std::span<const Vec2> corners, Solidity solidity) {
    if (solidity != Solidity::ladder || way_out(core, corners, up) == 0) return;
    const float across = dot(polygons::box_around(corners).center() - center, side());
    if (!nearest || magnitude(across) < magnitude(*nearest)) nearest = across;
  });
  return nearest;
}

bool WalkerBody::ladder_below() const {
  return ladder_at(up * -magnitude(dot(size, up))).has_value();
}

}  // namespace orrery::detail::gravity
