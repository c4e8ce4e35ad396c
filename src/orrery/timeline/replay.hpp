// A replay file: how a game was started, and all its input. It is JSON.
#pragma once

#include <filesystem>

#include <orrery/timeline/input_log.hpp>

namespace orrery {

struct Replay {
  std::string game;  ///< its title
  std::uint64_t seed = 0;
  std::string stage;    ///< the first
  std::string options;  ///< as JSON; empty if the game has none
  InputLog input;
  /// Of the last tick. Empty when play ended in a fault.
  std::optional<std::uint64_t> fingerprint;
};

Result<> save_replay(const std::filesystem::path& path, const Replay& replay);
/// A file may have up to 64 MiB.
Result<Replay> load_replay(const std::filesystem::path& path);

}  // namespace orrery
