#include <orrery/plugins/bodies/detail/blocks.hpp>

#include <cstring>

#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3 | HWY_AVX3_DL)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "orrery/plugins/bodies/detail/blocks_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// Highway only picks the instruction set here. The compiler's own vectors give `a < b ? b : a` the
// same meaning on every processor, which Highway's Max has not for zeros.
HWY_BEFORE_NAMESPACE();
namespace orrery::detail::bodies::HWY_NAMESPACE {
namespace {

using Four = float __attribute__((vector_size(16)));
#if HWY_TARGET == HWY_AVX2
using Lanes = float __attribute__((vector_size(32)));

HWY_INLINE Lanes low_pairs(Lanes a, Lanes b) {
  return __builtin_shufflevector(a, b, 0, 8, 1, 9, 4, 12, 5, 13);
}
HWY_INLINE Lanes high_pairs(Lanes a, Lanes b) {
  return __builtin_shufflevector(a, b, 2, 10, 3, 11, 6, 14, 7, 15);
}
HWY_INLINE Lanes low_halves(Lanes a, Lanes b) {
  return __builtin_shufflevector(a, b, 0, 1, 8, 9, 4, 5, 12, 13);
}
HWY_INLINE Lanes high_halves(Lanes a, Lanes b) {
  return __builtin_shufflevector(a, b, 2, 3, 10, 11, 6, 7, 14, 15);
}
HWY_INLINE Lanes row_of(const Twist* all, const std::uint32_t* at) {
  return _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_load_ps(&all[at[0]].x)),
                              _mm_load_ps(&all[at[4]].x), 1);
}
HWY_INLINE void put_row(Lanes row, Twist* all, const std::uint32_t* at, std::uint32_t movers) {
  if (at[0] < movers) _mm_store_ps(&all[at[0]].x, _mm256_castps256_ps128(row));
  if (at[4] < movers) _mm_store_ps(&all[at[4]].x, _mm256_extractf128_ps(row, 1));
}
#else
using Lanes = Four;

HWY_INLINE Lanes low_pairs(Lanes a, Lanes b) { return __builtin_shufflevector(a, b, 0, 4, 1, 5); }
HWY_INLINE Lanes high_pairs(Lanes a, Lanes b) { return __builtin_shufflevector(a, b, 2, 6, 3, 7); }
HWY_INLINE Lanes low_halves(Lanes a, Lanes b) { return __builtin_shufflevector(a, b, 0, 1, 4, 5); }
HWY_INLINE Lanes high_halves(Lanes a, Lanes b) { return __builtin_shufflevector(a, b, 2, 3, 6, 7); }
HWY_INLINE Lanes row_of(const Twist* all, const std::uint32_t* at) {
  Lanes row;
  std::memcpy(&row, &all[at[0]], sizeof row);
  return row;
}
HWY_INLINE void put_row(Lanes row, Twist* all, const std::uint32_t* at, std::uint32_t movers) {
  if (at[0] < movers) std::memcpy(&all[at[0]].x, &row, sizeof row);
}
#endif
constexpr std::size_t width = sizeof(Lanes) / sizeof(float);

HWY_INLINE Lanes at_least(Lanes x, Lanes low) { return x > low ? x : low; }
HWY_INLINE Lanes at_most(Lanes x, Lanes high) { return x < high ? x : high; }

struct Twists {
  Lanes x;
  Lanes y;
  Lanes angle;
};

HWY_INLINE Twists gather(const Twist* all, const std::uint32_t* at) {
  const Lanes first = row_of(all, at);
  const Lanes second = row_of(all, at + 1);
  const Lanes third = row_of(all, at + 2);
  const Lanes fourth = row_of(all, at + 3);
  const Lanes near = low_pairs(first, second);
  const Lanes far = low_pairs(third, fourth);
  return {low_halves(near, far), high_halves(near, far),
          low_halves(high_pairs(first, second), high_pairs(third, fourth))};
}

