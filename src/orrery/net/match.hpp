// One peer's part in an online match. The host passes every player's input on to the others, and
// each peer computes the game for itself. Games get this from --host and --join; see
// docs/online.md.
//
//     auto match = Match::join(game, player, UdpWire::open_towards(host).value(), host).value();
//     while (match->status().phase != MatchPhase::over) match->pass(elapsed).value();
#pragma once

#include <filesystem>
#include <limits>

#include <orrery/net/rollback.hpp>
#include <orrery/net/room_key.hpp>
#include <orrery/net/wire.hpp>

namespace orrery::net {

inline constexpr int most_players = 8;
inline constexpr int most_spectators = 24;
/// Of the rollback window, and of the input delay.
inline constexpr int most_ticks_ahead = 240;
/// Of one player's input for one tick, as it is sent.
inline constexpr std::size_t most_input_bytes = 1 << 20;
/// Of the actions among that. They are kept for every tick, though they are sent once.
inline constexpr std::size_t most_held_bytes = 4 << 10;

struct MatchSettings {
  RoomKey key;
  std::optional<int> player;  ///< the number to ask for; empty for any
  bool watches = false;
  /// The same for each run on one machine, so that one who comes back gets their own seat.
  std::uint64_t origin = 0;
  /// Unless given, a guest's are the host's, and the host's are the game's.
  std::optional<int> rollback;
  std::optional<int> input_delay;
  Tick stop_at = std::numeric_limits<Tick>::max();
  std::filesystem::path replay;               ///< where to record the match; empty for nowhere
  std::filesystem::path desync_folder = ".";  ///< each report is a new folder in it

  // Only the host's count.
  int players_to_start = 2;
  int spectators = most_spectators;  ///< at most
  float tempo = 1;
  std::chrono::milliseconds timeout{5000};
};

/// Who sits at this peer.
class Participant : public RollbackListener {
 public:
  /// Asked once for each tick, ahead of it. All that it holds counts as the local player's.
  virtual Input input_for(Tick tick) = 0;
  /// Whether it has a command that should be played even in a pause of its own wish.
  [[nodiscard]] virtual bool insists() const { return false; }
  /// A sentence for the player, such as who has joined.
  virtual void hear_news(const std::string& /*news*/) {}
};

/// What the host decides, and tells everybody.
struct Table {
  std::vector<std::uint8_t> taken;  ///< 1 for each player who is there
  int spectators = 0;
  int missing = 0;           ///< players, before play begins
  int paused_by = -1;        ///< a player, or -1
  std::optional<Tick> hold;  ///< the tick at which all stand still
  int reach = 0;             ///< ticks that input takes from one player to the farthest

  friend bool operator==(const Table&, const Table&) = default;
};

enum class MatchPhase : std::uint8_t { joining, waiting, playing, paused, ending, over };

struct MatchStatus {
  MatchPhase phase = MatchPhase::joining;
  std::optional<int> player;  ///< empty while it watches, or waits for a seat
  bool watches = false;
  Table table;
  Tick confirmed = 0;
  RealTime ping{};  ///< to the host, or from it to the farthest player
  int input_delay = 0;
  int rollback = 0;
  Rollback::Counts counts;
  RealTime stalled{};  ///< how long play has now been waiting for another peer
  RealTime age{};
  std::uint64_t bytes_sent = 0;  ///< with the headers of IP and UDP
  std::uint64_t bytes_received = 0;
  std::uint64_t packets_ignored = 0;  ///< those of strangers, repeats and the malformed
};

class Match {
 public:
  /// From the game's present state. The game and the participant must outlive the match, and only
  /// the match may step the game.
  static Result<std::unique_ptr<Match>> host(RunningGame& game, Participant& participant,
                                             std::unique_ptr<Wire> wire,
                                             const MatchSettings& settings = {});
  /// The game takes on the host's state when that has come.
  static Result<std::unique_ptr<Match>> join(RunningGame& game, Participant& participant,
                                             std::unique_ptr<Wire> wire, Address host,
                                             const MatchSettings& settings = {});
  Match() = default;
  Match(const Match&) = delete;
  Match& operator=(const Match&) = delete;
  virtual ~Match() = default;

  /// Lets real time pass: reads packets, plays the ticks that are due, and sends. It fails if this
  /// peer cannot join, or if a confirmed tick fails.
  virtual Result<> pass(RealTime elapsed) = 0;
  /// Play stands still while any player wishes it to.
  virtual void wish_pause(bool wished) = 0;
  /// A host first plays the ticks that a guest may have confirmed. Go on calling `pass` until it is
  /// over, so that the others hear of it.
  virtual void leave() = 0;

  [[nodiscard]] virtual MatchStatus status() const = 0;
  /// Fails after a desync, the loss of the host, or a recording that could not be written.
  [[nodiscard]] virtual Result<> verdict() const = 0;
  /// The picture is `fraction` of the way from this to the game's World.
  [[nodiscard]] virtual Snapshot previous() const = 0;
  [[nodiscard]] virtual float fraction() const = 0;
  /// Puts the game at the confirmed tick for the length of the call, as for a save.
  virtual Result<> visit_confirmed(FunctionRef<Result<>(const RunningGame&)> look) = 0;
};

/// "1", or "1 (Red)" where the stage has a name for them.
std::string player_text(const RunningGame& game, int player);
/// The most that any of its stages has, up to `most_players`.
int seats_in(const Game& game);

}  // namespace orrery::net
