// The board as one class of unit can use it. A node is a cell in which the unit fits; for a unit of
// an even number of squares, the corner above it and to its right. All here follows from the Survey
// alone, whatever it was before, and only the blocks that have changed are worked out again.
#pragma once

#include <orrery/plugins/board/survey.hpp>

namespace orrery::detail {

/// One way over a deck.
struct DeckLink {
  int from = 0;
  int to = 0;
  float cost = 0;
  Entity deck;
  Vec2 near;  ///< the deck's ends
  Vec2 far;

  friend bool operator==(const DeckLink&, const DeckLink&) = default;
};

/// One bit for each node, with a closed border, as lines along X or along Y.
struct OpenLines {
  void resize(int length, int lines);
  void set(int line, int place, bool open);
  [[nodiscard]] const std::uint64_t* line(int index) const {
    return &bits[static_cast<std::size_t>(index + 1) * words];
  }

  static constexpr int lead = 1;  ///< the bit of a line's first node
  int words = 0;
  std::vector<std::uint64_t> bits;
};

/// Whether a unit that makes straight for a place near by comes to it.
bool gets_to(const Survey& survey, Stance stance, Vec2 place, const Mobility& unit);

/// Costs are metres times slowness. A step can be taken both ways or neither.
class PathGraph {
 public:
  explicit PathGraph(const Mobility& of) : unit(of) {}

  /// Units that give the same one may share a graph.
  static Mobility class_of(const Mobility& unit, const Survey& survey);
  void update(const Survey& survey);

  [[nodiscard]] bool is_open(int node) const { return costs[node] > 0; }
  [[nodiscard]] bool is_open(Int2 cell) const {
    return grid.holds(cell) && is_open(grid.number_of(cell));
  }
  [[nodiscard]] Vec2 place_of(int node) const {
    return grid.center_of(grid.numbered(node)) + shift;
  }
  [[nodiscard]] Int2 cell_at(Vec2 place) const { return grid.cell_at(place - shift); }
  [[nodiscard]] int block_of(Int2 cell) const {
    return cell.y / Survey::block_side * blocks.x + cell.x / Survey::block_side;
  }
  /// `visit(node, cell)`, row by row.
  template <class Visit>
  void each_in_block(int block, Visit visit) const {
    constexpr int side = Survey::block_side;
    const Int2 first{block % blocks.x * side, block / blocks.x * side};
    const Int2 last = grid.clamped(first + Int2{side - 1, side - 1});
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) visit(grid.number_of({x, y}), Int2{x, y});
    }
  }

  [[nodiscard]] double step_cost(int from, int to, int direction) const {
    const double plain = (static_cast<double>(costs[from]) + costs[to]) * half_steps_[direction];
    return factors_.empty() ? plain
                            : plain * factors_[static_cast<std::size_t>(from) * 8 + direction];
  }
  /// `visit(neighbour, direction)`
  template <class Visit>
  void each_step(int node, Visit visit) const {
    const auto& offsets = offsets_[grid.is_hex() ? grid.shove_of(grid.numbered(node)) : 0];
    for (unsigned left = exits[node]; left != 0; left &= left - 1) {
      const int direction = __builtin_ctz(left);
      visit(node + offsets[direction], direction);
    }
  }
  [[nodiscard]] std::span<const DeckLink> links_from(int node) const {
    if (links.empty()) return {};
    return std::ranges::equal_range(links, node, {}, &DeckLink::from);
  }
  /// `visit(neighbour, cost, link)` for steps and links. Backwards, the cost is that of coming from
  /// the neighbour.
  template <bool backwards = false, class Visit>
  void each_way(int node, Visit visit) const {
    each_step(node, [&](int next, int direction) {
      visit(next,
            backwards ? step_cost(next, node, grid.opposite(direction))
                      : step_cost(node, next, direction),
            nullptr);
    });
    for (const DeckLink& link : links_from(node)) visit(link.to, link.cost, &link);
  }
  /// Never more than the true cost.
  [[nodiscard]] double estimate(int from, Int2 to) const {
    return grid.steps_between(grid.numbered(from), to) * grid.side * least_cost;
  }
  /// The nearest open node of which `wanted` holds, or -1. Ties go to the lowest.
  [[nodiscard]] int nearest(Vec2 place, int within_cells, FunctionRef<bool(int node)> wanted) const;

  /// Of the straight way, or nothing if it is barred. It must be open for `flank` metres to each
  /// side.
  [[nodiscard]] std::optional<float> line_cost(Vec2 from, Vec2 to, float flank) const;

  Mobility unit;
  Grid grid;
  Int2 blocks;
  Vec2 shift;
  std::vector<float> costs;         ///< 0 where it is closed
  std::vector<std::uint8_t> exits;  ///< a bit for each direction
  std::vector<DeckLink> links;      ///< in order of `from`
  OpenLines rows;
  OpenLines columns;
  float least_cost = 1;
  bool uniform = true;  ///< every metre off the decks costs the same
  /// For each block, and for the links: when it last changed, by a count of the changes.
  std::vector<std::uint64_t> block_versions;
  std::uint64_t version = 0;

 private:
  struct CostRange {
    float least;
    float most;
  };
  void restart(const Survey& survey);
  [[nodiscard]] float cost_of(const Survey& survey, Int2 cell) const;
  [[nodiscard]] unsigned open_neighbours(int node, Int2 cell) const;
  void connect(const Survey& survey, int node, Int2 cell, CostRange& range);
  void link_decks(const Survey& survey);

  int span_ = 1;
  std::optional<std::uint64_t> stamp_;
  std::vector<std::uint64_t> block_stamps_;
  std::vector<CostRange> ranges_;
  std::vector<float> factors_;  ///< by the game's rule: eight for each node, or none at all
  std::array<std::array<int, 8>, 2> offsets_{};
  std::array<double, 8> half_steps_{};
};

}  // namespace orrery::detail
