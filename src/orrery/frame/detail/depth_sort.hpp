// A stable radix sort by depth, which passes only over the bits in which the depths differ.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace orrery::detail {

/// The key of a slot that is empty or culled.
inline constexpr std::uint32_t no_key = 0xffffffff;

/// Orders as the depths do, with both zeros equal and NaN as an infinity. Round depths keep their
/// low bits zero on both sides of zero, which saves the sort its passes over them.
constexpr std::uint32_t depth_key(float z) {
  constexpr std::uint32_t sign_bit = 0x80000000;
  constexpr std::uint32_t infinity = 0x7f800000;
  const auto bits = std::bit_cast<std::uint32_t>(z);
  const std::uint32_t size = (bits & ~sign_bit) < infinity ? bits & ~sign_bit : infinity;
  const std::uint32_t negative = 0 - (bits >> 31);
  return sign_bit + ((size ^ negative) - negative);
}

/// Keeps its buffers from one call to the next.
class DepthSort {
 public:
  /// The indices of the keys other than `no_key`, by key and then by index.
  std::span<const std::uint32_t> order(std::span<const std::uint32_t> keys);

 private:
  struct Entry {
    std::uint32_t key;
    std::uint32_t index;
  };
  struct Survey {
    std::uint32_t in_all = no_key;  ///< the bits that every key has
    std::uint32_t in_any = 0;
    std::uint32_t count = 0;
  };

  Survey survey(std::span<const std::uint32_t> keys);
  void pass(std::size_t count, int shift, int bits, auto read, auto write);

  std::size_t pieces_ = 1;
  std::vector<Survey> surveys_;
  std::vector<std::uint32_t> places_;  ///< for each piece, where each digit's next entry goes
  std::array<std::vector<Entry>, 2> entries_;
  std::vector<std::uint32_t> order_;
};

}  // namespace orrery::detail
