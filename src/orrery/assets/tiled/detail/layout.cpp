#include <orrery/assets/tiled/detail/layout.hpp>

#include <cmath>
#include <limits>

namespace orrery::tiled {
namespace {

/// The measures of a staggered or hexagonal grid, which Tiled keeps to whole pixels.
struct Stagger {
  bool columns;  ///< whether columns are shifted down, or rows to the right
  bool even;
  Vec2 cell;
  Vec2 step;  ///< from one column and row to the next
  Vec2 shift;

  explicit Stagger(const TiledMap& map)
      : columns(map.stagger_axis == StaggerAxis::x), even(map.stagger_index == StaggerIndex::even) {
    const Int2 size{map.tile_size.x & ~1, map.tile_size.y & ~1};
    const auto interlocked = [&](int side) { return (side - map.hex_side) / 2 + map.hex_side; };
    cell = to_vec2(size);
    step = to_vec2(columns ? Int2{interlocked(size.x), size.y} : Int2{size.x, interlocked(size.y)});
    shift = columns ? Vec2{0, cell.y / 2} : Vec2{cell.x / 2, 0};
  }

  [[nodiscard]] Vec2 corner(Int2 at) const {
    const bool odd = ((columns ? at.x : at.y) & 1) != 0;
    return to_vec2(at) * step + (odd != even ? shift : Vec2{});
  }

  /// Below 1 inside a cell whose centre is `away` from the point, and above 1 outside it.
  [[nodiscard]] float reach(Vec2 away) const {
    const int along = columns ? 0 : 1;
    const float across = magnitude(away[1 - along]) / (cell[1 - along] / 2);
    const float slant = cell[along] - step[along];
    return greater(across, (magnitude(away[along]) + slant * across) / (cell[along] / 2));
  }
};

/// An isometric position counts in cell heights along both of the grid's axes.
Vec2 isometric_offset(Vec2 position, Int2 cell_size) {
  const Vec2 size = to_vec2(cell_size);
  return {(position.x - position.y) * size.x / (2 * size.y), (position.x + position.y) / 2};
}

float isometric_apex(const TiledMap& map) {
  return std::floor(static_cast<float>(map.size.y) * static_cast<float>(map.tile_size.x) / 2);
}

Int2 floor_to_cell(Vec2 cells) {
  constexpr float farthest = 1 << 30;
  const auto whole = [&](float x) {
    return static_cast<int>(std::floor(lesser(farthest, greater(-farthest, x))));
  };
  return {whole(cells.x), whole(cells.y)};
}

const Tileset& tileset_for(const TiledMap& map, Gid gid) {
  const Tileset* tileset = map.tileset_of(gid);
  if (tileset == nullptr) stop("{} has no tile with gid {}", map.file.string(), gid.id());
  return *tileset;
}

Vec2 image_size(const Tileset& tileset, Gid gid) {
  return to_vec2(tileset.image_of(gid.id() - tileset.first_gid)->size);
}

/// The tile in a box of `room` whose bottom left corner is `corner`.
PixelPose fitted(const Tileset& tileset, Gid gid, Vec2 corner, Vec2 room, bool hexagonal) {
  const Vec2 natural = image_size(tileset, gid);
  Vec2 size = room;
  if (tileset.fill_mode == FillMode::preserve_aspect_fit) {
    size = natural * lesser(room.x / natural.x, room.y / natural.y);
  }
  PixelPose pose = flagged_pose(gid, size, hexagonal);
  if (gid.diagonal() && !hexagonal) room = {room.y, room.x};
  pose.center = corner + Vec2{room.x, -room.y} / 2 + tileset.tile_offset * size / natural;
  return pose;
}

/// How far across and down its box a tile object's position lies.
Vec2 anchor_of(Alignment alignment, Orientation orientation) {
  if (alignment == Alignment::unspecified) {
    alignment = orientation == Orientation::isometric ? Alignment::bottom : Alignment::bottom_left;
  }
  const int index = static_cast<int>(alignment) - static_cast<int>(Alignment::top_left);
  return to_vec2({index % 3, index / 3}) / 2;
}

/// A box with quarter ellipses of `radii` for corners.
std::vector<Vec2> rounded_box(Vec2 size, Vec2 radii) {
  constexpr int steps = 8;
  std::vector<Vec2> points;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const float start = 90.0F * static_cast<float>(quarter);
    const Vec2 center = size / 2 + turned({1, 1}, start) * (size / 2 - radii);
    for (int step = 0; step <= steps; ++step) {
      const float angle = start + 90.0F / steps * static_cast<float>(step);
      const Vec2 point = center + turned({1, 0}, angle) * radii;
      if (points.empty() || (point != points.back() && point != points.front())) {
        points.push_back(point);
      }
    }
  }
  return points;
}

/// From the object's position, before it is turned.
std::vector<Vec2> own_points(const Object& object) {
  const Vec2 size = object.size;
  switch (object.shape) {
    case Shape::point: return {Vec2{}};
    case Shape::polygon:
    case Shape::polyline: return object.points;
    case Shape::ellipse: return rounded_box(size, size / 2);
    case Shape::capsule: return rounded_box(size, Vec2{1, 1} * (lesser(size.x, size.y) / 2));
    default: return {{0, 0}, {size.x, 0}, size, {0, size.y}};
  }
}

}  // namespace

