// The title, the hint, the lever's prompt and the banners. They are laid out in the window's
// pixels, so the size of the level does not matter.
#include "paint.hpp"

namespace mechanisms {
namespace {

/// The side of one dot of the font: 2 pixels in a window of 1280 by 720.
float dot_of(const Frame& frame) {
  return static_cast<float>(std::max(1, std::min(frame.size().x / 640, frame.size().y / 360)));
}

/// In whole pixels a dot, which keeps it crisp.
float line_height(const Frame& frame, float scale) {
  return 10 * static_cast<float>(static_cast<int>(scale * dot_of(frame)));
}

float side_margin(const Frame& frame) { return 14 * dot_of(frame); }
float usable_width(const Frame& frame) {
  return static_cast<float>(frame.size().x) - 2 * side_margin(frame);
}

struct Paragraph {
  std::string text;
  float scale = 1;
  Vec2 size;
};

/// Broken at spaces to fit the window, and within a word that is wider than that.
Paragraph wrapped(const Frame& frame, std::string_view text, float scale = 1) {
  const TextStyle style{line_height(frame, scale)};
  std::string lines;
  std::size_t start = 0;
  for (const char letter : text) {
    lines += letter;
    if (letter == '\n') start = lines.size();
    const std::string_view line = std::string_view(lines).substr(start);
    if (line.size() < 2 || frame.overlay().text_size(line, style).x <= usable_width(frame))
      continue;
    if (const std::size_t space = line.rfind(' '); space != std::string_view::npos) {
      start += space + 1;
      lines[start - 1] = '\n';
    } else if ((letter & 0xc0) != 0x80) {
      start = lines.size();
      lines.insert(start - 1, 1, '\n');
    }
  }
  while (lines.ends_with('\n')) lines.pop_back();
  const Vec2 size = frame.overlay().text_size(lines, style);
  return {std::move(lines), scale, size};
}

void write(Frame& frame, const Paragraph& paragraph, Vec2 at, Color color,
           Vec2 pivot = pivots::center) {
  frame.overlay().text(paragraph.text, at,
                       {line_height(frame, paragraph.scale), color,
                        palette::night.faded(color.a / 255.0F), pivot, depth::hud});
}

/// The keys stand beside the title if there is room, and otherwise below it.
struct Layout {
  explicit Layout(const Painting& painting) {
    const Frame& frame = painting.frame;
    const Briefing& briefing = *painting.current.resource<Briefing>();
    const float padding = 8 * dot_of(frame);
    const float least = 24 * dot_of(frame);
    title = wrapped(frame, briefing.title, 1.5F);
    keys = wrapped(frame, "Arrows: walk   E: use   Hold R: rewind   Enter: restart");
    hint = wrapped(frame, briefing.hint);
    const bool stacked = title.size.x + padding + keys.size.x > usable_width(frame);
    const float heading = stacked ? title.size.y + keys.size.y : greater(title.size.y, keys.size.y);
    margins = {greater(least, heading + padding), greater(least, hint.size.y + padding)};
    title_y = margins.top / 2 - (stacked ? keys.size.y / 2 : 0);
    keys_y = margins.top / 2 + (stacked ? title.size.y / 2 : 0);
  }

  Paragraph title;
  Paragraph keys;
  Paragraph hint;
  HudMargins margins;
  float title_y = 0;
  float keys_y = 0;
};

void paint_prompt(Painting& painting, Entity lever, Vec2 at) {
  const std::optional<float> age = age_of(painting, lever, "at hand");
  if (!age) return;
  Frame& frame = painting.frame;
  const float dot = dot_of(frame);
  const float shown = ease_out(Curve::cubic, *age / 0.2F);
  const Vec2 middle = frame.to_screen(at + Vec2{0, 0.55F + 0.35F * shown}) - Vec2{0, 8 * dot};
  const Rect label = Rect::around(middle, Vec2{54, 17} * dot);
  frame.overlay().rectangle(label, palette::night.faded(0.9F * shown), depth::hud);
  frame.overlay().outline(label, dot, palette::cream.faded(shown), depth::hud);
  write(frame, wrapped(frame, "E: pull"), middle, palette::cream.faded(shown));
}

void paint_banner(Painting& painting, std::string_view headline, Color color,
                  std::string_view advice, float age) {
  Frame& frame = painting.frame;
  const float dot = dot_of(frame);
  const float shown = ease_out(Curve::cubic, (age - 0.5F) / 0.2F);
  const Vec2 window = to_vec2(frame.size());
  const Vec2 middle{window.x / 2, window.y * 2 / 3};
  const Paragraph above = wrapped(frame, headline, 3);
  const Paragraph below = wrapped(frame, advice);
  const Rect band = Rect::around(middle, {2 * window.x, above.size.y + below.size.y + 36 * dot});
  frame.overlay().rectangle(band, palette::night.faded(0.85F * shown), depth::hud);
  frame.overlay().outline(band, 1.5F * dot, color.faded(shown), depth::hud);
  write(frame, above, middle - Vec2{0, below.size.y / 2 + 5 * dot}, color.faded(shown));
  write(frame, below, middle + Vec2{0, above.size.y / 2 + 5 * dot}, palette::cream.faded(shown));
}

void paint_outcome(Painting& painting, const Briefing& briefing) {
  constexpr std::string_view retry = "Hold R to take it back, or press Enter to begin again";
  const Entity hero = painting.current.named("hero");
  const std::optional<float> falling = age_of(painting, hero, "falling");
  if (const auto rich = age_of(painting, hero, "rich")) {
    paint_banner(painting, "THE GOLD IS YOURS", palette::gold,
                 briefing.next.empty() ? "Enter plays again" : "Enter goes deeper", *rich);
  } else if (const auto caught = age_of(painting, hero, "caught")) {
    paint_banner(painting, "CAUGHT", palette::red, retry, *caught);
  } else if (falling || !hero) {
    paint_banner(painting, "A LONG WAY DOWN", palette::teal, retry, falling.value_or(1));
  }
}

}  // namespace

HudMargins hud_margins(const Painting& painting) { return Layout(painting).margins; }

void paint_hud(Painting& painting) {
  Frame& frame = painting.frame;
  const Layout layout(painting);
  const Vec2 window = to_vec2(frame.size());
  const float side = side_margin(frame);
  write(frame, layout.title, {side, layout.title_y}, palette::gold, pivots::left);
  write(frame, layout.keys, {window.x - side, layout.keys_y}, palette::dim, pivots::right);
  write(frame, layout.hint, {window.x / 2, window.y - layout.margins.bottom / 2}, palette::cream);
  for_each_placed<Lever>(painting, std::bind_front(paint_prompt, std::ref(painting)));
  paint_outcome(painting, *painting.current.resource<Briefing>());
  if (painting.pace.rewinding) {
    frame.rectangle(painting.space.bounds(), palette::teal.faded(0.12F), depth::hud);
    write(frame, wrapped(frame, "<< REWIND", 1.5F),
          {window.x / 2, window.y - layout.margins.bottom - 11 * dot_of(frame)}, palette::teal);
  }
}

}  // namespace mechanisms
