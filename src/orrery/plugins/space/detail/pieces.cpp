#include <orrery/plugins/space/detail/pieces.hpp>

#include <memory>

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace orrery::detail {

void prefer_huge_pages([[maybe_unused]] std::span<std::byte> memory) {
#if defined(__linux__)
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  void* first = memory.data();
  std::size_t size = memory.size();
  if (std::align(huge_page, huge_page, first, size) != nullptr) {
    madvise(first, size / huge_page * huge_page, MADV_HUGEPAGE);
  }
#endif
}

}  // namespace orrery::detail
