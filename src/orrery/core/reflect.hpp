// Reflection of plain aggregates and enums, with no macro or generator: `type_of<Health>()`.
//
// A field may be a number, a bool, an enum, a Name, a std::string, another such struct, or a
// std::array, vector, optional, variant or map of those. Anything else fails to compile.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <variant>

#include <orrery/core/detail/names.hpp>
#include <orrery/core/name.hpp>
#include <orrery/core/type.hpp>

namespace orrery {

template <class T>
const Type& type_of();

namespace detail {

template <class T>
concept StatesItsName = requires { T::stored_name; };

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
    operations.copy = [](const Type&, std::byte* to, const std::byte* from, std::size_t count) {
      std::uninitialized_copy_n(&as<T>(from), count, &as<T>(to));
    };
    operations.relocate = [](const Type&, std::byte* to, std::byte* from, std::size_t count) {
      std::uninitialized_move_n(&as<T>(from), count, &as<T>(to));
      std::destroy_n(&as<T>(from), count);
    };
    operations.destroy = [](const Type&, std::byte* at, std::size_t count) {
      std::destroy_n(&as<T>(at), count);
    };
  }
}

template <class T>
struct Tag {};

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

template <class Element>
void describe(Type& type, Tag<std::vector<Element>> /*tag*/) {
  static_assert(!std::is_same_v<Element, bool>,
                "std::vector<bool> holds no bools. Use std::vector<std::uint8_t>.");
  describe_sequence<std::vector<Element>>(type, TypeKind::list);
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
  type.fields = {{type_of<Alternatives>().name, type_of<Alternatives>}...};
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
void describe_fields(Type& type, std::index_sequence<index...> fields) {
  static_assert(has_no_c_array<T>(fields),
                "This struct holds a C array, which reflection cannot count. Use std::array.");
  if constexpr (has_no_c_array<T>(fields)) {
    type.fields = {
        {field_name_in(field_signature<field_address<T, index>>()),
         type_of<boost::pfr::tuple_element_t<index, T>>,
         static_cast<std::size_t>(bytes_of(field_address<T, index>) - bytes_of(&unbuilt<T>))}...};
  }
}

template <class T>
void describe(Type& type, Tag<T> /*tag*/) {
  if constexpr (std::is_same_v<T, bool>) {
    type.kind = TypeKind::boolean;
  } else if constexpr (std::is_integral_v<T>) {
    // Whether plain char is signed depends on the processor.
    type.is_signed = std::is_signed_v<T> && !std::is_same_v<T, char>;
    type.kind = type.is_signed ? TypeKind::signed_integer : TypeKind::unsigned_integer;
  } else if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
    type.kind = TypeKind::real;
  } else if constexpr (std::is_enum_v<T>) {
    using Integer = std::underlying_type_t<T>;
    constexpr int first = std::is_signed_v<Integer> ? -16 : 0;
    constexpr int last = std::is_same_v<Integer, bool> ? 1
                         : sizeof(T) == 1 && first < 0 ? 127
                                                       : 255;
    type.kind = TypeKind::enumeration;
    type.is_signed = std::is_signed_v<Integer>;
    type.enumerators = enumerators_in(
        enumerator_signature_from<T, first>(std::make_integer_sequence<int, last - first + 1>()),
        first);
  } else if constexpr (std::is_class_v<T> && std::is_aggregate_v<T>) {
    if constexpr (!std::is_empty_v<T>) {
      describe_fields<T>(type, std::make_index_sequence<boost::pfr::tuple_size_v<T>>());
    }
    if constexpr (requires { T::stored_name(); }) {
      type.name = T::stored_name();
    } else if constexpr (StatesItsName<T>) {
      type.name = T::stored_name;
    }
  } else {
    static_assert(!std::is_same_v<T, T>,
                  "This type is not a plain value, so it cannot be stored, hashed or rewound. Use "
                  "numbers, enums, Entity, Name, std::string, plain structs, and std::array, "
                  "vector, optional, variant or map of those.");
  }
}

template <class T>
inline const bool is_listed = list_type(type_of<T>);

/// Runs once for each type, so it is compiled for size.
template <class T>
[[gnu::cold, gnu::noinline]] const Type& make_type() {
  if constexpr (std::is_aggregate_v<T> || std::is_enum_v<T>) (void)&is_listed<T>;
  Type type;
  type.source_name = spelling<T>();
  type.size = sizeof(T);
  type.alignment = alignof(T);
  type.slot = slot_of<T>();
  describe_lifetime<T>(type.operations);
  describe(type, Tag<T>());
  return publish(std::move(type));
}

}  // namespace detail

template <class T>
const Type& type_of() {
  static const Type& type = detail::make_type<T>();
  return type;
}

}  // namespace orrery
