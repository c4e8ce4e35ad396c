#include <orrery/raster/detail/outside.hpp>

namespace orrery::shading {

Outside::Outside(const MeshList& list, std::span<const detail::Lanes> sun_depths,
                 std::span<const detail::Lanes> lamp_depths)
    : scene(list.view().shading),
      outdoors(list.environment().outdoors()),
      sun_map(sun_depths),
      affects_meshes(list.environment().affects_meshes()),
      shade_depths(list.environment().shade().depths.data()),
      mover_words(list.environment().mover_words().data()),
      lamp_maps_(lamp_depths) {
  const Environment& around = list.environment();
  if (around.is_seen()) noise_ = &shading_noise();
  if (around.sky) sky_ = &*around.sky;
  if (around.sky && around.sky->stars) stars = around.sky->stars->entries().data();
  const Relief* relief = around.ground.relief.get();
  if (relief == nullptr) return;
  static_cast<Lattice&>(*this) = Lattice(relief->land());
  squares = relief->maps().squares.data();
  records = relief->maps().records.data();
  surface_ = &relief->maps().surface;
  if (relief->land().images) images_ = relief->land().images->layers();
}

Vec4 Outside::on_picture(const SharedPicture& picture, MapEdge across, Vec2 place, float level) {
  if (!picture) return {1, 1, 1, 1};
  return as_vector(detail::read_mipmaps(*picture, {0, across, MapEdge::clamp}, place, level));
}

float Outside::lamp_map_at(int face, Vec2 texel, float depth) const {
  const Vec2 place = texel - Vec2{0.5F, 0.5F};
  const Int2 low{static_cast<int>(place.x), static_cast<int>(place.y)};
  const Vec2 share = place - to_vec2(low);
  const auto lit = [&](int right, int down) {
    const int index = (face * lamp_face_side + low.y + down) * lamp_face_side + low.x + right;
    return depth <= lamp_maps_[index / 4][index % 4] ? 1.0F : 0.0F;
  };
  return mix(mix(lit(0, 0), lit(1, 0), share.x), mix(lit(0, 1), lit(1, 1), share.x), share.y);
}

}  // namespace orrery::shading
