// A map made in the Tiled editor, as plain data in Tiled's own units: pixels, with Y down.
// For metres with Y up see geometry.hpp, and to draw it see picture.hpp. LDtk's levels take this
// form too (ldtk/map.hpp), and a few members are for those alone.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <orrery/assets/tiled/cells.hpp>
#include <orrery/assets/tiled/properties.hpp>
#include <orrery/core/color.hpp>
#include <orrery/core/result.hpp>
#include <orrery/core/vector.hpp>

namespace orrery::tiled {

enum class Orientation { orthogonal, isometric, staggered, hexagonal };
enum class RenderOrder { right_down, right_up, left_down, left_up };
enum class StaggerAxis { x, y };
enum class StaggerIndex { odd, even };
enum class LayerKind { tiles, objects, image, group };
enum class LayerSource {
  int_grid,   ///< LDtk's: each tile stands for a number
  generated,  ///< by LDtk's rules, or a level's background: for show alone
  drawn,
};
enum class DrawOrder { top_down, index };
enum class Encoding { xml, array, csv, base64 };
enum class Compression { none, zlib, gzip, zstd };
enum class Shape { rectangle, ellipse, capsule, point, polygon, polyline, text, tile };
enum class TextAlignX { left, center, right, justify };
enum class TextAlignY { top, center, bottom };
enum class RenderSize { tile, grid };
enum class FillMode { stretch, preserve_aspect_fit };
/// The point of a tile object that its position names.
enum class Alignment {
  unspecified,  ///< bottom on an isometric map, and otherwise bottom left
  top_left,
  top,
  top_right,
  left,
  center,
  right,
  bottom_left,
  bottom,
  bottom_right,
};

// The words that Tiled's files use.
std::string_view name_of(Orientation orientation);
std::string_view name_of(LayerKind kind);
std::string_view name_of(Encoding encoding);
std::string_view name_of(Compression compression);

struct ImageFile {
  std::filesystem::path path;      ///< ready to open
  Int2 size;                       ///< from the image's own header
  std::optional<Color> color_key;  ///< pixels of this colour are transparent
  std::optional<Color> fill;       ///< it is all of this colour, and has no file
};

/// A rectangle of one of `TiledMap::images`.
struct ImagePart {
  std::size_t image = 0;
  Int2 corner;  ///< top left
  Int2 size;
};

struct Text {
  std::string text;
  std::string font = "sans-serif";
  int pixel_size = 16;
  Color color = colors::black;
  TextAlignX align_x = TextAlignX::left;
  TextAlignY align_y = TextAlignY::top;
  bool wrap = false;
  bool bold = false;
  bool italic = false;
  bool underline = false;
  bool strikeout = false;
  bool kerning = true;
};

/// An object, with what it takes from its template and its tile already filled in.
struct Object {
  int id = 0;
  std::string name;
  std::string class_name;  ///< Tiled calls it "class" or "type", by version
  Shape shape = Shape::rectangle;
  Vec2 position;
  Vec2 size;
  float rotation = 0;  ///< degrees clockwise about `position`
  float opacity = 1;
  bool visible = true;
  Gid gid;                   ///< of a tile object
  std::vector<Vec2> points;  ///< of a polygon or polyline, from `position`
  std::optional<Text> text;
  Properties properties;
  std::filesystem::path template_file;  ///< empty if it has none
  std::optional<Color> color;           ///< in place of its layer's
  /// Where a tile object's image lies, from `position`, if that is not the object's own box.
  std::optional<Rect> image_box;
};

/// A tile that no cell can hold: it is off the grid, of another size, faded, or on top of another.
struct LooseTile {
  Gid gid;
  Rect box;
  float opacity = 1;
};

/// A named part of a map: one of LDtk's levels.
struct Room {
  std::string name;
  Rect area;
  Properties properties;
};

struct AnimationFrame {
  std::uint32_t tile = 0;  ///< in the same tileset
  int milliseconds = 0;
};

/// What a tileset says about one of its tiles.
struct Tile {
  std::uint32_t id = 0;  ///< within the tileset
  std::string class_name;
  float probability = 1;
  std::optional<ImagePart> image;  ///< in a collection of images
  std::vector<AnimationFrame> animation;
  std::vector<Object> collision;  ///< from the tile's top left corner
  Properties properties;
};

struct Tileset {
  std::string name;
  std::string class_name;
  std::filesystem::path file;  ///< empty if it is embedded in the map
  std::uint32_t first_gid = 1;
  std::uint32_t id_count = 0;  ///< one more than its highest id; a collection may have gaps
  Int2 tile_size;
  std::optional<std::size_t> sheet;  ///< among `TiledMap::images`; none for a collection
  int columns = 0;
  int margin = 0;
  int spacing = 0;
  Vec2 tile_offset;
  Alignment object_alignment = Alignment::unspecified;
  RenderSize render_size = RenderSize::tile;
  FillMode fill_mode = FillMode::stretch;
  std::optional<Int2> isometric_grid;  ///< set if collision shapes were drawn on such a grid
  std::vector<Tile> tiles;             ///< only those with something to say, in order of id
  Properties properties;

