// The descriptions that this module's headers declare as extern.
#include <orrery/core/reflect.hpp>
#include <orrery/plugins/board/board.hpp>
#include <orrery/plugins/board/cell.hpp>
#include <orrery/plugins/board/cell_map.hpp>
#include <orrery/plugins/board/grid.hpp>
#include <orrery/plugins/board/layout.hpp>
#include <orrery/plugins/board/unit.hpp>

namespace orrery {

template const Type& type_of<Mobility>();
template const Type& type_of<Stance>();
template const Type& type_of<CellKind>();
template const Type& type_of<CellTraits>();
template const Type& type_of<Fixture>();
template const Type& type_of<GridCell>();
template const Type& type_of<Grid>();
template const Type& type_of<CellMap>();
template const Type& type_of<BoardLayout>();
template const Type& type_of<BoardWay>();
template const Type& type_of<CellPatch>();
template const Type& type_of<LegendEntry>();
template const Type& type_of<ChangeCell>();

}  // namespace orrery
