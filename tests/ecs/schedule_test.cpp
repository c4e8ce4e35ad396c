#include <barrier>

#include <orrery/core/random.hpp>

#include "components.hpp"

namespace ecs_test {

struct Ping {
  int number = 0;
};
struct Heard {
  std::vector<int> early, middle, late;
};

using Waves = std::vector<std::vector<std::string>>;

TEST(Schedule, overlaps_only_systems_whose_access_does_not_conflict) {
  Schedule schedule;
  schedule.add({"last", [](Query<Health>) {}}, Phase::post_update)
      .add({"move", [](Query<Position, const Velocity>) {}})
      .add({"watch", [](Lookup<const Velocity>, Query<Health, With<Position>>) {}})
      .add({"draw", [](Query<const Position>, Emit<Ping>) {}})
      .add({"hear", [](Events<Ping>) {}})
      .add({"breed", [](Spawner, Resource<Position>) {}})
      .add({"breed too", [](Spawner) {}})
      .add({"cull", [](Changes) {}})
      .add([](World&) {});
  EXPECT_EQ(schedule.waves(), (Waves{{"move", "watch", "breed", "cull"},
                                     {"draw", "breed too"},
                                     {"hear"},
                                     {"system 9 (World)"},
                                     {"last"}}));
}

namespace {
template <class T>
void wither(Query<T> /*all*/) {}
}  // namespace
void blossom(Lookup<const Health> /*all*/) {}

TEST(Schedule, shows_a_function_by_its_name_but_saves_it_by_its_types) {
  Schedule schedule;
  schedule.add(wither<Health>).add(blossom).add(+[](Query<Health>) {});
  EXPECT_EQ(schedule.waves(), (Waves{{"wither"}, {"blossom"}, {"system 3 (Health)"}}));
  EXPECT_EQ(schedule.systems()[1]->lasting_name, "(Health) #2");
}

TEST(Schedule, really_runs_them_side_by_side) {
  std::barrier meeting(2);
  std::atomic<int> met = 0;
  const auto meet = [&](Query<const Health>) { meeting.arrive_and_wait(), ++met; };
  Schedule schedule;
  schedule.add(meet).add(meet);
  World world;
  Workers(2).run([&] { schedule.run(world).value(); });
  EXPECT_EQ(met, 2);
}

TEST(Schedule, one_system_may_despawn_what_another_adds_to) {
  const auto despawn = [](Query<const Health> all, Changes changes) {
    all.each([&](Entity entity, const Health&) { changes.despawn(entity); });
  };
  const auto label = [](Query<const Health> all, Spawner spawner) {
    all.each(
        [&](Entity entity, const Health&) { spawner.set(entity, Label{std::string(50, 'x')}); });
    spawner.spawn(Position{});
  };
  for (const bool despawn_first : {true, false}) {
    World world;
    spawn_numbered(world, 3);
    Schedule schedule;
    despawn_first ? schedule.add(despawn).add(label) : schedule.add(label).add(despawn);
    schedule.run(world).value();
    EXPECT_EQ(world.entities(), (std::vector<Entity>{{3, 1}}));
    EXPECT_TRUE(world.query<const Label>().empty());
  }
}

TEST(Schedule, deferred_changes_apply_at_the_end_of_the_phase_in_the_order_of_systems) {
  World world;
  const Entity entity = world.spawn(Position{});
  std::vector<std::size_t> counts;
  const auto count = [&](Query<const Health> all) { counts.push_back(all.count()); };
  Schedule schedule;
  // The second runs in a later wave than the third.
  schedule.add([](Query<Position>) {})
      .add([=](Query<Position>, Changes changes) { changes.set(entity, Health{1}); })
      .add([=](Changes changes) { changes.set(entity, Health{2}); })
      .add(count)
      .add(count, Phase::post_update);
  schedule.run(world).value();
  EXPECT_EQ(counts, (std::vector<std::size_t>{0, 1}));
  EXPECT_EQ(world.get<Health>(entity)->points, 2);
}

TEST(Schedule, every_reader_sees_every_event_once_wherever_it_stands) {
  const auto listen = [](std::vector<int> Heard::* list) {
    return [list](Events<Ping> pings, Resource<Heard> heard) {
      for (const Ping& ping : pings) ((*heard).*list).push_back(ping.number);
    };
  };
  Schedule schedule;
  schedule.add(listen(&Heard::early))
      .add([](Emit<Ping> ping, Resource<Health> count) { ping({++count->points}); })
      .add(listen(&Heard::middle))
      .add([](World& all) { all.emit(Ping{-all.resource<Health>()->points}); })
      .add(listen(&Heard::late));
  World world;
  schedule.run(world).value();
  world.emit(Ping{0});
  World other(world.snapshot());
  schedule.run(other).value();
  const Heard& heard = *other.resource<Heard>();
  EXPECT_EQ(heard.early, (std::vector{101, -101, 0}));
  EXPECT_EQ(heard.middle, (std::vector{101, -101, 0, 102}));
  EXPECT_EQ(heard.late, (std::vector{101, -101, 0, 102, -102}));
  EXPECT_EQ(other.events<Ping>().size(), 2U);
}

TEST(Schedule, a_system_may_emit_what_it_reads) {
  Schedule schedule;
  schedule.add([](Emit<Ping> ping) { ping({1}); }).add([](Events<Ping> pings, Emit<Ping> echo) {
    for (const Ping& ping : pings) {
      for (int i = 0; ping.number == 1 && i < 100; ++i) echo({ping.number + 1});
    }
  });
  World world;
  for (int tick = 0; tick < 4; ++tick) schedule.run(world).value();
  EXPECT_EQ(world.events<Ping>().size(), 101U);
}

TEST(Schedule, what_a_system_reads_does_not_depend_on_a_snapshot) {
  for (const bool shared : {false, true}) {
    World world;
    spawn_numbered(world, 4);
    const Snapshot snapshot = shared ? world.snapshot() : Snapshot();
    Schedule schedule;
    schedule.add([](Query<const Health> all, Lookup<Health> lookup) {
      all.each([&](Entity entity, const Health& health) {
        if (Health* next = lookup.get({entity.index + 1, 1})) next->points += health.points + 1;
      });
    });
    schedule.run(world).value();
    EXPECT_EQ(healths(world), (std::vector{0, 2, 5, 9}));
  }
}

std::vector<System> busy_systems() {
  return {
      [](Query<Position, const Velocity> movers) {
        movers.parallel_each([](Position& p, const Velocity& v) { p.x = p.x * 0.9F + v.x; });
      },
      [](Query<Velocity, const Health> all) {
        all.each(
            [](Velocity& v, const Health& health) { v.x = v.x / 2 + float(health.points % 5); });
      },
      [](Query<Health, const Position> all, Emit<Ping> ping, Changes changes) {
        all.parallel_each([&](Entity entity, Health& health, const Position& position) {
          health.points += int(position.x) + 1;
          if (health.points % 97 == 0) ping({health.points});
          if (health.points % 101 == 0) changes.despawn(entity);
        });
      },
      [](Events<Ping> pings, Spawner spawner) {
        for (const Ping& ping : pings)
          spawner.spawn(Health{ping.number / 2}, Position{}, Velocity{});
      },
      [](Resource<Random> random, Spawner spawner) {
        const Entity entity = spawner.spawn(Health{random->integer(0, 99)});
        spawner.set(entity, Position{});
      },
      [](Query<const Position> all, Resource<Random> random) { random->state += all.count(); },
  };
}

TEST(Schedule, any_order_of_systems_gives_one_result_on_any_number_of_threads) {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    std::vector<System> systems = busy_systems();
    Random{seed}.shuffle(std::span(systems));
    std::set<std::uint64_t> prints;
    for (const int threads : {0, 1, 2, 4}) {
      Schedule schedule;
      for (const System& system : systems) {
        schedule.add(system);
        // A conflict between neighbours cannot be missed if a chain of them orders everything.
        if (threads == 0)
          schedule.add([](Query<Position, Velocity, Health>, Resource<Random>, Spawner) {});
      }
      World world;
      world.spawn_many<Health, Position, Velocity>(
          5000,
          [](std::size_t i, Health& health, Position&, Velocity&) { health.points = int(i); });
      Workers(std::max(threads, 1)).run([&] {
        for (int tick = 0; tick < 12; ++tick) schedule.run(world).value();
      });
      // Events record their emitter's place, which the padding shifts.
      for (int twice = 0; twice < 2; ++twice) Schedule().run(world).value();
      prints.insert(world.fingerprint());
    }
    EXPECT_EQ(prints.size(), 1U) << "seed " << seed;
  }
}

