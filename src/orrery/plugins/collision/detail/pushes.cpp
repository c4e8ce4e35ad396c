// Shifting boxes until none has passed into another.
#include <orrery/plugins/collision/detail/solver.hpp>
#include <orrery/plugins/space/detail/pieces.hpp>

namespace orrery::detail::collision {
namespace {

/// Each round may bring in contacts that the pushes of the last one caused.
constexpr int most_rounds = 8;

/// What is left between free boxes, as a share of their size, can wait for the next tick.
constexpr float negligible_overlap = 0.01F;

/// A link along its normal. The lane of the other axis is zero in each.
struct Pressure {
  Pressure(const Link& link, const Body& a, const Body& b)
      : normal(low_half(&link.face.normal().x)),
        reach((low_half(&a.half.x) + low_half(&b.half.x)) * magnitudes(normal)),
        depth(reach - (low_half(&b.end.x) - low_half(&a.end.x) + low_half(&link.laps.x)) * normal) {
  }

  Quad normal;
  Quad reach;
  Quad depth;
};

/// How much farther a free box may be pushed by another. Pairs were sought only along its own way,
/// so it may leave that by less than half its size, lest it pass through a box unseen. A heavier
/// box shoves it farther, or a lorry would stall at every pebble.
Quad room_for(const Body& body, Quad towards, float dt, float outweighed) {
  const Quad own_way = most(all(0), low_half(&body.velocity.x) * towards * dt);
  const Quad beyond = low_half(&body.half.x) * most(all(0.9F), all(0.9F * outweighed));
  const Quad gone = (low_half(&body.end.x) - low_half(&body.start.x)) * towards;
  return most(all(0), own_way + beyond - gone);
}

void shift(Body& body, Quad way) {
  store_low_half(&body.end.x, low_half(&body.end.x) + way);
  body.marks |= Body::pushed | Body::unsearched;
}

/// Whether a box that has just been pushed has, or may now need, a Brace.
bool near_scenery(const Scene& scene, const Body& body) {
  const Quad end = low_half(&body.end.x);
  const Quad half = low_half(&body.half.x);
  const Quad outwards = lows(end, -end);
  const Quad with_slop = outwards + lows(half, half) * 1.01F + magnitudes(outwards) * 0x1p-20F;
  return scene.has_tiles || body.brace != none ||
         any(with_slop >= quad(scene.room.max, -scene.room.min));
}

bool both_free(const Body& a, const Body& b) {
  return (a.pins | b.pins) == 0 && a.movable() && b.movable();
}

void count_link(Body& body) {
  if (body.movable()) body.degree = body.degree == 0 ? 1 : 2;
}

}  // namespace

void Solver::push_apart(Link& link) {
  Body& a = bodies_[link.a];
  Body& b = bodies_[link.b];
  const auto [normal, reach, depth] = Pressure(link, a, b);
  const Quad slop = low_half(&link.slop.x);
  if (any_in_low_half(depth < -slop)) return;
  link.pressed = true;

  if (!both_free(a, b)) [[unlikely]] {
    const std::uint8_t front = link.face.bit();
    const std::uint8_t back = link.face.opposite().bit();
    const bool a_holds = !a.movable() || (a.pins & back) != 0;
    const bool b_holds = !b.movable() || (b.pins & front) != 0;
    if (a_holds && b_holds) return;
    if (a_holds || b_holds) {
      link.held = true;
      Body& yielding = a_holds ? b : a;
      yielding.pins |= a_holds ? back : front;
      if (!any_in_low_half(depth > 0)) return;
      shift(yielding, (a_holds ? normal : -normal) * depth);
      if (scene_->has_scenery()) watch_scenery(a_holds ? link.b : link.a);
      urgent_ |= any_in_low_half(depth > slop * 0.25F);
      return;
    }
  }

  const Quad overlap = most(all(0), depth);
  const float ratio = b.inverse_mass / a.inverse_mass;
  const Quad share_of_b = overlap * (b.inverse_mass / (a.inverse_mass + b.inverse_mass));
  const Quad room_of_a = room_for(a, -normal, scene_->dt, a.inverse_mass / b.inverse_mass);
  const Quad room_of_b = room_for(b, normal, scene_->dt, ratio);
  const Quad of_a = least(overlap - least(share_of_b, room_of_b), room_of_a);
  const Quad of_b = least(overlap - of_a, room_of_b);
  shift(a, -normal * of_a);
  shift(b, normal * of_b);
  if (scene_->has_scenery()) {
    if (near_scenery(*scene_, a)) watch_scenery(link.a);
    if (near_scenery(*scene_, b)) watch_scenery(link.b);
  }
  urgent_ |= any_in_low_half(of_a + of_b > reach * 0.5F);
}

std::span<std::uint32_t> Solver::entangled_among(Numbers& list) {
  grow_to(spare_, list.size());
  // Two loops, so that where one stores does not wait for what it loads.
  for (std::size_t i = 0; i < list.size(); ++i) {
    const Link& link = links_[list[i]];
    const bool shared = ((bodies_[link.a].degree | bodies_[link.b].degree) & 2) != 0;
    spare_[i] = list[i] << 1 | (shared ? 1 : 0);
  }
  std::size_t low = 0;
  std::size_t high = list.size();
  for (const std::uint32_t marked : std::span(spare_).first(list.size())) {
    list[low] = list[high - 1] = marked >> 1;
    low += ~marked & 1;
    high -= marked & 1;
  }
  return std::span(list).subspan(low);
}

/// Links that share a body are taken in the order in which they meet, so that a box which one wall
/// has stopped never reaches the next.
void Solver::activate(bool first_round) {
  for (const std::uint32_t number : fresh_) {
    count_link(bodies_[links_[number].a]);
    count_link(bodies_[links_[number].b]);
  }
  const std::span<const std::uint32_t> entangled = entangled_among(fresh_);
  const auto start = [&](std::uint32_t number) {
    links_[number].active = true;
    active_.push_back(number);
    push_apart(links_[number]);
  };
  for (std::size_t i = 0; i < fresh_.size() - entangled.size(); ++i) start(fresh_[i]);

  const std::span<KeySort::Entry> entries = sort_.prepare(entangled.size());
  for (std::size_t i = 0; i < entangled.size(); ++i) {
    const float time = clamp_number(links_[entangled[i]].time, -0x1p-8F, 1);
    entries[i] = {static_cast<std::uint64_t>(static_cast<std::int64_t>(time * 0x1p40F) +
                                             (std::int64_t{1} << 32)),
                  entangled[i]};
  }
  for (const KeySort::Entry& entry : sort_.sorted(entries.size())) {
    Link& link = links_[entry.value];
    Body& a = bodies_[link.a];
    Body& b = bodies_[link.b];
    for (const std::uint32_t number : {a.brace, b.brace}) {
      if (number != none && braces_[number].time <= greater(0, link.time)) clip(braces_[number]);
    }
    examine(link, a, b, !first_round);
    if (link.met()) start(entry.value);
  }
}

/// From one end to the other, a pin travels the whole of a stack in one pass.
void Solver::sort_end_to_end(std::span<std::uint32_t> chain) {
  const auto is_free = [&](std::uint32_t number) {
    return both_free(bodies_[links_[number].a], bodies_[links_[number].b]);
  };
  if (std::ranges::all_of(chain, is_free)) return;
  const std::span<KeySort::Entry> entries = sort_.prepare(chain.size());
  for (std::size_t i = 0; i < chain.size(); ++i) {
    const Link& link = links_[chain[i]];
    const Body& a = bodies_[link.a];
    const Vec2 side = a.start + a.half * link.face.normal();
    const float along =
        clamp_number(dot(side, link.face.normal() * link.face.normal()), -1e12F, 1e12F);
    const auto key = static_cast<std::int64_t>(along * 0x1p20F) + (std::int64_t{1} << 62);
    entries[i] = {static_cast<std::uint64_t>(key), chain[i]};
  }
  std::ranges::transform(sort_.sorted(chain.size()), chain.begin(), &KeySort::Entry::value);
}

void Solver::settle() {
  const std::span<std::uint32_t> chain = entangled_among(active_);
  lone_count_ = active_.size() - chain.size();
  sort_end_to_end(chain);
  for (int pass = 0; pass < most_passes; ++pass) {
    urgent_ = false;
    std::size_t overlapping = 0;
    for (std::size_t i = 0; i < chain.size(); ++i) {
      Link& link = links_[chain[pass % 2 == 0 ? i : chain.size() - 1 - i]];
      const Body& a = bodies_[link.a];
      const Body& b = bodies_[link.b];
      const Pressure pressure(link, a, b);
      const bool overlaps = any_in_low_half(pressure.depth > pressure.reach * negligible_overlap);
      overlapping += overlaps ? 1 : 0;
      if (overlaps || !both_free(a, b) || !link.pressed) push_apart(link);
    }
    clip_all();
    // Another pass over all is not worth a few shallow overlaps between free boxes.
    if (!urgent_ && 5 * overlapping <= chain.size()) return;
  }
}

void Solver::seek_immovables(std::uint32_t item) {
  Body& body = bodies_[item];
  if ((body.marks & Body::unsearched) == 0) return;
  body.marks &= ~Body::unsearched;
  const Extent searched = scene_->sweeps[item];
  const Vec2 off = body.end - searched.center;
  const Vec2 outside = greater(off, -off) + body.half - searched.half;
  if (outside.x <= 0 && outside.y <= 0) return;

  const Vec2 half_way = body.travel() / 2;
  std::uint32_t seen = 0;
  scene_->index.search({body.start + half_way, body.half + greater(half_way, -half_way)},
                       [&](std::uint32_t other) {
                         if (bodies_[other].movable() || !scene_->can_hit(item, other)) return true;
                         const bool first = body.entity < bodies_[other].entity;
                         Link link{};
                         join(link, *scene_, first ? item : other, first ? other : item);
                         // This may repeat a link, which the report merges.
                         if (overlap_time(link, bodies_[link.a], bodies_[link.b])) {
                           links_.push_back(link);
                         }
                         return ++seen < Collision::most_neighbours;
                       });
}

/// A pushed box may have come near walls that its own way never did.
void Solver::link_to_new_immovables() {
  for (const std::uint32_t number : active_) {
    seek_immovables(links_[number].a);
    seek_immovables(links_[number].b);
  }
  for (const Brace& brace : braces_) seek_immovables(brace.item);
}

/// After the first round, only a push can have changed whether a link meets.
void Solver::find_fresh_links(bool first_round) {
  const auto total = static_cast<std::uint32_t>(links_.size());
  grow_to(spare_, total + 1);
  std::uint32_t* found = spare_.data();
  std::size_t count = 0;
  for (std::uint32_t number = 0; number < total; ++number) {
    const Link& link = links_[number];
    found[count] = number;
    if (first_round) {
      count += link.met() ? 1 : 0;
    } else {
      const int pushed = (bodies_[link.a].marks | bodies_[link.b].marks) & Body::pushed;
      count += (pushed | int{link.meeting == Meeting::unclear}) & int{!link.active};
    }
  }
  if (!first_round) {
    for (const std::uint32_t number : std::span(found, std::exchange(count, 0))) {
      Link& link = links_[number];
      examine(link, bodies_[link.a], bodies_[link.b], true);
      found[count] = number;
      count += link.met() ? 1 : 0;
    }
  }
  make_room(fresh_, total);
  fresh_.assign(found, found + count);
}

void Solver::separate() {
  active_.clear();
  make_room(active_, links_.size());
  for (int round = 0; round < most_rounds; ++round) {
    find_fresh_links(round == 0);
    urgent_ = round == 0 || 5 * fresh_.size() > active_.size();
    if (round > 0 && fresh_.empty()) break;
    activate(round == 0);
    clip_all();
    const bool pressing = urgent_;
    if (pressing) settle();
    if (scene_->has_immovables) link_to_new_immovables();
    if (!pressing && !scene_->has_immovables) break;
  }
}

}  // namespace orrery::detail::collision
