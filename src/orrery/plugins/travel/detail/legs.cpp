#include <orrery/plugins/travel/detail/legs.hpp>

namespace orrery::detail {

float braking_speed(float distance, float acceleration, float dt) {
  const float step = clamp_number(acceleration, 1e-9F, 1e12F) * dt;
  const float ticks = (square_root(1 + 8 * distance / (step * dt)) - 1) / 2;
  const auto whole = static_cast<float>(static_cast<int>(clamp_number(ticks, 0, 1e9F)));
  return distance / (dt * (whole + 1)) + step * whole / 2;
}

float turning_speed(Vec2 heading, Vec2 way, float distance, float max_turn) {
  const float sine = dot(heading, way) < 0 ? 1 : magnitude(cross(heading, way));
  return sine > 1e-3F ? greater(0, max_turn) * distance / (2 * sine) : Steering::unlimited;
}

bool Legs::begin_next(TravelState& state, Vec2 here) const {
  if (state.queue.empty()) {
    state.goal = TravelState::Goal::none;
    state.patrols = false;
    return false;
  }
  const Errand next = state.queue.front();
  state.queue.erase(state.queue.begin());
  state.goal = next.target ? TravelState::Goal::entity : TravelState::Goal::place;
  state.place = next.target ? place_of(next.target, positions) : next.place;
  state.target = next.target;
  state.radius = next.radius;
  state.party = next.party;
  state.mark = here;
  state.since = time.tick;
  ++state.leg;
  return true;
}

void Legs::finish(Entity entity, TravelState& state, Vec2 here) const {
  PatrolPosts* round = state.goal == TravelState::Goal::post ? rounds.get(entity) : nullptr;
  if (round != nullptr && !round->posts.empty()) {
    const std::size_t count = round->posts.size();
    round->next = static_cast<std::uint32_t>((round->next % count + 1) % count);
  }
  reached.on_return({entity, state.target});
  if (state.patrols && !state.queue.empty()) {
    state.queue.push_back({state.place, state.target, state.radius, state.party});
  }
  blocked.retract(entity);
  if (!begin_next(state, here)) arrived(entity);
}

void Legs::give_up(Entity entity, TravelState& state, Vec2 here) const {
  if (!begin_next(state, here)) blocked(entity);
}

bool Legs::is_held_up(Entity entity, TravelState& state, Vec2 moved, Vec2 here,
                      const TravelPatience* patience, bool was_blocked) const {
  const TravelPatience limits = patience != nullptr ? *patience : TravelPatience{};
  const float gained = dot(moved, state.way);
  const bool progressed = gained > 0 && gained >= limits.metres;
  // Ground that was lost to a push counts again as it is won back.
  if (progressed || gained < 0) state.mark = here;
  if (progressed) {
    state.since = time.tick;
    if (was_blocked) blocked.retract(entity);
    return false;
  }
  return !was_blocked &&
         time.tick - state.since >= std::max<Tick>(time.ticks_in(limits.seconds), 1);
}

}  // namespace orrery::detail
