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
///
/// With `slips`, mistakes that leave the rest readable are appended and the call succeeds: a
/// repeated key and a value lost to a comment are left out, and `{a: 1,5}` is read as 1.5.
Result<Node> parse_yaml(std::string_view text, std::vector<Error>* slips = nullptr);

}  // namespace orrery
