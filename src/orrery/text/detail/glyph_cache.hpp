// The glyphs that an Atlas holds. An atlas never frees room, so they live in a fixed number of
// square cells of a few sizes, and a new glyph takes the cell that has gone unused the longest.
#pragma once

#include <array>
#include <list>
#include <map>
#include <string>

#include <orrery/frame/atlas.hpp>
#include <orrery/text/detail/typeface.hpp>

namespace orrery::detail {

struct CachedGlyph {
  Name sprite;  ///< empty if there is nothing to draw
  Vec2 corner;  ///< in pixels from the origin, with Y down
  Vec2 size;
};

class GlyphCache {
 public:
  /// Larger text is drawn from pictures of this size.
  static constexpr int largest_em = 224;

  GlyphCache();
  /// `shift` is as in `Typeface::picture`. It must be the same atlas each time.
  CachedGlyph find(Atlas& atlas, const Typeface& face, std::uint32_t glyph, int em, int shift);

 private:
  using Key = std::array<std::uint32_t, 4>;
  struct Cell {
    std::string name;
    Key key{};
    CachedGlyph glyph;
  };
  struct Pool {
    int side = 0;  ///< 0 for glyphs with no picture
    std::size_t capacity = 0;
    std::list<Cell> cells;  ///< the latest used first
  };
  struct Entry {
    Pool* pool = nullptr;
    std::list<Cell>::iterator cell;
  };

  void free_first_cell(Pool& pool, Atlas& atlas);

  std::array<Pool, 6> pools_{{{0, 256}, {16, 4096}, {32, 2048}, {64, 768}, {128, 192}, {256, 64}}};
  std::map<Key, Entry> entries_;
  std::uint32_t identity_;
};

}  // namespace orrery::detail
