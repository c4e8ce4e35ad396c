#include <fmt/format.h>

#include <orrery/saves/save_file.hpp>
#include <orrery/server/detail/audit.hpp>
#include <orrery/server/detail/chain.hpp>
#include <orrery/server/detail/executor.hpp>
#include <orrery/server/detail/history.hpp>

namespace orrery::server {
namespace {

Result<Digest> hash_of_save(std::string_view save) {
  ORRERY_TRY_ASSIGN(const SaveFile file, SaveFile::decode(save));
  ORRERY_TRY_ASSIGN(const GameState state, file.state_as_stored());
  return hash_of_state(state.stage, World(state.world), file.info().migrations);
}

class Verifier {
 public:
  Verifier(const Catalog& catalog, ShardHistory history, std::FILE* out)
      : catalog_(catalog), history_(std::move(history)), out_(out) {}

  Result<> run(const Trust& trust) {
    const Result<> outcome = walk(trust);
    const std::string& world = history_.tip().world;
    if (!hashes_.empty() && !trust.world.empty() && trust.world != world)
      return ShardHistory::altered(0, fmt::format("this is the world {}.", world));
    if (!outcome && outcome.error().code == ErrorCode::unavailable) return outcome.error();
    // One who has the shard's key can sign a false history, but the chain may show an earlier one.
    if (!hashes_.empty() && !trust.chain.empty()) ORRERY_TRY(compare_with_chain(trust));
    ORRERY_TRY(outcome);
    if (on_chain_ > hashes_.size())
      return ShardHistory::altered(hashes_.size(), "the chain has it, and the log does not.");
    fmt::print(out_, "world {}\nsigned by {}\n", world, history_.signer().hex);
    if (unsigned_ > 0) fmt::print(out_, "{} commands were taken unsigned.\n", unsigned_);
    if (not_executed_ > 0) {
      fmt::print(out_,
                 "{} epochs are of other builds, so only their signatures and links are checked.\n",
                 not_executed_);
    }
    if ((not_executed_ > 0 || has_loose_checkpoint_) && !trust.takes_part) {
      return Error{
          ErrorCode::fault,
          "only a part of the history could be verified. If that is expected, give --partial."};
    }
    fmt::print(out_, "verified {} of {} epochs, with {} ticks and {} commands\n",
               hashes_.size() - not_executed_, hashes_.size(), executed_ticks_, executed_commands_);
    return {};
  }

 private:
  /// As soon as it is known, so that what a running server adds meanwhile does not seem cut off.
  Result<> note_account(const std::optional<std::string>& account, const Trust& trust) {
    if (!account || trust.chain.empty() || counts_.contains(*account)) return {};
    ORRERY_TRY_ASSIGN(counts_[*account],
                      Chain(trust.chain).count(*account, bytes_of(hashes_.front())));
    return {};
  }

  Result<> walk(const Trust& trust) {
    for (;;) {
      ORRERY_TRY_ASSIGN(const std::optional<Epoch> epoch, history_.next());
      if (!epoch) break;
      if (epoch->head.number == 0) ORRERY_TRY(check_game(*epoch->head.checkpoint));
      if (const Result<> checked = check(*epoch); !checked)
        return ShardHistory::altered(epoch->head.number, checked.error().text());
      hashes_.push_back(history_.tip().hash);
      states_.push_back(epoch->head.state);
      ORRERY_TRY(note_account(from_hex(epoch->head.account, 20), trust));
      ORRERY_TRY(note_account(trust.account, trust));
    }
    if (hashes_.empty()) return Error{ErrorCode::not_found, "the log has no world."};
    if (const Result<> checked = check_tail(); !checked)
      return ShardHistory::altered(hashes_.size(), checked.error().text());
    return {};
  }

  [[nodiscard]] Result<> check_game(const Checkpoint& first) const {
    ORRERY_TRY_ASSIGN(const SaveFile save, SaveFile::decode(first.save));
    if (save.info().game == catalog_.game.settings.title) return {};
    return Error{ErrorCode::malformed, fmt::format(R"(this is a log of "{:.80}", not of "{}".)",
                                                   save.info().game, catalog_.game.settings.title)};
  }

  Result<> play(const std::vector<TickRecord>& ticks) {
    for (const TickRecord& record : ticks) {
      for (const SignedCommand& one : record.commands) {
        const std::string message =
            command_message(history_.tip().world, one.sequence, one.type, one.format, one.body);
        if (one.is_signed ? !is_signed_by(one.key, message, one.signature)
                          : one.key != key_of_name(one.signature)) {
          return damaged(fmt::format("the player {:.64} did not sign a command of tick {}",
                                     one.key.hex, ticks_));
        }
        unsigned_ += one.is_signed ? 0 : 1;
      }
      ++ticks_;
      if (!executor_) continue;
      ORRERY_TRY(executor_->run(record));
      ++executed_ticks_;
      executed_commands_ += record.commands.size();
    }
    return {};
  }

