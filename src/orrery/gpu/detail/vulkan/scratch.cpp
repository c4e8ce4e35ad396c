#include <orrery/gpu/detail/vulkan/scratch.hpp>

#include <algorithm>
#include <array>

namespace orrery::gpu::vulkan {

Scratch::~Scratch() {
  for (VkDescriptorPool pool : pools_) {
    context_.call.vkDestroyDescriptorPool(context_.device, pool, nullptr);
  }
}

void Scratch::reset() {
  constexpr int longest_idle = 120;
  for (Block& block : blocks_) {
    block.idle_rounds = block.used > 0 ? 0 : block.idle_rounds + 1;
    block.used = 0;
  }
  std::erase_if(blocks_, [](const Block& block) { return block.idle_rounds > longest_idle; });
  for (VkDescriptorPool pool : pools_)
    context_.call.vkResetDescriptorPool(context_.device, pool, 0);
  sets_taken_ = 0;
}

Result<Scratch::Staged> Scratch::stage(std::size_t size) {
  constexpr std::size_t least_block = 4 << 20;
  constexpr std::size_t alignment = 64;
  size = (size + alignment - 1) / alignment * alignment;
  auto block = std::ranges::find_if(
      blocks_, [&](const Block& old) { return old.used + size <= old.buffer->size(); });
  if (block == blocks_.end()) {
    // With room to spare, since a crowd that has grown tends to go on growing.
    const std::size_t room = size <= least_block ? least_block : size + size / 4;
    ORRERY_TRY_ASSIGN(auto buffer, VulkanBuffer::make(memory_, room,
                                                      VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                                          VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                                                      VulkanBuffer::Home::host));
    block = blocks_.insert(block, {std::move(buffer)});
  }
  const Staged staged{block->buffer->handle, block->used, block->buffer->mapped + block->used};
  block->used += size;
  return staged;
}

Result<VkDescriptorSet> Scratch::descriptor_set(VkDescriptorSetLayout layout) {
  constexpr std::uint32_t pool_sets = 64;
  const std::size_t pool = sets_taken_ / pool_sets;
  if (pool == pools_.size()) {
    const std::array<VkDescriptorPoolSize, 5> sizes{
        {{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, pool_sets * most_bindings},
         {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, pool_sets * most_bindings},
         {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, pool_sets * most_bindings},
         {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, pool_sets},
         {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, pool_sets * most_bindings}}};
    const VkDescriptorPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                          .maxSets = pool_sets,
                                          .poolSizeCount = sizes.size(),
                                          .pPoolSizes = sizes.data()};
    VkDescriptorPool made = nullptr;
    ORRERY_TRY(check(context_.call.vkCreateDescriptorPool(context_.device, &info, nullptr, &made),
                     "make a descriptor pool"));
    pools_.push_back(made);
  }
  const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                         .descriptorPool = pools_[pool],
                                         .descriptorSetCount = 1,
                                         .pSetLayouts = &layout};
  VkDescriptorSet set = nullptr;
  ORRERY_TRY(check(context_.call.vkAllocateDescriptorSets(context_.device, &info, &set),
                   "make a descriptor set"));
  ++sets_taken_;
  return set;
}

}  // namespace orrery::gpu::vulkan
