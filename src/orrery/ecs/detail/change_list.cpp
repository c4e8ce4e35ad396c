#include <orrery/ecs/detail/change_list.hpp>

#include <algorithm>

#include <orrery/core/result.hpp>

namespace orrery::detail {

thread_local constinit ChangeList* after_parallel_loop = nullptr;

void forbid_in_parallel(const char* what) {
  if (after_parallel_loop == nullptr) return;
  stop("{} inside a parallel loop would depend on the order of threads. Use `each`.", what);
}

void* ChangeList::allocate(std::size_t size, std::size_t alignment) {
  constexpr std::size_t usual_block = 4096;
  for (;; ++block_, used_ = 0) {
    if (block_ == blocks_.size()) blocks_.emplace_back(std::max(usual_block, size + alignment));
    std::vector<std::byte>& block = blocks_[block_];
    void* at = block.data() + used_;
    std::size_t left = block.size() - used_;
    if (std::align(alignment, size, at, left) != nullptr) {
      used_ = block.size() - left + size;
      return at;
    }
  }
}

void ChangeList::finish(Storage* storage) {
  for (const Entry& entry : entries_) entry.finish(entry.change, storage);
  entries_.clear();
  block_ = 0;
  used_ = 0;
}

}  // namespace orrery::detail
