// Navigation: units find their way over the board to where Travel's commands and March send them,
// keep out of each other, and come to rest. For a path alone, see paths.hpp.
#pragma once

#include <orrery/core/type_of.hpp>
#include <orrery/plugins/board/board.hpp>
#include <orrery/plugins/travel/travel.hpp>

namespace orrery {

/// A command for a group, which arrives in a block. A player's order passes over the units of
/// others. `{command(March{.units = {the_selected}, .place = the_cursor}), {PointerButton::right}}`
struct March {
  static constexpr bool for_players = true;
  std::vector<Entity> units;
  Vec2 place;
  std::optional<Int2> cell;  ///< in place of `place`
  Entity target;             ///< in place of both. One that has a Velocity is pursued
  Queueing queueing = Queueing::replace;
  Entity entity;  ///< one more unit; a rule puts its subject here
};

/// A fact: its goal cannot be reached, so it goes to the nearest place that can. It has Arrived
/// when it gets there.
struct NoWay {};

/// A moment: the board has changed under its route, and it has taken another.
struct Rerouted {
  Entity entity;
};

/// A knob, for a unit that is not to yield like any other.
struct Manners {
  int precedence = 0;        ///< the higher goes first
  bool stands_firm = false;  ///< at rest, only its own March pushes it aside
};

/// One of two units that are near each other.
struct Passer {
  Entity entity;
  Name style;  ///< of its Mobility
  Manners manners;
  bool moving = false;
  float left = 0;  ///< the cost of the rest of its way
  float width = 0;
};

/// How much of the giving way falls to `a`, from 0 to 1. The rest falls to `b`. Whoever has more
/// than half waits behind the other. It must depend on its arguments alone.
using RightOfWay = std::function<float(const Passer& a, const Passer& b)>;
/// In order: one that stands firm; the higher precedence; a mover before one at rest; the one with
/// less far to go. That puts all movers in one line, so a queue at a gap drains from its front.
float standard_right_of_way(const Passer& a, const Passer& b);

/// A resource and a knob.
struct NavigationSettings {
  /// Searches begin in a tick until they have looked at this many. One that goes over is finished,
  /// and the following ticks pay for it.
  int nodes_per_tick = 20'000;
  int group = 8;  ///< a March of at least this many shares a flow field
  bool keep_right = true;
  float swerve = 1;  ///< how hard units steer round each other; 0 leaves that to rules, on Blocked
  float spacing = 1.4F;  ///< in a formation, in widths from centre to centre
};

struct Waypoint {
  Vec2 place;
  float left = 0;         ///< the cost from here to the goal
  Entity deck;            ///< that leads here
  bool is_exact = false;  ///< no short cut may leave it out
};

/// Navigation gives this to each unit that has Steering. Read it, and do not write it.
struct Journey {
  enum class Phase : std::uint8_t {
    idle,
    waiting,  ///< for its first search
    under_way,
    resting,    ///< at `goal`
    returning,  ///< to `goal`, from which it was pushed
  };

  Phase phase = Phase::idle;
  bool has_no_way = false;
  std::uint32_t next = 0;
  List<Waypoint> route;
  Vec2 goal;  ///< as near as it can get

  // For the engine.
  bool is_partial = false;      ///< the route is the next stretch of a flow field
  bool has_left_field = false;  ///< the field has taken it as near as it can
  bool is_snagged = false;      ///< it gets no further, so its next route begins cell by cell
  std::uint32_t leg = 0;        ///< of its TravelState
  Vec2 ordered;                 ///< where the goal was when the route was made
  Entity party;
  std::uint64_t stamp = 0;  ///< of the Survey, then
  Tick planned = 0;
  Tick unsnagged = 0;
  Tick squeezes_until = 0;    ///< it pushes past others, who are wedged in its way
  std::optional<Tick> asked;  ///< since when it has wanted a search
  float least_left = 0;       ///< so far on this route
  Tick gained = 0;            ///< when that last fell
};

class Navigation : public Plugin {
 public:
  Navigation(Board& /*needed*/, Travel& /*needed*/, NavigationSettings settings = {},
             RightOfWay right_of_way = {})
      : settings_(settings), right_of_way_(std::move(right_of_way)) {}
  void install(Setup& setup) override;

 private:
  NavigationSettings settings_;
  RightOfWay right_of_way_;
};

extern template const Type& type_of<March>();

}  // namespace orrery
