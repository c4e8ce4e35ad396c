#include <orrery/plugins/pure/memory.hpp>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>

namespace orrery::pure {
namespace {

using MemorySource = std::pmr::memory_resource*;

struct HostMemory {
  std::atomic<MemorySource> source = std::pmr::new_delete_resource();
  std::mutex mutex;
  std::vector<MemorySource> replacements;  ///< which may end in any order
  std::atomic<std::uint64_t> allocations = 0;
  std::atomic<std::uint64_t> live_bytes = 0;
  std::atomic<std::uint64_t> step_allocations = 0;
  std::atomic<std::uint64_t> step_scratch_bytes = 0;
};

HostMemory& host_memory() {
  static auto* memory = new HostMemory;  // outlives any model with static storage
  return *memory;
}

/// Before each block lies the resource that gave it.
constexpr std::size_t header_for(std::size_t alignment) {
  return std::max(alignment, sizeof(MemorySource));
}

}  // namespace

MemoryCounts memory_counts() {
  const HostMemory& host = host_memory();
  return {host.allocations, host.live_bytes, host.step_allocations, host.step_scratch_bytes};
}

UsingAllocator::UsingAllocator(std::pmr::memory_resource& resource) : resource_(&resource) {
  HostMemory& host = host_memory();
  const std::lock_guard lock(host.mutex);
  host.source = host.replacements.emplace_back(resource_);
}

UsingAllocator::~UsingAllocator() {
  HostMemory& host = host_memory();
  const std::lock_guard lock(host.mutex);
  host.replacements.erase(std::ranges::find(host.replacements, resource_));
  host.source =
      host.replacements.empty() ? std::pmr::new_delete_resource() : host.replacements.back();
}

std::byte* detail::allocate(std::size_t bytes, std::size_t alignment) {
  HostMemory& host = host_memory();
  const std::size_t header = header_for(alignment);
  MemorySource source = host.source;
  auto* block = static_cast<std::byte*>(source->allocate(header + bytes, header));
  std::construct_at(reinterpret_cast<MemorySource*>(block), source);
  ++host.allocations;
  host.live_bytes += bytes;
  return block + header;
}

void detail::deallocate(std::byte* block, std::size_t bytes, std::size_t alignment) {
  const std::size_t header = header_for(alignment);
  (*reinterpret_cast<MemorySource*>(block - header))
      ->deallocate(block - header, header + bytes, header);
  host_memory().live_bytes -= bytes;
}

void ScratchArena::begin_step() {
  if (blocks_.size() > 1) {
    std::size_t total = 0;
    for (const auto& block : std::exchange(blocks_, {})) total += block.size();
    blocks_.emplace_back(total);
  }
  used_ = asked_ = 0;
  allocations_before_ = host_memory().allocations;
}

void ScratchArena::end_step() const {
  HostMemory& host = host_memory();
  host.step_allocations = host.allocations - allocations_before_;
  host.step_scratch_bytes = asked_;
}

void* ScratchArena::do_allocate(std::size_t bytes, std::size_t alignment) {
  constexpr std::size_t first_block = 4096;
  if (blocks_.empty() || blocks_.back().size() - used_ < bytes + alignment) {
    blocks_.emplace_back(
        std::max(bytes + alignment, blocks_.empty() ? first_block : 2 * blocks_.back().size()));
    used_ = 0;
  }
  std::byte* next = blocks_.back().data() + used_;
  const std::size_t padding = (0 - reinterpret_cast<std::uintptr_t>(next)) % alignment;
  used_ += padding + bytes;
  asked_ += bytes;
  return next + padding;
}

}  // namespace orrery::pure
