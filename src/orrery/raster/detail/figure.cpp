#include <orrery/raster/detail/figure.hpp>

#include <bit>

#include <orrery/frame/detail/quad.hpp>
#include <orrery/frame/detail/scanline.hpp>
#include <orrery/raster/detail/mesh_layer.hpp>
#include <orrery/raster/detail/pixel_picture.hpp>

namespace orrery::detail {
namespace {

/// Wider rows are drawn in pieces, which keeps the buffer on the stack and the steps precise.
constexpr int longest_run = 1024;

/// Room for a run's colours, which is not initialised.
class RunBuffer {
 public:
  Color* data() { return reinterpret_cast<Color*>(bytes_.data()); }

 private:
  alignas(64) std::array<std::byte, (longest_run + row_slack) * sizeof(Color)> bytes_;
};

/// A coordinate that changes steadily across the screen.
struct Gradient {
  Vec2 origin;  ///< where it is zero
  double per_x = 0;
  double per_y = 0;

  /// At a pixel's centre.
  [[nodiscard]] float at(int x, int y) const {
    return static_cast<float>((x + 0.5 - origin.x) * per_x + (y + 0.5 - origin.y) * per_y);
  }
};

/// Coordinates that run from zero at a figure's first corner to `extent` at the opposite one.
struct Mapping {
  Mapping(const Figure& figure, const Warp* warp_if_any, Vec2 size)
      : warp(warp_if_any), extent(size) {
    if (warp != nullptr) return;
    const Vec2 origin = figure.corners[0];
    const double across_x = double{figure.corners[1].x} - origin.x;
    const double across_y = double{figure.corners[1].y} - origin.y;
    const double down_x = double{figure.corners[3].x} - origin.x;
    const double down_y = double{figure.corners[3].y} - origin.y;
    const double area = across_x * down_y - across_y * down_x;
    if (area == 0) return;
    u = {origin, extent.x * down_y / area, -extent.x * down_x / area};
    v = {origin, -extent.y * across_y / area, extent.y * across_x / area};
  }
  [[nodiscard]] Walk from(int x, int y) const {
    if (warp != nullptr) return warped_from(x, y);
    return {{u.at(x, y), v.at(x, y)}, {static_cast<float>(u.per_x), static_cast<float>(v.per_x)}};
  }
  [[nodiscard]] Walk warped_from(int x, int y) const {
    const auto at = [&](const auto& row) {
      return row[0] * (x + 0.5) + row[1] * (y + 0.5) + row[2];
    };
    const double w = at(warp->w);
    if (w == 0) return {};
    const auto over_w = [&](double value) { return static_cast<float>(value / w); };
    return {{over_w(at(warp->u) * extent.x), over_w(at(warp->v) * extent.y)},
            {over_w(warp->u[0] * extent.x), over_w(warp->v[0] * extent.y)},
            over_w(warp->w[0])};
  }

  const Warp* warp;
  Vec2 extent;
  Gradient u;
  Gradient v;
};

bool is_upright(const Figure& figure) {
  const auto& [a, b, c, d] = figure.corners;
  return (a.y == b.y && b.x == c.x && c.y == d.y && d.x == a.x) ||
         (a.x == b.x && b.y == c.y && c.x == d.x && d.y == a.y);
}

/// The pixels of a row that a figure covers, from `x` up to `y`.
Int2 covered(const Figure& figure, int row) {
  const auto [left, right] = crossings_of(figure.corners, row);
  return {first_pixel(left, figure.end.x), first_pixel(right, figure.end.x)};
}

/// The part of a picture that one call draws in.
struct Band {
  const Figure& figure;
  const Warp* warp;
  int top;
  int bottom;
  Image& picture;

