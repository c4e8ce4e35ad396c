#include <orrery/game/last_places.hpp>

#include <algorithm>

namespace orrery {

const LastPlaces::Entry* LastPlaces::find(Entity entity) const {
  const auto found = std::ranges::lower_bound(all, entity, {}, &Entry::entity);
  return found != all.end() && found->entity == entity ? &*found : nullptr;
}

void LastPlaces::begin(Tick now) {
  if (std::exchange(tick, now) != now) all.clear();
}

void LastPlaces::note(Entity entity, const Position* position, const Rotation* rotation) {
  if (position == nullptr) return;
  auto place = std::ranges::lower_bound(all, entity, {}, &Entry::entity);
  if (place == all.end() || place->entity != entity) place = all.emplace(place);
  *place = {entity, *position, rotation != nullptr ? std::optional(*rotation) : std::nullopt};
}

}  // namespace orrery
