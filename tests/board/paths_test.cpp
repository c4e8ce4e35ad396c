#include <queue>
#include <sstream>

#include <orrery/core/file.hpp>

#include "field.hpp"

namespace orrery::board_test {

TEST(Paths, every_moving_ai_scenario_gives_its_published_length) {
  ORRERY_NEEDS_DATA("movingai");
  std::size_t count = 0;
  for (const char* name :
       {"arena", "den520d", "Aftershock", "maze512-32-0", "16room_000", "random512-10-0"}) {
    const std::string map = testing::data_path(fmt::format("movingai/{}.map", name));
    const testing::Outcome outcome =
        testing::run({testing::program("orrery"), "path", map, map + ".scen"});
    ASSERT_EQ(outcome.status, 0) << outcome.error;
    std::istringstream found(outcome.out);
    std::istringstream published(read_file(map + ".scen").value());
    for (std::string line; std::getline(published, line);) {
      if (line.find('\t') == std::string::npos) continue;
      const double expected = std::stod(line.substr(line.rfind('\t')));
      double cost = -2;
      found >> cost;
      ASSERT_NEAR(cost, expected, expected * 1e-5) << line;
      ++count;
    }
  }
  EXPECT_EQ(count, 12'148U);
}

TEST(Paths, the_tool_says_what_is_wrong_with_a_file_and_where_there_is_no_way) {
  const testing::Scratch scratch;
  const auto path = [&](std::string_view map, std::string_view scenario) {
    return testing::run(
        {testing::program("orrery"), "path",
         scratch.write("a.map",
                       fmt::format("type octile\r\nheight 1\r\nwidth 4\r\nmap\r\n{}", map)),
         scratch.write("a.scen", fmt::format("version 1\n0 my map.map {} 0\n", scenario))});
  };
  EXPECT_EQ(path("..@.", "4 1 0 0 1 0").out, "1.00000000\n");
  EXPECT_EQ(path("..@.", "4 1 0 0 3 0").out, "-1\n");
  for (const auto& [map, scenario, part] :
       {std::tuple{"..@", "4 1 0 0 1 0", "a.map:5: expected a row of 4"},
        {"..x.", "4 1 0 0 1 0", "a.map:5: cell 3"},
        {"....", "5 1 0 0 1 0", "a.scen:2: it is for a map of 5 by 1"},
        {"....", "4 1 0 0 4 0", "a.scen:2: its start or its goal"},
        {"....", "4 1 0 0 1,5 0", "a.scen:2: expected a coordinate"}}) {
    const testing::Outcome outcome = path(map, scenario);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(contains(outcome.error, part));
  }
}

/// From the cells' components and the distances of their centres alone.
struct Reference {
  Reference(const RunningGame& game, const MobilityRule& own_rule, int wide)
      : grid(grid_of(game)), rule(own_rule) {
    for (int number = 0; number < grid.size(); ++number) {
      const Entity cell = cell_of(game, grid.numbered(number));
      bool fits = true;
      for (int i = 0; i < wide * wide; ++i) {
        const auto* under = game.world().get<CellTraits>(cell_of(
            game,
            grid.numbered(number) + Int2{i % wide - (wide - 1) / 2, i / wide - (wide - 1) / 2}));
        fits = fits && under != nullptr && under->land && !under->solid;
      }
      costs.push_back(fits ? game.world().get<CellTraits>(cell)->cost : 0);
      heights.push_back(game.world().get<Position>(cell)->z);
    }
  }

  [[nodiscard]] double step(Int2 a, Int2 b) const {
    const float run = length(grid.center_of(a) - grid.center_of(b));
    if (!grid.holds(b) || a == b || run > 1.42F || costs[grid.number_of(a)] == 0 ||
        costs[grid.number_of(b)] == 0)
      return INFINITY;
    for (const Int2 flank : {Int2{a.x, b.y}, Int2{b.x, a.y}}) {
      if (run > 1.1F && std::isinf(step(a, flank) + step(flank, b))) return INFINITY;
    }
    const float rise = heights[grid.number_of(b)] - heights[grid.number_of(a)];
    if (rule.slowness && std::isinf(rule.slowness({.rise = -rise, .run = run}))) return INFINITY;
    return run * (costs[grid.number_of(a)] + costs[grid.number_of(b)]) / 2 *
           (rule.slowness ? rule.slowness({.rise = rise, .run = run}) : 1);
  }

  [[nodiscard]] std::vector<double> dijkstra(Int2 from) const {
    std::vector<double> best(costs.size(), INFINITY);
    std::priority_queue<std::pair<double, int>> open;
    open.emplace(0, grid.number_of(from));
    while (!open.empty()) {
      const auto [negated, number] = open.top();
      open.pop();
      if (!std::isinf(best[number])) continue;
      best[number] = -negated;
      for (int i = 0; i < 9; ++i) {
        const Int2 next = grid.numbered(number) + Int2{i % 3 - 1, i / 3 - 1};
        if (const double cost = step(grid.numbered(number), next); !std::isinf(cost))
          open.emplace(negated - cost, grid.number_of(next));
      }
    }
    return best;
  }

  Grid grid;
  MobilityRule rule;
  std::vector<float> costs;
  std::vector<float> heights;
};

struct Excess {
  double mean = 0;
  double worst = 0;
};

/// One memory lives through all the edits, and must answer as a fresh one does.
Excess compare_under_edits(const BoardLayout& layout, std::vector<std::string> kinds,
                           Random& random, const MobilityRule& rule = {}, int wide = 1) {
  RunningGame game = start(Field{layout}.stage());
  const Grid grid = grid_of(game);
  const Mobility unit{.width = static_cast<float>(wide) - 0.1F};
  const auto any_cell = [&] { return grid.numbered(random.integer(0, grid.size() - 1)); };
  SurveyMemory board;
  PathMemory memory;
  Excess excess;
  int compared = 0;
  for (int round = 0; round < 6; ++round) {
    for (int edit = 0; edit < 1 + round * 4; ++edit)
      give(game, ChangeCell{kinds[random.below(kinds.size())], {}, grid.center_of(any_cell())});
    const Paths paths(Survey(game.world(), board, &rule), memory);
    SurveyMemory fresh_board;
    PathMemory fresh_memory;
    const Paths fresh(Survey(game.world(), fresh_board, &rule), fresh_memory);
    EXPECT_EQ(paths.survey().stamp(), fresh.survey().stamp());
    const Reference reference(game, rule, wide);
    Int2 from = any_cell();
    while (reference.costs[grid.number_of(from)] == 0) from = any_cell();
    const std::vector<double> best = reference.dijkstra(from);
    for (int query = 0; query < 25; ++query) {
      const Int2 to = any_cell();
      const CellPath path = paths.find(from, to, unit);
      const CellPath cold = fresh.find(from, to, unit);
      EXPECT_TRUE(path.cells == cold.cells && path.nodes == cold.nodes);
      EXPECT_EQ(path.reaches, !std::isinf(best[grid.number_of(to)]));
      double walked = 0;
      for (std::size_t i = 1; i < path.cells.size(); ++i)
        walked += reference.step(path.cells[i - 1], path.cells[i]);
      EXPECT_NEAR(path.cost, walked, 1e-4 * path.cost);
      EXPECT_EQ(path.cells.front(), from);
      const float short_by = length(grid.center_of(path.cells.back()) - grid.center_of(to));
      for (int number = 0; number < grid.size() && !path.reaches; ++number) {
        if (!std::isinf(best[number]) &&
            length(grid.center_of(grid.numbered(number)) - grid.center_of(to)) < short_by - 1e-3F)
          ADD_FAILURE() << "a reachable cell is nearer";
      }
      if (path.cells.size() < 2) continue;
      const double over = walked / best[grid.number_of(path.cells.back())] - 1;
      excess = {excess.mean + over, std::max(excess.worst, over)};
      ++compared;
    }
  }
  EXPECT_GT(compared, 50);
  return {excess.mean / compared, excess.worst};
}

TEST(Paths, on_uniform_squares_and_hexagons_are_those_of_dijkstra_under_random_edits) {
  Random random{6};
  for (const Tiling tiling : all_tilings)
    EXPECT_LT(compare_under_edits(random_rows(random, {70, 41}, "....#", tiling), {"grass", "wall"},
                                  random)
                  .worst,
              1e-5);
  for (const int wide : {2, 3}) {
    EXPECT_LT(compare_under_edits(random_rows(random, {64, 66}, fmt::format("{:.>36}", "#")),
                                  {"grass", "wall"}, random, {}, wide)
                  .worst,
              1e-5);
  }
}

TEST(Paths, on_weighted_boards_are_within_five_percent_of_dijkstra_under_random_edits) {
  Random random{7};
  for (const Tiling tiling : all_tilings) {
    BoardLayout noise = random_rows(random, {120, 100}, "....=T%#~", tiling);
    BoardLayout land{.tiling = tiling, .area = Rect{{}, {130, 110}}};
    for (int i = 0; i < 170; ++i) {
      const Vec2 size = random.within({{1, 1}, {16, 16}});
      land.patches.push_back({"", Rect::around(random.within(*land.area), size),
                              std::array{"forest", "swamp", "wall", "sand"}[i % 4]});
      if (i < 6)
        land.ways.push_back({"road", {{random.integer(0, 130), 0}, {random.integer(0, 130), 130}}});
    }
    land.relief.assign(17, std::vector<float>(17));
    for (std::vector<float>& row : land.relief)
      std::ranges::generate(row, [&] { return random.between(0, 7); });
    for (const Excess excess :
         {compare_under_edits(noise, {"road", "wall", "swamp"}, random),
          compare_under_edits(land, {"road", "wall"}, random),
          compare_under_edits(land, {"grass", "wall"}, random, slope_mobility(3, 0.7123F))}) {
      EXPECT_LT(excess.mean, 0.05);
      fmt::print("excess: mean {:.3f}, worst {:.3f}\n", excess.mean, excess.worst);
    }
  }
}

TEST(Paths, a_goal_that_cannot_be_reached_costs_no_more_than_one_that_can) {
  const RunningGame game = start(Field{{.area = Rect{{}, {200, 200}},
                                        .patches = {{"", {{10, 0}, {12, 3}}, "forest"},
                                                    {"", {{20, 0}, {25, 5}}, "wall"},
                                                    {"", {{22, 2}, {23, 3}}, "grass"}}}}
                                     .stage());
  SurveyMemory board;
  PathMemory memory;
  const CellPath path = Paths(Survey(game.world(), board), memory).find({2, 2}, {22, 2});
  EXPECT_FALSE(path.reaches);
  EXPECT_EQ(path.cells.back(), (Int2{19, 2}));
  EXPECT_LT(path.nodes, 100);
}

}  // namespace orrery::board_test
