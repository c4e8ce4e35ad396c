#include <orrery/plugins/space/subjects.hpp>

#include <algorithm>

#include <orrery/contracts/placement.hpp>
#include <orrery/ecs/parameters.hpp>
#include <orrery/ecs/query.hpp>
#include <orrery/plugins/space/detail/box_index.hpp>

namespace orrery {
namespace detail {

/// Everything that has a Position. Spatial knows only what has a Box.
struct PlacedEntities {
  void follow(const Query<const Position>& placed, const Space& now) {
    if (revision == placed.revision() && space == now) return;
    revision = placed.revision();
    space = now;
    entities.clear();
    points.clear();
    placed.each([&](Entity entity, const Position& at) {
      if (!Extent{at.xy()}.in_range()) return;
      entities.push_back(entity);
      points.push_back({space.wrapped(at.xy())});
    });
    index.build(points, space);
  }

  std::optional<Revision> revision;
  Space space;
  std::vector<Entity> entities;
  std::vector<Extent> points;
  BoxIndex index;
};

}  // namespace detail

language::Subject language::nearby(float radius) {
  const auto find = [radius](Entity asker, const Position& at, Query<const Position> placed,
                             Resource<const Space> space, Cache<detail::PlacedEntities> all) {
    std::vector<Entity> found;
    if (!detail::Extent{at.xy()}.in_range()) return found;
    all->follow(placed, *space);
    const Vec2 here = space->wrapped(at.xy());
    std::vector<std::pair<float, Entity>> ranked;
    all->index.search({here, {radius, radius}}, [&](std::uint32_t item) {
      const float distance = length(space->offset(here, all->points[item].center));
      if (distance <= radius && all->entities[item] != asker)
        ranked.emplace_back(distance, all->entities[item]);
      return true;
    });
    std::ranges::sort(ranked);
    found.reserve(ranked.size());
    for (const auto& [distance, entity] : ranked) found.push_back(entity);
    return found;
  };
  return found_by(fmt::format("those within {} m", radius), find);
}

}  // namespace orrery
