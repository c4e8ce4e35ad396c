// The device's copies of what a Frame refers to, brought up to date with as little as will do.
#pragma once

#include <cstring>
#include <map>

#include <orrery/frame/atlas.hpp>
#include <orrery/frame/tile_layer.hpp>
#include <orrery/gpu/detail/device.hpp>

namespace orrery::gpu {

/// Writes to a device, and counts the bytes.
struct Uploader {
  Device& device;
  std::size_t bytes = 0;

  /// Memory for `buffer`'s new contents. The buffer is made or enlarged if need be, and exists
  /// afterwards even for no items, so that it can be bound.
  template <class Item>
  Result<std::span<Item>> stage(std::unique_ptr<Buffer>& buffer, std::size_t count,
                                BufferUsage usage = BufferUsage::storage) {
    ORRERY_TRY_ASSIGN(const auto memory, stage_bytes(buffer, count * sizeof(Item), usage));
    return std::span(reinterpret_cast<Item*>(memory.data()), count);
  }
  template <class Item>
  Result<> upload(std::unique_ptr<Buffer>& buffer, std::span<const Item> items,
                  BufferUsage usage = BufferUsage::storage) {
    ORRERY_TRY_ASSIGN(const auto memory, stage<Item>(buffer, items.size(), usage));
    if (!items.empty()) std::memcpy(memory.data(), items.data(), items.size_bytes());
    return {};
  }
  /// Makes a texture of all their levels. They are alike in size.
  Result<> upload(std::unique_ptr<Texture>& texture, std::span<const Mipmaps> layers,
                  TextureUsage usage = TextureUsage::picture);
  Result<std::span<std::byte>> stage_bytes(std::unique_ptr<Buffer>& buffer, std::size_t size,
                                           BufferUsage usage);
};

class ResidentAtlas {
 public:
  Result<> update(const Atlas& atlas, Uploader& uploader);
  [[nodiscard]] const Texture& pages() const { return *pages_; }
  [[nodiscard]] const Buffer& regions() const { return *regions_; }

 private:
  Result<> make_room(int pages, Device& device);
  Result<> upload(const Atlas::Sheet& sheet, Uploader& uploader);

  std::unique_ptr<Texture> pages_;
  std::unique_ptr<Texture> outgrown_;  ///< kept for the round that copies from it
  std::unique_ptr<Buffer> regions_;
  std::uint64_t identity_ = 0;
  std::uint64_t revision_ = 0;
};

/// A layer stays on the device for as long as a copy of it lives.
class ResidentTiles {
 public:
  void drop_dead();
  Result<> update(const std::shared_ptr<const TileLayer::Contents>& layer, Uploader& uploader);
  [[nodiscard]] const Buffer& quads(const TileLayer::Contents& layer) const {
    return *layers_.at(&layer).quads;
  }

 private:
  struct Resident {
    std::weak_ptr<const TileLayer::Contents> layer;
    std::unique_ptr<Buffer> quads;
  };
  std::map<const TileLayer::Contents*, Resident> layers_;
};

}  // namespace orrery::gpu
