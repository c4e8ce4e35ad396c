// Aseprite's own files as still images, which is how LDtk takes them for tilesets. For frames, tags
// and slices, export a sheet: see sheet.hpp.
#pragma once

#include <filesystem>

#include <orrery/core/result.hpp>
#include <orrery/frame/image.hpp>

namespace orrery::aseprite {

/// Whether the name ends in .aseprite or .ase.
[[nodiscard]] bool is_artwork(const std::filesystem::path& file);

/// The visible layers of the first frame, laid over one another. Tilemap layers and blend modes
/// other than Normal are `unsupported`.
Result<Image> load_artwork(const std::filesystem::path& file);

}  // namespace orrery::aseprite
