// Turns a layer's lamps, glowing pixels, roofs and air into the tables that its shading reads.
#include <algorithm>

#include <orrery/frame/pixels/detail/laying.hpp>
#include <orrery/frame/pixels/detail/plan.hpp>

namespace orrery::detail {
namespace {

Vec4 unit_color(Color color, float w = 0, float strength = 1) {
  const float scale = clamp_number(strength, 0, 1000) / 255;
  return {static_cast<float>(color.r) * scale, static_cast<float>(color.g) * scale,
          static_cast<float>(color.b) * scale, w};
}
Vec4 with_fourth(Vec3 way, float w) { return {way.x, way.y, way.z, w}; }
Vec3 way_or(Vec3 way, Vec3 otherwise) {
  return dot(way, way) > 0 && is_finite_point(way * dot(way, way)) ? normalized(way) : otherwise;
}

class LightPlanner {
 public:
  LightPlanner(const PixelLayer& layer, PixelPlan& plan)
      : layer_(layer),
        plan_(plan),
        setup_(plan.setup),
        area_(layer.raster().area()),
        cells_{layer.raster().stride() / 8 + 1, (area_.size.y + 7) / 8 + 1} {}

  void set_view(const PixelStyle& style) {
    const auto& [across, down, away, origin] = layer_.projection().back();
    const Lighting& light = layer_.lighting;
    const PixelWeather& weather = layer_.weather;
    const double turns = weather.seconds - std::floor(weather.seconds);
    setup_ = {
        .across = with_fourth(across, 0),
        .down = with_fourth(down, 0),
        .away = with_fourth(away, layer_.projection().widening()),
        .origin = with_fourth(origin, 0),
        .sky_light = unit_color(light.sky, clamp_number(weather.snow, 0, 1)),
        .ground_light = unit_color(light.ground, clamp_number(weather.wetness, 0, 1)),
        .sunlight =
            unit_color(light.sun.color, static_cast<float>(std::min(style.light_steps, 1024)),
                       light.sun.strength),
        .toward_sun = with_fourth(way_or(light.sun.toward, {0, 1, 0}), style.bloom),
        .mist = unit_color(weather.mist, clamp_number(weather.mist_a_metre, 0, 1000)),
        .air = {clamp_number(weather.mist_from, -1e4F, 1e4F), clamp_number(weather.ripples, 0, 64),
                clamp_number(static_cast<float>(turns), 0, 1), 0},
        .width = area_.size.x,
        .height = area_.size.y,
        .stride = layer_.raster().stride(),
        .cells_across = cells_.x,
        .corner_x = area_.corner.x,
        .corner_y = area_.corner.y,
        .has_veil = layer_.raster().veil().empty() ? 0 : 1,
        .glows_at = -1};
    if (!layer_.sky) return;
    const PixelSky& sky = *layer_.sky;
    const float radius = clamp_number(sky.glow_radius, 1, 1e5F);
    setup_.has_sky = 1;
    setup_.zenith = unit_color(sky.zenith, clamp_number(sky.horizon_row, -1e5F, 1e5F));
    setup_.horizon = unit_color(sky.horizon, clamp_number(sky.clouds, 0, 1));
    setup_.sky_glow = unit_color(sky.glow, 1 / (radius * radius));
    setup_.glow_center = {clamp_number(sky.glow_center.x, -1e5F, 1e5F),
                          clamp_number(sky.glow_center.y, -1e5F, 1e5F)};
    setup_.cloud_lit = unit_color(sky.cloud_lit);
    setup_.cloud_shaded = unit_color(sky.cloud_shaded);
    setup_.cloud_drift = sky.cloud_drift & 1023;
  }

  void add_lamps() {
    plan_.lamps.clear();
    std::vector<PixelPlan::GivenLamp>& given = plan_.given_lamps;
    std::erase_if(given, [&](const PixelPlan::GivenLamp& one) {
      return !(one.lamp.range > 0 && one.lamp.strength > 0 && layer_.sees(reach_of(one.lamp)));
    });
    while (given.size() > PixelLayer::most_lamps) {
      given.erase(std::ranges::min_element(given, {}, [](const PixelPlan::GivenLamp& one) {
        return one.lamp.strength * one.lamp.range;
      }));
    }
    setup_.lamps_at = add_words(2 * cells_.x * cells_.y);
    for (const PixelPlan::GivenLamp& one : given) {
      const std::size_t index = plan_.lamps.size();
      plan_.lamps.push_back(packed(one));
      const Rect seen = box_as_seen(layer_.projection(), reach_of(one.lamp))
                            .moved(Vec2{} - to_vec2(area_.corner));
      const auto [first, size] =
          overlap_of(pixels_holding(seen.min / 8, seen.max / 8), {{}, cells_});
      for (int y = first.y; y < first.y + size.y; ++y) {
        for (int x = first.x; x < first.x + size.x; ++x)
          plan_.words[setup_.lamps_at + 2 * (y * cells_.x + x) + index / 32] |= 1U << index % 32;
      }
    }
  }

