// Where cells, tiles and objects lie in the picture that the editor shows: pixels, with Y down.
#pragma once

#include <vector>

#include <orrery/assets/tiled/map.hpp>

namespace orrery::tiled {

/// A rectangle that is mirrored and then turned about its centre.
struct PixelPose {
  Vec2 center;
  Vec2 size;
  float turn = 0;  ///< degrees clockwise
  bool flip_x = false;
  bool flip_y = false;

  /// Where a point of the image goes: (0, 0) is its top left corner and (1, 1) its bottom right.
  [[nodiscard]] Vec2 place(Vec2 fraction) const;
};

/// Clockwise on the screen, and exact for quarter turns.
Vec2 turned(Vec2 offset, float clockwise_degrees);

Rect pixel_box(const TiledMap& map, Int2 cell);
Rect pixel_box(const TiledMap& map, const CellRange& cells);
Int2 cell_under(const TiledMap& map, Vec2 pixel);
/// Where an object's x and y lie. They differ from the picture's only on an isometric map.
Vec2 pixel_position(const TiledMap& map, Vec2 position);

/// What a gid's flags do to an image of that size, about the origin.
PixelPose flagged_pose(Gid gid, Vec2 size, bool hexagonal);
PixelPose pixel_pose(const TiledMap& map, Int2 cell, Gid gid);
PixelPose pixel_pose(const LooseTile& tile);
PixelPose pixel_pose(const TiledMap& map, const Object& object);

std::vector<Vec2> pixel_outline(const TiledMap& map, const Object& object);
/// One of a tile's collision shapes, as it lies on the tile `gid` in that pose.
std::vector<Vec2> pixel_outline(const TiledMap& map, const Object& shape, Gid gid,
                                const PixelPose& pose);

}  // namespace orrery::tiled
