// A Pen's settings, its blends, and its flat shapes.
#include <orrery/frame/pixels/pen.hpp>

#include <algorithm>
#include <bit>

#include <orrery/frame/detail/font.hpp>
#include <orrery/frame/pixels/detail/laying.hpp>

namespace orrery {

namespace {

/// Two channels at a time. Adding the high byte makes the shift a rounded division by 255.
Color premultiplied(Color color) {
  const auto word = std::bit_cast<std::uint32_t>(color);
  const auto scaled = [&](std::uint32_t pair) {
    const std::uint32_t product = pair * color.a + 0x800080;
    return (product + (product >> 8 & 0xff00ff)) >> 8 & 0xff00ff;
  };
  return std::bit_cast<Color>(scaled(word & 0xff00ff) | scaled(word >> 8 & 0xff) << 8 |
                              (word & 0xff000000));
}

}  // namespace

Pen Pen::moved(Vec3 metres) const {
  Pen pen = *this;
  if (!detail::is_finite_point(metres)) {
    pen.clip_ = {};
  } else if (projection_->widening() != 0) {
    pen.offset_ += metres;
  } else {
    const Vec3 way = projection_->project(metres) - projection_->project({});
    pen.shift_ = shift_ + detail::nearest_pixels(way.xy());
    pen.deeper_ += way.z;
  }
  return pen;
}

Pen Pen::shifted(Int2 pixels) const {
  Pen pen = *this;
  pen.shift_ = shift_ + pixels;
  return pen;
}

Pen Pen::tinted(Color tint) const {
  Pen pen = *this;
  pen.tint_ = tint_ * tint;
  return pen;
}

Pen Pen::clipped(const PixelRect& area) const {
  Pen pen = *this;
  pen.clip_ = overlap_of(clip_, {area.corner + shift_, area.size});
  return pen;
}

Pen Pen::glowing(float glow) const {
  Pen pen = *this;
  pen.glow_ = Texel::paint_of(colors::black, glow);
  return pen;
}

Pen Pen::facing(Vec3 way) const {
  Pen pen = *this;
  pen.facing_ = normalized(way);
  pen.surface_ = Texel::surface_of(pen.facing_, finish_);
  return pen;
}

Pen Pen::finished(PixelFinish finish) const {
  Pen pen = *this;
  pen.finish_ = finish;
  pen.surface_ = Texel::surface_of(facing_, finish);
  if (finish == PixelFinish::mirror) raster_->mirrors_ = true;
  return pen;
}

Pen Pen::blending(PenBlend blend, float reach) const {
  Pen pen = *this;
  pen.blend_ = blend;
  pen.reach_ = reach;
  return pen;
}

PixelRect Pen::begin(const PixelRect& area) const {
  const PixelRect part = raster_->touch(overlap_of({area.corner + shift_, area.size}, clip_));
  return {part.corner - shift_, part.size};
}

void Pen::lay_slowly(std::size_t index, Int2 pixel, std::uint32_t place, Color color,
                     std::uint32_t glow) const {
  if (color.a == 0) return;
  Texel& texel = raster_->texels_[index];
  if (blend_ == PenBlend::cover) {
    if (place > (texel.place | Texel::surface_bits)) return;
    if (!raster_->dithers_) {
      return raster_->blend_veil(
          index, {premultiplied(color), (place & ~Texel::surface_bits) | glow >> 24});
    }
    if (dither_at(pixel) * 255 < static_cast<float>(color.a))
      texel = {Texel::paint_of(color) | glow, place};
    return;
  }
  if (texel.empty() || !(magnitude(texel.depth() - Texel{0, place}.depth()) <= reach_)) return;
  const float share = static_cast<float>(color.a) / 255;
  const Color old = texel.color();
  if (blend_ == PenBlend::erase) {
    if (dither_at(pixel) < share) texel = {};
    return;
  }
  const auto sum = [](int a, int b) { return static_cast<std::uint8_t>(std::min(a + b, 255)); };
  if (blend_ == PenBlend::add)
    color = {sum(old.r, color.r), sum(old.g, color.g), sum(old.b, color.b)};
  if (blend_ == PenBlend::multiply) color = old * color;
  texel.paint =
      Texel::paint_of(mix(old, color, share), mix(texel.glow(), Texel{glow}.glow(), share));
  if (texel.emits()) raster_->rows_[pixel.y - raster_->area_.corner.y].emits = true;
}

void Pen::put(Int2 pixel, float depth, Color color) const {
  put_placed(pixel, Texel::depth_bits(depth + deeper_) | surface_, color);
}

void Pen::put(Int2 pixel, float depth, Color color, Vec3 facing) const {
  put_placed(pixel, Texel::depth_bits(depth + deeper_) | Texel::surface_of(facing, finish_), color);
}

void Pen::put_placed(Int2 pixel, std::uint32_t place, Color color) const {
  if (!holds(clip_, pixel + shift_)) return;
  if (!holds(raster_->painted_, pixel + shift_) &&
      raster_->touch({pixel + shift_, {1, 1}}).size.x == 0)
    return;
  lay(pixel, place, color, glow_);
}

void Pen::row(Int2 first, std::span<const Color> colors, std::span<const float> depths) const {
  const auto count =
      static_cast<int>(std::min({colors.size(), depths.size(), std::size_t{1} << 24}));
  const auto [from, size] = begin({first, {count, 1}});
  if (size.x <= 0 || size.y <= 0) return;
  const std::uint32_t surface = surface_;
  const std::size_t start = raster_->index_of(from + shift_);
  Texel* const texels = &raster_->texels_[start];
  const Color* const own = &colors[from.x - first.x];
  const float* const deep = &depths[from.x - first.x];
  const float deeper = deeper_;
  const std::uint32_t glow = glow_;
  if (tint_ != colors::white || blend_ != PenBlend::cover || raster_->dithers_) {
    for (int x = 0; x < size.x; ++x)
      lay(from + Int2{x, 0}, Texel::depth_bits(deep[x] + deeper) | surface, own[x], glow);
    return;
  }
  VeilTexel* veil = nullptr;
  bool painted = false;
  for (int x = 0; x < size.x; ++x) {
    const Color color = own[x];
    const std::uint32_t depth = Texel::depth_bits(deep[x] + deeper);
    if (color.a == 0 || depth > texels[x].place) continue;
    if (color.a == 255) {
      texels[x] = {(std::bit_cast<std::uint32_t>(color) & 0xffffff) | glow, depth | surface};
      painted = true;
    } else if (veil != nullptr && veil[x].place == Texel::nowhere) {
      veil[x] = {premultiplied(color), depth | glow >> 24};
    } else {
      raster_->blend_veil(start + x, {premultiplied(color), depth | glow >> 24});
      veil = &raster_->veil_[start];
    }
  }
  DepthRaster::Row& marks = raster_->rows_[from.y + shift_.y - raster_->area_.corner.y];
  marks.painted |= painted;
  marks.emits |= painted && Texel{glow}.emits();
}

void Pen::rectangle(const PixelRect& area, float depth, const Brush& brush) const {
  const auto [first, size] = begin(area);
  const std::uint32_t surface = surface_;
  const bool is_plain = !brush.function_ && brush.color_.a == 255 && tint_ == colors::white &&
                        blend_ == PenBlend::cover && size.x > 0;
  const Texel plain{Texel::paint_of(brush.color_) | glow_,
                    Texel::depth_bits(depth + deeper_) | surface};
  for (int y = first.y; y < first.y + size.y && is_plain; ++y) {
    for (Texel& texel :
         std::span(&raster_->texels_[raster_->index_of(Int2{first.x, y} + shift_)], size.x))
      texel = plain.place > (texel.place | Texel::surface_bits) ? texel : plain;
    DepthRaster::Row& marks = raster_->rows_[y + shift_.y - raster_->area_.corner.y];
    marks = {true, marks.emits || plain.emits()};
  }
  for (int y = first.y; y < first.y + size.y && !is_plain; ++y) {
    for (int x = first.x; x < first.x + size.x; ++x) lay({x, y}, depth, brush, facing_, surface);
  }
}

void Pen::dot(Vec3 point, Color color) const {
  const Vec3 at = locate(point);
  if (detail::is_finite_point(at) && projection_->spread_at(at.z) >= Projection::least_spread)
    put(pixel_holding(at.xy()), at.z, color);
}

void Pen::disc(Vec3 center, float radius, const Brush& brush) const {
  const Vec3 at = locate(center);
  const float reach = radius * projection_->pixels_per_metre(at.z);
  if (!detail::is_finite_point(at * reach) ||
      projection_->spread_at(at.z) < Projection::least_spread)
    return;
  const auto [first, size] =
      begin(detail::pixels_holding(at.xy() - Vec2{reach, reach}, at.xy() + Vec2{reach, reach}));
  const std::uint32_t surface = surface_;
  for (int y = first.y; y < first.y + size.y; ++y) {
    for (int x = first.x; x < first.x + size.x; ++x) {
      if (length(to_vec2({x, y}) + Vec2{0.5F, 0.5F} - at.xy()) <= reach)
        lay({x, y}, at.z, brush, facing_, surface);
    }
  }
}

namespace {

/// Where a box of that size begins, if its pivot is at the point.
std::optional<Int2> corner_about(const Projection& projection, Vec3 at, Int2 size, Vec2 pivot) {
  if (!detail::is_finite_point(at) || projection.spread_at(at.z) < Projection::least_spread)
    return std::nullopt;
  return detail::nearest_pixels(at.xy()) -
         pixel_holding(to_vec2(size) * Vec2{pivot.x, 1 - pivot.y});
}

}  // namespace

void Pen::sprite(const Image& picture, Vec3 point, Vec2 pivot, bool mirrored) const {
  const Vec3 at = locate(point);
  const std::optional<Int2> corner = corner_about(*projection_, at, picture.size(), pivot);
  if (!corner) return;
  const auto [first, size] = begin({*corner, picture.size()});
  const std::uint32_t place =
      Texel::depth_bits(at.z + deeper_) | Texel::surface_of(facing_, finish_);
  for (int y = first.y; y < first.y + size.y; ++y) {
    for (int x = first.x; x < first.x + size.x; ++x) {
      const int column = mirrored ? picture.width() - 1 - (x - corner->x) : x - corner->x;
      lay({x, y}, place, picture.at(column, y - corner->y), glow_);
    }
  }
}

void Pen::blit(const DepthRaster& source, Vec3 point) const {
  const Vec3 way = locate(point) - projection_->project({});
  if (!detail::is_finite_point(way)) return;
  if (&source == raster_) return blit(DepthRaster(source), point);
  raster_->mirrors_ = raster_->mirrors_ || source.mirrors_;
  const Int2 shift = detail::nearest_pixels(way.xy());

  const auto [first, size] = begin({source.painted_.corner + shift, source.painted_.size});
  const std::int64_t deeper =
      std::int64_t{Texel::depth_bits(way.z + deeper_)} - Texel::depth_bits(0);
  const auto deepened = [&](std::uint32_t place) {
    const std::int64_t depth = (place & ~Texel::surface_bits) + deeper;
    return static_cast<std::uint32_t>(std::clamp<std::int64_t>(depth, 0, 0xffffe000)) |
           (place & Texel::surface_bits);
  };
  const bool as_it_is =
      deeper == 0 && tint_ == colors::white && blend_ == PenBlend::cover && glow_ == 0;
  for (int y = first.y; y < first.y + size.y; ++y) {
    const std::size_t start = source.index_of(Int2{first.x, y} - shift);
    const Texel* from = &source.texels_[start];
    Texel* into = &raster_->texels_[raster_->index_of(Int2{first.x, y} + shift_)];
    const DepthRaster::Row given = source.rows_[y - shift.y - source.area_.corner.y];
    if (as_it_is && given.painted) {
      DepthRaster::Row& row = raster_->rows_[y + shift_.y - raster_->area_.corner.y];
      const bool is_bare = !row.painted;
      if (is_bare) std::copy_n(from, size.x, into);
      for (int x = 0; x < size.x && !is_bare; ++x) {
        const bool wins = from[x].place <= (into[x].place | Texel::surface_bits);
        into[x] = {wins ? from[x].paint : into[x].paint, wins ? from[x].place : into[x].place};
      }
      row = {true, row.emits || given.emits};
    }
    for (int x = 0; x < size.x && !as_it_is; ++x) {
      if (from[x].empty()) continue;
      lay({first.x + x, y}, deepened(from[x].place), from[x].color(),
          std::max(from[x].paint & 0xff000000, glow_));
    }
    for (int x = 0; x < size.x && source.veiled_; ++x) {
      const VeilTexel veil = source.veil_[start + x];
      if (veil.color.a == 0 || veil.place > (from[x].place | Texel::surface_bits)) continue;
      lay({first.x + x, y}, (deepened(veil.place) & ~Texel::surface_bits) | Texel::surface_of({}),
          straightened(veil.color), std::max(veil.place << 24, glow_));
    }
  }
}

Int2 Pen::text_size(std::string_view text) {
  Int2 size{0, detail::glyph_size.y - 1 - detail::line_advance};
  detail::each_text_line(text, [&](std::string_view line) {
    size = {std::max(size.x, detail::line_width(line)), size.y + detail::line_advance};
  });
  return size;
}

void Pen::text(std::string_view text, Vec3 point, const Brush& brush, Vec2 pivot,
               bool mirrored) const {
  static const Image sheet = detail::font_sheet();
  const Vec3 at = locate(point);
  const Int2 extent = text_size(text);
  const std::optional<Int2> corner = corner_about(*projection_, at, extent, pivot);
  if (!corner) return;
  const PixelRect area = begin({*corner, extent + Int2{0, 1}});
  const std::uint32_t surface = surface_;
  Int2 cell;
  detail::each_text_line(text, [&](std::string_view line) {
    cell.x = static_cast<int>(static_cast<float>(extent.x - detail::line_width(line)) * pivot.x);
    detail::each_glyph(line, [&](int glyph) {
      const auto [source, size] = detail::glyph_area(glyph);
      for (int i = 0; i < size.x * size.y; ++i) {
        const Int2 dot{i % size.x, i / size.x};
        const int column = cell.x + dot.x;
        const Int2 pixel =
            *corner + Int2{mirrored ? extent.x - 1 - column : column, cell.y + dot.y};
        if (holds(area, pixel) && sheet.at(source.x + dot.x, source.y + dot.y).a != 0)
          lay(pixel, at.z, brush, facing_, surface);
      }
      cell.x += detail::glyph_advance;
    });
    cell.y += detail::line_advance;
  });
}

}  // namespace orrery
