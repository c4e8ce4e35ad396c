#include <orrery/plugins/motion/motion.hpp>

#include <algorithm>

#include <orrery/plugins/motion/detail/advance.hpp>
#include <orrery/plugins/motion/detail/stops.hpp>
#include <orrery/plugins/motion/detail/systems.hpp>

namespace orrery {
namespace {

using Movers = Query<Position, const Velocity, Optional<const Drift>, Optional<const Lagging>,
                     Without<SelfMoved>, Without<Dormant>>;
using Stoppable = Query<Position, Velocity, Optional<const Box>, Optional<const Collider>,
                        Optional<const Drift>, Without<SelfMoved>, Without<Dormant>>;

void supply_velocities(Query<With<Steering>, Without<Velocity>> steered,
                       Query<With<Drift>, Without<Velocity>> drifting, Changes changes) {
  const auto supply = [&](Entity entity) { changes.set(entity, Velocity{}); };
  steered.each(supply);
  drifting.each(supply);
}

void move_all(Time time, Resource<const Space> space, Movers movers) {
  const auto move_batch = [&](std::span<Position> positions, std::span<const Velocity> velocities,
                              std::span<const Drift> drifts, std::span<const Lagging> lags) {
    for (std::size_t row = 0; row < lags.size(); ++row) {
      if (lags[row].ticks == 0) continue;
      const Vec3 drift = drifts.empty() ? Vec3{} : to_vec3(drifts[row].velocity);
      const Vec3 moved =
          positions[row].xyz() + (velocities[row].xyz() + drift) * step_of(time.dt(), &lags[row]);
      positions[row] = Position::at(space->wrapped(moved.xy()), moved.z);
    }
    if (!lags.empty()) return;
    for (std::size_t row = 0; row < drifts.size(); ++row) {
      positions[row].set_xy(positions[row].xy() + drifts[row].velocity * time.dt());
    }
    detail::advance(positions, velocities.data(), time.dt(), *space);
  };
  // Fewer are moved in less time than it takes to wake a thread.
  constexpr std::size_t worth_threads = 30'000;
  if (movers.count() < worth_threads) {
    movers.each_batch(move_batch);
  } else {
    movers.parallel_each_batch(move_batch);
  }
}

/// Also cuts `travel`, the way by which it came, down to the part that is inside.
void stop_between(float low, float high, float& place, float& speed, float& travel) {
  if (low > high) low = high = (low + high) / 2;
  if (place < low) speed = greater(speed, 0);
  if (place > high) speed = lesser(speed, 0);
  const float start = clamp(place - travel, low, high);
  place = clamp(place, low, high);
  travel = place - start;
}

void stop_at_edges(const Space& space, float dt, const Stoppable& movers, bool colliders_too,
                   std::vector<detail::EdgeStop>& stops) {
  stops.clear();
  const bool stops_x = space.edges.x == Edge::stop && space.size.x > 0;
  const bool stops_y = space.edges.y == Edge::stop && space.size.y > 0;
  if (!stops_x && !stops_y) return;
  movers.each_batch([&](const Batch& batch, std::span<Position> positions,
                        std::span<Velocity> velocities, std::span<const Box> boxes,
                        std::span<const Collider> colliders, std::span<const Drift> drifts) {
    if (!colliders_too && !colliders.empty() && !boxes.empty()) return;
    const bool swept = !colliders_too && !boxes.empty();
    if (swept && stops.capacity() < stops.size() + positions.size()) {
      stops.reserve(2 * movers.count());  // for all, so that a warm tick never allocates
    }
    for (std::size_t row = 0; row < positions.size(); ++row) {
      const Rect room = space.bounds().grown(boxes.empty() ? Vec2{} : -boxes[row].half());
      Position& at = positions[row];
      Velocity& velocity = velocities[row];
      const Vec2 unstopped = at.xy();
      if (room.contains(unstopped)) continue;
      Vec2 travel = (velocity.xy() + (drifts.empty() ? Vec2{} : drifts[row].velocity)) * dt;
      if (stops_x) stop_between(room.min.x, room.max.x, at.x, velocity.x, travel.x);
      if (stops_y) stop_between(room.min.y, room.max.y, at.y, velocity.y, travel.y);
      if (swept && at.xy() != unstopped) stops.push_back({batch.entities[row], travel});
    }
  });
  std::ranges::sort(stops, {}, &detail::EdgeStop::entity);
}

}  // namespace

void Motion::install(Setup& setup) {
  setup.kinds().supply<Steering>(Velocity{}, Course{});
  setup.kinds().supply<Drift>(Velocity{});
  setup.kinds().supply<Velocity>(Position{});
  setup.kinds().supply<Box>(Position{});
  setup.add(System("new movers", supply_velocities));
  setup.add(System("steering", detail::steer));
  setup.add(System("motion", move_all));
  setup.add(System("edges that stop", [this](Time time, Resource<const Space> space,
                                             Stoppable movers, Cache<detail::EdgeStops> stops) {
    stop_at_edges(*space, time.dt(), movers, stops_colliders_, stops->boxes);
  }));
  report_from(setup, Phase::update);
}

void Motion::report_from(Setup& setup, Phase phase) {
  if (phase < report_phase_) return;
  report_phase_ = phase;
  const auto report = [this, number = ++reports_](
                          Resource<const Space> space, detail::Leavers movers, Changes changes,
                          Query<Pace, const Velocity> paced, Notice<LeftSpace> left,
                          Notice<StartedMoving> started, Notice<StartedBraking> braked,
                          Notice<StoodStill> stood) {
    if (number != reports_) return;
    detail::notice_leaving(space, movers, changes, left);
    detail::notice_pace(paced, started, braked, stood);
  };
  setup.add(during(phase, System("moments of motion", report)));
}

}  // namespace orrery
