#include <orrery/server/detail/history.hpp>

#include <orrery/codec/detail/binary.hpp>

namespace orrery::server {

Error ShardHistory::altered(std::uint64_t epoch, std::string_view how) {
  constexpr std::string_view opening = "it is damaged: ";
  if (how.starts_with(opening)) how.remove_prefix(opening.size());
  return {ErrorCode::fault, fmt::format("epoch {} has been altered: {}", epoch, how)};
}

// The tail first: whatever a server trims from it meanwhile is in the archive.
Result<ShardHistory> ShardHistory::open(const LogOpener& open, PlayerKey signer) {
  ShardHistory history;
  history.signer_ = std::move(signer);
  ORRERY_TRY_ASSIGN(const auto tail, open(LogName::tail));
  ORRERY_TRY_ASSIGN(history.archive_, open(LogName::archive));
  ORRERY_TRY_ASSIGN(const std::uint64_t end, tail->end());
  for (std::uint64_t position = 0; position < end;) {
    Result<std::optional<LogEntry>> entry = tail->next(position);
    if (!entry && entry.error().code == ErrorCode::malformed)
      return Error{ErrorCode::fault, "the tail has been altered: " + entry.error().text()};
    ORRERY_TRY(entry);
    if (!*entry) break;
    position = history.tail_.emplace_back(std::move(**entry)).position;
  }
  return history;
}

Result<> ShardHistory::link(const Epoch& epoch) {
  const EpochHead& head = epoch.head;
  if (head.number != tip_.epochs) return damaged("it is missing");
  if (head.previous != tip_.hash) return damaged("it does not follow the one before");
  if (head.ticks != hash_of(epoch.ticks) || head.end != end_ + epoch.ticks.size() ||
      head.first != end_)
    return damaged("its ticks are not the ones that were sealed");
  if (head.checkpoint ? !epoch.ticks.empty() : head.number == 0)
    return damaged("its checkpoint is amiss");
  if (head.checkpoint && head.checkpoint->key != signer_)
    return damaged("another key has signed it anew");
  tip_.advance(head);
  end_ = head.end;
  return {};
}

Result<std::optional<Epoch>> ShardHistory::next_in_archive() {
  ORRERY_TRY_ASSIGN(const std::optional<LogEntry> entry, archive_->next(position_));
  if (!entry) return std::nullopt;
  position_ = entry->position;
  if (!signer_) signer_ = signer_of(entry->bytes);
  ORRERY_TRY_ASSIGN(Epoch epoch, open_entry<Epoch>(*entry, signer_));
  ORRERY_TRY(link(epoch));
  return epoch;
}

Result<std::optional<Epoch>> ShardHistory::next_in_tail() {
  const auto loose_end = [&] {
    return loose_.empty() ? end_ : loose_.back().first + loose_.back().ticks.size();
  };
  for (; !tail_.empty(); tail_.pop_front()) {
    const LogEntry& entry = tail_.front();
    if (!signer_) signer_ = signer_of(entry.bytes);
    if (entry.kind == EntryKind::ticks) {
      ORRERY_TRY_ASSIGN(LooseTicks loose, open_entry<LooseTicks>(entry, signer_));
      if (loose.first < end_) continue;
      if (loose.first != loose_end() || loose.epoch != tip_.hash)
        return damaged("some of its ticks are missing");
      loose_.push_back(std::move(loose));
    } else if (entry.kind == EntryKind::snapshot) {
      ORRERY_TRY_ASSIGN(snapshot_, open_entry<ShardSnapshot>(entry, signer_));
      if (snapshot_->tip.epochs > tip_.epochs) return damaged("it is missing");
    } else if (entry.kind == EntryKind::seal) {
      Epoch epoch;
      ORRERY_TRY(open_entry(entry, signer_, ValueRef::of(epoch.head)));
      if (epoch.head.number < tip_.epochs) continue;
      for (LooseTicks& loose : std::exchange(loose_, {}))
        std::ranges::move(loose.ticks, std::back_inserter(epoch.ticks));
      ORRERY_TRY(link(epoch));
      tail_.pop_front();
      return epoch;
    } else {
      ORRERY_TRY(open_entry<OwnerClaim>(entry, signer_));
    }
  }
  return std::nullopt;
}

Result<std::optional<Epoch>> ShardHistory::next() {
  Result<std::optional<Epoch>> epoch = archive_ ? next_in_archive() : std::nullopt;
  if (epoch && !*epoch) {
    archive_.reset();
    epoch = next_in_tail();
  }
  if (epoch || epoch.error().code == ErrorCode::unavailable) return epoch;
  if (archive_) return altered(tip_.epochs, epoch.error().text());
  return Error{ErrorCode::fault, fmt::format("the tail has been altered, or epoch {}: {}",
                                             tip_.epochs, epoch.error().text())};
}

}  // namespace orrery::server
