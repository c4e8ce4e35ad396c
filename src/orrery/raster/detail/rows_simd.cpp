#include <orrery/raster/detail/rows.hpp>

#include <bit>
#include <cstdint>
#include <cstring>

#include <orrery/frame/image.hpp>

// Runs are short, so wider vectors than AVX2's would only lengthen the tails and the build.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_AVX3 | HWY_AVX3_DL)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "orrery/raster/detail/rows_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace orrery::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, row_slack>;
using Ints = hn::RebindToSigned<Floats>;
using Words = hn::RebindToUnsigned<Floats>;
using FloatVector = hn::Vec<Floats>;
using IntVector = hn::Vec<Ints>;

static_assert(std::endian::native == std::endian::little, "red must be a pixel's lowest byte");

HWY_INLINE int lanes() { return static_cast<int>(hn::Lanes(Floats())); }
HWY_INLINE FloatVector all(float value) { return hn::Set(Floats(), value); }

/// One coordinate of the walk, for the pixels from `first` on.
HWY_INLINE FloatVector walked(const Walk& walk, int axis, int first) {
  const FloatVector index =
      hn::ConvertTo(Floats(), hn::Add(hn::Iota(Ints(), 0), hn::Set(Ints(), first)));
  const FloatVector place = hn::Add(all(walk.start[axis]), hn::Mul(all(walk.step[axis]), index));
  if (HWY_LIKELY(walk.bend == 0)) return place;
  // The lanes past a run's end may lie beyond the horizon.
  return hn::Div(place, hn::Max(hn::Add(all(1), hn::Mul(all(walk.bend), index)), all(1e-9F)));
}

HWY_INLINE FloatVector within(FloatVector value, float most) {
  return hn::Min(hn::Max(value, all(0)), all(most));
}
HWY_INLINE IntVector truncated(FloatVector value) { return hn::ConvertTo(Ints(), value); }
HWY_INLINE IntVector rounded(FloatVector value) { return truncated(hn::Add(value, all(0.5F))); }

HWY_INLINE IntVector fetch(const Texels& texels, IntVector x, IntVector y) {
  return hn::GatherIndex(Ints(), reinterpret_cast<const std::int32_t*>(texels.first),
                         hn::Add(hn::Mul(y, hn::Set(Ints(), texels.stride)), x));
}
HWY_INLINE void put(Color* into, IntVector colors) {
  hn::StoreU(colors, Ints(), reinterpret_cast<std::int32_t*>(into));
}

template <int shift>
HWY_INLINE FloatVector channel(IntVector colors) {
  return hn::ConvertTo(Floats(), hn::And(hn::ShiftRight<shift>(colors), hn::Set(Ints(), 255)));
}

/// Divides both halves of each word by 255, rounding.
template <class Tag>
HWY_INLINE hn::Vec<Tag> over_255(Tag tag, hn::Vec<Tag> halves) {
  const auto low_bytes = hn::Set(tag, 0x00ff00ff);
  const auto raised = hn::Add(halves, hn::Set(tag, 0x00800080));
  const auto carried = hn::Add(raised, hn::And(hn::ShiftRight<8>(raised), low_bytes));
  return hn::And(hn::ShiftRight<8>(carried), low_bytes);
}

template <class Tag>
HWY_INLINE hn::Vec<Tag> tinted(Tag tag, hn::Vec<Tag> colors, Color tint) {
  const auto low = hn::Set(tag, 0x000000ff);
  const auto high = hn::Set(tag, 0x00ff0000);
  const auto odd = hn::ShiftRight<8>(colors);
  const auto red_blue = hn::Or(hn::Mul(hn::And(colors, low), hn::Set(tag, tint.r)),
                               hn::Mul(hn::And(colors, high), hn::Set(tag, tint.b)));
  const auto green_alpha = hn::Or(hn::Mul(hn::And(odd, low), hn::Set(tag, tint.g)),
                                  hn::Mul(hn::And(odd, high), hn::Set(tag, tint.a)));
  return hn::Or(over_255(tag, red_blue), hn::ShiftLeft<8>(over_255(tag, green_alpha)));
}

