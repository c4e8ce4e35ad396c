// How to open a graphics device. There is no SDL here and no vulkan.h.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <orrery/core/result.hpp>

// What VkInstance and VkSurfaceKHR point to.
struct VkInstance_T;    // NOLINT(readability-identifier-naming)
struct VkSurfaceKHR_T;  // NOLINT(readability-identifier-naming)

namespace orrery {

/// A window, as its library describes it to Vulkan. The window must outlive the renderer.
struct WindowSurface {
  std::vector<std::string> extensions;  ///< from SDL_Vulkan_GetInstanceExtensions
  /// Calls SDL_Vulkan_CreateSurface. The renderer destroys the surface.
  std::function<Result<VkSurfaceKHR_T*>(VkInstance_T*)> make;
  bool on_wayland = false;  ///< also through XWayland: a hidden window may never take a frame
};

struct GpuOptions {
  std::optional<WindowSurface> window;  ///< without one, it draws off screen only
  /// Runs Vulkan's validation layer, with its checks of synchronisation. The environment variable
  /// ORRERY_VULKAN_VALIDATION=1 does too.
  bool validate = false;
  /// Gets that layer's messages, which otherwise go to standard error.
  std::function<void(std::string_view)> on_validation_message;
};

}  // namespace orrery
