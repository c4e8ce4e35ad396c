#include <orrery/gpu/detail/vulkan/laps.hpp>

#include <utility>

#include <orrery/core/trace.hpp>

namespace orrery::gpu::vulkan {

DeviceLaps::~DeviceLaps() { context_.call.vkDestroyQueryPool(context_.device, pool_, nullptr); }

void DeviceLaps::begin(VkCommandBuffer commands) {
  marks_ = 0;
  if (!detail::tracing || !context_.properties.limits.timestampComputeAndGraphics) return;
  const VkQueryPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                   .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                   .queryCount = most_marks};
  if (!pool_ &&
      context_.call.vkCreateQueryPool(context_.device, &info, nullptr, &pool_) != VK_SUCCESS)
    return;
  context_.call.vkCmdResetQueryPool(commands, pool_, 0, most_marks);
  context_.call.vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool_,
                                    marks_++);
}

void DeviceLaps::end_lap(VkCommandBuffer commands, std::string_view name) {
  if (marks_ == 0 || marks_ == most_marks) return;
  names_[marks_] = name;
  context_.call.vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool_,
                                    marks_++);
}

void DeviceLaps::report() {
  std::array<std::uint64_t, most_marks> times{};
  const std::uint32_t count = std::exchange(marks_, 0);
  if (count == 0 || context_.call.vkGetQueryPoolResults(context_.device, pool_, 0, count,
                                                        sizeof times, times.data(), sizeof times[0],
                                                        VK_QUERY_RESULT_64_BIT) != VK_SUCCESS)
    return;
  for (std::uint32_t i = 1; i < count; ++i) {
    if (times[i] < times[i - 1]) continue;  // the counter has wrapped
    add_lap(names_[i], static_cast<double>(times[i] - times[i - 1]) *
                           context_.properties.limits.timestampPeriod / 1e6);
  }
}

}  // namespace orrery::gpu::vulkan
