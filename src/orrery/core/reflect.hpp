// Reflection of plain aggregates and enums, with no macro or generator: `type_of<Health>()`.
//
// A field may be a number, a bool, an enum, a Name, a std::string, a duration, a time point,
// another such struct, or a List, SmallList, std::array, vector, optional, variant or map of those.
// Anything else fails to compile, with the name of the field and a fix.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <variant>

#include <orrery/core/detail/flaws.hpp>
#include <orrery/core/name.hpp>
#include <orrery/core/type.hpp>
#include <orrery/core/type_of.hpp>

namespace orrery {

namespace detail {

/// Stops the build unless T can be stored under a name of its own.
template <class T>
consteval bool is_storable() {
  static_assert(std::is_same_v<T, std::remove_cvref_t<T>>,
                "Name the type itself here, without const or a reference.");
  static_assert((std::is_class_v<T> && std::is_aggregate_v<T>) || std::is_enum_v<T>,
                "A component, resource, event or command is a plain struct (public fields and no "
                "constructor) or an enum. Wrap other values in a struct.");
  static_assert(StatesItsName<T> || !spelling<T>().ends_with('>'),
                "A template must state its name, because compilers spell templates differently. "
                "Add: static constexpr std::string_view stored_name = \"...\";");
  // Describing T checks it too, but by then the caller may have failed to copy or assign it.
  if constexpr (IsStruct<T> && !(std::is_trivially_copyable_v<T> && std::is_copy_assignable_v<T>)) {
    check_value<T>();
  }
  return true;
}

template <class T>
T& as(std::byte* bytes) {
  return *reinterpret_cast<T*>(bytes);
}
template <class T>
const T& as(const std::byte* bytes) {
  return *reinterpret_cast<const T*>(bytes);
}
template <class T>
const std::byte* bytes_of(const T* value) {
  return reinterpret_cast<const std::byte*>(value);
}

template <class T>
void describe_lifetime(Operations& operations) {
  operations.construct = [](const Type&, std::byte* at) { new (at) T(); };
  if constexpr (!std::is_trivially_copyable_v<T>) {
    // Plain loops, which compile far faster than <memory>'s algorithms.
    operations.copy = [](const Type&, std::byte* to, const std::byte* from, std::size_t count) {
      for (std::size_t at = 0; at < count * sizeof(T); at += sizeof(T))
        new (to + at) T(as<T>(from + at));
    };
    operations.relocate = [](const Type&, std::byte* to, std::byte* from, std::size_t count) {
      for (std::size_t at = 0; at < count * sizeof(T); at += sizeof(T)) {
        new (to + at) T(static_cast<T&&>(as<T>(from + at)));
        as<T>(from + at).~T();
      }
    };
    operations.destroy = [](const Type&, std::byte* first, std::size_t count) {
      for (std::size_t at = 0; at < count * sizeof(T); at += sizeof(T)) as<T>(first + at).~T();
    };
  }
}

template <class T>
void describe_sequence(Type& type, TypeKind kind) {
  type.kind = kind;
  type.element = type_of<typename T::value_type>;
  type.operations.shape = [](const Type&, const std::byte* at) { return as<T>(at).size(); };
  type.operations.contents = [](const Type&, const std::byte* at, std::size_t index) {
    return Neighbours{bytes_of(as<T>(at).data() + index), as<T>(at).size() - index};
  };
  if constexpr (requires(T sequence) { sequence.clear(); }) {
    type.operations.reshape = [](const Type&, std::byte* at, std::size_t length) {
      as<T>(at).resize(length);
    };
  }
}

inline void describe(Type& type, Tag<Name> /*tag*/) { type.kind = TypeKind::name; }

inline void describe(Type& type, Tag<std::string> /*tag*/) { type.kind = TypeKind::string; }

template <class Element, std::size_t length>
void describe(Type& type, Tag<std::array<Element, length>> /*tag*/) {
  describe_sequence<std::array<Element, length>>(type, TypeKind::array);
  type.length = length;
}

template <class Element, class Allocator>
void describe(Type& type, Tag<std::vector<Element, Allocator>> /*tag*/) {
  static_assert(std::is_empty_v<Allocator>,
                "A stored vector's allocator has no state. Use std::vector or pure::Vector.");
  describe_sequence<std::vector<Element, Allocator>>(type, TypeKind::list);
}

template <class Element, std::size_t usual>
void describe(Type& type, Tag<SmallList<Element, usual>> /*tag*/) {
  describe_sequence<SmallList<Element, usual>>(type, TypeKind::list);
}

struct ListAccess {
  template <class Element>
  static void describe(Type& type) {
    using T = List<Element>;
    type.kind = TypeKind::list;
    type.element = type_of<Element>;
    type.operations.shape = [](const Type&, const std::byte* at) { return as<T>(at).size(); };
    type.operations.contents = [](const Type&, const std::byte* at, std::size_t index) {
      const auto [first, count] = as<T>(at).pages_.stretch(index);
      return Neighbours{first, count};
    };
    type.operations.unshare = [](std::byte* at, std::size_t index) {
      as<T>(at).pages_.unshare(index);
    };
    type.operations.reshape = [](const Type&, std::byte* at, std::size_t length) {
      as<T>(at).pages_.truncate(length);
      while (as<T>(at).size() < length) as<T>(at).push(Element());
    };
  }
};

template <class Element>
void describe(Type& type, Tag<List<Element>> /*tag*/) {
  ListAccess::describe<Element>(type);
}

template <class Element>
void describe(Type& type, Tag<std::optional<Element>> /*tag*/) {
  using T = std::optional<Element>;
  type.kind = TypeKind::optional;
  type.element = type_of<Element>;
  type.operations.shape = [](const Type&, const std::byte* at) -> std::size_t {
    return as<T>(at) ? 1 : 0;
  };
  type.operations.contents = [](const Type&, const std::byte* at, std::size_t) {
    return Neighbours{bytes_of(&*as<T>(at)), 1};
  };
  type.operations.reshape = [](const Type&, std::byte* at, std::size_t length) {
    if (length == 0) as<T>(at).reset();
    if (length != 0 && !as<T>(at)) as<T>(at).emplace();
  };
}

template <class... Alternatives>
void describe(Type& type, Tag<std::variant<Alternatives...>> /*tag*/) {
  using T = std::variant<Alternatives...>;
  type.kind = TypeKind::variant;
  type.fields = {{stored_name_of<Alternatives>(), type_of<Alternatives>}...};
  type.operations.shape = [](const Type&, const std::byte* at) { return as<T>(at).index(); };
  type.operations.contents = [](const Type&, const std::byte* at, std::size_t) {
    return Neighbours{std::visit([](const auto& held) { return bytes_of(&held); }, as<T>(at)), 1};
  };
  type.operations.reshape = [](const Type&, std::byte* at, std::size_t chosen) {
    [&]<std::size_t... index>(std::index_sequence<index...>) {
      ((index == chosen ? void(as<T>(at).template emplace<index>()) : void()), ...);
    }(std::index_sequence_for<Alternatives...>());
  };
}

template <class Key, class Element, class Less>
void describe(Type& type, Tag<std::map<Key, Element, Less>> /*tag*/) {
  using T = std::map<Key, Element, Less>;
  type.kind = TypeKind::map;
  type.key = type_of<Key>;
  type.element = type_of<Element>;
  type.operations.shape = [](const Type&, const std::byte* at) { return as<T>(at).size(); };
  type.operations.reshape = [](const Type&, std::byte* at, std::size_t) { as<T>(at).clear(); };
  type.operations.entries = [](const Type&, const std::byte* at,
                               FunctionRef<void(const std::byte*, const std::byte*)> visit) {
    for (const auto& [key, element] : as<T>(at)) visit(bytes_of(&key), bytes_of(&element));
  };
  type.operations.entry = [](const Type&, std::byte* at, const std::byte* key) {
    return reinterpret_cast<std::byte*>(&as<T>(at)[as<Key>(key)]);
  };
}

template <class T, std::size_t... index>
void describe_fields(Type& type, std::index_sequence<index...> /*fields*/) {
  constexpr std::array<std::string_view, sizeof...(index)> names{
      field_name<field_address<T, index>>()...};
  (add_field(type, names[index], type_of<FieldType<T, index>>,
             static_cast<std::size_t>(bytes_of(field_address<T, index>) - bytes_of(&unbuilt<T>))),
   ...);
}

template <class T>
void describe(Type& type, Tag<T> /*tag*/) {
  if constexpr (std::is_same_v<T, bool>) {
    type.kind = TypeKind::boolean;
  } else if constexpr (std::is_integral_v<T>) {
    type.is_signed = is_stored_signed<T>;
    type.kind = type.is_signed ? TypeKind::signed_integer : TypeKind::unsigned_integer;
  } else if constexpr (std::is_floating_point_v<T>) {
    type.kind = TypeKind::real;
  } else if constexpr (std::is_enum_v<T>) {
    type.kind = TypeKind::enumeration;
    type.is_signed = std::is_signed_v<std::underlying_type_t<T>>;
    type.enumerators = enumerators_in(enumerator_signature_of<T>(), first_enumerator<T>);
  } else if constexpr (IsStruct<T>) {
    if constexpr (!std::is_empty_v<T>) {
      describe_fields<T>(type, std::make_index_sequence<field_count<T>>());
    }
    if constexpr (StatesItsName<T>) type.name = stored_name_of<T>();
  } else {
    static_assert(IsDuration<T> || IsTimePoint<T>);
    describe(type, Tag<typename T::rep>());
    type.name = IsDuration<T> ? "duration" : "time_point";
    type.unit = {T::period::num, T::period::den};
  }
}

template <class T>
inline const bool is_listed = list_type(type_of<T>);

/// Runs once for each type, so it is compiled for size.
template <class T>
[[gnu::cold, gnu::noinline]] const Type& make_type() {
  if constexpr (std::is_aggregate_v<T> || std::is_enum_v<T>) (void)&is_listed<T>;
  const auto fill = [](Type& type) {
    type.size = sizeof(T);
    type.alignment = alignof(T);
    type.slot = slot_of<T>();
    if constexpr (check_value<T>()) {
      describe(type, Tag<T>());
      describe_lifetime<T>(type.operations);
    }
  };
  return publish(spelling<T>(), fill, slot_variable<T>);
}

}  // namespace detail

template <class T>
const Type& type_of() {
  static const Type& type = detail::make_type<T>();
  return type;
}

// Describing a type is slow to compile, so the engine does it once for those that many use.
extern template const Type& type_of<bool>();
extern template const Type& type_of<int>();
extern template const Type& type_of<std::int64_t>();
extern template const Type& type_of<std::uint8_t>();
extern template const Type& type_of<std::uint16_t>();
extern template const Type& type_of<std::uint32_t>();
extern template const Type& type_of<std::uint64_t>();
extern template const Type& type_of<float>();
extern template const Type& type_of<double>();
extern template const Type& type_of<Name>();
extern template const Type& type_of<std::string>();
extern template const Type& type_of<std::optional<int>>();
extern template const Type& type_of<std::optional<float>>();
extern template const Type& type_of<std::vector<int>>();
extern template const Type& type_of<std::vector<float>>();
extern template const Type& type_of<std::vector<std::uint8_t>>();
extern template const Type& type_of<std::vector<std::uint32_t>>();
extern template const Type& type_of<std::vector<std::string>>();

}  // namespace orrery
