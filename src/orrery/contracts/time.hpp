// Time in the simulation: whole ticks at a fixed rate, never a sum of floats.
#pragma once

#include <chrono>
#include <cstdint>

#include <orrery/core/type_of.hpp>
#include <orrery/ecs/parameters.hpp>
#include <orrery/ecs/system.hpp>

namespace orrery {

using Tick = std::uint64_t;

/// The game's clock, which starts with the game and lasts 292 years. Read it with `Time::now`.
struct GameClock {
  using duration = std::chrono::duration<std::int64_t, std::nano>;
  using rep = duration::rep;
  using period = duration::period;
  using time_point = std::chrono::time_point<GameClock>;
};
using Duration = GameClock::duration;
using TimePoint = GameClock::time_point;

/// A resource, and a system parameter as it stands: `void burn(Time time, ...)`.
struct Time {
  /// Steps finished since the game began, across all stages. The first step sees 0.
  Tick tick = 0;
  std::uint32_t rate = 60;  ///< ticks a second

  /// The seconds in a tick.
  [[nodiscard]] constexpr float dt() const { return 1 / static_cast<float>(rate); }
  [[nodiscard]] constexpr double seconds() const { return static_cast<double>(tick) / rate; }
  /// When this tick began, rounded down to a nanosecond. The rounding never adds up: at a rate of
  /// 60, `now() + 50ms` is exactly the `now()` of three ticks later.
  [[nodiscard]] constexpr TimePoint now() const {
    constexpr Tick second = GameClock::period::den;
    const Tick count = tick / rate * second + tick % rate * second / rate;
    return TimePoint(Duration(static_cast<Duration::rep>(count)));
  }
  /// The nearest whole number of ticks, for a deadline: `time.tick + time.ticks_in(0.5F)`.
  /// It is at most 2^62, so an infinite duration is a deadline that never comes.
  [[nodiscard]] constexpr Tick ticks_in(float duration) const {
    // Processors disagree on what a number becomes when it is too large for an integer.
    const double halves = 2.0 * duration * rate;
    return halves > 0 ? (static_cast<Tick>(halves < 0x1p63 ? halves : 0x1p63) + 1) / 2 : 0;
  }
  /// Likewise, and 0 for a negative duration.
  [[nodiscard]] constexpr Tick ticks_in(Duration duration) const {
    constexpr Tick second = GameClock::period::den;
    const auto count = static_cast<Tick>(duration.count() > 0 ? duration.count() : 0);
    return count / second * rate + (count % second * rate + second / 2) / second;
  }
};

/// A resource: when the current stage was entered.
struct StageEntry {
  Tick tick = 0;
};

/// A resource: the seed that the game was started with, as a key for `hash_random`.
struct Seed {
  std::uint64_t value = 0;
};

template <>
struct SourceOf<Time> {
  struct Source {
    explicit Source(Access& access) : time(access) {}
    [[nodiscard]] Time make(const SystemRun& run) const { return *time.make(run); }

    Resource<const Time>::Source time;
  };
};

extern template const Type& type_of<Seed>();
extern template const Type& type_of<Time>();

}  // namespace orrery
