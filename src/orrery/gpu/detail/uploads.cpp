#include <orrery/gpu/detail/uploads.hpp>

#include <algorithm>
#include <array>

namespace orrery::gpu {
namespace {

/// As quad.glsl unpacks it.
using PackedRegion = std::array<std::uint32_t, 4>;

PackedRegion packed(const Atlas::Region& region, const Atlas::Sheet& sheet) {
  const auto halves = [](Int2 pair) {
    return static_cast<std::uint32_t>(pair.x) | static_cast<std::uint32_t>(pair.y) << 16;
  };
  return {halves(sheet.room.corner + region.area.corner), halves(region.area.size),
          halves({sheet.page, sheet.pages_across}), region.filter == Filter::smooth ? 1U : 0U};
}

}  // namespace

Result<> Uploader::upload(std::unique_ptr<Texture>& texture, std::span<const Mipmaps> layers,
                          TextureUsage usage) {
  const auto levels = static_cast<int>(layers[0].levels.size());
  ORRERY_TRY_ASSIGN(texture, device.make_texture({.usage = usage,
                                                  .size = layers[0].levels[0].size(),
                                                  .layers = static_cast<int>(layers.size()),
                                                  .levels = levels,
                                                  .srgb = layers[0].srgb}));
  for (int layer = 0; layer < std::ssize(layers); ++layer) {
    for (int level = 0; level < levels; ++level) {
      const Image& image = layers[layer].levels[level];
      ORRERY_TRY_ASSIGN(const auto pixels,
                        device.write(*texture, layer, level, {{}, image.size()}));
      std::ranges::copy(image.pixels(), pixels.begin());
      bytes += pixels.size_bytes();
    }
  }
  return {};
}

Result<std::span<std::byte>> Uploader::stage_bytes(std::unique_ptr<Buffer>& buffer,
                                                   std::size_t size, BufferUsage usage) {
  if (!buffer || buffer->size() < size) {
    const std::size_t ample =
        std::min(buffer ? size + size / 2 : size, device.limits().buffer_bytes);
    buffer.reset();
    ORRERY_TRY_ASSIGN(buffer, device.make_buffer(usage, std::max({size, ample, std::size_t{64}})));
  }
  if (size == 0) return std::span<std::byte>();
  bytes += size;
  return device.write(*buffer, size);
}

Result<> ResidentAtlas::update(const Atlas& atlas, Uploader& uploader) {
  outgrown_.reset();
  if (identity_ != atlas.identity()) {
    identity_ = atlas.identity();
    revision_ = 0;
    if (pages_ && pages_->description().layers != atlas.pages()) pages_.reset();
  }
  if (revision_ == atlas.revision()) return {};
  ORRERY_TRY(make_room(atlas.pages(), uploader.device));
  for (const Atlas::Sheet& sheet : atlas.sheets()) {
    if (sheet.revision > revision_) ORRERY_TRY(upload(sheet, uploader));
  }
  ORRERY_TRY_ASSIGN(const auto table,
                    uploader.stage<PackedRegion>(regions_, atlas.regions().size()));
  std::ranges::transform(atlas.regions(), table.begin(), [&](const Atlas::Region& region) {
    return packed(region, atlas.sheets()[region.sheet]);
  });
  revision_ = atlas.revision();
  return {};
}

Result<> ResidentAtlas::make_room(int pages, Device& device) {
  const int layers = pages_ ? pages_->description().layers : 0;
  if (pages <= layers) return {};
  const int ample = std::min(layers + layers / 2, device.limits().texture_layers);
  ORRERY_TRY_ASSIGN(auto larger, device.make_texture({.size = {Atlas::page_side, Atlas::page_side},
                                                      .layers = std::max(pages, ample)}));
  outgrown_ = std::exchange(pages_, std::move(larger));
  if (outgrown_) device.copy(*outgrown_, *pages_);
  return {};
}

Result<> ResidentAtlas::upload(const Atlas::Sheet& sheet, Uploader& uploader) {
  constexpr int side = Atlas::page_side;
  const Image& image = sheet.image;
  for (int top = 0; top < image.height(); top += side) {
    for (int left = 0; left < image.width(); left += side) {
      const int page = sheet.page + top / side * sheet.pages_across + left / side;
      const Int2 size{std::min(image.width() - left, side), std::min(image.height() - top, side)};
      ORRERY_TRY_ASSIGN(const auto pixels,
                        uploader.device.write(*pages_, page, 0, {sheet.room.corner, size}));
      for (int y = 0; y < size.y; ++y) {
        std::copy_n(&image.pixels()[(top + y) * image.width() + left], size.x, &pixels[y * size.x]);
      }
      uploader.bytes += pixels.size_bytes();
    }
  }
  return {};
}

void ResidentTiles::drop_dead() {
  std::erase_if(layers_, [](const auto& entry) { return entry.second.layer.expired(); });
}

Result<> ResidentTiles::update(const std::shared_ptr<const TileLayer::Contents>& layer,
                               Uploader& uploader) {
  if (layers_.contains(layer.get())) return {};
  std::unique_ptr<Buffer> buffer;
  ORRERY_TRY(uploader.upload<Quad>(buffer, layer->quads));
  layers_.emplace(layer.get(), Resident{layer, std::move(buffer)});
  return {};
}

}  // namespace orrery::gpu
