// A board's relief as a player meets it: the pointer, the camera, the tools and the widgets.
#include "outdoors.hpp"

namespace orrery::outdoors_test {
namespace {

constexpr Int2 window{160, 100};

BoardLayout hill_country(Tiling tiling = Tiling::square) {
  BoardLayout board{.tiling = tiling, .area = Rect{{}, {40, 40}}};
  for (int y = 0; y < 14; ++y) {
    board.relief.emplace_back();
    for (int x = 0; x < 14; ++x)
      board.relief.back().push_back(40 + 14 * smooth_noise(8, to_vec2({x, y}) / 3.3F));
  }
  return board;
}

struct Outing {
  explicit Outing(const Land& land,
                  CameraRig rig = {.height = 20, .tilt = 1, .field_of_view = 0.9F})
      : game(
            start(land.stage()
                      .controls({{command(ChangeCell{.kind = "sand", .at = the_cursor}), {Key::s}}})
                      .scenes(free_camera(rig), camera_controls(), sky_painter({.stars = {{}}}),
                              relief_painter({.style = GroundStyle::painted}), paint_bridges,
                              bridge_tool, shovel_tool(), almanac_widgets()))),
        play(game, {}) {
    show();
  }

  const Frame& show(Int2 size = window) {
    play.pass(std::chrono::seconds(0)).value();
    return *play.paint_tick(size).value();
  }
  Image picture() { return CpuRenderer().render(show()).value(); }
  std::shared_ptr<const Relief> relief() { return play.shared<ShownRelief>().relief.lock(); }
  void point_at(Vec2 place, PointerButton button = PointerButton::none, bool down = true) {
    play.point(*show().project(to_vec3(place, relief()->height(place))) / to_vec2(window), button,
               down);
  }

