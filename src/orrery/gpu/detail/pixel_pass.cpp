#include <orrery/gpu/detail/pixel_pass.hpp>

#include <algorithm>

#include <layer.vert.hpp>
#include <pixel_layer.frag.hpp>
#include <pixel_merge.comp.hpp>
#include <pixel_shade.comp.hpp>

namespace orrery::gpu {
namespace {

using Speck = PosedPainting::Speck;
static_assert(sizeof(Speck) == 16 && sizeof(shading::PlacedPart) == 16 &&
              sizeof(shading::PixelLamp) == 128);

constexpr std::uint32_t pixel_group = 64;  ///< invocations, as in the shaders
constexpr std::size_t pixel_planes = 4;

/// As in pixel_merge.comp.
struct SpeckRun {
  std::uint32_t first_group;
  std::uint32_t first_speck;
  std::uint32_t count;
  std::uint32_t first_part;
};

/// As in pixel_layer.frag.
struct PixelLaying {
  Vec4 to_frame;
  Int2 origin;
  Int2 slip;
  int zoom;
  int stride;
  int area;
};

}  // namespace

void ResidentSpecks::place(std::span<const PixelLayer* const> layers) {
  fresh_.clear();
  for (const PixelLayer* layer : layers) {
    for (const detail::PosedDraw& draw : layer->plan().draws) {
      Kept& kept = kept_[draw.painting.get()];
      if (!kept.painting.expired()) continue;
      kept = {draw.painting, static_cast<std::uint32_t>(used_)};
      used_ += draw.painting->specks.size();
      fresh_.push_back(draw.painting.get());
    }
  }
}

Result<> ResidentSpecks::update(std::span<const PixelLayer* const> layers, Uploader& uploader) {
  std::size_t start = used_;
  place(layers);
  if (!buffer_ || used_ * sizeof(Speck) > buffer_->size()) {
    kept_.clear();
    start = used_ = 0;
    place(layers);
    const std::size_t needed = used_ * sizeof(Speck);
    const std::size_t ample = std::max<std::size_t>(3 * needed, 4 << 20);
    buffer_.reset();
    ORRERY_TRY_ASSIGN(
        buffer_, uploader.device.make_buffer(
                     BufferUsage::storage,
                     std::max(needed, std::min(ample, uploader.device.limits().buffer_bytes))));
  }
  if (fresh_.empty()) return {};
  auto memory =
      uploader.device.write(*buffer_, (used_ - start) * sizeof(Speck), start * sizeof(Speck));
  if (!memory) buffer_.reset();
  ORRERY_TRY(memory);
  uploader.bytes += memory->size();
  auto next = memory->begin();
  for (const PosedPainting::Contents* painting : fresh_)
    next = std::ranges::copy(std::as_bytes(std::span(painting->specks)), next).out;
  return {};
}

Result<> PixelPass::Rows::update(std::span<const std::byte> wanted, std::size_t row_bytes,
                                 Uploader& uploader) {
  if (buffer && wanted.empty()) return {};
  if (!buffer || sent.size() != wanted.size()) {
    sent.clear();
    ORRERY_TRY(uploader.upload(buffer, wanted));
    sent.assign(wanted.begin(), wanted.end());
    return {};
  }
  const auto is_dirty = [&](std::size_t at) {
    return at < sent.size() &&
           std::memcmp(&sent[at], &wanted[at], std::min(row_bytes, sent.size() - at)) != 0;
  };
  for (std::size_t at = 0; at < sent.size(); at += row_bytes) {
    const std::size_t first = at;
    while (is_dirty(at)) at += row_bytes;
    if (at == first) continue;
    ORRERY_TRY_ASSIGN(const auto memory, uploader.device.write(*buffer, at - first, first));
    std::memcpy(memory.data(), &wanted[first], memory.size());
    std::memcpy(&sent[first], &wanted[first], memory.size());
    uploader.bytes += memory.size();
  }
  return {};
}

Result<> PixelPass::prepare(const DrawPlan& plan, Uploader& uploader) {
  layers_.clear();
  laid_ = 0;
  for (const Stretch& stretch : plan.stretches()) {
    if (stretch.pixels != nullptr) layers_.push_back(stretch.pixels);
  }
  if (layers_.empty()) return {};
  if (!grain_) ORRERY_TRY(uploader.upload(grain_, detail::pixel_grain()));
  ORRERY_TRY(specks_.update(layers_, uploader));
  slots_.resize(std::max(slots_.size(), layers_.size()));
  for (std::size_t i = 0; i < layers_.size(); ++i)
    ORRERY_TRY(prepare(*layers_[i], slots_[i], uploader));
  return {};
}

Result<> PixelPass::prepare(const PixelLayer& layer, Slot& slot, Uploader& uploader) {
  const detail::PixelPlan& plan = layer.plan();
  const DepthRaster& raster = layer.raster();
  const std::size_t row_bytes = raster.stride() * sizeof(Texel);
  ORRERY_TRY(slot.raster.update(std::as_bytes(raster.texels()), row_bytes, uploader));
  ORRERY_TRY(slot.veil.update(std::as_bytes(raster.veil()), row_bytes, uploader));
  ORRERY_TRY(uploader.upload(slot.setup, std::span(&plan.setup, 1), BufferUsage::uniform));
  ORRERY_TRY(uploader.upload<shading::PixelLamp>(slot.lamps, plan.lamps));
  ORRERY_TRY(uploader.upload<std::uint32_t>(slot.words, plan.words));
  ORRERY_TRY(uploader.upload<shading::PlacedPart>(slot.parts, plan.parts));

  // The first says how many follow.
  ORRERY_TRY_ASSIGN(const auto runs, uploader.stage<SpeckRun>(slot.draws, plan.draws.size() + 1));
  runs[0] = {.count = static_cast<std::uint32_t>(plan.draws.size())};
  slot.groups = 0;
  for (std::size_t i = 0; i < plan.draws.size(); ++i) {
    const detail::PosedDraw& draw = plan.draws[i];
    const auto count = static_cast<std::uint32_t>(draw.painting->specks.size());
    runs[i + 1] = {slot.groups, specks_.first_of(draw.painting), count, draw.first_part};
    slot.groups += (count + pixel_group - 1) / pixel_group;
  }
  const std::size_t bytes = pixel_planes * raster.texels().size() * sizeof(std::uint32_t);
  if (slot.planes && slot.planes->size() >= bytes) return {};
  slot.planes.reset();
  ORRERY_TRY_ASSIGN(slot.planes, device_.make_buffer(BufferUsage::storage, bytes));
  return {};
}

Result<> PixelPass::compute() {
  std::array<BindingType, 6> types{};
  types[0] = BindingType::uniform_buffer;
  constexpr std::uint32_t merging_steps = 4;
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    const Slot& slot = slots_[i];
    const std::array<Binding, 6> merging{slot.setup.get(),         slot.planes.get(),
                                         slot.raster.buffer.get(), &specks_.buffer(),
                                         slot.draws.get(),         slot.parts.get()};
    const std::array<Binding, 6> shading{slot.setup.get(),       slot.planes.get(),
                                         slot.veil.buffer.get(), grain_.get(),
                                         slot.words.get(),       slot.lamps.get()};
    const auto texels = static_cast<std::uint32_t>(layers_[i]->raster().texels().size());
    for (std::uint32_t step = 0; step < steps_.size(); ++step) {
      const bool merges = step < merging_steps;
      if (!steps_[step]) {
        PipelineDescription description{.bindings = types,
                                        .variant = step % merging_steps,
                                        .compute_shader = shaders::pixel_shade_comp};
        if (merges) description.compute_shader = shaders::pixel_merge_comp;
        ORRERY_TRY_ASSIGN(steps_[step], device_.make_pipeline(description));
      }
      const std::uint32_t groups =
          step == 1 || step == 2 ? slot.groups : (texels + pixel_group - 1) / pixel_group;
      if (groups > 0)
        ORRERY_TRY(device_.compute(*steps_[step], merges ? merging : shading, groups));
    }
  }
  if (!layers_.empty()) device_.end_lap("device.pixels");
  return {};
}

