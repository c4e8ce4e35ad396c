// The Device on Vulkan: recording and submitting rounds of work.
#include <orrery/gpu/detail/device.hpp>

#include <algorithm>
#include <array>

#include <orrery/gpu/detail/vulkan/laps.hpp>
#include <orrery/gpu/detail/vulkan/scratch.hpp>
#include <orrery/gpu/detail/vulkan/swapchain.hpp>

namespace orrery::gpu::vulkan {
namespace {

constexpr VkPipelineStageFlags2 all_stages = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;
constexpr VkAccessFlags2 all_access = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT;

VulkanTexture& own(Texture& texture) { return static_cast<VulkanTexture&>(texture); }
VkBuffer handle_of(const Buffer& buffer) { return static_cast<const VulkanBuffer&>(buffer).handle; }

VkImageSubresourceLayers color_layers(int first, int count) {
  return {VK_IMAGE_ASPECT_COLOR_BIT, 0, static_cast<std::uint32_t>(first),
          static_cast<std::uint32_t>(count)};
}

class VulkanDevice final : public Device, private Pass {
 public:
  explicit VulkanDevice(std::unique_ptr<Context> context)
      : context_(std::move(context)),
        call_(context_->call),
        memory_(*context_),
        scratch_(memory_),
        samplers_(*context_),
        laps_(*context_),
        swapchain_(*context_) {}

  ~VulkanDevice() override {
    call_.vkDeviceWaitIdle(context_->device);
    call_.vkDestroyFence(context_->device, finished_, nullptr);
    call_.vkDestroyCommandPool(context_->device, pool_, nullptr);
  }

  Result<> start() {
    const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                       .queueFamilyIndex = context_->queue_family};
    ORRERY_TRY(check(call_.vkCreateCommandPool(context_->device, &pool, nullptr, &pool_),
                     "make a command pool"));
    const VkCommandBufferAllocateInfo commands{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = pool_,
        .commandBufferCount = 2};
    ORRERY_TRY(check(call_.vkAllocateCommandBuffers(context_->device, &commands, batches_.data()),
                     "make a command buffer"));
    const VkFenceCreateInfo fence{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    return check(call_.vkCreateFence(context_->device, &fence, nullptr, &finished_),
                 "make a fence");
  }

  [[nodiscard]] std::string name() const override { return context_->properties.deviceName; }

  [[nodiscard]] Limits limits() const override {
    const VkPhysicalDeviceLimits& most = context_->properties.limits;
    return {static_cast<int>(std::min(
                {most.maxImageDimension2D, most.maxFramebufferWidth, most.maxFramebufferHeight})),
            static_cast<int>(most.maxImageArrayLayers), most.maxStorageBufferRange};
  }

  Result<std::unique_ptr<Buffer>> make_buffer(BufferUsage usage, std::size_t size) override {
    if (size > limits().buffer_bytes) {
      return Error{
          ErrorCode::too_large,
          fmt::format(
              "{} bytes of sprites, tiles or meshes are too many for {}, whose limit is {}.", size,
              name(), limits().buffer_bytes)};
    }
    const auto use = usage == BufferUsage::index     ? VK_BUFFER_USAGE_INDEX_BUFFER_BIT
                     : usage == BufferUsage::uniform ? VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT
                                                     : VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    ORRERY_TRY_ASSIGN(auto buffer,
                      VulkanBuffer::make(memory_, size, use | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                                         VulkanBuffer::Home::device));
    return buffer;
  }

  Result<std::unique_ptr<Texture>> make_texture(const TextureDescription& description) override {
    const Limits most = limits();
    if (std::max(description.size.x, description.size.y) > most.texture_side) {
      return Error{ErrorCode::too_large,
                   fmt::format("a picture of {}x{} is too large for {}, whose limit is {} a side.",
                               description.size.x, description.size.y, name(), most.texture_side)};
    }
    if (description.layers > most.texture_layers) {
      return Error{ErrorCode::too_large,
                   fmt::format("{} pages of images are too many for {}, whose limit is {}.",
                               description.layers, name(), most.texture_layers)};
    }
    ORRERY_TRY_ASSIGN(auto texture, VulkanTexture::make(memory_, description));
    return texture;
  }

