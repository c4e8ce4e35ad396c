// Takes an aggregate apart while compiling: how many fields it has, and where they are.
#pragma once

#include <boost/pfr/core.hpp>

#include <memory>
#include <type_traits>
#include <utility>

namespace orrery::detail {

template <class Whole, std::size_t>
struct AnyField {
  template <class T>
    requires(!std::is_same_v<std::remove_cv_t<T>, Whole>)
  operator T() const&& {
    __builtin_unreachable();
  }
  /// For a field that is a reference.
  template <class T>
    requires(!std::is_same_v<std::remove_cv_t<T>, Whole>)
  operator T&() const& {
    __builtin_unreachable();
  }
};

template <class Whole>
struct AnyBase {
  template <class T>
    requires(std::is_base_of_v<T, Whole> && !std::is_same_v<std::remove_cv_t<T>, Whole>)
  operator T() const&& {
    __builtin_unreachable();
  }
};

template <class T, std::size_t... index>
constexpr bool takes_initialisers(std::index_sequence<index...> /*all*/) {
  return requires { T{AnyField<T, index>()...}; };
}

/// The most that Boost.PFR binds.
inline constexpr std::size_t most_fields = 100;

/// 0 if there are too many. Boost.PFR's own count copies the fields, so clang would complain of a
/// vector of unique_ptr from deep in the standard library before the field could be named.
template <class T, std::size_t count = 1>
constexpr std::size_t count_fields() {
  if constexpr (count > most_fields) {
    return 0;
  } else if constexpr (takes_initialisers<T>(std::make_index_sequence<count>()) &&
                       !takes_initialisers<T>(std::make_index_sequence<count + 1>())) {
    return count;
  } else {
    return count_fields<T, count + 1>();
  }
}
template <class T>
inline constexpr std::size_t field_count = count_fields<T>();

/// Braces count each element of a C array as a field. Parentheses, which never reach into an
/// array, then find too few fields for that count.
template <class T, std::size_t... index>
constexpr bool has_no_c_array(std::index_sequence<index...> /*fields*/) {
  return sizeof...(index) != 0 && std::is_constructible_v<T, AnyField<T, index>...>;
}

template <class T, std::size_t... index>
constexpr bool has_base(std::index_sequence<0, index...> /*fields*/) {
  return std::is_constructible_v<T, AnyBase<T>, AnyField<T, index>...>;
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

template <class T, std::size_t index>
constexpr auto* find_field() {
  namespace pfr = boost::pfr::detail;
  return std::addressof(pfr::sequence_tuple::get<index>(
      pfr::tie_as_tuple(unbuilt<T>.value, pfr::size_t_<field_count<T>>())));
}

template <auto>
struct Constant;

/// False for a reference.
template <class T, std::size_t index>
concept HasFieldAddress = requires { typename Constant<find_field<T, index>()>; };

template <class T, std::size_t index>
inline constexpr auto* field_address = find_field<T, index>();

template <class T, std::size_t index>
using FieldType = std::remove_pointer_t<decltype(find_field<T, index>())>;

}  // namespace orrery::detail
