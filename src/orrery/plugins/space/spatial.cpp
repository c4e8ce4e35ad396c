#include <orrery/plugins/space/spatial.hpp>

#include <algorithm>
#include <cmath>
#include <tuple>

#include <orrery/core/trace.hpp>
#include <orrery/ecs/world.hpp>
#include <orrery/plugins/space/detail/box_index.hpp>
#include <orrery/plugins/space/detail/passage.hpp>

namespace orrery {

struct detail::SpatialContents {
  struct Item {
    Entity entity;
    Layers layers;
    bool solid;
    float lowest;
    float highest;
  };

  std::optional<Revision> revision;
  Space space;
  std::vector<Item> items;
  std::vector<Extent> extents;
  Rect hull;  ///< of all the boxes
  BoxIndex index;
};

namespace {

using detail::Extent;
using detail::SpatialContents;

/// Calls `visit(item, extent)` for the boxes that pass the filter and may overlap the region. The
/// extent is that of the copy nearest to the region.
template <class Visit>
void search(const SpatialContents& all, const Extent& region, const BoxFilter& filter,
            const Visit& visit) {
  all.index.search(region, [&](std::uint32_t number) {
    const SpatialContents::Item& item = all.items[number];
    if (!item.layers.meets(filter.layers) || item.entity == filter.except ||
        (filter.solid && !item.solid) || item.highest < filter.lowest ||
        item.lowest > filter.highest) {
      return true;
    }
    Extent extent = all.extents[number];
    for (int axis = 0; axis < 2; ++axis) {
      if (!all.space.wraps(axis)) continue;
      const float period = all.space.size[axis];
      const float way = region.center[axis] - extent.center[axis];
      if (magnitude(way) > period / 2) extent.center[axis] += std::round(way / period) * period;
    }
    visit(item, extent);
    return true;
  });
}

Rect rect_of(const Extent& extent) {
  return {extent.center - extent.half, extent.center + extent.half};
}

/// In double, where the squares of far distances still fit.
float distance_to(const Rect& rect, Vec2 point) {
  const Vec2 way = greater(greater(rect.min - point, point - rect.max), Vec2{});
  return static_cast<float>(std::sqrt(double{way.x} * way.x + double{way.y} * way.y));
}

template <class Visit>
void search_around(const SpatialContents& all, Vec2 point, float radius, const BoxFilter& filter,
                   const Visit& visit) {
  if (!detail::is_finite(point)) return;
  search(all, {point, {radius, radius}}, filter, [&](const auto& item, const Extent& extent) {
    const Rect rect = rect_of(extent);
    const float distance = distance_to(rect, point);
    if (distance <= radius) visit(FoundBox{item.entity, rect, item.layers, distance});
  });
}

bool nearer(const FoundBox& a, const FoundBox& b) {
  return std::tie(a.distance, a.entity) < std::tie(b.distance, b.entity);
}

bool sooner(const RayHit& a, const RayHit& b) {
  return std::tie(a.fraction, a.entity) < std::tie(b.fraction, b.entity);
}

/// Follows a moving box piece by piece, for as long as `wanted(fraction)`. `visit` may get a hit
/// more than once.
template <class Wanted, class Visit>
void cast(const SpatialContents& all, const Extent& moving, Vec2 travel, const BoxFilter& filter,
          const Wanted& wanted, const Visit& visit) {
  if (!detail::is_finite(moving.center + moving.half + travel)) return;
  constexpr float most_pieces = 256;
  const float distance = greater(magnitude(travel.x), magnitude(travel.y));
  float step = greater(4 * all.index.spacing() / distance, 1 / most_pieces);
  Vec2 periods;
  for (int axis = 0; axis < 2; ++axis) {
    if (!all.space.wraps(axis)) continue;
    periods[axis] = all.space.size[axis];
    step = lesser(step, periods[axis] / 2 / magnitude(travel[axis]));
  }
  step = lesser(1.0F, step);

  const auto test = [&](Entity entity, Vec2 center, Vec2 half) {
    const detail::Passage met = detail::passage(center - moving.center, half + moving.half, travel);
    if (!met.happens()) return;
    RayHit hit{entity, greater(0.0F, met.enter)};
    hit.point = moving.center + travel * hit.fraction;
    if (met.enter >= 0) hit.normal[met.axis] = -sign(travel[met.axis]);
    visit(hit);
  };
  const int copies_x = periods.x > 0 ? 1 : 0;
  const int copies_y = periods.y > 0 ? 1 : 0;
  for (int piece = 0; piece < static_cast<int>(most_pieces); ++piece) {
    const float begin = static_cast<float>(piece) * step;
    if (begin >= 1 || !wanted(begin)) return;
    const float end = lesser(begin + step, 1);
    const Vec2 way = greater(travel, -travel);
    const Extent region{moving.center + travel * ((begin + end) / 2),
                        moving.half + way * ((end - begin) / 2 + 1e-6F)};
    search(all, region, filter, [&](const auto& item, const Extent& extent) {
      for (int y = -copies_y; y <= copies_y; ++y) {
        for (int x = -copies_x; x <= copies_x; ++x) {
          test(item.entity, extent.center + periods * to_vec2({x, y}), extent.half);
        }
      }
    });
  }
}

Space space_of(const World& world) {
  const auto* space = world.resource<Space>();
  return space != nullptr ? *space : Space{};
}

}  // namespace

SpatialIndex::SpatialIndex() : contents_(std::make_unique<SpatialContents>()) {}
SpatialIndex::~SpatialIndex() = default;

Spatial::Source::Source(Access& access) : boxes_(access), space_(access), index_(access) {}

Spatial Spatial::Source::make(const SystemRun& run) const {
  return {boxes_.make(run), *Resource<const Space>::Source::make(run), *index_.make(run)};
}

Spatial::Spatial(const World& world, SpatialIndex& index)
    : Spatial(world.query<const Position, const Box, Optional<const Collider>>(), space_of(world),
              index) {}

Spatial::Spatial(const Boxes& boxes, const Space& space, SpatialIndex& index)
    : contents_(index.contents_.get()) {
  SpatialContents& all = *index.contents_;
  if (all.revision == boxes.revision() && all.space == space) return;
  const ProfileZone zone("spatial index");
  all.space = space;
  all.items.clear();
  all.extents.clear();
  boxes.each([&](Entity entity, Position position, const Box& box, const Collider* collider) {
    if (!Extent{position.xy(), box.half()}.in_range()) return;
    const float reach = box.height > 0 ? box.height / 2 : BoxFilter::endless;
    const Extent extent{space.wrapped(position.xy()), box.half()};
    all.hull = all.items.empty() ? rect_of(extent) : all.hull.joined(rect_of(extent));
    all.extents.push_back(extent);
    all.items.push_back(
        {entity, box.layers, collider != nullptr, position.z - reach, position.z + reach});
  });
  all.index.build(all.extents, space);
  all.revision = boxes.revision();
}

void Spatial::region(const Rect& rect, const BoxFilter& filter,
                     std::vector<FoundBox>& found) const {
  found.clear();
  // A region may be endless, and then has no centre.
  constexpr Vec2 far{1e37F, 1e37F};
  const Rect finite{greater(rect.min, -far), lesser(rect.max, far)};
  Extent extent{finite.center(), finite.size() / 2};
  for (int axis = 0; axis < 2; ++axis) {
    if (!contents_->space.wraps(axis)) continue;
    const float period = contents_->space.size[axis];
    if (extent.half[axis] <= period) continue;
    extent.center[axis] = clamp(contents_->space.bounds().center()[axis], finite.min[axis] + period,
                                finite.max[axis] - period);
  }
  search(*contents_, extent, filter, [&](const auto& item, const Extent& other) {
    if (rect_of(other).overlaps(rect)) found.push_back({item.entity, rect_of(other), item.layers});
  });
  std::ranges::sort(found, {}, &FoundBox::entity);
}

std::vector<FoundBox> Spatial::region(const Rect& rect, const BoxFilter& filter) const {
  std::vector<FoundBox> found;
  region(rect, filter, found);
  return found;
}

void Spatial::around(Vec2 point, float radius, const BoxFilter& filter,
                     std::vector<FoundBox>& found) const {
  found.clear();
  search_around(*contents_, point, radius, filter,
                [&](const FoundBox& box) { found.push_back(box); });
  std::ranges::sort(found, nearer);
}

std::vector<FoundBox> Spatial::around(Vec2 point, float radius, const BoxFilter& filter) const {
  std::vector<FoundBox> found;
  around(point, radius, filter, found);
  return found;
}

std::optional<FoundBox> Spatial::nearest(Vec2 point, const BoxFilter& filter, float within) const {
  const SpatialContents& all = *contents_;
  const Vec2 span = all.hull.joined({point, point}).size();
  std::optional<FoundBox> best;
  float radius = all.index.spacing();
  for (int round = 0; !best; ++round, radius *= 3) {
    const bool last = round == 12 || !(radius < lesser(within, span.x + span.y));
    search_around(all, point, last ? within : radius, filter, [&](const FoundBox& box) {
      if (!best || nearer(box, *best)) best = box;
    });
    if (last) break;
  }
  return best;
}

std::optional<RayHit> Spatial::sweep(const Rect& rect, Vec2 travel, const BoxFilter& filter) const {
  std::optional<RayHit> first;
  cast(
      *contents_, {rect.center(), greater(rect.size() / 2, Vec2{})}, travel, filter,
      [&](float fraction) { return !first || fraction <= first->fraction; },
      [&](const RayHit& hit) {
        if (!first || sooner(hit, *first)) first = hit;
      });
  return first;
}

std::optional<RayHit> Spatial::ray(Vec2 from, Vec2 to, const BoxFilter& filter) const {
  return sweep({from, from}, to - from, filter);
}

std::vector<RayHit> Spatial::ray_all(Vec2 from, Vec2 to, const BoxFilter& filter) const {
  std::vector<RayHit> hits;
  cast(
      *contents_, {from}, to - from, filter, [](float) { return true; },
      [&](const RayHit& hit) { hits.push_back(hit); });
  std::ranges::sort(hits, {}, [](const RayHit& hit) {
    return std::tuple(hit.entity, hit.fraction, hit.normal.x, hit.normal.y);
  });
  const auto repeats = std::ranges::unique(hits, {}, &RayHit::entity);
  hits.erase(repeats.begin(), repeats.end());
  std::ranges::sort(hits, sooner);
  return hits;
}

}  // namespace orrery
