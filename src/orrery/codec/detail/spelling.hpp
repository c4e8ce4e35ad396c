// The ways in which people spell one name, and what to say when a node is not what was wanted.
#pragma once

#include <orrery/codec/node.hpp>
#include <orrery/core/detail/ascii.hpp>

namespace orrery::detail {

inline constexpr std::size_t nowhere = std::string_view::npos;

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
constexpr bool is_letter(char letter) { return (letter | 0x20) >= 'a' && (letter | 0x20) <= 'z'; }

/// The same for "max_speed", "maxSpeed", "max-speed" and "Max Speed".
std::string folded(std::string_view name);
/// In quotes, on one line, and cut short if it is long.
std::string shown(std::string_view text);
/// The fix for a text such as "speed:5", or nothing.
std::string missing_space_fix(std::string_view text);
/// `expected WANTED for "key", and found ...`, at the value.
Error expected(std::string_view wanted, const Node& node, std::string_view fix = {});

/// Of fields or enumerators.
template <class Named>
std::vector<std::string> names_of(const std::vector<Named>& all) {
  std::vector<std::string> names;
  names.reserve(all.size());
  for (const Named& one : all) names.push_back(one.name);
  return names;
}

}  // namespace orrery::detail
