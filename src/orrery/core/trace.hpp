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

/// Times its own life: `const Zone zone("collision.pairs");`. The name must outlive the zone.
class Zone {
 public:
  explicit Zone(std::string_view name)
      : name_(name),
        start_(detail::tracing.load(std::memory_order_relaxed) ? detail::trace_clock() : -1) {}
  Zone(const Zone&) = delete;
  Zone& operator=(const Zone&) = delete;
  ~Zone() {
    if (start_ >= 0) detail::record_zone(name_, start_);
  }

 private:
  std::string_view name_;
  std::int64_t start_;
};

/// Zones that follow one another: `Laps laps("sky"); ...; laps.next("trees");`
class Laps {
 public:
  explicit Laps(std::string_view first) { next(first); }
  void next(std::string_view name) { zone_.emplace(name); }

 private:
  std::optional<Zone> zone_;
};

struct Lap {
  std::string name;
  double milliseconds = 0;
};

/// Whether zones are summed, for `take_laps`.
void keep_laps(bool kept);
/// For time that passed elsewhere, such as on a graphics device.
void add_lap(std::string_view name, double milliseconds);
/// The sums since the last call, in order of name.
std::vector<Lap> take_laps();

/// Starts to keep zones from all threads. Only the latest million are kept.
void start_trace();
/// Stops, and gives the zones in the Trace Event format (JSON).
std::string finish_trace();

}  // namespace orrery
