#include <gtest/gtest.h>

#include <orrery/app/app.hpp>
#include <orrery/core/jobs.hpp>
#include <orrery/core/random.hpp>
#include <orrery/game/running_game.hpp>

#include "rules.hpp"
#include "support/files.hpp"

namespace circlebomb {

/// An arena with only the hero, at its centre, and an egg that holds back the next wave.
struct Arena : ::testing::Test {
  Arena() {
    game.step().value();
    const Entity hero = world.named("hero");
    world.query<const Body>().each([&](Entity entity, const Body&) {
      if (entity != hero) world.entity(entity).set(Hatching{1'000'000}, Position{-50, -50});
    });
  }

  Entity monster(Vec2 at, Breed breed = Breed::blob) {
    return world.spawn(Monster{breed, {0, 0}}, Body{}, Position::at(at));
  }
  Entity bomb(Vec2 at, int fuse = 0) { return world.spawn(Bomb{fuse}, Body{}, Position::at(at)); }
  [[nodiscard]] const Tally& tally() const { return *world.resource<Tally>(); }
  [[nodiscard]] int lit() const {
    int count = 0;
    world.query<const Bomb>().each([&](const Bomb& one) { count += one.fuse > 0; });
    return count;
  }
  void run(Tick ticks, Input input = {}) { game.run(ticks, std::move(input)).value(); }

  RunningGame game = RunningGame::start(define_game()).value();
  World& world = game.world();
};

TEST_F(Arena, the_hero_runs_at_a_steady_speed_and_stops_at_the_wall) {
  run(60, {.held = {{"left"}}});
  EXPECT_NEAR(world.get<Position>(world.named("hero"))->x, 16 - 6.5, 1e-3);
  run(120, {.held = {{"left"}}});
  EXPECT_FLOAT_EQ(world.get<Position>(world.named("hero"))->x, 0.5F + 0.45F);
}

TEST_F(Arena, three_bombs_burn_at_a_time_and_cost_a_hero_who_stays_one_life) {
  for (int i = 0; i < 5; ++i) run(2, {.held = {{"bomb", 0, true}}});
  EXPECT_EQ(lit(), 3);
  run(70);
  EXPECT_EQ(tally().lives, 3);
  run(40);
  EXPECT_EQ(tally().lives, 2);
  EXPECT_EQ(lit(), 0);
}

TEST_F(Arena, a_blast_lights_the_bombs_in_reach_and_the_chain_multiplies_the_score) {
  bomb({3, 3}, 1);
  bomb({5.5F, 3});
  bomb({8, 3});
  const Entity beyond = bomb({3, 6.5F});
  monster({10.5F, 3}, Breed::dart);
  run(60);
  EXPECT_EQ(tally().score, 3 * 20);
  EXPECT_EQ(tally().longest_chain, 3);
  EXPECT_EQ(world.get<Bomb>(beyond)->fuse, 0);
}

TEST_F(Arena, a_monster_under_two_blasts_scores_once_and_takes_its_neighbour) {
  bomb({3, 3}, 1);
  bomb({3, 3}, 1);
  monster({5.5F, 3}, Breed::dart);
  monster({7, 3}, Breed::dart);
  run(40);
  EXPECT_EQ(tally().score, 20 + 2 * 20);
}

TEST_F(Arena, the_burst_of_a_monster_spares_the_hero) {
  bomb(arena.center() + Vec2{4, 0}, 1);
  monster(arena.center() + Vec2{1.2F, 0}, Breed::dart);
  run(40);
  EXPECT_EQ(tally().score, 20);
  EXPECT_EQ(tally().lives, 3);
}

TEST_F(Arena, a_brute_leaves_two_eggs) {
  const std::size_t before = world.group("monsters").size();
  bomb({3, 3}, 1);
  monster({4, 3}, Breed::brute);
  run(40);
  EXPECT_EQ(tally().score, 30);
  EXPECT_EQ(world.group("monsters").size(), before + 2);
}

TEST_F(Arena, the_next_wave_comes_when_the_last_monster_has_gone) {
  EXPECT_EQ(world.group("monsters").size(), 8U);
  for (const Entity entity : world.group("monsters")) world.despawn(entity);
  run(1);
  EXPECT_EQ(tally().wave, 2);
  EXPECT_EQ(world.group("monsters").size(), 11U);
}

TEST_F(Arena, the_third_bite_stops_play_and_enter_starts_again_with_the_best_score) {
  world.edit_resource<Tally>([](Tally& now) { now.score = 70; });
  monster(arena.center(), Breed::dart);
  run(2 * shield_ticks - 1, {.held = {{"again"}}});
  EXPECT_EQ(tally().lives, 1);
  run(5);
  ASSERT_TRUE(tally().ended);
  const Entity frozen = bomb({3, 3}, 5);
  run(30);
  EXPECT_EQ(world.get<Bomb>(frozen)->fuse, 5);
  run(2, {.held = {{"again"}}});
  EXPECT_EQ(tally().lives, 3);
  EXPECT_EQ(tally().score, 0);
  EXPECT_EQ(world.resource<Best>()->score, 70);
}

TEST(Circlebomb, plays_the_same_on_threads_and_after_rewinding) {
  const StartSettings start{.options = Value(ValueView::of(Options{.wave = 4}))};
  RunningGame plain = RunningGame::start(define_game(), start).value();
  RunningGame rewound = RunningGame::start(define_game(), start).value();
  const char* const ways[] = {"left", "right", "up", "down"};
  Random random{3};
  Workers(3).run([&] {
    for (int turn = 0; turn < 60; ++turn) {
      const Input input{.held = {{ways[random.below(4)]}, {"bomb", 0, true}, {"again", 0, true}}};
      const GameState before = rewound.state();
      rewound.run(30).value();
      rewound.restore(before).value();
      rewound.drop_caches();
      rewound.run(25, input).value();
      Workers(1).run([&] { plain.run(25, input).value(); });
      ASSERT_EQ(rewound.fingerprint(), plain.fingerprint());
    }
  });
  EXPECT_GT(plain.world().resource<Best>()->score, 0);
}

TEST(Circlebomb, refuses_options_out_of_range) {
  const orrery::testing::Outcome outcome = orrery::testing::run(
      {orrery::testing::program("circlebomb"), "--headless", "--ticks", "1", "--set", "lives=0"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_NE(outcome.error.find("lives 1 to 9"), std::string::npos);
}

}  // namespace circlebomb
