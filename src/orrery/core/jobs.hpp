// Threads. `parallel_for` spreads work over the Workers that the calling code runs under, and is a
// plain loop elsewhere. A result must never depend on which thread ran what: cut work into pieces
// of a fixed size, and join their outputs in order.
#pragma once

#include <cstddef>
#include <memory>

#include <orrery/core/function_ref.hpp>

namespace orrery {

class Workers {
 public:
  static constexpr int most_threads = 256;

  /// The caller's thread counts as one. Zero means one for each core.
  explicit Workers(int threads = 0);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers();

  [[nodiscard]] int threads() const { return threads_; }
  /// Calls `work` with these threads at its service, and with standard floating point on all.
  void run(FunctionRef<void()> work);

 private:
  struct Arena;
  int threads_;
  std::unique_ptr<Arena> arena_;
};

/// Calls `work` once for each number in [0, count), in any order, and waits for all.
void parallel_for(std::size_t count, FunctionRef<void(std::size_t)> work);

/// How many threads a `parallel_for` here could use.
int available_threads();

/// For the engine. While it lives, this thread rounds to nearest and keeps denormal numbers,
/// whatever an audio or graphics library has set.
class StandardFloats {
 public:
  StandardFloats();
  StandardFloats(const StandardFloats&) = delete;
  StandardFloats& operator=(const StandardFloats&) = delete;
  ~StandardFloats();

 private:
  std::size_t saved_;
};

}  // namespace orrery
