#include <orrery/frame/image.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <climits>

namespace orrery::testing {
namespace {

TEST(Image, pixel_art_maps_letters_and_leaves_the_rest_clear) {
  const Image image = pixel_art({"a.b", " a"}, {{'a', rgb(0x112233)}, {'b', rgba(0x44556677)}});
  const std::vector expected{rgb(0x112233), colors::clear, rgba(0x44556677),
                             colors::clear, rgb(0x112233), colors::clear};
  EXPECT_TRUE(image.size() == (Int2{3, 2}));
  EXPECT_TRUE(std::ranges::equal(image.pixels(), expected));
}

TEST(Image, a_disc_holds_the_lattice_points_of_gauss_s_circle_problem) {
  Image image({30, 30});
  image.disc({15.5F, 15.5F}, 10.01F, colors::white);
  EXPECT_EQ(std::ranges::count(image.pixels(), colors::white), 317);
}

TEST(Image, drawing_blends_and_is_cut_at_the_edges) {
  Image image({3, 2}, colors::black);
  image.rectangle({{2, -5}, {INT_MAX, 6}}, rgba(0xff000033));
  image.paste(Image({2, 2}, colors::white), {-1, 1});
  image.disc({-50, 1e30F}, 3, colors::white);
  EXPECT_TRUE(image ==
              pixel_art({"kkr", "wkk"},
                        {{'k', colors::black}, {'r', rgb(0x330000)}, {'w', colors::white}}));
}

TEST(ImageDeathTest, misuse_names_its_cause) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_DEATH(pixel_art({"..", ".x"}, {}), "'x' in row 2, column 2");
  EXPECT_DEATH(Image({2, 2}).at(2, 0), "outside an image of 2x2");
  EXPECT_DEATH(Image({-1, 2}), "cannot be -1x2");
}

}  // namespace
}  // namespace orrery::testing
