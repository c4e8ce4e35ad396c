#include <orrery/codec/node.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include <orrery/core/color.hpp>
#include <orrery/core/reflect.hpp>
#include <orrery/core/time_text.hpp>

namespace orrery {
namespace {

std::string lower_case(std::string text) {
  for (char& letter : text) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return text;
}

/// The index of the field or enumerator with that name.
template <class Named>
Result<std::size_t> index_of(const std::vector<Named>& all, const std::string& name,
                             std::string_view what, const Node& where) {
  auto found = std::ranges::find(all, name, &Named::name);
  if (found == all.end()) {
    found = std::ranges::find(all, lower_case(name),
                              [](const Named& one) { return lower_case(one.name); });
  }
  if (found != all.end()) return static_cast<std::size_t>(found - all.begin());
  std::vector<std::string> names;
  names.reserve(all.size());
  for (const Named& one : all) names.push_back(one.name);
  return where.error(unknown_name(what, name, names), ErrorCode::not_found);
}

Error expected(std::string_view wanted, const Node& node) {
  const std::string found = node.kind == Node::Kind::null   ? "nothing"
                            : node.kind == Node::Kind::list ? "a list"
                            : node.kind == Node::Kind::map  ? "a map"
                                                            : fmt::format("\"{:.60}\"", node.text);
  const std::string field = node.key.empty() ? "" : fmt::format(" for \"{}\"", node.key);
  return node.error(fmt::format("expected {}{}, and found {}.", wanted, field, found));
}

template <class Number>
std::optional<Number> parse_number(const std::string& text, auto... base) {
  const char* first = text.data() + (text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
  Number number{};
  const auto [end, problem] = std::from_chars(first, text.data() + text.size(), number, base...);
  if (problem != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

Result<> read_integer(const Node& node, ValueRef value) {
  const std::size_t spare = 64 - 8 * value.type().size;
  if (value.type().is_signed) {
    const std::int64_t most = std::numeric_limits<std::int64_t>::max() >> spare;
    const auto number = parse_number<std::int64_t>(node.text);
    if (!number || *number > most || *number < -most - 1) {
      return expected(fmt::format("a whole number from {} to {}", -most - 1, most), node);
    }
    value.set_integer(*number);
    return {};
  }
  const std::uint64_t most = std::numeric_limits<std::uint64_t>::max() >> spare;
  const auto number = parse_number<std::uint64_t>(node.text);
  if (!number || *number > most) {
    return expected(fmt::format("a whole number from 0 to {}", most), node);
  }
  value.set_integer(static_cast<std::int64_t>(*number));
  return {};
}

Result<> read_real(const Node& node, ValueRef value) {
  // A float is parsed as one, since going through a double would round twice.
  const std::optional<double> number = value.type().size == sizeof(float)
                                           ? std::optional<double>(parse_number<float>(node.text))
                                           : parse_number<double>(node.text);
  const bool comma = node.text.find(',') != std::string::npos;
  if (!number) return expected(comma ? "a number with a decimal point" : "a number", node);
  value.set_real(*number);
  return {};
}

/// A count, or a number with a unit.
Result<> read_time(const Node& node, ValueRef value) {
  const Type& type = value.type();
  const bool real = type.kind == TypeKind::real;
  if (parse_number<double>(node.text))
    return real ? read_real(node, value) : read_integer(node, value);
  const std::optional<TimeCount> count = parse_time(node.text, type.unit);
  if (!count)
    return expected("a count, or a time such as 1.5s in ns, us, ms, s, min, h or d", node);
  if (real) {
    value.set_real(count->real());
    return {};
  }
  const std::optional<std::string> whole = count->whole();
  const std::string unit = time_unit_text(type.unit);
  if (!whole) return expected(fmt::format("a whole number of units of {}", unit), node);
  if (!read_integer({Node::Kind::scalar, *whole}, value)) {
    return expected(fmt::format("a time that {} {} bits can count in units of {}",
                                type.is_signed ? "signed" : "unsigned", type.size * 8, unit),
                    node);
  }
  return {};
}

Result<> read_boolean(const Node& node, ValueRef value) {
  const std::string word = lower_case(node.text);
  const bool yes = word == "true" || word == "yes" || word == "on" || word == "1";
  const bool no = word == "false" || word == "no" || word == "off" || word == "0";
  if (!yes && !no) return expected("true or false", node);
  value.set_integer(yes ? 1 : 0);
  return {};
}

Result<> read_enumerator(const Node& node, ValueRef value) {
  if (parse_number<double>(node.text) && node.text.back() <= '9') return read_integer(node, value);
  const auto& enumerators = value.type().enumerators;
  ORRERY_TRY_ASSIGN(const std::size_t index, index_of(enumerators, node.text, "value", node));
  value.set_integer(enumerators[index].value);
  return {};
}

void read_name(const Node& node, ValueRef value) {
  const auto id = node.text.size() == 17 && node.text[0] == '#'
                      ? parse_number<std::uint64_t>(node.text.substr(1), 16)
                      : std::nullopt;
  value.set_integer(static_cast<std::int64_t>(id ? *id : Name(node.text).id()));
}

Result<> read_parts_in_order(const Node& node, ValueRef value) {
  for (std::size_t i = 0; i < node.children.size(); ++i) {
    ORRERY_TRY(read_value(node.children[i], value.part(i)));
  }
  return {};
}

Result<> read_color(const Node& node, ValueRef value) {
  const std::optional<Color> color = parse_color(node.text);
  if (!color) return expected("a colour such as \"#00cc00\", in quotes", node);
  const std::array channels{color->r, color->g, color->b, color->a};
  for (std::size_t i = 0; i < channels.size(); ++i) value.part(i).set_integer(channels[i]);
  return {};
}

Result<> read_struct(const Node& node, ValueRef value) {
  const std::vector<Field>& fields = value.type().fields;
  if (node.kind == Node::Kind::list && node.children.size() <= fields.size()) {
    return read_parts_in_order(node, value);
  }
  if (node.kind != Node::Kind::map) {
    if (value.as<Color>() != nullptr) return read_color(node, value);
    if (node.kind == Node::Kind::null) return {};
    return expected(fmt::format("the fields of {}", value.type().name), node);
  }
  std::vector<bool> seen(fields.size());
  for (const Node& child : node.children) {
    ORRERY_TRY_ASSIGN(const std::size_t index, index_of(fields, child.key, "field", child));
    if (seen[index]) return child.error(fmt::format("\"{}\" is given twice.", child.key));
    seen[index] = true;
    ORRERY_TRY(read_value(child, value.part(index)));
  }
  return {};
}

Result<> read_list(const Node& node, ValueRef value) {
  value.resize(0);
  if (node.kind == Node::Kind::null) return {};
  if (node.kind != Node::Kind::list || value.type().kind == TypeKind::optional) {
    value.resize(1);
    return read_value(node, value.part(0));
  }
  value.resize(node.children.size());
  return read_parts_in_order(node, value);
}

Result<> read_variant(const Node& node, ValueRef value) {
  if (node.kind != Node::Kind::map || node.children.size() != 1) {
    return expected("a map with one key, the name of an alternative", node);
  }
  const Node& held = node.children[0];
  ORRERY_TRY_ASSIGN(const std::size_t index,
                    index_of(value.type().fields, held.key, "alternative", held));
  value.choose(index);
  return read_value(held, value.part(0));
}

Result<> read_map(const Node& node, ValueRef value) {
  if (node.kind == Node::Kind::scalar) return expected("a map", node);
  value.resize(0);
  for (const Node& child : node.children) {
    const bool paired = node.kind == Node::Kind::list;
    if (paired && (child.kind != Node::Kind::list || child.children.size() != 2)) {
      return expected("a [key, value] pair", child);
    }
    const Node named{Node::Kind::scalar, child.key, "", {}, child.line, child.column};
    Value key(value.type().key());
    ORRERY_TRY(read_value(paired ? child.children[0] : named, key.ref()));
    const std::size_t before = value.size();
    ORRERY_TRY(read_value(paired ? child.children[1] : child, value.entry(key.view())));
    if (value.size() == before) return child.error("this key is given twice.");
  }
  return {};
}

}  // namespace

Result<> read_value(const Node& node, ValueRef value) {
  const TypeKind kind = value.type().kind;
  if (kind <= TypeKind::string && node.kind != Node::Kind::scalar) {
    return expected(fmt::format("a single value ({})", value.type().name), node);
  }
  if (value.type().unit.seconds != 0) return read_time(node, value);
  switch (kind) {
    case TypeKind::boolean: return read_boolean(node, value);
    case TypeKind::signed_integer:
    case TypeKind::unsigned_integer: return read_integer(node, value);
    case TypeKind::real: return read_real(node, value);
    case TypeKind::enumeration: return read_enumerator(node, value);
    case TypeKind::name: read_name(node, value); break;
    case TypeKind::string: value.set_string(node.text); break;
    case TypeKind::structure: return read_struct(node, value);
    case TypeKind::array:
      if (node.kind != Node::Kind::list || node.children.size() != value.size()) {
        return expected(fmt::format("a list of {}", value.size()), node);
      }
      return read_parts_in_order(node, value);
    case TypeKind::list:
    case TypeKind::optional: return read_list(node, value);
    case TypeKind::variant: return read_variant(node, value);
    case TypeKind::map: return read_map(node, value);
  }
  return {};
}

Result<ValueRef> field_at(ValueRef whole, std::string_view path) {
  const std::size_t dot = path.find('.');
  const std::string first(path.substr(0, dot));
  if (whole.type().kind != TypeKind::structure) {
    return Error{ErrorCode::not_found,
                 fmt::format("a {} has no field \"{}\".", whole.type().name, first)};
  }
  ORRERY_TRY_ASSIGN(const std::size_t index, index_of(whole.type().fields, first, "field", {}));
  if (dot == std::string_view::npos) return whole.part(index);
  return field_at(whole.part(index), path.substr(dot + 1));
}

}  // namespace orrery
