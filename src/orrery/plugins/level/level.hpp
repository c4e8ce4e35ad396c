// A Tiled map or an LDtk world read as a side-view level: its solid tiles, where the hero starts,
// and its coins, hazards and moving platforms. docs/platformer.md lists the names that it goes by.
// It spawns nothing: what the items do is the game's rule.
#pragma once

#include <filesystem>
#include <vector>

#include <orrery/assets/tiled/geometry.hpp>
#include <orrery/plugins/tiles/solid_tiles.hpp>

namespace orrery {

/// What a tile or an object is for.
enum class LevelRole : std::uint8_t {
  scenery,
  solid,
  one_way,
  ladder,
  start,
  coin,
  hazard,
  checkpoint,
  goal,
  moving,  ///< a moving platform
  chest,
  monster,
};

/// A coin, hazard, checkpoint, goal, moving platform, chest or monster.
struct LevelItem {
  LevelRole role = LevelRole::coin;
  Rect box;        ///< around its shape; for a point, a metre square that stands on it
  tiled::Gid gid;  ///< its picture, if it has one
  TilePose pose;
  std::vector<Vec2> route;  ///< of its centre, from where it is; empty if it stays put
  float speed = 2;          ///< metres a second along the route
};

struct LevelOptions {
  Vec2 hero_size{0.7F, 0.95F};  ///< the room needed at the start
};

struct PlatformLevel {
  static constexpr std::int64_t most_cells = 1 << 20;  ///< that shapes cover, or that span them
  static constexpr std::size_t most_pieces = 1 << 21;  ///< as `SolidTiles::add_all` counts them
  static constexpr std::size_t most_items = 100'000;
  static constexpr float farthest = 4000;            ///< metres from the origin
  static constexpr std::size_t most_corners = 1024;  ///< of one shape

  /// Its items and start marker are taken out or hidden, so that it shows only what stays put.
  /// If it has rooms, its background is the commonest colour along their edges.
  TiledMap map;
  MapPlacement placement;   ///< for drawing `map`
  Rect bounds;              ///< around the map and its solids
  std::vector<Rect> rooms;  ///< the levels of an LDtk world
  SolidTiles solids;
  Vec2 start;  ///< the hero's centre
  std::vector<LevelItem> items;
};

/// Refuses a map that is not orthogonal, is beyond a limit or has nowhere to stand.
Result<PlatformLevel> make_level(TiledMap map, const LevelOptions& options = {});
/// `assets.load("level.tmx", load_level)`. Of an LDtk project it takes the levels that share the
/// world and the depth of the first.
Result<PlatformLevel> load_level(const std::filesystem::path& path);

}  // namespace orrery
