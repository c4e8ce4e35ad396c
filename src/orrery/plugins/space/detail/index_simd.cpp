#include <orrery/plugins/space/detail/index_kernels.hpp>

#include <array>
#include <bit>
#include <cmath>
#include <cstring>

#include <orrery/plugins/space/detail/grid_layout.hpp>

// A run of cells holds few boxes, so wider vectors than AVX2's would be mostly empty.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3 | HWY_AVX3_DL)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "orrery/plugins/space/detail/index_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace orrery::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, SortedBoxes::padding>;
using FloatVector = hn::Vec<Floats>;
using OneFloat = hn::CappedTag<float, 1>;

static_assert(sizeof(Extent) == 4 * sizeof(float));

HWY_INLINE std::uint32_t lanes() { return static_cast<std::uint32_t>(hn::Lanes(Floats())); }

/// The same sum as `half + rounding_of(...)`.
template <class Tag, class Vector>
HWY_INLINE Vector widened(Tag floats, Vector center, Vector half, float wrapping_size) {
  const Vector reach = hn::Add(hn::Add(hn::Abs(center), half), hn::Set(floats, wrapping_size));
  return hn::Add(half, hn::Mul(reach, hn::Set(floats, index_rounding)));
}

template <class Tag>
HWY_INLINE void find_vector_of_cells(Tag floats, const BoxGrid& grid, Vec2 wrapping_size,
                                     const Extent* extents, std::uint32_t* cells) {
  using Vector = hn::Vec<Tag>;
  const hn::RebindToSigned<Tag> ints;
  Vector x;
  Vector y;
  Vector half_x;
  Vector half_y;
  hn::LoadInterleaved4(floats, reinterpret_cast<const float*>(extents), x, y, half_x, half_y);
  const auto fits = [&](Vector center, Vector half, int axis) HWY_ATTR {
    return hn::And(hn::Lt(hn::Add(hn::Abs(center), half), hn::Set(floats, Extent::farthest)),
                   hn::Le(widened(floats, center, half, wrapping_size[axis]),
                          hn::Set(floats, grid.most_half[axis])));
  };
  const auto taken = hn::And(fits(x, half_x, 0), fits(y, half_y, 1));
  const auto cell_along = [&](Vector center, int axis, int count) HWY_ATTR {
    const Vector laps =
        hn::Mul(hn::IfThenElseZero(taken, center), hn::Set(floats, grid.laps_per_metre[axis]));
    const Vector cell =
        hn::Mul(hn::Sub(laps, hn::Floor(laps)), hn::Set(floats, static_cast<float>(count)));
    return hn::Min(hn::ConvertTo(ints, cell), hn::Set(ints, count - 1));
  };
  const auto cell =
      hn::Or(hn::ShiftLeft<16>(cell_along(y, 1, grid.cells.y)), cell_along(x, 0, grid.cells.x));
  hn::StoreU(hn::IfThenElse(hn::RebindMask(ints, taken), cell, hn::Set(ints, -1)), ints,
             reinterpret_cast<std::int32_t*>(cells));
}

void find_cells_kernel(const BoxGrid& shared, Vec2 wrapping_size, const Extent* extents,
                       std::size_t count, std::uint32_t* cells) {
  const BoxGrid grid = shared;
  std::size_t i = 0;
  for (; i + lanes() <= count; i += lanes()) {
    find_vector_of_cells(Floats(), grid, wrapping_size, extents + i, cells + i);
  }
  for (; i < count; ++i) {
    find_vector_of_cells(OneFloat(), grid, wrapping_size, extents + i, cells + i);
  }
}

template <class Tag>
HWY_INLINE void fill_vector_of_slots(Tag floats, SortedBoxes& sorted, std::uint32_t slot,
                                     const Extent* extents, Vec2 wrapping_size) {
  hn::Vec<Tag> x;
  hn::Vec<Tag> y;
  hn::Vec<Tag> half_x;
  hn::Vec<Tag> half_y;
  hn::LoadInterleaved4(floats, reinterpret_cast<const float*>(extents), x, y, half_x, half_y);
  hn::StoreU(x, floats, &sorted.x[slot]);
  hn::StoreU(y, floats, &sorted.y[slot]);
  hn::StoreU(widened(floats, x, half_x, wrapping_size.x), floats, &sorted.half_x[slot]);
  hn::StoreU(widened(floats, y, half_y, wrapping_size.y), floats, &sorted.half_y[slot]);
}

