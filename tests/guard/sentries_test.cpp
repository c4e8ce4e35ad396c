#include <gtest/gtest.h>

#include <set>

#include <orrery/app/app.hpp>
#include <orrery/core/file.hpp>
#include <orrery/game/running_game.hpp>
#include <orrery/plugins/travel/travel.hpp>
#include <orrery/rules/ready_commands.hpp>
#include <orrery/rules/rules.hpp>

#include "support/files.hpp"
#include "yard.hpp"

namespace guard {

struct Yard : ::testing::Test {
  static constexpr Tick second = 60;

  Yard() { run(2); }

  void run(Tick ticks, Input input = {}) { game.run(ticks, std::move(input)).value(); }
  void raise_alarm() {
    run(1, {.commands = {command(ChangeEffect{.effect = "alarm", .target = {.world = true}})}});
  }
  [[nodiscard]] bool is_alarm() const { return bears(world, world_entity(world), "alarm"); }
  [[nodiscard]] Name doing(Entity sentry) const { return world.get<PlanState>(sentry)->doing; }
  [[nodiscard]] Vec2 at(Entity entity) const { return world.get<Position>(entity)->xy(); }
  [[nodiscard]] Entity thief() const {
    Entity found;
    world.query<With<Thief>>().each([&](Entity entity) { found = entity; });
    return found;
  }
  void move_thief(Vec2 place) {
    world.set(thief(), Position::at(place));
    run(2);
  }

  struct Record {
    std::vector<std::size_t> pauses;  ///< the post of each, or the number of posts for none
    int ways_made = 0;
    Tick longest_part = 0;
  };
  std::map<Entity, Record> watch(Tick ticks) {
    std::map<Entity, Record> records;
    for (Tick i = 0; i < ticks; ++i) {
      run(1);
      for (const Entity sentry : sentries) {
        Record& record = records[sentry];
        const Tick age = game.tick() - world.get<PlanState>(sentry)->since;
        record.longest_part = std::max(record.longest_part, age);
        record.ways_made += age == 1 && doing(sentry) == Name("make way") ? 1 : 0;
        if (age != 1 || doing(sentry) != Name("pause")) continue;
        const std::vector<Vec2>& posts = world.get<PatrolPosts>(sentry)->posts;
        const auto is_here = [&](Vec2 post) { return length(post - at(sentry)) < 0.1F; };
        record.pauses.push_back(std::ranges::find_if(posts, is_here) - posts.begin());
      }
    }
    return records;
  }
  void expect_rounds(const std::map<Entity, Record>& records, std::size_t rounds) const {
    for (const auto& [sentry, record] : records) {
      const std::size_t count = world.get<PatrolPosts>(sentry)->posts.size();
      ASSERT_GE(record.pauses.size(), rounds * count);
      for (std::size_t i = 0; i < record.pauses.size(); ++i) {
        ASSERT_EQ(record.pauses[i], (record.pauses[0] + i) % count) << i;
      }
      // The longest way, from the gate to the west end, takes 11 seconds with no jostling.
      EXPECT_LT(record.longest_part, 15 * second);
    }
  }

