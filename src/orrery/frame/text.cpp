// The Canvas's text, in the built-in font.
#include <orrery/frame/canvas.hpp>

#include <algorithm>

#include <orrery/frame/detail/font.hpp>

namespace orrery {
namespace {

float dot_size(const TextStyle& style, float pixel_size) {
  return style.height > 0 ? style.height / detail::line_advance : 2 * pixel_size;
}

}  // namespace

Vec2 Canvas::text_size(std::string_view text, const TextStyle& style) const {
  Vec2 size;
  detail::each_text_line(text, [&](std::string_view line) {
    size = {greater(size.x, static_cast<float>(detail::line_width(line))),
            size.y + detail::line_advance};
  });
  return size * dot_size(style, pixel_size_);
}

void Canvas::text(std::string_view text, Vec2 position, const TextStyle& style) {
  const float unit = dot_size(style, pixel_size_);
  const Vec2 step{unit, -up_ * unit};  // one dot to the right and one down
  const float height = text_size(text, style).y / unit;
  const auto write = [&](Color color, float shift) {
    Vec2 pen{0, 1 + shift - (1 - style.pivot.y) * height};
    detail::each_text_line(text, [&](std::string_view line) {
      pen.x = shift - style.pivot.x * static_cast<float>(detail::line_width(line));
      detail::each_glyph(line, [&](int glyph) {
        const Vec2 start = position + pen * step;
        const Vec2 end = position + (pen + to_vec2(detail::glyph_size)) * step;
        pen.x += detail::glyph_advance;
        if (glyph == 0) return;
        put(add_slots(1), Quad{start,
                               {end.x, start.y},
                               {start.x, end.y},
                               style.z,
                               color,
                               Atlas::first_glyph + glyph});
      });
      pen.y += detail::line_advance;
    });
  };
  if (style.shadow.a != 0) write(style.shadow, 1);
  write(style.color, 0);
}

}  // namespace orrery
