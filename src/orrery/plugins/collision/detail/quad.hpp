// Four floats worked on at once, usually two Vec2s. Every processor has these instructions, and
// each lane gives what plain code would. They make the choices that are coin tosses without a
// branch, which compilers will not do reliably for scalars.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include <orrery/core/vector.hpp>

namespace orrery::detail::collision {

using Quad [[gnu::vector_size(16)]] = float;
using QuadMask [[gnu::vector_size(16)]] = std::int32_t;
using QuadHalves [[gnu::vector_size(16)]] = std::uint64_t;

inline Quad all(float value) { return Quad{value, value, value, value}; }
inline Quad quad(Vec2 low, Vec2 high) { return Quad{low.x, low.y, high.x, high.y}; }

inline Quad load_quad(const float* from) {
  Quad value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

/// Two floats, and then zeros.
inline Quad low_half(const float* from) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, from, sizeof bits);
  return std::bit_cast<Quad>(QuadHalves{bits, 0});
}

inline void store_quad(float* to, Quad value) { std::memcpy(to, &value, sizeof value); }
inline void store_low_half(float* to, Quad value) { std::memcpy(to, &value, sizeof value / 2); }

inline Quad lows(Quad a, Quad b) { return __builtin_shufflevector(a, b, 0, 1, 4, 5); }
inline Quad highs(Quad a, Quad b) { return __builtin_shufflevector(a, b, 2, 3, 6, 7); }
/// X for Y in each half.
inline Quad across(Quad a) { return __builtin_shufflevector(a, a, 1, 0, 3, 2); }
inline QuadMask across(QuadMask a) { return __builtin_shufflevector(a, a, 1, 0, 3, 2); }

// As `lesser` and `greater`, ties and NaN included.
#if defined(__x86_64__)
inline Quad least(Quad a, Quad b) { return __builtin_ia32_minps(b, a); }
inline Quad most(Quad a, Quad b) { return __builtin_ia32_maxps(b, a); }
#else
inline Quad least(Quad a, Quad b) { return b < a ? b : a; }
inline Quad most(Quad a, Quad b) { return a < b ? b : a; }
#endif

inline Quad magnitudes(Quad a) {
  return std::bit_cast<Quad>(std::bit_cast<QuadMask>(a) & 0x7fffffff);
}

/// Negated in the lanes where `signs` is negative.
inline Quad flipped_by(Quad a, Quad signs) {
  return std::bit_cast<Quad>(std::bit_cast<QuadMask>(a) ^
                             (std::bit_cast<QuadMask>(signs) & ~0x7fffffff));
}

inline bool any(QuadMask mask) {
  return (std::bit_cast<QuadHalves>(mask)[0] | std::bit_cast<QuadHalves>(mask)[1]) != 0;
}
inline bool any_in_low_half(QuadMask mask) { return std::bit_cast<QuadHalves>(mask)[0] != 0; }

}  // namespace orrery::detail::collision
