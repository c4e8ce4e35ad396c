// The objects of a Tiled map, or the entities of an LDtk project, as the entries of a level.
#include <orrery/assets/ldtk/project.hpp>
#include <orrery/level_files/detail/document.hpp>
#include <orrery/level_files/detail/values.hpp>

namespace orrery::detail {
namespace {

Node keyed(std::string key, Node node) {
  node.key = std::move(key);
  return node;
}

template <class T>
Node scalar_of(const T& value) {
  return {Node::Kind::scalar, fmt::format("{}", value)};
}

Node pair_of(Vec2 point) {
  return {Node::Kind::list, "", "", {scalar_of(point.x), scalar_of(point.y)}};
}

/// What differs between the editors.
struct Dialect {
  /// The text by which others refer to an object.
  FunctionRef<std::string(int id)> link_to;
  /// Gives the object's label, and may add to what it offers.
  FunctionRef<std::string(const tiled::Layer&, const tiled::Object&, Node& offers)> describe;
};

bool is_among(const std::vector<std::string>& names, const std::string& name) {
  return std::ranges::find(names, name) != names.end();
}

struct PropertyNodes {
  std::filesystem::path folder_as_found;
  std::filesystem::path folder_as_named;
  const MapGeometry* geometry;
  const Dialect* dialect;

