#include <orrery/core/simd.hpp>
#include <orrery/plugins/space/detail/box_index.hpp>
#include <orrery/plugins/space/spatial.hpp>
#include <set>

#include <support/stops.hpp>

#include "arena.hpp"

namespace collision_tests {
namespace {

/// On a grid of 1/16 m, so that brute force and the engine both compute exactly.
Vec2 snapped(Vec2 a) { return Vec2{std::round(a.x * 16), std::round(a.y * 16)} / 16; }

/// Scenes that make the index choose differently: one size or many, spread, bunched or in a line.
struct Scatter {
  explicit Scatter(std::uint64_t seed) : random{seed} {
    const std::array edges{Edges::open, Edges::wrap, Edges{Edge::wrap, Edge::stop}};
    space = {
        .size = {128, seed % 5 == 4 ? 4.0F : 64.0F}, .edges = edges[seed % 3], .origin{-32, 0}};
    const int count = std::array{20, 150, 600, 1000}[seed % 4];
    for (int i = 0; i < count; ++i) {
      Vec2 at = random.within(space.bounds());
      if (seed % 7 == 1) at = Vec2{i % 2 == 0 ? -20.0F : 80.0F, 2} + random.in_disc(2);
      if (seed % 3 == 0 && i % 50 == 7) at *= 4096;
      const float scale =
          seed % 2 == 0 ? 2 : orrery::pow(2, random.between(-3, i % 9 == 0 ? 8 : 1));
      const Vec2 size = snapped(random.within({{}, {scale, scale}})) * (seed % 7 == 1 ? 0.25F : 1);
      boxes.push_back({snapped(at), size / 2});
    }
  }

  /// Of the nearest copies, on each axis; negative where they overlap.
  [[nodiscard]] Vec2 gaps(const detail::Extent& a, const detail::Extent& b) const {
    Vec2 apart = b.center - a.center;
    for (int axis = 0; axis < 2; ++axis) {
      if (space.wraps(axis)) apart[axis] = std::remainder(apart[axis], space.size[axis]);
    }
    return greater(apart, -apart) - a.half - b.half;
  }

  void fill(World& world) {
    world.set_resource(space);
    for (const auto& [center, half] : boxes) {
      const Layers on = layers(entities.size() % 2 == 0 ? Layer::red : Layer::green);
      entities.push_back(world.spawn(Position::at(center), Box{half * 2, on}));
    }
  }

  Random random;
  Space space;
  std::vector<detail::Extent> boxes;
  std::vector<Entity> entities;
};

TEST(BoxIndex, gives_every_touching_pair_once_in_the_same_order_at_any_vector_width) {
  detail::BoxIndex index;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const Scatter scatter(seed);
    using Pair = std::pair<std::uint32_t, std::uint32_t>;
    std::array<std::vector<Pair>, 2> found;
    for (const Simd choice : {Simd::none, Simd::native}) {
      set_simd(choice);
      index.build(scatter.boxes, scatter.space);
      ASSERT_EQ(index.slots(), scatter.boxes.size());
      const auto take = [&](std::span<const detail::BoxPair> pairs) {
        for (const auto [a, b] : pairs) {
          found[choice == Simd::none].emplace_back(std::minmax(index.item(a), index.item(b)));
        }
        return true;
      };
      index.pairs(0, index.slots() / 3, take);
      index.pairs(index.slots() / 3, index.slots(), take);
    }
    ASSERT_TRUE(found[0] == found[1]) << "seed " << seed;
    const std::set<Pair> distinct(found[0].begin(), found[0].end());
    ASSERT_EQ(distinct.size(), found[0].size()) << "seed " << seed;
    for (std::uint32_t a = 0; a < scatter.boxes.size(); ++a) {
      for (std::uint32_t b = a + 1; b < scatter.boxes.size(); ++b) {
        const Vec2 gaps = scatter.gaps(scatter.boxes[a], scatter.boxes[b]);
        if (gaps.x > 0 || gaps.y > 0) continue;
        ASSERT_TRUE(distinct.contains({a, b})) << "seed " << seed << ": " << a << ", " << b;
      }
    }
  }
}

std::vector<Entity> entities_of(const std::vector<FoundBox>& found) {
  std::vector<Entity> entities;
  entities.reserve(found.size());
  for (const FoundBox& box : found) entities.push_back(box.entity);
  return entities;
}

TEST(Spatial, regions_and_distances_agree_with_brute_force) {
  for (std::uint64_t seed = 0; seed < 42; ++seed) {
    Scatter scatter(seed);
    World world;
    scatter.fill(world);
    SpatialIndex index;
    const Spatial spatial(world, index);
    for (int query = 0; query < 20; ++query) {
      const Vec2 at = snapped(scatter.random.within(scatter.space.bounds().grown({200, 20})));
      const Vec2 half = snapped(scatter.random.within({{}, {query % 4 == 0 ? 90.0F : 6.0F, 6}}));
      std::vector<Entity> overlapping;
      std::vector<std::pair<float, Entity>> by_distance;
      for (std::size_t i = 0; i < scatter.boxes.size(); i += 2) {
        const Vec2 gaps = scatter.gaps({at, half}, scatter.boxes[i]);
        if (gaps.x < 0 && gaps.y < 0) overlapping.push_back(scatter.entities[i]);
        const Vec2 way = greater(scatter.gaps({at}, scatter.boxes[i]), {});
        by_distance.emplace_back(std::hypot(double{way.x}, double{way.y}), scatter.entities[i]);
      }
      std::ranges::sort(by_distance);
      std::vector<Entity> close;
      for (const auto& [distance, entity] : by_distance) {
        if (distance <= half.x) close.push_back(entity);
      }
      const BoxFilter red{layers(Layer::red)};
      SCOPED_TRACE(seed);
      ASSERT_TRUE(entities_of(spatial.region({at - half, at + half}, red)) == overlapping);
      ASSERT_TRUE(entities_of(spatial.around(at, half.x, red)) == close);
      ASSERT_TRUE(spatial.nearest(at, red)->entity == by_distance[0].second);
      ASSERT_EQ(spatial.nearest(at, red, half.x).has_value(), !close.empty());
    }
  }
}

TEST(Spatial, rays_agree_with_walking_along_them) {
  constexpr int steps = 400;
  int hits = 0;
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    Scatter scatter(seed);
    World world;
    scatter.fill(world);
    SpatialIndex index;
    const Spatial spatial(world, index);
    const Vec2 from = scatter.random.within(scatter.space.bounds());
    const Vec2 way = scatter.random.direction() * 150;
    const std::vector<RayHit> all = spatial.ray_all(from, from + way);
    EXPECT_TRUE(std::ranges::is_sorted(all, {}, &RayHit::fraction));
    ASSERT_EQ(spatial.ray(from, from + way).has_value(), !all.empty());
    if (!all.empty()) {
      EXPECT_TRUE(spatial.ray(from, from + way)->entity == all[0].entity);
    }

    for (std::size_t i = 0; i < scatter.boxes.size(); ++i) {
      const auto hit = std::ranges::find(all, scatter.entities[i], &RayHit::entity);
      if (hit != all.end()) {
        ++hits;
        const Vec2 gaps = scatter.gaps({hit->point}, scatter.boxes[i]);
        EXPECT_LT(greater(gaps.x, gaps.y), 1e-3F) << "seed " << seed;
      }
      const float clear = hit != all.end() ? hit->fraction : 1;
      for (int step = 0; step < static_cast<int>(clear * steps); ++step) {
        const Vec2 gaps = scatter.gaps({from + way * (float(step) / steps)}, scatter.boxes[i]);
        if (greater(gaps.x, gaps.y) < -1e-3F) FAIL() << "seed " << seed << " misses box " << i;
      }
    }
  }
  EXPECT_GT(hits, 50);
}

