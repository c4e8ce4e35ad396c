#include <orrery/server/detail/watch.hpp>

#include <thread>

#include <orrery/server/detail/heartbeat.hpp>

namespace orrery::server {
namespace {

constexpr std::chrono::milliseconds between_looks{40};

class ShardWatch {
 public:
  ShardWatch(const ShardSetup& setup, std::unique_ptr<Log> tail,
             std::unique_ptr<Broker::Inbox> beats)
      : setup_(&setup), tail_(std::move(tail)), beats_(std::move(beats)) {}

  /// Whether the owner seems to be gone.
  Result<bool> look(const Claiming& claiming) {
    ORRERY_TRY_ASSIGN(const std::uint64_t end, tail_->end());
    const Clock::time_point now = Clock::now();
    // While the broker was out of reach, the owner could not write either.
    if (std::exchange(end_, end) != end || now - looked_ > std::chrono::seconds(1)) moved_ = now;
    looked_ = now;
    if (end == 0) return claiming.own == setup_->place.shard;
    if (!setup_->broker) return true;
    while (beats_->next(std::chrono::milliseconds(0))) heard_ = now;
    // One that is alive and writes nothing has hung, after a while.
    constexpr int patience_with_the_living = 30;
    if (now - std::max(moved_, heard_) >= claiming.silence ||
        now - moved_ >= patience_with_the_living * claiming.silence) {
      return true;
    }
    ORRERY_TRY(keep_up(now));
    return false;
  }

  /// Empty if another was quicker.
  Result<std::optional<ClaimedShard>> claim() {
    const Result<> ready = get_ready();
    if (!ready) {
      // An owner that is alive after all may have trimmed what was being read.
      ORRERY_TRY_ASSIGN(const std::uint64_t end, tail_->end());
      // A broker that has just become the leader may not have all of a stream yet.
      const bool may_pass = end != end_ || (setup_->broker && ++failures_ < 3);
      moved_ = Clock::now();
      return may_pass ? Result<std::optional<ClaimedShard>>(std::nullopt) : ready.error();
    }
    const OwnerClaim claim{
        std::chrono::floor<WallTime::duration>(std::chrono::system_clock::now())};
    const std::string entry = seal_entry(EntryKind::claim, ValueView::of(claim), setup_->key);
    ORRERY_TRY_ASSIGN(const auto position, tail_->append(end_, EntryKind::claim, entry));
    moved_ = Clock::now();
    failures_ = 0;
    if (!position) return std::nullopt;
    // A broker that has just lost its lead may have said that there was no more.
    ORRERY_TRY(replica_->catch_up(*tail_));
    if (replica_->state.position != *position) return std::nullopt;
    return ClaimedShard{setup_, std::move(tail_), std::move(*replica_)};
  }

 private:
  Result<> get_ready() {
    if (!replica_ || !replica_->catch_up(*tail_)) {
      replica_.reset();
      ORRERY_TRY_ASSIGN(replica_, Replica::load(*setup_, *tail_));
    }
    ORRERY_TRY_ASSIGN(const auto archive, setup_->open(LogName::archive));
    return replica_->check_against(*archive);
  }

  /// Another build's ticks need not come out alike here, so those are left until it has ended.
  Result<> keep_up(Clock::time_point now) {
    if (replica_ && (!replica_->catch_up(*tail_) || replica_->is_foreign())) replica_.reset();
    if (replica_ || now < next_load_) return {};
    Result<Replica> loaded = Replica::load(*setup_, *tail_);
    next_load_ = Clock::now() + std::chrono::seconds(5);
    looked_ = Clock::now();
    if (loaded && !loaded->is_foreign()) replica_ = std::move(*loaded);
    // A wrong key will not come right.
    return loaded || loaded.error().code != ErrorCode::not_found ? Result<>() : loaded.error();
  }

  const ShardSetup* setup_;
  std::unique_ptr<Log> tail_;
  std::unique_ptr<Broker::Inbox> beats_;
  std::optional<Replica> replica_;
  std::uint64_t end_ = 0;
  int failures_ = 0;
  Clock::time_point looked_;
  Clock::time_point moved_;
  Clock::time_point heard_;
  Clock::time_point next_load_;
};

}  // namespace

Result<std::optional<ClaimedShard>> claim_a_shard(std::span<const ShardSetup> shards,
                                                  const Claiming& claiming,
                                                  const std::atomic<bool>& ending) {
  std::vector<ShardWatch> watches;
  for (const ShardSetup& setup : shards) {
    ORRERY_TRY_ASSIGN(auto tail, setup.open(LogName::tail));
    std::unique_ptr<Broker::Inbox> beats;
    if (setup.broker) {
      ORRERY_TRY_ASSIGN(beats, setup.broker->subscribe(Heartbeat::subject_of(setup)));
    }
    watches.emplace_back(setup, std::move(tail), std::move(beats));
  }
  for (; !ending; std::this_thread::sleep_for(between_looks)) {
    for (ShardWatch& watch : watches) {
      ORRERY_TRY_ASSIGN(const bool is_free, watch.look(claiming));
      if (!is_free) continue;
      ORRERY_TRY_ASSIGN(auto claimed, watch.claim());
      if (claimed) return claimed;
    }
  }
  return std::nullopt;
}

}  // namespace orrery::server
