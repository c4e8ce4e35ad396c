// Four numbers at once, in one vector register of any processor. Each gives the bits that it would
// alone.
#pragma once

#include <bit>
#include <cstdint>

#include <orrery/core/vector.hpp>

#if defined(__SSE__)
#include <xmmintrin.h>
#endif

namespace orrery::detail {

using Lanes [[gnu::vector_size(16)]] = float;
using WholeLanes [[gnu::vector_size(16)]] = std::int32_t;  ///< also what a comparison gives

inline Lanes in_all(float value) { return Lanes{value, value, value, value}; }
inline bool any(WholeLanes mask) {
  using Halves [[gnu::vector_size(16)]] = std::int64_t;
  const auto halves = std::bit_cast<Halves>(mask);
  return (halves[0] | halves[1]) != 0;
}
// A NaN in `a` becomes `b`.
inline Lanes at_least(Lanes a, float b) { return a > in_all(b) ? a : in_all(b); }
inline Lanes at_most(Lanes a, float b) { return a < in_all(b) ? a : in_all(b); }
inline Lanes saturated(Lanes a) { return at_most(at_least(a, 0), 1); }
inline Lanes root(Lanes a) {
#if defined(__SSE__)
  return _mm_sqrt_ps(a);
#else
  return Lanes{square_root(a[0]), square_root(a[1]), square_root(a[2]), square_root(a[3])};
#endif
}
inline WholeLanes truncated(Lanes a) { return __builtin_convertvector(a, WholeLanes); }
inline Lanes as_lanes(WholeLanes a) { return __builtin_convertvector(a, Lanes); }

/// Four vectors, or four colours.
struct Lanes3 {
  Lanes x;
  Lanes y;
  Lanes z;
};

inline Lanes3 in_all(Vec3 a) { return {in_all(a.x), in_all(a.y), in_all(a.z)}; }
inline Lanes3 operator+(const Lanes3& a, const Lanes3& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
inline Lanes3 operator-(const Lanes3& a, const Lanes3& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
inline Lanes3 operator*(const Lanes3& a, const Lanes3& b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}
inline Lanes3 operator*(const Lanes3& a, Lanes k) { return {a.x * k, a.y * k, a.z * k}; }
inline Lanes dot3(const Lanes3& a, const Lanes3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Lanes3 unit(const Lanes3& a) { return a * (1.0F / root(at_least(dot3(a, a), 1e-30F))); }
inline Lanes3 blended(const Lanes3& a, const Lanes3& b, Lanes share) { return a + (b - a) * share; }

}  // namespace orrery::detail
