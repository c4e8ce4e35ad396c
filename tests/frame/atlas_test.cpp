#include <orrery/frame/atlas.hpp>

#include <algorithm>
#include <array>
#include <map>

#include <orrery/core/jobs.hpp>
#include <orrery/core/random.hpp>
#include <support/files.hpp>

namespace orrery::testing {
namespace {

TEST(Atlas, random_images_never_share_a_texel_or_leave_their_pages) {
  constexpr int side = Atlas::page_side;
  Atlas atlas;
  Random random{1};
  std::map<std::string, Int2> sizes;
  for (int i = 0; i < 1500; ++i) {
    const int most = i % 300 == 7 ? 2200 : i % 20 == 0 ? 300 : 40;
    const std::string name = std::to_string(random.below(1200));  // some replace others
    sizes[name] = {random.integer(1, most), random.integer(1, most)};
    atlas.add(name, Image(sizes[name]));
  }
  for (const auto& [name, size] : sizes) EXPECT_TRUE(atlas.size_of(name) == size) << name;

  std::vector<char> taken(static_cast<std::size_t>(atlas.pages()) * side * side);
  for (const Atlas::Sheet& sheet : atlas.sheets()) {
    const Int2 end = sheet.room.corner + sheet.image.size();
    ASSERT_LE(end.x, sheet.pages_across * side);
    for (int y = sheet.room.corner.y; y < end.y; ++y) {
      for (int x = sheet.room.corner.x; x < end.x; ++x) {
        const int page = sheet.page + y / side * sheet.pages_across + x / side;
        if (taken.at((page * side + y % side) * side + x % side)++ != 0) FAIL() << "page " << page;
      }
    }
  }
}

TEST(Atlas, small_sprites_fill_a_page_before_the_next) {
  Atlas atlas;
  // The built-in sprites take 65 rows, which leaves 29 shelves.
  for (int i = 0; i < 29 * 32; ++i) atlas.add(std::to_string(i), Image({32, 32}));
  EXPECT_EQ(atlas.pages(), 1);
}

TEST(Atlas, a_part_must_lie_within_its_whole) {
  Atlas atlas;
  atlas.add("sheet", Image({32, 16}));
  ASSERT_TRUE(atlas.add_part("right", "sheet", {{16, 0}, {16, 16}}));
  ASSERT_TRUE(atlas.add_part("corner", "right", {{12, 12}, {4, 4}}));
  EXPECT_TRUE(atlas.regions()[atlas.find("corner")].area == (PixelRect{{28, 12}, {4, 4}}));
  EXPECT_EQ(atlas.add_part("bad", "right", {{13, 12}, {4, 4}}).error().code, ErrorCode::malformed);
  EXPECT_EQ(atlas.add_part("bad", "sheet", {{-1, 0}, {4, 4}}).error().code, ErrorCode::malformed);
  EXPECT_EQ(atlas.add_part("bad", "sheet", {}).error().code, ErrorCode::malformed);
  EXPECT_EQ(atlas.add_part("bad", "other", {{}, {1, 1}}).error().code, ErrorCode::not_found);
  EXPECT_FALSE(atlas.contains("bad"));
}

TEST(Atlas, a_part_that_its_shrunken_sheet_no_longer_holds_turns_magenta) {
  Atlas atlas;
  atlas.add("sheet", Image({32, 16}));
  ASSERT_TRUE(atlas.add_part("left", "sheet", {{0, 0}, {16, 16}}));
  ASSERT_TRUE(atlas.add_part("right", "sheet", {{16, 0}, {16, 16}}));
  atlas.add("sheet", Image({16, 16}, colors::white));
  const auto first_pixel = [&](Name name) {
    const Atlas::Region& region = atlas.regions()[atlas.find(name)];
    return atlas.sheets()[region.sheet].image.at(region.area.corner.x, region.area.corner.y);
  };
  EXPECT_TRUE(first_pixel("left") == colors::white);
  EXPECT_TRUE(first_pixel("right") == colors::magenta);
}

TEST(Atlas, a_mistyped_literal_is_spelt_out_though_only_its_hash_is_left) {
  const std::vector<std::string> known{"gate", "walrus"};
  EXPECT_EQ(likely_text("walrs", known), "walrs");
  EXPECT_EQ(likely_text("walruss", known), "walruss");
  EXPECT_EQ(likely_text("qalrus", known), "qalrus");
  EXPECT_EQ(likely_text("walrsu", known), "walrsu");
  EXPECT_TRUE(likely_text("nothing like them", known).starts_with('#'));
}

TEST(Atlas, an_unknown_name_is_reported_once_from_any_number_of_threads) {
  Atlas atlas;
  atlas.add("scout", Image({1, 1}));
  const std::array<Name, 2> typos{"scuot", "zzzzzz"};
  ::testing::internal::CaptureStderr();
  Workers(4).run([&] {
    parallel_for(1000,
                 [&](std::size_t i) { EXPECT_EQ(atlas.resolve(typos[i % 2]), Atlas::missing); });
  });
  const std::string said = ::testing::internal::GetCapturedStderr();
  EXPECT_TRUE(contains(said, R"(unknown sprite "scuot". Did you mean "scout"?)"));
  EXPECT_EQ(std::ranges::count(said, '\n'), 2);
}

}  // namespace
}  // namespace orrery::testing
