#include <orrery/app/detail/sdl/window.hpp>

#include <SDL.h>
#include <SDL_vulkan.h>

#include <orrery/app/app.hpp>
#include <orrery/app/detail/sdl/keys_and_mouse.hpp>
#include <orrery/app/detail/sdl/pads.hpp>
#include <orrery/core/log.hpp>
#include <orrery/gpu/gpu_renderer.hpp>
#include <orrery/input/labels.hpp>
#include <orrery/raster/cpu_renderer.hpp>

namespace orrery {
namespace {

Error sdl_error(std::string_view doing) {
  return {ErrorCode::unavailable, fmt::format("cannot {}: {}", doing, SDL_GetError())};
}

using WindowHandle = std::unique_ptr<SDL_Window, void (*)(SDL_Window*)>;

Result<WindowHandle> create_window(const std::string& title, Int2 size, Uint32 flags) {
  SDL_Window* window =
      SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x,
                       size.y, flags | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  if (window == nullptr) return sdl_error("open a window");
  // Otherwise an input method would take the keys that it composes text from.
  SDL_StopTextInput();
  return WindowHandle(window, SDL_DestroyWindow);
}

class SdlWindow : public Window {
 public:
  explicit SdlWindow(WindowHandle handle) : handle_(std::move(handle)), desk_(handle_.get()) {}

  std::optional<DeviceEvent> poll() override {
    return pads_.poll([this](const SDL_Event& event, std::deque<DeviceEvent>& events) {
      desk_.translate(event, events);
    });
  }

  void set_full_screen(bool on) override {
    SDL_SetWindowFullscreen(handle(), on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
  }

  void take_half(bool right) override {
    SDL_Rect room{};
    if (SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(handle()), &room) != 0) return;
    const int half = room.w / 2;
    Int2 size;
    SDL_GetWindowSize(handle(), &size.x, &size.y);
    if (size.x > half) size = {half, std::max(1, size.y * half / size.x)};
    SDL_SetWindowSize(handle(), size.x, size.y);
    SDL_SetWindowPosition(handle(), room.x + half - (right ? 0 : size.x),
                          room.y + std::max(0, room.h - size.y) / 2);
  }

  void set_text_input(std::optional<Rect> caret_in_pixels) override {
    desk_.set_text_input(caret_in_pixels, size());
  }

  [[nodiscard]] std::string clipboard() const override {
    const std::unique_ptr<char, void (*)(void*)> text(SDL_GetClipboardText(), SDL_free);
    return text ? text.get() : "";
  }

  void set_clipboard(const std::string& text) override { SDL_SetClipboardText(text.c_str()); }

  [[nodiscard]] std::string label_of(Control control) const override {
    std::optional<std::string> local;
    if (const Key* key = std::get_if<Key>(&control)) local = KeysAndMouse::label_of(*key);
    if (const Pad* button = std::get_if<Pad>(&control)) local = pads_.label_of(*button);
    return local ? *local : orrery::label_of(control);
  }

  [[nodiscard]] Int2 size() const override {
    Int2 pixels;
    if ((SDL_GetWindowFlags(handle()) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) == 0) {
      SDL_Vulkan_GetDrawableSize(handle(), &pixels.x, &pixels.y);  // serves any window
    }
    return pixels;
  }

  [[nodiscard]] std::chrono::nanoseconds refresh_period() const override {
    SDL_DisplayMode mode{};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(handle()), &mode);
    return std::chrono::nanoseconds(1'000'000'000 /
                                    (mode.refresh_rate > 0 ? mode.refresh_rate : 60));
  }

 protected:
  [[nodiscard]] SDL_Window* handle() const { return handle_.get(); }

 private:
  WindowHandle handle_;
  KeysAndMouse desk_;
  Pads pads_;
};

class CpuWindow final : public SdlWindow {
 public:
  using SdlWindow::SdlWindow;

  // Before SDL 2.28, a window's surface is in points and not in pixels.
  [[nodiscard]] Int2 size() const override {
    if (SdlWindow::size() == Int2{}) return {};
    const SDL_Surface* surface = SDL_GetWindowSurface(handle());
    return surface != nullptr ? Int2{surface->w, surface->h} : SdlWindow::size();
  }

  Result<> present(const Frame& frame) override {
    ORRERY_TRY(renderer().render_into(frame, picture_));
    const SDL_Surface* surface = SDL_GetWindowSurface(handle());
    if (surface == nullptr) return sdl_error("draw in the window");
    SDL_ConvertPixels(std::min(picture_.width(), surface->w),
                      std::min(picture_.height(), surface->h), SDL_PIXELFORMAT_RGBA32,
                      picture_.pixels().data(), picture_.width() * 4, surface->format->format,
                      surface->pixels, surface->pitch);
    SDL_UpdateWindowSurface(handle());
    return {};
  }

  Renderer& renderer() override { return gpu_ ? static_cast<Renderer&>(*gpu_) : cpu_; }
  [[nodiscard]] RendererChoice renderer_choice() const override {
    return gpu_ ? RendererChoice::gpu : RendererChoice::cpu;
  }

  Result<> use_renderer(RendererChoice choice) override {
    gpu_.reset();
    if (choice == RendererChoice::cpu) return {};
    ORRERY_TRY_ASSIGN(gpu_, GpuRenderer::open());
    return {};
  }

