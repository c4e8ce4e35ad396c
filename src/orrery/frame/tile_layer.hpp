// Tile layers: many sprites that never move, built once and kept on the GPU.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <orrery/frame/detail/quad.hpp>
#include <orrery/frame/sprite.hpp>

namespace orrery {

/// Every tile of a layer whose image is `image` shows these frames in a loop instead.
struct TileAnimation {
  struct Step {
    Name image;
    int milliseconds = 100;
  };
  Name image;
  std::vector<Step> steps;
};

/// How a layer is drawn this time. None of it costs an upload.
struct TileStyle {
  Vec2 offset;          ///< where the layer's origin lies
  float scale = 1;      ///< metres for each of the layer's units
  Vec2 parallax{1, 1};  ///< 0 follows the camera: adds `(1 - parallax) * camera.center` to `offset`
  Color tint = colors::white;
  float z = 0;
  std::int64_t milliseconds = 0;  ///< the time of its animations
  float elevation = 0;            ///< metres above the ground, which a flat camera does not show
};

/// An immutable value, cheap to copy. Tiles are any sprites, with Y up, and are drawn in the order
/// given; their own `z` is not used. Give them in pixels or cells and leave metres to
/// `TileStyle::scale`: tiles that meet at whole numbers show no seam at any zoom or angle.
class TileLayer {
 public:
  TileLayer();
  explicit TileLayer(std::span<const Sprite> tiles, std::span<const TileAnimation> animations = {});

  [[nodiscard]] std::size_t size() const { return contents_->quads.size(); }
  /// In the layer's units.
  [[nodiscard]] Rect bounds() const { return contents_->bounds; }

  // The rest is for renderers.

  /// Tiles that follow one another and lie close together. Culling these, and not squares of the
  /// map, keeps the order of tiles that overlap.
  struct Chunk {
    Rect bounds;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };
  struct Contents {
    std::vector<Quad> quads;
    std::vector<Chunk> chunks;           ///< of quads
    std::vector<Chunk> groups;           ///< of chunks
    std::vector<TileAnimation> palette;  ///< each distinct image; a still one has no steps
    Rect bounds;
  };
  [[nodiscard]] const std::shared_ptr<const Contents>& contents() const { return contents_; }

 private:
  std::shared_ptr<const Contents> contents_;
};

/// What an animation shows at a time, which may be negative.
Name image_at(const TileAnimation& animation, std::int64_t milliseconds);

}  // namespace orrery