  /// The figure's sides, for a shape that is measured in pixels.
  [[nodiscard]] Vec2 extent() const {
    if (warp != nullptr) return warp->extent;
    return {length(figure.corners[1] - figure.corners[0]),
            length(figure.corners[3] - figure.corners[0])};
  }
  /// Calls `visit(pixels, x, y, count)` for each covered run.
  void each_run(const auto& visit) const {
    const bool upright = is_upright(figure);
    for (int start = figure.first.x; start < figure.end.x; start += longest_run) {
      const int limit = std::min(start + longest_run, figure.end.x);
      for (int y = top; y < bottom; ++y) {
        const Int2 row = upright ? Int2{start, limit} : covered(figure, y);
        const int x = std::max(row.x, start);
        const int count = std::min(row.y, limit) - x;
        if (count <= 0) continue;
        if (figure.meshes == nullptr) {
          visit(&picture.at(x, y), x, y, count);
        } else {
          each_run_in_front(x, x + count, y, visit);
        }
      }
    }
  }
  void each_run_in_front(int x, int end, int y,
                         FunctionRef<void(Color*, int, int, int)> visit) const {
    const auto [layer, pixels, origin] = *figure.meshes;
    const float* depths =
        layer != nullptr ? &layer->depths[(y - origin.y) * layer->size.x] : nullptr;
    const std::array<double, 3> plane =
        warp != nullptr ? warp->depth : std::array<double, 3>{0, 0, figure.depth};
    const auto shows = [&](int at) {
      const double depth = plane[0] * (at + 0.5) + plane[1] * (y + 0.5) + plane[2];
      return (depths == nullptr || depth <= depths[at - origin.x] + mesh_depth_slack) &&
             (pixels == nullptr || depth <= pixels->depth_at(Int2{at, y} - origin));
    };
    for (; x < end; ++x) {
      const int first = x;
      while (x < end && shows(x)) ++x;
      if (x > first) visit(&picture.at(first, y), first, y, x - first);
    }
  }
};

void draw_plain(const Band& band, Color color) {
  if (color.a == 255) {
    band.each_run([&](Color* pixels, int, int, int count) { fill_row(pixels, count, color); });
    return;
  }
  RunBuffer run;
  fill_row(run.data(), std::min(band.figure.end.x - band.figure.first.x, longest_run), color);
  band.each_run([&](Color* pixels, int, int, int count) {
    blend_row(pixels, run.data(), count, colors::white);
  });
}

void draw_capsule(const Band& band) {
  const Figure& figure = band.figure;
  const Vec2 extent = band.extent();
  const Capsule capsule{extent / 2, greater(extent.x - extent.y, 0) / 2, extent.y / 2 - 1,
                        std::bit_cast<float>(figure.detail)};
  const Mapping mapping(figure, band.warp, extent);
  RunBuffer run;
  band.each_run([&](Color* pixels, int x, int y, int count) {
    capsule_row(run.data(), count, capsule, mapping.from(x, y));
    blend_row(pixels, run.data(), count, figure.tint);
  });
}

void draw_rounded(const Band& band) {
  const Figure& figure = band.figure;
  const Vec2 extent = band.extent();
  const Rounding rounding = Rounding::unpacked(figure.detail);
  const float rim = rounding.margin() + rounding.radius;
  const RoundedBox box{extent / 2, extent / 2 - Vec2{rim, rim}, rounding};
  const Mapping mapping(figure, band.warp, extent);
  RunBuffer run;
  band.each_run([&](Color* pixels, int x, int y, int count) {
    rounded_row(run.data(), count, box, mapping.from(x, y));
    blend_row(pixels, run.data(), count, figure.tint);
  });
}

void sample_row(Color* into, int count, const Texels& texels, Filter filter, const Walk& walk) {
  (filter == Filter::smooth ? smooth_row : nearest_row)(into, count, texels, walk);
}

void draw_shaded(const Band& band, const Texels& texels, Filter filter) {
  const Mapping mapping(band.figure, band.warp, {1, 1});
  const auto picture = [&](Vec2 uv) {
    std::array<Color, 1 + row_slack> sample;
    const Vec2 inside = lesser(greater(Vec2{}, uv), Vec2{1, 1});  // NaN too
    sample_row(sample.data(), 1, texels, filter, {inside * to_vec2(texels.size)});
    return sample[0];
  };
  RunBuffer run;
  band.each_run([&](Color* pixels, int x, int y, int count) {
    for (int i = 0; i < count; ++i) {
      run.data()[i] =
          band.figure.shade({mapping.from(x + i, y).start, to_vec2({x + i, y}) + Vec2{0.5F, 0.5F},
                             *band.figure.parameters, picture});
    }
    blend_row(pixels, run.data(), count, band.figure.tint);
  });
}

void draw_picture(const Band& band, const Texels& texels, Filter filter, bool opaque) {
  const Figure& figure = band.figure;
  const Mapping mapping(figure, band.warp, to_vec2(texels.size));
  const bool replaces = opaque && figure.tint == colors::white;
  // Enlarged pixel art repeats each row, which is then sampled only once.
  const bool repeats = band.warp == nullptr && figure.meshes == nullptr &&
                       filter == Filter::nearest && mapping.u.per_y == 0 && mapping.v.per_x == 0 &&
                       is_upright(figure);
  RunBuffer run;
  Int2 sampled{-1, -1};  // the screen column and texel row that `run` holds
  band.each_run([&](Color* pixels, int x, int y, int count) {
    const Walk walk = mapping.from(x, y);
    const Color* colors = run.data();
    if (repeats) {
      const Int2 texel = nearest_texel(texels, walk.start);
      if (mapping.u.per_x == 1 && texel.x + count <= texels.size.x) {
        colors = texels.first + texel.y * texels.stride + texel.x;
      } else if (sampled != Int2{x, texel.y}) {
        nearest_row(run.data(), count, texels, walk);
        sampled = {x, texel.y};
      }
    } else {
      sample_row(run.data(), count, texels, filter, walk);
    }
    if (replaces) {
      std::copy_n(colors, count, pixels);
    } else {
      blend_row(pixels, colors, count, figure.tint);
    }
  });
}

}  // namespace

void draw_figure(const Figure& figure, std::span<const Warp> warps, const Atlas& atlas, int top,
                 int bottom, Image& picture) {
  const Band band{figure, figure.warp < 0 ? nullptr : &warps[figure.warp],
                  std::max(top, figure.first.y), std::min(bottom, figure.end.y), picture};
  if (figure.source == Figure::mesh_layer) {
    const auto [layer, pixels, origin] = *figure.meshes;
    const Int2 first{figure.first.x, band.top};
    const Int2 end{figure.end.x, band.bottom};
    if (layer != nullptr) layer->lay(picture, origin, first, end);
    if (pixels != nullptr)
      pixels->lay(picture, origin, first, end, layer != nullptr ? layer->depths.data() : nullptr);
    return;
  }
  if (figure.source == Quad::triangle) return draw_plain(band, figure.tint);
  if (figure.source == Quad::capsule) return draw_capsule(band);
  if (figure.source == Quad::rounded) return draw_rounded(band);
  const Atlas::Region& region = atlas.regions()[figure.source];
  const Atlas::Sheet& sheet = atlas.sheets()[region.sheet];
  const int stride = sheet.image.width();
  const Texels texels{&sheet.image.pixels()[region.area.corner.y * stride + region.area.corner.x],
                      stride, region.area.size};
  if (figure.shade != nullptr) return draw_shaded(band, texels, region.filter);
  if (texels.size == Int2{1, 1}) return draw_plain(band, *texels.first * figure.tint);
  draw_picture(band, texels, region.filter, sheet.opaque);
}

}  // namespace orrery::detail
