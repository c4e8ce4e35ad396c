// List: a sequence that is a value. A copy shares its storage, and nothing changes a list in place:
// `path = path.append(step)`. For a short sequence that is edited often, std::vector is faster.
#pragma once

#include <algorithm>
#include <bit>
#include <compare>
#include <functional>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <variant>

#include <orrery/core/detail/list_pages.hpp>

namespace orrery {
namespace detail {

struct ListAccess;

/// A page is up to 512 bytes, or up to 16 elements of a type that costs more to copy.
template <class T>
inline constexpr unsigned list_page_bits = static_cast<unsigned>(std::bit_width(
    std::min<std::size_t>(512 / sizeof(T), std::is_trivially_copyable_v<T> ? 512 : 16) / 2));

template <class T>
inline constexpr ListElement list_element = [] {
  ListElement element{sizeof(T), alignof(T), list_page_bits<T>};
  if constexpr (!std::is_trivially_copyable_v<T>) {
    element.copy = [](std::byte* to, const std::byte* from, std::size_t count) {
      std::uninitialized_copy_n(reinterpret_cast<const T*>(from), count, reinterpret_cast<T*>(to));
    };
    element.move = [](std::byte* to, std::byte* from, std::size_t count) {
      std::uninitialized_move_n(reinterpret_cast<T*>(from), count, reinterpret_cast<T*>(to));
    };
    element.destroy = [](std::byte* at, std::size_t count) {
      std::destroy_n(reinterpret_cast<T*>(at), count);
    };
  }
  return element;
}();

template <class T>
const T* list_address(const ListRoots& roots, std::size_t index) {
  constexpr unsigned bits = list_page_bits<T>;
  return reinterpret_cast<const T*>(roots.page_of(index, bits)->items()) + index % (1U << bits);
}

template <class T>
inline constexpr bool has_less = std::is_invocable_v<std::less<>, const T&, const T&>;
/// A variant declares `<` whether or not its alternatives have it.
template <class... Alternatives>
inline constexpr bool has_less<std::variant<Alternatives...>> = (has_less<Alternatives> && ...);

/// `<`, except that NaNs come after all numbers.
struct NansLast {
  template <class T>
  constexpr bool operator()(const T& a, const T& b) const {
    if constexpr (std::is_floating_point_v<T>)
      return a < b || (__builtin_isnan(b) && !__builtin_isnan(a));
    return a < b;
  }
};

template <class T>
class ListIterator {
 public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = T;
  using difference_type = std::ptrdiff_t;
  using pointer = const T*;
  using reference = const T&;

  ListIterator() = default;
  ListIterator(const ListRoots& roots, std::size_t index) : roots_(roots) { seek(index); }

  const T* operator->() const {
    if (index_ >= roots_.size) stop_outside_list("iterator", index_, roots_.size);
    return at_;
  }
  const T& operator*() const { return *operator->(); }
  const T& operator[](difference_type steps) const { return *(*this + steps); }

  ListIterator& operator++() {
    if (++index_ % (1U << list_page_bits<T>) != 0) [[likely]] {
      ++at_;
    } else {
      seek(index_);
    }
    return *this;
  }
  ListIterator& operator--() { return *this -= 1; }
  ListIterator operator++(int) { return std::exchange(*this, *this + 1); }
  ListIterator operator--(int) { return std::exchange(*this, *this - 1); }
  ListIterator& operator+=(difference_type steps) {
    seek(index_ + static_cast<std::size_t>(steps));
    return *this;
  }
  ListIterator& operator-=(difference_type steps) { return *this += -steps; }

  friend ListIterator operator+(ListIterator from, difference_type steps) { return from += steps; }
  friend ListIterator operator+(difference_type steps, ListIterator from) { return from += steps; }
  friend ListIterator operator-(ListIterator from, difference_type steps) { return from -= steps; }
  friend difference_type operator-(const ListIterator& a, const ListIterator& b) {
    return static_cast<difference_type>(a.index_ - b.index_);
  }
  bool operator==(const ListIterator& other) const { return index_ == other.index_; }
  std::strong_ordering operator<=>(const ListIterator& other) const {
    return index_ <=> other.index_;
  }

 private:
  void seek(std::size_t index) {
    index_ = index;
    at_ = index < roots_.size ? list_address<T>(roots_, index) : nullptr;
  }

  ListRoots roots_;
  std::size_t index_ = 0;
  const T* at_ = nullptr;
};

}  // namespace detail

/// Copies may be used on different threads. Iterators and references last until the list is
/// assigned to, destroyed or derived from as an rvalue. An index out of bounds stops the program.
template <class T>
class List {
 public:
  using value_type = T;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using reference = const T&;
  using const_reference = const T&;
  using iterator = detail::ListIterator<T>;
  using const_iterator = iterator;

