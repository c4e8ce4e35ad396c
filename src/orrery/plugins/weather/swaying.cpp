#include <orrery/plugins/weather/swaying.hpp>

#include <algorithm>

namespace orrery {

Vec3 swayed(const Air& air, Vec3 point, SwaySpring spring, int samples) {
  const float rate = tau * clamp_number(spring.frequency, 0.01F, 1e4F);
  const float damping = clamp_number(spring.damping, 0.05F, 0.999F);
  const float decay = rate * damping;
  const float swing = rate * square_root(1 - damping * damping);
  // The part of a sudden change that the spring has yet to follow, that long after.
  const auto lagging = [&](float seconds) {
    const Vec2 turn = direction(swing * seconds);
    return exp(-decay * seconds) * (turn.x + decay / swing * turn.y);
  };
  samples = std::max(samples, 1);
  const float step = (4 + 2 * damping) / decay / static_cast<float>(samples);
  Vec3 sum;
  float before = 1;
  for (int i = 1; i <= samples; ++i) {
    const float after = i == samples ? 0 : lagging(step * static_cast<float>(i));
    sum += air.wind(point, -step * (static_cast<float>(i) - 0.5F)) * (before - after);
    before = after;
  }
  return sum;
}

Vec3 fallen(const Air& air, Vec3 from, float seconds, const Flutter& thing) {
  constexpr int steps = 3;
  const float step = seconds / steps;
  const Vec3 sinking{0, -thing.speed, 0};
  Vec3 at = from;
  for (int i = 0; i < steps; ++i) {
    const float ago = seconds - step * (static_cast<float>(i) + 0.5F);
    at += (air.wind(at + sinking * (step / 2), -ago) * thing.carried + sinking) * step;
  }
  const Vec2 turn = direction(tau * (thing.phase + seconds * 0.55F));
  const float reach = thing.flutter * lesser(seconds, 1);
  return at + Vec3{turn.y * reach, turn.y * turn.y * reach * 0.4F, 0};
}

}  // namespace orrery
