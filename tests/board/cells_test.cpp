#include <cmath>

#include <orrery/check/gtest.hpp>
#include <orrery/core/random.hpp>
#include <orrery/game/kinds.hpp>
#include <orrery/level_files/level_files.hpp>
#include <orrery/plugins/board/board.hpp>
#include <orrery/plugins/board/subjects.hpp>
#include <orrery/plugins/motion/motion.hpp>
#include <orrery/rules/rules.hpp>
#include <orrery/saves/save.hpp>

#include "support/files.hpp"

namespace orrery::cells_test {
using testing::contains;

auto field(Space space, const BoardLayout& layout = {}) {
  return stage("field").space(space).plugins([layout](Plugins& plugins) {
    plugins.add<Motion>();
    plugins.add<Board>(layout);
  });
}

RunningGame started(const Stage& stage) { return RunningGame::start(Game{{}, stage}).value(); }

std::string refusal(const Stage& stage) {
  const Result<RunningGame> game = RunningGame::start(Game{{}, stage});
  return game ? "it started" : game.error().text();
}

/// By looking at every cell's Position. All lengths are eighths, so nothing is rounded.
std::vector<Entity> nearest(const World& world, Vec2 point, float radius) {
  const Space& space = *world.resource<Space>();
  std::vector<std::tuple<float, float, float, Entity>> near;
  world.query<const Position, With<GridCell>>().each([&](Entity cell, const Position& at) {
    const Vec2 way = space.offset(point, at.xy());
    if (dot(way, way) <= radius * radius) near.emplace_back(dot(way, way), at.y, at.x, cell);
  });
  std::ranges::sort(near);
  std::vector<Entity> cells;
  cells.reserve(near.size());
  for (const auto& one : near) cells.push_back(std::get<Entity>(one));
  return cells;
}

TEST(Cells, queries_agree_with_a_search_of_all_cells) {
  Random random{5};
  const auto eighths = [&](int low, int high) {
    return static_cast<float>(random.integer(low, high)) / 8;
  };
  std::size_t found = 0;
  for (int round = 0; round < 40; ++round) {
    const Edges edges{round % 2 == 0 ? Edge::wrap : Edge::stop,
                      round % 4 < 2 ? Edge::wrap : Edge::open};
    const Space space{to_vec2({random.integer(3, 7), random.integer(3, 7)}), edges, {-2.5F, 10}};
    BoardLayout layout{.side = round % 3 == 0 ? 1 : 0.5F};
    if (round % 5 == 0) layout.area = Rect{space.origin, space.origin + space.size - Vec2{1, 2}};
    const RunningGame game = started(field(space, layout));
    const World& world = game.world();
    const CellMap& map = *world.resource<CellMap>();
    const Vec2 size = layout.area.value_or(space.bounds()).size() / layout.side;
    ASSERT_EQ(map.cells.size(), static_cast<std::size_t>(size.x * size.y));

    for (int query = 0; query < 50; ++query) {
      const Vec2 point = space.origin + Vec2{eighths(-20, 80), eighths(-20, 80)};
      const float radius = eighths(0, 50);
      const Rect area = Rect::around(point, {radius, 2});
      Entity holder;
      std::vector<Entity> inside;
      world.query<const Position, With<GridCell>>().each([&](Entity cell, const Position& at) {
        if (Rect::around(at.xy(), {layout.side, layout.side}).contains(space.wrapped(point)))
          holder = cell;
        if (area.contains(at.xy())) inside.push_back(cell);
      });
      ASSERT_EQ(map.cell_at(point), holder);
      ASSERT_EQ(map.inside(area), inside);
      ASSERT_EQ(map.around(point, radius), nearest(world, point, radius));
      if (!holder) continue;
      std::vector<Entity> others = nearest(world, world.get<Position>(holder)->xy(), radius);
      std::erase(others, holder);
      ASSERT_EQ(map.neighbours(world.get<GridCell>(holder)->index, radius), others);
      found += others.size();
    }
  }
  EXPECT_GT(found, 10'000U);
}

// Gauss's circle problem: radii 1 to 5 hold 5, 13, 29, 49 and 81 lattice points.
TEST(Cells, every_cell_of_a_torus_has_as_many_neighbours_though_the_side_is_no_float) {
  const RunningGame game =
      started(field({{1.3F, 1.1F}, Edges::wrap, {0.7F, -3.3F}}, {.side = 0.1F}));
  const CellMap& map = *game.world().resource<CellMap>();
  ASSERT_EQ(map.grid.count, (Int2{13, 11}));
  for (const auto& [radius, points] :
       {std::pair{0.1F, 5U}, {0.2F, 13U}, {0.3F, 29U}, {0.4F, 49U}, {0.5F, 81U}}) {
    for (int i = 0; i < 143; ++i)
      ASSERT_EQ(map.neighbours({i % 13, i / 13}, radius).size(), points - 1);
  }
  EXPECT_EQ(map.around({1, 1}, INFINITY).size(), 143U);
  EXPECT_TRUE(map.around({NAN, 1}, 5).empty());
  EXPECT_FALSE(map.cell_at({NAN, 1}));
}

void define_fire(Rules& rules) {
  using namespace language;
  rules.effect("kindled", lasts(ticks(1)), followed_by("burning"));
  rules.effect("burning", lasts(ticks(4)), followed_by("burnt"));
  rules.effect("burnt");
  rules.role("pond").played_by(cells_in({{4, 0}, {6, 7}}));
  rules.role("tinder", at(ticks(1), "is lit").then(put("kindled").on(self)))
      .played_by(cells_in({{2, 1}, {3, 2}}));
  rules
      .role("ground", every_tick("catches fire")
                          .when(nearby_cells(1).bears("burning") && !self.plays("pond") &&
                                !self.bears("burning") && !self.bears("burnt"))
                          .then(put("kindled").on(self)))
      .played_by(all_cells());
}

TEST(Cells, fire_spreads_by_a_cell_a_tick_round_a_pond_and_across_the_seam) {
  // Steps from the tinder, with the lowest row first. X wraps.
  const std::array<std::string_view, 8> steps{"3212~~987654", "2101~~876543", "3212~~987654",
                                              "4323~~a98765", "5434~~ba9876", "6545~~cba987",
                                              "7656~~bcba98", "876789abcba9"};
  const Stage meadow = field({{12, 8}, {Edge::wrap, Edge::stop}}).rules(define_fire);
  RunningGame game = started(meadow);
  game.run(30).value();
  game.world().query<const GridCell, const Effects>().each(
      [&](const GridCell& cell, const Effects& effects) {
        const int lit = static_cast<int>(effects.find("burnt")->since) - 6;
        EXPECT_EQ("0123456789abcdef"[lit], steps.at(cell.index.y)[cell.index.x])
            << cell.index.x << ", " << cell.index.y;
      });
  EXPECT_EQ((game.world().query<With<GridCell>, const Effects>().count()), 12U * 8 - 14);
  EXPECT_TRUE(passes_checks(Game{{}, meadow}, {.ticks = 30}));
}

TEST(Cells, a_visitor_leaves_enters_and_stands_and_a_despawned_cell_is_a_hole) {
  RunningGame game = started(field({{4, 1}, Edges::wrap}).rules([](Rules& rules) {
    using namespace language;
    rules.effect("trodden", stacks());
    rules.effect("left");
    rules.effect("stood on", stacks());
    rules.effect("below");
    rules.role("walker", on<EnteredCell>("treads").then(put("trodden").on(other)),
               on<LeftCell>("goes").then(put("left").on(other)),
               on<StandingOnCell>("stands").then(put("stood on").on(other),
                                                 hold("below").on(cell_under_self())));
  }));
  World& world = game.world();
  const std::vector<Entity> cells = world.resource<CellMap>()->inside({{0, 0}, {4, 1}});
  world.despawn(cells[2]);
  // A quarter of a cell each tick, for one lap and half a cell.
  const Entity walker =
      world.spawn(CellVisitor{}, Position{-0.125F, 0.5F}, Velocity{15}, plays("walker"));
  world.spawn(Position{1.5F, 0.5F}, plays("walker"));  // it has not opted in
  game.run(18).value();
  const auto count = [&](int cell, Name effect) {
    return world.get<Effects>(cells[cell])->count(effect);
  };
  EXPECT_EQ(count(0, "trodden"), 2U);
  EXPECT_EQ(count(0, "stood on"), 6U);
  for (const int cell : {1, 3}) {
    EXPECT_EQ(count(cell, "trodden"), 1U);
    EXPECT_EQ(count(cell, "stood on"), 4U);
    EXPECT_EQ(count(cell, "left"), 1U);
    EXPECT_EQ(count(cell, "below"), 0U);
  }
  EXPECT_EQ(count(0, "below"), 1U);
  EXPECT_EQ(world.get<CellVisitor>(walker)->cell, cells[0]);
}

TEST(Cells, a_level_sizes_the_grid_and_gives_roles_before_a_later_spawn_function) {
  const testing::Scratch scratch;
  const auto pond = [&](std::string_view role) -> Stage {
    const std::string text = fmt::format(
        "space: {{size: [6, 4]}}\nboard: {{side: 2, patches: [{{role: {}, area: [[2, 0], [6, "
        "2]]}}]}}\nentities: []",
        role);
    return field({})
        .rules([](Rules& rules) { rules.role("ice"); })
        .kinds([](Kinds&) {})
        .spawn(from_file(scratch.write("pond.yaml", text)), lay_cells(),
               [](Resource<const CellMap> map, Changes changes) {
                 changes.entity(map->cell_at({5, 1})).name("corner");
               });
  };
  const RunningGame game = started(pond("ice"));
  std::string ice;
  for (const Entity cell : game.world().resource<CellMap>()->cells)
    ice += game.world().get<Roles>(cell)->has("ice") ? '#' : '.';
  EXPECT_EQ(ice, ".##...");
  EXPECT_EQ(game.world().get<Position>(game.world().named("corner"))->xy(), (Vec2{5, 1}));
  EXPECT_TRUE(contains(refusal(pond("ise")), R"(unknown role "ise". Did you mean "ice"?)"));
}

TEST(Cells, are_laid_once_when_a_save_from_a_build_without_them_is_loaded) {
  const testing::Scratch scratch;
  const Space space{{12, 8}};
  save_game(started(stage("field").space(space)), scratch / "game.save").value();
  RunningGame game = started(field(space).rules(define_fire));
  for (int load = 0; load < 2; ++load) {
    load_game(game, scratch / "game.save").value();
    const World& world = game.world();
    EXPECT_EQ(world.query<With<GridCell>>().count(), 96U);
    EXPECT_TRUE(world.get<Roles>(world.resource<CellMap>()->cell({4, 0}))->has("pond"));
    save_game(game, scratch / "game.save").value();
  }
}

TEST(Cells, a_layout_that_cannot_be_laid_is_refused_with_the_fix) {
  EXPECT_TRUE(
      contains(refusal(field({{1025, 1024}})), "1025 by 1024 are more than the limit of 1048576"));
  EXPECT_TRUE(contains(refusal(field({{1e30F, 1}})), "Give a larger `side`"));
  EXPECT_TRUE(contains(refusal(field({})), "Give the Space a size"));
  EXPECT_TRUE(contains(refusal(field({{4, 4}}, {.side = NAN})), "Give a length above 0"));
  EXPECT_TRUE(
      contains(refusal(field({{4, 4.5F}, Edges::wrap})), "along Y they would lie from 0 to 5"));
  EXPECT_TRUE(contains(refusal(stage("bare").rules(define_fire)), "Board"));
}

}  // namespace orrery::cells_test
