#include <orrery/gpu/detail/vulkan/resources.hpp>

#include <array>

namespace orrery::gpu::vulkan {
namespace {

VkImageUsageFlags usage_flags(TextureUsage usage) {
  if (usage == TextureUsage::depth_target) return VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
  return VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
         (usage == TextureUsage::color_target
              ? VkImageUsageFlags{VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT}
              : VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT);
}

Result<> make_module(const Context& context, std::span<const std::uint32_t> code,
                     VkShaderModule& shader) {
  const VkShaderModuleCreateInfo info{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                      .codeSize = code.size_bytes(),
                                      .pCode = code.data()};
  return check(context.call.vkCreateShaderModule(context.device, &info, nullptr, &shader),
               "load a shader");
}

}  // namespace

Result<std::unique_ptr<VulkanBuffer>> VulkanBuffer::make(const Context& context, std::size_t size,
                                                         VkBufferUsageFlags usage, Home home) {
  const VolkDeviceTable& call = context.call;
  auto buffer = std::make_unique<VulkanBuffer>(context, size);
  const VkBufferCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
  ORRERY_TRY(
      check(call.vkCreateBuffer(context.device, &info, nullptr, &buffer->handle), "make a buffer"));
  VkMemoryRequirements requirements;
  call.vkGetBufferMemoryRequirements(context.device, buffer->handle, &requirements);
  constexpr auto shared =
      VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  ORRERY_TRY_ASSIGN(buffer->memory_,
                    home == Home::host
                        ? context.allocate(requirements, shared, VK_MEMORY_PROPERTY_HOST_CACHED_BIT)
                        : context.allocate(requirements, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT));
  ORRERY_TRY(check(call.vkBindBufferMemory(context.device, buffer->handle, buffer->memory_, 0),
                   "give a buffer memory"));
  if (home == Home::host) {
    void* address = nullptr;
    ORRERY_TRY(
        check(call.vkMapMemory(context.device, buffer->memory_, 0, VK_WHOLE_SIZE, 0, &address),
              "map a buffer"));
    buffer->mapped = static_cast<std::byte*>(address);
  }
  return buffer;
}

VulkanBuffer::~VulkanBuffer() {
  context_.call.vkDestroyBuffer(context_.device, handle, nullptr);
  context_.call.vkFreeMemory(context_.device, memory_, nullptr);
}

Result<std::unique_ptr<VulkanTexture>> VulkanTexture::make(const Context& context,
                                                           const TextureDescription& description) {
  const VolkDeviceTable& call = context.call;
  auto texture = std::make_unique<VulkanTexture>(context, description);
  TrackedImage& made = texture->image;
  const bool is_depth = description.usage == TextureUsage::depth_target;
  if (is_depth) made.aspect = VK_IMAGE_ASPECT_DEPTH_BIT;
  const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                               .imageType = VK_IMAGE_TYPE_2D,
                               .format = is_depth ? depth_format : color_format,
                               .extent = extent_of(description.size),
                               .mipLevels = 1,
                               .arrayLayers = static_cast<std::uint32_t>(description.layers),
                               .samples = VK_SAMPLE_COUNT_1_BIT,
                               .usage = usage_flags(description.usage)};
  ORRERY_TRY(
      check(call.vkCreateImage(context.device, &info, nullptr, &made.handle), "make a texture"));
  VkMemoryRequirements requirements;
  call.vkGetImageMemoryRequirements(context.device, made.handle, &requirements);
  ORRERY_TRY_ASSIGN(texture->memory_,
                    context.allocate(requirements, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT));
  ORRERY_TRY(check(call.vkBindImageMemory(context.device, made.handle, texture->memory_, 0),
                   "give a texture memory"));
  const VkImageViewCreateInfo whole{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                    .image = made.handle,
                                    .viewType = description.usage == TextureUsage::sampled
                                                    ? VK_IMAGE_VIEW_TYPE_2D_ARRAY
                                                    : VK_IMAGE_VIEW_TYPE_2D,
                                    .format = info.format,
                                    .subresourceRange = {made.aspect, 0, 1, 0, info.arrayLayers}};
  ORRERY_TRY(check(call.vkCreateImageView(context.device, &whole, nullptr, &texture->view),
                   "make a view of a texture"));
  return texture;
}

VulkanTexture::~VulkanTexture() {
  context_.call.vkDestroyImageView(context_.device, view, nullptr);
  context_.call.vkDestroyImage(context_.device, image.handle, nullptr);
  context_.call.vkFreeMemory(context_.device, memory_, nullptr);
}

