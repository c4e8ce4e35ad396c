// What peers say to each other over a Channel.
#pragma once

#include <map>
#include <variant>

#include <orrery/net/match.hpp>
#include <orrery/saves/identity.hpp>

namespace orrery::net::detail {

/// What must be the same on both sides.
struct Build {
  static Build of(const RunningGame& game);

  std::string title;
  std::string stage;  ///< which `identity.schema` is of
  Identity identity;
  std::string options;  ///< as JSON
  std::map<std::string, std::uint64_t> content;
};

/// A phrase for each thing that differs. Of files, only those that both have loaded count.
std::vector<std::string> build_differences(const Build& host, const Build& guest, const Game& game);

// Either way.

/// A player's input for the tick after their last.
struct Turn {
  std::uint8_t player = 0;
  bool insistent = false;  ///< it is played even in a pause
  Input input;
};
/// The same, where the player holds on to what they held.
struct SameTurn {
  std::uint8_t player = 0;
};
/// A state whose fingerprint is not the other side's. The host's comes first.
struct Evidence {
  Tick tick = 0;
  std::string save;  ///< empty if it is no longer kept
  Build build;
};
struct Bye {
  Tick tick = 0;  ///< at which the sender ends
};

// From a guest.

struct Hello {
  Build build;
  std::optional<int> player;
  bool watches = false;
  std::uint64_t origin = 0;
};
/// It has caught up, and can take a seat.
struct Ready {};
/// Of the confirmed ticks after the last that it sent.
struct Fingerprints {
  std::vector<std::uint64_t> values;
};
struct PauseWish {
  bool wished = false;
};

// From the host, who also sends the Table whenever it changes.

struct Welcome {
  std::string save;
  float tempo = 1;
  int rollback = 0;
  std::optional<int> input_delay;
  std::int64_t timeout_milliseconds = 0;
};
struct Dismissal {
  std::string reason;
};
/// The guest's own turns follow those that the host has sent for that player.
struct Seated {
  std::uint8_t player = 0;
};
struct Agreed {
  Tick tick = 0;  ///< up to which the fingerprints are the host's
};

using Message = std::variant<SameTurn, Turn, Fingerprints, Agreed, Table, PauseWish, Hello, Welcome,
                             Ready, Seated, Evidence, Dismissal, Bye>;

/// Of a snapshot, and so of a message that has one.
inline constexpr std::size_t most_snapshot_bytes = 256 << 20;

std::string encode(const Message& message);
Result<Message> decode_message(std::string_view bytes);
/// For text from another peer that goes to a terminal: without control characters, and not too
/// long.
std::string printable(std::string_view text);

}  // namespace orrery::net::detail
