// The inside of the UI. A Node is what a game describes, a Placed is a node in one frame's layout,
// and a Widget is how a kind of node measures, draws and reacts. All lengths of a Placed are
// pixels.
#pragma once

#include <cmath>
#include <optional>

#include <orrery/frame/frame.hpp>
#include <orrery/game/interaction.hpp>
#include <orrery/game/painting.hpp>
#include <orrery/text/fonts.hpp>
#include <orrery/ui/detail/text_edit.hpp>
#include <orrery/ui/widgets.hpp>

namespace orrery::ui::detail {

class Widget;

enum class Flow : std::uint8_t { stack, row, column };

struct Node {
  std::shared_ptr<const Widget> widget;
  Flow flow = Flow::stack;
  Elements children;

  Vec2 size{-1, -1};  ///< below zero for as much as it needs
  float grow = 0;
  std::optional<Vec2> pivot;
  Vec2 offset;
  std::optional<Vec2> padding;
  std::optional<float> gap;
  std::optional<Align> align;
  Align justify = Align::start;

  std::optional<float> text_size;
  std::optional<bool> bold;
  std::optional<Name> font;
  std::optional<Tone> tone;
  std::optional<Color> color;
  std::optional<Color> shadow;
  std::optional<Color> background;
  bool verbatim = false;
  std::shared_ptr<const Theme> theme;

  std::string tooltip;
  bool enabled = true;
  bool first_focus = false;
  EncodedCommand cancel;
  std::uint64_t key = 0;
};

Element make(std::shared_ptr<const Widget> widget, Flow flow = Flow::stack, Elements children = {});

/// What an element keeps from frame to frame.
struct Memory {
  bool seen = false;           ///< in this frame
  std::optional<float> light;  ///< eases towards 1 under the pointer or with the focus
  std::optional<float> motion;
  Vec2 shift;  ///< how far it is scrolled or dragged
  Vec2 grip;   ///< where a drag took hold of it
  std::optional<float> dragged_value;
  std::optional<TextEdit> edit;
};

/// What passes from an element to those inside it.
struct Heritage {
  const Theme* theme = nullptr;
  float scale = 1;
  Name font;
  std::optional<float> text_size;
  bool bold = false;
  Color ink;
  Color shadow = colors::clear;
  bool verbatim = false;
  bool enabled = true;
};

struct Placed : Heritage {
  /// Whole pixels, and at least one for any length above zero.
  [[nodiscard]] float pixels(float units) const {
    return units > 0 ? greater(std::round(units * scale), 1) : std::round(units * scale);
  }
  [[nodiscard]] Vec2 pixels(Vec2 units) const { return {pixels(units.x), pixels(units.y)}; }
  [[nodiscard]] TextFormat format() const {
    return {font, text_size.value_or(theme->text_size) * scale, bold};
  }
  [[nodiscard]] const Widget& widget() const { return *node->widget; }
  [[nodiscard]] Rect inside() const { return area.grown(-padding); }

  std::shared_ptr<const Node> node;
  std::uint64_t id = 0;
  Memory* memory = nullptr;
  std::vector<Placed> children;
  Vec2 padding;
  Vec2 wanted;
  float least_height = 0;  ///< below `wanted` if something in it can scroll
  Rect area;
  Rect clip;  ///< the part of the window where it can be seen
  std::shared_ptr<const ShapedText> text;
};

/// One frame's laying out and drawing.
struct Pass {
  [[nodiscard]] Canvas& canvas() const { return frame->overlay(); }
  /// From the window's pixels to the canvas's.
  [[nodiscard]] Rect local(const Rect& area) const { return area.moved(-origin); }
  /// The same pass, cut off at an area of the window.
  [[nodiscard]] Pass within(const Rect& area) const;
  [[nodiscard]] std::string_view translated(const Placed& placed, std::string_view words) const;
  void write(const Placed& placed, const ShapedText& text, Vec2 top_left, Color color) const;
  /// Moves a remembered value towards its goal, at which it starts.
  float eased(std::optional<float>& value, float goal) const;
  /// From 0 to 1: how far it is lit by the pointer or the focus.
  [[nodiscard]] float light_of(const Placed& placed) const;
  void focus_ring(const Placed& placed, float radius) const;

