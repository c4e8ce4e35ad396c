// Keeps key and pointer events, which come at any time, for the next tick's input.
#pragma once

#include <variant>

#include <orrery/game/running_game.hpp>
#include <orrery/input/recorded_events.hpp>

namespace orrery {

class DeviceLog {
 public:
  void add(KeyEvent event);
  void add(PointerEvent event);
  /// For when no release would arrive.
  void release_all();
  /// Forgets all but the releases, without which a game would take a key for stuck.
  void discard_presses();

  /// Those that the stage reads.
  [[nodiscard]] std::vector<EncodedCommand> commands_for(const RunningGame& game) const;
  /// Whether the stage reads any of them, other than a move of the pointer.
  [[nodiscard]] bool has_presses_for(const RunningGame& game) const;
  void clear() { events_.clear(); }

 private:
  using Event = std::variant<KeyEvent, PointerEvent>;

  std::vector<Event> events_;
  std::vector<Event> down_;  ///< the presses that no release has followed
};

}  // namespace orrery
