// CellGrid: lays square cells over the Space and makes each an entity, so that it can play roles
// and bear effects. It stops nothing from moving: for walls, see plugins/tiles.
// The words that rules have for cells are in subjects.hpp.
#pragma once

#include <orrery/game/plugin.hpp>
#include <orrery/plugins/cells/cell_map.hpp>

namespace orrery {

/// Gives a role to the cells whose centres are in the area.
struct CellPatch {
  std::string role;
  Rect area;
};

/// A resource, which a level's section `cells` may change. It is read once, as the cells are laid.
struct CellLayout {
  float side = 1;            ///< metres
  std::optional<Rect> area;  ///< the Space, unless given
  std::vector<CellPatch> patches;
};

/// Gives an entity the three moments below, for the cell that holds its Position as a tick ends.
struct CellVisitor {
  Entity cell;  ///< kept by CellGrid
};

/// The cell may have been despawned.
struct LeftCell {
  Entity entity;
  Entity other;
};

/// Also in the visitor's first tick. The cells that it flew over within one tick do not count.
struct EnteredCell {
  Entity entity;
  Entity other;
};

/// Each tick, the one of the entry too.
struct StandingOnCell {
  Entity entity;
  Entity other;
};

class CellGrid : public Plugin {
 public:
  static constexpr int most_cells = 1 << 20;

  explicit CellGrid(CellLayout layout = {}) : layout_(std::move(layout)) {}
  void install(Setup& setup) override;

 private:
  CellLayout layout_;
};

/// Lays the cells, unless they are there. CellGrid does so after the `spawn` section, so that a
/// level can size the Space. List it in that section if a later function there needs them.
System lay_cells();

}  // namespace orrery
