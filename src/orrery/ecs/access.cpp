#include <orrery/ecs/access.hpp>

#include <algorithm>

namespace orrery {

void Access::read_events(detail::EventReader reader) {
  if (std::ranges::count(event_readers_, reader.event, &detail::EventReader::event) == 0) {
    event_readers_.push_back(reader);
  }
}

bool Access::writes(detail::Realm realm, const Type& type) const {
  return std::ranges::any_of(claims_, [&](const detail::Claim& claim) {
    return claim.writes && claim.realm == realm && claim.slot == type.slot;
  });
}

bool Access::conflicts_with(const Access& other) const {
  if (exclusive_ || other.exclusive_) return true;
  return std::ranges::any_of(claims_, [&](const detail::Claim& ours) {
    return std::ranges::any_of(other.claims_, [&](const detail::Claim& theirs) {
      return ours.realm == theirs.realm && ours.slot == theirs.slot &&
             (ours.writes || theirs.writes);
    });
  });
}

}  // namespace orrery
