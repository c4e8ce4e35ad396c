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

/// The rows that taking one out involves, worked out once for all the columns of a table.
struct Removal {
  /// From `size` rows, and perhaps to the end of `other_size` rows.
  Removal(std::uint32_t row, std::uint32_t size)
      : gap(row), last(size - 1), usual(last % page_rows != 0) {}
  Removal(std::uint32_t row, std::uint32_t size, std::uint32_t other_size) : Removal(row, size) {
    end = other_size;
    // A column is full only at a power of two or a whole number of pages.
    usual = usual && (end & (end - 1)) != 0 && end % page_rows != 0;
  }

  std::uint32_t gap;
  std::uint32_t last;
  std::uint32_t end = 0;
  bool usual;  ///< no page comes or goes
};

class Column {
 public:
  /// The address at which row 0 would be if the whole column lay as one page does. A row's address
  /// then needs no remainder, and the fewer instructions a look-up has, the more cache misses the
  /// processor overlaps.
  using Origin = std::uintptr_t;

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
    return write_untouched<T>(row);
  }
  template <class T>
  [[gnu::always_inline]] T& write_untouched(std::uint32_t row) {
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
  [[gnu::always_inline]] void push(T value) {
    new (append_with(sizeof(T))) T(std::move(value));
  }
  /// Adds `count` rows of raw memory, which must not pass the end of a page.
  std::byte* append(std::uint32_t count);

  /// The pages of a removal's rows. They hold until this column or the other changes.
  struct RemovalPages {
    Origin gap;
    Origin last;
    Origin end;
  };
  [[nodiscard]] RemovalPages pages_of(const Removal& rows) const {
    return {open_origins_[rows.gap / page_rows], open_origins_[rows.last / page_rows], 0};
  }
  /// The removal must be usual, or else the other column may lack the page.
  [[nodiscard]] RemovalPages pages_of(const Removal& rows, const Column& other) const {
    RemovalPages pages = pages_of(rows);
    pages.end = other.open_origins_[rows.end / page_rows];
    return pages;
  }

  // These fill the gap with the last row. Those that are given pages need a usual removal.
  [[gnu::always_inline]] void erase(const Removal& rows, const RemovalPages& pages) {
    remove<false>(rows, pages, *this);
  }
  [[gnu::always_inline]] void move_to(Column& other, const Removal& rows,
                                      const RemovalPages& pages) {
    remove<true>(rows, pages, other);
  }
  /// Moves the row to the end of `other`, or with null destroys it.
  void remove_any(std::uint32_t row, Column* other);
  void clear();

  [[nodiscard]] Frozen freeze() const;
  void thaw(const Frozen& frozen);
  /// Appends the hash of each page, computing only those that have changed.
  void hash_pages(std::vector<std::uint64_t>& hashes) const;

 private:
  static constexpr Origin closed = 1;  ///< no origin is odd, since pages are aligned

  static std::byte* at(Origin origin, std::uint32_t row, std::size_t stride) {
    return reinterpret_cast<std::byte*>(origin + row * stride);
  }
  [[gnu::always_inline]] Origin open_origin(std::uint32_t page) {
    const Origin origin = open_origins_[page];
    if (origin != closed) [[likely]]
      return origin;
    return open(page);
  }

  [[gnu::always_inline]] std::byte* append_with(std::size_t stride) {
    const std::uint32_t row = size_;
    if (row == capacity_) [[unlikely]]
      grow(1);
    std::byte* room = at(open_origin(row / page_rows), row, stride);
    size_ = row + 1;
    return room;
  }

  template <std::size_t stride, bool moving>
  [[gnu::always_inline]] void copy_rows(const Removal& rows, Origin gap, Origin last, Origin end) {
    std::array<std::byte, stride> filler;
    std::memcpy(&filler, at(last, rows.last, stride), stride);
    if (moving) std::memcpy(at(end, rows.end, stride), at(gap, rows.gap, stride), stride);
    std::memcpy(at(gap, rows.gap, stride), &filler, stride);
  }

  /// Inline for the usual case: a small plain value, open pages, and no page to add or drop.
  template <bool moving>
  [[gnu::always_inline]] void remove(const Removal& rows, const RemovalPages& pages,
                                     Column& other) {
    const auto [gap, last, end] = pages;
    if (((gap | last | end) & closed) != 0) [[unlikely]]
      return remove_any(rows.gap, moving ? &other : nullptr);
    if (plain_stride_ == 8) [[likely]] {
      copy_rows<8, moving>(rows, gap, last, end);
    } else if (plain_stride_ == 12) {
      copy_rows<12, moving>(rows, gap, last, end);
    } else if (plain_stride_ == 4) {
      copy_rows<4, moving>(rows, gap, last, end);
    } else if (plain_stride_ == 16) {
      copy_rows<16, moving>(rows, gap, last, end);
    } else {
      return remove_any(rows.gap, moving ? &other : nullptr);
    }
    size_ = rows.last;
    if (moving) other.size_ = rows.end + 1;
  }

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
