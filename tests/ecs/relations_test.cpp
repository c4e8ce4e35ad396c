#include "components.hpp"

namespace ecs_test {

using Entities = std::vector<Entity>;

TEST(Family, despawning_a_parent_takes_its_descendants_only) {
  World world;
  const Entity root = world.spawn(Health{0});
  const Entity middle = world.spawn(Health{1}, Parent{root});
  const Entity sibling = world.create(Health{2}).child_of(root);
  world.spawn_many(2000, Parent{middle});
  const Entity freed = world.create(Health{3}).child_of(middle).remove<Parent>();
  EXPECT_EQ(world.children(root), (Entities{middle, sibling}));
  EXPECT_EQ(world.parent(middle), root);
  const Snapshot before = world.snapshot();
  world.despawn(middle);
  EXPECT_EQ(world.entities(), (Entities{root, sibling, freed}));
  world.restore(before);
  EXPECT_EQ(world.children(middle).size(), 2000U);
  world.despawn(root);
  EXPECT_EQ(world.entities(), Entities{freed});
}

TEST(Family, cycles_and_dead_parents_are_refused) {
  World world;
  const Entity a = world.spawn();
  const Entity b = world.spawn(Parent{a});
  const Entity c = world.spawn(Parent{b});
  const Entity dead = world.spawn();
  world.despawn(dead);
  for (const Entity parent : {a, b, c, dead}) EXPECT_FALSE(world.set(a, Parent{parent}));
  EXPECT_FALSE(world.parent(a));
  EXPECT_TRUE(world.set(c, Parent{a}));
  EXPECT_TRUE(world.set(b, Parent{c}));
  EXPECT_FALSE(world.alive(world.spawn(Parent{dead})));
  world.spawn_many<Parent>(1, [](std::size_t, Entity own, Parent& parent) { parent = {own}; });
  for (const Entity entity : world.entities()) EXPECT_NE(world.parent(entity), entity);
}

TEST(Family, a_cycle_from_a_damaged_save_does_not_hang) {
  World world;
  const Entity a = world.spawn(Parent{});
  const Entity b = world.spawn(Parent{a});
  const Entity other = world.spawn();
  world.spawn(Parent{other});
  *world.storage().write<Parent>(a) = {b};
  World loaded(world.snapshot());
  EXPECT_FALSE(loaded.set(other, Parent{a}));
  loaded.despawn(a);
  EXPECT_EQ(loaded.size(), 2U);
}

TEST(Family, a_deep_chain_does_not_overflow_the_stack) {
  World world;
  const Entity root = world.spawn();
  Entity last = root;
  for (int i = 0; i < 200'000; ++i) last = world.create().child_of(last);
  EXPECT_FALSE(world.set(root, Parent{last}));
  world.despawn(root);
  EXPECT_EQ(world.size(), 0U);
}

TEST(Directory, finds_by_name_and_group_as_they_change) {
  World world;
  const Entity gate = world.create().name("gate").join("doors").join("iron").join("doors");
  const Entity hatch = world.spawn(Named{"hatch"}, Groups{{"doors"}});
  EXPECT_EQ(world.named("gate"), gate);
  EXPECT_FALSE(world.named("doors"));
  EXPECT_EQ(world.group("doors"), (Entities{gate, hatch}));
  const Snapshot before = world.snapshot();

  world.entity(gate).leave("doors").leave("iron").name("hatch");
  EXPECT_FALSE(world.has<Groups>(gate));
  EXPECT_FALSE(world.named("gate"));
  EXPECT_EQ(world.named("hatch"), gate);
  world.despawn(gate);
  EXPECT_EQ(world.named("hatch"), hatch);

  world.restore(before);
  Schedule schedule;
  schedule.add([](Directory directory, Changes changes) {
    for (const Entity door : directory.group("doors")) {
      changes.entity(door).child_of(directory.named("gate"));
    }
  });
  schedule.run(world).value();
  EXPECT_EQ(world.children(gate), Entities{hatch});
}

TEST(Relations, a_child_of_the_dead_goes_too_and_a_literal_name_keeps_its_text) {
  World world;
  const Entity parent = world.create().name("only named here").join("only joined here");
  EXPECT_EQ(world.get<Named>(parent)->name.text(), "only named here");
  EXPECT_EQ(world.get<Groups>(parent)->names.at(0).text(), "only joined here");
  world.despawn(parent);
  EXPECT_FALSE(world.alive(world.create().child_of(parent)));
  EXPECT_TRUE(world.alive(world.create().child_of({})));
}

}  // namespace ecs_test