  const Painting* painting;
  Fonts* fonts;
  Frame* frame;
  Vec2 origin;
  std::uint64_t hovered = 0;
  std::uint64_t focused = 0;  ///< 0 unless the screen has the keys
  std::uint64_t pressed = 0;
};

class Widget {
 public:
  Widget() = default;
  Widget(const Widget&) = delete;
  Widget& operator=(const Widget&) = delete;
  virtual ~Widget() = default;

  /// In units.
  [[nodiscard]] virtual Vec2 padding(const Theme& /*theme*/) const { return {}; }
  /// Changes what it hands down.
  virtual void style(Placed& /*placed*/) const {}
  [[nodiscard]] virtual Elements children(const Node& node, const Pass& /*pass*/) const {
    return node.children;
  }
  /// The size of its content, within a width. It may lower `least_height`, which is the content's.
  virtual Vec2 measure(Placed& placed, float room, const Pass& pass) const;
  /// Gives each child its area.
  virtual void arrange(Placed& placed, const Pass& pass) const;
  virtual void draw(const Placed& placed, const Pass& pass) const;
  /// It takes no room among its siblings.
  [[nodiscard]] virtual bool floats() const { return false; }
  /// For finding it by what it says.
  [[nodiscard]] virtual std::string_view label() const { return {}; }

  enum class Touch : std::uint8_t {
    none,     ///< the pointer goes to what is under it
    solid,    ///< it swallows the pointer
    handled,  ///< and reacts to it
    control,  ///< and can have the focus
    opening,  ///< the pointer goes past the whole screen
  };
  [[nodiscard]] virtual Touch touch() const { return Touch::none; }
  /// Then the pointer gives it the focus only by a click.
  [[nodiscard]] virtual bool is_for_typing() const { return false; }
  /// Otherwise it gets only the left one.
  [[nodiscard]] virtual bool takes_every_button() const { return false; }
  virtual void press(const Placed& /*placed*/, Interaction& /*now*/) const {}
  virtual void drag(const Placed& /*placed*/, Interaction& /*now*/) const {}
  /// `inside` is false when the pointer has left it, or the drag was broken off.
  virtual void release(const Placed& placed, Interaction& now, bool inside) const {
    if (inside) activate(placed, now);
  }
  virtual void activate(const Placed& /*placed*/, Interaction& /*now*/) const {}
  // These give whether it had a use for the event.
  /// Left is -1 and right is 1.
  virtual bool adjust(const Placed& /*placed*/, Interaction& /*now*/, int /*way*/) const {
    return false;
  }
  /// Down is above zero, in pixels.
  virtual bool scroll(const Placed& /*placed*/, Interaction& /*now*/, float /*by*/) const {
    return false;
  }
  /// Any key or text, while it has the focus.
  virtual bool type(const Placed& /*placed*/, Interaction& /*now*/) const { return false; }
  /// The keys have brought the focus to it.
  virtual void enter(const Placed& /*placed*/) const {}
  virtual void leave(const Placed& /*placed*/, Interaction& /*now*/) const {}
  /// Scrolls so that an area inside it is seen.
  virtual void reveal(const Placed& /*placed*/, const Rect& /*area*/) const {}
  [[nodiscard]] virtual std::optional<Rect> caret(const Placed& /*placed*/) const {
    return std::nullopt;
  }
};

// The passes over a tree, in order.
void measure(Placed& placed, float room, const Pass& pass);
void arrange(Placed& placed, const Rect& area, const Rect& clip, const Pass& pass);
void draw(const Placed& placed, const Pass& pass);

/// A cross for the pointer alone, since keys and gamepads have `on_cancel`.
Element close_button(EncodedCommand command);
Color color_of(Tone tone, const Theme& theme);
constexpr Rect overlap(const Rect& a, const Rect& b) {
  const Vec2 min = greater(a.min, b.min);
  return {min, greater(min, lesser(a.max, b.max))};
}
inline Vec2 whole(Vec2 point) { return {std::round(point.x), std::round(point.y)}; }

}  // namespace orrery::ui::detail
