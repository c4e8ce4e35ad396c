// YAML documents in. UTF-8, UTF-16 or UTF-32, with any line ending. docs/yaml.md has the rules.
#pragma once

#include <string_view>

#include <orrery/codec/node.hpp>

namespace orrery {

inline constexpr std::size_t most_yaml_bytes = 16 << 20;
/// Keys and values, counted with aliases expanded, and with each 64 bytes of text as one more.
inline constexpr std::size_t most_yaml_nodes = 2'000'000;

/// One document, with its aliases and merge keys resolved. An empty one gives a null node. No map
/// in it has the very same key twice. Columns count characters.
Result<Node> parse_yaml(std::string_view text);

}  // namespace orrery
