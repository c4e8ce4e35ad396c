#include <orrery/core/log.hpp>

#include <cstdio>
#include <mutex>
#include <set>
#include <string>

namespace orrery {

void detail::log_line(fmt::string_view format, fmt::format_args arguments, bool once) {
  static std::mutex mutex;
  static std::set<std::string> said;
  const std::string line = fmt::vformat(format, arguments) + "\n";
  const std::lock_guard lock(mutex);
  if (!once || said.insert(line).second) std::fputs(line.c_str(), stderr);
}

}  // namespace orrery
