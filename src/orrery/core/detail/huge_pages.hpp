// Fresh memory costs a page fault for each 4 KiB, which can take longer than filling it.
#pragma once

#include <cstddef>
#include <cstdint>

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace orrery::detail {

/// Asks for pages of 2 MiB wherever they fit, for memory that has not been touched yet.
inline void prefer_huge_pages([[maybe_unused]] const void* first,
                              [[maybe_unused]] std::size_t bytes) {
#if defined(__linux__)
  constexpr std::uintptr_t huge = 2 << 20;
  const auto address = reinterpret_cast<std::uintptr_t>(first);
  const std::uintptr_t start = (address + huge - 1) / huge * huge;
  const std::uintptr_t end = (address + bytes) / huge * huge;
  if (start < end) madvise(reinterpret_cast<void*>(start), end - start, MADV_HUGEPAGE);
#endif
}

}  // namespace orrery::detail
