// What a PixelLayer has recorded, as renderers read it.
#pragma once

#include <orrery/frame/detail/shading/dialect.hpp>
#include <orrery/frame/pixels/layer.hpp>

namespace orrery::shading {

#define Shared constexpr
#define Constant constexpr
#include <orrery/frame/detail/shading/pixel_setup.glsl>
#include <orrery/frame/detail/shading/posing.glsl>
#undef Shared
#undef Constant

}  // namespace orrery::shading

namespace orrery::detail {

inline constexpr int pixel_grain_stride = 1024 + 8;
/// 512 rows, which repeat after 1024 words. Their bytes are the cover at which a cloud hides the
/// sky there, and how light that cloud is. The first 256 rows also have a noise in patches, and one
/// that differs from word to word, which both repeat after 256.
std::span<const std::uint32_t> pixel_grain();

struct PosedDraw {
  std::shared_ptr<const PosedPainting::Contents> painting;
  std::uint32_t first_part = 0;
  PixelPlacing placing;
};

struct PixelPlan {
  struct GivenLamp {
    Lamp lamp;
    LampBeam beam;
    int pattern_at = -1;
    Int2 pattern_size;
  };

  /// The frame's depth, from 0 to 1, of a texel that is not in the sky.
  [[nodiscard]] float frame_depth(std::uint32_t place) const {
    // A step farther, so that a sprite at the same Z is seen.
    const float depth = static_cast<float>((place >> Texel::depth_shift) + 1) / 512 - 1024;
    return clamp((to_frame.x * depth + to_frame.y) / (to_frame.z * depth + to_frame.w), 0, 1);
  }

  /// Calls `visit(pixel, texel, speck)` for all that a part covers, within the raster or not.
  template <class Visit>
  static void each_pixel(std::span<const PosedPainting::Speck> specks, shading::PlacedPart part,
                         const Visit& visit) {
    for (const PosedPainting::Speck& speck : specks) {
      const Texel texel{posed_paint(part, speck.texel.paint), posed_place(part, speck.texel.place)};
      visit(posed(part, {speck.x, speck.y}), texel, speck);
      each_filler(speck, part, [&](Int2 pixel) { visit(pixel, texel, speck); });
    }
  }
  /// Calls `visit(pixel)` for those that keep a speck joined to its neighbours.
  template <class Visit>
  static void each_filler(const PosedPainting::Speck& speck, shading::PlacedPart part,
                          const Visit& visit) {
    const Int2 from{speck.x, speck.y};
    const Int2 to = posed(part, from);
    for (unsigned links = speck.links; links != 0; links &= links - 1) {
      const Int2 other = posed(part, shading::linked_neighbour(from, std::countr_zero(links)));
      const int steps = shading::steps_between(to, other);
      for (int step = 1; step < steps; ++step) visit(shading::step_between(to, other, step, steps));
    }
  }

  // As painters gave them.
  std::vector<PosedDraw> draws;
  std::vector<shading::PlacedPart> parts;
  std::vector<GivenLamp> given_lamps;
  std::vector<PixelShimmer> shimmers;

  bool reflects = false;  ///< or wavers: whether the second pass may change anything
  Int2 screen;            ///< the frame's size
  Int2 slip;              ///< pixels of the screen by which the raster begins before it
  Vec4 to_frame;
  shading::PixelSetup setup{};
  std::vector<shading::PixelLamp> lamps;
  std::vector<std::uint32_t> words;

  // Scratch.
  std::vector<float> angles;
  std::vector<Vec4> glows;
  std::vector<Vec4> blurred;
};

/// Fills in the plan's `setup`, `lamps` and `words`.
void plan_light(const PixelLayer& layer, const PixelStyle& style, PixelPlan& plan);

}  // namespace orrery::detail