  List() = default;
  List(std::initializer_list<T> elements) : List(elements.begin(), elements.end()) {}
  template <std::input_iterator Iterator, std::sentinel_for<Iterator> End>
  List(Iterator first, End end) {
    for (; first != end; ++first) push(*first);
  }
  /// The elements of a vector, a view or any other range.
  template <std::ranges::input_range Range>
  [[nodiscard]] static List from(Range&& range) {
    return List(std::ranges::begin(range), std::ranges::end(range));
  }

  [[nodiscard]] std::size_t size() const { return pages_.size(); }
  [[nodiscard]] bool empty() const { return size() == 0; }
  [[nodiscard]] iterator begin() const { return {pages_.roots(), 0}; }
  [[nodiscard]] iterator end() const { return {pages_.roots(), size()}; }
  [[nodiscard]] const T& operator[](std::size_t index) const { return at("operator[]", index); }
  [[nodiscard]] const T& front() const { return at("front", 0); }
  [[nodiscard]] const T& back() const { return at("back", size() - 1); }

  // These two copy one page and the way to it. An rvalue reuses what it shares with no other list.
  [[nodiscard]] List append(T element) const& { return List(*this).append(std::move(element)); }
  [[nodiscard]] List append(T element) && {
    push(std::move(element));
    return std::move(*this);
  }
  [[nodiscard]] List replace(std::size_t index, T element) const& {
    return List(*this).replace(index, std::move(element));
  }
  [[nodiscard]] List replace(std::size_t index, T element) && {
    if (index >= size()) detail::stop_outside_list("replace", index, size());
    *reinterpret_cast<T*>(pages_.unshare(index)) = std::move(element);
    return std::move(*this);
  }

  // These share the pages before the first change, and copy the elements after it.
  /// With `element` at `index`, which may be `size()`.
  [[nodiscard]] List insert(std::size_t index, T element) const {
    if (index > size()) detail::stop_outside_list("insert", index, size());
    List result = slice(0, index).append(std::move(element));
    result.pages_.add(pages_, index, size());
    return result;
  }
  /// Without the element at `index`. To drop elements by their value, use `filter`.
  [[nodiscard]] List without(std::size_t index) const {
    if (index >= size()) detail::stop_outside_list("without", index, size());
    List result = slice(0, index);
    result.pages_.add(pages_, index + 1, size());
    return result;
  }
  [[nodiscard]] List concat(const List& other) const {
    if (empty()) return other;
    List result = *this;
    result.pages_.add(other.pages_, 0, other.size());
    return result;
  }
  /// From `first` up to `end`, which is left out.
  [[nodiscard]] List slice(std::size_t first, std::size_t end) const {
    return adopt(pages_.slice(first, end));
  }
  template <class Keep>
  [[nodiscard]] List filter(Keep keep) const {
    return adopt(pages_.filter(
        [&](const std::byte* one) { return static_cast<bool>(std::invoke(keep, read(one))); }));
  }
  /// The first of each set of equal elements, wherever they lie. It takes quadratic time unless T
  /// also has `<`.
  [[nodiscard]] List unique() const {
    return adopt(pages_.unique(
        [](const std::byte* a, const std::byte* b) -> bool { return read(a) == read(b); },
        []([[maybe_unused]] const std::byte* a, [[maybe_unused]] const std::byte* b) -> bool {
          if constexpr (detail::has_less<T>) {
            return read(a) < read(b);
          } else {
            return false;
          }
        }));
  }

  // These make every page anew.
  template <class Function>
  [[nodiscard]] auto map(Function function) const {
    List<std::remove_cvref_t<std::invoke_result_t<Function&, const T&>>> result;
    for (const T& element : *this) result.push(std::invoke(function, element));
    return result;
  }
  /// Ties keep their order, and NaNs go last. The result is the same on every platform.
  template <class Less = detail::NansLast, class Key = std::identity>
  [[nodiscard]] List sorted(Less less = {}, Key key = {}) const {
    return adopt(pages_.sorted([&](const std::byte* a, const std::byte* b) -> bool {
      return std::invoke(less, std::invoke(key, read(a)), std::invoke(key, read(b)));
    }));
  }
  [[nodiscard]] List reversed() const { return adopt(pages_.reversed()); }

  friend bool operator==(const List& a, const List& b) {
    return a.size() == b.size() && std::equal(a.begin(), a.end(), b.begin());
  }

 private:
  template <class>
  friend class List;
  friend detail::ListAccess;

  static List adopt(detail::ListPages pages) {
    List list;
    list.pages_ = std::move(pages);
    return list;
  }
  static const T& read(const std::byte* element) { return *reinterpret_cast<const T*>(element); }
  const T& at(const char* function, std::size_t index) const {
    if (index >= size()) detail::stop_outside_list(function, index, size());
    return *detail::list_address<T>(pages_.roots(), index);
  }
  void push(T element) { new (pages_.extend(detail::list_element<T>)) T(std::move(element)); }

  detail::ListPages pages_;
};

template <class T>
std::compare_three_way_result_t<T> operator<=>(const List<T>& a, const List<T>& b) {
  return std::lexicographical_compare_three_way(a.begin(), a.end(), b.begin(), b.end());
}

}  // namespace orrery
