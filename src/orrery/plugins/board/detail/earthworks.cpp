#include <orrery/plugins/board/detail/earthworks.hpp>

namespace orrery::detail {

std::optional<Earthworks::Plot> Earthworks::plot(Int2 cell) const {
  if (!map_->grid.holds(cell)) return std::nullopt;
  const auto found = changed_.find(map_->grid.number_of(cell));
  return found != changed_.end() ? found->second : read_(map_->cell(cell));
}

bool Earthworks::is_water(const Plot& plot) const {
  const CellKind* kind = map_->kind_called(plot.kind);
  return kind != nullptr && kind->water;
}

/// It does if water beside it lies at another height.
bool Earthworks::runs(Int2 cell, const Plot& water) const {
  for (int direction = 0; direction < map_->grid.directions(); ++direction) {
    const std::optional<Plot> other = plot(map_->grid.neighbour(cell, direction));
    if (other && is_water(*other) && other->height != water.height) return true;
  }
  return false;
}

Name Earthworks::dry_kind_near(Int2 cell) const {
  const auto is_dry = [](const CellKind& kind) {
    return kind.land && !kind.water && !kind.solid && kind.floor;
  };
  if (const CellKind* sand = map_->kind_called("sand"); sand != nullptr && is_dry(*sand))
    return "sand";
  for (const auto& [name, kind] : map_->kinds) {
    if (is_dry(kind)) return name;
  }
  return plot(cell)->kind;
}

void Earthworks::flood(std::vector<Int2> lowered) {
  const Grid& grid = map_->grid;
  const auto floods = [&](Int2 cell) {
    Plot& own = changed_[grid.number_of(cell)];
    std::optional<Plot> lowest;
    for (int direction = 0; direction < std::ssize(grid.normals()); ++direction) {
      const std::optional<Plot> other = plot(grid.neighbour(cell, direction));
      if (other && is_water(*other) && (!lowest || other->height < lowest->height)) lowest = other;
    }
    if (!lowest || !(own.height < lowest->height)) return false;
    own = *lowest;
    return true;
  };
  // Back and forth, so that water gets across the whole pit in few rounds.
  while (std::erase_if(lowered, floods) > 0) std::ranges::reverse(lowered);
}

Result<> Earthworks::shape(const ShapeGround& order) {
  const Grid& grid = map_->grid;
  if (!(order.radius > 0 && order.radius <= 1e6F && order.amount >= 0 && order.amount <= 1e6F &&
        magnitude(order.height.value_or(0)) <= 1e6F))
    return Error{ErrorCode::malformed,
                 "give a radius above 0 and an amount from 0, each within a million metres."};
  const std::optional<Plot> middle = plot(grid.cell_at(order.at));
  if (!middle) return Error{ErrorCode::malformed, "there is no cell at that place."};
  const float goal = order.height.value_or(middle->height);

  std::vector<std::pair<Int2, Plot>> shaped;
  std::vector<Int2> lowered;
  grid.each_near(Rect::around(order.at, Vec2{2, 2} * order.radius), [&](Int2 cell) {
    const float near = cell == grid.cell_at(order.at)
                           ? 1
                           : 1 - length(grid.center_of(cell) - order.at) / order.radius;
    std::optional<Plot> one = plot(cell);
    if (!one || !(near > 0)) return;
    const float most = order.amount * near * near * (3 - 2 * near);
    const float wanted = order.how == Shaping::level   ? goal
                         : order.how == Shaping::raise ? 1e6F
                                                       : -1e6F;
    const float height = approach(one->height, wanted, most);
    if (height == one->height) return;
    if (is_water(*one)) {
      // A cell's height is that of its surface, so the rim of a mound stays under water.
      if (height < one->height || near < 0.5F || runs(cell, *one)) return;
      one->kind = dry_kind_near(cell);
    }
    if (height < one->height) lowered.push_back(cell);
    shaped.emplace_back(cell, Plot{one->kind, height});
  });
  for (const auto& [cell, one] : shaped) changed_[grid.number_of(cell)] = one;
  flood(std::move(lowered));
  return {};
}

}  // namespace orrery::detail
