#include <algorithm>
#include <limits>

#include "components.hpp"

namespace ecs_test {

struct Stock {
  std::map<std::string, std::variant<int, std::vector<float>>> items;
};

/// Gives the entities that a tick found to have changed.
template <class... Terms>
struct Watcher {
  Watcher() {
    schedule.add({"watch", [this](Query<Terms...> changed) {
                    for (const auto& row : changed) seen.push_back(std::get<0>(row));
                    EXPECT_EQ(changed.count(), seen.size());
                  }});
  }
  std::vector<Entity> tick(World& world) {
    schedule.run(world).value();
    return std::exchange(seen, {});
  }
  Schedule schedule;
  std::vector<Entity> seen;
};

TEST(Changed, is_exact_for_each_entity) {
  World world;
  spawn_numbered(world, 3000);
  const std::vector<Entity> all = world.entities();
  Watcher<Changed<Health>> watcher;
  EXPECT_EQ(watcher.tick(world), all);
  EXPECT_TRUE(watcher.tick(world).empty());
  world.query<Health>().each([](Health& health) { health.points += health.points % 1024 == 7; });
  world.set(all[5], Health{5});
  world.set(all[6], Frozen{});
  world.despawn(all[0]);
  EXPECT_EQ(watcher.tick(world), (std::vector{all[7], all[1031], all[2055]}));
}

TEST(Changed, follows_a_restore) {
  World world;
  const Entity entity = world.spawn(Health{1});
  Watcher<Changed<Health>> watcher;
  watcher.tick(world);
  const Snapshot seen = world.snapshot();
  world.set(entity, Health{2});
  const Snapshot unseen = world.snapshot();
  EXPECT_EQ(watcher.tick(world).size(), 1U);
  world.restore(seen);
  EXPECT_EQ(watcher.tick(world).size(), 0U);
  world.restore(unseen);
  EXPECT_EQ(watcher.tick(world).size(), 1U);
}

TEST(Changed, compares_as_a_fingerprint_does) {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  World world;
  const Entity entity = world.spawn(Position{0, nan}, Stock{{{"a", std::vector{1.0F}}}});
  Watcher<Changed<Position>> positions;
  positions.tick(world);
  world.set(entity, Position{-0.0F, -nan});
  EXPECT_TRUE(positions.tick(world).empty());

  Watcher<Changed<Stock>> stocks;
  stocks.tick(world);
  for (const Stock& stock : {Stock{{{"a", std::vector{2.0F}}}}, Stock{{{"b", std::vector{2.0F}}}},
                             Stock{{{"b", 2}}}, Stock{}}) {
    for (const std::size_t expected : {1U, 0U}) {
      world.set(entity, stock);
      EXPECT_EQ(stocks.tick(world).size(), expected);
    }
  }
}

TEST(Changed, two_terms_must_both_hold) {
  World world;
  const Entity one = world.spawn(Health{}, Position{});
  const Entity both = world.spawn(Health{}, Position{});
  Watcher<Changed<Health>, Changed<Position>> watcher;
  watcher.tick(world);
  world.set(one, Health{1});
  world.entity(both).set(Health{1}, Position{1, 1});
  EXPECT_EQ(watcher.tick(world), std::vector{both});
}

TEST(Changed, leaves_out_the_own_writes_of_a_system_and_works_in_parallel) {
  World world;
  spawn_numbered(world, 3000);
  const std::vector<Entity> all = world.entities();
  Schedule schedule;
  schedule.add([&](Query<Health, Changed<Health>> changed) {
    changed.parallel_each([](Health& health) { health.points += 10'000; });
    EXPECT_EQ(changed.contains(all[1]), changed.count() == all.size());
    EXPECT_EQ(changed.get<Health>(all[2]) != nullptr, !changed.empty());
  });
  Workers(3).run([&] {
    schedule.run(world).value();
    for (std::size_t i = 0; i < all.size(); i += 2) world.set(all[i], Health{1});
    const Snapshot shares_the_pages = world.snapshot();
    schedule.run(world).value();
    schedule.run(world).value();
  });
  for (std::size_t i = 0; i < all.size(); ++i) {
    ASSERT_EQ(world.get<Health>(all[i])->points, 10'000 + (i % 2 == 0 ? 1 : int(i)));
  }
}

}  // namespace ecs_test
