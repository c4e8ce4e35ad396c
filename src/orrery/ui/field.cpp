// The text field.
#include <orrery/ui/desk.hpp>
#include <orrery/ui/detail/widget.hpp>

namespace orrery::ui {
namespace detail {
namespace {

class TextField final : public Widget {
 public:
  TextField(std::string value, Gives<std::string> change, FieldSettings settings)
      : value_(std::move(value)), change_(std::move(change)), settings_(std::move(settings)) {}

 private:
  static Vec2 origin_of(const Placed& placed) {
    const Rect inside = placed.inside();
    return whole(
        {inside.min.x - placed.memory->shift.x, inside.center().y - placed.text->size.y / 2});
  }
  /// For the screen, or for the standard keys.
  static bool passes_by(Key key) {
    return key == Key::enter || key == Key::tab || key == Key::up || key == Key::down ||
           key == Key::escape || (key >= Key::f1 && key <= Key::f12);
  }
  static std::size_t caret_byte(const TextEdit& edit) { return edit.caret + edit.composing_caret; }

  [[nodiscard]] Vec2 padding(const Theme& /*theme*/) const override { return {12, 9}; }
  void style(Placed& placed) const override { placed.shadow = colors::clear; }
  Vec2 measure(Placed& placed, float room, const Pass& pass) const override {
    const std::optional<TextEdit>& edit = placed.memory->edit;
    placed.text = pass.fonts->shape(edit ? edit->shown() : value_, placed.format());
    return {lesser(room, placed.pixels(200)), pass.fonts->line_height(placed.format())};
  }
  void arrange(Placed& placed, const Pass& /*pass*/) const override {
    const std::optional<TextEdit>& edit = placed.memory->edit;
    const float room = placed.inside().size().x - placed.pixels(2);
    const float caret = edit ? placed.text->caret(caret_byte(*edit)).min.x : 0;
    float& shift = placed.memory->shift.x;
    shift = lesser(clamp(shift, caret - room, caret), greater(placed.text->size.x - room, 0));
  }
  void draw(const Placed& placed, const Pass& outer) const override {
    const Theme& theme = *placed.theme;
    std::optional<TextEdit>& edit = placed.memory->edit;
    const float radius = placed.pixels(theme.radius);
    outer.canvas().rounded(outer.local(placed.area), radius, theme.well);
    outer.canvas().rounded_outline(outer.local(placed.area), radius, placed.pixels(1),
                                   mix(theme.edge, theme.quiet, outer.light_of(placed)));
    outer.focus_ring(placed, radius);

    const Pass pass = outer.within(placed.area.grown({-placed.padding.x / 2, 0}));
    const Vec2 origin = origin_of(placed);
    if (placed.text->glyphs.empty()) {
      const auto hint =
          pass.fonts->shape(pass.translated(placed, settings_.placeholder), placed.format());
      pass.write(placed, *hint, origin, theme.quiet.faded(0.7F));
    }
    if (!edit) return pass.write(placed, *placed.text, origin, placed.ink);

    const bool composing = !edit->composing.empty();
    const std::size_t other_end = composing ? edit->caret + edit->composing.size() : edit->anchor;
    for (Rect part : placed.text->selection(edit->caret, other_end)) {
      if (composing) part.min.y = part.max.y - placed.pixels(2);
      pass.canvas().rectangle(pass.local(part.moved(origin)),
                              theme.accent.faded(composing ? 1 : 0.35F));
    }
    pass.write(placed, *placed.text, origin, placed.ink);
    edit->blink = std::fmod(edit->blink + pass.painting->pace.elapsed, 1.0F);
    if (edit->blink < 0.6F) pass.canvas().rectangle(pass.local(*caret(placed)), theme.accent);
  }
  [[nodiscard]] std::string_view label() const override { return settings_.placeholder; }
  [[nodiscard]] std::optional<Rect> caret(const Placed& placed) const override {
    if (!placed.memory->edit) return std::nullopt;
    const Rect line = placed.text->caret(caret_byte(*placed.memory->edit)).moved(origin_of(placed));
    return Rect{whole(line.min), whole({line.min.x + placed.pixels(2), line.max.y})};
  }

