#include <orrery/game/edit.hpp>

#include <orrery/codec/json.hpp>
#include <orrery/codec/paths.hpp>
#include <orrery/contracts/time.hpp>
#include <orrery/ecs/detail/holder.hpp>
#include <orrery/ecs/world.hpp>

namespace orrery {

Result<ValueView> value_at(const World& world, const FieldAddress& field) {
  const std::optional<ValueView> whole = detail::held_value(world, field.entity, field.type);
  if (whole) return field.path.empty() ? *whole : field_at(*whole, field.path);
  return Error{ErrorCode::not_found,
               field.entity ? fmt::format("entity {} has no {}.", field.entity.index, field.type)
                            : fmt::format("there is no resource {}.", field.type)};
}

bool is_editable(const Type& type) {
  return !type.foreign && type.name.find(' ') == std::string::npos && &type != &type_of<Time>() &&
         &type != &type_of<StageEntry>();
}

Result<Value> edited(const World& world, const EditValue& edit) {
  ORRERY_TRY_ASSIGN(const ValueView present, value_at(world, {edit.field.entity, edit.field.type}));
  if (!is_editable(present.type()))
    return Error{ErrorCode::unsupported,
                 fmt::format("the engine keeps {} itself.", edit.field.type)};
  Value whole(present);
  ORRERY_TRY_ASSIGN(const ValueRef part,
                    edit.field.path.empty() ? whole.ref() : field_at(whole.ref(), edit.field.path));
  ORRERY_TRY(read_json(edit.json, part));
  return whole;
}

}  // namespace orrery
