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
    : stride_(type.size),
      plain_stride_(type.operations.copy == nullptr ? type.size : 0),
      type_(type) {}

void Column::put_page(std::uint32_t index, Page* page) {
  pages_[index] = page;
  origins_[index] = reinterpret_cast<Origin>(page->data) - std::size_t{index} * page_rows * stride_;
  open_origins_[index] = closed;
}

void Column::set_page_count(std::size_t count) {
  pages_.resize(count);
  origins_.resize(count);
  open_origins_.resize(count);
}

Column::Origin Column::open(std::uint32_t page) {
  if (is_shared(page)) replace_page(page, pages_[page]->capacity);
  pages_[page]->hash.store(0, std::memory_order_relaxed);
  if (!changed_.load(std::memory_order_relaxed)) changed_.store(true, std::memory_order_relaxed);
  return open_origins_[page] = origins_[page];
}

void Column::replace_page(std::uint32_t page, std::uint32_t capacity) {
  Page* old = pages_[page];
  Page* fresh = allocate_page(type_, capacity);
  const std::uint32_t rows = rows_in_page(size_, page);
  if (plain_stride_ == 0 && !is_shared(page)) {
    type_.operations.relocate(type_, fresh->data, old->data, rows);
    free_page(old, type_, 0);
  } else {
    copy_values(type_, fresh->data, old->data, rows);
    release_page(old, type_, rows);
  }
  put_page(page, fresh);
}

// The first page starts small and doubles, so that a table of a few entities costs little to keep.
void Column::grow(std::uint32_t rows) {
  constexpr std::uint32_t most_rows = 1U << 31;
  if (size_ >= most_rows) stop("more than {} values of {} in one World.", most_rows, type_.name);
  const std::uint32_t capacity = std::min(std::bit_ceil(size_ + rows), page_rows);
  if (pages_.empty() || capacity_ >= page_rows) {
    set_page_count(pages_.size() + 1);
    put_page(static_cast<std::uint32_t>(pages_.size() - 1), allocate_page(type_, capacity));
  } else {
    replace_page(0, capacity);
  }
  count_capacity();
}

void Column::count_capacity() {
  const auto pages = static_cast<std::uint32_t>(pages_.size());
  capacity_ = pages == 1 ? pages_[0]->capacity : pages * page_rows;
}

std::byte* Column::append(std::uint32_t count) {
  if (size_ + count > capacity_) grow(count);
  std::byte* room = at(open_origin(size_ / page_rows), size_, stride_);
  size_ += count;
  return room;
}

void Column::remove_any(std::uint32_t row, Column* other) {
  const auto relocate = [&](std::byte* to, std::byte* from) {
    if (plain_stride_ != 0) {
      std::memcpy(to, from, stride_);
    } else {
      type_.operations.relocate(type_, to, from, 1);
    }
  };
  std::byte* gap = write_bytes(row);
  std::byte* last = write_bytes(size_ - 1);
  if (other != nullptr) {
    relocate(other->append(), gap);
  } else if (plain_stride_ == 0) {
    type_.operations.destroy(type_, gap, 1);
  }
  if (last != gap) relocate(gap, last);
  if (--size_ % page_rows == 0) drop_pages_from(size_ / page_rows + 1);
}

void Column::drop_pages_from(std::uint32_t first) {
  while (pages_.size() > first) {
    const auto last = static_cast<std::uint32_t>(pages_.size() - 1);
    release_page(pages_[last], type_, rows_in_page(size_, last));
    set_page_count(last);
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
    hold_page(frozen->pages[i] = pages_[i]);
  }
  // The empty page too, so that the first write to it counts as a change.
  std::ranges::fill(open_origins_, closed);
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
  set_page_count(pages);
  for (std::uint32_t i = 0; i < pages; ++i) {
    Page* page = frozen->pages[i];
    Page* old = pages_[i];
    if (page != old) hold_page(page);
    if (page != old && old != nullptr) release_page(old, type_, rows_in_page(size_, i));
    put_page(i, page);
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
      std::uint64_t hash = pages_[i]->hash.load(std::memory_order_relaxed);
      if (hash == 0) {
        hash = hash_value({type_, pages_[i]->data}, rows_in_page(size_, i));
        pages_[i]->hash.store(hash, std::memory_order_relaxed);
        open_origins_[i] = closed;
      }
      hashes[start + i] = hash;
    }
  });
}

}  // namespace orrery::detail
