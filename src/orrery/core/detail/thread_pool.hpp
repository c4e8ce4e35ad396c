// Parallel loops on the standard library alone, for builds without oneTBB. It takes a lock for each
// piece of work, so it is for comparing results and not for speed.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <thread>
#include <vector>

#include <orrery/core/function_ref.hpp>

namespace orrery::detail {

class ThreadPool {
 public:
  /// The caller's thread counts as one.
  explicit ThreadPool(int threads);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  /// Calls `work` for each number in [0, count), and waits for all. Loops may nest: a thread that
  /// waits here takes up no other loop's work. The first exception is thrown again here.
  void for_each(std::size_t count, FunctionRef<void(std::size_t)> work);

 private:
  struct Loop;
  void help();
  void do_next_piece(Loop& loop, std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;
  std::condition_variable opened_;
  std::condition_variable finished_;
  std::vector<Loop*> open_;  ///< those with pieces that nobody has taken
  bool closing_ = false;
  std::vector<std::thread> helpers_;
};

}  // namespace orrery::detail
