// What a reload does to a World and to its history.
#include <orrery/dev/detail/new_start.hpp>

#include "racetrack.hpp"

namespace orrery::testing {
namespace {

struct Chest {
  int gold = 0;
  Entity key;
};
struct Gem {
  int number = 0;
};
struct TileRow {
  std::vector<int> cells;
};

std::vector<float> places_of_gems(const World& world) {
  std::vector<float> places;
  world.query<const Position, With<Gem>>().each(
      [&](const Position& at) { places.push_back(at.x); });
  std::ranges::sort(places);
  return places;
}

World with_gems(std::initializer_list<float> places) {
  World world;
  Entity last;
  int count = 0;
  for (const float x : places) last = world.spawn(Gem{count++}, Position{x});
  world.spawn(Chest{5, last}, Named{"chest"});
  return world;
}

}  // namespace

TEST(NewStart, reaches_what_play_has_not_changed_and_leaves_the_rest) {
  World before;
  const Entity hare = before.spawn(Runner{.pace = 6, .laps = 0}, Position{1, 2}, Look{});
  before.set_resource(TileRow{{1, 1, 1}});
  World after;
  after.spawn(Runner{.pace = 9, .laps = 50}, Position{7, 8}, Gem{});
  after.set_resource(TileRow{{2, 2, 1, 4}});
  World live(before.snapshot());
  live.set(hare, Runner{.pace = 6, .laps = 3});
  live.set(hare, Position{5, 2});
  live.set_resource(TileRow{{0, 1, 1}});

  dev::adopt_new_start(live, before, after);
  ASSERT_TRUE(live.alive(hare));
  EXPECT_TRUE(live.get<Runner>(hare)->pace == 9 && live.get<Runner>(hare)->laps == 3);
  EXPECT_TRUE(*live.get<Position>(hare) == (Position{5, 2}));
  EXPECT_TRUE(live.has<Gem>(hare) && !live.has<Look>(hare));
  EXPECT_EQ(live.resource<TileRow>()->cells, (std::vector{0, 2, 1, 4}));
}

TEST(NewStart, entities_come_and_go_through_several_edits_of_a_level_and_links_follow_them) {
  const World first = with_gems({1, 2, 3});
  World live(first.snapshot());
  live.despawn(live.entities()[1]);  // the gem at 2 is taken
  const Entity bystander = live.spawn(Position{99});

  const World second = with_gems({0, 1, 2, 3, 4});
  dev::adopt_new_start(live, first, second);
  EXPECT_EQ(places_of_gems(live), (std::vector<float>{0, 1, 3, 4}));
  EXPECT_EQ(live.get<Position>(live.get<Chest>(live.named("chest"))->key)->x, 4);

  dev::adopt_new_start(live, second, with_gems({2, 3, 0}));
  EXPECT_EQ(places_of_gems(live), (std::vector<float>{0, 3}));
  EXPECT_EQ(live.get<Position>(live.get<Chest>(live.named("chest"))->key)->x, 0);
  EXPECT_TRUE(live.alive(bystander));
}

TEST(InheritedHistory, keeps_the_old_codes_states_until_a_tick_before_them_is_played) {
  const auto start = [](float pace) {
    const auto walk = [pace](Resource<Position> at) { at->x += pace; };
    return RunningGame::start(Game{{}, stage("s").systems(System("walk", walk))}).value();
  };
  RunningGame old_game = start(1);
  Timeline old_line(old_game, 1 << 20);
  std::map<Tick, GameState> kept;
  for (int tick = 0; tick < 100; ++tick) {
    old_line.advance({}).value();
    if (old_game.tick() % 50 == 0) kept[old_game.tick()] = old_game.state();
  }
  RunningGame game = start(10);
  Timeline line(game, 1 << 20);
  line.inherit(old_line.played_input(), 100,
               [&](Tick after, Tick latest) -> Result<std::optional<GameState>> {
                 const Tick tick = latest / 50 * 50;
                 return tick > after ? std::optional(kept.at(tick)) : std::nullopt;
               });
  const auto x_at = [&](Tick tick) {
    line.seek(tick).value();
    return game.world().resource<Position>()->x;
  };
  EXPECT_EQ(x_at(100), 100);
  EXPECT_EQ(x_at(52), 70);
  EXPECT_EQ(x_at(100), 100);
  EXPECT_EQ(x_at(50), 50);
  line.advance({}).value();
  EXPECT_EQ(x_at(100), 550);
  EXPECT_EQ(x_at(50), 50);
}

}  // namespace orrery::testing
