// Colliders against each other, with answers from mechanics.
#include "arena.hpp"

namespace collision_tests {
namespace {

TEST(Strike, follows_the_textbook_formula_and_keeps_the_centre_of_mass_on_course) {
  for (const float e : {0.0F, 0.5F, 1.0F}) {
    Arena arena;
    const Entity light = arena.mover({0, 0}, {6, 1}, {.mass = 1, .restitution = e});
    const Entity heavy = arena.mover({1.05F, 0}, {-2, 0}, {.mass = 3});
    arena.run();
    EXPECT_TRUE(near(arena.speed(light), {-6 * e, 1}));
    EXPECT_TRUE(near(arena.speed(heavy), {2 * e, 0}));
    EXPECT_NEAR(arena.at(light).x + 3 * arena.at(heavy).x, 3 * 1.05F, 1e-5);
    EXPECT_NEAR(arena.at(heavy).x - arena.at(light).x, 1, 1e-5);

    ASSERT_EQ(arena.count<ContactBegan>(), 1U);
    const Contact contact = arena.world.events<ContactBegan>()[0].contact;
    EXPECT_TRUE(contact.a == light && contact.other_than(light) == heavy);
    EXPECT_EQ(contact.normal_from(heavy), (Vec2{-1, 0}));
    EXPECT_TRUE(near(contact.point, {arena.at(light).x + 0.5F, dt / 2}));
    EXPECT_FLOAT_EQ(contact.speed, 8);
    EXPECT_FLOAT_EQ(contact.impulse, (1 + e) * 8 * 0.75F);
  }
}

TEST(Strike, passes_down_a_newtons_cradle) {
  Arena arena;
  std::vector row{arena.mover({-1.5F, 0}, {3, 0}, {.restitution = 1})};
  for (const float x : {2.0F, 0.0F, 1.0F, 3.0F}) {
    row.push_back(arena.mover({x, 0}, {}, {.restitution = 1}));
  }
  arena.run(30);
  for (std::size_t i = 0; i < row.size(); ++i) {
    EXPECT_TRUE(near(arena.speed(row[i]), {i == 4 ? 3.0F : 0.0F, 0}));
  }
}

TEST(Strike, overlapping_boxes_part_by_mass_and_gain_no_speed) {
  Arena arena;
  const Entity light = arena.mover({0, 0}, {}, {.mass = 1});
  const Entity heavy = arena.mover({0.1F, 0.6F}, {}, {.mass = 3});
  arena.run(3);
  EXPECT_TRUE(near(arena.at(light), {0, -0.3F}));
  EXPECT_TRUE(near(arena.at(heavy), {0.1F, 0.7F}));
  EXPECT_EQ(arena.speed(light), Vec2{});
}

TEST(Strike, no_speed_passes_a_thin_wall_and_only_the_first_is_hit) {
  for (const float speed : {400.0F, 1e4F, 1e6F}) {
    Arena arena;
    arena.wall({5.1F, 0}, {0.01F, 4});
    const Entity first = arena.wall({5, 0}, {0.01F, 4});
    const Entity bullet = arena.mover({}, {speed, 0}, {.restitution = 1}, Box{{0.1F, 0.1F}});
    arena.run();
    EXPECT_NEAR(arena.at(bullet).x, 4.945F, 5e-3);
    EXPECT_EQ(arena.speed(bullet).x, -speed);
    ASSERT_EQ(arena.contacts().size(), 1U);
    EXPECT_TRUE(arena.contacts()[0].involves(first));
  }
}

TEST(Strike, a_shoved_box_stops_at_a_wall_that_its_own_way_never_neared) {
  Arena arena;
  const Entity lorry = arena.mover({0, 0}, {600, 0}, {.mass = 1000});
  const Entity crate = arena.mover({2, 0.9F}, {});
  arena.wall({6, 1.2F}, {0.01F, 0.2F});
  arena.run();
  EXPECT_NEAR(arena.at(crate).x, 5.495F, 1e-4);
  EXPECT_NEAR(arena.at(lorry).x, 4.495F, 1e-4);
}

TEST(Strike, a_wrapping_edge_blocks_like_anywhere_else) {
  for (const float speed : {30.0F, 500.0F, 1000.0F}) {
    for (const float wall_x : {10.0F, 19.9F, 0.0F, 0.2F, 3.0F}) {
      const Space torus{.size = {20, 20}, .edges = Edges::wrap};
      Arena arena(torus);
      arena.wall({wall_x, 19.8F}, {0.1F, 1});
      const float run_up = speed > 600 ? 15 : 4;
      const Entity box = arena.mover(torus.wrapped({wall_x - run_up, 0.3F}), {speed, 0});
      arena.run(20);
      EXPECT_TRUE(near(arena.at(box), torus.wrapped({wall_x - 0.55F, 0.3F}))) << speed;
      EXPECT_EQ(arena.speed(box), Vec2{});
    }
  }
}

TEST(Strike, an_edge_that_stops_bounces_by_restitution) {
  Arena arena({.size = {10, 10}, .edges = Edges::stop});
  const Entity ball = arena.mover({9, 5}, {120, 6}, {.mass = 2, .restitution = 0.5F});
  arena.run();
  EXPECT_TRUE(near(arena.at(ball), {9.5F, 5.1F}));
  EXPECT_EQ(arena.speed(ball), (Vec2{-60, 6}));
  ASSERT_EQ(arena.contacts().size(), 1U);
  EXPECT_EQ(arena.contacts()[0].obstacle, ObstacleKind::edge);
  EXPECT_EQ(arena.contacts()[0].impulse, 360);
}

TEST(Strike, needs_both_masks_and_a_shared_height) {
  const auto meets = [](Layers hits, float z) {
    Arena arena;
    arena.mover({}, {60, 0}, {.hits = hits}, {.layers = layers(Layer::red), .height = 2});
    arena.world.spawn(Position{1.5F, 0, z}, Box{.layers = layers(Layer::blue), .height = 1},
                      Collider{.hits = layers(Layer::red, Layer::green)});
    arena.run();
    return !arena.contacts().empty();
  };
  EXPECT_TRUE(meets(Layers::all, 1.4F));
  EXPECT_FALSE(meets(Layers::all, 1.6F));
  EXPECT_FALSE(meets(~layers(Layer::blue), 0));
}

TEST(Strike, a_self_moved_box_pushes_and_is_never_pushed) {
  Arena arena;
  const Entity hero = arena.world.spawn(Position{}, Velocity{6, 0}, Box{}, Collider{}, SelfMoved{});
  const Entity crate = arena.mover({1.5F, 0}, {});
  const Entity post = arena.wall({1, -0.9F}, {1, 1});
  for (int tick = 1; tick <= 10; ++tick) {
    arena.world.set(hero, Position{0.1F * static_cast<float>(tick), 0});
    arena.run();
  }
  EXPECT_TRUE(near(arena.at(hero), {1, 0}));
  EXPECT_NEAR(arena.at(crate).x, 2, 1e-4);
  EXPECT_EQ(arena.speed(crate).x, 6);
  EXPECT_TRUE(std::ranges::any_of(arena.contacts(), [&](const Contact& contact) {
    return contact.involves(hero) && contact.involves(post);
  }));
}

TEST(Contacts, begin_once_and_end_on_parting_or_despawn) {
  Arena arena;
  arena.world.set_resource(Pull{{0, -10}});
  arena.wall({0, -1}, {10, 1});
  const Entity jumper = arena.mover({0, 0.2F}, {});
  const Entity doomed = arena.mover({3, 0.2F}, {});
  std::size_t began = 0;
  for (int tick = 0; tick < 60; ++tick) {
    arena.run();
    began += arena.count<ContactBegan>();
    EXPECT_EQ(arena.count<ContactEnded>(), 0U);
  }
  EXPECT_EQ(began, 2U);

  arena.world.set(jumper, Velocity{0, 5});
  arena.world.despawn(doomed);
  const Entity heir = arena.mover({3, 0}, {});
  ASSERT_EQ(heir.index, doomed.index);
  arena.run();
  ASSERT_EQ(arena.count<ContactEnded>(), 2U);
  EXPECT_TRUE(arena.world.events<ContactEnded>()[0].b == jumper);
  EXPECT_TRUE(arena.world.events<ContactEnded>()[1].b == doomed);
  ASSERT_EQ(arena.count<ContactBegan>(), 1U);
  EXPECT_TRUE(arena.world.events<ContactBegan>()[0].contact.b == heir);
}

}  // namespace
}  // namespace collision_tests
