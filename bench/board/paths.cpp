// Single searches: the Moving AI scenarios beside a plain A*, and a weighted board under edits.
#include <benchmark/benchmark.h>

#include <chrono>
#include <cmath>
#include <deque>
#include <queue>

#include <orrery/core/random.hpp>
#include <orrery/game/running_game.hpp>
#include <orrery/plugins/board/board.hpp>
#include <orrery/plugins/navigation/detail/moving_ai.hpp>
#include <orrery/plugins/navigation/paths.hpp>

namespace orrery::bench {
namespace {

RunningGame game_on(const BoardLayout& layout) {
  return RunningGame::start(Game{{}, stage("map").plugins([layout](Plugins& plugins) {
                                   plugins.add<Board>(layout);
                                 })})
      .value();
}

struct BenchmarkMap {
  BoardLayout layout;
  Int2 size;
  std::vector<PathScenario> scenarios;  ///< every 20th
};

Result<std::vector<BenchmarkMap>> benchmark_maps() {
  std::vector<BenchmarkMap> maps;
  for (const char* name :
       {"arena", "den520d", "Aftershock", "maze512-32-0", "16room_000", "random512-10-0"}) {
    const std::string file = fmt::format("{}/{}.map", ORRERY_MOVING_AI, name);
    BenchmarkMap& map = maps.emplace_back();
    ORRERY_TRY_ASSIGN(map.layout, load_moving_ai_map(file));
    map.size = {static_cast<int>(map.layout.rows[0].size()),
                static_cast<int>(map.layout.rows.size())};
    ORRERY_TRY_ASSIGN(const auto all, load_moving_ai_scenarios(file + ".scen", map.size));
    for (std::size_t i = 0; i < all.size(); i += 20) map.scenarios.push_back(all[i]);
  }
  return maps;
}

/// With a closed border, so that no step needs a test of bounds.
class PlainSearch {
 public:
  explicit PlainSearch(const BenchmarkMap& map)
      : width_(map.size.x + 2),
        open_(static_cast<std::size_t>(width_) * (map.size.y + 2)),
        nodes_(open_.size()) {
    for (int y = 0; y < map.size.y; ++y) {
      for (int x = 0; x < map.size.x; ++x)
        open_[number({x, y})] = map.layout.rows[map.size.y - 1 - y][x] == '.' ? 1 : 0;
    }
  }

  double length(Int2 start, Int2 goal) {
    constexpr double diagonal = 1.4142135623730951;
    round_ += 2;
    heap_.clear();
    const auto offer = [&](int node, int x, int y, double cost, int parent) {
      Node& known = nodes_[node];
      if (known.round > round_ || (known.round == round_ && known.cost <= cost)) return;
      known = {cost, parent, round_};
      const int across = std::abs(x - goal.x);
      const int up = std::abs(y - goal.y);
      heap_.push_back({cost + std::max(across, up) + (diagonal - 1) * std::min(across, up),
                       static_cast<float>(cost), node});
      std::push_heap(heap_.begin(), heap_.end());
    };
    offer(number(start), start.x, start.y, 0, -1);
    while (!heap_.empty()) {
      std::pop_heap(heap_.begin(), heap_.end());
      const int node = heap_.back().node;
      heap_.pop_back();
      if (nodes_[node].round > round_) continue;
      ++nodes_[node].round;
      const double cost = nodes_[node].cost;
      if (node == number(goal)) return cost;
      const int x = node % width_ - 1;
      const int y = node / width_ - 1;
      for (const int way : {-1, 1}) {
        if (open_[node + way * width_] != 0) offer(node + way * width_, x, y + way, cost + 1, node);
        if (open_[node + way] == 0) continue;
        offer(node + way, x + way, y, cost + 1, node);
        for (const int rise : {-1, 1}) {
          const int next = node + rise * width_ + way;
          if (open_[next - way] != 0 && open_[next] != 0)
            offer(next, x + way, y + rise, cost + diagonal, node);
        }
      }
    }
    return -1;
  }

 private:
  struct Node {
    double cost = 0;
    int parent = -1;
    std::uint32_t round = 0;
  };
  struct Entry {
    double total;
    float cost;
    int node;

