#include <orrery/level_files/detail/values.hpp>

#include <orrery/codec/yaml.hpp>
#include <orrery/core/color.hpp>
#include <orrery/core/reflect.hpp>
#include <orrery/game/detail/kind_values.hpp>

namespace orrery::detail {
namespace {

/// For a text in which YAML would see a comment.
Node split_at_commas(std::string_view text) {
  Node list{Node::Kind::list};
  while (!text.empty()) {
    const std::size_t comma = std::min(text.find(','), text.size());
    std::string_view item = text.substr(0, comma);
    item = item.substr(0, item.find_last_not_of(" \t\n") + 1);
    if (!item.empty()) {
      item.remove_prefix(item.find_first_not_of(" \t\n"));
      list.children.push_back({Node::Kind::scalar, std::string(item)});
    }
    text.remove_prefix(std::min(comma + 1, text.size()));
  }
  return list;
}

/// Items with commas between them, and no brackets around them.
Result<Node> parse_items(const std::string& text) {
  if (text.find('#') != std::string::npos && text.find_first_of("[{\"") == std::string::npos) {
    return split_at_commas(text);
  }
  Result<Node> parsed = parse_yaml(fmt::format("[{}]", text));
  if (parsed) return parsed;
  return Error{ErrorCode::malformed,
               fmt::format("\"{:.60}\" is not a list such as `a, b`. Put each item that holds "
                           "punctuation in straight quotes, and one comma between two items.",
                           text)};
}

}  // namespace

/// Its one child is the colour with alpha last.
Node tiled_color(std::string text) {
  Node node{Node::Kind::scalar, std::move(text)};
  if (node.text.size() == 9 && node.text[0] == '#') {
    node.children.push_back(
        {Node::Kind::scalar, fmt::format("#{}{}", node.text.substr(3), node.text.substr(1, 2))});
  }
  return node;
}

Result<> LevelValues::read(const Node& node, ValueRef value) const {
  return read_value(node, value,
                    {[this](const Node& at, ValueRef part) { return read_special(at, part); },
                     errors, keeps_entries});
}

std::optional<Result<>> LevelValues::read_special(const Node& node, ValueRef value) const {
  if (auto read = read_short_form(node, value, link)) return read;
  return from_tiled && node.kind == Node::Kind::scalar ? read_tiled_text(node, value)
                                                       : std::nullopt;
}

std::optional<Result<>> LevelValues::read_tiled_text(const Node& node, ValueRef value) const {
  if (value.as<Color>() != nullptr && !node.children.empty()) {
    return read_value(node.children[0], value);
  }
  // Tiled has no property that is a vector or a map, and before 1.12 none that is a list.
  const TypeKind kind = value.type().kind;
  if (kind == TypeKind::optional && node.text.empty() &&
      value.type().element().kind > TypeKind::string) {
    return Result<>();
  }
  if (kind <= TypeKind::string || kind == TypeKind::optional) return std::nullopt;
  if (node.text.empty()) return Result<>();
  const bool bracketed = node.text[0] == '[' || node.text[0] == '{';
  if (!bracketed && node.text.find(',') == std::string::npos) return std::nullopt;
  Result<Node> parsed = bracketed ? parse_yaml(node.text) : parse_items(node.text);
  if (!parsed) return node.error(fmt::format("in \"{}\": {}", node.key, parsed.error().message));
  parsed->key = node.key;
  return LevelValues{link, false, errors, keeps_entries}.read(*parsed, value);
}

}  // namespace orrery::detail
