// Profiling zones, written as a trace that ui.perfetto.dev opens. A zone costs one load while no
// trace is being taken.
#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <string_view>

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

/// Starts to keep zones from all threads. Only the latest million are kept.
void start_trace();
/// Stops, and gives the zones in the Trace Event format (JSON).
std::string finish_trace();

}  // namespace orrery
