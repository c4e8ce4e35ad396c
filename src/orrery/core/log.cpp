#include <orrery/core/log.hpp>

#include <cstdio>
#include <mutex>
#include <set>
#include <string>
#include <utility>

namespace orrery {
namespace {
detail::LogCapture* log_capture = nullptr;
}

detail::LogCapture::LogCapture() : outer_(std::exchange(log_capture, this)) {}
detail::LogCapture::~LogCapture() { log_capture = outer_; }

void detail::log_line(fmt::string_view format, fmt::format_args arguments, bool once) {
  static std::mutex mutex;
  static std::set<std::string> said;
  const std::string line = fmt::vformat(format, arguments) + "\n";
  const std::lock_guard lock(mutex);
  if (!once && log_capture != nullptr) {
    if (!log_capture->first_line_) log_capture->first_line_ = line.substr(0, line.size() - 1);
    return;
  }
  if (!once || said.insert(line).second) std::fputs(line.c_str(), stderr);
}

}  // namespace orrery
