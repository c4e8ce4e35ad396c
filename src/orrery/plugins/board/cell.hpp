// What a board is made of: cells, the things that stand on them, and the decks of bridges. Each is
// an entity. For what they add up to at a place, see survey.hpp.
#pragma once

#include <string>
#include <vector>

#include <orrery/core/color.hpp>
#include <orrery/core/name.hpp>
#include <orrery/core/type_of.hpp>
#include <orrery/core/vector.hpp>

namespace orrery {

/// The component of a cell, beside the Position of its centre, whose Z is the height of the land.
struct GridCell {
  Int2 index;  ///< its column and row, from the lowest corner
  Name kind;
};

/// A knob of each cell: ice is water with `land` set and `water` cleared.
struct CellTraits {
  static constexpr float least_cost = 1.0F / 16;
  static constexpr float most_cost = 1024;

  float cost = 1;  ///< how many times longer it takes to cross; those who fly do not pay it
  // Who may enter.
  bool land = true;
  bool water = false;
  bool air = true;
  bool solid = false;  ///< a wall: it stops all but the air, and sight and shots below its top
  bool floor = true;   ///< false for a pit, which may be entered and holds nobody up
  float cover = 0;     ///< the share of clear sight that each metre through it takes away
  float height = 2;    ///< metres from the land to the top of the wall or the cover

  friend constexpr bool operator==(const CellTraits&, const CellTraits&) = default;
};

/// What cells of one kind start with. The first eight fields are those of CellTraits.
struct CellKind {
  float cost = 1;
  bool land = true;
  bool water = false;
  bool air = true;
  bool solid = false;
  bool floor = true;
  float cover = 0;
  float height = 2;
  Color color = rgb(0x7fae5a);
  std::vector<std::string> roles;
  std::vector<std::string> effects;

  [[nodiscard]] CellTraits traits() const {
    return {cost, land, water, air, solid, floor, cover, height};
  }
};

/// A knob of a thing that stands on cells, such as a tree, a gate or a trapdoor. It adds to the
/// cell that holds its Position, and to those whose centres are within its size.
struct Fixture {
  Vec2 size;  ///< metres, around the Position
  bool solid = true;
  bool floor = true;
  float cost = 0;  ///< added
  float cover = 0;
  float height = 2;
};

/// A knob: a straight way for those who go by land, from the centre of one cell to that of another,
/// over whatever lies between. The Bridges plugin builds these by its rules.
struct Deck {
  Int2 from;
  Int2 to;
  float width = 1;    ///< metres; a wider unit cannot cross
  float rise = 1.5F;  ///< metres that it arches above the line between its ends
  float cost = 1;
};

extern template const Type& type_of<CellKind>();
extern template const Type& type_of<CellTraits>();
extern template const Type& type_of<Fixture>();
extern template const Type& type_of<GridCell>();

}  // namespace orrery
