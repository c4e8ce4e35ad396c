#include <orrery/frame/camera.hpp>

#include <gtest/gtest.h>

#include <cmath>

#include <orrery/core/random.hpp>
#include <orrery/frame/detail/placing.hpp>

namespace orrery::testing {
namespace {

TEST(Camera, maps_metres_with_y_up_to_pixels_with_y_down) {
  const Camera camera{{10, 5}, 12};
  EXPECT_TRUE(camera.to_screen({11, 7}, {800, 600}) == (Vec2{450, 200}));
  EXPECT_TRUE(camera.to_world({0, 0}, {800, 600}) == (Vec2{2, 11}));
  EXPECT_TRUE(camera.visible({800, 600}) == (Rect{{2, -1}, {18, 11}}));
  EXPECT_EQ(Camera::showing({{0, 0}, {40, 10}}, {800, 600}).height, 30);
  EXPECT_TRUE(std::isfinite(camera.to_world({1, 1}, {0, 0}).x));
}

TEST(Camera, any_pixel_is_visible_and_maps_back_to_itself) {
  constexpr Int2 viewport{641, 480};
  Random random{1};
  for (int i = 0; i < 1000; ++i) {
    const Camera camera{random.in_disc(100), random.between(5, 50), random.between(-7, 7)};
    const Vec2 pixel = random.within({{1, 1}, {640, 479}});
    const Vec2 point = camera.to_world(pixel, viewport);
    ASSERT_LT(length(camera.to_screen(point, viewport) - pixel), 0.01F);
    ASSERT_TRUE(camera.visible(viewport).contains(point));

    const Camera snapped = camera.snapped(viewport);
    const Vec2 origin = snapped.to_screen({}, viewport);
    ASSERT_NEAR(origin.x, std::round(origin.x), 0.01);
    ASSERT_NEAR(origin.y, std::round(origin.y), 0.01);
    ASSERT_LT(length(snapped.center - camera.center) * camera.pixels_per_metre(viewport), 0.72F);
  }
}

Camera any_camera(Random& random) {
  return {.center = random.in_disc(100),
          .height = random.between(5, 50),
          .rotation = random.between(-7, 7),
          .tilt = random.between(0, 1.4F),
          .field_of_view = random.chance(0.5F) ? random.between(0.3F, 1.6F) : 0,
          .elevation = random.between(0, 3),
          .roll = random.chance(0.5F) ? random.between(-3, 3) : 0};
}

TEST(Camera, in_perspective_is_a_pinhole) {
  // From 2 m up, level and to the east. The focal length is 300 pixels, and the right is south.
  const Camera camera = Camera::looking_at({1, 5, 2}, {9, 5, 2}, degrees(90));
  constexpr Int2 viewport{800, 600};
  EXPECT_LT(length(camera.eye() - Vec3{1, 5, 2}), 1e-4F);
  EXPECT_LT(length(*camera.project({5, 4, 4}, viewport) - Vec2{400 + 300.0F / 4, 300 - 600.0F / 4}),
            0.01F);
  EXPECT_LT(length(camera.to_world({400, 360}, viewport) - Vec2{11, 5}), 1e-3F);
  EXPECT_FALSE(camera.project({0, 5, 0}, viewport));
  EXPECT_GT(camera.to_screen({0, 5}, viewport).y, 600);
  EXPECT_FALSE(camera.ray({400, 100}, viewport).on_level());
  EXPECT_GT(camera.to_world({400, 100}, viewport).x, 1000);
  // The bottom of the picture looks 45 degrees down.
  EXPECT_NEAR(camera.visible(viewport).min.x, 3, 1e-3);
}

TEST(Camera, isometric_shows_the_axes_equally_long_and_120_degrees_apart) {
  const Camera camera = Camera::isometric({}, 6);
  const float unit = 100 * std::sqrt(2.0F / 3);
  const auto seen = [&](Vec3 axis) { return *camera.project(axis, {600, 600}) - Vec2{300, 300}; };
  EXPECT_LT(length(seen({1, 0, 0}) - Vec2{std::sqrt(0.75F), -0.5F} * unit), 0.01F);
  EXPECT_LT(length(seen({0, 1, 0}) - Vec2{-std::sqrt(0.75F), -0.5F} * unit), 0.01F);
  EXPECT_LT(length(seen({0, 0, 1}) - Vec2{0, -unit}), 0.01F);
  const Camera side = Camera::from_the_side({0, 0, 1}, 6);
  EXPECT_LT(length(*side.project({2, 77, 2}, {600, 600}) - Vec2{500, 200}), 0.01F);
}

TEST(Camera, looking_at_agrees_with_the_usual_matrices_for_any_up) {
  Random random{2};
  for (int i = 0; i < 300; ++i) {
    const auto point = [&] { return to_vec3(random.in_disc(20), random.between(-20, 20)); };
    const std::array at{point(), point(), point()};
    const Vec3 up = i % 2 == 0 ? Vec3{0, 0, 1} : normalized(at[2]);
    const Mat4 found = Camera::looking_at(at[0], at[1], 1, up).view();
    const Mat4 expected = Mat4::looking_at(at[0], at[1], up);
    ASSERT_LT(length(transformed(found, {3, 4, 5}) - transformed(expected, {3, 4, 5})), 0.01F);
  }
}

TEST(Camera, rays_pixels_matrices_and_footprints_agree_for_any_camera) {
  constexpr Int2 viewport{641, 480};
  Random random{3};
  for (int i = 0; i < 2000; ++i) {
    const Camera camera = any_camera(random);
    const Vec2 pixel = random.within({{1, 1}, {640, 479}});
    const Ray ray = camera.ray(pixel, viewport);
    const Vec3 point = ray.at(length(camera.eye() - camera.focus()) + 5);
    ASSERT_LT(length(*camera.project(point, viewport) - pixel), 0.1F);
    const Vec3 clip = transformed(camera.projection(viewport) * camera.view(), point);
    ASSERT_LT(length(Vec2{clip.x + 1, 1 - clip.y} * to_vec2(viewport) / 2 - pixel), 0.1F);
    ASSERT_NEAR(transformed(camera.to_pixels(viewport), point).z, clip.z, 1e-4);
    ASSERT_GT(camera.nearness(point - ray.direction * 0.01F), camera.nearness(point));

    const Vec2 ground = camera.center + random.in_disc(60);
    const std::optional<Vec2> shown = camera.project(to_vec3(ground), viewport);
    const Rect screen{{}, to_vec2(viewport)};
    const Footprint print = camera.footprint(viewport);
    bool inside = print.count > 0;
    for (std::size_t k = 0; k < print.count; ++k) {
      inside = inside && cross(print.room[(k + 1) % print.count] - print.room[k],
                               ground - print.room[k]) >= 0;
    }
    ASSERT_EQ(inside, shown && screen.contains(*shown)) << i;
    if (inside) {
      ASSERT_LT(length(camera.to_world(*shown, viewport) - ground), 0.02F);
    }
  }
}

TEST(Camera, tells_which_way_something_faces_as_seen) {
  EXPECT_NEAR((Camera{.rotation = 1}.angle_as_seen(1.5F, {9, 9, 0})), 0.5F, 1e-5);
  // Whatever walks straight away from the eye shows its back, at the edge of the picture too.
  const Camera camera = Camera::looking_at({0, 0, 0}, {0, 5, 0}, degrees(90));
  EXPECT_NEAR(camera.angle_as_seen(degrees(45), {7, 7, 0}), degrees(90), 1e-4);
  EXPECT_NEAR(camera.angle_as_seen(degrees(170), {0, 3, 0}), degrees(170), 1e-4);
}

TEST(Heading, follows_the_sine_and_cosine_and_is_exact_at_quarter_turns) {
  for (int i = -6283; i <= 6283; ++i) {
    const float angle = static_cast<float>(i) / 1000;
    ASSERT_NEAR(detail::heading(angle).x, std::cos(double{angle}), 1e-6);
    ASSERT_NEAR(detail::heading(angle).y, std::sin(double{angle}), 1e-6);
  }
  EXPECT_TRUE(detail::heading(degrees(90)) == (Vec2{0, 1}));
  EXPECT_TRUE(detail::heading(degrees(180)) == (Vec2{-1, 0}));
  EXPECT_TRUE(detail::heading(degrees(270)) == (Vec2{0, -1}));
  EXPECT_TRUE(detail::heading(degrees(-90)) == (Vec2{0, -1}));
}

}  // namespace
}  // namespace orrery::testing
