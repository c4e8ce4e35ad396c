// A map's images and tiles as sprites of an Atlas.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include <orrery/assets/tiled/geometry.hpp>
#include <orrery/frame/atlas.hpp>
#include <orrery/frame/tile_layer.hpp>

namespace orrery::tiled {

struct SizedImage {
  Name name;
  Int2 size;
};

/// One size that an animated tile takes, and what shows at that size.
struct SizedAnimation {
  std::uint32_t sized_like = 0;  ///< a gid
  Name animation;
};

struct TileSprite {
  SizedImage still;
  /// Its `image` is the name for a TileLayer. A still tile has no steps.
  TileAnimation animation;
  /// A layer's tiles cannot change size, so frames of several sizes become a tile of each size,
  /// clear while it is not its turn. Empty if all frames have the tile's own size.
  std::vector<SizedAnimation> by_size;
};

struct TileSprites {
  std::map<std::uint32_t, TileSprite> tiles;  ///< by gid
  std::vector<TileAnimation> animations;
  /// By layer. A small repeating image is repeated into a larger one, to need fewer sprites.
  std::map<std::size_t, SizedImage> layer_images;

  [[nodiscard]] const TileSprite& of(Gid gid) const;
};

Result<TileSprites> load_sprites(const TiledMap& map, Atlas& atlas, Filter filter);

Sprite posed(Name image, const TilePose& pose);

}  // namespace orrery::tiled
