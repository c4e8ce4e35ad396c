// A frame with a pixel layer of ten pixels a metre, and ways to look at what it shows.
#pragma once

#include <cmath>
#include <set>

#include <fmt/format.h>

#include <orrery/frame/pixels/layer.hpp>
#include <orrery/game/running_game.hpp>

#include "meshes/models.hpp"
#include "support/files.hpp"
#include "support/stops.hpp"

namespace orrery::pixels_test {
using testing::contains;
using testing::is_near;
using testing::looks_like;

inline constexpr Color red = rgb(0xff0000);
inline constexpr Color green = rgb(0x00ff00);
inline constexpr Color blue = rgb(0x0000ff);
inline constexpr Color grey = rgb(0xc8c8c8);
inline constexpr PixelStyle plain_style{
    .pixels_per_metre = 10, .slant = {0, 0.5F}, .light_steps = 0, .bloom = 0};

struct Scenery : testing::Studio {
  /// The origin is at the pixel (80, 60).
  PixelLayer& layer(PixelStyle style = plain_style) {
    return begin({.height = 12}, {160, 120}).begin_pixels(style);
  }
  /// With no light but the lamps', and a floor.
  PixelLayer& night() {
    PixelLayer& dark = layer();
    dark.lighting.sky = dark.lighting.ground = colors::black;
    dark.pen().floor({{-9, -6}, {9, 12}}, 0, grey);
    return dark;
  }
  Color at(Vec3 point) {
    if (shown.empty()) shown = picture();
    const Int2 pixel = pixel_holding(std::as_const(frame).pixels().to_screen(point));
    return shown.at(pixel.x, pixel.y);
  }

  Image shown;
};

/// A raster about the origin, at one pixel a metre unless told.
struct Sheet {
  Pen pen() { return {raster, projection}; }
  [[nodiscard]] int painted() const {
    return static_cast<int>(std::ranges::count(raster.texels(), false, &Texel::empty));
  }

  Projection projection = Projection::oblique(1, {});
  DepthRaster raster{{{-40, -40}, {80, 80}}};
};

inline int count_of(const Image& image, Color color) {
  return static_cast<int>(std::ranges::count(image.pixels(), color));
}

/// Of pixels that differ by more than `within`.
inline int differences(const Image& a, const Image& b, int within = 0) {
  int count = 0;
  for (std::size_t i = 0; i < a.pixels().size(); ++i)
    count += testing::distance_between(a.pixels()[i], b.pixels()[i]) > within ? 1 : 0;
  return count;
}

inline RunningGame start(const Stage& stage) { return RunningGame::start(Game{{}, stage}).value(); }

/// All that the layer can do at once. `phase` moves its posed paintings.
void paint_everything(PixelLayer& layer, const PosedPainting& mobile, float phase);
PosedPainting mobile_for(const Projection& projection);

}  // namespace orrery::pixels_test
