#include <orrery/plugins/minimap/paint.hpp>
#include <orrery/ui/ui.hpp>

#include "studio.hpp"

namespace camera_test {

/// The map fills a window of 200x200 pixels.
auto whole_window(const Minimap& map) {
  return [map](Scenes& scenes) {
    take_camera_commands(scenes);
    scenes.add({"map"}, ui::screen([map](const Painting&) { return ui::minimap(map).grow(); }));
  };
}

/// The mean of the centres of the pixels of that colour.
Vec2 middle_of(const Image& picture, Color color) {
  Vec2 sum;
  float count = 0;
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      if (picture.at(x, y) != color) continue;
      sum += to_vec2({x, y}) + Vec2{0.5F, 0.5F};
      ++count;
    }
  }
  return sum / count;
}

TEST(Minimap, shows_the_ground_the_marks_and_the_view_with_north_up) {
  constexpr Color sand = rgb(0xc0b070);
  const auto ground = [&](Painting& map) { map.frame.rectangle({{80, 0}, {100, 20}}, sand); };
  Studio studio(field, {200, 200}, follow<Actor>({.height = 20.5F}),
                whole_window({.ground = ground}));
  studio.put({70, 40, 0});
  studio.settle();
  const Image picture = studio.picture();
  EXPECT_TRUE(near(middle_of(picture, red), {140, 120}));
  EXPECT_TRUE(near(middle_of(picture, green), {20, 40}));
  EXPECT_TRUE(near(middle_of(picture, sand), {180, 180}));
  for (const Int2 edge : {Int2{119, 120}, {160, 120}, {140, 99}, {140, 140}}) {
    EXPECT_TRUE(picture.at(edge.x, edge.y) == colors::white) << edge.x << ", " << edge.y;
  }
}

TEST(Minimap, turns_with_its_feed_and_looks_across_a_seam) {
  Studio studio(torus, {200, 200}, follow<Actor>({.vantage = Vantage::behind}),
                whole_window({.turning = true, .metres = 50}));
  studio.put({95, 75, 0}, 0);  // facing east, so the landmark is 15 m ahead and 5 m to the left
  studio.settle();
  EXPECT_TRUE(near(middle_of(studio.picture(), green), {80, 40}, 0.1F));
  EXPECT_TRUE(near(middle_of(studio.picture(), red), {100, 100}, 0.1F));
}

TEST(Minimap, lets_the_game_change_or_hide_a_mark) {
  const auto dress = [](const Painting&, Entity entity, MinimapMark& mark) {
    mark.color = green;
    return entity != Studio::landmark;
  };
  Studio studio(field, {200, 200}, whole_window({.dress = dress}));
  EXPECT_TRUE(near(middle_of(studio.picture(), green), {100, 100}));
}

TEST(Minimap, a_click_or_a_drag_sends_the_camera_there) {
  Studio studio(field, {200, 200}, follow<Actor>(), whole_window({.metres = 50}));
  studio.point({140, 60});
  EXPECT_TRUE(studio.send(ControlMoved{PointerButton::left}));
  EXPECT_TRUE(near(studio.settle().camera().center, {60, 60}));
  studio.point({180, 60});
  EXPECT_TRUE(near(studio.settle().camera().center, {70, 60}));
  studio.send(ControlMoved{PointerButton::left, 0});
  studio.point({20, 20});
  EXPECT_TRUE(near(studio.settle().camera().center, {70, 60}));
}

TEST(Minimap, in_a_corner_takes_only_the_clicks_that_fall_on_it) {
  Studio studio(field, {1280, 720}, follow<Actor>(),
                corner_minimap({}, {.corner = pivots::bottom_left}));
  const Vec2 mark = middle_of(studio.picture(), green);
  EXPECT_TRUE((Rect{{0, 500}, {100, 620}}.contains(mark)));
  studio.point({640, 360});
  EXPECT_FALSE(studio.send(ControlMoved{PointerButton::left}));
  studio.send(ControlMoved{PointerButton::left, 0});
  studio.point(mark);
  EXPECT_TRUE(studio.send(ControlMoved{PointerButton::left}));
  EXPECT_TRUE(near(studio.settle().camera().center, {10, 80}, 0.5F));
}

}  // namespace camera_test
