// Gives a gid to everything that a project's levels show, and makes the tilesets that hold them.
#pragma once

#include <array>
#include <map>

#include <orrery/assets/ldtk/project.hpp>

namespace orrery::ldtk {

class Catalogue {
 public:
  explicit Catalogue(const LdtkProject& project);

  /// A tile of a tileset that has an image.
  tiled::Gid tile(std::size_t tileset, std::uint32_t id);
  /// Smaller than the tileset says where the edge of the image cuts it.
  [[nodiscard]] tiled::ImagePart part_of(std::size_t tileset, std::uint32_t id) const;
  /// A number in an IntGrid. Its tile has that id, and shows its colour.
  tiled::Gid grid_value(std::size_t layer, std::uint32_t value);
  tiled::Gid picture(const tiled::ImagePart& part);
  tiled::Gid color(Color color) { return picture(plain(color)); }

  /// Hands the tilesets and their images over.
  void finish(TiledMap& map);

 private:
  struct Shelf {
    std::string name;
    std::uint32_t first_gid = 0;
    std::map<std::uint32_t, tiled::Tile> tiles;
  };

  tiled::ImagePart plain(Color color);

  const LdtkProject* project_;
  std::vector<Shelf> shelves_;  ///< one for each tileset, then each layer, and one for pictures
  std::vector<tiled::ImageFile> images_;
  std::map<std::array<int, 4>, std::size_t> image_of_color_;
  std::map<std::array<int, 5>, std::uint32_t> id_of_picture_;
};

}  // namespace orrery::ldtk
