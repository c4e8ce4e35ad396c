#include <orrery/plugins/board/detail/earthworks.hpp>

#include <orrery/plugins/board/detail/board_plan.hpp>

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

/// It does on a way, and if water beside it lies at another height.
bool Earthworks::runs(Int2 cell, const Plot& water) const {
  if (on_course_[map_->grid.number_of(cell)]) return true;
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

Name Earthworks::still_kind_for(Name water) const {
  const auto is_of = [&](const BoardWay& way) {
    return water.spells(way.kind) || water.spells(way.ford);
  };
  if (!map_->kind_called(water)->land && std::ranges::none_of(ways_, is_of)) return water;
  for (const Name name : {Name("lake"), Name("water")}) {
    if (const CellKind* kind = map_->kind_called(name); kind != nullptr && kind->water) return name;
  }
  return water;
}

void Earthworks::spare(const Deck& deck) {
  const Grid& grid = map_->grid;
  if (!grid.holds(deck.from) || !grid.holds(deck.to)) return;
  abutments_.insert({grid.number_of(deck.from), grid.number_of(deck.to)});
  each_cell_of({.path = {deck.from, deck.to}, .width = clamp_number(deck.width, 0, 1e6F)}, grid,
               [&](Int2 cell) { under_decks_.insert(grid.number_of(cell)); });
}

std::optional<Earthworks::Plot> Earthworks::lowest_water_beside(Int2 cell) const {
  std::optional<Plot> lowest;
  for (int direction = 0; direction < std::ssize(map_->grid.normals()); ++direction) {
    const std::optional<Plot> other = plot(map_->grid.neighbour(cell, direction));
    if (other && is_water(*other) && (!lowest || other->height < lowest->height)) lowest = other;
  }
  return lowest;
}

std::vector<Int2> Earthworks::hollow_from(Int2 cell, float level) const {
  constexpr std::size_t largest_hollow = 1024;
  const Grid& grid = map_->grid;
  std::vector<Int2> found{cell};
  std::set<int> seen{grid.number_of(cell)};
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (int direction = 0; direction < std::ssize(grid.normals()); ++direction) {
      const Int2 beside = grid.neighbour(found[next], direction);
      const std::optional<Plot> other = plot(beside);
      if (!other || !(other->height < level) || !seen.insert(grid.number_of(beside)).second)
        continue;
      if (is_water(*other) || abutments_.contains(grid.number_of(beside)) ||
          found.size() == largest_hollow)
        return {};
      found.push_back(beside);
    }
  }
  return found;
}

void Earthworks::flood(std::vector<Sunk> lowered) {
  const auto is_flooded = [&](const Sunk& one) {
    const Plot own = *plot(one.cell);
    if (is_water(own)) return true;
    const std::optional<Plot> water = lowest_water_beside(one.cell);
    if (!water || !(own.height < water->height)) return false;
    std::vector<Int2> filled = hollow_from(one.cell, water->height);
    // On an open slope, water takes only what has just sunk below it.
    if (filled.empty() && one.from >= water->height) filled = {one.cell};
    for (const Int2 cell : filled)
      changed_[map_->grid.number_of(cell)] = {still_kind_for(water->kind), water->height};
    return !filled.empty();
  };
  // Back and forth, so that water gets across the whole pit in few rounds.
  while (std::erase_if(lowered, is_flooded) > 0) std::ranges::reverse(lowered);
}

void Earthworks::find_courses() {
  if (!on_course_.empty()) return;
  on_course_.resize(map_->grid.size());
  for (const BoardWay& way : ways_) {
    const auto kind = map_->kinds.find(way.kind);
    if (kind == map_->kinds.end() || !kind->second.water) continue;
    each_cell_of(way, map_->grid,
                 [&](Int2 cell) { on_course_[map_->grid.number_of(cell)] = true; });
  }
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
  std::vector<Sunk> lowered;
  find_courses();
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
    if (height == one->height || abutments_.contains(grid.number_of(cell)) ||
        (height > one->height && under_decks_.contains(grid.number_of(cell))))
      return;
    if (is_water(*one)) {
      // A cell's height is that of its surface, so the rim of a mound stays under water.
      if (height < one->height || near < 0.5F || runs(cell, *one)) return;
      one->kind = dry_kind_near(cell);
    }
    if (height < one->height) lowered.push_back({cell, one->height});
    shaped.emplace_back(cell, Plot{one->kind, height});
  });
  for (const auto& [cell, one] : shaped) changed_[grid.number_of(cell)] = one;
  flood(std::move(lowered));
  return {};
}

}  // namespace orrery::detail
