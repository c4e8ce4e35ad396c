#include <orrery/frame/detail/depth_sort.hpp>

#include <algorithm>
#include <utility>

#include <orrery/core/jobs.hpp>

namespace orrery::detail {

DepthSort::Survey DepthSort::survey(std::span<const std::uint32_t> keys) {
  surveys_.resize(pieces_);
  parallel_for(pieces_, [&](std::size_t piece) {
    Survey found;
    const std::size_t end = keys.size() * (piece + 1) / pieces_;
    for (std::size_t i = keys.size() * piece / pieces_; i < end; ++i) {
      const std::uint32_t present = keys[i] != no_key ? 1 : 0;
      found.in_all &= keys[i];
      found.in_any |= keys[i] & (0 - present);
      found.count += present;
    }
    surveys_[piece] = found;
  });
  Survey all;
  for (const Survey& part : surveys_) {
    all = {all.in_all & part.in_all, all.in_any | part.in_any, all.count + part.count};
  }
  return all;
}

/// A counting sort on one digit. It is stable, so the number of pieces leaves no trace.
void DepthSort::pass(std::size_t count, int shift, int bits, auto read, auto write) {
  const std::size_t digits = std::size_t{1} << bits;
  const std::size_t stride = std::max<std::size_t>(digits, 32);  // a cache line is one thread's
  places_.assign(pieces_ * stride, 0);
  const auto each_entry = [&](auto visit) {
    parallel_for(pieces_, [&](std::size_t piece) {
      // Copies, which the compiler knows that the stores leave alone.
      const auto read_here = read;
      const auto visit_here = visit;
      const int shift_here = shift;
      const std::size_t mask = digits - 1;
      std::uint32_t* places = &places_[piece * stride];
      const std::size_t end = count * (piece + 1) / pieces_;
      for (std::size_t i = count * piece / pieces_; i < end; ++i) {
        const Entry entry = read_here(i);
        if (entry.key != no_key) visit_here(places[entry.key >> shift_here & mask], entry);
      }
    });
  };
  each_entry([](std::uint32_t& place, Entry) { ++place; });
  std::uint32_t next = 0;
  for (std::size_t digit = 0; digit < digits; ++digit) {
    for (std::size_t piece = 0; piece < pieces_; ++piece) {
      next += std::exchange(places_[piece * stride + digit], next);
    }
  }
  each_entry([write](std::uint32_t& place, Entry entry) { write(place++, entry); });
}

std::span<const std::uint32_t> DepthSort::order(std::span<const std::uint32_t> keys) {
  constexpr std::size_t least_piece = 32768;
  pieces_ = std::clamp<std::size_t>(keys.size() / least_piece, 1, available_threads());
  const Survey found = survey(keys);
  if (found.count == 0) return {};
  if (order_.size() < found.count) order_.resize(found.count);

  const std::uint32_t varying = found.in_any ^ found.in_all;
  int shift = varying == 0 ? 0 : std::countr_zero(varying);
  const int width = static_cast<int>(std::bit_width(varying >> shift));
  const int widest_digit = found.count < 1024 ? 8 : 12;
  const int passes = std::max((width + widest_digit - 1) / widest_digit, 1);
  const int bits = (width + passes - 1) / passes;

  const auto from_keys = [from = keys.data()](std::size_t i) {
    return Entry{from[i], static_cast<std::uint32_t>(i)};
  };
  const auto to_order = [into = order_.data()](std::uint32_t at, Entry entry) {
    into[at] = entry.index;
  };
  if (passes == 1) {
    pass(keys.size(), shift, bits, from_keys, to_order);
    return {order_.data(), found.count};
  }
  for (std::vector<Entry>& entries : entries_) {
    if (entries.size() < found.count) entries.resize(found.count);
  }
  for (int done = 0; done < passes; ++done, shift += bits) {
    const auto from_entries = [from = entries_[0].data()](std::size_t i) { return from[i]; };
    const auto to_entries = [into = entries_[1].data()](std::uint32_t at, Entry entry) {
      into[at] = entry;
    };
    if (done == 0) {
      pass(keys.size(), shift, bits, from_keys, to_entries);
    } else if (done < passes - 1) {
      pass(found.count, shift, bits, from_entries, to_entries);
    } else {
      pass(found.count, shift, bits, from_entries, to_order);
    }
    std::swap(entries_[0], entries_[1]);
  }
  return {order_.data(), found.count};
}

}  // namespace orrery::detail
