#include <orrery/dev/detail/banner.hpp>

#include <orrery/app/play.hpp>
#include <orrery/text/fonts.hpp>

namespace orrery::dev {

bool Banner::take(const DeviceEvent& event) {
  const auto* moved = std::get_if<ControlMoved>(&event);
  if (moved == nullptr || moved->control != Control(Key::f2) || play_->bindings().uses(Key::f2))
    return false;
  restart_ = restart_ || (moved->amount > 0 && !moved->repeat);
  return true;
}

void Banner::tell(std::string news) {
  news_ = std::move(news);
  news_left_ = 2;
}

void Banner::paint(Painting& painting) {
  Canvas& overlay = painting.frame.overlay();
  auto& fonts = painting.shared<Fonts>();
  const Vec2 window = to_vec2(painting.frame.size());
  const float unit = greater(window.y / 720, 0.8F);
  float top = 12 * unit;
  const auto plate = [&](const std::string& words, Color color, Color edge) {
    if (words.empty()) return;
    const Vec2 margin = Vec2{14, 8} * unit;
    const auto text =
        fonts.shape(words, {.size = 16 * unit, .width = greater(window.x - 80 * unit, 1)});
    const Rect area =
        Rect::around({window.x / 2, top + margin.y + text->size.y / 2}, text->size + margin * 2);
    overlay.rounded(area, 8 * unit, color);
    overlay.rounded_outline(area, 8 * unit, 1.5F * unit, edge);
    fonts.draw(overlay, painting.atlas, *text, area.min + margin, colors::white);
    top = area.max.y + 8 * unit;
  };
  plate(building         ? "Building…"
        : news_left_ > 0 ? news_
                         : "",
        rgba(0x1a202af0), building ? rgb(0xffb454) : rgb(0x7fd98a));
  for (const std::string* words : {&message, &trouble})
    plate(*words, rgba(0x34141af4), rgb(0xff7a70));
}

}  // namespace orrery::dev
