// The checks behind --check: whether a game keeps the laws that rewind, replays and saves rest on.
// Each plays the game in some unusual way, and compares every system of every tick with a plain
// run. For a game's own tests, see gtest.hpp.
#pragma once

#include <array>

#include <orrery/game/running_game.hpp>
#include <orrery/saves/difference.hpp>
#include <orrery/timeline/input_log.hpp>

namespace orrery {

enum class Check {
  runs,              ///< to the end, without an error; every other check includes it
  deterministic,     ///< other runs, processes, thread counts and vector widths agree
  causal,            ///< input changes nothing before its tick
  order_free,        ///< ticks visited in any order agree
  isolated,          ///< two Worlds in turn do not disturb each other
  silent_backwards,  ///< going back causes nothing outside, and going on again gives the same cues
  rollback,          ///< each tick, rolled back and repeated, agrees
  save_and_load,     ///< a save, loaded into fresh plugins, has the same future
  caches,            ///< dropping them at random ticks changes nothing
  no_nan,            ///< the state never holds one
};

inline constexpr std::array all_checks{Check::runs,     Check::deterministic,
                                       Check::causal,   Check::order_free,
                                       Check::isolated, Check::silent_backwards,
                                       Check::rollback, Check::save_and_load,
                                       Check::caches,   Check::no_nan};

/// "order-free" and so on.
std::string_view name_of(Check check);

class FreshProcess;

struct CheckSettings {
  Tick ticks = 300;  ///< from the start
  StartSettings start;
  /// Begin here, and not with the spawn section. `start` must be that of the game it came from.
  std::optional<GameState> from;
  /// Empty for none. It is called once for each tick, in order.
  std::function<Input(Tick)> input;
  /// Do it all again under random actions and commands.
  bool random_input = true;
  std::uint64_t random_seed = 1;
  /// Wait up to a second before one run, so that a game that reads `time` comes out differently.
  bool wait_for_clock = true;
  /// Each plain run is recorded here as it goes, so a failure or a crash leaves its replay.
  std::filesystem::path record;
  /// Gets the lines of the report as they come.
  std::function<void(const std::string&)> print;
  /// Unless given, it is made as the checks begin. One from before any game ran finds more.
  std::shared_ptr<const FreshProcess> fresh_process;
};

struct CheckFailure {
  /// The first that came out wrong, as Time gives it to systems. Empty if the spawn section did.
  std::optional<Tick> tick;
  std::string system;  ///< empty if no system did it
  /// The first value is the plain run's. For a NaN, it is the value before.
  std::optional<Difference> difference;
  std::string how;     ///< such as "on 4 threads"
  std::string advice;  ///< the likely cause, or the error that stopped the game
  InputLog input;      ///< that led to it

  [[nodiscard]] std::string text() const;
};

struct CheckOutcome {
  Check check = Check::runs;
  bool under_random_input = false;
  std::optional<CheckFailure> failure;

  /// One line if it passed.
  [[nodiscard]] std::string text() const;
};

struct CheckReport {
  /// After a failure of `runs` or `deterministic` there are no more, since all would fail. After
  /// any other, there are none under random input.
  std::vector<CheckOutcome> outcomes;

  /// Null if all passed.
  [[nodiscard]] const CheckOutcome* first_failure() const;
  [[nodiscard]] std::string text() const;
};

/// Fails only if the game cannot start. It changes the choice of `set_simd` while it runs, so no
/// other game may be running.
Result<CheckReport> run_checks(const Game& game, const CheckSettings& settings = {},
                               std::span<const Check> checks = all_checks);

}  // namespace orrery
