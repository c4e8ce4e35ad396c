// Elements that show something.
#include <orrery/ui/detail/widget.hpp>

namespace orrery::ui {
namespace detail {
namespace {

class Text final : public Widget {
 public:
  Text(std::string words, bool is_heading) : words_(std::move(words)), heading_(is_heading) {}

 private:
  void style(Placed& placed) const override {
    if (!heading_) return;
    placed.text_size = placed.theme->heading_size;
    placed.bold = true;
  }
  Vec2 measure(Placed& placed, float room, const Pass& pass) const override {
    const Align align = placed.node->align.value_or(Align::start);
    TextFormat format = placed.format();
    format.align = align == Align::center ? TextAlign::center
                   : align == Align::end  ? TextAlign::end
                                          : TextAlign::start;
    // Most texts fit, and then one shaping serves every width.
    const std::string_view words = pass.translated(placed, words_);
    placed.text = pass.fonts->shape(words, format);
    if (placed.text->size.x > room) {
      format.width = greater(room, 1);
      placed.text = pass.fonts->shape(words, format);
    }
    return placed.text->size;
  }
  void draw(const Placed& placed, const Pass& pass) const override {
    const Align align = placed.node->align.value_or(Align::start);
    const bool at_right = (align == Align::end) != placed.text->right_to_left;
    const Vec2 share{align == Align::center ? 0.5F : at_right ? 1.0F : 0.0F, 0.5F};
    const Rect inside = placed.inside();
    pass.write(placed, *placed.text, inside.min + (inside.size() - placed.text->size) * share,
               placed.ink);
  }
  [[nodiscard]] std::string_view label() const override { return words_; }

  std::string words_;
  bool heading_;
};

class Picture final : public Widget {
 public:
  explicit Picture(Name image) : image_(image) {}

 private:
  [[nodiscard]] Vec2 natural(const Pass& pass) const {
    const Int2 size = pass.painting->atlas.size_of(image_);
    return size.x > 0 ? to_vec2(size) : Vec2{32, 32};
  }
  Vec2 measure(Placed& placed, float /*room*/, const Pass& pass) const override {
    const Vec2 given = placed.node->size;
    const Vec2 size = natural(pass);
    return placed.pixels(size * (given.x >= 0   ? given.x / size.x
                                 : given.y >= 0 ? given.y / size.y
                                                : 1));
  }
  void draw(const Placed& placed, const Pass& pass) const override {
    const Rect area = pass.local(placed.inside());
    const Vec2 fit = area.size() / natural(pass);
    const Vec2 size = whole(natural(pass) * lesser(fit.x, fit.y));
    pass.canvas().sprite(
        {.image = image_,
         .position = whole(area.center() - size / 2),
         .size = size,
         .pivot = pivots::top_left,
         .tint = placed.node->color.value_or(colors::white).faded(placed.enabled ? 1 : 0.38F)});
  }

  Name image_;
};

class Bar final : public Widget {
 public:
  explicit Bar(float fraction) : fraction_(fraction > 0 ? lesser(fraction, 1) : 0) {}

 private:
  Vec2 measure(Placed& placed, float room, const Pass& /*pass*/) const override {
    return {lesser(room, placed.pixels(120)), placed.pixels(10)};
  }
  void draw(const Placed& placed, const Pass& pass) const override {
    const Rect area = pass.local(placed.inside());
    const float radius = placed.pixels(placed.theme->radius);
    const Color fill = color_of(placed.node->tone.value_or(Tone::accent), *placed.theme);
    pass.canvas().rounded(area, radius, placed.theme->well);
    if (fraction_ == 0) return;
    pass.canvas().rounded({area.min, {mix(area.min.x, area.max.x, fraction_), area.max.y}}, radius,
                          placed.node->color.value_or(fill));
  }

  float fraction_;
};

class Framed : public Widget {
  Vec2 measure(Placed& placed, float room, const Pass& /*pass*/) const override {
    return {lesser(room, placed.pixels(240)), placed.pixels(135)};
  }
};

class FeedView final : public Framed {
 public:
  explicit FeedView(std::string name) : name_(std::move(name)) {}

 private:
  void draw(const Placed& placed, const Pass& pass) const override {
    if (pass.painting->feeds == nullptr) return;
    const Pass inner = pass.within(placed.inside());
    pass.painting->feeds->paint_feed(*pass.painting, name_, *inner.frame, inner.origin);
    pass.canvas().outline(pass.local(placed.inside()), placed.pixels(1), placed.theme->edge);
  }
  [[nodiscard]] Touch touch() const override { return Touch::opening; }

  std::string name_;
};

class Drawing final : public Framed {
 public:
  using Draw = std::function<void(const Painting&, Frame&)>;
  using Take = std::function<void(Interaction&, Vec2, Vec2)>;
  Drawing(Draw drawn, Take taken) : draw_(std::move(drawn)), take_(std::move(taken)) {}

 private:
  void draw(const Placed& placed, const Pass& pass) const override {
    draw_(*pass.painting, *pass.within(placed.inside()).frame);
  }
  [[nodiscard]] Touch touch() const override { return take_ ? Touch::handled : Touch::none; }
  void press(const Placed& placed, Interaction& now) const override {
    take_(now, now.pointer - placed.inside().min, placed.inside().size());
  }
  void drag(const Placed& placed, Interaction& now) const override { press(placed, now); }
  void release(const Placed& placed, Interaction& now, bool /*inside*/) const override {
    press(placed, now);
  }
  bool scroll(const Placed& placed, Interaction& now, float /*by*/) const override {
    if (take_) press(placed, now);
    return static_cast<bool>(take_);
  }
  [[nodiscard]] bool takes_every_button() const override { return true; }

  Draw draw_;
  Take take_;
};

}  // namespace
}  // namespace detail

Element text(std::string words) {
  return detail::make(std::make_shared<detail::Text>(std::move(words), false));
}
Element heading(std::string words) {
  return detail::make(std::make_shared<detail::Text>(std::move(words), true));
}
Element hint(std::string key, std::string deed) {
  if (key.empty()) return {};
  return row({text(std::move(key)).bold().tone(Tone::accent), text(std::move(deed))}).gap(8);
}
Element picture(Name image) { return detail::make(std::make_shared<detail::Picture>(image)); }
Element bar(float fraction) { return detail::make(std::make_shared<detail::Bar>(fraction)); }
Element feed(std::string name) {
  return detail::make(std::make_shared<detail::FeedView>(std::move(name)));
}
Element drawing(detail::Drawing::Draw draw, detail::Drawing::Take take) {
  return detail::make(std::make_shared<detail::Drawing>(std::move(draw), std::move(take)));
}

}  // namespace orrery::ui
