// The compile-time half of reflection: what the compiler prints about a type, a field or an
// enumerator.
#pragma once

#include <memory>
#include <string_view>
#include <type_traits>
#include <utility>

// g++ leaves out the namespace of a type that is in the function's own, so this one holds no types.
namespace orrery_spelling {
template <class Spelled>
constexpr const char* type_signature() {
  return __PRETTY_FUNCTION__;
}
}  // namespace orrery_spelling

namespace orrery::detail {

/// Of a letter that compilers allow in an identifier, and stored names do not.
constexpr bool is_foreign_letter(char letter) { return (letter & 0x80) != 0 || letter == '$'; }

constexpr bool is_word_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
         (letter >= '0' && letter <= '9') || letter == '_' || is_foreign_letter(letter);
}

/// Whether it matches [A-Za-z_][A-Za-z0-9_]*.
constexpr bool is_identifier(std::string_view name) {
  for (const char letter : name) {
    if (!is_word_letter(letter) || is_foreign_letter(letter)) return false;
  }
  return !name.empty() && name[0] > '9';
}

constexpr std::string_view last_word(const char* first, const char* end) {
  while (end != first && !is_word_letter(end[-1])) --end;
  const char* start = end;
  while (start != first && is_word_letter(start[-1])) --start;
  return {start, static_cast<std::size_t>(end - start)};
}

constexpr bool is_engine_type(std::string_view spelled) { return spelled.starts_with("orrery::"); }

/// A type's name without its scope or template arguments. It is empty for an unnamed type.
constexpr std::string_view unqualified(std::string_view spelled) {
  const char* const first = std::to_address(spelled.begin());
  const char* end = first + spelled.size();
  for (int depth = 0; end != first && (depth > 0 || end[-1] == '>'); --end) {
    depth += end[-1] == '>' ? 1 : end[-1] == '<' ? -1 : 0;
  }
  return end != first && is_word_letter(end[-1]) ? last_word(first, end) : "";
}

template <class T>
constexpr std::string_view spelling() {
  constexpr std::string_view signature = orrery_spelling::type_signature<T>();
  constexpr std::size_t start = signature.find("Spelled = ") + 10;
  return signature.substr(start, signature.size() - start - 1);
}

template <auto address>
constexpr auto field_name() {
  const char* signature = __PRETTY_FUNCTION__;
  return last_word(signature, signature + sizeof(__PRETTY_FUNCTION__) - 1);
}

template <auto... values>
constexpr const char* enumerator_signature() {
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
constexpr const char* enumerator_signature_from(std::integer_sequence<int, steps...> /*steps*/) {
  if constexpr (requires { Enum{0}; }) {
    return enumerator_signature<static_cast<Enum>(first + steps)...>();
  } else {
    return enumerator_signature<enumerator_or_number<Enum, first + steps>()...>();
  }
}

template <class Enum>
inline constexpr int first_enumerator = std::is_signed_v<std::underlying_type_t<Enum>> ? -16 : 0;

/// It ends with a list such as {(Suit)-1, Suit::clubs, Suit::hearts, (Suit)2}.
template <class Enum>
constexpr const char* enumerator_signature_of() {
  constexpr int first = first_enumerator<Enum>;
  constexpr int last = std::is_same_v<std::underlying_type_t<Enum>, bool> ? 1
                       : sizeof(Enum) == 1 && first < 0                   ? 127
                                                                          : 255;
  return enumerator_signature_from<Enum, first>(
      std::make_integer_sequence<int, last - first + 1>());
}

/// The first enumerator in the signature with a foreign letter, if there is one.
constexpr std::string_view illegal_enumerator(const char* signature) {
  const char* at = signature;
#ifndef __clang__
  // g++ is slow to evaluate the loop below, and quick to evaluate this.
  at += __builtin_strspn(at,
                         "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
                         " :,.*&=-()[]{}<>");
#endif
  for (; *at != 0; ++at) {
    if ((*at & 0x80) == 0 && *at != '$') continue;
    while (is_word_letter(at[1])) ++at;
    if (at[1] == ',' || at[1] == '}' || at[1] == '>') return last_word(signature, at + 1);
  }
  return {};
}

}  // namespace orrery::detail
