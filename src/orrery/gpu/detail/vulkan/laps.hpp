// Times the parts of a round on the device, while zones are being kept.
#pragma once

#include <array>

#include <orrery/gpu/detail/vulkan/context.hpp>

namespace orrery::gpu::vulkan {

class DeviceLaps {
 public:
  explicit DeviceLaps(const Context& context) : context_(context) {}
  DeviceLaps(const DeviceLaps&) = delete;
  DeviceLaps& operator=(const DeviceLaps&) = delete;
  ~DeviceLaps();

  void begin(VkCommandBuffer commands);
  void end_lap(VkCommandBuffer commands, std::string_view name);
  /// Once the round has finished, hands its laps to `add_lap`.
  void report();

 private:
  static constexpr std::uint32_t most_marks = 64;

  const Context& context_;
  VkQueryPool pool_ = nullptr;
  std::array<std::string_view, most_marks> names_;  ///< of the lap that ends at each mark
  std::uint32_t marks_ = 0;
};

}  // namespace orrery::gpu::vulkan
