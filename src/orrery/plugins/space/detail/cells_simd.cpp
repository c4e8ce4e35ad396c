#include <orrery/plugins/space/detail/index_kernels.hpp>

#include <array>

#include <orrery/plugins/space/detail/grid_layout.hpp>

#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3 | HWY_AVX3_DL)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "orrery/plugins/space/detail/cells_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace orrery::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, SortedBoxes::padding>;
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

}  // namespace
}  // namespace orrery::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace orrery::detail {

HWY_EXPORT(find_cells_kernel);
HWY_EXPORT(fill_slots_kernel);

void find_cells(const BoxGrid& grid, Vec2 wrapping_size, std::span<const Extent> extents,
                std::uint32_t* cells) {
  HWY_DYNAMIC_DISPATCH(find_cells_kernel)
  (grid, wrapping_size, extents.data(), extents.size(), cells);
}

void fill_slots(SortedBoxes& sorted, std::uint32_t begin, std::uint32_t end, const Extent* extents,
                const std::uint32_t* cells, Vec2 wrapping_size) {
  HWY_DYNAMIC_DISPATCH(fill_slots_kernel)(sorted, begin, end, extents, cells, wrapping_size);
}

}  // namespace orrery::detail
#endif
