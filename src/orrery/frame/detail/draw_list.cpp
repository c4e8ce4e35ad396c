#include <orrery/frame/detail/draw_list.hpp>

#include <algorithm>
#include <utility>

#include <orrery/core/jobs.hpp>
#include <orrery/core/result.hpp>

namespace orrery {

void DrawList::clear() {
  keys_.clear();
  interruptions_.clear();
  tile_draws_.clear();
  insets_.clear();
  palettes_.clear();
  shaders_.clear();
  parameters_.clear();
  order_ = {};
  batches_.clear();
}

std::uint32_t DrawList::add_slots(std::size_t count) {
  constexpr std::size_t most_slots = std::size_t{1} << 27;
  const std::size_t first = keys_.size();
  if (count > most_slots - first) stop("a Frame holds at most {} sprites and shapes.", most_slots);
  if (count == 1) {
    keys_.push_back(detail::no_key);
  } else {
    keys_.resize(first + count, detail::no_key);
  }
  if (quads_.size() < keys_.size()) quads_.resize(keys_.size());
  return static_cast<std::uint32_t>(first);
}

void DrawList::finish() {
  order_ = sort_.order(keys_);
  const auto rank = [](const Interruption& item) { return std::pair(item.key, item.slot); };
  const auto rank_of_slot = [&](std::uint32_t slot) { return std::pair(keys_[slot], slot); };
  std::ranges::sort(interruptions_, {}, rank);
  std::uint32_t done = 0;
  for (const Interruption& item : interruptions_) {
    const auto place = static_cast<std::uint32_t>(
        std::ranges::lower_bound(order_, rank(item), {}, rank_of_slot) - order_.begin());
    add_batch({done, place - done});
    done = place;
    if (item.kind == Interruption::Kind::layer) {
      add_tile_batches(tile_draws_[item.index]);
    } else if (item.kind == Interruption::Kind::inset) {
      batches_.push_back({.inset = &insets_[item.index]});
    } else {
      add_batch({done++, 1, nullptr, &shaders_[item.index]});
    }
  }
  add_batch({done, static_cast<std::uint32_t>(order_.size()) - done});
}

void DrawList::add_tile_batches(const TileDraw& draw) {
  for (const TileLayer::Chunk& group : draw.layer->groups) {
    if (!group.bounds.overlaps(draw.visible)) continue;
    for (const auto& chunk : std::span(draw.layer->chunks).subspan(group.first, group.count)) {
      if (chunk.bounds.overlaps(draw.visible)) add_batch({chunk.first, chunk.count, &draw});
    }
  }
}

void DrawList::add_batch(const DrawBatch& batch) {
  if (batch.count == 0) return;
  if (!batches_.empty()) {
    DrawBatch& last = batches_.back();
    if (last.inset == nullptr && last.tiles == batch.tiles && last.shader == batch.shader &&
        last.first + last.count == batch.first) {
      last.count += batch.count;
      return;
    }
  }
  batches_.push_back(batch);
}

void DrawList::copy_to(std::span<Quad> target) const {
  if (target.size() < size()) stop("copy_to: {} quads do not fit in {}.", size(), target.size());
  constexpr std::size_t piece = 8192;
  constexpr std::size_t look_ahead = 24;
  parallel_for((size() + piece - 1) / piece, [&](std::size_t index) {
    const auto slots = order_.subspan(index * piece, std::min(piece, size() - index * piece));
    const Quad* from = quads_.data();
    Quad* into = &target[index * piece];
    for (std::size_t i = 0; i < slots.size(); ++i) {
      if (i + look_ahead < slots.size()) {
        __builtin_prefetch(&from[slots[i + look_ahead]].top_left);
        __builtin_prefetch(&from[slots[i + look_ahead]].detail);
      }
      into[i] = from[slots[i]];
    }
  });
}

}  // namespace orrery
