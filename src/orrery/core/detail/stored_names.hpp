// The names under which types and the alternatives of a variant are stored. They are the same for
// every compiler.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <orrery/core/detail/names.hpp>
#include <orrery/core/name.hpp>

namespace orrery {

template <class T>
class List;
template <class T, std::size_t usual>
class SmallList;

namespace detail {

template <class T>
struct Tag {};

// These go by members, which spares every source file the cost of <chrono>.
template <class T>
concept IsDuration = !std::is_aggregate_v<T> && requires(const T& duration) {
  T::period::den;
  T(duration.count());
  requires sizeof(T) == sizeof(typename T::rep);
};
template <class T>
concept IsTimePoint = !std::is_aggregate_v<T> && requires(const T& point) {
  typename T::clock;
  T(point.time_since_epoch());
  requires IsDuration<typename T::duration> && sizeof(T) == sizeof(typename T::rep);
};

template <class T>
concept StatesItsName = requires { T::stored_name; };
template <class T>
concept HasConstantName =
    requires { typename std::bool_constant<std::string_view(T::stored_name).empty()>; };

/// Whether plain char is signed depends on the processor.
template <class T>
inline constexpr bool is_stored_signed = std::is_signed_v<T> && !std::is_same_v<T, char>;

/// Takes the place of a string while compiling, where names are only compared.
struct NameDigest {
  std::uint64_t sum = 0;
  constexpr void operator+=(std::string_view text) {
    for (const char letter : text) sum = (sum ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
  }
};

template <class Out>
constexpr void spell_number(Out& out, std::uint64_t number) {
  if (number >= 10) spell_number(out, number / 10);
  out += std::string_view("0123456789").substr(number % 10, 1);
}

/// `spell` adds the name of an alternative: for a container, one that includes its contents.
template <class Out, class T>
constexpr void spell(Out& out, Tag<T> /*tag*/) {
  if constexpr (std::is_same_v<T, bool>) {
    out += "bool";
  } else if constexpr (std::is_integral_v<T>) {
    out += is_stored_signed<T> ? "int" : "uint";
    spell_number(out, sizeof(T) * 8);
  } else if constexpr (std::is_floating_point_v<T>) {
    out += sizeof(T) == 4 ? "float" : "double";
  } else if constexpr (std::is_same_v<T, Name>) {
    out += "name";
  } else if constexpr (std::is_same_v<T, std::string>) {
    out += "string";
  } else if constexpr (IsDuration<T> || IsTimePoint<T>) {
    out += IsDuration<T> ? "duration_" : "time_point_";
    spell(out, Tag<typename T::rep>());
    out += "_";
    spell_number(out, T::period::num);
    out += "_";
    spell_number(out, T::period::den);
  } else if constexpr (!StatesItsName<T>) {
    if (is_engine_type(spelling<T>())) out += "orrery.";
    out += unqualified(spelling<T>());
  } else if constexpr (std::is_same_v<Out, NameDigest> && !HasConstantName<T>) {
    out += spelling<T>();  // its name is known, and compared, only at run time
  } else if constexpr (requires { T::stored_name(); }) {
    out += T::stored_name();
  } else {
    out += T::stored_name;
  }
}

template <class Out, class Element, class Allocator>
constexpr void spell(Out& out, Tag<std::vector<Element, Allocator>> /*tag*/) {
  out += "list_of_";
  spell(out, Tag<Element>());
}

template <class Out, class Element>
constexpr void spell(Out& out, Tag<List<Element>> /*tag*/) {
  spell(out, Tag<std::vector<Element>>());
}

template <class Out, class Element, std::size_t usual>
constexpr void spell(Out& out, Tag<SmallList<Element, usual>> /*tag*/) {
  spell(out, Tag<std::vector<Element>>());
}

template <class Out, class Element, std::size_t length>
constexpr void spell(Out& out, Tag<std::array<Element, length>> /*tag*/) {
  out += "array_of_";
  spell_number(out, length);
  out += "_";
  spell(out, Tag<Element>());
}

template <class Out, class Element>
constexpr void spell(Out& out, Tag<std::optional<Element>> /*tag*/) {
  out += "optional_";
  spell(out, Tag<Element>());
}

template <class Out, class Key, class Element, class Less>
constexpr void spell(Out& out, Tag<std::map<Key, Element, Less>> /*tag*/) {
  out += "map_of_";
  spell(out, Tag<Key>());
  out += "_to_";
  spell(out, Tag<Element>());
}

template <class Out, class First, class... Rest>
constexpr void spell(Out& out, Tag<std::variant<First, Rest...>> /*tag*/) {
  out += "variant_of_";
  spell(out, Tag<First>());
  ((out += "_or_", spell(out, Tag<Rest>())), ...);
}

template <class T, class Out = std::string>
constexpr Out stored_name_of() {
  Out out;
  spell(out, Tag<T>());
  return out;
}

template <class... Types>
constexpr bool have_distinct_names() {
  const std::array<std::uint64_t, sizeof...(Types)> sums{
      stored_name_of<Types, NameDigest>().sum...};
  for (std::size_t i = 0; i < sums.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (sums[i] == sums[j]) return false;
    }
  }
  return true;
}

}  // namespace detail
}  // namespace orrery
