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

  /// The changes that give ticks [from, to) their input, beginning with one at `from`.
  [[nodiscard]] std::vector<InputChange> slice(Tick from, Tick to) const;
  /// The first tick at which the two differ, or at which one ends.
  [[nodiscard]] Tick agrees_until(const InputLog& other) const;

  /// For that many ticks.
  void append(const Input& input, Tick ticks = 1);
  /// Appends a slice that begins at `length()`, as far as the tick `to`.
  void append(std::span<const InputChange> slice, Tick to);
  /// Keeps the first `length` ticks.
  void truncate(Tick length);

 private:
  std::vector<InputChange> changes_;
  Tick length_ = 0;
};

}  // namespace orrery
