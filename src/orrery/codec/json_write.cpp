#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include <orrery/codec/json.hpp>
#include <orrery/core/detail/utf8.hpp>

namespace orrery {
namespace {

/// The length of the character at the start of `text`, or 0 if its bytes must be escaped.
std::size_t character_length(std::string_view text) {
  const auto [length, code] = detail::first_utf8_character(text);
  return code >= 0xf780 && code <= 0xf7ff ? 0 : length;
}

void append_integer(std::string& json, ValueView value) {
  json += value.type().is_signed ? std::to_string(value.integer())
                                 : std::to_string(static_cast<std::uint64_t>(value.integer()));
}

void append_real(std::string& json, ValueView value) {
  const double number = value.real();
  if (!std::isfinite(number)) {
    json += std::isnan(number) ? "\"nan\"" : number > 0 ? "\"inf\"" : "\"-inf\"";
  } else if (number == 0 && std::signbit(number)) {
    json += "-0.0";  // without the point it would be read as the integer 0
  } else if (value.type().size == sizeof(float)) {
    json += fmt::to_string(static_cast<float>(number));
  } else {
    json += fmt::to_string(number);
  }
}

void append_enumerator(std::string& json, ValueView value) {
  const auto& all = value.type().enumerators;
  const auto found = std::ranges::find(all, value.integer(), &Enumerator::value);
  if (found != all.end()) {
    json += json_string(found->name);
  } else {
    append_integer(json, value);
  }
}

void append_parts(std::string& json, ValueView value) {
  const Type& type = value.type();
  const bool named = type.kind == TypeKind::structure || type.kind == TypeKind::variant;
  json += named ? '{' : '[';
  for (std::size_t i = 0; i < value.size(); ++i) {
    if (i > 0) json += ", ";
    if (named) {
      const Field& field = type.fields[type.kind == TypeKind::variant ? value.alternative() : i];
      json += json_string(Fields::is(type) ? Fields::verbatim_key : field.name);
      json += ": ";
    }
    append_json(json, value[i]);
  }
  json += named ? '}' : ']';
}

void append_entries(std::string& json, ValueView map) {
  json += '[';
  map.entries([&](ValueView key, ValueView element) {
    json += json.back() == '[' ? "[" : ", [";
    append_json(json, key);
    json += ", ";
    append_json(json, element);
    json += ']';
  });
  json += ']';
}

}  // namespace

std::string json_string(std::string_view text) {
  std::string json = "\"";
  while (!text.empty()) {
    const auto byte = static_cast<unsigned char>(text[0]);
    const std::size_t length = character_length(text);
    if (byte == '"' || byte == '\\') json += '\\';
    if (length == 0 || byte < ' ') {
      json += fmt::format("\\u{:04x}", length == 0 ? 0xf700 + byte : byte);
    } else {
      json += text.substr(0, length);
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return json + '"';
}

void append_json(std::string& json, ValueView value) {
  switch (value.type().kind) {
    case TypeKind::boolean: json += value.integer() != 0 ? "true" : "false"; break;
    case TypeKind::signed_integer:
    case TypeKind::unsigned_integer: append_integer(json, value); break;
    case TypeKind::real: append_real(json, value); break;
    case TypeKind::enumeration: append_enumerator(json, value); break;
    case TypeKind::name:
      json += json_string(Name::from_id(static_cast<std::uint64_t>(value.integer())).text());
      break;
    case TypeKind::string: json += json_string(value.string()); break;
    case TypeKind::optional: json += value.size() == 0 ? "null" : to_json(value[0]); break;
    case TypeKind::map: append_entries(json, value); break;
    case TypeKind::structure:
    case TypeKind::array:
    case TypeKind::list:
    case TypeKind::variant: append_parts(json, value); break;
  }
}

std::string to_json(ValueView value) {
  std::string json;
  append_json(json, value);
  return json;
}

std::string to_json(const Node& node) {
  if (node.kind == Node::Kind::null) return "null";
  if (node.kind == Node::Kind::scalar) return node.json_number ? node.text : json_string(node.text);
  const bool map = node.kind == Node::Kind::map;
  std::string json = map ? "{" : "[";
  for (const Node& child : node.children) {
    if (json.size() > 1) json += ", ";
    json += (map ? json_string(child.key) + ": " : "") + to_json(child);
  }
  return json + (map ? '}' : ']');
}

}  // namespace orrery
