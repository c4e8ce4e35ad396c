#include <orrery/plugins/water/paint.hpp>

#include <cmath>

#include <orrery/core/random.hpp>
#include <orrery/core/trace.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/plugins/water/detail/basins.hpp>
#include <orrery/plugins/weather/winds.hpp>

namespace orrery {
namespace {

class WaterPicture {
 public:
  WaterPicture(PixelLayer& layer, const World& world, float fraction, const WaterLook& look)
      : layer_(layer),
        pen_(layer.pen().facing({0, 1, 0}).finished(PixelFinish::mirror)),
        look_(look),
        crest_(mix(look.shallow, look.foam, 0.55F)),
        time_(*world.resource<Time>()),
        seconds_(time_.seconds() + (fraction - 1) * time_.dt()) {
    const WeatherAir air(world);
    wind_ = air.wind({0, 1, 0}).x;
    rain_ = air.rain();
    for (std::size_t i = 0; i < tones_.size(); ++i) {
      const Color still = mix(look.shallow, look.deep, static_cast<float>(i) / 4);
      tones_[i] = {still, mix(still, look.foam, 0.7F)};
    }
    for (int i = 0; i < std::ssize(dithers_); ++i)
      dithers_[i] = dither_at({i % WaterTile::side, i / WaterTile::side});
    layer.weather.ripples =
        greater(layer.weather.ripples, 0.6F + lesser(0.2F * magnitude(wind_), 1.5F) + rain_);
    layer.weather.seconds = seconds_;
  }

  void paint_sheet(const WaterSheet& sheet, Vec3 origin) const {
    constexpr int side = WaterTile::side;
    for (const WaterTile& tile : sheet.tiles) {
      const Vec2 low = to_vec2(tile.at) * sheet.cell * side;
      const Vec2 high = low + sheet.cell * side;
      const float bed = sheet.walls == Int2{} ? tile.bed[0] : 0;
      if (!layer_.sees({origin + Vec3{low.x, bed - 4, low.y},
                        origin + Vec3{high.x, bed + tile.depth[0] + 4, high.y}}))
        continue;
      const WaterTile* before = sheet.find(tile.at + Int2{0, 1});
      for (int z = 0; z < side; ++z) {
        const WaterTile* next = z + 1 < side ? &tile : before;
        if (std::ranges::all_of(std::span(tile.depth).subspan(std::size_t{side} * z, side),
                                [](float depth) { return depth <= WaterSheet::film; }))
          continue;
        Strip strip;
        for (int x = 0; x < side; ++x) {
          const int i = z * side + x;
          const int j = (i + side) % (side * side);
          const Color tone = tone_of(tile, i);
          if (tone.a == 0 && strip.tone.a == 0) continue;
          const float level = tile.bed[i] + tile.depth[i];
          const float fall =
              next != nullptr ? clamp(level - next->bed[j] - next->depth[j], 0, tile.depth[i]) : 0;
          if (tone != strip.tone || magnitude(level - strip.far.y + origin.y) > 0.01F) {
            paint_strip(strip, sheet.cell.y);
            strip = {origin + Vec3{low.x + static_cast<float>(x) * sheet.cell.x, level,
                                   low.y + static_cast<float>(z) * sheet.cell.y},
                     0, 0, tone};
          }
          strip.width += sheet.cell.x;
          strip.fall = greater(strip.fall, fall);
        }
        paint_strip(strip, sheet.cell.y);
      }
    }
    for (const WaterTile& tile : sheet.tiles) paint_weather(sheet, tile.at, origin);
  }

  void paint_ripple(const Ripple& ripple) const {
    const auto age = static_cast<float>(seconds_ - static_cast<double>(ripple.made) / time_.rate);
    if (age < 0) return;
    const float size = square_root(ripple.strength);
    const float left = 1 - age / Ripple::lasts;
    for (int ring = 0; ring < (size > 0.6F ? 3 : 1); ++ring)
      paint_ring(ripple.point, size * (0.3F + 1.1F * age - 0.3F * static_cast<float>(ring)),
                 0.8F * left);
    Random random = hash_random(ripple.made, static_cast<int>(ripple.point.x * 64));
    for (int bead = 0; bead < static_cast<int>(3 + 16 * ripple.strength); ++bead) {
      const Vec3 speed = random.within_bounds({{-1.1F, 1.2F, -0.6F}, {1.1F, 4, 0.6F}}) * size;
      const Vec3 way = speed * age + Vec3{speed.x * 0.25F, -4.9F * age * age, 0};
      if (way.y > 0)
        layer_.pen()
            .finished(PixelFinish::bare)
            .dot(ripple.point + way, mix(look_.foam, look_.shallow, random.unit() * 0.5F));
    }
  }

