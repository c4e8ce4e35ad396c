// A bad network on purpose, for trying a game as its players will have it.
#pragma once

#include <orrery/net/wire.hpp>

namespace orrery::net {

/// What happens to a packet, on its way out and again on its way in.
struct Lag {
  /// "ping=150,jitter=30,loss=5", with any of the fields below.
  static Result<Lag> parse(std::string_view text);

  float ping = 0;     ///< milliseconds more for the round trip, half each way
  float jitter = 0;   ///< it comes up to this many milliseconds earlier or later
  float loss = 0;     ///< percent
  float reorder = 0;  ///< percent that are held back for 50 ms more
  float repeat = 0;   ///< percent that come twice
};

std::unique_ptr<Wire> with_lag(std::unique_ptr<Wire> wire, Lag lag, std::uint64_t seed);

}  // namespace orrery::net
