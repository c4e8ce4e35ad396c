#include <orrery/contracts/liquid.hpp>

#include <orrery/core/noise.hpp>

namespace orrery {

Result<> Pond::check() const {
  if (size.x > 0 && size.y > 0 && size.x * size.y < 40'000 && size.x + size.y < 2000 && depth > 0 &&
      depth <= 50 && full >= 0 && full <= 1)
    return {};
  return Error{ErrorCode::malformed,
               "a Pond needs a `size` above 0 and under 40,000 square metres, a `depth` above 0 "
               "and at most 50, and `full` from 0 to 1."};
}

float Pond::reach(Vec2 offset) const {
  const Vec2 own = offset * 2 / size;
  return length(own) * (1 + 0.22F * smooth_noise(seed, normalized(own) * 1.4F + Vec2{3.3F, 7.7F}));
}

}  // namespace orrery
