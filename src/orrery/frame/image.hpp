// Pictures in memory, and enough to draw a sprite in code. For files, see image_file.hpp.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include <orrery/core/color.hpp>
#include <orrery/core/vector.hpp>

namespace orrery {

/// A rectangle of whole pixels, from an image's top left corner.
struct PixelRect {
  Int2 corner;
  Int2 size;

  friend constexpr bool operator==(const PixelRect&, const PixelRect&) = default;
};

/// `top` laid over `bottom`, both with straight alpha. Over a clear pixel it is `top` exactly.
Color over(Color top, Color bottom);
/// From premultiplied alpha.
Color straightened(Color color);

/// Rows of RGBA pixels with straight alpha. X runs right and Y runs down.
class Image {
 public:
  static constexpr int longest_side = 32768;

  Image() = default;
  explicit Image(Int2 size, Color color = colors::clear);

  [[nodiscard]] Int2 size() const { return size_; }
  [[nodiscard]] int width() const { return size_.x; }
  [[nodiscard]] int height() const { return size_.y; }
  [[nodiscard]] bool empty() const { return pixels_.empty(); }
  [[nodiscard]] bool contains(const PixelRect& area) const;

  /// A pixel outside the image stops the program.
  Color& at(int x, int y) { return pixels_[index(x, y)]; }
  [[nodiscard]] Color at(int x, int y) const { return pixels_[index(x, y)]; }
  /// All rows, from the top, with no gaps.
  std::span<Color> pixels() { return pixels_; }
  [[nodiscard]] std::span<const Color> pixels() const { return pixels_; }
  [[nodiscard]] Image cropped(const PixelRect& area) const;

  /// Replaces every pixel.
  Image& fill(Color color);
  // These blend over what is there, and leave out whatever falls outside.
  Image& rectangle(const PixelRect& area, Color color);
  /// Covers the pixels whose centres are inside. The first pixel's centre is {0.5, 0.5}.
  Image& disc(Vec2 center, float radius, Color color);
  Image& paste(const Image& other, Int2 corner);

  friend bool operator==(const Image&, const Image&) = default;

 private:
  [[nodiscard]] std::size_t index(int x, int y) const {
    if (x < 0 || y < 0 || x >= size_.x || y >= size_.y) [[unlikely]]
      stop_outside(x, y);
    return static_cast<std::size_t>(y) * size_.x + x;
  }
  [[noreturn]] void stop_outside(int x, int y) const;

  Int2 size_;
  std::vector<Color> pixels_;
};

/// What a letter of pixel art stands for.
struct Swatch {
  char letter = 0;
  Color color;
};

/// One pixel for each letter. A space or a full stop is clear, and so is the rest of a short row.
///
///     pixel_art({".##.",
///                "#oo#",
///                ".##."}, {{'#', rgb(0x7a4a00)}, {'o', rgb(0xffd23c)}})
Image pixel_art(std::span<const std::string_view> rows, std::span<const Swatch> palette);
Image pixel_art(std::initializer_list<std::string_view> rows,
                std::initializer_list<Swatch> palette);

}  // namespace orrery
