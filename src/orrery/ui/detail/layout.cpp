// Stacks, rows and columns. Widths are settled on the way down, since text wraps to them, and
// heights on the way up.
#include <orrery/ui/detail/widget.hpp>

namespace orrery::ui::detail {
namespace {

float gap_of(const Placed& placed) {
  return placed.pixels(placed.node->gap.value_or(placed.theme->gap));
}

/// Of the gaps between all the children that take room.
float gaps_of(const Placed& placed) {
  const auto count = std::ranges::count_if(
      placed.children, [](const Placed& child) { return !child.widget().floats(); });
  return gap_of(placed) * static_cast<float>(std::max<std::ptrdiff_t>(count - 1, 0));
}

float shares_of(const Placed& placed) {
  float shares = 0;
  for (const Placed& child : placed.children) shares += child.node->grow;
  return shares;
}

/// Those of a fixed width get it. Of the others, the narrow keep what they want, and the wide share
/// the rest evenly.
void share_shortage(Placed& row, float room, const Pass& pass) {
  std::vector<Placed*> order;
  for (Placed& child : row.children) {
    if (child.node->grow > 0) measure(child, room, pass);
    order.push_back(&child);
  }
  const auto is_fixed = [](const Placed* child) { return child->node->size.x >= 0; };
  std::ranges::sort(order, {}, [&](const Placed* child) {
    return std::tuple(!is_fixed(child), child->wanted.x, child);
  });
  auto waiting = static_cast<float>(order.size());
  for (Placed* child : order) {
    const float share = std::floor(greater(room, 0) / (is_fixed(child) ? 1 : waiting));
    if (child->wanted.x > share) measure(*child, share, pass);
    room -= child->wanted.x;
    --waiting;
  }
}

void measure_row(Placed& placed, float room, const Pass& pass) {
  room = greater(room - gaps_of(placed), 0);
  const auto left_to_grow_in = [&] {
    float left = room;
    for (const Placed& child : placed.children) left -= child.node->grow > 0 ? 0 : child.wanted.x;
    return left;
  };
  float even_shares = 0;  // of those that grow
  for (Placed& child : placed.children) {
    if (child.node->grow > 0) {
      even_shares += room / static_cast<float>(placed.children.size());
    } else {
      measure(child, room, pass);
    }
  }
  if (left_to_grow_in() < even_shares) share_shortage(placed, room, pass);
  const float left = greater(left_to_grow_in(), 0);
  const float shares = shares_of(placed);
  for (Placed& child : placed.children) {
    if (child.node->grow > 0) measure(child, left * child.node->grow / shares, pass);
  }
}

float share_of(Align align) { return align == Align::center ? 0.5F : align == Align::end ? 1 : 0; }

void arrange_stack(Placed& placed, const Pass& pass) {
  const Rect inside = placed.inside();
  for (Placed& child : placed.children) {
    const Node& node = *child.node;
    Vec2 size = lesser(child.wanted, inside.size());
    for (const int axis : {0, 1}) {
      if (node.grow > 0 && node.size[axis] < 0) size[axis] = inside.size()[axis];
    }
    const Vec2 pivot = node.pivot.value_or(pivots::center);
    const Vec2 corner = whole(inside.min + (inside.size() - size) * Vec2{pivot.x, 1 - pivot.y}) +
                        child.pixels(node.offset);
    arrange(child, {corner, corner + size}, placed.clip, pass);
  }
}

void arrange_line(Placed& placed, int along, const Pass& pass) {
  const int across = 1 - along;
  const Rect inside = placed.inside();
  const float shares = shares_of(placed);
  // In a row, those that grow share all that the others leave, so that columns line up.
  const auto basis = [&](const Placed& child) {
    return along == 0 && child.node->grow > 0 ? 0 : child.wanted[along];
  };
  float spare = inside.size()[along] - gaps_of(placed);
  float give = 0;
  for (const Placed& child : placed.children) {
    spare -= basis(child);
    if (along == 1) give += child.wanted.y - child.least_height;
  }
  const float squeeze = spare < 0 && give > 0 ? lesser(-spare / give, 1) : 0;
  spare = greater(spare, 0);
  const Align align = placed.node->align.value_or(along == 0 ? Align::center : Align::stretch);
  float at = inside.min[along] + (shares > 0 ? 0 : spare * share_of(placed.node->justify));
  for (Placed& child : placed.children) {
    if (child.widget().floats()) {
      arrange(child, inside, placed.clip, pass);
      continue;
    }
    Vec2 size;
    size[along] = basis(child) + (shares > 0 ? spare * child.node->grow / shares : 0) -
                  squeeze * (child.wanted.y - child.least_height);
    const bool stretches = align == Align::stretch && child.node->size[across] < 0;
    size[across] =
        stretches ? inside.size()[across] : lesser(child.wanted[across], inside.size()[across]);
    Vec2 corner;
    corner[along] = at;
    corner[across] = inside.min[across] + (inside.size()[across] - size[across]) * share_of(align);
    arrange(child, {whole(corner), whole(corner + size)}, placed.clip, pass);
    at += size[along] + gap_of(placed);
  }
}

}  // namespace

Vec2 Widget::measure(Placed& placed, float room, const Pass& pass) const {
  const Flow flow = placed.node->flow;
  if (flow == Flow::row) measure_row(placed, room, pass);
  Vec2 size;
  float least = 0;
  for (Placed& child : placed.children) {
    if (flow != Flow::row) detail::measure(child, room, pass);
    size.x = flow == Flow::row ? size.x + child.wanted.x : greater(size.x, child.wanted.x);
    size.y = flow == Flow::column ? size.y + child.wanted.y : greater(size.y, child.wanted.y);
    least = flow == Flow::column ? least + child.least_height : greater(least, child.least_height);
  }
  if (flow == Flow::row) {
    // Each that grows must get what it wants from its share.
    float unit = 0;
    for (const Placed& child : placed.children) {
      if (child.node->grow <= 0) continue;
      unit = greater(unit, child.wanted.x / child.node->grow);
      size.x -= child.wanted.x;
    }
    size.x += std::ceil(unit * shares_of(placed)) + gaps_of(placed);
  }
  const float gaps = flow == Flow::column ? gaps_of(placed) : 0;
  placed.least_height = least + gaps;
  return size + Vec2{0, gaps};
}

void Widget::arrange(Placed& placed, const Pass& pass) const {
  if (placed.node->flow == Flow::stack) return arrange_stack(placed, pass);
  arrange_line(placed, placed.node->flow == Flow::row ? 0 : 1, pass);
}

void measure(Placed& placed, float room, const Pass& pass) {
  const Node& node = *placed.node;
  placed.padding = placed.pixels(node.padding.value_or(placed.widget().padding(*placed.theme)));
  if (node.size.x >= 0) room = lesser(room, placed.pixels(node.size.x));
  placed.least_height = std::numeric_limits<float>::max();
  const Vec2 content =
      placed.widget().measure(placed, greater(room - placed.padding.x * 2, 0), pass);
  const bool gives = placed.least_height < content.y;
  placed.wanted = content + placed.padding * 2;
  placed.least_height = lesser(placed.least_height, content.y) + placed.padding.y * 2;
  if (node.size.x >= 0) placed.wanted.x = room;
  if (node.size.y >= 0) {
    placed.wanted.y = placed.pixels(node.size.y);
    placed.least_height = gives ? lesser(placed.least_height, placed.wanted.y) : placed.wanted.y;
  }
}

void arrange(Placed& placed, const Rect& area, const Rect& clip, const Pass& pass) {
  placed.area = area;
  placed.clip = clip;
  placed.widget().arrange(placed, pass);
}

}  // namespace orrery::ui::detail
