// Turns LDtk's files into an LdtkProject.
#pragma once

#include <map>

#include <orrery/assets/ldtk/project.hpp>
#include <orrery/assets/tiled/detail/reader.hpp>

namespace orrery::ldtk {

using detail::Document;
using detail::DocumentNode;
using detail::excerpt;
using detail::Fields;
using tiled::farthest_pixel;
using tiled::read_color;
using tiled::read_id;
using tiled::read_int;

inline constexpr std::size_t most_definitions = 1000;  ///< of layers, and of tilesets
inline constexpr std::uint32_t largest_grid_value = 65535;

// fields.cpp
/// The items of a list of single values, which may be absent.
std::vector<Fields> scalars_in(const Fields& owner, std::string_view key);
/// Two numbers of such a list, from `first` on.
Vec2 read_pair(const Fields& owner, std::string_view key, Vec2 fallback = {},
               std::size_t first = 0);

// pictures.cpp
enum class TileFit { cover, fit_inside, repeat, stretch, cropped, uncropped, nine_slice };
/// How the editor shows a tile in a box of that size.
Picture fitted(const tiled::ImagePart& part, Vec2 size, Vec2 pivot, TileFit fit);
/// What lies inside `window`, to the nearest pixel of the image and at least one.
Picture cropped(const Picture& picture, const Rect& window);

class Reader {
 public:
  Result<LdtkProject> read(const std::filesystem::path& file);

 private:
  struct EntityDefinition {
    Color color = colors::white;
    TileFit fit = TileFit::stretch;
    float opacity = 1;
  };

  // reader.cpp
  Result<Document> open(const std::filesystem::path& file);
  void read_world(const Fields& from);
  /// From the project's folder, also in a level's own file.
  [[nodiscard]] std::filesystem::path path_in(const Fields& value) const;
  std::optional<std::size_t> read_image(const Fields& path);

  // definitions.cpp
  void read_definitions(const Fields& from);
  void read_tileset(const Fields& from);
  void read_layer_definition(const Fields& from);
  /// The index of the tileset whose uid that member holds. This loads its image.
  std::optional<std::size_t> use_tileset(const Fields& from, std::string_view key);

  // levels.cpp
  void read_level(const Fields& from);
  void read_level_file(const Fields& path, Level& level);
  void read_backdrop(const Fields& from, Level& level);
  void read_layers(const Fields& from, Level& level);
  void read_tiles(const Fields& from, std::string_view key, Layer& layer);
  Entity read_entity(const Fields& from, int cell_side);

  // fields.cpp
  tiled::Properties read_fields(const Fields& owner, int cell_side);
  tiled::Property::Value read_value(const Fields& value, std::string_view type, int cell_side);
  /// None for one of LDtk's built-in icons.
  std::optional<tiled::ImagePart> read_tile_rectangle(const Fields& from);
  int id_of(const std::string& iid);

  LdtkProject project_;
  std::optional<Error> failure_;
  std::size_t text_bytes_left_ = 256 << 20;
  std::int64_t image_pixels_left_ = 1 << 28;
  std::int64_t tiles_left_ = 1 << 24;  ///< of tilesets
  std::map<int, std::size_t> tileset_of_uid_;
  std::vector<std::optional<Fields>> tileset_paths_;
  std::map<int, std::size_t> layer_of_uid_;
  std::map<int, EntityDefinition> entity_of_uid_;
  std::map<std::filesystem::path, std::size_t> image_of_path_;
  std::map<std::string, int> id_of_iid_;
};

}  // namespace orrery::ldtk
