// From nodes to routes: few waypoints with straight ways between them.
#pragma once

#include <orrery/plugins/navigation/detail/searches.hpp>
#include <orrery/plugins/navigation/navigation.hpp>
#include <orrery/plugins/navigation/paths.hpp>

namespace orrery::detail {

/// The place, eased off what the unit may not enter.
Vec2 standing_place(const Survey& survey, Vec2 place, const Mobility& unit);

/// As near to a place as a unit can get from a node.
struct Destination {
  int node = 0;
  Vec2 place;
  bool reaches = true;
  const DeckLink* link = nullptr;  ///< from the node, if the place is on its deck
};
Destination destination_of(const ChartedGraph& charted, const Survey& survey, int start, Vec2 place,
                           const Mobility& unit);

struct PlannedRoute {
  std::vector<Waypoint> waypoints;  ///< none if the unit has no node to start from
  Vec2 goal;
  bool reaches = true;
  bool is_partial = false;
  int work = 0;
};

/// A unit that makes way for nobody.
struct FirmUnit {
  Vec2 place;
  float radius = 0;
  bool flies = false;
  Entity party;
};

/// For one unit where it stands.
class RoutePlanner {
 public:
  RoutePlanner(const Paths& paths, const Mobility& unit, const Stance& stance, Vec2 from);

  /// Of the straight way from the unit, with room for its body.
  [[nodiscard]] std::optional<float> cost_to(Vec2 place) const {
    return graph().line_cost(from_, place, flank_);
  }
  [[nodiscard]] const PathGraph& graph() const { return charted_->graph; }
  /// One from which it may set out, or -1.
  [[nodiscard]] int first_node() const {
    const std::vector<Start> all = starts();
    return all.empty() ? -1 : all[0].node;
  }
  [[nodiscard]] PlannedRoute search(Vec2 goal) const;
  /// For one that is snagged: it begins cell by cell, and goes round those who stand firm. It has
  /// no waypoints if they leave no way.
  [[nodiscard]] PlannedRoute search_with_care(Vec2 goal, std::span<const FirmUnit> firm) const;
  /// The next stretch, or nothing where the field does not help.
  [[nodiscard]] std::optional<PlannedRoute> follow(const List<float>& field, Vec2 center,
                                                   Vec2 goal) const;

 private:
  struct Start {
    int node;
    std::optional<Waypoint> by;  ///< the end of the deck that the unit is on
    float cost = 0;
    bool is_doubtful = false;  ///< the straight way to it is barred
  };
  [[nodiscard]] std::vector<Start> starts() const;
  struct Search {
    Start start;
    Destination end;
    NodePath path;
  };
  /// From the start that is best, if there is any.
  [[nodiscard]] std::optional<Search> best_search(Vec2 goal) const;
  [[nodiscard]] PlannedRoute route_of(const Search& found, std::size_t exact) const;
  /// `left` is the cost from the last node on. The first `exact` waypoints are kept as they are.
  [[nodiscard]] std::vector<Waypoint> straightened(const Start& start, std::span<const int> nodes,
                                                   float left, std::optional<Vec2> end,
                                                   std::size_t exact = 0) const;

  const Paths* paths_;
  ChartedGraph* charted_;
  Mobility unit_;
  const SurveyedDeck* deck_;
  Vec2 from_;
  float flank_;
};

}  // namespace orrery::detail
