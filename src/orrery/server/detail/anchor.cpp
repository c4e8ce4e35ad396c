#include <orrery/server/detail/anchor.hpp>

#include <condition_variable>

#include <orrery/codec/binary.hpp>
#include <orrery/core/log.hpp>

namespace orrery::server {

Anchor::Anchor(const ShardSetup& setup, const ChainSettings& settings, Desk& desk,
               std::string_view world)
    : setup_(setup),
      settings_(settings),
      desk_(desk),
      world_(*from_hex(world)),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

Result<> Anchor::advance(Chain& chain) {
  constexpr std::size_t most_hashes = 64;
  constexpr std::size_t most_attached = 96 << 10;  // nodes pass on transactions of up to 128 KiB
  const PlayerKey& signer = setup_.key.public_key();
  if (!archive_) {
    ORRERY_TRY_ASSIGN(archive_, setup_.open(LogName::archive));
  }
  ORRERY_TRY_ASSIGN(const std::uint64_t first, chain.count(settings_.account->address(), world_));
  if (next_epoch_ != first) {
    ORRERY_TRY_ASSIGN(position_, position_before_epoch(*archive_, first, signer));
    next_epoch_ = first;
    sent_bytes_ = 0;
  }

  std::vector<Digest> hashes;
  Encoder attached;
  std::uint64_t position = position_;
  std::size_t sent = sent_bytes_;
  while (hashes.size() < most_hashes && attached.bytes().size() < most_attached) {
    ORRERY_TRY_ASSIGN(const std::optional<LogEntry> entry, archive_->next(position));
    if (!entry) break;
    ORRERY_TRY_ASSIGN(const Epoch epoch, open_entry<Epoch>(*entry, signer));
    if (epoch.head.number != first + hashes.size()) {
      next_epoch_.reset();
      return {};
    }
    if (settings_.with_commands) {
      const std::string piece = entry->bytes.substr(sent, most_attached - attached.bytes().size());
      attached.number(epoch.head.number);
      attached.number(sent);
      attached.text(piece);
      sent += piece.size();
      if (sent < entry->bytes.size()) break;
    }
    sent = 0;
    position = entry->position;
    hashes.push_back(hash_of(epoch.head));
  }
  if (!hashes.empty() || sent != sent_bytes_)
    ORRERY_TRY(chain.add(*settings_.account, world_, first, hashes, attached.bytes()));
  next_epoch_ = first + hashes.size();
  position_ = position;
  sent_bytes_ = sent;
  const std::lock_guard lock(desk_.mutex);
  desk_.figures.anchored_epochs = *next_epoch_;
  return {};
}

void Anchor::run(const std::stop_token& stop) {
  using std::chrono::milliseconds;
  constexpr milliseconds shortest{100};
  constexpr milliseconds longest{30'000};
  Chain chain(settings_.url, stop);
  std::mutex mutex;
  std::condition_variable_any never;
  for (milliseconds rest = shortest; !stop.stop_requested();) {
    std::unique_lock desk_lock(desk_.mutex);
    const bool is_behind = next_epoch_ < desk_.figures.epochs;
    desk_lock.unlock();
    const Result<> outcome = is_behind ? advance(chain) : Result<>();
    if (!outcome && rest == shortest && !stop.stop_requested())
      notify("Epochs are not reaching the chain, and will be sent again: {}",
             outcome.error().text());
    rest = outcome ? shortest : std::min(2 * rest, longest);
    std::unique_lock lock(mutex);
    never.wait_for(lock, stop, rest, [] { return false; });
  }
}

}  // namespace orrery::server
