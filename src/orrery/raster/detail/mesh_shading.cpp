#include <orrery/raster/detail/mesh_shading.hpp>

#include <cstring>

#include <orrery/raster/detail/outside.hpp>

namespace orrery::detail {
namespace {

/// What varies across a triangle, at some of its points.
class Varying {
 public:
  explicit Varying(const ShadePoints& points) : triangle_(*points.triangle), count_(points.count) {
    Lanes sum{};
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec3 side = triangle_.sides[i];
      sum += shares_[i] = side.x * points.x + side.y * points.y + side.z;
    }
    per_sum_ = 1.0F / sum;
    for (Lanes& share : shares_) share *= per_sum_;
  }

  [[nodiscard]] Lanes of(const auto& number) const {
    const auto& [a, b, c] = triangle_.corners;
    return number(*a) + shares_[1] * (number(*b) - number(*a)) +
           shares_[2] * (number(*c) - number(*a));
  }
  template <class Vector>
  [[nodiscard]] Lanes3 vector(Vector MeshCorner::* part) const {
    return {of([&](const MeshCorner& at) { return (at.*part).x; }),
            of([&](const MeshCorner& at) { return (at.*part).y; }),
            of([&](const MeshCorner& at) { return (at.*part).z; })};
  }
  [[nodiscard]] bool has(MeshSurface::Map map) const {
    return triangle_.surface->maps[map].image >= 0;
  }
  [[nodiscard]] MapColors read(MeshSurface::Map map) {
    if (!places_) places_ = places();
    return read_map(*triangle_.mesh, triangle_.surface->maps[map], *places_, count_);
  }
  [[nodiscard]] MapColors color() {
    const MapColors own{vector(&MeshCorner::color),
                        of([](const MeshCorner& at) { return at.color.w; })};
    if (!has(MeshSurface::color_map)) return own;
    const MapColors mapped = read(MeshSurface::color_map);
    return {own.rgb * mapped.rgb, own.alpha * mapped.alpha};
  }

 private:
  [[nodiscard]] MapPlaces places() const {
    const Lanes u = of([](const MeshCorner& at) { return at.uv.x; });
    const Lanes v = of([](const MeshCorner& at) { return at.uv.y; });
    const auto rate = [&](Lanes here, int part, int axis) {
      Lanes sum{};
      for (std::size_t i = 0; i < 3; ++i)
        sum += triangle_.sides[i][axis] * (triangle_.corners[i]->uv[part] - here);
      return sum * per_sum_;
    };
    return {u, v, rate(u, 0, 0), rate(v, 1, 0), rate(u, 0, 1), rate(v, 1, 1)};
  }

  const MeshTriangle& triangle_;
  int count_;
  std::array<Lanes, 3> shares_;
  Lanes per_sum_;
  std::optional<MapPlaces> places_;
};

Lanes3 bent(const Lanes3& normal, const MeshTriangle& triangle, const Lanes3& mapped) {
  const auto& [a, b, c] = triangle.corners;
  const Vec2 one = b->uv - a->uv;
  const Vec2 other = c->uv - a->uv;
  const Vec3 first = (b->world - a->world) * sign(cross(one, other));
  const Vec3 second = (c->world - a->world) * sign(cross(one, other));
  const auto level = [&](Vec3 way) {
    const Lanes3 along = in_all(normalized(way));
    return unit(along - normal * dot3(along, normal));
  };
  const float scale = triangle.surface->normal_scale;
  return unit(level(first * other.y - second * one.y) * ((2.0F * mapped.x - 1.0F) * scale) +
              level(first * other.x - second * one.x) * ((2.0F * mapped.y - 1.0F) * scale) +
              normal * (2.0F * mapped.z - 1.0F));
}

Lanes fifth_power(Lanes x) { return x * x * (x * x) * x; }

/// A point of a surface, and how it answers light.
struct Spot {
  [[nodiscard]] Lanes3 lit_from(const Lanes3& light) const {
    const Lanes3 half = unit(light + view);
    const Lanes incoming = saturated(dot3(normal, light));
    const Lanes aligned = saturated(dot3(normal, half));
    const Lanes spread = aligned * aligned * (width * width - 1.0F) + 1.0F;
    const Lanes hidden = 2.0F * incoming * facing * (1.0F - width) + (incoming + facing) * width;
    const Lanes gloss = 0.5F * width * width / at_least(spread * spread * hidden, 1e-12F);
    const Lanes3 mirrored =
        blended(mirror, in_all(Vec3{1, 1, 1}), fifth_power(1.0F - saturated(dot3(view, half))));
    return (diffuse + mirrored * gloss) * incoming;
  }

  [[nodiscard]] Lanes3 ambient(const MeshShading& light, Lanes roughness) const {
    const auto from = [&](Lanes height) {
      return blended(in_all(light.ground), in_all(light.sky), saturated(height * 0.5F + 0.5F));
    };
    const Lanes smoothness = 1.0F - roughness;
    const auto rim = [&](Lanes own) { return own > smoothness ? own : smoothness; };
    const Lanes3 mirrored =
        blended(mirror, {rim(mirror.x), rim(mirror.y), rim(mirror.z)}, fifth_power(1.0F - facing));
    return diffuse * from(normal.z) +
           mirrored * from((2.0F * facing * normal.z - view.z) / (0.1F + 2.0F * width));
  }

