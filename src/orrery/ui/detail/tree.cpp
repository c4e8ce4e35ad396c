#include <orrery/ui/detail/tree.hpp>

#include <orrery/core/hash.hpp>
#include <orrery/core/trace.hpp>
#include <orrery/ui/desk.hpp>
#include <orrery/ui/ui.hpp>

namespace orrery::ui {

std::shared_ptr<Screen> screen(std::function<Element(const Painting&)> describe) {
  return std::make_shared<detail::Tree>(std::move(describe));
}

namespace detail {
namespace {

constexpr std::uint64_t root_id = 1;
constexpr std::uint64_t tooltip_id = 3;

/// Never zero.
std::uint64_t id_within(std::uint64_t parent, std::uint64_t own) {
  const std::uint64_t mixed = (parent ^ (parent >> 29)) * 0x9e3779b97f4a7c15 + own;
  return ((mixed ^ (mixed >> 32)) * 0xd6e8feb86659fd93) | std::uint64_t{1} << 63;
}

/// The outermost stack fills the screen if it anchors a child and is not anchored itself.
Element spread_out(const Element& root) {
  const auto is_anchored = [](const Element& one) { return one && one.node()->pivot; };
  const bool fills = root && root.node()->flow == Flow::stack && !is_anchored(root) &&
                     std::ranges::any_of(root.node()->children, is_anchored);
  return fills ? root.grow() : root;
}

}  // namespace

Placed Tree::place(const Element& element, const Heritage& from, std::uint64_t id,
                   const Pass& pass) {
  const Node& node = *element.node();
  Placed placed{from, element.node(), id};
  while (memories_[placed.id].seen) ++placed.id;  // siblings with one key
  placed.memory = &memories_[placed.id];
  placed.memory->seen = true;
  if (node.theme) {
    placed.theme = node.theme.get();
    placed.font = node.theme->font;
    placed.ink = node.theme->text;
  }
  node.widget->style(placed);
  placed.font = node.font.value_or(placed.font);
  if (node.text_size) placed.text_size = node.text_size;
  placed.bold = node.bold.value_or(placed.bold);
  if (node.tone) placed.ink = color_of(*node.tone, *placed.theme);
  placed.ink = node.color.value_or(placed.ink);
  placed.shadow = node.shadow.value_or(placed.shadow);
  placed.verbatim |= node.verbatim;
  placed.enabled &= node.enabled;

  std::uint64_t index = 0;
  for (const Element& child : node.widget->children(node, pass)) {
    index += 2;  // keys are odd
    if (!child) continue;
    const std::uint64_t own = child.node()->key != 0 ? child.node()->key : index;
    placed.children.push_back(place(child, placed, id_within(placed.id, own), pass));
  }
  return placed;
}

void Tree::lay_out(Placed& root, const Pass& pass) {
  const Rect window{{}, to_vec2(pass.frame->size())};
  measure(root, window.size().x, pass);
  arrange(root, window, window, pass);
}

void Tree::list_entries(const Placed& placed, std::size_t parent) {
  const std::size_t index = entries_.size();
  entries_.push_back({&placed, parent});
  for (const Placed& child : placed.children) list_entries(child, index);
}

void Tree::paint(Painting& painting) {
  const ProfileZone zone("ui");
  theme_ = painting.shared<Theme>();
  const Heritage heritage{.theme = &theme_,
                          .scale = painting.shared<Desk>().scale_in(painting.frame.size()),
                          .font = theme_.font,
                          .ink = theme_.text};
  Pass pass{&painting, &painting.shared<Fonts>(), &painting.frame};
  for (auto& [id, memory] : memories_) memory.seen = false;
  root_ = place(stack({spread_out(describe_(painting))}), heritage, root_id, pass);
  lay_out(root_, pass);
  entries_.clear();
  list_entries(root_, 0);
  const std::uint64_t focused_before = focused_;
  keep_focus();
  if (const Entry* entry = find(focused_); entry != nullptr && focused_ != focused_before) {
    reveal(*entry->placed);
    lay_out(root_, pass);
  }
  if (pointer_ && !by_keys_) hover(*pointer_);

  pass.hovered = by_keys_ ? 0 : hovered_;
  pass.focused = has_keys_ ? focused_ : 0;
  pass.pressed = pressed_;
  draw(root_, pass);
  paint_tooltip(heritage, pass);
  std::erase_if(memories_, [](const auto& entry) { return !entry.second.seen; });
}

// When the control with the focus goes away, the nearest gets it.
void Tree::keep_focus() {
  const std::vector<const Placed*> all = controls();
  auto chosen = std::ranges::find(all, focused_, &Placed::id);
  if (chosen == all.end() && has_keys_) {
    chosen = std::ranges::find_if(all, [](const Placed* one) { return one->node->first_focus; });
  }
  if (chosen == all.end() && has_keys_) {
    chosen = std::ranges::min_element(all, {}, [&](const Placed* one) {
      return focus_place_ ? length(one->area.center() - *focus_place_) : 0;
    });
  }
  if (chosen == all.end()) {
    if (const Entry* lost = find(focused_)) lost->placed->memory->edit.reset();
    focused_ = 0;
    return;
  }
  if (focused_ != (*chosen)->id && (*chosen)->node->first_focus)
    (*chosen)->widget().enter(**chosen);
  focused_ = (*chosen)->id;
  focus_place_ = (*chosen)->area.center();
}

void Tree::paint_tooltip(const Heritage& heritage, const Pass& pass) {
  const Entry* entry = by_keys_ && has_keys_ ? find(focused_) : nullptr;
  if (!by_keys_ && pointer_ && pressed_ == 0) {
    for (const Entry& one : entries_) {
      const Placed& placed = *one.placed;
      const bool hides = placed.widget().touch() != Widget::Touch::none;
      if ((hides || !placed.node->tooltip.empty()) &&
          overlap(placed.area, placed.clip).contains(*pointer_))
        entry = &one;
    }
  }
  while (entry != nullptr && entry->placed->node->tooltip.empty()) entry = above(entry);
  const std::uint64_t id = entry != nullptr ? entry->placed->id : 0;
  rested_ = std::exchange(explained_, id) == id ? rested_ + pass.painting->pace.elapsed : 0;
  if (entry == nullptr || rested_ < 0.4F) return;

  const Placed& subject = *entry->placed;
  Heritage own = heritage;
  own.theme = subject.theme;
  own.verbatim = subject.verbatim;
  Placed tip = place(panel({text(subject.node->tooltip)})
                         .padding({12, 8})
                         .background(subject.theme->well)
                         .color(subject.theme->text)
                         .text_size(subject.theme->text_size * 0.85F),
                     own, tooltip_id, pass);
  const Rect window = root_.area;
  measure(tip, lesser(tip.pixels(320), window.size().x), pass);
  const float gap = tip.pixels(6);
  Vec2 corner{subject.area.center().x - tip.wanted.x / 2, subject.area.max.y + gap};
  if (corner.y + tip.wanted.y > window.max.y) corner.y = subject.area.min.y - gap - tip.wanted.y;
  corner = whole(greater(lesser(corner, window.max - tip.wanted), window.min));
  arrange(tip, {corner, corner + tip.wanted}, window, pass);
  draw(tip, pass);
}

void Tree::close(Situation& now) {
  const DeviceEvent event = FocusLost{};
  Interaction leaving{now, event};
  move_focus(0, leaving);  // a field gives what was typed
  entries_.clear();
  root_ = {};
  memories_.clear();
  hovered_ = focused_ = pressed_ = explained_ = 0;
  focus_place_.reset();
  pointer_.reset();
}

std::optional<Rect> Tree::caret() const {
  const Entry* entry = find(focused_);
  return entry != nullptr ? entry->placed->widget().caret(*entry->placed) : std::nullopt;
}

std::optional<Rect> Tree::locate(std::string_view label) const {
  for (auto entry = entries_.rbegin(); entry != entries_.rend(); ++entry) {
    const Placed& placed = *entry->placed;
    const Rect seen = overlap(placed.area, placed.clip);
    const bool named =
        placed.widget().label() == label || placed.node->key == (hash_text(label) | 1);
    if (named && seen.size().x > 0 && seen.size().y > 0) return seen;
  }
  return std::nullopt;
}

}  // namespace detail
}  // namespace orrery::ui
