// The working memory of one search at a time.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace orrery::detail {

/// Nodes come out by their cost plus their estimate, then the dearest so far, then the lowest.
class Frontier {
 public:
  void begin(std::size_t nodes) {
    heap_.clear();
    if (marks_.size() < nodes || ++round_ >= 1U << 30) {
      marks_.assign(std::max(nodes, marks_.size()), {});
      round_ = 1;
    }
  }
  [[nodiscard]] bool improves(int node, double cost) const {
    const Mark& mark = marks_[node];
    return mark.round / 2 != round_ || (mark.round % 2 == 0 && cost < mark.cost);
  }
  void push(int node, int parent, double cost, double estimate) {
    marks_[node] = {cost, parent, 2 * round_};
    heap_.push_back({cost + estimate, static_cast<float>(cost), node});
    std::push_heap(heap_.begin(), heap_.end(), Later());
  }
  /// The next node, which is then settled, or -1.
  int pop() {
    while (!heap_.empty()) {
      std::pop_heap(heap_.begin(), heap_.end(), Later());
      const int node = heap_.back().node;
      heap_.pop_back();
      if (marks_[node].round % 2 == 1) continue;
      ++marks_[node].round;
      return node;
    }
    return -1;
  }
  [[nodiscard]] double cost(int node) const { return marks_[node].cost; }
  /// -1 for the first.
  [[nodiscard]] int parent(int node) const { return marks_[node].parent; }

 private:
  struct Mark {
    double cost = 0;
    int parent = -1;
    std::uint32_t round = 0;  ///< twice that, and one more once it is settled
  };
  struct Entry {
    double total;
    float cost;
    int node;
  };
  struct Later {
    bool operator()(const Entry& a, const Entry& b) const {
      if (a.total != b.total) return a.total > b.total;
      return a.cost != b.cost ? a.cost < b.cost : a.node > b.node;
    }
  };

  std::vector<Mark> marks_;
  std::vector<Entry> heap_;
  std::uint32_t round_ = 0;
};

}  // namespace orrery::detail
