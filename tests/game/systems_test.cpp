// The ECS's kinds of system, inside a stage.
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include <orrery/contracts/time.hpp>
#include <orrery/game/running_game.hpp>
#include <orrery/game/stages.hpp>

namespace systems_test {
using namespace orrery;

using Lines = std::vector<std::string>;
struct Diary {
  Lines lines;
};
struct Lamp {
  int watts = 0;
};
struct Tap {};

System write(const std::string& what) {
  return {what, [what](Time time, Resource<Diary> diary) {
            diary->lines.push_back(fmt::format("{} {}", what, time.tick));
          }};
}

RunningGame start(Stage only) { return RunningGame::start(Game{{}, std::move(only)}).value(); }
const Lines& diary_of(const RunningGame& game) { return game.world().resource<Diary>()->lines; }

TEST(StageSystems, init_runs_at_each_entry_and_not_after_a_restore) {
  RunningGame game = start(stage("hall").systems(
      during(Phase::init, write("init")), [](On<Tap>, Stages stages) { stages.enter("hall"); }));
  game.run(2).value();
  const GameState early = game.state();
  game.world().emit(Tap{});
  game.run(3).value();
  EXPECT_EQ(diary_of(game), Lines{"init 3"});
  game.restore(early).value();
  game.run(2).value();
  EXPECT_EQ(diary_of(game), Lines{"init 0"});
}

TEST(StageSystems, the_spawn_section_arrives_and_an_error_gives_the_name_and_the_tick) {
  RunningGame game = start(
      stage("hall")
          .spawn([](Spawner spawner) { spawner.create(Lamp{40}).name("lamp").trigger(Lamp{5}); })
          .systems(SystemOver<const Lamp>("lamps")
                       .arrival([](const Lamp& lamp, Resource<Diary> diary) {
                         diary->lines.push_back(std::to_string(lamp.watts));
                       })
                       .departure([]() -> Result<> { return Error{ErrorCode::fault, "dark"}; })));
  game.run(4).value();
  EXPECT_EQ(diary_of(game), (Lines{"40", "5"}));
  game.world().despawn(game.world().named("lamp"));
  EXPECT_EQ(game.step().error().message, R"(in the stage "hall" at tick 4: lamps (hooks): dark)");
}

TEST(StageSystems, running_groups_rewind_with_the_game) {
  RunningGame game = start(stage("hall").systems(
      [](On<Tap>, Resource<RunningSets> running) { running->names = {"menu"}; }, write("play"),
      write("menu").in_set("menu")));
  const GameState first = game.state();
  game.world().emit(Tap{});
  game.run(2).value();
  EXPECT_EQ(diary_of(game), (Lines{"play 0", "menu 0", "menu 1"}));
  game.restore(first).value();
  game.run(2).value();
  EXPECT_EQ(diary_of(game), (Lines{"play 0", "menu 0", "play 1", "menu 1"}));
}

struct Lighting : Plugin {
  void install(orrery::Setup& setup) override {
    setup.add(during(Phase::init, write("wire")));
    setup.add(write("shine"));
  }
};

TEST(StageSystems, placing_beside_a_plugin_keeps_init_and_other_systems_apart) {
  RunningGame game = start(stage("hall")
                               .plugins([](Plugins& plugins) { plugins.add<Lighting>(); })
                               .systems(before<Lighting>(write("dim")),
                                        after<Lighting>(during(Phase::init, write("test")))));
  game.run(2).value();
  EXPECT_EQ(diary_of(game), (Lines{"wire 0", "test 0", "dim 0", "shine 0", "dim 1", "shine 1"}));
}

struct Scribe : Plugin {
  void install(Setup& setup) override { setup.add(write("plugin")); }
};

TEST(StageSystems, plugins_join_groups_and_those_that_init_chooses_count_at_once) {
  const auto choose = [](Time time, Resource<RunningSets> running) {
    running->names = {time.tick == 0 ? "menu" : "play"};
  };
  RunningGame game = start(stage("a")
                               .plugins([](Plugins& plugins) {
                                 plugins.add<Scribe>();
                                 plugins.run_in("play");
                               })
                               .systems(during(Phase::init, choose), write("menu").in_set("menu"),
                                        System(choose).in_set("menu")));
  game.run(3).value();
  EXPECT_EQ(diary_of(game), (Lines{"menu 0", "menu 1", "plugin 2"}));
}

TEST(StageSystems, any_error_or_exception_names_the_system_and_the_tick) {
  const auto error_of = [](auto function) {
    return start(stage("a").systems(System("luck", function))).step().error().text();
  };
  EXPECT_EQ(
      error_of([]() -> Result<> { return Error{ErrorCode::malformed, "no.", {"map.txt", 3}}; }),
      R"(map.txt:3: in the stage "a" at tick 0: luck: no.)");
  EXPECT_EQ(error_of([] { throw 7; }),
            R"(in the stage "a" at tick 0: luck: it threw what is no std::exception.)");
}

struct Ra {};
struct Rb {};
struct Rc {};
struct Rd {};
struct Re {};
struct Rf {};
struct Rg {};
struct Rh {};
struct Ri {};
struct Rj {};
struct Rk {};

/// The tags spell the tick in binary, so each tick has a new combination.
template <class... Tags>
void spell_the_tick(World& world) {
  Tick bits = world.resource<Time>()->tick * 2;
  const Entity counter = world.named("counter");
  (((bits /= 2) % 2 == 1 ? world.set(counter, Tags{}) : world.remove<Tags>(counter)), ...);
}

TEST(Tables, that_fall_out_of_use_are_forgotten_and_nothing_else_is) {
  const auto watch = [](Query<const Lamp, Changed<Lamp>> lamps, Resource<Diary> diary) {
    lamps.each([&](const Lamp& lamp) { diary->lines.push_back(std::to_string(lamp.watts)); });
  };
  RunningGame game = start(
      stage("count").systems(spell_the_tick<Ra, Rb, Rc, Rd, Re, Rf, Rg, Rh, Ri, Rj, Rk>, watch));
  const Entity counter = game.world().spawn(Named{"counter"});
  const Entity lamp = game.world().spawn(Lamp{60}, Parent{counter});
  game.run(400).value();
  const GameState earlier = game.state();
  game.run(1648).value();
  EXPECT_LT(game.world().storage().tables().size(), 600U);
  EXPECT_EQ(game.world().components_of(counter).size(), 12U);
  EXPECT_EQ(game.world().get<Lamp>(lamp)->watts, 60);
  EXPECT_EQ(diary_of(game), Lines{"60"});

  const std::uint64_t fingerprint = game.fingerprint();
  game.restore(earlier).value();
  game.run(1648).value();
  EXPECT_EQ(game.fingerprint(), fingerprint);
  game.world().despawn(counter);
  EXPECT_FALSE(game.world().alive(lamp));
}

}  // namespace systems_test
