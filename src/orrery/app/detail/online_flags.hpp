// The part of the command line that is about a match.
#pragma once

#include <vector>

#include <orrery/net/detail/lag.hpp>

namespace orrery {

/// "PORT", "ADDRESS:PORT", or for a relay's room "CODE@ADDRESS:PORT".
struct Meetingplace {
  static Result<Meetingplace> parse(std::string_view text);

  net::Address address;
  std::string room;
};

struct OnlineFlags {
  explicit operator bool() const { return host || join; }
  [[nodiscard]] const Meetingplace& where() const { return host ? *host : *join; }

  std::optional<Meetingplace> host;
  std::optional<Meetingplace> join;
  std::string room_key;
  std::optional<int> player;
  bool watch = false;
  std::optional<int> players;
  std::optional<int> spectators;
  std::optional<int> rollback;
  std::optional<int> input_delay;
  std::optional<float> timeout;  ///< seconds
  std::optional<net::Lag> lag;
  bool two_windows = false;
  std::vector<std::string> for_second_window;  ///< flags and their values
};

struct Flags;
/// Fails for flags that do not go together.
Result<> check_online_flags(const Flags& flags);

}  // namespace orrery