  Result<> take_up(const EpochHead& head) {
    const Checkpoint& checkpoint = *head.checkpoint;
    if (checkpoint.recomputed) {
      has_loose_checkpoint_ = true;
      fmt::print(out_,
                 "Epoch {} begins from a state that its build computed after an unclean end, which "
                 "nothing ties to the epoch before.\n",
                 head.number);
    } else if (head.number > 0) {
      if (executor_ && checkpoint.build == catalog_.build)
        return damaged("it upgrades a build to itself");
      ORRERY_TRY_ASSIGN(const Digest saved, hash_of_save(checkpoint.save));
      if (saved != states_.back())
        return damaged("it does not begin from the state in which the one before ended");
    }
    executor_.reset();
    if (checkpoint.build != catalog_.build) return {};
    ORRERY_TRY_ASSIGN(executor_, Executor::from_checkpoint(catalog_, head));
    return {};
  }

  Result<> check(const Epoch& epoch) {
    const EpochHead& head = epoch.head;
    if (head.checkpoint) {
      ORRERY_TRY(take_up(head));
    } else if (!states_.back()) {
      return damaged("the one before has no state, and this is no checkpoint");
    }
    ORRERY_TRY(play(epoch.ticks));
    not_executed_ += executor_ ? 0 : 1;
    if (executor_ && head.state && executor_->state_hash() != head.state)
      return damaged("its commands lead to another state than it says");
    return {};
  }

  Result<> check_tail() {
    if (const std::optional<ShardSnapshot>& snapshot = history_.snapshot()) {
      ORRERY_TRY_ASSIGN(const Digest saved, hash_of_save(snapshot->save));
      const std::size_t epoch = snapshot->tip.epochs - 1;
      if (epoch >= hashes_.size() || snapshot->tip.hash != hashes_[epoch] ||
          saved != states_[epoch])
        return damaged("the snapshot is not of the epoch that it names");
    }
    for (const LooseTicks& loose : history_.loose()) {
      ORRERY_TRY(play(loose.ticks));
      if (executor_ && executor_->game().fingerprint() != loose.fingerprint)
        return damaged("its commands lead to another state than it says");
    }
    return {};
  }

  // Every hash, since the contract cannot tell whether one follows from the one before.
  Result<> compare_with_chain(const Trust& trust) {
    Chain chain(trust.chain);
    const std::string_view world = bytes_of(hashes_.front());
    for (const auto& [account, count] : counts_) {
      const auto shared = std::span(hashes_).first(std::min<std::size_t>(count, hashes_.size()));
      ORRERY_TRY_ASSIGN(const std::size_t agreeing, chain.agreeing(account, world, 0, shared));
      if (agreeing < shared.size())
        return ShardHistory::altered(agreeing, "the chain has another hash for it.");
      if (count == 0 && account == trust.account)
        return ShardHistory::altered(0, "that account has no such world on the chain.");
      on_chain_ = std::max(on_chain_, count);
      fmt::print(out_, "The chain agrees with the first {} epochs, under the account 0x{}.\n",
                 agreeing, to_hex(account));
    }
    if (on_chain_ > 0) return {};
    return Error{ErrorCode::fault,
                 "the chain has no such world: it was never sent, or epoch 0 has been altered."};
  }

  const Catalog& catalog_;
  ShardHistory history_;
  std::FILE* out_;
  std::optional<Executor> executor_;  ///< while the epochs are this build's
  std::vector<Digest> hashes_;
  std::vector<std::optional<Digest>> states_;
  std::map<std::string, std::uint64_t> counts_;  ///< of epochs on the chain, by account
  bool has_loose_checkpoint_ = false;
  std::uint64_t on_chain_ = 0;
  Tick ticks_ = 0;
  Tick executed_ticks_ = 0;
  std::uint64_t executed_commands_ = 0;
  std::uint64_t unsigned_ = 0;
  std::uint64_t not_executed_ = 0;
};

}  // namespace

Result<> verify_history(const Catalog& catalog, const LogOpener& open, const Trust& trust,
                        std::FILE* out) {
  ORRERY_TRY_ASSIGN(ShardHistory history, ShardHistory::open(open, trust.signer));
  return Verifier(catalog, std::move(history), out).run(trust);
}

}  // namespace orrery::server
