// The device's copy of one frame's Environment, and the drawing of its relief and its sky.
#pragma once

#include <orrery/frame/detail/environment.hpp>
#include <orrery/gpu/detail/uploads.hpp>
#include <orrery/gpu/gpu_renderer.hpp>

namespace orrery::gpu {

/// In the order of light.glsl.
inline constexpr std::array light_binding_types{
    BindingType::uniform_buffer, BindingType::storage_buffer,  BindingType::storage_buffer,
    BindingType::storage_buffer, BindingType::sampled_texture, BindingType::sampled_texture,
    BindingType::sampled_texture};
using LightBindings = std::array<Binding, light_binding_types.size()>;

/// Of an object that never changes, so that its copy is made once.
class CopiedFrom {
 public:
  [[nodiscard]] bool is(const std::shared_ptr<const void>& object) const {
    return object != nullptr && object_.lock() == object;
  }
  void set(const std::shared_ptr<const void>& object) { object_ = object; }

 private:
  std::weak_ptr<const void> object_;
};

struct ResidentEnvironment {
  struct Picture {
    CopiedFrom source;
    std::unique_ptr<Texture> texture;
  };

  std::unique_ptr<Buffer> outdoors;
  std::unique_ptr<Buffer> movers;
  std::unique_ptr<Buffer> patches;
  std::uint64_t shade_identity = 0;
  std::unique_ptr<Buffer> shade;
  CopiedFrom relief;
  std::unique_ptr<Buffer> heights;
  std::unique_ptr<Buffer> squares;
  std::unique_ptr<Buffer> records;
  std::unique_ptr<Texture> surface;
  Picture images;
  CopiedFrom star_field;
  std::unique_ptr<Buffer> stars;
  Picture vault;
  Picture sun;
  Picture moon;
};

class EnvironmentPass {
 public:
  /// What a frame is drawn with.
  struct Frame {
    const Environment& around;
    const ResidentEnvironment& copy;
    const Buffer& scene;
    LightBindings light;
    int samples;
  };

  EnvironmentPass(Device& device, GpuWork& work) : device_(device), work_(work) {}

  Result<> update(ResidentEnvironment& copy, const Environment& around, Uploader& uploader);
  [[nodiscard]] const Texture& white() const { return *white_; }
  [[nodiscard]] LightBindings light_bindings(const ResidentEnvironment& copy,
                                             const Texture& sun_map, const Texture& lamp_map) const;
  /// Its depths alone, before the meshes that it may hide.
  Result<> draw_relief(Pass& pass, const Frame& frame);
  /// After that pass: its targets, with the relief and the sky filled in behind the meshes.
  Result<> fill_in(const Frame& frame, const Texture& colors, const Texture& depths,
                   Texture& filled);

 private:
  Result<> make_constants(Uploader& uploader);
  Result<> update_relief(ResidentEnvironment& copy, const Environment& around, Uploader& uploader);
  Device& device_;
  GpuWork& work_;
  std::unique_ptr<Texture> white_;
  std::unique_ptr<Texture> no_images_;
  std::unique_ptr<Texture> noise_;
  std::unique_ptr<Buffer> nothing_;  ///< bound where a frame has no buffer
  std::unique_ptr<Buffer> indices_;
  std::map<int, std::unique_ptr<Pipeline>> reliefs_;  ///< these two by samples a pixel
  std::map<int, std::unique_ptr<Pipeline>> backdrops_;
};

}  // namespace orrery::gpu
