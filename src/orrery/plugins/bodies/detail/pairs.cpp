// Which bodies may meet in a tick.
#include <orrery/core/trace.hpp>
#include <orrery/plugins/bodies/detail/heap.hpp>
#include <orrery/plugins/space/detail/pieces.hpp>

namespace orrery::detail::bodies {
namespace {

/// Radians in a tick. Contacts take a turn for a straight move, which holds only so far.
constexpr float most_turn = 0.8F;

Rect swept(const Rect& box, Vec2 travel, float slack) {
  return box.joined(box.moved(travel)).grown({slack, slack});
}

bool holds(const Extent& room, const Rect& box) {
  const Vec2 over = greater(box.max - room.center, room.center - box.min) - room.half;
  return over.x <= 0 && over.y <= 0;
}

}  // namespace

void Heap::sweep() {
  sweeps_.resize(figures.size());
  for (std::uint32_t slot = 1; slot < figures.size(); ++slot) {
    Mover& mover = movers[slot];
    const float most = settings_.most_speed;
    if (dot(mover.velocity, mover.velocity) > most * most)
      mover.velocity = normalized(mover.velocity) * most;
    mover.spin = clamp(mover.spin, -most_turn / dt_, most_turn / dt_);
    mover.before = {mover.velocity.x, mover.velocity.y, mover.spin};
    const Vec2 travel = mover.velocity * dt_;
    const float slack = nearness / 2 + magnitude(mover.spin) * dt_ * figures[slot].swing;
    sweeps_[slot] = {swept(boxes_[slot], travel, slack), travel, slack, mover.z};
  }
}

void Heap::find_pairs() {
  const Zone zone("bodies.pairs");
  const std::size_t count = figures.size();
  bool is_kept = roomy_.size() == count;
  for (std::uint32_t slot = 1; slot < count && is_kept; ++slot)
    is_kept = figures[slot].pieces == 0 || holds(roomy_[slot], sweeps_[slot].box);
  if (is_kept) return;

  constexpr Extent nowhere{{2 * Extent::farthest, 0}};
  roomy_.assign(count, nowhere);
  for (std::uint32_t slot = 1; slot < count; ++slot) {
    const Rect& box = sweeps_[slot].box;
    const float room = lesser(0.12F * figures[slot].core, 0.1F);
    if (figures[slot].pieces > 0) roomy_[slot] = {box.center(), box.size() / 2 + Vec2{room, room}};
  }
  index_.build(roomy_, {});
  reuse(found_);
  pair_starts_.assign(count + 2, 0);
  index_.pairs(0, index_.slots(), [&](std::span<const BoxPair> pairs) {
    for (const BoxPair& pair : pairs) {
      const std::uint32_t one = index_.item(pair.seeker);
      const std::uint32_t other = index_.item(pair.other);
      found_.push_back({std::min(one, other), std::max(one, other)});
      ++pair_starts_[found_.back().seeker + 2];
    }
    return true;
  });
  for (std::size_t i = 2; i < count + 2; ++i) pair_starts_[i] += pair_starts_[i - 1];
  grow_to(partners_, found_.size());
  for (const BoxPair& pair : found_) partners_[pair_starts_[pair.seeker + 1]++] = pair.other;
  in_pieces(count, 1024, threaded_, [&](std::size_t, std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t slot = begin; slot < end; ++slot)
      std::sort(partners_.begin() + pair_starts_[slot], partners_.begin() + pair_starts_[slot + 1]);
  });
}

bool Heap::may_meet(std::uint32_t a, std::uint32_t b) const {
  const Figure& one = figures[a];
  const Figure& other = figures[b];
  return ((one.lightness > 0 && !one.is_box) || (other.lightness > 0 && !other.is_box)) &&
         one.hits.meets(other.layers) && other.hits.meets(one.layers) &&
         magnitude(sweeps_[a].z - sweeps_[b].z) < one.half_depth + other.half_depth - 1e-4F &&
         (tied_.empty() ||
          !std::ranges::binary_search(tied_, std::pair(std::min(a, b), std::max(a, b))));
}

/// A body that was struck in this tick has gone where no contact was looked for.
void Heap::stop_the_struck() {
  for (std::uint32_t slot = 1; slot < figures.size(); ++slot) {
    const Figure& figure = figures[slot];
    if (number_of_[slot] >= moving_) continue;
    Twist& gone = ways_[number_of_[slot]];
    const Vec2 way{gone.x, gone.y};
    const Vec2 surprise = way - sweeps_[slot].travel;
    const float allowed = figure.core / 2 + graze;
    if (lesser(dot(surprise, surprise), dot(way, way)) < allowed * allowed) continue;
    const Rect region = swept(boxes_[slot], way, 0);
    float fraction = 1;
    index_.search({region.center(), region.size() / 2}, [&](std::uint32_t wall) {
      if (figures[wall].lightness > 0 || !may_meet(slot, wall) || !boxes_[wall].overlaps(region))
        return true;
      const Vec2 travel = way - sweeps_[wall].travel;
      for (std::uint32_t i = 0; i < figure.pieces * figures[wall].pieces; ++i) {
        const auto strike = strike_of(piece(figures[wall].first_piece + i / figure.pieces),
                                      piece(figure.first_piece + i % figure.pieces), travel);
        // What only sinks in a little is left to the next tick's contact.
        if (strike && -dot(strike->normal, travel) * (1 - strike->fraction) > allowed)
          fraction = lesser(fraction, strike->fraction);
      }
      return true;
    });
    gone = {gone.x * fraction, gone.y * fraction, gone.angle * fraction};
  }
}

}  // namespace orrery::detail::bodies
