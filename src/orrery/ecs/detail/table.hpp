// A table: all entities that have exactly one set of components, a column for each.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include <orrery/ecs/detail/column.hpp>
#include <orrery/ecs/detail/knobs.hpp>
#include <orrery/ecs/detail/pattern.hpp>
#include <orrery/ecs/entity.hpp>

namespace orrery::detail {

/// Component types in order of their stored names.
using Signature = std::vector<const Type*>;

/// Pointers indexed by a Slot; null where nothing was put.
template <class T>
class BySlot {
 public:
  T* operator[](Slot slot) const { return slot < count_ ? items_[slot] : nullptr; }
  void put(Slot slot, T* item) {
    count_ = std::max<std::size_t>(count_, slot + 1);
    items_.resize(count_);
    items_[slot] = item;
  }
  void clear() { *this = {}; }

 private:
  std::vector<T*> items_;
  std::size_t count_ = 0;  ///< saves three instructions on the hottest path
};

struct Table;

/// How to move an entity to the table that has one component more or less.
struct Edge {
  struct Pair {
    Column* from;
    Column* to;
  };
  Table* to = nullptr;
  std::vector<Pair> kept;
  Column* added = nullptr;  ///< these two are null for a tag
  Column* removed = nullptr;
};

struct Table {
  Table(std::uint16_t own_index, Signature types);

  [[nodiscard]] std::uint32_t size() const { return entities.size(); }
  /// `added` counts as one of its types.
  [[nodiscard]] bool fits(const Pattern& pattern, const Type* added = nullptr) const;
  /// Null when the table lacks the type. A tag has no column of its own, and gives `entities`.
  template <class T>
  [[nodiscard]] Column* column() const {
    return by_type[slot_if_any<T>()];
  }
  template <class T>
  [[nodiscard]] const Column* readable() const {
    return readable_by_type[slot_if_any<T>()];
  }

  BySlot<Column> by_type;
  BySlot<Column> readable_by_type;  ///< the same, but with the effective values of knobs
  std::uint16_t index;
  bool has_relations = false;  ///< Parent, Named or Groups
  Column entities;
  std::vector<std::unique_ptr<Column>> columns;
  Signature signature;
  std::uint64_t signature_hash = 0;
  BySlot<const Edge> edge_by_type;
  std::vector<std::unique_ptr<Edge>> edges;
};

}  // namespace orrery::detail
