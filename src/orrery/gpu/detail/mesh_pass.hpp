// Draws the meshes of a Frame and its insets. Each list gets a layer of its own, which
// the frame's pass then lays into the picture.
#pragma once

#include <orrery/frame/draw_plan.hpp>
#include <orrery/frame/mesh_list.hpp>
#include <orrery/gpu/detail/resident_meshes.hpp>
#include <orrery/gpu/gpu_renderer.hpp>

namespace orrery::gpu {

class MeshPass {
 public:
  MeshPass(Device& device, GpuWork& work) : device_(device), work_(work) {}

  Result<> prepare(const DrawPlan& plan, Uploader& uploader);
  void forget_unused() { meshes_.drop_dead(); }
  /// All the layers, before the frame's own pass begins.
  Result<> draw();
  /// The next layer. Its frame's top left lies at `origin`.
  Result<> lay_next(Pass& pass, Int2 origin, bool with_depths);

 private:
  struct Layer {
    const MeshList* list = nullptr;
    std::unique_ptr<Buffer> shading;
    std::unique_ptr<Buffer> instances;
    std::unique_ptr<Buffer> poses;
    std::unique_ptr<Texture> colors;
    std::unique_ptr<Texture> depths;
  };

  Result<> prepare(Layer& layer, Uploader& uploader);
  Result<const Pipeline*> pipeline(std::uint32_t traits, Culling culling, bool blended,
                                   int samples);
  Result<> draw(const Layer& layer, bool for_shadows);
  Result<> bind(Pass& pass, const Layer& layer, const MeshBatch& batch, bool for_shadows);

  Device& device_;
  GpuWork& work_;
  ResidentMeshes meshes_;
  std::vector<Layer> layers_;
  std::size_t laid_ = 0;
  std::unique_ptr<Texture> white_;
  std::unique_ptr<Texture> shadows_;
  bool shadows_readable_ = false;
  std::map<std::pair<int, bool>, std::unique_ptr<Pipeline>> layings_;
  std::map<std::tuple<std::uint32_t, Culling, bool, int>, std::unique_ptr<Pipeline>> pipelines_;
};

}  // namespace orrery::gpu
