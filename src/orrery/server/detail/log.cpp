#include <orrery/server/detail/log.hpp>

#include <orrery/codec/detail/binary.hpp>
#include <orrery/core/reflect.hpp>

namespace orrery::server {

std::string_view name_of(EntryKind kind) {
  return type_of<EntryKind>().enumerators.at(static_cast<std::size_t>(kind)).name;
}

Result<EntryKind> entry_kind_named(std::string_view name) {
  for (const Enumerator& kind : type_of<EntryKind>().enumerators) {
    if (kind.name == name) return static_cast<EntryKind>(kind.value);
  }
  return damaged("an entry is of no known kind");
}

}  // namespace orrery::server
