// Knobs in storage. Beside a component or resource T there may be an Effective<T>. What only reads
// T then gets that value, and what writes T gets the base. The rules keep the effective values.
#pragma once

#include <string>

#include <orrery/core/reflect.hpp>

namespace orrery {

class Access;

namespace detail {

class Storage;

inline constexpr std::string_view effective_prefix = "effective ";

/// It has the layout of a T.
template <class T>
struct Effective {
  static std::string stored_name() { return std::string(effective_prefix) + type_of<T>().name; }

  T value;
};

/// The T of an Effective<T>, or else null.
inline const Type* knob_of(const Type& type) {
  return !type.foreign && type.name.starts_with(effective_prefix) ? &type.fields[0].type()
                                                                  : nullptr;
}

/// What a Schedule calls so that effective values follow their bases.
class KnobKeeper {
 public:
  virtual ~KnobKeeper() = default;
  /// For each system that is added, once it has made its claims.
  virtual void attend(Access& access) = 0;
  /// At the start of a tick, and whenever deferred changes have applied.
  virtual void settle(Storage& storage) = 0;
};

}  // namespace detail
}  // namespace orrery
