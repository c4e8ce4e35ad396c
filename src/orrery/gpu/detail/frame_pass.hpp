// Draws a Frame on a Device.
#pragma once

#include <orrery/gpu/detail/mesh_pass.hpp>
#include <orrery/gpu/detail/pixel_pass.hpp>
#include <orrery/gpu/gpu_renderer.hpp>

namespace orrery::gpu {

class FramePass {
 public:
  explicit FramePass(Device& device) : device_(device) {}

  /// Records the frame in the device's open round, which must be submitted even after a failure.
  /// Gives the picture, with premultiplied alpha.
  Result<Texture*> record(const Frame& frame);
  /// Between rounds.
  void forget_unused();
  [[nodiscard]] const GpuWork& work() const { return work_; }

 private:
  /// Where a list's items begin in the three buffers that are sent every frame.
  struct Start {
    std::uint32_t quad = 0;
    std::uint32_t palette = 0;
    std::uint32_t parameters = 0;
  };

  Result<> prepare_targets(Int2 size);
  Result<> prepare_indices(Uploader& uploader);
  Result<> prepare(const DrawPlan& plan, Uploader& uploader);
  Result<const Pipeline*> pipeline(const Shader* shader, DepthUse depth);
  Result<> draw(const DrawList& list, const Stretch& stretch, Pass& pass);

  Device& device_;
  ResidentAtlas atlas_;
  ResidentTiles tiles_;
  std::vector<Start> starts_;  ///< for each of the plan's lists
  std::unique_ptr<Buffer> quads_;
  std::unique_ptr<Buffer> palettes_;
  std::unique_ptr<Buffer> parameters_;
  std::unique_ptr<Buffer> indices_;
  std::unique_ptr<Texture> color_;
  std::unique_ptr<Texture> depth_;
  std::map<std::pair<std::uint64_t, DepthUse>, std::unique_ptr<Pipeline>> pipelines_;
  GpuWork work_;
  MeshPass meshes_{device_, work_};
  PixelPass pixels_{device_};
};

}  // namespace orrery::gpu
