// A pure game's memory: the host's allocator for what a model keeps, and scratch for one tick.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <vector>

namespace orrery::pure {

/// Of this process, since it began.
struct MemoryCounts {
  std::uint64_t allocations = 0;  ///< through the host's allocator, by the game and by its history
  std::uint64_t live_bytes = 0;
  // Of the latest step.
  std::uint64_t step_allocations = 0;
  std::uint64_t step_scratch_bytes = 0;
};
[[nodiscard]] MemoryCounts memory_counts();

/// While it lives, the host allocates from `resource`, which any thread may then call. The resource
/// must outlive its blocks, which go back to it whenever they are freed.
class UsingAllocator {
 public:
  explicit UsingAllocator(std::pmr::memory_resource& resource);
  UsingAllocator(const UsingAllocator&) = delete;
  UsingAllocator& operator=(const UsingAllocator&) = delete;
  ~UsingAllocator();

 private:
  std::pmr::memory_resource* resource_;
};

namespace detail {
[[nodiscard]] std::byte* allocate(std::size_t bytes, std::size_t alignment);
void deallocate(std::byte* block, std::size_t bytes, std::size_t alignment);
}  // namespace detail

/// The host's allocator. It has no state, so a model that uses it is still a plain value.
template <class T>
struct Allocator {
  using value_type = T;

  Allocator() = default;
  template <class Other>
  Allocator(Allocator<Other> /*other*/) {}

  [[nodiscard]] T* allocate(std::size_t count) const {
    return reinterpret_cast<T*>(detail::allocate(count * sizeof(T), alignof(T)));
  }
  void deallocate(T* block, std::size_t count) const {
    detail::deallocate(reinterpret_cast<std::byte*>(block), count * sizeof(T), alignof(T));
  }
  friend bool operator==(Allocator, Allocator) = default;
};

/// For a model's lists. It is saved as a std::vector is, which serves too but is not counted.
template <class T>
using Vector = std::vector<T, Allocator<T>>;

/// For lists that last one step: `Scratch<Vec3> near(input.scratch());`
template <class T>
using Scratch = std::pmr::vector<T>;

/// For the engine. Hands out memory in a row, and takes it all back at once. Once warm it allocates
/// nothing.
class ScratchArena final : public std::pmr::memory_resource {
 public:
  /// Takes everything back, and begins the counts of a step.
  void begin_step();
  void end_step() const;

 private:
  void* do_allocate(std::size_t bytes, std::size_t alignment) override;
  void do_deallocate(void* /*block*/, std::size_t /*bytes*/, std::size_t /*alignment*/) override {}
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
    return this == &other;
  }

  std::vector<Vector<std::byte>> blocks_;
  std::size_t used_ = 0;  ///< of the last block
  std::size_t asked_ = 0;
  std::uint64_t allocations_before_ = 0;
};

}  // namespace orrery::pure
