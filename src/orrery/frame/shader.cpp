#include <orrery/frame/shader.hpp>

#include <orrery/core/random.hpp>
#include <orrery/core/result.hpp>

namespace orrery {

Shader::Shader(std::span<const std::uint32_t> spirv, OnCpu stand_in)
    : spirv_(spirv), on_cpu_(stand_in) {
  constexpr std::uint32_t spirv_magic = 0x07230203;
  if (spirv.empty() || spirv.front() != spirv_magic) {
    stop("a Shader needs SPIR-V. Compile its GLSL with the CMake function orrery_shaders.");
  }
  for (const std::uint32_t word : spirv) identity_ = hash_random(identity_, word).state;
}

}  // namespace orrery
