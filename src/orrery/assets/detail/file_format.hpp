// Tells the importers' formats apart, since three of them may be in a file called NAME.json.
#pragma once

#include <cstdint>
#include <filesystem>

namespace orrery {

enum class AssetFormat : std::uint8_t { tiled, ldtk, aseprite, gltf };

/// By the name's ending, or else by the outermost keys of its JSON. What is none of the others
/// counts as Tiled's, whose loader says what is wrong with it.
[[nodiscard]] AssetFormat format_of_asset(const std::filesystem::path& file);

}  // namespace orrery
