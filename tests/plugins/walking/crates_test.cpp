#include <gtest/gtest.h>

#include "yard.hpp"

namespace crates_test {
using namespace orrery;
using namespace yard;

/// A walker with a Collider at x = 2, in a room with edges that stop.
struct Store : Yard {
  explicit Store(Vec3 pull = {0, -g, 0}, float width = 10)
      : Yard({}, {2, 0}, {.size = {width, 10}, .edges = Edges::stop}, pull) {
    world().set(hero, Position{2, size.y / 2});
    world().set(hero, Collider{});
  }
  Entity crate(float x, float mass = 1) {
    return world().spawn(Position{x, 0.5F}, Box{}, Collider{mass}, Weight{});
  }
  Vec2 at(Entity entity) { return world().get<Position>(entity)->xy(); }
};

TEST(Crates, against_a_wall_they_stop_the_walker) {
  enum class Wall { edge, tiles, collider };
  for (const Vec3 pull : {Vec3{0, -g, 0}, Vec3{0, 0, -g}}) {
    for (const Wall wall : {Wall::edge, Wall::tiles, Wall::collider}) {
      for (const auto& [count, mass] : {std::pair{1, 1.0F}, {1, 5}, {3, 1}, {3, 0.1F}}) {
        SCOPED_TRACE(::testing::Message()
                     << pull.z << " " << static_cast<int>(wall) << " " << count << " " << mass);
        Store store(pull, wall == Wall::edge ? 10 : 20);
        if (wall == Wall::tiles) store.world().set_resource(SolidTiles::from_rows({"          #"}));
        if (wall == Wall::collider)
          store.world().spawn(Position{10.1F, 2}, Box{{0.2F, 4}}, Collider{});
        const Entity first = store.crate(4, mass);
        for (int i = 1; i < count; ++i) store.crate(4 + 1.3F * static_cast<float>(i), mass);
        for (int tick = 0; tick < 180; ++tick) {
          store.run(1, right);
          ASSERT_LT(store.box().max.x, store.at(first).x - 0.5F + 0.005F) << tick;
          ASSERT_NEAR(store.at(first).y, 0.5F, 0.002F) << tick;
          ASSERT_TRUE(store.world().events<Crushed>().empty());
        }
        EXPECT_NEAR(store.box().max.x, 10 - count, 0.01F);
        EXPECT_NEAR(store.get<Velocity>().x, 0, 0.01F);
      }
    }
  }
}

TEST(Crates, a_heavy_one_gains_speed_by_the_walkers_force_over_its_mass) {
  Store store({0, -g, 0}, 100);
  const Entity crate = store.crate(2 + size.x / 2 + 0.5F, 99);
  store.run(120, right);
  const float speed = Walker{}.ground_acceleration * 1 / (1 + 99) * 2;
  EXPECT_NEAR(store.world().get<Velocity>(crate)->x, speed, speed / 50);
}

TEST(Crates, a_huge_one_stays_even_behind_a_light_one) {
  for (int trial = 0; trial < 40; ++trial) {
    Store store;
    const bool behind = trial % 2 == 1;
    const float x = 6 + 0.0073F * static_cast<float>(trial);
    if (behind) store.crate(3.5F);
    const Entity huge = store.crate(x, 1e6F);
    store.run(180, right);
    EXPECT_NEAR(store.at(huge).x, x, 0.01F) << trial;
    EXPECT_NEAR(store.box().max.x, x - (behind ? 1.5F : 0.5F), 0.01F) << trial;
  }
}

TEST(Crates, a_sliding_one_carries_its_rider) {
  Store store;
  const Entity crate = store.crate(5);
  store.world().set(store.hero, Position{5, 2});
  store.run(30);
  store.world().set(crate, Velocity{2, 0});
  store.run(60);
  EXPECT_NEAR(store.feet().x, 7, 0.01F);
  EXPECT_NEAR(store.feet().y, 1, 0.002F);
}

}  // namespace crates_test
