// The device's memory. Small buffers and textures share blocks, since a device may allow only 4,096
// allocations.
#pragma once

#include <map>
#include <tuple>

#include <orrery/gpu/detail/vulkan/context.hpp>

namespace orrery::gpu::vulkan {

class Memory {
 public:
  /// Buffers and images never share a block, so their granularity does not matter.
  enum class Use { buffer, image, mapped };

  struct Piece {
    VkDeviceMemory block = nullptr;
    VkDeviceSize offset = 0;
    std::vector<Piece>* home =
        nullptr;  ///< null if it has the block to itself, as a mapped one has
  };

  explicit Memory(const Context& of) : context(of) {}
  Memory(const Memory&) = delete;
  Memory& operator=(const Memory&) = delete;
  ~Memory();

  Result<Piece> take(const VkMemoryRequirements& requirements, Use use);
  /// A shared block stays, for pieces of that size.
  void give_back(const Piece& piece) const;

  const Context& context;

 private:
  /// With all of `needed`, and with `wanted` too if there is any.
  Result<VkDeviceMemory> allocate(const VkMemoryRequirements& requirements,
                                  VkMemoryPropertyFlags needed, VkMemoryPropertyFlags wanted) const;

  /// By their use, the types of memory that suit it, and their size, which is a power of two.
  std::map<std::tuple<Use, std::uint32_t, VkDeviceSize>, std::vector<Piece>> free_;
  std::vector<VkDeviceMemory> shared_;
};

}  // namespace orrery::gpu::vulkan
