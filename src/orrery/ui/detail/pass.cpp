#include <orrery/text/strings.hpp>
#include <orrery/ui/detail/widget.hpp>

namespace orrery::ui::detail {

Element make(std::shared_ptr<const Widget> widget, Flow flow, Elements children) {
  return Element(std::make_shared<Node>(Node{std::move(widget), flow, std::move(children)}));
}

Color color_of(Tone tone, const Theme& theme) {
  const std::array all{theme.text, theme.quiet, theme.accent, theme.danger};
  return all.at(static_cast<std::size_t>(tone));
}

Pass Pass::within(const Rect& area) const {
  const auto pixels = [](Vec2 point, float least) {
    constexpr auto most = static_cast<float>(Image::longest_side);
    return Int2{static_cast<int>(clamp(std::round(point.x), least, most)),
                static_cast<int>(clamp(std::round(point.y), least, most))};
  };
  Pass inner = *this;
  inner.frame = &canvas().inset({pixels(area.min - origin, -1e6F), pixels(area.size(), 0)});
  inner.origin = whole(area.min);
  return inner;
}

std::string_view Pass::translated(const Placed& placed, std::string_view words) const {
  return placed.verbatim ? words : painting->shared<Strings>()(words);
}

void Pass::write(const Placed& placed, const ShapedText& text, Vec2 top_left, Color color) const {
  const float opacity = placed.enabled ? 1 : 0.38F;
  if (placed.shadow.a != 0) {
    const Vec2 drop{0, greater(std::round(static_cast<float>(text.em) / 14), 1)};
    fonts->draw(canvas(), painting->atlas, text, top_left - origin + drop,
                placed.shadow.faded(opacity));
  }
  fonts->draw(canvas(), painting->atlas, text, top_left - origin, color.faded(opacity));
}

float Pass::eased(std::optional<float>& value, float goal) const {
  constexpr float seconds = 0.1F;
  const float step = painting->pace.elapsed > 0 ? painting->pace.elapsed / seconds : 1;
  value = value ? clamp(goal, *value - step, *value + step) : goal;
  return *value;
}

float Pass::light_of(const Placed& placed) const {
  const bool lit = placed.enabled && (placed.id == hovered || placed.id == focused);
  return eased(placed.memory->light, lit ? 1 : 0);
}

void Pass::focus_ring(const Placed& placed, float radius) const {
  if (placed.id != focused) return;
  canvas().rounded_outline(local(placed.area), radius, placed.pixels(2), placed.theme->accent);
}

void Widget::draw(const Placed& placed, const Pass& pass) const {
  for (const Placed& child : placed.children) detail::draw(child, pass);
}

void draw(const Placed& placed, const Pass& pass) {
  if (!placed.widget().floats() &&
      !placed.area.grown(placed.pixels({32, 32})).overlaps(placed.clip))
    return;
  if (placed.node->background && placed.widget().touch() == Widget::Touch::none) {
    pass.canvas().rounded(pass.local(placed.area), placed.pixels(placed.theme->radius),
                          *placed.node->background);
  }
  placed.widget().draw(placed, pass);
}

}  // namespace orrery::ui::detail
