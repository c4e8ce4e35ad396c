// At most one value of each type: a World's resources, or its event lists.
#pragma once

#include <orrery/ecs/detail/hook_records.hpp>
#include <orrery/ecs/detail/table.hpp>

namespace orrery::detail {

class Singles {
 public:
  template <class T>
  [[nodiscard]] const T* find() const {
    const Column* column = by_type_[slot_if_any<T>()];
    return column != nullptr && column->size() != 0 ? &column->read<T>(0) : nullptr;
  }
  /// The same, but a knob's effective value.
  template <class T>
  [[nodiscard]] const T* find_effective() const {
    const T* base = find<T>();
    const Column* column = effective_by_type_[slot_if_any<T>()];
    return base != nullptr && column != nullptr && column->size() != 0 ? &column->read<T>(0) : base;
  }
  /// Null when the value is absent.
  [[nodiscard]] Column* find(const Type& type) const {
    Column* column = by_type_[type.slot];
    return column != nullptr && column->size() != 0 ? column : nullptr;
  }
  /// Empty when the value is absent.
  Column& column(const Type& type) {
    Column* known = by_type_[type.slot];
    return known != nullptr ? *known : add_column(type);
  }
  /// Adds the default value if there is none.
  Column& filled_column(const Type& type) {
    Column& found = column(type);
    if (found.size() == 0) type.operations.construct(type, found.append());
    return found;
  }
  /// In order of their types' names.
  [[nodiscard]] const std::vector<std::unique_ptr<Column>>& columns() const { return columns_; }
  // Those of each LastValues<T> and each Triggers<T>, in the same order.
  [[nodiscard]] std::span<Column* const> last_values() const { return last_values_; }
  [[nodiscard]] std::span<Column* const> triggers() const { return triggers_; }
  /// False only if there is no Despawns.
  [[nodiscard]] bool keeps_departures() const { return keeps_departures_; }

  [[nodiscard]] std::vector<Frozen> freeze() const;
  void thaw(const std::vector<Frozen>& frozen);

 private:
  Column& add_column(const Type& type);
  void find_companions();

  BySlot<Column> by_type_;
  BySlot<Column> effective_by_type_;
  std::vector<std::unique_ptr<Column>> columns_;
  std::vector<Column*> last_values_;
  std::vector<Column*> triggers_;
  bool keeps_departures_ = false;
};

/// Stops with a message if two different types would be stored under one name.
void check_distinct_names(const Type& one, const Type& other);

}  // namespace orrery::detail
