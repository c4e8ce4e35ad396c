#include <orrery/frame/image.hpp>

#include <algorithm>
#include <cstdint>

#include <orrery/core/result.hpp>

namespace orrery {
namespace {

/// Calls `visit(x, y)` for each pixel of `area` that lies in an image of that size.
void each_pixel_within(Int2 size, const PixelRect& area, const auto& visit) {
  const auto right = std::min<std::int64_t>(std::int64_t{area.corner.x} + area.size.x, size.x);
  const auto bottom = std::min<std::int64_t>(std::int64_t{area.corner.y} + area.size.y, size.y);
  for (int y = std::max(area.corner.y, 0); y < bottom; ++y) {
    for (int x = std::max(area.corner.x, 0); x < right; ++x) visit(x, y);
  }
}

}  // namespace

Color straightened(Color color) {
  if (color.a == 0) return colors::clear;
  const auto channel = [&](int value) {
    return static_cast<std::uint8_t>(std::min((value * 255 + color.a / 2) / color.a, 255));
  };
  return {channel(color.r), channel(color.g), channel(color.b), color.a};
}

Color over(Color top, Color bottom) {
  if (top.a == 0) return bottom;
  const int above = top.a * 255;
  const int below = bottom.a * (255 - top.a);
  const int both = above + below;
  const auto channel = [&](int upper, int lower) {
    return static_cast<std::uint8_t>((upper * above + lower * below + both / 2) / both);
  };
  return {channel(top.r, bottom.r), channel(top.g, bottom.g), channel(top.b, bottom.b),
          static_cast<std::uint8_t>((both + 127) / 255)};
}

Image::Image(Int2 size, Color color) : size_(size) {
  if (size.x < 0 || size.y < 0 || size.x > longest_side || size.y > longest_side) {
    stop("an Image cannot be {}x{}: each side is from 0 to {}.", size.x, size.y, longest_side);
  }
  pixels_.assign(static_cast<std::size_t>(size.x) * size.y, color);
}

void Image::stop_outside(int x, int y) const {
  stop("pixel ({}, {}) is outside an image of {}x{}.", x, y, size_.x, size_.y);
}

bool Image::contains(const PixelRect& area) const {
  return area.corner.x >= 0 && area.corner.y >= 0 && area.size.x >= 0 && area.size.y >= 0 &&
         area.size.x <= size_.x - area.corner.x && area.size.y <= size_.y - area.corner.y;
}

Image Image::cropped(const PixelRect& area) const {
  Image part(area.size);
  each_pixel_within(
      size_, area, [&](int x, int y) { part.at(x - area.corner.x, y - area.corner.y) = at(x, y); });
  return part;
}

Image& Image::fill(Color color) {
  std::ranges::fill(pixels_, color);
  return *this;
}

Image& Image::rectangle(const PixelRect& area, Color color) {
  each_pixel_within(size_, area, [&](int x, int y) { at(x, y) = over(color, at(x, y)); });
  return *this;
}

Image& Image::disc(Vec2 center, float radius, Color color) {
  const auto pixel = [](float place) {
    return static_cast<int>(lesser(greater(0, place), longest_side));
  };
  const Int2 first{pixel(center.x - radius), pixel(center.y - radius)};
  const Int2 end{pixel(center.x + radius) + 1, pixel(center.y + radius) + 1};
  each_pixel_within(size_, {first, end - first}, [&](int x, int y) {
    const Vec2 away = to_vec2({x, y}) + Vec2{0.5F, 0.5F} - center;
    if (dot(away, away) < radius * radius) at(x, y) = over(color, at(x, y));
  });
  return *this;
}

Image& Image::paste(const Image& other, Int2 corner) {
  if (&other == this) return paste(Image(other), corner);
  each_pixel_within(size_, {corner, other.size()}, [&](int x, int y) {
    at(x, y) = over(other.at(x - corner.x, y - corner.y), at(x, y));
  });
  return *this;
}

Image pixel_art(std::span<const std::string_view> rows, std::span<const Swatch> palette) {
  std::size_t width = 0;
  for (const std::string_view row : rows) width = std::max(width, row.size());
  Image image({static_cast<int>(width), static_cast<int>(rows.size())});
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < std::ssize(rows[y]); ++x) {
      const char letter = rows[y][x];
      const auto swatch = std::ranges::find(palette, letter, &Swatch::letter);
      if (swatch != palette.end()) {
        image.at(x, y) = swatch->color;
      } else if (letter != ' ' && letter != '.') {
        stop("pixel_art: '{}' in row {}, column {} is not in the palette.", letter, y + 1, x + 1);
      }
    }
  }
  return image;
}

Image pixel_art(std::initializer_list<std::string_view> rows,
                std::initializer_list<Swatch> palette) {
  return pixel_art(std::span(rows), std::span(palette));
}

}  // namespace orrery