void fill_slots_kernel(SortedBoxes& sorted, std::uint32_t begin, std::uint32_t end,
                       const Extent* extents, const std::uint32_t* cells, Vec2 wrapping_size) {
  std::array<Extent, 256> run;
  const std::uint32_t* items = sorted.items.data();
  std::uint32_t* sorted_cells = sorted.cells.data();
  for (std::uint32_t first = begin; first < end; first += run.size()) {
    const auto count = std::min<std::uint32_t>(run.size(), end - first);
    for (std::uint32_t i = 0; i < count; ++i) {
      run[i] = extents[items[first + i]];
      sorted_cells[first + i] = cells[items[first + i]];
    }
    std::uint32_t i = 0;
    for (; i + lanes() <= count; i += lanes()) {
      fill_vector_of_slots(Floats(), sorted, first + i, &run[i], wrapping_size);
    }
    for (; i < count; ++i) {
      fill_vector_of_slots(OneFloat(), sorted, first + i, &run[i], wrapping_size);
    }
  }
}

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

  /// A bit for each of a vector's worth of slots, from `slot` and before `end`, that meets the box.
  [[nodiscard]] HWY_INLINE std::uint32_t meeting(const Extent& box, std::uint32_t slot,
                                                 std::uint32_t end) const {
    const auto both = hn::And(near(xs_ + slot, half_xs_ + slot, box, 0),
                              near(ys_ + slot, half_ys_ + slot, box, 1));
    std::array<std::uint8_t, 8> bits;
    hn::StoreMaskBits(Floats(), both, bits.data());
    return bits[0] & ((1U << std::min(end - slot, lanes())) - 1);
  }

 private:
  [[nodiscard]] HWY_INLINE hn::Mask<Floats> near(const float* centers, const float* halves,
                                                 const Extent& box, int axis) const {
    const Floats floats;
    const FloatVector apart =
        hn::AbsDiff(hn::LoadU(floats, centers), hn::Set(floats, box.center[axis]));
    const FloatVector round_the_back = hn::Sub(hn::Set(floats, period_[axis]), apart);
    return hn::Le(hn::Min(apart, round_the_back),
                  hn::Add(hn::LoadU(floats, halves), hn::Set(floats, box.half[axis])));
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

/// Calls `scan(begin, end)` for the runs of slots near a region, until it returns false.
template <class Scan>
HWY_INLINE bool each_run(const SortedBoxes& sorted, const BoxGrid& grid, const Extent& region,
                         const Scan& scan) {
  const std::uint32_t columns = grid.cells.x;
  const std::uint32_t rows = grid.cells.y;
  const CellRun across = cells_near(grid, region, 0);
  const CellRun up = cells_near(grid, region, 1);
  const std::uint32_t past = across.first + across.count;
  for (std::uint32_t i = up.first; i < up.first + up.count; ++i) {
    const std::uint32_t* starts =
        &sorted.cell_starts[grid.first_cell + (i < rows ? i : i - rows) * columns];
    if (!scan(starts[across.first], starts[std::min(past, columns)])) return false;
    if (past > columns && !scan(starts[0], starts[past - columns])) return false;
  }
  return true;
}

void search_kernel(const SortedBoxes& sorted, const Extent& region,
                   FunctionRef<bool(std::uint32_t)> visit) {
  const Scanner scanner(sorted);
  const auto scan = [&](std::uint32_t begin, std::uint32_t end) HWY_ATTR {
    for (std::uint32_t slot = begin; slot < end; slot += lanes()) {
      for (std::uint32_t bits = scanner.meeting(region, slot, end); bits != 0; bits &= bits - 1) {
        if (!visit(sorted.items[slot + std::countr_zero(bits)])) return false;
      }
    }
    return true;
  };
  for (const BoxGrid& grid : sorted.grids) {
    if (!each_run(sorted, grid, region, scan)) return;
  }
}

/// A seeker, and a bit for each slot from `first` on that it meets.
struct Sighted {
  std::uint32_t seeker;
  std::uint32_t first;
  std::uint32_t bits;
};
constexpr std::size_t most_sighted = 256;

HWY_NOINLINE void hand_over(const SortedBoxes& sorted, std::span<const Sighted> sighted,
                            FunctionRef<void(std::span<const BoxPair>)> take) {
  std::array<BoxPair, most_sighted * SortedBoxes::padding> pairs;
  const std::uint32_t* items = sorted.items.data();
  std::size_t count = 0;
  for (auto [seeker, first, bits] : sighted) {
    do {
      pairs[count++] = {items[seeker], items[first + std::countr_zero(bits)]};
      bits &= bits - 1;
    } while (bits != 0);
  }
  take({pairs.data(), count});
}

/// Each box looks at the later slots of its cell, the next cell, the three cells above, and the
/// grids of larger boxes.
void pairs_kernel(const SortedBoxes& sorted, std::uint32_t begin, std::uint32_t end,
                  FunctionRef<void(std::span<const BoxPair>)> take) {
  const Scanner scanner(sorted);
  const std::uint32_t* cells = sorted.cells.data();
  std::array<Sighted, most_sighted> sighted;
  std::size_t count = 0;
  std::uint32_t seeker = begin;
  for (std::span<const BoxGrid> grids = sorted.grids; seeker < end; grids = grids.subspan(1)) {
    const std::uint32_t columns = grids[0].cells.x;
    const std::uint32_t rows = grids[0].cells.y;
    const std::uint32_t* starts = &sorted.cell_starts[grids[0].first_cell];
    for (const std::uint32_t stop = std::min(end, grids[0].end_slot); seeker < stop; ++seeker) {
      const Extent box = scanner.at(seeker);
      // Whether a run has a hit is a coin toss, so it is recorded without a branch.
      const auto scan = [&](std::uint32_t slot, std::uint32_t past) HWY_ATTR
          __attribute__((always_inline)) {
            do {
              const std::uint32_t bits = scanner.meeting(box, slot, past);
              sighted[count] = {seeker, slot, bits};
              count += bits != 0 ? 1 : 0;
              if (HWY_UNLIKELY(count == most_sighted)) {
                hand_over(sorted, sighted, take);
                count = 0;
              }
              slot += lanes();
            } while (HWY_UNLIKELY(slot < past));
            return true;
          };
      const std::uint32_t column = cells[seeker] & 0xffff;
      const std::uint32_t row = cells[seeker] >> 16;
      const std::uint32_t* here = starts + row * columns;
      const std::uint32_t* above = row + 1 < rows ? here + columns : starts;
      if (HWY_LIKELY(column > 0 && column + 1 < columns)) {
        scan(seeker + 1, here[column + 2]);
        if (rows > 1) scan(above[column - 1], above[column + 2]);
      } else {
        const std::uint32_t right = column + 1 < columns ? column + 1 : 0;
        const std::uint32_t left = column > 0 ? column - 1 : columns - 1;
        scan(seeker + 1, here[column + 1]);
        if (columns > 1) scan(here[right], here[right + 1]);
        const std::array near{column, left, right};
        for (std::size_t i = 0; rows > 1 && i < (columns > 1 ? 3 : 1); ++i) {
          scan(above[near[i]], above[near[i] + 1]);
        }
      }
      for (const BoxGrid& larger : grids.subspan(1)) each_run(sorted, larger, box, scan);
    }
  }
  hand_over(sorted, {sighted.data(), count}, take);
}

}  // namespace
}  // namespace orrery::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace orrery::detail {

