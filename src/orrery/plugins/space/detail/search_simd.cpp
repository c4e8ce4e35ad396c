#include <orrery/plugins/space/detail/box_index.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include <orrery/plugins/space/detail/grid_layout.hpp>

// A run of cells holds few boxes, so wider vectors than AVX2's would be mostly empty.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3 | HWY_AVX3_DL)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "orrery/plugins/space/detail/search_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace orrery::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, SortedBoxes::padding>;
using FloatVector = hn::Vec<Floats>;

/// Slots tested at a time, whatever the vector width, so that pairs always come in the same order.
constexpr std::uint32_t stride = SortedBoxes::padding;

HWY_INLINE std::uint32_t lanes() { return static_cast<std::uint32_t>(hn::Lanes(Floats())); }

/// Tests one box against runs of slots.
class Scanner {
 public:
  HWY_INLINE explicit Scanner(const SortedBoxes& sorted)
      : xs_(sorted.x.data()),
        ys_(sorted.y.data()),
        half_xs_(sorted.half_x.data()),
        half_ys_(sorted.half_y.data()),
        period_(sorted.period) {}

  [[nodiscard]] HWY_INLINE Extent at(std::uint32_t slot) const {
    return {{xs_[slot], ys_[slot]}, {half_xs_[slot], half_ys_[slot]}};
  }

  /// A bit for each of a stride of slots, from `slot` and before `end`, that meets the box.
  template <bool round_the_back = true>
  [[nodiscard]] HWY_INLINE std::uint32_t meeting(const Extent& box, std::uint32_t slot,
                                                 std::uint32_t end) const {
    const std::uint32_t count = std::min(end - slot, stride);
    std::uint32_t all_bits = 0;
    std::uint32_t done = 0;
    do {
      const std::uint32_t at = slot + done;
      const auto both = hn::And(near<round_the_back>(xs_ + at, half_xs_ + at, box, 0),
                                near<round_the_back>(ys_ + at, half_ys_ + at, box, 1));
      std::array<std::uint8_t, 8> bits;
      hn::StoreMaskBits(Floats(), both, bits.data());
      all_bits |= std::uint32_t{bits[0]} << done;
      done += lanes();
    } while (lanes() < stride && done < count);
    return all_bits & ((1U << count) - 1);
  }

 private:
  template <bool round_the_back>
  [[nodiscard]] HWY_INLINE hn::Mask<Floats> near(const float* centers, const float* halves,
                                                 const Extent& box, int axis) const {
    const Floats floats;
    FloatVector apart = hn::AbsDiff(hn::LoadU(floats, centers), hn::Set(floats, box.center[axis]));
    if (round_the_back) apart = hn::Min(apart, hn::Sub(hn::Set(floats, period_[axis]), apart));
    return hn::Le(apart, hn::Add(hn::LoadU(floats, halves), hn::Set(floats, box.half[axis])));
  }

  const float* xs_;
  const float* ys_;
  const float* half_xs_;
  const float* half_ys_;
  Vec2 period_;
};

/// The cells along one axis in which a box that meets a region may be: `count` from `first`, going
/// round at the end.
struct CellRun {
  std::uint32_t first;
  std::uint32_t count;
};

HWY_INLINE CellRun cells_near(const BoxGrid& grid, const Extent& region, int axis) {
  const auto cells = static_cast<std::uint32_t>(axis == 0 ? grid.cells.x : grid.cells.y);
  const float laps_per_metre = grid.laps_per_metre[axis];
  const float reach = (region.half[axis] + grid.most_half[axis]) * laps_per_metre + 0x1p-21F;
  if (cells == 1 || !(reach < 0.5F)) return {0, cells};
  const float laps = region.center[axis] * laps_per_metre - reach;
  const float low = (laps - std::floor(laps)) * static_cast<float>(cells);
  const auto first = std::min(static_cast<std::uint32_t>(low), cells - 1);
  const auto last = static_cast<std::uint32_t>(low + 2 * reach * static_cast<float>(cells));
  return {first, std::min(last - first + 1, cells)};
}

struct CellBlock {
  CellRun across;
  CellRun up;
};

