#include <orrery/gpu/detail/vulkan/swapchain.hpp>

#include <algorithm>
#include <utility>

namespace orrery::gpu::vulkan {

Swapchain::~Swapchain() {
  const VolkDeviceTable& call = context_.call;
  if (handle_) call.vkDestroySwapchainKHR(context_.device, handle_, nullptr);
  for (VkSemaphore semaphore : filled_)
    call.vkDestroySemaphore(context_.device, semaphore, nullptr);
  call.vkDestroySemaphore(context_.device, available_, nullptr);
}

Result<bool> Swapchain::acquire(Int2 size, Timeout timeout) {
  if (acquired_) return true;
  stale_ = stale_ || size != asked_size_;
  // A second try, for a window that has changed since the last frame.
  for (int tries = 0; tries < 2; ++tries) {
    if (stale_) {
      ORRERY_TRY_ASSIGN(const bool has_area, remake(size));
      if (!has_area) return false;
    }
    std::uint32_t index = 0;
    const VkResult result = context_.call.vkAcquireNextImageKHR(
        context_.device, handle_, timeout.count(), available_, nullptr, &index);
    if (result == VK_TIMEOUT || result == VK_NOT_READY) return false;
    note(result);
    was_suboptimal_ = result == VK_SUBOPTIMAL_KHR;
    if (result == VK_ERROR_OUT_OF_DATE_KHR) continue;
    ORRERY_TRY(check(result, "get the window's next image"));
    acquired_ = index;
    return true;
  }
  return false;
}

// Making it anew need not cure one that is suboptimal, so that is tried only after a success.
void Swapchain::note(VkResult result) {
  stale_ = stale_ || result < VK_SUCCESS || (result == VK_SUBOPTIMAL_KHR && has_suited_);
}

Swapchain::Target Swapchain::target() const {
  if (!acquired_) stop("a picture was shown in a window that had not been acquired.");
  return {images_[*acquired_], size_, available_, filled_[*acquired_]};
}

Result<> Swapchain::present() {
  const std::uint32_t index = *std::exchange(acquired_, std::nullopt);
  const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                              .waitSemaphoreCount = 1,
                              .pWaitSemaphores = &filled_[index],
                              .swapchainCount = 1,
                              .pSwapchains = &handle_,
                              .pImageIndices = &index};
  const VkResult result = context_.call.vkQueuePresentKHR(context_.queue, &info);
  note(result);
  has_suited_ = result == VK_SUCCESS && (has_suited_ || !was_suboptimal_);
  return result == VK_ERROR_OUT_OF_DATE_KHR ? Result<>() : check(result, "show a frame");
}

Result<VkSurfaceFormatKHR> Swapchain::choose_format() const {
  // Our pixels are already sRGB, and a format that says so would encode them again.
  const auto offers = listed<VkSurfaceFormatKHR>(
      ORRERY_VULKAN_EXTENSION(context_, vkGetPhysicalDeviceSurfaceFormatsKHR), context_.physical,
      context_.surface);
  // Every device can blit into these.
  for (const VkFormat format :
       {VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_A2B10G10R10_UNORM_PACK32}) {
    for (const VkSurfaceFormatKHR& offer : offers) {
      if (offer.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR && offer.format == format)
        return offer;
    }
  }
  return Error{ErrorCode::unavailable, "the window has no format of 8 or 10 bits a channel."};
}

VkPresentModeKHR Swapchain::choose_mode() const {
  // On Wayland, presenting in turn blocks for as long as the window is hidden.
  if (!context_.on_wayland) return VK_PRESENT_MODE_FIFO_KHR;
  const auto modes = listed<VkPresentModeKHR>(
      ORRERY_VULKAN_EXTENSION(context_, vkGetPhysicalDeviceSurfacePresentModesKHR),
      context_.physical, context_.surface);
  return std::ranges::count(modes, VK_PRESENT_MODE_MAILBOX_KHR) > 0 ? VK_PRESENT_MODE_MAILBOX_KHR
                                                                    : VK_PRESENT_MODE_FIFO_KHR;
}

Result<> Swapchain::make_semaphore(VkSemaphore& semaphore) const {
  if (semaphore) return {};
  const VkSemaphoreCreateInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
  return check(context_.call.vkCreateSemaphore(context_.device, &info, nullptr, &semaphore),
               "make a semaphore");
}

Result<bool> Swapchain::remake(Int2 size) {
  const VolkDeviceTable& call = context_.call;
  const auto measure = ORRERY_VULKAN_EXTENSION(context_, vkGetPhysicalDeviceSurfaceCapabilitiesKHR);
  VkSurfaceCapabilitiesKHR window;
  ORRERY_TRY(check(measure(context_.physical, context_.surface, &window), "measure the window"));
  VkExtent2D extent = window.currentExtent;
  if (extent.width == UINT32_MAX) {  // the window takes the size of its images
    extent = {
        std::clamp<std::uint32_t>(size.x, window.minImageExtent.width, window.maxImageExtent.width),
        std::clamp<std::uint32_t>(size.y, window.minImageExtent.height,
                                  window.maxImageExtent.height)};
  }
  if (extent.width == 0 || extent.height == 0) return false;
  if ((window.supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_DST_BIT) == 0) {
    return Error{ErrorCode::unavailable, "the driver cannot copy a picture into this window."};
  }
  ORRERY_TRY_ASSIGN(const VkSurfaceFormatKHR format, choose_format());

  // One spare image keeps acquiring from waiting for the display.
  const std::uint32_t most = window.maxImageCount == 0 ? UINT32_MAX : window.maxImageCount;
  const VkCompositeAlphaFlagsKHR alphas = window.supportedCompositeAlpha;
  const VkSwapchainCreateInfoKHR info{
      .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
      .surface = context_.surface,
      .minImageCount = std::clamp(3U, window.minImageCount, most),
      .imageFormat = format.format,
      .imageColorSpace = format.colorSpace,
      .imageExtent = extent,
      .imageArrayLayers = 1,
      .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
      .preTransform = window.currentTransform,
      // The lowest bit is "opaque", where that is offered.
      .compositeAlpha = static_cast<VkCompositeAlphaFlagBitsKHR>(alphas & (0 - alphas)),
      .presentMode = choose_mode(),
      .clipped = VK_TRUE,
      .oldSwapchain = handle_};
  ORRERY_TRY(check(call.vkQueueWaitIdle(context_.queue), "finish with the window's old images"));
  VkSwapchainKHR made = nullptr;
  const VkResult result = call.vkCreateSwapchainKHR(context_.device, &info, nullptr, &made);
  call.vkDestroySwapchainKHR(context_.device, std::exchange(handle_, nullptr), nullptr);
  if (result == VK_ERROR_OUT_OF_DATE_KHR) return false;
  ORRERY_TRY(check(result, "make the window's images"));
  handle_ = made;

  images_ = listed<VkImage>(call.vkGetSwapchainImagesKHR, context_.device, handle_);
  if (filled_.size() < images_.size()) filled_.resize(images_.size());
  for (VkSemaphore& semaphore : filled_) ORRERY_TRY(make_semaphore(semaphore));
  ORRERY_TRY(make_semaphore(available_));
  asked_size_ = size;
  size_ = {static_cast<int>(extent.width), static_cast<int>(extent.height)};
  stale_ = has_suited_ = false;
  return true;
}

}  // namespace orrery::gpu::vulkan
