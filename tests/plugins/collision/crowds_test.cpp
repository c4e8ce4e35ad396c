// Many boxes at once: against brute force, for determinism, and with absurd values.
#include <frame/allocations.hpp>
#include <orrery/core/jobs.hpp>
#include <orrery/core/simd.hpp>
#include <set>

#include "arena.hpp"

namespace collision_tests {
namespace {

/// Elastic boxes that start apart and cover up to a fifth of a square.
struct Gas : Arena {
  Gas(int columns, Edges edges, std::uint64_t seed = 1, float fastest = 20)
      : Arena({.size = Vec2{2, 2} * static_cast<float>(columns), .edges = edges}) {
    Random random{seed};
    for (int i = 0; i < columns * columns; ++i) {
      const Vec2 at =
          to_vec2({i % columns, i / columns}) * 2 + random.within({{0.6F, 0.6F}, {1.4F, 1.4F}});
      const Vec2 speed = random.in_disc(fastest);
      const Vec2 size = random.within({{0.5F, 0.5F}, {1.1F, 1.1F}});
      boxes.push_back(mover(at, speed, {random.between(1, 4), 1}, Box{size}));
    }
  }

  /// Energy, and momentum along X.
  [[nodiscard]] std::array<double, 2> totals() const {
    std::array<double, 2> sums{};
    world.query<const Velocity, const Collider>().each([&](Velocity each, Collider collider) {
      sums[0] += collider.mass * dot(each.xy(), each.xy()) / 2;
      sums[1] += collider.mass * each.x;
    });
    return sums;
  }

