// One tick's input: all that enters the simulation from outside. Keys, scripts, replays and bots
// all produce it. It holds names and text only, so it outlives the code that it was recorded with.
#pragma once

#include <compare>
#include <string>
#include <string_view>
#include <vector>

namespace orrery {

/// The amount of an action that a key gives, or a stick at its rim.
inline constexpr int full_amount = 100;

/// In a stage whose controls list it, this action is held for each player who is in an online
/// match.
inline constexpr const char* online_action = "online";

/// An action that a player holds during a tick.
struct HeldAction {
  std::string action;
  int player = 0;
  /// Counts as a press even if the last tick held it too. A first press needs no mark.
  bool again = false;
  int amount = full_amount;  ///< how far a stick or trigger is pushed, from 1 to 100

  friend auto operator<=>(const HeldAction&, const HeldAction&) = default;
};

/// For the engine.
inline constexpr std::string_view local_prefix = "local ";

/// A typed command, encoded. Make one with `command` from rules/commands.hpp.
struct EncodedCommand {
  std::string type;  ///< its stored name
  std::string json;
  int player = 0;

  /// Its type has `static constexpr bool local = true`: it is for scenes, and never in an Input.
  [[nodiscard]] bool local() const { return type.starts_with(local_prefix); }
  friend bool operator==(const EncodedCommand&, const EncodedCommand&) = default;
};

/// `game.step({.held = {{"right"}, {"jump"}}})`
struct Input {
  std::vector<HeldAction> held;          ///< their order does not matter
  std::vector<EncodedCommand> commands;  ///< delivered in this order

  /// The input of the next tick if nothing changes: no commands, and no fresh presses.
  [[nodiscard]] Input held_on() const {
    Input next{held};
    for (HeldAction& action : next.held) action.again = false;
    return next;
  }

  friend bool operator==(const Input&, const Input&) = default;
};

}  // namespace orrery
