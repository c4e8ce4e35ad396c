// Small readers of text that the server's parts share.
#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <vector>

#include <orrery/codec/node.hpp>

namespace orrery::server {

/// Without the empty parts.
std::vector<std::string> split(std::string_view text, char separator);
/// Small letters, digits and "_" only: "Stone Age" becomes "stone_age".
std::string slug_of(std::string_view title);
/// At that path of exact keys, or null.
const Node* node_at(const Node& root, std::initializer_list<std::string_view> keys);
/// Empty if there is no such scalar.
std::string text_at(const Node& root, std::initializer_list<std::string_view> keys);

/// Digits, and nothing else.
inline std::optional<std::uint64_t> whole_number_in(std::string_view text, int base = 10) {
  std::uint64_t number = 0;
  const char* end = std::to_address(text.end());
  const auto [stop, problem] = std::from_chars(std::to_address(text.begin()), end, number, base);
  return problem == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

}  // namespace orrery::server
