// How often each of many callers may do something.
#pragma once

#include <algorithm>
#include <unordered_map>

#include <orrery/server/detail/limits.hpp>

namespace orrery::server {

template <class Caller>
class Rates {
 public:
  /// After a rest, a caller may spend that time's worth at once.
  explicit Rates(std::uint32_t a_second, Clock::duration burst = std::chrono::seconds(2))
      : cost_(Clock::duration(std::chrono::seconds(1)) / std::max(a_second, 1U)), burst_(burst) {}

  bool allow(const Caller& caller, Clock::time_point now) {
    if (rested_.size() >= next_sweep_) {
      std::erase_if(rested_, [&](const auto& one) { return one.second <= now; });
      next_sweep_ = 2 * rested_.size() + 1024;
    }
    Clock::time_point& rested = rested_[caller];
    const Clock::time_point with_this = std::max(rested, now) + cost_;
    if (with_this - now > burst_) return false;
    rested = with_this;
    return true;
  }

 private:
  Clock::duration cost_;
  Clock::duration burst_;
  std::unordered_map<Caller, Clock::time_point> rested_;  ///< when each has its whole burst again
  std::size_t next_sweep_ = 0;
};

}  // namespace orrery::server
