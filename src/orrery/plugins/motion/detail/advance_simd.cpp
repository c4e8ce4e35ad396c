#include <orrery/plugins/motion/detail/advance.hpp>

#include <array>
#include <limits>

#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3 | HWY_AVX3_DL)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "orrery/plugins/motion/detail/advance_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace orrery::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

static_assert(sizeof(Position) == 3 * sizeof(float) && sizeof(Velocity) == sizeof(Position));

void advance_kernel(Position* positions, const Velocity* velocities, std::size_t count, float dt,
                    const Space& space) {
  constexpr std::size_t most_lanes = 8;
  const hn::CappedTag<float, most_lanes> floats;
  const std::size_t lanes = hn::Lanes(floats);

  // The rows are taken as one run of floats, so the bounds repeat with a period of three.
  std::array<float, 3 * most_lanes> lows;
  std::array<float, 3 * most_lanes> highs;
  for (int axis = 0; axis < 3; ++axis) {
    constexpr float endless = std::numeric_limits<float>::infinity();
    const bool wraps = axis < 2 && space.wraps(axis);
    for (std::size_t i = axis; i < lows.size(); i += 3) {
      lows[i] = wraps ? space.origin[axis] : -endless;
      highs[i] = wraps ? space.origin[axis] + space.size[axis] : endless;
    }
  }
  const auto step = hn::Set(floats, dt);
  auto* places = reinterpret_cast<float*>(positions);
  const auto* speeds = reinterpret_cast<const float*>(velocities);

  std::size_t row = 0;
  for (; row + lanes <= count; row += lanes) {
    auto strayed = hn::FirstN(floats, 0);
    for (std::size_t part = 0; part < 3 * lanes; part += lanes) {
      const std::size_t at = 3 * row + part;
      const auto moved =
          hn::Add(hn::LoadU(floats, places + at), hn::Mul(hn::LoadU(floats, speeds + at), step));
      hn::StoreU(moved, floats, places + at);
      strayed = hn::Or(strayed, hn::Or(hn::Lt(moved, hn::LoadU(floats, &lows[part])),
                                       hn::Ge(moved, hn::LoadU(floats, &highs[part]))));
    }
    if (HWY_LIKELY(hn::AllFalse(floats, strayed))) continue;
    for (std::size_t i = row; i < row + lanes; ++i) {
      positions[i].set_xy(space.wrapped(positions[i].xy()));
    }
  }
  for (; row < count; ++row) {
    const Vec3 moved = positions[row].xyz() + velocities[row].xyz() * dt;
    positions[row] = Position::at(space.wrapped(moved.xy()), moved.z);
  }
}

}  // namespace
}  // namespace orrery::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace orrery::detail {

HWY_EXPORT(advance_kernel);

void advance(std::span<Position> positions, const Velocity* velocities, float dt,
             const Space& space) {
  HWY_DYNAMIC_DISPATCH(advance_kernel)(positions.data(), velocities, positions.size(), dt, space);
}

}  // namespace orrery::detail
#endif