  /// A tile with nothing to say, or none at all, gives an empty Tile.
  [[nodiscard]] const Tile& tile(std::uint32_t id) const;
  /// None if the tileset has no such tile.
  [[nodiscard]] std::optional<ImagePart> image_of(std::uint32_t id) const;
};

/// A layer of any kind. The parts that belong to the other kinds are empty.
struct Layer {
  LayerKind kind = LayerKind::tiles;
  int id = 0;
  std::string name;
  std::string class_name;
  std::optional<std::size_t> group;  ///< the group that holds it, among `TiledMap::layers`
  Properties properties;

  // These five include the effect of every group above the layer.
  bool visible = true;
  float opacity = 1;
  Color tint = colors::white;
  Vec2 offset;
  Vec2 parallax{1, 1};
  std::optional<Vec2> parallax_origin;  ///< in place of the map's

  LayerSource source = LayerSource::drawn;
  Cells cells;
  std::vector<LooseTile> loose_tiles;  ///< over the cells, from back to front
  Encoding encoding = Encoding::csv;   ///< how the file stored the cells
  Compression compression = Compression::none;
  int chunk_count = 0;

  std::vector<Object> objects;  ///< in the file's order
  DrawOrder draw_order = DrawOrder::top_down;
  std::optional<Color> color;  ///< in which the editor outlines its objects

  std::optional<std::size_t> image;  ///< among `TiledMap::images`
  bool repeat_x = false;
  bool repeat_y = false;
};

/// What `load_tiled` refuses. Each counts over the map and all the files that it names.
struct Limits {
  std::size_t text_bytes = 64 << 20;
  std::size_t values = 2'000'000;        ///< attributes, elements and JSON values, apart from cells
  int depth = 100;                       ///< of elements, or of JSON objects and lists
  std::size_t cells = 1 << 24;           ///< which also bounds decompressed data, at 4 bytes each
  std::size_t object_bytes = 256 << 20;  ///< once templates and tiles' properties are copied in
  std::size_t tiles = 1 << 20;           ///< in tilesets
  std::size_t image_pixels = 1 << 28;
};

}  // namespace orrery::tiled

namespace orrery {

struct TiledMap {
  std::filesystem::path file;
  std::string class_name;
  tiled::Orientation orientation = tiled::Orientation::orthogonal;
  tiled::RenderOrder render_order = tiled::RenderOrder::right_down;
  Int2 size;  ///< in cells. It means nothing on an infinite map: see `extent`
  Int2 tile_size;
  bool infinite = false;
  int hex_side = 0;
  tiled::StaggerAxis stagger_axis = tiled::StaggerAxis::y;
  tiled::StaggerIndex stagger_index = tiled::StaggerIndex::odd;
  Vec2 parallax_origin;
  std::optional<Color> background;
  tiled::Properties properties;
  /// In order of first gid. Those that only a template names come last.
  std::vector<tiled::Tileset> tilesets;
  /// From back to front, with each group just before what it holds.
  std::vector<tiled::Layer> layers;
  std::vector<tiled::ImageFile> images;
  std::vector<tiled::Room> rooms;

  /// The cells that the map covers. On an infinite map, the blocks of 16 by 16 that hold tiles.
  [[nodiscard]] tiled::CellRange extent() const;
  /// Null if no tileset has that tile.
  [[nodiscard]] const tiled::Tileset* tileset_of(tiled::Gid gid) const;
  /// Its class, properties, animation and collision shapes; an empty Tile if it has none.
  [[nodiscard]] const tiled::Tile& tile(tiled::Gid gid) const;

  // Each gives the first match, or null.
  [[nodiscard]] const tiled::Layer* find_layer(std::string_view name) const;
  [[nodiscard]] const tiled::Object* find_object(std::string_view name) const;
  [[nodiscard]] const tiled::Object* find_object(tiled::ObjectId id) const;
  /// The layer that holds an object of this map.
  [[nodiscard]] const tiled::Layer& layer_of(const tiled::Object& object) const;
};

/// Reads a TMX or JSON map with its tilesets and templates, and the header of each of its images.
Result<TiledMap> load_tiled(const std::filesystem::path& path);
/// The same under other limits. It has its own name so that `load_tiled` can be passed as a loader.
Result<TiledMap> load_tiled_within(const std::filesystem::path& path, const tiled::Limits& limits);

}  // namespace orrery
