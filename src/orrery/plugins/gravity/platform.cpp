#include <orrery/plugins/gravity/platform.hpp>

#include <cmath>

namespace orrery {

Vec2 PlatformRoute::at(double seconds) const {
  if (points.empty()) return {};
  float whole = 0;
  for (std::size_t to = 1; to < points.size(); ++to) whole += length(points[to] - points[to - 1]);
  if (!(whole > 0 && speed > 0)) return points[0];

  const double travel = whole / speed;
  const double wait = greater(0, pause);
  const double legs = (seconds - delay) / (travel + wait);
  const double leg = std::floor(legs);
  const float part =
      clamp(static_cast<float>(((legs - leg) * (travel + wait) - wait) / travel), 0, 1);
  const float eased = part * part * (3 - 2 * part);
  float left = whole * (std::floor(leg / 2) * 2 == leg ? eased : 1 - eased);
  for (std::size_t to = 1; to < points.size(); ++to) {
    const float stretch = length(points[to] - points[to - 1]);
    if (left < stretch) return mix(points[to - 1], points[to], left / stretch);
    left -= stretch;
  }
  return points.back();
}

}  // namespace orrery