Vec2 turned(Vec2 offset, float clockwise_degrees) {
  const float angle = wrap(clockwise_degrees, 360);
  if (angle == 0) return offset;
  if (angle == 90) return perpendicular(offset);
  if (angle == 180) return -offset;
  if (angle == 270) return -perpendicular(offset);
  return rotated(offset, degrees(angle));
}

PixelPose flagged_pose(Gid gid, Vec2 size, bool hexagonal) {
  if (gid.diagonal() && !hexagonal) {
    // Swapping the axes and then flipping is the same as other flips and then a quarter turn.
    return {.size = size, .turn = 90, .flip_x = gid.flip_y(), .flip_y = !gid.flip_x()};
  }
  const float turn = (gid.diagonal() ? 60.0F : 0.0F) + (gid.turn_120() ? 120.0F : 0.0F);
  return {
      .size = size, .turn = hexagonal ? turn : 0, .flip_x = gid.flip_x(), .flip_y = gid.flip_y()};
}

Vec2 PixelPose::place(Vec2 fraction) const {
  const Vec2 mirror{flip_x ? -1.0F : 1.0F, flip_y ? -1.0F : 1.0F};
  return center + turned((fraction * size - size / 2) * mirror, turn);
}

Rect pixel_box(const TiledMap& map, Int2 cell) {
  const Vec2 size = to_vec2(map.tile_size);
  if (map.orientation == Orientation::orthogonal) {
    return Rect{{}, size}.moved(to_vec2(cell) * size);
  }
  if (map.orientation == Orientation::isometric) {
    const Vec2 halves = to_vec2({cell.x - cell.y - 1, cell.x + cell.y});
    return Rect{{}, size}.moved(halves * size / 2 + Vec2{isometric_apex(map), 0});
  }
  const Stagger grid(map);
  return Rect{{}, grid.cell}.moved(grid.corner(cell));
}

Rect pixel_box(const TiledMap& map, const CellRange& cells) {
  // The outermost cells of a staggered grid may be in the second row or column from an edge.
  Rect box = pixel_box(map, cells.min);
  const Int2 last = cells.max - Int2{1, 1};
  for (const int x : {cells.min.x, std::min(cells.min.x + 1, last.x), last.x}) {
    for (const int y : {cells.min.y, std::min(cells.min.y + 1, last.y), last.y}) {
      box = box.joined(pixel_box(map, Int2{x, y}));
    }
  }
  if (map.orientation == Orientation::hexagonal) {
    // A cell is an even number of pixels long, so with an odd side its two slants lose one.
    box.max[map.stagger_axis == StaggerAxis::x ? 0 : 1] -= static_cast<float>(map.hex_side % 2);
  }
  return box;
}

