// What a Frame has recorded around its meshes, as renderers read it: the relief, the sky and the
// shadows of movers.
#pragma once

#include <orrery/frame/detail/mesh_view.hpp>
#include <orrery/frame/detail/mover_shadows.hpp>
#include <orrery/frame/detail/relief_shade.hpp>
#include <orrery/frame/detail/shading/lattice.hpp>
#include <orrery/frame/sky.hpp>

namespace orrery {

/// 16 by 16 squares of a relief. Its bytes go to the GPU.
struct ReliefPatch {
  Vec2 first;           ///< in spacings from the first node
  float step = 1;       ///< spacings along one square
  float per_range = 0;  ///< 1 over the distance at which the next coarser takes over
};

class Environment {
 public:
  void open();
  /// `has_casters` says whether the sun's shadow map has anything in it.
  void finish(const Camera& camera, const MeshView& view, const Atlas& atlas, bool has_casters);

  /// Whether it puts anything in the picture by itself.
  [[nodiscard]] bool is_seen() const { return sky || ground.relief; }
  /// Whether it does anything to the light on meshes.
  [[nodiscard]] bool affects_meshes() const { return affects_meshes_; }
  [[nodiscard]] const shading::Outdoors& outdoors() const { return outdoors_; }
  /// Those in sight, from the nearest.
  [[nodiscard]] std::span<const ReliefPatch> patches() const { return patches_; }
  [[nodiscard]] const detail::ReliefShade& shade() const { return shade_; }
  [[nodiscard]] std::span<const std::uint32_t> mover_words() const {
    return mover_shadows_.words();
  }

  // As painters gave them.
  ReliefDraw ground;
  Weathering weathering;
  std::optional<Sky> sky;
  std::vector<MoverShadow> movers;

 private:
  void set_view(const Camera& camera, Vec2 size);
  void set_sky();
  void set_ground(const Camera& camera, const MeshView& view);

  shading::Outdoors outdoors_{};
  std::vector<ReliefPatch> patches_;
  detail::ReliefShade shade_;
  detail::MoverShadows mover_shadows_;
  bool affects_meshes_ = false;
};

/// What shading reads as `noise_at`: 256 by 256 texels that repeat. Red is spread evenly from 0 to
/// 1, green is bunched about a half, and blue and alpha are a slope about a half.
const Mipmaps& shading_noise();

/// The corners of a patch's triangles, three by three.
std::span<const std::uint16_t> patch_indices();

}  // namespace orrery
