// Which player has which gamepad, as pads come and go.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <orrery/input/device.hpp>

namespace orrery {

/// A pad has a seat, and the seats go to the players in turn. A pad that returns gets its seat
/// back, if that is free. Any other takes the seat of a player who never had a pad, or else of one
/// who has lost theirs, or else the next.
class PadSeats {
 public:
  /// The players who take a pad, in order. It may change with the stage: the seats stay.
  void give_to(std::vector<int> players) { players_ = std::move(players); }
  void note(const PadPlugged& event);
  /// Empty for a pad that was never plugged in, and when no player takes one.
  [[nodiscard]] std::optional<int> player_of(int pad) const;

 private:
  struct Known {
    std::string identity;
    int pad = 0;
    std::size_t seat = 0;
    bool plugged = true;
  };
  [[nodiscard]] std::size_t seat_for_newcomer() const;
  [[nodiscard]] bool is_taken(std::size_t seat) const;

  std::vector<Known> known_;  ///< in the order in which they were last plugged in
  std::vector<int> players_{0};
};

}  // namespace orrery
