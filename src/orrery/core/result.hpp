// The two ways to fail. What can be expected (a missing file, bad input) comes back as a Result.
// A misuse of the API calls `stop`. The engine throws no exceptions.
#pragma once

#include <fmt/core.h>

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace orrery {

/// What kind of thing went wrong, for code and tests to tell errors apart.
enum class ErrorCode {
  not_found,     ///< no such file, or nothing of that name
  malformed,     ///< the input breaks its format's rules, or is cut short
  too_large,     ///< the input is beyond a stated limit
  unsupported,   ///< valid, but not something the engine handles
  cannot_write,  ///< a file could not be written
  unavailable,   ///< no display, driver or device
  fault,         ///< the game or the engine is wrong, not the input
};

/// Where in a file. Lines and columns count from 1; 0 means unknown.
struct Place {
  std::string file;
  int line = 0;
  int column = 0;
};

struct Error {
  ErrorCode code = ErrorCode::fault;
  std::string message;  ///< the cause, and the fix where one is known
  Place place;

  /// "file:line:column: message", without the parts that are unknown.
  [[nodiscard]] std::string text() const;
  /// What a program exits with: 2 for bad input, 1 for a fault.
  [[nodiscard]] int exit_status() const;
};

namespace detail {
[[noreturn]] void stop_with(fmt::string_view format, fmt::format_args arguments);

/// An Error or none, in one pointer. Its work is not inline, since every ORRERY_TRY would hold a
/// copy of that, which makes a build long.
class Failure {
 public:
  Failure() = default;
  explicit Failure(const Error& error);
  Failure(const Failure& other) noexcept : error_(other ? copy_of(*other.error_) : nullptr) {}
  Failure& operator=(const Failure& other) noexcept;
  ~Failure() {
    if (error_ != nullptr) destroy();
  }

  explicit operator bool() const { return error_ != nullptr; }
  /// It stops if there is none.
  [[nodiscard]] const Error& error() const;
  [[noreturn]] void stop_with_it() const;

 private:
  static const Error* copy_of(const Error& error);
  void destroy() noexcept;

  const Error* error_ = nullptr;
};
}  // namespace detail

/// Prints the message and ends the process with status 1, in every kind of build.
template <class... Arguments>
[[noreturn, gnu::cold, gnu::noinline]] void stop(fmt::format_string<Arguments...> format,
                                                 Arguments&&... arguments) {
  detail::stop_with(format, fmt::make_format_args(arguments...));
}

/// For the engine. While it lives, `stop` calls the function before it ends the process, to save
/// what can be saved. Other threads may still be running then. There is one at a time.
class LastWords {
 public:
  explicit LastWords(std::function<void()> function);
  LastWords(const LastWords&) = delete;
  LastWords& operator=(const LastWords&) = delete;
  ~LastWords();
};

/// A value or the Error that prevented it. Asking a failure for its value stops with the error.
template <class T = void>
class [[nodiscard]] Result {
 public:
  template <class From = T>
    requires std::is_convertible_v<From&&, T>
  Result(From&& value) : value_(std::in_place, std::forward<From>(value)) {}
  Result(const Error& error) : failure_(error) {}

  explicit operator bool() const { return !failure_; }
  [[nodiscard]] const Error& error() const { return failure_.error(); }

  T& value() & { return *checked(*this); }
  const T& value() const& { return *checked(*this); }
  T value() && { return std::move(*checked(*this)); }
  T& operator*() & { return value(); }
  const T& operator*() const& { return value(); }
  T operator*() && { return std::move(value()); }
  T* operator->() { return &value(); }
  const T* operator->() const { return &value(); }

 private:
  static auto* checked(auto& self) {
    if (!self.value_) self.failure_.stop_with_it();
    return &*self.value_;
  }
  std::optional<T> value_;
  detail::Failure failure_;
};

template <>
class [[nodiscard]] Result<void> {
 public:
  Result() = default;
  Result(const Error& error) : failure_(error) {}

  explicit operator bool() const { return !failure_; }
  [[nodiscard]] const Error& error() const { return failure_.error(); }
  void value() const {
    if (failure_) failure_.stop_with_it();
  }

 private:
  detail::Failure failure_;
};

}  // namespace orrery

#define ORRERY_JOIN_TOKENS(a, b) a##b
#define ORRERY_JOIN(a, b) ORRERY_JOIN_TOKENS(a, b)

/// Returns the error of a failed Result from the enclosing function.
#define ORRERY_TRY(...)                                                       \
  do {                                                                        \
    if (const auto& orrery_tried = (__VA_ARGS__); !orrery_tried) [[unlikely]] \
      return orrery_tried.error();                                            \
  } while (false)

/// The same, and otherwise moves the value: `ORRERY_TRY_ASSIGN(auto text, read_file(path));`
#define ORRERY_TRY_ASSIGN(target, ...)                       \
  auto ORRERY_JOIN(orrery_tried_, __LINE__) = (__VA_ARGS__); \
  if (!ORRERY_JOIN(orrery_tried_, __LINE__)) [[unlikely]]    \
    return ORRERY_JOIN(orrery_tried_, __LINE__).error();     \
  target = std::move(*ORRERY_JOIN(orrery_tried_, __LINE__))