HWY_INLINE void scatter(const Twists& twists, const PassInput& input, const std::uint32_t* at) {
  const Lanes near = low_pairs(twists.x, twists.y);
  const Lanes far = high_pairs(twists.x, twists.y);
  const Lanes near_angles = low_pairs(twists.angle, Lanes{});
  const Lanes far_angles = high_pairs(twists.angle, Lanes{});
  put_row(low_halves(near, near_angles), input.speeds, at, input.movers);
  put_row(high_halves(near, near_angles), input.speeds, at + 1, input.movers);
  put_row(low_halves(far, far_angles), input.speeds, at + 2, input.movers);
  put_row(high_halves(far, far_angles), input.speeds, at + 3, input.movers);
}

/// A vector's worth of a block, with the velocities of its bodies.
struct Run {
  [[nodiscard]] HWY_INLINE Lanes of(const Block::Floats& floats) const {
    Lanes lanes;
    std::memcpy(&lanes, &floats[first], sizeof lanes);
    return lanes;
  }
  HWY_INLINE void put(Block::Floats& floats, Lanes lanes) const {
    std::memcpy(&floats[first], &lanes, sizeof lanes);
  }
  [[nodiscard]] HWY_INLINE Lanes parting(Lanes x, Lanes y, Lanes lever_a, Lanes lever_b) const {
    return ((b.x - a.x) * x + (b.y - a.y) * y) + (b.angle * lever_b - a.angle * lever_a);
  }
  HWY_INLINE void apply(Lanes impulse, Lanes x, Lanes y, Lanes lever_a, Lanes lever_b) {
    const Lanes on_a = impulse * of(block.lightness_a);
    const Lanes on_b = impulse * of(block.lightness_b);
    a = {a.x - on_a * x, a.y - on_a * y, a.angle - impulse * (lever_a * of(block.turning_a))};
    b = {b.x + on_b * x, b.y + on_b * y, b.angle + impulse * (lever_b * of(block.turning_b))};
  }
  [[nodiscard]] HWY_INLINE Lanes mass_along(Lanes lever_a, Lanes lever_b) const {
    const Lanes lightness = of(block.lightness_a) + of(block.lightness_b) +
                            lever_a * lever_a * of(block.turning_a) +
                            lever_b * lever_b * of(block.turning_b);
    return 1 / at_least(lightness, Lanes{} + 1e-20F);
  }

  Block& block;
  std::size_t first;
  Twists a;
  Twists b;
};

HWY_INLINE void prepare(Run& run, Block::Point& point, Lanes x, Lanes y) {
  const Lanes push_a = run.of(point.push_lever_a) * y - run.of(point.rub_lever_a) * x;
  const Lanes push_b = run.of(point.push_lever_b) * y - run.of(point.rub_lever_b) * x;
  const Lanes rub_a = run.of(point.push_lever_a) * x + run.of(point.rub_lever_a) * y;
  const Lanes rub_b = run.of(point.push_lever_b) * x + run.of(point.rub_lever_b) * y;
  run.put(point.push_lever_a, push_a);
  run.put(point.push_lever_b, push_b);
  run.put(point.rub_lever_a, rub_a);
  run.put(point.rub_lever_b, rub_b);
  run.put(point.push_mass, run.mass_along(push_a, push_b));
  run.put(point.rub_mass, run.mass_along(rub_a, rub_b));
  run.put(point.gap, run.of(point.first_gap));
  run.put(point.pushed, Lanes{});
  run.apply(run.of(point.push), x, y, push_a, push_b);
  run.apply(run.of(point.rub), -y, x, rub_a, rub_b);
}