TEST(Schedule, systems_share_a_cache_until_it_is_dropped) {
  std::vector<std::size_t> sizes;
  const auto grow = [&](Cache<std::vector<int>> cache) {
    sizes.push_back(cache->size()), cache->push_back(0);
  };
  Schedule schedule;
  schedule.add(grow).add(grow);
  World world;
  schedule.run(world).value();
  schedule.drop_caches();
  schedule.run(world).value();
  EXPECT_EQ(sizes, (std::vector<std::size_t>{0, 1, 0, 1}));
}

TEST(Schedule, an_error_stops_the_tick_and_names_the_system) {
  Schedule schedule;
  schedule
      .add({"poison", [](Query<Health>) -> Result<> { return Error{ErrorCode::fault, "spilt"}; }})
      .add([](Query<Health>) { FAIL(); });
  World world;
  EXPECT_EQ(schedule.run(world).error().message, "poison: spilt");
}

TEST(Schedule, an_exception_becomes_an_error_and_leaves_the_world_usable) {
  World world;
  spawn_numbered(world, 3000);
  Schedule schedule;
  schedule.add({"risky", [](Query<Health> all) {
                  all.parallel_each([](Health&) { throw std::runtime_error("oops"); });
                }});
  for (const int threads : {1, 2}) {
    Workers(threads).run(
        [&] { EXPECT_EQ(schedule.run(world).error().message, "risky: it threw: oops"); });
  }
  EXPECT_TRUE(world.edit<Health>({0, 1}, [](Health&) {}));
}

TEST(Schedule, misuse_stops_with_the_fix) {
  World world;
  spawn_numbered(world, 1);
  Schedule schedule;
  EXPECT_STOPS(schedule.add([](World&, Spawner) {}), "Take either World& or the others");
  EXPECT_STOPS(schedule.add([](Service<Label>) {}), "needs the service ecs_test::Label");
  schedule.add([](Query<Health> all, Lookup<const Health> lookup) {
    all.parallel_each([&](Entity entity, Health&) { (void)lookup.get(entity); });
  });
  EXPECT_STOPS((void)schedule.run(world), "a Lookup of a component that the system writes");
}

}  // namespace ecs_test
