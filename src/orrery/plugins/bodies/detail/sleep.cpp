// Sleep. Bodies that touch or are joined form an island, which sleeps while all of them are still.
// A sleeper keeps a stamp of how it lies and what it touches, and wakes if that changes.
#include <bit>
#include <numeric>

#include <orrery/core/random.hpp>
#include <orrery/core/trace.hpp>
#include <orrery/plugins/bodies/detail/heap.hpp>

namespace orrery::detail::bodies {
namespace {

template <class... Numbers>
std::uint32_t stamp_of(std::uint64_t key, Numbers... numbers) {
  // A save does not keep the sign of a zero.
  return static_cast<std::uint32_t>(
      hash_random(key, std::bit_cast<std::uint32_t>(numbers + 0.0F)...).state);
}

std::uint32_t root_of(std::vector<std::uint32_t>& islands, std::uint32_t slot) {
  while (islands[slot] != slot) slot = islands[slot] = islands[islands[slot]];
  return slot;
}

}  // namespace

void Heap::settle(const Scenery& scenery) {
  const ProfileZone zone("bodies.sleep");
  const auto drowsy_after =
      static_cast<std::uint16_t>(clamp_number(settings_.sleep_after / dt_, 1, 60'000));
  const auto count = static_cast<std::uint32_t>(figures.size());
  bool any_drowsy = false;
  for (std::uint32_t slot = 1; slot < count; ++slot) {
    Mover& mover = movers[slot];
    const Figure& figure = figures[slot];
    const float limit = mover.repose.asleep ? 0 : settings_.still_speed;
    const bool is_still = settings_.sleep && figure.may_sleep && figure.lightness > 0 &&
                          !mover.restless &&
                          length(mover.velocity) + magnitude(mover.z_speed) +
                                  magnitude(mover.spin) * (figure.swing + figure.core) <=
                              limit;
    mover.repose.still =
        is_still ? std::min<std::uint16_t>(mover.repose.still + 1, drowsy_after) : 0;
    any_drowsy = any_drowsy || mover.repose.still == drowsy_after;
  }
  if (!any_drowsy) {
    for (Mover& mover : movers) mover.repose = {.still = mover.repose.still};
    return;
  }

  islands_.resize(count);
  std::iota(islands_.begin(), islands_.end(), 0);
  stamps_.assign(count, 0);
  const auto join = [&](std::uint32_t a, std::uint32_t b, std::uint32_t stamp) {
    stamps_[a] += stamp;
    stamps_[b] += stamp;
    if (figures[a].lightness > 0 && figures[b].lightness > 0) {
      const std::uint32_t root = root_of(islands_, a);
      islands_[root_of(islands_, b)] = root;
      return;
    }
    const auto [own, wall] = figures[a].lightness > 0 ? std::pair(a, b) : std::pair(b, a);
    if (movers[wall].velocity != Vec2{} || movers[wall].spin != 0) movers[own].repose.still = 0;
  };
  for (const std::vector<Link>& run : links_) {
    for (const Link& link : run) {
      std::uint32_t stamp = 0;
      for (const Link::Point& point : std::span(link.points).first(link.count))
        stamp += point.gap < graze ? stamp_of(point.id, point.gap, link.friction) : 0;
      join(link.a, link.b, stamp);
    }
  }
  for (const Tie& tie : ties) {
    const Joint& joint = tie.joint;
    const Vec2 wall = movers[tie.a].center + movers[tie.b].center;
    join(tie.a, tie.b,
         stamp_of(tie.entity.id(), joint.least, joint.most, joint.frequency, joint.motor_speed,
                  joint.motor_torque, joint.on_a.x, joint.on_a.y, joint.on_b.x, joint.on_b.y,
                  wall.x, wall.y));
  }

  // The scenery's island is the one that is awake.
  for (std::uint32_t slot = 1; slot < count; ++slot) {
    Mover& mover = movers[slot];
    stamps_[slot] += stamp_of(figures[slot].stamp, mover.center.x, mover.center.y, mover.turn.x,
                              mover.turn.y, scenery.pull.x, scenery.pull.y);
    if (mover.repose.asleep && mover.repose.stamp != stamps_[slot]) mover.repose.still = 0;
    if (mover.repose.still < drowsy_after) islands_[root_of(islands_, slot)] = scenery_slot;
  }
  for (std::uint32_t slot = 1; slot < count; ++slot) {
    Mover& mover = movers[slot];
    const bool sleeps = root_of(islands_, slot) != scenery_slot;
    mover.repose = {sleeps, mover.repose.still, sleeps ? stamps_[slot] : 0};
    if (!sleeps) continue;
    mover.velocity = {};
    mover.spin = mover.z_speed = 0;
  }
}

}  // namespace orrery::detail::bodies
