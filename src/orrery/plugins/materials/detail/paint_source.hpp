// A material's GLSL, as it is handed to the compiler.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include <orrery/core/result.hpp>

namespace orrery::detail {

/// All that comes before the game's own text: the engine's part, and the inputs.
std::string material_prelude(std::string_view inputs);

// What the compiler's messages call the parts that are no files.
inline constexpr std::string_view inputs_label = "<inputs>";
inline constexpr std::string_view material_label = "<material>";

struct MaterialSource {
  /// Line for line the file's, without the lines that the prelude stands for.
  std::string text;
  std::uint64_t hash = 0;  ///< of that, and of the files that it includes
};

Result<MaterialSource> read_material(const std::filesystem::path& path);

}  // namespace orrery::detail
