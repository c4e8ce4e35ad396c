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
