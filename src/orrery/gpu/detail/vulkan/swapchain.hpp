// The images of a window, remade whenever they no longer suit it.
#pragma once

#include <optional>

#include <orrery/gpu/detail/vulkan/resources.hpp>

namespace orrery::gpu::vulkan {

class Swapchain {
 public:
  /// The image to fill, and what a submission that does so waits for and signals.
  struct Target {
    VkImage image = nullptr;
    Int2 size;
    VkSemaphore available = nullptr;
    VkSemaphore filled = nullptr;
  };

  explicit Swapchain(const Context& context) : context_(context) {}
  Swapchain(const Swapchain&) = delete;
  Swapchain& operator=(const Swapchain&) = delete;
  ~Swapchain();

  /// An image stays acquired until it is presented. No submission may be in flight.
  Result<bool> acquire(Int2 size, Timeout timeout);
  [[nodiscard]] Target target() const;
  Result<> present();

 private:
  /// False while the window has no area.
  void note(VkResult result);
  Result<bool> remake(Int2 size);
  [[nodiscard]] Result<VkSurfaceFormatKHR> choose_format() const;
  [[nodiscard]] VkPresentModeKHR choose_mode() const;
  Result<> make_semaphore(VkSemaphore& semaphore) const;

  const Context& context_;
  VkSwapchainKHR handle_ = nullptr;
  std::vector<VkImage> images_;
  std::vector<VkSemaphore> filled_;  ///< one for each image, since the display holds on to it
  VkSemaphore available_ = nullptr;
  Int2 asked_size_;
  Int2 size_;
  bool stale_ = true;
  bool has_suited_ = false;      ///< a whole frame has gone well since it was made
  bool was_suboptimal_ = false;  ///< as the latest image was acquired
  std::optional<std::uint32_t> acquired_;
};

}  // namespace orrery::gpu::vulkan
