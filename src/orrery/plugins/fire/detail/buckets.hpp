// Numbers filed by where in XY they are. Cells far apart may share a bucket.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include <orrery/core/vector.hpp>

namespace orrery::detail {

class Buckets {
 public:
  void reset(float cell) {
    per_metre_ = 1 / cell;
    heads_.assign(std::size_t{columns} * rows, -1);
    entries_.clear();
  }

  void add(const Rect& area, std::uint32_t number) {
    each_bucket(area, [&](std::size_t bucket) {
      entries_.push_back(
          {number, std::exchange(heads_[bucket], static_cast<int>(entries_.size()))});
    });
  }

  /// In an order that follows from the order of adding alone. A number comes once for each cell.
  template <class Visit>
  void search(const Rect& area, const Visit& visit) const {
    each_bucket(area, [&](std::size_t bucket) {
      for (int i = heads_[bucket]; i >= 0; i = entries_[i].next) visit(entries_[i].number);
    });
  }

 private:
  static constexpr int columns = 128;
  static constexpr int rows = 32;
  struct Entry {
    std::uint32_t number;
    int next;
  };

  template <class Visit>
  void each_bucket(const Rect& area, const Visit& visit) const {
    // The offset makes truncation round down.
    const auto cell = [&](float x) {
      return static_cast<int>(clamp_number(x * per_metre_, -1e5F, 1e5F) + 131'072);
    };
    const Int2 low{cell(area.min.x), cell(area.min.y)};
    const Int2 high{std::min(cell(area.max.x), low.x + columns - 1),
                    std::min(cell(area.max.y), low.y + rows - 1)};
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x)
        visit(static_cast<std::size_t>(y % rows) * columns + x % columns);
    }
  }

  float per_metre_ = 1;
  std::vector<int> heads_;
  std::vector<Entry> entries_;
};

}  // namespace orrery::detail
