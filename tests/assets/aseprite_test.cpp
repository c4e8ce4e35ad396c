#include <orrery/assets/aseprite/sheet.hpp>
#include <orrery/assets/store.hpp>

#include "tiled_support.hpp"

namespace orrery::testing {
namespace {

using aseprite::Direction;

class Aseprite : public ::testing::Test {
 protected:
  Aseprite() { folder.write("hero.png", encode_png(image).value()); }

  [[nodiscard]] Result<aseprite::Sheet> load(
      std::string_view frames, std::string_view meta = R"("image":"hero.png")") const {
    return load_aseprite(folder.write(
        "hero.json", fmt::format("{{\"frames\":{},\n\"meta\":{{{}}}}}", frames, meta)));
  }
  [[nodiscard]] Image sprite(std::string_view name) const {
    const Atlas::Region& region = atlas.regions()[atlas.find(Name(name))];
    return atlas.sheets()[region.sheet].image.cropped(region.area);
  }
  static void expect_error(const Result<aseprite::Sheet>& sheet, std::string_view text,
                           ErrorCode code = ErrorCode::malformed) {
    ASSERT_FALSE(sheet) << text;
    EXPECT_TRUE(contains(sheet.error().text(), text));
    EXPECT_EQ(sheet.error().code, code) << text;
  }

  static constexpr std::string_view two_frames =
      R"([{"frame":{"x":0,"y":0,"w":8,"h":8}},{"frame":{"x":8,"y":0,"w":8,"h":8}}])";
  Scratch folder;
  Image image = patterned({16, 8});
  Atlas atlas;
};

TEST_F(Aseprite, hash_form_keeps_the_order_of_the_file) {
  ORRERY_NEEDS_DATA("aseprite");
  Assets assets(data_path("aseprite"));
  const auto sheet = assets.load("man.json", load_aseprite).value();
  ASSERT_EQ(sheet->frames.size(), 12U);
  // Sorted by name, "man 10" would come before "man 2".
  for (int index = 0; index < 12; ++index) {
    EXPECT_EQ(sheet->frames[index].area, (PixelRect{{16 * index, 0}, {16, 24}}));
  }
  EXPECT_EQ(sheet->tag("WalkLeft")->order(), (std::vector{10, 11}));
}

TEST_F(Aseprite, a_hash_whose_keys_were_sorted_has_its_frames_by_number) {
  std::string frames;
  for (const int index : {0, 1, 10, 11, 2, 3, 4, 5, 6, 7, 8, 9}) {
    frames += fmt::format(R"({1}"hero {0}.ase":{{"frame":{{"x":{0},"y":0,"w":1,"h":1}}}})", index,
                          index == 0 ? "" : ",");
  }
  const aseprite::Sheet sheet = load("{" + frames + "}").value();
  for (int index = 0; index < 12; ++index) EXPECT_EQ(sheet.frames.at(index).area.corner.x, index);
}

TEST_F(Aseprite, image_is_found_beside_the_sheet) {
  EXPECT_EQ(load(two_frames, R"("image":"C:\\art\\out\\hero.png")")->image, folder / "hero.png");
  EXPECT_EQ(load(two_frames, R"("image":"renamed.png")")->image, folder / "hero.png");
  folder.write("art/hero.png", encode_png(image).value());
  EXPECT_EQ(load(two_frames, R"("image":"art/hero.png")")->image, folder / "art/hero.png");
  ORRERY_NEEDS_DATA("aseprite");
  EXPECT_EQ(load_aseprite(data_path("aseprite/countAndColours.json"))->image.filename(),
            "countAndColours.png");
}

TEST_F(Aseprite, a_slice_may_have_no_keys) {
  const aseprite::Sheet sheet = load(two_frames, R"("slices":[{"name":"gone"}])").value();
  ASSERT_NE(sheet.slice("gone"), nullptr);
  EXPECT_EQ(sheet.slice("gone")->key_at(0), nullptr);
  EXPECT_TRUE(add_sprites(atlas, "hero", sheet));
}

TEST_F(Aseprite, tags_play_in_their_direction) {
  const auto order = [](int to, Direction way) { return aseprite::Tag{"", 1, to, way}.order(); };
  EXPECT_EQ(order(3, Direction::forward), (std::vector{1, 2, 3}));
  EXPECT_EQ(order(3, Direction::reverse), (std::vector{3, 2, 1}));
  EXPECT_EQ(order(3, Direction::ping_pong), (std::vector{1, 2, 3, 2}));
  EXPECT_EQ(order(4, Direction::ping_pong_reverse), (std::vector{4, 3, 2, 1, 2, 3}));
  EXPECT_EQ(order(2, Direction::ping_pong), (std::vector{1, 2}));
  EXPECT_EQ(order(1, Direction::ping_pong), (std::vector{1}));
}

TEST_F(Aseprite, each_way_of_a_ping_pong_is_one_repeat) {
  const auto steps = [](Direction way, int repeat) {
    return aseprite::Tag{"", 1, 3, way, repeat}.steps();
  };
  EXPECT_EQ(steps(Direction::forward, 0), std::nullopt);
  EXPECT_EQ(steps(Direction::forward, 2), 6);
  EXPECT_EQ(steps(Direction::ping_pong, 1), 3);  // 1 2 3
  EXPECT_EQ(steps(Direction::ping_pong, 2), 5);  // 1 2 3 2 1
  const aseprite::Sheet sheet =
      load(two_frames, R"("frameTags":[{"name":"nod","from":0,"to":1,"repeat":"3",
"direction":"pingpong_reverse"}])")
          .value();
  EXPECT_EQ(sheet.tag("nod")->order(), (std::vector{1, 0}));
  EXPECT_EQ(sheet.tag("nod")->steps(), 4);
}

