// Whom a window is for, as painters see it: `painting.shared<OnlineSeat>()`.
#pragma once

namespace orrery {

struct OnlineSeat {
  bool online = false;  ///< in a match, where nothing is rewound or loaded
  /// The feeds show a player's side, but nobody here is that player.
  bool watching = false;
};

}  // namespace orrery
