#include <orrery/plugins/water/sheet.hpp>

#include <algorithm>
#include <cmath>

namespace orrery {
namespace {

constexpr std::pair<int, int> tile_order(Int2 tile) { return {tile.y, tile.x}; }

template <class Tiles>
auto tile_from(Tiles& tiles, Int2 at) {
  return std::ranges::lower_bound(tiles, tile_order(at), {},
                                  [](const WaterTile& tile) { return tile_order(tile.at); });
}

}  // namespace

Int2 WaterSheet::cell_at(Vec2 point) const {
  const auto down = [](float x) {
    return static_cast<int>(std::floor(clamp_number(x, -1e8F, 1e8F)));
  };
  const Int2 place{down(point.x / cell.x), down(point.y / cell.y)};
  if (walls.x <= 0 || walls.y <= 0) return place;
  return {std::clamp(place.x, 0, walls.x - 1), std::clamp(place.y, 0, walls.y - 1)};
}

const WaterTile* WaterSheet::find(Int2 tile) const {
  const auto found = tile_from(tiles, tile);
  return found != tiles.end() && found->at == tile ? &*found : nullptr;
}

std::optional<LiquidColumn> WaterSheet::at(Vec2 point) const {
  const Int2 place = cell_at(point);
  const WaterTile* own = find(tile_of(place));
  const std::size_t i = index_of(place);
  if (own == nullptr || !(own->depth[i] > film)) return std::nullopt;
  LiquidColumn column{
      own->bed[i] + own->depth[i], own->depth[i], {own->flow_x[i], 0, own->flow_z[i]}};
  // Smooth along X, so that a body does not feel the cells.
  const float off = clamp_number((point.x - center_of(place).x) / cell.x, -0.5F, 0.5F);
  const Int2 beside = place + Int2{off < 0 ? -1 : 1, 0};
  const WaterTile* other = tile_of(beside) == own->at ? own : find(tile_of(beside));
  if (const std::size_t j = index_of(beside); other != nullptr && other->depth[j] > film)
    column.level = mix(column.level, other->bed[j] + other->depth[j], magnitude(off));
  return column;
}

double WaterSheet::litres() const {
  double sum = 0;
  for (const WaterTile& one : tiles) {
    for (const float depth : one.depth) sum += depth;
  }
  return sum * litres_per_metre();
}

WaterTile& WaterSheet::tile(Int2 at, const Ground& ground) {
  const auto found = tile_from(tiles, at);
  if (found != tiles.end() && found->at == at) return *found;
  WaterTile& made = *tiles.insert(found, {at});
  survey(made, ground);
  return made;
}

void WaterSheet::survey(WaterTile& tile, const Ground& ground) const {
  constexpr int side = WaterTile::side;
  for (int i = 0; i < side * side; ++i) {
    const Int2 place{tile.at.x * side + i % side, tile.at.y * side + i / side};
    if (walls == Int2{}) {
      tile.bed[i] = ground.side_height(center_of(place));
      // Or a spill on endless level ground would spread for ever.
      tile.seepage[i] = ground.is_bare() ? 0.001F : ground.seepage(center_of(place));
    } else if (place.x < 0 || place.y < 0 || place.x >= walls.x || place.y >= walls.y) {
      tile.bed[i] = WaterTile::wall;
    }
  }
}

void WaterSheet::add(Vec2 point, float litres, const Ground& ground) {
  constexpr float deepest_at_once = 0.1F;
  if (!(litres > 0)) return;
  const auto depth = static_cast<float>(litres / litres_per_metre());
  const int reach = static_cast<int>(clamp_number(square_root(depth / deepest_at_once) / 2, 0, 24));
  const Int2 low = cell_at(point - cell * static_cast<float>(reach));
  const Int2 size = cell_at(point + cell * static_cast<float>(reach)) - low + Int2{1, 1};
  for (int i = 0; i < size.x * size.y; ++i) {
    const Int2 place = low + Int2{i % size.x, i / size.x};
    tile(tile_of(place), ground).depth[index_of(place)] +=
        depth / static_cast<float>(size.x * size.y);
  }
}

float WaterSheet::take(Vec2 point, float litres) {
  const Int2 place = cell_at(point);
  const auto found = tile_from(tiles, tile_of(place));
  if (found == tiles.end() || found->at != tile_of(place) || !(litres > 0)) return 0;
  float& depth = found->depth[index_of(place)];
  const float before =
      std::exchange(depth, greater(depth - static_cast<float>(litres / litres_per_metre()), 0));
  return static_cast<float>((before - depth) * litres_per_metre());
}

void WaterSheet::stir(Vec2 point, float radius, float speed) {
  radius = clamp_number(radius, cell.x, 16 * cell.x);
  const Int2 low = cell_at(point - Vec2{radius, radius});
  const Int2 high = cell_at(point + Vec2{radius, radius});
  for (int z = low.y; z <= high.y; ++z) {
    for (int x = low.x; x <= high.x; ++x) {
      const auto found = tile_from(tiles, tile_of({x, z}));
      const std::size_t i = index_of({x, z});
      if (found == tiles.end() || found->at != tile_of({x, z}) || !(found->depth[i] > film))
        continue;
      const Vec2 off = (center_of({x, z}) + cell / 2 - point) / radius;
      const Vec2 push = off * (clamp_number(speed, 0, 3) * greater(1.5F - dot(off, off), 0));
      found->flow_x[i] += push.x;
      found->flow_z[i] += push.y;
    }
  }
}

}  // namespace orrery