HWY_INLINE CellBlock cells_near(const BoxGrid& grid, const Extent& region) {
  return {cells_near(grid, region, 0), cells_near(grid, region, 1)};
}

/// Calls `scan(begin, end)` for the runs of slots in those cells, until it returns false.
template <class Scan>
HWY_INLINE bool each_run(const SortedBoxes& sorted, const BoxGrid& grid, const CellBlock& block,
                         const Scan& scan) {
  const std::uint32_t columns = grid.cells.x;
  const std::uint32_t rows = grid.cells.y;
  const auto [across, up] = block;
  const std::uint32_t past = across.first + across.count;
  for (std::uint32_t i = up.first; i < up.first + up.count; ++i) {
    const std::uint32_t* starts =
        &sorted.cell_starts[grid.first_cell + (i < rows ? i : i - rows) * columns];
    if (!scan(starts[across.first], starts[std::min(past, columns)])) return false;
    if (past > columns && !scan(starts[0], starts[past - columns])) return false;
  }
  return true;
}

/// Against rounding. False if nothing can meet it.
HWY_INLINE bool widen(Extent& region) {
  region.half += rounding_of(region, {});
  return region.half.x >= 0 && region.half.y >= 0;
}

void search_kernel(const SortedBoxes& sorted, Extent region,
                   FunctionRef<bool(std::uint32_t)> visit) {
  if (!widen(region)) return;
  const Scanner scanner(sorted);
  const auto scan = [&](std::uint32_t begin, std::uint32_t end) HWY_ATTR {
    for (std::uint32_t slot = begin; slot < end; slot += stride) {
      for (std::uint32_t bits = scanner.meeting(region, slot, end); bits != 0; bits &= bits - 1) {
        if (!visit(sorted.items[slot + std::countr_zero(bits)])) return false;
      }
    }
    return true;
  };
  for (const BoxGrid& grid : sorted.grids) {
    if (!each_run(sorted, grid, cells_near(grid, region), scan)) return;
  }
}

void search_all_kernel(const SortedBoxes& sorted, std::span<const Extent> regions,
                       BoxIndex::Findings& found) {
  const Scanner scanner(sorted);
  const std::uint32_t* items = sorted.items.data();
  found.starts.resize(regions.size() + 1);
  std::uint32_t count = 0;
  for (std::size_t i = 0; i < regions.size(); ++i) {
    Extent region = regions[i];
    const auto scan = [&](std::uint32_t begin, std::uint32_t end) HWY_ATTR {
      if (HWY_UNLIKELY(found.items.size() < count + (end - begin)))
        found.items.resize(2 * std::size_t{count + (end - begin)} + 256);
      std::uint32_t* room = found.items.data();
      for (std::uint32_t slot = begin; slot < end; slot += stride) {
        for (std::uint32_t bits = scanner.meeting(region, slot, end); bits != 0; bits &= bits - 1)
          room[count++] = items[slot + std::countr_zero(bits)];
      }
      return true;
    };
    if (widen(region)) {
      for (const BoxGrid& grid : sorted.grids)
        each_run(sorted, grid, cells_near(grid, region), scan);
    }
    found.starts[i + 1] = count;
  }
}

void not_within_kernel(const SortedBoxes& sorted, const Rect& region, std::uint32_t begin,
                       std::uint32_t end, FunctionRef<void(std::uint32_t)> visit) {
  const Floats floats;
  const auto pokes_out = [&](const float* centers, const float* halves, int axis) HWY_ATTR {
    const FloatVector center = hn::LoadU(floats, centers);
    const FloatVector half = hn::LoadU(floats, halves);
    return hn::Or(hn::Le(hn::Sub(center, half), hn::Set(floats, region.min[axis])),
                  hn::Ge(hn::Add(center, half), hn::Set(floats, region.max[axis])));
  };
  for (std::uint32_t slot = begin; slot < end; slot += lanes()) {
    std::array<std::uint8_t, 8> outside;
    hn::StoreMaskBits(floats,
                      hn::Or(pokes_out(&sorted.x[slot], &sorted.half_x[slot], 0),
                             pokes_out(&sorted.y[slot], &sorted.half_y[slot], 1)),
                      outside.data());
    std::uint32_t bits = outside[0] & ((1U << std::min(end - slot, lanes())) - 1);
    for (; bits != 0; bits &= bits - 1) visit(sorted.items[slot + std::countr_zero(bits)]);
  }
}