  Result<std::unique_ptr<Pipeline>> make_pipeline(const PipelineDescription& description) override {
    ORRERY_TRY_ASSIGN(auto pipeline, VulkanPipeline::make(*context_, description));
    return pipeline;
  }

  Result<bool> wait(Timeout timeout) override {
    if (!in_flight_) return true;
    const VkResult result =
        call_.vkWaitForFences(context_->device, 1, &finished_, VK_TRUE,
                              timeout == forever ? UINT64_MAX : timeout.count());
    if (result == VK_TIMEOUT) return false;
    ORRERY_TRY(check(result, "finish a frame"));
    ORRERY_TRY(check(call_.vkResetFences(context_->device, 1, &finished_), "reset a fence"));
    in_flight_ = false;
    laps_.report();
    return true;
  }

  Result<> begin() override {
    ORRERY_TRY(wait(forever));
    ORRERY_TRY(check(call_.vkResetCommandPool(context_->device, pool_, 0), "reset its commands"));
    scratch_.reset();
    ORRERY_TRY(record_into(batches_[0]));
    laps_.begin(commands_);
    return {};
  }

  void end_lap(std::string_view name) override { laps_.end_lap(commands_, name); }

  Result<std::span<std::byte>> write(Buffer& buffer, std::size_t size,
                                     std::size_t offset) override {
    ORRERY_TRY_ASSIGN(const Scratch::Staged staged, scratch_.stage(size));
    const VkBufferCopy region{staged.offset, offset, size};
    call_.vkCmdCopyBuffer(commands_, staged.buffer, handle_of(buffer), 1, &region);
    return std::span(staged.bytes, size);
  }

