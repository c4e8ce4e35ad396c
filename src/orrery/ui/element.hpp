// An element of the UI: a cheap, immutable value. Each function here gives a changed copy, so they
// chain: `ui::text("Gold").bold().at(pivots::top_right, {-16, 16})`. widgets.hpp makes elements.
#pragma once

#include <memory>
#include <string>

#include <orrery/core/vector.hpp>
#include <orrery/input/input.hpp>
#include <orrery/ui/theme.hpp>

namespace orrery::ui {

namespace detail {
struct Node;
}

enum class Align : std::uint8_t { start, center, end, stretch };

/// Lengths are in the theme's units.
class Element {
 public:
  /// Nothing: it takes no room and no gap, so it serves for a part that is only sometimes there.
  Element() = default;
  explicit Element(std::shared_ptr<const detail::Node> node) : node_(std::move(node)) {}

  // Layout.

  [[nodiscard]] Element width(float units) const;
  [[nodiscard]] Element height(float units) const;
  [[nodiscard]] Element size(Vec2 units) const { return width(units.x).height(units.y); }
  /// In a row or a column, its share of the room that is left. In a stack it fills all.
  [[nodiscard]] Element grow(float share = 1) const;
  /// In a stack or on the screen: at that pivot, moved right and down by `offset`.
  [[nodiscard]] Element at(Vec2 pivot, Vec2 offset = {}) const;
  [[nodiscard]] Element padding(Vec2 units) const;
  [[nodiscard]] Element padding(float units) const { return padding({units, units}); }
  [[nodiscard]] Element gap(float units) const;
  /// Of a row's or a column's children across it, or of a text's lines.
  [[nodiscard]] Element align(Align how) const;
  /// Of a row's or a column's children along it.
  [[nodiscard]] Element justify(Align how) const;

  // Look. What concerns text holds for all the text inside.

  [[nodiscard]] Element text_size(float units) const;
  [[nodiscard]] Element bold(bool is_bold = true) const;
  [[nodiscard]] Element font(Name name) const;
  /// Of text, or of a button or a bar.
  [[nodiscard]] Element tone(Tone which) const;
  /// Of text, a picture or a bar.
  [[nodiscard]] Element color(Color which) const;
  /// Behind text, for where it lies on the world.
  [[nodiscard]] Element shadow(Color which = rgba(0x000000b0)) const;
  [[nodiscard]] Element background(Color which) const;
  /// Its text is shown as it is, and not through the string table: for names that players typed.
  [[nodiscard]] Element verbatim() const;
  [[nodiscard]] Element themed(const Theme& theme) const;

  // Behaviour.

  [[nodiscard]] Element tooltip(std::string text) const;
  [[nodiscard]] Element enabled(bool is_enabled) const;
  /// It has the focus as its screen opens. Otherwise the first control has.
  [[nodiscard]] Element focused(bool first = true) const;
  /// Given for Escape, or a gamepad's east button.
  [[nodiscard]] Element on_cancel(EncodedCommand command) const;
  /// Focus, scrolling and typing stay with an element's place among its siblings. Where those come
  /// and go, a key makes them stay with the element.
  [[nodiscard]] Element key(std::string_view name) const;

  explicit operator bool() const { return node_ != nullptr; }
  [[nodiscard]] const std::shared_ptr<const detail::Node>& node() const { return node_; }

 private:
  template <class Change>
  Element changed(Change change) const;

  std::shared_ptr<const detail::Node> node_;
};

}  // namespace orrery::ui
