#include <orrery/frame/frame.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include <orrery/core/trace.hpp>
#include <orrery/frame/detail/environment.hpp>
#include <orrery/frame/pixels/layer.hpp>

namespace orrery {

Frame::Frame() { overlay_.up_ = -1; }

void Frame::begin(const Atlas& atlas, Int2 size) {
  if (size.x < 0 || size.y < 0 || std::max(size.x, size.y) > Image::longest_side) {
    stop("a Frame cannot be {}x{}: each side is from 0 to {}.", size.x, size.y,
         Image::longest_side);
  }
  size_ = size;
  background_ = colors::black;
  has_pixels_ = is_lit_ = false;
  open(atlas);
  overlay_.open(atlas);
  meshes_.open(atlas.meshes());
  overlay_.look({}, {{}, to_vec2(size)}, 1);
  set_camera({});
}

void Frame::set_camera(const Camera& camera) {
  require_open();
  if ((!untouched() || has_pixels_) && camera != camera_) {
    stop(
        "set_camera() came after drawing in the world, which is culled as it comes. Call it "
        "first.");
  }
  if (!(camera.height > 0) ||
      !std::isfinite(camera.center.x + camera.center.y + camera.height + camera.rotation)) {
    stop(
        "a Camera needs finite numbers and a height above 0, not centre ({}, {}), height {} and "
        "rotation {}.",
        camera.center.x, camera.center.y, camera.height, camera.rotation);
  }
  if (!(camera.field_of_view >= 0 && camera.field_of_view < pi && camera.range >= 0) ||
      !std::isfinite(camera.tilt + camera.elevation + camera.roll + camera.range)) {
    stop(
        "a Camera needs finite numbers, a field of view from 0 to under pi radians and no negative "
        "range, not tilt {}, field of view {}, elevation {}, roll {} and range {}.",
        camera.tilt, camera.field_of_view, camera.elevation, camera.roll, camera.range);
  }
  camera_ = camera;
  const auto rows = static_cast<float>(std::max(size_.y, 1));
  look({camera.to_pixels(size_), rows / camera.height, camera.flat()}, camera.visible(size_),
       camera.height / rows);
}

void Frame::mesh(const MeshDraw& draw, const MeshPose& pose) {
  require_open();
  const auto slot = static_cast<std::uint32_t>(meshes_.add_slots(1));
  meshes_.put(slot, draw);
  if (pose.now.clip || pose.other.clip) meshes_.posings_.push_back({slot, pose});
}

MeshSlots Frame::meshes(std::size_t count) {
  require_open();
  return {*this, meshes_.add_slots(count), count, round_};
}

void MeshSlots::set(std::size_t index, const MeshDraw& draw) const {
  if (index >= count_) stop("mesh slot {} was set, but only {} were asked for.", index, count_);
  if (round_ != frame_->round_) stop("a mesh slot was set after its Frame was finished.");
  frame_->meshes_.put(first_ + index, draw);
}

void Frame::lamp(const Lamp& lamp) {
  require_open();
  meshes_.lamps_.push_back(lamp);
}

void Frame::mover_shadow(const MoverShadow& shadow) {
  require_open();
  meshes_.environment_->movers.push_back(shadow);
}

void Frame::set_relief(const ReliefDraw& draw) {
  require_open();
  meshes_.environment_->ground = draw;
}

void Frame::set_lighting(const Lighting& lighting) {
  (has_pixels_ ? pixels_->lighting : meshes_.lighting_) = lighting;
  is_lit_ = true;
}

const Lighting& Frame::lighting() const {
  return has_pixels_ ? pixels_->lighting : meshes_.lighting_;
}

void Frame::set_weathering(const Weathering& weathering) {
  require_open();
  meshes_.environment_->weathering = weathering;
}

void Frame::set_sky(const Sky& sky) {
  require_open();
  meshes_.environment_->sky = sky;
}

const Weathering& Frame::weathering() const { return meshes_.environment_->weathering; }
bool Frame::has_sky() const { return meshes_.environment_->sky.has_value(); }

PixelLayer& Frame::begin_pixels(const PixelStyle& style) {
  require_open();
  if (has_pixels_)
    stop("begin_pixels() was called twice for one frame. Later painters call pixels().");
  if (!untouched())
    stop(
        "begin_pixels() came after drawing in the world. It moves the camera, so call it first, or "
        "put `pixel_layer_painter()` before all painters that draw.");
  if (!pixels_) pixels_ = std::make_shared<PixelLayer>();
  set_camera(pixels_->open(style, camera_, size_));
  has_pixels_ = true;
  if (is_lit_) pixels_->lighting = meshes_.lighting_;
  return *pixels_;
}

PixelLayer& Frame::pixels() {
  require_open();
  return const_cast<PixelLayer&>(std::as_const(*this).pixels());
}

const PixelLayer& Frame::pixels() const {
  if (!has_pixels_)
    stop(
        "this frame has no pixel layer. Put `pixel_layer_painter()` before all painters that "
        "draw.");
  return *pixels_;
}

const MeshList& Frame::mesh_list() const {
  require_finished();
  return meshes_;
}

void Frame::finish() {
  const ProfileZone zone("frame.sort");
  close();
  overlay_.close();
  meshes_.lighting_ = lighting();
  meshes_.finish(camera_, size_, background_, atlas());
  if (has_pixels_) pixels_->finish(list_.lens().to_pixels, meshes_.lamps_);
  plan_.make(*this);
}

const DrawPlan& Frame::plan() const {
  require_finished();
  return plan_;
}

}  // namespace orrery
