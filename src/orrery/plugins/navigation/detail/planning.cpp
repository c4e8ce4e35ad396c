// Who needs a route, who gets a search in this tick, and which waypoint each is making for.
#include <map>

#include <orrery/plugins/navigation/detail/routes.hpp>
#include <orrery/plugins/navigation/detail/systems.hpp>

namespace orrery::detail {
namespace {

constexpr Tick ticks_between_looks = 8;
constexpr float seconds_between_plans = 0.25F;

struct Navigator {
  Entity entity;
  Journey* journey;
  const TravelState* state;
  Stance* stance;
  const Mobility* unit;
  Vec2 here;
};

class Planning {
 public:
  Planning(Time time, const Paths& paths, const Query<const MarchingParty>& parties,
           const Bystanders& bystanders, const Tell<NoWay>& no_way,
           const Notice<Rerouted>& rerouted)
      : time_(time),
        paths_(&paths),
        parties_(&parties),
        bystanders_(&bystanders),
        no_way_(&no_way),
        rerouted_(&rerouted),
        pause_(time.ticks_in(seconds_between_plans)) {}

  void review(const Navigator& one) {
    Journey& journey = *one.journey;
    const TravelState& state = *one.state;
    if (journey.leg != state.leg) {
      tell_way(one, true);
      journey = {.phase = Journey::Phase::waiting,
                 .leg = state.leg,
                 .party = state.party,
                 .asked = time_.tick};
      one.stance->sought_deck.reset();
      if (state.goal == TravelState::Goal::none) journey = {.leg = state.leg};
    }
    if (state.goal == TravelState::Goal::none || !is_somewhere(state.place)) return;
    if (journey.phase == Journey::Phase::under_way) {
      const bool is_lost = !keep_to_route(one);
      const float strayed = length(state.place - journey.ordered);
      const bool has_fled = strayed > 0 && strayed > 0.1F * length(state.place - one.here);
      const bool is_outdated = has_fled || journey.stamp != paths_->survey().stamp();
      if ((is_lost || is_outdated) && !journey.route[journey.next].is_exact && !journey.asked &&
          time_.tick >= journey.planned + pause_) {
        journey.asked = time_.tick;
      }
    }
    if (journey.asked && (journey.is_snagged || !take_from_field(one))) waiting_.push_back(one);
  }

  /// The longest wait first.
  void search(std::int64_t& debt, std::int64_t budget, const Changes& changes) {
    std::ranges::sort(waiting_, {}, [](const Navigator& one) {
      return std::pair(*one.journey->asked, one.entity);
    });
    for (const Navigator& one : waiting_) {
      if (one.journey->is_snagged) {
        if (debt < budget) debt += unsnag(one);
        continue;
      }
      if (const MarchingParty* party = party_of(one); party != nullptr && is_stale(*party)) {
        if (debt >= budget) continue;
        debt += flood_for(one.state->party, *party, changes);
      }
      if (take_from_field(one) || debt >= budget) continue;
      PlannedRoute route = planner_for(one).search(one.state->place);
      debt += route.work;
      one.journey->has_left_field = one.journey->has_left_field || one.journey->is_partial;
      adopt(one, std::move(route));
    }
  }

 private:
  [[nodiscard]] RoutePlanner planner_for(const Navigator& one) const {
    return {*paths_, *one.unit, *one.stance, one.here};
  }

  [[nodiscard]] const MarchingParty* party_of(const Navigator& one) const {
    const auto fresh = flooded_.find(one.state->party);
    const MarchingParty* party =
        fresh != flooded_.end() ? &fresh->second : parties_->get<MarchingParty>(one.state->party);
    const bool suits = party != nullptr && party->flows && party->unit.medium == one.unit->medium &&
                       paths_->survey().span_of(party->unit) == paths_->survey().span_of(*one.unit);
    return suits && !one.journey->has_left_field ? party : nullptr;
  }
  [[nodiscard]] bool is_stale(const MarchingParty& party) const {
    return party.left.empty() ||
           (party.stamp != paths_->survey().stamp() && time_.tick >= party.flooded + pause_);
  }

