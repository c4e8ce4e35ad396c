// A length of time in a sentence: `3s`, `0.5s`, `200ms` or `ticks(2)`.
#pragma once

#include <orrery/rules/detail/sentences.hpp>

namespace orrery::language {

// NOLINTNEXTLINE(google-build-using-namespace)
using namespace std::chrono_literals;

/// It must be more than nothing. It counts as the nearest whole number of ticks, and at least one.
class Interval {
 public:
  template <class Count, class Unit>
  Interval(std::chrono::duration<Count, Unit> duration) {
    if constexpr (std::is_integral_v<Count> && std::ratio_less_equal_v<Unit, std::milli>) {
      span_.duration = std::chrono::duration_cast<Duration>(duration);
    } else {
      span_.duration = of_seconds(static_cast<double>(duration.count()) * Unit::num / Unit::den);
    }
  }
  explicit Interval(detail::rules::TimeSpan span) : span_(span) {}

  [[nodiscard]] const detail::rules::TimeSpan& span() const { return span_; }

 private:
  static Duration of_seconds(double seconds);

  detail::rules::TimeSpan span_;
};

inline Interval ticks(std::int64_t count) { return Interval({.ticks = count}); }

}  // namespace orrery::language
