// `orrery path`: the scenarios of a Moving AI benchmark, through a game's own board and search.
#include <orrery/game/running_game.hpp>
#include <orrery/plugins/board/board.hpp>
#include <orrery/plugins/navigation/detail/moving_ai.hpp>
#include <orrery/plugins/navigation/paths.hpp>

#include "commands.hpp"

namespace orrery::tool {

Result<> print_paths(const PathOptions& options) {
  ORRERY_TRY_ASSIGN(const BoardLayout layout, load_moving_ai_map(options.map));
  const Stage field = stage("map").plugins([&](Plugins& plugins) { plugins.add<Board>(layout); });
  ORRERY_TRY_ASSIGN(const RunningGame game, RunningGame::start(Game{{}, field}));
  SurveyMemory board;
  PathMemory memory;
  const Paths paths(Survey(game.world(), board), memory);
  ORRERY_TRY_ASSIGN(const auto scenarios,
                    load_moving_ai_scenarios(options.scenarios, paths.survey().grid().count));
  std::string lines;
  for (const PathScenario& scenario : scenarios) {
    const CellPath path = paths.find(scenario.start, scenario.goal);
    lines += path.reaches ? fmt::format("{:.8f}\n", path.cost) : "-1\n";
  }
  return print(lines);
}

}  // namespace orrery::tool
