#include <orrery/plugins/bodies/solids.hpp>

#include <orrery/ecs/world.hpp>
#include <orrery/plugins/bodies/detail/roster.hpp>

namespace orrery {
namespace detail::bodies {

struct SolidContents {
  struct Item {
    Entity entity;
    Layers layers;
    float z;
    float half_depth;
    std::uint32_t first;  ///< of the corners
    std::uint32_t count;
    float radius;
  };

  void add(Item item, const Convex& piece, Vec2 at, Vec2 turn) {
    if (!piece.check()) return;
    Corners room;
    const Placed placed = place(piece, at, turn, room);
    item.first = static_cast<std::uint32_t>(corners.size());
    item.count = placed.count;
    item.radius = placed.radius;
    items.push_back(item);
    corners.insert(corners.end(), placed.all().begin(), placed.all().end());
    extents.push_back({placed.box().center(), placed.box().size() / 2});
  }

  void search(const Rect& region, const BoxFilter& filter,
              FunctionRef<void(Entity, const Placed&)> visit) const {
    const Extent extent{region.center(), region.size() / 2};
    if (!extent.in_range()) return;
    index.search(extent, [&](std::uint32_t number) {
      const Item& item = items[number];
      if (item.layers.meets(filter.layers) && item.entity != filter.except &&
          item.z + item.half_depth >= filter.lowest && item.z - item.half_depth <= filter.highest)
        visit(item.entity, {&corners[item.first], item.count, item.radius});
      return true;
    });
  }

  std::optional<std::pair<Revision, Revision>> revisions;
  std::vector<Item> items;
  std::vector<Corner> corners;
  std::vector<Extent> extents;
  BoxIndex index;
};

}  // namespace detail::bodies

BodyIndex::BodyIndex() : contents_(std::make_unique<detail::bodies::SolidContents>()) {}
BodyIndex::~BodyIndex() = default;

BodyQuery::BodyQuery(const World& world, BodyIndex& index)
    : BodyQuery(world.query<const Position, const RigidBody, Optional<const Rotation>>(),
                world.query<const Position, const Box, With<Collider>, Without<RigidBody>>(),
                index) {}

BodyQuery::BodyQuery(const Outlines& outlines, const Walls& walls, BodyIndex& index)
    : contents_(index.contents_.get()) {
  detail::bodies::SolidContents& all = *index.contents_;
  const std::pair now{outlines.revision(), walls.revision()};
  if (std::exchange(all.revisions, now) == now) return;
  all.items.clear();
  all.corners.clear();
  all.extents.clear();
  outlines.each(
      [&](Entity entity, const Position& at, const RigidBody& body, const Rotation* rotation) {
        const Vec2 turn = detail::bodies::turn_of(rotation != nullptr ? *rotation : Rotation{});
        for (const Convex& piece : body.outline)
          all.add({entity, body.layers, at.z, body.depth / 2}, piece, at.xy(), turn);
      });
  walls.each([&](Entity entity, const Position& at, const Box& box) {
    all.add({entity, box.layers, at.z, box.height > 0 ? box.height / 2 : BoxFilter::endless},
            Convex::box(box.size), at.xy(), {1, 0});
  });
  all.index.build(all.extents, {});
}

std::optional<RayHit> BodyQuery::ray(Vec2 from, Vec2 to, const BoxFilter& filter) const {
  return cast(Convex::circle(0, from), to - from, filter);
}

std::optional<RayHit> BodyQuery::cast(const Convex& piece, Vec2 travel,
                                      const BoxFilter& filter) const {
  using namespace detail::bodies;
  if (piece.corners.empty()) return std::nullopt;
  Corners room;
  const Placed moving = place(piece, {}, {1, 0}, room);
  std::optional<RayHit> first;
  contents_->search(moving.box().joined(moving.box().moved(travel)), filter,
                    [&](Entity entity, const Placed& solid) {
                      const std::optional<Strike> strike = strike_of(solid, moving, travel);
                      if (!strike || (first && std::pair(first->fraction, first->entity) <
                                                   std::pair(strike->fraction, entity)))
                        return;
                      first = RayHit{entity, strike->fraction, strike->on_a, strike->normal};
                    });
  return first;
}

std::vector<Entity> BodyQuery::overlapping(const Convex& piece, const BoxFilter& filter) const {
  using namespace detail::bodies;
  std::vector<Entity> found;
  if (piece.corners.empty()) return found;
  Corners room;
  const Placed own = place(piece, {}, {1, 0}, room);
  contents_->search(own.box(), filter, [&](Entity entity, const Placed& solid) {
    const Nearest near = nearest_of(solid, own);
    if (near.gap < 0 || near.normal == Vec2{}) found.push_back(entity);
  });
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

}  // namespace orrery
