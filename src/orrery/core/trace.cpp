#include <orrery/core/trace.hpp>

#include <fmt/format.h>

#include <chrono>
#include <deque>
#include <map>
#include <mutex>
#include <set>
#include <utility>

namespace orrery {
namespace {

struct RecordedZone {
  const std::string* name;
  int thread;
  std::int64_t start;  ///< nanoseconds
  std::int64_t end;
};

struct Trace {
  std::mutex mutex;
  std::set<std::string, std::less<>> names;
  std::deque<RecordedZone> zones;
  std::int64_t start = 0;
  int threads = 0;
  bool keeps_zones = false;
  bool keeps_laps = false;
  std::map<std::string, double, std::less<>> laps;

  void add(std::string_view name, double milliseconds) {
    if (!keeps_laps) return;
    auto known = laps.find(name);
    if (known == laps.end()) known = laps.emplace(name, 0).first;
    known->second += milliseconds;
  }
};

Trace& the_trace() {
  static Trace trace;
  return trace;
}

std::string json_escaped(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    const bool plain = static_cast<unsigned char>(letter) >= ' ' && letter != '"' && letter != '\\';
    escaped += plain ? std::string(1, letter) : fmt::format("\\u{:04x}", int{letter});
  }
  return escaped;
}

}  // namespace

std::atomic<bool> detail::tracing = false;

std::int64_t detail::trace_clock() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void detail::record_zone(std::string_view name, std::int64_t start) {
  constexpr std::size_t most_zones = 1'000'000;
  const std::int64_t end = trace_clock();
  Trace& trace = the_trace();
  const std::lock_guard lock(trace.mutex);
  trace.add(name, static_cast<double>(end - start) / 1e6);
  if (!trace.keeps_zones) return;
  thread_local const int thread = ++trace.threads;
  auto known = trace.names.find(name);
  if (known == trace.names.end()) known = trace.names.emplace(name).first;
  if (trace.zones.size() == most_zones) trace.zones.pop_front();
  trace.zones.push_back({&*known, thread, start, end});
}

void keep_laps(bool kept) {
  Trace& trace = the_trace();
  const std::lock_guard lock(trace.mutex);
  trace.keeps_laps = kept;
  detail::tracing = kept || trace.keeps_zones;
}

void add_lap(std::string_view name, double milliseconds) {
  const std::lock_guard lock(the_trace().mutex);
  the_trace().add(name, milliseconds);
}

std::vector<ZoneLap> take_laps() {
  const std::lock_guard lock(the_trace().mutex);
  std::vector<ZoneLap> laps;
  for (const auto& [name, milliseconds] : std::exchange(the_trace().laps, {}))
    laps.push_back({name, milliseconds});
  return laps;
}

void start_trace() {
  Trace& trace = the_trace();
  const std::lock_guard lock(trace.mutex);
  trace.zones.clear();
  trace.start = detail::trace_clock();
  detail::tracing = trace.keeps_zones = true;
}

std::string finish_trace() {
  Trace& trace = the_trace();
  const std::lock_guard lock(trace.mutex);
  trace.keeps_zones = false;
  detail::tracing = trace.keeps_laps;
  std::string json = R"({"traceEvents":[)";
  for (const RecordedZone& zone : trace.zones) {
    json += fmt::format(R"({}{{"name":"{}","ph":"X","pid":1,"tid":{},"ts":{:.3f},"dur":{:.3f}}})",
                        &zone == &trace.zones.front() ? "\n" : ",\n", json_escaped(*zone.name),
                        zone.thread, static_cast<double>(zone.start - trace.start) / 1000,
                        static_cast<double>(zone.end - zone.start) / 1000);
  }
  trace.zones.clear();
  return json + "\n]}\n";
}

}  // namespace orrery
