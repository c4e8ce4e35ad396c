// What a relay and the peers in its rooms say to each other. The first byte is the kind.
#pragma once

#include <cstddef>

namespace orrery::net::detail::relaying {

/// To the relay, twice a second: the version, a byte that is 1 for the host, the room's id, and the
/// cookie. A relay answers a version that it lacks with a Standing.
inline constexpr char enter = 'R';
/// The answer to a wrong cookie is the right one, which only the real owner of an address gets.
inline constexpr char cookie = 'C';
/// The answer to a right one: a Standing.
inline constexpr char standing = 'S';
/// Either way: a member's number in two bytes, and a datagram. The host is member 0.
inline constexpr char forward = 'F';

inline constexpr char version = 1;
inline constexpr std::size_t id_bytes = 16;
inline constexpr std::size_t cookie_bytes = 16;
inline constexpr std::size_t forward_header_bytes = 3;

enum class Standing : char { inside, no_host, has_host, full, other_version };

}  // namespace orrery::net::detail::relaying
