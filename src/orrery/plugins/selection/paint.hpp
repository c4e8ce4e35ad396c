// Selecting units by click and marquee, and their rings. A selection is part of the View: the
// simulation learns of it only through commands that name `the_selected`.
#pragma once

#include <orrery/game/scenes.hpp>
#include <orrery/game/stand_ins.hpp>
#include <orrery/plugins/looks/paint_placing.hpp>
#include <orrery/plugins/selection/selectable.hpp>

namespace orrery {

struct Selecting {
  PointerButton button = PointerButton::left;  ///< which then reaches no binding
  Staging staging;                             ///< as the units are drawn with
  /// Such a unit cannot be pointed at: `is_hidden_by_fog`.
  std::function<bool(const Painting&, Entity)> hidden;
};

/// For the `scenes` section: after the camera's painter and the ground's, and before the units',
/// so that the rings lie between them.
std::function<void(Scenes&)> selection(Selecting how = {});

// Local commands, for bindings and buttons. They pass over what is not a Selectable of the
// player's.

struct Select {
  static constexpr bool local = true;
  std::vector<Entity> entities;
  bool add = false;
};

struct SelectAll {
  static constexpr bool local = true;
};

/// Selects the one after the last selected, in order of handles and round again.
struct SelectNext {
  static constexpr bool local = true;
};

/// In order of handles. It lasts until the View next changes.
std::span<const Entity> selected_by(int player, const View& view);

}  // namespace orrery
