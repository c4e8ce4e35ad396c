// Draws a Frame on a Device.
#pragma once

#include <orrery/gpu/detail/uploads.hpp>
#include <orrery/gpu/gpu_renderer.hpp>

namespace orrery::gpu {

class FramePass {
 public:
  explicit FramePass(Device& device) : device_(device) {}

  /// Records the frame in the device's open round, which must be submitted even after a failure.
  /// Gives the picture, with premultiplied alpha.
  Result<Texture*> record(const Frame& frame);
  [[nodiscard]] const GpuWork& work() const { return work_; }

 private:
  /// One canvas's data, which is sent every frame.
  struct Stream {
    std::unique_ptr<Buffer> quads;
    std::unique_ptr<Buffer> palettes;
    std::unique_ptr<Buffer> parameters;
  };

  Result<> prepare_targets(Int2 size);
  Result<> prepare_indices(Uploader& uploader);
  Result<> prepare(const DrawList& list, Stream& stream, Uploader& uploader);
  Result<const Pipeline*> pipeline(const Shader* shader, DepthUse depth);
  Result<> draw(const DrawList& list, const Stream& stream, DepthUse depth, Pass& pass);

  Device& device_;
  ResidentAtlas atlas_;
  ResidentTiles tiles_;
  Stream world_;
  Stream overlay_;
  std::unique_ptr<Buffer> indices_;
  std::unique_ptr<Texture> color_;
  std::unique_ptr<Texture> depth_;
  std::map<std::pair<std::uint64_t, DepthUse>, std::unique_ptr<Pipeline>> pipelines_;
  GpuWork work_;
};

}  // namespace orrery::gpu
