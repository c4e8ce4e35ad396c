// A program that this one runs beside itself, on Linux. No shell reads its arguments.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <orrery/core/result.hpp>

namespace orrery {

class Child {
 public:
  enum class Heard { nothing, errors, everything };

  /// What is not heard goes where this program's output does. With `everything`, it speaks English.
  Child(const std::vector<std::string>& arguments, Heard heard);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  /// Asks it to end, and waits. It is asked to end too if this program is killed.
  ~Child();

  /// What it has printed since the last call.
  std::string take_output();
  /// Once it has ended: its exit status, or minus the signal that ended it.
  std::optional<int> status();
  /// Makes it crash. False, and it is left alone, if a debugger or the user has stopped it.
  [[nodiscard]] bool abort() const;

 private:
  int id_ = -1;
  int output_ = -1;
  std::optional<int> status_;
};

}  // namespace orrery
