// From real time to ticks: the fixed step, in whole numbers, so that it never drifts.
#pragma once

#include <chrono>
#include <cstdint>

namespace orrery {

class Pacer {
 public:
  /// Time beyond this many steps a frame is dropped, so a slow game slows down and stays alive.
  /// It grows with a tempo above 4.
  static constexpr int most_steps = 5;
  /// The fastest that time may run, either way. It is kept in steps of one part in this, too.
  static constexpr int fastest = 1000;

  explicit Pacer(std::uint32_t tick_rate) : rate_(tick_rate) {}

  /// How many steps are due after `elapsed`. Negative time gives steps backwards.
  int advance(std::chrono::nanoseconds elapsed);
  /// How far the picture is from the tick before the present one to the present one.
  [[nodiscard]] float fraction() const;
  /// Puts the picture on the present tick.
  void settle() { phase_ = whole_tick - 1; }
  /// Puts the picture on the tick before, so that the latest step is shown whole.
  void restart() { phase_ = 0; }

  /// Game seconds for each real one. Below zero, time runs backwards.
  void set_tempo(double tempo);
  [[nodiscard]] float tempo() const;

 private:
  static constexpr std::int64_t whole_tick = std::int64_t{1'000'000'000} * fastest;

  std::int64_t rate_;
  std::int64_t phase_ = 0;
  std::int64_t tempo_ = fastest;  ///< in thousandths
};

}  // namespace orrery
