#include <orrery/gpu/detail/vulkan/memory.hpp>

#include <algorithm>
#include <bit>

namespace orrery::gpu::vulkan {

Memory::~Memory() {
  for (VkDeviceMemory block : shared_) context.call.vkFreeMemory(context.device, block, nullptr);
}

Result<Memory::Piece> Memory::take(const VkMemoryRequirements& requirements, Use use) {
  constexpr VkDeviceSize largest_shared = 256 << 10;
  constexpr VkDeviceSize largest_block = 4 << 20;
  constexpr auto local = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
  constexpr auto shown = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  const VkDeviceSize size = std::bit_ceil(std::max(requirements.size, requirements.alignment));
  if (use == Use::mapped || size > largest_shared) {
    ORRERY_TRY_ASSIGN(VkDeviceMemory block,
                      use == Use::mapped
                          ? allocate(requirements, shown, VK_MEMORY_PROPERTY_HOST_CACHED_BIT)
                          : allocate(requirements, 0, local));
    return Piece{block};
  }
  std::vector<Piece>& free = free_[{use, requirements.memoryTypeBits, size}];
  if (free.empty()) {
    const VkDeviceSize whole = std::min(size * 256, largest_block);
    ORRERY_TRY_ASSIGN(VkDeviceMemory block,
                      allocate({whole, size, requirements.memoryTypeBits}, 0, local));
    shared_.push_back(block);
    for (VkDeviceSize at = 0; at < whole; at += size) free.push_back({block, at, &free});
  }
  const Piece piece = free.back();
  free.pop_back();
  return piece;
}

void Memory::give_back(const Piece& piece) const {
  if (piece.home != nullptr) return piece.home->push_back(piece);
  context.call.vkFreeMemory(context.device, piece.block, nullptr);
}

Result<VkDeviceMemory> Memory::allocate(const VkMemoryRequirements& requirements,
                                        VkMemoryPropertyFlags needed,
                                        VkMemoryPropertyFlags wanted) const {
  VkPhysicalDeviceMemoryProperties memory;
  vkGetPhysicalDeviceMemoryProperties(context.physical, &memory);
  for (const VkMemoryPropertyFlags flags : {needed | wanted, needed}) {
    for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
      if ((requirements.memoryTypeBits >> type & 1) == 0) continue;
      // These need features or uses that we do not have.
      constexpr VkMemoryPropertyFlags barred = VK_MEMORY_PROPERTY_DEVICE_COHERENT_BIT_AMD |
                                               VK_MEMORY_PROPERTY_PROTECTED_BIT |
                                               VK_MEMORY_PROPERTY_LAZILY_ALLOCATED_BIT;
      if ((memory.memoryTypes[type].propertyFlags & (flags | barred)) != flags) continue;
      const VkMemoryAllocateInfo info{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                      .allocationSize = requirements.size,
                                      .memoryTypeIndex = type};
      VkDeviceMemory taken = nullptr;
      if (context.call.vkAllocateMemory(context.device, &info, nullptr, &taken) == VK_SUCCESS)
        return taken;
    }
  }
  return Error{ErrorCode::too_large, fmt::format("{} has no room for {} bytes more.",
                                                 context.properties.deviceName, requirements.size)};
}

}  // namespace orrery::gpu::vulkan
