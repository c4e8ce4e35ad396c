// The secret that the peers of a match share. Without it, a packet can be neither read nor made.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include <orrery/core/result.hpp>

namespace orrery::net {

/// The default one is no secret, and is for peers on one machine.
struct RoomKey {
  /// By Argon2id, which takes a moment and 64 MiB, so that guessing is slow.
  static Result<RoomKey> from_phrase(std::string_view phrase);
  /// One that is easy to read out, of 80 random bits.
  static std::string make_phrase();

  std::array<unsigned char, 32> bytes{};
};

}  // namespace orrery::net
