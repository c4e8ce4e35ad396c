#include "components.hpp"

namespace ecs_test {

TEST(World, sets_gets_edits_and_removes) {
  World world;
  const Entity entity = world.spawn(Position{0, 0}, Velocity{1, 2});
  EXPECT_TRUE(world.set(entity, Health{50}));
  EXPECT_TRUE(world.set(entity, Health{60}));
  EXPECT_EQ(world.get<Health>(entity)->points, 60);
  EXPECT_TRUE(world.remove<Health>(entity));
  EXPECT_FALSE(world.remove<Health>(entity));
  EXPECT_FALSE(world.edit<Health>(entity, [](Health&) { FAIL(); }));
  world.edit<Position>(entity, [](Position& position) { position.x += 1; });
  world.query<Position, const Velocity>().each([](Position& p, const Velocity& v) { p.y += v.y; });
  EXPECT_EQ(*world.get<Position>(entity), (Position{1, 2}));
}

TEST(World, a_stale_handle_stays_dead_after_its_slot_is_reused) {
  World world;
  const Entity old = world.spawn(Health{1});
  world.despawn(old);
  EXPECT_FALSE(world.alive({}));
  EXPECT_FALSE(world.set({}, Health{}));
  const Entity heir = world.spawn(Health{2});
  ASSERT_EQ(heir.index, old.index);
  EXPECT_FALSE(world.alive(old));
  EXPECT_EQ(world.get<Health>(old), nullptr);
  EXPECT_FALSE(world.set(old, Health{3}));
  EXPECT_FALSE(world.remove<Health>(old));
  EXPECT_FALSE(world.despawn(old));
  EXPECT_FALSE(world.alive({99, 1}));
  EXPECT_EQ(healths(world), std::vector{2});
}

TEST(World, a_slot_that_has_run_out_of_generations_is_retired) {
  World world;
  std::set<Entity> handles;
  for (int i = 0; i < 70'000; ++i) ASSERT_TRUE(world.despawn(*handles.insert(world.spawn()).first));
  EXPECT_EQ(handles.size(), 70'000U);
  const Entity last = world.spawn();
  EXPECT_TRUE(std::ranges::none_of(handles, [&](Entity old) { return world.alive(old); }));
  EXPECT_FALSE(world.alive({last.index, last.generation + 65'536}));
}

TEST(World, an_entity_with_no_components_is_alive) {
  World world;
  const Entity entity = world.spawn(Frozen{});
  world.remove<Frozen>(entity);
  world.spawn();
  EXPECT_TRUE(world.alive(entity));
  EXPECT_EQ(world.query<>().count(), 2U);
}

TEST(World, a_component_can_be_set_from_a_neighbour_that_the_move_displaces) {
  World world;
  const Entity source = world.spawn(Health{}, Label{std::string(40, 'x')});
  const Entity target = world.spawn(Health{});
  world.set(target, *world.get<Label>(source));
  EXPECT_EQ(world.get<Label>(target)->text, std::string(40, 'x'));
}

struct alignas(64) Line {
  int value = 0;
};
struct alignas(256) Block {
  int value = 0;
};

template <class Aligned>
void expect_aligned() {
  World world;
  for (int i = 0; i < 1100; ++i) world.spawn(Health{i}, Aligned{i});
  const Snapshot snapshot = world.snapshot();
  world.query<const Health>().each([&](Entity entity, const Health& health) {
    if (health.points % 3 == 0) world.set(entity, Frozen{});
    world.set(entity, Aligned{-health.points});
  });
  world.query<const Health, Aligned>().each([](const Health& health, Aligned& aligned) {
    ASSERT_EQ(reinterpret_cast<std::uintptr_t>(&aligned) % alignof(Aligned), 0U);
    ASSERT_EQ(aligned.value, -health.points);
  });
  world.set_resource(Aligned{});
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(world.resource<Aligned>()) % alignof(Aligned), 0U);
}

TEST(World, over_aligned_components_stay_aligned) {
  expect_aligned<Line>();
  expect_aligned<Block>();
}

TEST(World, spawning_in_bulk_equals_spawning_one_by_one) {
  std::array<World, 2> worlds;
  for (World& world : worlds) {
    for (int i = 0; i < 10; ++i) world.spawn(Health{i}, Frozen{}, Label{"old"});
    for (std::uint32_t index : {7, 2, 4}) world.despawn({index, 1});
  }
  for (int i = 0; i < 2500; ++i) worlds[0].spawn(Label{std::to_string(i)}, Health{}, Frozen{});
  worlds[1].spawn_many<Health, Frozen, Label>(
      2500, [&](std::size_t i, Entity entity, Health&, Frozen&, Label& label) {
        label.text = std::to_string(i);
        EXPECT_EQ(*worlds[0].get<Label>(entity), label);
      });
  for (int i = 0; i < 3; ++i) worlds[0].spawn(Position{1, 2});
  worlds[1].spawn_many(3, Position{1, 2});
  EXPECT_EQ(worlds[1].size(), 2510U);
  EXPECT_EQ(worlds[0].fingerprint(), worlds[1].fingerprint());
}

TEST(World, resources_come_and_go) {
  World world;
  const std::uint64_t empty = world.fingerprint();
  EXPECT_EQ(world.resource<Health>(), nullptr);
  world.edit_resource<Health>([](Health& health) { health.points -= 1; });
  EXPECT_EQ(world.resource<Health>()->points, 99);
  EXPECT_NE(world.fingerprint(), empty);
  world.remove_resource<Health>();
  EXPECT_EQ(world.resource<Health>(), nullptr);
  EXPECT_EQ(world.fingerprint(), empty);
}

namespace elsewhere {
struct Health {
  float share = 1;
};
}  // namespace elsewhere

TEST(World, two_types_of_one_stored_name_stop_with_both) {
  World world;
  world.spawn(Health{});
  world.set_resource(Health{});
  const char* message = "ecs_test::Health and ecs_test::elsewhere::Health would both be stored as";
  EXPECT_STOPS(world.spawn(elsewhere::Health{}), message);
  EXPECT_STOPS(world.set_resource(elsewhere::Health{}), message);
  EXPECT_STOPS((void)world.query<elsewhere::Health>().count(), message);
}

}  // namespace ecs_test
