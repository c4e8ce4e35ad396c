#include <orrery/core/log.hpp>

#include <cstdio>
#include <mutex>
#include <set>
#include <string>
#include <utility>

namespace orrery {
namespace {
detail::LogCapture* log_capture = nullptr;

struct Notices {
  std::mutex mutex;
  std::set<std::string> said;
};

Notices& notices() {
  static Notices all;
  return all;
}

}  // namespace

void detail::forget_notices() {
  const std::lock_guard lock(notices().mutex);
  notices().said.clear();
}

detail::LogCapture::LogCapture() : outer_(std::exchange(log_capture, this)) {}
detail::LogCapture::~LogCapture() { log_capture = outer_; }

void detail::log_line(fmt::string_view format, fmt::format_args arguments, bool once) {
  auto& [mutex, said] = notices();
  const std::string line = fmt::vformat(format, arguments) + "\n";
  const std::lock_guard lock(mutex);
  if (!once && log_capture != nullptr) {
    if (!log_capture->first_line_) log_capture->first_line_ = line.substr(0, line.size() - 1);
    return;
  }
  if (!once || said.insert(line).second) std::fputs(line.c_str(), stderr);
}

}  // namespace orrery
