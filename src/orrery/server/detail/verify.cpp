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

  Result<> run(const Trust& trust, const LogOpener& open) {
    const Result<> outcome = walk();
    // One who has the shard's key can sign a false history, but the chain may show an earlier one.
    if (!trust.chain.empty() && !hashes_.empty()) ORRERY_TRY(compare_with_chain(trust));
    ORRERY_TRY(outcome);
    if (on_chain_ > hashes_.size()) {
      // A server that is running may have added them since they were looked for.
      ORRERY_TRY_ASSIGN(const auto archive, open(LogName::archive));
      ORRERY_TRY_ASSIGN(const std::optional<LogEntry> last, archive->last(EntryKind::epoch));
      const auto newest = open_entry<Epoch>(last.value_or(LogEntry{}), history_.signer());
      if (!newest || newest->head.number + 1 < on_chain_)
        return ShardHistory::altered(hashes_.size(), "the chain has it, and the log does not.");
    }
    if (unsigned_ > 0) fmt::print(out_, "{} commands were taken unsigned.\n", unsigned_);
    if (not_executed_ > 0) {
      fmt::print(out_,
                 "{} epochs are of other builds. Their signatures and links hold; to re-execute "
                 "them, verify with those builds.\n",
                 not_executed_);
    }
    fmt::print(out_, "world {}\nsigned by {}\nverified {} epochs, {} ticks and {} commands\n",
               history_.tip().world, history_.signer().hex, hashes_.size(), ticks_, commands_);
    return {};
  }

 private:
  Result<> walk() {
    for (;;) {
      ORRERY_TRY_ASSIGN(const std::optional<Epoch> epoch, history_.next());
      if (!epoch) break;
      if (const Result<> checked = check(*epoch); !checked)
        return ShardHistory::altered(epoch->head.number, checked.error().text());
      hashes_.push_back(history_.tip().hash);
      states_.push_back(epoch->head.state);
      if (!epoch->head.account.empty()) account_ = epoch->head.account;
    }
    if (hashes_.empty()) return Error{ErrorCode::not_found, "the log has no world."};
    if (const Result<> checked = check_tail(); !checked)
      return ShardHistory::altered(hashes_.size(), checked.error().text());
    return {};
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
        ++commands_;
      }
      if (executor_) ORRERY_TRY(executor_->run(record));
      ++ticks_;
    }
    return {};
  }

  Result<> take_up(const EpochHead& head) {
    const Checkpoint& checkpoint = *head.checkpoint;
    if (checkpoint.recomputed) {
      fmt::print(out_,
                 "Epoch {} begins from a state that its build computed after an unclean end, which "
                 "nothing ties to the epoch before.\n",
                 head.number);
    } else if (head.number > 0) {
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

  Result<> compare_with_chain(const Trust& trust) {
    const std::optional<std::string> account =
        trust.account ? trust.account : from_hex(account_, 20);
    if (!account) {
      return Error{ErrorCode::fault,
                   "no epoch names an account on a chain. If one has them, give --chain-account."};
    }
    Chain chain(trust.chain);
    const std::string_view world = bytes_of(hashes_.front());
    ORRERY_TRY_ASSIGN(const std::uint64_t count, chain.count(*account, world));
    if (count == 0) {
      return Error{ErrorCode::fault,
                   fmt::format("the account 0x{} has no such world on the chain, so epoch 0 has "
                               "been altered or was never sent.",
                               to_hex(*account))};
    }
    // Each hash covers all before it, so the last that the two share is enough if it agrees.
    const auto shared = std::min<std::uint64_t>(count, hashes_.size());
    std::uint64_t low = 0;
    for (std::uint64_t high = shared; low < high;) {
      const std::uint64_t epoch = high == shared ? high - 1 : (low + high) / 2;
      ORRERY_TRY_ASSIGN(const std::string there, chain.hash(*account, world, epoch));
      if (there == bytes_of(hashes_[epoch])) {
        low = epoch + 1;
      } else {
        high = epoch;
      }
    }
    if (low < shared) return ShardHistory::altered(low, "the chain has another hash for it.");
    on_chain_ = count;
    fmt::print(out_, "The chain agrees with the first {} epochs, under the account 0x{}.\n", shared,
               to_hex(*account));
    return {};
  }

  const Catalog& catalog_;
  ShardHistory history_;
  std::FILE* out_;
  std::optional<Executor> executor_;  ///< while the epochs are this build's
  std::vector<Digest> hashes_;
  std::vector<std::optional<Digest>> states_;
  std::string account_;
  std::uint64_t on_chain_ = 0;
  Tick ticks_ = 0;
  std::uint64_t commands_ = 0;
  std::uint64_t unsigned_ = 0;
  std::uint64_t not_executed_ = 0;
};

}  // namespace

Result<> verify_history(const Catalog& catalog, const LogOpener& open, const Trust& trust,
                        std::FILE* out) {
  ORRERY_TRY_ASSIGN(ShardHistory history, ShardHistory::open(open, trust.signer));
  return Verifier(catalog, std::move(history), out).run(trust, open);
}

}  // namespace orrery::server
