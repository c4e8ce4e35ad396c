// Which bodies may meet in a tick.
#include <bit>
#include <cstring>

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
    const float most = settings_.max_speed;
    if (dot(mover.velocity, mover.velocity) > most * most)
      mover.velocity = normalized(mover.velocity) * most;
    mover.spin = clamp(mover.spin, -most_turn / dt_, most_turn / dt_);
    mover.before = {mover.velocity.x, mover.velocity.y, mover.spin};
    const Vec2 travel = mover.velocity * dt_;
    const float slack = nearness / 2 + magnitude(mover.spin) * dt_ * figures[slot].swing;
    sweeps_[slot] = {swept(boxes_[slot], travel, slack), travel, slack, mover.z};
  }
}

/// Among few bodies, trying each with each is quicker than an index, and can go by depth too.
void Heap::find_pairs_of_few() {
  using Four = float __attribute__((vector_size(16)));
  const std::size_t count = figures.size();
  // For each axis, the least and then the greatest.
  std::array<std::array<float, few + 4>, 6> ends;
  for (std::size_t slot = 0; slot < count + 4; ++slot) {
    const bool is_solid = slot < count && figures[slot].pieces > 0;
    const Sweep& own = sweeps_[is_solid ? slot : 0];
    const float half = is_solid ? figures[slot].half_depth : -1e30F;
    const std::array six{own.box.min.x, own.box.max.x, own.box.min.y,
                         own.box.max.y, own.z - half,  own.z + half};
    for (std::size_t i = 0; i < 6; ++i) ends[i][slot] = six[i];
  }
  roomy_.clear();
  partners_.clear();
  pair_starts_.assign(count + 2, 0);
  for (std::uint32_t a = 1; a < count; ++a) {
    for (std::uint32_t b = a + 1; b < count; b += 4) {
      const auto meets = [&](std::size_t low) {
        Four lows;
        Four highs;
        std::memcpy(&lows, &ends[low][b], sizeof lows);
        std::memcpy(&highs, &ends[low + 1][b], sizeof highs);
        return (lows <= ends[low + 1][a]) & (highs >= ends[low][a]);
      };
      const auto all = meets(0) & meets(2) & meets(4);
      if (const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(all);
          (halves[0] | halves[1]) == 0)
        continue;
      for (std::uint32_t lane = 0; lane < 4; ++lane) {
        if (all[lane] != 0) partners_.push_back(b + lane);
      }
    }
    pair_starts_[a + 1] = static_cast<std::uint32_t>(partners_.size());
  }
}

void Heap::find_pairs() {
  const ProfileZone zone("bodies.pairs");
  const std::size_t count = figures.size();
  if (count <= few) return find_pairs_of_few();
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

/// A body that was struck in this tick has gone where no contact was looked for, and one that a
/// wall has set spinning may swing through it. Neither gets past what is fixed.
void Heap::stop_the_struck() {
  walls_.clear();
  for (std::uint32_t slot = 1; slot < figures.size() && figures.size() <= few; ++slot) {
    if (figures[slot].lightness == 0) walls_.push_back(slot);
  }
  for (std::uint32_t slot = 1; slot < figures.size(); ++slot) {
    const Figure& figure = figures[slot];
    if (number_of_[slot] >= moving_) continue;
    Twist& gone = ways_[number_of_[slot]];
    const Vec2 way{gone.x, gone.y};
    const float allowed = figure.core / 2;
    if (dot(way, way) < allowed * allowed) continue;
    const bool was_struck = length(way - sweeps_[slot].travel) > allowed + graze;
    if (!was_struck && figure.swing == 0) continue;
    const Rect region = swept(boxes_[slot], way, 0);
    const Corner middle{movers[slot].center};
    float fraction = 1;
    const auto stop_at = [&](std::uint32_t wall) {
      if (!boxes_[wall].overlaps(region) || figures[wall].lightness > 0 || !may_meet(slot, wall))
        return true;
      const Vec2 travel = way - sweeps_[wall].travel;
      for (std::uint32_t i = 0; i < figures[wall].pieces; ++i) {
        const Placed solid = piece(figures[wall].first_piece + i);
        for (std::uint32_t own = 0; own < figure.pieces && was_struck; ++own) {
          const auto strike = strike_of(solid, piece(figure.first_piece + own), travel);
          // What only sinks in a little is left to the next tick's contact.
          if (strike && -dot(strike->normal, travel) * (1 - strike->fraction) > allowed + graze &&
              (strike->fraction > 0.01F || figure.swing == 0))
            fraction = lesser(fraction, strike->fraction);
        }
        const auto strike =
            figure.pieces == 1 ? strike_of(solid, {&middle, 1, 0}, travel) : std::nullopt;
        if (strike && strike->normal != Vec2{})
          fraction = lesser(fraction,
                            greater(strike->fraction + allowed / dot(strike->normal, travel), 0));
      }
      return true;
    };
    if (figures.size() > few) {
      index_.search({region.center(), region.size() / 2}, stop_at);
    } else {
      std::ranges::for_each(walls_, stop_at);
    }
    gone.x *= fraction;
    gone.y *= fraction;
  }
}

}  // namespace orrery::detail::bodies
