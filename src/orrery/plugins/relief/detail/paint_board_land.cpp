#include <orrery/plugins/relief/detail/paint_board_land.hpp>

#include <orrery/plugins/board/layout.hpp>

namespace orrery::detail {
namespace {

/// Cuts each corner off, and keeps the ends.
std::vector<Vec2> rounded_off(const std::vector<Vec2>& line) {
  std::vector<Vec2> cut{line.front()};
  for (std::size_t i = 1; i < line.size(); ++i) {
    if (i > 1) cut.push_back(mix(line[i - 1], line[i], 0.25F));
    if (i + 1 < line.size()) cut.push_back(mix(line[i - 1], line[i], 0.75F));
  }
  cut.push_back(line.back());
  return cut;
}

/// A way that is narrower than a cell is drawn as a ribbon, over the ground that lies round it.
class CellPainting {
 public:
  CellPainting(const World& world, const Survey& survey, const GroundPalette& palette)
      : kinds(survey.grid().size()),
        survey_(survey),
        grid_(survey.grid()),
        palette_(palette),
        under_ribbon_(kinds.size()) {
    const CellMap& map = *world.resource<CellMap>();
    for (const auto& [name, kind] : map.kinds) is_water_.push_back(kind.water);
    world.query<const GridCell>().each([&](const GridCell& cell) {
      if (grid_.holds(cell.index)) kinds[grid_.number_of(cell.index)] = index_of(cell.kind);
    });
    const auto* layout = world.resource<BoardLayout>();
    const auto all = layout != nullptr ? std::span(layout->ways) : std::span<const BoardWay>();
    for (const BoardWay& way : all) {
      if (way.width >= grid_.side) continue;
      is_ribbon_[index_of(way.kind)] = true;
      if (!way.ford.empty()) is_ribbon_[index_of(way.ford)] = true;
    }
    for (const BoardWay& way : all) {
      if (way.width < grid_.side) trace(way);
    }
    for (int number = 0; number < grid_.size(); ++number)
      kinds[number] = shown_kind(kinds[number], grid_.numbered(number));
    lift_ribbons();
    join_waters();
  }

  std::vector<std::uint8_t> kinds;
  std::vector<GroundWay> ways;

 private:
  [[nodiscard]] std::uint8_t index_of(Name kind) const {
    const auto found = std::ranges::find(palette_.names, kind);
    return found != palette_.names.end() ? found - palette_.names.begin() : 0;
  }

  /// Water that bears walkers and no boats is ice, whatever has made it so.
  [[nodiscard]] std::uint8_t shown_kind(std::uint8_t kind, Int2 cell) const {
    const SurveyedCell& now = survey_.at(cell);
    const bool frozen = is_water_[kind] && is_water_[kinds[grid_.number_of(cell)]] &&
                        now.admits(Medium::land) && !now.admits(Medium::water);
    return frozen ? palette_.names.size() : kind;
  }

  void trace(const BoardWay& way) {
    const std::uint8_t own = index_of(way.kind);
    GroundWay run{own, way.width};
    const auto end_run = [&] {
      if (run.line.size() > 1)
        ways.push_back({run.kind, run.width, rounded_off(rounded_off(run.line))});
      run.line.clear();
    };
    // It is gone where a cell has been given another kind.
    const auto is_there = [&](std::uint8_t kind) {
      const bool wet = palette_.kinds[kind].liquid;
      return palette_.kinds[own].liquid ? wet || is_ribbon_[kind]
                                        : is_ribbon_[kind] && (!wet || !way.ford.empty());
    };
    const auto pass = [&](Vec2 point) {
      const Int2 cell = grid_.clamped(grid_.cell_at(point));
      if (!is_there(kinds[grid_.number_of(cell)])) return end_run();
      const std::uint8_t kind = shown_kind(own, cell);
      run.line.push_back(point);
      if (kind == run.kind) return;
      end_run();
      run = {kind, way.width, {point}};
    };
    for (std::size_t i = 0; i < way.path.size(); ++i) {
      const Vec2 from = grid_.center_of(way.path[i > 0 ? i - 1 : 0]);
      const Vec2 to = grid_.center_of(way.path[i]);
      grid_.walk(from, to, [&](const CellSpan& span) {
        if (grid_.holds(span.cell) && is_ribbon_[kinds[grid_.number_of(span.cell)]])
          under_ribbon_[grid_.number_of(span.cell)] = true;
        return true;
      });
      const int steps = static_cast<int>(clamp_number(length(to - from) / grid_.side, 1, 1e4F));
      for (int step = 1; step <= steps; ++step)
        pass(mix(from, to, static_cast<float>(step) / static_cast<float>(steps)));
    }
    end_run();
  }

  /// Frozen or not.
  [[nodiscard]] bool is_wet(std::uint8_t kind) const {
    return kind == palette_.names.size() || palette_.kinds[kind].liquid;
  }

  /// Of a lake or a sea.
  [[nodiscard]] bool is_open_water(Int2 cell) const {
    return grid_.holds(cell) && !under_ribbon_[grid_.number_of(cell)] &&
           is_wet(kinds[grid_.number_of(cell)]);
  }

  [[nodiscard]] std::optional<Int2> open_water_near(Int2 cell) const {
    if (is_open_water(cell)) return cell;
    for (int direction = 0; direction < grid_.directions(); ++direction) {
      if (is_open_water(grid_.neighbour(cell, direction))) return grid_.neighbour(cell, direction);
    }
    return std::nullopt;
  }

