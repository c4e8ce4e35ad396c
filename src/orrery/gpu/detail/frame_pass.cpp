#include <orrery/gpu/detail/frame_pass.hpp>

#include <algorithm>
#include <array>

#include <quad.frag.hpp>
#include <quad.vert.hpp>

namespace orrery::gpu {
namespace {

// Quads are instances that the vertex shader fetches itself. One long run of indices serves them
// all, since a device's own instancing fills its lanes badly with four vertices an instance.
constexpr std::uint32_t quads_per_draw = 16384;
constexpr std::array<std::uint16_t, 6> quad_indices{0, 1, 2, 2, 1, 3};

constexpr std::array binding_types{BindingType::storage_buffer, BindingType::storage_buffer,
                                   BindingType::storage_buffer, BindingType::storage_buffer,
                                   BindingType::texture};

/// As in quad.vert.
struct BatchConstants {
  Mat4 to_pixels;
  Vec2 origin;
  Vec2 pixel_to_clip;
  std::uint32_t parameters = 0;  ///< where the list's begin
  Color tint = colors::white;
  float z = 0;
  std::int32_t palette = -1;  ///< none, for quads that are not tiles
  float scale = 0;            ///< the lens's, or 0 if it is flat
};

static_assert(Atlas::page_side == 1024 && Atlas::missing == 0 && subpixels == 256 &&
                  texel_bias == 1.0F / 1024 && flat_depth_range == 2048,
              "quad.glsl and quad.vert repeat these");

Vec4 premultiplied(Color color) {
  const auto unit = [](std::uint8_t channel) { return static_cast<float>(channel) / 255; };
  return Vec4{unit(color.r), unit(color.g), unit(color.b), 1} * unit(color.a);
}

}  // namespace

Result<Texture*> FramePass::record(const Frame& frame) {
  Uploader uploader{device_};
  tiles_.drop_dead();
  ORRERY_TRY(prepare_targets(frame.size()));
  ORRERY_TRY(prepare_indices(uploader));
  ORRERY_TRY(atlas_.update(frame.atlas(), uploader));
  const DrawPlan& plan = frame.plan();
  ORRERY_TRY(prepare(plan, uploader));
  ORRERY_TRY(meshes_.prepare(plan, uploader));
  ORRERY_TRY(pixels_.prepare(plan, uploader));
  work_ = {.uploaded_bytes = uploader.bytes};
  device_.end_lap("device.uploads");
  ORRERY_TRY(meshes_.draw());
  ORRERY_TRY(pixels_.compute());

  Pass& pass = device_.begin_pass({color_.get(), *depth_, premultiplied(frame.background())});
  pass.set_index_buffer(*indices_, IndexWidth::bits16);
  Result<> drawn;
  for (const Stretch& stretch : plan.stretches()) {
    if (drawn) drawn = draw(*plan.lists()[stretch.list], stretch, pass);
  }
  pass.end();
  device_.end_lap("device.quads");
  ORRERY_TRY(drawn);
  return color_.get();
}

void FramePass::forget_unused() {
  tiles_.drop_dead();
  meshes_.forget_unused();
  pixels_.forget_unused();
  std::erase_if(pipelines_, [](const auto& entry) { return entry.first.first != 0; });
}

Result<> FramePass::prepare_targets(Int2 size) {
  if (depth_ && depth_->description().size == size) return {};
  color_.reset();
  depth_.reset();
  ORRERY_TRY_ASSIGN(color_, device_.make_texture({TextureUsage::color_target, size}));
  ORRERY_TRY_ASSIGN(depth_, device_.make_texture({TextureUsage::depth_target, size}));
  return {};
}

Result<> FramePass::prepare_indices(Uploader& uploader) {
  if (indices_) return {};
  std::unique_ptr<Buffer> buffer;
  constexpr std::size_t count = quads_per_draw * quad_indices.size();
  ORRERY_TRY_ASSIGN(const auto indices,
                    uploader.stage<std::uint16_t>(buffer, count, BufferUsage::index));
  for (std::size_t i = 0; i < count; ++i) {
    indices[i] = i / quad_indices.size() * 4 + quad_indices[i % quad_indices.size()];
  }
  indices_ = std::move(buffer);
  return {};
}

Result<> FramePass::prepare(const DrawPlan& plan, Uploader& uploader) {
  starts_.clear();
  Start total;
  for (const DrawList* list : plan.lists()) {
    starts_.push_back(total);
    total.quad += list->size();
    total.palette += list->palettes().size();
    total.parameters += list->parameters().size();
  }
  ORRERY_TRY_ASSIGN(const auto quads, uploader.stage<Quad>(quads_, total.quad));
  ORRERY_TRY_ASSIGN(const auto palettes, uploader.stage<std::uint32_t>(palettes_, total.palette));
  ORRERY_TRY_ASSIGN(const auto parameters,
                    uploader.stage<ShaderParameters>(parameters_, total.parameters));
  for (std::size_t i = 0; i < starts_.size(); ++i) {
    const DrawList& list = *plan.lists()[i];
    list.copy_to(quads.subspan(starts_[i].quad));
    std::ranges::copy(list.palettes(), palettes.begin() + starts_[i].palette);
    std::ranges::copy(list.parameters(), parameters.begin() + starts_[i].parameters);
    for (const DrawBatch& batch : list.batches()) {
      if (batch.tiles) ORRERY_TRY(tiles_.update(batch.tiles->layer, uploader));
    }
  }
  return {};
}

Result<const Pipeline*> FramePass::pipeline(const Shader* shader, DepthUse depth) {
  std::unique_ptr<Pipeline>& made = pipelines_[{shader ? shader->identity() : 0, depth}];
  if (!made) {
    const std::span<const std::uint32_t> plain = shaders::quad_frag;
    ORRERY_TRY_ASSIGN(made,
                      device_.make_pipeline({shaders::quad_vert, shader ? shader->spirv() : plain,
                                             binding_types, sizeof(BatchConstants), depth}));
  }
  return made.get();
}

Result<> FramePass::draw(const DrawList& list, const Stretch& stretch, Pass& pass) {
  // Quads are sorted and may be translucent, so they test the depth and leave it as it is.
  const DepthUse depth =
      stretch.meshes != nullptr || stretch.pixels != nullptr ? DepthUse::test : DepthUse::ignore;
  const Start& start = starts_[stretch.list];
  pass.set_clip(stretch.clip);
  if (stretch.meshes != nullptr)
    ORRERY_TRY(meshes_.lay_next(pass, stretch.origin,
                                !stretch.batches.empty() || stretch.pixels != nullptr));
  if (stretch.pixels != nullptr) {
    ORRERY_TRY(pixels_.lay_next(pass, stretch));
    ++work_.draw_calls;
  }
  const Vec2 pixel_to_clip = Vec2{2, 2} / to_vec2(color_->description().size);
  const DrawBatch* previous = nullptr;
  for (const DrawBatch& batch : stretch.batches) {
    if (!previous || previous->shader != batch.shader) {
      ORRERY_TRY_ASSIGN(const Pipeline* wanted, pipeline(batch.shader, depth));
      pass.set_pipeline(*wanted);
    }
    if (const TileDraw* tiles = batch.tiles; !previous || previous->tiles != tiles) {
      const std::array<Binding, binding_types.size()> bindings{
          tiles ? &tiles_.quads(*tiles->layer) : quads_.get(), &atlas_.regions(), palettes_.get(),
          parameters_.get(), &atlas_.pages()};
      ORRERY_TRY(pass.set_bindings(bindings));
      const Lens& lens = tiles ? tiles->lens : list.lens();
      BatchConstants constants{lens.to_pixels, to_vec2(stretch.origin), pixel_to_clip,
                               start.parameters};
      if (!lens.flat) constants.scale = lens.scale;
      if (tiles) {
        constants.tint = tiles->tint;
        constants.z = tiles->z;
        constants.palette = static_cast<std::int32_t>(start.palette + tiles->palette);
      }
      pass.set_constants(std::as_bytes(std::span(&constants, 1)));
    }
    for (std::uint32_t done = 0; done < batch.count; done += quads_per_draw) {
      pass.draw_indexed(std::min(batch.count - done, quads_per_draw) * quad_indices.size(),
                        ((batch.tiles ? 0 : start.quad) + batch.first + done) * 4);
      ++work_.draw_calls;
    }
    work_.quads += batch.count;
    previous = &batch;
  }
  return {};
}

}  // namespace orrery::gpu
