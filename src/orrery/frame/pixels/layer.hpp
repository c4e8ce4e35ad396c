// The pixel layer of a Frame: a depth raster at the art's own resolution, with posed paintings and
// lamps. The renderer merges and lights them, and enlarges the result by a whole number. It hides
// the frame's sprites and meshes, and they hide it, by depth.
//
//     PixelLayer& layer = frame.begin_pixels({.pixels_per_metre = 16});
//     layer.pen().floor({{-20, -6}, {20, 4}}, 0, grass);
//     layer.lighting = {.sun = {.strength = 0}, .sky = night, .ground = night};
//     layer.lamp({.position = {0, 3, 0}, .range = 8, .shadows = true});
#pragma once

#include <orrery/frame/light.hpp>
#include <orrery/frame/pixels/atmosphere.hpp>
#include <orrery/frame/pixels/posed.hpp>

namespace orrery {
namespace detail {
struct PixelPlan;
}

struct PixelStyle {
  float pixels_per_metre = 16;
  Vec2 slant{0, 0.3F};     ///< see `Projection::oblique`. It counts under a flat, upright camera
  int light_steps = 12;    ///< bands of lamplight, with dithered edges; 0 for smooth light
  float bloom = 0.35F;     ///< how much the air shows the light of glowing pixels
  bool shows_all = false;  ///< the zoom is rounded down, and not to the nearest, which may crop
};

struct PixelPlacing {
  Vec3 position;  ///< of the painting's origin
  bool mirrored = false;
  Color tint = colors::white;  ///< its alpha does not count
  std::uint64_t mark = 0;      ///< which `pick` gives back
};

struct PixelHit {
  Vec3 point;
  float depth = 0;
  Texel texel;
  // For a posed painting.
  std::uint64_t mark = 0;
  int part = Easel::no_part;
  Vec3 at_rest;  ///< where that pixel would be with no pose
};

class PixelLayer : public std::enable_shared_from_this<PixelLayer> {
 public:
  static constexpr std::size_t most_lamps = 64;  ///< in sight; the faintest of more are dropped
  static constexpr std::size_t most_shimmers = 32;

  PixelLayer();
  ~PixelLayer();

  [[nodiscard]] Pen pen();
  /// For what keeps its place on the screen. Its pixels are counted from the top left, and it takes
  /// depths from `Texel::sky_depth` to 1020.
  [[nodiscard]] Pen sky_pen();
  /// Parts beyond the poses are at rest.
  void draw(const PosedPainting& painting, const PixelPlacing& placing,
            std::span<const PartPose> poses = {});
  /// The Frame's own lamps light the layer too, with the usual LampBeam.
  void lamp(const Lamp& lamp, const LampBeam& beam = {});
  void roof(const PixelRoof& roof);
  void shimmer(const PixelShimmer& shimmer);

  [[nodiscard]] const Projection& projection() const { return projection_; }
  [[nodiscard]] const DepthRaster& raster() const { return raster_; }
  /// Pixels of the screen along each of its own.
  [[nodiscard]] int zoom() const { return zoom_; }
  /// Whether any of a box may be in sight.
  [[nodiscard]] bool sees(const Bounds& box) const;
  /// Those given so far.
  [[nodiscard]] std::span<const PixelRoof> roofs() const { return roofs_; }
  /// Where a point is drawn, in pixels of the frame.
  [[nodiscard]] Vec2 to_screen(Vec3 point) const;
  /// The nearest opaque thing at a pixel of the frame, of all that has been drawn so far. Empty in
  /// the sky. It needs no renderer.
  [[nodiscard]] std::optional<PixelHit> pick(Vec2 screen_pixel) const;

  /// For renderers, once the frame is finished.
  [[nodiscard]] const detail::PixelPlan& plan() const { return *plan_; }

  // Each frame begins with no sky and fair weather.
  /// The Frame's own, which lights its meshes too. It is full white unless that has been set. The
  /// pixels heed its `sun`, `sky` and `ground`, with Y up.
  Lighting lighting;
  std::optional<PixelSky> sky;
  PixelWeather weather;

 private:
  friend class Frame;

  /// Gives the camera that shows a whole number of the screen's pixels for each of its own.
  Camera open(const PixelStyle& style, Camera camera, Int2 screen);
  void finish(const Mat4& to_pixels, std::span<const Lamp> frame_lamps);

  PixelStyle style_;
  Projection projection_ = Projection::oblique();
  DepthRaster raster_;
  int zoom_ = 1;
  std::vector<PixelRoof> roofs_;
  std::unique_ptr<detail::PixelPlan> plan_;
};

}  // namespace orrery
