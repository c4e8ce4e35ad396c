// A March becomes a GoTo for each unit, to its place in a formation.
#include <queue>
#include <set>

#include <orrery/plugins/navigation/detail/routes.hpp>
#include <orrery/plugins/navigation/detail/systems.hpp>

namespace orrery::detail {
namespace {

struct Marcher {
  Entity entity;
  Vec2 from;
  Mobility unit;
  std::optional<Vec2> slot;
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
    if (standing_place(survey, place, unit) == place && !is_taken(place)) slots.push_back(place);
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

struct Mustering {
  /// Gives the marchers their slots, and says where the formation is.
  Vec2 form_up(std::span<Marcher> party, Vec2 place) {
    const Mobility widest =
        std::ranges::max(party, {}, [](const Marcher& one) { return one.unit.radius(); }).unit;
    const ChartedGraph& charted = paths->graph_for(widest);
    const Survey& survey = paths->survey();
    const Marcher& leader = std::ranges::min(party, {}, [&](const Marcher& one) {
      return std::pair(length(one.from - place), one.entity);
    });
    const int start =
        charted.graph.nearest(leader.from, Mobility::most_cells_wide, [](int) { return true; });
    if (start < 0) return place;
    const Destination end = destination_of(charted, survey, start, place, widest);
    const float pitch =
        greater(2 * widest.radius(), survey.grid().side / 8) * clamp_number(spacing, 1.05F, 100);
    std::vector<Vec2> slots =
        slots_around(end.place, party.size(), pitch, widest, charted.graph, survey, [&](Vec2 slot) {
          const auto overlaps = [&](const Marcher& other) {
            return other.slot && other.unit.flies() == widest.flies() &&
                   length(*other.slot - slot) < (other.unit.radius() + widest.radius()) * 1.1F;
          };
          return std::ranges::any_of(placed, overlaps) || (!widest.flies() && is_held(slot));
        });
    match(party.first(slots.size()), slots);
    placed.insert(placed.end(), party.begin(), party.end());
    return end.place;
  }

  const Paths* paths;
  float spacing;
  FunctionRef<bool(Vec2)> is_held;
  std::vector<Marcher> placed;
};

}  // namespace

void take_marches(Commands<March> marches, Paths paths, Resource<const NavigationSettings> settings,
                  Resource<const Players> players,
                  Query<const Position, const Mobility, Optional<const OwnedBy>,
                        Optional<const OnSide>, Optional<const TravelState>>
                      units,
                  Lookup<const Position> positions, Lookup<const Velocity> velocities,
                  Holders holders, Spawner spawner, Emit<Command<GoTo>> orders) {
  const Grid& grid = paths.survey().grid();
  for (const auto& [march, player] : marches) {
    std::set<Entity> called(march.units.begin(), march.units.end());
    called.insert(march.entity);
    std::vector<Marcher> marchers;
    for (const Entity entity : called) {
      const auto found = units.get(entity);
      if (!found) continue;
      const auto& [same, position, unit, owner, side, state] = *found;
      if ((player == no_player || players->owns(player, owner, side)) && is_finite(position.xy()))
        marchers.push_back({entity, position.xy(), unit});
    }
    const Vec2 place = march.towards ? place_of(march.towards, positions)
                       : march.cell  ? grid.center_of(*march.cell)
                                     : march.place;
    const auto send = [&](const Marcher& one, Entity party) {
      orders({{one.slot.value_or(place), one.slot ? Entity{} : march.towards, 0, one.entity,
               march.queueing, party},
              player});
    };
    if (marchers.size() == 1 || !is_finite(place) || velocities.has(march.towards)) {
      for (const Marcher& one : marchers) send(one, {});
      continue;
    }

    const auto is_held = [&](Vec2 slot) {
      return std::ranges::any_of(holders.of(grid.cell_at(slot)), [&](Entity holder) {
        const auto* state = units.get<TravelState>(holder);
        return !called.contains(holder) &&
               (state == nullptr || state->goal == TravelState::Goal::none);
      });
    };
    Mustering mustering{&paths, settings->spacing, is_held};
    const auto class_of = [&](const Marcher& one) {
      const Mobility same = PathGraph::class_of(one.unit, paths.survey());
      return std::tuple(0 - same.width, same.medium, same.height, same.style);
    };
    std::ranges::sort(marchers, {},
                      [&](const Marcher& one) { return std::pair(class_of(one), one.entity); });
    for (auto first = marchers.begin(); first != marchers.end();) {
      const auto end = std::find_if(first, marchers.end(), [&](const Marcher& one) {
        return class_of(one) != class_of(*first);
      });
      const Vec2 center = mustering.form_up({first, end}, place);
      const Entity party =
          spawner.spawn(MarchingParty{center, first->unit, end - first >= settings->group});
      for (; first != end; ++first) send(*first, first->slot ? party : Entity{});
    }
  }
}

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
