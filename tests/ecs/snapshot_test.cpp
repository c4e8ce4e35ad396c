#include <thread>

#include <orrery/core/hash.hpp>

#include "components.hpp"

namespace ecs_test {

TEST(Snapshot, brings_back_values_handles_and_the_handles_to_come) {
  World world;
  const Entity kept = world.spawn(Health{1}, Label{"before"});
  world.despawn(world.spawn());
  const Snapshot before = world.snapshot();
  const Entity next = world.spawn(Health{2});
  world.set(kept, Label{"after"});
  world.despawn(kept);
  world.set_resource(Health{});
  world.restore(before);
  EXPECT_EQ(world.get<Label>(kept)->text, "before");
  EXPECT_FALSE(world.alive(next));
  EXPECT_EQ(world.resource<Health>(), nullptr);
  EXPECT_EQ(world.spawn(Position{}), next);
}

TEST(Snapshot, shares_every_page_that_was_not_written) {
  World world;
  world.spawn_many(100'000, Position{}, Velocity{});
  const Snapshot first = world.snapshot();
  EXPECT_GT(first.bytes_beyond(), 100'000U * 24);
  EXPECT_LT(first.bytes_beyond(), 100'000U * (16 + 24));  // at most 24 beyond the components

  world.query<const Position>().each([](const Position&) {});
  EXPECT_LT(world.snapshot().bytes_beyond(first), 1000U);
  world.set({50'000, 1}, Position{1, 1});
  const Snapshot second = world.snapshot();
  EXPECT_GT(second.bytes_beyond(first), 1024 * sizeof(Position));
  EXPECT_LT(second.bytes_beyond(first), 2 * 1024 * sizeof(Position));
  const World old(first);
  EXPECT_EQ(old.get<Position>({0, 1}), world.get<Position>({0, 1}));
  EXPECT_EQ(*old.get<Position>({50'000, 1}), Position{});
}

TEST(Snapshot, of_a_small_world_is_small_and_counts_what_is_on_the_heap) {
  World world;
  const Entity entity = world.spawn(Position{}, Label{});
  EXPECT_LT(world.snapshot().bytes_beyond(), 1000U);
  world.set(entity, Label{std::string(50'000, 'x')});
  EXPECT_GT(world.snapshot().bytes_beyond(), 50'000U);
}

TEST(Snapshot, outlives_its_world_and_serves_other_threads_while_that_goes_on) {
  auto world = std::make_unique<World>();
  spawn_numbered(*world, 5000);
  const std::vector<int> expected = healths(*world);
  const Snapshot snapshot = world->snapshot();
  std::jthread reader([&] {
    for (int i = 0; i < 50; ++i) EXPECT_EQ(healths(World(snapshot)), expected);
  });
  for (int i = 0; i < 50; ++i) {
    world->restore(snapshot);
    world->query<Health>().each([](Health& health) { health.points = -1; });
  }
  world.reset();
  EXPECT_EQ(healths(World(snapshot)), expected);
}

TEST(Snapshot, a_table_from_a_discarded_future_changes_no_order) {
  std::array<World, 2> worlds;
  const Snapshot start = worlds[0].snapshot();
  worlds[0].spawn(Health{}, Velocity{});
  worlds[0].restore(start);
  for (World& world : worlds) {
    world.spawn(Health{1}, Position{});
    world.spawn(Health{2}, Velocity{});
    world.spawn(Health{3}, Frozen{});
    EXPECT_EQ(healths(world), (std::vector{3, 1, 2}));  // Frozen, then Health with P, then with V
  }
  EXPECT_EQ(worlds[0].fingerprint(), worlds[1].fingerprint());
}

TEST(Fingerprint, tells_apart_values_names_row_order_and_free_slots) {
  const std::vector<void (*)(World&)> changes{
      [](World&) {},
      [](World& world) { world.set({1, 1}, Position{0, 1e-30F}); },
      [](World& world) { world.set({1, 1}, Frozen{}); },
      [](World& world) { world.set({0, 1}, Frozen{}), world.remove<Frozen>({0, 1}); },
      [](World& world) { world.despawn(world.spawn()); },
      [](World& world) { world.spawn(Position{}); },
      [](World& world) { world.spawn(Velocity{}); },
      [](World& world) { world.set_resource(Position{}); },
      [](World& world) { world.set_resource(Velocity{}); },
      [](World& world) { world.emit(Position{}); },
  };
  std::set<std::uint64_t> prints;
  for (const auto change : changes) {
    World world;
    world.spawn_many(2, Position{});
    (void)world.fingerprint();
    change(world);
    prints.insert(world.fingerprint());
  }
  EXPECT_EQ(prints.size(), changes.size());
}

TEST(Fingerprint, is_the_documented_hash) {
  using namespace std::string_view_literals;
  World world;
  world.spawn(Health{7});
  const std::array<std::uint64_t, 10> words{1,
                                            1,
                                            0,  // version, slots, free slots
                                            hash_text("Health\0"sv),
                                            1,
                                            hash_text("\0\0\0\0\1\0\0\0"sv),
                                            hash_text("\7\0\0\0"sv),
                                            0,
                                            0,
                                            0};  // no resources and no events
  EXPECT_EQ(world.fingerprint(), hash_bytes(std::as_bytes(std::span(words))));
}

}  // namespace ecs_test
