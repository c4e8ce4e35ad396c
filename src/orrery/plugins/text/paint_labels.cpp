#include <cmath>

#include <orrery/frame/frame.hpp>
#include <orrery/plugins/text/paint.hpp>

namespace orrery {
namespace {

/// Lengths are in pixels.
struct ShapedLabel {
  ShapedLabel(const Painting& painting, std::string_view utf8, const LabelStyle& style)
      : fonts(painting.shared<Fonts>()),
        text(fonts.shape(style.translated ? painting.shared<Strings>()(utf8) : utf8, style.format)),
        em(static_cast<float>(text->em)),
        margin(style.backing.a != 0 ? Vec2{std::round(em / 2), std::round(em / 6)} : Vec2{}),
        size(text->size + margin * 2),
        drop(std::ceil(em / 20)) {}

  Fonts& fonts;
  std::shared_ptr<const ShapedText> text;
  float em;
  Vec2 margin;
  Vec2 size;
  float drop;  ///< of the shadow
};

}  // namespace

Rect caption(const Painting& painting, std::string_view text, Vec2 pixel, const LabelStyle& style) {
  const ShapedLabel shaped(painting, text, style);
  const Vec2 exact = pixel - shaped.size * Vec2{style.pivot.x, 1 - style.pivot.y};
  const Vec2 corner{std::round(exact.x), std::round(exact.y)};
  const Rect box{corner, corner + shaped.size};
  Canvas& overlay = painting.frame.overlay();
  if (style.backing.a != 0) overlay.rounded(box, shaped.margin.x, style.backing, style.z);
  for (const auto& [color, drop] : {std::pair(style.shadow, shaped.drop), {style.color, 0.0F}}) {
    if (color.a == 0) continue;
    shaped.fonts.draw(overlay, painting.atlas, *shaped.text,
                      corner + shaped.margin + Vec2{drop, drop}, color, style.z);
  }
  return box;
}

Rect label(const Painting& painting, std::string_view text, Vec2 point, const LabelStyle& style) {
  return caption(painting, text, painting.frame.to_screen(point), style);
}

std::optional<Rect> label_in_space(const Painting& painting, std::string_view text, Vec3 point,
                                   const LabelStyle& style) {
  const std::optional<Vec2> pixel = painting.frame.project(point);
  if (!pixel) return {};
  return caption(painting, text, *pixel, style);
}

void signboard(const Painting& painting, std::string_view text, Vec2 point, float line_height,
               const LabelStyle& style) {
  const ShapedLabel shaped(painting, text, style);
  const float scale = line_height / shaped.text->line_height;
  const Vec2 low = point - shaped.size * style.pivot * scale;
  const Rect box{low, low + shaped.size * scale};
  Frame& frame = painting.frame;
  if (style.backing.a != 0) frame.rounded(box, shaped.margin.x * scale, style.backing, style.z);
  for (const auto& [color, drop] : {std::pair(style.shadow, shaped.drop), {style.color, 0.0F}}) {
    if (color.a == 0) continue;
    const Vec2 inward = (shaped.margin + Vec2{drop, drop}) * scale;
    shaped.fonts.draw_in_world(frame, painting.atlas, *shaped.text,
                               {box.min.x + inward.x, box.max.y - inward.y}, scale, color, style.z);
  }
}

}  // namespace orrery