  std::vector<Entity> boxes;
};

using Pairs = std::set<std::pair<Entity, Entity>>;

/// The pairs that come within `margin` of each other if all fly straight for a tick. The larger of
/// the two gaps is convex in time, so a ternary search finds its least.
Pairs pairs_within(const Gas& gas, double margin) {
  const Space space = *gas.world.resource<Space>();
  std::vector<std::tuple<Entity, Vec2, Vec2, Vec2>> all;
  all.reserve(gas.boxes.size());
  for (const Entity box : gas.boxes) {
    all.emplace_back(box, gas.at(box), gas.speed(box) * dt, gas.world.get<Box>(box)->half());
  }
  Pairs found;
  for (const auto& [a, at_a, way_a, half_a] : all) {
    for (const auto& [b, at_b, way_b, half_b] : all) {
      if (!(a < b)) continue;
      const Vec2 offset = space.offset(at_a, at_b);
      const Vec2 way = way_b - way_a;
      const Vec2 reach = half_a + half_b;
      const auto gap = [&](double time) {
        return std::max(std::abs(offset.x + way.x * time) - reach.x,
                        std::abs(offset.y + way.y * time) - reach.y);
      };
      if (gap(0) > length(way) + 1) continue;
      double low = 0;
      double high = 1;
      while (high - low > 1e-6) {
        const double third = (high - low) / 3;
        if (gap(low + third) < gap(high - third)) {
          high -= third;
        } else {
          low += third;
        }
      }
      if (gap(low) < margin) found.emplace(a, b);
    }
  }
  return found;
}

TEST(Crowd, contacts_agree_with_brute_force) {
  std::size_t checked = 0;
  for (const Edges edges : {Edges::wrap, Edges::open}) {
    Gas gas(14, edges, 2, edges == Edges::wrap ? 20 : 60);
    Pairs before;
    for (int tick = 0; tick < 100; ++tick) {
      const Pairs surely = pairs_within(gas, -0.003);
      const Pairs perhaps = pairs_within(gas, 0.003);
      std::multiset<Entity> involved;
      for (const auto& [a, b] : perhaps) involved.insert({a, b});
      gas.run();

      std::vector<std::pair<Entity, Entity>> listed;
      std::multiset<Entity> reported;
      for (const Contact& contact : gas.contacts()) {
        listed.emplace_back(contact.a, contact.b);
        reported.insert({contact.a, contact.b});
      }
      const Pairs now(listed.begin(), listed.end());
      ASSERT_TRUE(std::ranges::equal(listed, now)) << "not in order, or repeated";
      // A straight flight is the truth for boxes that nothing else deflects.
      for (const auto& [a, b] : surely) {
        const std::size_t others = reported.count(a) + reported.count(b);
        if (involved.count(a) + involved.count(b) == 2 && others == 0 && !now.contains({a, b})) {
          ASSERT_TRUE(before.contains({a, b})) << "missed at tick " << tick;  // parting already
        }
        checked += now.contains({a, b}) ? 1 : 0;
      }
      for (const auto& [a, b] : now) {
        ASSERT_TRUE(perhaps.contains({a, b}) || reported.count(a) + reported.count(b) > 2)
            << "invented at tick " << tick;
      }

      for (const ContactEnded& ended : gas.world.events<ContactEnded>()) {
        ASSERT_EQ(before.erase({ended.a, ended.b}), 1U);
      }
      for (const ContactBegan& began : gas.world.events<ContactBegan>()) {
        ASSERT_TRUE(before.emplace(began.contact.a, began.contact.b).second);
      }
      ASSERT_TRUE(before == now);
    }
  }
  EXPECT_GT(checked, 1500U);
}

TEST(Crowd, sensors_agree_with_brute_force) {
  Gas gas(14, Edges::wrap, 3, 200);
  for (const Entity box : gas.boxes) {
    gas.world.remove<Collider>(box);
    gas.world.set(box, Sensor{});
  }
  for (int tick = 0; tick < 20; ++tick) {
    const Pairs surely = pairs_within(gas, -0.003);
    const Pairs perhaps = pairs_within(gas, 0);
    gas.run();
    Pairs found;
    for (const Overlap& overlap : gas.overlaps()) {
      found.insert(std::minmax(overlap.sensor, overlap.other));
    }
    ASSERT_GT(surely.size(), 100U);
    ASSERT_EQ(gas.overlaps().size(), 2 * found.size());
    ASSERT_TRUE(std::ranges::includes(found, surely) && std::ranges::includes(perhaps, found));
  }
}

TEST(Crowd, an_elastic_gas_keeps_its_energy_and_momentum) {
  Gas gas(30, Edges::wrap);
  const auto [energy, momentum] = gas.totals();
  gas.run(1000);
  EXPECT_NEAR(gas.totals()[0] / energy, 1, 1e-4);
  EXPECT_NEAR(gas.totals()[1], momentum, 0.05);
}

TEST(Crowd, nothing_escapes_a_pen_of_thin_walls) {
  Gas gas(10, Edges::open, 4, 300);
  for (const float side : {-0.01F, 20.01F}) {
    gas.wall({side, 10}, {0.02F, 21});
    gas.wall({10, side}, {21, 0.02F});
  }
  for (int tick = 0; tick < 600; ++tick) {
    gas.run();
    for (const Entity box : gas.boxes) {
      ASSERT_TRUE((Rect{{0, 0}, {20, 20}}.contains(gas.at(box)))) << tick;
    }
  }
}

/// Large enough for several bands, with every kind of thing in it.
std::vector<std::uint64_t> prints_of_a_busy_stage(int threads, Simd choice, bool roll_back) {
  set_simd(choice);
  std::vector<std::uint64_t> prints;
  Workers(threads).run([&] {
    Gas gas(120, {Edge::wrap, Edge::stop});
    gas.world.set_resource(Pull{{0, -30}});
    gas.world.set_resource(SolidTiles::from_rows({"##/.-.\\##", ".........", "#########"}));
    gas.wall({60, 120}, {100, 0.3F});
    gas.mover({100, 60}, {5, 9}, {.mass = 500}, Box{{9, 9}});
    for (std::size_t i = 0; i < gas.boxes.size(); i += 7) gas.world.set(gas.boxes[i], Sensor{});
    for (std::size_t i = 0; i < gas.boxes.size(); i += 3) gas.world.set(gas.boxes[i], Collider{});
    for (int tick = 0; tick < 12; ++tick) {
      if (roll_back) {
        const GameState state = gas.game.state();
        gas.run(2);
        gas.game.restore(state).value();
        if (tick % 2 == 0) gas.game.drop_caches();
      }
      gas.run();
      prints.push_back(gas.game.fingerprint());
    }
    EXPECT_GT(gas.contacts().size(), 1000U);
  });
  set_simd(Simd::native);
  return prints;
}

TEST(Crowd, threads_vector_width_caches_and_rollback_change_nothing) {
  const auto plain = prints_of_a_busy_stage(1, Simd::native, false);
  EXPECT_EQ(prints_of_a_busy_stage(2, Simd::native, false), plain);
  EXPECT_EQ(prints_of_a_busy_stage(4, Simd::none, false), plain);
  EXPECT_EQ(prints_of_a_busy_stage(1, Simd::native, true), plain);
}

TEST(Crowd, bands_lose_no_contact_between_them) {
  // The same boxes move the same way when far-off walls make the scene large enough to be split.
  Gas whole(100, Edges::open, 1, 60);
  Gas split(100, Edges::open, 1, 60);
  for (int i = 0; i < 3000; ++i) {
    split.wall(Vec2{300, 0} + to_vec2({i % 30, i / 30}) * 2, {1, 1});
  }
  whole.run();
  split.run();
  ASSERT_GT(whole.contacts().size(), 100U);
  const auto pair_of = [](const Contact& contact) { return std::pair(contact.a, contact.b); };
  EXPECT_TRUE(std::ranges::equal(split.contacts(), whole.contacts(), {}, pair_of, pair_of));
  // Boxes with several contacts are solved in another order, and differ a little.
  std::multiset<Entity> met;
  for (const Contact& contact : whole.contacts()) met.insert({contact.a, contact.b});
  for (const Contact& contact : whole.contacts()) {
    if (met.count(contact.a) + met.count(contact.b) > 2) continue;
    ASSERT_EQ(split.at(contact.a), whole.at(contact.a));
    ASSERT_EQ(split.speed(contact.b), whole.speed(contact.b));
  }
}

TEST(Crowd, a_warm_tick_allocates_nothing) {
  for (const int columns : {23, 120}) {
    Gas gas(columns, {Edge::wrap, Edge::stop});
    gas.wall({10, 10}, {8, 1});
    gas.world.set(gas.boxes[0], Sensor{});
    gas.run(200);
    const std::size_t before = orrery::testing::allocations();
    gas.run(100);
    EXPECT_EQ(orrery::testing::allocations() - before, 0U) << columns;
    EXPECT_FALSE(gas.contacts().empty());
  }
}

TEST(Crowd, absurd_boxes_leave_the_others_alone) {
  constexpr float endless = std::numeric_limits<float>::infinity();
  const std::array values{std::nanf(""), endless, -endless, 3e38F, -1e20F, 1e12F, -5.0F, 1e-42F};
  for (const Edges edges : {Edges::open, Edges::wrap, Edges::stop}) {
    Gas gas(8, edges);
    gas.world.set_resource(SolidTiles::from_rows({"#"}));
    const Collider apart{.hits = layers(Layer::red)};
    const Box red{.layers = layers(Layer::red)};
    for (const float value : values) {
      gas.world.set(gas.mover({value, 3}, {}, apart, red), Sensor{});
      gas.mover({3, 3}, {1, value}, apart, red);
      gas.mover({5, 5}, {1, 1}, apart, {{value, value}, red.layers});
      gas.mover({7, 7}, {1, 1}, {value, value, apart.hits}, red);
    }
    gas.mover({1, 1}, {1, 1}, apart, {{100, 100}, red.layers});
    const auto energy = [&] {
      double sum = 0;
      for (const Entity box : gas.boxes) {
        sum += gas.world.get<Collider>(box)->mass * dot(gas.speed(box), gas.speed(box));
      }
      return sum;
    };
    const double before = energy();
    gas.run(20);
    EXPECT_NEAR(energy() / before, 1, 1e-4);
  }
}

TEST(Crowd, ten_thousand_on_one_spot_spread_out) {
  Arena arena;
  arena.world.spawn_many(10'000, Position{}, Velocity{}, Box{}, Collider{});
  arena.run(2);
  EXPECT_LE(arena.contacts().size(), 10'000U * Collision::most_neighbours);
  Rect hull;
  arena.world.query<const Position>().each(
      [&](Position at) { hull = hull.joined({at.xy(), at.xy()}); });
  EXPECT_GT(lesser(hull.size().x, hull.size().y), 1);
  EXPECT_LT(greater(hull.size().x, hull.size().y), 2.5F);
}

TEST(Crowd, a_heap_among_walls_never_gains_energy) {
  for (const float restitution : {0.0F, 0.3F, 0.9F, 1.0F}) {
    Gas gas(1, Edges::open);
    Random random{7};
    for (int i = 0; i < 400; ++i) {
      const Vec2 at = i % 2 == 0 ? Vec2{} : random.in_disc(2);
      const Vec2 speed = random.in_disc(5);
      gas.mover(at, speed, {random.between(1, 9), restitution});
      if (i % 8 < 2) gas.wall(at, {1, 1});
    }
    for (int tick = 0; tick < 10; ++tick) {
      const double before = gas.totals()[0];
      gas.run();
      ASSERT_LE(gas.totals()[0], before * 1.0001) << restitution;
    }
  }
}

TEST(Crowd, sensors_on_one_spot_share_the_limit) {
  Arena arena;
  arena.world.spawn_many(2048, Position{}, Box{}, Sensor{});
  arena.run();
  EXPECT_EQ(arena.overlaps().size(), Collision::most_overlaps);
}

}  // namespace
}  // namespace collision_tests
