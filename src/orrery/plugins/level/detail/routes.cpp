#include <orrery/plugins/level/detail/routes.hpp>

#include <cmath>

namespace orrery::detail {
namespace {

/// Those of LDtk's first field that holds any, in pixels.
std::vector<Vec2> points_in(const tiled::Properties& fields) {
  std::vector<Vec2> points;
  for (const tiled::Property& field : fields.all()) {
    if (const auto* point = std::get_if<Vec2>(&field.value)) points.push_back(*point);
    if (const auto* items = std::get_if<std::vector<tiled::Property>>(&field.value)) {
      for (const tiled::Property& item : *items) {
        if (const auto* point = std::get_if<Vec2>(&item.value)) points.push_back(*point);
      }
    }
    if (!points.empty()) break;
  }
  return points;
}

}  // namespace

Result<> read_route(const MapGeometry& geometry, const tiled::Object& object, LevelItem& item) {
  const TiledMap& map = geometry.map();
  const tiled::Properties& properties = object.properties;
  const Vec2 from = item.box.center();
  item.speed = clamp(properties.number("speed", item.speed), 0, 100);
  const Vec2 way{properties.number("change_x"), properties.number("change_y")};
  if (way != Vec2{}) item.route = {from, from + normalized(way) * 4};

  if (const std::vector<Vec2> points = points_in(properties); !points.empty()) {
    // A point is only a cell. The item keeps its height over the cell that its feet are in.
    const float cell = geometry.cell_size().y;
    const float height = from.y - (std::floor(item.box.min.y / cell + 0.01F) + 0.5F) * cell;
    item.route = {from};
    for (const Vec2 point : points)
      item.route.push_back(geometry.to_world(point) + Vec2{0, height});
  }

  const auto* id = properties.get<tiled::ObjectId>("path");
  if (id == nullptr || id->id == 0) return {};
  const tiled::Object* path = map.find_object(*id);
  if (path == nullptr || path->shape != tiled::Shape::polyline || path->points.empty()) {
    return Error{ErrorCode::malformed,
                 fmt::format("the path of object {} must be a polyline of this map, and object {} "
                             "is not one.",
                             object.id, id->id),
                 {map.file.string()}};
  }
  item.route = geometry.outline(map.layer_of(*path), *path).points;
  const Vec2 shift = from - item.route[0];
  for (Vec2& point : item.route) point += shift;
  return {};
}

}  // namespace orrery::detail
