// What keeps a type from being a value, and the compile error for each case.
//
// A static_assert has a fixed text. The error for an unavailable function also gives its template
// arguments, and those are the struct and the name of the field.
#pragma once

#include <variant>

#include <orrery/core/detail/fields.hpp>
#include <orrery/core/detail/stored_names.hpp>

namespace orrery::detail {

enum class Flaw {
  none,
  pointer,
  view,
  function,
  unordered,
  other_container,
  tuple,
  long_double,
  constant,
  vector_of_bool,
  comparison,
  twin_alternatives,
  identifier,
  stored_name,
  other_class,
};

/// A name as a template argument, which compilers print in quotes.
template <std::size_t size>
struct Named {
  char text[size + 1] = {};  // NOLINT(modernize-avoid-c-arrays)
  constexpr explicit Named(std::string_view name) {
    for (std::size_t i = 0; i <= size; ++i) text[i] = i < size ? name[i] : '\0';
  }
};

template <Flaw>
struct Because {};

#define ORRERY_REFUSAL(flaw, message) \
  template <class Struct, auto field> \
  __attribute__((unavailable(message))) constexpr void field_of(Because<Flaw::flaw>) {}

ORRERY_REFUSAL(pointer,
               "this field holds a pointer, which cannot be saved or rewound. Store the value "
               "itself, or an Entity, a Name or an index that leads to it.")
ORRERY_REFUSAL(view,
               "this field holds a span, a view or a reference, which does not own what it shows. "
               "Use std::string for text, std::vector or List for elements, or the value itself.")
ORRERY_REFUSAL(function,
               "this field holds a function, which cannot be saved or hashed. Store an enum or a "
               "Name that says what to do, and let a system choose the code.")
ORRERY_REFUSAL(unordered,
               "this field holds an unordered container, whose order differs between platforms. "
               "Use std::map, or a sorted std::vector or List for a set.")
ORRERY_REFUSAL(other_container,
               "this field holds a container that is not stored. Use std::vector, List, "
               "std::array, std::map or std::string, with the default allocator.")
ORRERY_REFUSAL(tuple,
               "this field holds a pair or a tuple, whose parts have no names to be saved under. "
               "Use a struct with named fields.")
ORRERY_REFUSAL(long_double,
               "this field holds a long double, whose precision differs between platforms. Use "
               "double.")
ORRERY_REFUSAL(constant,
               "this field is const or volatile, so it cannot be loaded or restored. Remove the "
               "qualifier, or make a constant static constexpr.")
ORRERY_REFUSAL(vector_of_bool,
               "this field holds a std::vector<bool>, which packs bits. Use List<bool> or "
               "std::vector<std::uint8_t>.")
ORRERY_REFUSAL(comparison,
               "this field holds a map whose comparison has state, which is not saved. Compare "
               "with an empty struct, such as std::less or std::greater.")
ORRERY_REFUSAL(twin_alternatives,
               "this field holds a variant with two alternatives of one stored name, which a save "
               "cannot tell apart. Wrap one in a struct, or give it its own stored_name.")
ORRERY_REFUSAL(identifier,
               "the name of this field is stored, so it must match [A-Za-z_][A-Za-z0-9_]*. Rename "
               "it.")
ORRERY_REFUSAL(stored_name,
               "the type in this field needs a stored name that matches [A-Za-z_][A-Za-z0-9_]*. "
               "Name or rename the type, or change its stored_name.")
ORRERY_REFUSAL(other_class,
               "this field is not a plain value, so it cannot be stored, hashed or rewound. Use "
               "numbers, enums, Entity, Name, std::string, durations, time points, structs with "
               "public fields and no constructor, and List, std::array, vector, optional, variant "
               "or map of those.")
#undef ORRERY_REFUSAL

template <auto value>
__attribute__((
    unavailable("the name of this enumerator is stored, so it must match "
                "[A-Za-z_][A-Za-z0-9_]*. Rename it."))) constexpr void enumerator() {}

template <class Enum, int number = first_enumerator<Enum>>
constexpr bool refuse_enumerator() {
  constexpr auto value = enumerator_or_number<Enum, number>();
  if constexpr (illegal_enumerator(enumerator_signature<value>()).empty()) {
    refuse_enumerator<Enum, number + 1>();
  } else {
    enumerator<value>();
  }
  return false;
}

template <class T>
concept IsStruct = std::is_class_v<T> && std::is_aggregate_v<T>;

/// A name that is made at run time is checked then.
template <class T>
constexpr bool has_legal_name() {
  if constexpr (HasConstantName<T>) {
    return is_identifier(T::stored_name) || is_engine_type(spelling<T>());
  } else {
    return StatesItsName<T> || is_identifier(unqualified(spelling<T>()));
  }
}

/// Of a type that holds no elements.
template <class T>
constexpr Flaw own_flaw() {
  if constexpr (std::is_const_v<T> || std::is_volatile_v<T>) {
    constexpr Flaw beneath = own_flaw<std::remove_cv_t<T>>();
    return beneath >= Flaw::pointer && beneath <= Flaw::unordered ? beneath : Flaw::constant;
  } else if constexpr (std::is_same_v<T, long double>) {
    return Flaw::long_double;
  } else if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, Name> ||
                       std::is_same_v<T, std::string>) {
    return Flaw::none;
  } else if constexpr (IsStruct<T> || std::is_enum_v<T>) {
    return has_legal_name<T>() ? Flaw::none : Flaw::stored_name;
  } else if constexpr (IsDuration<T> || IsTimePoint<T>) {
    return std::is_class_v<typename T::rep> ? Flaw::other_class : own_flaw<typename T::rep>();
  } else if constexpr (
      requires {
        typename T::type;
        &T::get;
      } || requires(T view) { view.remove_prefix(1); } || requires(T view) { view.subspan(1); }) {
    return Flaw::view;
  } else if constexpr (std::is_function_v<std::remove_pointer_t<T>> ||
                       std::is_member_function_pointer_v<T> || requires { &T::operator(); }) {
    return Flaw::function;
  } else if constexpr (std::is_pointer_v<T> || std::is_member_pointer_v<T> ||
                       requires { typename T::element_type; }) {
    return Flaw::pointer;
  } else if constexpr (requires { typename T::hasher; }) {
    return Flaw::unordered;
  } else if constexpr (
      requires { typename T::allocator_type; } || requires { typename T::container_type; }) {
    return Flaw::other_container;
  } else if constexpr (requires { std::tuple_size<T>::value; }) {
    return Flaw::tuple;
  } else {
    return Flaw::other_class;
  }
}

