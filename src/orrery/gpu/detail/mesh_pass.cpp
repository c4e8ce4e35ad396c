#include <orrery/gpu/detail/mesh_pass.hpp>

#include <algorithm>
#include <array>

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
constexpr std::uint32_t maps = (1 << Surface::map_count) - 1;
constexpr std::uint32_t masked = 32;
constexpr std::uint32_t blends = 64;
constexpr std::uint32_t unlit = 128;
constexpr std::uint32_t mirrored = 256;
constexpr std::uint32_t rigged = 512;
constexpr std::uint32_t for_shadows = 1024;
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
};

struct LayerConstants {
  Int2 origin;
  float slack = mesh_depth_slack;
};

static_assert(shadow_side == 2048 && most_lamps == 64 && copy_shift == 16 &&
                  sizeof(MeshShading) == 240 + 64 * 32,
              "mesh.glsl repeats these");

constexpr std::size_t first_map_binding = 6;
constexpr auto mesh_bindings = [] {
  std::array<BindingType, first_map_binding + Surface::map_count + 1> types{};
  types.fill(BindingType::sampled_texture);
  std::fill_n(types.begin(), first_map_binding, BindingType::storage_buffer);
  types[0] = BindingType::uniform_buffer;
  return types;
}();
/// The shadow map cannot be bound while it is drawn.
constexpr std::size_t shadow_binding_count = first_map_binding + 1;

SurfaceConstants constants_of(const ReadyMesh& mesh, const MeshBatch& batch, bool for_shadows) {
  const Surface& surface = mesh.mesh.parts[batch.part].surface;
  std::uint32_t traits =
      (surface.alpha == AlphaMode::mask ? trait::masked : 0) |
      (surface.alpha == AlphaMode::blend ? trait::blends : 0) | (surface.unlit ? trait::unlit : 0) |
      (batch.mirrored ? trait::mirrored : 0) | (mesh.has_rig() ? trait::rigged : 0) |
      (for_shadows ? trait::for_shadows : 0);
  for (std::size_t i = 0; i < Surface::map_count; ++i)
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
  if (count == 0 || shadows_) return {};
  ORRERY_TRY(upload_picture(white_, {{Image({1, 1}, colors::white)}}, uploader));
  ORRERY_TRY_ASSIGN(shadows_,
                    device_.make_texture({TextureUsage::depth_target, {shadow_side, shadow_side}}));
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
  ORRERY_TRY(uploader.upload<MeshShading>(layer.shading, {&shading, 1}, BufferUsage::uniform));
  ORRERY_TRY(uploader.upload(layer.poses, list.poses()));
  ORRERY_TRY_ASSIGN(const auto instances,
                    uploader.stage<MeshInstance>(layer.instances, list.size()));
  list.copy_to(instances);
  for (const auto batches : {list.batches(), list.casters()}) {
    for (const MeshBatch& batch : batches)
      ORRERY_TRY(meshes_.update(list.shelf().all()[batch.mesh], uploader));
  }
  return {};
}

Result<const Pipeline*> MeshPass::pipeline(std::uint32_t traits, Culling culling, bool blended,
                                           int samples) {
  const bool for_shadows = (traits & trait::for_shadows) != 0;
  const std::uint32_t possible = (traits & (trait::masked | trait::for_shadows | trait::rigged)) |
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

Result<> MeshPass::bind(Pass& pass, const Layer& layer, const MeshBatch& batch, bool for_shadows) {
  const ReadyMesh& mesh = *layer.list->shelf().all()[batch.mesh];
  const ResidentMeshes::Copy& copy = meshes_[mesh];
  const Surface& surface = mesh.mesh.parts[batch.part].surface;
  SurfaceConstants constants = constants_of(mesh, batch, for_shadows);
  constants.copies = copy.parts[batch.part].copies;
  const Culling culling = for_shadows || surface.two_sided ? Culling::none
                          : batch.mirrored                 ? Culling::front
                                                           : Culling::back;
  ORRERY_TRY_ASSIGN(const Pipeline* wanted, pipeline(constants.traits, culling, batch.blended,
                                                     for_shadows ? 1 : layer.list->view().samples));
  pass.set_pipeline(*wanted);
  std::array<Binding, mesh_bindings.size()> bindings{layer.shading.get(),   layer.instances.get(),
                                                     layer.poses.get(),     copy.vertices.get(),
                                                     copy.influences.get(), copy.morphs.get()};
  for (std::size_t i = 0; i < Surface::map_count; ++i) {
    const SurfaceMap& map = surface.maps[i];
    bindings[first_map_binding + i] =
        SampledTexture{map.image < 0 ? white_.get() : copy.textures[map.image].get(),
                       {map.across, map.down, map.smooth}};
  }
  bindings.back() = SampledTexture{shadows_.get(), {MapEdge::clamp, MapEdge::clamp, true, true}};
  pass.set_constants(std::as_bytes(std::span(&constants, 1)));
  pass.set_index_buffer(*copy.indices, IndexWidth::bits32);
  return pass.set_bindings(
      std::span(bindings).first(for_shadows ? shadow_binding_count : bindings.size()));
}

Result<> MeshPass::draw(const Layer& layer, bool for_shadows) {
  const MeshList& list = *layer.list;
  Pass& pass = device_.begin_pass({.color = for_shadows ? nullptr : layer.colors.get(),
                                   .depth = for_shadows ? *shadows_ : *layer.depths,
                                   .read_later = true});
  Result<> bound;
  for (const MeshBatch& batch : for_shadows ? list.casters() : list.batches()) {
    if (bound = bind(pass, layer, batch, for_shadows); !bound) break;
    const ReadyMesh& mesh = *list.shelf().all()[batch.mesh];
    const MeshPart& part = mesh.mesh.parts[batch.part];
    const auto [shaded, welded, copies] = meshes_[mesh].parts[batch.part];
    const std::uint32_t first =
        for_shadows && part.surface.alpha != AlphaMode::mask ? welded : shaded;
    const std::uint32_t packs = batch.count / copies;
    const std::uint32_t rest = batch.count % copies;
    if (packs > 0) pass.draw_instances(first, part.count * copies, 0, packs);
    if (rest > 0) pass.draw_instances(first, part.count * rest, packs, 1);
    work_.draw_calls += packs > 0 && rest > 0 ? 2 : 1;
    work_.triangles += std::size_t{part.count} / 3 * batch.count;
  }
  pass.end();
  device_.end_lap(for_shadows ? "device.shadows" : "device.meshes");
  return bound;
}

Result<> MeshPass::draw() {
  for (const Layer& layer : layers_) {
    // The map is bound even where nothing reads it.
    if (!std::exchange(shadows_readable_, true) || layer.list->view().has_shadows())
      ORRERY_TRY(draw(layer, true));
    ORRERY_TRY(draw(layer, false));
  }
  return {};
}

Result<> MeshPass::lay_next(Pass& pass, Int2 origin, bool with_depths) {
  const Layer& layer = layers_[laid_++];
  const std::array<Binding, 2> bindings{layer.colors.get(), layer.depths.get()};
  const LayerConstants constants{origin};
  const int samples = layer.list->view().samples;
  std::unique_ptr<Pipeline>& laying = layings_[{samples, with_depths}];
  if (!laying) {
    constexpr std::array two_textures{BindingType::texture, BindingType::texture};
    PipelineDescription description{shaders::layer_vert, shaders::layer_frag, two_textures,
                                    sizeof(LayerConstants),
                                    with_depths ? DepthUse::overwrite : DepthUse::ignore};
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
