// The input of every tick so far.
#pragma once

#include <span>
#include <vector>

#include <orrery/contracts/time.hpp>
#include <orrery/input/input.hpp>

namespace orrery {

/// The input of a tick, which the ticks after it repeat until the next change.
struct InputChange {
  Tick tick = 0;
  Input input;
};

/// Only changes take memory, so a held key costs nothing.
class InputLog {
 public:
  InputLog() = default;
  /// Fails unless the changes are in rising order of tick, and before `length`.
  static Result<InputLog> from(std::vector<InputChange> changes, Tick length);

  /// The first tick that has no input yet.
  [[nodiscard]] Tick length() const { return length_; }
  [[nodiscard]] const Input& at(Tick tick) const;
  [[nodiscard]] const std::vector<InputChange>& changes() const { return changes_; }

  void append(const Input& input);
  /// Keeps the first `length` ticks.
  void truncate(Tick length);

 private:
  std::vector<InputChange> changes_;
  Tick length_ = 0;
};

}  // namespace orrery
