// A March becomes a GoTo for each unit, to its place in a formation.
#include <queue>
#include <set>

#include <orrery/game/owners.hpp>
#include <orrery/plugins/navigation/detail/routes.hpp>
#include <orrery/plugins/navigation/detail/systems.hpp>

namespace orrery::detail {
namespace {

struct Marcher {
  Entity entity;
  Vec2 from;
  Mobility unit;
  int node = -1;
  int island = -1;
  std::optional<Vec2> slot;
  Entity party;
};

/// A block around `center`, which flows round what is in its way. It has fewer if there is no room.
std::vector<Vec2> slots_around(Vec2 center, std::size_t count, float pitch, const Mobility& unit,
                               const PathGraph& graph, const Survey& survey,
                               FunctionRef<bool(Vec2)> is_taken) {
  using Point = std::tuple<int, int, int, int>;  // its ring, its distance squared, y and x
  std::priority_queue<Point, std::vector<Point>, std::greater<>> open;
  std::set<std::pair<int, int>> seen{{0, 0}};
  open.emplace(0, 0, 0, 0);
  std::vector<Vec2> slots;
  while (!open.empty() && slots.size() < count && seen.size() < 16 * count + 4096) {
    const Int2 point{std::get<3>(open.top()), std::get<2>(open.top())};
    open.pop();
    const Vec2 place = center + to_vec2(point) * pitch;
    if (graph.is_open(graph.cell_at(place)) && standing_place(survey, place, unit) == place &&
        !is_taken(place))
      slots.push_back(place);
    for (const Int2 way : {Int2{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
      const Int2 next = point + way;
      if (seen.contains({next.x, next.y}) ||
          !graph.line_cost(place, center + to_vec2(next) * pitch, 0))
        continue;
      seen.emplace(next.x, next.y);
      open.emplace(std::max(std::abs(next.x), std::abs(next.y)), next.x * next.x + next.y * next.y,
                   next.y, next.x);
    }
  }
  return slots;
}

/// Halves both along the slots' longer side, again and again, so that the units keep their order.
void match(std::span<Marcher> marchers, std::span<Vec2> slots) {
  if (slots.size() == 1) marchers[0].slot = slots[0];
  if (slots.size() <= 1) return;
  Rect extent{slots[0], slots[0]};
  for (const Vec2 slot : slots) extent = extent.joined({slot, slot});
  const int axis = extent.size().x >= extent.size().y ? 0 : 1;
  std::ranges::sort(slots, {}, [axis](Vec2 slot) { return std::pair(slot[axis], slot[1 - axis]); });
  std::ranges::sort(marchers, {},
                    [axis](const Marcher& one) { return std::pair(one.from[axis], one.entity); });
  const std::size_t half = slots.size() / 2;
  match(marchers.first(half), slots.first(half));
  match(marchers.subspan(half), slots.subspan(half));
}

/// Rows across the deck, nearest first.
std::vector<Vec2> slots_on(const SurveyedDeck& deck, Vec2 center, std::size_t count, float pitch,
                           const Mobility& unit) {
  const int beside =
      static_cast<int>(clamp_number((deck.deck.width / 2 - unit.radius()) / pitch, 0, 64));
  const int rows = static_cast<int>(clamp_number(deck.length / pitch, 0, 4096));
  std::vector<Vec2> slots;
  for (int row = -rows; row <= rows; ++row) {
    const Vec2 middle = center + deck.along * (pitch * static_cast<float>(row));
    const float along = deck.measure(middle).x;
    if (row != 0 && (along < 2 * deck.ramp || along > deck.length - 2 * deck.ramp)) continue;
    for (int file = -beside; file <= beside; ++file)
      slots.push_back(middle + perpendicular(deck.along) * (pitch * static_cast<float>(file)));
  }
  std::ranges::sort(slots, {},
                    [&](Vec2 slot) { return std::tuple(length(slot - center), slot.x, slot.y); });
  slots.resize(std::min(slots.size(), count));
  return slots;
}

using MarchingUnits =
    Query<const Position, const Mobility, Optional<const TravelState>, Optional<const Stance>>;

/// Of one March.
class Mustering {
 public:
  Mustering(const Paths& paths, const NavigationSettings& settings, const MarchingUnits& units,
            const Holders& holders, const Spawner& spawner)
      : paths_(&paths),
        settings_(&settings),
        units_(&units),
        holders_(&holders),
        spawner_(&spawner) {}

  /// Those of one class who can reach each other form a party, the widest first.
  void muster(std::vector<Marcher>& marchers, Vec2 place) {
    for (Marcher& one : marchers) {
      called_.insert(one.entity);
      const ChartedGraph& charted = paths_->graph_for(one.unit);
      const Stance* stance = units_->get<Stance>(one.entity);
      one.node = RoutePlanner(*paths_, one.unit, stance != nullptr ? *stance : Stance{}, one.from)
                     .first_node();
      one.island = one.node >= 0 ? charted.regions.island_of(one.node) : -1;
    }
    const auto key_of = [&](const Marcher& one) {
      const Mobility same = PathGraph::class_of(one.unit, paths_->survey());
      return std::tuple(0 - same.width, same.medium, same.height, same.style, one.island);
    };
    std::ranges::sort(marchers, {},
                      [&](const Marcher& one) { return std::pair(key_of(one), one.entity); });
    // The numbers of islands depend on the cache, so their order must not count.
    std::vector<std::span<Marcher>> parties;
    for (auto first = marchers.begin(); first != marchers.end();
         first += std::ssize(parties.back())) {
      parties.emplace_back(first, std::find_if(first, marchers.end(), [&](const Marcher& one) {
                             return key_of(one) != key_of(*first);
                           }));
    }
    std::ranges::sort(parties, {}, [&](std::span<const Marcher> party) {
      return std::pair(std::get<0>(key_of(party[0])), party[0].entity);
    });
    for (const std::span<Marcher> party : parties) {
      if (party[0].node >= 0) form_up(party, place);
    }
    std::ranges::sort(marchers, {}, &Marcher::entity);
  }

 private:
  void form_up(std::span<Marcher> party, Vec2 place) {
    const Mobility widest =
        std::ranges::max(party, {}, [](const Marcher& one) { return one.unit.radius(); }).unit;
    const ChartedGraph& charted = paths_->graph_for(widest);
    const Survey& survey = paths_->survey();
    const int start = std::ranges::min(party, {}, [&](const Marcher& one) {
                        return std::pair(length(one.from - place), one.entity);
                      }).node;
    const Destination end = destination_of(charted, survey, start, place, widest);
    const float pitch = greater(2 * widest.radius(), survey.grid().side / 8) *
                        clamp_number(settings_->spacing, 1.05F, 100);
    const SurveyedDeck* deck = end.link != nullptr ? survey.deck(end.link->deck) : nullptr;
    std::vector<Vec2> slots;
    if (deck != nullptr) slots = slots_on(*deck, end.place, party.size(), pitch, widest);
    const auto is_taken = [&](Vec2 slot) {
      const auto overlaps = [&](const Marcher& other) {
        return other.unit.flies() == widest.flies() &&
               length(*other.slot - slot) < (other.unit.radius() + widest.radius()) * 1.1F;
      };
      return std::ranges::any_of(placed_, overlaps) || (!widest.flies() && is_held(slot));
    };
    std::erase_if(slots, is_taken);
    // Those for whom a deck has no room wait at its foot.
    const Vec2 center = deck != nullptr ? charted.graph.place_of(end.node) : end.place;
    const std::vector<Vec2> more = slots_around(
        center, party.size() - slots.size(), pitch, widest, charted.graph, survey,
        [&](Vec2 slot) { return (deck != nullptr && deck->holds(slot)) || is_taken(slot); });
    slots.insert(slots.end(), more.begin(), more.end());
    match(party.first(slots.size()), slots);
    const Entity entity = spawner_->spawn(
        MarchingParty{center, widest, std::cmp_greater_equal(party.size(), settings_->group),
                      end.reaches ? std::nullopt : std::optional(place)});
    for (Marcher& one : party.first(slots.size())) {
      one.party = entity;
      placed_.push_back(one);
    }
  }

  [[nodiscard]] bool is_held(Vec2 slot) const {
    return std::ranges::any_of(
        holders_->of(paths_->survey().grid().cell_at(slot)), [&](Entity holder) {
          const auto* state = units_->get<TravelState>(holder);
          return !called_.contains(holder) &&
                 (state == nullptr || state->goal == TravelState::Goal::none);
        });
  }

  const Paths* paths_;
  const NavigationSettings* settings_;
  const MarchingUnits* units_;
  const Holders* holders_;
  const Spawner* spawner_;
  std::set<Entity> called_;
  std::vector<Marcher> placed_;
};

void take_marches(Commands<March> marches, Paths paths, Resource<const NavigationSettings> settings,
                  Owners owners, MarchingUnits units, Lookup<const Position> positions,
                  Lookup<const Velocity> velocities, Holders holders, Spawner spawner,
                  Emit<Command<GoTo>> orders) {
  for (const auto& [march, player] : marches) {
    std::set<Entity> called(march.units.begin(), march.units.end());
    called.insert(march.entity);
    std::vector<Marcher> marchers;
    for (const Entity entity : called) {
      const auto found = units.get(entity);
      if (!found) continue;
      const auto& [same, position, unit, state, stance] = *found;
      if (owners.may_command(player, entity) && is_somewhere(position.xy()))
        marchers.push_back({entity, position.xy(), unit});
    }
    const Vec2 place = march.target ? place_of(march.target, positions)
                       : march.cell ? paths.survey().grid().center_of(*march.cell)
                                    : march.place;
    if (marchers.size() > 1 && is_somewhere(place) && !velocities.has(march.target))
      Mustering(paths, *settings, units, holders, spawner).muster(marchers, place);
    for (const Marcher& one : marchers) {
      orders({{one.slot.value_or(place), one.slot ? Entity{} : march.target, 0, one.entity,
               march.queueing, one.party},
              player});
    }
  }
}

/// A party whose goal has come within reach forms up again there, and keeps its queued orders.
void resume_marches(Time time, Paths paths, Resource<const NavigationSettings> settings,
                    Query<const MarchingParty> parties, MarchingUnits units, Holders holders,
                    Spawner spawner, Changes changes, Notice<Rerouted> rerouted) {
  if (time.tick % 16 != 0) return;
  parties.each([&](Entity entity, const MarchingParty& party) {
    if (!party.out_of_reach) return;
    const ChartedGraph& charted = paths.graph_for(party.unit);
    const Int2 start = charted.graph.cell_at(party.center);
    const auto leads_there = [&](const DeckLink& link) {
      return paths.survey().deck(link.deck)->holds(*party.out_of_reach) &&
             paths.connects(start, charted.graph.grid.numbered(link.from), party.unit);
    };
    if (!paths.connects(start, charted.graph.cell_at(*party.out_of_reach), party.unit) &&
        std::ranges::none_of(charted.graph.links, leads_there))
      return;
    std::vector<Marcher> marchers;
    units.each([&](Entity unit, const Position& at, const Mobility& mobility,
                   const TravelState* state, const Stance*) {
      if (state != nullptr && state->party == entity && state->goal != TravelState::Goal::none &&
          is_somewhere(at.xy()))
        marchers.push_back({unit, at.xy(), mobility});
    });
    Mustering(paths, *settings, units, holders, spawner).muster(marchers, *party.out_of_reach);
    for (const Marcher& one : marchers) {
      changes.edit<TravelState>(one.entity, [place = one.slot.value_or(*party.out_of_reach),
                                             with = one.party](TravelState& state) {
        state.place = place;
        state.party = with;
        ++state.leg;
      });
      rerouted.on_return({one.entity});
    }
  });
}

}  // namespace

System marching_system() { return {"marches", take_marches}; }
System resuming_system() { return {"marches that can go on", resume_marches}; }

void disband_parties(Time time, Query<With<MarchingParty>> parties, Query<const TravelState> states,
                     Changes changes) {
  if (time.tick % 64 != 0 || parties.empty()) return;
  std::set<Entity> wanted;
  states.each([&](const TravelState& state) {
    if (state.goal != TravelState::Goal::none) wanted.insert(state.party);
    for (const Errand& errand : state.queue) wanted.insert(errand.party);
  });
  parties.each([&](Entity party) {
    if (!wanted.contains(party)) changes.despawn(party);
  });
}

}  // namespace orrery::detail
