#include <orrery/frame/canvas.hpp>

#include <algorithm>
#include <bit>

#include <orrery/frame/detail/placing.hpp>
#include <orrery/frame/frame.hpp>

namespace orrery {

Canvas::Canvas() = default;
Canvas::~Canvas() = default;

void Canvas::open(const Atlas& atlas) {
  atlas_ = &atlas;
  list_.clear();
  ++round_;
  phase_ = Phase::open;
}

void Canvas::look(const Lens& lens, const Rect& visible, float pixel_size) {
  list_.lens_ = lens;
  visible_ = visible;
  pixel_size_ = pixel_size;
}

void Canvas::close() {
  require_open();
  for (std::size_t i = 0; i < list_.insets_.size(); ++i) {
    Frame& frame = *insets_[i];
    const InsetDraw& draw = list_.insets_[i];
    if (frame.atlas_ != atlas_ || frame.size() != draw.area.size) {
      stop("an inset is begun already, and keeps its size and atlas. Do not call begin() on it.");
    }
    if (frame.phase_ == Phase::open) frame.finish();
    const Vec2 first = to_vec2(draw.area.corner);
    const Vec2 last = first + to_vec2(draw.area.size);
    put(draw.slot,
        Quad{
            first, {last.x, first.y}, {first.x, last.y}, draw.z, frame.background(), Atlas::blank});
  }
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

void Canvas::require_finished() const {
  if (phase_ != Phase::finished) stop("call finish() on a Frame before it is rendered.");
}

const DrawList& Canvas::list() const {
  require_finished();
  return list_;
}

std::uint32_t Canvas::add_slots(std::size_t count) {
  require_open();
  return list_.add_slots(count);
}

void Canvas::put(std::size_t slot, const Quad& quad) {
  if (quad.tint.a == 0 || !quad.bounds().overlaps(visible_) || !detail::is_finite(quad)) return;
  list_.quads_[slot] = quad;
  if (!list_.lens_.flat) list_.quads_[slot].z = 0;  // shapes lie on the ground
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
  list_.quads_[slot].detail |= static_cast<std::uint32_t>(list_.parameters_.size());
  list_.parameters_.push_back(parameters);
  std::vector<Shader>& shaders = list_.shaders_;
  std::uint32_t index = 0;
  while (index < shaders.size() && (shaders[index].identity() != shader.identity() ||
                                    shaders[index].on_cpu() != shader.on_cpu())) {
    ++index;
  }
  if (index == shaders.size()) shaders.push_back(shader);
  list_.interruptions_.push_back({list_.keys_[slot], slot, index});
}

void Canvas::tiles(const TileLayer& layer, const TileStyle& style) {
  const std::uint32_t slot = add_slots(1);
  if (!(style.scale > 0)) stop("a tile layer's scale must be above 0, not {}.", style.scale);
  Lens lens = list_.lens_;
  const Rect box =
      lens.flat || style.elevation == 0 ? visible_ : camera_.visible(size_, style.elevation);
  const Vec2 middle = lens.flat ? visible_.center() : camera_.center;
  const Vec2 origin = style.offset + (Vec2{1, 1} - style.parallax) * middle;
  // A layer has Y up, on the overlay too.
  const Vec2 unit{style.scale, style.scale * up_};
  const Vec2 one = (box.min - origin) / unit;
  const Vec2 other = (box.max - origin) / unit;
  const Rect seen{lesser(one, other), greater(one, other)};
  if (style.tint.a == 0 || layer.size() == 0 || !layer.bounds().overlaps(seen)) return;

  std::array<Vec4, 4>& columns = lens.to_pixels.columns;
  columns = {columns[0] * unit.x, columns[1] * unit.y, columns[2], lens.place(origin, 0)};
  lens.scale *= style.scale;
  list_.interruptions_.push_back({detail::depth_key(style.z), slot,
                                  static_cast<std::uint32_t>(list_.tile_draws_.size()),
                                  DrawList::Interruption::Kind::layer});
  list_.tile_draws_.push_back({layer.contents(), lens, seen, style.tint,
                               lens.flat ? style.z : style.elevation,
                               static_cast<std::uint32_t>(list_.palettes_.size())});
  for (const TileAnimation& entry : layer.contents()->palette) {
    list_.palettes_.push_back(atlas_->resolve(image_at(entry, style.milliseconds)));
  }
}

Frame& Canvas::inset(const PixelRect& area, float z) {
  if (up_ > 0) stop("an inset lies on an overlay. Call frame.overlay().inset().");
  const std::uint32_t slot = add_slots(2);
  const auto index = static_cast<std::uint32_t>(list_.insets_.size());
  if (index == insets_.size()) insets_.push_back(std::make_unique<Frame>());
  Frame& frame = *insets_[index];
  frame.begin(*atlas_, {std::max(area.size.x, 0), std::max(area.size.y, 0)});
  frame.set_background(colors::clear);
  // Farther out than this it is out of sight anyway, and sums of corners cannot overflow.
  constexpr int reach = 2 * Image::longest_side;
  const Int2 corner{std::clamp(area.corner.x, -reach, reach),
                    std::clamp(area.corner.y, -reach, reach)};
  list_.insets_.push_back({&frame, {corner, frame.size()}, z, slot});
  list_.interruptions_.push_back(
      {detail::depth_key(z), slot + 1, index, DrawList::Interruption::Kind::inset});
  return frame;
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

void Canvas::rounded_box(const Rect& area, Rounding rounding, Color color, float z) {
  const std::uint32_t slot = add_slots(1);
  const Rect box{lesser(area.min, area.max), greater(area.min, area.max)};
  const float half = lesser(box.size().x, box.size().y) / 2;
  if (!(half > 0)) return;
  rounding.radius = lesser(rounding.radius, half) / pixel_size_;
  rounding.width = rounding.width > 0 ? greater(rounding.width / pixel_size_, 1.0F / 16) : 0;
  const std::uint32_t bits = rounding.packed();
  const float margin = Rounding::unpacked(bits).margin() * pixel_size_;
  const Rect outer = box.grown({margin, margin});
  put(slot, Quad{outer.min,
                 {outer.max.x, outer.min.y},
                 {outer.min.x, outer.max.y},
                 z,
                 color,
                 Quad::rounded,
                 bits});
}

void Canvas::rounded(const Rect& area, float radius, Color color, float z) {
  rounded_box(area, {radius}, color, z);
}

void Canvas::rounded_outline(const Rect& area, float radius, float width, Color color, float z) {
  rounded_box(area, {radius, width > 0 ? width : pixel_size_}, color, z);
}

void Canvas::shadow(const Rect& area, float radius, float blur, Color color, float z) {
  const bool blurred = blur > pixel_size_ / 2;  // any edge is as soft as that
  rounded_box(area, {radius, blurred ? blur : 0, blurred}, color, z);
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
