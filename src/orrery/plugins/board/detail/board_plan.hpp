// From a BoardLayout to the kind and height of each cell, or to what is wrong with it.
#pragma once

#include <orrery/contracts/space.hpp>
#include <orrery/plugins/board/layout.hpp>
#include <orrery/rules/mistakes.hpp>
#include <orrery/rules/roles.hpp>

namespace orrery {
struct Node;
}

namespace orrery::detail {

/// A resource: the kinds and the legend beneath those of a level.
struct BoardDefaults {
  std::map<std::string, CellKind> kinds;
  std::map<std::string, LegendEntry> legend;

  [[nodiscard]] BoardDefaults beneath(const BoardLayout& layout) const;
};

struct BoardPlan {
  struct Cell {
    const std::pair<const std::string, CellKind>* kind = nullptr;
    const LegendEntry* entry = nullptr;
    float height = 0;
    Roles roles;  ///< from patches
  };
  Grid grid;
  std::vector<Cell> cells;  ///< they point into the defaults
};

/// `all` has the layout's own kinds and legend too. With a node, each mistake has its place.
std::vector<Error> mistakes_in(const BoardLayout& layout, const BoardDefaults& all,
                               const Mistakes& known, const Node* node);
/// Of a layout that has no mistakes.
Result<BoardPlan> plan_board(const BoardLayout& layout, const BoardDefaults& all,
                             const Space& space);

/// Those of the board that it covers, some of them more than once.
void each_cell_of(const BoardWay& way, const Grid& grid, FunctionRef<void(Int2)> cover);

/// The characters of each row that is not blank, from the top.
struct BoardText {
  struct Row {
    std::size_t text = 0;  ///< among the layout's rows
    int line = 0;          ///< within that

    std::vector<std::string_view> characters;
  };
  explicit BoardText(const std::vector<std::string>& texts);

  std::vector<Row> rows;
};

std::vector<std::string> kind_names(const std::map<std::string, CellKind>& kinds);

}  // namespace orrery::detail
