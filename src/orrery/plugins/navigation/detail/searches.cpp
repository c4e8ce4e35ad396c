#include <orrery/plugins/navigation/detail/searches.hpp>

namespace orrery::detail {

NodePath star_search(const PathGraph& graph, Frontier& frontier, int start, int goal,
                     const Regions* corridor, int most_work) {
  const Int2 aim = graph.grid.numbered(goal);
  NodePath path{.work = 1};
  frontier.begin(graph.costs.size());
  frontier.push(start, -1, 0, 0);
  for (int node = frontier.pop(); node != goal; node = frontier.pop(), ++path.work) {
    if (path.work > most_work) return path;
    const double so_far = frontier.cost(node);
    graph.each_way(node, [&](int next, double cost, const DeckLink* /*link*/) {
      if (frontier.improves(next, so_far + cost) &&
          (corridor == nullptr || corridor->is_in_corridor(next)))
        frontier.push(next, node, so_far + cost, graph.estimate(next, aim));
    });
  }
  path.cost = frontier.cost(goal);
  for (int node = goal; node >= 0; node = frontier.parent(node)) path.nodes.push_back(node);
  std::ranges::reverse(path.nodes);
  return path;
}

FlowField flood(const PathGraph& graph, Frontier& frontier, int goal, std::span<const int> starts) {
  FlowField field{std::vector(graph.costs.size(), FlowField::unreached)};
  frontier.begin(graph.costs.size());
  frontier.push(goal, -1, 0, 0);
  std::size_t waiting = starts.size();
  double enough = 1e300;
  for (int node = frontier.pop(); node >= 0 && frontier.cost(node) <= enough;
       node = frontier.pop(), ++field.work) {
    const double so_far = frontier.cost(node);
    field.left[node] = static_cast<float>(so_far);
    if (std::ranges::binary_search(starts, node)) {
      --waiting;
      if (waiting == 0) enough = so_far * 1.125 + 8.0 * graph.grid.side;
    }
    graph.each_way<true>(node, [&](int next, double cost, const DeckLink* /*link*/) {
      if (frontier.improves(next, so_far + cost)) frontier.push(next, node, so_far + cost, 0);
    });
  }
  return field;
}

}  // namespace orrery::detail
