#include <orrery/server/detail/archivist.hpp>

#include <sys/resource.h>

#include <orrery/saves/save.hpp>

namespace orrery::server {

Archivist::Archivist(const ShardSetup& setup, RunningGame twin)
    : setup_(setup), twin_(std::move(twin)), line_([this](std::vector<Job> jobs) -> Result<> {
        constexpr int niceness = 10;  // on Linux it is this thread's alone
        setpriority(PRIO_PROCESS, 0, niceness);
        for (Job& job : jobs) ORRERY_TRY(work(job));
        return {};
      }) {}

Result<> Archivist::find_end() {
  ORRERY_TRY_ASSIGN(end_, archive_->end());
  ORRERY_TRY_ASSIGN(std::optional<LogEntry> last, archive_->last(EntryKind::epoch));
  // That answer may have come from a broker that is behind.
  while ((last ? last->position : 0) < end_) {
    ORRERY_TRY_ASSIGN(std::optional<LogEntry> later, archive_->next(last ? last->position : 0));
    if (!later) break;
    last = std::move(later);
  }
  if (!last) return {};
  ORRERY_TRY_ASSIGN(const Epoch epoch, open_entry<Epoch>(*last, setup_.key.public_key()));
  epochs_ = epoch.head.number + 1;
  return {};
}

// An owner that has been fenced off may still be archiving what it had sealed, which is the same.
Result<> Archivist::archive(const Epoch& epoch) {
  if (!archive_) {
    ORRERY_TRY_ASSIGN(archive_, setup_.open(LogName::archive));
    ORRERY_TRY(find_end());
  }
  for (const Clock::time_point began = Clock::now(); epochs_ <= epoch.head.number;) {
    if (epochs_ < epoch.head.number) ORRERY_TRY(find_end());
    if (epochs_ < epoch.head.number) {
      if (!setup_.broker || Clock::now() - began > Broker::longest_doubt)
        return damaged(fmt::format("the archive lacks epoch {}", epochs_));
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
      continue;
    }
    if (epochs_ > epoch.head.number) break;
    const std::string entry = seal_entry(EntryKind::epoch, ValueView::of(epoch), setup_.key);
    ORRERY_TRY_ASSIGN(const auto position, archive_->append(end_, EntryKind::epoch, entry));
    if (position) {
      end_ = *position;
      ++epochs_;
    } else {
      ORRERY_TRY(find_end());
    }
  }
  return {};
}

Result<> Archivist::work(Job& job) {
  if (job.epoch) ORRERY_TRY(archive(*job.epoch));
  if (!job.snapshot) return {};
  ORRERY_TRY(twin_.restore(job.state));
  ORRERY_TRY_ASSIGN(job.snapshot->save, encode_game(twin_));
  std::string entry = seal_entry(EntryKind::snapshot, ValueView::of(*job.snapshot), setup_.key);
  const std::lock_guard lock(mutex_);
  ready_ = {job.snapshot->position, std::move(entry)};
  return {};
}

std::optional<Archivist::SealedSnapshot> Archivist::take_snapshot() {
  const std::lock_guard lock(mutex_);
  return std::exchange(ready_, std::nullopt);
}

}  // namespace orrery::server
