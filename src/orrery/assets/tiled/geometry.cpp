#include <orrery/assets/tiled/geometry.hpp>

#include <algorithm>

#include <orrery/assets/tiled/detail/layout.hpp>

namespace orrery {
namespace {

MapOutline outline_in_world(const MapGeometry& geometry, const tiled::Layer& layer,
                            const tiled::Object& object, std::vector<Vec2> pixels) {
  MapOutline outline{&object, std::move(pixels)};
  std::vector<Vec2>& points = outline.points;
  if (points.empty()) return outline;
  for (Vec2& point : points) point = geometry.to_world(point + layer.offset);
  outline.bounds = {points[0], points[0]};
  float twice_area = 0;
  for (std::size_t index = 1; index < points.size(); ++index) {
    outline.bounds = outline.bounds.joined({points[index], points[index]});
    twice_area += cross(points[index - 1] - points[0], points[index] - points[0]);
  }
  if (outline.is_closed() && twice_area < 0) std::ranges::reverse(points);
  return outline;
}

TilePose pose_in_world(const MapGeometry& geometry, const tiled::Layer& layer,
                       const tiled::PixelPose& pose) {
  return {geometry.to_world(pose.center + layer.offset), pose.size / geometry.pixels_per_metre(),
          degrees(0 - pose.turn), pose.flip_x, pose.flip_y};
}

std::vector<MapOutline> collision_in_world(const MapGeometry& geometry, const tiled::Layer& layer,
                                           tiled::Gid gid, const tiled::PixelPose& pose) {
  std::vector<MapOutline> outlines;
  for (const tiled::Object& shape : geometry.map().tile(gid).collision) {
    outlines.push_back(
        outline_in_world(geometry, layer, shape, pixel_outline(geometry.map(), shape, gid, pose)));
  }
  return outlines;
}

}  // namespace

bool MapOutline::is_closed() const {
  return object != nullptr && object->shape != tiled::Shape::point &&
         object->shape != tiled::Shape::polyline;
}

bool MapOutline::is_box() const {
  const auto has = [&](Vec2 corner) { return std::ranges::find(points, corner) != points.end(); };
  return is_closed() && points.size() == 4 && has(bounds.min) && has(bounds.max) &&
         has({bounds.min.x, bounds.max.y}) && has({bounds.max.x, bounds.min.y});
}

MapGeometry::MapGeometry(const TiledMap& map, const MapPlacement& placement)
    : map_(&map),
      pixels_per_metre_(placement.pixels_per_metre == 0 ? static_cast<float>(map.tile_size.x)
                                                        : placement.pixels_per_metre),
      origin_(placement.origin),
      pixel_bounds_(pixel_box(map, map.extent())) {
  if (!(pixels_per_metre_ > 0)) {
    stop("pixels_per_metre is {}; it must be above 0", pixels_per_metre_);
  }
}

Rect MapGeometry::bounds() const {
  return {origin_, origin_ + pixel_bounds_.size() / pixels_per_metre_};
}

Vec2 MapGeometry::to_world(Vec2 pixel) const {
  return origin_ +
         Vec2{pixel.x - pixel_bounds_.min.x, pixel_bounds_.max.y - pixel.y} / pixels_per_metre_;
}

Rect MapGeometry::box_in_world(const Rect& pixels) const {
  return {to_world({pixels.min.x, pixels.max.y}), to_world({pixels.max.x, pixels.min.y})};
}

Vec2 MapGeometry::to_pixels(Vec2 world) const {
  const Vec2 from_corner = (world - origin_) * pixels_per_metre_;
  return {pixel_bounds_.min.x + from_corner.x, pixel_bounds_.max.y - from_corner.y};
}

Rect MapGeometry::cell_box(const tiled::Layer& layer, Int2 cell) const {
  return box_in_world(tiled::pixel_box(*map_, cell).moved(layer.offset));
}

Int2 MapGeometry::cell_at(const tiled::Layer& layer, Vec2 world) const {
  return tiled::cell_under(*map_, to_pixels(world) - layer.offset);
}

TilePose MapGeometry::pose(const tiled::Layer& layer, Int2 cell, tiled::Gid gid) const {
  return pose_in_world(*this, layer, pixel_pose(*map_, cell, gid));
}

TilePose MapGeometry::pose(const tiled::Layer& layer, const tiled::LooseTile& tile) const {
  return pose_in_world(*this, layer, pixel_pose(tile));
}

std::vector<MapOutline> MapGeometry::collision(const tiled::Layer& layer, Int2 cell) const {
  const tiled::Gid gid = layer.cells.at(cell);
  if (!gid) return {};
  return collision_in_world(*this, layer, gid, pixel_pose(*map_, cell, gid));
}

Vec2 MapGeometry::position(const tiled::Layer& layer, const tiled::Object& object) const {
  return to_world(tiled::pixel_position(*map_, object.position) + layer.offset);
}

MapOutline MapGeometry::outline(const tiled::Layer& layer, const tiled::Object& object) const {
  return outline_in_world(*this, layer, object, pixel_outline(*map_, object));
}

TilePose MapGeometry::pose(const tiled::Layer& layer, const tiled::Object& object) const {
  return pose_in_world(*this, layer, pixel_pose(*map_, object));
}

std::vector<MapOutline> MapGeometry::collision(const tiled::Layer& layer,
                                               const tiled::Object& object) const {
  if (!object.gid) return {};
  return collision_in_world(*this, layer, object.gid, pixel_pose(*map_, object));
}

}  // namespace orrery
