#include <orrery/core/result.hpp>

#include <cstdio>
#include <cstdlib>
#include <mutex>

namespace orrery {
namespace {

std::function<void()>& last_words() {
  static std::function<void()> function;
  return function;
}

}  // namespace

LastWords::LastWords(std::function<void()> function) { last_words() = std::move(function); }
LastWords::~LastWords() { last_words() = nullptr; }

std::string Error::text() const {
  std::string where = place.file;
  if (place.line > 0) where += fmt::format(":{}", place.line);
  if (place.line > 0 && place.column > 0) where += fmt::format(":{}", place.column);
  return where.empty() ? message : fmt::format("{}: {}", where, message);
}

int Error::exit_status() const {
  return code == ErrorCode::fault || code == ErrorCode::unavailable ? 1 : 2;
}

detail::Failure::Failure(const Error& error) : error_(copy_of(error)) {}

detail::Failure& detail::Failure::operator=(const Failure& other) noexcept {
  if (this != &other) delete std::exchange(error_, other ? copy_of(*other.error_) : nullptr);
  return *this;
}

const Error& detail::Failure::error() const {
  if (error_ == nullptr) stop("error() was asked of a Result that succeeded");
  return *error_;
}

void detail::Failure::stop_with_it() const { stop("{}", error().text()); }
const Error* detail::Failure::copy_of(const Error& error) { return new Error(error); }
void detail::Failure::destroy() noexcept { delete error_; }

void detail::stop_with(fmt::string_view format, fmt::format_args arguments) {
  // A second thread that stops waits here for the end.
  static std::recursive_mutex stopping;
  stopping.lock();
  std::fflush(stdout);
  std::fputs(fmt::format("orrery: {}\n", fmt::vformat(format, arguments)).c_str(), stderr);
  if (const auto words = std::exchange(last_words(), nullptr)) words();
  // Other threads may be in mid-tick, so static destructors must not run.
  std::_Exit(1);
}

}  // namespace orrery
