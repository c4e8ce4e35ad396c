#include <orrery/net/detail/turns.hpp>

#include <algorithm>

namespace orrery::net::detail {

std::size_t bytes_in(const Input& input) {
  constexpr std::size_t each = 16;
  std::size_t bytes = each;
  for (const HeldAction& held : input.held) bytes += each + held.action.size();
  for (const EncodedCommand& given : input.commands)
    bytes += each + given.type.size() + given.json.size();
  return bytes;
}

bool is_within_limits(const Input& input) {
  return bytes_in(input) <= most_input_bytes && bytes_in({input.held}) <= most_held_bytes;
}

Tick Turns::end_of(int player) const { return seat(player).first + seat(player).inputs.size(); }

Tick Turns::known(std::optional<int> but) const {
  Tick end = std::numeric_limits<Tick>::max();
  for (int player = 0; player < players(); ++player) {
    if (player != but) end = std::min(end, end_of(player));
  }
  return end;
}

Tick Turns::farthest() const {
  Tick end = 0;
  for (int player = 0; player < players(); ++player) end = std::max(end, end_of(player));
  return end;
}

Input Turns::at(Tick tick) const {
  Input all;
  for (const Seat& one : seats_) {
    const Tick index = tick - one.first;
    const Input& own = index < one.inputs.size() ? one.inputs[index] : one.guess;
    all.held.insert(all.held.end(), own.held.begin(), own.held.end());
    all.commands.insert(all.commands.end(), own.commands.begin(), own.commands.end());
  }
  return all;
}

void Turns::add(int player, Input input) {
  for (HeldAction& held : input.held) held.player = player;
  for (EncodedCommand& given : input.commands) given.player = player;
  Seat& one = seats_[static_cast<std::size_t>(player)];
  one.guess = input.held_on();
  one.bytes += bytes_in(input);
  one.inputs.push_back(std::move(input));
}

void Turns::forget_before(Tick tick) {
  for (Seat& one : seats_) {
    for (; one.first < tick; ++one.first) {
      one.bytes -= bytes_in(one.inputs.front());
      one.inputs.pop_front();
    }
  }
}

}  // namespace orrery::net::detail
