#include "played.hpp"

#include <set>

#include <orrery/level_files/level_files.hpp>
#include <orrery/plugins/motion/motion.hpp>
#include <orrery/plugins/navigation/paths.hpp>

namespace orrery::maps_test {
namespace {

RunningGame start_on(const std::filesystem::path& level) {
  const Stage field = stage("map")
                          .plugins([](Plugins& plugins) {
                            plugins.add<Motion>();
                            plugins.add<Bridges>(plugins.add<Board>());
                          })
                          .spawn(from_file(level));
  return RunningGame::start(Game{{}, field}).value();
}

std::string text_of(Int2 cell) { return fmt::format("[{}, {}]", cell.x, cell.y); }

}  // namespace

Played::Played(const std::filesystem::path& level) : game_(start_on(level)) {}

float Played::height(Int2 cell) const {
  return game_.world().get<Position>(game_.world().resource<CellMap>()->cell(cell))->z;
}

bool Played::is(Int2 cell, std::string_view kind) const {
  const Entity entity = game_.world().resource<CellMap>()->cell(cell);
  return game_.world().get<GridCell>(entity)->kind.spells(kind);
}

int Played::count(std::string_view kind) const {
  int found = 0;
  for (int cell = 0; cell < grid().size(); ++cell) found += is(grid().numbered(cell), kind) ? 1 : 0;
  return found;
}

std::vector<Deck> Played::decks() const {
  SurveyMemory memory;
  std::vector<Deck> found;
  const Survey survey(game_.world(), memory);
  for (const SurveyedDeck& one : survey.decks()) found.push_back(one.deck);
  return found;
}

std::vector<Int2> Played::covered_by(const BoardWay& way) const {
  std::vector<Int2> cells{way.path[0]};
  for (std::size_t i = 1; i < way.path.size(); ++i) {
    EXPECT_LT(grid().steps_between(way.path[i - 1], way.path[i]), 1.5);
    grid().walk(grid().center_of(way.path[i - 1]), grid().center_of(way.path[i]),
                [&](const CellSpan& span) {
                  if (span.cell != cells.back()) cells.push_back(span.cell);
                  return true;
                });
  }
  return cells;
}

void Played::expect_sound_water() const {
  const Grid& cells = grid();
  const std::string& rows = layout().rows[0];
  const auto letter = [&](Int2 at) {
    return rows[(cells.count.y - 1 - at.y) * (cells.count.x + 1) + at.x];
  };
  std::set<int> flowing_on;
  for (const BoardWay& way : layout().ways) {
    for (std::size_t i = 0; way.kind != "road" && i + 1 < way.path.size(); ++i)
      flowing_on.insert(cells.number_of(way.path[i]));
  }
  for (const BoardWay& way : layout().ways) {
    if (way.kind == "road") continue;
    const std::vector<Int2> bed = covered_by(way);
    for (std::size_t i = 1; i < bed.size(); ++i)
      ASSERT_LE(height(bed[i]), height(bed[i - 1])) << way.kind << " at " << text_of(bed[i]);
    const Int2 end = bed.back();
    EXPECT_TRUE(!cells.holds(end - Int2{1, 1}) || !cells.holds(end + Int2{1, 1}) ||
                letter(end) == '~' || letter(end) == 'o' ||
                flowing_on.contains(cells.number_of(end)))
        << way.kind << " ends at " << text_of(end);
  }
  for (int number = 0; number < cells.size(); ++number) {
    const Int2 cell = cells.numbered(number);
    if (letter(cell) == '~') {
      ASSERT_EQ(height(cell), 0) << text_of(cell);
    }
    for (int direction = 0; letter(cell) == 'o' && direction < 8; ++direction) {
      const Int2 next = cells.clamped(cells.neighbour(cell, direction));
      if (letter(next) != 'o') continue;
      ASSERT_EQ(height(cell), height(next)) << text_of(cell);
    }
  }
}

void Played::expect_sound_roads(float grade) const {
  const auto keeps_grade = [&](const std::vector<Int2>& line) {
    for (std::size_t i = 1; i < line.size(); ++i) {
      const float run = length(grid().center_of(line[i]) - grid().center_of(line[i - 1]));
      EXPECT_LE(magnitude(height(line[i]) - height(line[i - 1])) / run, grade) << text_of(line[i]);
    }
  };
  for (const BoardWay& way : layout().ways) {
    if (way.kind != "road") continue;
    keeps_grade(way.path);
    keeps_grade(covered_by(way));
    for (const Int2 cell : covered_by(way))
      EXPECT_TRUE(is(cell, "road") || is(cell, "ford")) << text_of(cell);
  }
  for (const Deck& deck : decks()) keeps_grade({deck.from, deck.to});

  SurveyMemory board;
  PathMemory memory;
  const MobilityRule rule = slope_mobility(3, 1);
  const Paths paths(Survey(game_.world(), board, &rule), memory);
  ASSERT_GE(layout().places.size(), 2);
  const Int2 first = layout().places.begin()->second;
  for (const auto& [name, cell] : layout().places)
    EXPECT_TRUE(paths.find(first, cell, {.width = grid().side / 2}).reaches) << name;
}

testing::Outcome run_map(const testing::Scratch& scratch, std::string_view recipe,
                         const std::vector<std::string>& flags) {
  std::vector<std::string> arguments{testing::program("orrery"), "map",
                                     scratch.write("recipe.yaml", recipe), "-o",
                                     scratch / "level.yaml"};
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  return testing::run(arguments, {"XDG_CACHE_HOME=" + (scratch / "cache").string(), "no_proxy=*"});
}

Played play(const testing::Scratch& scratch, std::string_view recipe,
            const std::vector<std::string>& flags) {
  const testing::Outcome outcome = run_map(scratch, recipe, flags);
  if (outcome.status != 0) stop("no level was made: {}", outcome.error);
  return Played(scratch / "level.yaml");
}

}  // namespace orrery::maps_test