  int flood_for(Entity entity, MarchingParty party, const Changes& changes) {
    const ChartedGraph& charted = paths_->graph_for(party.unit);
    const PathGraph& graph = charted.graph;
    const int goal = graph.nearest(party.center, Grid::most_cells, [](int) { return true; });
    std::vector<int> starts;
    for (const Navigator& one : waiting_) {
      const int node =
          one.state->party == entity ? graph.nearest(one.here, 2, [](int) { return true; }) : -1;
      if (node >= 0 && charted.regions.are_connected(node, goal)) starts.push_back(node);
    }
    std::ranges::sort(starts);
    starts.erase(std::unique(starts.begin(), starts.end()), starts.end());
    const FlowField field = starts.empty() ? FlowField{{FlowField::unreached}}
                                           : flood(graph, paths_->frontier(), goal, starts);
    party.left = List<float>::from(field.left);
    party.stamp = paths_->survey().stamp();
    party.flooded = time_.tick;
    changes.set(entity, party);
    flooded_[entity] = std::move(party);
    return field.work;
  }

  /// Gives the work.
  int unsnag(const Navigator& one) {
    if (!firm_) {
      firm_.emplace();
      bystanders_->each([&](const Position& at, const Mobility& unit, const Velocity* velocity,
                            const Manners* manners, const Stranded* stranded, const Journey* own) {
        if (velocity == nullptr || stranded != nullptr) {
          firm_->push_back({at.xy(), unit.radius(), unit.flies()});
        } else if (manners != nullptr && manners->stands_firm && length(velocity->xy()) <= 0.1F) {
          firm_->push_back(
              {at.xy(), unit.radius(), unit.flies(), own != nullptr ? own->party : Entity{}});
        }
      });
    }
    std::vector<FirmUnit> firm = *firm_;
    std::erase_if(firm, [&](const FirmUnit& other) {
      return other.flies != one.unit->flies() || (other.party && other.party == one.journey->party);
    });
    PlannedRoute route = planner_for(one).search_with_care(one.state->place, firm);
    const int work = route.work;
    Journey& journey = *one.journey;
    journey.is_snagged = false;
    journey.asked.reset();
    journey.unsnagged = time_.tick;
    if (route.waypoints.empty()) return work;
    journey.least_left = route.waypoints[0].left + length(route.waypoints[0].place - one.here);
    adopt(one, std::move(route));
    return work;
  }

  bool take_from_field(const Navigator& one) {
    const MarchingParty* party = party_of(one);
    if (party == nullptr || is_stale(*party)) return false;
    std::optional<PlannedRoute> route =
        planner_for(one).follow(party->left, party->center, one.state->place);
    if (!route) return false;
    adopt(one, *std::move(route));
    one.journey->stamp = party->stamp;
    return true;
  }

  void tell_way(const Navigator& one, bool reaches) const {
    if (std::exchange(one.journey->has_no_way, !reaches) == reaches)
      reaches ? no_way_->retract(one.entity) : (*no_way_)(one.entity);
  }

  void adopt(const Navigator& one, PlannedRoute route) {
    Journey& journey = *one.journey;
    if (route.waypoints.empty()) route.waypoints = {{one.here}};
    const Waypoint& first = route.waypoints[0];
    const float left = first.left + length(first.place - one.here);
    if (journey.phase == Journey::Phase::waiting) {
      journey.gained = time_.tick;
      journey.least_left = left;
    } else if (journey.stamp != paths_->survey().stamp() || journey.ordered != one.state->place) {
      const Waypoint& last = journey.route[journey.next];
      const float before = last.left + length(last.place - one.here);
      const bool differs =
          magnitude(left - before) > 0.1F * before + 2 * paths_->survey().grid().side;
      if (journey.ordered == one.state->place && (differs || is_barred(one)))
        rerouted_->on_return({one.entity});
      if (differs) journey.least_left = left;
    }
    const auto* party = parties_->get<MarchingParty>(one.state->party);
    tell_way(one, route.reaches && (party == nullptr || !party->out_of_reach));
    journey.phase = Journey::Phase::under_way;
    journey.is_partial = route.is_partial;
    journey.next = 0;
    journey.route = List<Waypoint>::from(route.waypoints);
    journey.goal = route.goal;
    journey.ordered = one.state->place;
    journey.stamp = paths_->survey().stamp();
    journey.planned = time_.tick;
    journey.asked.reset();
    journey.is_snagged = false;
    mind_decks(one);
  }

