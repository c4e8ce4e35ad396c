#include <orrery/plugins/travel/travel.hpp>

#include <limits>

#include <orrery/contracts/space.hpp>
#include <orrery/plugins/collision/contact.hpp>
#include <orrery/rules/commands.hpp>
#include <orrery/rules/facts.hpp>

namespace orrery {
namespace {

using Goal = TravelState::Goal;

/// The goal of a patrol with no posts, or of a command towards an entity with no Position.
constexpr Vec2 nowhere{std::numeric_limits<float>::infinity(), 0};

bool is_finite(Vec2 vector) { return length(vector) < nowhere.x; }

Vec2 place_of(Entity entity, const Lookup<const Position>& positions) {
  const Position* position = positions.get(entity);
  return position != nullptr ? position->xy() : nowhere;
}

void take_commands(Time time, Commands<ComeToHalt> halts, Commands<GoToNextPost> patrols,
                   Commands<StepAside> steps, Commands<GoTo> errands,
                   Lookup<const Steering> steerings, Lookup<const Position> positions,
                   Lookup<const Rotation> rotations, Lookup<const PatrolPosts> rounds,
                   Lookup<const TravelState> states, Changes changes, Tell<Arrived> arrived,
                   Tell<Blocked> blocked) {
  const auto can_travel = [&](Entity one) { return steerings.has(one) && positions.has(one); };
  const auto way_of = [&](Entity entity) {
    const TravelState* last = states.get(entity);
    if (last != nullptr && last->way != Vec2{}) return last->way;
    const Rotation* rotation = rotations.get(entity);
    return rotation != nullptr ? normalized(rotation->facing()) : Vec2{1, 0};
  };
  const auto begin = [&](Entity entity, TravelState state) {
    if (!can_travel(entity)) return;
    state.way = way_of(entity);
    state.mark = positions.get(entity)->xy();
    state.since = time.tick;
    changes.set(entity, state);
    changes.set(entity, Course{});
    arrived.retract(entity);
    blocked.retract(entity);
  };

  for (const auto& [halt, player] : halts) begin(halt.entity, {});
  for (const auto& [patrol, player] : patrols) {
    const PatrolPosts* round = rounds.get(patrol.entity);
    const bool has_posts = round != nullptr && !round->posts.empty();
    begin(patrol.entity,
          {Goal::post, has_posts ? round->posts[round->next % round->posts.size()] : nowhere});
  }
  for (const auto& [step, player] : steps) {
    if (!can_travel(step.entity)) continue;
    const Vec2 left = perpendicular(way_of(step.entity));
    begin(step.entity, {Goal::place, positions.get(step.entity)->xy() - left * step.distance});
  }
  for (const auto& [errand, player] : errands) {
    begin(errand.entity, {errand.towards ? Goal::entity : Goal::place,
                          errand.towards ? place_of(errand.towards, positions) : errand.place,
                          errand.towards, greater(0, errand.radius)});
  }
}

/// The speed for this tick from which full braking, tick by tick, ends after exactly `distance`.
float braking_speed(float distance, float acceleration, float dt) {
  const float step = clamp_number(acceleration, 1e-9F, 1e12F) * dt;
  const float ticks = (square_root(1 + 8 * distance / (step * dt)) - 1) / 2;
  const auto whole = static_cast<float>(static_cast<int>(clamp_number(ticks, 0, 1e9F)));
  return distance / (dt * (whole + 1)) + step * whole / 2;
}

/// The speed at which the tightest turn leads through the goal. Any faster, it would circle it.
float turning_speed(Vec2 heading, Vec2 way, float distance, float max_turn) {
  const float sine = dot(heading, way) < 0 ? 1 : magnitude(cross(heading, way));
  return sine > 1e-3F ? greater(0, max_turn) * distance / (2 * sine) : Steering::unlimited;
}

/// To close at `speed` with a goal that slips away at `slip`, by its own motion or by a Drift. One
/// that comes nearer is no reason to back off.
Course course_for(Vec2 way, float speed, Vec2 slip, float max_speed) {
  const Vec2 keeping_up = is_finite(slip) ? slip - way * lesser(dot(slip, way), 0) : Vec2{};
  const Vec2 wanted = way * clamp_number(speed, 0, 1e15F) + keeping_up;
  return {normalized(wanted) * clamp_number(length(wanted) / max_speed, 0, 1)};
}

/// A millimetre, and more so far out that floats are coarser than that.
float tolerance_at(Vec2 place) {
  return 1e-3F + 2e-7F * greater(magnitude(place.x), magnitude(place.y));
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

/// Ground that was lost to a push counts again as it is won back.
bool has_progressed(TravelState& state, Vec2 here, const Space& space, float enough) {
  const float gained = dot(space.offset(state.mark, here), state.way);
  const bool progressed = gained > 0 && gained >= enough;
  if (progressed || gained < 0) state.mark = here;
  return progressed;
}

using Travellers = Query<TravelState, Course, const Position, const Steering,
                         Optional<const Velocity>, Optional<const Rotation>, Optional<const Drift>,
                         Optional<const TravelPatience>, Optional<const Blocked>>;

void travel(Time time, Resource<const Space> space, Resource<const Contacts> contacts,
            Travellers travellers, Lookup<const Position> positions, Lookup<PatrolPosts> rounds,
            Tell<Arrived> arrived, Tell<Blocked> blocked) {
  travellers.each([&](Entity entity, TravelState& state, Course& course, const Position& position,
                      const Steering& limits, const Velocity* velocity, const Rotation* rotation,
                      const Drift* drift, const TravelPatience* own_patience,
                      const Blocked* was_blocked) {
    if (state.goal == Goal::none) return;
    const Vec2 last_place = state.place;
    if (state.goal == Goal::entity) state.place = place_of(state.towards, positions);
    const Vec2 here = position.xy();
    const Vec2 offset = space->offset(here, state.place);
    const float distance = length(offset);
    course = {};
    if (!is_finite(offset) || !is_finite(state.place)) {
      state.goal = Goal::none;
      return blocked(entity);
    }
    if (distance - state.radius <= tolerance_at(here)) {
      PatrolPosts* round = state.goal == Goal::post ? rounds.get(entity) : nullptr;
      if (round != nullptr && !round->posts.empty()) {
        const std::size_t count = round->posts.size();
        round->next = static_cast<std::uint32_t>((round->next % count + 1) % count);
      }
      state.goal = Goal::none;
      blocked.retract(entity);
      return arrived(entity);
    }

    state.way = offset / distance;
    const Vec2 moving = velocity != nullptr ? normalized(velocity->xy()) : Vec2{};
    const Vec2 heading = rotation != nullptr ? rotation->facing() : moving;
    const float speed =
        lesser(braking_speed(distance - state.radius, limits.max_acceleration, time.dt()),
               turning_speed(heading, state.way, distance, limits.max_turn));
    const Vec2 slip = space->offset(last_place, state.place) / time.dt() -
                      (drift != nullptr ? drift->velocity : Vec2{});
    course = course_for(state.way, speed, slip, limits.max_speed);

    const TravelPatience patience = own_patience != nullptr ? *own_patience : TravelPatience{};
    if (has_progressed(state, here, *space, patience.metres)) {
      state.since = time.tick;
      if (was_blocked != nullptr) blocked.retract(entity);
    } else if (was_blocked == nullptr &&
               time.tick - state.since >= std::max<Tick>(time.ticks_in(patience.seconds), 1)) {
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
