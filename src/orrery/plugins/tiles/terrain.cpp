#include <orrery/plugins/tiles/terrain.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace orrery {
namespace {

using VisitPiece = FunctionRef<void(std::span<const Vec2>, Solidity)>;

/// The first and last copy of a wrapping Space that a region touches, along one axis.
std::array<int, 2> laps_of(const Space& space, const Rect& region, int axis) {
  if (!space.wraps(axis)) return {0, 0};
  const auto lap = [&](float at) {
    const float whole = std::floor((at - space.origin[axis]) / space.size[axis]);
    return static_cast<int>(clamp_number(whole, -64, 64));
  };
  return {lap(region.min[axis]), lap(region.max[axis])};
}

void visit_cell(const SolidTiles& tiles, Int2 cell, Vec2 shift, VisitPiece visit) {
  std::array<Vec2, 8> few;
  std::vector<Vec2> many;
  for (const TilePiece& piece : tiles.at(cell).pieces) {
    const std::size_t count = piece.corners.size();
    if (count > few.size()) many.resize(count);
    const std::span<Vec2> corners(count > few.size() ? many.data() : few.data(), count);
    for (std::size_t at = 0; at < count; ++at) {
      corners[at] = tiles.origin + (to_vec2(cell) + piece.corners[at]) * tiles.cell_size + shift;
    }
    visit(corners, piece.solidity);
  }
}

/// As a column under each straight stretch.
void visit_land(const Ground& land, float z, const Rect& region, VisitPiece visit) {
  constexpr int most_columns = 4096;
  const float step = land.side_step();
  const auto column_of = [&](float x) {
    return static_cast<int>(clamp_number(std::floor(x / step), -1e8F, 1e8F));
  };
  const int first = column_of(region.min.x);
  for (int column = first; column <= std::min(column_of(region.max.x), first + most_columns);
       ++column) {
    const Vec2 sides = to_vec2({column, column + 1}) * step;
    const Vec2 tops{land.side_height({sides.x, z}), land.side_height({sides.y, z})};
    if (!(greater(tops.x, tops.y) >= region.min.y)) continue;
    const float foot = lesser(lesser(tops.x, tops.y), region.min.y) - 8;
    visit(
        std::array<Vec2, 4>{
            {{sides.x, foot}, {sides.y, foot}, {sides.y, tops.y}, {sides.x, tops.x}}},
        Solidity::solid);
  }
}

/// A thin slice of a box, on the side opposite to `up`.
Rect sole_of(Rect box, Vec2 up) {
  const int axis = magnitude(up.x) > magnitude(up.y) ? 0 : 1;
  if (up[axis] > 0) {
    box.max[axis] = box.min[axis] + 8 * touch_depth;
  } else {
    box.min[axis] = box.max[axis] - 8 * touch_depth;
  }
  return box;
}

}  // namespace

TileQuery TileQuery::with_land(const Ground& ground, float z) const {
  TileQuery both = *this;
  both.land_ = ground.side_step() > 0 ? &ground : nullptr;
  both.z_ = z;
  return both;
}

void TileQuery::each_piece(const Rect& region, VisitPiece visit) const {
  const Rect wide = region.grown({touch_depth, touch_depth});
  if (land_ != nullptr) visit_land(*land_, z_, wide, visit);
  if (tiles_->shapes.empty()) return;
  const auto [left, right] = laps_of(space_, wide, 0);
  const auto [bottom, top] = laps_of(space_, wide, 1);
  const Int2 first = tiles_->first;
  const Int2 last = first + tiles_->size - Int2{1, 1};
  for (int lap_y = bottom; lap_y <= top; ++lap_y) {
    for (int lap_x = left; lap_x <= right; ++lap_x) {
      const Vec2 shift = to_vec2({lap_x, lap_y}) * space_.size;
      Rect part = wide.moved(-shift);
      for (int axis = 0; axis < 2; ++axis) {
        if (!space_.wraps(axis)) continue;
        part.min[axis] = greater(part.min[axis], space_.bounds().min[axis] + touch_depth);
        part.max[axis] = lesser(part.max[axis], space_.bounds().max[axis] - touch_depth);
      }
      const Int2 low = tiles_->cell_at(part.min);
      const Int2 high = tiles_->cell_at(part.max);
      for (int y = std::max(low.y, first.y); y <= std::min(high.y, last.y); ++y) {
        for (int x = std::max(low.x, first.x); x <= std::min(high.x, last.x); ++x) {
          visit_cell(*tiles_, {x, y}, shift, visit);
        }
      }
    }
  }
}

bool TileQuery::overlaps(const Rect& box, Solidity solidity) const {
  bool found = false;
  each_piece(box, [&](std::span<const Vec2> corners, Solidity of_piece) {
    found = found || (of_piece == solidity && orrery::way_out(box, corners, {0, 1}) > 0);
  });
  return found;
}

void TileQuery::sweep(Sweep& sweep, const SweepOptions& options) const {
  each_piece(sweep.reach(), [&](std::span<const Vec2> corners, Solidity solidity) {
    if (solidity == Solidity::ladder && !options.ladder_tops) return;
    const auto found = sweep.against(corners, solidity);
    if (!found || (solidity != Solidity::solid && !comes_from_above(found->hit, options.up)))
      return;
    if (solidity == Solidity::ladder) {
      const Rect then = sweep.box().moved(sweep.motion() * found->hit.fraction);
      if (overlaps(sole_of(then, options.up), Solidity::ladder)) return;  // only a rung
    }
    sweep.keep(*found);
  });
}

std::optional<TileHit> TileQuery::sweep(const Rect& box, Vec2 motion,
                                        const SweepOptions& options) const {
  Sweep moving(box, motion);
  sweep(moving, options);
  return moving.first();
}

std::optional<Vec2> TileQuery::way_out(const Rect& box, float limit) const {
  std::optional<Vec2> shortest;
  for (const Vec2 towards : {Vec2{0, 1}, Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, -1}}) {
    float way = 0;
    for (int step = 0; step < 256 && way <= limit; ++step) {
      const Rect there = box.moved(towards * way);
      float more = 0;
      each_piece(there, [&](std::span<const Vec2> corners, Solidity solidity) {
        if (solidity != Solidity::solid) return;
        more = greater(more, orrery::way_out(there, corners, towards));
      });
      if (more == 0) {
        if (way == 0) return Vec2{};
        if (!shortest || way < limit) shortest = towards * way;
        limit = way;
        break;
      }
      way += more;
    }
  }
  return shortest;
}

}  // namespace orrery