TEST_F(Aseprite, trimmed_padded_and_rotated_frames_return_to_their_canvas) {
  const auto sheet = load(R"({
"trimmed":{"frame":{"x":4,"y":1,"w":3,"h":2},"spriteSourceSize":{"x":5,"y":6,"w":3,"h":2},
           "sourceSize":{"w":10,"h":12}},
"padded":{"frame":{"x":2,"y":0,"w":5,"h":4},"spriteSourceSize":{"x":0,"y":0,"w":3,"h":2},
          "sourceSize":{"w":3,"h":2}},
"rotated":{"frame":{"x":8,"y":1,"w":3,"h":2},"rotated":true}})");
  aseprite::add_sprites(atlas, "hero", sheet.value()).value();
  EXPECT_EQ(sprite("hero/0"), Image({10, 12}).paste(image.cropped({{4, 1}, {3, 2}}), {5, 6}));
  EXPECT_EQ(sprite("hero/1"), image.cropped({{3, 1}, {3, 2}}));
  // A quarter turn clockwise takes the top left corner to the top right.
  ASSERT_EQ(sprite("hero/2").size(), (Int2{3, 2}));
  EXPECT_EQ(sprite("hero/2").at(0, 0), image.at(9, 1));
  EXPECT_EQ(sprite("hero/2").at(2, 0), image.at(9, 3));
  EXPECT_EQ(sprite("hero/2").at(0, 1), image.at(8, 1));
}

TEST_F(Aseprite, slices_follow_their_keys) {
  const auto sheet = load(two_frames, R"("slices":[{"name":"head","keys":[
{"frame":0,"bounds":{"x":1,"y":2,"w":4,"h":5},"pivot":{"x":2,"y":-1},
 "center":{"x":1,"y":1,"w":2,"h":3}},
{"frame":1,"bounds":{"x":6,"y":-2,"w":4,"h":5}}]}])");
  const aseprite::Slice& head = *sheet->slice("head");
  EXPECT_EQ(head.key_at(0)->pivot, (Int2{2, -1}));
  EXPECT_EQ(head.key_at(0)->center, (PixelRect{{1, 1}, {2, 3}}));
  EXPECT_EQ(head.key_at(7)->frame, 1);
  aseprite::add_sprites(atlas, "hero", *sheet).value();
  EXPECT_EQ(sprite("hero:head"), image.cropped({{1, 2}, {4, 5}}));
  EXPECT_EQ(sprite("hero/1:head"), image.cropped({{14, 0}, {2, 3}}));
}

TEST_F(Aseprite, errors_name_the_place_and_the_cause) {
  expect_error(load("[]"), "hero.json:1:11: the sheet has no frames");
  expect_error(load(R"([{"frame":{"x":9,"y":0,"w":8,"h":8}}])"),
               R"(1:21: the frame is 8x8 at (9, 0), which reaches outside "hero.png" (16x8))");
  expect_error(load(two_frames, R"("frameTags":[{"name":"run","from":0,"to":2}])"),
               R"(2:22: the tag "run" runs from frame 0 to 2, but the frames run from 0 to 1)");
  expect_error(
      load(two_frames, R"("frameTags":[{"name":"a","from":0,"to":1,"direction":"pingpang"}])"),
      R"(Did you mean "pingpong")", ErrorCode::unsupported);
  expect_error(load(R"([{"frame":{"x":0,"y":0,"w":8,"h":8},"sourceSize":{"w":16000,"h":16000}}])"),
               "untrimmed", ErrorCode::too_large);
  remove(folder / "hero.png");
  expect_error(load(two_frames), R"(2:17: the image "hero.png" is neither there nor beside)",
               ErrorCode::not_found);
}

}  // namespace
}  // namespace orrery::testing
