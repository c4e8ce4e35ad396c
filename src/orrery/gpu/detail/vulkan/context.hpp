// The Vulkan instance and device, and the choice of the device.
#pragma once

#include <volk.h>

#include <memory>
#include <vector>

#include <orrery/gpu/options.hpp>

namespace orrery::gpu::vulkan {

/// An Error that says what could not be done, unless `result` is a success.
Result<> check(VkResult result, std::string_view doing);

/// All that one of Vulkan's "call twice" functions lists.
template <class Item>
std::vector<Item> listed(auto function, auto... arguments) {
  std::uint32_t count = 0;
  function(arguments..., &count, nullptr);
  std::vector<Item> items(count);
  function(arguments..., &count, items.data());
  items.resize(count);
  return items;
}

class Context {
 public:
  static Result<std::unique_ptr<Context>> open(const GpuOptions& options);
  Context() = default;
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  /// A function of an instance extension. volk's globals for these hold only for the latest
  /// instance, and a process may have several.
  template <class Function>
  Function extension(const char* name) const {
    return reinterpret_cast<Function>(vkGetInstanceProcAddr(instance, name));
  }

  VkInstance instance = nullptr;
  VkSurfaceKHR surface = nullptr;
  VkPhysicalDevice physical = nullptr;
  VkPhysicalDeviceProperties properties{};
  VkDevice device = nullptr;
  VolkDeviceTable call{};
  VkQueue queue = nullptr;
  std::uint32_t queue_family = 0;
  bool on_wayland = false;

 private:
  Result<> make_instance(const GpuOptions& options);
  Result<> choose_device();
  Result<> make_device();

  VkDebugUtilsMessengerEXT messenger_ = nullptr;
  std::function<void(std::string_view)> on_message_;
};

}  // namespace orrery::gpu::vulkan

#define ORRERY_VULKAN_EXTENSION(context, name) (context).extension<PFN_##name>(#name)
