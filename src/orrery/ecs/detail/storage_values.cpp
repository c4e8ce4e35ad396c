// Setting and removing components without their C++ types.
#include <orrery/ecs/detail/storage.hpp>

namespace orrery::detail {

bool Storage::set_value(Entity entity, ValueView value) {
  if (const auto* parent = value.as<Parent>()) return set(entity, *parent);
  if (const auto* named = value.as<orrery::Named>()) return set(entity, *named);
  if (const auto* groups = value.as<Groups>()) return set(entity, *groups);
  if (!alive(entity)) return false;
  const Type& type = value.type();
  const Value copy(value);  // `value` may be the component itself
  const auto [column, row] = locate(columns_by_type_[type.slot], entity);
  if (column == nullptr) {
    Column* added = cross(entity, type);
    if (!type.is_tag()) copy_values(type, added->append(), copy.view().data(), 1);
  } else if (!type.is_tag()) {
    ValueRef(type, column->write_bytes(row)).assign(copy.view());
  }
  return true;
}

bool Storage::remove_value(Entity entity, const Type& type) {
  if (&type == &type_of<Parent>()) return remove<Parent>(entity);
  if (&type == &type_of<orrery::Named>()) return remove<orrery::Named>(entity);
  if (&type == &type_of<Groups>()) return remove<Groups>(entity);
  if (locate(columns_by_type_[type.slot], entity).first == nullptr) return false;
  if (resources.keeps_departures()) keep_last_values(entity, type.slot);
  cross(entity, type);
  return true;
}

}  // namespace orrery::detail
