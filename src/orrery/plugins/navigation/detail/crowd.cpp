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

constexpr unsigned bit(bool is) { return is ? 1 : 0; }

/// Notes who is next to `one`, and tells whether `other`, which lies at `off`, is in its path. Most
/// of these tests go either way at random, so they take no branch.
[[gnu::always_inline]] inline bool notice(CrowdMember& one, const CrowdMember& other, Vec2 off,
                                          float closeness, float share) {
  const unsigned is_ahead = bit(dot(off, one.way) > 0);
  const unsigned touches = bit(closeness < CrowdMember::touching);
  one.yields = (bit(one.yields) | (touches & bit(share > 0.5F) & bit(other.passer.moving))) != 0;
  if (share == 1 && !other.passer.moving && (is_ahead & touches) != 0) [[unlikely]]
    one.is_behind_firm = true;
  const unsigned is_nearest = is_ahead & bit(closeness < one.nearest);
  one.nearest = std::array{one.nearest, closeness}[is_nearest];
  one.nearest_ahead =
      *std::array<const Entity*, 2>{&one.nearest_ahead, &other.passer.entity}[is_nearest];
  return (is_ahead & bit(magnitude(cross(one.way, off)) < one.radius + other.radius)) != 0;
}

/// What `one` does about `other`, which is in its path.
void mind(CrowdMember& one, const CrowdMember& other, float share,
          const NavigationSettings& settings) {
  const Vec2 off = other.place - one.place;
  const float ahead = dot(off, one.way);
  const float reach = one.radius + other.radius;
  const float aside = cross(one.way, off);
  const float gap = ahead - square_root(reach * reach - aside * aside);
  if (gap >= one.distance) return;  // it will have turned or stopped before then

  if (one.is_ending && gap < 0.1F * reach && other.journey != nullptr) {
    const bool rests = other.journey->phase == Journey::Phase::resting;
    const bool is_fellow = one.journey->party && one.journey->party == other.journey->party;
    if (rests && !is_fellow && length(other.journey->ordered - one.journey->ordered) < reach)
      one.has_met_heap = true;
  }
  if (one.is_ending && gap < 0.02F * reach &&
      (other.passer.entity == one.state->target ||
       (!other.passer.moving && !one.journey->party &&
        length(other.place - one.journey->goal) < reach))) {
    one.is_crowded_out = true;
  }

  const float along = dot(other.velocity, one.way);
  const float closing = greater(one.speed - along, 0);
  const bool is_oncoming = dot(one.way, other.way) < -0.5F;
  const float urgency =
      clamp(1 - gap / (reach * (notice_within - 1)), 0, 1) * lesser(closing / one.speed, 1);
  const float usual = settings.keep_right ? -1.0F : 1.0F;
  const float bias = std::array{0.01F, 0.3F}[is_oncoming ? 1 : 0];
  const float side = std::array{-usual, usual}[aside * usual < bias * reach ? 1 : 0];
  one.swerve += side * urgency * (1 - 0.5F * magnitude(aside) / reach) * (0.6F + share) *
                clamp_number(settings.swerve, 0, 100);
  constexpr float seconds_behind = 0.12F;
  const float creep = one.speed * (0.05F + 0.5F * aside * aside / (reach * reach));
  const float behind = greater(along, 0) + greater(gap, 0) / seconds_behind + creep;
  const unsigned waits =
      bit(share > 0.5F) & bit(other.passer.moving) & bit(!is_oncoming) & bit(closing > 0);
  one.max_speed = lesser(one.max_speed, std::array{one.max_speed, behind}[waits]);
}

float share_of(const CrowdMember& a, const CrowdMember& b, const RightOfWay& rule) {
  const auto ask = [&](const Passer& first, const Passer& second) {
    return rule ? clamp_number(rule(first, second), 0, 1) : standard_right_of_way(first, second);
  };
  if (!(a.passer.manners.stands_firm || b.passer.manners.stands_firm) || a.journey == nullptr ||
      b.journey == nullptr || !a.journey->party || a.journey->party != b.journey->party) [[likely]]
    return ask(a.passer, b.passer);
  // Or the first of a March to arrive would shut the rest out of their places.
  std::array fellows{a.passer, b.passer};
  for (Passer& one : fellows) one.manners.stands_firm = false;
  return ask(fellows[0], fellows[1]);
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
  // Only a heap on one spot has more, and it then spreads over several ticks.
  const std::size_t most_pairs = 64 * members.size();
  std::size_t count = 0;
  index_.pairs(0, index_.slots(), [&](std::span<const BoxPair> pairs) {
    if (near_.size() < count + pairs.size()) near_.resize(count + pairs.size());
    for (const BoxPair found : pairs) {
      const Extent a = index_.extent(found.seeker);
      const Extent b = index_.extent(found.other);
      const Vec2 off = b.center - a.center;
      near_[count] = {index_.item(found.seeker), index_.item(found.other), 0};
      count += bit(dot(off, off) < (a.half.x + b.half.x) * (a.half.x + b.half.x)) &
               bit(count < most_pairs);
    }
    return count < most_pairs;
  });
  near_.resize(count);
  touching_.resize(count);
  count = 0;
  std::size_t touches = 0;
  for (Pair pair : near_) {
    const CrowdMember& a = members[pair.a];
    const CrowdMember& b = members[pair.b];
    if (!a.storey.is_shared_with(b.storey)) continue;
    if (a.is_fixed || b.is_fixed) {
      pair.share = a.is_fixed ? 0 : 1;
    } else {
      pair.share = share_of(a, b, right_of_way);
    }
    if ((a.squeezes && pair.share < 1) || (b.squeezes && pair.share > 0)) continue;
    near_[count++] = touching_[touches] = pair;
    const float reach = a.radius + b.radius;
    const Vec2 off = b.place - a.place;
    touches += bit(dot(off, off) < CrowdMember::touching * reach * reach) &
               bit(!(a.is_fixed && b.is_fixed));
  }
  near_.resize(count);
  touching_.resize(touches);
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
  if (in_path_.size() < 2 * near_.size()) in_path_.resize(2 * near_.size());
  std::size_t count = 0;
  for (const Pair& pair : near_) {
    CrowdMember& a = members[pair.a];
    CrowdMember& b = members[pair.b];
    const Vec2 off = b.place - a.place;
    const float closeness = dot(off, off) / ((a.radius + b.radius) * (a.radius + b.radius));
    in_path_[count] = pair;
    count += bit(notice(a, b, off, closeness, pair.share));
    in_path_[count] = {pair.b, pair.a, 1 - pair.share};
    count += bit(notice(b, a, -off, closeness, 1 - pair.share));
  }
  for (const Pair& pair : std::span(in_path_).first(count))
    mind(members[pair.a], members[pair.b], pair.share, settings);
}

}  // namespace orrery::detail
