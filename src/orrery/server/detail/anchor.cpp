#include <orrery/server/detail/anchor.hpp>

#include <condition_variable>

#include <orrery/codec/detail/binary.hpp>
#include <orrery/core/log.hpp>

namespace orrery::server {

Anchor::Anchor(const ShardSetup& setup, const ChainSettings& settings, Desk& desk,
               std::string_view world)
    : setup_(setup),
      settings_(settings),
      desk_(desk),
      world_(*from_hex(world)),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

Result<> Anchor::go_on_from(std::uint64_t first, Chain& chain) {
  next_epoch_.reset();
  position_ = 0;
  sent_bytes_ = 0;
  if (first > 0) {
    const PlayerKey& signer = setup_.key.public_key();
    ORRERY_TRY_ASSIGN(const std::uint64_t before,
                      position_before_epoch(*archive_, first - 1, signer));
    ORRERY_TRY_ASSIGN(const std::optional<LogEntry> entry, archive_->next(before));
    Epoch epoch;
    if (entry) ORRERY_TRY(open_entry(*entry, signer, ValueRef::of(epoch)));
    const std::array<Digest, 1> own{hash_of(epoch.head)};
    ORRERY_TRY_ASSIGN(const std::size_t agreeing,
                      chain.agreeing(settings_.account->address(), world_, first - 1, own));
    if (agreeing == 0) {
      return Error{ErrorCode::fault,
                   fmt::format("it has another history of this world, up to epoch {}. Is this log "
                               "an older copy?",
                               first - 1)};
    }
    position_ = entry->position;
  }
  next_epoch_ = first;
  return {};
}

void Anchor::finish() {
  const Clock::time_point latest = Clock::now() + std::chrono::seconds(15);
  for (;; std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
    const std::lock_guard lock(desk_.mutex);
    const std::uint64_t left = desk_.figures.epochs - desk_.figures.anchored_epochs;
    if (left == 0) return;
    if (!is_failing_ && Clock::now() < latest) continue;
    return notify("{} epochs are not on the chain yet. The next start sends them.", left);
  }
}

Result<> Anchor::advance(Chain& chain) {
  constexpr std::size_t most_hashes = 64;
  constexpr std::size_t most_attached = 96 << 10;  // nodes pass on transactions of up to 128 KiB
  const PlayerKey& signer = setup_.key.public_key();
  if (!archive_) {
    ORRERY_TRY_ASSIGN(archive_, setup_.open(LogName::archive));
  }
  ORRERY_TRY_ASSIGN(const std::uint64_t first, chain.count(settings_.account->address(), world_));
  if (next_epoch_ != first) {
    ORRERY_TRY(go_on_from(first, chain));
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
      notify("Epochs are not reaching the chain, and will be tried again: {}",
             outcome.error().text());
    is_failing_ = !outcome;
    rest = outcome ? shortest : std::min(2 * rest, longest);
    std::unique_lock lock(mutex);
    never.wait_for(lock, stop, rest, [] { return false; });
  }
}

}  // namespace orrery::server