 private:
  CpuRenderer cpu_;
  std::unique_ptr<GpuRenderer> gpu_;
  Image picture_;
};

class GpuWindow final : public SdlWindow {
 public:
  GpuWindow(WindowHandle window, WindowSurface surface, std::unique_ptr<GpuRenderer> gpu)
      : SdlWindow(std::move(window)), surface_(std::move(surface)), renderer_(std::move(gpu)) {}

  [[nodiscard]] bool keeps_pace() const override { return !surface_.on_wayland; }

  /// A device may be lost at any time, and a Frame has all that another needs. If that fails too,
  /// the CPU draws, and the device only shows its pictures.
  Result<> present(const Frame& frame) override {
    const Result<Presented> shown = renderer_->present(cpu_ ? cpu_->picture_of(frame) : frame);
    if (shown) {
      if (*shown == Presented::shown) failures_ = 0;
      return {};
    }
    if (++failures_ > 2) return shown.error();
    notify("{} {}", shown.error().message,
           failures_ == 1 ? "Opening the GPU again." : "Drawing on the CPU.");
    if (failures_ == 2) cpu_ = std::make_unique<OnCpu>();
    renderer_.reset();  // a window has one swapchain
    ORRERY_TRY_ASSIGN(renderer_, GpuRenderer::open({.window = surface_}));
    return {};
  }

  Renderer& renderer() override {
    return cpu_ ? static_cast<Renderer&>(cpu_->renderer) : *renderer_;
  }
  [[nodiscard]] RendererChoice renderer_choice() const override {
    return cpu_ ? RendererChoice::cpu : RendererChoice::gpu;
  }

  Result<> use_renderer(RendererChoice choice) override {
    cpu_ = choice == RendererChoice::cpu ? std::make_unique<OnCpu>() : nullptr;
    return {};
  }

 private:
  struct OnCpu {
    const Frame& picture_of(const Frame& frame) {
      Image picture = renderer.render(frame).value();
      if (picture.size() != shown.size()) atlas = Atlas();  // it never gives back a picture's room
      shown.begin(atlas, frame.size());
      if (!picture.empty()) {
        atlas.add("picture", std::move(picture));
        shown.overlay().sprite(
            {.image = "picture", .size = to_vec2(frame.size()), .pivot = pivots::top_left});
      }
      shown.finish();
      return shown;
    }

    CpuRenderer renderer;
    Atlas atlas;
    Frame shown;
  };

  WindowSurface surface_;
  int failures_ = 0;  ///< in a row
  std::unique_ptr<OnCpu> cpu_;
  std::unique_ptr<GpuRenderer> renderer_;
};

Result<WindowSurface> vulkan_surface(SDL_Window* window) {
  unsigned count = 0;
  SDL_Vulkan_GetInstanceExtensions(window, &count, nullptr);
  std::vector<const char*> names(count);
  if (SDL_Vulkan_GetInstanceExtensions(window, &count, names.data()) == SDL_FALSE) {
    return sdl_error("use Vulkan in the window");
  }
  return WindowSurface{{names.begin(), names.end()},
                       [window](VkInstance instance) -> Result<VkSurfaceKHR> {
                         VkSurfaceKHR surface = nullptr;
                         if (SDL_Vulkan_CreateSurface(window, instance, &surface)) return surface;
                         return sdl_error("use Vulkan in the window");
                       },
                       SDL_getenv("WAYLAND_DISPLAY") != nullptr ||
                           SDL_GetCurrentVideoDriver() == std::string_view("wayland")};
}

}  // namespace

Display::Display() {
  const auto is_set = [](const char* name) {
    const char* value = SDL_getenv(name);
    return value != nullptr && *value != '\0';
  };
#if defined(__linux__)
  // SDL would otherwise settle for a driver that shows nothing.
  if (!is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") && !is_set("SDL_VIDEODRIVER")) return;
#endif
  // An input method shows its own list of choices, and may compose more than 31 bytes.
  SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
  SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
  // Some window managers would turn off the whole desktop's effects, even for a small window.
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) return;
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  // On X11, SDL would copy CPU pictures through OpenGL, which may be as absent as Vulkan.
  if (driver == "x11") SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
  visible_ = is_set("SDL_VIDEODRIVER") || (driver != "offscreen" && driver != "dummy");
}

Display::~Display() { SDL_Quit(); }

std::filesystem::path program_folder() {
  const std::unique_ptr<char, void (*)(void*)> folder(SDL_GetBasePath(), SDL_free);
  return folder ? folder.get() : ".";
}

Result<std::unique_ptr<Window>> open_gpu_window(const std::string& title, Int2 size) {
  if (SDL_Vulkan_LoadLibrary(nullptr) != 0) return sdl_error("find a Vulkan driver");
  // Hidden until it is known to work, so that falling back does not flash a window.
  ORRERY_TRY_ASSIGN(WindowHandle handle,
                    create_window(title, size, SDL_WINDOW_VULKAN | SDL_WINDOW_HIDDEN));
  ORRERY_TRY_ASSIGN(WindowSurface surface, vulkan_surface(handle.get()));
  ORRERY_TRY_ASSIGN(auto renderer, GpuRenderer::open({.window = surface}));
  SDL_ShowWindow(handle.get());
  return std::make_unique<GpuWindow>(std::move(handle), std::move(surface), std::move(renderer));
}

Result<std::unique_ptr<Window>> open_cpu_window(const std::string& title, Int2 size) {
  ORRERY_TRY_ASSIGN(WindowHandle handle, create_window(title, size, 0));
  return std::make_unique<CpuWindow>(std::move(handle));
}

}  // namespace orrery
