// Hashes that are the same on every platform: of bytes, and of reflected values.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include <orrery/core/value.hpp>

namespace orrery {

/// XXH3, 64 bits.
std::uint64_t hash_bytes(std::span<const std::byte> bytes);
inline std::uint64_t hash_text(std::string_view text) {
  return hash_bytes(std::as_bytes(std::span(text)));
}

/// Hashes the canonical encoding of `count` values that lie one after another from `first`:
/// fields in order, little-endian, without padding; a 64-bit length before the contents of a
/// string, list, optional or map, and the alternative's index before a variant's; every NaN as
/// the default quiet one, and negative zero as zero.
std::uint64_t hash_value(ValueView first, std::size_t count = 1);

}  // namespace orrery
