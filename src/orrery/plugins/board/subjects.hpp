// Cells as the subjects of sentences: `put("burning").on(nearby_cells(1.5F).playing("grass"))`.
// A stage that uses one of these without the Board does not start.
#pragma once

#include <orrery/plugins/board/cell.hpp>
#include <orrery/rules/language/subject.hpp>

namespace orrery::language {

/// The one that holds the Position of `self`, if any does.
Subject cell_under_self();
/// Those whose centres are within that many metres of `self`, in the order of `CellMap::around`.
/// For a cell, these are its neighbours: one side's length gives four or six, and one and a half
/// eight.
Subject nearby_cells(float radius);
/// Those whose centres are in it, row by row.
Subject cells_in(const Rect& area);
Subject all_cells();
/// Those that `self`, a unit, holds.
Subject cells_held_by_self();
/// The units that hold the cell of `self`, which may be that cell or a thing on it.
Subject holders_of_cell();

/// `other.has(is_of_kind("water"))`
inline auto is_of_kind(Name kind) {
  return [kind](const GridCell& cell) { return cell.kind == kind; };
}

}  // namespace orrery::language
