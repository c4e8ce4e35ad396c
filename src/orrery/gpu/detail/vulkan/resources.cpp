#include <orrery/gpu/detail/vulkan/resources.hpp>

#include <array>

namespace orrery::gpu::vulkan {
namespace {

VkImageUsageFlags usage_flags(TextureUsage usage) {
  if (usage == TextureUsage::computed)
    return VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;
  if (usage == TextureUsage::depth_target)
    return VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;
  return VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_SAMPLED_BIT |
         (usage == TextureUsage::color_target ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT
                                              : VK_IMAGE_USAGE_TRANSFER_DST_BIT);
}

VkDescriptorType descriptor_type(BindingType type) {
  switch (type) {
    case BindingType::storage_buffer: return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    case BindingType::uniform_buffer: return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    case BindingType::written_texture: return VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    case BindingType::texture: return VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
    default: return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
  }
}

VkSamplerAddressMode address_mode(MapEdge edge) {
  if (edge == MapEdge::clamp) return VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
  return edge == MapEdge::mirror ? VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT
                                 : VK_SAMPLER_ADDRESS_MODE_REPEAT;
}

VkSpecializationInfo variant_of(const PipelineDescription& description) {
  static constexpr VkSpecializationMapEntry constant{0, 0, sizeof description.variant};
  return {1, &constant, sizeof description.variant, &description.variant};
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

Result<std::unique_ptr<VulkanBuffer>> VulkanBuffer::make(Memory& memory, std::size_t size,
                                                         VkBufferUsageFlags usage, Home home) {
  const Context& context = memory.context;
  const VolkDeviceTable& call = context.call;
  auto buffer = std::make_unique<VulkanBuffer>(memory, size);
  const VkBufferCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
  ORRERY_TRY(
      check(call.vkCreateBuffer(context.device, &info, nullptr, &buffer->handle), "make a buffer"));
  VkMemoryRequirements requirements;
  call.vkGetBufferMemoryRequirements(context.device, buffer->handle, &requirements);
  ORRERY_TRY_ASSIGN(
      buffer->piece_,
      memory.take(requirements, home == Home::host ? Memory::Use::mapped : Memory::Use::buffer));
  ORRERY_TRY(check(call.vkBindBufferMemory(context.device, buffer->handle, buffer->piece_.block,
                                           buffer->piece_.offset),
                   "give a buffer memory"));
  if (home == Home::host) {
    void* address = nullptr;
    ORRERY_TRY(
        check(call.vkMapMemory(context.device, buffer->piece_.block, 0, VK_WHOLE_SIZE, 0, &address),
              "map a buffer"));
    buffer->mapped = static_cast<std::byte*>(address);
  }
  return buffer;
}

VulkanBuffer::~VulkanBuffer() {
  memory_.context.call.vkDestroyBuffer(memory_.context.device, handle, nullptr);
  memory_.give_back(piece_);
}

Result<std::unique_ptr<VulkanTexture>> VulkanTexture::make(Memory& memory,
                                                           const TextureDescription& description) {
  const Context& context = memory.context;
  const VolkDeviceTable& call = context.call;
  auto texture = std::make_unique<VulkanTexture>(memory, description);
  TrackedImage& made = texture->image;
  const bool is_depth = description.usage == TextureUsage::depth_target;
  if (is_depth) made.aspect = VK_IMAGE_ASPECT_DEPTH_BIT;
  const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                               .imageType = VK_IMAGE_TYPE_2D,
                               .format = is_depth           ? depth_format
                                         : description.srgb ? VK_FORMAT_R8G8B8A8_SRGB
                                                            : color_format,
                               .extent = extent_of(description.size),
                               .mipLevels = static_cast<std::uint32_t>(description.levels),
                               .arrayLayers = static_cast<std::uint32_t>(description.layers),
                               .samples = static_cast<VkSampleCountFlagBits>(description.samples),
                               .usage = usage_flags(description.usage)};
  ORRERY_TRY(
      check(call.vkCreateImage(context.device, &info, nullptr, &made.handle), "make a texture"));
  VkMemoryRequirements requirements;
  call.vkGetImageMemoryRequirements(context.device, made.handle, &requirements);
  ORRERY_TRY_ASSIGN(texture->piece_, memory.take(requirements, Memory::Use::image));
  ORRERY_TRY(check(call.vkBindImageMemory(context.device, made.handle, texture->piece_.block,
                                          texture->piece_.offset),
                   "give a texture memory"));
  const VkImageViewCreateInfo whole{
      .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
      .image = made.handle,
      .viewType = description.usage == TextureUsage::sampled ? VK_IMAGE_VIEW_TYPE_2D_ARRAY
                                                             : VK_IMAGE_VIEW_TYPE_2D,
      .format = info.format,
      .subresourceRange = {made.aspect, 0, info.mipLevels, 0, info.arrayLayers}};
  ORRERY_TRY(check(call.vkCreateImageView(context.device, &whole, nullptr, &texture->view),
                   "make a view of a texture"));
  return texture;
}

VulkanTexture::~VulkanTexture() {
  memory_.context.call.vkDestroyImageView(memory_.context.device, view, nullptr);
  memory_.context.call.vkDestroyImage(memory_.context.device, image.handle, nullptr);
  memory_.give_back(piece_);
}

Samplers::~Samplers() {
  for (const auto& entry : made_)
    context_.call.vkDestroySampler(context_.device, entry.second, nullptr);
}

Result<VkSampler> Samplers::get(const Sampling& sampling) {
  VkSampler& sampler = made_[sampling];
  if (sampler) return sampler;
  const VkSamplerCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
      .magFilter = sampling.smooth ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
      .minFilter = VK_FILTER_LINEAR,
      .mipmapMode =
          sampling.compares ? VK_SAMPLER_MIPMAP_MODE_NEAREST : VK_SAMPLER_MIPMAP_MODE_LINEAR,
      .addressModeU = address_mode(sampling.across),
      .addressModeV = address_mode(sampling.down),
      .compareEnable = sampling.compares,
      .compareOp = VK_COMPARE_OP_LESS_OR_EQUAL,
      .maxLod = VK_LOD_CLAMP_NONE};
  ORRERY_TRY(check(context_.call.vkCreateSampler(context_.device, &info, nullptr, &sampler),
                   "make a sampler"));
  return sampler;
}

Result<std::unique_ptr<VulkanPipeline>> VulkanPipeline::make(
    const Context& context, const PipelineDescription& description) {
  auto pipeline = std::make_unique<VulkanPipeline>(context);
  if (!description.compute_shader.empty()) pipeline->point = VK_PIPELINE_BIND_POINT_COMPUTE;
  ORRERY_TRY(pipeline->make_layouts(description));
  if (!description.compute_shader.empty()) {
    ORRERY_TRY(pipeline->link_computation(description));
    return pipeline;
  }
  ORRERY_TRY(make_module(context, description.vertex_shader, pipeline->vertex_));
  if (!description.fragment_shader.empty())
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
  const VkShaderStageFlags stages = point == VK_PIPELINE_BIND_POINT_COMPUTE
                                        ? VkShaderStageFlags{VK_SHADER_STAGE_COMPUTE_BIT}
                                        : both_stages;
  std::vector<VkDescriptorSetLayoutBinding> bindings;
  bindings.reserve(description.bindings.size());
  for (const BindingType type : description.bindings) {
    bindings.push_back({static_cast<std::uint32_t>(bindings.size()),
                        descriptor_types.emplace_back(descriptor_type(type)), 1, stages});
  }
  const VkDescriptorSetLayoutCreateInfo set{
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
      .bindingCount = static_cast<std::uint32_t>(bindings.size()),
      .pBindings = bindings.data()};
  ORRERY_TRY(
      check(context_.call.vkCreateDescriptorSetLayout(context_.device, &set, nullptr, &set_layout),
            "lay out a shader's bindings"));
  const VkPushConstantRange constants{stages, 0, description.constant_bytes};
  const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                        .setLayoutCount = 1,
                                        .pSetLayouts = &set_layout,
                                        .pushConstantRangeCount = constants.size > 0 ? 1U : 0U,
                                        .pPushConstantRanges = &constants};
  return check(context_.call.vkCreatePipelineLayout(context_.device, &info, nullptr, &layout),
               "lay out a pipeline");
}

