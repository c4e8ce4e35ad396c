// The Board: lays square or hexagonal cells and makes each an entity, so that it can play roles and
// bear effects. It keeps units where they may be, and provides the Ground. It moves nothing by
// itself: see Navigation and Driving. The words that rules have for cells are in subjects.hpp.
#pragma once

#include <orrery/core/type_of.hpp>
#include <orrery/game/plugin.hpp>
#include <orrery/plugins/board/cell_map.hpp>
#include <orrery/plugins/board/layout.hpp>
#include <orrery/plugins/board/shaping.hpp>
#include <orrery/plugins/board/unit.hpp>

namespace orrery {

/// A command, carried out as a tick begins. The cell loses the roles of its old kind, and keeps its
/// effects.
struct ChangeCell {
  std::string kind;             ///< empty to keep it
  std::optional<float> height;  ///< metres
  std::optional<Vec2> at;       ///< without it, the Position of `entity`
  Entity entity;
};

/// A moment: a ChangeCell or a ShapeGround named no cell or no kind of this board, or an impossible
/// height.
struct CellChangeRefused {
  std::string why;
};

class Board : public Plugin {
 public:
  explicit Board(BoardLayout layout = {}, MobilityRule mobility = {})
      : layout_(std::move(layout)), mobility_(std::move(mobility)) {}
  void install(Setup& setup) override;

 private:
  BoardLayout layout_;
  MobilityRule mobility_;
};

/// Lays the cells, unless they are there. The Board does so after the `spawn` section, so that a
/// level can describe them. List it in that section if a later function there needs them.
System lay_cells();

extern template const Type& type_of<ChangeCell>();

}  // namespace orrery
