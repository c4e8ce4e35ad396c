#include <orrery/codec/detail/settings.hpp>

#include <cstdint>

#include <orrery/codec/detail/spelling.hpp>
#include <orrery/codec/paths.hpp>
#include <orrery/codec/yaml.hpp>

namespace orrery {
namespace {

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view spaces = " \t\r\n";
  text = text.substr(0, text.find_last_not_of(spaces) + 1);
  return text.empty() ? text : text.substr(text.find_first_not_of(spaces));
}

/// A shell has already read the quotes, so a path with ":" or "#" needs no more of them.
bool stays_as_typed(const Type& type, std::string_view text) {
  if (type.kind == TypeKind::optional) {
    return text != "null" && text != "~" && stays_as_typed(type.element(), text);
  }
  if (type.kind == TypeKind::list) {
    return !text.empty() && !text.starts_with('[') && stays_as_typed(type.element(), text);
  }
  return type.kind == TypeKind::string || type.kind == TypeKind::name;
}

Result<Node> node_for(const Type& type, std::string_view text) {
  if (stays_as_typed(type, text)) return Node{Node::Kind::scalar, std::string(text)};
  if (trimmed(text).starts_with('#')) return Node{Node::Kind::scalar, std::string(trimmed(text))};
  ORRERY_TRY_ASSIGN(Node node, parse_yaml(text));
  if (node.kind == Node::Kind::null && type.kind == TypeKind::structure) {
    return Error{ErrorCode::malformed, "give a value after the =."};
  }
  if (node.children.empty()) node.line = node.column = 0;  // there is only one place
  return node;
}

}  // namespace

Result<> Settings::apply(std::string_view setting, ValueRef whole) {
  const std::size_t equals = setting.find('=');
  if (equals == std::string_view::npos) {
    return Error{ErrorCode::malformed,
                 fmt::format("expected KEY=VALUE, and found {}.", detail::shown(setting)),
                 {flag_}};
  }
  const std::string key(trimmed(setting.substr(0, equals)));
  const std::string quoted = detail::shown(key);
  return in_file(fmt::format("{} {}", flag_, quoted.substr(1, quoted.size() - 2)),
                 write(setting, key, setting.substr(equals + 1), whole));
}

Result<> Settings::write(std::string_view setting, const std::string& key, std::string_view text,
                         ValueRef whole) {
  ORRERY_TRY_ASSIGN(const ValueRef field, field_at(whole, key));
  ORRERY_TRY_ASSIGN(const Node node, node_for(field.type(), text));
  const std::size_t earlier = written_.size();
  const auto claim = [&](const Node& at, ValueRef value) -> std::optional<Result<>> {
    const std::size_t first = reinterpret_cast<std::uintptr_t>(value.data()) -
                              reinterpret_cast<std::uintptr_t>(whole.data());
    const bool by_parts = value.type().kind == TypeKind::structure && at.kind != Node::Kind::scalar;
    if (by_parts || first >= whole.type().size) return std::nullopt;
    const std::size_t end = first + value.type().size;
    for (std::size_t i = 0; i < earlier; ++i) {
      if (first >= written_[i].end || end <= written_[i].first) continue;
      return at.error(fmt::format("this is given twice, first as {}. Remove one.",
                                  detail::shown(written_[i].setting)));
    }
    written_.push_back({first, end, std::string(setting)});
    return std::nullopt;
  };
  return read_value(node, field, {.special = claim});
}

}  // namespace orrery
