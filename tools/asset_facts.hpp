// The facts of each kind of asset. Each loads the file and decodes every image that it names.
#pragma once

#include <filesystem>

#include <orrery/core/result.hpp>

#include "facts.hpp"
#include "map/height_file.hpp"

namespace orrery::tool {

Result<Facts> tiled_facts(const std::filesystem::path& file);
Result<Facts> ldtk_facts(const std::filesystem::path& file);
Result<Facts> aseprite_facts(const std::filesystem::path& file);
Result<Facts> gltf_facts(const std::filesystem::path& file);
Result<Facts> height_facts(const std::filesystem::path& file,
                           std::optional<maps::TileEncoding> encoding);

}  // namespace orrery::tool
