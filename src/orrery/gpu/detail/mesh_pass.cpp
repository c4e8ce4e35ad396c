#include <orrery/gpu/detail/mesh_pass.hpp>

#include <algorithm>
#include <array>

#include <filled_layer.frag.hpp>
#include <hard_layer.frag.hpp>
#include <layer.frag.hpp>
#include <layer.vert.hpp>
#include <mesh.frag.hpp>
#include <mesh.vert.hpp>
#include <shadow.frag.hpp>
#include <shadow.vert.hpp>

namespace orrery::gpu {
namespace {

/// As in mesh.glsl. The bits below these say which maps a surface has.
namespace trait {
constexpr std::uint32_t maps = (1 << MeshSurface::map_count) - 1;
constexpr std::uint32_t masked = 32;
constexpr std::uint32_t blends = 64;
constexpr std::uint32_t unlit = 128;
constexpr std::uint32_t mirrored = 256;
constexpr std::uint32_t rigged = 512;
constexpr std::uint32_t for_shadows = 1024;
constexpr std::uint32_t unshadowed = 2048;
constexpr std::uint32_t outside = 4096;
}  // namespace trait

struct SurfaceConstants {
  Vec4 color;
  Vec3 glow;
  float cutoff = 0;
  float metallic = 0;
  float roughness = 0;
  float normal_scale = 0;
  float occlusion = 0;
  std::uint32_t traits = 0;
  std::uint32_t rest = 0;
  std::uint32_t first_weight = 0;
  std::uint32_t first_instance = 0;
  std::uint32_t copies = 1;
  std::int32_t face = 0;
};

struct LayerConstants {
  Int2 origin;
  float slack = mesh_depth_slack;
};

static_assert(shadow_side == 2048 && most_lamps == 64 && copy_shift == 16 &&
                  lamp_face_side == 512 && sizeof(MeshShading) == 240 + 64 * 32 + 24 * 64,
              "scene.glsl repeats these");

constexpr std::size_t first_map_binding = 6;
constexpr std::size_t first_light_binding = first_map_binding + MeshSurface::map_count;
constexpr auto mesh_bindings = [] {
  std::array<BindingType, first_light_binding + light_binding_types.size()> types{};
  types.fill(BindingType::sampled_texture);
  std::fill_n(types.begin(), first_map_binding, BindingType::storage_buffer);
  types[0] = BindingType::uniform_buffer;
  std::ranges::copy(light_binding_types, types.begin() + first_light_binding);
  return types;
}();
/// The shadow map cannot be bound while it is drawn.
constexpr std::size_t shadow_binding_count = first_map_binding + 1;

SurfaceConstants constants_of(const ReadyMesh& mesh, const MeshBatch& batch, bool for_shadows) {
  const MeshSurface& surface = mesh.mesh.parts[batch.part].surface;
  std::uint32_t traits = (surface.alpha == AlphaMode::mask ? trait::masked : 0) |
                         (surface.alpha == AlphaMode::blend ? trait::blends : 0) |
                         (surface.unlit || batch.lit == Lit::glowing ? trait::unlit : 0) |
                         (batch.lit == Lit::unshadowed ? trait::unshadowed : 0) |
                         (batch.mirrored ? trait::mirrored : 0) |
                         (mesh.has_rig() ? trait::rigged : 0) |
                         (for_shadows ? trait::for_shadows : 0);
  for (std::size_t i = 0; i < MeshSurface::map_count; ++i)
    traits |= surface.maps[i].image >= 0 ? 1 << i : 0;
  return {to_linear(surface.color),
          surface.glow,
          surface.cutoff,
          surface.metallic,
          surface.roughness,
          surface.normal_scale,
          surface.occlusion,
          traits,
          batch.rest,
          static_cast<std::uint32_t>(mesh.mesh.rig.joints.size() * joint_numbers),
          batch.first};
}

}  // namespace

Result<> MeshPass::prepare(const DrawPlan& plan, Uploader& uploader) {
  meshes_.drop_dead();
  laid_ = 0;
  std::size_t count = 0;
  for (const Stretch& stretch : plan.stretches()) {
    if (stretch.meshes == nullptr) continue;
    if (count == layers_.size()) layers_.emplace_back();
    layers_[count].list = stretch.meshes;
    ORRERY_TRY(prepare(layers_[count++], uploader));
  }
  layers_.resize(count);
  return {};
}

Result<> MeshPass::prepare(Layer& layer, Uploader& uploader) {
  const MeshList& list = *layer.list;
  const MeshShading& shading = list.view().shading;
  const Int2 size{static_cast<int>(shading.size.x), static_cast<int>(shading.size.y)};
  if (!layer.depths || layer.depths->description().size != size ||
      layer.depths->description().samples != list.view().samples) {
    layer.depths.reset();
    TextureDescription target{
        .usage = TextureUsage::color_target, .size = size, .samples = list.view().samples};
    ORRERY_TRY_ASSIGN(layer.colors, device_.make_texture(target));
    target.usage = TextureUsage::depth_target;
    ORRERY_TRY_ASSIGN(layer.depths, device_.make_texture(target));
  }
  if (list.environment().is_seen() && (!layer.filled || layer.filled->description().size != size)) {
    ORRERY_TRY_ASSIGN(layer.filled, device_.make_texture({TextureUsage::computed, size}));
  }
  ORRERY_TRY(uploader.upload<MeshShading>(layer.shading, {&shading, 1}, BufferUsage::uniform));
  ORRERY_TRY(uploader.upload(layer.poses, list.poses()));
  ORRERY_TRY_ASSIGN(const auto instances,
                    uploader.stage<MeshInstance>(layer.instances, list.size()));
  list.copy_to(instances);
  const auto update = [&](std::span<const MeshBatch> batches) -> Result<> {
    for (const MeshBatch& batch : batches)
      ORRERY_TRY(meshes_.update(list.shelf().all()[batch.mesh], uploader));
    return {};
  };
  ORRERY_TRY(update(list.batches()));
  ORRERY_TRY(update(list.casters()));
  for (std::size_t face = 0; face < shading.shadowing_lamps * lamp_faces; ++face)
    ORRERY_TRY(update(list.casters_on(face)));
  return environment_.update(layer.environment, list.environment(), uploader);
}

Result<const Pipeline*> MeshPass::pipeline(std::uint32_t traits, Culling culling, bool blended,
                                           int samples) {
  const bool for_shadows = (traits & trait::for_shadows) != 0;
  const std::uint32_t possible =
      (traits & (trait::masked | trait::for_shadows | trait::rigged | trait::outside)) |
      (blended ? trait::blends : 0) |
      ((traits & trait::maps) != 0 && !for_shadows ? trait::maps : 0);
  std::unique_ptr<Pipeline>& made = pipelines_[{possible, culling, blended, samples}];
  if (made) return made.get();
  PipelineDescription description{.vertex_shader = shaders::mesh_vert,
                                  .fragment_shader = shaders::mesh_frag,
                                  .bindings = mesh_bindings,
                                  .constant_bytes = sizeof(SurfaceConstants),
                                  .depth = blended ? DepthUse::test : DepthUse::test_and_write,
                                  .color = blended ? ColorUse::blend : ColorUse::replace,
                                  .culling = culling,
                                  .samples = samples,
                                  .variant = possible};
  if (for_shadows) {
    description.bindings = description.bindings.first(shadow_binding_count);
    description.color = ColorUse::none;
    description.fragment_shader = shaders::shadow_frag;
  }
  if (for_shadows && (traits & trait::masked) == 0) {
    description.vertex_shader = shaders::shadow_vert;
    description.fragment_shader = {};
  }
  ORRERY_TRY_ASSIGN(made, device_.make_pipeline(description));
  return made.get();
}

Result<> MeshPass::bind(Pass& pass, const Layer& layer, const MeshBatch& batch, int target) {
  const bool for_shadows = target != picture;
  const ReadyMesh& mesh = *layer.list->shelf().all()[batch.mesh];
  const ResidentMeshes::Copy& copy = meshes_[mesh];
  const MeshSurface& surface = mesh.mesh.parts[batch.part].surface;
  SurfaceConstants constants = constants_of(mesh, batch, for_shadows);
  constants.copies = copy.parts[batch.part].copies;
  constants.face = target;
  if (!for_shadows && layer.list->environment().affects_meshes())
    constants.traits |= trait::outside;
  const Culling culling = for_shadows || surface.two_sided ? Culling::none
                          : batch.mirrored                 ? Culling::front
                                                           : Culling::back;
  ORRERY_TRY_ASSIGN(const Pipeline* wanted, pipeline(constants.traits, culling, batch.blended,
                                                     for_shadows ? 1 : layer.list->view().samples));
  pass.set_pipeline(*wanted);
  std::array<Binding, mesh_bindings.size()> bindings{layer.shading.get(),   layer.instances.get(),
                                                     layer.poses.get(),     copy.vertices.get(),
                                                     copy.influences.get(), copy.morphs.get()};
  for (std::size_t i = 0; i < MeshSurface::map_count; ++i) {
    const SurfaceMap& map = surface.maps[i];
    bindings[first_map_binding + i] =
        SampledTexture{map.image < 0 ? &environment_.white() : copy.textures[map.image].get(),
                       {map.across, map.down, map.smooth}};
  }
  if (!for_shadows)
    std::ranges::copy(light_bindings(layer), bindings.begin() + first_light_binding);
  pass.set_constants(std::as_bytes(std::span(&constants, 1)));
  pass.set_index_buffer(*copy.indices, IndexWidth::bits32);
  return pass.set_bindings(
      std::span(bindings).first(for_shadows ? shadow_binding_count : bindings.size()));
}

LightBindings MeshPass::light_bindings(const Layer& layer) const {
  // A map is bound even where nothing reads it.
  return environment_.light_bindings(layer.environment, *layer.sun.depths,
                                     layer.lamps.stamp ? *layer.lamps.depths : *layer.sun.depths);
}

Result<> MeshPass::draw(Pass& pass, const Layer& layer, std::span<const MeshBatch> batches,
                        int target) {
  for (const MeshBatch& batch : batches) {
    ORRERY_TRY(bind(pass, layer, batch, target));
    const ReadyMesh& mesh = *layer.list->shelf().all()[batch.mesh];
    const MeshPart& part = mesh.mesh.parts[batch.part];
    const auto [shaded, welded, copies] = meshes_[mesh].parts[batch.part];
    const std::uint32_t first =
        target != picture && part.surface.alpha != AlphaMode::mask ? welded : shaded;
    const std::uint32_t packs = batch.count / copies;
    const std::uint32_t rest = batch.count % copies;
    if (packs > 0) pass.draw_instances(first, part.count * copies, 0, packs);
    if (rest > 0) pass.draw_instances(first, part.count * rest, packs, 1);
    work_.draw_calls += packs > 0 && rest > 0 ? 2 : 1;
    work_.triangles += std::size_t{part.count} / 3 * batch.count;
  }
  return {};
}

Result<> MeshPass::refresh_shadows(Layer& layer) {
  const MeshList& list = *layer.list;
  const auto redraw = [&](ShadowMap& map, Int2 size, std::uint64_t stamp,
                          const auto& fill) -> Result<> {
    if (map.stamp == stamp) return {};
    if (!map.depths) {
      ORRERY_TRY_ASSIGN(map.depths, device_.make_texture({TextureUsage::depth_target, size}));
    }
    Pass& pass = device_.begin_pass({.depth = *map.depths, .read_later = true});
    Result<> drawn = fill(pass);
    pass.end();
    device_.end_lap("device.shadows");
    map.stamp = drawn ? std::optional(stamp) : std::nullopt;
    return drawn;
  };
  ORRERY_TRY(redraw(layer.sun, {shadow_side, shadow_side},
                    list.casters().empty() ? 0 : list.sun_stamp(),
                    [&](Pass& pass) { return draw(pass, layer, list.casters(), sun); }));
  const int faces = static_cast<int>(list.view().shading.shadowing_lamps * lamp_faces);
  if (faces == 0) return {};
  constexpr int side = lamp_face_side;
  constexpr int across = lamp_faces;
  return redraw(layer.lamps, {across * side, most_shadowing_lamps * side}, list.lamp_stamp(),
                [&](Pass& pass) -> Result<> {
                  for (int face = 0; face < faces; ++face) {
                    pass.set_clip({{face % across * side, face / across * side}, {side, side}});
                    ORRERY_TRY(draw(pass, layer, list.casters_on(face), face));
                  }
                  return {};
                });
}

Result<> MeshPass::draw(const Layer& layer) {
  const MeshList& list = *layer.list;
  const EnvironmentPass::Frame around{list.environment(), layer.environment, *layer.shading,
                                      light_bindings(layer), list.view().samples};
  Pass& pass =
      device_.begin_pass({.color = layer.colors.get(), .depth = *layer.depths, .read_later = true});
  Result<> drawn = environment_.draw_relief(pass, around);
  if (drawn) drawn = draw(pass, layer, list.batches(), picture);
  pass.end();
  device_.end_lap("device.meshes");
  if (!drawn || !list.environment().is_seen()) return drawn;
  return environment_.fill_in(around, *layer.colors, *layer.depths, *layer.filled);
}

Result<> MeshPass::draw() {
  for (Layer& layer : layers_) {
    ORRERY_TRY(refresh_shadows(layer));
    ORRERY_TRY(draw(layer));
  }
  return {};
}

Result<> MeshPass::lay_next(Pass& pass, Int2 origin, bool with_depths) {
  const Layer& layer = layers_[laid_++];
  const bool filled = layer.list->environment().is_seen();
  const std::array<Binding, 2> bindings{(filled ? layer.filled : layer.colors).get(),
                                        layer.depths.get()};
  const LayerConstants constants{origin};
  const int samples = layer.list->view().samples;
  std::unique_ptr<Pipeline>& laying = layings_[{samples, with_depths, filled}];
  if (!laying) {
    constexpr std::array two_textures{BindingType::texture, BindingType::texture};
    PipelineDescription description{shaders::layer_vert, shaders::layer_frag, two_textures,
                                    sizeof(LayerConstants),
                                    with_depths ? DepthUse::overwrite : DepthUse::ignore};
    if (filled) description.fragment_shader = shaders::filled_layer_frag;
    if (samples == 1) description.fragment_shader = shaders::hard_layer_frag;
    description.variant = with_depths ? 1 : 0;
    ORRERY_TRY_ASSIGN(laying, device_.make_pipeline(description));
  }
  pass.set_pipeline(*laying);
  ORRERY_TRY(pass.set_bindings(bindings));
  pass.set_constants(std::as_bytes(std::span(&constants, 1)));
  pass.draw_indexed(3, 0);
  ++work_.draw_calls;
  return {};
}

}  // namespace orrery::gpu
