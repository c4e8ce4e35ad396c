#include <orrery/plugins/cells/cell_grid.hpp>

#include <orrery/contracts/placement.hpp>
#include <orrery/ecs/parameters.hpp>
#include <orrery/rules/moments.hpp>
#include <orrery/rules/roles.hpp>

namespace orrery {
namespace {

/// Of a cell: what an area may stick out by, from rounding, without getting another.
constexpr float overhang = 1e-3F;

Error bad_layout(const std::string& why, ErrorCode code = ErrorCode::malformed) {
  return {code, "cannot lay the cells: " + why};
}

/// With no entities yet.
Result<CellMap> plan_cells(const CellLayout& layout, const Space& space) {
  const Rect area = layout.area.value_or(space.bounds());
  if (!(layout.side > 0 && layout.side < 1e30F)) {
    return bad_layout(fmt::format("their side is {}. Give a length above 0.", layout.side));
  }
  const Vec2 exact = area.size() / layout.side;
  if (!(exact.x > 0 && exact.y > 0)) {
    return bad_layout("they have no area. Give the Space a size, or give CellGrid an `area`.");
  }
  const auto enough = [](float cells) {
    const int whole = static_cast<int>(lesser(cells, CellGrid::most_cells + 1));
    return whole == 0 || cells - static_cast<float>(whole) > overhang ? whole + 1 : whole;
  };
  const Int2 count{enough(exact.x), enough(exact.y)};
  if (std::int64_t{count.x} * count.y > CellGrid::most_cells) {
    return bad_layout(fmt::format("{:g} by {:g} are more than the limit of {}. Give a larger "
                                  "`side` or a smaller `area`.",
                                  exact.x, exact.y, CellGrid::most_cells),
                      ErrorCode::too_large);
  }
  const Rect covered{area.min, area.min + to_vec2(count) * layout.side};
  const Rect room = space.bounds().grown(Vec2{overhang, overhang} * layout.side);
  for (int axis = 0; axis < 2; ++axis) {
    if (space.wraps(axis) &&
        (covered.min[axis] < room.min[axis] || covered.max[axis] > room.max[axis])) {
      return bad_layout(fmt::format(
          "along {} they would lie from {} to {}, across an edge that wraps. Give a `side` that "
          "divides the Space, or an `area` inside it.",
          axis == 0 ? "X" : "Y", covered.min[axis], covered.max[axis]));
    }
  }
  return CellMap{space, area.min, layout.side, count};
}

Result<> spawn_cells(Resource<const CellLayout> layout, Resource<const Space> space,
                     Resource<CellMap> map, Spawner spawner, Service<Mistakes> known) {
  if (!map->cells.empty()) return {};
  for (const CellPatch& patch : layout->patches) {
    if (!known->knows(Noun::role, patch.role))
      return bad_layout(known->unknown(Noun::role, patch.role));
  }
  ORRERY_TRY_ASSIGN(*map, plan_cells(*layout, *space));
  std::vector<Entity> cells;
  for (int y = 0; y < map->count.y; ++y) {
    for (int x = 0; x < map->count.x; ++x) {
      const Vec2 center = map->center_of({x, y});
      Roles roles;
      for (const CellPatch& patch : layout->patches) {
        if (patch.area.contains(center)) roles.add(patch.role);
      }
      cells.push_back(spawner.spawn(GridCell{{x, y}}, Position::at(center), std::move(roles)));
    }
  }
  map->cells = List<Entity>::from(cells);
  return {};
}

void notice_visits(Resource<const CellMap> map, Query<CellVisitor, const Position> visitors,
                   Lookup<const GridCell> cells, Notice<LeftCell> left, Notice<EnteredCell> entered,
                   Notice<StandingOnCell> standing) {
  visitors.each([&](Entity entity, CellVisitor& visitor, const Position& position) {
    const Entity below = map->cell_at(position.xy());
    const Entity now = cells.has(below) ? below : Entity{};
    const Entity before = std::exchange(visitor.cell, now);
    if (before && before != now) left({entity, before});
    if (now && before != now) entered({entity, now});
    if (now && standing.is_heeded()) standing({entity, now});
  });
}

}  // namespace

System lay_cells() { return {"lay cells", spawn_cells}; }

void CellGrid::install(Setup& setup) {
  setup.world().set_resource(layout_);
  setup.kinds().section<CellLayout>("cells");
  setup.kinds().supply<CellVisitor>(Position{});
  setup.on_entry(lay_cells());
  setup.add(during(Phase::post_update, System("visits to cells", notice_visits)));
}

}  // namespace orrery