    bool operator<(const Entry& other) const {
      return total != other.total ? total > other.total : cost < other.cost;
    }
  };
  [[nodiscard]] int number(Int2 cell) const { return (cell.y + 1) * width_ + cell.x + 1; }

  int width_;
  std::vector<std::uint8_t> open_;
  std::vector<Node> nodes_;
  std::vector<Entry> heap_;
  std::uint32_t round_ = 0;
};

void run_scenarios(benchmark::State& state, const std::vector<BenchmarkMap>& maps,
                   FunctionRef<double(std::size_t map, const PathScenario&)> length) {
  int queries = 0;
  for ([[maybe_unused]] auto iteration : state) {
    queries = 0;
    for (std::size_t map = 0; map < maps.size(); ++map) {
      for (const PathScenario& one : maps[map].scenarios) {
        ++queries;
        if (std::abs(length(map, one) - one.length) > 1e-5 * one.length)
          state.SkipWithError("a length is not the published one");
      }
    }
  }
  state.counters["queries"] = queries;
}

void plain_astar(benchmark::State& state) {
  const auto maps = benchmark_maps();
  if (!maps) return state.SkipWithError(maps.error().text().c_str());
  std::vector<PlainSearch> searches(maps->begin(), maps->end());
  run_scenarios(state, *maps, [&](std::size_t map, const PathScenario& one) {
    return searches[map].length(one.start, one.goal);
  });
}

void moving_ai(benchmark::State& state) {
  const auto maps = benchmark_maps();
  if (!maps) return state.SkipWithError(maps.error().text().c_str());
  std::deque<std::pair<SurveyMemory, PathMemory>> memories;
  std::vector<RunningGame> games;
  double longest = 0;
  for (const BenchmarkMap& map : *maps) {
    games.push_back(game_on(map.layout));
    auto& [board, paths] = memories.emplace_back();
    const auto begun = std::chrono::steady_clock::now();
    benchmark::DoNotOptimize(Paths(Survey(games.back().world(), board), paths).connects({}, {}));
    longest = std::max(
        longest, std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - begun)
                     .count());
  }
  run_scenarios(state, *maps, [&](std::size_t map, const PathScenario& one) {
    return Paths(Survey(games[map].world(), memories[map].first), memories[map].second)
        .find(one.start, one.goal)
        .cost;
  });
  state.counters["most_preparation_ms"] = longest;
}

/// A random cell of 512 by 512 changes if `edits`, and a path is found between two others.
void weighted(benchmark::State& state, bool edits) {
  Random random{3};
  BoardLayout layout{.area = Rect{{}, {512, 512}}};
  for (int i = 0; i < 1500; ++i) {
    const Vec2 size = random.within({{2, 2}, {18, 18}});
    layout.patches.push_back({"", Rect::around(random.within(*layout.area), size),
                              std::array{"forest", "swamp", "sand", "wall"}[i % 4]});
  }
  RunningGame game = game_on(layout);
  SurveyMemory board;
  PathMemory memory;
  benchmark::DoNotOptimize(Paths(Survey(game.world(), board), memory).connects({}, {}));
  const auto any_cell = [&] { return Int2{random.integer(0, 511), random.integer(0, 511)}; };
  double nodes = 0;
  for ([[maybe_unused]] auto iteration : state) {
    if (edits)
      game.world().edit<CellTraits>(game.world().resource<CellMap>()->cell(any_cell()),
                                    [](CellTraits& cell) { cell.solid = !cell.solid; });
    const Int2 from = any_cell();
    const CellPath path = Paths(Survey(game.world(), board), memory).find(from, any_cell());
    if (!path.cells.empty() && path.cost < length(to_vec2(path.cells.back() - from)) - 0.01F)
      state.SkipWithError("a path is shorter than the straight way");
    nodes += path.nodes;
  }
  state.counters["nodes"] = {nodes, benchmark::Counter::kAvgIterations};
}

BENCHMARK(plain_astar)->Name("plain/astar")->Unit(benchmark::kMillisecond);
BENCHMARK(moving_ai)->Name("navigation/movingai")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(weighted, still, false)
    ->Name("navigation/weighted")
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(weighted, edited, true)
    ->Name("navigation/weighted_edited")
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace orrery::bench