/// Blends whole vectors from `first` on, and says where it stopped.
template <class Tag>
HWY_INLINE int blend_vectors(Tag tag, Color* pixels, const Color* colors, int first, int count,
                             Color tint) {
  const int width = static_cast<int>(hn::Lanes(tag));
  const bool has_tint = std::bit_cast<std::uint32_t>(tint) != 0xffffffff;
  const auto full = hn::Set(tag, 255);
  const auto low_bytes = hn::Set(tag, 0x00ff00ff);
  for (; first + width <= count; first += width) {
    auto top = hn::LoadU(tag, reinterpret_cast<const std::uint32_t*>(colors + first));
    if (has_tint) top = tinted(tag, top, tint);
    const auto alpha = hn::ShiftRight<24>(top);
    auto* target = reinterpret_cast<std::uint32_t*>(pixels + first);
    if (hn::AllTrue(tag, hn::Eq(alpha, hn::Zero(tag)))) continue;
    if (hn::AllTrue(tag, hn::Eq(alpha, full))) {
      hn::StoreU(top, tag, target);
      continue;
    }
    const auto bottom = hn::LoadU(tag, target);
    if (!hn::AllTrue(tag, hn::Eq(hn::ShiftRight<24>(bottom), full))) {
      for (int i = first; i < first + width; ++i) pixels[i] = over(colors[i] * tint, pixels[i]);
      continue;
    }
    const auto rest = hn::Sub(full, alpha);
    const auto red_blue =
        hn::Add(hn::Mul(hn::And(top, low_bytes), alpha), hn::Mul(hn::And(bottom, low_bytes), rest));
    const auto green = hn::Add(hn::Mul(hn::And(hn::ShiftRight<8>(top), full), alpha),
                               hn::Mul(hn::And(hn::ShiftRight<8>(bottom), full), rest));
    const auto mixed = hn::Or(over_255(tag, red_blue), hn::ShiftLeft<8>(over_255(tag, green)));
    hn::StoreU(hn::Or(mixed, hn::ShiftLeft<24>(full)), tag, target);
  }
  return first;
}

void nearest_kernel(Color* into, int count, Texels texels, Walk walk) {
  const Vec2 last = to_vec2(texels.size - Int2{1, 1});
  for (int i = 0; i < count; i += lanes()) {
    const IntVector x = truncated(within(hn::Add(walked(walk, 0, i), all(texel_bias)), last.x));
    const IntVector y = truncated(within(hn::Add(walked(walk, 1, i), all(texel_bias)), last.y));
    put(into + i, fetch(texels, x, y));
  }
}

/// Colours weighted by their alpha, so that a clear texel's colour does not fringe its neighbours.
struct WeightedSum {
  FloatVector red;
  FloatVector green;
  FloatVector blue;
  FloatVector alpha;

  HWY_INLINE void add(IntVector colors, FloatVector share) {
    const FloatVector weight = hn::Mul(channel<24>(colors), share);
    red = hn::Add(red, hn::Mul(channel<0>(colors), weight));
    green = hn::Add(green, hn::Mul(channel<8>(colors), weight));
    blue = hn::Add(blue, hn::Mul(channel<16>(colors), weight));
    alpha = hn::Add(alpha, weight);
  }
  [[nodiscard]] HWY_INLINE IntVector packed() const {
    const FloatVector scale = hn::Div(all(1), hn::Max(alpha, all(0.25F)));
    return hn::Or(
        hn::Or(rounded(hn::Mul(red, scale)), hn::ShiftLeft<8>(rounded(hn::Mul(green, scale)))),
        hn::Or(hn::ShiftLeft<16>(rounded(hn::Mul(blue, scale))),
               hn::ShiftLeft<24>(rounded(alpha))));
  }
};

void smooth_kernel(Color* into, int count, Texels texels, Walk walk) {
  const Int2 last = texels.size - Int2{1, 1};
  const IntVector one = hn::Set(Ints(), 1);
  for (int i = 0; i < count; i += lanes()) {
    const FloatVector u =
        within(hn::Sub(walked(walk, 0, i), all(0.5F)), static_cast<float>(last.x));
    const FloatVector v =
        within(hn::Sub(walked(walk, 1, i), all(0.5F)), static_cast<float>(last.y));
    const IntVector left = truncated(u);
    const IntVector top = truncated(v);
    const IntVector right = hn::Min(hn::Add(left, one), hn::Set(Ints(), last.x));
    const IntVector bottom = hn::Min(hn::Add(top, one), hn::Set(Ints(), last.y));
    const FloatVector to_right = hn::Sub(u, hn::ConvertTo(Floats(), left));
    const FloatVector to_bottom = hn::Sub(v, hn::ConvertTo(Floats(), top));
    const FloatVector to_left = hn::Sub(all(1), to_right);
    const FloatVector to_top = hn::Sub(all(1), to_bottom);
    WeightedSum sum{all(0), all(0), all(0), all(0)};
    sum.add(fetch(texels, left, top), hn::Mul(to_left, to_top));
    sum.add(fetch(texels, right, top), hn::Mul(to_right, to_top));
    sum.add(fetch(texels, left, bottom), hn::Mul(to_left, to_bottom));
    sum.add(fetch(texels, right, bottom), hn::Mul(to_right, to_bottom));
    put(into + i, sum.packed());
  }
}

