// From each unit's waypoint and its neighbours to its Course, and to the end of its leg.
#include <orrery/plugins/navigation/detail/crowd.hpp>

namespace orrery::detail {
namespace {

using Going = Journey::Phase;

using CrowdUnits =
    Query<Position, Stance, const Mobility, Optional<const Velocity>, Optional<const Steering>,
          Optional<const Traction>, Optional<const Manners>, Optional<Journey>,
          Optional<TravelState>, Optional<const Lagging>, Without<Dormant>>;
using SteeredUnits = Query<Optional<Course>, Optional<const Steering>, Optional<const Rotation>,
                           Optional<const TravelPatience>, Optional<const Blocked>, With<Position>,
                           With<Stance>, With<Mobility>, Without<Dormant>>;

float top_speed(const Steering& limits, const Traction* traction) {
  return clamp_number(limits.max_speed, 0, 1e9F) * (traction != nullptr ? traction->speed : 1);
}

void aim(CrowdMember& one, float speed) {
  const Journey& journey = *one.journey;
  Waypoint next{journey.goal};
  one.is_ending = journey.phase == Going::resting || journey.phase == Going::returning;
  if (journey.phase == Going::under_way) {
    next = journey.route[journey.next];
    one.is_ending = !journey.is_partial && journey.next + 1 == journey.route.size();
    // A pursuer follows each move of a goal that it can see.
    if (one.is_ending && one.state->target && !journey.has_no_way && !next.deck &&
        is_somewhere(one.state->place) && one.state->place != journey.ordered) {
      next.place = one.state->place;
    }
  } else if (journey.phase != Going::returning) {
    return;
  }
  one.distance = length(next.place - one.place);
  one.way = one.distance > 0 ? (next.place - one.place) / one.distance : Vec2{};
  one.speed = one.max_speed = greater(speed, 1e-6F);

  one.passer.moving = journey.phase == Going::under_way;
  one.passer.left = next.left + one.distance;
}

void gather(Crowd& crowd, const CrowdUnits& units, const Survey& survey, Time time) {
  const float dt = time.dt();
  crowd.members.clear();
  units.each([&](Entity entity, Position& position, Stance& stance, const Mobility& unit,
                 const Velocity* velocity, const Steering* limits, const Traction* traction,
                 const Manners* manners, Journey* journey, TravelState* state,
                 const Lagging* lagging) {
    CrowdMember& one = crowd.members.emplace_back();
    if (velocity != nullptr) one.velocity = velocity->xy();
    survey.follow(stance, position.xy(), one.velocity * step_of(dt, lagging), unit);
    one.step = lagging != nullptr ? dt * static_cast<float>(lagging->waited + 1) : dt;
    one.waits = lagging != nullptr && lagging->ticks == 0;
    one.place = stance.place;
    one.radius = unit.radius();
    one.size = greater(one.radius, survey.grid().side / 4);
    one.storey = {stance.deck, position.z, unit.flies()};
    one.passer = {entity, unit.style, manners != nullptr ? *manners : Manners{},
                  false,  0,          unit.width};
    one.is_fixed = velocity == nullptr || stance.stranded;
    one.position = &position;
    one.stance = &stance;
    one.unit = &unit;
    if (journey != nullptr && state != nullptr && limits != nullptr) {
      one.journey = journey;
      one.state = state;
      one.squeezes = time.tick < journey->squeezes_until;
      aim(one, top_speed(*limits, traction));
    }
    if (journey == nullptr || journey->phase == Going::idle)
      one.passer.moving = dot(one.velocity, one.velocity) > 0.01F;
  });
}

/// The seconds for which it has got no nearer.
float stalled_for(const CrowdMember& one, Time time, float enough) {
  Journey& journey = *one.journey;
  if (one.passer.left < journey.least_left - enough) {
    journey.least_left = one.passer.left;
    journey.gained = time.tick;
  }
  return one.waits ? 0 : static_cast<float>(time.tick - journey.gained) * time.dt();
}

void come_to_rest(const CrowdMember& one, bool at_goal, Tick tick) {
  Journey& journey = *one.journey;
  journey.phase = at_goal && journey.party ? Going::returning : Going::resting;
  if (!at_goal) journey.goal = one.place;
  journey.route = {};
  journey.next = 0;
  journey.asked.reset();
  journey.gained = tick;
  one.stance->sought_deck.reset();
}

Course course_of(const CrowdMember& one, const Steering& limits, const Rotation* rotation,
                 float stop_at) {
  const float dt = one.step;
  float speed = lesser(one.max_speed, greater(one.distance, one.size) / dt);
  // Twice the distance in which it could stop.
  if (one.is_ending &&
      stop_at * limits.max_acceleration < speed * speed + speed * dt * limits.max_acceleration)
    speed = lesser(speed, braking_speed(stop_at, limits.max_acceleration, dt));
  const Vec2 way =
      one.swerve == 0
          ? one.way
          : normalized(one.way + perpendicular(one.way) * clamp(one.swerve, -1.5F, 1.5F));
  if (limits.max_turn < Steering::unlimited) {
    const Vec2 heading = rotation != nullptr ? rotation->facing() : normalized(one.velocity);
    speed = lesser(speed, turning_speed(heading, one.way, lesser(one.distance, 4 * one.size),
                                        limits.max_turn));
  }
  return {way * clamp_number(speed / one.speed, 0, 1)};
}

/// One that has arrived goes back to its place when it has been pushed off it, if it can.
void rest(const CrowdMember& one, Course& course, const Steering& limits, const Rotation* rotation,
          Time time) {
  Journey& journey = *one.journey;
  if (journey.phase == Going::resting) {
    const float strayed = length(journey.goal - one.place);
    if (course.direction != Vec2{} || strayed > 16 * one.size) {
      journey = {.has_no_way = journey.has_no_way,
                 .leg = journey.leg};  // something else has it now
    } else if (strayed > one.size / 2 && one.velocity == Vec2{}) {
      journey.phase = Going::returning;
      journey.least_left = strayed;
      journey.gained = time.tick;
    }
    return;
  }
  course = {};
  if (one.has_swapped) return;
  if (one.distance <= one.size / 16) {
    journey.phase = Going::resting;
  } else if (one.is_crowded_out || stalled_for(one, time, one.size / 8) > 1.5F) {
    come_to_rest(one, false, time.tick);
  } else {
    course = course_of(one, limits, rotation, one.distance);
  }
}

/// The seconds that it may need to get nearer with nothing in its way, if it has to turn about.
float leeway_of(const CrowdMember& one, const Steering& limits, float enough) {
  const float to_speed = one.speed / greater(limits.max_acceleration, 1e-6F);
  const float to_turn =
      limits.max_turn < Steering::unlimited ? pi / greater(limits.max_turn, 1e-6F) : 0;
  return lesser(greater(2 * (enough / one.speed + to_speed), 0.5F) + to_turn, 60);
}

void get_unstuck(const CrowdMember& one, float stalled, float leeway, const Survey& survey,
                 const NavigationSettings& settings, Time time) {
  Journey& journey = *one.journey;
  const bool is_queueing = one.nearest < CrowdMember::touching && !one.is_behind_firm;
  // The first of a queue is never held up for long, unless bodies have locked like an arch.
  if (is_queueing && stalled > 2 && !one.yields && settings.swerve > 0 &&
      time.tick > journey.squeezes_until + time.ticks_in(1))
    journey.squeezes_until = time.tick + time.ticks_in(0.75F);
  if (time.tick < journey.squeezes_until) return;
  if (is_queueing && (stalled < 3 || (survey.decks().empty() && !survey.has_rule_for(*one.unit))))
    return;
  if (time.tick <= journey.unsnagged + time.ticks_in(greater(is_queueing ? 3 : 0, leeway))) return;
  journey.is_snagged = true;
  journey.asked = journey.asked.value_or(time.tick);
}

void steer_all(const Crowd& crowd, const SteeredUnits& units, const Survey& survey,
               const NavigationSettings& settings, const Legs& legs) {
  const Time time = legs.time;
  const CrowdMember* next = crowd.members.data();
  units.each([&](Entity entity, Course* course, const Steering* limits, const Rotation* rotation,
                 const TravelPatience* patience, const Blocked* was_blocked) {
    const CrowdMember& one = *next++;
    one.position->set_xy(one.place);
    if (one.journey == nullptr || course == nullptr) return;
    Journey& journey = *one.journey;
    TravelState& state = *one.state;
    if (journey.phase == Going::resting || journey.phase == Going::returning)
      return rest(one, *course, *limits, rotation, time);
    if (state.goal == TravelState::Goal::none) return;
    if (!is_somewhere(state.place)) {
      *course = {};
      journey = {.has_no_way = journey.has_no_way, .leg = journey.leg};
      return legs.give_up(entity, state, one.place);
    }
    if (journey.phase != Going::under_way) {
      *course = {};
      return;
    }

    const float enough = patience != nullptr ? patience->metres : TravelPatience{}.metres;
    const float stalled = stalled_for(one, time, enough);
    const float beyond_radius = length(state.place - one.place) - state.radius;
    const float tolerance = greater(journey.party || stalled > 1      ? one.size
                                    : stalled > 0.25F || state.target ? one.size / 16
                                                                      : 0,
                                    tolerance_at(one.place));
    const bool is_there =
        one.is_ending && one.distance <= tolerance && !one.has_swapped && !one.stance->stranded;
    const bool is_hemmed_in =
        one.is_ending && journey.party && stalled > 3 && one.distance < 8 * one.size;
    if (is_there || is_hemmed_in || one.is_crowded_out ||
        (state.radius > 0 && beyond_radius <= tolerance)) {
      *course = {};
      come_to_rest(one, is_there && journey.party, time.tick);
      return legs.finish(entity, state, one.place);
    }
    state.way = one.way;
    *course = course_of(one, *limits, rotation,
                        state.radius > 0 ? lesser(one.distance, beyond_radius) : one.distance);
    if (one.waits) return;
    if (stalled > 0.5F) {
      const float leeway = leeway_of(one, *limits, enough);
      if (stalled > leeway) get_unstuck(one, stalled, leeway, survey, settings, time);
    }
    // Jostling is no progress, except that a pursuer who is outrun has no better measure.
    const Vec2 moved =
        state.target ? one.place - state.mark : one.way * (stalled == 0 ? 2 * enough + 1 : 0);
    if (legs.is_held_up(entity, state, moved, one.place, patience, was_blocked != nullptr))
      legs.blocked(entity, {one.nearest_ahead});
  });
}

}  // namespace

System crowd_system(const RightOfWay& right_of_way) {
  return {"crowd", [rule = &right_of_way](
                       Time time, Paths paths, Resource<const NavigationSettings> settings,
                       CrowdUnits units, SteeredUnits steered, Cache<Crowd> crowd,
                       Lookup<const Position> positions, Lookup<PatrolPosts> rounds,
                       Tell<Arrived> arrived, Tell<Blocked> blocked, Notice<ReachedGoal> reached) {
            gather(*crowd, units, paths.survey(), time);
            crowd->find_neighbours(*rule);
            crowd->part(paths.survey());
            crowd->look_ahead(*settings);
            crowd->join_heaps(paths.survey().grid(), time);
            crowd->swap_places(paths, time.tick);
            steer_all(*crowd, steered, paths.survey(), *settings,
                      {time, positions, rounds, arrived, blocked, reached});
          }};
}

}  // namespace orrery::detail
