#include <orrery/plugins/pure/scene.hpp>

#include <algorithm>

#include <orrery/core/log.hpp>

namespace orrery::pure {
namespace {

using IdPlaces = std::vector<std::pair<std::uint64_t, std::size_t>>;

IdPlaces places_by_id(const std::vector<Draw>& draws) {
  IdPlaces places;
  places.reserve(draws.size());
  for (std::size_t i = 0; i < draws.size(); ++i) {
    if (draws[i].id != 0) places.emplace_back(draws[i].id, i);
  }
  if (!std::ranges::is_sorted(places)) std::ranges::sort(places);
  return places;
}

void glide(const ClipTime& before, ClipTime& now, float fraction) {
  if (before.clip == now.clip && before.seconds < now.seconds)
    now.seconds += (before.seconds - now.seconds) * (1 - fraction);
}

void glide(const Draw& before, Draw& now, float fraction) {
  now.position = mix(before.position, now.position, fraction);
  if (before.rotation != now.rotation) now.rotation = mix(before.rotation, now.rotation, fraction);
  if (before.mesh != now.mesh) return;
  for (int axis = 0; axis < 3; ++axis) {
    // One that is mirrored at a stroke does not pass through nothing.
    if (before.scale[axis] * now.scale[axis] >= 0)
      now.scale[axis] = mix(before.scale[axis], now.scale[axis], fraction);
  }
  if (before.tint != now.tint) now.tint = mix(before.tint, now.tint, fraction);
  glide(before.pose.now, now.pose.now, fraction);
  glide(before.pose.other, now.pose.other, fraction);
  if (before.pose.now.clip == now.pose.now.clip)
    now.pose.blend = mix(before.pose.blend, now.pose.blend, fraction);
}

}  // namespace

Scene between(const Scene& before, Scene now, float fraction) {
  if (fraction >= 1) return now;
  if (Camera& camera = now.camera; !camera.cut) {
    camera = {mix(before.camera.eye, camera.eye, fraction),
              mix(before.camera.target, camera.target, fraction),
              mix(before.camera.field_of_view, camera.field_of_view, fraction)};
  }
  for (std::size_t i = 0; i < now.lamps.size() && now.lamps.size() == before.lamps.size(); ++i)
    now.lamps[i].position = mix(before.lamps[i].position, now.lamps[i].position, fraction);

  const IdPlaces earlier = places_by_id(before.draws);
  auto match = earlier.begin();
  std::uint64_t last = 0;
  for (const auto& [id, place] : places_by_id(now.draws)) {
    if (std::exchange(last, id) == id)
      notify_once("Two draws have the id {}. Give each its own, or 0.", id);
    while (match != earlier.end() && match->first < id) ++match;
    if (match == earlier.end() || match->first != id) continue;
    if (!now.draws[place].teleported)
      glide(before.draws[match->second], now.draws[place], fraction);
    ++match;
  }
  return now;
}

}  // namespace orrery::pure
