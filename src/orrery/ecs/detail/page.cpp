// Freed pages are kept for reuse and never go back to the system. A game with history on frees and
// takes the same sizes every tick, and fresh memory costs a page fault for each 4 KiB.
#include <orrery/ecs/detail/page.hpp>

#include <algorithm>
#include <bit>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <new>

#include <orrery/core/detail/huge_pages.hpp>

namespace orrery::detail {
namespace {

constexpr std::size_t cache_line = 64;
constexpr std::size_t system_page = 4096;
constexpr std::size_t slab_size = 2 << 20;
/// Shorter stretches, taken by columns in turn, would put each column at the same few offsets of
/// every huge page, and so into the same few sets of the cache.
constexpr std::size_t longest_stretch = slab_size;
/// A type with more free pages than this lets others of its size have them.
constexpr std::size_t spare_kept = longest_stretch;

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

/// Each type's full pages come from stretches of memory of their own, lowest address first. A
/// column then lies almost as one array would, which the processor's prefetcher needs: with the
/// columns' pages interleaved, a loop takes twice as long.
class PagePool {
 public:
  Page* take(const Type& type, std::uint32_t capacity) {
    const std::lock_guard lock(mutex_);
    Bin& bin = bin_for(type, capacity);
    if (bin.free.empty()) refill(bin);
    return bin.pop();
  }

  void give(Page* page, const Type& type) {
    const std::lock_guard lock(mutex_);
    bin_for(type, page->capacity).push(page);
  }

  void disown(Slot slot) {
    const std::lock_guard lock(mutex_);
    if (slot >= by_type_.size()) return;
    const Bin bin = std::exchange(by_type_[slot], {});
    for (const auto& entry : bin.free) disowned_[bin.bytes].push(entry.second);
  }

 private:
  struct Bin {
    void push(Page* page) {
      free.emplace_back(page->data, page);
      std::ranges::push_heap(free, std::greater());
    }
    Page* pop() {
      std::ranges::pop_heap(free, std::greater());
      Page* page = free.back().second;
      free.pop_back();
      return page;
    }

    std::size_t bytes = 0;    ///< of each page
    std::size_t stretch = 1;  ///< pages to get when it is next empty
    std::vector<std::pair<std::byte*, Page*>> free;
  };

  Bin& bin_for(const Type& type, std::uint32_t capacity) {
    const SizeClass size = SizeClass::of(type.size * capacity);
    const bool full = capacity == page_rows;
    std::vector<Bin>& bins = full ? by_type_ : by_size_;
    const std::size_t index = full ? type.slot : size.index;
    if (index >= bins.size()) bins.resize(index + 1);
    bins[index].bytes = size.bytes;
    return bins[index];
  }

  void refill(Bin& bin) {
    const std::size_t count = bin.stretch;
    bin.stretch = std::min(2 * count, longest_stretch / bin.bytes);
    const auto rich = std::ranges::find_if(by_type_, [&](const Bin& other) {
      return other.bytes == bin.bytes && other.free.size() * other.bytes > spare_kept;
    });
    Bin& unowned = disowned_[bin.bytes];
    for (std::size_t i = 0; i < count; ++i) {
      bin.push(!unowned.free.empty()    ? unowned.pop()
               : rich != by_type_.end() ? rich->pop()
                                        : carve(bin.bytes));
    }
  }

  Page* carve(std::size_t bytes) {
    // Copying between pages is fastest when both begin where a page of the system does.
    if (bytes % system_page == 0) slab_left_ -= slab_left_ % system_page;
    if (slab_left_ < bytes) {
      void* slab = ::operator new(slab_size, std::align_val_t{slab_size});
      prefer_huge_pages(slab, slab_size);
      slabs_.push_back(static_cast<std::byte*>(slab));
      slab_left_ = slab_size;
    }
    Page& page = pages_.emplace_back();
    page.data = slabs_.back() + (slab_size - slab_left_);
    slab_left_ -= bytes;
    return &page;
  }

  std::mutex mutex_;
  std::vector<Bin> by_size_;  ///< the first pages of short columns
  std::vector<Bin> by_type_;
  std::map<std::size_t, Bin> disowned_;  ///< by their bytes
  std::deque<Page> pages_;
  std::vector<std::byte*> slabs_;
  std::size_t slab_left_ = 0;
};

PagePool& page_pool() {
  static auto* pool = new PagePool;  // outlives any World with static storage
  return *pool;
}

bool is_pooled(const Type& type, std::uint32_t capacity) {
  // The pool goes by slots, and a foreign type gives its slot back.
  return !type.foreign && type.alignment <= cache_line && type.size * capacity <= largest_pooled;
}

std::align_val_t alignment_for(const Type& type) {
  return std::align_val_t{std::max(type.alignment, cache_line)};
}

}  // namespace

Page* allocate_page(const Type& type, std::uint32_t capacity) {
  Page* page = nullptr;
  if (is_pooled(type, capacity)) {
    page = page_pool().take(type, capacity);
  } else {
    page = new Page;
    page->data = static_cast<std::byte*>(::operator new(type.size * capacity, alignment_for(type)));
  }
  page->holders.store(1, std::memory_order_relaxed);
  page->hash.store(0, std::memory_order_relaxed);
  page->capacity = capacity;
  return page;
}

void disown_pages(Slot slot) { page_pool().disown(slot); }

void free_page(Page* page, const Type& type, std::uint32_t rows) {
  if (type.operations.destroy != nullptr) type.operations.destroy(type, page->data, rows);
  if (is_pooled(type, page->capacity)) {
    page_pool().give(page, type);
  } else {
    ::operator delete(page->data, alignment_for(type));
    delete page;
  }
}

}  // namespace orrery::detail
