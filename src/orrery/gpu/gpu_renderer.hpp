// The Vulkan renderer, for a window or off screen.
#pragma once

#include <chrono>
#include <cstddef>
#include <memory>

#include <orrery/frame/renderer.hpp>
#include <orrery/gpu/options.hpp>

namespace orrery {

enum class Presented {
  shown,
  skipped,  ///< the window is minimised, or it or the device was not ready in time
};

/// The work of the latest frame that was drawn.
struct GpuWork {
  std::size_t draw_calls = 0;
  std::size_t quads = 0;      ///< sprites, shapes, glyphs and tiles
  std::size_t triangles = 0;  ///< of meshes, those drawn for shadows too
  std::size_t uploaded_bytes = 0;
};

/// Use it from one thread at a time. A Frame may be reused as soon as a call returns.
class GpuRenderer final : public Renderer {
 public:
  /// Prefers a discrete device, then an integrated one, then software. Fails with `unavailable`
  /// when there is no loader, no driver or no device with Vulkan 1.3.
  static Result<std::unique_ptr<GpuRenderer>> open(const GpuOptions& options = {});
  ~GpuRenderer() override;

  [[nodiscard]] std::string name() const override;
  /// Draws off screen and waits for the pixels. It works beside a window, and leaves that alone.
  Result<> render_into(const Frame& frame, Image& picture) override;
  /// Draws into the window, in step with the display, and does not wait for the drawing. It waits
  /// at most `patience` for the frame before. After a resize, give it a frame of the new size; one
  /// of another size is stretched. A skip may come at once, so the caller's loop needs its own
  /// pace.
  Result<Presented> present(const Frame& frame,
                            std::chrono::microseconds patience = std::chrono::milliseconds(20));

  void forget_unused() override;

  [[nodiscard]] const GpuWork& work() const;

 private:
  struct Parts;
  explicit GpuRenderer(std::unique_ptr<Parts> parts);
  std::unique_ptr<Parts> parts_;
};

}  // namespace orrery
