#include <gtest/gtest.h>

#include <orrery/core/color.hpp>
#include <orrery/core/easing.hpp>
#include <orrery/core/random.hpp>
#include <orrery/core/transform.hpp>

namespace orrery::geometry_test {

::testing::AssertionResult near(Vec3 a, Vec3 b, float tolerance = 1e-5F) {
  if (length(a - b) <= tolerance) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << a.x << " " << a.y << " " << a.z;
}

TEST(Geometry, rotations_are_right_handed) {
  EXPECT_EQ(cross(Vec3{1, 0, 0}, Vec3{0, 1, 0}), (Vec3{0, 0, 1}));
  EXPECT_TRUE(near(Quat::around({0, 0, 2}, degrees(90)) * Vec3{1, 0, 0}, {0, 1, 0}));
  EXPECT_TRUE(near(Quat::around({1, 1, 1}, degrees(120)) * Vec3{1, 2, 3}, {3, 1, 2}));
  EXPECT_TRUE(near(to_vec3(rotated({2, 1}, degrees(90))), {-1, 2, 0}));
  EXPECT_EQ(normalized(Vec2{}), Vec2{});
}

TEST(Geometry, a_product_of_quaternions_applies_the_right_one_first) {
  const Quat about_z = Quat::around({0, 0, 1}, degrees(90));
  const Quat about_x = Quat::around({1, 0, 0}, degrees(90));
  EXPECT_TRUE(near((about_x * about_z) * Vec3{1, 0, 0}, {0, 0, 1}));
  EXPECT_TRUE(near(inverse(about_z) * Vec3{0, 1, 0}, {1, 0, 0}));
}

TEST(Geometry, quaternions_mix_at_a_steady_rate_along_the_shorter_arc) {
  const Quat from = Quat::around({0, 0, 1}, degrees(-160));
  const Quat to = Quat::around({0, 0, 1}, degrees(120));
  EXPECT_TRUE(near(mix(from, to, 0.25F) * Vec3{1, 0, 0}, {-1, 0, 0}));
  EXPECT_TRUE(near(mix(to, to, 0.5F) * Vec3{1, 0, 0}, to * Vec3{1, 0, 0}));
}

TEST(Geometry, a_placing_matrix_scales_then_rotates_then_moves) {
  const Mat4 matrix = Mat4::placing({10, 0, 0}, Quat::around({0, 0, 1}, degrees(90)), {2, 1, 1});
  EXPECT_TRUE(near(transformed(matrix, {1, 0, 5}), {10, 2, 5}));
  EXPECT_TRUE(near(transformed(*inverse(matrix), {10, 2, 5}), {1, 0, 5}));
  EXPECT_FALSE(inverse(Mat4::placing({}, {}, {1, 0, 1})));
}

TEST(Geometry, projections_take_the_corners_of_the_view_to_those_of_clip_space) {
  const Mat4 view = Mat4::looking_at({5, 0, 0}, {0, 0, 0}, {0, 0, 1});
  const Mat4 camera = Mat4::perspective(degrees(90), 2, 1, 10) * view;
  EXPECT_TRUE(near(transformed(camera, {4, 2, 1}), {1, 1, 0}));
  EXPECT_TRUE(near(transformed(camera, {-5, -20, -10}), {-1, -1, 1}));
  const Mat4 flat = Mat4::orthographic({{0, 0}, {4, 2}}, 1, 3);
  EXPECT_TRUE(near(transformed(flat, {0, 0, -1}), {-1, -1, 0}));
  EXPECT_TRUE(near(transformed(flat, {4, 2, -3}), {1, 1, 1}));
}

TEST(Geometry, boxes_that_only_touch_do_not_overlap) {
  const Rect box = Rect::around({1, 1}, {2, 2});
  EXPECT_FALSE(box.overlaps(box.moved({2, 0})));
  EXPECT_TRUE(box.overlaps(box.moved({1.9F, -1.9F})));
  EXPECT_TRUE(box.contains({0, 0}));
  EXPECT_FALSE(box.contains({2, 1}));
  EXPECT_FALSE((Bounds{{0, 0, 0}, {1, 1, 1}}.overlaps({{0, 0, 1}, {1, 1, 2}})));
}

TEST(Easing, every_curve_runs_from_zero_to_one_without_a_jump) {
  for (int number = 0; number <= static_cast<int>(Curve::bounce); ++number) {
    for (const auto ease : {ease_in, ease_out, ease_in_out}) {
      const auto at = [&](float time) { return ease(static_cast<Curve>(number), time); };
      EXPECT_EQ(at(0), 0);
      EXPECT_EQ(at(1), 1);
      EXPECT_EQ(at(7), 1);
      for (int i = 0; i < 1000; ++i) {
        ASSERT_NEAR(at(float(i) / 1000), at(float(i + 1) / 1000), 0.03) << number << " " << i;
      }
    }
  }
}

TEST(Easing, curves_pass_through_their_published_points) {
  EXPECT_FLOAT_EQ(ease_in(Curve::cubic, 0.5F), 0.125F);
  EXPECT_FLOAT_EQ(ease_out(Curve::quadratic, 0.5F), 0.75F);
  EXPECT_NEAR(ease_in_out(Curve::sine, 1.0F / 3), 0.25, 1e-6);
  EXPECT_NEAR(ease_out(Curve::back, 0.58F), 1.1, 1e-3);
  EXPECT_NEAR(ease_out(Curve::bounce, 1.5F / 2.75F), 0.75, 1e-5);
  EXPECT_NEAR(ease_out(Curve::bounce, 2.625F / 2.75F), 0.984375, 1e-5);
}

TEST(Color, packs_parses_and_mixes) {
  EXPECT_EQ(rgba(0x11223344), (Color{0x11, 0x22, 0x33, 0x44}));
  EXPECT_EQ(parse_color("#00cC00"), rgb(0x00cc00));
  EXPECT_EQ(parse_color("11223344"), rgba(0x11223344));
  for (const char* wrong : {"#12345", "#-12345", "#12345g", ""}) EXPECT_FALSE(parse_color(wrong));
  EXPECT_EQ(mix(colors::black, colors::white, 0.5F), rgb(0x808080));
  EXPECT_EQ(rgb(0x80ff00) * rgb(0x8040ff), rgb(0x404000));
  EXPECT_EQ(hsv(0, 1, 1), rgb(0xff0000));
  EXPECT_EQ(hsv(0.5F, 1, 1), rgb(0x00ffff));
  EXPECT_EQ(hsv(2.0F / 3, 0.5F, 0.8F), rgb(0x6666cc));
}

}  // namespace orrery::geometry_test
