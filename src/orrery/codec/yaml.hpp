// YAML documents in. UTF-8 or UTF-16, with any line ending.
#pragma once

#include <string_view>

#include <orrery/codec/node.hpp>

namespace orrery {

inline constexpr std::size_t most_yaml_bytes = 16 << 20;
/// Counted with aliases expanded, and with each 64 bytes of text as one more.
inline constexpr std::size_t most_yaml_nodes = 2'000'000;

/// One document. An empty one gives a null node.
Result<Node> parse_yaml(std::string_view text);

}  // namespace orrery
