// A project made in the LDtk editor, as plain data in LDtk's own units: pixels, with Y down.
// To place, draw or play its levels, make a map of them: see map.hpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <orrery/assets/tiled/map.hpp>

namespace orrery::ldtk {

/// A part of one of `LdtkProject::images`, and the box that it fills.
struct Picture {
  tiled::ImagePart part;
  Rect box;
};

/// What the designer wrote about a tile.
struct TileNotes {
  std::vector<std::string> tags;  ///< enum values
  std::string data;
};

struct Tileset {
  std::string name;
  /// Among `LdtkProject::images`. None if no level uses it, and for LDtk's built-in icons.
  std::optional<std::size_t> image;
  int tile_side = 16;
  int spacing = 0;
  int padding = 0;
  Int2 size;  ///< in tiles
  std::map<std::uint32_t, TileNotes> notes;

  [[nodiscard]] Int2 corner_of(std::uint32_t tile) const;
};

enum class LayerKind : std::uint8_t { int_grid, entities, tiles, auto_tiles };

/// What a number in an IntGrid stands for.
struct GridValue {
  std::string name;
  std::string group;
  Color color;
};

/// What a layer has in common across levels.
struct LayerDefinition {
  std::string name;
  LayerKind kind = LayerKind::tiles;
  int cell_side = 16;
  float opacity = 1;
  Vec2 offset;
  Vec2 tile_pivot;  ///< aligns tiles that are larger or smaller than a cell
  Vec2 parallax;    ///< 0 moves with the level, and 1 with the camera
  bool parallax_scales = true;
  bool has_tileset = false;
  std::map<std::uint32_t, GridValue> values;
};

struct Tile {
  Int2 position;  ///< in its layer
  std::uint32_t id = 0;
  bool flip_x = false;
  bool flip_y = false;
  float opacity = 1;
};

struct Entity {
  std::string name;  ///< of its definition
  int id = 0;        ///< which references hold. See `LdtkProject::iid_of`
  std::vector<std::string> tags;
  Rect box;  ///< in its layer
  Vec2 pivot;
  Color color;
  std::optional<Picture> picture;  ///< from the corner of `box`
  float opacity = 1;
  /// Those that are not null. A point is the centre of its cell, in the layer's pixels.
  tiled::Properties fields;
};

/// A layer of one level. The parts that belong to the other kinds are empty.
struct Layer {
  std::size_t definition = 0;  ///< among `LdtkProject::layers`
  bool visible = true;
  Vec2 offset;                        ///< with its definition's
  Int2 size;                          ///< in cells
  std::vector<std::uint32_t> values;  ///< of an IntGrid, by rows from the top; 0 is empty
  std::optional<std::size_t> tileset;
  std::vector<Tile> tiles;  ///< placed by hand or by rules, from back to front
  std::vector<Entity> entities;
};

struct Level {
  std::string name;
  std::string iid;
  std::size_t world = 0;  ///< among `LdtkProject::worlds`
  Int2 position;          ///< of its top left corner in the world
  Int2 size;
  int depth = 0;  ///< higher ones lie over lower ones
  Color background;
  std::optional<Picture> backdrop;
  bool backdrop_repeats = false;
  tiled::Properties fields;
  std::vector<Layer> layers;  ///< from back to front
};

}  // namespace orrery::ldtk

namespace orrery {

struct LdtkProject {
  std::filesystem::path file;
  std::string version;
  struct World {
    std::string name;
    std::string layout;  ///< Free, GridVania, LinearHorizontal or LinearVertical
  };
  std::vector<World> worlds;  ///< at least one
  std::vector<ldtk::Level> levels;
  std::vector<ldtk::LayerDefinition> layers;  ///< from back to front
  std::vector<ldtk::Tileset> tilesets;
  std::vector<tiled::ImageFile> images;
  std::vector<std::string> iids;  ///< of entities, in order of id, which counts from 1

  [[nodiscard]] const std::string& iid_of(int entity) const { return iids[entity - 1]; }
};

/// Reads a project with its separate level files, and the header of each image that it shows.
Result<LdtkProject> load_ldtk(const std::filesystem::path& file);

/// Whether the name ends in .ldtk or .ldtkl, in any case.
[[nodiscard]] bool is_ldtk(const std::filesystem::path& file);

}  // namespace orrery