  void paint_tub(const Bounds& room, const TubWater& water) const {
    const WaterSheet& sheet = water.sheet;
    paint_sheet(sheet, room.min + Vec3{0, water.raised, 0});
    const Pen pen = layer_.pen().finished(PixelFinish::bare);
    const float front = room.max.z + Tub::glass;
    const Color glass = rgb(0xc8e8f0);
    const float pixel = 1 / layer_.projection().per_metre();
    for (int column = 0; column < static_cast<int>(room.size().x / pixel); ++column) {
      const float x = (static_cast<float>(column) + 0.5F) * pixel;
      const std::optional<LiquidColumn> here = sheet.at({x, room.size().z});
      const Vec3 foot{room.min.x + x, room.min.y, front};
      const Vec3 top = foot + Vec3{0, here ? here->level + water.raised : 0, 0};
      pen.line(top, {foot.x, room.max.y, front}, glass.faded(0.1F));
      if (!here) continue;
      pen.line(foot, top, [&](const Dab& dab) {
        const float down = top.y - dab.point.y;
        if (down < pixel) return look_.foam.faded(0.8F);
        return mix(rgb(0x58b0f0), look_.deep,
                   lesser(std::floor(down * 4 + dither_at(dab.pixel)) / 9, 1))
            .faded(0.62F);
      });
    }
    const Bounds outer{room.min - Vec3{Tub::glass, Tub::glass, 0},
                       room.max + Vec3{Tub::glass, 0, Tub::glass}};
    const auto corner = [&](int i) {
      return Vec3{(i & 1) != 0 ? outer.max.x : outer.min.x,
                  (i & 2) != 0 ? outer.max.y : outer.min.y,
                  (i & 4) != 0 ? outer.max.z : outer.min.z};
    };
    for (const auto& [from, to] : {std::pair(4, 6), {5, 7}, {6, 7}, {4, 5}, {2, 3}, {2, 6}, {3, 7}})
      pen.line(corner(from), corner(to), toned(glass, from == 2 ? -1.2F : 0));
    pen.box({outer.min, {outer.max.x, room.min.y, front - 0.01F}}, toned(glass, -2));
    pen.line({room.min.x + 0.2F, room.max.y - 0.6F, front},
             {room.min.x + 0.55F, room.max.y - 0.15F, front}, colors::white.faded(0.5F));
  }

 private:
  /// Cells side by side that look the same.
  struct Strip {
    Vec3 far;  ///< its left corner
    float width = 0;
    float fall = 0;  ///< to the water before it
    Color tone = colors::clear;
  };

  [[nodiscard]] Color tone_of(const WaterTile& tile, int i) const {
    const float dither = dithers_[i];
    if (!(tile.depth[i] > WaterSheet::film * (1 + 4 * dither))) return colors::clear;
    const bool foams = magnitude(tile.flow_x[i]) + magnitude(tile.flow_z[i]) > 0.8F + 2.5F * dither;
    return tones_[static_cast<int>(lesser(tile.depth[i] * 6, 4))][foams ? 1 : 0];
  }

  /// It reaches a little past its cells, and the bank cuts it to a smooth shore.
  void paint_strip(const Strip& strip, float length) const {
    if (strip.tone.a == 0) return;
    const Vec3 far = pen_.locate(strip.far + Vec3{0, 0.01F, 0});
    const Vec3 near = pen_.locate(strip.far + Vec3{strip.width, 0.01F, length});
    const Int2 low = pixel_holding(lesser(far.xy(), near.xy()) + Vec2{0.5F, 0.5F});
    const Int2 high = pixel_holding(greater(far.xy(), near.xy()) +
                                    Vec2{0.5F, 0.7F + strip.fall * pen_.projection().per_metre()});
    const float rows = greater(near.y - far.y, 0.01F);
    const PixelRect area = overlap_of({low, high - low}, pen_.visible());
    for (int y = area.corner.y; y < area.corner.y + area.size.y; ++y) {
      const float share = clamp((static_cast<float>(y) + 0.5F - far.y) / rows, 0, 1.3F);
      pen_.rectangle({{area.corner.x, y}, {area.size.x, 1}}, mix(far.z, near.z, share) - 0.02F,
                     strip.tone);
    }
  }

