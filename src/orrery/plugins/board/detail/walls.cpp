#include <orrery/plugins/board/detail/systems.hpp>
#include <orrery/plugins/tiles/solid_tiles.hpp>

namespace orrery::detail {

void mirror_walls(Survey survey, Query<With<Collider>> colliders,
                  Resource<const MirroredWalls> mirrored, Changes changes) {
  if (mirrored->stamp == survey.stamp_of_walls() || colliders.empty()) return;
  const Grid& grid = survey.grid();
  SolidTiles tiles{grid.origin, {grid.side, grid.side}};
  tiles.cover({}, grid.count - Int2{1, 1});
  const TileShape full = TileShape::full();
  std::vector<SolidPolygon> hexagons;
  for (int number = 0; number < grid.size(); ++number) {
    const Int2 cell = grid.numbered(number);
    if (!survey.at(cell).solid) continue;
    if (!grid.is_hex()) {
      tiles.set(cell, full);
      continue;
    }
    std::vector<Vec2>& corners = hexagons.emplace_back().corners;
    for (const Vec2 corner : grid.corners())
      corners.push_back(grid.center_of(cell) + corner * grid.side);
  }
  tiles.add_all(hexagons, std::numeric_limits<std::size_t>::max());
  changes.set_resource(std::move(tiles));
  changes.set_resource(MirroredWalls{survey.stamp_of_walls()});
}

}  // namespace orrery::detail
