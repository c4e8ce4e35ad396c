// The sprites, which are worked out pixel by pixel.
#include "voyage.hpp"

namespace lamplighter {
namespace {

/// `shade` gets a point from -1 to 1 each way, with Y up.
template <class Shade>
void add_sprite(Atlas& atlas, std::string_view name, int side, Shade shade) {
  if (atlas.contains(name)) return;
  Image image({side, side});
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const Vec2 centre = (to_vec2({x, y}) + Vec2{0.5F, 0.5F}) / static_cast<float>(side);
      image.pixels()[y * side + x] = shade(Vec2{centre.x * 2 - 1, 1 - centre.y * 2});
    }
  }
  atlas.add(name, std::move(image), Filter::smooth);
}

/// Of a shape whose edge is at a `distance` of zero, and which is below zero inside.
float covered(float distance, float softness = 0.03F) {
  return clamp(0.5F - distance / softness, 0, 1);
}

Color skiff_at(Vec2 point) {
  const float across = magnitude(point.y);
  const float hull = across - 0.3F * square_root(greater(0, (0.95F - point.x) / 1.6F));
  const float fins = greater(across - (0.1F - point.x) * 0.85F, -0.55F - across * 0.35F - point.x);
  const Color fin = mix(rgb(0xffc857), rgb(0xe2704a), across * 1.3F).faded(covered(fins, 0.05F));
  const Color body =
      mix(rgb(0xfff8ea), rgb(0xb9b4d6), clamp(0.4F - point.y * 2, 0, 1))
          .faded(covered(greater(greater(hull, point.x - 0.94F), -0.66F - point.x), 0.05F));
  const float port = length((point - Vec2{0.16F, 0}) / Vec2{1.7F, 1}) - 0.11F;
  return over(rgb(0x2b6fb8).faded(covered(port, 0.04F)), over(body, fin));
}

}  // namespace

void add_art(Scenes& scenes) {
  Atlas& atlas = scenes.atlas();
  add_sprite(atlas, "glow", 128, [](Vec2 point) {
    const float near = greater(1 - length(point), 0);
    return colors::white.faded(near * near * (0.35F + 0.65F * near));
  });
  add_sprite(atlas, "globe", 128, [](Vec2 point) {
    const float latitude = point.y + point.x * 0.25F + 0.2F * (1 - dot(point, point));
    const float band = 0.5F + 0.3F * sin(latitude * 9) + 0.2F * sin(latitude * 21 + point.x * 3);
    return mix(rgb(0xb4aec8), colors::white, band).faded(covered(length(point) - 0.97F));
  });
  // Laid over a globe, with the sun towards +X.
  add_sprite(atlas, "night", 128, [](Vec2 point) {
    const float height = square_root(greater(1 - dot(point, point), 0));
    const float dark = clamp(0.6F - point.x * 1.1F - height * 0.55F, 0, 0.86F);
    return rgb(0x0b0a24).faded(dark * covered(length(point) - 0.98F));
  });
  add_sprite(atlas, "skiff", 96, skiff_at);
}

}  // namespace lamplighter
