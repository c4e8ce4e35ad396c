// Profiling zones, written as a trace that ui.perfetto.dev opens, or summed by name as laps. A zone
// costs one load while neither is wanted.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace orrery {

namespace detail {
extern std::atomic<bool> tracing;
std::int64_t trace_clock();
void record_zone(std::string_view name, std::int64_t start);
}  // namespace detail

/// Times its own life: `const ProfileZone zone("collision.pairs");`. The name must outlive the
/// zone.
class ProfileZone {
 public:
  explicit ProfileZone(std::string_view name)
      : name_(name),
        start_(detail::tracing.load(std::memory_order_relaxed) ? detail::trace_clock() : -1) {}
  ProfileZone(const ProfileZone&) = delete;
  ProfileZone& operator=(const ProfileZone&) = delete;
  ~ProfileZone() {
    if (start_ >= 0) detail::record_zone(name_, start_);
  }

 private:
  std::string_view name_;
  std::int64_t start_;
};

/// Zones that follow one another: `ZoneLaps laps("sky"); ...; laps.next("trees");`
class ZoneLaps {
 public:
  explicit ZoneLaps(std::string_view first) { next(first); }
  void next(std::string_view name) { zone_.emplace(name); }

 private:
  std::optional<ProfileZone> zone_;
};

struct ZoneLap {
  std::string name;
  double milliseconds = 0;
};

/// Whether zones are summed, for `take_laps`.
void keep_laps(bool kept);
/// For time that passed elsewhere, such as on a graphics device.
void add_lap(std::string_view name, double milliseconds);
/// The sums since the last call, in order of name.
std::vector<ZoneLap> take_laps();

/// Starts to keep zones from all threads. Only the latest million are kept.
void start_trace();
/// Stops, and gives the zones in the Trace Event format (JSON).
std::string finish_trace();

}  // namespace orrery
