// Earthworks: a command that raises, lowers or levels a board's land, with its water following.
#pragma once

#include <cstdint>
#include <optional>

#include <orrery/core/vector.hpp>

namespace orrery {

enum class Shaping : std::uint8_t { raise, lower, level };

/// A command, carried out as a tick begins. It has its full effect at `at`, and none at `radius`.
/// One that is impossible gives the moment CellChangeRefused.
///
/// Still water that is raised falls dry, and land that sinks below water beside it is flooded.
/// Running water keeps its bed, so that it never runs uphill. A bridge keeps its ends, and is not
/// buried.
struct ShapeGround {
  Shaping how = Shaping::raise;
  Vec2 at;
  float radius = 3;             ///< metres
  float amount = 1;             ///< metres up or down; in levelling, the most that a cell moves
  std::optional<float> height;  ///< to level to; that of the cell at `at`, unless given
};

}  // namespace orrery
