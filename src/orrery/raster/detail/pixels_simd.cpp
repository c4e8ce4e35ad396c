// Runs frame/detail/shading/pixels.glsl on runs of pixels. No result depends on their length.
#include <orrery/raster/detail/pixel_picture.hpp>

#include <algorithm>
#include <cstring>

#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3 | HWY_AVX3_DL)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "orrery/raster/detail/pixels_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace orrery::detail::HWY_NAMESPACE {
namespace {

using shading::Bits;
using shading::PixelLamp;

// The compiler's own vectors, since they have the operators that GLSL has.
constexpr int run_length = HWY_TARGET == HWY_AVX2 ? 8 : 4;
using Real [[gnu::vector_size(4 * run_length)]] = float;
using Whole [[gnu::vector_size(4 * run_length)]] = std::int32_t;
using Mask = Whole;

struct Real3 {
  Real3(Real first, Real second, Real third) : x(first), y(second), z(third) {}
  Real x;
  Real y;
  Real z;
};

Real3 operator+(const Real3& a, const Real3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
Real3 operator-(const Real3& a, const Real3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
Real3 operator*(const Real3& a, const Real3& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
Real3 operator*(const Real3& a, Real k) { return {a.x * k, a.y * k, a.z * k}; }
Real dot(const Real3& a, const Real3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

Real as_real(float value) { return value - Real{}; }
Mask as_mask(bool value) { return Mask{} - (value ? 1 : 0); }
Real real_of(Whole x) { return __builtin_convertvector(x, Real); }
Whole whole_of(Real x) { return __builtin_convertvector(x, Whole); }
Real absolute(Real x) { return reinterpret_cast<Real>(reinterpret_cast<Whole>(x) & 0x7fffffff); }
int lowest_bit(Bits bits) { return __builtin_ctz(bits); }

#if HWY_TARGET == HWY_AVX2
Real at_least(Real x, float low) { return _mm256_max_ps(x, as_real(low)); }
Real at_most(Real x, float high) { return _mm256_min_ps(x, as_real(high)); }
Real root(Real x) { return _mm256_sqrt_ps(x); }
bool any_of(Mask mask) { return _mm256_movemask_ps(reinterpret_cast<Real>(mask)) != 0; }
#else
// A NaN becomes the limit.
Real at_least(Real x, float low) { return x > low ? x : as_real(low); }
Real at_most(Real x, float high) { return x < high ? x : as_real(high); }
Real root(Real x) {
  return Real{square_root(x[0]), square_root(x[1]), square_root(x[2]), square_root(x[3])};
}
bool any_of(Mask mask) { return (mask[0] | mask[1] | mask[2] | mask[3]) != 0; }
#endif

float least_of(Real x) {
  using Four [[gnu::vector_size(16)]] = float;
  const Four low = __builtin_shufflevector(x, x, 0, 1, 2, 3);
  const Four high =
      __builtin_shufflevector(x, x, run_length - 4, run_length - 3, run_length - 2, run_length - 1);
  const Four less = high < low ? high : low;
  return lesser(lesser(less[0], less[1]), lesser(less[2], less[3]));
}

template <class Item>
Whole loaded(const Item* first) {
  Whole words;
  std::memcpy(&words, first, sizeof words);
  return words;
}

/// The first or the second word of each item.
template <int word, class Item>
Whole halves(const Item* first) {
#if HWY_TARGET == HWY_AVX2
  // Loading the pairs apart saves a shuffle across the halves of a register, which is slow.
  const auto* pairs = reinterpret_cast<const float*>(first);
  const Real low = _mm256_loadu2_m128(pairs + 8, pairs);
  const Real high = _mm256_loadu2_m128(pairs + 12, pairs + 4);
  return reinterpret_cast<Whole>(_mm256_shuffle_ps(low, high, word == 0 ? 0x88 : 0xdd));
#else
  return __builtin_shufflevector(loaded(first), loaded(first + 2), word, 2 + word, 4 + word,
                                 6 + word);
#endif
}

/// The last word of each of those items. Single loads are as quick as the processor's gather.
template <class Item>
Whole gathered(const Item* items, Whole indices) {
  Whole words;
  for (int i = 0; i < run_length; ++i) {
    std::int32_t word = 0;
    std::memcpy(&word, reinterpret_cast<const std::byte*>(items + indices[i] + 1) - 4, 4);
    words[i] = word;
  }
  return words;
}

class PixelShader : shading::Dialect {
 public:
  explicit PixelShader(const PixelWork& work)
      : setup(work.plan->setup),
        work_(work),
        words_(work.plan->words.data()),
        lamps_(work.plan->lamps.data()),
        grain_(setup.has_sky != 0 || setup.sky_light.w > 0 || setup.upward_light.w > 0
                   ? pixel_grain().data()
                   : nullptr) {}

  template <bool finishing>
  [[gnu::flatten]] void shade(int top, int bottom) {
    Whole lanes;
    for (int i = 0; i < run_length; ++i) lanes[i] = i;
    for (int y = top; y < bottom; ++y) {
      // The dither repeats along the row.
      Run run = run_at(lanes, 0, y);
      for (int first = 0; first < setup.stride; first += run_length) {
        run.x = lanes + first;
        run.first = first;
        const Whole colors = finishing ? finished_pixels(run) : shaded_pixels(run);
        std::memcpy(static_cast<void*>(work_.into + y * setup.stride + first), &colors,
                    sizeof colors);
      }
    }
  }

 private:
  Whole place_at(int first, int y) { return halves<1>(work_.texels + y * setup.stride + first); }
  Whole paint_at(int first, int y) { return halves<0>(work_.texels + y * setup.stride + first); }
  Whole veil_place_at(int first, int y) { return halves<1>(work_.veil + y * setup.stride + first); }
  Whole veil_paint_at(int first, int y) { return halves<0>(work_.veil + y * setup.stride + first); }
  Whole shaded_at(int first, int y) { return loaded(work_.shaded + y * setup.stride + first); }
  Whole place_along(Whole columns, int y) {
    const int first = std::min(columns[0], setup.stride - run_length);
#if HWY_TARGET == HWY_AVX2
    return reinterpret_cast<Whole>(_mm256_permutevar8x32_ps(
        reinterpret_cast<Real>(place_at(first, y)), reinterpret_cast<__m256i>(columns - first)));
#else
    return gathered(work_.texels + y * setup.stride + first, columns - first);
#endif
  }
  Whole shaded_of(Whole indices) { return gathered(work_.shaded, indices); }
  Whole word_of(Whole indices) { return gathered(words_, indices); }
  Whole grain_at(int first, int row) {
    const Bits* words = grain_ + row * pixel_grain_stride + first;
    __builtin_prefetch(words - (row > 0 ? pixel_grain_stride : 0));  // the clouds' next row
    return loaded(words);
  }
  Bits word_at(int index) { return words_[index]; }
  const PixelLamp& lamp_at(int index) { return lamps_[index]; }

  /// Where four steps of a run's rays lie, if they began with step 0, and how that moves with each.
  struct Lookahead {
    Int2 corner;  ///< the top left, in 65536ths of a cell
    Int2 step;
    Vec2 depths;  ///< the nearest, less the thickness that counts, and the farthest
    Vec2 deeper;
  };
  static Lookahead lookahead_of(const auto& run, Mask asked, Vec4 lamp, float stride, Real depth) {
    const Vec2 start = to_vec2({run.first, run.y}) + Vec2{0.5F, 0.5F};
    const Vec2 step = (Vec2{lamp.x, lamp.y} - start) * stride;
    const Vec2 corner = start + lesser(step * 3, Vec2{}) - Vec2{0.2F, 0.2F};
    const Vec2 depths{least_of(asked ? depth : as_real(1e4F)),
                      -least_of(asked ? -depth : as_real(1e4F))};
    const Vec2 deeper = (Vec2{lamp.z, lamp.z} - depths) * stride;
    const float thickness = greater(magnitude(deeper.x), magnitude(deeper.y)) + 0.31F;
    const auto fixed = [](Vec2 pixels) {
      return Int2{static_cast<int>(pixels.x * 8192), static_cast<int>(pixels.y * 8192)};
    };
    return {fixed(corner), fixed(step),
            depths + Vec2{lesser(deeper.x * 3, 0) - thickness, greater(deeper.y * 3, 0) - 0.05F},
            deeper};
  }
  bool may_hide(const Lookahead& ahead, int step) {
    const int column =
        std::clamp((ahead.corner.x + ahead.step.x * step) >> 16, 0, setup.cells_across - 2);
    const int row =
        std::clamp((ahead.corner.y + ahead.step.y * step) >> 16, 0, (setup.height - 1) >> 3);
    const DepthSpan span = work_.occluders[row * setup.cells_across + column];
    const Vec2 depths = ahead.depths + ahead.deeper * static_cast<float>(step);
    return lesser(depths.y - span.nearest, span.farthest - depths.x) > 0;
  }

  int first_solid_row(const auto& run) { return work_.first_solid_rows[run.first >> 3]; }
  bool may_reflect(const auto& run, int top, Mask asked, Real farthest) {
    const DepthSpan span =
        work_.occluders[(std::max(top, 0) >> 3) * setup.cells_across + (run.first >> 3)];
    return any_of(asked & (farthest > span.nearest));
  }

#define Constant static constexpr
#include <orrery/frame/detail/shading/pixels.glsl>
#undef Constant

  shading::PixelSetup setup;
  PixelWork work_;
  const Bits* words_;
  const PixelLamp* lamps_;
  const Bits* grain_;
};

void occluder_kernel(const PixelWork& work, std::span<DepthSpan> cells) {
  const shading::PixelSetup& setup = work.plan->setup;
  for (int top = 0; top < setup.height; top += 8) {
    for (int left = 0; left < setup.stride; left += 8) {
      constexpr int none = 1 << 20;
      Whole nearest = Whole{} + none;
      Whole farthest{};
      for (int y = top; y < std::min(top + 8, setup.height); ++y) {
        for (int x = left; x < left + 8; x += run_length) {
          const Whole place = halves<1>(work.texels + y * setup.stride + x);
          const Whole steps = place >> 12 & 0xfffff;
          const Mask casts = ((place & 255) != 0xe7) & (place != -1);
          nearest = (casts & (steps < nearest)) ? steps : nearest;
          farthest = (casts & (steps > farthest)) ? steps : farthest;
        }
      }
      Int2 span{none, 0};
      for (int i = 0; i < run_length; ++i)
        span = {std::min(span.x, nearest[i]), std::max(span.y, farthest[i])};
      const Vec2 depths =
          to_vec2(span) / Texel::steps_per_metre - Vec2{Texel::farthest, Texel::farthest};
      cells[top / 8 * setup.cells_across + left / 8] =
          span.x == none ? DepthSpan{} : DepthSpan{depths.x, depths.y};
    }
  }
}

void pixel_kernel(const PixelWork& work, int top, int bottom) {
  PixelShader shader(work);
  work.shaded != nullptr ? shader.shade<true>(top, bottom) : shader.shade<false>(top, bottom);
}

}  // namespace
}  // namespace orrery::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace orrery::detail {

HWY_EXPORT(occluder_kernel);
HWY_EXPORT(pixel_kernel);

void find_occluder_depths(const PixelWork& work, std::span<DepthSpan> cells) {
  HWY_DYNAMIC_DISPATCH(occluder_kernel)(work, cells);
}

void shade_pixel_rows(const PixelWork& work, int top, int bottom) {
  HWY_DYNAMIC_DISPATCH(pixel_kernel)(work, top, bottom);
}

}  // namespace orrery::detail
#endif
