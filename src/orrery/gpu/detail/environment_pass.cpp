#include <orrery/gpu/detail/environment_pass.hpp>

#include <orrery/frame/detail/relief_maps.hpp>

#include <backdrop.comp.hpp>
#include <hard_backdrop.comp.hpp>
#include <relief.vert.hpp>

namespace orrery::gpu {
namespace {

static_assert(sizeof(shading::Outdoors) % 16 == 0 && sizeof(ReliefPatch) == 16);

constexpr Sampling clamped{MapEdge::clamp, MapEdge::clamp};

Result<> update_picture(ResidentEnvironment::Picture& copy, const SharedPicture& picture,
                        Uploader& uploader) {
  if (copy.source.is(picture)) return {};
  copy = {};
  if (picture) ORRERY_TRY(uploader.upload(copy.texture, {picture.get(), 1}));
  copy.source.set(picture);
  return {};
}

Result<> update_sky(ResidentEnvironment& copy, const Sky& sky, Uploader& uploader) {
  if (sky.stars && !copy.star_field.is(sky.stars)) {
    ORRERY_TRY(uploader.upload(copy.stars, sky.stars->entries()));
    copy.star_field.set(sky.stars);
  }
  ORRERY_TRY(update_picture(copy.vault, sky.vault, uploader));
  ORRERY_TRY(update_picture(copy.sun, sky.sun.face, uploader));
  return update_picture(copy.moon, sky.moon.face, uploader);
}

template <class Thing>
const Thing* either(const std::unique_ptr<Thing>& one, const std::unique_ptr<Thing>& otherwise) {
  return one ? one.get() : otherwise.get();
}

}  // namespace

Result<> EnvironmentPass::make_constants(Uploader& uploader) {
  if (indices_) return {};
  const std::array white{Mipmaps::of(Image({1, 1}, colors::white))};
  ORRERY_TRY(uploader.upload(white_, white));
  ORRERY_TRY(uploader.upload(no_images_, white, TextureUsage::sampled));
  ORRERY_TRY(uploader.upload<Vec4>(nothing_, std::array<Vec4, 1>{}));
  return uploader.upload(indices_, patch_indices(), BufferUsage::index);
}

Result<> EnvironmentPass::update_relief(ResidentEnvironment& copy, const Environment& around,
                                        Uploader& uploader) {
  const std::shared_ptr<const Relief>& relief = around.ground.relief;
  if (!copy.relief.is(relief)) {
    copy.relief = {};
    ORRERY_TRY(uploader.upload<float>(copy.heights, relief->land().heights));
    ORRERY_TRY(uploader.upload<std::uint32_t>(copy.squares, relief->maps().squares));
    ORRERY_TRY(uploader.upload<Vec4>(copy.records, relief->maps().records));
    ORRERY_TRY(uploader.upload(copy.surface, {&relief->maps().surface, 1}));
    copy.relief.set(relief);
  }
  const auto& images = relief->land().images;
  if (images && !images->layers().empty() && !copy.images.source.is(images)) {
    copy.images = {};
    ORRERY_TRY(uploader.upload(copy.images.texture, images->layers(), TextureUsage::sampled));
    copy.images.source.set(images);
  }
  if (around.shade().identity != copy.shade_identity) {
    ORRERY_TRY(uploader.upload<float>(copy.shade, around.shade().depths));
    copy.shade_identity = around.shade().identity;
  }
  return uploader.upload(copy.patches, around.patches());
}

Result<> EnvironmentPass::update(ResidentEnvironment& copy, const Environment& around,
                                 Uploader& uploader) {
  ORRERY_TRY(make_constants(uploader));
  if (around.is_seen() && !noise_) ORRERY_TRY(uploader.upload(noise_, {&shading_noise(), 1}));
  ORRERY_TRY(uploader.upload<shading::Outdoors>(copy.outdoors, {&around.outdoors(), 1},
                                                BufferUsage::uniform));
  ORRERY_TRY(uploader.upload(copy.movers, around.mover_words()));
  if (around.ground.relief) ORRERY_TRY(update_relief(copy, around, uploader));
  return around.sky ? update_sky(copy, *around.sky, uploader) : Result<>();
}

LightBindings EnvironmentPass::light_bindings(const ResidentEnvironment& copy,
                                              const Texture& sun_map,
                                              const Texture& lamp_map) const {
  constexpr Sampling comparing{MapEdge::clamp, MapEdge::clamp, true, true};
  return {copy.outdoors.get(),
          either(copy.heights, nothing_),
          either(copy.shade, nothing_),
          copy.movers.get(),
          SampledTexture{either(noise_, white_)},
          SampledTexture{&sun_map, comparing},
          SampledTexture{&lamp_map, comparing}};
}

Result<> EnvironmentPass::draw_relief(Pass& pass, const Frame& frame) {
  const std::size_t patches = frame.around.patches().size();
  if (patches == 0) return {};
  std::unique_ptr<Pipeline>& pipeline = reliefs_[frame.samples];
  if (!pipeline) {
    constexpr std::array types{BindingType::uniform_buffer, BindingType::uniform_buffer,
                               BindingType::storage_buffer, BindingType::storage_buffer};
    ORRERY_TRY_ASSIGN(pipeline, device_.make_pipeline({.vertex_shader = shaders::relief_vert,
                                                       .bindings = types,
                                                       .depth = DepthUse::test_and_write,
                                                       .color = ColorUse::keep,
                                                       .culling = Culling::back,
                                                       .samples = frame.samples}));
  }
  const ResidentEnvironment& copy = frame.copy;
  pass.set_pipeline(*pipeline);
  ORRERY_TRY(pass.set_bindings(std::array<Binding, 4>{&frame.scene, copy.outdoors.get(),
                                                      copy.heights.get(), copy.patches.get()}));
  pass.set_index_buffer(*indices_, IndexWidth::bits16);
  pass.draw_instances(0, patch_indices().size(), 0, patches);
  ++work_.draw_calls;
  work_.triangles += patch_indices().size() / 3 * patches;
  return {};
}

Result<> EnvironmentPass::fill_in(const Frame& frame, const Texture& colors, const Texture& depths,
                                  Texture& filled) {
  const ResidentEnvironment& copy = frame.copy;
  const LightBindings& light = frame.light;
  // In the order of backdrop.glsl.
  const std::array<Binding, 19> bindings{
      &frame.scene,
      light[0],
      light[1],
      light[2],
      light[3],
      light[4],
      light[5],
      light[6],
      either(copy.squares, nothing_),
      either(copy.records, nothing_),
      SampledTexture{either(copy.surface, white_), clamped},
      SampledTexture{either(copy.images.texture, no_images_)},
      either(copy.stars, nothing_),
      SampledTexture{either(copy.vault.texture, white_), {MapEdge::repeat, MapEdge::clamp}},
      SampledTexture{either(copy.sun.texture, white_), clamped},
      SampledTexture{either(copy.moon.texture, white_), clamped},
      &colors,
      &depths,
      &filled};
  std::unique_ptr<Pipeline>& pipeline = backdrops_[frame.samples];
  if (!pipeline) {
    constexpr std::array by_alternative{BindingType::storage_buffer, BindingType::texture,
                                        BindingType::sampled_texture};
    std::array<BindingType, bindings.size()> types{};
    std::ranges::transform(bindings, types.begin(),
                           [&](const Binding& one) { return by_alternative[one.index()]; });
    types[0] = types[1] = BindingType::uniform_buffer;
    types.back() = BindingType::written_texture;
    PipelineDescription description{.bindings = types, .compute_shader = shaders::backdrop_comp};
    if (frame.samples == 1) description.compute_shader = shaders::hard_backdrop_comp;
    ORRERY_TRY_ASSIGN(pipeline, device_.make_pipeline(description));
  }
  ORRERY_TRY(device_.compute(*pipeline, bindings, filled));
  device_.end_lap("device.backdrop");
  return {};
}

}  // namespace orrery::gpu
