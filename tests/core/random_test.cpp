#include <gtest/gtest.h>

#include <bit>
#include <climits>
#include <cmath>

#include <orrery/core/random.hpp>

namespace orrery::random_test {

TEST(Random, gives_the_published_splitmix64_sequence) {
  Random random{1234567};
  for (const std::uint64_t expected : {6457827717110365317ULL, 3203168211198807973ULL,
                                       9817491932198370423ULL, 4593380528125082431ULL}) {
    EXPECT_EQ(random.bits(), expected);
  }
}

TEST(Random, a_die_is_fair_and_includes_both_ends) {
  Random random{1};
  std::map<int, int> counts;
  for (int i = 0; i < 60000; ++i) ++counts[random.integer(1, 6)];
  ASSERT_EQ(counts.size(), 6U);
  double chi_squared = 0;
  for (int face = 1; face <= 6; ++face) chi_squared += std::pow(counts[face] - 10000, 2) / 10000;
  EXPECT_LT(chi_squared, 20.5);  // five degrees of freedom, one in a thousand
  EXPECT_NE(random.integer(INT_MIN, INT_MAX), random.integer(INT_MIN, INT_MAX));
}

TEST(Random, distributions_have_their_moments) {
  Random random{2};
  double mean = 0;
  double variance = 0;
  double disc = 0;
  constexpr int draws = 40000;
  for (int i = 0; i < draws; ++i) {
    const double value = random.normal(3, 2);
    mean += value / draws;
    variance += (value - 3) * (value - 3) / draws;
    disc += length(random.in_disc(3)) / draws;
  }
  EXPECT_NEAR(mean, 3, 0.04);
  EXPECT_NEAR(variance, 4, 0.1);
  EXPECT_NEAR(disc, 2, 0.02);
}

TEST(Random, a_range_never_gives_its_upper_end) {
  Random random{3};
  for (int i = 0; i < 100; ++i) EXPECT_EQ(random.between(1, std::nextafter(1.0F, 2.0F)), 1);
}

TEST(Random, a_vector_draw_takes_x_first) {
  Random one{4};
  Random other{4};
  const Vec2 point = one.within({{0, 0}, {1, 1}});
  EXPECT_EQ(point.x, other.unit());
  EXPECT_EQ(point.y, other.unit());
}

TEST(Random, a_shuffle_reaches_every_order_equally) {
  Random random{5};
  std::map<std::array<int, 3>, int> counts;
  for (int i = 0; i < 6000; ++i) {
    std::array order{1, 2, 3};
    random.shuffle(std::span<int>(order));
    ++counts[order];
  }
  EXPECT_EQ(counts.size(), 6U);
  for (const auto& [order, count] : counts) EXPECT_NEAR(count, 1000, 110);
}

TEST(Random, neighbouring_keys_give_unrelated_draws) {
  int flipped = 0;
  for (int key = 0; key < 1000; ++key) {
    flipped += std::popcount(hash_random(1, key).bits() ^ hash_random(1, key + 1).bits());
  }
  EXPECT_NEAR(flipped, 32000, 500);
  EXPECT_NE(hash_random(1, 2), hash_random(2, 1));
  EXPECT_NE(hash_random(0), hash_random(0, 0));
  EXPECT_NE(Random{1}.fork("wind"), Random{1}.fork("rain"));
}

}  // namespace orrery::random_test
