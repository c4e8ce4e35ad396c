#include <orrery/core/detail/thread_pool.hpp>

#include <exception>

namespace orrery::detail {

struct ThreadPool::Loop {
  FunctionRef<void(std::size_t)> work;
  std::size_t count;
  std::size_t taken = 0;
  std::size_t done = 0;
  std::exception_ptr thrown;
};

ThreadPool::ThreadPool(int threads) {
  for (int i = 1; i < threads; ++i) helpers_.emplace_back([this] { help(); });
}

ThreadPool::~ThreadPool() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  opened_.notify_all();
  for (std::thread& helper : helpers_) helper.join();
}

void ThreadPool::for_each(std::size_t count, FunctionRef<void(std::size_t)> work) {
  if (count == 0) return;
  Loop loop{work, count};
  std::unique_lock lock(mutex_);
  open_.push_back(&loop);
  opened_.notify_all();
  while (loop.taken < count) do_next_piece(loop, lock);
  finished_.wait(lock, [&] { return loop.done == count; });
  if (loop.thrown) std::rethrow_exception(loop.thrown);
}

void ThreadPool::help() {
  std::unique_lock lock(mutex_);
  while (true) {
    opened_.wait(lock, [&] { return closing_ || !open_.empty(); });
    if (closing_) return;
    do_next_piece(*open_.back(), lock);
  }
}

void ThreadPool::do_next_piece(Loop& loop, std::unique_lock<std::mutex>& lock) {
  // From the last piece down, so that a result that leans on the order shows even on one core.
  const std::size_t piece = loop.count - ++loop.taken;
  if (loop.taken == loop.count) std::erase(open_, &loop);
  lock.unlock();
  try {
    loop.work(piece);
    lock.lock();
  } catch (...) {
    lock.lock();
    if (!loop.thrown) loop.thrown = std::current_exception();
  }
  if (++loop.done == loop.count) finished_.notify_all();
}

}  // namespace orrery::detail
