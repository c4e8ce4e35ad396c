// Small maps of our own, and the list of other people's.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include <orrery/assets/tiled/map.hpp>
#include <orrery/frame/image_file.hpp>

#include "support/files.hpp"

namespace orrery::testing {

/// No two pixels nearby are alike, so that any wrong flip or shift shows.
inline Image patterned(Int2 size) {
  Image image(size);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      image.at(x, y) = {static_cast<std::uint8_t>(x * 255 / size.x),
                        static_cast<std::uint8_t>(y * 255 / size.y),
                        static_cast<std::uint8_t>(x % 16 * 12 + y % 16 * 4)};
    }
  }
  return image;
}

/// A folder with sheet.png, 4 by 2 tiles of 16 pixels, and sheet.tsx, which describes it.
class TiledFolder : public ::testing::Test {
 protected:
  static constexpr std::string_view square =
      R"(orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16")";
  static constexpr std::string_view sheet = R"(<tileset firstgid="1" source="sheet.tsx"/>)";

  TiledFolder() {
    write_image("sheet.png", patterned({64, 32}));
    write_sheet("");
  }

  void write_image(std::string_view name, const Image& image) const {
    folder.write(name, encode_png(image).value());
  }
  void write_sheet(std::string_view content, std::string_view attributes = "") const {
    folder.write("sheet.tsx", fmt::format(R"(<tileset name="s" tilewidth="16" tileheight="16" {}>
<image source="sheet.png" width="64" height="32"/>{}</tileset>)",
                                          attributes, content));
  }
  std::filesystem::path write_map(std::string_view content, std::string_view header = square,
                                  std::string_view tilesets = sheet) const {
    return folder.write("map.tmx",
                        fmt::format("<map {}>\n{}\n{}\n</map>", header, tilesets, content));
  }
  /// Members to go beside the header of a JSON map like `square`.
  std::filesystem::path write_json(std::string_view members) const {
    return folder.write("map.tmj", fmt::format(R"({{"width":2,"height":2,"tilewidth":16,
"tileheight":16,"tilesets":[{{"firstgid":1,"source":"sheet.tsx"}}],
{}}})",
                                               members));
  }
  static std::string csv(std::string_view cells, std::string_view attributes = "",
                         Int2 size = {2, 2}) {
    return fmt::format(R"(<layer width="{}" height="{}" {}><data encoding="csv">{}</data></layer>)",
                       size.x, size.y, attributes, cells);
  }

  Scratch folder;
};

struct ListedMap {
  std::string_view file;
  std::string_view facts;

  [[nodiscard]] std::filesystem::path path() const { return data_path("tiled") / file; }
};

/// The facts that come with the files: orientation, chunks if infinite, data, size, tile size,
/// layers (tile/object/image/group), tiles, flagged, gid sum, objects (from templates), animations.
inline constexpr std::array<ListedMap, 25> listed_maps{{
    {"arcade/tiled_maps/map_with_ladders.json",
     "orthogonal array 20x17 128x128 4/3/0/0 71 0 3305 5 (0) 2"},
    {"arcade/tiled_maps/level_1.json",
     "orthogonal base64+zlib 40x20 128x128 3/0/0/0 148 0 867 0 (0) 0"},
    {"bevy_ecs_tiled/demo_platformer/demo.tmx",
     "orthogonal, infinite (2 chunks) csv 30x20 128x128 1/1/1/0 107 0 1799 6 (0) 1"},
    {"tiled-examples/sticker-knight/map/sandbox.tmx",
     "orthogonal - 79x45 32x32 0/11/0/0 0 0 0 114 (9) 0"},
    {"tiled-examples/forest/forest.tmx", "orthogonal csv 40x16 16x16 1/4/0/0 22 0 22 13 (0) 1"},
    {"tiled-examples/orthogonal-outside.tmx",
     "orthogonal base64+zlib 45x31 16x16 2/1/0/0 1585 51 262275 29 (0) 0"},
    {"tiled-examples/rpg/island.tmx",
     "orthogonal base64+zlib 58x47 16x16 3/1/0/0 2876 4 587339 3 (0) 33"},
    {"bevy_ecs_tiled/maps/isometric/finite_diamond.tmx",
     "isometric csv 10x10 232x110 2/1/1/0 59 0 126 9 (0) 0"},
    {"tiled-examples/isometric_staggered_grass_and_water.tmx",
     "staggered, infinite (8 chunks) base64+zlib 25x50 64x32 1/0/0/0 1250 0 9466 0 (0) 0"},
    {"tiled-examples/hexagonal-mini.tmx",
     "hexagonal base64+zlib 20x20 14x12 1/0/0/0 400 0 3421 0 (0) 0"},
    {"bevy_ecs_tiled/maps/hexagonal/infinite_flat_top_even.tmx",
     "hexagonal, infinite (6 chunks) csv 40x40 60x52 2/1/1/0 117 0 699 5 (0) 0"},
    {"rs-tiled/tiled_csv.tmx", "orthogonal csv 100x100 32x32 1/1/0/0 161 0 5963 4 (0) 0"},
    {"rs-tiled/tiled_base64_external.tmx",
     "orthogonal base64 100x100 32x32 1/1/0/0 161 0 5963 4 (0) 0"},
    {"rs-tiled/tiled_base64_zlib.tmx",
     "orthogonal base64+zlib 100x100 32x32 1/1/0/0 161 0 5963 4 (0) 0"},
    {"rs-tiled/tiled_base64_gzip.tmx",
     "orthogonal base64+gzip 100x100 32x32 1/1/0/0 161 0 5963 4 (0) 0"},
    {"rs-tiled/tiled_base64_zstandard.tmx",
     "orthogonal base64+zstd 100x100 32x32 1/1/0/0 161 0 5963 4 (0) 0"},
    {"rs-tiled/tiled_xml.tmx", "orthogonal xml 100x100 32x32 1/0/0/0 70 0 3188 0 (0) 0"},
    {"rs-tiled/tiled_base64_zlib_infinite.tmx",
     "orthogonal, infinite (7 chunks) base64+zlib 100x100 32x32 3/1/0/0 2580 0 64075 4 (0) 0"},
    {"rs-tiled/tiled_flipped.tmx", "orthogonal csv 2x2 32x32 1/0/0/0 4 4 12 0 (0) 0"},
    {"rs-tiled/tiled_group_layers.tmx", "orthogonal csv 8x8 32x32 3/0/0/3 27 0 945 0 (0) 0"},
    {"rs-tiled/tiled_object_template.tmx", "orthogonal csv 3x3 32x32 1/1/0/0 9 0 189 5 (2) 0"},
    {"tileson/test-maps/ultimate_test_v1.5.tmj",
     "orthogonal array 32x16 16x16 4/1/1/0 207 4 2751 19 (3) 1"},
    {"tileson/test-maps/ultimate_test_base64.json",
     "orthogonal base64 32x16 16x16 4/1/1/0 202 0 2691 15 (3) 1"},
    {"tileson/test-maps/infinite.json",
     "orthogonal, infinite (4 chunks) array 32x16 16x16 1/0/0/0 148 0 473 0 (0) 0"},
    {"tileson/test-maps/margin-space-map.json",
     "orthogonal array 32x16 16x16 1/0/0/0 138 0 5841 0 (0) 0"},
}};

}  // namespace orrery::testing
