// Buttons, toggles, sliders and choices.
#include <orrery/ui/detail/widget.hpp>

namespace orrery::ui {
namespace detail {
namespace {

constexpr Vec2 control_padding{16, 9};

float opacity_of(const Placed& placed) { return placed.enabled ? 1 : 0.45F; }

/// The plate of a control that has none at rest.
void draw_lit_plate(const Placed& placed, const Pass& pass) {
  const float radius = placed.pixels(placed.theme->radius);
  pass.canvas().rounded(pass.local(placed.area), radius,
                        placed.theme->control.faded(pass.light_of(placed)));
  pass.focus_ring(placed, radius);
}

class Button : public Widget {
 public:
  explicit Button(std::vector<EncodedCommand> commands) : commands_(std::move(commands)) {}

 private:
  static bool is_primary(const Placed& placed) { return placed.node->tone == Tone::accent; }

  [[nodiscard]] Vec2 padding(const Theme& /*theme*/) const override { return control_padding; }
  void style(Placed& placed) const override { placed.shadow = colors::clear; }
  Vec2 measure(Placed& placed, float room, const Pass& pass) const override {
    if (is_primary(placed) && placed.enabled) write_on_accent(placed, placed.ink);
    return Widget::measure(placed, room, pass);
  }
  static void write_on_accent(Placed& placed, Color inherited) {
    if (placed.ink == inherited) placed.ink = placed.theme->on_accent;
    for (Placed& child : placed.children) write_on_accent(child, inherited);
  }
  void draw(const Placed& placed, const Pass& pass) const override {
    const Theme& theme = *placed.theme;
    const bool primary = is_primary(placed) && placed.enabled;
    const float light = pass.light_of(placed);
    const Color rest =
        placed.node->background.value_or(primary                            ? theme.accent
                                         : placed.node->tone == Tone::quiet ? theme.control.faded(0)
                                                                            : theme.control);
    const bool own = primary || placed.node->background;
    Color plate = mix(rest, own ? mix(rest, colors::white, 0.25F) : theme.control_lit, light);
    if (pass.pressed == placed.id && pass.hovered == placed.id)
      plate = mix(plate, colors::black, 0.22F);
    const float radius = placed.pixels(theme.radius);
    pass.canvas().rounded(pass.local(placed.area), radius, plate.faded(opacity_of(placed)));
    if (primary && placed.id == pass.focused) {
      pass.canvas().rounded_outline(pass.local(placed.area), radius, placed.pixels(2), theme.text);
    } else {
      pass.focus_ring(placed, radius);
    }
    Widget::draw(placed, pass);
  }
  [[nodiscard]] Touch touch() const override { return Touch::control; }
  void activate(const Placed& /*placed*/, Interaction& now) const override {
    for (const EncodedCommand& command : commands_) now.give(command);
  }

  std::vector<EncodedCommand> commands_;
};

class CloseButton final : public Button {
 public:
  using Button::Button;

 private:
  void draw(const Placed& placed, const Pass& pass) const override {
    draw_lit_plate(placed, pass);
    const Vec2 middle = pass.local(placed.area).center();
    const float arm = placed.pixels(5);
    for (const Vec2 lean : {Vec2{arm, arm}, Vec2{arm, -arm}}) {
      pass.canvas().line(middle - lean, middle + lean, placed.pixels(2), placed.theme->quiet);
    }
  }
  [[nodiscard]] Touch touch() const override { return Touch::handled; }
};

/// Its last child holds the room for the switch.
class Toggle final : public Widget {
 public:
  Toggle(bool on, Gives<bool> change) : on_(on), change_(std::move(change)) {}

 private:
  [[nodiscard]] Vec2 padding(const Theme& /*theme*/) const override { return {12, 8}; }
  void draw(const Placed& placed, const Pass& pass) const override {
    draw_lit_plate(placed, pass);
    Widget::draw(placed, pass);
    const Theme& theme = *placed.theme;
    const float way = pass.eased(placed.memory->motion, on_ ? 1 : 0);
    const Rect track = pass.local(placed.children.back().area);
    const float half = track.size().y / 2;
    pass.canvas().rounded(track, half,
                          mix(theme.well, theme.accent, way).faded(opacity_of(placed)));
    pass.canvas().rounded_outline(track, half, placed.pixels(1), theme.edge);
    pass.canvas().disc({mix(track.min.x + half, track.max.x - half, way), track.center().y},
                       half - placed.pixels(4),
                       mix(theme.quiet, theme.on_accent, way).faded(opacity_of(placed)));
  }
  [[nodiscard]] Touch touch() const override { return Touch::control; }
  void activate(const Placed& /*placed*/, Interaction& now) const override {
    now.give(change_(!on_));
  }

  bool on_;
  Gives<bool> change_;
};

class Slider final : public Widget {
 public:
  Slider(float value, Range range, Gives<float> change)
      : range_(range), value_(kept_within(value)), change_(std::move(change)) {}

 private:
  [[nodiscard]] float kept_within(float value) const {
    return value > range_.least ? lesser(value, range_.most) : range_.least;
  }
  [[nodiscard]] float snapped(float value) const {
    if (range_.step <= 0 || value >= range_.most) return kept_within(value);
    return kept_within(range_.least +
                       std::round((value - range_.least) / range_.step) * range_.step);
  }
  static Rect track_of(const Placed& placed) {
    const Rect inside = placed.inside();
    return Rect::around(inside.center(), {inside.size().x - placed.pixels(18), placed.pixels(6)});
  }

