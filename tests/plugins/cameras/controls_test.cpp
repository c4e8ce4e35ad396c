#include <cmath>

#include "studio.hpp"

namespace camera_test {

const std::array rigs{CameraRig{}, CameraRig{.rotation = 1, .tilt = 0.9F},
                      CameraRig{.rotation = -2, .tilt = 0.7F, .field_of_view = 0.9F}};

TEST(CameraControls, the_wheel_zooms_about_the_ground_under_the_pointer) {
  for (const CameraRig& rig : rigs) {
    Studio studio(field, {200, 100}, free_camera(rig), camera_controls());
    const Vec2 held = studio.camera().to_world({170, 20}, studio.size);
    studio.point({170, 20});
    EXPECT_TRUE(studio.send(ControlMoved{Wheel::up, 2}));
    studio.show(0.03F);
    EXPECT_TRUE(near(studio.camera().to_world({170, 20}, studio.size), held));
    EXPECT_FLOAT_EQ(studio.settle().camera().height, 10 / 1.25F / 1.25F);
    // At its limit it stays where it is.
    studio.send(ControlMoved{Wheel::up, 50});
    EXPECT_FLOAT_EQ(studio.settle().camera().height, 2.5F);
    EXPECT_TRUE(near(studio.camera().to_world({170, 20}, studio.size), held));
  }
}

TEST(CameraControls, a_drag_holds_on_to_the_ground) {
  for (const CameraRig& rig : rigs) {
    Studio studio(field, {200, 100}, free_camera(rig), camera_controls());
    const Vec2 held = studio.camera().to_world({30, 70}, studio.size);
    studio.point({30, 70});
    studio.send(ControlMoved{PointerButton::middle});
    studio.point({90, 50});
    studio.point({150, 30});
    studio.send(ControlMoved{PointerButton::middle, 0});
    studio.point({0, 0});
    studio.show();
    EXPECT_TRUE(near(studio.camera().to_world({150, 30}, studio.size), held));
  }
}

TEST(CameraControls, an_orbit_turns_and_tilts_up_to_the_limit) {
  Studio studio(field, {200, 100}, free_camera({.max_tilt = 1}),
                camera_controls({.orbit = PointerButton::right}));
  studio.point({100, 90});
  studio.send(ControlMoved{PointerButton::right});
  studio.point({75, 40});
  EXPECT_NEAR(studio.show().camera().rotation, pi / 4, 1e-5);
  EXPECT_NEAR(studio.camera().tilt, pi / 4, 1e-5);
  studio.point({75, 0});
  EXPECT_EQ(studio.show().camera().tilt, 1);
}

TEST(CameraControls, a_key_or_a_stick_moves_it_for_as_long_and_as_far_as_it_is_held) {
  CameraControls controls{.held = camera_keys(), .turn_speed = 2};
  controls.held.push_back({Pad::right_stick_left, CameraMove::turn_left});
  Studio studio(field, {200, 100}, free_camera(), camera_controls(controls));
  EXPECT_FALSE(studio.send(ControlMoved{Key::z}));
  EXPECT_TRUE(studio.send(ControlMoved{Key::right}));
  for (int i = 0; i < 10; ++i) studio.show(0.05F);
  studio.send(FocusLost{});
  EXPECT_TRUE(near(studio.show(0.05F).camera().center, {55, 50}));

  studio.send(ControlMoved{Pad::right_stick_left, 0.4F});
  studio.show(0.1F);
  studio.send(ControlMoved{Pad::right_stick_left, 0.1F});
  EXPECT_NEAR(studio.show(0.1F).camera().rotation, 0.04F,
              1e-6);  // a fifth of the way past the dead zone
}

void split_window(Scenes& scenes) {
  scenes.feed({"left", {{0, 0}, {0.5F, 1}}, 0});
  scenes.feed({"right", {{0.5F, 0}, {1, 1}}, 1});
}

TEST(CameraCommands, reach_the_feed_that_is_named_pointed_at_or_the_players) {
  Studio studio(field, {200, 100}, split_window, free_camera(), take_camera_commands,
                camera_controls());
  studio.point({175, 50});
  studio.send(ControlMoved{Wheel::down});
  studio.presenter.composition().obey(command(TurnCamera{1}, 0)).value();
  studio.obey(TiltCamera{0.5F, "right"});
  studio.settle();
  EXPECT_TRUE(studio.camera(0) == (Camera{{50, 50}, 10, 1}));
  EXPECT_FLOAT_EQ(studio.camera(1).height, 12.5F);
  EXPECT_EQ(studio.camera(1).tilt, 0.5F);
  EXPECT_TRUE(near(studio.camera(1).to_world({75, 50}, {100, 100}), {52.5F, 50}));
}

TEST(CameraCommands, report_what_makes_no_sense_and_change_nothing) {
  Studio studio(field, {200, 100}, free_camera(), take_camera_commands);
  const auto complaint = [&](const auto& local) {
    ::testing::internal::CaptureStderr();
    studio.obey(local);
    EXPECT_TRUE(studio.settle().camera() == (Camera{{50, 50}, 10}));
    return ::testing::internal::GetCapturedStderr();
  };
  EXPECT_NE(complaint(TurnCamera{1, "mian"}).find("\"main\""), std::string::npos);
  EXPECT_NE(complaint(ZoomCamera{-2}).find("above 0"), std::string::npos);
  EXPECT_NE(complaint(PanCamera{{3e38F, 0}}).find("finite"), std::string::npos);
}

TEST(CameraCommands, a_view_from_the_side_pans_up_and_is_reset) {
  Studio studio(field, {200, 100}, free_camera({.tilt = pi / 2}), camera_controls());
  const auto pixel = [&] {
    return studio.show().camera().project({50, 50, 0}, studio.size).value();
  };
  const Vec2 first = pixel();
  studio.obey(PanCamera{{0.1F, 0.25F}});
  EXPECT_TRUE(near(pixel(), first + Vec2{-10, 25}, 0.6F));
  studio.point({50, 50});
  studio.send(ControlMoved{PointerButton::middle});
  studio.point({50, 60});
  EXPECT_TRUE(near(pixel(), first + Vec2{-10, 35}, 0.6F));
  studio.obey(ResetCamera{});
  EXPECT_TRUE(near(pixel(), first, 0.6F));
}

}  // namespace camera_test
