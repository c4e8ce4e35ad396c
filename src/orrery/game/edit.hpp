// Reaching a field of a World by name, and the command that changes one. Every stage takes it, so
// an edit is recorded and replayed as any input is.
#pragma once

#include <string>

#include <orrery/core/result.hpp>
#include <orrery/core/value.hpp>
#include <orrery/ecs/entity.hpp>

namespace orrery {

class World;

struct FieldAddress {
  Entity entity;     ///< null for a resource
  std::string type;  ///< its stored name
  std::string path;  ///< as for `field_at`; empty for the whole value

  friend bool operator==(const FieldAddress&, const FieldAddress&) = default;
};

/// Of a knob, its base. It expires as a pointer into the World does.
[[nodiscard]] Result<ValueView> value_at(const World& world, const FieldAddress& field);

/// Applies as its tick begins. If the field is gone by then, or the value does not fit it, it does
/// nothing, so that a replay outlives a change of the code.
struct EditValue {
  FieldAddress field;
  std::string json;
};

/// False for the clock, and for what the engine derives from other values.
[[nodiscard]] bool is_editable(const Type& type);
/// The whole component or resource, as the edit would leave it.
[[nodiscard]] Result<Value> edited(const World& world, const EditValue& edit);

}  // namespace orrery
