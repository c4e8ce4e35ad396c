#include <orrery/ecs/detail/singles.hpp>

#include <algorithm>

#include <orrery/core/result.hpp>

namespace orrery::detail {

void check_distinct_names(const Type& one, const Type& other) {
  if (&one == &other || one.name != other.name) return;
  stop(
      "the types {} and {} would both be stored as \"{}\". Rename one, or give it "
      "`static constexpr std::string_view stored_name`.",
      one.source_name, other.source_name, one.name);
}

Column& Singles::add_column(const Type& type) {
  auto at = std::ranges::find_if(columns_, [&](const auto& column) {
    check_distinct_names(column->type(), type);
    return type.name < column->type().name;
  });
  at = columns_.insert(at, std::make_unique<Column>(type));
  by_type_.put(type.slot, at->get());
  find_companions();
  return **at;
}

void Singles::find_companions() {
  last_values_.clear();
  triggers_.clear();
  effective_by_type_.clear();
  keeps_departures_ = by_type_[slot_if_any<Despawns>()] != nullptr;
  for (const auto& column : columns_) {
    const Type& type = column->type();
    if (type.foreign) continue;
    if (const Type* knob = knob_of(type)) effective_by_type_.put(knob->slot, column.get());
    if (type.name.starts_with(last_values_prefix)) last_values_.push_back(column.get());
    if (type.name.starts_with(triggers_prefix)) triggers_.push_back(column.get());
  }
}

std::vector<Frozen> Singles::freeze() const {
  std::vector<Frozen> frozen;
  frozen.reserve(columns_.size());
  for (const auto& column : columns_) {
    if (column->size() != 0) frozen.push_back(column->freeze());
  }
  return frozen;
}

void Singles::thaw(const std::vector<Frozen>& frozen) {
  // Both lists are in order of name. What the snapshot lacks goes first, to free its name.
  auto next = frozen.begin();
  const auto erased = std::erase_if(columns_, [&](const auto& held) {
    while (next != frozen.end() && (*next)->type.name < held->type().name) ++next;
    const bool absent = next == frozen.end() || &(*next)->type != &held->type();
    if (absent) by_type_.put(held->type().slot, nullptr);
    return absent;
  });
  if (erased != 0) find_companions();
  for (const Frozen& one : frozen) column(one->type).thaw(one);
}

}  // namespace orrery::detail
