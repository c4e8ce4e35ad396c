// Runs frame/shading/pixels.glsl on runs of pixels. No result depends on their length.
#include <orrery/raster/detail/pixel_picture.hpp>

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
constexpr int run = HWY_TARGET == HWY_AVX2 ? 8 : 4;
using Real [[gnu::vector_size(4 * run)]] = float;
using Whole [[gnu::vector_size(4 * run)]] = std::int32_t;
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

template <class Item>
Whole loaded(const Item* first) {
  Whole words;
  std::memcpy(&words, first, sizeof words);
  return words;
}

/// The first or the second word of each item.
template <int word, class Item>
Whole halves(const Item* first) {
  const Whole low = loaded(first);
  const Whole high = loaded(first + run / 2);
#if HWY_TARGET == HWY_AVX2
  return __builtin_shufflevector(low, high, word, 2 + word, 4 + word, 6 + word, 8 + word, 10 + word,
                                 12 + word, 14 + word);
#else
  return __builtin_shufflevector(low, high, word, 2 + word, 4 + word, 6 + word);
#endif
}

/// The last word of each of those items. Single loads are as quick as the processor's gather.
template <class Item>
Whole gathered(const Item* items, Whole indices) {
  Whole words;
  for (int i = 0; i < run; ++i) {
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
        grain_(setup.has_sky != 0 || setup.sky_light.w > 0 || setup.ground_light.w > 0
                   ? pixel_grain().data()
                   : nullptr) {}

  template <bool finishing>
  [[gnu::flatten]] void shade(int top, int bottom) {
    Whole lanes;
    for (int i = 0; i < run; ++i) lanes[i] = i;
    for (int y = top; y < bottom; ++y) {
      for (int first = 0; first < setup.stride; first += run) {
        const Whole colors = finishing ? finished_pixels(lanes + first, first, y)
                                       : shaded_pixels(lanes + first, first, y);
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
  Whole place_of(Whole indices) { return gathered(work_.texels, indices); }
  Whole shaded_of(Whole indices) { return gathered(work_.shaded, indices); }
  Whole word_of(Whole indices) { return gathered(words_, indices); }
  Whole grain_of(Whole indices) { return gathered(grain_, indices); }
  Bits word_at(int index) { return words_[index]; }
  const PixelLamp& lamp_at(int index) { return work_.plan->lamps[index]; }

#define Constant static constexpr
#include <orrery/frame/shading/pixels.glsl>
#undef Constant

  shading::PixelSetup setup;
  PixelWork work_;
  const Bits* words_;
  const Bits* grain_;
};

void pixel_kernel(const PixelWork& work, int top, int bottom) {
  PixelShader shader(work);
  work.shaded != nullptr ? shader.shade<true>(top, bottom) : shader.shade<false>(top, bottom);
}

}  // namespace
}  // namespace orrery::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace orrery::detail {

HWY_EXPORT(pixel_kernel);

void shade_pixel_rows(const PixelWork& work, int top, int bottom) {
  HWY_DYNAMIC_DISPATCH(pixel_kernel)(work, top, bottom);
}

}  // namespace orrery::detail
#endif
