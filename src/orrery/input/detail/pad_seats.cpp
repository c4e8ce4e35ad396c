#include <orrery/input/detail/pad_seats.hpp>

#include <algorithm>

namespace orrery {

void PadSeats::note(const PadPlugged& event) {
  const auto present = std::ranges::find_if(
      known_, [&](const Known& one) { return one.plugged && one.pad == event.pad; });
  if (present != known_.end()) {
    present->plugged = event.plugged;
    return;
  }
  if (!event.plugged) return;
  // Nothing tells identical pads apart, so of several that are away, the first seat is filled.
  auto returning = known_.end();
  for (auto one = known_.begin(); one != known_.end(); ++one) {
    if (one->plugged || one->identity != event.identity) continue;
    if (returning == known_.end() || one->seat < returning->seat) returning = one;
  }
  const bool has_seat = returning != known_.end() && !is_taken(returning->seat);
  const std::size_t seat = has_seat ? returning->seat : seat_for_newcomer();
  if (returning != known_.end()) known_.erase(returning);
  known_.push_back({event.identity, event.pad, seat});
}

std::size_t PadSeats::seat_for_newcomer() const {
  for (std::size_t seat = 0; seat < players_.size(); ++seat) {
    if (std::ranges::count(known_, seat, &Known::seat) == 0) return seat;
  }
  for (std::size_t seat = 0;; ++seat) {
    if (!is_taken(seat)) return seat;
  }
}

bool PadSeats::is_taken(std::size_t seat) const {
  return std::ranges::any_of(known_,
                             [&](const Known& one) { return one.plugged && one.seat == seat; });
}

std::optional<int> PadSeats::player_of(int pad) const {
  const auto found = std::ranges::find(known_.rbegin(), known_.rend(), pad, &Known::pad);
  if (found == known_.rend() || players_.empty()) return std::nullopt;
  return players_[found->seat % players_.size()];
}

}  // namespace orrery
