// The upper level of a PathGraph. A region is a connected part of one block, and goes by the node
// at its heart. Regions tell at once whether there is a way, and roughly where it runs.
#pragma once

#include <orrery/plugins/navigation/detail/frontier.hpp>
#include <orrery/plugins/navigation/detail/path_graph.hpp>

namespace orrery::detail {

class Regions {
 public:
  void update(const PathGraph& graph, Frontier& frontier);

  /// Of an open node: a number that it shares with all that it is connected to.
  [[nodiscard]] int island_of(int node) const { return island_[heart_[node]]; }
  [[nodiscard]] bool are_connected(int a, int b) const { return island_of(a) == island_of(b); }
  /// On a graph that is not uniform: marks the regions along the cheapest chain of them between two
  /// connected nodes, and those beside it. Gives how many it settled.
  int mark_corridor(const PathGraph& graph, Frontier& frontier, int start, int goal);
  [[nodiscard]] bool is_in_corridor(int node) const {
    return corridor_[heart_[node]] == corridors_;
  }

 private:
  struct Door {
    int from;
    int to;
    float cost;  ///< from heart to heart
  };
  struct Block {
    std::vector<int> hearts;
    std::vector<Door> doors;
  };
  void divide(const PathGraph& graph, int block);
  template <bool backwards>
  void measure(const PathGraph& graph, Frontier& frontier, int heart);
  void find_doors(const PathGraph& graph, int block);
  void find_islands(const PathGraph& graph);
  template <class Visit>
  void each_door(const PathGraph& graph, int heart, Visit visit) const;

  std::uint64_t version_ = 0;
  bool measured_ = false;
  std::vector<Block> blocks_;
  std::vector<int> heart_;  ///< of each open node's region
  std::vector<int> island_;
  std::vector<float> to_heart_;
  std::vector<float> from_heart_;
  std::vector<std::uint64_t> corridor_;
  std::uint64_t corridors_ = 0;
};

}  // namespace orrery::detail
