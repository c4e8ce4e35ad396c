// What ShapeGround does to the cells, worked out apart from the World.
#pragma once

#include <map>
#include <set>

#include <orrery/core/result.hpp>
#include <orrery/plugins/board/cell_map.hpp>
#include <orrery/plugins/board/layout.hpp>
#include <orrery/plugins/board/shaping.hpp>

namespace orrery::detail {

class Earthworks {
 public:
  struct Plot {
    Name kind;
    float height = 0;
  };
  /// Nothing for a cell that has been despawned.
  using Reading = FunctionRef<std::optional<Plot>(Entity)>;

  Earthworks(const CellMap& map, std::span<const BoardWay> ways, Reading read)
      : map_(&map), ways_(ways), read_(read) {}

  /// Its ends then stay as they are, and the land under it is not raised.
  void spare(const Deck& deck);
  /// On top of those before.
  Result<> shape(const ShapeGround& order);
  /// By the number of each cell.
  [[nodiscard]] const std::map<int, Plot>& changed() const { return changed_; }

 private:
  struct Sunk {
    Int2 cell;
    float from = 0;  ///< its height before
  };
  [[nodiscard]] std::optional<Plot> plot(Int2 cell) const;
  [[nodiscard]] bool is_water(const Plot& plot) const;
  [[nodiscard]] bool runs(Int2 cell, const Plot& water) const;
  [[nodiscard]] Name dry_kind_near(Int2 cell) const;
  [[nodiscard]] Name still_kind_for(Name water) const;
  [[nodiscard]] std::optional<Plot> lowest_water_beside(Int2 cell) const;
  /// The dry cells below a level that are joined to this one; none if water would run out of them.
  [[nodiscard]] std::vector<Int2> hollow_from(Int2 cell, float level) const;
  void flood(std::vector<Sunk> lowered);
  void find_courses();

  const CellMap* map_;
  std::span<const BoardWay> ways_;
  std::vector<bool> on_course_;  ///< of a way of water; empty until the first order
  Reading read_;
  std::map<int, Plot> changed_;
  std::set<int> abutments_;
  std::set<int> under_decks_;
};

}  // namespace orrery::detail
