#include <orrery/plugins/motion/motion.hpp>

#include <orrery/plugins/motion/detail/advance.hpp>
#include <orrery/plugins/motion/detail/systems.hpp>

namespace orrery {
namespace {

using Movers = Query<Position, const Velocity, Optional<const Drift>, Without<SelfMoved>>;
using Stoppable =
    Query<Position, Velocity, Optional<const Box>, Optional<const Collider>, Without<SelfMoved>>;

void move_all(Time time, Resource<const Space> space, Movers movers) {
  const auto move_batch = [&](std::span<Position> positions, std::span<const Velocity> velocities,
                              std::span<const Drift> drifts) {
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

void stop_between(float low, float high, float& place, float& speed) {
  if (low > high) low = high = (low + high) / 2;
  if (place < low) speed = greater(speed, 0);
  if (place > high) speed = lesser(speed, 0);
  place = clamp(place, low, high);
}

void stop_at_edges(const Space& space, const Stoppable& movers, bool colliders_too) {
  const bool stops_x = space.edges.x == Edge::stop && space.size.x > 0;
  const bool stops_y = space.edges.y == Edge::stop && space.size.y > 0;
  if (!stops_x && !stops_y) return;
  movers.each_batch([&](std::span<Position> positions, std::span<Velocity> velocities,
                        std::span<const Box> boxes, std::span<const Collider> colliders) {
    if (!colliders_too && !colliders.empty() && !boxes.empty()) return;
    for (std::size_t row = 0; row < positions.size(); ++row) {
      const Rect room = space.bounds().grown(boxes.empty() ? Vec2{} : -boxes[row].half());
      if (stops_x) stop_between(room.min.x, room.max.x, positions[row].x, velocities[row].x);
      if (stops_y) stop_between(room.min.y, room.max.y, positions[row].y, velocities[row].y);
    }
  });
}

}  // namespace

void Motion::install(Setup& setup) {
  setup.add(System("steering", detail::steer));
  setup.add(System("motion", move_all));
  setup.add(System("edges that stop", [this](Resource<const Space> space, Stoppable movers) {
    stop_at_edges(*space, movers, stops_colliders_);
  }));
  setup.add(System("open edges", detail::notice_leaving));
  setup.add(System("pace", detail::notice_pace));
}

}  // namespace orrery
