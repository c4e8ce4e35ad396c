// Feeds any bytes to each layer that reads packets, the sealed ones as a holder of the room key.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace orrery::fuzz {

/// The first byte picks the layer, and the rest is texts, as Encoder writes them. Gives the tick
/// that a peer has come to, if one was fed messages.
std::uint64_t read_packets(std::string_view bytes);
/// Well-formed input for each layer.
std::vector<std::string> packet_seeds();

}  // namespace orrery::fuzz
