// The spatial index, behind both Spatial and Collision's search for pairs.
//
// It is a few grids, from small boxes to large. A box is in the one cell that holds its centre, in
// the first grid whose cells are as large as it is. A grid repeats endlessly, so it needs no bounds
// and fits a torus. Each build starts afresh, and its layout follows from its input alone.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <orrery/contracts/space.hpp>
#include <orrery/core/function_ref.hpp>

namespace orrery::detail {

struct Extent {
  /// Metres. Up to here, areas and momenta fit in a float.
  static constexpr float farthest = 1e15F;

  Vec2 center;
  Vec2 half;

  /// False too for infinities and NaN.
  [[nodiscard]] bool in_range() const {
    return magnitude(center.x) + half.x < farthest && magnitude(center.y) + half.y < farthest;
  }
};

/// Two slots of the index.
struct BoxPair {
  std::uint32_t seeker;
  std::uint32_t other;
};

struct BoxGrid {
  Int2 cells{1, 1};
  Vec2 laps_per_metre;  ///< how often the grid repeats
  Vec2 most_half;       ///< of the boxes that it takes
  std::uint32_t first_cell = 0;
  std::uint32_t end_slot = 0;
};

/// The boxes in order of grid, row and column. A place in that order is a slot.
struct SortedBoxes {
  /// Spare slots at the end, so that a vector may be loaded from any slot.
  static constexpr std::uint32_t padding = 8;

  Vec2 period;  ///< infinite on an axis that does not wrap
  std::vector<BoxGrid> grids;
  std::vector<std::uint32_t> cell_starts;
  std::vector<float> x, y, half_x, half_y;
  std::vector<std::uint32_t> items;
  std::vector<std::uint32_t> cells;  ///< row << 16 | column
};

/// Its answers include boxes that touch or nearly do, so callers make their own exact test. Their
/// order does not depend on threads or vector width.
class BoxIndex {
 public:
  /// Leaves out the extents that are not in range.
  void build(std::span<const Extent> extents, const Space& space);

  /// Visits each box that may meet the region once, until `visit` returns false.
  void search(const Extent& region, FunctionRef<bool(std::uint32_t item)> visit) const;

  /// What `search` would visit for each of several regions.
  struct Findings {
    [[nodiscard]] std::span<const std::uint32_t> of(std::size_t region) const {
      return {items.data() + starts[region], items.data() + starts[region + 1]};
    }
    std::vector<std::uint32_t> items;
    std::vector<std::uint32_t> starts;
  };
  void search_all(std::span<const Extent> regions, Findings& found) const;

  /// The pairs whose seeker is in the slots from `begin` to `end`. Over all slots each pair comes
  /// once. A seeker is never much larger than the other, and its pairs come in at most two runs.
  /// If `take` returns false, the rest of the last seeker's pairs may be left out.
  void pairs(std::uint32_t begin, std::uint32_t end,
             FunctionRef<bool(std::span<const BoxPair>)> take) const;

  /// Visits the boxes in those slots that may touch the border of the region, or lie outside it.
  void each_not_within(const Rect& region, std::uint32_t begin, std::uint32_t end,
                       FunctionRef<void(std::uint32_t item)> visit) const;

  [[nodiscard]] std::uint32_t slots() const {
    return sorted_.grids.empty() ? 0 : sorted_.grids.back().end_slot;
  }
  /// A box's place in the list that the index was built from.
  [[nodiscard]] std::uint32_t item(std::uint32_t slot) const { return sorted_.items[slot]; }
  [[nodiscard]] Extent extent(std::uint32_t slot) const {
    return {{sorted_.x[slot], sorted_.y[slot]}, {sorted_.half_x[slot], sorted_.half_y[slot]}};
  }
  /// Roughly the metres between neighbouring boxes.
  [[nodiscard]] float spacing() const { return spacing_; }

 private:
  void add_grid(std::span<const Extent> extents, std::span<const std::uint32_t> items);
  /// Returns how many earlier boxes a box finds in its cell, on average.
  float count_cells(const BoxGrid& grid, std::span<const Extent> extents);
  void place(BoxGrid& grid, std::span<const Extent> extents, std::span<const std::uint32_t> items);

  SortedBoxes sorted_;
  float spacing_ = 1;

  struct Waiting {
    std::vector<Extent> extents;
    std::vector<std::uint32_t> items;
  };
  Waiting waiting_;
  Waiting too_large_;
  std::vector<std::uint32_t> cell_of_;
  std::vector<std::uint32_t> rank_in_cell_;
};

}  // namespace orrery::detail
