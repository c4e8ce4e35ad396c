#include <orrery/frame/detail/mesh_view.hpp>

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

Vec3 in_steps(Vec3 way, float step) {
  if (!(step > 0)) return way;
  const auto rounded = [size = lesser(step, 0.5F)](float part) {
    return std::floor(part / size + 0.5F) * size;
  };
  return normalized(Vec3{rounded(way.x), rounded(way.y), rounded(way.z)});
}

/// The map moves by whole texels, for the same reason, and by many, so that it can be kept.
Mat4 shadow_lens(Vec3 sun, Vec3 focus, float reach) {
  constexpr float reaches_toward_the_sun = 7;
  const Vec3 right =
      normalized(cross(magnitude(sun.z) < 0.999F ? Vec3{0, 0, 1} : Vec3{0, 1, 0}, sun));
  const float pixels_per_metre = shadow_side / (2 * reach);
  const Vec3 x = right * pixels_per_metre;
  const Vec3 y = cross(right, sun) * pixels_per_metre;
  const Vec3 z = sun / (-reach * (reaches_toward_the_sun + 1));
  constexpr float middle = shadow_side / 2.0F;
  const auto snapped = [](float place, float step) { return std::floor(place / step) * step; };
  return {
      {{{x.x, y.x, z.x, 0},
        {x.y, y.y, z.y, 0},
        {x.z, y.z, z.z, 0},
        {middle - snapped(dot(x, focus), 32), middle - snapped(dot(y, focus), 32),
         reaches_toward_the_sun / (reaches_toward_the_sun + 1) - snapped(dot(z, focus), 0x1p-8F),
         1}}}};
}

/// It sees a little more than a quarter turn, so that a filter finds texels at its edge.
Mat4 lamp_lens(const Lamp& lamp, std::size_t face) {
  constexpr float middle = lamp_face_side / 2.0F;
  constexpr float blind_share = 0.02F;
  const auto axis = [](std::size_t index) {
    Vec3 way;
    way[static_cast<int>(index % 3)] = 1;
    return way;
  };
  const Vec3 w = axis(face / 2) * (face % 2 == 0 ? 1.0F : -1.0F);
  const Vec3 x = axis(face / 2 + 1) * (middle - 4) + w * middle;
  const Vec3 y = axis(face / 2 + 2) * (middle - 4) + w * middle;
  const Vec3 z = w / (1 - blind_share);
  const Vec3 at = lamp.position;
  return {{{{x.x, y.x, z.x, w.x},
            {x.y, y.y, z.y, w.y},
            {x.z, y.z, z.z, w.z},
            {-dot(x, at), -dot(y, at), -dot(z, at) - lamp.range * blind_share / (1 - blind_share),
             -dot(w, at)}}}};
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

bool Frustum::touches(const Bounds& box) const {
  return std::ranges::all_of(sides_, [&](Vec4 side) {
    const Vec3 inmost{side.x > 0 ? box.max.x : box.min.x, side.y > 0 ? box.max.y : box.min.y,
                      side.z > 0 ? box.max.z : box.min.z};
    return dot({side.x, side.y, side.z}, inmost) + side.w >= 0;
  });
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
  stepped_sun = in_steps(to.sun, sun.step);
  reach = sun.reach > 0 ? sun.reach : usual_reach(camera, to.size);
  if (sun.shadows && to.sunlight != Vec3{} && to.sun != Vec3{}) {
    to.shadow_texel = 2 * reach / shadow_side;
    to.to_shadow = shadow_lens(stepped_sun, camera.focus(), reach);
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
  if (lamps.size() > most_lamps || std::ranges::any_of(lamps, &Lamp::shadows)) {
    std::ranges::sort(lamps, {}, [&](const Lamp& lamp) {
      const Vec3 at = lamp.position;
      return std::tuple(length(at - camera.focus()) - lamp.range, at.x, at.y, at.z);
    });
  }
  to.lamp_count = std::min(lamps.size(), most_lamps);
  to.shadowing_lamps = 0;
  for (std::size_t i = 0; i < to.lamp_count && to.shadowing_lamps < most_shadowing_lamps; ++i) {
    if (!lamps[i].shadows) continue;
    for (std::size_t face = 0; face < lamp_faces; ++face)
      to.to_lamp_faces[to.shadowing_lamps * lamp_faces + face] = lamp_lens(lamps[i], face);
    std::swap(lamps[i], lamps[to.shadowing_lamps++]);
  }
  for (std::size_t i = 0; i < to.lamp_count; ++i) {
    const Lamp& lamp = lamps[i];
    to.lamps[i] = {lamp.position, 1 / (lamp.range * lamp.range),
                   light_of(lamp.color, lamp.strength)};
  }
}

}  // namespace orrery
