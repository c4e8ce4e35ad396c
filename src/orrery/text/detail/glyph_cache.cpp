#include <orrery/text/detail/glyph_cache.hpp>

#include <algorithm>
#include <atomic>

namespace orrery::detail {
namespace {
std::atomic<std::uint32_t> glyph_caches_made = 0;
}

GlyphCache::GlyphCache() : identity_(++glyph_caches_made) {}

CachedGlyph GlyphCache::find(Atlas& atlas, const Typeface& face, std::uint32_t glyph, int em,
                             int shift) {
  const Key key{face.identity(), glyph, static_cast<std::uint32_t>(em),
                static_cast<std::uint32_t>(shift)};
  if (const auto found = entries_.find(key); found != entries_.end()) {
    const auto [pool, cell] = found->second;
    pool->cells.splice(pool->cells.begin(), pool->cells, cell);
    return cell->glyph;
  }

  int drawn_em = std::min(em, largest_em);
  GlyphPicture picture = face.picture(glyph, drawn_em, shift);
  const auto side = [&] { return std::max(picture.image.width(), picture.image.height()); };
  while (side() > pools_.back().side) {
    drawn_em = drawn_em * 3 / 4;
    picture = face.picture(glyph, drawn_em, shift);
  }
  Pool& pool = *std::ranges::lower_bound(pools_, side(), {}, &Pool::side);
  free_first_cell(pool, atlas);
  Cell& cell = pool.cells.front();
  cell.key = key;
  entries_[key] = {&pool, pool.cells.begin()};
  if (pool.side > 0) {
    const float scale = static_cast<float>(em) / static_cast<float>(drawn_em);
    cell.glyph = {cell.name, to_vec2(picture.corner) * scale,
                  to_vec2(picture.image.size()) * scale};
    atlas.add(cell.name, std::move(picture.image), Filter::smooth);
  }
  return cell.glyph;
}

void GlyphCache::free_first_cell(Pool& pool, Atlas& atlas) {
  if (pool.cells.size() == pool.capacity) {
    entries_.erase(pool.cells.back().key);
    pool.cells.splice(pool.cells.begin(), pool.cells, std::prev(pool.cells.end()));
    return;
  }
  pool.cells.push_front(
      {fmt::format("orrery.glyph.{}.{}.{}", identity_, pool.side, pool.cells.size())});
  // A smaller picture under the same name keeps this room.
  if (pool.side > 0) atlas.add(pool.cells.front().name, Image({pool.side, pool.side}));
}

}  // namespace orrery::detail
