#include <orrery/server/detail/ledger.hpp>

namespace orrery::server {
namespace {

template <class Told>
void keep_latest(std::vector<Told> more, std::deque<Told>& kept, std::size_t most,
                 std::size_t& bytes) {
  constexpr std::size_t most_bytes = 32 << 20;
  const auto size_of = [](const Told& one) { return one.json.size() + one.protobuf.size(); };
  for (Told& one : more) bytes += size_of(kept.emplace_back(std::move(one)));
  for (; kept.size() > most || bytes > most_bytes; kept.pop_front()) bytes -= size_of(kept.front());
}

}  // namespace

Ledger::Ledger(const ServerLimits& limits, StoredLedger stored)
    : most_receipts_(limits.kept_receipts),
      most_events_(limits.kept_events),
      last_event_(stored.last_event),
      received_(std::move(stored.received)) {
  keep(std::move(stored.receipts), std::move(stored.events));
  for (const auto& [peer, box] : stored.outboxes)
    outboxes_[peer] = {box.last, {box.pieces.begin(), box.pieces.end()}};
}

StoredLedger Ledger::stored() const {
  StoredLedger all{{receipts_.begin(), receipts_.end()},
                   last_event_,
                   {events_.begin(), events_.end()},
                   {},
                   received_};
  for (const auto& [peer, box] : outboxes_)
    all.outboxes[peer] = {box.last, {box.pieces.begin(), box.pieces.end()}};
  return all;
}

void Ledger::keep(std::vector<CommandReceipt> receipts, std::vector<ToldEvent> events) {
  keep_latest(std::move(receipts), receipts_, most_receipts_, receipt_bytes_);
  keep_latest(std::move(events), events_, most_events_, event_bytes_);
}

void Ledger::add(TickOutputs outputs) {
  last_event_ += outputs.events.size();
  keep(std::move(outputs.receipts), std::move(outputs.events));
  for (const auto& [line, number] : outputs.received) received_[line] = number;
  for (const auto& [shard, bytes] : outputs.letters) {
    Outbox& box = outboxes_[shard];
    for (std::size_t at = 0; at < bytes.size(); at += piece_size)
      box.pieces.push_back(
          {++box.last, at + piece_size < bytes.size(), bytes.substr(at, piece_size)});
  }
}

void Ledger::acknowledge(const std::string& peer, std::uint64_t number) {
  const auto box = outboxes_.find(peer);
  if (box == outboxes_.end()) return;
  std::deque<LetterPiece>& pieces = box->second.pieces;
  while (!pieces.empty() && pieces.front().number <= number) pieces.pop_front();
}

std::map<std::string, std::uint64_t> Ledger::acknowledged() const {
  std::map<std::string, std::uint64_t> numbers;
  for (const auto& [peer, box] : outboxes_) numbers[peer] = box.last - box.pieces.size();
  return numbers;
}

const CommandReceipt* Ledger::receipt(const PlayerKey& key, std::uint64_t sequence) const {
  const auto found = std::find_if(receipts_.rbegin(), receipts_.rend(), [&](const auto& one) {
    return one.sequence == sequence && one.key == key;
  });
  return found != receipts_.rend() ? &*found : nullptr;
}

std::uint64_t Ledger::received(const std::string& line) const {
  const auto found = received_.find(line);
  return found != received_.end() ? found->second : 0;
}

}  // namespace orrery::server