  RunningGame game =
      RunningGame::start(define_game(), {.asset_folder = orrery::testing::program("guard-assets")})
          .value();
  World& world = game.world();
  const std::vector<Entity> sentries = world.group("sentries");
};

TEST_F(Yard, for_ten_minutes_each_pauses_at_every_post_in_turn_and_those_who_meet_make_way) {
  ASSERT_EQ(sentries.size(), 5U);
  const auto records = watch(600 * second);
  expect_rounds(records, 16);  // a round with no meetings takes 26 seconds at most
  for (const Name name : {Name("east"), Name("west"), Name("sunwise"), Name("widdershins")}) {
    EXPECT_GE(records.at(world.named(name)).ways_made, 10) << name.text();
  }
  EXPECT_FALSE(is_alarm());
}

TEST_F(Yard, a_pause_is_two_seconds_of_standing_still) {
  const Entity keeper = world.named("keeper");
  for (Tick i = 0; i < 5 * second && doing(keeper) != Name("pause"); ++i) run(1);
  const Vec2 post = at(keeper);
  run(2 * second - 1);
  EXPECT_EQ(doing(keeper), Name("pause"));
  EXPECT_EQ(at(keeper), post);
  run(1);
  EXPECT_EQ(doing(keeper), Name("patrol"));
}

TEST_F(Yard, the_alarm_interrupts_anything_at_once_and_all_reach_the_gate_and_go_back) {
  std::set<std::string> interrupted;
  for (int trial = 0; trial < 24; ++trial) {
    SCOPED_TRACE(trial);
    run(71);
    const GameState calm = game.state();
    for (const Entity sentry : sentries) interrupted.insert(doing(sentry).text());
    raise_alarm();
    for (const Entity sentry : sentries) EXPECT_EQ(doing(sentry), Name("to the gate"));
    run(5 * second);  // too short for a walk
    for (const Entity sentry : sentries) {
      EXPECT_LT(length(at(sentry) - world.get<Station>(sentry)->place), 0.01F);
      EXPECT_LT(length(at(sentry) - at(world.named("gate"))), 2.5F);
    }
    run(5 * second + 2);
    for (const Entity sentry : sentries) {
      EXPECT_EQ(doing(sentry), Name("patrol"));
      EXPECT_FALSE(bears(world, sentry, "running"));
    }
    expect_rounds(watch(50 * second), 1);
    game.restore(calm).value();
  }
  EXPECT_EQ(interrupted, (std::set<std::string>{"make way", "patrol", "pause"}));
}

TEST_F(Yard, a_thief_in_the_light_is_caught_with_a_shout_and_another_comes) {
  const Entity first = thief();
  const Vec2 sentry = at(world.named("east"));
  move_thief(sentry + Vec2{-1.2F, 0});
  EXPECT_FALSE(bears(world, first, "caught"));
  move_thief(sentry + Vec2{3, 0});
  EXPECT_TRUE(bears(world, first, "caught"));
  EXPECT_TRUE(is_alarm());
  run(3 * second + 2);
  EXPECT_FALSE(world.alive(first) || is_alarm());
  ASSERT_EQ(world.query<With<Thief>>().count(), 1U);
  EXPECT_EQ(at(thief()), at(world.named("drain")));
}

TEST_F(Yard, the_bell_raises_the_alarm_and_only_a_laden_thief_leaves_by_the_drain) {
  const Entity first = thief();
  move_thief(at(world.named("bell")));
  EXPECT_TRUE(is_alarm());
  run(4 * second);
  move_thief(at(world.named("drain")));
  ASSERT_TRUE(world.alive(first));
  move_thief(at(world.named("chest")));
  move_thief(at(world.named("drain")));
  EXPECT_FALSE(world.alive(first));
  run(4 * second);
  EXPECT_EQ(world.get<Effects>(world_entity(world))->count("haul"), 1U);
  EXPECT_FALSE(bears(world, thief(), "laden"));
}

TEST(Guard, the_demo_gets_away_with_the_gold) {
  const orrery::testing::Outcome outcome = orrery::testing::run(
      {orrery::testing::program("guard"), "--headless", "--ticks", "930", "--dump", "-", "--input",
       orrery::testing::program("guard-assets/demo.yaml")});
  EXPECT_EQ(outcome.status, 0) << outcome.error;
  EXPECT_NE(outcome.out.find("\"escaped\""), std::string::npos);
}

TEST(Guard, plays_and_paints_after_everything_is_despawned) {
  const orrery::testing::Scratch scratch;
  std::string script =
      "- {tick: 5, command: ChangeEffect, with: {effect: alarm, target: {world: true}}}\n";
  for (int index = 0; index < 80; ++index) {
    script += "- {tick: 9, command: Despawn, with: {entity: {generation: 1, index: " +
              std::to_string(index) + "}}}\n";
  }
  write_file(scratch / "script.yaml", script).value();
  const orrery::testing::Outcome outcome = orrery::testing::run(
      {orrery::testing::program("guard"), "--headless", "--ticks", "30", "--renderer", "cpu",
       "--input", scratch / "script.yaml", "--screenshot", scratch / "yard.png", "--dump", "-"});
  EXPECT_EQ(outcome.status, 0) << outcome.error;
  EXPECT_EQ(outcome.out.find("\"belfry\""), std::string::npos);
  EXPECT_TRUE(std::filesystem::exists(scratch / "yard.png"));
}

TEST(Guard, passes_the_checks) {
  const orrery::testing::Outcome outcome = orrery::testing::run(
      {orrery::testing::program("guard"), "--headless", "--ticks", "300", "--check"});
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.error;
}

}  // namespace guard
