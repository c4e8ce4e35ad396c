// The units of one tick, copied out of the World: parted where they overlap, and steered round each
// other. Nothing in it carries over to the next tick.
#pragma once

#include <orrery/plugins/navigation/detail/systems.hpp>
#include <orrery/plugins/space/detail/box_index.hpp>

namespace orrery::detail {

struct CrowdMember {
  /// Two touch within this squared distance, in their two radii.
  static constexpr float touching = 1.3F;

  Vec2 place;
  Vec2 velocity;
  Vec2 way;  ///< to its waypoint; zero unless Navigation is steering it
  float radius = 0;
  float size = 0;      ///< the scale of its tolerances: its radius, or a quarter of a cell
  float speed = 0;     ///< that it would like
  float distance = 0;  ///< to its waypoint
  float step = 0;      ///< seconds, if it next moves in the coming tick
  Storey storey;
  Passer passer;
  bool is_fixed = false;   ///< nothing can push it
  bool is_ending = false;  ///< it is making straight for its goal, or rests there
  bool is_pushed = false;
  bool squeezes = false;
  bool waits = false;  ///< it lags, and has not moved in this tick

  // What its neighbours make of that.
  bool is_crowded_out = false;  ///< somebody rests on its goal
  bool has_met_heap = false;    ///< somebody who was sent to the same place
  bool has_swapped = false;
  bool yields = false;          ///< to one that it touches
  bool is_behind_firm = false;  ///< it touches one ahead who will not make way
  float swerve = 0;             ///< to the left
  float max_speed = 0;
  float nearest = 1e30F;
  Entity nearest_ahead;

  Position* position = nullptr;
  Stance* stance = nullptr;
  const Mobility* unit = nullptr;
  Journey* journey = nullptr;
  TravelState* state = nullptr;
};

class Crowd {
 public:
  void find_neighbours(const RightOfWay& right_of_way);
  void part(const Survey& survey);
  /// Two of a party who would cross on the way to their places take each other's.
  void swap_places(const Paths& paths, Tick tick);
  void look_ahead(const NavigationSettings& settings);
  /// Those who were sent to one place stop as they meet the heap, if that is about as far out as it
  /// should reach.
  void join_heaps(const Grid& grid, Time time);

  std::vector<CrowdMember> members;

 private:
  struct Pair {
    std::uint32_t a;
    std::uint32_t b;
    float share;  ///< of the giving way that falls to `a`
  };
  std::vector<Extent> extents_;
  BoxIndex index_;
  std::vector<Pair> near_;
  std::vector<Pair> touching_;
  std::vector<Pair> in_path_;  ///< `b` is in that of `a`
};

}  // namespace orrery::detail