  Result<std::span<Color>> write(Texture& texture, int layer, int level,
                                 const PixelRect& area) override {
    const std::size_t count = static_cast<std::size_t>(area.size.x) * area.size.y;
    ORRERY_TRY_ASSIGN(const Scratch::Staged staged, scratch_.stage(count * sizeof(Color)));
    TrackedImage& image = begin_transfer(texture, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    VkImageSubresourceLayers part = color_layers(layer, 1);
    part.mipLevel = level;
    const VkBufferImageCopy region{.bufferOffset = staged.offset,
                                   .imageSubresource = part,
                                   .imageOffset = {area.corner.x, area.corner.y, 0},
                                   .imageExtent = extent_of(area.size)};
    call_.vkCmdCopyBufferToImage(commands_, staged.buffer, image.handle, image.layout, 1, &region);
    return std::span(reinterpret_cast<Color*>(staged.bytes), count);
  }

  void copy(Texture& from, Texture& to) override {
    const TrackedImage& source = begin_transfer(from, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    const TrackedImage& target = begin_transfer(to, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    const VkImageSubresourceLayers layers = color_layers(0, from.description().layers);
    const VkImageCopy region{layers, {}, layers, {}, extent_of(from.description().size)};
    call_.vkCmdCopyImage(commands_, source.handle, source.layout, target.handle, target.layout, 1,
                         &region);
  }

  Pass& begin_pass(const PassDescription& description) override {
    end_transfers();
    const auto attach = [&](Texture& texture, VkAttachmentStoreOp store, VkClearValue clear) {
      TrackedImage& image = own(texture).image;
      image.layout = VK_IMAGE_LAYOUT_UNDEFINED;  // it is about to be cleared
      transition(image, VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL);
      if (description.read_later) unreadable_.push_back(&image);
      return VkRenderingAttachmentInfo{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                       .imageView = own(texture).view,
                                       .imageLayout = image.layout,
                                       .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                       .storeOp = store,
                                       .clearValue = clear};
    };
    const auto [red, green, blue, alpha] = description.clear;
    VkRenderingAttachmentInfo color{};
    if (description.color)
      color = attach(*description.color, VK_ATTACHMENT_STORE_OP_STORE,
                     {.color = {{red, green, blue, alpha}}});
    const auto depth = attach(
        description.depth,
        description.read_later ? VK_ATTACHMENT_STORE_OP_STORE : VK_ATTACHMENT_STORE_OP_DONT_CARE,
        {.depthStencil = {1, 0}});
    const Int2 size = description.depth.description().size;
    const VkRect2D area{{}, {extent_of(size).width, extent_of(size).height}};
    const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                               .renderArea = area,
                               .layerCount = 1,
                               .colorAttachmentCount = description.color ? 1U : 0U,
                               .pColorAttachments = &color,
                               .pDepthAttachment = &depth};
    call_.vkCmdBeginRendering(commands_, &info);
    const VkViewport viewport{0, 0, to_vec2(size).x, to_vec2(size).y, 0, 1};
    call_.vkCmdSetViewport(commands_, 0, 1, &viewport);
    call_.vkCmdSetScissor(commands_, 0, 1, &area);
    return *this;
  }

  Result<> compute(const Pipeline& pipeline, std::span<const Binding> bindings,
                   Texture& target) override {
    end_transfers();
    TrackedImage& image = own(target).image;
    image.layout = VK_IMAGE_LAYOUT_UNDEFINED;  // all of it is about to be written
    transition(image, VK_IMAGE_LAYOUT_GENERAL);
    unreadable_.push_back(&image);
    set_pipeline(pipeline);
    ORRERY_TRY(set_bindings(bindings));
    const VkExtent3D size = extent_of(target.description().size);
    call_.vkCmdDispatch(commands_, (size.width + 7) / 8, (size.height + 7) / 8, 1);
    return {};
  }

  Result<> compute(const Pipeline& pipeline, std::span<const Binding> bindings,
                   std::uint32_t groups) override {
    constexpr std::uint32_t longest_row = 32768;
    end_transfers();
    set_pipeline(pipeline);
    ORRERY_TRY(set_bindings(bindings));
    call_.vkCmdDispatch(commands_, std::min(groups, longest_row),
                        (groups + longest_row - 1) / longest_row, 1);
    return {};
  }

  Result<std::span<const Color>> read(Texture& texture) override {
    const Int2 size = texture.description().size;
    const std::size_t count = static_cast<std::size_t>(size.x) * size.y;
    ORRERY_TRY_ASSIGN(const Scratch::Staged staged, scratch_.stage(count * sizeof(Color)));
    const TrackedImage& image = begin_transfer(texture, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    const VkBufferImageCopy region{.bufferOffset = staged.offset,
                                   .imageSubresource = color_layers(0, 1),
                                   .imageExtent = extent_of(size)};
    call_.vkCmdCopyImageToBuffer(commands_, image.handle, image.layout, staged.buffer, 1, &region);
    return std::span(reinterpret_cast<const Color*>(staged.bytes), count);
  }

  Result<> submit(Texture* shown) override {
    const Swapchain::Target window = shown ? swapchain_.target() : Swapchain::Target{};
    if (shown) {
      // In a batch of its own, so that the drawing does not wait for the window's image.
      ORRERY_TRY(check(call_.vkEndCommandBuffer(commands_), "end a frame"));
      ORRERY_TRY(record_into(batches_[1]));
      copy_to_window(*shown, window);
    }
    end_lap("device.copy");
    end_transfers();
    ORRERY_TRY(check(call_.vkEndCommandBuffer(commands_), "end a frame"));
    const VkPipelineStageFlags first_needed = VK_PIPELINE_STAGE_TRANSFER_BIT;
    const std::array<VkSubmitInfo, 2> infos{{{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                              .commandBufferCount = 1,
                                              .pCommandBuffers = batches_.data()},
                                             {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                              .waitSemaphoreCount = 1,
                                              .pWaitSemaphores = &window.available,
                                              .pWaitDstStageMask = &first_needed,
                                              .commandBufferCount = 1,
                                              .pCommandBuffers = &batches_[1],
                                              .signalSemaphoreCount = 1,
                                              .pSignalSemaphores = &window.filled}}};
    ORRERY_TRY(check(call_.vkQueueSubmit(context_->queue, shown ? 2 : 1, infos.data(), finished_),
                     "submit a frame"));
    in_flight_ = true;
    return shown ? swapchain_.present() : Result<>();
  }

  Result<bool> acquire(Int2 size, Timeout timeout) override {
    if (!context_->surface) stop("present() needs a GpuRenderer that was opened with a window.");
    return swapchain_.acquire(size, timeout);
  }

 private:
  Result<> record_into(VkCommandBuffer commands) {
    commands_ = commands;
    const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    return check(call_.vkBeginCommandBuffer(commands_, &info), "begin a frame");
  }

  void set_pipeline(const Pipeline& pipeline) override {
    pipeline_ = &static_cast<const VulkanPipeline&>(pipeline);
    call_.vkCmdBindPipeline(commands_, pipeline_->point, pipeline_->handle);
  }

  Result<> set_bindings(std::span<const Binding> bindings) override {
    constexpr std::uint32_t most = Scratch::most_bindings;
    if (bindings.size() > most) stop("a pipeline has at most {} bindings.", most);
    ORRERY_TRY_ASSIGN(VkDescriptorSet set, scratch_.descriptor_set(pipeline_->set_layout));
    std::array<VkDescriptorBufferInfo, most> buffers{};
    std::array<VkDescriptorImageInfo, most> images{};
    std::array<VkWriteDescriptorSet, most> writes{};
    for (std::uint32_t i = 0; i < bindings.size(); ++i) {
      if (const Buffer* const* buffer = std::get_if<const Buffer*>(&bindings[i])) {
        buffers[i] = {handle_of(**buffer), 0, VK_WHOLE_SIZE};
      } else {
        const auto* sampled = std::get_if<SampledTexture>(&bindings[i]);
        const auto* texture = static_cast<const VulkanTexture*>(
            sampled ? sampled->texture : std::get<const Texture*>(bindings[i]));
        const bool written = pipeline_->descriptor_types[i] == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
        images[i] = {nullptr, texture->view,
                     written ? VK_IMAGE_LAYOUT_GENERAL : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
        if (sampled) {
          ORRERY_TRY_ASSIGN(images[i].sampler, samplers_.get(sampled->sampling));
        }
      }
      writes[i] = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                   .dstSet = set,
                   .dstBinding = i,
                   .descriptorCount = 1,
                   .descriptorType = pipeline_->descriptor_types[i],
                   .pImageInfo = &images[i],
                   .pBufferInfo = &buffers[i]};
    }
    call_.vkUpdateDescriptorSets(context_->device, bindings.size(), writes.data(), 0, nullptr);
    call_.vkCmdBindDescriptorSets(commands_, pipeline_->point, pipeline_->layout, 0, 1, &set, 0,
                                  nullptr);
    return {};
  }

  void set_constants(std::span<const std::byte> constants) override {
    call_.vkCmdPushConstants(commands_, pipeline_->layout, both_stages, 0, constants.size(),
                             constants.data());
  }

  void set_clip(const PixelRect& area) override {
    const VkExtent3D extent = extent_of(area.size);
    const VkRect2D scissor{{area.corner.x, area.corner.y}, {extent.width, extent.height}};
    call_.vkCmdSetScissor(commands_, 0, 1, &scissor);
  }

  void set_index_buffer(const Buffer& indices, IndexWidth width) override {
    call_.vkCmdBindIndexBuffer(
        commands_, handle_of(indices), 0,
        width == IndexWidth::bits16 ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32);
  }

  void draw_indexed(std::uint32_t index_count, std::uint32_t base_vertex) override {
    call_.vkCmdDrawIndexed(commands_, index_count, 1, 0, static_cast<std::int32_t>(base_vertex), 0);
  }

  void draw_instances(std::uint32_t first_index, std::uint32_t index_count,
                      std::uint32_t first_instance, std::uint32_t instance_count) override {
    call_.vkCmdDrawIndexed(commands_, index_count, instance_count, first_index, 0, first_instance);
  }

  void end() override { call_.vkCmdEndRendering(commands_); }

  /// Also orders all that follows after all that came before, for this image.
  void transition(TrackedImage& image, VkImageLayout layout) {
    const VkImageMemoryBarrier2 barrier{
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
        .srcStageMask = all_stages,
        .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
        .dstStageMask = all_stages,
        .dstAccessMask = all_access,
        .oldLayout = image.layout,
        .newLayout = layout,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image.handle,
        .subresourceRange = {image.aspect, 0, VK_REMAINING_MIP_LEVELS, 0,
                             VK_REMAINING_ARRAY_LAYERS}};
    const VkDependencyInfo info{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                .imageMemoryBarrierCount = 1,
                                .pImageMemoryBarriers = &barrier};
    call_.vkCmdPipelineBarrier2(commands_, &info);
    image.layout = layout;
  }

  TrackedImage& begin_transfer(Texture& texture, VkImageLayout layout) {
    TrackedImage& image = own(texture).image;
    transition(image, layout);
    if (texture.description().usage != TextureUsage::color_target &&
        std::ranges::count(unreadable_, &image) == 0) {
      unreadable_.push_back(&image);
    }
    return image;
  }

  /// Makes all that has been written readable, by shaders and by the host.
  void end_transfers() {
    for (TrackedImage* image : unreadable_)
      transition(*image, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    unreadable_.clear();
    const VkMemoryBarrier2 barrier{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                                   .srcStageMask = all_stages,
                                   .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
                                   .dstStageMask = all_stages | VK_PIPELINE_STAGE_2_HOST_BIT,
                                   .dstAccessMask = all_access};
    const VkDependencyInfo info{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                .memoryBarrierCount = 1,
                                .pMemoryBarriers = &barrier};
    call_.vkCmdPipelineBarrier2(commands_, &info);
  }

  /// A blit, so that neither the window's format nor its size concerns a pipeline.
  void copy_to_window(Texture& shown, const Swapchain::Target& window) {
    const TrackedImage& source = begin_transfer(shown, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    TrackedImage target{window.image};
    transition(target, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    const Int2 size = shown.description().size;
    const VkImageBlit region{color_layers(0, 1),
                             {{0, 0, 0}, {size.x, size.y, 1}},
                             color_layers(0, 1),
                             {{0, 0, 0}, {window.size.x, window.size.y, 1}}};
    call_.vkCmdBlitImage(commands_, source.handle, source.layout, target.handle, target.layout, 1,
                         &region, VK_FILTER_NEAREST);
    transition(target, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
  }

  std::unique_ptr<Context> context_;
  const VolkDeviceTable& call_;
  Memory memory_;
  Scratch scratch_;
  Samplers samplers_;
  DeviceLaps laps_;
  Swapchain swapchain_;
  VkCommandPool pool_ = nullptr;
  std::array<VkCommandBuffer, 2> batches_{};
  VkCommandBuffer commands_ = nullptr;  ///< the one that is being recorded
  VkFence finished_ = nullptr;
  bool in_flight_ = false;
  const VulkanPipeline* pipeline_ = nullptr;
  std::vector<TrackedImage*> unreadable_;  ///< what shaders will read, and is in another layout
};

}  // namespace
}  // namespace orrery::gpu::vulkan

namespace orrery::gpu {

Result<std::unique_ptr<Device>> open_vulkan_device(const GpuOptions& options) {
  ORRERY_TRY_ASSIGN(auto context, vulkan::Context::open(options));
  auto device = std::make_unique<vulkan::VulkanDevice>(std::move(context));
  ORRERY_TRY(device->start());
  return device;
}

}  // namespace orrery::gpu
