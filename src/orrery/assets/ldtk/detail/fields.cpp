// The fields of entities and levels, and the other small values of a project.
#include <limits>

#include <orrery/assets/ldtk/detail/reader.hpp>

namespace orrery::ldtk {
namespace {

/// "Item" from "LocalEnum.Item"; empty for what is no enum.
std::string enum_in(std::string_view type) {
  // The format's reference spells it so, though the editor does not.
  if (constexpr std::string_view open = "Enum("; type.starts_with(open) && type.ends_with(')'))
    return std::string(type.substr(open.size(), type.size() - open.size() - 1));
  const bool is_enum = type.starts_with("LocalEnum.") || type.starts_with("ExternEnum.");
  return is_enum ? std::string(type.substr(type.find('.') + 1)) : "";
}

tiled::Properties members_of(const tiled::ImagePart& part, const std::filesystem::path& image) {
  return tiled::Properties({{"image", "", image},
                            {"x", "", std::int64_t{part.corner.x}},
                            {"y", "", std::int64_t{part.corner.y}},
                            {"width", "", std::int64_t{part.size.x}},
                            {"height", "", std::int64_t{part.size.y}}});
}

}  // namespace

std::vector<Fields> scalars_in(const Fields& owner, std::string_view key) {
  const std::optional<Fields> list = owner.find(key);
  if (!list) return {};
  if (list->node().kind == DocumentNode::Kind::list) return list->children();
  list->fail(fmt::format("\"{}\" must be a list", key));
  return {};
}

Vec2 read_pair(const Fields& owner, std::string_view key, Vec2 fallback, std::size_t first) {
  if (!owner.has(key)) return fallback;
  const std::vector<Fields> items = scalars_in(owner, key);
  if (items.size() < first + 2) {
    owner.near(key).fail(fmt::format("\"{}\" needs {} numbers", key, first + 2));
    return fallback;
  }
  Vec2 pair;
  for (const int axis : {0, 1}) {
    const Fields& item = items[first + axis];
    pair[axis] = static_cast<float>(item.as_number(0, -farthest_pixel, farthest_pixel));
  }
  return pair;
}

tiled::Properties Reader::read_fields(const Fields& owner, int cell_side) {
  constexpr std::string_view array = "Array<";
  std::vector<tiled::Property> fields;
  for (const Fields& field : owner.records("fieldInstances")) {
    field.require({"__identifier", "__type"}, "a field");
    const std::optional<Fields> value = field.find("__value");
    if (!value) continue;
    const std::string type = field.text("__type");
    if (!type.starts_with(array) || !type.ends_with('>')) {
      fields.push_back(
          {field.text("__identifier"), enum_in(type), read_value(*value, type, cell_side)});
      continue;
    }
    const std::string item_type = type.substr(array.size(), type.size() - array.size() - 1);
    std::vector<tiled::Property> items;
    for (const Fields& item : scalars_in(field, "__value")) {
      items.push_back({"", enum_in(item_type), read_value(item, item_type, cell_side)});
    }
    fields.push_back({field.text("__identifier"), enum_in(item_type), std::move(items)});
  }
  return tiled::Properties(std::move(fields));
}

tiled::Property::Value Reader::read_value(const Fields& value, std::string_view type,
                                          int cell_side) {
  constexpr std::int64_t largest_whole = std::int64_t{1} << 53;
  constexpr double largest = std::numeric_limits<float>::max();
  if (type == "Int") return value.as_whole(0, -largest_whole, largest_whole);
  if (type == "Float") return value.as_number(0, -largest, largest);
  if (type == "Bool") return value.as_flag();
  if (type == "FilePath") return path_in(value);
  if (type == "Color") {
    const std::optional<Color> color = parse_color(value.as_text());
    if (!color) value.fail(fmt::format("{} is not a colour, #RRGGBB", excerpt(value.as_text())));
    return color.value_or(colors::clear);
  }
  if (type == "Point") {
    value.require({"cx", "cy"}, "a point");
    const int farthest = farthest_pixel / cell_side;
    const Int2 cell{read_int(value, "cx", 0, -farthest, farthest),
                    read_int(value, "cy", 0, -farthest, farthest)};
    return (to_vec2(cell) + Vec2{0.5F, 0.5F}) * static_cast<float>(cell_side);
  }
  if (type == "EntityRef") {
    value.require({"entityIid"}, "a reference");
    return tiled::ObjectId{id_of(value.text("entityIid"))};
  }
  if (type == "Tile") {
    const std::optional<tiled::ImagePart> part = read_tile_rectangle(value);
    return part ? members_of(*part, project_.images[part->image].path) : tiled::Properties();
  }
  if (type != "String" && type != "Multilines" && enum_in(type).empty()) {
    value.fail(fmt::format("this field's type, {}, is unknown", excerpt(type)),
               ErrorCode::unsupported);
  }
  return value.as_text();
}

std::optional<tiled::ImagePart> Reader::read_tile_rectangle(const Fields& from) {
  from.require({"tilesetUid"}, "a tile");
  const std::optional<std::size_t> tileset = use_tileset(from, "tilesetUid");
  const std::optional<std::size_t> image =
      tileset ? project_.tilesets[*tileset].image : std::nullopt;
  if (!image) return std::nullopt;
  Vec2 corner = tiled::read_pixels(from, "x", "y");
  Vec2 size = tiled::read_pixels(from, "w", "h");
  if (from.has("srcRect")) {  // before LDtk 1.0
    corner = read_pair(from, "srcRect");
    size = read_pair(from, "srcRect", {}, 2);
  }
  const Int2 whole = project_.images[*image].size;
  const Picture all{{*image, {}, whole}, {{}, to_vec2(whole)}};
  if (!all.box.contains(corner) || lesser(size.x, size.y) < 1) {
    from.fail(fmt::format("the tile is {}x{} at ({}, {}), which is no part of its image ({}x{})",
                          size.x, size.y, corner.x, corner.y, whole.x, whole.y));
    return std::nullopt;
  }
  return cropped(all, {corner, corner + size}).part;
}

int Reader::id_of(const std::string& iid) {
  const auto [entry, is_new] = id_of_iid_.try_emplace(iid, static_cast<int>(id_of_iid_.size()) + 1);
  if (is_new) project_.iids.push_back(iid);
  return entry->second;
}

}  // namespace orrery::ldtk
