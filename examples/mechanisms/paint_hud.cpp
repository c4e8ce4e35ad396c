// The title, the hint, the lever's prompt and the banners.
#include "paint.hpp"

namespace mechanisms {
namespace {

constexpr float line_height = 10.0F / 24;  ///< two screen pixels to one of the font, at 720 lines

void write(Frame& frame, std::string_view text, Vec2 at, float lines, Color color,
           Vec2 pivot = pivots::center) {
  frame.text(
      text, at,
      {lines * line_height, color, palette::night.faded(color.a / 255.0F), pivot, depth::hud});
}

void paint_prompt(Painting& painting, Entity lever, Vec2 at) {
  const std::optional<float> age = age_of(painting, lever, "at hand");
  if (!age) return;
  const float shown = ease_out(Curve::cubic, *age / 0.2F);
  const Vec2 middle = at + Vec2{0, 0.9F + 0.35F * shown};
  const Rect label = Rect::around(middle, {2.25F, 0.7F});
  painting.frame.rectangle(label, palette::night.faded(0.9F * shown), depth::hud);
  painting.frame.outline(label, pixel * 2 / 3, palette::cream.faded(shown), depth::hud);
  write(painting.frame, "E: pull", middle, 1, palette::cream.faded(shown));
}

void paint_banner(Painting& painting, std::string_view headline, Color color,
                  std::string_view advice, float age) {
  const float shown = ease_out(Curve::cubic, (age - 0.5F) / 0.2F);
  const Vec2 middle = painting.space.bounds().center() - Vec2{0, 2.5F};
  const Rect band = Rect::around(middle, {2 * painting.frame.visible().size().x, 3.2F});
  painting.frame.rectangle(band, palette::night.faded(0.85F * shown), depth::hud);
  painting.frame.outline(band, pixel, color.faded(shown), depth::hud);
  write(painting.frame, headline, middle + Vec2{0, 0.4F}, 3, color.faded(shown));
  write(painting.frame, advice, middle - Vec2{0, 0.85F}, 1, palette::cream.faded(shown));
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

void paint_hud(Painting& painting) {
  Frame& frame = painting.frame;
  const Briefing& briefing = *painting.current.resource<Briefing>();
  const Vec2 size = painting.space.size;
  write(frame, briefing.title, {0.25F, size.y + 0.45F}, 1.5F, palette::gold, pivots::left);
  write(frame, "Arrows: walk   E: use   Hold R: rewind   Enter: restart",
        {size.x - 0.25F, size.y + 0.45F}, 1, palette::dim, pivots::right);
  write(frame, briefing.hint, {size.x / 2, -0.45F}, 1, palette::cream);
  for_each_placed<Lever>(painting, std::bind_front(paint_prompt, std::ref(painting)));
  paint_outcome(painting, briefing);
  if (painting.pace.rewinding) {
    frame.rectangle(painting.space.bounds(), palette::teal.faded(0.12F), depth::hud);
    write(frame, "<< REWIND", {size.x / 2, 0.45F}, 1.5F, palette::teal);
  }
}

}  // namespace mechanisms