  [[nodiscard]] Vec2 padding(const Theme& /*theme*/) const override { return {12, 8}; }
  Vec2 measure(Placed& placed, float room, const Pass& /*pass*/) const override {
    return {lesser(room, placed.pixels(180)), placed.pixels(24)};
  }
  void draw(const Placed& placed, const Pass& pass) const override {
    draw_lit_plate(placed, pass);
    const Theme& theme = *placed.theme;
    const Rect track = pass.local(track_of(placed));
    // In a drag it shows where it is held, since a command takes a tick to act.
    const float shown = placed.memory->dragged_value.value_or(value_);
    const float x =
        mix(track.min.x, track.max.x, (shown - range_.least) / (range_.most - range_.least));
    pass.canvas().rounded(track, track.size().y, theme.well);
    pass.canvas().rounded({track.min, {x, track.max.y}}, track.size().y,
                          theme.accent.faded(opacity_of(placed)));
    pass.canvas().disc({x, track.center().y}, placed.pixels(9),
                       placed.enabled ? theme.text : theme.control_lit);
  }
  [[nodiscard]] Touch touch() const override { return Touch::control; }
  void press(const Placed& placed, Interaction& now) const override { drag(placed, now); }
  void drag(const Placed& placed, Interaction& now) const override {
    const Rect track = track_of(placed);
    const float share = (now.pointer.x - track.min.x) / greater(track.size().x, 1);
    const float value = snapped(mix(range_.least, range_.most, share));
    if (value != placed.memory->dragged_value.value_or(value_)) now.give(change_(value));
    placed.memory->dragged_value = value;
  }
  void release(const Placed& placed, Interaction& /*now*/, bool /*inside*/) const override {
    placed.memory->dragged_value.reset();
  }
  bool adjust(const Placed& /*placed*/, Interaction& now, int way) const override {
    const float step = range_.step > 0 ? range_.step : (range_.most - range_.least) / 20;
    const float value = snapped(value_ + step * static_cast<float>(way));
    if (value != value_) now.give(change_(value_ = value));
    return true;
  }

  Range range_;
  mutable float value_;  ///< so that two presses within a frame are two steps
  Gives<float> change_;
};

class Choice final : public Widget {
 public:
  Choice(std::size_t count, std::size_t chosen, Gives<std::size_t> change)
      : count_(count), chosen_(chosen), change_(std::move(change)) {}

 private:
  [[nodiscard]] Vec2 padding(const Theme& /*theme*/) const override { return {36, 9}; }
  void draw(const Placed& placed, const Pass& pass) const override {
    const Theme& theme = *placed.theme;
    const Rect area = pass.local(placed.area);
    const float radius = placed.pixels(theme.radius);
    pass.canvas().rounded(
        area, radius,
        mix(theme.control, theme.control_lit, pass.light_of(placed)).faded(opacity_of(placed)));
    pass.focus_ring(placed, radius);
    for (const float way : {-1.0F, 1.0F}) {
      const Vec2 tip = area.center() + Vec2{way * (area.size().x / 2 - placed.pixels(15)), 0};
      for (const float up : {-1.0F, 1.0F}) {
        pass.canvas().line(tip, tip + Vec2{-way, up} * placed.pixels(5), placed.pixels(2),
                           placed.enabled ? theme.accent : theme.control_lit);
      }
    }
    if (chosen_ < count_) detail::draw(placed.children[chosen_], pass);
  }
  [[nodiscard]] Touch touch() const override { return Touch::control; }
  void release(const Placed& placed, Interaction& now, bool inside) const override {
    if (inside) adjust(placed, now, now.pointer.x < placed.inside().min.x ? -1 : 1);
  }
  void activate(const Placed& placed, Interaction& now) const override { adjust(placed, now, 1); }
  bool adjust(const Placed& /*placed*/, Interaction& now, int way) const override {
    if (count_ > 0) now.give(change_(chosen_ = (chosen_ + (way < 0 ? count_ - 1 : 1)) % count_));
    return true;
  }

  std::size_t count_;
  mutable std::size_t chosen_;  ///< so that two presses within a frame are two steps
  Gives<std::size_t> change_;
};

}  // namespace

Element close_button(EncodedCommand command) {
  return make(std::make_shared<CloseButton>(std::vector{std::move(command)}))
      .size({32, 32})
      .padding(0);
}

}  // namespace detail

Element button(Element content, std::vector<EncodedCommand> commands) {
  return detail::make(std::make_shared<detail::Button>(std::move(commands)), detail::Flow::column,
                      {std::move(content)})
      .justify(Align::center);
}

Element button(std::string label, std::initializer_list<EncodedCommand> commands) {
  return button(text(std::move(label)).align(Align::center), commands);
}

Element button(std::string label, EncodedCommand command) {
  return button(text(std::move(label)).align(Align::center), {std::move(command)});
}

Element toggle(std::string label, bool on, Gives<bool> change) {
  return detail::make(std::make_shared<detail::Toggle>(on, std::move(change)), detail::Flow::row,
                      {text(std::move(label)).grow(), stack({}).size({46, 24})});
}

Element slider(float value, Range range, Gives<float> change) {
  if (!(range.least < range.most)) stop("a slider's range needs `least` below `most`.");
  return detail::make(std::make_shared<detail::Slider>(value, range, std::move(change)));
}

Element choice(std::vector<std::string> options, std::size_t chosen, Gives<std::size_t> change) {
  // All are measured, so that it keeps its size.
  Elements labels;
  for (std::string& option : options)
    labels.push_back(text(std::move(option)).align(Align::center));
  return detail::make(std::make_shared<detail::Choice>(labels.size(), chosen, std::move(change)),
                      detail::Flow::stack, labels);
}

}  // namespace orrery::ui
