#include <orrery/plugins/water/paint.hpp>

#include <cmath>

#include <orrery/core/random.hpp>
#include <orrery/core/trace.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/plugins/decals/paint.hpp>
#include <orrery/plugins/water/detail/basins.hpp>
#include <orrery/plugins/weather/winds.hpp>

namespace orrery {
namespace {

class WaterPicture {
 public:
  WaterPicture(PixelLayer& layer, const World& world, float fraction, const WaterStyle& look)
      : layer_(layer),
        raster_(layer.raster()),
        pen_(layer.pen().facing({0, 1, 0}).finished(PixelFinish::mirror)),
        look_(look),
        crest_(mix(look.shallow, look.foam, 0.55F)),
        time_(*world.resource<Time>()),
        seconds_(time_.seconds() + (fraction - 1) * time_.dt()) {
    const WeatherAir air(world);
    wind_ = air.wind({0, 1, 0}).x;
    rain_ = air.rain();
    for (std::size_t i = 0; i < 5; ++i) {
      const Color still = mix(look.shallow, look.deep, static_cast<float>(i) / 4);
      tones_[1 + 2 * i] = still;
      tones_[2 + 2 * i] = mix(still, look.foam, 0.7F);
    }
    for (int i = 0; i < std::ssize(dithers_); ++i)
      dithers_[i] = dither_at({i % WaterTile::side, i / WaterTile::side});
    layer.weather.ripples =
        greater(layer.weather.ripples, 0.6F + lesser(0.2F * magnitude(wind_), 1.5F) + rain_);
    layer.weather.seconds = seconds_;
  }

  void paint_sheet(const WaterSheet& sheet, Vec3 origin) const {
    std::vector<Face> faces;
    for (const WaterTile& tile : sheet.tiles) {
      const Vec2 low = to_vec2(tile.at) * sheet.cell * side;
      const Vec2 high = low + sheet.cell * side;
      const float bed = sheet.walls == Int2{} ? tile.bed[0] : 0;
      if (!layer_.sees({origin + Vec3{low.x, bed - 4, low.y},
                        origin + Vec3{high.x, bed + tile.depth[0] + 4, high.y}}))
        continue;
      if (!faces.empty() && faces.back().tile + Int2{1, 0} != tile.at) {
        paint_faces(faces, sheet.cell, origin);
        faces.clear();
      }
      faces.push_back(face_of(tile, sheet.find(tile.at + Int2{0, 1})));
    }
    paint_faces(faces, sheet.cell, origin);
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
      const float tint = random.unit() * 0.5F;
      if (way.y > 0)
        layer_.pen()
            .finished(PixelFinish::bare)
            .dot(ripple.point + way, mix(look_.foam, look_.shallow, tint));
    }
  }

