#include <orrery/ecs/detail/values.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <vector>

namespace orrery::detail {
namespace {

template <class Number>
bool same_number(const std::byte* one, const std::byte* other) {
  Number a;
  Number b;
  std::memcpy(&a, one, sizeof a);
  std::memcpy(&b, other, sizeof b);
  if constexpr (std::is_floating_point_v<Number>) return a == b || (std::isnan(a) && std::isnan(b));
  return a == b;
}

bool same_leaf(const Leaf& leaf, const std::byte* one, const std::byte* other) {
  one += leaf.offset;
  other += leaf.offset;
  if (leaf.real) {
    return leaf.size == 4 ? same_number<float>(one, other) : same_number<double>(one, other);
  }
  if (leaf.size == 4) return same_number<std::uint32_t>(one, other);
  return std::memcmp(one, other, leaf.size) == 0;
}

std::vector<ValueView> keys_and_elements(ValueView map) {
  std::vector<ValueView> all;
  map.entries([&](ValueView key, ValueView element) { all.insert(all.end(), {key, element}); });
  return all;
}

}  // namespace

bool same_value(ValueView one, ValueView other) {
  const Type& type = one.type();
  if (type.flat) {
    return std::ranges::all_of(
        type.leaves, [&](const Leaf& leaf) { return same_leaf(leaf, one.data(), other.data()); });
  }
  if (type.kind == TypeKind::string) return one.string() == other.string();
  if (one.size() != other.size()) return false;
  if (type.kind == TypeKind::map) {
    return std::ranges::equal(keys_and_elements(one), keys_and_elements(other), same_value);
  }
  if (type.kind == TypeKind::variant && one.alternative() != other.alternative()) return false;
  for (std::size_t i = 0; i < one.size(); ++i) {
    if (!same_value(one[i], other[i])) return false;
  }
  return true;
}

void overwrite(ValueRef first, const std::byte* from, std::size_t count) {
  const Type& type = first.type();
  auto* to = const_cast<std::byte*>(first.data());
  if (type.operations.destroy != nullptr) type.operations.destroy(type, to, count);
  copy_values(type, to, from, count);
}

}  // namespace orrery::detail
