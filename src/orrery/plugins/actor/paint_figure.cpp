#include <orrery/plugins/actor/paint.hpp>

#include <orrery/plugins/space/box.hpp>

namespace orrery {
namespace {

void paint_sail(const Pen& pen, const ActorPose& pose, const ActorStyle& look, Vec3 hands) {
  constexpr int cells = 10;
  const float size = pose.height * pose.posture.sail;
  const float lean = clamp(pose.velocity.x * -0.03F, -0.3F, 0.3F);
  const auto rim = [&](int rib, float radius) {
    const Vec2 way = direction(pi / 2 + lean +
                               (static_cast<float>(rib) / cells - 0.5F) * 1.6F * pose.posture.sail);
    return hands + to_vec3(way * (radius * size), -0.1F);
  };
  for (int rib = 0; rib < cells; ++rib) {
    const Color cloth = rib / 2 % 2 == 0 ? look.stripes : look.sail;
    const auto top = [&](int at) { return rim(at, at == 0 || at == cells ? 1.25F : 1.42F); };
    pen.quad(rim(rib, 1.2F), rim(rib + 1, 1.2F), top(rib + 1), top(rib), cloth);
    pen.line(rim(rib, 1.2F), rim(rib + 1, 1.2F), toned(cloth, -1.5F));
  }
  for (const int rib : {0, 3, 7, cells}) pen.line(hands, rim(rib, 1.2F), rgba(0xf0f0e890));
}

}  // namespace

std::optional<ActorPose> ActorPose::of(const World& world, Entity entity) {
  const auto* at = world.get<Position>(entity);
  const auto* box = world.get<Box>(entity);
  const auto* posture = world.get<Posture>(entity);
  if (at == nullptr || box == nullptr || posture == nullptr) return std::nullopt;
  const auto* velocity = world.get<Velocity>(entity);
  const auto* footing = world.get<Footing>(entity);
  return ActorPose{at->xyz() - Vec3{0, box->half().y, 0}, box->size.y,
                   velocity != nullptr ? velocity->xy() : Vec2{}, *posture,
                   footing == nullptr || footing->standing};
}

std::optional<ActorPose> ActorPose::of(const Interpolation& moment, Entity entity) {
  std::optional<ActorPose> pose = of(moment.current, entity);
  if (pose) pose->feet = *moment.position_of(entity) - Vec3{0, pose->height / 2, 0};
  return pose;
}

Vec3 ActorPose::hand() const {
  const float bob = standing && velocity.x != 0 ? 0.015F * sin(posture.stride * 2 * tau) : 0;
  return feet + Vec3{posture.leftwards ? -0.3F : 0.3F, 0.62F + bob, 0.12F} * height;
}

void paint_actor(const Pen& pen, const ActorPose& pose, const ActorStyle& look) {
  const Pen own = pen.moved(pose.feet).finished(PixelFinish::bare);
  const float ahead = pose.posture.leftwards ? -1 : 1;
  const float pace = pose.standing ? lesser(magnitude(pose.velocity.x) / 3, 1) : 0;
  // In its own heights, with X the way that it faces.
  const auto at = [&](Vec2 point, float z = 0) {
    return Vec3{point.x * ahead, point.y, z} * pose.height;
  };
  const auto hanging = [](float angle, float length) { return direction(angle - pi / 2) * length; };
  const auto limb = [&](Vec2 from, Vec2 to, float z, float radius, Color color) {
    own.stroke(at(from, z), radius * pose.height, at(to, z), radius * pose.height, color);
  };
  const Vec2 hip{0, 0.47F - 0.02F * pace * magnitude(sin(pose.posture.stride * tau))};
  const Vec2 shoulder = hip + Vec2{0.04F * pace, 0.27F};
  for (const float side : {-1.0F, 1.0F}) {
    const Vec2 cycle = direction(pose.posture.stride * tau) * side;
    const float z = 0.09F * side;
    const float shade = side < 0 ? -1 : 0;
    const float thigh = pose.standing ? 0.65F * pace * cycle.y + 0.16F * side : 0.55F + 0.3F * side;
    const float knee_bend = pose.standing ? pace * (0.15F + greater(cycle.x, 0)) : 0.9F;
    const Vec2 knee = hip + hanging(thigh, 0.23F);
    const Vec2 ankle = knee + hanging(thigh - knee_bend, 0.21F);
    limb(hip, knee, z, 0.055F, toned(look.trousers, shade));
    limb(knee, ankle, z, 0.045F, toned(look.trousers, shade));
    limb(ankle, ankle + Vec2{0.06F, 0}, z + 0.02F, 0.025F, toned(look.hair, -1));

    Vec2 hand =
        shoulder + hanging(pose.standing ? -0.8F * pace * cycle.y + 0.1F : 1.1F * side, 0.27F);
    hand = mix(hand, shoulder + Vec2{0.1F * side, 0.27F}, pose.posture.sail);
    if (look.carries && side > 0)
      hand = (pose.hand() - pose.feet).xy() * Vec2{ahead, 1} / pose.height;
    limb(shoulder, hand, 0.13F * side, 0.04F, toned(look.coat, shade - 0.6F));
    own.dot(at(hand, 0.13F * side + 0.05F), look.skin);
  }
  own.stroke(at(hip + Vec2{0, 0.03F}), 0.115F * pose.height, at(shoulder - Vec2{0, 0.03F}),
             0.11F * pose.height,
             Brush::shaded({toned(look.coat, -1), look.coat, toned(look.coat, 0.8F)}));
  own.ball(at(shoulder + Vec2{0.015F, 0.16F}), 0.115F * pose.height, [&](const Dab& dab) {
    return dab.facing.y - 0.9F * dab.facing.x * ahead > 0.15F ? look.hair : look.skin;
  });
  if (pose.posture.sail > 0) paint_sail(own, pose, look, at(shoulder + Vec2{0, 0.27F}));
}

}  // namespace orrery
