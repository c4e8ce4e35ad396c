// Which unit holds which cell. A unit on the ground holds the cell of its Position, and those whose
// centres are under its body. Navigation sends no group to cells that are held.
#pragma once

#include <orrery/contracts/placement.hpp>
#include <orrery/ecs/parameters.hpp>
#include <orrery/ecs/query.hpp>
#include <orrery/plugins/board/cell_map.hpp>
#include <orrery/plugins/board/unit.hpp>

namespace orrery {

/// Row by row. None for a unit that flies or is on a deck.
std::vector<Int2> cells_held(const Grid& grid, const Stance& stance, const Mobility& unit);

/// A system parameter, as the last tick left things.
class Holders {
  using Units = Query<const Stance, const Mobility>;
  struct Memory {
    std::optional<Revision> revision;
    std::vector<std::pair<int, Entity>> held;  ///< in order
  };

 public:
  /// In order of entity. Units that are narrower than a cell may share one.
  [[nodiscard]] std::vector<Entity> of(Int2 cell) const;

  class Source {
   public:
    explicit Source(Access& access) : map_(access), units_(access), memory_(access) {}
    [[nodiscard]] Holders make(const SystemRun& run) const {
      return {map_.make(run)->grid, units_.make(run), *memory_.make(run)};
    }

   private:
    Resource<const CellMap>::Source map_;
    Units::Source units_;
    Cache<Memory>::Source memory_;
  };

 private:
  Holders(const Grid& grid, const Units& units, Memory& memory)
      : grid_(grid), units_(units), memory_(&memory) {}

  Grid grid_;
  Units units_;
  Memory* memory_;
};

}  // namespace orrery
