#include <orrery/frame/frame.hpp>

#include <algorithm>
#include <cmath>

#include <orrery/core/trace.hpp>

namespace orrery {

Frame::Frame() { overlay_.up_ = -1; }

void Frame::begin(const Atlas& atlas, Int2 size) {
  if (size.x < 0 || size.y < 0 || std::max(size.x, size.y) > Image::longest_side) {
    stop("a Frame cannot be {}x{}: each side is from 0 to {}.", size.x, size.y,
         Image::longest_side);
  }
  size_ = size;
  background_ = colors::black;
  open(atlas);
  overlay_.open(atlas);
  overlay_.look({}, {{}, to_vec2(size)}, 1);
  set_camera({});
}

void Frame::set_camera(const Camera& camera) {
  require_open();
  if (!untouched() && camera != camera_) {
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
  camera_ = camera;
  look(camera.to_pixels(size_), camera.visible(size_),
       camera.height / static_cast<float>(std::max(size_.y, 1)));
}

void Frame::finish() {
  const Zone zone("frame.sort");
  close();
  overlay_.close();
  plan_.make(*this);
}

const DrawPlan& Frame::plan() const {
  require_finished();
  return plan_;
}

}  // namespace orrery
