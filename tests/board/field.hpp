// A stage with a board and all that moves on it, and short ways to ask about it.
#pragma once

#include <fmt/format.h>

#include <cmath>

#include <orrery/check/gtest.hpp>
#include <orrery/core/random.hpp>
#include <orrery/game/kinds.hpp>
#include <orrery/game/running_game.hpp>
#include <orrery/plugins/board/subjects.hpp>
#include <orrery/plugins/bridges/bridges.hpp>
#include <orrery/plugins/driving/driving.hpp>
#include <orrery/plugins/navigation/navigation.hpp>
#include <orrery/plugins/navigation/paths.hpp>
#include <orrery/rules/rules.hpp>

#include "support/files.hpp"

namespace orrery::board_test {
using testing::contains;

inline constexpr std::array all_tilings{Tiling::square, Tiling::pointy_odd, Tiling::pointy_even,
                                        Tiling::flat_odd, Tiling::flat_even};

struct Field {
  BoardLayout layout;
  BridgeLayout bridges;
  MobilityRule mobility;
  NavigationSettings settings;
  RightOfWay right_of_way;

  [[nodiscard]] auto stage() const {
    return orrery::stage("field").plugins([kept = *this](Plugins& plugins) {
      auto& motion = plugins.add<Motion>();
      auto& board = plugins.add<Board>(kept.layout, kept.mobility);
      plugins.add<Bridges>(board, kept.bridges);
      plugins.add<Driving>(motion);
      plugins.add<Navigation>(board, plugins.add<Travel>(motion), kept.settings, kept.right_of_way);
    });
  }
};

inline BoardLayout rows(std::vector<std::string> lines, Tiling tiling = Tiling::square) {
  return {.tiling = tiling, .rows = std::move(lines)};
}

/// Each cell is one of the characters, by chance.
inline BoardLayout random_rows(Random& random, Int2 size, std::string_view characters,
                               Tiling tiling = Tiling::square) {
  std::vector<std::string> lines(size.y, std::string(size.x, '.'));
  for (std::string& line : lines) {
    for (char& cell : line) cell = characters[random.below(characters.size())];
  }
  return rows(lines, tiling);
}

inline RunningGame start(const Stage& stage) { return RunningGame::start(Game{{}, stage}).value(); }
inline std::string why_refused(const Stage& stage) {
  const Result<RunningGame> game = RunningGame::start(Game{{}, stage});
  return game ? "it started" : game.error().text();
}

inline const Grid& grid_of(const RunningGame& game) {
  return game.world().resource<CellMap>()->grid;
}
inline Entity cell_of(const RunningGame& game, Int2 index) {
  return game.world().resource<CellMap>()->cell(index);
}
inline Name kind_at(const RunningGame& game, Vec2 place) {
  return game.world().get<GridCell>(game.world().resource<CellMap>()->cell_at(place))->kind;
}
inline Vec2 place_of(const RunningGame& game, Entity entity) {
  return game.world().get<Position>(entity)->xy();
}
template <class Fact>
bool is(const RunningGame& game, Entity entity) {
  return game.world().get<Fact>(entity) != nullptr;
}

inline Entity add_unit(RunningGame& game, Vec2 place, Mobility unit = {}) {
  return game.world().spawn(Position::at(place), Velocity{}, Course{}, Steering{4, 30}, unit);
}
template <class... Commands>
void give(RunningGame& game, const Commands&... commands) {
  game.step({.commands = {command(commands)...}}).value();
}

/// Steps until it holds, and gives how many ticks that took, or -1.
inline int run_until(RunningGame& game, int most, const std::function<bool()>& holds) {
  for (int tick = 0; tick <= most; ++tick) {
    if (holds()) return tick;
    game.step().value();
  }
  return -1;
}

/// Every place on its way, until it has arrived.
inline std::vector<Vec3> walk(RunningGame& game, Entity unit, Vec2 to, int most = 2000) {
  give(game, GoTo{.place = to, .entity = unit});
  std::vector<Vec3> trail;
  const int ticks = run_until(game, most, [&] {
    trail.push_back(game.world().get<Position>(unit)->xyz());
    return is<Arrived>(game, unit);
  });
  EXPECT_GE(ticks, 0) << "it is at " << trail.back().x << ", " << trail.back().y;
  return trail;
}

/// The kinds of the cells as rows of the standard legend, from the top.
inline std::vector<std::string> picture_of(const RunningGame& game) {
  const Grid& grid = grid_of(game);
  std::vector<std::string> lines(grid.count.y);
  for (int number = 0; number < grid.size(); ++number) {
    const Name kind = kind_at(game, grid.center_of(grid.numbered(number)));
    std::string character = "?";
    for (const auto& [key, entry] : standard_legend())
      character = kind.spells(entry.cell) ? key : character;
    lines[grid.count.y - 1 - grid.numbered(number).y] += character;
  }
  return lines;
}

}  // namespace orrery::board_test