Result<> VulkanPipeline::link_computation(const PipelineDescription& description) {
  ORRERY_TRY(make_module(context_, description.compute_shader, vertex_));
  const VkSpecializationInfo variant = variant_of(description);
  const VkComputePipelineCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                .module = vertex_,
                .pName = "main",
                .pSpecializationInfo = &variant},
      .layout = layout};
  return check(
      context_.call.vkCreateComputePipelines(context_.device, nullptr, 1, &info, nullptr, &handle),
      "build a pipeline");
}

Result<> VulkanPipeline::link(const PipelineDescription& description) {
  const VkSpecializationInfo variant = variant_of(description);
  const auto stage = [&](VkShaderStageFlagBits kind, VkShaderModule shader) {
    return VkPipelineShaderStageCreateInfo{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = kind,
        .module = shader,
        .pName = "main",
        .pSpecializationInfo = &variant};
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
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
      .cullMode = description.culling == Culling::none   ? VkCullModeFlags{}
                  : description.culling == Culling::back ? VkCullModeFlags{VK_CULL_MODE_BACK_BIT}
                                                         : VkCullModeFlags{VK_CULL_MODE_FRONT_BIT},
      .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo samples{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = static_cast<VkSampleCountFlagBits>(description.samples)};
  const VkPipelineDepthStencilStateCreateInfo depth{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
      .depthTestEnable = description.depth != DepthUse::ignore,
      .depthWriteEnable = description.depth >= DepthUse::test_and_write,
      .depthCompareOp = description.depth == DepthUse::overwrite ? VK_COMPARE_OP_ALWAYS
                                                                 : VK_COMPARE_OP_LESS_OR_EQUAL};
  constexpr VkColorComponentFlags all_channels =
      VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT |
      VK_COLOR_COMPONENT_A_BIT;
  const std::uint32_t color_targets = description.color == ColorUse::none ? 0 : 1;
  const VkPipelineColorBlendAttachmentState premultiplied{
      .blendEnable = description.color == ColorUse::blend,
      .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
      .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
      .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
      .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
      .colorWriteMask = description.color == ColorUse::keep ? 0 : all_channels};
  const VkPipelineColorBlendStateCreateInfo blend{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      .attachmentCount = color_targets,
      .pAttachments = &premultiplied};
  const std::array changing{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
  const VkPipelineDynamicStateCreateInfo dynamic{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
      .dynamicStateCount = changing.size(),
      .pDynamicStates = changing.data()};
  const VkPipelineRenderingCreateInfo targets{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
      .colorAttachmentCount = color_targets,
      .pColorAttachmentFormats = &color_format,
      .depthAttachmentFormat = depth_format};
  const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                          .pNext = &targets,
                                          .stageCount = fragment_ ? 2U : 1U,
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
