#include <orrery/gpu/detail/vulkan/context.hpp>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <mutex>

#include <orrery/core/log.hpp>

namespace orrery::gpu::vulkan {
namespace {

constexpr const char* validation_layer = "VK_LAYER_KHRONOS_validation";
constexpr std::string_view driver_advice =
    "Install a Vulkan 1.3 driver; on Debian, the packages libvulkan1 and mesa-vulkan-drivers.";

Error unavailable(std::string message) { return {ErrorCode::unavailable, std::move(message)}; }

bool has_validation_layer() {
  return std::ranges::any_of(
      listed<VkLayerProperties>(vkEnumerateInstanceLayerProperties),
      [](const auto& layer) { return std::string_view(layer.layerName) == validation_layer; });
}

bool has_swapchains(VkPhysicalDevice device) {
  return std::ranges::any_of(
      listed<VkExtensionProperties>(vkEnumerateDeviceExtensionProperties, device, nullptr),
      [](const auto& extension) {
        return std::string_view(extension.extensionName) == VK_KHR_SWAPCHAIN_EXTENSION_NAME;
      });
}

/// The loader unloads a driver with its last instance, and NVIDIA's stops loading after about 30
/// such rounds. So one instance stays for as long as the process.
void keep_drivers_loaded() {
  static VkInstance kept = nullptr;
  const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
  if (kept == nullptr && vkCreateInstance(&info, nullptr, &kept) != VK_SUCCESS) kept = nullptr;
}

int preference(VkPhysicalDeviceType type) {
  switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: return 4;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU: return 3;
    case VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU: return 2;
    default: return 1;
  }
}

/// What we use beyond what every device must have. Empty if it has it all.
std::string lack_of(VkPhysicalDevice device, const VkPhysicalDeviceProperties& about) {
  if (about.apiVersion < VK_API_VERSION_1_3)
    return fmt::format("has only Vulkan 1.{}", VK_API_VERSION_MINOR(about.apiVersion));
  VkFormatProperties depth;
  vkGetPhysicalDeviceFormatProperties(device, VK_FORMAT_D32_SFLOAT, &depth);
  if ((depth.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT) == 0)
    return "has no depth buffer of 32 bits";
  if (about.limits.maxPerStageDescriptorStorageBuffers < 8) return "gives a shader too few buffers";
  return "";
}

}  // namespace

Result<> check(VkResult result, std::string_view doing) {
  if (result >= VK_SUCCESS) return {};
  const auto failure = [&](ErrorCode code, std::string_view cause) {
    return Error{code, fmt::format("Vulkan could not {}: {}.", doing, cause)};
  };
  switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY:
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
    case VK_ERROR_TOO_MANY_OBJECTS: return failure(ErrorCode::too_large, "it is out of memory");
    case VK_ERROR_DEVICE_LOST: return failure(ErrorCode::unavailable, "the device was lost");
    case VK_ERROR_SURFACE_LOST_KHR: return failure(ErrorCode::unavailable, "the window is gone");
    case VK_ERROR_EXTENSION_NOT_PRESENT:
      return failure(ErrorCode::unavailable, "no driver has an extension that is needed");
    default: return failure(ErrorCode::unavailable, fmt::format("VkResult {}", int{result}));
  }
}

Result<std::unique_ptr<Context>> Context::open(const GpuOptions& options) {
  static std::mutex volk_mutex;
  const std::lock_guard lock(volk_mutex);
  static const VkResult loaded = volkInitialize();
  if (loaded != VK_SUCCESS) {
    return unavailable(fmt::format("there is no Vulkan loader. {}", driver_advice));
  }
  auto context = std::make_unique<Context>();
  ORRERY_TRY(context->make_instance(options));
  keep_drivers_loaded();
  if (options.window) {
    ORRERY_TRY_ASSIGN(context->surface, options.window->make(context->instance));
  }
  ORRERY_TRY(context->choose_device());
  return context;
}

Context::~Context() {
  if (device) call.vkDestroyDevice(device, nullptr);
  if (surface) ORRERY_VULKAN_EXTENSION(*this, vkDestroySurfaceKHR)(instance, surface, nullptr);
  if (messenger_) {
    ORRERY_VULKAN_EXTENSION(*this, vkDestroyDebugUtilsMessengerEXT)(instance, messenger_, nullptr);
  }
  if (instance) vkDestroyInstance(instance, nullptr);
}

