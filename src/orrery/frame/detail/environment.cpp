#include <orrery/frame/detail/environment.hpp>

#include <algorithm>
#include <cmath>

#include <orrery/frame/detail/relief_patches.hpp>
#include <orrery/frame/mesh.hpp>

namespace orrery {
namespace {

/// Of the eye that an orthographic camera is given.
constexpr float lent_field_of_view = degrees(40);

Vec3 linear_light(Color color, float strength = 1) {
  const Vec4 linear = to_linear(color);
  return Vec3{linear.x, linear.y, linear.z} * clamp_number(strength, 0, 1e6F);
}

float sine_of_radius(const SkyDisc& disc) {
  return length(disc.toward) > 0 ? sin(clamp_number(disc.size, 0, pi * 0.9F) / 2) : 0;
}

float texels_across(const SkyDisc& disc) {
  return disc.face ? static_cast<float>(disc.face->levels[0].width()) : 1;
}

}  // namespace

void Environment::open() {
  ground = {};
  weathering = {};
  sky.reset();
  movers.clear();
  patches_.clear();
}

void Environment::set_view(const Camera& camera, Vec2 size) {
  const bool perspective = camera.field_of_view != 0;
  const float slope = 2 * tan((perspective ? camera.field_of_view : lent_field_of_view) / 2);
  shading::Outdoors& to = outdoors_;
  to.ahead = camera.forward();
  to.viewpoint = camera.focus() - to.ahead * (camera.height / slope);
  to.rightward = camera.right() * (slope / size.y);
  to.downward = camera.up() * (-slope / size.y);
  (perspective ? to.pixel_angle : to.pixel_metres) = (perspective ? slope : camera.height) / size.y;
  to.farthest = camera.height / slope + camera.reach();
  const Mat4 lens = camera.projection({1, 1});
  to.depth_base = perspective ? lens.columns[3].z / lens.columns[2].z : camera.height / slope;
  to.depth_rate = perspective ? 1 - to.depth_base / to.farthest : 2 * camera.reach();
  to.flat_camera = camera.flat() ? 1 : 0;
}

void Environment::set_sky() {
  shading::Outdoors& to = outdoors_;
  to.has_sky = 1;
  to.night = clamp_number(sky->night, 0, 1);
  to.zenith = linear_light(sky->zenith);
  to.horizon = linear_light(sky->horizon);
  to.glow = linear_light(sky->glow);
  to.vault_tint = linear_light(sky->vault_tint);
  to.vault = sky->vault ? to_linear(sky->vault_tint).w : 0;

  to.sun_way = normalized(sky->sun.toward);
  to.sun_radius = sine_of_radius(sky->sun);
  to.sun_color = linear_light(sky->sun.tint, sky->sun.strength);
  to.sun_texels = texels_across(sky->sun);
  to.moon_way = normalized(sky->moon.toward);
  to.moon_radius = sine_of_radius(sky->moon);
  to.moon_color = linear_light(sky->moon.tint, sky->moon.strength);
  to.moon_texels = texels_across(sky->moon);

  const Quat turn = normalized(sky->star_turn);
  to.star_x = turn * Vec3{1, 0, 0};
  to.star_y = turn * Vec3{0, 1, 0};
  to.star_z = turn * Vec3{0, 0, 1};
  to.starlight = sky->stars ? clamp_number(sky->starlight, 0, 100) : 0;
  to.galaxy = normalized(sky->galaxy);

  const Clouds& clouds = sky->clouds;
  to.cloud_cover = clouds.size > 0 ? clamp_number(clouds.cover, 0, 1) : 0;
  to.cloud_height = clouds.height;
  to.per_cloud_period = 1 / clouds.period();
  to.cloud_drift = clouds.drift;
  to.cloud_lit = linear_light(clouds.lit);
  to.cloud_shaded = linear_light(clouds.shaded);

  to.haze = clamp_number(sky->mist.haze, 0, 1e6F);
  to.fog = clamp_number(sky->mist.fog, 0, 1e6F);
  to.fog_level = sky->mist.level;
  to.per_fog_depth = 1 / clamp_number(sky->mist.depth, 1e-3F, 1e9F);
}

void Environment::set_ground(const Camera& camera, const MeshView& view) {
  const Relief& relief = *ground.relief;
  shading::Outdoors& to = outdoors_;
  to.lattice = shading::Lattice(relief.land()).lattice;
  to.has_hills = relief.bounds().size().z > 0 ? 1 : 0;
  to.painted = ground.style == GroundStyle::painted ? 1 : 0;
  to.seconds = static_cast<float>(std::fmod(ground.seconds, 1000));
  to.detail_center = to_vec3(to.viewpoint.xy(), greater(to.viewpoint.z - relief.bounds().max.z, 0));
  detail::choose_patches(relief, camera, view, to, ground.coarseness, patches_);
  if (view.has_shadows() && to.has_hills > 0) {
    shade_.update(ground.relief, view.stepped_sun);
    to.shade_strides = shade_.strides;
  }

  to.wetness = clamp_number(weathering.wetness, 0, 1);
  to.waves = clamp_number(weathering.waves, 0, 1);
  const Vec3 foliage = linear_light(weathering.foliage);
  to.foliage = foliage / greater(shading::Dialect().brightness(foliage), 1e-3F) * 1.25F;
  to.foliage_share = to_linear(weathering.foliage).w;
  const auto& snow = weathering.snow;
  to.low_snow = {snow[0], snow[1], snow[2], snow[3]};
  to.high_snow = {snow[4], snow[5], snow[6], snow[7]};
  to.has_snow = std::ranges::max(snow) > 0 ? 1 : 0;
  to.lowest_snow = weathering.lowest;
  to.per_snow_step = 7 / greater(weathering.highest - weathering.lowest, 1e-3F);
}

void Environment::finish(const Camera& camera, const MeshView& view, const Atlas& atlas,
                         bool has_casters) {
  outdoors_ = {};
  outdoors_.has_sun_map = has_casters ? 1 : 0;
  set_view(camera, view.shading.size);
  if (sky) set_sky();
  if (ground.relief) set_ground(camera, view);
  mover_shadows_.sort(movers, camera.center, view, atlas, outdoors_);
  affects_meshes_ = is_seen() || outdoors_.has_movers > 0 || view.shading.shadowing_lamps > 0;
}

}  // namespace orrery
