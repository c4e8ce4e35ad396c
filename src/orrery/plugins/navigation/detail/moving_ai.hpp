// The maps and scenarios of the Moving AI Lab's benchmarks for pathfinding.
#pragma once

#include <filesystem>

#include <orrery/core/result.hpp>
#include <orrery/plugins/board/layout.hpp>

namespace orrery {

struct PathScenario {
  Int2 start;  ///< cells of the board, whose rows count upwards
  Int2 goal;
  double length = 0;  ///< as published
};

/// `.`, `G` and `S` become grass, `W` water, and `@`, `O` and `T` walls.
Result<BoardLayout> load_moving_ai_map(const std::filesystem::path& file);
/// Each must be for a map of that size, and lie within it.
Result<std::vector<PathScenario>> load_moving_ai_scenarios(const std::filesystem::path& file,
                                                           Int2 size);

}  // namespace orrery