  /// A ribbon that ends beside open water goes on into it. Squares of water that meet at a corner
  /// alone, as in a narrow gorge, get one between them.
  void join_waters() {
    under_ribbon_.assign(kinds.size(), false);
    for (GroundWay& way : ways) {
      if (!palette_.kinds[way.kind].liquid) continue;
      if (const auto source = open_water_near(grid_.cell_at(way.line.front())))
        way.line.insert(way.line.begin(), grid_.center_of(*source));
      if (const auto mouth = open_water_near(grid_.cell_at(way.line.back())))
        way.line.push_back(grid_.center_of(*mouth));
    }
    if (grid_.is_hex()) return;
    for (int number = 0; number < grid_.size(); ++number) {
      const Int2 cell = grid_.numbered(number);
      if (!is_open_water(cell)) continue;
      for (const int aside : {-1, 1}) {
        if (is_open_water(cell + Int2{aside, 1}) && !is_open_water(cell + Int2{aside, 0}) &&
            !is_open_water(cell + Int2{0, 1}))
          ways.push_back({kinds[number],
                          0.5F * grid_.side,
                          {grid_.center_of(cell), grid_.center_of(cell + Int2{aside, 1})}});
      }
    }
  }

  /// Each cell under one takes the commonest kind beside it, from the outside in.
  void lift_ribbons() {
    std::vector<bool> unknown = under_ribbon_;
    std::vector<int> left;
    for (int number = 0; number < grid_.size(); ++number) {
      if (unknown[number]) left.push_back(number);
    }
    const auto settle = [&](int number) {
      std::array<std::uint8_t, 8> beside{};
      auto end = beside.begin();
      for (int direction = 0; direction < grid_.directions(); ++direction) {
        const Int2 other = grid_.neighbour(grid_.numbered(number), direction);
        if (grid_.holds(other) && !unknown[grid_.number_of(other)] && !survey_.at(other).solid)
          *end++ = kinds[grid_.number_of(other)];
      }
      // One that ends in a lake leaves that whole.
      if (const std::optional<Int2> lake = open_water_near(grid_.numbered(number));
          lake && is_wet(kinds[number]) &&
          survey_.at(*lake).land == survey_.at(grid_.numbered(number)).land) {
        kinds[number] = kinds[grid_.number_of(*lake)];
        unknown[number] = false;
        return true;
      }
      if (end == beside.begin()) return false;
      kinds[number] = *std::ranges::max_element(beside.begin(), end, {}, [&](std::uint8_t kind) {
        return std::count(beside.begin(), end, kind);
      });
      unknown[number] = false;
      return true;
    };
    while (std::erase_if(left, settle) > 0) std::ranges::reverse(left);
  }

  const Survey& survey_;
  const Grid& grid_;
  const GroundPalette& palette_;
  std::vector<bool> under_ribbon_;
  std::vector<bool> is_water_;
  std::array<bool, 256> is_ribbon_{};
};

bool has_level_edge(const Survey& survey) {
  const auto [width, height] = survey.grid().count;
  const auto is_level = [&](Int2 cell) { return survey.at(cell).land == survey.at({}).land; };
  bool level = true;
  for (int x = 0; x < width; ++x) level = level && is_level({x, 0}) && is_level({x, height - 1});
  for (int y = 0; y < height; ++y) level = level && is_level({0, y}) && is_level({width - 1, y});
  return level;
}

}  // namespace

BoardLand::BoardLand(const World& world, const Survey& survey, const GroundPalette& palette,
                     const ReliefStyle& look) {
  const Grid& grid = survey.grid();
  CellPainting cells(world, survey, palette);
  Landscape land{
      .spacing = relief_spacing(grid),
      .palette = palette.kinds,
      .images = palette.images,
      .ways = std::move(cells.ways),
      .beyond = look.beyond.value_or(has_level_edge(survey) ? Beyond::extended : Beyond::mirrored)};
  const Vec2 nodes = grid.bounds().size() / land.spacing + Vec2{0.5F, 0.5F};
  land.count = {std::max(static_cast<int>(nodes.x), 1), std::max(static_cast<int>(nodes.y), 1)};
  land.origin = grid.origin + Vec2{0.5F, 0.5F} * land.spacing;
  const bool on_centres = !grid.is_hex() && land.count == grid.count;
  for (int y = 0; y < land.count.y; ++y) {
    for (int x = 0; x < land.count.x; ++x) {
      const Vec2 point = land.origin + to_vec2({x, y}) * land.spacing;
      const Int2 cell = on_centres ? Int2{x, y} : grid.clamped(grid.cell_at(point));
      land.heights.push_back(on_centres ? survey.at(cell).land : survey.height(point));
      land.kinds.push_back(cells.kinds[grid.number_of(cell)]);
    }
  }
  relief = std::make_shared<const Relief>(std::move(land));

  world.query<const GridCell, const CellTraits>().each(
      [&](const GridCell& cell, const CellTraits& traits) {
        if (!grid.holds(cell.index) || !(traits.solid || traits.cover > 0)) return;
        const GroundKind& kind = palette.kinds[cells.kinds[grid.number_of(cell.index)]];
        const bool under_deck = survey.at(cell.index).headroom < SurveyedCell::open_sky;
        if (traits.solid || (kind.foliage == 1 && !under_deck))
          (traits.solid ? walls : woods).push_back({cell.index, traits.height, kind.color});
      });
  std::ranges::sort(woods, {}, [&](const Standing& one) { return grid.number_of(one.cell); });
}

}  // namespace orrery::detail
