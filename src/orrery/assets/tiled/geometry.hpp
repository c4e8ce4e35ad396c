// Where the parts of a Tiled map lie in the world: metres, with Y up. It includes layers' offsets
// and ignores parallax, which only changes how a layer is drawn.
#pragma once

#include <vector>

#include <orrery/assets/tiled/map.hpp>
#include <orrery/core/vector.hpp>

namespace orrery {

struct MapPlacement {
  float pixels_per_metre = 0;  ///< 0 makes a cell one metre wide
  Vec2 origin;                 ///< where the bottom left corner of the map's bounds goes
};

/// An object's or a collision shape's edge.
struct MapOutline {
  /// What it was made from, with its shape, name, class and properties.
  const tiled::Object* object = nullptr;
  /// Anticlockwise, whatever the flips. An ellipse has 32 points and a capsule 34. A polyline keeps
  /// its order, and a point has one.
  std::vector<Vec2> points;
  Rect bounds;

  /// Whether it has an inside, as all but points and polylines do.
  [[nodiscard]] bool is_closed() const;
  /// Whether it fills `bounds`: four corners, and edges along the axes.
  [[nodiscard]] bool is_box() const;
};

/// A tile's image as it is shown: a rectangle, mirrored and then turned about its centre.
struct TilePose {
  Vec2 center;
  Vec2 size;           ///< before it is turned
  float rotation = 0;  ///< radians anticlockwise
  bool flip_x = false;
  bool flip_y = false;
};

/// It refers to the map, which must stay where it is for as long as this is used.
class MapGeometry {
 public:
  explicit MapGeometry(const TiledMap& map, const MapPlacement& placement = {});
  explicit MapGeometry(const TiledMap&& map, const MapPlacement& placement = {}) = delete;

  [[nodiscard]] const TiledMap& map() const { return *map_; }
  [[nodiscard]] float pixels_per_metre() const { return pixels_per_metre_; }
  /// The box around the cells of `TiledMap::extent`.
  [[nodiscard]] Rect bounds() const;
  [[nodiscard]] Vec2 cell_size() const { return to_vec2(map_->tile_size) / pixels_per_metre_; }
  /// From pixels of the map as the editor shows it, with Y down, and back.
  [[nodiscard]] Vec2 to_world(Vec2 pixel) const;
  [[nodiscard]] Rect box_in_world(const Rect& pixels) const;
  [[nodiscard]] Vec2 to_pixels(Vec2 world) const;

  /// The cell itself on an orthogonal map, and the box around its diamond or hexagon on others.
  [[nodiscard]] Rect cell_box(const tiled::Layer& layer, Int2 cell) const;
  [[nodiscard]] Int2 cell_at(const tiled::Layer& layer, Vec2 world) const;
  /// How `gid` would be shown in a cell. It may be larger than the cell.
  [[nodiscard]] TilePose pose(const tiled::Layer& layer, Int2 cell, tiled::Gid gid) const;
  [[nodiscard]] TilePose pose(const tiled::Layer& layer, const tiled::LooseTile& tile) const;
  /// The collision shapes of the tile in a cell, flipped, turned and scaled with it.
  [[nodiscard]] std::vector<MapOutline> collision(const tiled::Layer& layer, Int2 cell) const;

  /// The point that an object's x and y name. For its middle, use `outline(...).bounds.center()`.
  [[nodiscard]] Vec2 position(const tiled::Layer& layer, const tiled::Object& object) const;
  /// Its shape; for a tile object, the edge of its image.
  [[nodiscard]] MapOutline outline(const tiled::Layer& layer, const tiled::Object& object) const;
  /// How a tile object is shown.
  [[nodiscard]] TilePose pose(const tiled::Layer& layer, const tiled::Object& object) const;
  /// The collision shapes of a tile object's tile, placed with it. Other objects have none.
  [[nodiscard]] std::vector<MapOutline> collision(const tiled::Layer& layer,
                                                  const tiled::Object& object) const;

 private:
  const TiledMap* map_;
  float pixels_per_metre_;
  Vec2 origin_;
  Rect pixel_bounds_;
};

}  // namespace orrery
