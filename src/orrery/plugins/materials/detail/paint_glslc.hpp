// Runs the program glslc.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include <orrery/core/result.hpp>

namespace orrery::detail {

/// SPIR-V, or else errors, each with its file and line.
struct CompiledMaterial {
  std::vector<std::uint32_t> code;
  std::vector<Error> errors;
};

/// `text` is that of the file at `path`, beside which its includes are looked for.
CompiledMaterial compile_material(const std::filesystem::path& path, const std::string& prelude,
                                  const std::string& text);

}  // namespace orrery::detail
