#include <orrery/plugins/vision/vision.hpp>

#include <orrery/contracts/cadence.hpp>
#include <orrery/contracts/ground.hpp>
#include <orrery/contracts/space.hpp>
#include <orrery/plugins/space/detail/box_index.hpp>
#include <orrery/plugins/vision/detail/cone.hpp>
#include <orrery/plugins/vision/detail/screens.hpp>
#include <orrery/rules/facts.hpp>
#include <orrery/rules/moments.hpp>

namespace orrery {
namespace detail {

struct SightTargets {
  struct Target {
    Entity entity;
    Vec3 point;
    Layers layers;
  };
  std::vector<Target> all;
  std::vector<Extent> extents;
  BoxIndex index;
};

}  // namespace detail

namespace {

void equip_observers(Query<With<Sight>, Without<Sightings>> fresh, Changes changes) {
  fresh.each([&](Entity entity) { changes.set(entity, Sightings{}); });
}

/// For one thread.
class Lookout {
 public:
  Lookout(const detail::SightTargets& targets, const Space& space, const Ground& ground)
      : targets_(&targets), space_(&space), ground_(ground.is_bare() ? nullptr : &ground) {
    for (int axis = 0; axis < 2; ++axis)
      direct_[axis] = space.wraps(axis) ? space.size[axis] / 2 : 1e30F;
  }

  /// How many aim and search before any of them looks, so that the processor can overlap the work.
  static constexpr std::size_t at_once = 32;

  void aim(std::span<const Position> positions, std::span<const Sight> sights,
           std::span<const Rotation> rotations) {
    std::array<detail::Extent, at_once> areas;
    for (std::size_t row = 0; row < sights.size(); ++row) {
      if (sights[row].angle != angle_) half_ = detail::SightCone::half_of(sights[row]);
      angle_ = sights[row].angle;
      cones_[row] = {sights[row], rotations.empty() ? Vec2{1, 0} : rotations[row].facing(), half_};
      const Rect area = cones_[row].bounds();
      areas[row] = {positions[row].xy() + area.center(), area.size() / 2};
    }
    targets_->index.search_all(std::span(areas).first(sights.size()), near_);
  }

  /// `row` counts among those that aimed last.
  std::span<const Sighting> look(std::size_t row, Entity observer, const Position& position,
                                 const Sight& sight) {
    const detail::SightCone cone = cones_[row];
    const detail::SightTargets::Target* targets = targets_->all.data();
    const Vec2 from = position.xy();
    seen_.clear();
    for (const std::uint32_t item : near_.of(row)) {
      const detail::SightTargets::Target& target = targets[item];
      if (target.entity == observer) continue;
      Vec2 off = target.point.xy() - from;
      if (magnitude(off.x) >= direct_.x || magnitude(off.y) >= direct_.y) [[unlikely]]
        off = space_->offset(from, target.point.xy());
      if (!cone.holds(off) || !sight.sees.meets(target.layers)) continue;
      const Vec3 point = to_vec3(from + off, target.point.z);
      const float clarity =
          ground_ != nullptr
              ? ground_->look(sight.eye_of(position), point, {observer, target.entity}).clarity
              : 1;
      if (clarity > 0) seen_.push_back({observer, target.entity, length(off), clarity});
    }
    if (seen_.size() > 1)
      std::ranges::sort(seen_, {},
                        [](const Sighting& one) { return std::pair(one.distance, one.other); });
    return std::span(seen_).first(std::min<std::size_t>(seen_.size(), sight.most));
  }

 private:
  const detail::SightTargets* targets_;
  const Space* space_;
  const Ground* ground_;
  Vec2 direct_;  ///< up to which the straight way is the shortest
  float angle_ = 0;
  Vec2 half_{1, 0};  ///< of that angle
  std::array<detail::SightCone, at_once> cones_;
  detail::BoxIndex::Findings near_;
  std::vector<Sighting> seen_;
};

bool has_seen(std::span<const Sighting> all, Entity other) {
  return std::ranges::find(all, other, &Sighting::other) != all.end();
}

using Observers = Query<Sightings, const Position, const Sight, Optional<const Rotation>,
                        Optional<const SeesNobody>, Without<Dormant>>;

void look_around(Resource<const Space> space, Provided<Ground> ground,
                 Resource<const SolidTiles> tiles,
                 Query<const Position, const Seeable, Without<Dormant>> seeable,
                 Observers observers, Cache<detail::SightTargets> targets,
                 Tell<SeesNobody> sees_nobody, Notice<Sighting> sighting, Notice<Spotted> spotted,
                 Notice<LostSight> lost) {
  targets->all.clear();
  targets->extents.clear();
  seeable.each([&](Entity entity, const Position& at, const Seeable& body) {
    targets->all.push_back({entity, {at.x, at.y, at.z + body.height}, body.layers});
    targets->extents.push_back({at.xy(), {}});
  });
  targets->index.build(targets->extents, *space);
  const detail::SightScreens screens(*ground, *tiles, *space);
  const bool tells_each = sighting.is_heeded();
  const bool tells_changes = spotted.is_heeded() || lost.is_heeded();
  observers.parallel_each_batch(
      [&](const Batch& batch, std::span<Sightings> kept, std::span<const Position> positions,
          std::span<const Sight> sights, std::span<const Rotation> rotations,
          std::span<const SeesNobody> told) {
        Lookout lookout(*targets, *space, screens);
        for (std::size_t row = 0; row < batch.size(); ++row) {
          if (row % Lookout::at_once == 0) {
            const std::size_t count = std::min(Lookout::at_once, batch.size() - row);
            lookout.aim(positions.subspan(row, count), sights.subspan(row, count),
                        rotations.empty() ? rotations : rotations.subspan(row, count));
          }
          const Entity entity = batch.entities[row];
          const std::span<const Sighting> now =
              lookout.look(row % Lookout::at_once, entity, positions[row], sights[row]);
          auto& before = kept[row].all;
          if (tells_changes) {
            for (const Sighting& one : before) {
              if (!has_seen(now, one.other)) lost({entity, one.other});
            }
            for (const Sighting& one : now) {
              if (!has_seen(before, one.other))
                spotted({entity, one.other, one.distance, one.clarity});
            }
          }
          before.clear();
          for (const Sighting& one : now) {
            before.push_back(one);
            if (tells_each) sighting(one);
          }
          if (now.empty() == told.empty())
            now.empty() ? sees_nobody(entity) : sees_nobody.retract(entity);
        }
      });
}

}  // namespace

void Vision::install(Setup& setup) {
  setup.kinds().supply<Sight>(Rotation{}, Sightings{}, Seeable{});
  setup.kinds().supply<Seeable>(Position{});
  setup.add_helper(during(Phase::pre_update, System("new observers", equip_observers)));
  setup.add(during(Phase::post_update, System("vision", look_around)));
}

language::Subject language::all_seen() {
  return found_by("those that self sees",
                  [](const Sightings& seen) {
                    std::vector<Entity> all;
                    for (const Sighting& one : seen.all) all.push_back(one.other);
                    return all;
                  })
      .needing<Vision>();
}

language::Subject language::nearest_seen() {
  return found_by(
             "the nearest that self sees",
             [](const Sightings& seen) { return seen.all.empty() ? Entity{} : seen.all[0].other; })
      .needing<Vision>();
}

}  // namespace orrery
