#include <cmath>

#include <orrery/codec/json.hpp>
#include <orrery/core/random.hpp>
#include <orrery/plugins/looks/paint.hpp>

#include "studio.hpp"

namespace camera_test {

TEST(Following, takes_the_short_way_across_a_seam) {
  Studio studio(torus, {200, 100}, follow<Actor>({.lag = 0.5F}));
  studio.put({99, 50, 0});
  studio.settle();
  studio.put({3, 50, 0});
  EXPECT_TRUE(near(studio.show(0.5F).camera().center, {3 - 4 * std::exp(-1.0F), 50}, 0.06F));
}

TEST(Following, keeps_a_flat_picture_and_a_tilted_focus_within_bounds) {
  const Rect room{{20, 20}, {60, 26}};
  Studio flat(field, {200, 100}, follow<Actor>({.bounds = room}));
  EXPECT_TRUE(near(flat.camera().center, {50, 23}));  // the room is lower than the picture
  flat.put({0, 0, 0});
  EXPECT_NEAR(flat.settle().visible().min.x, 20, 0.01);

  Studio tilted(field, {200, 100}, follow<Actor>({.tilt = 1}));
  tilted.put({-5, 120, 0});
  tilted.settle();
  EXPECT_TRUE(near(tilted.camera().center, {0, 100}));
}

TEST(Following, from_behind_keeps_the_entity_facing_up_the_screen) {
  Studio studio(field, {200, 100},
                follow<Actor>({.offset = {0, 2},
                               .vantage = Vantage::behind,
                               .tilt = 1,
                               .field_of_view = 1,
                               .lift = 1}));
  for (const float angle : {0.0F, 3.0F, -3.0F, -1.0F}) {
    studio.put({40, 40, 3}, angle);
    const Frame& frame = studio.settle();
    EXPECT_TRUE(near(*frame.project(to_vec3(Vec2{40, 40} + direction(angle) * 2, 4)), {100, 50}));
    EXPECT_NEAR(frame.project({40, 40, 3})->x, 100, 0.01);
    EXPECT_GT(frame.project({40, 40, 3})->y, 50);
  }
  // It swings the short way round, through 180 degrees and not through 0.
  studio.put({40, 40, 3}, 3);
  studio.settle();
  studio.put({40, 40, 3}, -3);
  EXPECT_NEAR(wrap_angle(studio.show(0.15F).camera().rotation + pi / 2),
              -3 - (tau - 6) / std::exp(1.0F), 1e-3);
}

TEST(Following, from_inside_looks_out_of_the_entitys_eyes) {
  Studio studio(field, {200, 100}, follow<Actor>({.lift = 1.5F}), take_camera_commands);
  studio.put({30, 20, 1}, degrees(180));
  studio.obey(FollowEntity{.vantage = Vantage::inside});
  studio.obey(TiltCamera{degrees(-30)});
  const Ray sight = studio.show().ray({100, 50});
  EXPECT_LT(length(sight.origin - Vec3{30, 20, 2.5F}), 1e-3F);
  EXPECT_LT(length(sight.direction - Vec3{-std::sqrt(0.75F), 0, -0.5F}), 1e-4F);
  studio.obey(ZoomCamera{2});
  EXPECT_NEAR(std::tan(studio.settle().camera().field_of_view / 2), std::tan(degrees(35)) / 2,
              1e-5);
  EXPECT_LT(length(studio.camera().eye() - Vec3{30, 20, 2.5F}), 1e-3F);
}

TEST(Following, gives_way_to_the_player_and_comes_back) {
  Studio studio(field, {200, 100}, follow<Actor>(), take_camera_commands);
  studio.obey(TurnCamera{pi / 2});
  studio.show();
  studio.obey(PanCamera{{0, 0.5F}});  // ahead is now west
  studio.put({70, 70, 0});
  EXPECT_TRUE(near(studio.settle().camera().center, {45, 50}));
  studio.obey(FollowEntity{Studio::landmark});
  EXPECT_TRUE(near(studio.settle().camera().center, {10, 80}));
  studio.obey(FollowEntity{});
  EXPECT_TRUE(near(studio.settle().camera().center, {70, 70}));
  studio.obey(ResetCamera{});
  EXPECT_TRUE(studio.show().camera() == (Camera{{70, 70}, 10}));
}

TEST(Following, goes_on_from_a_stored_view) {
  const auto painter = follow<Actor>({.tilt = 0.5F});
  Studio studio(field, {200, 100}, painter, take_camera_commands);
  studio.obey(FollowEntity{Studio::landmark, Vantage::behind});
  studio.obey(ZoomCamera{3});
  studio.obey(TiltCamera{0.25F});
  studio.show(0.05F);
  Studio later(field, {200, 100}, painter);
  read_json(to_json(ValueView::of(studio.presenter.view())), ValueRef::of(later.presenter.view()))
      .value();
  EXPECT_TRUE(later.show(0.05F).camera() == studio.show(0.05F).camera());
  EXPECT_EQ(later.camera().tilt, 0.75F);
}

TEST(StandingLooks, sort_by_distance_and_show_where_only_their_tops_are_in_sight) {
  const auto look_at = [](Vec2 eye, Vec2 target) {
    return [=](Painting& painting) {
      painting.frame.set_camera(
          Camera::looking_at(to_vec3(eye, 2), to_vec3(target, 2), degrees(90)));
    };
  };
  const auto middle = [](Studio& studio) { return studio.picture().at(20, 20); };
  const Looks looks({.sorting = Sorting::distance, .upright = true});
  for (const float actor_y : {78.0F, 82.0F}) {
    Studio studio(torus, {40, 40}, look_at({10, 70}, {10, 80}), looks);
    studio.put({10, actor_y, 0}, 1);
    EXPECT_TRUE(middle(studio) == (actor_y < 80 ? red : green));
  }
  // Across the seam, and nearer than the nearest ground in the picture.
  Studio studio(torus, {40, 40}, look_at({99.5F, 10}, {109, 10}), looks);
  studio.put({0.2F, 10, 0});
  EXPECT_TRUE(middle(studio) == red);
}

TEST(PixelArt, each_notch_is_a_whole_number_of_pixels_for_a_texel) {
  Studio studio(field, {640, 365}, free_camera({.height = 10, .texels_per_metre = 16}),
                camera_controls());
  studio.point({100, 100});
  const auto after = [&](Wheel way) {
    studio.send(ControlMoved{way});
    return studio.show().camera().pixels_per_metre(studio.size) / 16;
  };
  EXPECT_FLOAT_EQ(studio.camera().height, 365.0F / 32);
  for (const float pixels : {3.0F, 4.0F, 5.0F}) EXPECT_FLOAT_EQ(after(Wheel::up), pixels);
  for (const float pixels : {4.0F, 3.0F, 2.0F, 1.0F, 1.0F})
    EXPECT_FLOAT_EQ(after(Wheel::down), pixels);
  EXPECT_FLOAT_EQ(after(Wheel::up), 2);
}

TEST(PixelArt, neither_the_ground_nor_the_followed_entity_trembles) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Random random{seed};
    const float lag = seed % 3 == 0 ? 0 : 0.1F;
    const float speed = random.between(0.3F, 6);
    Studio studio(field, {320 + static_cast<int>(seed % 2), 192},
                  follow<Actor>({.height = 6, .lag = lag, .texels_per_metre = 16}));
    float ground = 1e9F;
    float actor = -1e9F;
    int steps_back = 0;
    for (int i = 0; i < 150; ++i) {
      const float x = 50 + speed * static_cast<float>(i) / 60;
      studio.put({x, 50, 0});
      const Frame& frame = studio.show(1.0F / 60);
      const float ground_now = frame.to_screen({50, 50}).x;
      ASSERT_NEAR(ground_now, std::round(ground_now), 0.01) << seed;
      ASSERT_LE(std::round(ground_now), ground) << seed;
      const float actor_now = std::round(frame.to_screen({x, 50}).x);
      steps_back += actor_now < actor ? 1 : 0;
      ground = std::round(ground_now);
      actor = actor_now;
    }
    EXPECT_EQ(steps_back, 0) << seed;
  }
}

}  // namespace camera_test
