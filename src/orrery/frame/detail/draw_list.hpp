// What a Canvas has recorded, as renderers read it.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <orrery/frame/camera.hpp>
#include <orrery/frame/detail/depth_sort.hpp>
#include <orrery/frame/detail/quad.hpp>
#include <orrery/frame/image.hpp>
#include <orrery/frame/shader.hpp>
#include <orrery/frame/tile_layer.hpp>

namespace orrery {

class Frame;

/// From a canvas's or a layer's units to the screen.
struct Lens {
  Mat4 to_pixels;    ///< as `Camera::to_pixels`
  float scale = 1;   ///< pixels for each unit, at the focus
  bool flat = true;  ///< then only x and y of a place count, and Z changes neither

  [[nodiscard]] Vec4 place(Vec2 point, float z) const {
    const auto& [x, y, up, offset] = to_pixels.columns;
    return x * point.x + y * point.y + up * z + offset;
  }
  [[nodiscard]] Vec2 flat_place(Vec2 point) const {
    const auto& [x, y, up, offset] = to_pixels.columns;
    return Vec2{x.x, x.y} * point.x + Vec2{y.x, y.y} * point.y + Vec2{offset.x, offset.y};
  }
};

/// One use of a tile layer.
struct TileDraw {
  std::shared_ptr<const TileLayer::Contents> layer;
  Lens lens;
  Rect visible;  ///< in the layer's units
  Color tint;
  float z = 0;                ///< as a Quad's
  std::uint32_t palette = 0;  ///< where its entries begin in `DrawList::palettes`
};

struct InsetDraw {
  const Frame* frame = nullptr;
  PixelRect area;
  float z = 0;
  std::uint32_t slot = 0;  ///< of its background
};

/// Quads that are drawn in the same way, one after another; or an inset, with no quads.
struct DrawBatch {
  std::uint32_t first = 0;  ///< in the list's `order`, or else in the tile layer's quads
  std::uint32_t count = 0;
  const TileDraw* tiles = nullptr;
  const Shader* shader = nullptr;
  const InsetDraw* inset = nullptr;
};

class DrawList {
 public:
  [[nodiscard]] const Lens& lens() const { return lens_; }
  /// From the farthest to the nearest.
  [[nodiscard]] std::span<const DrawBatch> batches() const { return batches_; }
  /// How many quads are left after culling. Tiles are not counted.
  [[nodiscard]] std::size_t size() const { return order_.size(); }
  /// The quad at a place in the drawing order.
  const Quad& operator[](std::size_t place) const { return quads_[order_[place]]; }
  /// Writes them all in that order, using the workers.
  void copy_to(std::span<Quad> target) const;
  /// For each entry of each drawn tile layer's palette, the region of the atlas that it shows.
  [[nodiscard]] std::span<const std::uint32_t> palettes() const { return palettes_; }
  [[nodiscard]] std::span<const ShaderParameters> parameters() const { return parameters_; }

 private:
  friend class Canvas;
  friend class SpriteSlots;

  /// What ends the batch before it.
  struct Interruption {
    enum class Kind : std::uint8_t { shader, layer, inset };
    std::uint32_t key = 0;
    std::uint32_t slot = 0;   ///< empty but for a shader: it only holds a place in the order
    std::uint32_t index = 0;  ///< in `shaders_`, `tile_draws_` or `insets_`
    Kind kind = Kind::shader;
  };

  void clear();
  /// The first of `count` new, empty slots.
  std::uint32_t add_slots(std::size_t count);
  void finish();
  void add_tile_batches(const TileDraw& draw);
  void add_batch(const DrawBatch& batch);

  Lens lens_;
  std::vector<Quad> quads_;          ///< by slot; never shrinks, so that reuse writes nothing
  std::vector<std::uint32_t> keys_;  ///< by slot
  std::vector<Interruption> interruptions_;
  std::vector<TileDraw> tile_draws_;
  std::vector<InsetDraw> insets_;
  std::vector<std::uint32_t> palettes_;
  std::vector<Shader> shaders_;
  std::vector<ShaderParameters> parameters_;
  detail::DepthSort sort_;
  std::span<const std::uint32_t> order_;
  std::vector<DrawBatch> batches_;
};

}  // namespace orrery