Result<> Context::make_instance(const GpuOptions& options) {
  const char* setting = std::getenv("ORRERY_VULKAN_VALIDATION");
  const bool validate = options.validate || (setting && std::string_view(setting) == "1");
  if (validate && !has_validation_layer()) {
    return unavailable(
        "validation was asked for, but its layer is not installed. On Debian it is "
        "the package vulkan-validationlayers.");
  }
  std::vector<const char*> extensions;
  if (options.window) {
    for (const std::string& name : options.window->extensions) extensions.push_back(name.c_str());
    on_wayland = options.window->on_wayland;
  }
  if (validate) {
    extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    extensions.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
  }

  on_message_ = options.on_validation_message;
  if (!on_message_) on_message_ = [](std::string_view text) { notify("Vulkan: {}", text); };
  const VkDebugUtilsMessengerCreateInfoEXT messenger{
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                         VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                     VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
      .pfnUserCallback = [](auto, auto, const auto* message, void* self) -> VkBool32 {
        static_cast<Context*>(self)->on_message_(message->pMessage);
        return VK_FALSE;
      },
      .pUserData = this};
  const auto synchronisation = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
  const VkValidationFeaturesEXT checks{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                       .pNext = &messenger,
                                       .enabledValidationFeatureCount = 1,
                                       .pEnabledValidationFeatures = &synchronisation};
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                      .pEngineName = "Orrery",
                                      .apiVersion = VK_API_VERSION_1_3};
  const VkInstanceCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
      .pNext = validate ? &checks : nullptr,
      .pApplicationInfo = &application,
      .enabledLayerCount = validate ? 1U : 0U,
      .ppEnabledLayerNames = &validation_layer,
      .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
      .ppEnabledExtensionNames = extensions.data()};
  VkInstance made = nullptr;
  const VkResult result = vkCreateInstance(&info, nullptr, &made);
  if (result == VK_ERROR_INCOMPATIBLE_DRIVER) {
    return unavailable(fmt::format("there is no Vulkan driver. {}", driver_advice));
  }
  ORRERY_TRY(check(result, "start"));
  instance = made;
  volkLoadInstanceOnly(instance);
  if (!validate) return {};
  return check(vkCreateDebugUtilsMessengerEXT(instance, &messenger, nullptr, &messenger_),
               "listen to the validation layer");
}

Result<> Context::choose_device() {
  const char* wanted = std::getenv("ORRERY_GPU");
  std::multimap<int, std::pair<VkPhysicalDevice, std::uint32_t>, std::greater<>> fit;
  std::string refused;
  for (VkPhysicalDevice candidate :
       listed<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance)) {
    VkPhysicalDeviceProperties about;
    vkGetPhysicalDeviceProperties(candidate, &about);
    const auto families =
        listed<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, candidate);
    const auto serves = [&](std::uint32_t family) {
      VkBool32 presents = surface ? VK_FALSE : VK_TRUE;
      if (surface && has_swapchains(candidate)) {
        vkGetPhysicalDeviceSurfaceSupportKHR(candidate, family, surface, &presents);
      }
      constexpr VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
      return presents && (families[family].queueFlags & needed) == needed;
    };
    std::uint32_t family = 0;
    while (family < families.size() && !serves(family)) ++family;
    const std::string lack =
        family == families.size() ? "cannot draw here" : lack_of(candidate, about);
    if (wanted != nullptr &&
        std::string_view(about.deviceName).find(wanted) == std::string_view::npos) {
      refused += fmt::format("{} is not what ORRERY_GPU names. ", about.deviceName);
    } else if (!lack.empty()) {
      refused += fmt::format("{} {}. ", about.deviceName, lack);
    } else {
      fit.emplace(preference(about.deviceType), std::pair(candidate, family));
    }
  }
  for (const auto& [rank, choice] : fit) {
    std::tie(physical, queue_family) = choice;
    vkGetPhysicalDeviceProperties(physical, &properties);
    const Result<> opened = make_device();
    if (!opened) {
      refused += fmt::format("{}: {} ", properties.deviceName, opened.error().message);
      continue;
    }
    if (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU && wanted == nullptr &&
        !refused.empty())
      notify("Vulkan runs in software. {}", refused);
    return {};
  }
  return unavailable(fmt::format("no Vulkan device will do. {}{}", refused, driver_advice));
}

Result<> Context::make_device() {
  const float priority = 1;
  const VkDeviceQueueCreateInfo queues{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                       .queueFamilyIndex = queue_family,
                                       .queueCount = 1,
                                       .pQueuePriorities = &priority};
  const VkPhysicalDeviceVulkan13Features features{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
      .synchronization2 = VK_TRUE,
      .dynamicRendering = VK_TRUE,
      .maintenance4 = VK_TRUE};  // a material may leave its inputs unread
  const VkPhysicalDeviceFeatures harmless_stray_reads{.robustBufferAccess = VK_TRUE};
  const char* swapchains = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = &features,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queues,
                                .enabledExtensionCount = surface ? 1U : 0U,
                                .ppEnabledExtensionNames = &swapchains,
                                .pEnabledFeatures = &harmless_stray_reads};
  VkDevice made = nullptr;
  ORRERY_TRY(check(vkCreateDevice(physical, &info, nullptr, &made), "open the device"));
  device = made;
  volkLoadDeviceTable(&call, device);
  call.vkGetDeviceQueue(device, queue_family, 0, &queue);
  return {};
}

}  // namespace orrery::gpu::vulkan
