// A column: values of one type in pages, shared with snapshots until written.
//
// A page is "open" once this column holds it alone and has forgotten its hash. A write to an open
// page costs one test. Snapshots and fingerprints close every page.
#pragma once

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
    return held_[page].page->holders.load(std::memory_order_acquire) > 1;
  }
  [[nodiscard]] const std::byte* read_page(std::uint32_t page) const { return held_[page].data; }
  /// Several threads may call this for different pages. It does not `touch`.
  std::byte* write_page(std::uint32_t page) {
    std::byte* data = held_[page].open;
    return data != nullptr ? data : open(page);
  }

  template <class T>
  [[nodiscard]] const T& read(std::uint32_t row) const {
    return reinterpret_cast<const T*>(read_page(row / page_rows))[row % page_rows];
  }
  template <class T>
  T& write(std::uint32_t row) {
    touch();
    return reinterpret_cast<T*>(write_page(row / page_rows))[row % page_rows];
  }
  [[nodiscard]] ValueView view(std::uint32_t row) const {
    return {type_, read_page(row / page_rows) + row % page_rows * stride_};
  }
  std::byte* write_bytes(std::uint32_t row) {
    touch();
    return write_page(row / page_rows) + row % page_rows * stride_;
  }

  /// Adds a row of raw memory, in which the caller constructs a value.
  std::byte* append() {
    if (size_ == capacity_) [[unlikely]]
      grow(1);
    std::byte* at = write_bytes(size_);
    ++size_;
    return at;
  }
  /// The same for `count` rows, which must not pass the end of a page.
  std::byte* append(std::uint32_t count);

  // Both fill the gap with the last row.
  void erase(std::uint32_t row) {
    std::byte* at = write_bytes(row);
    if (!trivial_) type_.operations.destroy(at, 1);
    close_gap(at);
  }
  void move_row_to(std::uint32_t row, Column& other) {
    std::byte* at = write_bytes(row);
    relocate(other.append(), at);
    close_gap(at);
  }
  void clear();

  [[nodiscard]] Frozen freeze() const;
  void thaw(const Frozen& frozen);
  /// Appends the hash of each page, computing only those that have changed.
  void hash_pages(std::vector<std::uint64_t>& hashes) const;

 private:
  struct Held {
    const std::byte* data = nullptr;
    mutable std::byte* open = nullptr;
    Page* page = nullptr;
  };

  void relocate(std::byte* to, std::byte* from) const {
    if (!trivial_) [[unlikely]] {
      type_.operations.relocate(to, from, 1);
    } else if (stride_ >= 8 && stride_ <= 16) {
      // Two copies of a fixed size, which may overlap, are far cheaper than a call.
      std::memcpy(to, from, 8);
      std::memcpy(to + stride_ - 8, from + stride_ - 8, 8);
    } else if (stride_ == 4) {
      std::memcpy(to, from, 4);
    } else {
      std::memcpy(to, from, stride_);
    }
  }
  void close_gap(std::byte* gap) {
    std::byte* last = write_bytes(size_ - 1);
    if (last != gap) relocate(gap, last);
    if (--size_ % page_rows == 0) [[unlikely]]
      drop_pages_from(size_ / page_rows + 1);
  }

  std::byte* open(std::uint32_t page);
  void replace_page(std::uint32_t page, std::uint32_t capacity);
  void grow(std::uint32_t rows);
  void drop_pages_from(std::uint32_t first);
  void count_capacity();

  std::vector<Held> held_;  ///< may end with one empty page, kept against thrashing
  std::uint32_t size_ = 0;
  std::uint32_t capacity_ = 0;
  std::uint64_t revision_ = 0;
  std::size_t stride_;
  bool trivial_;
  const Type& type_;
  mutable std::atomic<bool> changed_ = false;  ///< since `frozen_` was made
  mutable std::weak_ptr<const FrozenColumn> frozen_;
};

}  // namespace orrery::detail
