#include <orrery/net/detail/smoothing.hpp>

#include <algorithm>

#include <orrery/contracts/placement.hpp>
#include <orrery/contracts/space.hpp>
#include <orrery/core/math.hpp>

namespace orrery::net {

void Smoothing::note(const Correction& correction) {
  const World past(correction.shared_past);
  const World shown(correction.shown);
  const Space& space = *correction.corrected.resource<Space>();
  correction.corrected.query<const Position>().each([&](Entity entity, const Position& right) {
    const auto* wrong = shown.get<Position>(entity);
    // A handle that was given out on a guess may now be another thing's.
    if (wrong == nullptr || wrong->xyz() == right.xyz() || !past.alive(entity)) return;
    Offset& error = errors_[entity];
    error = {error.metres + to_vec3(space.offset(right.xy(), wrong->xy()), wrong->z - right.z)};
  });
  for (const Entity entity : correction.teleported) errors_.erase(entity);
}

void Smoothing::pass(float seconds) {
  const float kept = pow(0.5F, seconds / half_life);
  for (auto& [entity, error] : errors_) error = {error.metres * kept, error.age + seconds};
  std::erase_if(errors_, [](const auto& entry) { return entry.second.age > 10 * half_life; });
}

void Smoothing::apply(World& picture) const {
  const Space space = *picture.resource<Space>();
  for (const auto& [entity, error] : errors_) {
    const Vec3 offset = error.metres;
    picture.edit<Position>(entity, [&](Position& place) {
      const Vec2 moved = space.wrapped(place.xy() + offset.xy());
      place = {moved.x, moved.y, place.z + offset.z};
    });
  }
}

}  // namespace orrery::net