/// Where there is a gap, the two may close by just that much.
template <bool is_soft>
HWY_INLINE void press(Run& run, Block::Point& point, Lanes x, Lanes y, Lanes gap,
                      const PassInput& input) {
  const Lanes lever_a = run.of(point.push_lever_a);
  const Lanes lever_b = run.of(point.push_lever_b);
  const Lanes before = run.of(point.push);
  Lanes allowed = at_least(gap, Lanes{}) * input.substeps_a_second;
  if constexpr (is_soft)
    allowed += at_least(at_most(gap, Lanes{}) * input.soft.rate, Lanes{} - input.max_push);
  Lanes wanted = before - run.of(point.push_mass) * (run.parting(x, y, lever_a, lever_b) + allowed);
  if constexpr (is_soft) wanted *= gap > 0 ? Lanes{} + 1 : Lanes{} + input.soft.share;
  wanted = at_least(wanted, Lanes{});
  run.put(point.push, wanted);
  if constexpr (!is_soft) run.put(point.pushed, run.of(point.pushed) + at_least(wanted, before));
  run.apply(wanted - before, x, y, lever_a, lever_b);
}

HWY_INLINE void rub(Run& run, Block::Point& point, Lanes x, Lanes y) {
  const Lanes lever_a = run.of(point.rub_lever_a);
  const Lanes lever_b = run.of(point.rub_lever_b);
  const Lanes before = run.of(point.rub);
  const Lanes most = run.of(run.block.friction) * run.of(point.push);
  const Lanes wanted = at_most(
      at_least(before - run.of(point.rub_mass) * run.parting(x, y, lever_a, lever_b), -most), most);
  run.put(point.rub, wanted);
  run.apply(wanted - before, x, y, lever_a, lever_b);
}

template <Pass pass, std::size_t points>
HWY_NOINLINE void run_blocks(std::span<Block> blocks, const PassInput input) {
  constexpr std::ptrdiff_t ahead = 3;
  for (Block& block : blocks) {
    if (&blocks.back() - &block >= ahead) (&block)[ahead].prefetch(points);
    for (std::size_t first = 0; first < Block::lanes; first += width) {
      Run run{block, first, gather(input.speeds, &block.a[first]),
              gather(input.speeds, &block.b[first])};
      const Lanes x = run.of(block.normal_x);
      const Lanes y = run.of(block.normal_y);
      const std::span<Block::Point, points> used(block.points.data(), points);
      if constexpr (pass == Pass::prepare) {
        for (Block::Point& point : used) prepare(run, point, x, y);
      } else if constexpr (pass == Pass::push) {
        for (Block::Point& point : used) press<true>(run, point, x, y, run.of(point.gap), input);
      } else {
        const Run gone{block, first, gather(input.ways, &block.a[first]),
                       gather(input.ways, &block.b[first])};
        for (Block::Point& point : used) {
          run.put(point.gap,
                  run.of(point.first_gap) +
                      gone.parting(x, y, run.of(point.push_lever_a), run.of(point.push_lever_b)));
        }
        for (Block::Point& point : used) press<false>(run, point, x, y, run.of(point.gap), input);
        for (Block::Point& point : used) rub(run, point, -y, x);
      }
      scatter(run.a, input, &block.a[first]);
      scatter(run.b, input, &block.b[first]);
    }
  }
}

template <Pass pass>
void run_either(std::span<Block> blocks, int points, const PassInput& input) {
  points == 1 ? run_blocks<pass, 1>(blocks, input) : run_blocks<pass, 2>(blocks, input);
}

void pass_kernel(Pass pass, std::span<Block> blocks, int points, const PassInput& input) {
  if (pass == Pass::prepare) run_either<Pass::prepare>(blocks, points, input);
  if (pass == Pass::push) run_either<Pass::push>(blocks, points, input);
  if (pass == Pass::relax) run_either<Pass::relax>(blocks, points, input);
}

}  // namespace
}  // namespace orrery::detail::bodies::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace orrery::detail::bodies {

HWY_EXPORT(pass_kernel);

void run_pass(Pass pass, std::span<Block> blocks, int points, const PassInput& input) {
  HWY_DYNAMIC_DISPATCH(pass_kernel)(pass, blocks, points, input);
}

}  // namespace orrery::detail::bodies
#endif
