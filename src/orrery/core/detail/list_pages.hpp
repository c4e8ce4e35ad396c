// The storage of a List, compiled once for all element types: a tree of full pages, 32 to a branch,
// and a last page beside it. Nodes are counted, and a write first copies those that are shared.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <orrery/core/function_ref.hpp>

namespace orrery::detail {

/// What the pages need to know of their elements.
struct ListElement {
  std::size_t size = 0;
  std::size_t alignment = 0;
  unsigned page_bits = 0;  ///< a page holds two to this power
  // These three are null for a trivially copyable type.
  void (*copy)(std::byte* to, const std::byte* from, std::size_t count) = nullptr;
  void (*move)(std::byte* to, std::byte* from, std::size_t count) = nullptr;
  void (*destroy)(std::byte* at, std::size_t count) = nullptr;
};

/// A page or a branch. Its elements, or the addresses of its children, follow it in memory.
struct ListNode {
  static constexpr unsigned branch_bits = 5;
  static constexpr std::size_t branch_width = std::size_t{1} << branch_bits;

  std::atomic<std::size_t> owners;
  const ListElement* element;
  std::uint16_t count;
  std::uint16_t capacity;
  std::uint16_t height;  ///< 0 for a page
  std::uint32_t offset;  ///< of what follows

  std::byte* items() { return reinterpret_cast<std::byte*>(this) + offset; }
  ListNode** children() { return reinterpret_cast<ListNode**>(this + 1); }
  /// Of a branch: which child leads to that page.
  [[nodiscard]] std::size_t way_to(std::size_t page) const {
    return (page >> (branch_bits * (height - 1U))) % branch_width;
  }
};

/// Finds pages, and owns none.
struct ListRoots {
  ListNode* tree = nullptr;
  ListNode* last = nullptr;  ///< null if the list is empty, and else never empty itself
  std::size_t size = 0;

  [[nodiscard]] ListNode* page_of(std::size_t index, unsigned page_bits) const {
    const std::size_t page = index >> page_bits;
    if (page == (size - 1) >> page_bits) return last;
    ListNode* node = tree;
    while (node->height != 0) node = node->children()[node->way_to(page)];
    return node;
  }
};

class ListPages {
 public:
  using Test = FunctionRef<bool(const std::byte*)>;
  using Relation = FunctionRef<bool(const std::byte*, const std::byte*)>;

  constexpr ListPages() = default;
  ListPages(const ListPages& other) noexcept;
  ListPages(ListPages&& other) noexcept : roots_(std::exchange(other.roots_, {})) {}
  ListPages& operator=(ListPages other) noexcept {
    std::swap(roots_, other.roots_);
    return *this;
  }
  ~ListPages();

  [[nodiscard]] const ListRoots& roots() const { return roots_; }
  [[nodiscard]] std::size_t size() const { return roots_.size; }
  /// An element that exists, and how many lie in its page from there on.
  [[nodiscard]] std::pair<const std::byte*, std::size_t> stretch(std::size_t index) const;

  /// Adds one place at the end, in which the caller must construct an element.
  [[nodiscard]] std::byte* extend(const ListElement& element);
  /// Adds copies of another list's elements from `first` up to `end`.
  void add(const ListPages& other, std::size_t first, std::size_t end);
  void truncate(std::size_t size);
  /// Makes an element's page this list's alone, and gives the element.
  std::byte* unshare(std::size_t index);

  [[nodiscard]] ListPages slice(std::size_t first, std::size_t end) const;
  [[nodiscard]] ListPages filter(Test keep) const;
  [[nodiscard]] ListPages reversed() const;
  [[nodiscard]] ListPages sorted(Relation less) const;
  /// `less` only saves comparisons, and may be always false.
  [[nodiscard]] ListPages unique(Relation equal, Relation less) const;

 private:
  /// Makes the last page its own, with room for as many of `wanted` as fit, and says how many.
  std::size_t make_room(const ListElement& element, std::size_t wanted);
  void add(const ListElement& element, const std::byte* first, std::size_t count);

  ListRoots roots_;
};

[[noreturn]] void stop_outside_list(const char* function, std::size_t index, std::size_t size);

}  // namespace orrery::detail
