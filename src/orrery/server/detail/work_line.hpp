// A thread that takes jobs in order, all that wait at a time.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include <orrery/core/result.hpp>

namespace orrery::server {

template <class Job>
class WorkLine {
 public:
  /// After it has failed, it drops every job.
  explicit WorkLine(std::function<Result<>(std::vector<Job>)> work)
      : work_(std::move(work)), thread_([this] { run(); }) {}
  WorkLine(const WorkLine&) = delete;
  WorkLine& operator=(const WorkLine&) = delete;
  ~WorkLine() {
    {
      const std::lock_guard lock(mutex_);
      ending_ = true;
    }
    changed_.notify_all();
    thread_.join();
  }

  void add(Job job) {
    const std::lock_guard lock(mutex_);
    jobs_.push_back(std::move(job));
    ++unfinished_;
    changed_.notify_all();
  }
  [[nodiscard]] std::size_t unfinished() const {
    const std::lock_guard lock(mutex_);
    return unfinished_;
  }
  [[nodiscard]] Result<> outcome() const {
    const std::lock_guard lock(mutex_);
    return outcome_;
  }
  Result<> finish() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return unfinished_ == 0; });
    return outcome_;
  }

 private:
  void run() {
    for (std::unique_lock lock(mutex_);;) {
      changed_.wait(lock, [&] { return ending_ || !jobs_.empty(); });
      if (ending_) return;
      std::vector<Job> jobs = std::exchange(jobs_, {});
      const std::size_t count = jobs.size();
      if (outcome_) {
        lock.unlock();
        const Result<> outcome = work_(std::move(jobs));
        lock.lock();
        outcome_ = outcome;
      }
      unfinished_ -= count;
      changed_.notify_all();
    }
  }

  std::function<Result<>(std::vector<Job>)> work_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Job> jobs_;
  std::size_t unfinished_ = 0;
  bool ending_ = false;
  Result<> outcome_;
  std::thread thread_;
};

}  // namespace orrery::server
