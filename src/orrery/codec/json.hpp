// JSON: reflected values out, documents in. For the form of each kind of value, see node.hpp.
#pragma once

#include <string>
#include <string_view>

#include <orrery/codec/node.hpp>

namespace orrery {

/// On one line. Numbers read back to the same bits; NaN and the infinities become the strings
/// "nan", "inf" and "-inf".
void append_json(std::string& json, ValueView value);
std::string to_json(ValueView value);

/// A text as a JSON string. A byte that is not part of valid UTF-8 is written as one of the
/// private-use characters U+F780 to U+F7FF, which `parse_json` turns back into that byte.
std::string json_string(std::string_view text);

Result<Node> parse_json(std::string_view text);
/// Parses and reads.
Result<> read_json(std::string_view text, ValueRef value);

/// A document as JSON, with every scalar as a string, except the whole numbers that JSON gave.
std::string to_json(const Node& node);

}  // namespace orrery