  Lanes3 normal;
  Lanes3 view;
  Lanes facing;
  Lanes3 diffuse;
  Lanes3 mirror;  ///< what it reflects head on
  Lanes width;    ///< of its highlights
};

Lanes sunlit_share(const Lanes3& world, const Lanes3& normal, const MeshShading& light,
                   std::span<const Lanes> shadows) {
  const Lanes3 sun = in_all(light.sun);
  const Lanes square_on = dot3(normal, sun);
  const Lanes slant = root(saturated(1.0F - square_on * square_on));
  const Lanes3 point = world + (normal * (slant * 2.0F) + sun) * in_all(light.shadow_texel);
  const auto row = [&](float Vec4::* part) {
    const auto& [x, y, z, offset] = light.to_shadow.columns;
    return point.x * x.*part + point.y * y.*part + point.z * z.*part + offset.*part;
  };
  const Lanes x = row(&Vec4::x);
  const Lanes y = row(&Vec4::y);
  const Lanes depth = at_most(row(&Vec4::z), 1);
  const auto inward = [](Lanes at) {
    return at < shadow_side / 2.0F ? at : 1.0F * shadow_side - at;
  };
  const Lanes edge = inward(x) < inward(y) ? inward(x) : inward(y);
  const Lanes strength = saturated((edge - 4.0F) * (16.0F / shadow_side));
  const auto* depths = reinterpret_cast<const std::byte*>(shadows.data());
  Lanes dark{};
  for (int i = 0; i < 4; ++i) {
    if (strength[i] == 0) continue;
    const Int2 texel{static_cast<int>(x[i]), static_cast<int>(y[i])};
    const Vec2 share = Vec2{x[i], y[i]} - to_vec2(texel);
    const auto behind = [&](int down, float weight) {
      Lanes four;
      std::memcpy(&four, depths + sizeof(float) * ((texel.y + down) * shadow_side + texel.x - 1),
                  sizeof four);
      return four < depth[i] ? in_all(weight) : Lanes{};
    };
    const Lanes columns = behind(-1, 1 - share.y) + behind(0, 1) + behind(1, share.y);
    dark[i] = columns[0] * (1 - share.x) + columns[1] + columns[2] * share.x;
  }
  return 1.0F - dark * 0.25F * strength;
}

Vec3 lane_of(const Lanes3& four, int lane) { return {four.x[lane], four.y[lane], four.z[lane]}; }

void set_lane(Lanes3& four, int lane, Vec3 one) {
  four.x[lane] = one.x;
  four.y[lane] = one.y;
  four.z[lane] = one.z;
}

Lanes3 lit_color(Varying& varying, const ShadePoints& points, const Lanes3& base,
                 const Lanes3& world, shading::Outside& outside) {
  const MeshTriangle& triangle = *points.triangle;
  const MeshShading& light = outside.scene;
  const bool shaded = triangle.lit == Lit::shaded;
  const MeshSurface& surface = *triangle.surface;
  const Lanes side = in_all(triangle.from_behind ? -1.0F : 1.0F);
  const Lanes3 front = unit(varying.vector(&MeshCorner::normal));
  Lanes metallic = in_all(surface.metallic);
  Lanes roughness = in_all(surface.roughness);
  if (varying.has(MeshSurface::metal_map)) {
    const Lanes3 mapped = varying.read(MeshSurface::metal_map).rgb;
    roughness *= mapped.y;
    metallic *= mapped.z;
  }
  roughness = at_most(at_least(roughness, 0.06F), 1);
  Spot spot;
  spot.normal = (varying.has(MeshSurface::normal_map)
                     ? bent(front, triangle, varying.read(MeshSurface::normal_map).rgb)
                     : front) *
                side;
  spot.view =
      unit(in_all(Vec3{light.eye.x, light.eye.y, light.eye.z}) - world * in_all(light.eye.w));
  spot.facing = at_most(at_least(dot3(spot.normal, spot.view), 0.01F), 1);
  spot.diffuse = base * (1.0F - metallic);
  spot.mirror = blended(in_all(Vec3{0.04F, 0.04F, 0.04F}), base, metallic);
  spot.width = roughness * roughness;

  Lanes3 sum = spot.ambient(light, roughness);
  if (varying.has(MeshSurface::occlusion_map))
    sum =
        sum * (1.0F + surface.occlusion * (varying.read(MeshSurface::occlusion_map).rgb.x - 1.0F));
  if (const Lanes3 sun = in_all(light.sun); any(dot3(spot.normal, sun) > 0.0F)) {
    Lanes share = shaded && light.shadow_texel > 0
                      ? sunlit_share(world, front * side, light, outside.sun_map)
                      : in_all(1);
    for (int i = 0; shaded && outside.affects_meshes && i < points.count; ++i) {
      if (share[i] > 0) share[i] *= outside.open_to_sun(lane_of(world, i), false);
    }
    sum = sum + spot.lit_from(sun) * in_all(light.sunlight) * share;
  }
  for (std::uint32_t index = 0; index < light.lamp_count; ++index) {
    const MeshShading::Point& lamp = light.lamps[index];
    const Lanes3 way = in_all(lamp.position) - world;
    const Lanes left = at_least(1.0F - dot3(way, way) * lamp.per_range_squared, 0);
    if (!any(left > 0.0F)) continue;
    Lanes share = left * left;
    for (int i = 0; shaded && index < light.shadowing_lamps && i < points.count; ++i) {
      if (share[i] > 0)
        share[i] *= outside.open_to_lamp(static_cast<int>(index), lane_of(world, i),
                                         lane_of(front * side, i), false);
    }
    sum = sum + spot.lit_from(unit(way)) * in_all(lamp.light) * share;
  }
  const Lanes3 glow = in_all(surface.glow);
  sum = sum + (varying.has(MeshSurface::glow_map) ? glow * varying.read(MeshSurface::glow_map).rgb
                                                  : glow);
  const auto softened = [](Lanes x) { return x > 0.8F ? 1.0F - 0.04F / (x - 0.6F) : x; };
  return {softened(sum.x), softened(sum.y), softened(sum.z)};
}

/// The sRGB curve, to within a quarter of a step of a byte.
Lanes encoded(Lanes light) {
  const Lanes x = saturated(light);
  const Lanes half = root(x);
  const Lanes quarter = root(half);
  return x < 0.0031308F ? x * 12.92F
                        : 0.83419F * half + 0.29899F * quarter - 0.05657F * x - 0.07733F;
}

/// From linear light.
Lanes3 as_stored(const Lanes3& color) {
  return {encoded(color.x), encoded(color.y), encoded(color.z)};
}

Lanes3 hazed(const Lanes3& stored, const Lanes3& world, const MeshShading& light) {
  if (light.haze_rate == 0) return stored;
  const Lanes3 way = in_all(Vec3{light.eye.x, light.eye.y, light.eye.z}) - world;
  return blended(stored, in_all(Vec3{light.haze.x, light.haze.y, light.haze.z}),
                 saturated((root(dot3(way, way)) - light.haze_from) * light.haze_rate));
}

WholeLanes packed(const Lanes3& color, Lanes alpha) {
  const auto byte = [&](Lanes channel) { return truncated(saturated(channel) * alpha + 0.5F); };
  return byte(color.x) | byte(color.y) << 8 | byte(color.z) << 16 | byte(in_all(1)) << 24;
}

}  // namespace

