#include <orrery/codec/compare.hpp>

#include <algorithm>
#include <cmath>

#include <orrery/codec/detail/numbers.hpp>
#include <orrery/codec/json.hpp>

namespace orrery {
namespace {

using MaybeValue = std::optional<ValueView>;

std::map<std::string, ValueView> entries_by_key(ValueView map) {
  std::map<std::string, ValueView> all;
  map.entries([&](ValueView key, ValueView element) { all.emplace(to_json(key), element); });
  return all;
}

MaybeValue field_named(ValueView value, const std::string& name) {
  const std::vector<Field>& fields = value.type().fields;
  const auto found = std::ranges::find(fields, name, &Field::name);
  if (found == fields.end()) return std::nullopt;
  return value[static_cast<std::size_t>(found - fields.begin())];
}

class Comparer {
 public:
  explicit Comparer(Comparison how) : how_(how) {}

  void compare(MaybeValue first, MaybeValue second) {
    if (found.size() >= how_.most) return;
    if (first && second && compare_parts(*first, *second)) return;
    found.push_back(
        {path_, first ? brief_json(*first) : "nothing", second ? brief_json(*second) : "nothing"});
  }

  std::vector<FieldDifference> found;

 private:
  void compare_at(std::string_view step, MaybeValue first, MaybeValue second) {
    path_ += step;
    compare(first, second);
    path_.resize(path_.size() - step.size());
  }

  /// False if they differ as wholes.
  bool compare_parts(ValueView a, ValueView b) {
    const TypeKind kind = a.type().kind;
    if (kind <= TypeKind::real && b.type().kind <= TypeKind::real) return detail::same_number(a, b);
    if (kind != b.type().kind || kind == TypeKind::enumeration) return to_json(a) == to_json(b);
    if (kind == TypeKind::name) return a.integer() == b.integer();
    if (kind == TypeKind::string) return a.string() == b.string();
    if (kind == TypeKind::variant) {
      const std::string& name = a.type().fields[a.alternative()].name;
      if (name != b.type().fields[b.alternative()].name) return false;
      compare_at("." + name, a[0], b[0]);
    } else if (kind == TypeKind::structure) {
      compare_fields(a, b);
    } else if (kind == TypeKind::map) {
      compare_entries(a, b);
    } else {
      compare_elements(a, b);
    }
    return true;
  }

  void compare_fields(ValueView a, ValueView b) {
    for (std::size_t i = 0; i < a.size(); ++i) {
      const std::string& name = a.type().fields[i].name;
      if (how_.added != nullptr && how_.added->contains({a.type().name, name})) continue;
      compare_at("." + name, a[i], field_named(b, name));
    }
    for (std::size_t i = 0; i < b.size(); ++i) {
      const std::string& name = b.type().fields[i].name;
      if (!field_named(a, name)) compare_at("." + name, std::nullopt, b[i]);
    }
  }

  void compare_entries(ValueView a, ValueView b) {
    std::map<std::string, ValueView> others = entries_by_key(b);
    for (const auto& [key, element] : entries_by_key(a)) {
      const auto other = others.extract(key);
      compare_at("[" + key + "]", element, other ? MaybeValue(other.mapped()) : std::nullopt);
    }
    for (const auto& [key, element] : others) compare_at("[" + key + "]", std::nullopt, element);
  }

  void compare_elements(ValueView a, ValueView b) {
    const auto at = [](ValueView all, std::size_t i) {
      return i < all.size() ? MaybeValue(all[i]) : std::nullopt;
    };
    for (std::size_t i = 0; i < std::max(a.size(), b.size()) && found.size() < how_.most; ++i) {
      compare_at(a.type().kind == TypeKind::optional ? "" : fmt::format("[{}]", i), at(a, i),
                 at(b, i));
    }
  }

  Comparison how_;
  std::string path_;
};

}  // namespace

std::vector<FieldDifference> differences(ValueView first, ValueView second, Comparison how) {
  Comparer comparer(how);
  comparer.compare(first, second);
  return std::move(comparer.found);
}

std::optional<std::string> find_nan(ValueView value) {
  const Type& type = value.type();
  if (type.kind == TypeKind::real && std::isnan(value.real())) return "";
  if (type.kind < TypeKind::structure) return std::nullopt;
  const auto is_nan = [&](const detail::Leaf& leaf) {
    const std::byte* at = value.data() + leaf.offset;
    return leaf.real && (leaf.size == 4 ? std::isnan(*reinterpret_cast<const float*>(at))
                                        : std::isnan(*reinterpret_cast<const double*>(at)));
  };
  if (type.flat && std::ranges::none_of(type.leaves, is_nan)) return std::nullopt;

  std::optional<std::string> path;
  if (type.kind == TypeKind::map) {
    value.entries([&](ValueView key, ValueView element) {
      if (path) return;
      const std::optional<std::string> rest = find_nan(key) ? "" : find_nan(element);
      if (rest) path = fmt::format("[{}]{}", brief_json(key), *rest);
    });
    return path;
  }
  for (std::size_t i = 0; i < value.size(); ++i) {
    std::optional<std::string> rest = find_nan(value[i]);
    if (!rest) continue;
    if (type.kind == TypeKind::optional) return rest;
    if (type.fields.empty()) return fmt::format("[{}]{}", i, *rest);
    return "." + type.fields[type.kind == TypeKind::variant ? value.alternative() : i].name + *rest;
  }
  return std::nullopt;
}

std::string brief_json(ValueView value) {
  constexpr std::size_t longest = 160;
  std::string json = to_json(value);
  if (json.size() <= longest) return json;
  std::size_t end = longest;
  while ((json[end] & 0xc0) == 0x80) --end;  // not within a character
  return json.substr(0, end) + "...";
}

}  // namespace orrery
