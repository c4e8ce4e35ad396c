// SmallList: a sequence of plain values whose first few lie in the object itself. In a component,
// that spares an allocation for each entity and each snapshot. It is stored as any other list.
#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <utility>

namespace orrery {

/// It grows without limit. Adding an element invalidates pointers to the others.
template <class T, std::size_t usual>
class SmallList {
  static_assert(std::is_trivially_copyable_v<T> && usual * sizeof(T) >= sizeof(T*));

 public:
  using value_type = T;

  SmallList() = default;
  SmallList(std::initializer_list<T> elements) { assign(elements.begin(), elements.size()); }
  SmallList(const SmallList& other) { assign(other.data(), other.size()); }
  SmallList(SmallList&& other) noexcept { swap(other); }
  SmallList& operator=(SmallList other) noexcept {
    swap(other);
    return *this;
  }
  ~SmallList() { release(); }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] const T* data() const { return capacity_ == usual ? room_.inside : room_.outside; }
  [[nodiscard]] T* data() { return capacity_ == usual ? room_.inside : room_.outside; }
  [[nodiscard]] const T* begin() const { return data(); }
  [[nodiscard]] const T* end() const { return data() + size_; }
  [[nodiscard]] T* begin() { return data(); }
  [[nodiscard]] T* end() { return data() + size_; }
  [[nodiscard]] const T& operator[](std::size_t index) const { return data()[index]; }
  [[nodiscard]] T& operator[](std::size_t index) { return data()[index]; }

  T& push_back(T element) {
    reserve(size() + 1);
    return *std::construct_at(data() + size_++, element);
  }
  void resize(std::size_t count) {
    reserve(count);
    while (size_ < count) push_back(T());
    size_ = static_cast<std::uint32_t>(count);
  }
  void clear() { size_ = 0; }
  /// Keeps the order of the rest, and gives how many went.
  template <class Unwanted>
  std::size_t erase_if(Unwanted unwanted) {
    const auto gone = static_cast<std::uint32_t>(end() - std::remove_if(begin(), end(), unwanted));
    size_ -= gone;
    if (size_ <= usual && capacity_ != usual) {
      T* outside = room_.outside;
      std::construct_at(&room_);
      std::copy_n(outside, size_, room_.inside);
      std::allocator<T>().deallocate(outside, std::exchange(capacity_, usual));
    }
    return gone;
  }

  friend bool operator==(const SmallList& a, const SmallList& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end());
  }

 private:
  void assign(const T* first, std::size_t count) {
    reserve(count);
    std::uninitialized_copy_n(first, count, data());
    size_ = static_cast<std::uint32_t>(count);
  }
  void reserve(std::size_t count) {
    if (count <= capacity_) return;
    const std::size_t larger = std::max(count, std::size_t{2} * capacity_);
    T* moved = std::allocator<T>().allocate(larger);
    std::uninitialized_copy_n(data(), size_, moved);
    release();
    room_.outside = moved;
    capacity_ = static_cast<std::uint32_t>(larger);
  }
  void release() {
    if (capacity_ != usual) std::allocator<T>().deallocate(room_.outside, capacity_);
  }
  void swap(SmallList& other) noexcept {
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
    std::swap(room_, other.room_);
  }

  union Room {
    Room() : inside{} {}
    T inside[usual];  // NOLINT(modernize-avoid-c-arrays)
    T* outside;
  };
  std::uint32_t size_ = 0;
  std::uint32_t capacity_ = usual;
  Room room_;
};

}  // namespace orrery