  /// Only on the water that is there.
  void mark(Int2 pixel, float depth, Color color) const {
    const Texel under = layer_.raster().at(pixel);
    if (under.finish() == PixelFinish::mirror && magnitude(under.depth() - depth) < 0.45F)
      pen_.put(pixel, under.depth(), color);
  }

  void paint_ring(Vec3 center, float radius, float strength) const {
    if (!(radius > 0)) return;
    const int steps =
        static_cast<int>(clamp_number(4 * radius * pen_.projection().per_metre(), 4, 200));
    const Vec2 step = direction(tau / static_cast<float>(steps));
    const Color near = mix(look_.shallow, look_.foam, strength);
    const Color far = mix(look_.shallow, look_.foam, strength / 2);
    Vec2 way{radius, 0};
    Int2 last;
    for (int i = 0; i < steps; ++i, way = step * way.x + perpendicular(step) * way.y) {
      const Vec3 at = pen_.locate(center + Vec3{way.x, 0, way.y});
      const Int2 pixel = pixel_holding(at.xy());
      if (pixel != std::exchange(last, pixel)) mark(pixel, at.z, way.y > 0 ? near : far);
    }
  }

  /// Rings of rain, and crests that run before the wind.
  void paint_weather(const WaterSheet& sheet, Int2 tile, Vec3 origin) const {
    const Rect area{to_vec2(tile) * sheet.cell * WaterTile::side,
                    to_vec2(tile + Int2{1, 1}) * sheet.cell * WaterTile::side};
    const float room = area.size().x * area.size().y;
    const auto each_mark = [&](int kind, float count, double life, const auto& paint) {
      for (int i = 0; i < static_cast<int>(lesser(count + 1, 64)); ++i) {
        const double cycle = seconds_ / life + hash_random(kind, tile.x, tile.y, i).unit();
        Random random =
            hash_random(kind, tile.x, tile.y, i, static_cast<std::int64_t>(std::floor(cycle)));
        const Vec2 point = random.within(area);
        if (!random.chance(count - static_cast<float>(i))) continue;
        const std::optional<LiquidColumn> column = sheet.at(point);
        if (column &&
            (sheet.walls == Int2{} || Rect{{}, to_vec2(sheet.walls) * sheet.cell}.contains(point)))
          paint(origin + Vec3{point.x, column->level, point.y},
                static_cast<float>(cycle - std::floor(cycle)));
      }
    };
    each_mark(0, rain_ * room * 1.2F, 0.6,
              [&](Vec3 point, float age) { paint_ring(point, 0.05F + 0.4F * age, 1 - age); });
    each_mark(
        1, room * lesser(0.3F + 0.2F * magnitude(wind_), 1.6F), 1.7, [&](Vec3 point, float age) {
          const float reach = age * (1 - age) * (0.6F + lesser(0.1F * magnitude(wind_), 0.8F));
          const Vec3 at = pen_.locate(point + Vec3{age * wind_ * 0.12F, 0, 0});
          const int half = static_cast<int>(reach * pen_.projection().per_metre());
          for (int x = -half; x < half; ++x)
            mark(pixel_holding(at.xy()) + Int2{x, 0}, at.z, crest_);
        });
  }

  PixelLayer& layer_;
  Pen pen_;
  WaterLook look_;
  Color crest_;
  Time time_;
  double seconds_;
  float wind_ = 0;
  float rain_ = 0;
  std::array<std::array<Color, 2>, 5> tones_;  ///< by depth: still, and foaming
  std::array<float, std::size_t{WaterTile::side} * WaterTile::side> dithers_{};
};

}  // namespace

void paint_water(PixelLayer& layer, const World& world, float fraction, const WaterLook& look) {
  const auto* water = world.resource<GroundWater>();
  if (water == nullptr) return;
  const ProfileZone zone("water.paint");
  const WaterPicture picture(layer, world, fraction, look);
  picture.paint_sheet(water->sheet, {});
  world.query<const Position, const Tub, const TubWater>().each(
      [&](const Position& at, const Tub& tub, const TubWater& held) {
        if (layer.sees(detail::room_of(tub, at))) picture.paint_tub(detail::room_of(tub, at), held);
      });
  for (const Ripple& ripple : water->ripples) picture.paint_ripple(ripple);
}

Painter water_painter(WaterLook look) {
  return [look](Painting& painting) {
    paint_water(painting.frame.pixels(), painting.current, painting.fraction, look);
  };
}

}  // namespace orrery