  RunningGame game;
  Play play;
};

}  // namespace

TEST(BoardRelief, has_the_heights_of_the_survey_on_every_tiling) {
  for (const Tiling tiling : board_test::all_tilings) {
    Outing outing({hill_country(tiling)});
    SurveyMemory memory;
    const Survey survey(outing.game.world(), memory);
    Random random{1};
    for (int trial = 0; trial < 200; ++trial) {
      const Vec2 place = random.within({{2, 2}, {38, 38}});
      ASSERT_NEAR(outing.relief()->height(place), survey.height(place),
                  tiling == Tiling::square ? 1e-4F : 0.25F);
    }
  }
}

TEST(BoardRelief, the_cursor_is_on_the_ground_in_both_projections) {
  for (const float field_of_view : {0.0F, 0.9F}) {
    Outing outing({hill_country()},
                  {.height = 30, .rotation = 2, .tilt = 0.4F, .field_of_view = field_of_view});
    for (const Vec2 place : {Vec2{20.5F, 20.5F}, Vec2{14.5F, 23.5F}, Vec2{26.5F, 15.5F}}) {
      outing.point_at(place);
      outing.play.press(Key::s);
      outing.play.release(Key::s);
      outing.play.step().value();
      EXPECT_EQ(board_test::kind_at(outing.game, place), Name("sand"));
    }
  }
}

TEST(BoardRelief, no_turn_tilt_zoom_or_pan_takes_the_camera_into_the_ground) {
  for (const float field_of_view : {0.0F, 0.9F}) {
    Outing outing({hill_country()}, {.height = 20,
                                     .lag = 0,
                                     .field_of_view = field_of_view,
                                     .range = 60,
                                     .max_zoom = 30,
                                     .max_tilt = 2.5F});
    Random random{6};
    float max_tilt = 0;
    for (int move = 0; move < 150; ++move) {
      outing.play.give(command(TurnCamera{random.between(-3, 3)}));
      outing.play.give(command(TiltCamera{random.between(-0.7F, 0.9F)}));
      outing.play.give(command(ZoomCamera{random.between(0.5F, 2)}));
      outing.play.give(command(CenterCamera{random.within({{}, {40, 40}})}));
      const Frame& frame = outing.show();
      max_tilt = greater(max_tilt, frame.camera().tilt);
      for (const Vec2 corner : {Vec2{}, Vec2{0, 100}, Vec2{80, 100}, Vec2{160, 100}}) {
        const Ray ray = frame.ray(corner);
        const Vec3 nearest = ray.at(
            field_of_view == 0 ? 0
                               : 0.012F * length(frame.camera().eye() - frame.camera().focus()));
        ASSERT_TRUE(frame.camera().flat() || nearest.z > outing.relief()->height(nearest.xy()))
            << move;
      }
    }
    EXPECT_GT(max_tilt, field_of_view == 0 ? 1.2F : 2.4F);
  }
}

TEST(BoardRelief, the_shovel_digs_while_held_and_a_rewind_brings_the_same_picture_back) {
  Outing outing({hill_country(),
                 {.hour = 17, .day_seconds = 60},
                 steady(10, {.clouds = 0.5F, .falls = 0.5F})},
                {.height = 30, .lag = 0, .tilt = 0.4F, .field_of_view = 0.9F});
  outing.play.step().value();
  const Image before = outing.picture();
  const Vec2 place{20.5F, 20.5F};
  const float height = outing.relief()->height(place);
  outing.play.give(command(TakeShovel{Shaping::raise}));
  outing.point_at(place, PointerButton::left);
  for (int tick = 0; tick < 60; ++tick) outing.play.step().value();
  outing.point_at(place, PointerButton::left, false);
  for (int tick = 0; tick < 30; ++tick) outing.play.step().value();
  outing.play.give(command(TakeShovel{Shaping::raise}));
  EXPECT_NE(outing.picture(), before);
  EXPECT_NEAR(outing.relief()->height(place), height + Shovel().pace, 0.1F);
  outing.play.seek(1).value();
  EXPECT_EQ(outing.picture(), before);
}

TEST(BoardRelief, two_clicks_build_a_bridge_whose_piers_reach_the_bottom_of_the_gorge) {
  Outing outing({{.area = Rect{{}, {9, 9}}, .relief = {{30, 30, 30, 26, 24, 26, 30, 30, 30}}}},
                {.height = 10, .tilt = 0.3F, .field_of_view = 0.9F});
  outing.play.give(command(TakeBridgeTool{}));
  for (const float x : {1.5F, 7.5F}) {
    outing.point_at({x, 4.5F}, PointerButton::left);
    outing.point_at({x, 4.5F}, PointerButton::left, false);
  }
  outing.play.step().value();
  ASSERT_EQ(outing.game.world().query<const Deck>().count(), 1U);
  const MeshList& meshes = outing.show().mesh_list();
  float lowest = 99;
  for (std::size_t i = 0; i < meshes.size(); ++i)
    lowest = lesser(lowest, meshes[i].position.z - meshes[i].scale.z / 2);
  EXPECT_NEAR(lowest, 24.2F, 0.5F);
}

TEST(BoardRelief, a_narrow_way_is_a_ribbon_that_freezes_and_is_cut_where_its_cell_is_changed) {
  const BoardLayout board{.area = Rect{{}, {12, 5}}, .ways = {{"water", {{0, 2}, {11, 2}}, 0.4F}}};
  Outing outing({board, {.day_seconds = 0}, steady(20)});
  const auto kind_of = [&](std::size_t way) {
    return outing.relief()->land().palette[outing.relief()->land().ways.at(way).kind];
  };
  EXPECT_TRUE(kind_of(0).liquid);
  EXPECT_EQ(outing.relief()->land().kinds[2 * 12 + 5], outing.relief()->land().kinds[0]);
  outing.play.give(command(ChangeCell{.kind = "sand", .at = Vec2{5.5F, 2.5F}}));
  outing.play.give(command(SetWeather{"snow", 0}));
  outing.play.step().value();
  outing.play.give(command(SetCalendar{.hours_on = 99}));
  outing.play.step().value();
  outing.show();
  EXPECT_EQ(outing.relief()->land().ways.size(), 2U);
  EXPECT_FALSE(kind_of(1).liquid);
}

TEST(SkyScene, noon_is_bright_and_blue_dusk_is_red_in_the_west_and_night_is_dark) {
  const auto sky_at = [](float hour) {
    const CameraRig west{
        .rotation = pi / 2, .tilt = degrees(100), .field_of_view = 0.6F, .lift = 5, .max_tilt = 2};
    return Outing({{.rows = {"."}}, {{2026, 3, 21}, hour, 0}, steady(10)}, west)
        .picture()
        .at(60, 70);
  };
  const Color noon = sky_at(12);
  const Color dusk = sky_at(18.1F);
  const Color night = sky_at(0);
  EXPECT_GT(noon.b, 200);
  EXPECT_GT(noon.b, noon.r + 40);
  EXPECT_GT(dusk.r, dusk.b + 40);
  EXPECT_LT(night.r + night.g + night.b, 150);
}

TEST(SkyScene, it_is_dark_enough_for_lamps_under_a_high_full_moon_and_not_at_noon) {
  const auto darkness_at = [](float hour) {
    return Outing({{.rows = {"."}}, {{2026, 12, 24}, hour, 0}, steady(-9, {.falls = 1})})
        .show()
        .lighting()
        .darkness;
  };
  EXPECT_EQ(darkness_at(0), 1);
  EXPECT_EQ(darkness_at(12), 0);
}

TEST(BoardRelief, taking_the_bridge_tool_puts_the_shovel_down) {
  Outing outing({{.area = Rect{{}, {9, 9}}}});
  outing.play.give(command(TakeShovel{}));
  outing.play.give(command(TakeBridgeTool{}));
  outing.point_at({4.5F, 4.5F}, PointerButton::left);
  outing.play.step().value();
  outing.show();
  EXPECT_EQ(outing.relief()->bounds().size().z, 0);
}

TEST(BoardRelief, squares_of_water_that_meet_at_a_corner_are_joined) {
  Outing outing({{.rows = {"~..", ".~~", "..~"}}});
  EXPECT_EQ(outing.relief()->land().ways.size(), 1U);
}

TEST(SkyScene, the_widgets_show_the_hour_the_date_and_the_weather) {
  Outing outing({{.rows = {"."}}, {{2031, 10, 5}, 9.75F, 0}, steady(-20, {.falls = 1})});
  outing.show({1280, 720});
  for (const char* text : {"09:45", "5 October 2031", "Autumn", "Snow"})
    EXPECT_TRUE(outing.play.locate(text)) << text;
}

}  // namespace orrery::outdoors_test
