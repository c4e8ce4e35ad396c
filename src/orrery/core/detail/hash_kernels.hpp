// The loops behind hash.hpp. Each file that includes this gets a private copy, compiled for that
// file's instruction set, so nothing here may use an inline function from another header.
#pragma once

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace orrery::detail {

struct HashKernels {
  std::uint64_t (*hash)(const std::byte* bytes, std::size_t size);
  /// Whether any 32-bit word is a NaN or negative zero when read as a float.
  bool (*any_odd_float)(const std::byte* bytes, std::size_t words);
};

extern const HashKernels avx2_hash_kernels;

static inline std::uint64_t hash_kernel(const std::byte* bytes, std::size_t size) {
  return XXH3_64bits(bytes, size);
}

static inline bool odd_float_kernel(const std::byte* bytes, std::size_t words) {
  std::uint32_t found = 0;
  for (std::size_t i = 0; i < words; ++i) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, bytes + 4 * i, 4);
    // The top bit of the first term is set for a NaN, and of the second for negative zero.
    found |= ((bits & 0x7fffffff) + 0x007fffff) | (bits & ~(bits - 1));
  }
  return (found >> 31) != 0;
}

}  // namespace orrery::detail
