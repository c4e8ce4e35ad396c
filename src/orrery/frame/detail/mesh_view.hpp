// A frame's camera and light, in the form that shading needs.
#pragma once

#include <array>
#include <span>

#include <orrery/frame/camera.hpp>
#include <orrery/frame/light.hpp>

namespace orrery {

inline constexpr int shadow_side = 2048;  ///< texels
inline constexpr std::size_t most_lamps = 64;
inline constexpr std::size_t most_shadowing_lamps = 4;
inline constexpr std::size_t lamp_faces = 6;  ///< of each: towards +X, -X, +Y, -Y, +Z and -Z
inline constexpr int lamp_face_side = 512;    ///< texels
/// Of the depth buffer: a sprite that lies on a mesh is not hidden by it.
inline constexpr float mesh_depth_slack = 1e-6F;

/// Its bytes go to the GPU. Colours are linear.
struct MeshShading {
  struct Point {
    Vec3 position;
    float per_range_squared = 0;
    Vec3 light;
    float unused = 0;
  };

  Mat4 to_pixels;  ///< as a Camera's, with the depths that sprites have
  Mat4 to_shadow;  ///< to texels of the shadow map, and a depth from 0 to 1
  Vec4 eye;        ///< with w = 0, the way to one that is infinitely far
  Vec3 sun;
  float shadow_texel = 0;  ///< metres; 0 for no shadows
  Vec3 sunlight;
  float haze_from = 0;
  Vec3 sky;
  float haze_rate = 0;  ///< a metre
  Vec3 ground;
  std::uint32_t lamp_count = 0;
  Vec4 haze;  ///< as stored, since it is mixed in last
  Vec2 size;
  std::uint32_t shadowing_lamps = 0;  ///< they come first
  float unused = 0;
  std::array<Point, most_lamps> lamps;
  std::array<Mat4, most_shadowing_lamps * lamp_faces> to_lamp_faces;  ///< like `to_pixels`
};

/// What a matrix like `to_pixels` sees.
class Frustum {
 public:
  Frustum() = default;
  Frustum(const Mat4& to_pixels, Vec2 size);

  /// It may say yes near a corner. It says no to a NaN.
  [[nodiscard]] bool touches(Vec3 center, float radius) const {
    bool inside = true;
    for (const Vec4& side : sides_)
      inside &= side.x * center.x + side.y * center.y + side.z * center.z + side.w >= -radius;
    return inside;
  }
  [[nodiscard]] bool touches(const Bounds& box) const;

 private:
  std::array<Vec4, 6> sides_;
};

struct MeshView {
  /// Of more lamps in sight than `most_lamps`, it takes those nearest the focus, and reorders them.
  void set(const Camera& camera, Int2 size, const Lighting& lighting, std::span<Lamp> lamps,
           Color background);
  [[nodiscard]] bool has_shadows() const { return shading.shadow_texel > 0; }

  MeshShading shading;
  Frustum seen;
  Frustum sunlit;
  Vec3 stepped_sun;  ///< the way to it that shadows go by
  float reach = 0;   ///< of shadows, from the focus
  int samples = 4;   ///< a pixel, or 1
};

}  // namespace orrery
