#include <orrery/plugins/navigation/paths.hpp>

#include <orrery/plugins/navigation/detail/searches.hpp>

namespace orrery {

PathMemory::PathMemory() : frontier_(std::make_unique<detail::Frontier>()) {}
PathMemory::~PathMemory() = default;

Paths::Paths(const Survey& survey, PathMemory& memory) : survey_(survey), memory_(&memory) {
  constexpr std::size_t most_kept = 64;
  if (memory.graphs_.size() > most_kept) memory.graphs_.clear();
}

detail::ChartedGraph& Paths::graph_for(const Mobility& unit) const {
  const Mobility wanted = detail::PathGraph::class_of(unit, survey_);
  auto& graphs = memory_->graphs_;
  auto found = std::ranges::find_if(graphs, [&](const auto& one) {
    const Mobility& has = one->graph.unit;
    return has.medium == wanted.medium && has.width == wanted.width &&
           has.height == wanted.height && has.style == wanted.style;
  });
  if (found == graphs.end())
    found = graphs.insert(found, std::make_unique<detail::ChartedGraph>(
                                     detail::ChartedGraph{detail::PathGraph(wanted)}));
  detail::ChartedGraph& charted = **found;
  charted.graph.update(survey_);
  charted.regions.update(charted.graph, frontier());
  return charted;
}

detail::NodePath Paths::search(detail::ChartedGraph& charted, int start, int goal) const {
  const detail::PathGraph& graph = charted.graph;
  if (graph.uniform && !graph.grid.is_hex() && graph.links.empty() &&
      !survey_.has_rule_for(graph.unit))
    return detail::jump_search(graph, frontier(), start, goal);
  if (graph.uniform) return detail::star_search(graph, frontier(), start, goal, nullptr);
  // Regions are a coarse guide to a short way, for which an exact search is cheap.
  constexpr int near = 40;  // cells
  detail::NodePath exact;
  if (graph.grid.steps_between(graph.grid.numbered(start), graph.grid.numbered(goal)) <= near)
    exact = detail::star_search(graph, frontier(), start, goal, nullptr, near * near);
  if (!exact.nodes.empty()) return exact;
  const int regions = charted.regions.mark_corridor(graph, frontier(), start, goal);
  detail::NodePath path = detail::star_search(graph, frontier(), start, goal, &charted.regions);
  path.work += exact.work + regions;
  return path;
}

bool Paths::connects(Int2 from, Int2 to, const Mobility& unit) const {
  const auto& [graph, regions] = graph_for(unit);
  return graph.is_open(from) && graph.is_open(to) &&
         regions.are_connected(graph.grid.number_of(from), graph.grid.number_of(to));
}

CellPath Paths::find(Int2 from, Int2 to, const Mobility& unit) const {
  detail::ChartedGraph& charted = graph_for(unit);
  const detail::PathGraph& graph = charted.graph;
  if (!graph.is_open(from)) return {};
  const int start = graph.grid.number_of(from);
  const int goal =
      graph.nearest(graph.grid.center_of(to) + graph.shift, Grid::most_cells,
                    [&](int node) { return charted.regions.are_connected(start, node); });
  const detail::NodePath found = search(charted, start, goal);
  CellPath path{{}, found.cost, graph.grid.numbered(goal) == to, found.work};
  path.cells.reserve(found.nodes.size());
  for (const int node : found.nodes) path.cells.push_back(graph.grid.numbered(node));
  return path;
}

}  // namespace orrery
