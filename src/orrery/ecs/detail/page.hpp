// Pages: the reference-counted blocks that columns and snapshots share, and their pool.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include <orrery/core/type.hpp>

namespace orrery::detail {

/// Part of the fingerprint's definition, which hashes page by page.
inline constexpr std::uint32_t page_rows = 1024;

/// A page with several holders is never written, so all of them agree on how many rows it has.
struct Page {
  std::atomic<std::uint32_t> holders = 1;
  std::uint32_t capacity = 0;           ///< rows
  std::atomic<std::uint64_t> hash = 0;  ///< 0 while unknown
  std::byte* data = nullptr;
};

/// With one holder and no rows.
Page* allocate_page(const Type& type, std::uint32_t capacity);
void free_page(Page* page, const Type& type, std::uint32_t rows);

/// For a type that is no more, before its slot is given again: its free pages go to any other.
void disown_pages(Slot slot);

inline void hold_page(Page* page) { page->holders.fetch_add(1, std::memory_order_relaxed); }
inline void release_page(Page* page, const Type& type, std::uint32_t rows) {
  if (page->holders.fetch_sub(1, std::memory_order_acq_rel) == 1) free_page(page, type, rows);
}

constexpr std::uint32_t pages_for(std::uint32_t rows) {
  return rows / page_rows + (rows % page_rows != 0 ? 1 : 0);
}
/// How many of a column's `rows` lie in a page.
constexpr std::uint32_t rows_in_page(std::uint32_t rows, std::uint32_t page) {
  const std::uint32_t before = page * page_rows;
  return rows <= before ? 0 : rows - before < page_rows ? rows - before : page_rows;
}

}  // namespace orrery::detail