  void paint_tub(const Bounds& room, const TubWater& water) const {
    const WaterSheet& sheet = water.sheet;
    paint_sheet(sheet, room.min + Vec3{0, water.raised, 0});
    const Pen pen = layer_.pen().finished(PixelFinish::bare);
    const float front = room.max.z + Tub::glass;
    const Color glass = rgb(0xc8e8f0);
    const float pixel = 1 / layer_.projection().pixels_per_metre();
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

  /// All on its front.
  void paint_scars(const Bounds& room, Vec3 origin, const Scars& scars) const {
    const float front = room.max.z + Tub::glass + 0.01F;
    const Pen pen = layer_.pen().finished(PixelFinish::bare);
    const Int2 low = pixel_holding(pen.locate({room.min.x, room.max.y, front}).xy());
    const Int2 high = pixel_holding(pen.locate({room.max.x, room.min.y, front}).xy());
    for (Decal decal : scars.decals) {
      decal.at = to_vec3((origin + decal.at).xy(), front);
      paint_decal(pen.clipped({low, high - low}), decal, decal.opacity(time_), DecalSurface::glass);
    }
  }

 private:
  static constexpr int side = WaterTile::side;
  static constexpr int cells = side * side;

  /// How a tile's cells look.
  struct Face {
    Int2 tile;
    std::array<int, cells> tones;  ///< 0 for none
    WaterTile::Cells levels;
    WaterTile::Cells falls;  ///< to the water before each
  };

  /// Cells side by side that look the same.
  struct Strip {
    Vec3 far;  ///< its left corner
    float width = 0;
    float fall = 0;
    int tone = 0;
  };

  [[nodiscard]] Face face_of(const WaterTile& tile, const WaterTile* before) const {
    Face face;
    face.tile = tile.at;
    for (int i = 0; i < cells; ++i) {
      const int foams = static_cast<int>(magnitude(tile.flow_x[i]) + magnitude(tile.flow_z[i]) >
                                         0.8F + 2.5F * dithers_[i]);
      const int wet = static_cast<int>(tile.depth[i] > WaterSheet::film * (1 + 4 * dithers_[i]));
      const int deep = static_cast<int>(clamp_number(tile.depth[i] * 6, 0, 4));
      face.tones[i] = -wet & (1 + 2 * deep + foams);
      face.levels[i] = tile.bed[i] + tile.depth[i];
    }
    for (int i = 0; i < cells - side; ++i) face.falls[i] = face.levels[i] - face.levels[i + side];
    for (int x = 0, i = cells - side; x < side; ++x, ++i)
      face.falls[i] = before != nullptr ? face.levels[i] - before->bed[x] - before->depth[x] : 0;
    for (int i = 0; i < cells; ++i) face.falls[i] = lesser(face.falls[i], tile.depth[i]);
    return face;
  }

  /// Of tiles that lie side by side.
  void paint_faces(std::span<const Face> faces, Vec2 cell, Vec3 origin) const {
    for (int z = 0; z < side; ++z) {
      Strip strip;
      for (const Face& face : faces) {
        for (int x = 0, i = z * side; x < side; ++x, ++i) {
          const float level = face.levels[i] + origin.y;
          if (face.tones[i] != strip.tone ||
              (strip.tone != 0 && magnitude(level - strip.far.y) > 0.01F)) {
            if (strip.tone != 0) paint_strip(strip, cell.y);
            const Vec2 corner = to_vec2({face.tile.x * side + x, face.tile.y * side + z}) * cell;
            strip = {{origin.x + corner.x, level, origin.z + corner.y}, 0, 0, face.tones[i]};
          }
          strip.width += cell.x;
          strip.fall = greater(strip.fall, face.falls[i]);
        }
      }
      if (strip.tone != 0) paint_strip(strip, cell.y);
    }
  }

  /// It reaches a little past its cells, and the bank cuts it to a smooth shore.
  void paint_strip(const Strip& strip, float length) const {
    const Vec3 far = pen_.locate(strip.far + Vec3{0, 0.01F, 0});
    const Vec3 near = pen_.locate(strip.far + Vec3{strip.width, 0.01F, length});
    const Int2 low = pixel_holding(lesser(far.xy(), near.xy()) + Vec2{0.5F, 0.5F});
    const Int2 high =
        pixel_holding(greater(far.xy(), near.xy()) +
                      Vec2{0.5F, 0.7F + strip.fall * pen_.projection().pixels_per_metre()});
    const float rows = greater(near.y - far.y, 0.01F);
    const auto [first, size] = pen_.visible();
    const Brush brush = tones_[strip.tone];
    for (int y = std::max(low.y, first.y); y < std::min(high.y, first.y + size.y); ++y) {
      const float share = clamp((static_cast<float>(y) + 0.5F - far.y) / rows, 0, 1.3F);
      pen_.rectangle({{low.x, y}, {high.x - low.x, 1}}, mix(far.z, near.z, share) - 0.02F, brush);
    }
  }

  /// Only on the water that is there.
  void mark(Int2 pixel, float depth, Color color) const {
    const Texel under = raster_.at(pixel);
    if (under.finish() == PixelFinish::mirror && magnitude(under.depth() - depth) < 0.45F)
      pen_.put(pixel, under.depth(), color);
  }

  void paint_ring(Vec3 center, float radius, float strength) const {
    if (!(radius > 0)) return;
    const int steps =
        static_cast<int>(clamp_number(4 * radius * pen_.projection().pixels_per_metre(), 4, 200));
    const Vec2 step = direction(tau / static_cast<float>(steps));
    const Color near = mix(look_.shallow, look_.foam, strength);
    const Color far = mix(look_.shallow, look_.foam, strength / 2);
    const Vec3 middle = pen_.locate(center);
    const Vec3 across = pen_.locate(center + Vec3{radius, 0, 0}) - middle;
    const Vec3 forward = pen_.locate(center + Vec3{0, 0, radius}) - middle;
    Vec2 way{1, 0};
    Int2 last;
    for (int i = 0; i < steps; ++i, way = step * way.x + perpendicular(step) * way.y) {
      const Vec3 at = middle + across * way.x + forward * way.y;
      const Int2 pixel = pixel_holding(at.xy());
      if (pixel != std::exchange(last, pixel)) mark(pixel, at.z, way.y > 0 ? near : far);
    }
  }

  /// Rings of rain, and crests that run before the wind.
  void paint_weather(const WaterSheet& sheet, Int2 tile, Vec3 origin) const {
    const Rect area{to_vec2(tile) * sheet.cell * WaterTile::side,
                    to_vec2(tile + Int2{1, 1}) * sheet.cell * WaterTile::side};
    const float room = area.size().x * area.size().y;
    const std::uint64_t tile_seed = hash_random(tile.x, tile.y).state;
    const auto each_mark = [&](int kind, float count, double life, const auto& paint) {
      for (int i = 0; i < static_cast<int>(lesser(count + 1, 64)); ++i) {
        Random own = hash_random(tile_seed, 2 * i + kind);
        const double cycle = (seconds_ + 1) / life + own.unit();
        const auto whole = static_cast<std::int64_t>(cycle);
        Random random = hash_random(own.state, whole);
        const Vec2 point = random.within(area);
        if (!random.chance(count - static_cast<float>(i))) continue;
        const std::optional<LiquidColumn> column = sheet.at(point);
        if (column &&
            (sheet.walls == Int2{} || Rect{{}, to_vec2(sheet.walls) * sheet.cell}.contains(point)))
          paint(origin + Vec3{point.x, column->level, point.y},
                static_cast<float>(cycle - static_cast<double>(whole)));
      }
    };
    each_mark(0, rain_ * room * 1.2F, 0.6,
              [&](Vec3 point, float age) { paint_ring(point, 0.05F + 0.4F * age, 1 - age); });
    each_mark(
        1, room * lesser(0.3F + 0.2F * magnitude(wind_), 1.6F), 1.7, [&](Vec3 point, float age) {
          const float reach = age * (1 - age) * (0.6F + lesser(0.1F * magnitude(wind_), 0.8F));
          const Vec3 at = pen_.locate(point + Vec3{age * wind_ * 0.12F, 0, 0});
          const int half = static_cast<int>(reach * pen_.projection().pixels_per_metre());
          const Int2 middle = pixel_holding(at.xy());
          for (int x = -half; x < half; ++x) mark(middle + Int2{x, 0}, at.z, crest_);
        });
  }

  PixelLayer& layer_;
  const DepthRaster& raster_;
  Pen pen_;
  WaterStyle look_;
  Color crest_;
  Time time_;
  double seconds_;
  float wind_ = 0;
  float rain_ = 0;
  std::array<Color, 11> tones_;  ///< none, and then by depth: still, and foaming
  WaterTile::Cells dithers_{};
};

}  // namespace

void paint_water(PixelLayer& layer, const World& world, float fraction, const WaterStyle& look) {
  const auto* water = world.resource<GroundWater>();
  if (water == nullptr) return;
  const ProfileZone zone("water.paint");
  const WaterPicture picture(layer, world, fraction, look);
  picture.paint_sheet(water->sheet, {});
  world.query<const Position, const Tub, const TubWater, Optional<const Scars>>().each(
      [&](const Position& at, const Tub& tub, const TubWater& held, const Scars* scars) {
        const Bounds room = detail::room_of(tub, at);
        if (!layer.sees(room)) return;
        picture.paint_tub(room, held);
        if (scars != nullptr) picture.paint_scars(room, at.xyz(), *scars);
      });
  for (const Ripple& ripple : water->ripples) picture.paint_ripple(ripple);
}

Painter water_painter(WaterStyle look) {
  return [look](Painting& painting) {
    paint_water(painting.frame.pixels(), painting.current, painting.fraction, look);
  };
}

}  // namespace orrery
