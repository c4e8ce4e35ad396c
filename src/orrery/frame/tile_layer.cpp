#include <orrery/frame/tile_layer.hpp>

#include <algorithm>
#include <map>

#include <orrery/frame/detail/placing.hpp>

namespace orrery {
namespace {

constexpr std::uint32_t chunk_capacity = 32;

/// Adds the next item to the last chunk, unless that is full or the item lies far from it.
void extend_chunks(std::vector<TileLayer::Chunk>& chunks, const Rect& bounds) {
  if (chunks.empty()) {
    chunks.push_back({bounds, 0, 1});
    return;
  }
  TileLayer::Chunk& last = chunks.back();
  const Vec2 reach = bounds.size() * chunk_capacity;
  if (last.count < chunk_capacity && last.bounds.grown(reach).overlaps(bounds)) {
    last.bounds = last.bounds.joined(bounds);
    ++last.count;
  } else {
    chunks.push_back({bounds, last.first + last.count, 1});
  }
}

}  // namespace

TileLayer::TileLayer() : contents_(std::make_shared<Contents>()) {}

TileLayer::TileLayer(std::span<const Sprite> tiles, std::span<const TileAnimation> animations) {
  Contents contents;
  contents.quads.reserve(tiles.size());
  std::map<Name, std::uint32_t> entries;
  for (const Sprite& tile : tiles) {
    Quad quad = detail::corners_of(tile, 1).quad(0, tile.tint, 0);
    if (!detail::is_finite(quad)) continue;
    const auto [entry, is_new] = entries.try_emplace(tile.image, contents.palette.size());
    if (is_new) contents.palette.push_back({tile.image});
    quad.source = entry->second;
    contents.quads.push_back(quad);
    extend_chunks(contents.chunks, quad.bounds());
  }
  for (const TileAnimation& animation : animations) {
    const auto entry = entries.find(animation.image);
    if (entry != entries.end()) contents.palette[entry->second] = animation;
  }
  if (!contents.chunks.empty()) contents.bounds = contents.chunks.front().bounds;
  for (const Chunk& chunk : contents.chunks) {
    extend_chunks(contents.groups, chunk.bounds);
    contents.bounds = contents.bounds.joined(chunk.bounds);
  }
  contents_ = std::make_shared<Contents>(std::move(contents));
}

Name image_at(const TileAnimation& animation, std::int64_t milliseconds) {
  if (animation.steps.empty()) return animation.image;
  std::int64_t period = 0;
  for (const auto& step : animation.steps) period += std::max(step.milliseconds, 0);
  if (period == 0) return animation.steps.front().image;
  std::int64_t left = (milliseconds % period + period) % period;
  for (const auto& step : animation.steps) {
    left -= std::max(step.milliseconds, 0);
    if (left < 0) return step.image;
  }
  return animation.steps.back().image;
}

}  // namespace orrery
