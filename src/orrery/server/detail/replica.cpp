#include <orrery/server/detail/replica.hpp>

namespace orrery::server {
namespace {

Error entries_missing() { return damaged("entries are missing from the log"); }

}  // namespace

template <class T>
Result<T> Replica::read(const LogEntry& entry) const {
  if (const PlayerKey signer = signer_of(entry.bytes); signer != setup_->key.public_key()) {
    return Error{
        ErrorCode::not_found,
        fmt::format("the log is signed by the key {}, and this server has {}. Give it that "
                    "shard's key file with --key.",
                    signer.hex, setup_->key.public_key().hex)};
  }
  return open_entry<T>(entry, setup_->key.public_key());
}

Result<Replica> Replica::load(const ShardSetup& setup, Log& tail) {
  Replica replica(setup);
  ORRERY_TRY_ASSIGN(const std::optional<LogEntry> entry, tail.last(EntryKind::snapshot));
  if (entry) {
    ORRERY_TRY_ASSIGN(ShardSnapshot snapshot, replica.read<ShardSnapshot>(*entry));
    ORRERY_TRY_ASSIGN(replica.executor, Executor::from_save(setup.catalog, snapshot.save));
    replica.ledger = Ledger(setup.limits, std::move(snapshot.ledger));
    replica.state = {snapshot.position, snapshot.tip};
    replica.exact_save = std::move(snapshot.save);
  }
  ORRERY_TRY(replica.catch_up(tail));
  return replica;
}

Result<> Replica::check_against(Log& archive) const {
  ChainTip archived;
  ORRERY_TRY_ASSIGN(const std::optional<LogEntry> last, archive.last(EntryKind::epoch));
  if (last) {
    ORRERY_TRY_ASSIGN(const Epoch epoch, read<Epoch>(*last));
    archived.advance(epoch.head);
  }
  const auto follows = [&](const Epoch& epoch) { return epoch.head.previous == archived.hash; };
  if (archived.hash == state.tip.hash || std::ranges::any_of(state.sealed, follows)) return {};
  return Error{
      ErrorCode::malformed,
      fmt::format("the shard's tail and its archive do not belong together: they have come to "
                  "{} and {} epochs. Restore both from one moment.",
                  state.tip.epochs, archived.epochs)};
}

// Only as far as the tail is now, since its owner may write faster than this can read.
Result<> Replica::catch_up(Log& tail) {
  ORRERY_TRY_ASSIGN(const std::uint64_t end, tail.end());
  while (state.position < end) {
    ORRERY_TRY_ASSIGN(const std::optional<LogEntry> entry, tail.next(state.position));
    if (!entry) return {};
    if (entry->kind == EntryKind::ticks) {
      ORRERY_TRY_ASSIGN(LooseTicks loose, read<LooseTicks>(*entry));
      ORRERY_TRY(take_ticks(std::move(loose)));
    } else if (entry->kind == EntryKind::seal) {
      ORRERY_TRY_ASSIGN(EpochHead head, read<EpochHead>(*entry));
      ORRERY_TRY(take_seal(std::move(head)));
    } else if (entry->kind == EntryKind::snapshot) {
      ORRERY_TRY_ASSIGN(const ShardSnapshot snapshot, read<ShardSnapshot>(*entry));
      ORRERY_TRY(take_snapshot(snapshot));
    } else {
      ORRERY_TRY(read<OwnerClaim>(*entry));
    }
    state.position = entry->position;
  }
  return {};
}

Result<> Replica::take_ticks(LooseTicks loose) {
  if (!executor || loose.epoch != state.tip.hash || loose.first != executor->game().tick())
    return entries_missing();
  const auto by_another_build = [&](std::string_view trouble) {
    return Error{
        ErrorCode::unsupported,
        fmt::format("another build was serving and did not end cleanly. Start that once, and "
                    "end it with SIGTERM. This one {}",
                    trouble)};
  };
  exact_save.reset();
  for (TickRecord& record : loose.ticks) {
    Result<TickOutputs> outputs = executor->run(record);
    if (!outputs && is_foreign())
      return by_another_build("cannot play its last ticks: " + outputs.error().message);
    ORRERY_TRY(outputs);
    ledger.add(std::move(*outputs));
    state.open.push_back(std::move(record));
  }
  for (const auto& [peer, number] : loose.acknowledged) ledger.acknowledge(peer, number);
  if (diverged_ || executor->game().fingerprint() == loose.fingerprint) return {};
  if (setup_->accepts_changes) {
    diverged_ = true;
    return {};
  }
  if (is_foreign())
    return by_another_build("computes its last ticks otherwise; --accept-changes goes on even so.");
  return Error{ErrorCode::fault,
               fmt::format("tick {} does not come out as it did, so the game is not deterministic: "
                           "try --check on its windowed build. --accept-changes goes on even so.",
                           executor->game().tick())};
}

Result<> Replica::take_seal(EpochHead head) {
  if (head.number != state.tip.epochs || head.previous != state.tip.hash ||
      head.end - head.first != state.open.size()) {
    return entries_missing();
  }
  state.tip.advance(head);
  diverged_ = diverged_ || !head.state;  // its checkpoint is still to come
  if (head.checkpoint) {
    const Catalog& catalog = setup_->catalog;
    const bool own = head.checkpoint->build == catalog.build;
    ORRERY_TRY_ASSIGN(executor, own ? Executor::from_checkpoint(catalog, head)
                                    : Executor::from_save(catalog, head.checkpoint->save));
    exact_save.reset();
    diverged_ = false;
  }
  state.sealed.push_back({std::move(head), std::exchange(state.open, {})});
  return {};
}

Result<> Replica::take_snapshot(const ShardSnapshot& snapshot) {
  if (snapshot.tip.epochs > state.tip.epochs) return entries_missing();
  std::erase_if(state.sealed,
                [&](const Epoch& epoch) { return epoch.head.number < snapshot.tip.epochs; });
  return {};
}

}  // namespace orrery::server
