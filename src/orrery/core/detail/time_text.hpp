// Lengths of time as people write them, such as "1.5s", in exact arithmetic.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <orrery/core/type.hpp>

namespace orrery {

/// A number of units, as a fraction in its lowest terms.
struct TimeCount {
  bool negative = false;
  std::uint64_t numerator = 0;
  std::uint64_t denominator = 1;

  [[nodiscard]] double real() const;
  /// Its digits, unless it has a fractional part.
  [[nodiscard]] std::optional<std::string> whole() const;
};

/// Reads a decimal number and one of ns, us, ms, s, min, h and d, and counts that time in `unit`.
/// Nothing if it is no such text, or if its digits or the fraction need more than 64 bits.
std::optional<TimeCount> parse_time(std::string_view text, TimeUnit unit);

/// "1ms", or "1/60s" for a unit without a symbol.
std::string time_unit_text(TimeUnit unit);

}  // namespace orrery
