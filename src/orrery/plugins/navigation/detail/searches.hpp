// Searches of a PathGraph between two nodes that are known to be connected.
#pragma once

#include <orrery/plugins/navigation/detail/regions.hpp>

namespace orrery::detail {

struct NodePath {
  std::vector<int> nodes;  ///< from the start to the goal
  double cost = 0;
  int work = 0;  ///< nodes looked at
};

/// Optimal, on uniform squares with no links: jump point search, 64 nodes at a time.
NodePath jump_search(const PathGraph& graph, Frontier& frontier, int start, int goal);
/// A*, within the marked corridor if there is one. It gives no nodes if it needs more work.
NodePath star_search(const PathGraph& graph, Frontier& frontier, int start, int goal,
                     const Regions* corridor, int most_work = Grid::most_cells);
/// The same round nodes that count as walls, which are in order. It gives none if there is no way.
NodePath search_round(const PathGraph& graph, Frontier& frontier, int start, int goal,
                      std::span<const int> barred, int most_work);

struct FlowField {
  static constexpr float unreached = -1;

  std::vector<float> left;  ///< the cost from each node to the goal
  int work = 0;
};
/// Outwards from the goal, until it is well past all the starts, which are in order.
FlowField flood(const PathGraph& graph, Frontier& frontier, int goal, std::span<const int> starts);

/// A graph and its regions, kept up to date.
struct ChartedGraph {
  PathGraph graph;
  Regions regions;
};

}  // namespace orrery::detail
