// What turns a Frame into pixels: raster/cpu_renderer.hpp or gpu/gpu_renderer.hpp.
#pragma once

#include <string>

#include <orrery/core/result.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/frame/image.hpp>

namespace orrery {

enum class RendererChoice { gpu, cpu };

class Renderer {
 public:
  Renderer() = default;
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  virtual ~Renderer() = default;

  /// For people: "CPU", or the graphics device's name.
  [[nodiscard]] virtual std::string name() const = 0;
  /// Gives `picture` the frame's size and pixels, and reuses its memory if the size is the same.
  /// It uses the Workers that the caller runs under.
  virtual Result<> render_into(const Frame& frame, Image& picture) = 0;

  /// Lets go of all that it keeps for pictures, meshes and shaders that may not be drawn again.
  virtual void forget_unused() {}

  Result<Image> render(const Frame& frame) {
    Image picture;
    ORRERY_TRY(render_into(frame, picture));
    return picture;
  }
};

}  // namespace orrery