/// Collects pairs, and hands them over a few hundred at a time.
class PairList {
 public:
  explicit PairList(FunctionRef<bool(std::span<const BoxPair>)> take) : take_(take) {}

  HWY_INLINE void add(std::uint32_t seeker, std::uint32_t other) {
    pairs_[count_++] = {seeker, other};
    if (HWY_UNLIKELY(count_ == pairs_.size())) flush();
  }
  HWY_INLINE void add_run(const Scanner& scanner, std::uint32_t seeker, std::uint32_t begin,
                          std::uint32_t end) {
    const Extent box = scanner.at(seeker);
    for (std::uint32_t slot = begin; slot < end && seeker != sated_; slot += stride) {
      for (std::uint32_t bits = scanner.meeting(box, slot, end); bits != 0; bits &= bits - 1) {
        add(seeker, slot + std::countr_zero(bits));
      }
    }
  }
  HWY_NOINLINE void flush() {
    if (count_ > 0 && !take_({pairs_.data(), count_})) sated_ = pairs_[count_ - 1].seeker;
    count_ = 0;
  }

 private:
  FunctionRef<bool(std::span<const BoxPair>)> take_;
  std::array<BoxPair, 256> pairs_;
  std::size_t count_ = 0;
  std::uint32_t sated_ = 0xffffffff;
};

/// A box looks at the later slots of its own cell, at the next cell, and at the three cells above.
HWY_NOINLINE void seek_in_own_grid(const SortedBoxes& sorted, const BoxGrid& grid,
                                   std::uint32_t seeker, PairList& pairs) {
  const Scanner scanner(sorted);
  const std::uint32_t columns = grid.cells.x;
  const std::uint32_t rows = grid.cells.y;
  const std::uint32_t column = sorted.cells[seeker] & 0xffff;
  const std::uint32_t row = sorted.cells[seeker] >> 16;
  const std::uint32_t* here = &sorted.cell_starts[grid.first_cell + row * columns];
  const std::uint32_t* above = row + 1 < rows ? here + columns : here - row * columns;
  const std::uint32_t right = column + 1 < columns ? column + 1 : 0;
  const std::uint32_t left = column > 0 ? column - 1 : columns - 1;
  const bool adjoins_right = right != 0;
  const bool adjoins_left = column != 0;
  pairs.add_run(scanner, seeker, seeker + 1, here[(adjoins_right ? right : column) + 1]);
  if (columns > 1 && !adjoins_right) pairs.add_run(scanner, seeker, here[0], here[1]);
  if (rows == 1) return;
  pairs.add_run(scanner, seeker, above[adjoins_left ? left : column],
                above[(adjoins_right ? right : column) + 1]);
  if (columns > 1 && !adjoins_left) pairs.add_run(scanner, seeker, above[left], above[left + 1]);
  if (columns > 1 && !adjoins_right) pairs.add_run(scanner, seeker, above[0], above[1]);
}

constexpr std::uint32_t seekers_at_once = 64;

