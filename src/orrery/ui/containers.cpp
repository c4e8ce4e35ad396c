// Elements that hold others.
#include <orrery/ui/detail/widget.hpp>

namespace orrery::ui {
namespace detail {
namespace {

template <class Kind>
const std::shared_ptr<const Widget>& the() {
  static const std::shared_ptr<const Widget> one = std::make_shared<Kind>();
  return one;
}

class Rule final : public Widget {
  Vec2 measure(Placed& placed, float /*room*/, const Pass& /*pass*/) const override {
    return placed.pixels({1, 1});
  }
  void draw(const Placed& placed, const Pass& pass) const override {
    pass.canvas().rectangle(pass.local(placed.area), placed.theme->edge);
  }
};

class Veil final : public Widget {
  void draw(const Placed& placed, const Pass& pass) const override {
    pass.canvas().rectangle(pass.local(placed.clip), placed.theme->veil);
    Widget::draw(placed, pass);
  }
  [[nodiscard]] Touch touch() const override { return Touch::solid; }
};

class Panel : public Widget {
  [[nodiscard]] Vec2 padding(const Theme& theme) const override {
    return {theme.padding, theme.padding};
  }
  void style(Placed& placed) const override { placed.shadow = colors::clear; }
  void draw(const Placed& placed, const Pass& pass) const override {
    const Rect area = pass.local(placed.area);
    const float radius = placed.pixels(placed.theme->radius * 1.5F);
    const Color plate = placed.node->background.value_or(placed.theme->panel);
    const float blur = lesser(placed.pixels(16), area.size().y / 5);
    if (plate.a > 224)
      pass.canvas().shadow(area.moved({0, blur / 2}), radius + blur, blur, rgba(0x00000070));
    pass.canvas().rounded(area, radius, plate);
    pass.canvas().rounded_outline(area, radius, placed.pixels(1), placed.theme->edge);
    Widget::draw(placed, pass);
  }
  [[nodiscard]] Touch touch() const override { return Touch::solid; }
};

/// Its first child is the title.
class Window final : public Panel {
  void arrange(Placed& placed, const Pass& pass) const override {
    if (placed.memory->shift != Vec2()) {
      // It stays whole in the window, also when that shrinks.
      const Vec2 shift = greater(lesser(placed.memory->shift, placed.clip.max - placed.area.max),
                                 placed.clip.min - placed.area.min);
      placed.memory->shift = whole(shift);
      placed.area = placed.area.moved(placed.memory->shift);
    }
    Widget::arrange(placed, pass);
  }
  [[nodiscard]] Touch touch() const override { return Touch::handled; }
  void press(const Placed& placed, Interaction& now) const override {
    placed.memory->grip = now.pointer - placed.memory->shift;
    if (now.pointer.y < placed.children.front().area.max.y) placed.memory->dragged_value = 0;
  }
  void drag(const Placed& placed, Interaction& now) const override {
    if (placed.memory->dragged_value) placed.memory->shift = now.pointer - placed.memory->grip;
  }
  void release(const Placed& placed, Interaction& /*now*/, bool /*inside*/) const override {
    placed.memory->dragged_value.reset();
  }
};

/// Its one child is the column that moves.
class List final : public Widget {
  static float gutter(const Placed& placed) { return placed.pixels(16); }
  static float excess(const Placed& placed) {
    return greater(placed.children.front().wanted.y - placed.inside().size().y, 0);
  }
  static Rect thumb(const Placed& placed) {
    const Rect track = placed.inside();
    const float length =
        lesser(greater(track.size().y * track.size().y / (track.size().y + excess(placed)),
                       placed.pixels(28)),
               track.size().y);
    const float top = track.min.y + (track.size().y - length) * placed.memory->shift.y /
                                        greater(excess(placed), 1);
    return {{track.max.x - placed.pixels(6), top}, {track.max.x, top + length}};
  }
  static void scroll_to(const Placed& placed, float shift) {
    placed.memory->shift.y = clamp(shift, 0, excess(placed));
  }

