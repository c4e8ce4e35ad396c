#include <orrery/core/random.hpp>

#include <orrery/core/result.hpp>

namespace orrery {

std::uint64_t Random::below(std::uint64_t count) {
  if (count == 0) stop("Random::below(0) has nothing to choose from. Check for an empty list.");
  const std::uint64_t uneven = (0 - count) % count;
  std::uint64_t draw = bits();
  while (draw < uneven) draw = bits();
  return draw % count;
}

int Random::integer(int low, int high) {
  if (low > high) stop("Random::integer({}, {}): the lower bound comes first.", low, high);
  const auto count = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
  return static_cast<int>(low + static_cast<std::int64_t>(below(count)));
}

float Random::normal(float mean, float deviation) {
  const float radius = square_root(-2 * log(1 - unit()));
  return mean + deviation * radius * cos(tau * unit());
}

Vec2 Random::direction() { return orrery::direction(tau * unit()); }

Vec2 Random::in_disc(float radius) {
  const float distance = radius * square_root(unit());
  return direction() * distance;
}

}  // namespace orrery
