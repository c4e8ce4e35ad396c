#include <orrery/app/detail/online_launch.hpp>

#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include <orrery/core/hash.hpp>
#include <orrery/core/log.hpp>
#include <orrery/net/relay.hpp>

namespace orrery {
namespace {

Result<net::RoomKey> room_key_for(const OnlineFlags& flags) {
  std::string phrase = flags.room_key;
  if (const char* set = std::getenv("ORRERY_ROOM_KEY"); phrase.empty() && set != nullptr)
    phrase = set;
  // A relay on this machine may be open to others.
  if (phrase.empty() && flags.where().address.is_loopback() && flags.where().room.empty())
    return net::RoomKey();
  if (phrase.empty() && flags.join) {
    return Error{ErrorCode::malformed,
                 "at a relay or beyond this machine, a match has a room key. Give the host's with "
                 "--room-key.",
                 {"--join"}};
  }
  if (phrase.empty()) notify("Guests need --room-key {}", phrase = net::RoomKey::make_phrase());
  return net::RoomKey::from_phrase(phrase);
}

volatile std::sig_atomic_t asked_to_end = 0;

/// A second one ends the process at once.
void note_signal(int number) {
  asked_to_end = 1;
  std::signal(number, SIG_DFL);
}

std::uint64_t this_machine() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return hash_text(name.data());
}

Result<net::MatchSettings> match_settings(const Flags& flags, Tick stop_at) {
  const OnlineFlags& online = flags.online;
  net::MatchSettings settings{.player = online.player,
                              .watches = online.watch,
                              .origin = this_machine(),
                              .rollback = online.rollback,
                              .input_delay = online.input_delay,
                              .stop_at = stop_at,
                              .replay = flags.record};
  settings.players_to_start = online.players.value_or(settings.players_to_start);
  settings.spectators = online.spectators.value_or(settings.spectators);
  settings.tempo = flags.tempo.value_or(1);
  if (online.timeout) {
    const float seconds = *online.timeout > 0 ? std::min(*online.timeout, 1e6F) : 0;
    settings.timeout = std::chrono::milliseconds(std::lround(seconds * 1000));
  }
  ORRERY_TRY_ASSIGN(settings.key, room_key_for(online));
  return settings;
}

void announce(const Meetingplace& place, net::Address bound) {
  if (!place.room.empty()) {
    notify("Hosting the room \"{}\" at {}.", place.room, place.address.text());
  } else if (bound.is_loopback()) {
    notify("Hosting on {}, for this machine only. For others: --host 0.0.0.0:{}", bound.text(),
           bound.port);
  } else {
    notify("Hosting on {}.", bound.text());
  }
}

std::vector<std::string> second_window_command(const Flags& flags, net::Address host) {
  std::error_code ignored;
  std::vector<std::string> words{std::filesystem::read_symlink("/proc/self/exe", ignored).string(),
                                 "--join", host.text(), "--half", "right"};
  words.insert(words.end(), flags.online.for_second_window.begin(),
               flags.online.for_second_window.end());
  return words;
}

}  // namespace

Result<> OnlineLaunch::start(Play& play, const Flags& flags) {
  const OnlineFlags& online = flags.online;
  const Meetingplace& place = online.where();
  ORRERY_TRY_ASSIGN(const net::MatchSettings settings, match_settings(flags, play.stop_at()));
  const bool listens = online.host && place.room.empty();
  ORRERY_TRY_ASSIGN(auto socket, listens ? net::UdpWire::open(place.address)
                                         : net::UdpWire::open_towards(place.address));
  socket_ = socket.get();
  std::unique_ptr<net::Wire> wire = std::move(socket);
  // With two windows it is the other one's, or each packet would have it twice.
  if (online.lag && !online.two_windows)
    wire = net::with_lag(std::move(wire), *online.lag, socket_->address().port);
  if (!place.room.empty()) {
    wire = net::through_relay(std::move(wire),
                              {place.address, place.room, settings.key, online.host.has_value()});
  }
  ORRERY_TRY(play.go_online([&](net::Participant& participant) {
    if (online.host) return net::Match::host(play.game(), participant, std::move(wire), settings);
    return net::Match::join(play.game(), participant, std::move(wire), place.address, settings);
  }));
  if (online.join && (flags.seed || flags.tempo))
    notify("The seed and the tempo are the host's; those given are not used.");
  if (online.host) announce(place, socket_->address());
  if (online.two_windows)
    second_window_.emplace(second_window_command(flags, socket_->address()), Child::Heard::nothing);
  return {};
}

Result<> OnlineLaunch::run_unseen(Play& play) {
  using Clock = std::chrono::steady_clock;
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, note_signal);
  for (Clock::time_point last = Clock::now(); !play.finished();) {
    if (asked_to_end != 0) play.quit();
    socket_->wait(std::chrono::milliseconds(2));
    const Clock::time_point now = Clock::now();
    ORRERY_TRY(play.pass(now - std::exchange(last, now)));
  }
  return {};
}

}  // namespace orrery
