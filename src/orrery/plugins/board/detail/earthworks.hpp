// What ShapeGround does to the cells, worked out apart from the World.
#pragma once

#include <map>

#include <orrery/core/result.hpp>
#include <orrery/plugins/board/cell_map.hpp>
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

  Earthworks(const CellMap& map, Reading read) : map_(&map), read_(read) {}

  /// On top of those before.
  Result<> shape(const ShapeGround& order);
  /// By the number of each cell.
  [[nodiscard]] const std::map<int, Plot>& changed() const { return changed_; }

 private:
  [[nodiscard]] std::optional<Plot> plot(Int2 cell) const;
  [[nodiscard]] bool is_water(const Plot& plot) const;
  [[nodiscard]] bool runs(Int2 cell, const Plot& water) const;
  [[nodiscard]] Name dry_kind_near(Int2 cell) const;
  void flood(std::vector<Int2> lowered);

  const CellMap* map_;
  Reading read_;
  std::map<int, Plot> changed_;
};

}  // namespace orrery::detail