  void add_glows() {
    plan_.glows.clear();
    const DepthRaster& raster = layer_.raster();
    for (int y = 0; y < area_.size.y; ++y) {
      for (int x = 0; x < area_.size.x && raster.row_emits(y); ++x)
        add_glow({x, y}, raster.texels()[y * raster.stride() + x]);
    }
    for (const PosedDraw& draw : plan_.draws) {
      for (std::size_t i = 0; i < draw.painting->parts.size() && draw.painting->emits; ++i) {
        const PosedPainting::Part& part = draw.painting->parts[i];
        const shading::PlacedPart placed = plan_.parts[draw.first_part + i];
        if (!part.emits || (placed.deeper & shading::part_hidden) != 0) continue;
        PixelPlan::each_pixel(std::span(draw.painting->specks).subspan(part.first, part.count),
                              placed,
                              [&](Int2 pixel, Texel texel, const PosedPainting::Speck& /*speck*/) {
                                if (holds({{}, area_.size}, pixel) &&
                                    texel.place <= raster.at(area_.corner + pixel).place)
                                  add_glow(pixel, texel);
                              });
      }
    }
    if (plan_.glows.empty()) return;
    blur(plan_.glows, plan_.blurred, {1, 0});
    blur(plan_.blurred, plan_.glows, {0, 1});
    setup_.glows_at = add_words(0);
    for (const Vec4 node : plan_.glows) add_floats({node.x, node.y, node.z, node.w});
  }

  /// A map from above, with a bare rim. Each cell has the highest roof's height, and their cover.
  void add_roofs() {
    Rect all{{1e9F, 1e9F}, {-1e9F, -1e9F}};
    const auto counts = [&](const Roof& roof) {
      return layer_.sees({{roof.area.min.x, roof.height - 200, roof.area.min.y},
                          {roof.area.max.x, roof.height, roof.area.max.y}});
    };
    for (const Roof& roof : layer_.roofs()) {
      if (counts(roof)) all = all.joined(roof.area);
    }
    if (all.min.x > all.max.x) return;
    // Cells keep their places in the world, so that shade does not crawl as the camera pans.
    Vec2 scale = Vec2{0.5F, 0.25F} * layer_.projection().per_metre();
    while (all.size().x * scale.x > 1024) scale.x /= 2;
    while (all.size().y * scale.y > 256) scale.y /= 2;
    const auto [first, size] =
        pixels_holding(all.min * scale - Vec2{2, 2}, all.max * scale + Vec2{2, 2});
    const Vec2 start = to_vec2(first) / scale;
    setup_.roof_grid = {start.x, start.y, scale.x, scale.y};
    setup_.roof_columns = size.x;
    setup_.roof_rows = size.y;
    setup_.roofs_at = add_words(size.x * size.y);
    for (const Roof& roof : layer_.roofs()) {
      if (counts(roof))
        add_roof(roof, {roof.area.min * scale, roof.area.max * scale}, {first, size});
    }
  }

  void add_shimmers() {
    setup_.shimmer_count = static_cast<int>(plan_.shimmers.size());
    setup_.shimmers_at = add_words(0);
    for (const auto& [center, size, strength] : plan_.shimmers) {
      const Vec3 at = in_raster(center);
      const Vec2 reach = size * (layer_.projection().per_metre(at.z) / 2);
      add_floats({at.x, at.y, 1 / reach.x, 1 / reach.y, at.z, strength});
    }
  }

 private:
  int add_words(int count) {
    plan_.words.resize(plan_.words.size() + count);
    return static_cast<int>(plan_.words.size()) - count;
  }
  void add_floats(std::initializer_list<float> values) {
    for (const float value : values) plan_.words.push_back(std::bit_cast<std::uint32_t>(value));
  }
  [[nodiscard]] Vec3 in_raster(Vec3 point) const {
    return layer_.projection().project(point) - to_vec3(to_vec2(area_.corner));
  }
  static Bounds reach_of(const Lamp& lamp) {
    const Vec3 reach{lamp.range, lamp.range, lamp.range};
    return {lamp.position - reach, lamp.position + reach};
  }

