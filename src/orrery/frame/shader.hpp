// A game's or a plugin's own way to colour a sprite. docs/drawing.md shows the GLSL side.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <orrery/core/color.hpp>
#include <orrery/core/function_ref.hpp>
#include <orrery/core/vector.hpp>

namespace orrery {

/// Numbers that go with one sprite. GLSL reads them with `parameter(i)`.
using ShaderParameters = std::array<float, 8>;

/// What a shader knows of the pixel that it colours.
struct ShaderFragment {
  Vec2 uv;     ///< from {0, 0} at the picture's top left to {1, 1}
  Vec2 pixel;  ///< its centre on the screen
  const ShaderParameters& parameters;
  FunctionRef<Color(Vec2 uv)> picture;  ///< the sprite's own colour at a point
};

class Shader {
 public:
  /// Called from several threads. The sprite's tint is applied to what it returns.
  using OnCpu = Color (*)(const ShaderFragment&);

  /// `spirv` comes from the CMake function `orrery_shaders`, and must outlive the frames that use
  /// it. The CPU renderer calls `stand_in` instead, or without one draws the plain sprite.
  explicit Shader(std::span<const std::uint32_t> spirv, OnCpu stand_in = nullptr);

  [[nodiscard]] std::span<const std::uint32_t> spirv() const { return spirv_; }
  [[nodiscard]] OnCpu on_cpu() const { return on_cpu_; }
  /// A hash of the code.
  [[nodiscard]] std::uint64_t identity() const { return identity_; }

 private:
  std::span<const std::uint32_t> spirv_;
  OnCpu on_cpu_;
  std::uint64_t identity_ = 0;
};

}  // namespace orrery