Int2 cell_under(const TiledMap& map, Vec2 pixel) {
  const Vec2 size = to_vec2(map.tile_size);
  if (map.orientation == Orientation::orthogonal) return floor_to_cell(pixel / size);
  if (map.orientation == Orientation::isometric) {
    const Vec2 from_apex = (pixel - Vec2{isometric_apex(map), 0}) / size;
    return floor_to_cell({from_apex.y + from_apex.x, from_apex.y - from_apex.x});
  }
  const Stagger grid(map);
  const Int2 guess = floor_to_cell(pixel / grid.step);
  Int2 best = guess;
  float least = std::numeric_limits<float>::infinity();
  for (const Int2 back : {Int2{0, 0}, Int2{1, 0}, Int2{0, 1}, Int2{1, 1}}) {
    const float reach = grid.reach(pixel - grid.corner(guess - back) - grid.cell / 2);
    if (reach < least) {
      least = reach;
      best = guess - back;
    }
  }
  return best;
}

Vec2 pixel_position(const TiledMap& map, Vec2 position) {
  if (map.orientation != Orientation::isometric) return position;
  return isometric_offset(position, map.tile_size) + Vec2{isometric_apex(map), 0};
}

PixelPose pixel_pose(const TiledMap& map, Int2 cell, Gid gid) {
  const Tileset& tileset = tileset_for(map, gid);
  const Rect box = pixel_box(map, cell);
  const Vec2 room =
      tileset.render_size == RenderSize::grid ? to_vec2(map.tile_size) : image_size(tileset, gid);
  return fitted(tileset, gid, {box.min.x, box.max.y}, room,
                map.orientation == Orientation::hexagonal);
}

PixelPose pixel_pose(const LooseTile& tile) {
  PixelPose pose = flagged_pose(tile.gid, tile.box.size(), /*hexagonal=*/false);
  pose.center = tile.box.center();
  return pose;
}

PixelPose pixel_pose(const TiledMap& map, const Object& object) {
  if (object.image_box) return pixel_pose({object.gid, object.image_box->moved(object.position)});
  const Tileset& tileset = tileset_for(map, object.gid);
  const Vec2 anchor = anchor_of(tileset.object_alignment, map.orientation);
  PixelPose pose = fitted(tileset, object.gid, (Vec2{0, 1} - anchor) * object.size, object.size,
                          /*hexagonal=*/false);
  pose.center = pixel_position(map, object.position) + turned(pose.center, object.rotation);
  pose.turn += object.rotation;
  return pose;
}

std::vector<Vec2> pixel_outline(const TiledMap& map, const Object& object) {
  if (object.shape == Shape::tile && !object.image_box) {
    const PixelPose pose = pixel_pose(map, object);
    return {pose.place({0, 0}), pose.place({1, 0}), pose.place({1, 1}), pose.place({0, 1})};
  }
  const bool lies_on_grid =
      map.orientation == Orientation::isometric && object.shape != Shape::text;
  const Vec2 position = pixel_position(map, object.position);
  std::vector<Vec2> points = own_points(object);
  for (Vec2& point : points) {
    if (lies_on_grid) point = isometric_offset(point, map.tile_size);
    point = position + turned(point, object.rotation);
  }
  return points;
}

std::vector<Vec2> pixel_outline(const TiledMap& map, const Object& shape, Gid gid,
                                const PixelPose& pose) {
  const Tileset& tileset = tileset_for(map, gid);
  const Vec2 size = image_size(tileset, gid);
  Vec2 position = shape.position;
  if (const std::optional<Int2> grid = tileset.isometric_grid) {
    // The grid's one cell stands in the bottom left corner of the image.
    const Vec2 cell = to_vec2(*grid);
    position = isometric_offset(position, *grid) + Vec2{cell.x / 2, size.y - cell.y};
  }
  std::vector<Vec2> points = own_points(shape);
  for (Vec2& point : points) {
    if (tileset.isometric_grid) point = isometric_offset(point, *tileset.isometric_grid);
    point = pose.place((position + turned(point, shape.rotation)) / size);
  }
  return points;
}

}  // namespace orrery::tiled
