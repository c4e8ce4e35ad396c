#include <algorithm>
#include <numeric>
#include <ranges>

#include "components.hpp"

namespace ecs_test {

static_assert(std::ranges::forward_range<Query<Health, Optional<const Label>>>);
static_assert(std::ranges::common_range<Query<>>);

TEST(Exact, matches_those_components_and_no_others) {
  World world;
  const Entity plain = world.spawn(Position{}, Health{});
  const Entity labelled = world.spawn(Position{}, Health{}, Label{});
  world.spawn(Position{}, Health{}, Frozen{});
  const Entity bare = world.spawn();
  const auto exact = world.query<const Position, With<Health>, NothingElse>();
  EXPECT_EQ(exact.count(), 1U);
  EXPECT_TRUE(exact.contains(plain));
  EXPECT_EQ((world.query<Position, Health, Optional<Label>, NothingElse>().count()), 2U);
  EXPECT_EQ(std::get<Entity>(*world.query<NothingElse>().begin()), bare);
  world.remove<Label>(labelled);
  EXPECT_EQ(exact.count(), 2U);
}

TEST(Collection, spawns_exactly_its_required_components) {
  World world;
  const auto query =
      world.query<Health, const Position, With<Frozen>, Optional<Label>, Without<Velocity>>();
  const Entity entity = query.spawn(Position{3, 4});
  EXPECT_EQ(world.components_of(entity).size(), 3U);
  EXPECT_TRUE(world.has<Frozen>(entity));
  const auto [same, health, position, label] = query.get(entity).value();
  EXPECT_EQ(same, entity);
  EXPECT_EQ(health, Health{100});
  EXPECT_EQ(position, (Position{3, 4}));
  EXPECT_EQ(label, nullptr);
}

TEST(Collection, reports_a_miss_and_changes_nothing) {
  World world;
  const auto query = world.query<Health, const Position>();
  const Entity other = world.spawn(Health{1});
  const Entity dead = query.spawn();
  EXPECT_TRUE(query.despawn(dead));
  const std::uint64_t before = world.fingerprint();
  for (const Entity entity : {other, dead, Entity{}}) {
    EXPECT_FALSE(query.get(entity));
    EXPECT_EQ(query.get<Health>(entity), nullptr);
    EXPECT_FALSE(query.remove(entity));
    EXPECT_FALSE(query.despawn(entity));
  }
  EXPECT_FALSE(query.set(dead, Health{}));
  EXPECT_EQ(world.fingerprint(), before);
}

TEST(Collection, set_adds_what_is_absent_and_remove_takes_only_its_own) {
  World world;
  const auto query = world.query<Health, const Position>();
  const Entity entity = world.spawn(Health{1}, Frozen{});
  EXPECT_TRUE(query.set(entity, Position{1, 2}, Health{5}));
  const World before(world.snapshot());
  query.get<Health>(entity)->points += 1;
  EXPECT_EQ(healths(world), std::vector{6});
  EXPECT_EQ(healths(before), std::vector{5});
  EXPECT_TRUE(query.remove<Position>(entity));
  EXPECT_EQ(world.components_of(entity).size(), 2U);
  query.set(entity, Position{});
  EXPECT_TRUE(query.remove(entity));
  EXPECT_EQ(world.components_of(entity).size(), 1U);
}

TEST(Collection, changes_from_a_system_wait_for_the_end_of_the_phase) {
  World world;
  const Entity old = world.spawn(Health{1});
  Schedule schedule;
  schedule.add([&](ExactQuery<Health> all, Spawner) {
    EXPECT_TRUE(all.set(all.spawn(Health{2}), Health{3}));
    EXPECT_TRUE(all.despawn(old));
    EXPECT_EQ(all.get<Health>(old)->points, 1);
  });
  schedule.run(world).value();
  EXPECT_EQ(healths(world), std::vector{3});
  schedule.add({"breed", [](Query<Position> all) { all.spawn(); }}, Phase::pre_update);
  EXPECT_STOPS(schedule.run(world).value(), "breed spawns through a query. Give it a Spawner");
  EXPECT_STOPS(std::as_const(world).query<const Health>().spawn(), "const World");
}

TEST(Collection, is_a_range_over_several_pages_and_tables) {
  World world;
  const auto query = world.query<Health>();
  EXPECT_EQ(query.begin(), query.end());
  spawn_numbered(world, 2500);
  const Entity last = world.spawn(Health{2500}, Frozen{});
  const World before(world.snapshot());
  for (auto [entity, health] : query) health.points *= 2;

  const auto points = [](const auto& row) { return std::get<1>(row).points; };
  EXPECT_EQ(std::ranges::distance(query), 2501);
  EXPECT_EQ(std::get<0>(*std::ranges::max_element(query, {}, points)), last);
  EXPECT_EQ(std::ranges::count_if(query, [](int p) { return p % 4 == 0; }, points), 1251);
  EXPECT_EQ(points(*std::ranges::find(world.query<const Health>(), 2048, points)), 2048);
  int sum = 0;
  for (const int each : query | std::views::transform(points)) sum += each;
  EXPECT_EQ(sum, 2500 * 2501);
  const std::vector<int> old = healths(before);
  EXPECT_EQ(std::accumulate(old.begin(), old.end(), 0), 2500 * 2501 / 2);
}

TEST(Collection, changes_inside_a_range_for_wait_until_it_ends) {
  World world;
  spawn_numbered(world, 5);
  int visits = 0;
  for (auto [entity, health] : world.query<const Health>()) {
    ++visits;
    world.entity(entity).despawn();
    world.query<Health>().spawn(Health{health.points + 10});
    if (health.points == 3) break;
  }
  EXPECT_EQ(visits, 4);
  std::vector<int> left = healths(world);
  std::ranges::sort(left);
  EXPECT_EQ(left, (std::vector{4, 10, 11, 12, 13}));
}

TEST(Collection, iterators_may_end_in_any_order) {
  World world;
  const Entity entity = world.spawn(Health{}, Position{});
  auto first = world.query<const Health>().begin();
  auto second = world.query<Position>().begin();
  world.despawn(entity);
  first = {};
  EXPECT_TRUE(world.edit<Health>(entity, [](Health&) {}));
  ++second;
  EXPECT_FALSE(world.alive(entity));
}

TEST(Chain, applies_in_order_at_once_or_deferred) {
  World world;
  const Entity now = world.create(Health{1}).set(Frozen{}, Health{2}).remove<Frozen, Label>();
  EXPECT_EQ(world.components_of(now).size(), 1U);
  Schedule schedule;
  schedule.add([](Spawner spawner) {
    spawner.create(Frozen{}).set(Health{3}).remove<Frozen>().name("late");
  });
  schedule.run(world).value();
  EXPECT_EQ(healths(world), (std::vector{2, 3}));
  EXPECT_FALSE(world.has<Frozen>(world.named("late")));
}

}  // namespace ecs_test
