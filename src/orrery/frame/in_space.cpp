// The Canvas's sprites that need more than the plane: upright ones, and all under a camera that is
// not flat.
#include <orrery/frame/canvas.hpp>

namespace orrery {
namespace {

/// One bit for each side of the view that a point lies beyond.
unsigned sides_passed(Vec4 place, Vec2 size) {
  return (place.x < 0 ? 1U : 0U) | (place.x > size.x * place.w ? 2U : 0U) |
         (place.y < 0 ? 4U : 0U) | (place.y > size.y * place.w ? 8U : 0U) |
         (place.z < 0 ? 16U : 0U) | (place.z > place.w ? 32U : 0U);
}

std::optional<Quad> lying_quad(const Sprite& sprite, const Lens& lens, Vec2 size) {
  const Quad quad = detail::corners_of(sprite, 1).quad(sprite.elevation, sprite.tint, 0);
  if (!detail::is_finite(quad) || !(magnitude(quad.z) < __builtin_inff())) return std::nullopt;
  unsigned passed_by_all = ~0U;
  for (const Vec2 corner : {quad.top_left, quad.top_right, quad.bottom_left, quad.bottom_right()}) {
    passed_by_all &= sides_passed(lens.place(corner, quad.z), size);
  }
  if (passed_by_all != 0) return std::nullopt;
  return quad;
}

std::optional<Quad> upright_quad(Sprite sprite, const Lens& lens, Vec2 size) {
  const Vec4 foot = lens.place(sprite.position, sprite.elevation);
  if (!(foot.z >= 0 && foot.z <= foot.w)) return std::nullopt;
  sprite.position = Vec2{foot.x, foot.y} / foot.w;
  sprite.size *= lens.scale / foot.w;
  const detail::Corners corners = detail::corners_of(sprite, -1);
  if (!corners.overlap({{}, size})) return std::nullopt;
  Quad quad = corners.quad(foot.z / foot.w, sprite.tint, 0);
  quad.detail = Quad::upright;
  return quad;
}

}  // namespace

bool Canvas::put_in_space(std::size_t slot, Sprite sprite) {
  const Lens& lens = list_.lens_;
  if (lens.flat) {
    if (up_ > 0) sprite.rotation += camera_.rotation;
    return put_flat(slot, sprite);
  }
  list_.keys_[slot] = detail::no_key;
  const Vec2 size = to_vec2(size_);
  std::optional<Quad> quad =
      sprite.upright ? upright_quad(sprite, lens, size) : lying_quad(sprite, lens, size);
  if (!quad || sprite.tint.a == 0) return false;
  quad->source = atlas_->resolve(sprite.image);
  if (quad->source == Atlas::missing) quad->tint = colors::white;
  list_.quads_[slot] = *quad;
  list_.keys_[slot] = detail::depth_key(sprite.z);
  return true;
}

}  // namespace orrery
