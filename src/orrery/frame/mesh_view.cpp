#include <orrery/frame/mesh_view.hpp>

#include <algorithm>
#include <cmath>
#include <tuple>

#include <orrery/frame/mesh.hpp>

namespace orrery {
namespace {

Vec3 light_of(Color color, float strength = 1) {
  const Vec4 linear = to_linear(color);
  return Vec3{linear.x, linear.y, linear.z} * clamp_number(strength, 0, 1e6F);
}

/// In steps, so that a slow zoom does not make the edges of shadows crawl.
float usual_reach(const Camera& camera, Vec2 size) {
  const float wanted = lesser(camera.height * greater(1, size.x / size.y), 1e9F);
  float reach = 12;
  while (reach < wanted) reach *= 1.25F;
  return reach;
}

/// The map moves by whole texels, for the same reason.
Mat4 shadow_lens(Vec3 sun, Vec3 focus, float reach) {
  constexpr float reaches_toward_the_sun = 7;
  const Vec3 right =
      normalized(cross(magnitude(sun.z) < 0.999F ? Vec3{0, 0, 1} : Vec3{0, 1, 0}, sun));
  const float per_metre = shadow_side / (2 * reach);
  const Vec3 x = right * per_metre;
  const Vec3 y = cross(right, sun) * per_metre;
  const Vec3 z = sun / (-reach * (reaches_toward_the_sun + 1));
  constexpr float middle = shadow_side / 2.0F;
  return {{{{x.x, y.x, z.x, 0},
            {x.y, y.y, z.y, 0},
            {x.z, y.z, z.z, 0},
            {middle - std::floor(dot(x, focus)), middle - std::floor(dot(y, focus)),
             reaches_toward_the_sun / (reaches_toward_the_sun + 1) - dot(z, focus), 1}}}};
}

}  // namespace

Frustum::Frustum(const Mat4& to_pixels, Vec2 size) {
  const auto row = [&](float Vec4::* part) {
    const auto& [a, b, c, d] = to_pixels.columns;
    return Vec4{a.*part, b.*part, c.*part, d.*part};
  };
  const Vec4 w = row(&Vec4::w);
  sides_ = {row(&Vec4::x), w * size.x + row(&Vec4::x) * -1,
            row(&Vec4::y), w * size.y + row(&Vec4::y) * -1,
            row(&Vec4::z), w + row(&Vec4::z) * -1};
  for (Vec4& side : sides_) side = side * (1 / length(Vec3{side.x, side.y, side.z}));
}

void MeshView::set(const Camera& camera, Int2 size, const Lighting& lighting, std::span<Lamp> lamps,
                   Color background) {
  MeshShading& to = shading;
  to.size = greater(to_vec2(size), {1, 1});
  to.to_pixels = camera.to_pixels(size);
  if (camera.flat()) {
    to.to_pixels.columns[2].z = -1 / flat_depth_range;
    to.to_pixels.columns[3].z = 0.5F;
  }
  seen = {to.to_pixels, to.size};
  const bool perspective = camera.field_of_view != 0;
  const Vec3 eye = perspective ? camera.eye() : -camera.forward();
  to.eye = {eye.x, eye.y, eye.z, perspective ? 1.0F : 0.0F};

  samples = lighting.smooth_edges ? 4 : 1;
  const Sun& sun = lighting.sun;
  to.sun = normalized(sun.toward);
  to.sunlight = light_of(sun.color, sun.strength);
  to.shadow_texel = 0;
  if (sun.shadows && to.sunlight != Vec3{} && to.sun != Vec3{}) {
    const float reach = sun.reach > 0 ? sun.reach : usual_reach(camera, to.size);
    to.shadow_texel = 2 * reach / shadow_side;
    to.to_shadow = shadow_lens(to.sun, camera.focus(), reach);
    sunlit = {to.to_shadow, {shadow_side, shadow_side}};
  }
  to.sky = light_of(lighting.sky);
  to.ground = light_of(lighting.ground);
  const bool hazy = perspective && lighting.haze_to > lighting.haze_from;
  to.haze_from = hazy ? lighting.haze_from : 0;
  to.haze_rate = hazy ? 1 / (lighting.haze_to - lighting.haze_from) : 0;
  to.haze = Vec4{1.0F * background.r, 1.0F * background.g, 1.0F * background.b, 255} * (1.0F / 255);

  const auto unseen = std::ranges::remove_if(lamps, [&](const Lamp& lamp) {
    return !(lamp.range > 0 && lamp.strength > 0 && seen.touches(lamp.position, lamp.range));
  });
  lamps = lamps.first(lamps.size() - unseen.size());
  if (lamps.size() > most_lamps) {
    std::ranges::sort(lamps, {}, [&](const Lamp& lamp) {
      const Vec3 at = lamp.position;
      return std::tuple(length(at - camera.focus()) - lamp.range, at.x, at.y, at.z);
    });
  }
  to.lamp_count = std::min(lamps.size(), most_lamps);
  for (std::size_t i = 0; i < to.lamp_count; ++i) {
    const Lamp& lamp = lamps[i];
    to.lamps[i] = {lamp.position, 1 / (lamp.range * lamp.range),
                   light_of(lamp.color, lamp.strength)};
  }
}

}  // namespace orrery
