// Turns Tiled's files into a TiledMap. The meaning is written once, for the layout of Tiled's JSON;
// tmx.cpp rearranges XML into that layout.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include <orrery/assets/detail/document.hpp>
#include <orrery/assets/tiled/map.hpp>

namespace orrery::tiled {

using detail::Document;
using detail::DocumentNode;
using detail::excerpt;
using detail::Fields;

/// Up to here a float holds every whole pixel.
inline constexpr int farthest_pixel = 1 << 24;
inline constexpr int farthest_cell = 1 << 20;

Result<> parse_tmx(Document& document, detail::DocumentAllowance& allowance);

// values.cpp
Vec2 read_pixels(const Fields& from, std::string_view x, std::string_view y, Vec2 fallback = {});
int read_int(const Fields& from, std::string_view key, int fallback, int low, int high);
int read_id(const Fields& from, std::string_view key);
float read_opacity(const Fields& from, float fallback);
std::optional<Color> read_color(const Fields& from, std::string_view key);
Properties read_properties(const Fields& owner);
/// Reads `{"name": value}`, the form of a class's members and of all properties before Tiled 1.2.
Properties read_members(const Fields& record, const std::optional<Fields>& types);

class Reader {
 public:
  explicit Reader(const Limits& limits);
  Result<TiledMap> read(const std::filesystem::path& path);

 private:
  /// A tileset whose tiles the file being read numbers from `first_gid`.
  struct Numbering {
    std::uint32_t first_gid = 1;
    std::size_t tileset = 0;
  };
  /// Where an object stands, which decides what it may refer to.
  enum class Home { map, tile };

  // reader.cpp
  Result<Document> open(const std::filesystem::path& path);
  /// Opens the file that a member names, whose root must be of that `type`.
  std::optional<Document> open_named(const Fields& from, std::string_view key,
                                     std::string_view type);
  void read_header(const Fields& from);
  void read_layers(const Fields& from, std::optional<std::size_t> group);
  void read_layer_looks(const Fields& from, Layer& layer) const;
  /// Whether the map's own tilesets have this tile.
  [[nodiscard]] bool is_known(Gid gid) const;
  [[nodiscard]] std::string unknown_gid(Gid gid) const;

  // tilesets.cpp
  void read_tilesets(const Fields& from);
  Tileset read_tileset_or_file(const Fields& from);
  Tileset read_tileset(const Fields& from);
  void read_sheet(const Fields& from, Tileset& tileset);
  void read_tiles(const Fields& from, Tileset& tileset);
  void read_tile(const Fields& from, const Tileset& tileset, Tile& tile);
  std::optional<std::size_t> read_image(const Fields& from);
  /// Finds a template's tileset in the map, or adds it.
  std::optional<Numbering> adopt_tileset(const Fields& from);

  // tile_data.cpp
  void read_cells(const Fields& from, Layer& layer);
  void read_chunk(const Fields& from, Layer& layer);

  // objects.cpp
  std::vector<Object> read_objects(const Fields& from, Home home);
  Object read_object(const Fields& from, Home home);
  const Object* read_template(const Fields& user, Home home);

  Limits limits_;
  Limits left_;
  std::size_t blocks_left_;
  detail::DocumentAllowance allowance_;
  std::optional<Error> failure_;
  TiledMap map_;
  std::uint32_t own_gids_end_ = 1;
  std::map<std::filesystem::path, Object> templates_;
  std::map<std::filesystem::path, std::size_t> tileset_files_;  ///< by canonical path
  std::map<std::string, std::size_t> image_files_;              ///< by path and colour key
};

}  // namespace orrery::tiled
