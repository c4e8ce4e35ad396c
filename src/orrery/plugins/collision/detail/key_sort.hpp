// Sorting in about linear time, for keys that are spread evenly.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace orrery::detail::collision {

class KeySort {
 public:
  struct Entry {
    std::uint64_t key;
    std::uint32_t value;
  };

  /// The entries to fill in.
  std::span<Entry> prepare(std::size_t count);
  /// The first `count` of those by key, and then by value.
  std::span<const Entry> sorted(std::size_t count);

 private:
  std::vector<Entry> given_;
  std::vector<Entry> sorted_;
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> ranks_;
};

}  // namespace orrery::detail::collision
