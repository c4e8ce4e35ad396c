#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <limits>

#include <orrery/core/math.hpp>
#include <orrery/core/random.hpp>

namespace orrery::math_test {

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr float nan = std::numeric_limits<float>::quiet_NaN();

/// The C library's long double functions are the outside answer.
::testing::AssertionResult agrees(float ours, long double truth) {
  const auto rounded = static_cast<float>(truth);
  if (std::isnan(rounded) && std::isnan(ours)) return ::testing::AssertionSuccess();
  const std::int64_t apart =
      std::int64_t{std::bit_cast<std::uint32_t>(ours)} - std::bit_cast<std::uint32_t>(rounded);
  if (std::abs(apart) <= 1) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << ours << " is not " << rounded;
}

std::vector<float> samples() {
  std::vector<float> all{0.0F, -0.0F, 1, -1, 2, -2, 3, -3, 0.5F, pi, pi / 2, infinity, -infinity};
  all.push_back(nan);
  Random random{7};
  for (int i = 0; i < 20000; ++i) {
    all.push_back(random.between(-10, 10));
    all.push_back(random.between(-110, 110));
    all.push_back(std::bit_cast<float>(static_cast<std::uint32_t>(random.bits())));
  }
  return all;
}

TEST(Math, functions_of_one_number_are_within_one_ulp_over_all_magnitudes) {
  for (const float x : samples()) {
    ASSERT_TRUE(agrees(orrery::sin(x), sinl(x))) << "sin " << x;
    ASSERT_TRUE(agrees(orrery::cos(x), cosl(x))) << "cos " << x;
    ASSERT_TRUE(agrees(orrery::tan(x), tanl(x))) << "tan " << x;
    ASSERT_TRUE(agrees(orrery::exp(x), expl(x))) << "exp " << x;
    ASSERT_TRUE(agrees(orrery::log(x), logl(x))) << "log " << x;
  }
}

TEST(Math, atan2_and_pow_are_within_one_ulp_and_follow_c_in_the_special_cases) {
  const std::vector<float> all = samples();
  const auto check = [](float a, float b) {
    ASSERT_TRUE(agrees(orrery::atan2(a, b), atan2l(a, b))) << "atan2 " << a << ", " << b;
    ASSERT_TRUE(agrees(orrery::pow(a, b), powl(a, b))) << "pow " << a << ", " << b;
  };
  for (int i = 0; i < 20 * 20; ++i) check(all[i / 20], all[i % 20]);
  for (std::size_t i = 3; i < all.size(); ++i) {
    check(all[i], all[i - 1]);
    check(all[i], all[i - 3]);
  }
}

TEST(Math, products_are_rounded_before_they_are_added) {
  volatile float a = 1 + 0x1p-12F;
  volatile float b = -(1 + 0x1p-11F);
  EXPECT_EQ(a * a + b, 0);  // fused, it would be 2^-24
}

TEST(Math, lesser_and_greater_keep_the_first_argument_on_ties_and_nan) {
  EXPECT_TRUE(std::signbit(lesser(-0.0F, 0.0F)));
  EXPECT_FALSE(std::signbit(lesser(0.0F, -0.0F)));
  EXPECT_TRUE(std::signbit(greater(-0.0F, 0.0F)));
  EXPECT_EQ(lesser(1, nan), 1);
  EXPECT_TRUE(std::isnan(greater(nan, 1)));
}

TEST(Math, wrap_never_returns_the_period) {
  EXPECT_EQ(wrap(-1e-9F, 10), 0);
  EXPECT_EQ(wrap(10, 10), 0);
  EXPECT_EQ(wrap(-2.5F, 10), 7.5F);
  EXPECT_EQ(wrap(32.5F, 10), 2.5F);
  EXPECT_NEAR(wrap_angle(3 * pi / 2), -pi / 2, 1e-6);
}

}  // namespace orrery::math_test
