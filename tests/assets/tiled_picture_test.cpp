#include <orrery/assets/tiled/picture.hpp>
#include <orrery/raster/cpu_renderer.hpp>

#include "tiled_support.hpp"

namespace orrery::testing {
namespace {

class TiledPicture : public TiledFolder {
 protected:
  MapPicture picture_of(const std::filesystem::path& file, const MapPictureOptions& options = {}) {
    const TiledMap map = *load_tiled(file);
    return *MapPicture::make(map, atlas, options);
  }
  /// A view of 2 by 2 cells at the map's own resolution.
  Image shot(FunctionRef<void(Frame&)> paint, Vec2 center = {1, 1}) {
    Frame frame;
    frame.begin(atlas, {32, 32});
    frame.set_background(colors::clear);
    frame.set_camera({.center = center, .height = 2});
    paint(frame);
    frame.finish();
    return *CpuRenderer().render(frame);
  }
  Image shot(const MapPicture& picture, double seconds = 0, Vec2 center = {1, 1}) {
    return shot([&](Frame& frame) { picture.draw(frame, seconds); }, center);
  }
  static Image tile(int id) {
    return patterned({64, 32}).cropped({{id % 4 * 16, id / 4 * 16}, {16, 16}});
  }
  static Image only(const Image& image, Int2 corner) {
    return Image({32, 32}).paste(image, corner);
  }

  Atlas atlas;
};

TEST_F(TiledPicture, animation_follows_the_time_in_both_directions) {
  write_sheet(R"(<tile id="0"><animation><frame tileid="1" duration="150"/>
<frame tileid="6" duration="50"/></animation></tile>)");
  const MapPicture picture = picture_of(write_map(csv("1,0,0,0")));
  for (const auto& [seconds, id] :
       {std::pair{0.0, 1}, {0.149, 1}, {9 * (1.0 / 60), 6}, {0.2, 1}, {-0.01, 6}}) {
    EXPECT_EQ(shot(picture, seconds), only(tile(id), {0, 0})) << seconds;
    EXPECT_EQ(picture.sprite({1}, seconds).image, picture.sprite({id + 1U}).image);
  }
}

TEST_F(TiledPicture, tiles_may_be_parts_of_an_image_and_frames_keep_their_own_sizes) {
  const MapPicture picture = picture_of(write_map(csv("0,0,4,0"), square, R"(<tileset firstgid="1">
<tile id="3" x="5" y="7" width="8" height="4"><image source="sheet.png"/><animation>
<frame tileid="3" duration="1000"/><frame tileid="9" duration="1000"/></animation></tile>
<tile id="9" x="40" y="2"><image source="sheet.png"/></tile></tileset>)"));
  EXPECT_EQ(shot(picture), only(patterned({64, 32}).cropped({{5, 7}, {8, 4}}), {0, 28}));
  EXPECT_EQ(shot(picture, 1), only(patterned({64, 32}).cropped({{40, 2}, {24, 30}}), {0, 2}));
}

TEST_F(TiledPicture, parallax_counts_from_the_maps_origin_for_it) {
  const MapPicture picture =
      picture_of(write_map(csv("0,1,0,0", R"(parallaxx="0.5" parallaxy="0")"),
                           std::string(square) + R"( parallaxoriginx="16" parallaxoriginy="16")"));
  EXPECT_EQ(shot(picture), only(tile(0), {16, 0}));
  EXPECT_EQ(shot(picture, 0, {2, 50}), only(tile(0), {8, 0}));
}

TEST_F(TiledPicture, repeating_image_fills_a_distant_view) {
  const Image small = patterned({5, 3});
  write_image("small.png", small);
  const MapPicture picture = picture_of(
      write_map(R"(<imagelayer repeatx="1" repeaty="1"><image source="small.png"/></imagelayer>)"));
  const Image seen = shot(picture, 0, {1 - 130 * 5, 1 + 129 * 3});
  for (int at = 0; at < 32 * 32; ++at) {
    ASSERT_EQ(seen.at(at % 32, at / 32), small.at(at % 32 % 5, at / 32 % 3)) << at;
  }
}

TEST_F(TiledPicture, game_can_leave_things_out_and_draw_them_itself) {
  const TiledMap map = *load_tiled(
      write_map(csv("1,2684354562,0,0") + R"(<group name="secret">)" + csv("0,0,3,0") +
                R"(</group><objectgroup><object gid="1073741828" x="16" y="32"/></objectgroup>)"));
  const MapPicture rest = *MapPicture::make(
      map, atlas,
      {.skip_layer = [](const tiled::Layer& layer) { return layer.name == "secret"; },
       .skip_tile = [](const tiled::Layer&, Int2, tiled::Gid gid) { return gid.id() == 2; },
       .skip_object = [](const tiled::Layer&, const tiled::Object&) { return true; }});
  EXPECT_EQ(shot(rest), only(tile(0), {0, 0}));

  const MapGeometry geometry(map);
  const tiled::Object& object = map.layers[3].objects[0];
  const Image pieced = shot([&](Frame& frame) {
    rest.draw(frame);
    Sprite coin = rest.sprite(map.layers[0].cells.at({1, 0}));
    coin.position = {1.5F, 1.5F};
    frame.sprite(coin);
    frame.sprite(rest.sprite({3}, geometry.pose(map.layers[2], {0, 1}, {3})));
    frame.sprite(rest.sprite(object.gid, geometry.pose(map.layers[3], object)));
  });
  EXPECT_EQ(pieced, shot(*MapPicture::make(map, atlas)));
}

TEST_F(TiledPicture, sprite_can_stand_between_two_layers) {
  const MapPicture picture =
      picture_of(write_map(csv("1,1,0,0") + csv("0,2,0,0")), {.back_z = 10, .front_z = 20});
  EXPECT_EQ(picture.z_of(1), 20);
  const Image seen = shot([&](Frame& frame) {
    frame.rectangle({{0, 0}, {2, 2}}, colors::white, 15);
    picture.draw(frame);
  });
  EXPECT_EQ(seen, Image({32, 32}, colors::white).paste(tile(1), {16, 0}));
}

}  // namespace
}  // namespace orrery::testing
