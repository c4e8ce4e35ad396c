// Turns a layer's lamps, glowing pixels, roofs and air into the tables that its shading reads.
#include <algorithm>
#include <cstring>
#include <limits>

#include <orrery/frame/pixels/detail/laying.hpp>
#include <orrery/frame/pixels/detail/plan.hpp>

namespace orrery::detail {
namespace {

Vec4 unit_color(Color color, float w = 0, float strength = 1) {
  const float scale = clamp_number(strength, 0, 1000) / 255;
  return {static_cast<float>(color.r) * scale, static_cast<float>(color.g) * scale,
          static_cast<float>(color.b) * scale, w};
}
Vec4 full_color(Color color, float w = 0) { return unit_color(color, w, 255); }
/// It keeps the first one's w.
Vec4 difference(Vec4 a, Vec4 b) { return {a.x - b.x, a.y - b.y, a.z - b.z, a.w}; }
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
        .sky_light = unit_color(light.sky, clamp_number(weather.snow, 0, 1), 0.5F) +
                     unit_color(light.ground, 0, 0.5F),
        .upward_light =
            difference(unit_color(light.sky, clamp_number(weather.wetness, 0, 1), 1.0F / 14),
                       unit_color(light.ground, 0, 1.0F / 14)),
        .sunlight = unit_color(
            light.sun.color,
            static_cast<float>(style.light_steps > 0 ? std::min(style.light_steps, 1024) : 1024),
            light.sun.strength),
        .toward_sun =
            with_fourth(way_or(light.sun.toward, {0, 1, 0}) / 12, 255 * clamp(style.bloom, 0, 100)),
        .mist = full_color(weather.mist,
                           weather.mist_depth > 0 ? 1 / greater(weather.mist_depth, 1e-3F) : 0),
        .air = {clamp_number(weather.mist_from, -1e4F, 1e4F), clamp_number(weather.ripples, 0, 64),
                clamp_number(static_cast<float>(turns), 0, 1), 1e9F},
        .width = area_.size.x,
        .height = area_.size.y,
        .stride = layer_.raster().stride(),
        .cells_across = cells_.x,
        .corner_x = area_.corner.x,
        .corner_y = area_.corner.y,
        .has_veil = layer_.raster().veil().empty() ? 0 : 1};
    if (!layer_.sky) return;
    const PixelSky& sky = *layer_.sky;
    const float radius = clamp_number(sky.glow_radius, 1, 1e5F);
    setup_.has_sky = 1;
    setup_.zenith = difference(full_color(sky.zenith, clamp_number(sky.horizon_row, -1e5F, 1e5F)),
                               full_color(sky.horizon));
    setup_.horizon = full_color(sky.horizon, 255 * clamp_number(sky.clouds, 0, 1));
    setup_.sky_glow = full_color(sky.glow, 1 / (radius * radius));
    setup_.glow_center = {clamp_number(sky.glow_center.x, -1e5F, 1e5F),
                          clamp_number(sky.glow_center.y, -1e5F, 1e5F),
                          1 / greater(setup_.zenith.w, 1)};
    setup_.cloud_lit =
        difference(full_color(sky.cloud_lit), full_color(sky.cloud_shaded)) * (1.0F / 3);
    setup_.cloud_shaded = full_color(sky.cloud_shaded, clamp_number(sky.fog, 0, 1));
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
    const float metres = metres_a_pixel();
    setup_.lamps_at = add_words(3 * cells_.x * cells_.y);
    for (const PixelPlan::GivenLamp& one : given) {
      const std::size_t index = plan_.lamps.size();
      const shading::PixelLamp lamp = plan_.lamps.emplace_back(packed(one));
      if (lamp.up.w > 0) setup_.has_halos = 1;
      const Rect seen = box_as_seen(layer_.projection(), reach_of(one.lamp))
                            .moved(Vec2{} - to_vec2(area_.corner));
      const auto [first, size] =
          overlap_of(pixels_holding(seen.min / 8, seen.max / 8), {{}, cells_});
      for (int y = first.y; y < first.y + size.y; ++y) {
        for (int x = first.x; x < first.x + size.x; ++x) {
          const Vec2 low = to_vec2({x, y}) * 8 - Vec2{lamp.seen.x, lamp.seen.y};
          const Vec2 gap = greater(greater(low, -low - Vec2{8, 8}), Vec2{}) * metres;
          if (dot(gap, gap) < lamp.reach)
            plan_.words[setup_.lamps_at + 3 * (y * cells_.x + x) + index / 32] |= 1U << index % 32;
        }
      }
    }
  }

  void add_glows() {
    plan_.glows.clear();
    // By day the eye hardly sees what they add.
    darkness_ = clamp(1.4F - 1.5F * (setup_.sky_light.y + setup_.sunlight.y / 2), 0.15F, 1);
    const DepthRaster& raster = layer_.raster();
    for (int y = 0; y < area_.size.y; ++y) {
      if (!raster.row_emits(y)) continue;
      const std::span<const Texel> row = raster.texels().subspan(y * raster.stride(), area_.size.x);
      for (const Texel& texel : row) {
        if (texel.emits()) add_glow({static_cast<int>(&texel - row.data()), y}, texel);
      }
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
    setup_.glows_at = add_words(4 * cells_.x * cells_.y);
    std::memcpy(&plan_.words[setup_.glows_at], plan_.glows.data(),
                plan_.glows.size() * sizeof(Vec4));
    for (int node = 0; node < std::ssize(plan_.glows); ++node) {
      // Less than that falls in the first band, which is dark.
      const Vec4 light = plan_.glows[node];
      if ((light.x + light.y + light.z) * setup_.sunlight.w < 0.26F) continue;
      for (const int cell : {node, node - 1, node - cells_.x, node - cells_.x - 1})
        plan_.words[setup_.lamps_at + 3 * std::max(cell, 0) + 2] = 1;
    }
  }

  /// Two maps from above, with bare rims. Each cell has the highest roof's height, and their cover.
  void add_roofs() {
    Rect all{{1e9F, 1e9F}, {-1e9F, -1e9F}};
    const auto space_under = [](const PixelRoof& roof) {
      const Rect area = roof.area.grown({0.5F, 0.5F});
      return Bounds{{area.min.x, roof.height - 200, area.min.y},
                    {area.max.x, roof.height, area.max.y}};
    };
    const auto counts = [&](const PixelRoof& roof) { return layer_.sees(space_under(roof)); };

    for (const PixelRoof& roof : layer_.roofs()) {
      if (!counts(roof)) continue;
      all = all.joined(roof.area);
      const Rect seen = box_as_seen(layer_.projection(), space_under(roof));
      setup_.air.w = lesser(setup_.air.w, seen.min.y - static_cast<float>(area_.corner.y) - 4);
    }
    if (all.min.x > all.max.x) return;
    // Cells keep their places in the world, so that shade does not crawl as the camera pans.
    Vec2 scale = Vec2{0.5F, 0.25F} * layer_.projection().pixels_per_metre();
    while (all.size().x * scale.x > 1024) scale.x /= 2;
    while (all.size().y * scale.y > 256) scale.y /= 2;
    const auto [first, size] =
        pixels_holding(all.min * scale - Vec2{2, 2}, all.max * scale + Vec2{2, 2});
    const Vec2 start = to_vec2(first) / scale;
    setup_.roof_grid = {start.x, start.y, scale.x, scale.y};
    setup_.roof_columns = size.x;
    setup_.roof_rows = size.y;
    setup_.roofs_at = setup_.canopies_at = -1;
    for (const PixelRoof& roof : layer_.roofs()) {
      if (counts(roof))
        add_roof(roof, {roof.area.min * scale, roof.area.max * scale}, {first, size});
    }
  }

  void add_shimmers() {
    setup_.shimmer_count = static_cast<int>(plan_.shimmers.size());
    setup_.shimmers_at = add_words(0);
    for (const auto& [center, size, strength] : plan_.shimmers) {
      const Vec3 at = in_raster(center);
      const Vec2 reach = size * (layer_.projection().pixels_per_metre(at.z) / 2);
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
  /// The least that the lines of sight through two neighbouring pixels are apart. 0 in perspective.
  [[nodiscard]] float metres_a_pixel() const {
    const auto& [across, down, away, origin] = layer_.projection().back();
    if (layer_.projection().widening() != 0) return 0;
    return lesser(length(across), length(down)) *
           dot(normalized(cross(across, down)), normalized(away));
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
            lamp.range * lamp.range *
                (1 - square_root(lesser(0.25F / setup_.sunlight.w / 2 / 0.4F, 0.16F)))};
  }

  /// Shares it among the corners of its cell, so that the light moves smoothly with it.
  void add_glow(Int2 pixel, Texel texel) {
    if (!texel.emits() || texel.depth() >= Texel::sky_depth) return;
    if (plan_.glows.empty()) plan_.glows.resize(static_cast<std::size_t>(cells_.x) * cells_.y);
    Vec4 light = unit_color(texel.color(), 0, (texel.glow() - 1) * darkness_ / 8);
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
      const Int2 cell{i % cells_.x, i / cells_.x};
      for (int k = -4; k <= 4; ++k) {
        const Int2 to = cell + Int2{step.x * k, step.y * k};
        if (!holds({{}, cells_}, to)) continue;
        Vec4& node = into[to.y * cells_.x + to.x];
        node = node + from[i] * weights[std::abs(k)];
      }
    }
  }

  void add_roof(const PixelRoof& roof, const Rect& cells, const PixelRect& grid) {
    // Just below its top, which it must not shade.
    const std::int32_t top = pixel_holding({roof.height * 64 - 1, 0}).x;
    const Vec2 middle = cells.center();
    const Vec2 per_cell = Vec2{2, 2} / greater(cells.size(), Vec2{1, 1});
    const auto [first, size] = overlap_of(pixels_holding(cells.min, cells.max), grid);
    const int count = size.x;
    int& map = roof.cover >= 1 && !roof.round ? setup_.roofs_at : setup_.canopies_at;
    if (map < 0) map = add_words(grid.size.x * grid.size.y);
    const float most = 127 * lesser(roof.cover, 1);
    const int full = static_cast<int>(most);
    for (int y = first.y; y < first.y + size.y; ++y) {
      std::uint32_t* row =
          &plan_.words[map + (y - grid.corner.y) * grid.size.x + first.x - grid.corner.x];
      const Vec2 start = (to_vec2({first.x, y}) + Vec2{0.5F, 0.5F} - middle) * per_cell;
      if (magnitude(start.y) > 1) continue;
      const float bulk = roof.round ? 1 - start.y * start.y : 1;
      const float edge = (roof.round ? 2.5F : 1000) * most;
      const int soft = roof.round ? 1 : 0;
      for (int x = 0; x < count; ++x) {
        const float off = start.x + static_cast<float>(x) * per_cell.x;
        const int cover =
            2 * std::min(std::max(static_cast<int>((bulk - off * off) * edge), 0), full);
        const auto old = static_cast<std::int32_t>(row[x]);
        const int highest =
            std::max(top * 256 + soft, old == 0 ? std::numeric_limits<int>::min() : old & ~254);
        row[x] =
            static_cast<std::uint32_t>(cover == 0 ? old : highest | std::max(old & 254, cover));
      }
    }
  }

  const PixelLayer& layer_;
  PixelPlan& plan_;
  shading::PixelSetup& setup_;
  PixelRect area_;
  Int2 cells_;
  float darkness_ = 1;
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
