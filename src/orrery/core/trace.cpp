#include <orrery/core/trace.hpp>

#include <fmt/format.h>

#include <chrono>
#include <deque>
#include <mutex>
#include <set>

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
  thread_local const int thread = ++trace.threads;
  auto known = trace.names.find(name);
  if (known == trace.names.end()) known = trace.names.emplace(name).first;
  if (trace.zones.size() == most_zones) trace.zones.pop_front();
  trace.zones.push_back({&*known, thread, start, end});
}

void start_trace() {
  Trace& trace = the_trace();
  const std::lock_guard lock(trace.mutex);
  trace.zones.clear();
  trace.start = detail::trace_clock();
  detail::tracing = true;
}

std::string finish_trace() {
  detail::tracing = false;
  Trace& trace = the_trace();
  const std::lock_guard lock(trace.mutex);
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
