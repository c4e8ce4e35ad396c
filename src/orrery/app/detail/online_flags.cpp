#include <orrery/app/detail/flags.hpp>

namespace orrery {

Result<Meetingplace> Meetingplace::parse(std::string_view text) {
  const std::size_t at = text.rfind('@');
  if (at == 0) return Error{ErrorCode::malformed, "the room's code, before the @, is empty."};
  Meetingplace place;
  ORRERY_TRY_ASSIGN(place.address, net::Address::parse(text.substr(at + 1)));
  if (at != std::string_view::npos) place.room = text.substr(0, at);
  return place;
}

Result<> check_online_flags(const Flags& flags) {
  struct Given {
    const char* flag;
    bool is;
  };
  const auto refuse = [](std::initializer_list<Given> all, const char* why) -> Result<> {
    for (const Given& given : all) {
      if (given.is) return Error{ErrorCode::malformed, why, {given.flag}};
    }
    return {};
  };
  const OnlineFlags& online = flags.online;
  if (!online) {
    return refuse({{"--room-key", !online.room_key.empty()},
                   {"--player", online.player.has_value()},
                   {"--watch", online.watch},
                   {"--players", online.players.has_value()},
                   {"--spectators", online.spectators.has_value()},
                   {"--rollback", online.rollback.has_value()},
                   {"--input-delay", online.input_delay.has_value()},
                   {"--timeout", online.timeout.has_value()},
                   {"--lag", online.lag.has_value()}},
                  "it needs --host, --join or --two-windows.");
  }
  const bool joins = online.join.has_value();
  const Meetingplace& place = online.where();
  const bool reaches_out = joins || !place.room.empty();
  ORRERY_TRY(refuse({{"--join", joins && online.host}}, "a peer hosts or joins, and not both."));
  ORRERY_TRY(refuse({{joins ? "--join" : "--host",
                      reaches_out && (place.address.host == 0 || place.address.port == 0)}},
                    "give the address and the port at which the other side listens."));
  ORRERY_TRY(
      refuse({{"--player", online.player && online.watch}}, "one who watches is no player."));
  ORRERY_TRY(
      refuse({{"--two-windows", online.two_windows && flags.headless}}, "it needs windows."));
  ORRERY_TRY(refuse(
      {{"--two-windows", online.two_windows && (reaches_out || !place.address.is_loopback())}},
      "it hosts for this machine only."));
  ORRERY_TRY(refuse({{"--replay", !flags.replay.empty()},
                     {"--check", flags.check},
                     {"--time-frames", !flags.time_frames.empty()},
                     {"--explain", !flags.explain.empty()},
                     {"--tempo", flags.pacing == Pacing::on_input}},
                    "it cannot be used in an online match."));
  return refuse({{"--load", joins && !flags.load.empty()},
                 {"--players", joins && online.players},
                 {"--spectators", joins && online.spectators},
                 {"--timeout", joins && online.timeout}},
                "that is for the host to say.");
}

}  // namespace orrery
