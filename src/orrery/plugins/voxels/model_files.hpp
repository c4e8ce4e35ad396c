// Voxel models from MagicaVoxel's files and from stacked sprite slices.
#pragma once

#include <filesystem>

#include <orrery/plugins/voxels/model.hpp>

namespace orrery {
class Image;

/// Gives each colour of a model a substance. A colour that no row has takes `otherwise`.
struct VoxelPalette {
  struct Row {
    Color color;
    std::string substance;
    float glow = 0;
  };

  std::vector<Row> rows;
  std::string otherwise = "wood";
  float voxel = 1.0F / 16;  ///< metres
};

/// From YAML with those fields.
Result<VoxelPalette> load_voxel_palette(const std::filesystem::path& path,
                                        const Substances& table = {});

/// A file may hold several models, and `which` counts from 0. Their placing in its scene is not
/// read. Its Z, which is up, becomes Y.
Result<VoxelModel> read_vox(std::string_view bytes, const VoxelPalette& palette, int which = 0,
                            const Substances& table = {});
Result<VoxelModel> load_vox(const std::filesystem::path& path, const VoxelPalette& palette,
                            int which = 0, const Substances& table = {});

enum class Slicing : std::uint8_t {
  bottom_up,      ///< each is seen from above, with its lower edge at the front
  front_to_back,  ///< each is seen from the front
};

/// The slices are of one size, and run along the sheet's rows. A pixel under half opaque is empty.
Result<VoxelModel> stack_slices(const Image& sheet, Int2 slice, Slicing slicing,
                                const VoxelPalette& palette, const Substances& table = {});

}  // namespace orrery
