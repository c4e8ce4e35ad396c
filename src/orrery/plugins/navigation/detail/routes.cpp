#include <orrery/plugins/navigation/detail/routes.hpp>

namespace orrery::detail {
namespace {

/// A straight way may cost this much more than the steps that it replaces, from rounding.
constexpr float line_slack = 1.001F;

}  // namespace

Vec2 standing_place(const Survey& survey, Vec2 place, const Mobility& unit) {
  Stance stance{.place = place, .placed = true, .sought_deck = Entity{}};
  for (int round = 0; round < 16 * survey.span_of(unit); ++round) {
    const Vec2 before = stance.place;
    survey.move(stance, before, unit);
    if (stance.place == before) break;
  }
  return stance.place;
}

Destination destination_of(const ChartedGraph& charted, const Survey& survey, int start, Vec2 place,
                           const Mobility& unit) {
  const PathGraph& graph = charted.graph;
  const auto is_reachable = [&](int node) { return charted.regions.are_connected(start, node); };
  const Int2 cell = graph.cell_at(place);
  if (graph.is_open(cell) && is_reachable(graph.grid.number_of(cell)))
    return {graph.grid.number_of(cell), standing_place(survey, place, unit)};
  const DeckLink* onto = nullptr;
  const auto distance = [&](const DeckLink& link) {
    return length(link.near - graph.place_of(start));
  };
  for (const DeckLink& link : graph.links) {
    if (!survey.deck(link.deck)->holds(place) || !is_reachable(link.from)) continue;
    if (onto == nullptr || distance(link) < distance(*onto)) onto = &link;
  }
  if (onto != nullptr) {
    const Vec2 along = normalized(onto->far - onto->near);
    const float rails = greater(survey.deck(onto->deck)->deck.width / 2 - unit.radius(), 0);
    const float aside = cross(along, place - onto->near);
    return {onto->from, place + perpendicular(along) * (clamp(aside, -rails, rails) - aside), true,
            onto};
  }
  const int node = graph.nearest(place, Grid::most_cells, is_reachable);
  // A wide unit that stands over the place has reached it.
  return {node, graph.place_of(node), length(graph.place_of(node) - place) <= unit.radius()};
}

RoutePlanner::RoutePlanner(const Paths& paths, const Mobility& unit, const Stance& stance,
                           Vec2 from)
    : paths_(&paths),
      charted_(&paths.graph_for(unit)),
      unit_(unit),
      deck_(paths.survey().deck(stance.deck)),
      from_(from),
      flank_(paths.survey().margin_of(unit) * 0.9F) {}

std::vector<RoutePlanner::Start> RoutePlanner::starts() const {
  std::vector<Start> all;
  for (const DeckLink& link : graph().links) {
    if (deck_ == nullptr || link.deck != deck_->entity) continue;
    const float along = dot(from_ - link.near, normalized(link.far - link.near));
    if (along <= deck_->ramp) {
      all.push_back({link.from});
    } else {
      all.push_back({link.from, Waypoint{link.near, 0, link.deck}, along * deck_->deck.cost});
    }
  }
  if (!all.empty()) return all;
  const Int2 cell = graph().cell_at(from_);
  if (graph().is_open(cell)) return {{graph().grid.number_of(cell)}};
  // It is where it does not quite fit, and may have a wall or a cliff between it and a node.
  const Survey& survey = paths_->survey();
  const int within = survey.span_of(unit_) + 1;
  const int node = graph().nearest(from_, within, [&](int near) {
    return gets_to(survey, {.place = from_, .placed = true, .sought_deck = Entity{}},
                   graph().place_of(near), unit_);
  });
  if (node >= 0) return {{node}};
  const int any = graph().nearest(from_, within, [](int) { return true; });
  if (any >= 0) all.push_back({.node = any, .is_doubtful = true});
  return all;
}

std::vector<Waypoint> RoutePlanner::straightened(const Start& start, std::span<const int> nodes,
                                                 float left, std::optional<Vec2> end,
                                                 std::size_t exact) const {
  // From the end, so that each knows what is left.
  std::vector<Waypoint> steps;
  if (end) steps.push_back({*end, 0});
  for (std::size_t i = nodes.size(); i-- > 0;) {
    steps.push_back({graph().place_of(nodes[i]), left});
    if (i == 0) break;
    double least = 1e300;
    const DeckLink* over = nullptr;
    graph().each_way(nodes[i - 1], [&](int next, double cost, const DeckLink* link) {
      if (next != nodes[i] || cost >= least) return;
      least = cost;
      over = link;
    });
    if (over != nullptr) steps.push_back({over->far, left, over->deck});
    left += static_cast<float>(least);
    if (over != nullptr) steps.push_back({over->near, left});
  }
  if (start.by) steps.push_back({start.by->place, left, start.by->deck});
  std::ranges::reverse(steps);

  std::vector<Waypoint> route;
  Waypoint anchor{from_, left + length(steps[0].place - from_) * graph().costs[nodes[0]]};
  for (std::size_t next = 0; next < steps.size(); ++next) {
    steps[next].is_exact = next < exact;
    const auto is_in_line = [&](std::size_t index) {
      if (next < exact || index >= steps.size() ||
          std::any_of(
              &steps[next], &steps[index] + 1, [](const Waypoint& one) { return bool(one.deck); }))
        return false;
      const std::optional<float> cost = graph().line_cost(anchor.place, steps[index].place, flank_);
      return cost &&
             *cost <= (anchor.left - steps[index].left) * line_slack + 1e-3F * graph().grid.side;
    };
    // In strides that double and then halve, so that a long line costs few tests.
    std::size_t stride = 1;
    for (; is_in_line(next + stride); stride *= 2) next += stride;
    for (stride /= 2; stride > 0; stride /= 2) next += is_in_line(next + stride) ? stride : 0;
    anchor = route.emplace_back(steps[next]);
  }
  return route;
}

std::optional<RoutePlanner::Search> RoutePlanner::best_search(Vec2 goal) const {
  std::optional<Search> best;
  int work = 0;
  for (const Start& start : starts()) {
    const Destination end = destination_of(*charted_, paths_->survey(), start.node, goal, unit_);
    NodePath path = paths_->search(*charted_, start.node, end.node);
    work += path.work + static_cast<int>(path.nodes.size());
    if (!best || start.cost + path.cost < best->start.cost + best->path.cost)
      best = {start, end, std::move(path)};
    best->path.work = work;
  }
  return best;
}

PlannedRoute RoutePlanner::route_of(const Search& found, std::size_t exact) const {
  const auto& [start, end, path] = found;
  if (end.link != nullptr && deck_ != nullptr && end.link->deck == deck_->entity)
    return {{{end.place, 0, deck_->entity}}, end.place, true, false, path.work};
  const float beyond = length(end.place - graph().place_of(end.node)) * graph().costs[end.node];
  const Vec2 last = end.link != nullptr ? end.link->near : end.place;
  PlannedRoute route{straightened(start, path.nodes, beyond, last, exact), end.place, end.reaches,
                     false, path.work};
  if (end.link != nullptr) route.waypoints.push_back({end.place, 0, end.link->deck});
  return route;
}

PlannedRoute RoutePlanner::search(Vec2 goal) const {
  if (const std::vector<Start> all = starts(); deck_ == nullptr && !all.empty()) {
    const Destination end = destination_of(*charted_, paths_->survey(), all[0].node, goal, unit_);
    const float metres = length(end.place - from_);
    if (const auto cost = end.link == nullptr ? cost_to(end.place) : std::nullopt;
        cost && *cost <= metres * graph().least_cost * line_slack) {
      return {{{end.place}},
              end.place,
              end.reaches,
              false,
              1 + static_cast<int>(metres / graph().grid.side)};
    }
    Search found{all[0], end, paths_->search(*charted_, all[0].node, end.node)};
    found.path.work += static_cast<int>(found.path.nodes.size());
    return route_of(found, 0);
  }
  const std::optional<Search> found = best_search(goal);
  return found ? route_of(*found, 0) : PlannedRoute{.goal = from_, .reaches = false, .work = 1};
}

PlannedRoute RoutePlanner::search_with_care(Vec2 goal, std::span<const FirmUnit> firm) const {
  constexpr std::size_t careful_steps = 3;
  constexpr std::size_t steps_past = 4;
  constexpr int most_work = 2000;
  std::optional<Search> found = best_search(goal);
  if (!found || found->start.is_doubtful) return {{{from_}}, from_, false, false, 1};
  const Grid& grid = graph().grid;
  std::vector<int> barred;
  for (const FirmUnit& one : firm) {
    const float reach = one.radius + greater(unit_.radius(), grid.side / 2);
    grid.each_near(Rect::around(one.place - graph().shift, Vec2{reach, reach} * 2), [&](Int2 cell) {
      if (length(grid.center_of(cell) + graph().shift - one.place) < reach)
        barred.push_back(grid.number_of(cell));
    });
  }
  std::ranges::sort(barred);
  const auto is_barred = [&](int node) { return std::ranges::binary_search(barred, node); };
  std::vector<int>& nodes = found->path.nodes;
  std::size_t rejoins = std::min(steps_past, nodes.size() - 1);
  if (std::none_of(nodes.data(), &nodes[rejoins] + 1, is_barred))
    return route_of(*found, careful_steps);

  while (rejoins + 1 < nodes.size() && is_barred(nodes[rejoins])) ++rejoins;
  const int first = graph().nearest(from_, paths_->survey().span_of(unit_) + 1, [&](int node) {
    const Vec2 way = graph().place_of(node) - from_;
    return !is_barred(node) && graph().line_cost(from_, from_ + way, 0) &&
           std::ranges::none_of(firm, [&](const FirmUnit& one) {
             const Vec2 off = one.place - from_;
             const float along = lesser(dot(off, way) / dot(way, way), 1);
             return along > 0 && length(off - way * along) < 0.9F * (one.radius + unit_.radius());
           });
  });
  if (first < 0) return {.work = found->path.work};
  const NodePath round =
      search_round(graph(), paths_->frontier(), first, nodes[rejoins], barred, most_work);
  found->path.work += round.work;
  if (round.nodes.empty()) return {.work = found->path.work};
  nodes.erase(nodes.begin(), nodes.begin() + static_cast<std::ptrdiff_t>(rejoins) + 1);
  nodes.insert(nodes.begin(), round.nodes.begin(), round.nodes.end());
  return route_of(*found, round.nodes.size() - 1);
}

std::optional<PlannedRoute> RoutePlanner::follow(const List<float>& field, Vec2 center,
                                                 Vec2 goal) const {
  constexpr std::size_t stretch = 12;  // nodes
  if (field.size() != graph().costs.size() || !graph().is_open(graph().cell_at(goal)))
    return std::nullopt;
  std::optional<Start> start;
  for (const Start& one : starts()) {
    if (field[one.node] >= 0 &&
        (!start || one.cost + field[one.node] < start->cost + field[start->node]))
      start = one;
  }
  if (!start) return std::nullopt;
  const float beyond =
      length(goal - center) * graph().costs[graph().grid.number_of(graph().cell_at(goal))];
  if (const auto cost = deck_ == nullptr ? cost_to(goal) : std::nullopt;
      cost &&
      *cost <= field[start->node] + beyond + graph().grid.side * graph().costs[start->node]) {
    return PlannedRoute{{{goal}}, goal};
  }
  std::vector<int> nodes{start->node};
  while (nodes.size() < stretch) {
    int best = -1;
    double least = 1e300;
    graph().each_way(nodes.back(), [&](int next, double cost, const DeckLink* /*link*/) {
      if (field[next] < 0 || field[next] >= field[nodes.back()] || cost + field[next] >= least)
        return;
      best = next;
      least = cost + field[next];
    });
    if (best < 0) break;
    nodes.push_back(best);
  }
  if (nodes.size() < 3) return std::nullopt;  // it is at the centre, or the field is out of date
  return PlannedRoute{straightened(*start, nodes, field[nodes.back()], std::nullopt), goal, true,
                      true};
}

}  // namespace orrery::detail
