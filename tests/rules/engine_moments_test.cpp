#include <orrery/plugins/collision/collision.hpp>
#include <orrery/plugins/gravity/gravity.hpp>

#include "bench.hpp"

namespace orrery::testing::sentences {
namespace {

Game physical(const Define& define, const std::function<void(World&)>& fill, Vec3 pull = {}) {
  return Game{{.tick_rate = 10},
              stage("x")
                  .space({.size = {100, 100}, .edges = Edges::stop})
                  .plugins([pull](Plugins& plugins) {
                    auto& motion = plugins.add<Motion>();
                    plugins.add<Collision>(motion);
                    plugins.add<Gravity>(motion, Pull{pull});
                  })
                  .rules(define)
                  .spawn([fill](World& world) { fill(world); })
                  .systems(during(Phase::post_update, write_log))};
}

TEST(EngineMoments, a_meeting_happens_to_both_and_the_prey_is_gone_in_that_tick) {
  const auto way = [](const Meeting& meeting) {
    return Say{meeting.normal.x > 0 ? "right" : "left"};
  };
  Bench bench(physical(
      [&](Rules& rules) {
        rules.role("prey", on<Meeting>("met").then(self.does(way)));
        rules.role("hunter",
                   on<Meeting>("caught")
                       .when(other.plays("prey"))
                       .then(self.does(way), other.does(Despawn{})),
                   on<Parting>("parted").then(says("alone")));
      },
      [](World& world) {
        world.create(plays("hunter"), Position{10, 10}, Velocity{4}, Box{}, Collider{}).name("ann");
        world.create(plays("prey"), Position{12, 10}, Box{}, Collider{}).name("bob");
      }));
  bench.run_to(3);  // a gap of 1 m at 0.4 m a tick
  EXPECT_EQ(bench.log(), (Lines{"2 ann right", "2 bob left"}));
  EXPECT_FALSE(bench.game.world().alive(bench.bob));
  bench.step();
  EXPECT_EQ(bench.log(), Lines{"3 ann alone"});
}

TEST(EngineMoments, a_plate_holds_a_wall_open_by_altering_its_collider) {
  Bench bench(physical(
      [](Rules& rules) {
        rules.effect("open", alter([](Collider& collider) { collider.hits = Layers::none; }));
        rules.role("plate", on<Sensing>("pressed").then(self.triggers()));
        rules.command("open", hold("open").on(named("cat")).by(named("bob")));
      },
      [](World& world) {
        world.create(Position{10, 10}, Velocity{4}, Box{}, Collider{}).name("ann");
        world.create(plays("plate"), Position{50, 50}, Box{}, Sensor{}).name("bob");
        world.create(Position{12, 10}, Box{}, Collider{}).name("cat");
      }));
  World& world = bench.game.world();
  bench.run_to(10);
  EXPECT_NEAR(world.get<Position>(bench.ann)->x, 11, 0.01);
  const Entity weight = world.spawn(Position{50, 50}, Box{});
  bench.step();
  world.set(bench.ann, Velocity{4});
  bench.run_to(21);
  EXPECT_NEAR(world.get<Position>(bench.ann)->x, 15, 0.01);
  world.despawn(weight);
  world.set(bench.ann, Velocity{-4});
  bench.run_to(40);
  EXPECT_NEAR(world.get<Position>(bench.ann)->x, 13, 0.01);
}

TEST(EngineMoments, a_landing_has_the_speed_of_the_fall_and_a_rule_makes_it_leap_again) {
  const Game game = physical(
      [](Rules& rules) {
        rules.effect("moon", alter([](Pull& pull) { pull.acceleration.y /= 4; }));
        rules.role("frog", at(0s, "take off").then(put("moon").on(plugin<Gravity>())),
                   on<Landed>("land")
                       .when(self.has([](const Footing& footing) { return footing.standing; }))
                       .then(self.does([](const Landed& it) {
                         return Say{fmt::format("{:.0f}", it.speed)};
                       }),
                             self.does(Leap{.height = 1})));
      },
      [](World& world) {
        world.create(plays("frog"), Position{10, 25.5F}, Velocity{}, Box{}, Collider{}, Weight{})
            .name("ann");
      },
      {0, -8, 0});
  Bench bench(game);
  bench.run_to(80);
  const Lines lines = bench.log();  // the square root of 2 g h, for 25 m and then 1 m
  ASSERT_EQ(lines.size(), 2U);
  EXPECT_TRUE(lines[0].ends_with(" 10") && lines[1].ends_with(" 2")) << lines[0] << lines[1];
  EXPECT_TRUE(passes_checks(game, {.ticks = 80, .wait_for_clock = false}));
}

}  // namespace
}  // namespace orrery::testing::sentences
