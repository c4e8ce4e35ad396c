#include <orrery/plugins/navigation/detail/path_graph.hpp>

namespace orrery::detail {

void OpenLines::resize(int length, int lines) {
  words = (length + 2 * lead + 63) / 64;
  bits.assign(static_cast<std::size_t>(words) * (lines + 2), 0);
}

void OpenLines::set(int line, int place, bool open) {
  std::uint64_t& word = bits[static_cast<std::size_t>(line + 1) * words + (place + lead) / 64];
  const std::uint64_t bit = std::uint64_t{1} << ((place + lead) % 64);
  word = open ? word | bit : word & ~bit;
}

bool gets_to(const Survey& survey, Stance stance, Vec2 place, const Mobility& unit) {
  // In steps as short as a walker's, since a long one may get over the corner of a cliff.
  const float stride = survey.grid().side / 16;
  for (float left = length(place - stance.place); left >= 4 * stride;) {
    survey.move(stance, stance.place + (place - stance.place) * (stride / left), unit);
    const float before = std::exchange(left, length(place - stance.place));
    if (!(left < before - stride / 16)) return false;
  }
  return true;
}

Mobility PathGraph::class_of(const Mobility& unit, const Survey& survey) {
  // The widest and the tallest that could go wherever this one can.
  const auto span = static_cast<float>(survey.span_of(unit));
  Mobility same{unit.medium,
                survey.grid().side * (survey.grid().is_hex() ? 1 + (span - 1) * 1.73F : span), 0,
                0};
  if (survey.has_rule_for(unit)) same.style = unit.style;
  if (unit.flies() || survey.decks().empty()) return same;
  for (const SurveyedDeck& deck : survey.decks()) {
    if (deck.carries(unit)) same.width = lesser(same.width, deck.deck.width);
  }
  same.width = greater(same.width, 2 * unit.radius());
  same.height = clamp_number(unit.height, 0, 1e9F);
  return same;
}

void PathGraph::restart(const Survey& survey) {
  const std::uint64_t last = version;
  *this = PathGraph(unit);
  version = last;
  grid = survey.grid();
  span_ = survey.span_of(unit);
  if (!grid.is_hex() && span_ % 2 == 0) shift = Vec2{grid.side, grid.side} / 2;
  blocks = {(grid.count.x + Survey::block_side - 1) / Survey::block_side,
            (grid.count.y + Survey::block_side - 1) / Survey::block_side};
  costs.resize(grid.size());
  exits.resize(grid.size());
  if (survey.has_rule_for(unit)) factors_.resize(costs.size() * 8);
  rows.resize(grid.count.x, grid.count.y);
  columns.resize(grid.count.y, grid.count.x);
  block_stamps_.resize(survey.block_stamps().size());
  block_versions.resize(block_stamps_.size());
  ranges_.resize(block_stamps_.size());
  for (const Int2 cell : {Int2{0, 0}, Int2{1, 1}}) {
    for (int direction = 0; direction < grid.directions(); ++direction) {
      const Int2 next = grid.neighbour(cell, direction);
      offsets_[grid.shove_of(cell)][direction] = grid.number_of(next - cell);
      half_steps_[direction] = grid.steps_between(cell, next) * grid.side / 2;
    }
  }
}

float PathGraph::cost_of(const Survey& survey, Int2 cell) const {
  const SurveyedCell& own = survey.at(cell);
  if (!own.admits(unit)) return 0;
  const float cost = unit.flies() ? 1 : own.cost;
  if (span_ == 1) return cost;
  const int before = grid.is_hex() ? span_ - 1 : (span_ - 1) / 2;
  const int after = grid.is_hex() ? span_ - 1 : span_ / 2;
  const auto is_under = [&](Int2 other) {
    const Int2 off = other - cell;
    if (grid.is_hex()) return grid.steps_between(cell, other) < span_;
    return std::min(off.x, off.y) >= -before && std::max(off.x, off.y) <= after;
  };
  for (int y = -before; y <= after; ++y) {
    for (int x = -before; x <= after; ++x) {
      const Int2 other = cell + Int2{x, y};
      if (!is_under(other)) continue;
      if (!grid.holds(other) || !survey.at(other).admits(unit)) return 0;
      for (int edge = 0; !factors_.empty() && std::cmp_less(edge, grid.normals().size()); ++edge) {
        const Int2 next = grid.neighbour(other, edge);
        const float rise = survey.at(next).land - survey.at(other).land;
        if (is_under(next) && survey.slowness(unit, rise, grid.side) == MobilityRule::forbidden)
          return 0;
      }
    }
  }
  return cost;
}

unsigned PathGraph::open_neighbours(int node, Int2 cell) const {
  const bool is_inner = grid.holds(cell - Int2{1, 1}) && grid.holds(cell + Int2{1, 1});
  const auto& offsets = offsets_[grid.shove_of(cell)];
  unsigned open = 0;
  for (int direction = 0; direction < grid.directions(); ++direction) {
    const bool is =
        is_inner ? is_open(node + offsets[direction]) : is_open(grid.neighbour(cell, direction));
    open |= static_cast<unsigned>(is) << direction;
  }
  if (grid.is_hex()) return open;
  // Diagonal 4 + N lies between the edges N and N + 1, and needs both.
  const unsigned edges = open & 15;
  return edges | (open & (edges & (edges >> 1 | edges << 3)) << 4);
}

void PathGraph::connect(const Survey& survey, int node, Int2 cell, CostRange& range) {
  exits[node] = 0;
  if (!is_open(node)) return;
  range = {lesser(range.least, costs[node]), greater(range.most, costs[node])};
  exits[node] = static_cast<std::uint8_t>(open_neighbours(node, cell));
  if (factors_.empty()) return;
  const auto slowness = [&](Int2 from, Int2 to) {
    const auto run = static_cast<float>(grid.steps_between(from, to)) * grid.side;
    return survey.slowness(unit, survey.at(to).land - survey.at(from).land, run);
  };
  const auto may_go_by = [&](Int2 flank, Int2 to) {
    return slowness(cell, flank) < MobilityRule::forbidden &&
           slowness(flank, to) < MobilityRule::forbidden;
  };
  unsigned allowed = 0;
  each_step(node, [&](int other, int direction) {
    const Int2 next = grid.neighbour(cell, direction);
    if (!grid.is_hex() && direction >= 4 &&
        !(may_go_by({next.x, cell.y}, next) && may_go_by({cell.x, next.y}, next)))
      return;
    const float factor = slowness(cell, next);
    if (factor == MobilityRule::forbidden) return;
    factors_[static_cast<std::size_t>(node) * 8 + direction] = factor;
    const float cost = (costs[node] + costs[other]) / 2 * factor;
    range = {lesser(range.least, cost), greater(range.most, cost)};
    allowed |= 1U << direction;
  });
  exits[node] = static_cast<std::uint8_t>(allowed);
}

void PathGraph::link_decks(const Survey& survey) {
  links.clear();
  for (const SurveyedDeck& deck : survey.decks()) {
    if (!deck.carries(unit)) continue;
    // A wide unit stands further back from the brink.
    const auto mouth = [&](Vec2 end, Vec2 back) {
      const int halves = span_ == 1 ? 1 : (grid.is_hex() ? 2 * span_ : span_) + 2;
      for (int half = 0; half < halves; ++half) {
        const Int2 cell = cell_at(end + back * (grid.side * static_cast<float>(half) / 2));
        const Vec2 place = grid.center_of(cell) + shift;
        if (is_open(cell) && gets_to(survey, {end, deck.entity, 0, true}, place, unit) &&
            gets_to(survey, {.place = place, .placed = true, .sought_deck = deck.entity}, end,
                    unit))
          return grid.number_of(cell);
      }
      return -1;
    };
    const int from = mouth(deck.start.xy(), -deck.along);
    const int to = mouth(deck.end.xy(), deck.along);
    if (from < 0 || to < 0 || from == to) continue;
    const float cost =
        static_cast<float>(grid.steps_between(grid.numbered(from), grid.numbered(to))) * grid.side *
        deck.deck.cost;
    links.push_back({from, to, cost, deck.entity, deck.start.xy(), deck.end.xy()});
    links.push_back({to, from, cost, deck.entity, deck.end.xy(), deck.start.xy()});
    least_cost = lesser(least_cost, deck.deck.cost);
  }
  std::ranges::sort(links, {},
                    [](const DeckLink& link) { return std::pair(link.from, link.deck); });
}

void PathGraph::update(const Survey& survey) {
  if (stamp_ == survey.stamp() && grid == survey.grid()) return;
  if (!stamp_ || grid != survey.grid()) restart(survey);
  ++version;
  const int reach = (span_ + Survey::block_side) / Survey::block_side;
  std::vector<int> changed;
  for (int block = 0; block < blocks.x * blocks.y; ++block) {
    const std::uint64_t now = survey.block_stamps()[block];
    if (std::exchange(block_stamps_[block], now) == now && stamp_) continue;
    const Int2 at{block % blocks.x, block / blocks.x};
    for (int y = std::max(at.y - reach, 0); y <= std::min(at.y + reach, blocks.y - 1); ++y) {
      for (int x = std::max(at.x - reach, 0); x <= std::min(at.x + reach, blocks.x - 1); ++x) {
        if (std::exchange(block_versions[y * blocks.x + x], version) != version)
          changed.push_back(y * blocks.x + x);
      }
    }
  }
  stamp_ = survey.stamp();
  for (const int block : changed) {
    each_in_block(block, [&](int node, Int2 cell) {
      costs[node] = cost_of(survey, cell);
      rows.set(cell.y, cell.x, is_open(node));
      columns.set(cell.x, cell.y, is_open(node));
    });
  }
  constexpr CostRange none{1e30F, 0};
  for (const int block : changed) {
    ranges_[block] = none;
    each_in_block(block, [&](int node, Int2 cell) { connect(survey, node, cell, ranges_[block]); });
  }
  CostRange all = none;
  for (const CostRange range : ranges_)
    all = {lesser(all.least, range.least), greater(all.most, range.most)};
  uniform = all.least >= all.most;
  least_cost = all.most > 0 ? all.least : 1;
  link_decks(survey);
}

int PathGraph::nearest(Vec2 place, int within_cells, FunctionRef<bool(int)> wanted) const {
  const Int2 middle = grid.clamped(cell_at(place));
  int best = -1;
  float least = 0;
  const auto offer = [&](Int2 cell) {
    if (!is_open(cell) || !wanted(grid.number_of(cell))) return;
    const int node = grid.number_of(cell);
    const float distance = length(place_of(node) - place);
    if (best >= 0 && std::pair(distance, node) >= std::pair(least, best)) return;
    best = node;
    least = distance;
  };
  const int rings = std::min(within_cells, std::max(grid.count.x, grid.count.y));
  for (int ring = 0; ring <= rings; ++ring) {
    if (best >= 0 && (static_cast<float>(ring) - 1.5F) * grid.side * 0.86F > least) break;
    for (int y = std::max(middle.y - ring, 0); y <= std::min(middle.y + ring, grid.count.y - 1);
         ++y) {
      if (std::abs(y - middle.y) < ring) {
        offer({middle.x - ring, y});
        offer({middle.x + ring, y});
        continue;
      }
      for (int x = std::max(middle.x - ring, 0); x <= std::min(middle.x + ring, grid.count.x - 1);
           ++x)
        offer({x, y});
    }
  }
  return best;
}

std::optional<float> PathGraph::line_cost(Vec2 from, Vec2 to, float flank) const {
  const float metres = length(to - from);
  if (!grid.holds(cell_at(to))) return std::nullopt;
  float cost = 0;
  bool open = true;
  int last = -1;
  // The first cell is where the unit is, which may be one that it could not have chosen.
  const auto along_the_middle = [&](const CellSpan& span) {
    const bool is_first = span.normal == Vec2{};
    open = is_first || is_open(span.cell);
    if (!is_open(span.cell)) return open;
    const int node = grid.number_of(span.cell);
    float each = costs[node];
    if (!factors_.empty() && last >= 0) {
      open = false;
      each_step(last, [&](int next, int direction) {
        if (next != node) return;
        open = true;
        each *= factors_[static_cast<std::size_t>(last) * 8 + direction];
      });
    }
    last = node;
    cost += each * (span.leaves - span.enters) * metres;
    return open;
  };
  grid.walk(from - shift, to - shift, along_the_middle);
  if (!open || flank == 0) return open ? std::optional(cost) : std::nullopt;
  const Vec2 aside = perpendicular(normalized(to - from)) * (span_ == 1 ? flank : 0.4F * grid.side);
  for (const Vec2 off : {aside - shift, -aside - shift}) {
    grid.walk(from + off, to + off, [&](const CellSpan& span) {
      open = span.normal == Vec2{} || is_open(span.cell);
      return open;
    });
    if (!open) return std::nullopt;
  }
  return cost;
}

}  // namespace orrery::detail
