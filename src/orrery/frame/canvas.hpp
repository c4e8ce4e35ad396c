// A canvas records what to draw. A Frame has two: the world, in metres with Y up, and the
// overlay, in pixels from the top left. Nothing is drawn until a Renderer gets the Frame.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include <orrery/frame/atlas.hpp>
#include <orrery/frame/detail/draw_list.hpp>
#include <orrery/frame/detail/placing.hpp>
#include <orrery/frame/shader.hpp>
#include <orrery/frame/sprite.hpp>
#include <orrery/frame/tile_layer.hpp>

namespace orrery {

class Canvas;

struct TextStyle {
  float height = 0;  ///< of a line; 0 means 20 pixels. Multiples of 10 pixels are crisp.
  Color color = colors::white;
  Color shadow = colors::clear;
  Vec2 pivot = pivots::top_left;  ///< of the block of text; each line is aligned to match
  float z = 0;
};

/// Places in a canvas's order, to be filled in any order and from any threads. One that is never
/// set draws nothing. Nothing else may draw on the canvas during a call of `set`.
class SpriteSlots {
 public:
  [[nodiscard]] std::size_t size() const { return count_; }
  void set(std::size_t index, const Sprite& sprite) const;

 private:
  friend class Canvas;
  SpriteSlots(Canvas& canvas, std::size_t first, std::size_t count, std::uint64_t round)
      : canvas_(&canvas), first_(first), count_(count), round_(round) {}
  [[noreturn]] static void stop_misused(std::size_t index, std::size_t count);

  Canvas* canvas_;
  std::size_t first_;
  std::size_t count_;
  std::uint64_t round_;
};

/// Higher `z` is nearer, and at equal `z` the later call is on top. What is out of sight, or has a
/// position that is not finite, is dropped. A `width` of 0 means one pixel.
class Canvas {
 public:
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;

  void sprite(const Sprite& sprite);
  void sprite(const Sprite& sprite, const Shader& shader, const ShaderParameters& parameters = {});
  /// Room for many sprites, to be filled before the frame is finished.
  [[nodiscard]] SpriteSlots sprites(std::size_t count);
  void tiles(const TileLayer& layer, const TileStyle& style = {});

  void rectangle(const Rect& area, Color color, float z = 0);
  /// Along the inside of the rectangle's edge.
  void outline(const Rect& area, float width, Color color, float z = 0);
  void triangle(Vec2 a, Vec2 b, Vec2 c, Color color, float z = 0);
  /// It must be convex, and may wind either way.
  void polygon(std::span<const Vec2> corners, Color color, float z = 0);
  // These six have soft edges.
  /// The radius of the corners is at most half the shorter side.
  void rounded(const Rect& area, float radius, Color color, float z = 0);
  /// Along the inside of the edge.
  void rounded_outline(const Rect& area, float radius, float width, Color color, float z = 0);
  /// A rounded box that fades from `blur` inside its edge to nothing at `blur` outside it.
  void shadow(const Rect& area, float radius, float blur, Color color, float z = 0);
  void disc(Vec2 center, float radius, Color color, float z = 0);
  /// Along the inside of the circle.
  void ring(Vec2 center, float radius, float width, Color color, float z = 0);
  /// With round ends.
  void line(Vec2 from, Vec2 to, float width, Color color, float z = 0);

  /// In the built-in font, which has printable ASCII and shows a box for any other character.
  /// A newline starts a line.
  void text(std::string_view text, Vec2 position, const TextStyle& style = {});
  [[nodiscard]] Vec2 text_size(std::string_view text, const TextStyle& style = {}) const;

  /// On an overlay only: a begun Frame of the area's size, with a clear background. It is drawn at
  /// this place in the order, and cut off at its own edges and at those of the frames around it.
  /// It is finished with this frame, and lives until this one begins again.
  Frame& inset(const PixelRect& area, float z = 0);

  /// A box that holds all that is seen of the ground, for painters that can skip work outside it.
  [[nodiscard]] const Rect& visible() const { return visible_; }
  /// The side of a screen pixel, in this canvas's units; in perspective, at the focus.
  [[nodiscard]] float pixel_size() const { return pixel_size_; }
  [[nodiscard]] const Atlas& atlas() const;
  /// For renderers, once the frame is finished.
  [[nodiscard]] const DrawList& list() const;

 private:
  friend class Frame;
  friend class MeshSlots;
  friend class SpriteSlots;
  enum class Phase { idle, open, finished };

  Canvas();
  ~Canvas();

  void open(const Atlas& atlas);
  void look(const Lens& lens, const Rect& visible, float pixel_size);
  void close();
  [[nodiscard]] bool untouched() const { return list_.keys_.empty(); }
  void require_open() const;
  void require_finished() const;
  std::uint32_t add_slots(std::size_t count);
  // These leave the slot empty for what cannot be seen, and then return false.
  void put(std::size_t slot, const Quad& quad);
  bool put(std::size_t slot, const Sprite& sprite);
  bool put_flat(std::size_t slot, const Sprite& sprite);
  bool put_in_space(std::size_t slot, Sprite sprite);
  void capsule(Vec2 from, Vec2 to, float radius, float hole, Color color, float z);
  void rounded_box(const Rect& area, Rounding rounding, Color color, float z);

  DrawList list_;
  std::vector<std::unique_ptr<Frame>> insets_;  ///< never shrinks; the list says how many are used
  const Atlas* atlas_ = nullptr;
  Int2 size_;  ///< these two only in the world
  Camera camera_;
  Rect visible_;
  float pixel_size_ = 1;
  float up_ = 1;  ///< the sign of Y towards the top of the screen
  Phase phase_ = Phase::idle;
  std::uint64_t round_ = 0;  ///< grows at each open and close, which makes old slots stale
};

// These are inline so that a painter's loop pays only for the fields that it varies.

[[gnu::always_inline]] inline bool Canvas::put(std::size_t slot, const Sprite& sprite) {
  if (sprite.upright || !list_.lens_.flat) [[unlikely]] {
    // Field by field, since a copy of the whole would make the flat path keep it in memory too.
    const auto& [image, at, size, turn, pivot, flip, tint, z, elevation, upright] = sprite;
    return put_in_space(slot, {image,
                               {at.x, at.y},
                               {size.x, size.y},
                               turn,
                               {pivot.x, pivot.y},
                               flip,
                               tint,
                               z,
                               elevation,
                               upright});
  }
  return put_flat(slot, sprite);
}

[[gnu::always_inline]] inline bool Canvas::put_flat(std::size_t slot, const Sprite& sprite) {
  const detail::Corners corners = detail::corners_of(sprite, up_);
  if (sprite.tint.a == 0 || !corners.overlap(visible_)) {
    list_.keys_[slot] = detail::no_key;
    return false;
  }
  const std::uint32_t region = atlas_->resolve(sprite.image);
  Quad& quad = list_.quads_[slot];
  list_.keys_[slot] = detail::depth_key(sprite.z);
  quad = corners.quad(sprite.z, sprite.tint, region);
  if (region == Atlas::missing) [[unlikely]]
    quad.tint = colors::white;  // no tint can hide it
  return true;
}

[[gnu::always_inline]] inline void SpriteSlots::set(std::size_t index, const Sprite& sprite) const {
  if (index >= count_ || round_ != canvas_->round_) [[unlikely]]
    stop_misused(index, count_);
  canvas_->put(first_ + index, sprite);
}

}  // namespace orrery