template <class T>
constexpr bool check_parts(int depth);

/// Looks through containers. `flaw` stops at a struct, and `check` goes on into its fields.
template <class T>
struct Holdings {
  static constexpr Flaw flaw = own_flaw<T>();
  static constexpr bool check(int depth) { return check_parts<T>(depth); }
};

template <Flaw own, class... Parts>
struct HoldingsOf {
  static constexpr Flaw flaw = [] {
    Flaw first = Flaw::none;
    ((first = first == Flaw::none ? Holdings<Parts>::flaw : first), ...);
    return first == Flaw::none ? own : first;
  }();
  static constexpr bool check(int depth) { return (Holdings<Parts>::check(depth) && ...); }
};

template <class Element, class Allocator>
struct Holdings<std::vector<Element, Allocator>>
    : HoldingsOf<std::is_same_v<Element, bool> ? Flaw::vector_of_bool : Flaw::none, Element> {};
template <class Element>
struct Holdings<List<Element>> : HoldingsOf<Flaw::none, Element> {};
template <class Element, std::size_t usual>
struct Holdings<SmallList<Element, usual>> : HoldingsOf<Flaw::none, Element> {};
template <class Element, std::size_t length>
struct Holdings<std::array<Element, length>> : HoldingsOf<Flaw::none, Element> {};
template <class Element>
struct Holdings<std::optional<Element>> : HoldingsOf<Flaw::none, Element> {};
template <class Key, class Element, class Less>
struct Holdings<std::map<Key, Element, Less>>
    : HoldingsOf<std::is_empty_v<Less> ? Flaw::none : Flaw::comparison, Key, Element> {};
