// The mixer works in blocks of a fixed size. Within one, each gain moves in a straight line.
#pragma once

#include <array>
#include <cstddef>

namespace orrery::detail::audio {

inline constexpr std::size_t block_frames = 128;
using Channel = std::array<float, block_frames>;
/// Left and right.
using Block = std::array<Channel, 2>;

/// A gain at a frame of a block, which reaches `to` with the last.
constexpr float ramp_at(float from, float to, std::size_t frame) {
  return from + (to - from) * (static_cast<float>(static_cast<int>(frame) + 1) / block_frames);
}

}  // namespace orrery::detail::audio
