// Paths: finds ways over the board, cell by cell. A system takes it as a parameter. It moves nobody
// and has no budget: for orders, see navigation.hpp.
#pragma once

#include <memory>

#include <orrery/plugins/board/survey.hpp>

namespace orrery {

namespace detail {
struct ChartedGraph;
struct NodePath;
class Frontier;
}  // namespace detail

struct CellPath {
  /// From the start on. Two that are no neighbours are the ends of a deck. It is empty if the unit
  /// does not fit at the start. An even number of squares wide, it goes by their upper right
  /// corners.
  std::vector<Int2> cells;
  double cost = 0;       ///< metres, each times its slowness
  bool reaches = false;  ///< if not, it ends at the reachable cell that is nearest to the goal
  int nodes = 0;         ///< that the search looked at
};

/// The memory behind Paths. Only code outside a system needs one of its own.
class PathMemory {
 public:
  PathMemory();
  ~PathMemory();

 private:
  friend class Paths;
  std::vector<std::unique_ptr<detail::ChartedGraph>> graphs_;
  std::unique_ptr<detail::Frontier> frontier_;
};

/// For one thread at a time.
class Paths {
 public:
  Paths(const Survey& survey, PathMemory& memory);

  /// Optimal where every open cell costs the same, and close to it elsewhere. It cuts no corner.
  [[nodiscard]] CellPath find(Int2 from, Int2 to, const Mobility& unit = {}) const;
  /// In constant time.
  [[nodiscard]] bool connects(Int2 from, Int2 to, const Mobility& unit = {}) const;
  [[nodiscard]] const Survey& survey() const { return survey_; }

  [[nodiscard]] detail::ChartedGraph& graph_for(const Mobility& unit) const;
  [[nodiscard]] detail::NodePath search(detail::ChartedGraph& charted, int start, int goal) const;
  [[nodiscard]] detail::Frontier& frontier() const { return *memory_->frontier_; }

  class Source {
   public:
    explicit Source(Access& access) : survey_(access), memory_(access) {}
    [[nodiscard]] Paths make(const SystemRun& run) const {
      return {survey_.make(run), *memory_.make(run)};
    }

   private:
    Survey::Source survey_;
    Cache<PathMemory>::Source memory_;
  };

 private:
  Survey survey_;
  PathMemory* memory_;
};

}  // namespace orrery