/// The same for many. Most have just two runs of one stride each. Whether those hold a hit is a
/// coin toss, so they are all tested before anything branches on the result.
template <bool wraps>
HWY_NOINLINE void seek_many_in_own_grid(const SortedBoxes& sorted, const BoxGrid& grid,
                                        std::uint32_t first, std::uint32_t count, PairList& pairs) {
  const Scanner scanner(sorted);
  const std::uint32_t* cells = &sorted.cells[first];
  const std::uint32_t* starts = &sorted.cell_starts[grid.first_cell];
  const std::uint32_t columns = grid.cells.x;
  // The top row and the outer columns have neighbours round the back of the grid.
  const std::uint32_t top_row = (grid.cells.y - 1) << 16;
  const std::uint32_t inner_columns = columns > 2 ? columns - 2 : 0;

  std::array<std::uint32_t, seekers_at_once> hits;
  std::array<std::uint32_t, seekers_at_once> firsts_above;
  std::uint64_t with_hits = 0;
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::uint32_t seeker = first + i;
    const std::uint32_t column = cells[i] & 0xffff;
    if (HWY_LIKELY(column - 1 < inner_columns && cells[i] < top_row)) {
      const std::uint32_t* here = starts + ((cells[i] >> 16) * columns + column);
      const std::uint32_t end = here[2];
      const std::uint32_t begin_above = here[columns - 1];
      const std::uint32_t end_above = here[columns + 2];
      if (HWY_LIKELY(end - (seeker + 1) <= stride && end_above - begin_above <= stride)) {
        const Extent box = scanner.at(seeker);
        hits[i] = scanner.meeting<wraps>(box, seeker + 1, end) |
                  scanner.meeting<wraps>(box, begin_above, end_above) << stride;
        firsts_above[i] = begin_above;
        with_hits |= std::uint64_t{hits[i] != 0} << i;
        continue;
      }
    }
    seek_in_own_grid(sorted, grid, seeker, pairs);
  }

  for (; with_hits != 0; with_hits &= with_hits - 1) {
    const auto i = static_cast<std::uint32_t>(std::countr_zero(with_hits));
    const std::array bases{first + i + 1, firsts_above[i] - stride};
    for (std::uint32_t bits = hits[i]; bits != 0; bits &= bits - 1) {
      const auto bit = static_cast<std::uint32_t>(std::countr_zero(bits));
      pairs.add(first + i, bases[bit / stride] + bit);
    }
  }
}

void pairs_kernel(const SortedBoxes& sorted, std::uint32_t begin, std::uint32_t end,
                  FunctionRef<bool(std::span<const BoxPair>)> take) {
  const Scanner scanner(sorted);
  const bool wraps = std::isfinite(sorted.period.x) || std::isfinite(sorted.period.y);
  const auto seek_many = wraps ? seek_many_in_own_grid<true> : seek_many_in_own_grid<false>;
  PairList pairs(take);
  for (std::span<const BoxGrid> grids = sorted.grids; begin < end; grids = grids.subspan(1)) {
    const std::uint32_t past = std::clamp(grids[0].end_slot, begin, end);
    for (std::uint32_t first = begin; first < past; first += seekers_at_once) {
      seek_many(sorted, grids[0], first, std::min(seekers_at_once, past - first), pairs);
    }
    for (std::uint32_t seeker = begin; grids.size() > 1 && seeker < past; ++seeker) {
      for (const BoxGrid& larger : grids.subspan(1)) {
        each_run(sorted, larger, cells_near(larger, scanner.at(seeker)),
                 [&](std::uint32_t from, std::uint32_t to) HWY_ATTR {
                   pairs.add_run(scanner, seeker, from, to);
                   return true;
                 });
      }
    }
    begin = past;
  }
  pairs.flush();
}

}  // namespace
}  // namespace orrery::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace orrery::detail {

HWY_EXPORT(search_kernel);
HWY_EXPORT(search_all_kernel);
HWY_EXPORT(not_within_kernel);
HWY_EXPORT(pairs_kernel);

void BoxIndex::search(const Extent& region, FunctionRef<bool(std::uint32_t)> visit) const {
  HWY_DYNAMIC_DISPATCH(search_kernel)(sorted_, region, visit);
}

void BoxIndex::search_all(std::span<const Extent> regions, Findings& found) const {
  HWY_DYNAMIC_DISPATCH(search_all_kernel)(sorted_, regions, found);
}

void BoxIndex::each_not_within(const Rect& region, std::uint32_t begin, std::uint32_t end,
                               FunctionRef<void(std::uint32_t)> visit) const {
  HWY_DYNAMIC_DISPATCH(not_within_kernel)(sorted_, region, begin, end, visit);
}

void BoxIndex::pairs(std::uint32_t begin, std::uint32_t end,
                     FunctionRef<bool(std::span<const BoxPair>)> take) const {
  HWY_DYNAMIC_DISPATCH(pairs_kernel)(sorted_, begin, end, take);
}

}  // namespace orrery::detail
#endif
