// A column: values of one type in pages, shared with snapshots until written.
//
// A page is "open" once this column holds it alone and has forgotten its hash. A write to an open
// page costs one test. Snapshots and fingerprints close every page.
#pragma once

#include <array>
#include <cstring>
#include <memory>
#include <vector>

#include <orrery/core/value.hpp>
#include <orrery/ecs/detail/page.hpp>

namespace orrery::detail {

/// A column as a snapshot holds it.
struct FrozenColumn {
  FrozenColumn(const Type& held, std::uint32_t rows) : type(held), size(rows) {}
  FrozenColumn(const FrozenColumn&) = delete;
  FrozenColumn& operator=(const FrozenColumn&) = delete;
  ~FrozenColumn();

  const Type& type;
  std::uint32_t size;
  std::vector<Page*> pages;
};
/// Null for an empty column.
using Frozen = std::shared_ptr<const FrozenColumn>;

class Column {
 public:
  explicit Column(const Type& type);
  Column(const Column&) = delete;
  Column& operator=(const Column&) = delete;
  ~Column() { clear(); }

  [[nodiscard]] const Type& type() const { return type_; }
  [[nodiscard]] std::uint32_t size() const { return size_; }
  /// Grows whenever the column may have been written.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  void touch() { ++revision_; }

  [[nodiscard]] bool is_shared(std::uint32_t page) const {
    return pages_[page]->holders.load(std::memory_order_acquire) > 1;
  }
  [[nodiscard]] const std::byte* read_page(std::uint32_t page) const {
    return at(origins_[page], page * page_rows, stride_);
  }
  /// Several threads may call this for different pages. It does not `touch`.
  std::byte* write_page(std::uint32_t page) {
    return at(open_origin(page), page * page_rows, stride_);
  }

  template <class T>
  [[nodiscard]] const T& read(std::uint32_t row) const {
    return *reinterpret_cast<const T*>(at(origins_[row / page_rows], row, sizeof(T)));
  }
  template <class T>
  T& write(std::uint32_t row) {
    touch();
    return *reinterpret_cast<T*>(at(open_origin(row / page_rows), row, sizeof(T)));
  }
  [[nodiscard]] ValueView view(std::uint32_t row) const {
    return {type_, at(origins_[row / page_rows], row, stride_)};
  }
  std::byte* write_bytes(std::uint32_t row) {
    touch();
    return at(open_origin(row / page_rows), row, stride_);
  }

  // Adding and removing rows does not `touch`: a table touches its column of entities for all.

  /// Adds a row of raw memory, in which the caller constructs a value.
  std::byte* append() { return append_with(stride_); }
  template <class T>
  void push(T value) {
    new (append_with(sizeof(T))) T(std::move(value));
  }
  /// Adds `count` rows of raw memory, which must not pass the end of a page.
  std::byte* append(std::uint32_t count);

  // Both fill the gap with the last row.
  void erase(std::uint32_t row) { remove<false>(row, *this); }
  void move_row_to(std::uint32_t row, Column& other) { remove<true>(row, other); }
  void clear();

  [[nodiscard]] Frozen freeze() const;
  void thaw(const Frozen& frozen);
  /// Appends the hash of each page, computing only those that have changed.
  void hash_pages(std::vector<std::uint64_t>& hashes) const;

 private:
  /// The address at which row 0 would be if the whole column lay as one page does. A row's address
  /// then needs no remainder, and the fewer instructions a look-up has, the more cache misses the
  /// processor overlaps.
  using Origin = std::uintptr_t;
  static constexpr Origin closed = 1;  ///< no origin is odd, since pages are aligned

  static std::byte* at(Origin origin, std::uint32_t row, std::size_t stride) {
    return reinterpret_cast<std::byte*>(origin + row * stride);
  }
  Origin open_origin(std::uint32_t page) {
    const Origin origin = open_origins_[page];
    if (origin != closed) [[likely]]
      return origin;
    return open(page);
  }

  std::byte* append_with(std::size_t stride) {
    const std::uint32_t row = size_;
    if (row == capacity_) [[unlikely]]
      grow(1);
    std::byte* room = at(open_origin(row / page_rows), row, stride);
    size_ = row + 1;
    return room;
  }

  /// The usual case: a small plain value, open pages, and no page to add or drop.
  template <std::size_t stride, bool moving>
  [[gnu::always_inline]] bool remove_quickly(std::uint32_t row, Column& other) {
    const std::uint32_t last = size_ - 1;
    const std::uint32_t end = other.size_;
    if (last % page_rows == 0 || (moving && end == other.capacity_)) return false;
    const Origin gap = open_origins_[row / page_rows];
    const Origin filler = open_origins_[last / page_rows];
    const Origin target = moving ? other.open_origins_[end / page_rows] : 0;
    if (((gap | filler | target) & closed) != 0) return false;
    std::array<std::byte, stride> value;
    std::memcpy(&value, at(filler, last, stride), stride);
    if constexpr (moving) {
      std::memcpy(at(target, end, stride), at(gap, row, stride), stride);
      other.size_ = end + 1;
    }
    std::memcpy(at(gap, row, stride), &value, stride);
    size_ = last;
    return true;
  }

  template <bool moving>
  [[gnu::always_inline]] void remove(std::uint32_t row, Column& other) {
    const std::size_t stride = plain_stride_;
    const bool done = stride == 8    ? remove_quickly<8, moving>(row, other)
                      : stride == 12 ? remove_quickly<12, moving>(row, other)
                      : stride == 4  ? remove_quickly<4, moving>(row, other)
                                     : stride == 16 && remove_quickly<16, moving>(row, other);
    if (!done) remove_any(row, moving ? &other : nullptr);
  }

  void remove_any(std::uint32_t row, Column* other);
  Origin open(std::uint32_t page);
  void put_page(std::uint32_t index, Page* page);
  void set_page_count(std::size_t count);
  void replace_page(std::uint32_t page, std::uint32_t capacity);
  void grow(std::uint32_t rows);
  void drop_pages_from(std::uint32_t first);
  void count_capacity();

  // One entry a page in each.
  std::vector<Origin> origins_;
  mutable std::vector<Origin> open_origins_;
  std::vector<Page*> pages_;  ///< may end with one empty page, kept against thrashing

  std::uint32_t size_ = 0;
  std::uint32_t capacity_ = 0;
  std::uint64_t revision_ = 0;
  std::size_t stride_;
  std::size_t plain_stride_;  ///< 0 unless the type is trivially copyable
  const Type& type_;
  mutable std::atomic<bool> changed_ = false;  ///< since `frozen_` was made
  mutable std::weak_ptr<const FrozenColumn> frozen_;
};

}  // namespace orrery::detail
