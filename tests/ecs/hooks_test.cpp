#include <algorithm>

#include "components.hpp"

namespace ecs_test {

struct Hurt {
  int points = 0;
};
struct Knock {
  int number = 0;
};

System health_log(Log& log, std::string name = "log") {
  return SystemOver<const Health, Without<Frozen>>(std::move(name))
      .arrival([&](const Health& health) { log.push_back(fmt::format("+{}", health.points)); })
      .departure([&](const Health& health) { log.push_back(fmt::format("-{}", health.points)); });
}

TEST(SystemOver, calls_pre_then_each_then_post_with_parameters_in_any_order) {
  Log log;
  World world;
  Schedule schedule;
  schedule.add(
      SystemOver<Health, Optional<const Label>>("count")
          .pre([&](Resource<Hurt> total) { total->points = 0, log.emplace_back("pre"); })
          .each([&](Resource<Hurt> total, const Label* label, Entity entity, Health& health) {
            total->points += ++health.points;
            log.push_back(label ? label->text : std::to_string(entity.index));
          })
          .post([&](Resource<Hurt> total) { log.push_back(std::to_string(total->points)); }));
  schedule.run(world).value();
  world.spawn(Health{10});
  world.spawn(Health{20}, Label{"named"});
  schedule.run(world).value();
  EXPECT_EQ(log, (Log{"pre", "0", "pre", "0", "named", "32"}));
}

TEST(SystemOver, an_error_stops_at_that_entity_and_names_the_system) {
  const auto fail = [](Health& health) -> Result<> {
    if (health.points == 1) return Error{ErrorCode::fault, "too weak"};
    health.points = 9;
    return {};
  };
  for (const bool hook : {false, true}) {
    World world;
    spawn_numbered(world, 3);
    Schedule schedule;
    const SystemOver<Health> base("heal");
    schedule.add(hook ? base.arrival(fail) : base.each(fail));
    EXPECT_EQ(schedule.run(world).error().message,
              hook ? "heal (hooks): too weak" : "heal: too weak");
    EXPECT_EQ(healths(world), (std::vector{9, 1, 2}));
  }
}

TEST(Hooks, hear_of_changes_between_ticks_with_the_last_values) {
  Log log;
  World world;
  Schedule schedule;
  schedule.add(health_log(log));
  spawn_numbered(world, 4);
  const std::vector<Entity> all = world.entities();
  schedule.run(world).value();
  EXPECT_EQ(std::exchange(log, {}), (Log{"+0", "+1", "+2", "+3"}));

  world.entity(all[0]).set(Health{10}).despawn();
  world.entity(all[1]).set(Health{11}).remove<Health>();
  world.entity(all[2]).set(Frozen{}, Health{12});
  world.entity(all[3]).set(Position{}).remove<Health>().set(Health{13});
  world.create(Health{14}).despawn();
  schedule.run(world).value();
  schedule.run(world).value();
  EXPECT_EQ(log, (Log{"-11", "-12", "-10"}));
}

TEST(Hooks, run_before_the_next_phase_and_their_events_are_seen_once) {
  Log log;
  World world;
  const auto reader = [&](std::string name) {
    return System(name, [&log, name](Events<Knock> knocks) {
      for (const Knock knock : knocks) log.push_back(fmt::format("{} {}", name, knock.number));
    });
  };
  Schedule schedule;
  schedule.add(reader("early"))
      .add([](Query<Health> all, Spawner) { all.count() < 2 ? all.spawn(Health{2}) : Entity{}; })
      .add(reader("late"), Phase::post_update)
      .add(SystemOver<Health>("knock").arrival(
          [](const Health& health, Emit<Knock> knock) { knock({health.points}); }));
  world.spawn(Health{1});
  schedule.run(world).value();
  EXPECT_EQ(std::exchange(log, {}), (Log{"early 1", "late 1", "late 2"}));
  schedule.run(world).value();
  schedule.run(world).value();
  EXPECT_EQ(log, Log{"early 2"});
}

TEST(Hooks, children_depart_before_their_parents_across_systems) {
  Log log;
  World world;
  Schedule schedule;
  schedule.add(health_log(log))
      .add(SystemOver<const Label>("labels").departure(
          [&](const Label& label) { log.push_back(label.text); }));
  const Entity root = world.spawn(Health{0});
  const Entity middle = world.spawn(Label{"middle"}, Parent{root});
  world.spawn(Health{2}, Parent{middle});
  world.spawn(Health{3}, Parent{root});
  schedule.run(world).value();
  log.clear();
  world.despawn(root);
  schedule.run(world).value();
  EXPECT_EQ(log, (Log{"-2", "middle", "-3", "-0"}));
}

TEST(Hooks, do_not_fire_again_in_a_schedule_with_another_order) {
  Log first;
  Log second;
  World world;
  Schedule old_build;
  old_build.add(health_log(first, "first"));
  world.spawn(Health{1});
  old_build.run(world).value();
  World loaded(world.snapshot());
  Schedule new_build;
  new_build.add(health_log(second, "second")).add(health_log(first, "first"));
  new_build.run(loaded).value();
  EXPECT_EQ(first, Log{"+1"});
  EXPECT_EQ(second, Log{"+1"});
}

TEST(Trigger, hands_over_its_values_and_leaves_nothing_behind) {
  Log log;
  Schedule schedule;
  schedule.add(SystemOver<const Hurt, const Health>("hurt")
                   .arrival([&](const Hurt& hurt, const Health& health) {
                     log.push_back(fmt::format("{} of {}", hurt.points, health.points));
                   })
                   .each([&] { log.emplace_back("each"); })
                   .departure([&] { log.emplace_back("departure"); }));
  std::array<World, 2> worlds;
  for (World& world : worlds) {
    const Entity fits = world.spawn(Health{50});
    const Entity lacks = world.spawn(Position{});
    if (&world == worlds.data()) {
      world.entity(fits).trigger(Hurt{1}).trigger(Knock{}).trigger(Hurt{2});
      world.entity(lacks).trigger(Hurt{3});
    }
    world = World(world.snapshot());
    schedule.run(world).value();
  }
  EXPECT_EQ(log, (Log{"1 of 50", "2 of 50"}));
  EXPECT_EQ(worlds[0].fingerprint(), worlds[1].fingerprint());
}

TEST(Trigger, a_cascade_ends_within_the_tick_or_is_an_error) {
  Schedule schedule;
  schedule.add(SystemOver<const Hurt, Health>("echo").arrival(
      [](Entity entity, const Hurt& hurt, Health& health, Changes changes) {
        ++health.points;
        if (hurt.points != 1) changes.entity(entity).trigger(Hurt{hurt.points - 1});
      }));
  World world;
  const Entity entity = world.create(Health{0}).trigger(Hurt{500});
  schedule.run(world).value();
  EXPECT_EQ(healths(world), std::vector{500});
  world.entity(entity).trigger(Hurt{0});
  EXPECT_TRUE(schedule.run(world).error().message.starts_with(
      "echo (hooks): hooks are still setting each other off after 10000 rounds."));
}

TEST(Hooks, the_observer_hears_of_them_with_what_they_write) {
  struct Listener : ScheduleObserver {
    void ran(const SystemFacts& system, const World& /*world*/) override {
      const bool writes = system.access.writes(detail::Realm::component, type_of<Health>());
      if (log.empty() || !log.back().starts_with(system.name + " writes")) {
        log.push_back(system.name + (writes ? " writes" : ""));
      }
    }
    void applied(const SystemFacts& system, const World& /*world*/) override {
      log.push_back("applied " + system.name);
    }
    Log log;
  } listener;
  World world;
  world.spawn(Health{});
  Schedule schedule;
  schedule.observe(&listener);
  schedule.add(SystemOver<Health>("heal").arrival(
      [](Entity entity, Health&, Changes changes) { changes.set(entity, Health{1}); }));
  schedule.run(world).value();
  EXPECT_EQ(listener.log, (Log{"heal (hooks) writes", "applied heal (hooks)", "heal"}));
}

TEST(Hooks, misuses_are_refused) {
  const SystemOver<Health> base("odd");
  EXPECT_STOPS(Schedule().add(base.arrival([](Events<Knock>) {})), "a hook of odd takes");
  EXPECT_STOPS((void)base.each([] {}).each([] {}), "same part twice");
  World world;
  Schedule schedule;
  schedule.add(base.arrival([] {}));
  EXPECT_TRUE(schedule.run_once(world).error().message.starts_with("odd has hooks"));
}

TEST(Hooks, changes_apply_in_the_order_that_the_hooks_ran) {
  struct Remains {
    Entity entity;
  };
  World world;
  Schedule schedule;
  schedule.add(SystemOver<const Knock>("early").arrival(
      [](Resource<const Remains> remains, Changes changes) {
        changes.entity(remains->entity).set(Frozen{}, Hurt{2});
      }));
  schedule.add(
      SystemOver<const Health>("late").departure([](Resource<Remains> remains, Spawner spawner) {
        remains->entity = spawner.spawn(Hurt{1});
      }));
  const Entity dying = world.spawn(Health{});
  schedule.run(world).value();
  world.despawn(dying);
  world.spawn(Knock{});
  schedule.run(world).value();
  const Entity remains = world.resource<Remains>()->entity;
  EXPECT_TRUE(world.has<Frozen>(remains));
  EXPECT_EQ(world.get<Hurt>(remains)->points, 2);
}

TEST(Triggers, give_each_hook_its_own_value) {
  std::vector<int> seen;
  World world;
  Schedule schedule;
  for (const char* name : {"one", "two"}) {
    schedule.add(
        SystemOver<Hurt>(name).arrival([&](Hurt& hurt) { seen.push_back(hurt.points++); }));
  }
  world.create().trigger(Hurt{3});
  schedule.run(world).value();
  EXPECT_EQ(seen, (std::vector{3, 3}));
}

}  // namespace ecs_test