WholeLanes shade_ground(const Lanes3& world, int count, shading::Outside& outside) {
  const MeshShading& light = outside.scene;
  const Lanes sunlit = outside.outdoors.has_sun_map > 0
                           ? sunlit_share(world, in_all(Vec3{0, 0, 1}), light, outside.sun_map)
                           : in_all(1);
  Lanes3 colors{};
  for (int i = 0; i < count; ++i)
    set_lane(colors, i, outside.ground_color(lane_of(world, i), sunlit[i]));
  return packed(hazed(as_stored(colors), world, light), in_all(255));
}

WholeLanes shade_sky(Lanes x, Lanes y, int count, shading::Outside& outside) {
  Lanes3 colors{};
  for (int i = 0; i < count; ++i) set_lane(colors, i, outside.sky_color({x[i], y[i]}));
  return packed(as_stored(colors), in_all(255));
}

WholeLanes kept_by_mask(const ShadePoints& points) {
  return Varying(points).color().alpha >= points.triangle->surface->cutoff;
}

Shades shade(const ShadePoints& points, shading::Outside& outside) {
  const MeshTriangle& triangle = *points.triangle;
  const MeshSurface& surface = *triangle.surface;
  Varying varying(points);
  const MapColors base = varying.color();
  const Lanes3 world = varying.vector(&MeshCorner::world);
  Lanes3 color{saturated(base.rgb.x), saturated(base.rgb.y), saturated(base.rgb.z)};
  if (!surface.unlit && triangle.lit != Lit::glowing)
    color = lit_color(varying, points, color, world, outside);
  for (int i = 0; outside.outdoors.has_sky > 0 && i < points.count; ++i)
    set_lane(color, i, outside.through_air(lane_of(color, i), lane_of(world, i)));
  color = hazed(as_stored(color), world, outside.scene);
  const Lanes alpha = (surface.alpha == AlphaMode::blend ? saturated(base.alpha) : in_all(1)) *
                      (255 * triangle.corners[0]->opacity);
  const std::array<WholeLanes, 2> both{packed(color, alpha), surface.alpha == AlphaMode::mask
                                                                 ? base.alpha >= surface.cutoff
                                                                 : ~WholeLanes{}};
  return std::bit_cast<Shades>(both);
}

}  // namespace orrery::detail