HWY_EXPORT(find_cells_kernel);
HWY_EXPORT(fill_slots_kernel);
HWY_EXPORT(search_kernel);
HWY_EXPORT(pairs_kernel);

void find_cells(const BoxGrid& grid, Vec2 wrapping_size, std::span<const Extent> extents,
                std::uint32_t* cells) {
  HWY_DYNAMIC_DISPATCH(find_cells_kernel)
  (grid, wrapping_size, extents.data(), extents.size(), cells);
}

void fill_slots(SortedBoxes& sorted, std::uint32_t begin, std::uint32_t end, const Extent* extents,
                const std::uint32_t* cells, Vec2 wrapping_size) {
  HWY_DYNAMIC_DISPATCH(fill_slots_kernel)(sorted, begin, end, extents, cells, wrapping_size);
}

void BoxIndex::search(const Extent& region, FunctionRef<bool(std::uint32_t)> visit) const {
  const Extent wide{region.center, region.half + rounding_of(region, {})};
  if (!(wide.half.x >= 0 && wide.half.y >= 0)) return;
  HWY_DYNAMIC_DISPATCH(search_kernel)(sorted_, wide, visit);
}

void BoxIndex::pairs(std::uint32_t begin, std::uint32_t end,
                     FunctionRef<void(std::span<const BoxPair>)> take) const {
  HWY_DYNAMIC_DISPATCH(pairs_kernel)(sorted_, begin, end, take);
}

}  // namespace orrery::detail
#endif
