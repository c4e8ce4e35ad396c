// What a shard's two logs hold, and how an entry is signed. docs/epochs.md defines the format.
#pragma once

#include <orrery/game/detail/served_tick.hpp>
#include <orrery/server/detail/log.hpp>
#include <orrery/server/signing.hpp>

namespace orrery::server {

/// As its player sent it.
struct SignedCommand {
  PlayerKey key;
  std::uint64_t sequence = 0;
  std::string type;
  BodyFormat format = BodyFormat::json;
  std::string body;
  std::string signature;  ///< or the name that an unsigned one came under
  bool is_signed = true;
  bool faulted = false;  ///< a system failed on it, so it only uses up its sequence number

  [[nodiscard]] Digest digest() const;
};

/// From another shard. Those on one line, which is the sender's world, are numbered.
struct ShardLetter {
  std::string line;
  std::string from;
  std::uint64_t number = 0;
  std::string bytes;
};

/// All that enters one tick.
struct TickRecord {
  WallTime time;
  std::optional<detail::ShardPlace> place;
  std::vector<ShardLetter> letters;
  std::vector<SignedCommand> commands;
};

/// A process has become the owner. The log takes no entry of the last one after it.
struct OwnerClaim {
  WallTime time;
};

/// Ticks that no epoch holds yet.
struct LooseTicks {
  Digest epoch;  ///< the hash of the latest one
  Tick first = 0;
  std::vector<TickRecord> ticks;
  std::uint64_t fingerprint = 0;  ///< after the last
  /// By peer, the latest letter that it is known to have.
  std::map<std::string, std::uint64_t> acknowledged;
};

/// What decides whether two programs compute the same ticks.
struct ShardBuild {
  std::string engine;
  std::string game;
  std::uint64_t schema = 0;
  Digest assets{};
  std::uint32_t tick_rate = 0;

  friend bool operator==(const ShardBuild&, const ShardBuild&) = default;
};

/// Where a build takes the world over, or begins it.
struct Checkpoint {
  std::string shard;
  PlayerKey key;     ///< that signs, which is thus part of the world's name
  std::string salt;  ///< so that two worlds from one seed have two names
  ShardBuild build;
  std::string save;  ///< before the migrations
  /// The last build had not ended cleanly, so this one computed its last ticks for the save.
  bool recomputed = false;
};

struct EpochHead {
  std::uint64_t number = 0;
  Digest previous{};
  Tick first = 0;
  Tick end = 0;
  Digest ticks{};               ///< see `hash_of`
  std::optional<Digest> state;  ///< empty where another build closed it
  std::string account;          ///< on the chain, in hexadecimal, or empty
  std::optional<Checkpoint> checkpoint;
};

struct Epoch {
  EpochHead head;
  std::vector<TickRecord> ticks;
};

/// A command's outcome. The answer is in both encodings, as the body of a choice.
struct CommandReceipt {
  PlayerKey key;
  std::uint64_t sequence = 0;
  Digest command{};
  Tick tick = 0;
  WallTime time;
  std::optional<std::string> refusal;
  std::string json;
  std::string protobuf;
};

struct ToldEvent {
  std::optional<PlayerKey> to;
  Tick tick = 0;
  std::string json;
  std::string protobuf;
};

/// A long letter is cut into several, which are taken together.
struct LetterPiece {
  std::uint64_t number = 0;
  bool more = false;
  std::string bytes;
};

/// See Ledger.
struct StoredLedger {
  struct Outbox {
    std::uint64_t last = 0;
    std::vector<LetterPiece> pieces;
  };
  std::vector<CommandReceipt> receipts;
  std::uint64_t last_event = 0;
  std::vector<ToldEvent> events;
  std::map<std::string, Outbox> outboxes;
  std::map<std::string, std::uint64_t> received;
};

/// How far the chain of epochs has come.
struct ChainTip {
  std::string world;  ///< the hash of epoch 0, in hexadecimal
  std::uint64_t epochs = 0;
  Digest hash{};
  ShardBuild build;

  void advance(const EpochHead& head);
};

/// The state at the end of an epoch which the archive has.
struct ShardSnapshot {
  std::uint64_t position = 0;  ///< of that epoch's seal in the tail
  ChainTip tip;
  std::string save;
  StoredLedger ledger;
};

Digest hash_of(const EpochHead& head);
/// Each tick's encoding is hashed behind the hash so far, so that closing an epoch takes no time.
Digest hash_of(std::span<const TickRecord> ticks, Digest so_far = {});
/// Of a stage's name, and of the World as a save encodes it, without the texts of Names.
Digest hash_of_state(std::string_view stage, const World& world, std::uint32_t migrations);

std::string encode_value(ValueView value);
Result<> decode_value(std::string_view bytes, ValueRef value);

/// Compressed and signed.
std::string seal_entry(EntryKind kind, ValueView value, const SigningKey& key);
/// Who says that they have signed it. Empty if it is too short.
PlayerKey signer_of(std::string_view entry);
Result<> open_entry(const LogEntry& entry, const PlayerKey& signer, ValueRef value);

template <class T>
Result<T> open_entry(const LogEntry& entry, const PlayerKey& signer) {
  T value;
  ORRERY_TRY(open_entry(entry, signer, ValueRef::of(value)));
  return value;
}

/// The place in the archive after which the epoch of that number comes, or will come.
Result<std::uint64_t> position_before_epoch(Log& archive, std::uint64_t number,
                                            const PlayerKey& signer);

}  // namespace orrery::server
