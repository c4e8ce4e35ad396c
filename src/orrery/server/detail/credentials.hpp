// Who a request is from, by its Orrery headers. An error here is the client's: `unsupported` for a
// signature that does not hold, and `malformed` for a header that is not in its form.
#pragma once

#include <orrery/server/detail/http.hpp>
#include <orrery/server/detail/records.hpp>

namespace orrery::server {

struct Credentials {
  std::string_view world;
  bool takes_unsigned = false;

  /// The request is a POST to /commands/TYPE.
  [[nodiscard]] Result<SignedCommand> command_in(HttpRequest& request, BodyFormat format) const;
  /// Nobody's, if it names no player.
  [[nodiscard]] Result<PlayerKey> reader_of(const HttpRequest& request, WallTime now) const;
};

inline constexpr std::string_view commands_path = "/commands/";

}  // namespace orrery::server
