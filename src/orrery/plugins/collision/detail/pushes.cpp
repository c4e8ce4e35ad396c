// Shifting the boxes of an island until none has passed into another.
#include <algorithm>
#include <tuple>

#include <orrery/plugins/collision/detail/solver.hpp>

namespace orrery::detail::collision {
namespace {

/// Each round may bring in contacts that the pushes of the last one caused.
constexpr int most_rounds = 6;
/// A chain shorter than this settles within the passes in any order.
constexpr std::size_t long_chain = 6;

/// How much farther a free box may be pushed by another. Pairs were sought only along its own way,
/// so it may leave that by less than half its size, lest it pass through a box unseen. A heavier
/// box shoves it farther, or a lorry would stall at every pebble.
float room_for(const Body& body, Face towards, const Body& pusher) {
  const int axis = towards.axis;
  const float way_back = greater(0, -towards.sign * body.travel[axis]);
  const float outweighed = greater(1, body.inverse_mass / pusher.inverse_mass);
  return greater(0,
                 way_back + 0.9F * body.half[axis] * outweighed - towards.sign * body.shift[axis]);
}

void shove(Body& body, Face towards, float distance, bool any_scenery) {
  body.shift[towards.axis] += towards.sign * distance;
  const bool moved = distance > 0;
  body.unclipped |= moved && any_scenery;
  body.unsearched |= moved;
}

std::uint32_t tie_of(const Body& a, const Body& b) {
  return a.entity.index * 40503 + b.entity.index;
}

bool is_met(const Encounter& encounter) { return encounter.meeting >= Meeting::strike; }

}  // namespace

Approach Solver::approach_now(const Link& link) const {
  Approach approach = link.approach;
  approach.end += bodies_[link.b].shift - bodies_[link.a].shift;
  return approach;
}

/// True if it moved either box by enough to matter to the others.
bool Solver::push_apart(Link& link) {
  Body& a = bodies_[link.a];
  Body& b = bodies_[link.b];
  const Face face = link.encounter.face;
  const Face back = face.opposite();
  const int axis = face.axis;
  const float slop = link.approach.slop[axis];
  const float depth = link.approach.reach[axis] -
                      face.sign * (link.approach.end[axis] + (b.shift[axis] - a.shift[axis]));
  if (depth < -slop) return false;
  link.pressed = true;

  const bool a_holds = a.inverse_mass == 0 || (a.pins & back.bit()) != 0;
  const bool b_holds = b.inverse_mass == 0 || (b.pins & face.bit()) != 0;
  if (a_holds && b_holds) return false;
  if (a_holds) b.pins |= back.bit();
  if (b_holds) a.pins |= face.bit();
  if (depth <= 0) return false;

  float of_a = b_holds ? depth : 0;
  float of_b = a_holds ? depth : 0;
  if (!a_holds && !b_holds) {
    const float room_of_b = room_for(b, face, a);
    of_b = lesser(depth * (b.inverse_mass / (a.inverse_mass + b.inverse_mass)), room_of_b);
    of_a = lesser(depth - of_b, room_for(a, back, b));
    of_b = lesser(depth - of_a, room_of_b);
  }
  const bool any_scenery = scene_->has_walls || scene_->has_tiles;
  shove(a, back, of_a, any_scenery);
  shove(b, face, of_b, any_scenery);
  return of_a + of_b > slop / 4;
}

/// Takes the links in the order in which they meet, so that a box that one wall has stopped never
/// reaches the next. True if anything was pushed or is still unclear.
bool Solver::activate_links(bool first_round) {
  const std::size_t already = active_.size();
  for (std::uint32_t number = 0; number < links_.size(); ++number) {
    Link& link = links_[number];
    if (link.active) continue;
    link.encounter =
        encounter_of(approach_now(link), !first_round, tie_of(bodies_[link.a], bodies_[link.b]));
    if (link.encounter.meeting != Meeting::none) active_.push_back(number);
  }
  if (active_.size() == already) return false;
  if (active_.size() > already + 1) {
    std::ranges::sort(std::span(active_).subspan(already), {}, [&](std::uint32_t number) {
      const Link& link = links_[number];
      return std::tuple(link.encounter.time, bodies_[link.a].entity.index,
                        bodies_[link.b].entity.index);
    });
  }

  std::size_t kept = already;
  for (std::size_t place = already; place < active_.size(); ++place) {
    Link& link = links_[active_[place]];
    Body& a = bodies_[link.a];
    Body& b = bodies_[link.b];
    bool changed = place > already;
    for (Body* body : {&a, &b}) {
      if (body->unclipped && body->scenery_time <= link.encounter.time) changed |= clip(*body);
    }
    if (changed) link.encounter = encounter_of(approach_now(link), !first_round, tie_of(a, b));
    if (!is_met(link.encounter)) continue;
    link.active = true;
    active_[kept++] = active_[place];
    push_apart(link);
  }
  active_.resize(kept);
  return true;
}

void Solver::settle() {
  if (active_.size() >= long_chain) {
    // From one end to the other, a pin travels the whole of a stack in one pass.
    std::ranges::sort(active_, {}, [&](std::uint32_t number) {
      const Link& link = links_[number];
      const Body& a = bodies_[link.a];
      const int axis = link.encounter.face.axis;
      return std::tuple(a.end[axis] - a.travel[axis] + link.approach.start[axis] / 2,
                        a.entity.index, bodies_[link.b].entity.index);
    });
  }
  const bool any_scenery = scene_->has_walls || scene_->has_tiles;
  const auto clip_all = [&] {
    bool moved = false;
    for (Body& body : bodies_) moved |= body.unclipped && clip(body);
    return moved;
  };
  bool moved = (any_scenery && clip_all()) || active_.size() > 1;
  for (int pass = 0; moved && pass < most_passes; ++pass) {
    moved = false;
    const std::size_t count = active_.size();
    for (std::size_t i = 0; i < count; ++i) {
      moved |= push_apart(links_[active_[pass % 2 == 0 ? i : count - 1 - i]]);
    }
    moved |= any_scenery && clip_all();
  }
}

/// A pushed box may have come near walls that its own way never did.
bool Solver::link_to_new_immovables() {
  const std::size_t known = links_.size();
  for (std::uint32_t number = 0, count = bodies_.size(); number < count; ++number) {
    if (!std::exchange(bodies_[number].unsearched, false)) continue;
    const Body body = bodies_[number];
    const Vec2 way = body.travel + body.shift;
    const Vec2 outside = greater(way - greater(body.travel, {}), lesser(body.travel, {}) - way);
    if (outside.x <= 0 && outside.y <= 0) continue;

    const Member member = scene_->member(body.item);
    const Extent sweep{body.end + body.shift - way / 2,
                       body.half + greater(way, -way) / 2 + body.slop};
    std::uint32_t seen = 0;
    scene_->index.search(sweep, [&](std::uint32_t item) {
      const Member other = scene_->member(item);
      if (other.rows.colliders == nullptr || other.movable() || !can_hit(member, other)) {
        return true;
      }
      std::uint32_t link = bodies_[number].first_fixed;
      while (link != Islands::none &&
             bodies_[links_[link].a + links_[link].b - number].item != item) {
        link = links_[link].next_fixed;
      }
      if (link == Islands::none) add_link(number, add_body(item));
      return ++seen < Collision::most_neighbours;
    });
  }
  return links_.size() > known;
}

void Solver::separate() {
  for (int round = 0; round < most_rounds; ++round) {
    const bool any_new = activate_links(round == 0);
    if (!any_new && (round > 0 || !(scene_->has_walls || scene_->has_tiles))) return;
    settle();
    if (scene_->has_immovables) link_to_new_immovables();
    if (active_.size() == links_.size()) return;
  }
}

}  // namespace orrery::detail::collision
