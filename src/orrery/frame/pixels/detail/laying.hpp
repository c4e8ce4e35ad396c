// How a Pen sets one pixel, for the files that hold its shapes.
#pragma once

#include <cmath>

#include <orrery/frame/pixels/pen.hpp>

namespace orrery {

inline void Pen::lay(Int2 pixel, std::uint32_t place, Color color, std::uint32_t glow) const {
  const Int2 target = pixel + shift_;
  const std::size_t index = raster_->index_of(target);
  if (tint_ != colors::white) color = color * tint_;
  if (color.a != 255 || blend_ != PenBlend::cover) [[unlikely]]
    return lay_slowly(index, target, place, color, glow);
  Texel& texel = raster_->texels_[index];
  if (place > (texel.place | Texel::surface_bits)) return;
  texel = {color.r | color.g << 8 | color.b << 16 | glow, place};
  DepthRaster::Row& row = raster_->rows_[target.y - raster_->area_.corner.y];
  row.painted = true;
  if (texel.emits()) row.emits = true;
}

inline void Pen::lay(Int2 pixel, float depth, const Brush& brush, Vec3 facing,
                     std::uint32_t surface) const {
  const std::uint32_t place = Texel::depth_bits(depth + deeper_) | surface;
  if (!brush.function_) return lay(pixel, place, brush.color_, glow_);
  const Texel& there = raster_->texels_[raster_->index_of(pixel + shift_)];
  if (blend_ == PenBlend::cover && place > (there.place | Texel::surface_bits)) return;
  const Vec3 point = projection_->point_at(to_vec2(pixel) + Vec2{0.5F, 0.5F}, depth) - offset_;
  lay(pixel, place, brush.function_({pixel, point, facing}), glow_);
}

namespace detail {

inline bool is_finite_point(Vec3 point) { return std::isfinite(point.x + point.y + point.z); }

/// The pixels that hold any of a box.
inline PixelRect pixels_holding(Vec2 low, Vec2 high) {
  const Int2 first = pixel_holding(low);
  return {first, pixel_holding(high) - first + Int2{1, 1}};
}

/// In pixels. It is everything for a box that reaches past the eye, and nothing for one behind it.
inline Rect box_as_seen(const Projection& projection, const Bounds& box) {
  Rect seen{{1e9F, 1e9F}, {-1e9F, -1e9F}};
  int behind = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const Vec3 at = projection.project({(corner % 2 == 1 ? box.max : box.min).x,
                                        (corner / 2 % 2 == 1 ? box.max : box.min).y,
                                        (corner >= 4 ? box.max : box.min).z});
    if (projection.spread_at(at.z) < Projection::least_spread) ++behind;
    seen = seen.joined({at.xy(), at.xy()});
  }
  return behind == 0  ? seen
         : behind < 8 ? Rect{{-1e9F, -1e9F}, {1e9F, 1e9F}}
                      : Rect{{1e9F, 1e9F}, {1e9F, 1e9F}};
}

/// Whole pixels, with a half rounded up.
inline Int2 nearest_pixels(Vec2 way) { return pixel_holding(way + Vec2{0.5F, 0.5F}); }

}  // namespace detail
}  // namespace orrery
