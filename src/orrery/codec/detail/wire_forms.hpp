// How each kind of value lies in a protobuf message.
#pragma once

#include <orrery/core/type.hpp>

namespace orrery::detail {

enum class WireForm : std::uint8_t { varint = 0, eight_bytes = 1, sized = 2, four_bytes = 5 };

inline bool is_repeated(const Type& type) {
  return type.kind == TypeKind::list || type.kind == TypeKind::array || type.kind == TypeKind::map;
}

inline bool needs_wrapper(const Type& type) {
  return is_repeated(type) || type.kind == TypeKind::optional;
}

inline bool is_time(const Type& type) { return type.unit.seconds != 0; }

inline bool has_enumerators(const Type& type) { return !type.enumerators.empty(); }

inline WireForm wire_form_of(const Type& type) {
  if (is_time(type)) return WireForm::sized;
  switch (type.kind) {
    case TypeKind::boolean:
    case TypeKind::signed_integer:
    case TypeKind::unsigned_integer:
    case TypeKind::enumeration: return WireForm::varint;
    case TypeKind::real: return type.size == 4 ? WireForm::four_bytes : WireForm::eight_bytes;
    default: return WireForm::sized;
  }
}

inline constexpr std::int64_t nanoseconds_a_second = 1'000'000'000;
__extension__ using WideInteger = __int128;

}  // namespace orrery::detail