  Vec2 measure(Placed& placed, float room, const Pass& pass) const override {
    const Vec2 size = Widget::measure(placed, greater(room - gutter(placed), 0), pass);
    placed.least_height = lesser(size.y, placed.pixels(48));
    return size + Vec2{gutter(placed), 0};
  }
  void arrange(Placed& placed, const Pass& pass) const override {
    scroll_to(placed, placed.memory->shift.y);
    Placed& content = placed.children.front();
    const Rect inside = placed.inside();
    const Vec2 corner = whole(inside.min - placed.memory->shift);
    const float width = inside.size().x - (excess(placed) > 0 ? gutter(placed) : 0);
    detail::arrange(content, {corner, corner + Vec2{width, content.wanted.y}},
                    overlap(placed.clip, inside), pass);
  }
  void draw(const Placed& placed, const Pass& pass) const override {
    if (excess(placed) <= 0) return Widget::draw(placed, pass);
    Widget::draw(placed, pass.within(placed.inside()));
    const Rect handle = thumb(placed);
    const Rect track{{handle.min.x, placed.inside().min.y}, {handle.max.x, placed.inside().max.y}};
    pass.canvas().rounded(pass.local(track), handle.size().x, placed.theme->well);
    pass.canvas().rounded(pass.local(handle), handle.size().x,
                          pass.pressed == placed.id && placed.memory->dragged_value
                              ? placed.theme->accent
                              : placed.theme->quiet.faded(0.7F));
  }
  [[nodiscard]] Touch touch() const override { return Touch::handled; }
  void press(const Placed& placed, Interaction& now) const override {
    if (excess(placed) <= 0 || now.pointer.x < placed.inside().max.x - gutter(placed)) return;
    const Rect handle = thumb(placed);
    const bool on_it = now.pointer.y >= handle.min.y && now.pointer.y < handle.max.y;
    placed.memory->dragged_value = on_it ? now.pointer.y - handle.min.y : handle.size().y / 2;
    drag(placed, now);
  }
  void drag(const Placed& placed, Interaction& now) const override {
    if (!placed.memory->dragged_value) return;
    const float travel = greater(placed.inside().size().y - thumb(placed).size().y, 1);
    const float top = now.pointer.y - *placed.memory->dragged_value - placed.inside().min.y;
    scroll_to(placed, top / travel * excess(placed));
  }
  void release(const Placed& placed, Interaction& /*now*/, bool /*inside*/) const override {
    placed.memory->dragged_value.reset();
  }
  bool scroll(const Placed& placed, Interaction& /*now*/, float by) const override {
    const float before = placed.memory->shift.y;
    scroll_to(placed, before + by);
    return placed.memory->shift.y != before;
  }
  void reveal(const Placed& placed, const Rect& area) const override {
    // With a margin, so that what comes next is seen to be there.
    const float margin = lesser(placed.pixels(44), (placed.inside().size().y - area.size().y) / 2);
    const Rect wanted = area.moved(-placed.children.front().area.min).grown({0, margin});
    scroll_to(placed,
              lesser(greater(placed.memory->shift.y, wanted.max.y - placed.inside().size().y),
                     wanted.min.y));
  }
};

}  // namespace
}  // namespace detail

using detail::Flow;
using detail::make;
using detail::the;

Element stack(Elements children) {
  return make(the<detail::Widget>(), Flow::stack, std::move(children));
}
Element row(Elements children) {
  return make(the<detail::Widget>(), Flow::row, std::move(children));
}
Element column(Elements children) {
  return make(the<detail::Widget>(), Flow::column, std::move(children));
}
Element space() { return stack({}).grow(); }
Element rule() { return make(the<detail::Rule>()); }
Element panel(Elements children) {
  return make(the<detail::Panel>(), Flow::column, std::move(children));
}
Element list(Elements children) {
  return make(the<detail::List>(), Flow::column, {column(std::move(children))});
}
Element veil(Element content) {
  return make(the<detail::Veil>(), Flow::stack, {std::move(content)}).grow().padding(24);
}

Element window(std::string title, Elements children, EncodedCommand close) {
  const Element closer = close.type.empty() ? Element() : detail::close_button(close);
  children.insert(children.begin(), {row({heading(std::move(title)).grow(), closer}), rule()});
  return make(the<detail::Window>(), Flow::column, std::move(children)).on_cancel(std::move(close));
}

}  // namespace orrery::ui
