// Messages for the person running a game. They go to standard error, one line each.
#pragma once

#include <fmt/core.h>

#include <optional>
#include <string>

namespace orrery {

namespace detail {
void log_line(fmt::string_view format, fmt::format_args arguments, bool once);

/// `notify_once` prints each text once more.
void forget_notices();

/// While it lives, `notify` prints nothing. They may be nested.
class LogCapture {
 public:
  LogCapture();
  LogCapture(const LogCapture&) = delete;
  LogCapture& operator=(const LogCapture&) = delete;
  ~LogCapture();

  [[nodiscard]] const std::optional<std::string>& first_line() const { return first_line_; }

 private:
  friend void log_line(fmt::string_view format, fmt::format_args arguments, bool once);
  LogCapture* outer_;
  mutable std::optional<std::string> first_line_;
};
}  // namespace detail

template <class... Arguments>
void notify(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  detail::log_line(format, fmt::make_format_args(arguments...), false);
}

/// For what would otherwise repeat every frame: the same text is printed only the first time.
template <class... Arguments>
void notify_once(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  detail::log_line(format, fmt::make_format_args(arguments...), true);
}

}  // namespace orrery
