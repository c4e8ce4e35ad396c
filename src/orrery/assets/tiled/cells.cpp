#include <orrery/assets/tiled/cells.hpp>

#include <algorithm>
#include <limits>

namespace orrery::tiled {
namespace {

// Shifts and masks round towards minus infinity, which negative cells need and division does not.
static_assert(Cells::block_side == 1 << 4);
std::pair<int, int> block_of(Int2 cell) { return {cell.y >> 4, cell.x >> 4}; }
int place_in_block(Int2 cell) { return (cell.y & 15) * Cells::block_side + (cell.x & 15); }

}  // namespace

CellRange CellRange::joined(const CellRange& other) const {
  if (empty()) return other;
  if (other.empty()) return *this;
  return {{std::min(min.x, other.min.x), std::min(min.y, other.min.y)},
          {std::max(max.x, other.max.x), std::max(max.y, other.max.y)}};
}

Gid Cells::at(Int2 cell) const {
  const auto block = blocks_.find(block_of(cell));
  return block == blocks_.end() ? Gid{} : block->second[place_in_block(cell)];
}

void Cells::set(Int2 cell, Gid gid) {
  if (gid || at(cell)) blocks_[block_of(cell)][place_in_block(cell)] = gid;
}

void Cells::each(FunctionRef<void(Int2, Gid)> visit) const {
  for (auto first = blocks_.begin(); first != blocks_.end();) {
    const int band = first->first.first;
    const auto last = blocks_.upper_bound({band, std::numeric_limits<int>::max()});
    for (int y = 0; y < block_side; ++y) {
      for (auto block = first; block != last; ++block) {
        const int left = block->first.second * block_side;
        for (int x = 0; x < block_side; ++x) {
          const Gid gid = block->second[y * block_side + x];
          if (gid) visit({left + x, band * block_side + y}, gid);
        }
      }
    }
    first = last;
  }
}

CellRange Cells::extent() const {
  CellRange range;
  for (const auto& [key, block] : blocks_) {
    const Int2 corner{key.second * block_side, key.first * block_side};
    range = range.joined({corner, corner + Int2{block_side, block_side}});
  }
  return range;
}

}  // namespace orrery::tiled
