#include <orrery/plugins/land/paint.hpp>

#include <orrery/core/hash.hpp>
#include <orrery/core/noise.hpp>
#include <orrery/core/random.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/frame/pixels/layer.hpp>
#include <orrery/plugins/decals/paint.hpp>
#include <orrery/plugins/land/land.hpp>

namespace orrery {

void paint_land(const Pen& pen, const World& world, const LandStyle& look) {
  const LandGround ground(world);
  if (ground.is_bare()) return;
  const LandHeights& land = *world.resource<LandHeights>();
  const auto ramp = [](Color color) {
    return std::array{toned(color, -1.2F), toned(color, -0.55F), color, toned(color, 0.5F)};
  };
  const auto speck = [](const Dab& dab) {
    return hash_random(dab.pixel.x / 2, dab.pixel.y).unit();
  };
  const Brush top = [&, grass = ramp(look.grass), sand = ramp(look.sand)](const Dab& dab) {
    const Vec2 at{dab.point.x, dab.point.z};
    const float light = 1.3F + 1.3F * smooth_noise(1, at / 2) + speck(dab) +
                        3 * dot(ground.normal(at), {-0.9F, 0, 0.3F});
    const bool is_bed =
        land.seepage > 0 && ground.seepage(at + Vec2{0.5F, 0.5F} * (speck(dab) - 0.5F)) == 0;
    return (is_bed ? sand : grass)[static_cast<std::size_t>(clamp_number(light, 0, 3))];
  };
  const Brush front = [&, soil = ramp(look.soil)](const Dab& dab) {
    const float down = ground.side_height({dab.point.x, dab.point.z}) - dab.point.y;
    if (down < 0.08F + 0.16F * hash_random(dab.pixel.x).unit()) return toned(look.grass, -1.5F);
    if (hash_random(dab.pixel.x / 3, dab.pixel.y / 2).chance(0.02F)) return toned(look.sand, -1.6F);
    const float layer = 2.6F - 0.9F * down +
                        0.8F * smooth_noise(2, Vec2{dab.point.x / 3, down * 3}) + speck(dab) * 0.7F;
    return soil[static_cast<std::size_t>(clamp_number(layer, 0, 3))];
  };
  const auto point = [&](int x, int z) {
    const Vec2 at = to_vec2(land.first + Int2{x, z}) * land.step;
    return Vec3{at.x, land.heights[static_cast<std::size_t>(z) * land.size.x + x], at.y};
  };
  constexpr Vec3 down{0, -60, 0};
  for (int x = 0; x + 1 < land.size.x; ++x) {
    for (int z = 0; z + 1 < land.size.y; ++z)
      pen.quad(point(x, z + 1), point(x + 1, z + 1), point(x + 1, z), point(x, z), top);
    const Vec3 left = point(x, land.size.y - 1);
    const Vec3 right = point(x + 1, land.size.y - 1);
    pen.quad(left, left + down, right + down, right, front);
  }
}

Painter land_painter(LandStyle look) {
  return [look, kept = ScarredGround()](Painting& painting) mutable {
    const auto* land = painting.current.resource<LandHeights>();
    if (land == nullptr) return;
    kept.draw(painting.frame.pixels().pen(), painting.current, hash_value(ValueView::of(*land)),
              [&](const Pen& pen) { paint_land(pen, painting.current, look); });
  };
}

}  // namespace orrery
