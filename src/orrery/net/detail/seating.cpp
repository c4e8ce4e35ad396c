#include <orrery/net/detail/seating.hpp>

#include <tuple>

namespace orrery::net::detail {

void Seating::take(int seat, std::optional<std::uint64_t> origin, RealTime now) {
  seats_[static_cast<std::size_t>(seat)] = {true, false, origin, now};
}

void Seating::vacate(int seat, bool dropped) {
  Seat& one = seats_[static_cast<std::size_t>(seat)];
  one.taken = false;
  one.dropped = dropped;
}

std::optional<int> Seating::choose(const Applicant& applicant, RealTime now) const {
  std::optional<int> best;
  std::tuple<bool, bool, bool> best_rank;
  bool may_be_seated_still = false;
  for (int number = 0; number < static_cast<int>(seats_.size()); ++number) {
    const Seat& seat = seats_[static_cast<std::size_t>(number)];
    if (applicant.asks_for.value_or(number) != number) continue;
    const bool is_alike = seat.origin == applicant.origin;
    // Packets that were on their way may come a little after the newcomer's.
    const bool lived_on = seat.heard > applicant.came + suspicious;
    may_be_seated_still |= seat.taken && is_alike && !lived_on;
    if (seat.taken || (seat.dropped && lived_on && now < seat.heard + reserved_for)) continue;
    const std::tuple rank(is_alike && seat.dropped, is_alike, !seat.origin);
    if (best && rank <= best_rank) continue;
    best = number;
    best_rank = rank;
  }
  return may_be_seated_still && !std::get<0>(best_rank) ? std::nullopt : best;
}

}  // namespace orrery::net::detail
