// The compile-time half of reflection: what the compiler prints about a type, a field or an
// enumerator, and whether an aggregate can be taken apart. type.cpp reads the printed text.
#pragma once

#include <boost/pfr/core.hpp>

#include <memory>
#include <string_view>
#include <type_traits>
#include <utility>

namespace orrery::detail {

template <class Spelled>
constexpr const char* type_signature() {
  return __PRETTY_FUNCTION__;
}

template <class T>
constexpr std::string_view spelling() {
  constexpr std::string_view signature = type_signature<T>();
  constexpr std::size_t start = signature.find("Spelled = ") + 10;
  return signature.substr(start, signature.size() - start - 1);
}

/// Room for a T that is never constructed, so that its fields have constant addresses. Unlike an
/// undefined extern object, this also works for local types and those in unnamed namespaces.
template <class T>
union Unbuilt {
  constexpr Unbuilt() : nothing(0) {}
  Unbuilt(const Unbuilt&) = delete;
  Unbuilt& operator=(const Unbuilt&) = delete;
  constexpr ~Unbuilt() {}
  char nothing;
  T value;
};
template <class T>
inline Unbuilt<T> unbuilt;

template <auto address>
const char* field_signature() {
  return __PRETTY_FUNCTION__;
}

template <class T, std::size_t index>
inline constexpr auto* field_address = std::addressof(boost::pfr::get<index>(unbuilt<T>.value));

template <auto... values>
const char* enumerator_signature() {
  return __PRETTY_FUNCTION__;
}

/// An enum with no fixed underlying type has only the values that its enumerators' bits can hold.
template <class Enum, int number>
constexpr auto enumerator_or_number() {
  if constexpr (requires { typename std::integral_constant<Enum, static_cast<Enum>(number)>; }) {
    return static_cast<Enum>(number);
  } else {
    return number;
  }
}

template <class Enum, int first, int... steps>
const char* enumerator_signature_from(std::integer_sequence<int, steps...> /*steps*/) {
  if constexpr (requires { Enum{0}; }) {
    return enumerator_signature<static_cast<Enum>(first + steps)...>();
  } else {
    return enumerator_signature<enumerator_or_number<Enum, first + steps>()...>();
  }
}

template <class Whole, std::size_t>
struct AnyField {
  template <class T>
    requires(!std::is_same_v<std::remove_cv_t<T>, Whole>)
  operator T() const&& {
    __builtin_unreachable();
  }
};

/// Boost.PFR counts each element of a C array as a field. Parentheses, which never reach into an
/// array, then find too few fields for that count.
template <class T, std::size_t... index>
constexpr bool has_no_c_array(std::index_sequence<index...> /*fields*/) {
  return std::is_constructible_v<T, AnyField<T, index>...>;
}

}  // namespace orrery::detail
