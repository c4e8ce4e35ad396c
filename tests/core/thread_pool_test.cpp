#include <gtest/gtest.h>

#include <barrier>
#include <set>

#include <orrery/core/detail/thread_pool.hpp>

namespace orrery::thread_pool_test {

TEST(ThreadPool, nested_loops_do_each_piece_once) {
  detail::ThreadPool pool(3);
  std::vector<int> done(40 * 50);
  pool.for_each(0, [&](std::size_t) { ++done[0]; });
  pool.for_each(
      40, [&](std::size_t i) { pool.for_each(50, [&](std::size_t j) { ++done[i * 50 + j]; }); });
  EXPECT_EQ(std::ranges::count(done, 1), 40 * 50);
}

TEST(ThreadPool, four_threads_work_at_once) {
  std::barrier meeting(4);
  std::array<std::thread::id, 4> threads;
  detail::ThreadPool(4).for_each(4, [&](std::size_t i) {
    meeting.arrive_and_wait();
    threads[i] = std::this_thread::get_id();
  });
  EXPECT_EQ(std::set(threads.begin(), threads.end()).size(), 4U);
}

TEST(ThreadPool, an_exception_reaches_the_caller) {
  const auto work = [](std::size_t i) {
    if (i == 7) throw std::out_of_range("seven");
  };
  EXPECT_THROW(detail::ThreadPool(3).for_each(20, work), std::out_of_range);
}

}  // namespace orrery::thread_pool_test
