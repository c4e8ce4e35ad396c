// From a board's cells to what is drawn of them.
#pragma once

#include <orrery/plugins/relief/paint.hpp>

namespace orrery::detail {

/// The kinds of a board as kinds of ground, in the order of their names, and then ice.
struct GroundPalette {
  GroundPalette(const CellMap& map, const ReliefStyle& look, const Atlas& atlas, float spacing);

  std::vector<Name> names;
  std::vector<GroundKind> kinds;
  std::shared_ptr<const GroundImages> images;
};

/// Metres between the nodes of that board's relief. On squares, they are the centres of the cells.
float relief_spacing(const Grid& grid);

struct BoardLand {
  BoardLand(const World& world, const Survey& survey, const GroundPalette& palette,
            const ReliefStyle& look);

  /// A cell with a wall or trees on it.
  struct Standing {
    Int2 cell;
    float height = 0;  ///< above the land
    Color color;
  };

  std::shared_ptr<const Relief> relief;
  std::vector<Standing> walls;
  std::vector<Standing> woods;  ///< row by row
};

}  // namespace orrery::detail
