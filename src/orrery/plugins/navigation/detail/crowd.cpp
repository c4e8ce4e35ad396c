#include <orrery/plugins/navigation/detail/crowd.hpp>

#include <map>

#include <orrery/core/random.hpp>
#include <orrery/plugins/navigation/detail/routes.hpp>

namespace orrery::detail {
namespace {

/// Times the two radii: how far apart two centres are when they first take notice of each other.
constexpr float notice_within = 2.2F;
constexpr int parting_rounds = 3;
/// Times the two radii: an overlap that is left alone, so that a heap comes to rest.
constexpr float overlap_slop = 0.002F;

/// What `one` does about `other`, which lies at `off` from it.
void mind(CrowdMember& one, const CrowdMember& other, Vec2 off, float share,
          const NavigationSettings& settings) {
  const float ahead = dot(off, one.way);
  const float reach = one.radius + other.radius;
  const float aside = cross(one.way, off);
  const bool touches = dot(off, off) < 1.3F * reach * reach;
  one.yields = one.yields || (touches && share > 0.5F && other.passer.moving);
  if (ahead <= 0) return;
  if (const float closeness = dot(off, off) / (reach * reach); closeness < one.nearest) {
    one.nearest = closeness;
    one.nearest_ahead = other.passer.entity;
  }
  if (share == 1 && !other.passer.moving && touches) one.is_behind_firm = true;
  if (magnitude(aside) >= reach) return;
  const float gap = ahead - square_root(reach * reach - aside * aside);
  if (gap >= one.distance) return;  // it will have turned or stopped before then

  if (one.is_ending && gap < 0.1F * reach && other.journey != nullptr) {
    const bool rests = other.journey->phase == Journey::Phase::resting;
    const bool is_fellow = one.journey->party && one.journey->party == other.journey->party;
    if (rests && !is_fellow && length(other.journey->ordered - one.journey->ordered) < reach)
      one.has_met_heap = true;
  }
  if (one.is_ending && gap < 0.02F * reach &&
      (other.passer.entity == one.state->towards ||
       (!other.passer.moving && !one.journey->party &&
        length(other.place - one.journey->goal) < reach))) {
    one.is_crowded_out = true;
  }

  const float along = dot(other.velocity, one.way);
  const float closing = one.speed - along;
  if (closing <= 0) return;
  const bool is_oncoming = dot(one.way, other.way) < -0.5F;
  const float urgency =
      clamp(1 - gap / (reach * (notice_within - 1)), 0, 1) * lesser(closing / one.speed, 1);
  const float usual = settings.keep_right ? -1.0F : 1.0F;
  const float bias = is_oncoming ? 0.3F : 0.01F;
  const float side = aside * usual < bias * reach ? usual : -usual;
  one.swerve += side * urgency * (1 - 0.5F * magnitude(aside) / reach) * (0.6F + share) *
                clamp_number(settings.swerve, 0, 100);
  if (share > 0.5F && other.passer.moving && !is_oncoming) {
    constexpr float seconds_behind = 0.12F;
    const float creep = one.speed * (0.05F + 0.5F * aside * aside / (reach * reach));
    one.most_speed =
        lesser(one.most_speed, greater(along, 0) + greater(gap, 0) / seconds_behind + creep);
  }
}

void send_to(CrowdMember& one, Vec2 goal, Vec2 ordered, Tick tick) {
  Journey& journey = *one.journey;
  journey.goal = goal;
  journey.ordered = ordered;
  journey.least_left = length(goal - one.place);
  journey.gained = tick;
  one.has_swapped = true;
  if (journey.phase != Journey::Phase::under_way) {
    journey.phase = Journey::Phase::returning;
    return;
  }
  one.state->place = ordered;
  journey.route = {{goal, 0, one.stance->deck}};
  journey.next = 0;
}

}  // namespace

void Crowd::find_neighbours(const RightOfWay& right_of_way) {
  extents_.clear();
  for (const CrowdMember& one : members)
    extents_.push_back({one.place, Vec2{one.radius, one.radius} * notice_within});
  index_.build(extents_, {});
  near_.clear();
  touching_.clear();
  // Only a heap on one spot has more, and it then spreads over several ticks.
  const std::size_t most_pairs = 64 * members.size();
  index_.pairs(0, index_.slots(), [&](std::span<const BoxPair> pairs) {
    for (const BoxPair found : pairs) {
      Pair pair{index_.item(found.seeker), index_.item(found.other), 0};
      const CrowdMember& a = members[pair.a];
      const CrowdMember& b = members[pair.b];
      const float reach = a.radius + b.radius;
      const Vec2 off = b.place - a.place;
      const float squared = dot(off, off) / (reach * reach);
      if (!(squared < notice_within * notice_within) || !a.storey.is_shared_with(b.storey) ||
          near_.size() >= most_pairs)
        continue;
      if (a.is_fixed || b.is_fixed) {
        pair.share = a.is_fixed ? 0 : 1;
      } else {
        pair.share = right_of_way ? clamp_number(right_of_way(a.passer, b.passer), 0, 1)
                                  : standard_right_of_way(a.passer, b.passer);
      }
      if ((a.squeezes && pair.share < 1) || (b.squeezes && pair.share > 0)) continue;
      near_.push_back(pair);
      if (squared < 1.3F && !(a.is_fixed && b.is_fixed)) touching_.push_back(pair);
    }
    return near_.size() < most_pairs;
  });
}

void Crowd::part(const Survey& survey) {
  for (int round = 0; round < parting_rounds; ++round) {
    bool any = false;
    for (const Pair& pair : touching_) {
      CrowdMember& a = members[pair.a];
      CrowdMember& b = members[pair.b];
      const float reach = a.radius + b.radius;
      const Vec2 off = b.place - a.place;
      const float squared = dot(off, off);
      if (squared >= reach * reach * (1 - 2 * overlap_slop)) continue;
      const float apart = square_root(squared);
      const Vec2 way = apart > reach * 1e-4F
                           ? off / apart
                           : hash_random(a.passer.entity.id(), b.passer.entity.id()).direction();
      a.place -= way * ((reach - apart) * pair.share);
      b.place += way * ((reach - apart) * (1 - pair.share));
      any = a.is_pushed = b.is_pushed = true;
    }
    if (!any) return;
    for (CrowdMember& one : members) {
      if (!std::exchange(one.is_pushed, false)) continue;
      survey.follow(*one.stance, one.place, one.place - one.stance->place, *one.unit);
      one.place = one.stance->place;
    }
  }
}

void Crowd::swap_places(const Paths& paths, Tick tick) {
  constexpr std::size_t every = 4;
  for (std::size_t i = tick % every; i < near_.size(); i += every) {
    CrowdMember& a = members[near_[i].a];
    CrowdMember& b = members[near_[i].b];
    if (!a.is_ending || !b.is_ending || a.has_swapped || b.has_swapped) continue;
    if (!a.journey->party || a.journey->party != b.journey->party ||
        a.stance->deck != b.stance->deck)
      continue;
    const Vec2 first = a.journey->goal;
    const Vec2 second = b.journey->goal;
    // Two whose places overlap would circle each other and swap for ever.
    if (length(first - second) < a.radius + b.radius) continue;
    const Vec2 off = a.place - b.place;
    if (dot(off, first - second) > -0.25F * length(off) * length(first - second)) continue;
    const PathGraph& graph = paths.graph_for(*a.unit).graph;
    const SurveyedDeck* deck = paths.survey().deck(a.stance->deck);
    if (deck != nullptr
            ? !deck->holds(first) || !deck->holds(second)
            : !graph.line_cost(a.place, second, 0) || !graph.line_cost(b.place, first, 0))
      continue;
    const Vec2 ordered = a.journey->ordered;
    send_to(a, second, b.journey->ordered, tick);
    send_to(b, first, ordered, tick);
  }
}

void Crowd::join_heaps(const Grid& grid, Time time) {
  if (std::ranges::none_of(members, &CrowdMember::has_met_heap)) return;
  constexpr float packing = 0.55F;
  const auto key_of = [&](const CrowdMember& one) {
    return grid.number_of(grid.clamped(grid.cell_at(one.journey->ordered)));
  };
  std::map<int, float> squared_radii;
  for (const CrowdMember& one : members) {
    if (one.is_ending && one.journey->phase != Journey::Phase::under_way)
      squared_radii[key_of(one)] += one.radius * one.radius / packing;
  }
  for (CrowdMember& one : members) {
    if (!one.has_met_heap) continue;
    // Walls make a heap longer than it would be, which shows in getting no further.
    const bool is_stuck = one.journey->gained + time.ticks_in(0.5F) < time.tick;
    one.is_crowded_out = one.is_crowded_out || is_stuck ||
                         one.distance < square_root(squared_radii[key_of(one)]) + 2 * one.radius;
  }
}

void Crowd::look_ahead(const NavigationSettings& settings) {
  for (const Pair& pair : near_) {
    CrowdMember& a = members[pair.a];
    CrowdMember& b = members[pair.b];
    const Vec2 off = b.place - a.place;
    mind(a, b, off, pair.share, settings);
    mind(b, a, -off, 1 - pair.share, settings);
  }
}

}  // namespace orrery::detail
