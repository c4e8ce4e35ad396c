// The yard, the night over it, and those who are in it.
#include <orrery/core/random.hpp>
#include <orrery/plugins/motion/velocity.hpp>

#include "paint.hpp"

namespace guard {
namespace {

/// The pools of light. A lantern's is the one in which its bearer sees a thief.
class Lighting {
 public:
  explicit Lighting(const Painting& painting) {
    painting.current.query<const Position, const Lantern>().each(
        [&](Entity entity, const Position& at, const Lantern& lantern) {
          const Vec2 facing = direction(painting.angle_of(entity));
          pools_.push_back(
              {lantern.pool(painting.position_of(entity, at).xy(), facing), lantern.radius, 0.55F});
        });
    painting.current.query<const Position, const Prop>().each([&](Position at, const Prop& prop) {
      if (prop.picture != Name("torch")) return;
      const float flicker = 0.06F * orrery::sin(9 * seconds_of(painting) + 3 * at.x);
      pools_.push_back({at.xy() + Vec2{0, 0.3F}, 1.7F + flicker, 0});
    });
  }

  /// From 0 in the shade to 1.
  [[nodiscard]] float at(Vec2 place) const {
    float dark = 1;
    for (const Pool& pool : pools_) {
      const Vec2 away = place - pool.centre;
      const float out = dot(away, away) / (pool.radius * pool.radius);
      if (out < 1) dark *= 1 - mix(1, pool.at_rim, square_root(out));
      // A faint glow lies round the rim.
      if (out >= 1 && out < 1.5F) dark *= 1 - pool.at_rim * (1.5F - out);
    }
    return 1 - dark;
  }

  [[nodiscard]] Color tint_at(Vec2 place) const {
    return mix(rgb(0x7880bc), rgb(0xfff0d8), at(place));
  }

  /// In bands, each row as runs of equal cells.
  void paint_shade(Frame& frame) const {
    static constexpr std::array bands{night.faded(0.7F),  night.faded(0.63F), night.faded(0.55F),
                                      rgba(0x40283070),   rgba(0x80482858),   rgba(0xc8782c48),
                                      amber.faded(0.25F), rgba(0xffd07050)};
    const auto corner = [](int x, int y) { return to_vec2({x, y}) * texel; };
    for (int y = 0; y < backdrop_texels.y; y += 2) {
      int start = 0;
      std::size_t band = 0;
      for (int x = 0; x <= backdrop_texels.x; x += 2) {
        const auto next =
            static_cast<std::size_t>(clamp_number(8 * at(corner(x + 1, y + 1)), 0, 7));
        if (next == band && x < backdrop_texels.x) continue;
        frame.rectangle({corner(start, y), corner(x, y + 2)}, bands[band], depth::shade);
        start = x;
        band = next;
      }
    }
  }

 private:
  struct Pool {
    Vec2 centre;
    float radius;
    float at_rim;
  };
  std::vector<Pool> pools_;
};

/// At the picture's own size.
void place(Frame& frame, Sprite sprite, Vec2 pivot = pivots::bottom) {
  sprite.size = to_vec2(frame.atlas().size_of(sprite.image)) * texel;
  sprite.pivot = pivot;
  frame.sprite(sprite);
}

/// A rectangle that is measured in texels from a point.
void block(Frame& frame, Vec2 from, Vec2 corner, Vec2 size, Color color, float z) {
  frame.rectangle({from + corner * texel, from + (corner + size) * texel}, color, z);
}

void paint_sky(Frame& frame, float seconds) {
  Random random{3};
  for (int i = 0; i < 36; ++i) {
    const Vec2 star = random.within({{7.3F, 13.75F}, {18.2F, 14.9F}});
    const float twinkle = 0.55F + 0.35F * orrery::sin(2 * seconds + 40 * star.x);
    block(frame, star, {}, {1, 1}, cream.faded(twinkle), depth::flat);
  }
  place(frame, {.image = "moon", .position = {16.6F, 13.9F}, .z = depth::flat});
}

void paint_prop(Painting& painting, const Lighting& lighting, Name picture, Vec2 at) {
  Frame& frame = painting.frame;
  const float seconds = seconds_of(painting);
  if (picture == Name("gate") || picture == Name("vault")) at.y = wall_foot;
  if (at.y >= wall_foot) {
    place(frame, {.image = picture, .position = at, .z = depth::wall});
    if (picture != Name("torch")) return;
    const float leap = orrery::sin(13 * seconds + 5 * at.x);
    block(frame, at, {-1.5F, 5}, {3, 4 + leap}, rgb(0xff7a28), depth::flat);
    block(frame, at, {leap > 0 ? -0.5F : -1.5F, 8}, {1, 3 + leap}, amber, depth::flat);
    return block(frame, at, {-0.5F, 5}, {1, 3 - leap}, cream, depth::flat);
  }
  const Vec2 foot = at - Vec2{0, 0.3F};
  const bool is_goal = picture == Name("chest") || picture == Name("belfry");
  const Color tint = mix(lighting.tint_at(at), colors::white, is_goal ? 0.5F : 0);
  const float z = picture == Name("drain") ? depth::flat : depth::standing_at(at);
  if (picture == Name("chest") && (a_thief_bears(painting.current, "laden") ||
                                   on_the_world(painting.current, "escaped") != nullptr)) {
    picture = "robbed chest";
  }
  const Vec2 reach{static_cast<float>(frame.atlas().size_of(picture).x) * texel * 0.36F, 0};
  frame.line(foot - reach, foot + reach, 0.3F, night.faded(0.4F), depth::shade);
  place(frame, {.image = picture, .position = foot, .tint = tint, .z = z});
  if (picture != Name("belfry")) return;
  const Vec2 hinge = foot + Vec2{0, 28 * texel};
  const bool rings = on_the_world(painting.current, "alarm") != nullptr;
  const float swing = rings ? 0.5F * orrery::sin(9 * seconds) : 0;
  place(frame, {.image = "bell", .position = hinge, .rotation = swing, .z = z}, pivots::top);
  for (int i = 0; rings && i < 3; ++i) {
    const float age = wrap(seconds + static_cast<float>(i) / 3, 1);
    frame.ring(hinge - Vec2{0, 0.3F}, 0.6F + 2.4F * age, texel, amber.faded(0.7F * (1 - age)), z);
  }
}

/// How someone stands in this frame. It follows from the time and their Velocity and Rotation.
struct Pose {
  Pose(const Painting& painting, Entity entity, const Position& at, const Velocity& velocity)
      : feet(painting.position_of(entity, at).xy() - Vec2{0, 0.2F}),
        facing(direction(painting.angle_of(entity))),
        side(facing.x < -0.1F ? -1 : 1),
        z(depth::standing_at(at.xy())) {
    const float speed = length(velocity.xy());
    const auto lag = static_cast<float>(entity.id() % 7);
    stride =
        lesser(speed, 1) * orrery::sin(seconds_of(painting) * (speed > 2 ? 20.0F : 10.0F) + lag);
    hips = feet + Vec2{0, (4 + magnitude(stride)) * texel};
  }

