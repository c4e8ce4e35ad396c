#include <orrery/server/detail/scribe.hpp>

#include <orrery/core/log.hpp>

namespace orrery::server {
namespace {

constexpr std::size_t most_bytes_an_epoch = 32 << 20;

std::size_t bytes_in(const TickRecord& record) {
  constexpr std::size_t beside_a_body = 160;
  std::size_t bytes = 0;
  for (const SignedCommand& command : record.commands) bytes += command.body.size() + beside_a_body;
  for (const ShardLetter& letter : record.letters) bytes += letter.bytes.size();
  return bytes;
}

}  // namespace

Scribe::Scribe(const ShardSetup& setup, Log& tail, TailState state, Desk& desk, RunningGame twin)
    : setup_(setup),
      tail_(tail),
      state_(std::move(state)),
      desk_(desk),
      open_hash_(hash_of(state_.open)),
      epochs_since_snapshot_(state_.sealed.size()),
      archivist_(setup, std::move(twin)) {
  for (Epoch& epoch : std::exchange(state_.sealed, {})) archivist_.add({std::move(epoch)});
  for (const TickRecord& record : state_.open) open_bytes_ += bytes_in(record);
}

Result<> Scribe::append(EntryKind kind, std::string_view entry) {
  ORRERY_TRY_ASSIGN(const auto position, tail_.append(state_.position, kind, entry));
  fenced_ = !position;
  if (fenced_) return Error{ErrorCode::unavailable, "another server has taken the shard over."};
  state_.position = *position;
  return {};
}

Result<> Scribe::write_within_epoch(std::span<SteppedTick> ticks) {
  const Clock::time_point began = Clock::now();
  LooseTicks loose{state_.tip.hash, ticks.front().state.tick - 1, {}, ticks.back().fingerprint};
  for (SteppedTick& tick : ticks) loose.ticks.push_back(std::move(tick.record));
  {
    const std::lock_guard lock(desk_.mutex);
    loose.acknowledged = desk_.ledger.acknowledged();
  }
  ORRERY_TRY(
      append(EntryKind::ticks, seal_entry(EntryKind::ticks, ValueView::of(loose), setup_.key)));

  for (const SteppedTick& tick : ticks) {
    for (const std::string& notice : tick.outputs.notices) notify("{}", notice);
  }
  {
    const std::lock_guard lock(desk_.mutex);
    for (SteppedTick& tick : ticks) {
      desk_.ledger.add(std::move(tick.outputs));
      std::ranges::move(tick.verdicts, std::back_inserter(desk_.verdicts));
    }
    desk_.durable = ticks.back().state;
    desk_.durable_at = Clock::now();
    ++desk_.figures.writes;
    desk_.figures.in_writes += desk_.durable_at - began;
  }
  desk_.wake();
  open_hash_ = hash_of(loose.ticks, open_hash_);
  std::ranges::move(loose.ticks, std::back_inserter(state_.open));
  return {};
}

Result<> Scribe::write(std::vector<SteppedTick> ticks) {
  std::size_t first = 0;
  for (std::size_t i = 0; i < ticks.size(); ++i) {
    const GameState& state = ticks[i].state;
    open_bytes_ += bytes_in(ticks[i].record);
    const bool ends_epoch = state.tick % setup_.catalog.game.settings.server.epoch_ticks == 0 ||
                            open_bytes_ >= most_bytes_an_epoch;
    if (!ends_epoch && i + 1 < ticks.size()) continue;
    ORRERY_TRY(write_within_epoch(std::span(ticks).subspan(first, i + 1 - first)));
    first = i + 1;
    if (!ends_epoch) continue;
    ORRERY_TRY(seal(head_at(state)));
    if (epochs_since_snapshot_ >= setup_.limits.snapshot_epochs) order_snapshot(state);
  }
  return write_snapshot_if_ready();
}

EpochHead Scribe::head_at(const GameState& state) const {
  EpochHead head{state_.tip.epochs, state_.tip.hash, state.tick - state_.open.size(), state.tick,
                 open_hash_};
  head.state =
      hash_of_state(state.stage, World(state.world), setup_.catalog.game.migrations.version());
  head.account = setup_.account;
  return head;
}

Result<> Scribe::seal(EpochHead head) {
  ORRERY_TRY(append(EntryKind::seal, seal_entry(EntryKind::seal, ValueView::of(head), setup_.key)));
  state_.tip.advance(head);
  archivist_.add({Epoch{std::move(head), std::exchange(state_.open, {})}});
  open_bytes_ = 0;
  open_hash_ = {};
  ++epochs_since_snapshot_;
  const std::lock_guard lock(desk_.mutex);
  desk_.figures.epochs = state_.tip.epochs;
  return {};
}

void Scribe::order_snapshot(const GameState& state) {
  epochs_since_snapshot_ = 0;
  const std::lock_guard lock(desk_.mutex);
  archivist_.add(
      {std::nullopt, ShardSnapshot{state_.position, state_.tip, "", desk_.ledger.stored()}, state});
}

Result<> Scribe::write_snapshot_if_ready() {
  ORRERY_TRY(archivist_.outcome());
  const std::optional<Archivist::SealedSnapshot> snapshot = archivist_.take_snapshot();
  if (!snapshot) return {};
  ORRERY_TRY(append(EntryKind::snapshot, snapshot->entry));
  return tail_.trim(snapshot->position);
}

Result<> Scribe::write_checkpoint(Checkpoint checkpoint, const GameState& state) {
  if (!state_.open.empty()) {
    EpochHead unfinished = head_at(state);
    unfinished.state.reset();
    ORRERY_TRY(seal(std::move(unfinished)));
  }
  EpochHead head = head_at(state);
  head.checkpoint = std::move(checkpoint);
  ORRERY_TRY(seal(std::move(head)));
  order_snapshot(state);
  return {};
}

Result<> Scribe::close(const GameState& state) {
  if (!state_.open.empty()) ORRERY_TRY(seal(head_at(state)));
  order_snapshot(state);
  ORRERY_TRY(archivist_.finish());
  return write_snapshot_if_ready();
}

}  // namespace orrery::server
