#include <orrery/level_files/detail/values.hpp>

#include <orrery/codec/yaml.hpp>
#include <orrery/contracts/placement.hpp>
#include <orrery/contracts/space.hpp>
#include <orrery/core/color.hpp>
#include <orrery/core/reflect.hpp>

namespace orrery::detail {
namespace {

template <class T>
Result<> store_in(ValueRef target, const T& value) {
  as<T>(const_cast<std::byte*>(target.data())) = value;
  return {};
}

/// For a T that one value of another type stands for.
template <class Simple, class Make>
Result<> read_through(const Node& node, ValueRef value, const Make& make) {
  Simple simple{};
  ORRERY_TRY(read_value(node, ValueRef::of(simple)));
  return store_in(value, make(simple));
}

}  // namespace

Result<> LevelValues::read(const Node& node, ValueRef value) const {
  return read_value(
      node, value,
      {[this](const Node& at, ValueRef part) { return read_special(at, part); }, errors});
}

std::optional<Result<>> LevelValues::read_special(const Node& node, ValueRef value) const {
  const bool scalar = node.kind == Node::Kind::scalar;
  if (value.as<Entity>() != nullptr) {
    if (!scalar && node.kind != Node::Kind::null) {
      return node.value_error("expected the name of one entity.");
    }
    if (node.text.empty()) return store_in(value, Entity{});
    const Result<Entity> found = link(node);
    return found ? store_in(value, *found) : found.error();
  }
  if (!scalar) return std::nullopt;
  if (value.as<Rotation>() != nullptr)
    return read_through<float>(node, value, Rotation::from_angle);
  if (value.as<Edges>() != nullptr) {
    return read_through<orrery::Edge>(node, value,
                                      [](orrery::Edge edge) { return Edges{edge, edge}; });
  }
  return from_tiled ? read_tiled_text(node, value) : std::nullopt;
}

std::optional<Result<>> LevelValues::read_tiled_text(const Node& node, ValueRef value) const {
  if (value.as<Color>() != nullptr && node.text.size() == 9 && node.text[0] == '#') {
    Node alpha_last = node;
    alpha_last.text = fmt::format("#{}{}", node.text.substr(3), node.text.substr(1, 2));
    return read_value(alpha_last, value);
  }
  // Tiled has no property that is a vector or a map, and before 1.12 none that is a list.
  const TypeKind kind = value.type().kind;
  if (kind <= TypeKind::string || kind == TypeKind::optional) return std::nullopt;
  if (node.text.empty()) return Result<>();
  const bool bracketed = node.text[0] == '[' || node.text[0] == '{';
  if (!bracketed && node.text.find(',') == std::string::npos) return std::nullopt;
  Result<Node> parsed = parse_yaml(bracketed ? node.text : fmt::format("[{}]", node.text));
  if (!parsed) return node.error(fmt::format("in \"{}\": {}", node.key, parsed.error().message));
  parsed->key = node.key;
  return LevelValues{link, false, errors}.read(*parsed, value);
}

}  // namespace orrery::detail
