#include <gtest/gtest.h>

#include <chrono>

#include <orrery/contracts/time.hpp>
#include <orrery/core/hash.hpp>

namespace time_test {
using namespace orrery;
using namespace std::chrono_literals;

TEST(Time, now_is_exact_and_never_drifts) {
  EXPECT_EQ((Time{1, 60}.now()), TimePoint(16'666'666ns));
  EXPECT_EQ((Time{90, 60}.now()), TimePoint(1500ms));
  constexpr auto two_centuries = 24h * 365 * 200;
  constexpr Tick late = Tick{86'400} * 365 * 200 * 144;
  EXPECT_EQ((Time{late + 1, 144}.now()), TimePoint(two_centuries + 6'944'444ns));
  for (Tick tick = 0; tick < 200; ++tick) {
    EXPECT_EQ((Time{tick, 60}.now() + 50ms), (Time{tick + 3, 60}.now()));
  }
}

TEST(Time, durations_and_time_points_are_numbers_with_a_unit) {
  struct Fuse {
    TimePoint lit;
    std::chrono::duration<float, std::ratio<60>> length;
    std::optional<std::chrono::milliseconds> delay;
  };
  const Type& lit = type_of<Fuse>().fields[0].type();
  EXPECT_EQ(lit.name, "time_point");
  EXPECT_EQ(lit.kind, TypeKind::signed_integer);
  EXPECT_EQ(lit.unit, (TimeUnit{1, 1'000'000'000}));
  const Type& length = type_of<Fuse>().fields[1].type();
  EXPECT_EQ(length.name, "duration");
  EXPECT_EQ(length.kind, TypeKind::real);
  EXPECT_EQ(length.unit, (TimeUnit{60, 1}));
  EXPECT_EQ(hash_value(ValueView::of(-5ms)), hash_value(ValueView::of(std::int64_t{-5})));
}

}  // namespace time_test
