// What decides whether two programs simulate alike: their source and their types, and not their
// binaries, which differ by compiler and platform.
#pragma once

#include <string>

#include <orrery/game/running_game.hpp>

namespace orrery {

struct Identity {
  std::string engine;  ///< a hash of the engine's simulation source
  /// A hash of the game's source, without the files named paint.* or paint_*. It is empty in a
  /// program that orrery_game did not make, and then matches any.
  std::string game;
  std::uint64_t schema = 0;  ///< a hash of the types that the stage's systems take

  static Identity of(const RunningGame& game);
  /// "the engine", "the game's code" and "the game's types", as far as they differ.
  [[nodiscard]] std::vector<std::string> differences(const Identity& other) const;
};

namespace detail {
/// The `main` that orrery_game writes calls this.
void set_game_source_hash(const char* hash);
}  // namespace detail

}  // namespace orrery
