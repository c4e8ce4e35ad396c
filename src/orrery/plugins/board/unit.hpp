// Units: entities that the board keeps where they may be, and what rules hear of them.
#pragma once

#include <functional>
#include <limits>
#include <optional>

#include <orrery/core/name.hpp>
#include <orrery/core/type_of.hpp>
#include <orrery/core/vector.hpp>
#include <orrery/ecs/entity.hpp>

namespace orrery {

enum class Medium : std::uint8_t { land, water, air, land_and_water };

/// A knob, which makes an entity a unit. It is a disc around its Position, whose Z the board sets.
struct Mobility {
  static constexpr int most_cells_wide = 16;

  Medium medium = Medium::land;
  float width = 0.6F;  ///< metres
  float height = 1;    ///< metres that it needs under a bridge
  float altitude = 4;  ///< metres above the land, in the air
  Name style;          ///< for the game's MobilityRule

  [[nodiscard]] constexpr float radius() const { return clamp_number(width, 0, 1e9F) / 2; }
  [[nodiscard]] constexpr bool flies() const { return medium == Medium::air; }
  [[nodiscard]] constexpr bool walks() const {
    return medium == Medium::land || medium == Medium::land_and_water;
  }
};

/// From a cell to its neighbour.
struct CellStep {
  Medium medium = Medium::land;
  Name style;
  float rise = 0;  ///< metres; below 0 downhill
  float run = 1;   ///< metres
};

/// A game's own mobility. It must depend on the step alone, and is not asked about those who fly.
struct MobilityRule {
  static constexpr float forbidden = std::numeric_limits<float>::infinity();

  /// How many times longer the step takes, or `forbidden`, which bars the way back too.
  std::function<float(const CellStep&)> slowness;
};

/// Uphill, each unit of slope adds `slowing` to the time. A slope above `steepest` is forbidden.
MobilityRule slope_mobility(float slowing = 3, float steepest = 1);

/// The board gives this to each unit, and keeps it.
struct Stance {
  Vec2 place;      ///< where it was last allowed to be
  Entity deck;     ///< that it is on
  float lift = 0;  ///< metres above what it stands on, in a jump
  bool placed = false;
  bool supported = true;
  bool stranded = false;
  /// From whatever steers it: the only deck to step onto, or a null one if its way leads over none.
  std::optional<Entity> sought_deck;

  [[nodiscard]] bool shuns(Entity some_deck) const {
    return sought_deck && *sought_deck != some_deck;
  }
};

/// Gives an entity the three moments below, for the cell that holds its Position as a tick ends.
/// Each unit gets one. A unit that flies, jumps or is on a deck is in no cell.
struct CellVisitor {
  Entity cell;  ///< kept by the board
};

// Moments.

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

/// Nothing holds the unit up any more: its cell has no floor, or is not for its medium.
struct FloorGone {
  Entity entity;
  Entity other;  ///< the cell
};

/// Two units have begun to touch. It happens to each.
struct Bumped {
  Entity entity;
  Entity other;
};

/// A fact: the unit's cell is not for its medium, as for a boat in ice. It cannot move.
struct Stranded {};

extern template const Type& type_of<Mobility>();
extern template const Type& type_of<Stance>();

}  // namespace orrery
