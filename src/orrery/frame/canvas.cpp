#include <orrery/frame/canvas.hpp>

#include <bit>

#include <orrery/frame/detail/placing.hpp>

namespace orrery {

void Canvas::open(const Atlas& atlas) {
  atlas_ = &atlas;
  list_.clear();
  ++round_;
  phase_ = Phase::open;
}

void Canvas::look(const Affine& to_pixels, const Rect& visible, float pixel_size) {
  list_.to_pixels_ = to_pixels;
  visible_ = visible;
  pixel_size_ = pixel_size;
}

void Canvas::close() {
  require_open();
  list_.finish();
  ++round_;
  phase_ = Phase::finished;
}

void Canvas::require_open() const {
  if (phase_ != Phase::open) stop("this Frame is not open for drawing. Call begin() on it first.");
}

const Atlas& Canvas::atlas() const {
  if (atlas_ == nullptr) require_open();
  return *atlas_;
}

const DrawList& Canvas::list() const {
  if (phase_ != Phase::finished) stop("call finish() on a Frame before it is rendered.");
  return list_;
}

std::uint32_t Canvas::add_slots(std::size_t count) {
  require_open();
  return list_.add_slots(count);
}

void Canvas::put(std::size_t slot, const Quad& quad) {
  if (quad.tint.a == 0 || !quad.bounds().overlaps(visible_) || !detail::is_finite(quad)) return;
  list_.quads_[slot] = quad;
  list_.keys_[slot] = detail::depth_key(quad.z);
}

void SpriteSlots::stop_misused(std::size_t index, std::size_t count) {
  if (index >= count) stop("sprite slot {} was set, but only {} were asked for.", index, count);
  stop("a sprite slot was set after its Frame was finished.");
}

SpriteSlots Canvas::sprites(std::size_t count) { return {*this, add_slots(count), count, round_}; }

void Canvas::sprite(const Sprite& sprite) { put(add_slots(1), sprite); }

void Canvas::sprite(const Sprite& sprite, const Shader& shader,
                    const ShaderParameters& parameters) {
  const std::uint32_t slot = add_slots(1);
  if (!put(slot, sprite)) return;
  list_.quads_[slot].detail = static_cast<std::uint32_t>(list_.parameters_.size());
  list_.parameters_.push_back(parameters);
  std::vector<Shader>& shaders = list_.shaders_;
  std::uint32_t index = 0;
  while (index < shaders.size() && (shaders[index].identity() != shader.identity() ||
                                    shaders[index].on_cpu() != shader.on_cpu())) {
    ++index;
  }
  if (index == shaders.size()) shaders.push_back(shader);
  list_.interruptions_.push_back({list_.keys_[slot], slot, index, false});
}

void Canvas::tiles(const TileLayer& layer, const TileStyle& style) {
  const std::uint32_t slot = add_slots(1);
  if (!(style.scale > 0)) stop("a tile layer's scale must be above 0, not {}.", style.scale);
  const Vec2 origin = style.offset + (Vec2{1, 1} - style.parallax) * visible_.center();
  // A layer has Y up, on the overlay too.
  const Vec2 unit{style.scale, style.scale * up_};
  const Vec2 one = (visible_.min - origin) / unit;
  const Vec2 other = (visible_.max - origin) / unit;
  const Rect seen{lesser(one, other), greater(one, other)};
  if (style.tint.a == 0 || layer.size() == 0 || !layer.bounds().overlaps(seen)) return;

  const Affine& map = list_.to_pixels_;
  list_.interruptions_.push_back({detail::depth_key(style.z), slot,
                                  static_cast<std::uint32_t>(list_.tile_draws_.size()), true});
  list_.tile_draws_.push_back({layer.contents(),
                               {map.x * unit.x, map.y * unit.y, map(origin)},
                               seen,
                               style.tint,
                               style.z,
                               static_cast<std::uint32_t>(list_.palettes_.size())});
  for (const TileAnimation& entry : layer.contents()->palette) {
    list_.palettes_.push_back(atlas_->resolve(image_at(entry, style.milliseconds)));
  }
}

void Canvas::rectangle(const Rect& area, Color color, float z) {
  put(add_slots(1),
      Quad{area.min, {area.max.x, area.min.y}, {area.min.x, area.max.y}, z, color, Atlas::blank});
}

void Canvas::outline(const Rect& area, float width, Color color, float z) {
  const Rect outer{lesser(area.min, area.max), greater(area.min, area.max)};
  const float side = width > 0 ? width : pixel_size_;
  const Rect inner = outer.grown({-side, -side});
  if (inner.min.x >= inner.max.x || inner.min.y >= inner.max.y) {
    rectangle(outer, color, z);
    return;
  }
  rectangle({outer.min, {outer.max.x, inner.min.y}}, color, z);
  rectangle({{outer.min.x, inner.max.y}, outer.max}, color, z);
  rectangle({{outer.min.x, inner.min.y}, {inner.min.x, inner.max.y}}, color, z);
  rectangle({{inner.max.x, inner.min.y}, {outer.max.x, inner.max.y}}, color, z);
}

void Canvas::triangle(Vec2 a, Vec2 b, Vec2 c, Color color, float z) {
  put(add_slots(1), Quad{a, b, c, z, color, Quad::triangle});
}

void Canvas::polygon(std::span<const Vec2> corners, Color color, float z) {
  for (std::size_t i = 2; i < corners.size(); ++i) {
    triangle(corners[0], corners[i - 1], corners[i], color, z);
  }
}

void Canvas::capsule(Vec2 from, Vec2 to, float radius, float hole, Color color, float z) {
  const std::uint32_t slot = add_slots(1);
  if (!(radius > 0)) return;
  const Vec2 way = normalized(to - from);
  const Vec2 along = (way == Vec2{} ? Vec2{1, 0} : way) * (radius + pixel_size_);
  const Vec2 aside = perpendicular(along);
  put(slot,
      Quad{from - along + aside, to + along + aside, from - along - aside, z, color, Quad::capsule,
           std::bit_cast<std::uint32_t>((hole > 0 ? hole : -radius) / pixel_size_)});
}

void Canvas::disc(Vec2 center, float radius, Color color, float z) {
  capsule(center, center, radius, 0, color, z);
}

void Canvas::ring(Vec2 center, float radius, float width, Color color, float z) {
  capsule(center, center, radius, radius - (width > 0 ? width : pixel_size_), color, z);
}

void Canvas::line(Vec2 from, Vec2 to, float width, Color color, float z) {
  capsule(from, to, (width > 0 ? width : pixel_size_) / 2, 0, color, z);
}

}  // namespace orrery