  Node operator()(const auto& plain) const { return scalar_of(plain); }
  Node operator()(Vec2 pixel) const { return pair_of(geometry->to_world(pixel)); }
  Node operator()(Color color) const {
    return tiled_color(
        fmt::format("#{:02x}{:02x}{:02x}{:02x}", color.a, color.r, color.g, color.b));
  }
  /// As Assets takes it, so that the World does not depend on where the game is installed.
  Node operator()(const std::filesystem::path& path) const {
    const std::filesystem::path relative =
        path.lexically_normal().lexically_relative(folder_as_found.lexically_normal());
    if (relative.empty()) return scalar_of(path.generic_string());
    return scalar_of((folder_as_named / relative).lexically_normal().generic_string());
  }
  Node operator()(tiled::ObjectId object) const {
    return object.id != 0 ? scalar_of(dialect->link_to(object.id)) : Node{};
  }
  Node operator()(const tiled::Properties& members) const {
    Node map{Node::Kind::map};
    for (const tiled::Property& member : members.all()) {
      if (member.unset) continue;
      const auto* text = member.guessed ? std::get_if<std::string>(&member.value) : nullptr;
      map.children.push_back(keyed(
          member.name, text != nullptr ? tiled_color(*text) : std::visit(*this, member.value)));
    }
    return map;
  }
  Node operator()(const std::vector<tiled::Property>& items) const {
    Node list{Node::Kind::list};
    for (const tiled::Property& item : items)
      list.children.push_back(std::visit(*this, item.value));
    return list;
  }
};

Node offers_of(const MapGeometry& geometry, const tiled::Layer& layer,
               const tiled::Object& object) {
  const MapOutline outline = geometry.outline(layer, object);
  Vec2 size = object.size / geometry.pixels_per_metre();
  float rotation = 0 - degrees(object.rotation);
  if (object.shape == tiled::Shape::tile && !object.image_box) {
    const TilePose pose = geometry.pose(layer, object);
    size = pose.size;
    rotation = pose.rotation;
  } else if (!object.points.empty()) {
    size = outline.bounds.size();
  }
  Node points{Node::Kind::list};
  for (const Vec2 point : outline.points) points.children.push_back(pair_of(point));

  Node offers{Node::Kind::map};
  std::vector<Node>& all = offers.children;
  all.push_back(keyed("at", pair_of(outline.bounds.center())));
  all.push_back(keyed("points", std::move(points)));
  if (rotation != 0) all.push_back(keyed("rotation", scalar_of(rotation)));
  if (size != Vec2{}) all.push_back(keyed("size", pair_of(size)));
  if (!object.name.empty()) all.push_back(keyed("name", scalar_of(object.name)));
  if (object.text) all.push_back(keyed("text", scalar_of(object.text->text)));
  return offers;
}

Result<LevelDocument> document_of(const TiledMap& map, const std::filesystem::path& named,
                                  const MapReading& reading, const Dialect& dialect) {
  const MapGeometry geometry(map, reading.placement);
  const PropertyNodes node_of{map.file.parent_path(), named.parent_path(), &geometry, &dialect};

  std::vector<std::pair<const tiled::Layer*, const tiled::Object*>> wanted;
  for (const tiled::Layer& layer : map.layers) {
    for (const tiled::Object& object : layer.objects) {
      if (object.class_name.empty() || is_among(reading.ignored_classes, object.class_name))
        continue;
      wanted.emplace_back(&layer, &object);
    }
  }
  LevelDocument document{.file = map.file.string(), .map = reading, .bounds = geometry.bounds()};
  if (wanted.size() > LevelFiles::most_entities) {
    return too_many_entities(document.file, wanted.size());
  }

  auto root = std::make_shared<Node>();
  root->children.reserve(1 + 3 * wanted.size());  // so that the nodes stay where they are
  const auto keep = [&](Node node) { return &root->children.emplace_back(std::move(node)); };
  document.sections = keep(node_of(map.properties));
  for (const auto& [layer, object] : wanted) {
    Node fields = node_of(object->properties);
    std::erase_if(fields.children, [&](const Node& field) {
      return is_among(reading.ignored_properties, field.key);
    });
    Node offers = offers_of(geometry, *layer, *object);
    std::string label = dialect.describe(*layer, *object, offers);
    document.entries.push_back({keep(std::move(fields)), keep(scalar_of(object->class_name)),
                                keep(std::move(offers)), std::move(label),
                                dialect.link_to(object->id)});
  }
  document.root = std::move(root);
  return document;
}

}  // namespace

Result<LevelDocument> open_tiled_level(Assets& assets, const std::filesystem::path& file,
                                       const MapReading& reading) {
  ORRERY_TRY_ASSIGN(const auto map, assets.load(file, load_tiled));
  const auto link_to = [](int id) { return fmt::format("{}{}", LevelDocument::link_prefix, id); };
  const auto describe = [](const tiled::Layer& layer, const tiled::Object& object, Node&) {
    return fmt::format("object {}{} in the layer \"{:.60}\"", object.id,
                       object.name.empty() ? "" : fmt::format(" \"{:.60}\"", object.name),
                       layer.name);
  };
  return document_of(*map, file, reading, {link_to, describe});
}

Result<LevelDocument> open_ldtk_level(Assets& assets, const std::filesystem::path& file,
                                      const MapReading& reading) {
  ORRERY_TRY_ASSIGN(const auto project, assets.load(file, load_ldtk));
  ORRERY_TRY_ASSIGN(const TiledMap map, make_map(*project, reading.choice));
  std::map<int, std::pair<const ldtk::Level*, const ldtk::Entity*>> by_id;
  for (const ldtk::Level& level : project->levels) {
    for (const ldtk::Layer& layer : level.layers) {
      for (const ldtk::Entity& entity : layer.entities) by_id[entity.id] = {&level, &entity};
    }
  }
  const auto link_to = [&](int id) { return project->iid_of(id); };
  const auto describe = [&](const tiled::Layer&, const tiled::Object& object, Node& offers) {
    const auto [level, entity] = by_id[object.id];
    Node tags{Node::Kind::list};
    for (const std::string& tag : entity->tags) tags.children.push_back(scalar_of(tag));
    offers.children.push_back(keyed("tags", std::move(tags)));
    offers.children.push_back(keyed("iid", scalar_of(link_to(object.id))));
    offers.children.push_back(keyed("level", scalar_of(level->name)));
    const Vec2 at = entity->box.min + entity->box.size() * entity->pivot;
    return fmt::format("the {:.60} at pixel ({}, {}) of the level \"{:.60}\"", entity->name, at.x,
                       at.y, level->name);
  };
  ORRERY_TRY_ASSIGN(LevelDocument document, document_of(map, file, reading, {link_to, describe}));
  for (const auto& [id, found] : by_id) document.elsewhere.insert(link_to(id));
  return document;
}

}  // namespace orrery::detail
