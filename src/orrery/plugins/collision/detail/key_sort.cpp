#include <orrery/plugins/collision/detail/key_sort.hpp>

#include <bit>
#include <numeric>

#include <orrery/plugins/space/detail/pieces.hpp>

namespace orrery::detail::collision {
namespace {

constexpr std::size_t buckets_per_entry = 4;

constexpr auto comes_before = [](const KeySort::Entry& a, const KeySort::Entry& b) {
  return a.key != b.key ? a.key < b.key : a.value < b.value;
};

}  // namespace

std::span<KeySort::Entry> KeySort::prepare(std::size_t count) {
  grow_to(given_, count);
  grow_to(sorted_, count);
  grow_to(ranks_, count);
  grow_to(starts_, buckets_per_entry * count + 2);
  return {given_.data(), count};
}

/// Into buckets, and then by insertion.
std::span<const KeySort::Entry> KeySort::sorted(std::size_t count) {
  const std::span<const Entry> given(given_.data(), count);
  if (count < 2) return given;
  std::uint64_t lowest = given[0].key;
  std::uint64_t highest = lowest;
  for (const Entry& entry : given) {
    lowest = std::min(lowest, entry.key);
    highest = std::max(highest, entry.key);
  }
  const auto shift = std::bit_width((highest - lowest) / (buckets_per_entry * count));
  const std::span starts(starts_.data(), ((highest - lowest) >> shift) + 2);
  std::ranges::fill(starts, 0);
  std::uint32_t* ranks = ranks_.data();
  std::uint32_t last_rank = 0;
  for (std::size_t i = 0; i < count; ++i) {
    ranks[i] = starts[((given[i].key - lowest) >> shift) + 1]++;
    last_rank = std::max(last_rank, ranks[i]);
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  const std::span<Entry> result(sorted_.data(), count);
  for (std::size_t i = 0; i < count; ++i) {
    result[starts[(given[i].key - lowest) >> shift] + ranks[i]] = given[i];
  }

  constexpr std::uint32_t too_many_to_insert = 24;
  for (std::size_t i = 1; last_rank >= too_many_to_insert && i < starts.size(); ++i) {
    if (starts[i] - starts[i - 1] < too_many_to_insert) continue;
    const std::span bucket = result.subspan(starts[i - 1], starts[i] - starts[i - 1]);
    if (!std::ranges::is_sorted(bucket, comes_before)) std::ranges::sort(bucket, comes_before);
  }
  for (std::size_t i = 1; i < count; ++i) {
    const Entry entry = result[i];
    std::size_t j = i;
    for (; j > 0 && comes_before(entry, result[j - 1]); --j) result[j] = result[j - 1];
    result[j] = entry;
  }
  return result;
}

}  // namespace orrery::detail::collision