template <class... Alternatives>
struct Holdings<std::variant<Alternatives...>>
    : HoldingsOf<have_distinct_names<Alternatives...>() ? Flaw::none : Flaw::twin_alternatives,
                 Alternatives...> {};

/// A reference has no address to take a name from. The compiler knows the name, and gives it when
/// it is asked to do what a reference forbids.
template <class Struct>
auto a_field_is_a_reference() {
#ifndef __clang__
  if constexpr (!std::is_default_constructible_v<Struct>) {
    (void)Struct{};  // A field is a reference. Store the value itself, or an Entity.
  } else
#endif
  {
    Struct& one = unbuilt<Struct>.value;
    one = std::move(one);  // A field is a reference. Store the value itself, or an Entity.
  }
  static_assert(sizeof(Struct) == 0,
                "This struct holds a reference, which cannot be saved or rewound. Store the value "
                "itself, or an Entity, a Name or an index that leads to it. If it is a bit-field, "
                "give it a whole type.");
}

template <class T, std::size_t index>
constexpr bool check_field([[maybe_unused]] int depth) {
  if constexpr (!HasFieldAddress<T, index>) {
    // Its return type is deduced, so that its errors come first.
    return !std::is_void_v<decltype(a_field_is_a_reference<T>())>;
  } else {
    using Held = Holdings<FieldType<T, index>>;
    constexpr std::string_view name = field_name<field_address<T, index>>();
    constexpr Flaw flaw = is_identifier(name) ? Held::flaw : Flaw::identifier;
    if constexpr (flaw == Flaw::none) {
      return Held::check(depth);
    } else if constexpr (flaw == Flaw::identifier || name.size() > 30) {
      // In quotes, the compiler would escape this name or cut it short.
      field_of<T, field_address<T, index>>(Because<flaw>());
      return false;
    } else {
      constexpr Named<name.size()> field(name);
      field_of<T, field>(Because<flaw>());
      return false;
    }
  }
}

template <class T, std::size_t... index>
constexpr bool check_fields([[maybe_unused]] int depth, std::index_sequence<index...> fields) {
  if constexpr (!has_no_c_array<T>(fields)) {
    static_assert(has_no_c_array<T>(fields),
                  "This struct holds a C array, which reflection cannot count, or over 100 fields. "
                  "Use std::array, or group the fields in inner structs.");
    return false;
  } else if constexpr (has_base<T>(fields)) {
    static_assert(!has_base<T>(fields), "This struct has a base class. Make the base a field.");
    return false;
  } else {
    return (check_field<T, index>(depth) && ...);
  }
}

template <class T>
constexpr bool check_parts([[maybe_unused]] int depth) {
  if constexpr (std::is_enum_v<T>) {
    if constexpr (illegal_enumerator(enumerator_signature_of<T>()).empty()) {
      return true;
    } else {
      return refuse_enumerator<T>();
    }
  } else if constexpr (IsStruct<T> && !std::is_empty_v<T>) {
    return depth == 0 || check_fields<T>(depth - 1, std::make_index_sequence<field_count<T>>());
  } else {
    return true;
  }
}

/// Stops the build unless T is a value. It looks four structs deep, so that its error comes before
/// any from copying T, and so that it ends for a struct that holds itself. Deeper structs have
/// their turn when they are described.
template <class T>
consteval bool check_value() {
  constexpr Flaw flaw = Holdings<T>::flaw;
  static_assert(flaw != Flaw::stored_name,
                "A stored name must match [A-Za-z_][A-Za-z0-9_]*. Name or rename this type, or "
                "change its stored_name.");
  if constexpr (flaw == Flaw::none) {
    return Holdings<T>::check(4);
  } else {
    if constexpr (flaw != Flaw::stored_name) field_of<T, Named<6>("itself")>(Because<flaw>());
    return false;
  }
}

}  // namespace orrery::detail
