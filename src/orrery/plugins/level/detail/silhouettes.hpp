// The shape of a tile that has no collision shapes: the convex outline of what its picture covers.
#pragma once

#include <map>
#include <vector>

#include <orrery/assets/tiled/geometry.hpp>
#include <orrery/frame/image.hpp>

namespace orrery::detail {

class Silhouettes {
 public:
  explicit Silhouettes(const TiledMap& map) : map_(&map) {}

  /// In metres, and empty for a blank picture.
  Result<std::vector<Vec2>> of(tiled::Gid gid, const TilePose& pose);

 private:
  const TiledMap* map_;
  std::map<std::size_t, Image> images_;
  std::map<std::uint32_t, std::vector<Vec2>> outlines_;  ///< from 0 to 1, with Y up
};

}  // namespace orrery::detail