  [[nodiscard]] shading::PixelLamp packed(const PixelPlan::GivenLamp& given) const {
    const auto& [lamp, beam, pattern_at, pattern_size] = given;
    const Vec3 toward = way_or(beam.toward, {0, -1, 0});
    const float rim = cos(beam.cone / 2);
    const float core = cos(beam.cone / 2 * (1 - clamp_number(beam.softness, 0, 1)));
    const Vec3 right = way_or(cross(toward, {0, 1, 0}), {1, 0, 0});
    const float width = beam.cone > 0 ? tan(beam.cone / 2) : 1;
    return {with_fourth(lamp.position, 1 / (lamp.range * lamp.range)),
            unit_color(lamp.color, beam.by_facing ? 1 : 0, lamp.strength),
            with_fourth(in_raster(lamp.position), lamp.shadows ? 1 : 0),
            with_fourth(toward, beam.cone > 0 ? rim : -2),
            with_fourth(way_or(beam.shade_toward, {0, 1, 0}),
                        beam.shade > 0 ? cos(lesser(beam.shade, tau) / 2) : 2),
            with_fourth(right / width, 1 / greater(core - rim, 1e-4F)),
            with_fourth(cross(right, toward) / width, clamp_number(beam.halo, 0, 1)),
            pattern_at,
            pattern_size.x,
            pattern_size.y,
            0};
  }

  /// Shares it among the corners of its cell, so that the light moves smoothly with it.
  void add_glow(Int2 pixel, Texel texel) {
    if (!texel.emits() || texel.depth() >= Texel::sky_depth) return;
    if (plan_.glows.empty()) plan_.glows.resize(static_cast<std::size_t>(cells_.x) * cells_.y);
    Vec4 light = unit_color(texel.color(), 0, (texel.glow() - 1) / 8);
    light.w = (light.x + light.y + light.z) * texel.depth();
    const Vec2 share = (to_vec2({pixel.x % 8, pixel.y % 8}) + Vec2{0.5F, 0.5F}) / 8;
    for (int corner = 0; corner < 4; ++corner) {
      Vec4& node = plan_.glows[(pixel.y / 8 + corner / 2) * cells_.x + pixel.x / 8 + corner % 2];
      node = node + light * ((corner % 2 == 0 ? 1 - share.x : share.x) *
                             (corner / 2 == 0 ? 1 - share.y : share.y));
    }
  }

  void blur(const std::vector<Vec4>& from, std::vector<Vec4>& into, Int2 step) const {
    constexpr std::array weights{0.3F, 0.19F, 0.095F, 0.045F, 0.02F};
    into.assign(from.size(), {});
    for (int i = 0; i < std::ssize(from); ++i) {
      if (from[i] == Vec4{}) continue;
      for (int k = -4; k <= 4; ++k) {
        const Int2 to{i % cells_.x + step.x * k, i / cells_.x + step.y * k};
        if (!holds({{}, cells_}, to)) continue;
        Vec4& node = into[to.y * cells_.x + to.x];
        node = node + from[i] * weights[std::abs(k)];
      }
    }
  }

  void add_roof(const Roof& roof, const Rect& cells, const PixelRect& grid) {
    const auto top = static_cast<std::int32_t>(clamp_number(roof.height * 64, -8e6F, 8e6F));
    const Vec2 middle = cells.center();
    const Vec2 per_cell = Vec2{2, 2} / cells.size();
    const auto [first, size] = overlap_of(pixels_holding(cells.min, cells.max), grid);
    for (int y = first.y; y < first.y + size.y; ++y) {
      std::uint32_t* row = &plan_.words[setup_.roofs_at + (y - grid.corner.y) * grid.size.x];
      for (int x = first.x; x < first.x + size.x; ++x) {
        const Vec2 off = (to_vec2({x, y}) + Vec2{0.5F, 0.5F} - middle) * per_cell;
        const float within = roof.round ? 2.5F * (1 - dot(off, off))
                             : greater(magnitude(off.x), magnitude(off.y)) <= 1 ? 1.0F
                                                                                : 0.0F;
        if (within <= 0) continue;
        const auto old = static_cast<std::int32_t>(row[x - grid.corner.x]);
        const auto cover = static_cast<int>(255 * lesser(roof.cover, 1) * lesser(within, 1));
        const int height = (old & 255) == 0 ? top : std::max(top, old >> 8);
        row[x - grid.corner.x] =
            static_cast<std::uint32_t>(height * 256 + std::max(old & 255, cover));
      }
    }
  }

  const PixelLayer& layer_;
  PixelPlan& plan_;
  shading::PixelSetup& setup_;
  PixelRect area_;
  Int2 cells_;
};

}  // namespace

void plan_light(const PixelLayer& layer, const PixelStyle& style, PixelPlan& plan) {
  LightPlanner planner(layer, plan);
  planner.set_view(style);
  planner.add_lamps();
  planner.add_glows();
  planner.add_roofs();
  planner.add_shimmers();
}

}  // namespace orrery::detail