  [[nodiscard]] bool is_barred(const Navigator& one) const {
    const PathGraph& graph = paths_->graph_for(*one.unit).graph;
    Vec2 from = one.here;
    return std::any_of(one.journey->route.begin() + one.journey->next, one.journey->route.end(),
                       [&](const Waypoint& to) {
                         const Vec2 last = std::exchange(from, to.place);
                         return to.deck ? paths_->survey().deck(to.deck) == nullptr
                                        : !graph.line_cost(last, to.place, 0);
                       });
  }

  static void mind_decks(const Navigator& one) {
    const Journey& journey = *one.journey;
    const bool is_last = journey.next + 1 == journey.route.size();
    const Entity deck = journey.route[journey.next].deck;
    one.stance->sought_deck = deck || is_last ? deck : journey.route[journey.next + 1].deck;
  }

  /// Goes on to the next waypoint when it is time. False if the route will no longer do.
  bool keep_to_route(const Navigator& one) {
    Journey& journey = *one.journey;
    const float side = paths_->survey().grid().side;
    const Waypoint aim = journey.route[journey.next];
    const float distance = length(aim.place - one.here);
    const bool is_last = journey.next + 1 == journey.route.size();
    const Waypoint then = is_last ? aim : journey.route[journey.next + 1];
    const bool is_near = distance < side / 4;
    const bool is_on_next_deck = then.deck && then.deck == one.stance->deck && !aim.deck;
    const bool has_left_deck = aim.deck && !one.stance->deck && distance < side + one.unit->width;
    bool goes_on = is_near || is_on_next_deck || has_left_deck;
    if (is_last && journey.is_partial && (goes_on || distance < 2 * side))
      return take_from_field(one);

    bool is_lost = false;
    if (!goes_on && (time_.tick + one.entity.index) % ticks_between_looks == 0) {
      const RoutePlanner planner = planner_for(one);
      const Vec2 ahead = one.here + (aim.place - one.here) * lesser(4 * side / distance, 1);
      if (aim.deck) {
        is_lost = !one.stance->deck && time_.tick > journey.gained + pause_;
      } else if (!one.stance->deck || time_.tick > journey.gained + pause_) {
        is_lost = !planner.graph().line_cost(one.here, ahead, 0);
      }
      if (!is_last && !then.deck && !aim.deck && !aim.is_exact && distance < 4 * side) {
        const std::optional<float> cost = planner.cost_to(then.place);
        const float by_way = planner.graph().line_cost(one.here, aim.place, 0).value_or(1e30F) +
                             aim.left - then.left;
        goes_on = cost && *cost <= by_way * 1.02F;
      }
    }
    if (!goes_on || is_last) return !is_lost;
    // The stretch ahead counts in metres, which on a road are more than its cost. That is no
    // setback.
    journey.least_left +=
        greater(then.left + length(then.place - one.here) - aim.left - distance, 0);
    ++journey.next;
    mind_decks(one);
    return true;
  }

  Time time_;
  const Paths* paths_;
  const Query<const MarchingParty>* parties_;
  const Bystanders* bystanders_;
  const Tell<NoWay>* no_way_;
  const Notice<Rerouted>* rerouted_;
  Tick pause_;
  std::vector<Navigator> waiting_;
  std::optional<std::vector<FirmUnit>> firm_;
  std::map<Entity, MarchingParty> flooded_;  ///< in this tick
};

}  // namespace

void plan_routes(Time time, Paths paths, Resource<const NavigationSettings> settings,
                 Resource<SearchDebt> debt, Navigators navigators, Bystanders bystanders,
                 Lookup<const Position> positions, Query<const MarchingParty> parties,
                 Changes changes, Tell<NoWay> no_way, Notice<Rerouted> rerouted) {
  Planning planning(time, paths, parties, bystanders, no_way, rerouted);
  navigators.each([&](Entity entity, Journey& journey, TravelState& state, Stance& stance,
                      const Mobility& unit, const Position& position) {
    if (state.goal == TravelState::Goal::entity) state.place = place_of(state.target, positions);
    if (stance.placed && is_somewhere(position.xy()))
      planning.review({entity, &journey, &state, &stance, &unit, stance.place});
  });
  const std::int64_t budget = std::max(settings->nodes_per_tick, 1);
  planning.search(debt->nodes, budget, changes);
  debt->nodes = std::max<std::int64_t>(debt->nodes - budget, 0);
}

}  // namespace orrery::detail
