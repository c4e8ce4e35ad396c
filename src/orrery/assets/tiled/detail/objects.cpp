// Objects and their templates.
#include <algorithm>
#include <cmath>

#include <orrery/assets/tiled/detail/reader.hpp>
#include <orrery/assets/tiled/detail/words.hpp>

namespace orrery::tiled {
namespace {

/// XML writes points as "x,y x,y".
std::vector<Vec2> points_in_text(const Fields& list) {
  std::vector<Vec2> points;
  const std::string_view text = list.node().text;
  for (std::size_t at = text.find_first_not_of(' '); at != std::string_view::npos;) {
    const std::string_view pair = text.substr(at, text.find(' ', at) - at);
    const std::size_t comma = std::min(pair.find(','), pair.size() - 1);
    const std::optional<double> x = detail::parse_number(pair.substr(0, comma));
    const std::optional<double> y = detail::parse_number(pair.substr(comma + 1));
    if (!x || !y || std::max(std::abs(*x), std::abs(*y)) > farthest_pixel) {
      list.fail(fmt::format("{} is not a point: write x,y with each within {} of zero",
                            excerpt(pair), farthest_pixel));
      break;
    }
    points.push_back({static_cast<float>(*x), static_cast<float>(*y)});
    at = text.find_first_not_of(' ', at + pair.size());
  }
  return points;
}

std::vector<Vec2> read_points(const Fields& from, std::string_view key) {
  if (from.near(key).node().is_scalar()) return points_in_text(from.near(key));
  std::vector<Vec2> points;
  for (const Fields& point : from.records(key)) {
    point.require({"x", "y"}, "a point");
    points.push_back(read_pixels(point, "x", "y"));
  }
  return points;
}

Text read_text(const Fields& from) {
  const Text usual;
  return {.text = from.text("text"),
          .font = from.text("fontfamily", usual.font),
          .pixel_size = read_int(from, "pixelsize", usual.pixel_size, 1, 4096),
          .color = read_color(from, "color").value_or(usual.color),
          .align_x = from.choice("halign", usual.align_x, words::text_aligns_x),
          .align_y = from.choice("valign", usual.align_y, words::text_aligns_y),
          .wrap = from.flag("wrap", usual.wrap),
          .bold = from.flag("bold", usual.bold),
          .italic = from.flag("italic", usual.italic),
          .underline = from.flag("underline", usual.underline),
          .strikeout = from.flag("strikeout", usual.strikeout),
          .kerning = from.flag("kerning", usual.kerning)};
}

void read_shape(const Fields& from, Object& object) {
  if (from.flag("ellipse", false)) object.shape = Shape::ellipse;
  if (from.flag("capsule", false)) object.shape = Shape::capsule;
  if (from.flag("point", false)) object.shape = Shape::point;
  if (const bool closed = from.has("polygon"); closed || from.has("polyline")) {
    object.shape = closed ? Shape::polygon : Shape::polyline;
    object.points = read_points(from, closed ? "polygon" : "polyline");
  }
  if (const std::optional<Fields> text = from.find("text")) {
    object.shape = Shape::text;
    object.text = read_text(*text);
  }
}

Gid read_gid(const Fields& from) {
  return {static_cast<std::uint32_t>(from.whole("gid", 0, 0, 0xffffffff))};
}

/// Overwrites what the file states, and leaves the rest as the template had it.
void read_stated(const Fields& from, Object& object) {
  object.id = read_id(from, "id");
  object.name = from.text("name", object.name);
  if (std::string name = from.text("class", from.text("type")); !name.empty()) {
    object.class_name = std::move(name);
  }
  object.position = read_pixels(from, "x", "y");
  object.size = read_pixels(from, "width", "height", object.size);
  object.rotation = static_cast<float>(from.number("rotation", object.rotation, -1e6, 1e6));
  object.opacity = read_opacity(from, object.opacity);
  object.visible = from.flag("visible", object.visible);
  read_shape(from, object);
  Properties own = read_properties(from);
  own.inherit(object.properties);
  object.properties = std::move(own);
}

std::size_t bytes_in(const std::vector<Property>& properties) {
  std::size_t bytes = 0;
  for (const auto& [name, custom_type, value, unset, guessed] : properties) {
    bytes += sizeof(Property) + name.size() + custom_type.size();
    if (const auto* text = std::get_if<std::string>(&value)) bytes += text->size();
    if (const auto* path = std::get_if<std::filesystem::path>(&value)) {
      bytes += path->native().size() + std::distance(path->begin(), path->end()) * sizeof *path;
    }
    if (const auto* members = std::get_if<Properties>(&value)) bytes += bytes_in(members->all());
    if (const auto* items = std::get_if<std::vector<Property>>(&value)) bytes += bytes_in(*items);
  }
  return bytes;
}

std::size_t bytes_in(const Object& object) {
  return sizeof object + object.name.size() + object.class_name.size() +
         object.points.size() * sizeof(Vec2) + bytes_in(object.properties.all()) +
         (object.text ? object.text->text.size() + object.text->font.size() : 0);
}

constexpr const char* tile_as_collision = "a tile's collision shape cannot be a tile object";

}  // namespace

std::vector<Object> Reader::read_objects(const Fields& from, Home home) {
  std::vector<Object> objects;
  for (const Fields& fields : from.records("objects")) {
    const std::size_t bytes = bytes_in(objects.emplace_back(read_object(fields, home)));
    if (bytes > left_.object_bytes) {
      fields.fail(fmt::format("with what they inherit, the objects pass the limit of {} bytes",
                              limits_.object_bytes),
                  ErrorCode::too_large);
    }
    if (fields.failed()) break;
    left_.object_bytes -= bytes;
  }
  return objects;
}

Object Reader::read_object(const Fields& from, Home home) {
  const Object* pattern = read_template(from, home);
  Object object = pattern != nullptr ? *pattern : Object{};
  read_stated(from, object);
  if (const Gid own = read_gid(from)) {
    object.gid = own;
    if (home == Home::map && !is_known(own)) from.near("gid").fail(unknown_gid(own));
  }
  if (object.gid && home == Home::tile) from.fail(tile_as_collision, ErrorCode::unsupported);
  if (!object.gid || from.failed()) return object;

  object.shape = Shape::tile;
  const Tileset& tileset = *map_.tileset_of(object.gid);
  const Tile& tile = map_.tile(object.gid);
  const Vec2 natural = to_vec2(tileset.image_of(object.gid.id() - tileset.first_gid)->size);
  if (object.size.x == 0) object.size.x = natural.x;
  if (object.size.y == 0) object.size.y = natural.y;
  if (object.class_name.empty()) object.class_name = tile.class_name;
  object.properties.inherit(tile.properties);
  return object;
}

const Object* Reader::read_template(const Fields& user, Home home) {
  const std::filesystem::path path = user.path("template");
  if (path.empty()) return nullptr;
  if (const auto known = templates_.find(path); known != templates_.end()) return &known->second;
  const std::optional<Document> document = open_named(user, "template", "template");
  if (!document) return nullptr;
  const Fields root(*document, document->root, failure_);
  root.require({"object"}, "a template");
  const Fields from = root.near("object");
  if (from.has("template")) from.near("template").fail("a template cannot use another template");

  Object object{.template_file = path};
  read_stated(from, object);
  if (const Gid gid = read_gid(from)) {
    // This also ends the only possible cycle, from a tileset through a template to the tileset.
    if (home == Home::tile) user.fail(tile_as_collision, ErrorCode::unsupported);
    root.require({"tileset"}, "a template of a tile object");
    if (root.failed()) return nullptr;
    const std::optional<Numbering> numbering = adopt_tileset(root.near("tileset"));
    if (!numbering) return nullptr;
    const Tileset& tileset = map_.tilesets[numbering->tileset];
    const std::uint32_t id = gid.id() - numbering->first_gid;
    object.gid = {gid.flags() | (tileset.first_gid + id)};
    if (!tileset.image_of(id) || map_.tileset_of(object.gid) != &tileset) {
      from.near("gid").fail(fmt::format("the template's tileset has no gid {}", gid.id()));
    }
  }
  if (root.failed()) return nullptr;
  return &(templates_[path] = std::move(object));
}

}  // namespace orrery::tiled
