// Which guest gets which seat, so that one who comes back is the player that they were.
#pragma once

#include <vector>

#include <orrery/net/wire.hpp>

namespace orrery::net::detail {

class Seating {
 public:
  /// For this long, the seat of one who was dropped goes to nobody who was there already.
  static constexpr RealTime reserved_for = std::chrono::seconds(30);
  /// A guest who is heard this long after a newcomer has come is not that newcomer's last run.
  static constexpr RealTime suspicious = std::chrono::milliseconds(500);

  struct Applicant {
    std::optional<int> asks_for;
    std::uint64_t origin = 0;
    RealTime came{};
  };

  explicit Seating(int seats) : seats_(static_cast<std::size_t>(seats)) {}

  /// Empty while they must wait.
  [[nodiscard]] std::optional<int> choose(const Applicant& applicant, RealTime now) const;
  [[nodiscard]] bool is_taken(int seat) const {
    return seats_[static_cast<std::size_t>(seat)].taken;
  }

  /// The host's own has no origin.
  void take(int seat, std::optional<std::uint64_t> origin, RealTime now);
  void hear_from(int seat, RealTime when) { seats_[static_cast<std::size_t>(seat)].heard = when; }
  void vacate(int seat, bool dropped);

 private:
  struct Seat {
    bool taken = false;
    bool dropped = false;
    std::optional<std::uint64_t> origin;  ///< of its latest guest
    RealTime heard{};
  };
  std::vector<Seat> seats_;
};

}  // namespace orrery::net::detail
