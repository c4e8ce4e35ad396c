// The pointer, keys and gamepads on a tree.
#include <orrery/ui/detail/tree.hpp>

namespace orrery::ui::detail {
namespace {

using Touch = Widget::Touch;

/// In the window's directions, or zero.
Vec2 way_of(const Interaction& now) {
  const auto any = [&](Key key, Pad button, Pad stick) {
    return now.is(key) || now.is(button) || now.is(stick) ? 1.0F : 0.0F;
  };
  return {
      any(Key::right, Pad::right, Pad::left_stick_right) -
          any(Key::left, Pad::left, Pad::left_stick_left),
      any(Key::down, Pad::down, Pad::left_stick_down) - any(Key::up, Pad::up, Pad::left_stick_up)};
}

/// Zero where they overlap.
float apart(float min_a, float max_a, float min_b, float max_b) {
  return greater(greater(min_a - max_b, min_b - max_a), 0);
}

}  // namespace

const Tree::Entry* Tree::find(std::uint64_t id) const {
  const auto found =
      std::ranges::find(entries_, id, [](const Entry& one) { return one.placed->id; });
  return found != entries_.end() ? &*found : nullptr;
}

const Tree::Entry* Tree::above(const Entry* entry) const {
  return entry == entries_.data() ? nullptr : &entries_[entry->parent];
}

const Tree::Entry* Tree::under(Vec2 pointer) const {
  for (auto entry = entries_.rbegin(); entry != entries_.rend(); ++entry) {
    const Placed& placed = *entry->placed;
    const Touch touch = placed.widget().touch();
    const bool felt = touch != Touch::none || placed.node->background;
    if (felt && overlap(placed.area, placed.clip).contains(pointer))
      return touch == Touch::opening ? nullptr : &*entry;
  }
  return nullptr;
}

std::vector<const Placed*> Tree::controls() const {
  std::vector<const Placed*> all;
  for (const Entry& entry : entries_) {
    if (entry.placed->enabled && entry.placed->widget().touch() == Touch::control)
      all.push_back(entry.placed);
  }
  return all;
}

// The nearest that way, where one in line counts as much nearer. Up and down go round.
const Placed* Tree::neighbour(const Placed& from, Vec2 way) const {
  const int along = way.x != 0 ? 0 : 1;
  const int across = 1 - along;
  // In the order of the tree between a list and what lies outside it, since a list's hidden rows
  // have places beyond its edge.
  const auto clamped = [&](const Placed& one) {
    if (one.clip == from.clip) return one.area;
    return Rect{lesser(greater(one.area.min, one.clip.min), one.clip.max),
                lesser(greater(one.area.max, one.clip.min), one.clip.max)};
  };
  const Placed* best = nullptr;
  std::pair<int, float> least;
  for (const Placed* one : controls()) {
    const Rect area = clamped(*one);
    const float ahead = (area.center()[along] - from.area.center()[along]) * way[along];
    const float aside =
        apart(area.min[across], area.max[across], from.area.min[across], from.area.max[across]);
    const bool beside =
        area.min[along] < from.area.max[along] && from.area.min[along] < area.max[along];
    if (one == &from || beside || (along == 0 && (ahead < 0 || aside > 0))) continue;
    const float unclamped = (one->area.center()[along] - from.area.center()[along]) * way[along];
    const float off_centre = magnitude(area.center()[across] - from.area.center()[across]);
    const bool in_same_list = one->clip == from.clip && from.clip != root_.clip;
    const std::pair cost{ahead < 0      ? 2
                         : in_same_list ? 0
                                        : 1,
                         unclamped + aside * 0.1F + off_centre * 0.001F};
    if (best == nullptr || cost < least) {
      best = one;
      least = cost;
    }
  }
  return best;
}

void Tree::hover(Vec2 pointer) {
  const Entry* entry = under(pointer);
  hovered_ = entry != nullptr ? entry->placed->id : 0;
}

void Tree::move_focus(std::uint64_t id, Interaction& now) {
  if (id == focused_) return;
  if (const Entry* left = find(focused_)) left->placed->widget().leave(*left->placed, now);
  focused_ = id;
}

void Tree::reveal(const Placed& control) const {
  for (const Entry* entry = find(control.id); entry != nullptr; entry = above(entry)) {
    entry->placed->widget().reveal(*entry->placed, control.area);
  }
}

void Tree::go_to(const Placed& control, Interaction& now) {
  move_focus(control.id, now);
  if (std::holds_alternative<Key>(now.as<ControlMoved>()->control)) control.widget().enter(control);
  reveal(control);
}

bool Tree::scroll(const Entry* from, Interaction& now, float by) const {
  for (const Entry* entry = from; entry != nullptr; entry = above(entry)) {
    if (entry->placed->widget().scroll(*entry->placed, now, by)) return true;
  }
  return false;
}

// A list of plain text has no control to bring into view.
bool Tree::scroll_plain_list(Interaction& now, FunctionRef<float(const Placed&)> by) const {
  const std::vector<const Placed*> all = controls();
  return std::ranges::any_of(entries_, [&](const Entry& entry) {
    const Placed& list = *entry.placed;
    const auto is_inside = [&](const Placed* control) {
      return !list.children.empty() && control->clip != root_.clip &&
             control->clip == list.children.front().clip;
    };
    return list.widget().touch() == Touch::handled && !list.widget().takes_every_button() &&
           std::ranges::none_of(all, is_inside) && list.widget().scroll(list, now, by(list));
  });
}

bool Tree::take_pointer(Interaction& now) {
  const auto* moved = now.as<ControlMoved>();
  const Entry* held = find(pressed_);
  const Entry* entry = now.covered ? nullptr : under(now.pointer);
  const Placed* placed = entry != nullptr ? entry->placed : nullptr;
  const bool is_control =
      placed != nullptr && placed->enabled && placed->widget().touch() == Touch::control;
  pointer_ = now.covered ? std::nullopt : std::optional(now.pointer);
  hovered_ = placed != nullptr ? placed->id : 0;
  by_keys_ = false;

  if (moved == nullptr) {
    if (held != nullptr) held->placed->widget().drag(*held->placed, now);
    // One highlight serves the pointer and the keys, but passing by must not end typing.
    if (held == nullptr && is_control && !placed->widget().is_for_typing() && !caret())
      move_focus(hovered_, now);
  } else if (now.is(Wheel::up) || now.is(Wheel::down)) {
    scroll(entry, now, root_.pixels(56) * moved->amount * (now.is(Wheel::up) ? -1.0F : 1.0F));
  } else if (now.stroke == Stroke::release && held != nullptr && now.is(pressed_with_)) {
    pressed_ = 0;
    held->placed->widget().release(*held->placed, now, held == entry && placed->enabled);
  } else if (now.stroke == Stroke::press && held == nullptr &&
             std::holds_alternative<PointerButton>(moved->control)) {
    if (is_control || caret()) move_focus(is_control ? hovered_ : 0, now);
    if (placed != nullptr && placed->enabled &&
        (now.is(PointerButton::left) || placed->widget().takes_every_button())) {
      pressed_ = hovered_;
      pressed_with_ = moved->control;
      placed->widget().press(*placed, now);
    }
  }
  return entry != nullptr || held != nullptr;
}

bool Tree::navigate(Interaction& now, Vec2 way) {
  const Entry* entry = find(focused_);
  if (entry != nullptr) {
    const Placed& from = *entry->placed;
    if (way.x != 0 && from.widget().adjust(from, now, way.x < 0 ? -1 : 1)) return true;
    const Placed* next = neighbour(from, way);
    const bool onwards = next != nullptr && dot(next->area.center() - from.area.center(), way) > 0;
    if (onwards) return go_to(*next, now), true;
  }
  if (way.y != 0 && scroll_plain_list(now, [&](const Placed&) { return way.y * root_.pixels(56); }))
    return true;
  if (entry == nullptr || way.y == 0) return false;
  if (const Placed* next = neighbour(*entry->placed, way);
      next != nullptr && now.stroke == Stroke::press)
    go_to(*next, now);
  return true;
}

bool Tree::take_keys(Interaction& now) {
  const bool is_text = now.as<TextTyped>() != nullptr || now.as<TextComposed>() != nullptr;
  if (!is_text && now.stroke != Stroke::press && now.stroke != Stroke::repeat) return false;
  const Entry* entry = find(focused_);
  if (entry != nullptr && entry->placed->widget().type(*entry->placed, now)) return true;
  if (is_text) return false;

  const auto used = [&] { return by_keys_ = true; };
  if (const Vec2 way = way_of(now); way != Vec2()) return navigate(now, way) && used();
  if (now.pressed(Key::escape) || now.pressed(Pad::east)) {
    for (auto one = entries_.rbegin(); one != entries_.rend() && !now.shift; ++one) {
      if (one->placed->node->cancel.type.empty()) continue;
      now.give(one->placed->node->cancel);
      return true;
    }
  }
  if (now.is(Key::page_up) || now.is(Key::page_down)) {
    const float pages = now.is(Key::page_up) ? -0.9F : 0.9F;
    return (entry != nullptr && scroll(entry, now, entry->placed->clip.size().y * pages)) ||
           scroll_plain_list(now, [&](const Placed& list) { return list.area.size().y * pages; });
  }
  if (entry == nullptr) return false;
  if (now.is(Key::tab)) {
    const std::vector<const Placed*> all = controls();
    const auto index =
        static_cast<std::size_t>(std::ranges::find(all, entry->placed) - all.begin());
    go_to(*all[(index + (now.shift ? all.size() - 1 : 1)) % all.size()], now);
    return used();
  }
  if (!now.is(Key::enter) && !now.is(Key::space) && !now.is(Pad::south)) return false;
  if (now.stroke == Stroke::press && !now.alt)
    entry->placed->widget().activate(*entry->placed, now);
  return !now.alt && used();
}

bool Tree::take(Interaction& now) {
  if (now.as<FocusLost>() != nullptr) {
    if (const Entry* held = find(std::exchange(pressed_, 0)))
      held->placed->widget().release(*held->placed, now, false);
    pointer_.reset();
    hovered_ = 0;
    return false;
  }
  const auto* moved = now.as<ControlMoved>();
  const bool of_mouse =
      moved != nullptr && (std::holds_alternative<PointerButton>(moved->control) ||
                           std::holds_alternative<Wheel>(moved->control));
  return of_mouse || now.as<PointerMoved>() != nullptr ? take_pointer(now) : take_keys(now);
}

}  // namespace orrery::ui::detail
