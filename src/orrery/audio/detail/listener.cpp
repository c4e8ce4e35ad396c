#include <orrery/audio/detail/listener.hpp>

namespace orrery {

Heard hear(Vec2 place, std::span<const Listener> listeners, const Space& space, float range) {
  // A sound in one ear alone is unpleasant in headphones.
  constexpr float widest_pan = 0.8F;
  if (listeners.empty()) return {};
  Heard heard{0, 0};
  float total = 0;
  for (const Listener& listener : listeners) {
    const Vec2 offset = space.offset(listener.place, place);
    const float reach = greater(length(listener.right), 1e-3F);
    const float far = range > 0 ? range : 3 * reach;
    const float nearness = clamp_number(1.5F * (1 - length(offset) / far), 0, 1);
    const float volume = nearness * nearness;
    const float side = clamp_number(dot(offset, listener.right) / (reach * reach), -1, 1);
    heard.volume = greater(heard.volume, volume);
    // Weighed, so that it does not jump as a sound passes from one listener to another.
    heard.pan += side * widest_pan * volume;
    total += volume;
  }
  if (total > 0) heard.pan /= total;
  return heard;
}

}  // namespace orrery