Result<> PixelPass::lay_next(Pass& pass, const Stretch& stretch) {
  const bool over_meshes = stretch.meshes != nullptr;
  std::unique_ptr<Pipeline>& laying = layings_[over_meshes ? 1 : 0];
  if (!laying) {
    constexpr std::array types{BindingType::storage_buffer};
    ORRERY_TRY_ASSIGN(
        laying, device_.make_pipeline(
                    {shaders::layer_vert, shaders::pixel_layer_frag, types, sizeof(PixelLaying),
                     over_meshes ? DepthUse::test_and_write : DepthUse::overwrite}));
  }
  const detail::PixelPlan& plan = stretch.pixels->plan();
  const PixelLaying constants{plan.to_frame,     stretch.origin,
                              plan.slip,         stretch.pixels->zoom(),
                              plan.setup.stride, plan.setup.stride * plan.setup.height};
  pass.set_pipeline(*laying);
  ORRERY_TRY(pass.set_bindings(std::array<Binding, 1>{slots_[laid_++].planes.get()}));
  pass.set_constants(std::as_bytes(std::span(&constants, 1)));
  pass.draw_indexed(3, 0);
  return {};
}

void PixelPass::forget_unused() {
  slots_.clear();
  specks_ = {};
}

}  // namespace orrery::gpu
