// A Pen paints in a DepthRaster. The nearer pixel wins, and of equals the later. A colour that is
// not opaque goes to the translucent layer. A pen is a small value: each setting gives a new one.
//
//     const Pen pen = layer.pen().moved(house);
//     pen.box({{0, 0, -4}, {6, 3, 0}}, Brush::shaded({dark, brick, light}));
//     pen.glowing(2).text("OPEN", {1, 2, 0.1F}, red);
#pragma once

#include <array>
#include <string_view>

#include <orrery/frame/pixels/brush.hpp>
#include <orrery/frame/pixels/depth_raster.hpp>
#include <orrery/frame/pixels/projection.hpp>
#include <orrery/frame/sprite.hpp>

namespace orrery {

/// All but the first change the surface that is already there, if it is within the pen's reach of
/// the painted depth, by the colour's alpha. They add no pixels.
enum class PenBlend : std::uint8_t { cover, stain, add, multiply, erase };

class Pen {
 public:
  /// Both must outlive it.
  Pen(DepthRaster& raster, const Projection& projection)
      : raster_(&raster), projection_(&projection), clip_(raster.area()) {}

  /// Under an oblique projection it moves by whole pixels, so that shapes keep their pixels.
  [[nodiscard]] Pen moved(Vec3 metres) const;
  [[nodiscard]] Pen shifted(Int2 pixels) const;
  [[nodiscard]] Pen tinted(Color tint) const;
  /// To those of its own pixels, as well as any clip that it has.
  [[nodiscard]] Pen clipped(const PixelRect& area) const;
  /// See `Texel::paint_of`.
  [[nodiscard]] Pen glowing(float glow) const;
  /// For flat shapes. Solids work out their own.
  [[nodiscard]] Pen facing(Vec3 way) const;
  [[nodiscard]] Pen finished(PixelFinish finish) const;
  [[nodiscard]] Pen blending(PenBlend blend, float reach = 0.25F) const;

  [[nodiscard]] const Projection& projection() const { return *projection_; }
  /// A point's place among the pen's own pixels, and its depth.
  [[nodiscard]] Vec3 locate(Vec3 point) const { return projection_->project(point + offset_); }
  /// Those that it can paint.
  [[nodiscard]] PixelRect visible() const { return {clip_.corner - shift_, clip_.size}; }

  // In the pen's own pixels.
  void put(Int2 pixel, float depth, Color color) const;
  void put(Int2 pixel, float depth, Color color, Vec3 facing) const;
  /// From `first` to the right, with a depth for each colour. It is far quicker than each by
  /// itself.
  void row(Int2 first, std::span<const Color> colors, std::span<const float> depths) const;
  void rectangle(const PixelRect& area, float depth, const Brush& brush) const;

  // In metres. What is not finite paints nothing.
  void dot(Vec3 point, Color color) const;
  /// One pixel wide, with both its ends.
  void line(Vec3 from, Vec3 to, const Brush& brush) const;
  /// A round rod with round ends, never thinner than a line.
  void stroke(Vec3 from, float from_radius, Vec3 to, float to_radius, const Brush& brush) const;
  void ball(Vec3 center, float radius, const Brush& brush) const {
    stroke(center, radius, center, radius, brush);
  }
  /// Flat, and facing the viewer.
  void disc(Vec3 center, float radius, const Brush& brush) const;
  /// A pixel for each of its own, all at the point's depth.
  void sprite(const Image& picture, Vec3 point, Vec2 pivot = pivots::bottom,
              bool mirrored = false) const;
  /// Another raster with its own depths, and with its origin at the point.
  void blit(const DepthRaster& source, Vec3 point = {}) const;
  /// In letters of 5 by 7 pixels, with one more row for tails. A newline starts a line.
  void text(std::string_view text, Vec3 point, const Brush& brush, Vec2 pivot = pivots::bottom_left,
            bool mirrored = false) const;
  static Int2 text_size(std::string_view text);

  // Filled. Two that share an edge share no pixel and leave no gap. Both sides are painted.
  void triangle(Vec3 a, Vec3 b, Vec3 c, const Brush& brush) const;
  /// Its corners go round it.
  void quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d, const Brush& brush) const;
  void box(const Bounds& box, const Brush& brush) const;
  /// Level, at that Y. The area is of X and Z.
  void floor(const Rect& area, float height, const Brush& brush) const;
  /// With flat ends. A radius of 0 makes a point.
  void cone(Vec3 from, float from_radius, Vec3 to, float to_radius, const Brush& brush) const;

 private:
  /// The pixels of `area`, which are the pen's own, that may be painted.
  [[nodiscard]] PixelRect begin(const PixelRect& area) const;
  void put_placed(Int2 pixel, std::uint32_t place, Color color) const;
  /// These two take a pixel within what `begin` gave.
  void lay(Int2 pixel, float depth, const Brush& brush, Vec3 facing, std::uint32_t surface) const;
  void lay(Int2 pixel, std::uint32_t place, Color color, std::uint32_t glow) const;
  void lay_slowly(std::size_t index, Int2 pixel, std::uint32_t place, Color color,
                  std::uint32_t glow) const;
  /// It may be behind the eye, and it is left out if it has an `outside` that is not seen.
  void face(std::span<const Vec3> corners, const Brush& brush, const Vec3* outside) const;
  /// Its corners are pixels and depths.
  void fill(const std::array<Vec3, 3>& corners, const Brush& brush, Vec3 facing) const;

  DepthRaster* raster_;
  const Projection* projection_;
  PixelRect clip_;  ///< in the raster's pixels
  Int2 shift_;      ///< from the pen's to those
  float deeper_ = 0;
  Vec3 offset_;  ///< in perspective, in place of those two
  Vec3 facing_{0, 0, 1};
  std::uint32_t surface_ = Texel::surface_of({0, 0, 1});  ///< of that, with the finish
  Color tint_ = colors::white;
  std::uint32_t glow_ = 0;  ///< as in a Texel's paint
  PixelFinish finish_ = PixelFinish::plain;
  PenBlend blend_ = PenBlend::cover;
  float reach_ = 0;
};

}  // namespace orrery
