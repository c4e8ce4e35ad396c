// Each player's input from the confirmed tick on, as far as it is known, and a guess beyond.
#pragma once

#include <deque>

#include <orrery/net/detail/messages.hpp>

namespace orrery::net::detail {

class Turns {
 public:
  Turns(int players, Tick first) : seats_(static_cast<std::size_t>(players), {first}) {}

  [[nodiscard]] int players() const { return static_cast<int>(seats_.size()); }
  /// The player's first tick that has no input yet.
  [[nodiscard]] Tick end_of(int player) const;
  /// The first tick for which somebody's is missing, or somebody's but that player's.
  [[nodiscard]] Tick known(std::optional<int> but = std::nullopt) const;
  /// The first for which everybody's is.
  [[nodiscard]] Tick farthest() const;
  /// What is kept of the player's, from the confirmed tick on.
  [[nodiscard]] const std::deque<Input>& kept(int player) const { return seat(player).inputs; }
  [[nodiscard]] std::size_t bytes_kept(int player) const { return seat(player).bytes; }
  /// For a tick that is not known: they hold on.
  [[nodiscard]] const Input& guess(int player) const { return seat(player).guess; }
  /// Everybody's, in order of player.
  [[nodiscard]] Input at(Tick tick) const;

  /// Whoever it names, all of it becomes that player's.
  void add(int player, Input input);
  void forget_before(Tick tick);

 private:
  struct Seat {
    Tick first = 0;
    std::deque<Input> inputs;
    Input guess;
    std::size_t bytes = 0;
  };
  [[nodiscard]] const Seat& seat(int player) const {
    return seats_[static_cast<std::size_t>(player)];
  }

  std::vector<Seat> seats_;
};

/// No less than it takes in a message.
std::size_t bytes_in(const Input& input);
bool is_within_limits(const Input& input);

}  // namespace orrery::net::detail