  [[nodiscard]] Touch touch() const override { return Touch::control; }
  [[nodiscard]] bool is_for_typing() const override { return true; }
  void enter(const Placed& placed) const override {
    if (!placed.memory->edit) placed.memory->edit = TextEdit{value_, value_.size(), 0, value_};
  }
  void activate(const Placed& placed, Interaction& now) const override {
    placed.memory->edit ? finish(placed, now, true) : enter(placed);
  }
  void press(const Placed& placed, Interaction& now) const override {
    const bool extends = now.shift && placed.memory->edit;
    enter(placed);
    drag(placed, now);
    if (!extends) placed.memory->edit->anchor = placed.memory->edit->caret;
  }
  void drag(const Placed& placed, Interaction& now) const override {
    std::optional<TextEdit>& edit = placed.memory->edit;
    if (!edit || !edit->composing.empty()) return;
    const auto shaped = now.shared<Fonts>().shape(edit->text, placed.format());
    edit->caret = shaped->byte_at({now.pointer.x - origin_of(placed).x, 0});
    edit->blink = 0;
  }
  void release(const Placed& /*placed*/, Interaction& /*now*/, bool /*inside*/) const override {}
  void leave(const Placed& placed, Interaction& now) const override { finish(placed, now, false); }

  void finish(const Placed& placed, Interaction& now, bool even_unchanged) const {
    const std::optional<TextEdit> edit = std::exchange(placed.memory->edit, {});
    if (edit && (even_unchanged || (edit->text != value_ && !settings_.each_change)))
      now.give(change_(edit->text));
  }
  void use_clipboard(TextEdit& edit, Key key, const Desk& desk) const {
    if (key == Key::a) {
      edit.anchor = 0;
      edit.caret = edit.text.size();
    }
    if ((key == Key::c || key == Key::x) && desk.copy && edit.caret != edit.anchor) {
      desk.copy(edit.selected());
      if (key == Key::x) edit.insert({}, 0);
    }
    if (key == Key::v && desk.paste) edit.insert(desk.paste(), settings_.longest);
  }
  bool type(const Placed& placed, Interaction& now) const override {
    if (!placed.memory->edit) return false;
    TextEdit& edit = *placed.memory->edit;
    const std::string before = edit.text;
    const auto* moved = now.as<ControlMoved>();
    const Key* key = moved != nullptr ? std::get_if<Key>(&moved->control) : nullptr;
    edit.blink = 0;
    if (const auto* typed = now.as<TextTyped>()) {
      edit.composing.clear();
      edit.composing_caret = 0;
      edit.insert(typed->text, settings_.longest);
    } else if (const auto* composed = now.as<TextComposed>()) {
      if (!composed->text.empty()) edit.insert({}, 0);
      edit.composing = composed->text;
      edit.composing_caret = byte_of_character(composed->text, composed->cursor);
    } else if (key != nullptr && !edit.composing.empty()) {
      return true;  // the input method's
    } else if ((now.pressed(Key::escape) && !now.shift) || now.pressed(Pad::east)) {
      if (settings_.each_change && edit.text != edit.original) now.give(change_(edit.original));
      placed.memory->edit.reset();
      return true;
    } else if (key == nullptr || passes_by(*key)) {
      return false;
    } else {
      if (now.control && !now.alt) use_clipboard(edit, *key, now.shared<Desk>());
      edit.press(*key, now.shift, now.control,
                 *now.shared<Fonts>().shape(edit.text, placed.format()));
    }
    if (settings_.each_change && edit.text != before) now.give(change_(edit.text));
    return true;
  }

  std::string value_;
  Gives<std::string> change_;
  FieldSettings settings_;
};

}  // namespace
}  // namespace detail

Element field(std::string value, Gives<std::string> change, FieldSettings settings) {
  return detail::make(std::make_shared<detail::TextField>(std::move(value), std::move(change),
                                                          std::move(settings)));
}

}  // namespace orrery::ui
