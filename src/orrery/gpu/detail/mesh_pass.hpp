// Draws the meshes of a Frame and its insets. Each list gets a layer of its own, which
// the frame's pass then lays into the picture.
#pragma once

#include <orrery/frame/detail/draw_plan.hpp>
#include <orrery/frame/detail/mesh_list.hpp>
#include <orrery/gpu/detail/environment_pass.hpp>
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
  struct ShadowMap {
    std::unique_ptr<Texture> depths;
    std::optional<std::uint64_t> stamp;  ///< of what it shows
  };
  struct Layer {
    const MeshList* list = nullptr;
    std::unique_ptr<Buffer> shading;
    std::unique_ptr<Buffer> instances;
    std::unique_ptr<Buffer> poses;
    std::unique_ptr<Texture> colors;
    std::unique_ptr<Texture> depths;
    std::unique_ptr<Texture> filled;  ///< the colours, with the relief and the sky
    ResidentEnvironment environment;
    ShadowMap sun;
    ShadowMap lamps;
  };
  /// What a pass draws for: the picture, the sun, or from 0 a face of a lamp.
  static constexpr int picture = -2;
  static constexpr int sun = -1;

  Result<> prepare(Layer& layer, Uploader& uploader);
  Result<const Pipeline*> pipeline(std::uint32_t traits, Culling culling, bool blended,
                                   int samples);
  Result<> refresh_shadows(Layer& layer);
  Result<> draw(const Layer& layer);
  Result<> draw(Pass& pass, const Layer& layer, std::span<const MeshBatch> batches, int target);
  Result<> bind(Pass& pass, const Layer& layer, const MeshBatch& batch, int target);
  [[nodiscard]] LightBindings light_bindings(const Layer& layer) const;

  Device& device_;
  GpuWork& work_;
  ResidentMeshes meshes_;
  std::vector<Layer> layers_;
  std::size_t laid_ = 0;
  EnvironmentPass environment_{device_, work_};
  std::map<std::tuple<int, bool, bool>, std::unique_ptr<Pipeline>> layings_;
  std::map<std::tuple<std::uint32_t, Culling, bool, int>, std::unique_ptr<Pipeline>> pipelines_;
};

}  // namespace orrery::gpu
