// The small values that every part of a map has: lengths, colours and custom properties.
#include <algorithm>
#include <limits>

#include <orrery/assets/tiled/detail/reader.hpp>
#include <orrery/assets/tiled/detail/words.hpp>

namespace orrery::tiled {
namespace {

enum class PropertyType { string, whole, number, flag, color, file, object, record, list };
constexpr auto property_types =
    words::list("string", "int", "float", "bool", "color", "file", "object", "class", "list");

Property read_property(const Fields& from);

/// JSON gives the members of a class no types, so each has the type that its syntax suggests.
PropertyType guess_type(const DocumentNode& node) {
  switch (node.kind) {
    case DocumentNode::Kind::record: return PropertyType::record;
    case DocumentNode::Kind::list: return PropertyType::list;
    case DocumentNode::Kind::flag: return PropertyType::flag;
    case DocumentNode::Kind::text: return PropertyType::string;
    case DocumentNode::Kind::number: break;
  }
  const bool whole = node.text.find_first_of(".e") == std::string::npos;
  return whole ? PropertyType::whole : PropertyType::number;
}

Property::Value read_value(const Fields& from, std::string_view key, PropertyType type) {
  constexpr std::int64_t largest_whole = std::int64_t{1} << 53;
  constexpr double largest = std::numeric_limits<float>::max();
  switch (type) {
    case PropertyType::string: break;
    case PropertyType::whole: return from.whole(key, 0, -largest_whole, largest_whole);
    case PropertyType::number: return from.number(key, 0, -largest, largest);
    case PropertyType::flag: return from.flag(key, false);
    case PropertyType::color: return read_color(from, key).value_or(colors::clear);
    case PropertyType::file: return from.path(key);
    case PropertyType::object: return ObjectId{read_id(from, key)};
    case PropertyType::record: {
      const std::optional<Fields> members = from.find(key);
      if (members && !members->node().is_scalar()) return read_members(*members, std::nullopt);
      return read_properties(from);
    }
    case PropertyType::list: {
      std::vector<Property> items;
      const bool as_elements = from.near(key).node().kind != DocumentNode::Kind::list;
      for (const Fields& item : from.records(as_elements ? "items" : key)) {
        items.push_back(read_property(item));
      }
      return items;
    }
  }
  return from.text(key);
}

bool is_unset(const Fields& from, std::string_view key, PropertyType type) {
  return type == PropertyType::color && from.text(key).empty();
}

Property read_property(const Fields& from) {
  const DocumentNode* value = from.node().find("value");
  const PropertyType type = from.choice(
      "type", value != nullptr ? guess_type(*value) : PropertyType::string, property_types);
  return {from.text("name"), from.text("propertytype"), read_value(from, "value", type),
          is_unset(from, "value", type)};
}

}  // namespace

Vec2 read_pixels(const Fields& from, std::string_view x, std::string_view y, Vec2 fallback) {
  return {static_cast<float>(from.number(x, fallback.x, -farthest_pixel, farthest_pixel)),
          static_cast<float>(from.number(y, fallback.y, -farthest_pixel, farthest_pixel))};
}

int read_int(const Fields& from, std::string_view key, int fallback, int low, int high) {
  return static_cast<int>(from.whole(key, fallback, low, high));
}

int read_id(const Fields& from, std::string_view key) {
  return read_int(from, key, 0, 0, std::numeric_limits<int>::max());
}

float read_opacity(const Fields& from, float fallback) {
  return clamp(static_cast<float>(from.number("opacity", fallback, 0, 255)), 0, 1);
}

std::optional<Color> read_color(const Fields& from, std::string_view key) {
  const std::string written = from.text(key);
  if (written.empty()) return std::nullopt;
  std::string digits = written.substr(written.starts_with('#') ? 1 : 0);
  // Tiled puts alpha first.
  if (digits.size() == 8) std::rotate(digits.begin(), digits.begin() + 2, digits.end());
  const std::optional<Color> color = parse_color(digits);
  if (!color) {
    from.near(key).fail(
        fmt::format("\"{}\" is {}; write a colour as #RRGGBB or #AARRGGBB", key, excerpt(written)));
  }
  return color;
}

Properties read_members(const Fields& record, const std::optional<Fields>& types) {
  // Members are looked up by name, so this bounds the time that one record can take.
  constexpr std::size_t most_members = 1000;
  if (std::max(record.node().children.size(), types ? types->node().children.size() : 0) >
      most_members) {
    record.fail(fmt::format("a class may have at most {} members", most_members),
                ErrorCode::too_large);
  }
  std::vector<Property> members;
  for (const DocumentNode& member : record.node().children) {
    if (record.failed()) break;
    if (record.node().find(member.key) != &member) continue;
    PropertyType type = guess_type(member);
    if (types) type = types->choice(member.key, type, property_types);
    members.push_back({member.key,
                       {},
                       read_value(record, member.key, type),
                       is_unset(record, member.key, type),
                       !types || types->node().find(member.key) == nullptr});
  }
  return Properties(std::move(members));
}

Properties read_properties(const Fields& owner) {
  const std::optional<Fields> list = owner.find("properties");
  if (!list) return {};
  if (list->node().kind == DocumentNode::Kind::record) {
    return read_members(*list, owner.find("propertytypes"));
  }
  std::vector<Property> properties;
  for (const Fields& property : owner.records("properties")) {
    property.require({"name"}, "a property");
    properties.push_back(read_property(property));
  }
  return Properties(std::move(properties));
}

}  // namespace orrery::tiled
