// A query's iterator.
#pragma once

#include <array>
#include <iterator>

#include <orrery/ecs/detail/search.hpp>

namespace orrery::detail {

/// It counts as an open loop until it reaches the end or is destroyed.
template <class Arguments, std::size_t terms>
class RowIterator {
 public:
  using value_type = typename Arguments::Row;
  using reference = value_type;
  using difference_type = std::ptrdiff_t;
  using iterator_concept = std::forward_iterator_tag;
  using iterator_category = std::input_iterator_tag;

  /// The end.
  RowIterator() = default;
  explicit RowIterator(const Search& search) : cursor_(search) { next_batch(); }

  value_type operator*() const { return Arguments::row(entities_[row_], values_.data(), row_); }
  RowIterator& operator++() {
    if (++row_ == entities_.size()) next_batch();
    return *this;
  }
  RowIterator operator++(int) {
    RowIterator before = *this;
    ++*this;
    return before;
  }
  friend bool operator==(const RowIterator& a, const RowIterator& b) {
    return a.entities_.data() == b.entities_.data() && a.row_ == b.row_;
  }

 private:
  void next_batch() {
    std::array<std::byte*, terms> values{};
    entities_ = cursor_.next(values.data());
    values_ = values;
    row_ = 0;
  }

  Search::Cursor cursor_;
  std::span<const Entity> entities_;
  std::array<std::byte*, terms> values_{};
  std::size_t row_ = 0;
};

}  // namespace orrery::detail
