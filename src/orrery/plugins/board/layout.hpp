// How a board is described: in code, or in a level's section `board`. docs/board.md has the format.
#pragma once

#include <map>
#include <optional>

#include <orrery/contracts/site.hpp>
#include <orrery/core/type_of.hpp>
#include <orrery/plugins/board/cell.hpp>
#include <orrery/plugins/board/grid.hpp>

namespace orrery {

/// What a character of the rows stands for. A file may give the kind of cell alone.
struct LegendEntry {
  std::string cell;
  std::string thing;  ///< a kind of entity to spawn at its centre
  std::string side;   ///< of that entity
};

/// A river or a road. It covers the cells along its path, and those whose centres are within its
/// width. Later ways lie over earlier ones, except that a way by land leaves water as it is.
struct BoardWay {
  std::string kind;
  std::vector<Int2> path;  ///< cells, which may lie off the board
  float width = 1;         ///< metres
  std::string ford;        ///< the kind that it becomes in water
};

/// Gives a kind or a role to the cells whose centres are in the area.
struct CellPatch {
  std::string role;
  Rect area;
  std::string kind;
};

/// A resource. It is read once, as the cells are laid.
struct BoardLayout {
  Tiling tiling = Tiling::square;
  float side = 1;  ///< metres between the centres of neighbours
  /// To cover, from its lowest corner; the Space, unless given. With rows, only that corner counts.
  std::optional<Rect> area;
  /// Added to `standard_cell_kinds`, or in their place. A level changes only the fields it gives.
  std::map<std::string, CellKind> kinds;
  std::map<std::string, LegendEntry> legend;  ///< added to `standard_legend`
  std::string fill = "grass";                 ///< the kind of every cell, if there are no rows
  /// A character for each cell, from the top. Spaces do not count, and a text may hold several
  /// rows.
  std::vector<std::string> rows;
  /// Metres, from the top. A table of any size, stretched from the first cell to the last.
  std::vector<std::vector<float>> relief;
  std::vector<CellPatch> patches;
  std::vector<BoardWay> ways;

  // For a game to use as it likes. The map maker writes these.
  std::map<std::string, Int2> places;  ///< cells, by name
  std::optional<EarthSite> site;       ///< of the board's middle, on the Earth
  std::string credit;                  ///< to whom its data is owed
};

/// grass, sand, road, forest, swamp, water, ford, wall and pit.
std::map<std::string, CellKind> standard_cell_kinds();
/// In that order: . , = T % ~ - # O
std::map<std::string, LegendEntry> standard_legend();

extern template const Type& type_of<BoardLayout>();
extern template const Type& type_of<BoardWay>();
extern template const Type& type_of<CellPatch>();
extern template const Type& type_of<LegendEntry>();

}  // namespace orrery
