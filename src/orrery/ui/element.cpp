#include <orrery/ui/element.hpp>

#include <orrery/core/hash.hpp>
#include <orrery/ui/detail/widget.hpp>

namespace orrery::ui {

template <class Change>
Element Element::changed(Change change) const {
  if (!node_) return {};
  const auto copy = std::make_shared<detail::Node>(*node_);
  change(*copy);
  return Element(copy);
}

Element Element::width(float units) const {
  return changed([&](detail::Node& node) { node.size.x = greater(units, 0); });
}

Element Element::height(float units) const {
  return changed([&](detail::Node& node) { node.size.y = greater(units, 0); });
}

Element Element::grow(float share) const {
  return changed([&](detail::Node& node) { node.grow = greater(share, 0); });
}

Element Element::at(Vec2 pivot, Vec2 offset) const {
  return changed([&](detail::Node& node) {
    node.pivot = pivot;
    node.offset = offset;
  });
}

Element Element::padding(Vec2 units) const {
  return changed([&](detail::Node& node) { node.padding = units; });
}

Element Element::gap(float units) const {
  return changed([&](detail::Node& node) { node.gap = units; });
}

Element Element::align(Align how) const {
  return changed([&](detail::Node& node) { node.align = how; });
}

Element Element::justify(Align how) const {
  return changed([&](detail::Node& node) { node.justify = how; });
}

Element Element::text_size(float units) const {
  return changed([&](detail::Node& node) { node.text_size = units; });
}

Element Element::bold(bool is_bold) const {
  return changed([&](detail::Node& node) { node.bold = is_bold; });
}

Element Element::font(Name name) const {
  return changed([&](detail::Node& node) { node.font = name; });
}

Element Element::tone(Tone which) const {
  return changed([&](detail::Node& node) { node.tone = which; });
}

Element Element::color(Color which) const {
  return changed([&](detail::Node& node) { node.color = which; });
}

Element Element::shadow(Color which) const {
  return changed([&](detail::Node& node) { node.shadow = which; });
}

Element Element::background(Color which) const {
  return changed([&](detail::Node& node) { node.background = which; });
}

Element Element::verbatim() const {
  return changed([&](detail::Node& node) { node.verbatim = true; });
}

Element Element::themed(const Theme& theme) const {
  return changed([&](detail::Node& node) { node.theme = std::make_shared<Theme>(theme); });
}

Element Element::tooltip(std::string text) const {
  return changed([&](detail::Node& node) { node.tooltip = std::move(text); });
}

Element Element::enabled(bool is_enabled) const {
  return changed([&](detail::Node& node) { node.enabled = is_enabled; });
}

Element Element::focused(bool first) const {
  return changed([&](detail::Node& node) { node.first_focus = first; });
}

Element Element::on_cancel(EncodedCommand command) const {
  return changed([&](detail::Node& node) { node.cancel = std::move(command); });
}

Element Element::key(std::string_view name) const {
  return changed([&](detail::Node& node) { node.key = hash_text(name) | 1; });
}

}  // namespace orrery::ui
