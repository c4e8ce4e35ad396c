// The .glsl files of this folder are both GLSL and C++, so that the two renderers do the same sums
// from one source. As C++ they are included in a class that derives from this; as GLSL they follow
// gpu/detail/dialect.glsl. They keep to what both languages have: no swizzles, references or
// default arguments, all parts given to a vector, and an F after each float. GLSL has no `const`
// after a function, so none has it, though none changes anything.
#pragma once

#include <bit>
#include <cstdint>

#include <orrery/core/transform.hpp>

namespace orrery::shading {

using Bits = std::uint32_t;

struct Dialect {
  static float floor_of(float x) {
    const auto whole = static_cast<float>(static_cast<int>(clamp_number(x, -1e9F, 1e9F)));
    return whole > x ? whole - 1 : whole;
  }
  /// To within 0.01.
  static float log_two(float x) {
    const auto bits = std::bit_cast<std::int32_t>(x);
    const float fraction = static_cast<float>(bits & 0x7fffff) * 0x1p-23F;
    return static_cast<float>((bits >> 23) - 127) + fraction + 0.345F * fraction * (1 - fraction);
  }
  static float float_of(Bits bits) { return std::bit_cast<float>(bits); }

#include <orrery/frame/detail/shading/basics.glsl>
};

}  // namespace orrery::shading
