#include <orrery/plugins/masonry/paint.hpp>

#include <map>

#include <orrery/contracts/placement.hpp>
#include <orrery/core/hash.hpp>
#include <orrery/core/noise.hpp>
#include <orrery/core/random.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/frame/pixels/layer.hpp>
#include <orrery/plugins/bodies/paint.hpp>
#include <orrery/plugins/decals/paint.hpp>

namespace orrery {
namespace {

Color color_of_stone(const StoneWall& wall, std::size_t stone) {
  Random random = hash_random(wall.seed, 7, stone);
  const Color cast = random.chance(0.5F) ? rgb(0xb09878) : rgb(0x808898);
  const Color own = mix(wall.color, cast, 0.3F * random.unit());
  return toned(own, random.between(-0.5F, 0.35F));
}

class WallPainter {
 public:
  void operator()(Painting& painting) {
    PixelLayer& layer = painting.frame.pixels();
    const World& world = painting.current;
    const Time time = *world.resource<Time>();
    std::erase_if(kept_,
                  [&](const auto& entry) { return world.get<StoneWall>(entry.first) == nullptr; });
    world.query<const StoneWall, const WallDamage, const Position, Optional<const Scars>>().each(
        [&](Entity entity, const StoneWall& wall, const WallDamage& damage, const Position& at,
            const Scars* scars) {
          const Vec3 reach = wall.size + Vec3{20, 20, 0};
          if (!wall.check() || !layer.sees({at.xyz() - reach, at.xyz() + reach})) return;
          Kept& kept = kept_[entity];
          const Projection projection = layer.projection().parallel();
          const std::uint64_t key =
              hash_random(hash_value(ValueView::of(wall)), hash_value(ValueView::of(damage.strain)),
                          hash_value(ValueView::of(damage.fitted_age)))
                  .state;
          if (std::exchange(kept.key, key) != key || kept.projection != projection) {
            kept.projection = projection;
            const Vec3 half{wall.size.x / 2 + 0.2F, 0.2F, wall.size.z};
            kept.clean = {projection, {-half, half + Vec3{0, wall.size.y, 0}}, [&](Easel& easel) {
                            paint_standing_stones(easel.part(), wall, damage, damage.fitted_age);
                          }};
          }
          layer.draw(
              scars != nullptr ? kept.scarred.of(kept.clean, projection, *scars, time) : kept.clean,
              {.position = at.xyz(), .mark = entity.id()});
          paint_loose_stones(layer.pen().moved(at.xyz()), wall, damage.fall,
                             damage.fall.seconds_at(time) + (painting.fraction - 2) * time.dt());
        });
  }

 private:
  struct Kept {
    std::uint64_t key = 0;
    std::optional<Projection> projection;
    PosedPainting clean;
    ScarredPainting scarred;
  };
  std::map<Entity, Kept> kept_;
};

}  // namespace

void paint_standing_stones(const Pen& pen, const StoneWall& wall, const WallDamage& damage,
                           float age) {
  const std::vector<WallStone> stones = stones_of(wall);
  const float pixel = 1 / pen.projection().pixels_per_metre();
  for (std::size_t i = 0; i < stones.size(); ++i) {
    if (damage.is_loose(i) || stones[i].lost_at <= age) continue;
    const Rect& rect = stones[i].rect;
    const Color stone = mix(color_of_stone(wall, i), rgb(0x68685c), 0.4F * age);
    const float strain = i < damage.strain.size() ? damage.strain[i] : 0;
    pen.box(
        {to_vec3(rect.min, -wall.size.z / 2), to_vec3(rect.max, wall.size.z / 2)},
        [&](const Dab& dab) {
          const Vec2 from_low = (dab.point.xy() - rect.min) / pixel;
          const Vec2 from_high = (rect.max - dab.point.xy()) / pixel;
          const float speck = hash_random(dab.pixel.x, dab.pixel.y).unit();
          const bool is_top = dab.facing.y > 0.5F;
          const bool is_joint =
              from_low.x < 1 ||
              (!is_top && (from_low.y < 1 || lesser(from_low.x, from_high.x + 1) +
                                                     lesser(from_low.y, from_high.y + 1) <
                                                 2 + 3 * age));
          const float damp = smooth_noise(wall.seed, dab.point.xy() * 1.3F) + 0.3F * speck +
                             (is_top     ? 0.5F
                              : is_joint ? 0.2F
                                         : 0) -
                             0.25F * lesser(dab.point.y, 1.5F);
          if (damp > 1.25F - 1.6F * square_root(age) + 0.3F * age)
            return toned(rgb(0x587838), is_joint ? -1.2F : speck - 0.5F);
          if (is_joint || magnitude(from_low.x - from_high.x +
                                    2 * (from_low.y - from_high.y) * (speck - 0.3F)) < 3 * strain)
            return toned(stone, -2);
          return toned(stone, is_top                      ? 0.7F
                              : from_high.y < 1           ? 0.45F
                              : speck < 0.1F + 0.3F * age ? -0.45F
                                                          : 0);
        });
  }
}

void paint_loose_stones(const Pen& pen, const StoneWall& wall, const WallFall& fall,
                        float seconds) {
  if (fall.tracks.empty()) return;
  const std::vector<WallStone> stones = stones_of(wall);
  RigidBody body{.depth = wall.size.z * 0.8F};
  for (const WallFall::Track& track : fall.tracks) {
    if (track.stone >= stones.size()) continue;
    const StonePose pose = fall.pose_of(track, seconds);
    body.outline[0] = Convex::box(stones[track.stone].rect.size() * Vec2{0.92F, 1});
    paint_body(pen, body, pose.at, pose.angle, color_of_stone(wall, track.stone));
  }
}

Painter wall_painter() { return WallPainter(); }

}  // namespace orrery
