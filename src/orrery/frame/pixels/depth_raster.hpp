// A depth raster: pixels that know how far away they are, so that painting needs no order. Paint in
// one with a Pen. The one that a Frame shows is in layer.hpp.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include <orrery/frame/image.hpp>
#include <orrery/frame/pixels/texel.hpp>

namespace orrery {

/// The pixels that both hold. Its size is zero if there are none.
constexpr PixelRect overlap_of(const PixelRect& a, const PixelRect& b) {
  const Int2 first{std::max(a.corner.x, b.corner.x), std::max(a.corner.y, b.corner.y)};
  const Int2 a_end = a.corner + a.size;
  const Int2 b_end = b.corner + b.size;
  const Int2 size = Int2{std::min(a_end.x, b_end.x), std::min(a_end.y, b_end.y)} - first;
  return size.x > 0 && size.y > 0 ? PixelRect{first, size} : PixelRect{};
}
constexpr bool holds(const PixelRect& area, Int2 pixel) {
  return static_cast<unsigned>(pixel.x - area.corner.x) < static_cast<unsigned>(area.size.x) &&
         static_cast<unsigned>(pixel.y - area.corner.y) < static_cast<unsigned>(area.size.y);
}

/// It covers an area of a Projection's pixels, which may begin anywhere.
class DepthRaster {
 public:
  static constexpr int longest_side = 4096;

  DepthRaster() = default;
  explicit DepthRaster(const PixelRect& area) { reset(area); }

  /// Empties it, and keeps its memory.
  void reset(const PixelRect& area);

  [[nodiscard]] const PixelRect& area() const { return area_; }
  /// Empty outside the area.
  [[nodiscard]] Texel at(Int2 pixel) const {
    return holds(area_, pixel) ? texels_[index_of(pixel)] : Texel{};
  }
  [[nodiscard]] VeilTexel veil_at(Int2 pixel) const {
    return veiled_ && holds(area_, pixel) ? veil_[index_of(pixel)] : VeilTexel{};
  }
  [[nodiscard]] std::optional<float> depth_at(Int2 pixel) const {
    return at(pixel).empty() ? std::nullopt : std::optional(at(pixel).depth());
  }
  /// Its colours with no light on them, under the translucent layer.
  [[nodiscard]] Image picture() const;

  // For renderers.
  /// Texels from one row to the next: the width, rounded up to a multiple of 8.
  [[nodiscard]] int stride() const { return stride_; }
  [[nodiscard]] std::span<const Texel> texels() const { return texels_; }
  /// Empty until something translucent is painted.
  [[nodiscard]] std::span<const VeilTexel> veil() const {
    return veiled_ ? veil_ : std::span<const VeilTexel>();
  }
  /// Whether anything in that row, counted from the top, may give light.
  [[nodiscard]] bool row_emits(int row) const { return rows_[row].emits; }
  void copy_to(std::vector<Texel>& target) const;

  [[nodiscard]] bool may_have_mirrors() const { return mirrors_; }

 private:
  friend class Pen;
  friend class PosedPainting;

  struct Row {
    bool painted = false;
    bool emits = false;
  };

  [[nodiscard]] std::size_t index_of(Int2 pixel) const {
    return static_cast<std::size_t>(pixel.y - area_.corner.y) * stride_ + pixel.x - area_.corner.x;
  }
  void blend_veil(std::size_t index, VeilTexel given);
  /// Widens `painted_`, and gives the part of `area` that it holds.
  PixelRect touch(const PixelRect& area);

  PixelRect area_;
  int stride_ = 0;
  std::vector<Texel> texels_;
  std::vector<VeilTexel> veil_;
  std::vector<Row> rows_;
  std::vector<Texel> empty_row_;
  PixelRect painted_;  ///< nothing is outside it
  bool veiled_ = false;
  bool mirrors_ = false;
  bool dithers_ = false;  ///< what is translucent, in place of keeping a veil
};

}  // namespace orrery
