#include <cmath>

#include "components.hpp"

namespace ecs_test {

TEST(Query, filters_by_with_without_and_optional) {
  World world;
  world.spawn(Health{1});
  world.spawn(Health{2}, Frozen{});
  const Entity placed = world.spawn(Health{3}, Position{30, 0});
  world.spawn(Health{4}, Position{40, 0}, Frozen{});
  world.spawn(Position{});
  const auto sum = [](auto query) {
    int total = 0;
    query.each([&](const Health& health) { total += health.points; });
    return total;
  };
  EXPECT_EQ(sum(world.query<With<Frozen>, const Health>()), 2 + 4);
  EXPECT_EQ(sum(world.query<const Health, Without<Frozen>, With<Position>>()), 3);
  EXPECT_TRUE((world.query<With<Position>, Without<Frozen>>().contains(placed)));
  EXPECT_FALSE(world.query<With<Frozen>>().contains(placed));

  std::map<int, int> seen;
  world.query<Optional<Position>, const Health, Optional<const Frozen>>().each(
      [&](Position* position, const Health& health, const Frozen* frozen) {
        seen[health.points] = (position != nullptr ? int(position->x) : 0) + (frozen != nullptr);
      });
  EXPECT_EQ(seen, (std::map<int, int>{{1, 0}, {2, 1}, {3, 30}, {4, 41}}));
}

TEST(Query, a_kept_query_sees_later_tables_and_restores) {
  World world;
  const auto query = world.query<const Health>();
  const Snapshot empty = world.snapshot();
  EXPECT_TRUE(query.empty());
  world.spawn(Health{}, Position{});
  EXPECT_EQ(query.count(), 1U);
  world.restore(empty);
  EXPECT_TRUE(query.empty());
}

TEST(Query, batches_cover_the_entities_in_order) {
  World world;
  spawn_numbered(world, 2500);
  world.spawn(Health{2500}, Position{});
  std::vector<std::size_t> sizes;
  world.query<const Health, Optional<Position>>().each_batch(
      [&](const Batch& batch, std::span<const Health> health, std::span<Position> positions) {
        EXPECT_EQ(batch.index, sizes.size());
        EXPECT_EQ(health[0].points, int(batch.first));
        EXPECT_EQ(world.get<Health>(batch.entities.back()), &health.back());
        EXPECT_EQ(positions.size(), batch.index == 3 ? 1U : 0U);
        sizes.push_back(batch.size());
      });
  EXPECT_EQ(sizes, (std::vector<std::size_t>{1024, 1024, 452, 1}));
}

TEST(Query, a_loop_may_despawn_an_entity_that_it_has_not_reached) {
  World world;
  spawn_numbered(world, 4);
  std::vector<int> visited;
  world.query<Health>().each([&](Health& health) {
    visited.push_back(health.points);
    if (health.points == 0) world.despawn({2, 1});
    if (health.points == 2) world.despawn({2, 1});
  });
  EXPECT_EQ(visited, (std::vector{0, 1, 2, 3}));
  EXPECT_EQ(healths(world), (std::vector{0, 1, 3}));
}

TEST(Query, changes_in_nested_loops_wait_for_the_outermost_and_keep_their_order) {
  World world;
  spawn_numbered(world, 3);
  world.despawn({1, 1});
  std::vector<Entity> born;
  world.query<const Health>().each([&](const Health&) {
    world.query<const Health>().each([&](const Health& health) {
      born.push_back(world.spawn(Health{health.points + 10}));
      world.set(born.back(), Frozen{});
      world.remove<Frozen>(born.back());
      world.set(born.back(), Label{"new"});
    });
    EXPECT_EQ(world.size(), 2U);
  });
  EXPECT_EQ(born, (std::vector<Entity>{{1, 2}, {3, 1}, {4, 1}, {5, 1}}));
  EXPECT_EQ((world.query<const Label, Without<Frozen>>().count()), 4U);
  EXPECT_EQ(world.spawn(), (Entity{6, 1}));
}

TEST(Query, a_loop_over_a_const_view_holds_changes_back_too) {
  World world;
  spawn_numbered(world, 3000);
  world.despawn({5, 1});
  int visited = 0;
  std::as_const(world).query<const Health>().each([&](Entity entity, const Health&) {
    visited += world.despawn(entity);
    EXPECT_TRUE(world.set(world.spawn(), Frozen{}));
    EXPECT_FALSE(world.set({5, 1}, Frozen{}));
  });
  EXPECT_EQ(visited, 2999);
  EXPECT_EQ(world.size(), 2999U);
  EXPECT_EQ(world.query<With<Frozen>>().count(), 2999U);
}

TEST(Query, an_edit_may_despawn_the_entity_that_it_is_editing) {
  World world;
  const Entity entity = world.spawn(Label{"long enough to be on the heap"});
  world.edit<Label>(entity, [&](Label& label) {
    world.despawn(entity);
    label.text += "!";
  });
  EXPECT_FALSE(world.alive(entity));
}

TEST(Query, a_parallel_sum_of_floats_is_the_same_on_any_number_of_threads) {
  World world;
  world.spawn_many<Position>(20000, [](std::size_t i, Position& p) { p.x = 1 / float(i + 1); });
  std::vector<float> sums;
  for (const int threads : {1, 2, 4}) {
    Workers(threads).run([&] {
      sums.push_back(world.query<const Position>().parallel_reduce(
          0.0F, [](float& sum, const Position& position) { sum += position.x; }, std::plus()));
    });
  }
  EXPECT_NEAR(sums[0], std::log(20000) + 0.5772157, 1e-3);  // the harmonic series
  EXPECT_EQ(sums, std::vector(3, sums[0]));
}

TEST(Query, changes_from_a_parallel_loop_apply_in_the_order_of_rows) {
  std::array<World, 2> worlds;
  for (World& world : worlds) spawn_numbered(world, 9000);
  const auto cull = [](World& world) {
    return [&world](Entity entity, Health& health) {
      if (++health.points % 7 == 0) world.despawn(entity);
    };
  };
  worlds[0].query<Health>().each(cull(worlds[0]));
  const Snapshot shared = worlds[1].snapshot();
  Workers(4).run([&] { worlds[1].query<Health>().parallel_each(cull(worlds[1])); });
  EXPECT_EQ(worlds[1].size(), 9000U - 9000 / 7);
  EXPECT_EQ(worlds[1].fingerprint(), worlds[0].fingerprint());
}

TEST(Query, its_revision_changes_only_with_what_it_reads) {
  World world;
  const Entity entity = world.spawn(Position{}, Health{});
  const auto query = world.query<const Position>();
  Revision last = query.revision();
  const auto changed = [&] { return std::exchange(last, query.revision()) != query.revision(); };
  world.set(entity, Health{1});
  const Snapshot snapshot = world.snapshot();
  query.each([](const Position&) {});
  EXPECT_FALSE(changed());
  for (int twice = 0; twice < 2; ++twice) {
    world.set(entity, Position{1, 1});
    EXPECT_TRUE(changed());
    world.query<Position>().each([](Position&) {});
    EXPECT_TRUE(changed());
  }
  world.despawn(entity);
  EXPECT_TRUE(changed());
  world.restore(snapshot);
  EXPECT_TRUE(changed());
}

TEST(Query, what_would_depend_on_threads_or_snapshots_stops_with_the_fix) {
  World world;
  spawn_numbered(world, 2);
  const auto query = world.query<const Health>();
  EXPECT_STOPS(query.parallel_each([&](const Health&) { world.spawn(); }),
               "spawning inside a parallel loop .* Use `each`");
  EXPECT_STOPS(query.each([&](Entity e, const Health&) { world.edit<Health>(e, [](Health&) {}); }),
               "Ask for Health without const");
  EXPECT_STOPS(query.each([&](const Health&) { (void)world.snapshot(); }), "inside a loop");
}

}  // namespace ecs_test
