#include <orrery/plugins/navigation/detail/searches.hpp>

namespace orrery::detail {

namespace {

/// `allows(node, next, link)`
template <class Allows>
NodePath best_first(const PathGraph& graph, Frontier& frontier, int start, int goal, int most_work,
                    Allows allows) {
  const Int2 aim = graph.grid.numbered(goal);
  NodePath path{.work = 1};
  frontier.begin(graph.costs.size());
  frontier.push(start, -1, 0, 0);
  for (int node = frontier.pop(); node != goal; node = frontier.pop(), ++path.work) {
    if (node < 0 || path.work > most_work) return path;
    const double so_far = frontier.cost(node);
    graph.each_way(node, [&](int next, double cost, const DeckLink* link) {
      if (frontier.improves(next, so_far + cost) && allows(node, next, link))
        frontier.push(next, node, so_far + cost, graph.estimate(next, aim));
    });
  }
  path.cost = frontier.cost(goal);
  for (int node = goal; node >= 0; node = frontier.parent(node)) path.nodes.push_back(node);
  std::ranges::reverse(path.nodes);
  return path;
}

}  // namespace

NodePath star_search(const PathGraph& graph, Frontier& frontier, int start, int goal,
                     const Regions* corridor, int most_work) {
  return best_first(graph, frontier, start, goal, most_work, [&](int, int next, const DeckLink*) {
    return corridor == nullptr || corridor->is_in_corridor(next);
  });
}

NodePath search_round(const PathGraph& graph, Frontier& frontier, int start, int goal,
                      std::span<const int> barred, int most_work) {
  const Grid& grid = graph.grid;
  const auto is_free = [&](Int2 cell) {
    return !std::ranges::binary_search(barred, grid.number_of(cell));
  };
  return best_first(
      graph, frontier, start, goal, most_work, [&](int node, int next, const DeckLink* link) {
        const Int2 from = grid.numbered(node);
        const Int2 to = grid.numbered(next);
        const bool has_flanks =
            link == nullptr && !grid.is_hex() && from.x != to.x && from.y != to.y;
        return is_free(to) && (!has_flanks || (is_free({from.x, to.y}) && is_free({to.x, from.y})));
      });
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
