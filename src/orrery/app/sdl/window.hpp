// A window, with its keyboard, its pointer and a renderer that draws into it. All SDL calls are in
// this folder.
#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>

#include <orrery/frame/renderer.hpp>
#include <orrery/input/device_events.hpp>

namespace orrery {

struct WindowEvent {
  enum class Kind { key_down, key_up, button_down, button_up, pointer_moved, focus_lost, closed };
  Kind kind = Kind::closed;
  Key key = Key::none;
  PointerButton button = PointerButton::none;
  Vec2 pointer;  ///< from the top left, as a fraction of the window's size
};

/// The connection to the desktop. Make it on the main thread, and keep it while windows are open.
class Display {
 public:
  Display();
  Display(const Display&) = delete;
  Display& operator=(const Display&) = delete;
  ~Display();

  /// Whether a window could be seen.
  explicit operator bool() const { return visible_; }

 private:
  bool visible_ = false;
};

/// The folder that holds this program.
std::filesystem::path program_folder();

class Window {
 public:
  Window() = default;
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  virtual ~Window() = default;

  /// The next event, if one is waiting. Key repeats are left out.
  virtual std::optional<WindowEvent> poll() = 0;
  /// In pixels; zero while it is minimised or hidden.
  [[nodiscard]] virtual Int2 size() const = 0;
  /// The time between two refreshes of its display.
  [[nodiscard]] virtual std::chrono::nanoseconds refresh_period() const = 0;
  /// Shows a frame, or skips it if the display is not ready soon.
  virtual Result<> present(const Frame& frame) = 0;
  virtual Renderer& renderer() = 0;
};

// Both need a Display.
Result<std::unique_ptr<Window>> open_gpu_window(const std::string& title, Int2 size);
Result<std::unique_ptr<Window>> open_cpu_window(const std::string& title, Int2 size);

}  // namespace orrery
