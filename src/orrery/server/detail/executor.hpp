// From a tick's record to the next state, and to all that the tick tells the world outside. Live
// play, a restart, a standby, verification and export all step through this.
#pragma once

#include <unordered_map>

#include <orrery/server/detail/catalog.hpp>

namespace orrery::server {

/// Finds a player's number. It is a cache of Serving::accounts, which only grows.
class AccountIndex {
 public:
  void follow(const World& world);
  [[nodiscard]] std::optional<int> player_of(const PlayerKey& key) const;
  /// 0 for a key that has no account. `world` is the one that it last followed.
  [[nodiscard]] std::uint64_t sequence_of(const PlayerKey& key, const World& world) const;
  [[nodiscard]] std::size_t size() const { return players_.size(); }

 private:
  std::unordered_map<std::string, int> players_;
};

struct TickOutputs {
  struct Outgoing {
    std::string shard;
    std::string bytes;
  };
  std::vector<CommandReceipt> receipts;  ///< one for each command
  std::vector<ToldEvent> events;
  std::vector<Outgoing> letters;
  std::map<std::string, std::uint64_t> received;  ///< the latest letter, by line
  std::vector<std::string> notices;
};

class Executor {
 public:
  /// `before_step` gets the tick's input, as a replay has it.
  using BeforeStep = std::function<Result<>(const Input&)>;

  Executor(const Catalog& catalog, RunningGame running)
      : catalog_(&catalog), game_(std::move(running)) {}

  /// Goes on exactly from a save. With `carried_over`, its `loaded` section runs too.
  static Result<Executor> from_save(const Catalog& catalog, std::string_view save,
                                    bool carried_over = false);
  static Result<Executor> from_checkpoint(const Catalog& catalog, const EpochHead& head);

  /// After an error the game may be in mid-tick.
  Result<TickOutputs> run(const TickRecord& record, const BeforeStep& before_step = nullptr);

  [[nodiscard]] RunningGame& game() { return game_; }
  [[nodiscard]] const AccountIndex& accounts();
  [[nodiscard]] Digest state_hash() const;

  std::vector<std::string> notes;  ///< on what its save had no place for

 private:
  struct Making;

  Result<> take_letters(const TickRecord& record, Making& making) const;
  Result<> take_commands(const TickRecord& record, Making& making);
  void screen(Making& making) const;
  void gather_cues(Making& making) const;
  void gather_leavers(TickOutputs& outputs) const;

  const Catalog* catalog_;
  RunningGame game_;
  AccountIndex accounts_;
};

}  // namespace orrery::server
