#include <orrery/game/detail/kind_values.hpp>

#include <orrery/contracts/placement.hpp>
#include <orrery/contracts/space.hpp>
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

std::optional<Result<>> read_short_form(const Node& node, ValueRef value,
                                        FunctionRef<Result<Entity>(const Node&)> link) {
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
  if (value.as<Rotation>() != nullptr) {
    return read_through<float>(node, value, Rotation::from_angle);
  }
  if (value.as<Edges>() == nullptr) return std::nullopt;
  return read_through<orrery::Edge>(node, value,
                                    [](orrery::Edge edge) { return Edges{edge, edge}; });
}

}  // namespace orrery::detail