Result<std::unique_ptr<VulkanPipeline>> VulkanPipeline::make(
    const Context& context, const PipelineDescription& description) {
  auto pipeline = std::make_unique<VulkanPipeline>(context);
  ORRERY_TRY(pipeline->make_layouts(description));
  ORRERY_TRY(make_module(context, description.vertex_shader, pipeline->vertex_));
  ORRERY_TRY(make_module(context, description.fragment_shader, pipeline->fragment_));
  ORRERY_TRY(pipeline->link(description));
  return pipeline;
}

VulkanPipeline::~VulkanPipeline() {
  context_.call.vkDestroyPipeline(context_.device, handle, nullptr);
  context_.call.vkDestroyShaderModule(context_.device, vertex_, nullptr);
  context_.call.vkDestroyShaderModule(context_.device, fragment_, nullptr);
  context_.call.vkDestroyPipelineLayout(context_.device, layout, nullptr);
  context_.call.vkDestroyDescriptorSetLayout(context_.device, set_layout, nullptr);
}

Result<> VulkanPipeline::make_layouts(const PipelineDescription& description) {
  std::vector<VkDescriptorSetLayoutBinding> bindings;
  bindings.reserve(description.bindings.size());
  for (const BindingType type : description.bindings) {
    bindings.push_back({static_cast<std::uint32_t>(bindings.size()),
                        type == BindingType::texture ? VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE
                                                     : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                        1, VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT});
  }
  const VkDescriptorSetLayoutCreateInfo set{
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
      .bindingCount = static_cast<std::uint32_t>(bindings.size()),
      .pBindings = bindings.data()};
  ORRERY_TRY(
      check(context_.call.vkCreateDescriptorSetLayout(context_.device, &set, nullptr, &set_layout),
            "lay out a shader's bindings"));
  const VkPushConstantRange constants{VK_SHADER_STAGE_VERTEX_BIT, 0, description.constant_bytes};
  const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                        .setLayoutCount = 1,
                                        .pSetLayouts = &set_layout,
                                        .pushConstantRangeCount = constants.size > 0 ? 1U : 0U,
                                        .pPushConstantRanges = &constants};
  return check(context_.call.vkCreatePipelineLayout(context_.device, &info, nullptr, &layout),
               "lay out a pipeline");
}

Result<> VulkanPipeline::link(const PipelineDescription& description) {
  const auto stage = [](VkShaderStageFlagBits kind, VkShaderModule shader) {
    return VkPipelineShaderStageCreateInfo{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = kind,
        .module = shader,
        .pName = "main"};
  };
  const std::array stages{stage(VK_SHADER_STAGE_VERTEX_BIT, vertex_),
                          stage(VK_SHADER_STAGE_FRAGMENT_BIT, fragment_)};
  const VkPipelineVertexInputStateCreateInfo input{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
  const VkPipelineInputAssemblyStateCreateInfo assembly{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
  const VkPipelineViewportStateCreateInfo viewport{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
      .viewportCount = 1,
      .scissorCount = 1};
  const VkPipelineRasterizationStateCreateInfo raster{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo samples{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
  const VkPipelineDepthStencilStateCreateInfo depth{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
      .depthTestEnable = description.depth != DepthUse::ignore,
      .depthWriteEnable = description.depth == DepthUse::test_and_write,
      .depthCompareOp = VK_COMPARE_OP_LESS_OR_EQUAL};
  const VkPipelineColorBlendAttachmentState premultiplied{
      .blendEnable = VK_TRUE,
      .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
      .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
      .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
      .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
      .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                        VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT};
  const VkPipelineColorBlendStateCreateInfo blend{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      .attachmentCount = 1,
      .pAttachments = &premultiplied};
  const std::array changing{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
  const VkPipelineDynamicStateCreateInfo dynamic{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
      .dynamicStateCount = changing.size(),
      .pDynamicStates = changing.data()};
  const VkPipelineRenderingCreateInfo targets{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
      .colorAttachmentCount = 1,
      .pColorAttachmentFormats = &color_format,
      .depthAttachmentFormat = depth_format};
  const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                          .pNext = &targets,
                                          .stageCount = stages.size(),
                                          .pStages = stages.data(),
                                          .pVertexInputState = &input,
                                          .pInputAssemblyState = &assembly,
                                          .pViewportState = &viewport,
                                          .pRasterizationState = &raster,
                                          .pMultisampleState = &samples,
                                          .pDepthStencilState = &depth,
                                          .pColorBlendState = &blend,
                                          .pDynamicState = &dynamic,
                                          .layout = layout};
  return check(
      context_.call.vkCreateGraphicsPipelines(context_.device, nullptr, 1, &info, nullptr, &handle),
      "build a pipeline");
}

}  // namespace orrery::gpu::vulkan
