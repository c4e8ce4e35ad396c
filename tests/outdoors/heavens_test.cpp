// The sun, the moon and the stars against published places and against PyEphem.
#include <sstream>

#include "outdoors.hpp"

namespace orrery::outdoors_test {
namespace {

Instant at_greenwich_time(Date date, double hour, EarthSite site) {
  Instant when = Instant::of(date, 0, site);
  when.orbit = when.days += hour / 24 + site.longitude / 360;
  return when;
}

/// In degrees, with the azimuth from the north through the east.
Vec3 way_of(double altitude, double azimuth) {
  const double up = altitude * M_PI / 180;
  const double round = azimuth * M_PI / 180;
  return {static_cast<float>(std::cos(up) * std::sin(round)),
          static_cast<float>(std::cos(up) * std::cos(round)), static_cast<float>(std::sin(up))};
}

}  // namespace

TEST(Heavens, the_sun_stands_where_the_example_of_nrels_solar_position_algorithm_says) {
  const Instant when = at_greenwich_time({2003, 10, 17}, 19 + 30.5 / 60, {39.742476, -105.1786});
  EXPECT_LT(degrees_between(toward_sun(when), way_of(39.872046, 194.340241)), 0.03);
}

// Each at its greatest, from Fred Espenak's predictions for NASA. The first was 16 November,
// Julian.
TEST(Heavens, the_sun_and_the_moon_meet_at_the_published_places_of_four_eclipses) {
  struct Eclipse {
    Date date;
    double hour;
    EarthSite site;
    double altitude;
    double azimuth;
  };
  for (const Eclipse& one : {Eclipse{{1202, 11, 23}, 12.8403, {-16.2, -14.2}, 85.5, 197.6},
                             {{1896, 2, 13}, 16.3886, {-64.6, 3.5}, 22.4, 286.5},
                             {{2017, 8, 21}, 18.425, {37.0, -87.7}, 63.9, 197.9},
                             {{2841, 11, 4}, 11.8639, {-12.4, -0.7}, 86.5, 203.5}}) {
    const Heavens heavens = Heavens::at(at_greenwich_time(one.date, one.hour, one.site));
    EXPECT_LT(degrees_between(heavens.sun, way_of(one.altitude, one.azimuth)), 0.3)
        << one.date.year;
    EXPECT_LT(degrees_between(heavens.moon, way_of(one.altitude, one.azimuth)), 1) << one.date.year;
    EXPECT_LT(heavens.moon_lit(), 0.001F);
  }
}

TEST(Heavens, agree_with_pyephem_at_500_times_and_places_of_two_centuries) {
  const testing::Outcome peer = testing::run({"/usr/bin/python3", "-c", R"(
import ephem, random
random.seed(1)
for _ in range(500):
    o = ephem.Observer()
    o.pressure, o.lat, o.lon = 0, random.uniform(-1.5, 1.5), random.uniform(-3.14, 3.14)
    o.date = random.uniform(0, 73000)
    bodies = ephem.Sun(o), ephem.Moon(o), ephem.star("Sirius", o)
    angles = [o.lat, o.lon] + [a for b in bodies for a in (b.alt, b.az)]
    print(*o.date.triple(), bodies[1].phase / 100, *(a / ephem.degree for a in angles))
)"});
  if (peer.status != 0) GTEST_SKIP() << "python3-ephem is absent: " << peer.error;
  std::istringstream lines(peer.out);
  std::array<double, 4> worst{};
  int count = 0;
  Date date;
  EarthSite site;
  for (double day = 0, lit = 0;
       lines >> date.year >> date.month >> day >> lit >> site.latitude >> site.longitude; ++count) {
    date.day = static_cast<int>(day);
    const Heavens heavens = Heavens::at(at_greenwich_time(date, (day - date.day) * 24, site));
    const std::array ours{heavens.sun, heavens.moon,
                          heavens.stars * toward_star(6.7525F, -16.7161F)};
    for (std::size_t body = 0; body < ours.size(); ++body) {
      double altitude = 0;
      double azimuth = 0;
      lines >> altitude >> azimuth;
      worst[body] = std::max(worst[body], degrees_between(ours[body], way_of(altitude, azimuth)));
    }
    worst[3] = std::max(worst[3], std::abs(heavens.moon_lit() - lit));
  }
  EXPECT_EQ(count, 500);
  fmt::print("The worst: sun {:.3f}, moon {:.3f} and Sirius {:.3f} degrees; lit share {:.3f}\n",
             worst[0], worst[1], worst[2], worst[3]);
  EXPECT_LT(worst[0], 0.05);
  EXPECT_LT(worst[1], 0.5);
  EXPECT_LT(worst[2], 0.1);
  EXPECT_LT(worst[3], 0.02);
}

TEST(Heavens, polaris_stands_due_north_at_the_height_of_the_latitude) {
  const Result<std::vector<SkyStar>> stars = load_stars(bright_star_catalogue);
  if (!stars) GTEST_SKIP() << stars.error().text();
  EXPECT_EQ(stars->size(), 9096U);
  const SkyStar polaris = std::ranges::max(
      *stars, {}, [](const SkyStar& star) { return star.magnitude < 3 ? star.toward.z : 0; });
  EXPECT_EQ(polaris.magnitude, 2.02F);
  for (const double latitude : {5.0, 32.7, 51.5, 78.2}) {
    for (const float hour : {0.F, 5.F, 13.F, 21.F}) {
      const Heavens heavens = Heavens::at(Instant::of({2026, 3, 9}, hour, {latitude, -17}));
      EXPECT_LT(degrees_between(heavens.stars * polaris.toward, way_of(latitude, 0)), 0.7);
    }
  }
}

TEST(Heavens, the_moon_keeps_its_month_in_a_year_of_eight_days) {
  const Almanac almanac{.site = {45, 0}, .orbit_per_day = real_year / 8};
  const float first = Heavens::at(almanac.at(3)).phase;
  EXPECT_NEAR(wrap(Heavens::at(almanac.at(3 + 29.53 / 2)).phase - first, 1), 0.5F, 0.05F);
  // Noon stays noon, while the sun's height then goes through a year: 45 degrees, 23.4 either way.
  std::vector<float> noons;
  for (int day = 0; day < 8; ++day) {
    const Vec3 sun = toward_sun(almanac.at(day + 0.5));
    EXPECT_LT(magnitude(sun.x), 0.08F);
    noons.push_back(altitude_of(sun) / degrees(1));
  }
  EXPECT_NEAR(std::ranges::max(noons), 67, 3);
  EXPECT_NEAR(std::ranges::min(noons), 23, 3);
}

TEST(Stars, a_broken_catalogue_is_refused_with_its_place) {
  const testing::Scratch scratch;
  EXPECT_EQ(load_stars(scratch.write("a", "\xef\xbb\xbf# three\r\n+90 0 1 x\r\n\r\n0\t6 2\n0 0 3"))
                ->size(),
            3U);
  EXPECT_TRUE(is_near((*load_stars(scratch / "a"))[1].toward, {0, 1, 0}));
  EXPECT_TRUE(contains(load_stars(scratch.write("b", "1 2 3\n1 25 3\n")).error().text(),
                       "b:2:3: expected a right ascension"));
  for (const char* line : {"1 2", "nan 2 3", "1,5 2 3", "+"})
    EXPECT_FALSE(load_stars(scratch.write("c", line))) << line;
}

TEST(Stars, seeded_ones_follow_the_seed_and_are_about_as_bright_as_the_real_ones) {
  const std::vector<SkyStar> seeded = seeded_stars(1);
  EXPECT_EQ(seeded[0].toward, seeded_stars(1)[0].toward);
  EXPECT_NE(seeded[0].toward, seeded_stars(2)[0].toward);
  const Result<std::vector<SkyStar>> real = load_stars(bright_star_catalogue);
  if (!real) GTEST_SKIP() << real.error().text();
  for (const float limit : {3.0F, 4.0F, 5.0F, 6.0F}) {
    const auto brighter = [&](const std::vector<SkyStar>& stars) {
      return static_cast<double>(std::ranges::count_if(
          stars, [&](const SkyStar& star) { return star.magnitude < limit; }));
    };
    EXPECT_NEAR(brighter(seeded) / brighter(*real), 1, 0.25) << limit;
  }
}

}  // namespace orrery::outdoors_test
