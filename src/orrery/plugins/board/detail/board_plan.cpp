#include <orrery/plugins/board/detail/board_plan.hpp>

#include <fmt/format.h>

namespace orrery::detail {
namespace {

/// Of a cell: what an area may stick out by, from rounding, without getting another.
constexpr float overhang = 1e-3F;

Error bad_layout(const std::string& why, ErrorCode code = ErrorCode::malformed) {
  return {code, "cannot lay the cells: " + why};
}

Result<Grid> grid_of(const BoardLayout& layout, const BoardText& text, const Space& space) {
  const Rect area = layout.area.value_or(space.bounds());
  Grid grid{layout.tiling, {}, layout.side, area.min};
  const Vec2 pitch =
      grid.is_hex() ? (grid.is_flat() ? Vec2{0.8660254F, 1} : Vec2{1, 0.8660254F}) : Vec2{1, 1};
  const Vec2 exact = text.rows.empty() ? area.size() / layout.side / pitch
                                       : Vec2{static_cast<float>(text.rows[0].characters.size()),
                                              static_cast<float>(text.rows.size())};
  if (!(exact.x > 0 && exact.y > 0 && dot(area.min, area.min) < 1e30F))
    return bad_layout(
        "they have no area. Give the Space a size, or the board `rows` or an `area`.");
  const auto enough = [](float cells) {
    const int whole = static_cast<int>(lesser(cells, Grid::most_cells + 1));
    return whole == 0 || cells - static_cast<float>(whole) > overhang ? whole + 1 : whole;
  };
  grid.count = {enough(exact.x), enough(exact.y)};
  if (std::int64_t{grid.count.x} * grid.count.y > Grid::most_cells) {
    return bad_layout(fmt::format("{:g} by {:g} are more than the limit of {}. Give a larger "
                                  "`side` or a smaller `area`.",
                                  exact.x, exact.y, Grid::most_cells),
                      ErrorCode::too_large);
  }
  const Rect covered = grid.bounds();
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
  return grid;
}

float relief_at(const std::vector<std::vector<float>>& relief, const Grid& grid, Int2 cell) {
  if (relief.empty()) return 0;
  struct Between {
    std::size_t first;
    std::size_t second;
    float fraction;
  };
  const auto stretched = [](int index, int cells, std::size_t samples) {
    const auto gaps = static_cast<std::size_t>(std::max(cells - 1, 1));
    const std::size_t scaled = static_cast<std::size_t>(index) * (samples - 1);
    return Between{scaled / gaps, std::min(scaled / gaps + 1, samples - 1),
                   static_cast<float>(scaled % gaps) / static_cast<float>(gaps)};
  };
  const Between x = stretched(cell.x, grid.count.x, relief[0].size());
  const Between y = stretched(grid.count.y - 1 - cell.y, grid.count.y, relief.size());
  const auto along = [&](std::size_t row) {
    return mix(relief[row][x.first], relief[row][x.second], x.fraction);
  };
  return mix(along(y.first), along(y.second), y.fraction);
}

/// False if it misses the board.
bool lay_way(const BoardWay& way, const BoardDefaults& all, BoardPlan& plan) {
  const Grid& grid = plan.grid;
  const auto* kind = &*all.kinds.find(way.kind);
  const auto* ford = way.ford.empty() ? nullptr : &*all.kinds.find(way.ford);
  bool is_on_board = false;
  const auto cover = [&](Int2 cell) {
    is_on_board = true;
    auto& there = plan.cells[grid.number_of(cell)].kind;
    if (kind->second.water || !there->second.water) {
      there = kind;
    } else if (ford != nullptr) {
      there = ford;
    }
  };
  each_cell_of(way, grid, cover);
  return is_on_board;
}

}  // namespace

void each_cell_of(const BoardWay& way, const Grid& grid, FunctionRef<void(Int2)> cover) {
  const float reach = way.width / 2;
  for (std::size_t i = 1; i < way.path.size(); ++i) {
    const Vec2 from = grid.center_of(way.path[i - 1]);
    const Vec2 to = grid.center_of(way.path[i]);
    const Vec2 leg = to - from;
    grid.walk(from, to, [&](const CellSpan& span) {
      if (grid.holds(span.cell)) cover(span.cell);
      return true;
    });
    grid.each_near(Rect{lesser(from, to), greater(from, to)}.grown({reach, reach}), [&](Int2 cell) {
      const Vec2 off = grid.center_of(cell) - from;
      if (length(off - leg * clamp_number(dot(off, leg) / dot(leg, leg), 0, 1)) <= reach)
        cover(cell);
    });
  }
}

BoardDefaults BoardDefaults::beneath(const BoardLayout& layout) const {
  BoardDefaults all{layout.kinds, layout.legend};
  all.kinds.insert(kinds.begin(), kinds.end());
  all.legend.insert(legend.begin(), legend.end());
  return all;
}

BoardText::BoardText(const std::vector<std::string>& texts) {
  for (std::size_t text = 0; text < texts.size(); ++text) {
    std::string_view rest = texts[text];
    for (int line = 0; !rest.empty(); ++line) {
      const std::string_view whole = rest.substr(0, rest.find('\n'));
      Row row{text, line};
      rest.remove_prefix(std::min(whole.size() + 1, rest.size()));
      for (std::size_t at = 0, end = 0; at < whole.size(); at = end) {
        end = at + 1;
        while (end < whole.size() && (whole[end] & 0xc0) == 0x80) ++end;  // UTF-8
        if (std::string_view(" \t\r").find(whole[at]) == std::string_view::npos)
          row.characters.push_back(whole.substr(at, end - at));
      }
      if (!row.characters.empty()) rows.push_back(std::move(row));
    }
  }
}

std::vector<std::string> kind_names(const std::map<std::string, CellKind>& kinds) {
  std::vector<std::string> names;
  names.reserve(kinds.size());
  for (const auto& [name, kind] : kinds) names.push_back(name);
  return names;
}

Result<BoardPlan> plan_board(const BoardLayout& layout, const BoardDefaults& all,
                             const Space& space) {
  const BoardText text(layout.rows);
  BoardPlan plan;
  ORRERY_TRY_ASSIGN(plan.grid, grid_of(layout, text, space));
  const Grid& grid = plan.grid;
  plan.cells.resize(grid.size(), {&*all.kinds.find(layout.fill)});
  for (int number = 0; number < grid.size(); ++number) {
    const Int2 index = grid.numbered(number);
    BoardPlan::Cell& cell = plan.cells[number];
    cell.height = relief_at(layout.relief, grid, index);
    if (!text.rows.empty()) {
      cell.entry =
          &all.legend.at(std::string(text.rows[grid.count.y - 1 - index.y].characters[index.x]));
      if (!cell.entry->cell.empty()) cell.kind = &*all.kinds.find(cell.entry->cell);
    }
  }
  for (const CellPatch& patch : layout.patches) {
    const auto kind = all.kinds.find(patch.kind);
    grid.each_near(patch.area, [&](Int2 index) {
      if (!patch.area.contains(grid.center_of(index))) return;
      BoardPlan::Cell& cell = plan.cells[grid.number_of(index)];
      if (kind != all.kinds.end()) cell.kind = &*kind;
      if (!patch.role.empty()) cell.roles.add(patch.role);
    });
  }
  for (const BoardWay& way : layout.ways) {
    if (lay_way(way, all, plan)) continue;
    return bad_layout(
        fmt::format("the way from [{}, {}] misses the board, which has {} by {} cells.",
                    way.path[0].x, way.path[0].y, grid.count.x, grid.count.y));
  }
  return plan;
}

}  // namespace orrery::detail
