// The sums of frame/shading, with what they read on the CPU.
#pragma once

#include <orrery/frame/detail/environment.hpp>
#include <orrery/frame/detail/mesh_list.hpp>
#include <orrery/frame/detail/relief_maps.hpp>
#include <orrery/raster/detail/mesh_maps.hpp>

namespace orrery::shading {

/// For one frame. Many threads may use it at once.
class Outside : public Lattice {
 public:
  /// The maps are depths: the sun's, and each face of each lamp in turn.
  Outside(const MeshList& list, std::span<const detail::Lanes> sun_depths,
          std::span<const detail::Lanes> lamp_depths);

  const MeshShading& scene;
  const Outdoors& outdoors;
  std::span<const detail::Lanes> sun_map;
  bool affects_meshes;

#include <orrery/frame/detail/shading/air.glsl>
#include <orrery/frame/detail/shading/shadows.glsl>

#include <orrery/frame/detail/shading/backdrop.glsl>
#include <orrery/frame/detail/shading/ground.glsl>
#include <orrery/frame/detail/shading/sky.glsl>

 private:
  static Vec4 as_vector(detail::Lanes four) { return std::bit_cast<Vec4>(four); }
  static Vec4 on_picture(const SharedPicture& picture, MapEdge across, Vec2 place, float level);

  [[nodiscard]] Vec4 noise_at(Vec2 place, float level) const {
    return as_vector(detail::read_tiling(*noise_, place, level));
  }
  [[nodiscard]] Vec3 image_at(int layer, Vec2 place, float level) const {
    const detail::Lanes color = detail::read_tiling(images_[layer], place, level);
    return {color[0], color[1], color[2]};
  }
  [[nodiscard]] Vec4 surface_at(Vec2 place, float level) const {
    return as_vector(detail::read_mipmaps(*surface_, {0, MapEdge::clamp, MapEdge::clamp},
                                          (place + Vec2{0.5F, 0.5F}) / lattice.count, level));
  }
  [[nodiscard]] Vec4 vault_at(Vec2 place) const {
    return on_picture(sky_->vault, MapEdge::repeat, place, 0);
  }
  [[nodiscard]] Vec4 sun_at(Vec2 place, float level) const {
    return on_picture(sky_->sun.face, MapEdge::clamp, place, level);
  }
  [[nodiscard]] Vec4 moon_at(Vec2 place, float level) const {
    return on_picture(sky_->moon.face, MapEdge::clamp, place, level);
  }
  [[nodiscard]] float lamp_map_at(int face, Vec2 texel, float depth) const;

  // Under the names that the shared files use.
  const float* shade_depths = nullptr;
  const Bits* mover_words = nullptr;
  const Bits* squares = nullptr;
  const Vec4* records = nullptr;
  const Vec4* stars = nullptr;

  std::span<const detail::Lanes> lamp_maps_;
  const Mipmaps* noise_ = nullptr;
  const Mipmaps* surface_ = nullptr;
  std::span<const Mipmaps> images_;
  const Sky* sky_ = nullptr;
};

}  // namespace orrery::shading
