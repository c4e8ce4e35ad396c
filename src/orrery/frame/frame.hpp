// A Frame: one picture's worth of drawing, as plain data. Keep one and begin it again for each
// picture: once warm it allocates nothing.
//
//     frame.begin(atlas, {1280, 720});
//     frame.set_camera({.center = hero, .height = 12});
//     frame.tiles(ground, {.scale = 1.0F / 16});
//     frame.sprite({.image = "hero", .position = hero, .z = 1});
//     frame.overlay().text("Coins: 3", {8, 8});
//     frame.finish();
//     Result<Image> picture = renderer.render(frame);
#pragma once

#include <orrery/frame/camera.hpp>
#include <orrery/frame/canvas.hpp>
#include <orrery/frame/detail/draw_plan.hpp>
#include <orrery/frame/detail/mesh_list.hpp>

namespace orrery {

class PixelLayer;
struct PixelStyle;
struct ReliefDraw;
struct Sky;
struct Weathering;

/// Places for meshes at rest, to be filled in any order and from any threads, as SpriteSlots are.
class MeshSlots {
 public:
  [[nodiscard]] std::size_t size() const { return count_; }
  void set(std::size_t index, const MeshDraw& draw) const;

 private:
  friend class Frame;
  MeshSlots(Frame& frame, std::size_t first, std::size_t count, std::uint64_t round)
      : frame_(&frame), first_(first), count_(count), round_(round) {}

  Frame* frame_;
  std::size_t first_;
  std::size_t count_;
  std::uint64_t round_;
};

/// It is itself the canvas of the world.
class Frame : public Canvas {
 public:
  Frame();

  /// Empties it, and resets the camera, the light and the background. `size` is in pixels and may
  /// be zero. The atlas must stay until the frame has been rendered.
  void begin(const Atlas& atlas, Int2 size);
  /// Sorts what was drawn. Renderers take only a finished frame.
  void finish();

  /// Must come before anything is drawn in the world, which is culled as it comes.
  void set_camera(const Camera& camera);
  /// Black unless set. It may be translucent.
  void set_background(Color color) { background_ = color; }
  // Meshes hide each other, and the world's sprites and shapes, by their distance.
  void mesh(const MeshDraw& draw, const MeshPose& pose = {});
  [[nodiscard]] MeshSlots meshes(std::size_t count);
  /// For meshes and the relief. Until it is set, there is a sun in the south-west.
  void set_lighting(const Lighting& lighting);
  [[nodiscard]] const Lighting& lighting() const;
  void lamp(const Lamp& lamp);
  void mover_shadow(const MoverShadow& shadow);
  // A frame has at most one of each. See relief.hpp and sky.hpp.
  void set_relief(const ReliefDraw& draw);
  void set_weathering(const Weathering& weathering);
  void set_sky(const Sky& sky);
  [[nodiscard]] const Weathering& weathering() const;
  [[nodiscard]] bool has_sky() const;
  /// Gives the frame a pixel layer: see pixels/layer.hpp. It follows `set_camera`, whose height it
  /// changes to the nearest at which the zoom is a whole number.
  PixelLayer& begin_pixels(const PixelStyle& style);
  [[nodiscard]] bool has_pixels() const { return has_pixels_; }
  /// The layer that has been begun.
  PixelLayer& pixels();
  [[nodiscard]] const PixelLayer& pixels() const;

  /// Drawn over the whole world, in pixels from the top left.
  Canvas& overlay() { return overlay_; }

  [[nodiscard]] const Canvas& overlay() const { return overlay_; }
  [[nodiscard]] Int2 size() const { return size_; }
  [[nodiscard]] const Camera& camera() const { return camera_; }
  [[nodiscard]] Color background() const { return background_; }
  [[nodiscard]] Vec2 to_screen(Vec2 point) const { return camera_.to_screen(point, size_); }
  [[nodiscard]] Vec2 to_world(Vec2 pixel) const { return camera_.to_world(pixel, size_); }
  /// Empty for a point behind the eye.
  [[nodiscard]] std::optional<Vec2> project(Vec3 point) const {
    return camera_.project(point, size_);
  }
  [[nodiscard]] Ray ray(Vec2 pixel) const { return camera_.ray(pixel, size_); }
  /// For renderers, once it is finished.
  [[nodiscard]] const DrawPlan& plan() const;
  [[nodiscard]] const MeshList& mesh_list() const;

 private:
  friend class MeshSlots;

  MeshList meshes_;
  std::shared_ptr<PixelLayer> pixels_;
  bool has_pixels_ = false;
  bool is_lit_ = false;  ///< by `set_lighting`
  Canvas overlay_;
  DrawPlan plan_;
  Color background_;
};

}  // namespace orrery
