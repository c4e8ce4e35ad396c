#include <orrery/core/jobs.hpp>

#if defined(ORRERY_WITHOUT_TBB)
#include <orrery/core/detail/thread_pool.hpp>
#else
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#endif

#include <algorithm>
#include <utility>

#include <orrery/core/result.hpp>

namespace orrery {
namespace {

thread_local int threads_here = 1;

class ThreadsHere {
 public:
  explicit ThreadsHere(int threads) : saved_(std::exchange(threads_here, threads)) {}
  ThreadsHere(const ThreadsHere&) = delete;
  ThreadsHere& operator=(const ThreadsHere&) = delete;
  ~ThreadsHere() { threads_here = saved_; }

 private:
  int saved_;
  StandardFloats floats_;
};

#if defined(__x86_64__)
constexpr std::size_t standard_float_mode = 0x1f80;
constexpr std::size_t float_mode_bits = 0xffc0;  // the rest only records past exceptions
std::size_t float_mode() { return __builtin_ia32_stmxcsr() & float_mode_bits; }
void set_float_mode(std::size_t mode) { __builtin_ia32_ldmxcsr(static_cast<unsigned>(mode)); }
#elif defined(__aarch64__)
constexpr std::size_t standard_float_mode = 0;
std::size_t float_mode() {
  std::size_t mode = 0;
  asm volatile("mrs %0, fpcr" : "=r"(mode));
  return mode;
}
void set_float_mode(std::size_t mode) { asm volatile("msr fpcr, %0" : : "r"(mode)); }
#else
#error "Orrery supports x86-64 and Arm64: it must be able to set the floating-point mode."
#endif

}  // namespace

StandardFloats::StandardFloats() : saved_(float_mode()) {
  if (saved_ != standard_float_mode) set_float_mode(standard_float_mode);
}

StandardFloats::~StandardFloats() {
  if (saved_ != standard_float_mode) set_float_mode(saved_);
}

#if defined(ORRERY_WITHOUT_TBB)

namespace {

thread_local detail::ThreadPool* pool_here = nullptr;

int core_count() { return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1); }

void run_with(detail::ThreadPool* pool, FunctionRef<void()> work) {
  struct Restorer {
    detail::ThreadPool* outer;
    ~Restorer() { pool_here = outer; }
  } const restorer{std::exchange(pool_here, pool)};
  work();
}

void spread(std::size_t count, int threads, FunctionRef<void(std::size_t)> work) {
  detail::ThreadPool* pool = pool_here;
  pool->for_each(count, [&](std::size_t i) {
    const ThreadsHere here(threads);
    run_with(pool, [&] { work(i); });
  });
}

}  // namespace

struct Workers::Arena {
  explicit Arena(int threads) : pool(threads) {}
  void execute(FunctionRef<void()> work) { run_with(&pool, work); }

  detail::ThreadPool pool;
};

#else

namespace {

int core_count() { return tbb::info::default_concurrency(); }

void spread(std::size_t count, int threads, FunctionRef<void(std::size_t)> work) {
  // Isolated, so that a thread that waits here takes up no outer work in the middle of its own.
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count), [&](const auto& range) {
      const ThreadsHere here(threads);
      for (std::size_t i = range.begin(); i < range.end(); ++i) work(i);
    });
  });
}

}  // namespace

struct Workers::Arena : tbb::task_arena {
  explicit Arena(int threads) : task_arena(threads) {
    if (threads <= core_count()) return;
    // Without this, oneTBB starts no more threads than there are cores.
    static const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism,
                                             most_threads);
  }
};

#endif

Workers::Workers(int threads)
    : threads_(threads == 0 ? std::min(core_count(), most_threads) : threads) {
  if (threads_ < 1 || threads_ > most_threads) {
    stop("Workers({}): ask for 1 to {} threads, or 0 for one a core.", threads, most_threads);
  }
  if (threads_ > 1) arena_ = std::make_unique<Arena>(threads_);
}

Workers::~Workers() = default;

void Workers::run(FunctionRef<void()> work) {
  const auto inside = [&] {
    const ThreadsHere here(threads_);
    work();
  };
  if (arena_) {
    arena_->execute(inside);
  } else {
    inside();
  }
}

void parallel_for(std::size_t count, FunctionRef<void(std::size_t)> work) {
  if (threads_here > 1 && count > 1) {
    spread(count, threads_here, work);
    return;
  }
  for (std::size_t i = 0; i < count; ++i) work(i);
}

int available_threads() { return threads_here; }

}  // namespace orrery