TEST(Spatial, a_swept_box_meets_a_face_across_the_seam) {
  World world;
  world.set_resource(Space{.size = {20, 20}, .edges = Edges::wrap});
  const Entity post = world.spawn(Position{2, 5}, Box{{2, 2}});
  SpatialIndex index;
  const auto hit = Spatial(world, index).sweep(Rect::around({16, 6}, {2, 2}), {8, 0});
  ASSERT_TRUE(hit && hit->entity == post);
  EXPECT_EQ(hit->fraction, 0.5F);
  EXPECT_EQ(hit->point, (Vec2{20, 6}));
  EXPECT_EQ(hit->normal, (Vec2{-1, 0}));
  EXPECT_FALSE(Spatial(world, index).sweep(Rect::around({16, 7}, {2, 2}), {8, 0}));
}

TEST(Spatial, filters_by_height_solidity_and_asker_and_ignores_bad_boxes) {
  constexpr float endless = BoxFilter::endless;
  World world;
  const Entity bird = world.spawn(Position{0, 0, 10}, Box{.height = 2});
  const Entity tower = world.spawn(Position{}, Box{}, Collider{});
  world.spawn(Position{std::nanf(""), 0}, Box{});
  world.spawn(Position{}, Box{{endless, 1}});
  SpatialIndex index;
  const Spatial spatial(world, index);
  const Rect all{{-endless, -endless}, {endless, endless}};
  EXPECT_TRUE(entities_of(spatial.region(all)) == (std::vector{bird, tower}));
  EXPECT_TRUE(entities_of(spatial.region(all, {.highest = 8.9F})) == std::vector{tower});
  EXPECT_TRUE(entities_of(spatial.region(all, {.solid = true})) == std::vector{tower});
  EXPECT_TRUE(entities_of(spatial.region(all, {.except = tower})) == std::vector{bird});
  EXPECT_FALSE(spatial.nearest({std::nanf(""), 0}));
  EXPECT_FALSE(spatial.ray({5, 5}, {endless, 0}));
  EXPECT_TRUE(spatial.nearest({1e30F, 0}));
}

TEST(Layers, are_constant_sets_and_refuse_an_enumerator_out_of_range) {
  static_assert(layers(Layer::red, Layer::blue).meets(layers(Layer::blue)));
  static_assert(!layers(Layer::red).meets(Layers::standard | Layers::tiles | layers(Layer::green)));
  EXPECT_STOPS(layers(static_cast<Layer>(30)), "from 0 to 29");
}

struct Seen {
  std::vector<std::uint32_t> counts;
};

TEST(Spatial, a_system_sees_moves_and_restores_with_no_plugin) {
  const auto look = [](Spatial spatial, Resource<Seen> seen) {
    seen->counts.push_back(static_cast<std::uint32_t>(spatial.around({}, 1).size()));
  };
  RunningGame game = RunningGame::start(Game{{}, stage("look").systems(look)}).value();
  const Entity box = game.world().spawn(Position{}, Box{});
  game.step().value();
  const GameState near_by = game.state();
  game.world().set(box, Position{9, 9});
  game.step().value();
  EXPECT_EQ(game.world().resource<Seen>()->counts, (std::vector<std::uint32_t>{1, 0}));
  game.restore(near_by).value();
  game.step().value();
  EXPECT_EQ(game.world().resource<Seen>()->counts, (std::vector<std::uint32_t>{1, 1}));
}

}  // namespace
}  // namespace collision_tests
