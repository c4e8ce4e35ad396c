#include <orrery/ecs/detail/column.hpp>

#include <algorithm>
#include <bit>

#include <orrery/core/hash.hpp>
#include <orrery/core/jobs.hpp>
#include <orrery/core/result.hpp>

namespace orrery::detail {

FrozenColumn::~FrozenColumn() {
  for (std::uint32_t i = 0; i < pages.size(); ++i) {
    release_page(pages[i], type, rows_in_page(size, i));
  }
}

Column::Column(const Type& type)
    : stride_(type.size), trivial_(type.operations.copy == nullptr), type_(type) {}

std::byte* Column::open(std::uint32_t page) {
  Held& held = held_[page];
  if (is_shared(page)) replace_page(page, held.page->capacity);
  held.page->hash.store(0, std::memory_order_relaxed);
  if (!changed_.load(std::memory_order_relaxed)) changed_.store(true, std::memory_order_relaxed);
  return held.open = held.page->data;
}

void Column::replace_page(std::uint32_t page, std::uint32_t capacity) {
  Page* old = held_[page].page;
  Page* fresh = allocate_page(type_, capacity);
  const std::uint32_t rows = rows_in_page(size_, page);
  if (!trivial_ && !is_shared(page)) {
    type_.operations.relocate(fresh->data, old->data, rows);
    free_page(old, type_, 0);
  } else {
    copy_values(type_, fresh->data, old->data, rows);
    release_page(old, type_, rows);
  }
  held_[page] = {fresh->data, nullptr, fresh};
}

// The first page starts small and doubles, so that a table of a few entities costs little to keep.
void Column::grow(std::uint32_t rows) {
  constexpr std::uint32_t most_rows = 1U << 31;
  if (size_ >= most_rows) stop("more than {} values of {} in one World.", most_rows, type_.name);
  const std::uint32_t capacity = std::min(std::bit_ceil(size_ + rows), page_rows);
  if (held_.empty() || capacity_ >= page_rows) {
    Page* page = allocate_page(type_, capacity);
    held_.push_back({page->data, nullptr, page});
  } else {
    replace_page(0, capacity);
  }
  count_capacity();
}

void Column::count_capacity() {
  const auto pages = static_cast<std::uint32_t>(held_.size());
  capacity_ = pages == 1 ? held_[0].page->capacity : pages * page_rows;
}

std::byte* Column::append(std::uint32_t count) {
  if (size_ + count > capacity_) grow(count);
  std::byte* at = write_bytes(size_);
  size_ += count;
  return at;
}

void Column::drop_pages_from(std::uint32_t first) {
  while (held_.size() > first) {
    const auto last = static_cast<std::uint32_t>(held_.size() - 1);
    release_page(held_[last].page, type_, rows_in_page(size_, last));
    held_.pop_back();
  }
  count_capacity();
}

void Column::clear() {
  drop_pages_from(0);
  size_ = 0;
  changed_.store(true, std::memory_order_relaxed);
  touch();
}

Frozen Column::freeze() const {
  if (size_ == 0) return nullptr;
  if (!changed_.load(std::memory_order_relaxed)) {
    if (Frozen same = frozen_.lock()) return same;
  }
  const auto frozen = std::make_shared<FrozenColumn>(type_, size_);
  frozen->pages.resize(pages_for(size_));
  for (std::size_t i = 0; i < frozen->pages.size(); ++i) {
    hold_page(frozen->pages[i] = held_[i].page);
  }
  // The empty page too, so that the first write to it counts as a change.
  for (const Held& held : held_) held.open = nullptr;
  frozen_ = frozen;
  changed_.store(false, std::memory_order_relaxed);
  return frozen;
}

void Column::thaw(const Frozen& frozen) {
  if (!frozen) {
    if (size_ != 0) clear();
    return;
  }
  if (!changed_.load(std::memory_order_relaxed) && frozen_.lock() == frozen) return;
  const auto pages = static_cast<std::uint32_t>(frozen->pages.size());
  drop_pages_from(pages);
  held_.resize(pages);
  // Backwards, because the pool hands out last what it got first: the next pass over the column
  // then gets these pages again in their present order.
  for (std::uint32_t i = pages; i-- > 0;) {
    Page* page = frozen->pages[i];
    Page* old = held_[i].page;
    if (page != old) hold_page(page);
    if (page != old && old != nullptr) release_page(old, type_, rows_in_page(size_, i));
    held_[i] = {page->data, nullptr, page};
  }
  size_ = frozen->size;
  count_capacity();
  frozen_ = frozen;
  changed_.store(false, std::memory_order_relaxed);
  touch();
}

void Column::hash_pages(std::vector<std::uint64_t>& hashes) const {
  constexpr std::uint32_t pages_a_job = 32;
  const std::uint32_t pages = pages_for(size_);
  const std::size_t start = hashes.size();
  hashes.resize(start + pages);
  parallel_for((pages + pages_a_job - 1) / pages_a_job, [&](std::size_t job) {
    const auto first = static_cast<std::uint32_t>(job) * pages_a_job;
    for (std::uint32_t i = first; i < std::min(pages, first + pages_a_job); ++i) {
      const Held& held = held_[i];
      std::uint64_t hash = held.page->hash.load(std::memory_order_relaxed);
      if (hash == 0) {
        hash = hash_value({type_, held.data}, rows_in_page(size_, i));
        held.page->hash.store(hash, std::memory_order_relaxed);
        held.open = nullptr;
      }
      hashes[start + i] = hash;
    }
  });
}

}  // namespace orrery::detail
