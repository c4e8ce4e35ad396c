// Of paths that cost the same it looks only at the one that takes its diagonal steps first. Such a
// path turns off a straight line only just past the end of a wall beside it.
#include <bit>

#include <orrery/plugins/navigation/detail/searches.hpp>

namespace orrery::detail {
namespace {

constexpr int no_jump = -1;

/// The next place along a line at which a path may turn or end. `goal` is its place if it is on
/// this line, and otherwise `no_jump`.
template <int way>
int scan(const OpenLines& lines, int line, int from, int goal) {
  const std::uint64_t* own = lines.line(line);
  const int first = from + way + OpenLines::lead;
  std::uint64_t ahead =
      way > 0 ? ~std::uint64_t{0} << (first % 64) : ~std::uint64_t{0} >> (63 - first % 64);
  for (int word = first / 64;; word += way, ahead = ~std::uint64_t{0}) {
    const auto openings = [&](const std::uint64_t* beside) {
      const bool has_earlier = way > 0 ? word > 0 : word + 1 < lines.words;
      const std::uint64_t earlier = has_earlier ? beside[word - way] : 0;
      return beside[word] &
             ~(way > 0 ? beside[word] << 1 | earlier >> 63 : beside[word] >> 1 | earlier << 63);
    };
    const std::uint64_t stops =
        (~own[word] | openings(own - lines.words) | openings(own + lines.words)) & ahead;
    if (stops == 0) continue;
    const int bit = way > 0 ? std::countr_zero(stops) : 63 - std::countl_zero(stops);
    const int place = word * 64 + bit - OpenLines::lead;
    if (goal != no_jump && (goal - from) * way > 0 && (place - goal) * way >= 0) return goal;
    return (own[word] >> bit & 1) != 0 ? place : no_jump;
  }
}

int sign_of(int x) { return static_cast<int>(x > 0) - static_cast<int>(x < 0); }

class Jumper {
 public:
  Jumper(const PathGraph& graph, Frontier& frontier, Int2 goal)
      : graph_(&graph), frontier_(&frontier), goal_(goal) {}

  void expand(int node) {
    node_ = node;
    from_ = graph_->grid.numbered(node);
    ++work;
    if (frontier_->parent(node) < 0) {
      for (const int way : {1, -1}) {
        straight(from_, {way, 0});
        straight(from_, {0, way});
        diagonal({way, 1});
        diagonal({way, -1});
      }
      return;
    }
    const Int2 came = from_ - graph_->grid.numbered(frontier_->parent(node));
    const Int2 way =
        std::abs(came.x) > std::abs(came.y) ? Int2{sign_of(came.x), 0} : Int2{0, sign_of(came.y)};
    straight(from_, way);
    for (const Int2 aside : {Int2{way.y, way.x}, Int2{-way.y, -way.x}}) {
      if (!is_open(from_ + aside) || is_open(from_ + aside - way)) continue;
      straight(from_, aside);
      diagonal(way + aside);
    }
  }

  int work = 0;

 private:
  [[nodiscard]] bool is_open(Int2 cell) const {
    const int place = cell.x + OpenLines::lead;
    return (graph_->rows.line(cell.y)[place / 64] >> (place % 64) & 1) != 0;
  }

  void reach(Int2 cell) {
    const Grid& grid = graph_->grid;
    const double cost = frontier_->cost(node_) + grid.steps_between(from_, cell);
    if (frontier_->improves(grid.number_of(cell), cost))
      frontier_->push(grid.number_of(cell), node_, cost, grid.steps_between(cell, goal_));
  }

  void straight(Int2 from, Int2 way) {
    const bool level = way.y == 0;
    const OpenLines& lines = level ? graph_->rows : graph_->columns;
    const Int2 at = level ? from : Int2{from.y, from.x};
    const Int2 goal = level ? goal_ : Int2{goal_.y, goal_.x};
    const int end = goal.y == at.y ? goal.x : no_jump;
    const int found =
        way.x + way.y > 0 ? scan<1>(lines, at.y, at.x, end) : scan<-1>(lines, at.y, at.x, end);
    if (found != no_jump) reach(level ? Int2{found, from.y} : Int2{from.x, found});
  }

  /// Its turning points are not kept: what is found from them gets this node as its parent.
  void diagonal(Int2 way) {
    for (Int2 at = from_;
         is_open({at.x + way.x, at.y}) && is_open({at.x, at.y + way.y}) && is_open(at + way);) {
      at = at + way;
      ++work;
      if (at == goal_) return reach(at);
      straight(at, {way.x, 0});
      straight(at, {0, way.y});
    }
  }

  const PathGraph* graph_;
  Frontier* frontier_;
  Int2 goal_;
  int node_ = 0;
  Int2 from_;
};

}  // namespace

NodePath jump_search(const PathGraph& graph, Frontier& frontier, int start, int goal) {
  const Grid& grid = graph.grid;
  Jumper jumper(graph, frontier, grid.numbered(goal));
  frontier.begin(graph.costs.size());
  frontier.push(start, -1, 0, 0);
  for (int node = frontier.pop(); node != goal; node = frontier.pop()) jumper.expand(node);

  NodePath path{{goal}, frontier.cost(goal) * grid.side * graph.least_cost, jumper.work};
  for (int node = goal; node != start; node = frontier.parent(node)) {
    const Int2 parent = grid.numbered(frontier.parent(node));
    for (Int2 at = grid.numbered(node); at != parent;) {
      const Int2 left = parent - at;
      at = at + Int2{std::abs(left.x) >= std::abs(left.y) ? sign_of(left.x) : 0,
                     std::abs(left.y) >= std::abs(left.x) ? sign_of(left.y) : 0};
      path.nodes.push_back(grid.number_of(at));
    }
  }
  std::ranges::reverse(path.nodes);
  return path;
}

}  // namespace orrery::detail
