// A copy of this process from before a game has run in it. The checks replay ticks there, which
// shows what only a static variable knows.
#pragma once

#include <orrery/game/running_game.hpp>
#include <orrery/timeline/input_log.hpp>

namespace orrery {

class FreshProcess {
 public:
  struct Request {
    struct Expected {
      std::uint64_t fingerprint = 0;
      std::vector<std::uint64_t> imprints;  ///< their hashes, in the step that leads to it
    };
    std::string save;         ///< of the first tick
    bool from_spawn = false;  ///< take only the seed, stage and options from it
    std::vector<InputChange> input;
    std::vector<Expected> ticks;  ///< the first, and each after it
  };

  /// Of the first tick whose fingerprint is another. All is empty if there is none.
  struct Reply {
    std::string save;
    std::optional<Tick> step;  ///< that led to it
    std::string error;         ///< that stopped the game

    // Of the first imprint of that step that is another.
    std::uint64_t imprint = 0;
    std::string system;
    std::string type;   ///< empty for the whole World
    std::string world;  ///< a save of it at that point
  };

  /// Forks now. Each `play` runs in a copy of that copy.
  FreshProcess(const Game& game, const std::filesystem::path& asset_folder);
  FreshProcess(const FreshProcess&) = delete;
  FreshProcess& operator=(const FreshProcess&) = delete;
  ~FreshProcess();

  /// Fails if the process dies.
  Result<Reply> play(const Request& request) const;

 private:
  int process_ = -1;
  int socket_ = -1;
};

}  // namespace orrery
