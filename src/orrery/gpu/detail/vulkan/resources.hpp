// Buffers, textures, samplers and pipelines. Each destroys whatever part of itself was made.
#pragma once

#include <map>

#include <orrery/gpu/detail/device.hpp>
#include <orrery/gpu/detail/vulkan/memory.hpp>

namespace orrery::gpu::vulkan {

inline constexpr VkFormat color_format = VK_FORMAT_R8G8B8A8_UNORM;
inline constexpr VkFormat depth_format = VK_FORMAT_D32_SFLOAT;
inline constexpr VkShaderStageFlags both_stages =
    VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;

class VulkanBuffer final : public Buffer {
 public:
  enum class Home { device, host };
  static Result<std::unique_ptr<VulkanBuffer>> make(Memory& memory, std::size_t size,
                                                    VkBufferUsageFlags usage, Home home);
  VulkanBuffer(const Memory& memory, std::size_t size) : memory_(memory), size_(size) {}
  ~VulkanBuffer() override;

  [[nodiscard]] std::size_t size() const override { return size_; }

  VkBuffer handle = nullptr;
  std::byte* mapped = nullptr;  ///< if its home is the host

 private:
  const Memory& memory_;
  std::size_t size_;
  Memory::Piece piece_;
};

/// An image of ours or of the window's, and the layout that recorded commands leave it in.
struct TrackedImage {
  VkImage handle = nullptr;
  VkImageAspectFlags aspect = VK_IMAGE_ASPECT_COLOR_BIT;
  VkImageLayout layout = VK_IMAGE_LAYOUT_UNDEFINED;
};

class VulkanTexture final : public Texture {
 public:
  static Result<std::unique_ptr<VulkanTexture>> make(Memory& memory,
                                                     const TextureDescription& description);
  VulkanTexture(const Memory& memory, const TextureDescription& description)
      : memory_(memory), description_(description) {}
  ~VulkanTexture() override;

  [[nodiscard]] const TextureDescription& description() const override { return description_; }

  TrackedImage image;
  VkImageView view = nullptr;

 private:
  const Memory& memory_;
  TextureDescription description_;
  Memory::Piece piece_;
};

/// Each is made when it is first needed.
class Samplers {
 public:
  explicit Samplers(const Context& context) : context_(context) {}
  Samplers(const Samplers&) = delete;
  Samplers& operator=(const Samplers&) = delete;
  ~Samplers();

  Result<VkSampler> get(const Sampling& sampling);

 private:
  const Context& context_;
  std::map<Sampling, VkSampler> made_;
};

class VulkanPipeline final : public Pipeline {
 public:
  static Result<std::unique_ptr<VulkanPipeline>> make(const Context& context,
                                                      const PipelineDescription& description);
  explicit VulkanPipeline(const Context& context) : context_(context) {}
  ~VulkanPipeline() override;

  std::vector<VkDescriptorType> descriptor_types;
  VkDescriptorSetLayout set_layout = nullptr;
  VkPipelineLayout layout = nullptr;
  VkPipeline handle = nullptr;
  VkPipelineBindPoint point = VK_PIPELINE_BIND_POINT_GRAPHICS;

 private:
  Result<> make_layouts(const PipelineDescription& description);
  Result<> link(const PipelineDescription& description);
  Result<> link_computation(const PipelineDescription& description);

  const Context& context_;
  VkShaderModule vertex_ = nullptr;  ///< or the computation's
  VkShaderModule fragment_ = nullptr;
};

inline VkExtent3D extent_of(Int2 size) {
  return {static_cast<std::uint32_t>(size.x), static_cast<std::uint32_t>(size.y), 1};
}

}  // namespace orrery::gpu::vulkan
