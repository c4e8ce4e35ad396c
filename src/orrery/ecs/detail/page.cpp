// Freed pages are kept for reuse and never go back to the system. A game with history on frees and
// takes the same sizes every tick, and fresh memory costs a page fault for each 4 KiB.
#include <orrery/ecs/detail/page.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <deque>
#include <mutex>
#include <new>

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace orrery::detail {
namespace {

constexpr std::size_t cache_line = 64;
constexpr std::size_t slab_size = 2 << 20;

#if defined(__SANITIZE_ADDRESS__)
constexpr std::size_t largest_pooled = 0;  // so that the sanitizer sees each page's life
#else
constexpr std::size_t largest_pooled = 256 << 10;
#endif

/// Sizes go up in whole cache lines, and then by eighths of a power of two.
struct SizeClass {
  std::size_t index;
  std::size_t bytes;

  static SizeClass of(std::size_t size) {
    const std::size_t lines = (size + cache_line - 1) / cache_line;
    const std::size_t shift = std::max<std::size_t>(std::bit_width(lines - 1), 4) - 4;
    const std::size_t steps = ((lines - 1) >> shift) + 1;
    return {shift * 8 + steps, (steps << shift) * cache_line};
  }
};

class PagePool {
 public:
  Page* take(SizeClass size) {
    const std::lock_guard lock(mutex_);
    Bin& bin = bins_[size.index];
    if (Page* page = bin.free) {
      bin.free = page->next_free;
      return page;
    }
    if (slab_left_ < size.bytes) start_slab();
    Page& page = pages_.emplace_back();
    page.data = slabs_.back() + (slab_size - slab_left_);
    slab_left_ -= size.bytes;
    return &page;
  }

  void give(Page* page, SizeClass size) {
    const std::lock_guard lock(mutex_);
    page->next_free = std::exchange(bins_[size.index].free, page);
  }

 private:
  struct Bin {
    Page* free = nullptr;
  };

  void start_slab() {
    void* slab = ::operator new(slab_size, std::align_val_t{slab_size});
#if defined(__linux__)
    if (!slabs_.empty()) madvise(slab, slab_size, MADV_HUGEPAGE);  // a small game stays small
#endif
    slabs_.push_back(static_cast<std::byte*>(slab));
    slab_left_ = slab_size;
  }

  std::mutex mutex_;
  std::array<Bin, 128> bins_;
  std::deque<Page> pages_;
  std::vector<std::byte*> slabs_;
  std::size_t slab_left_ = 0;
};

PagePool& page_pool() {
  static auto* pool = new PagePool;  // outlives any World with static storage
  return *pool;
}

bool is_pooled(const Type& type, std::uint32_t capacity) {
  return type.alignment <= cache_line && type.size * capacity <= largest_pooled;
}

std::align_val_t alignment_for(const Type& type) {
  return std::align_val_t{std::max(type.alignment, cache_line)};
}

}  // namespace

Page* allocate_page(const Type& type, std::uint32_t capacity) {
  Page* page = nullptr;
  if (is_pooled(type, capacity)) {
    page = page_pool().take(SizeClass::of(type.size * capacity));
  } else {
    page = new Page;
    page->data = static_cast<std::byte*>(::operator new(type.size * capacity, alignment_for(type)));
  }
  page->holders.store(1, std::memory_order_relaxed);
  page->hash.store(0, std::memory_order_relaxed);
  page->capacity = capacity;
  return page;
}

void free_page(Page* page, const Type& type, std::uint32_t rows) {
  if (type.operations.destroy != nullptr) type.operations.destroy(page->data, rows);
  if (is_pooled(type, page->capacity)) {
    page_pool().give(page, SizeClass::of(type.size * page->capacity));
  } else {
    ::operator delete(page->data, alignment_for(type));
    delete page;
  }
}

}  // namespace orrery::detail