  void paint(Frame& frame, const std::array<Name, 3>& front_side_back, Color tint) const {
    const bool sideways = magnitude(facing.x) > 0.6F;
    frame.line(feet - Vec2{0.25F, 0}, feet + Vec2{0.25F, 0}, 0.3F, night.faded(0.4F), depth::flat);
    for (const float leg : {-1.0F, 1.0F}) {
      const Vec2 foot{sideways ? leg * (1 + 2 * stride) - 1 : leg * 2 - 1,
                      greater(0, leg * stride) * (sideways ? 0.5F : 2.0F)};
      block(frame, feet, foot, {2, 6}, rgb(0x7c7094) * tint, z);
      block(frame, feet, foot + Vec2{side < 0 ? -1.0F : 0, 0}, {3, 2}, rgb(0x5a3420) * tint, z);
    }
    place(frame, {.image = front_side_back[sideways       ? 1
                                           : facing.y < 0 ? 0
                                                          : 2],
                  .position = hips,
                  .flip = side < 0 ? Flip::horizontal : Flip::none,
                  .tint = tint,
                  .z = z});
  }

  Vec2 feet;
  Vec2 facing;
  float side;  ///< -1 if it faces left
  float z;
  float stride = 0;  ///< from -1 to 1
  Vec2 hips;
};

void paint_people(Painting& painting) {
  Frame& frame = painting.frame;
  const World& world = painting.current;
  world.query<const Position, const Velocity, With<Lantern>>().each(
      [&](Entity entity, const Position& at, const Velocity& velocity) {
        const Pose pose(painting, entity, at, velocity);
        const Vec2 spear = pose.hips - Vec2{pose.side * 6 * texel, 0};
        block(frame, spear, {-0.5F, -3}, {1, 22}, rgb(0x8a5a32), pose.z);
        block(frame, spear, {-1.5F, 18}, {3, 2}, rgb(0xaab4c8), pose.z);
        block(frame, spear, {-0.5F, 19}, {1, 5}, cream, pose.z);
        pose.paint(frame, {"sentry front", "sentry side", "sentry back"}, colors::white);
        const Vec2 hand = pose.hips + Vec2{pose.side * 7, 5} * texel;
        frame.disc(hand - Vec2{0, 0.2F}, 0.34F, amber.faded(0.3F), pose.z);
        place(frame,
              {.image = "lantern", .position = hand, .rotation = 0.3F * pose.stride, .z = pose.z},
              pivots::top);
      });
  world.query<const Position, const Velocity, With<Thief>>().each(
      [&](Entity entity, const Position& at, const Velocity& velocity) {
        const Pose pose(painting, entity, at, velocity);
        if (bears(world, entity, "laden")) {
          const Vec2 back = pose.hips + Vec2{-pose.side * 7, 3} * texel;
          place(frame, {.image = "sack", .position = back, .z = pose.z});
        }
        pose.paint(frame, {"thief front", "thief side", "thief back"}, rgb(0xd8e0f8));
      });
}

}  // namespace

void paint_yard(Painting& painting) {
  Frame& frame = painting.frame;
  painting.feed.camera = Camera::showing(backdrop, frame.size());
  painting.feed.aimed = true;
  frame.set_camera(painting.feed.camera);
  frame.set_background(night);
  place(frame, {.image = "backdrop"}, pivots::bottom_left);
  const Lighting lighting(painting);
  lighting.paint_shade(frame);
  paint_sky(frame, seconds_of(painting));
  painting.current.query<const Position, const Prop>().each([&](Position at, const Prop& prop) {
    paint_prop(painting, lighting, prop.picture, at.xy());
  });
  paint_people(painting);
}

}  // namespace guard