void capsule_kernel(Color* into, int count, Capsule capsule, Walk walk) {
  for (int i = 0; i < count; i += lanes()) {
    const FloatVector along = hn::Abs(hn::Sub(walked(walk, 0, i), all(capsule.center.x)));
    const FloatVector x = hn::Max(hn::Sub(along, all(capsule.reach)), all(0));
    const FloatVector y = hn::Sub(walked(walk, 1, i), all(capsule.center.y));
    const FloatVector distance = hn::Sqrt(hn::Add(hn::Mul(x, x), hn::Mul(y, y)));
    const FloatVector outer = within(hn::Sub(all(capsule.radius + 0.5F), distance), 1);
    const FloatVector inner = within(hn::Sub(all(capsule.hole + 0.5F), distance), 1);
    const IntVector alpha = rounded(hn::Mul(within(hn::Sub(outer, inner), 1), all(255)));
    put(into + i, hn::Or(hn::ShiftLeft<24>(alpha), hn::Set(Ints(), 0xffffff)));
  }
}

void rounded_kernel(Color* into, int count, RoundedBox box, Walk walk) {
  const Rounding shape = box.rounding;
  for (int i = 0; i < count; i += lanes()) {
    const auto past = [&](int axis) HWY_ATTR {
      return hn::Sub(hn::Abs(hn::Sub(walked(walk, axis, i), all(box.center[axis]))),
                     all(box.reach[axis]));
    };
    const FloatVector x = past(0);
    const FloatVector y = past(1);
    const FloatVector out_x = hn::Max(x, all(0));
    const FloatVector out_y = hn::Max(y, all(0));
    const FloatVector outside = hn::Sqrt(hn::Add(hn::Mul(out_x, out_x), hn::Mul(out_y, out_y)));
    const FloatVector depth =
        hn::Sub(all(shape.radius), hn::Add(outside, hn::Min(hn::Max(x, y), all(0))));
    FloatVector share = within(hn::Add(depth, all(0.5F)), 1);
    if (shape.blurred) {
      const FloatVector ramp =
          within(hn::Add(hn::Mul(depth, all(0.5F / shape.width)), all(0.5F)), 1);
      share = hn::Mul(hn::Mul(ramp, ramp), hn::Sub(all(3), hn::Add(ramp, ramp)));
    } else if (shape.width > 0) {
      share = hn::Sub(share, within(hn::Add(depth, all(0.5F - shape.width)), 1));
    }
    const IntVector alpha = rounded(hn::Mul(within(share, 1), all(255)));
    put(into + i, hn::Or(hn::ShiftLeft<24>(alpha), hn::Set(Ints(), 0xffffff)));
  }
}

void blend_kernel(Color* pixels, const Color* colors, int count, Color tint) {
  int done = blend_vectors(Words(), pixels, colors, 0, count, tint);
  done = blend_vectors(hn::CappedTag<std::uint32_t, 4>(), pixels, colors, done, count, tint);
  blend_vectors(hn::CappedTag<std::uint32_t, 1>(), pixels, colors, done, count, tint);
}

}  // namespace
}  // namespace orrery::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace orrery::detail {

HWY_EXPORT(nearest_kernel);
HWY_EXPORT(smooth_kernel);
HWY_EXPORT(capsule_kernel);
HWY_EXPORT(rounded_kernel);
HWY_EXPORT(blend_kernel);

void nearest_row(Color* into, int count, const Texels& texels, const Walk& walk) {
  HWY_DYNAMIC_DISPATCH(nearest_kernel)(into, count, texels, walk);
}

void smooth_row(Color* into, int count, const Texels& texels, const Walk& walk) {
  HWY_DYNAMIC_DISPATCH(smooth_kernel)(into, count, texels, walk);
}

void capsule_row(Color* into, int count, const Capsule& capsule, const Walk& walk) {
  HWY_DYNAMIC_DISPATCH(capsule_kernel)(into, count, capsule, walk);
}

void rounded_row(Color* into, int count, const RoundedBox& box, const Walk& walk) {
  HWY_DYNAMIC_DISPATCH(rounded_kernel)(into, count, box, walk);
}

void blend_row(Color* pixels, const Color* colors, int count, Color tint) {
  HWY_DYNAMIC_DISPATCH(blend_kernel)(pixels, colors, count, tint);
}

void fill_row(Color* pixels, int count, Color color) {
  // As words, which the compiler turns into vector stores.
  const auto word = std::bit_cast<std::uint32_t>(color);
  for (int i = 0; i < count; ++i) std::memcpy(static_cast<void*>(pixels + i), &word, sizeof word);
}

}  // namespace orrery::detail
#endif
