#include <orrery/plugins/travel/travel.hpp>

#include <map>

#include <orrery/contracts/space.hpp>
#include <orrery/game/owners.hpp>
#include <orrery/plugins/collision/contact.hpp>
#include <orrery/plugins/travel/detail/legs.hpp>
#include <orrery/rules/commands.hpp>
#include <orrery/rules/facts.hpp>

namespace orrery {
namespace {

using Goal = TravelState::Goal;
using detail::nowhere;
using detail::place_of;

/// As far as orders go.
bool has_same_goal(const TravelState& a, const TravelState& b) {
  return a.goal == b.goal && a.target == b.target && a.radius == b.radius && a.party == b.party &&
         (a.target || a.place == b.place);
}

void take_commands(Time time, Commands<ComeToHalt> halts, Commands<GoToNextPost> patrols,
                   Commands<StepAside> steps, Commands<GoTo> errands, Owners owners,
                   Lookup<const Steering> steerings, Lookup<const Position> positions,
                   Lookup<const Rotation> rotations, Lookup<const PatrolPosts> rounds,
                   Lookup<const TravelState> states, Lookup<const Guided> guided, Changes changes,
                   Tell<Arrived> arrived, Tell<Blocked> blocked) {
  std::map<Entity, TravelState> ordered;  // so that a command can queue behind one of this tick
  const auto obeys = [&](Entity one, int player) {
    return steerings.has(one) && positions.has(one) && owners.may_command(player, one);
  };
  const auto state_of = [&](Entity entity) -> TravelState& {
    const TravelState* last = states.get(entity);
    return ordered.try_emplace(entity, last != nullptr ? *last : TravelState{}).first->second;
  };
  const auto way_of = [&](Entity entity) {
    if (const Vec2 last = state_of(entity).way; last != Vec2{}) return last;
    const Rotation* rotation = rotations.get(entity);
    return rotation != nullptr ? normalized(rotation->facing()) : Vec2{1, 0};
  };
  const auto begin = [&](Entity entity, TravelState state) {
    TravelState& kept = state_of(entity);
    state.way = way_of(entity);
    state.mark = positions.get(entity)->xy();
    state.since = time.tick;
    state.leg = kept.leg + (state.goal != Goal::none && has_same_goal(state, kept) ? 0 : 1);
    // A guide steers a tick ahead, and orders that came every tick would undo that.
    if (!guided.has(entity) || state.goal == Goal::none) changes.set(entity, Course{});
    kept = std::move(state);
    arrived.retract(entity);
    blocked.retract(entity);
  };

  for (const auto& [halt, player] : halts) {
    if (obeys(halt.entity, player)) begin(halt.entity, {});
  }
  for (const auto& [patrol, player] : patrols) {
    if (!obeys(patrol.entity, player)) continue;
    const PatrolPosts* round = rounds.get(patrol.entity);
    const bool has_posts = round != nullptr && !round->posts.empty();
    begin(patrol.entity,
          {Goal::post, has_posts ? round->posts[round->next % round->posts.size()] : nowhere});
  }
  for (const auto& [step, player] : steps) {
    if (!obeys(step.entity, player)) continue;
    const Vec2 left = perpendicular(way_of(step.entity));
    begin(step.entity, {Goal::place, positions.get(step.entity)->xy() - left * step.distance});
  }
  for (const auto& [order, player] : errands) {
    if (!obeys(order.entity, player)) continue;
    const Errand errand{order.target ? place_of(order.target, positions) : order.place,
                        order.target, greater(0, order.radius), order.party};
    TravelState& state = state_of(order.entity);
    if (order.queueing == Queueing::replace || state.goal == Goal::none) {
      begin(order.entity, {.goal = errand.target ? Goal::entity : Goal::place,
                           .place = errand.place,
                           .target = errand.target,
                           .radius = errand.radius,
                           .party = errand.party});
      if (order.queueing == Queueing::patrol) state.queue = {{state.mark}};
    } else if (state.queue.size() < TravelState::most_queued) {
      state.queue.push_back(errand);
    }
    state.patrols = state.patrols || order.queueing == Queueing::patrol;
  }
  for (auto& [entity, state] : ordered) {
    if (!states.has(entity) && guided.has(entity)) changes.set(entity, Course{});
    changes.set(entity, std::move(state));
  }
}

/// To close at `speed` with a goal that slips away at `slip`, by its own motion or by a Drift. One
/// that comes nearer is no reason to back off.
Course course_for(Vec2 way, float speed, Vec2 slip, float max_speed) {
  const Vec2 keeping_up =
      detail::is_somewhere(slip) ? slip - way * lesser(dot(slip, way), 0) : Vec2{};
  const Vec2 wanted = way * clamp_number(speed, 0, 1e15F) + keeping_up;
  return {normalized(wanted) * clamp_number(length(wanted) / max_speed, 0, 1)};
}

Entity in_the_way_of(Entity entity, Vec2 way, const Contacts& contacts) {
  Entity found;
  float squarest = 0;
  for (const Contact& contact : contacts.touching) {
    const float square = dot(contact.normal_from(entity), way);
    if (!contact.involves(entity) || square <= squarest) continue;
    squarest = square;
    found = contact.other_than(entity);
  }
  return found;
}

using Travellers =
    Query<TravelState, Course, const Position, const Steering, Optional<const Velocity>,
          Optional<const Rotation>, Optional<const Drift>, Optional<const TravelPatience>,
          Optional<const Blocked>, Optional<const Lagging>, Without<Guided>, Without<Dormant>>;

void travel(Time time, Resource<const Space> space, Resource<const Contacts> contacts,
            Travellers travellers, Lookup<const Position> positions, Lookup<PatrolPosts> rounds,
            Tell<Arrived> arrived, Tell<Blocked> blocked, Notice<ReachedGoal> reached) {
  const detail::Legs legs{time, positions, rounds, arrived, blocked, reached};
  travellers.each([&](Entity entity, TravelState& state, Course& course, const Position& position,
                      const Steering& limits, const Velocity* velocity, const Rotation* rotation,
                      const Drift* drift, const TravelPatience* own_patience,
                      const Blocked* was_blocked, const Lagging* lagging) {
    const float dt = step_of(time.dt(), lagging);
    if (state.goal == Goal::none || dt == 0) return;
    const Vec2 last_place = state.place;
    if (state.goal == Goal::entity) state.place = place_of(state.target, positions);
    const Vec2 here = position.xy();
    const Vec2 offset = space->offset(here, state.place);
    const float distance = length(offset);
    course = {};
    if (!detail::is_somewhere(offset) || !detail::is_somewhere(state.place))
      return legs.give_up(entity, state, here);
    if (distance - state.radius <= detail::tolerance_at(here))
      return legs.finish(entity, state, here);

    state.way = offset / distance;
    const Vec2 moving = velocity != nullptr ? normalized(velocity->xy()) : Vec2{};
    const Vec2 heading = rotation != nullptr ? rotation->facing() : moving;
    const float speed =
        lesser(detail::braking_speed(distance - state.radius, limits.max_acceleration, dt),
               detail::turning_speed(heading, state.way, distance, limits.max_turn));
    const Vec2 slip =
        space->offset(last_place, state.place) / dt - (drift != nullptr ? drift->velocity : Vec2{});
    course = course_for(state.way, speed, slip, limits.max_speed);

    if (legs.is_held_up(entity, state, space->offset(state.mark, here), here, own_patience,
                        was_blocked != nullptr)) {
      blocked(entity, {in_the_way_of(entity, state.way, *contacts)});
    }
  });
}

}  // namespace

void Travel::install(Setup& setup) {
  setup.kinds().supply<PatrolPosts>(Steering{});
  setup.kinds().supply<Steering>(TravelPatience{});
  // Plans come first in this phase, and the changes apply at its end, so a plan's command moves the
  // entity in the same tick.
  setup.add(during(Phase::pre_update, System("commands of travel", take_commands)));
  setup.add(before<Motion>(System("travel", travel)));
}

}  // namespace orrery
