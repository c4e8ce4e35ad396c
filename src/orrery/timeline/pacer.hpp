// From real time to ticks: the fixed step, in whole numbers, so that it never drifts.
#pragma once

#include <chrono>
#include <cstdint>

namespace orrery {

class Pacer {
 public:
  /// Time beyond this many steps a frame is dropped, so a slow game slows down and stays alive.
  static constexpr int most_steps = 5;
  /// The tempo is a power of two between these.
  static constexpr int slowest = -3;
  static constexpr int fastest = 2;

  explicit Pacer(std::uint32_t tick_rate) : rate_(tick_rate) {}

  /// How many steps are due after `elapsed`. Negative time gives steps backwards.
  int advance(std::chrono::nanoseconds elapsed);
  /// How far the picture is from the tick before the present one to the present one.
  [[nodiscard]] float fraction() const;
  /// Puts the picture on the present tick.
  void settle() { phase_ = whole_tick - 1; }

  /// Doubles the tempo `steps` times, or halves it.
  void change_tempo(int steps);
  [[nodiscard]] float tempo() const;

 private:
  static constexpr std::int64_t whole_tick = std::int64_t{1'000'000'000} << -slowest;

  std::int64_t rate_;
  std::int64_t phase_ = 0;
  int doublings_ = 0;
};

}  // namespace orrery
