// A window, with its keyboard, its pointer, the gamepads and a renderer that draws into it. All SDL
// calls are in this folder.
#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include <orrery/frame/renderer.hpp>
#include <orrery/input/device.hpp>

namespace orrery {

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

class Window {
 public:
  Window() = default;
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  virtual ~Window() = default;

  /// The next event, if one is waiting. A PointerMoved says where a click or a turn of the wheel
  /// is, before it.
  virtual std::optional<DeviceEvent> poll() = 0;
  /// Over the whole of its display, in the desktop's own mode.
  virtual void set_full_screen(bool on) = 0;
  /// Into the left or the right half of its display, smaller if it must be.
  virtual void take_half(bool right) = 0;
  /// Text comes only while there is a caret, next to which an input method shows its choices. It
  /// may be called for every frame.
  virtual void set_text_input(std::optional<Rect> caret_in_pixels) = 0;
  /// Its text, in UTF-8.
  [[nodiscard]] virtual std::string clipboard() const = 0;
  virtual void set_clipboard(const std::string& text) = 0;
  /// What the user's keyboard or gamepad has printed there: "Z" for Key::w on a French one.
  [[nodiscard]] virtual std::string label_of(Control control) const = 0;
  /// In pixels; zero while it is minimised or hidden, of which Wayland does not tell.
  [[nodiscard]] virtual Int2 size() const = 0;
  /// The time between two refreshes of its display.
  [[nodiscard]] virtual std::chrono::nanoseconds refresh_period() const = 0;
  /// Whether `present` waits for the display.
  [[nodiscard]] virtual bool keeps_pace() const { return false; }
  /// Shows a frame, or skips it if the display is not ready soon.
  virtual Result<> present(const Frame& frame) = 0;
  virtual Renderer& renderer() = 0;
  [[nodiscard]] virtual RendererChoice renderer_choice() const = 0;
  /// The one that it was not opened with draws off screen, and its pictures are copied in.
  virtual Result<> use_renderer(RendererChoice choice) = 0;
};

// Both need a Display.
Result<std::unique_ptr<Window>> open_gpu_window(const std::string& title, Int2 size);
Result<std::unique_ptr<Window>> open_cpu_window(const std::string& title, Int2 size);

}  // namespace orrery
