// What one round of work borrows, and the next takes over: host memory and descriptor sets.
#pragma once

#include <orrery/gpu/detail/vulkan/resources.hpp>

namespace orrery::gpu::vulkan {

class Scratch {
 public:
  /// Host memory that the device can copy from and to.
  struct Staged {
    VkBuffer buffer = nullptr;
    std::size_t offset = 0;
    std::byte* bytes = nullptr;
  };

  explicit Scratch(Memory& memory) : memory_(memory), context_(memory.context) {}
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  /// Takes everything back, and frees memory that has long lain idle.
  void reset();
  Result<Staged> stage(std::size_t size);
  Result<VkDescriptorSet> descriptor_set(VkDescriptorSetLayout layout);

  static constexpr std::uint32_t most_bindings = 19;

 private:
  struct Block {
    std::unique_ptr<VulkanBuffer> buffer;
    std::size_t used = 0;
    int idle_rounds = 0;
  };

  Memory& memory_;
  const Context& context_;
  std::vector<Block> blocks_;
  std::vector<VkDescriptorPool> pools_;
  std::size_t sets_taken_ = 0;
};

}  // namespace orrery::gpu::vulkan
