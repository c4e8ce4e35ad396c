// The saves that a menu can offer: `painting.shared<SavedGames>()`.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace orrery {

struct SavedGames {
  struct Save {
    std::string slot;  ///< for ContinueGame
    std::string stage;
    double seconds = 0;        ///< of game time
    std::int64_t written = 0;  ///< seconds since 1970, in UTC
  };
  std::vector<Save> all;  ///< the newest first, without damaged ones
};

}  // namespace orrery
