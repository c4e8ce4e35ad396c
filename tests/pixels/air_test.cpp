// What rides the air or falls through it, and the sky behind that.
#include <orrery/app/play.hpp>
#include <orrery/plugins/actor/paint.hpp>
#include <orrery/plugins/calendar/opening.hpp>
#include <orrery/plugins/cameras/following.hpp>
#include <orrery/plugins/cameras/pixels.hpp>
#include <orrery/plugins/sky/pixel_sky.hpp>
#include <orrery/plugins/space/box.hpp>
#include <orrery/plugins/weather/swaying.hpp>
#include <orrery/plugins/weather/weather.hpp>

#include "pixels.hpp"

namespace orrery::pixels_test {

/// It began that many seconds ago.
class Gust : public Air, public Plugin {
 public:
  explicit Gust(Vec3 wind, float since = 1e9F) : wind_(wind), since_(since) {}
  void install(Setup& setup) override { setup.provide<Air>(*this); }

 private:
  [[nodiscard]] Vec3 wind_at(Vec3 /*point*/, float later) const override {
    return later > -since_ ? wind_ : Vec3{};
  }
  Vec3 wind_;
  float since_;
};

TEST(Swaying, a_spring_follows_a_sudden_wind_as_its_equation_does) {
  for (const SwaySpring spring : {SwaySpring{0.5F, 0.3F}, SwaySpring{2, 0.15F}, SwaySpring{1, 1}}) {
    const double rate = 2 * M_PI * spring.frequency;
    double place = 0;
    double speed = 0;
    for (int step = 1; step <= 40'000; ++step) {
      speed += 1e-4 * (rate * rate * (5 - place) - 2 * spring.damping * rate * speed);
      place += 1e-4 * speed;
      if (step % 2500 != 0) continue;
      EXPECT_NEAR(swayed(Gust({5, 0, 0}, static_cast<float>(step) * 1e-4F), {}, spring, 600).x,
                  place, 0.13);
    }
  }
}

TEST(Swaying, what_falls_drifts_with_the_wind_that_it_has_met) {
  const Flutter seed{.speed = 2, .carried = 0.5F, .flutter = 0};
  EXPECT_TRUE(is_near(fallen(Gust({4, 0, 0}), {0, 9, 0}, 3, seed), {6, 3, 0}));
  EXPECT_TRUE(is_near(fallen(Gust({4, 2, 0}, 1), {0, 9, 0}, 3, seed), {2, 4, 0}));
}

Stage sky_diving(Vec3 wind, float height, Painter painter = [](Painting&) {}) {
  return stage("air")
      .space({.size = {1000, 1000}, .edges = Edges::stop})
      .plugins([wind](Plugins& plugins) {
        plugins.add<Gust>(wind);
        plugins.add<Actors>(plugins.add<Gravity>(plugins.add<Motion>()));
      })
      .spawn([height](Spawner spawner) {
        spawner.spawn(Position{500, height}, Box{{1, 2}}, Walker{.falling_pull = 2}, Parasail{});
      })
      .systems(before<Motion>(steer_actors))
      .controls(actor_controls())
      .scenes(std::move(painter));
}

Entity actor_in(const World& world) {
  Entity actor;
  world.query<With<Walker>>().each([&](Entity entity) { actor = entity; });
  return actor;
}

TEST(Parasail, it_sinks_at_its_rate_through_the_air_and_goes_with_that) {
  for (const Vec3 wind : {Vec3{}, Vec3{-9, 0, 0}, Vec3{3, 4, 0}}) {
    RunningGame game = start(sky_diving(wind, 500));
    const auto pose = [&] { return *ActorPose::of(game.world(), actor_in(game.world())); };
    game.run(300, {.held = {{"jump"}, {"right"}}}).value();
    EXPECT_TRUE(
        is_near(to_vec3(pose().velocity), wind + Vec3{Walker().speed, -Parasail().sink, 0}, 0.02F));
    EXPECT_EQ(pose().posture.sail, 1);
    game.run(120).value();
    EXPECT_LT(pose().velocity.y, -15);
    EXPECT_EQ(pose().posture.sail, 0);
  }
}

TEST(ActorTimes, the_past_the_forsaken_branch_and_a_plan_are_what_play_gives) {
  ActorTimes times;
  std::vector<ActorPose> past;
  std::vector<ActorPose> forsaken;
  std::vector<ActorPose> plan;
  RunningGame game = start(sky_diving({1, 0, 0}, 1, [&](Painting& painting) {
    const Entity actor = actor_in(painting.current);
    past = times.past(painting, actor, 20);
    forsaken = times.forsaken(painting, actor, 10);
    plan = ActorTimes::planned(painting, actor, {.held = {{"jump"}}}, 600);
  }));
  Play play(game, {});
  std::vector<Vec3> places(1);
  const auto go = [&](Key key, int ticks) {
    play.press(key);
    for (int i = 0; i < ticks; ++i) {
      play.step().value();
      places.push_back(ActorPose::of(game.world(), actor_in(game.world()))->feet);
    }
    play.release(key);
    play.paint_tick({8, 8}).value();
  };
  go(Key::d, 50);
  go(Key::d, 10);
  ASSERT_EQ(past.size(), 21U);
  EXPECT_EQ(past[0].feet, places[40]);
  EXPECT_TRUE(forsaken.empty());

  const std::vector<Vec3> rightwards = places;
  play.seek(30).value();
  places.resize(31);
  for (const int ticks : {0, 15}) {
    go(Key::a, ticks);
    EXPECT_EQ(forsaken.at(10).feet, rightwards[40 + ticks]);
    EXPECT_EQ(past.back().feet, places.back());
  }
  const std::vector<ActorPose> foreseen = plan;
  EXPECT_TRUE(foreseen.back().standing && foreseen.size() > 100);
  go(Key::space, static_cast<int>(foreseen.size()));
  EXPECT_EQ(places.back(), foreseen.back().feet);
}

TEST(ActorTimes, following_several_actors_in_steady_play_computes_no_tick_again) {
  static int steps = 0;
  ActorTimes times;
  RunningGame game = start(
      stage("pair")
          .plugins([](Plugins& plugins) {
            plugins.add<Actors>(plugins.add<Gravity>(plugins.add<Motion>()));
          })
          .spawn([](Spawner spawner) {
            for (const float x : {0.0F, 9.0F})
              spawner.spawn(Position{x, 0}, Box{}, Walker{}, Posture{});
          })
          .systems([](Time /*time*/) { ++steps; })
          .scenes([&](Painting& painting) {
            painting.current.query<const Position>().each([&](Entity actor, const Position& at) {
              EXPECT_EQ(times.past(painting, actor, 30).back().feet.x, at.x);
            });
          }));
  Play play(game, {});
  for (int tick = 0; tick < 60; ++tick) {
    if (tick == 10) steps = 0;
    play.step().value();
    play.paint_tick({8, 8}).value();
  }
  EXPECT_EQ(steps, 50);
}

RunningGame outdoors(const std::string& time, const std::string& spell) {
  return start(stage("out").plugins([=](Plugins& plugins) {
    CalendarSettings settings{.day_seconds = 0};
    open_calendar_at(settings, time).value();
    Climate climate{.wind = {}, .side_view = true};
    climate.keep_to(spell).value();
    plugins.add<Weather>(plugins.add<Calendar>(settings), climate);
  }));
}

TEST(PixelSky, the_sun_crosses_from_the_left_and_a_full_moon_stands_in_the_south_at_midnight) {
  const auto middle_of = [](const std::string& time, float depth) {
    Scenery scene;
    PixelLayer& layer = scene.layer();
    paint_pixel_sky(layer, outdoors(time, "clear").world(), 1, {.horizon = -2});
    Vec3 sum;
    for (int i = 0; i < 160 * 120; ++i) {
      const Texel texel = layer.raster().texels()[i];
      if (texel.depth() == depth && texel.color().r > 150)
        sum += to_vec3(to_vec2({i % 160, i / 160}), 1);
    }
    return to_vec3(sum.xy() / sum.z, sum.z);
  };
  const Vec3 morning = middle_of("2026-03-20 8:00", 1016);
  const Vec3 noon = middle_of("2026-03-20 12:07", 1016);
  EXPECT_LT(morning.x, 30);
  EXPECT_NEAR(noon.x, 80, 2);
  EXPECT_LT(noon.y, morning.y - 20);
  EXPECT_EQ(middle_of("2026-03-20 0:00", 1016).z, 0);
  // It was full on 26 September 2026, and at its first quarter on the 18th.
  const Vec3 full = middle_of("2026-09-26 23:50", 1014);
  EXPECT_NEAR(full.x, 80, 6);
  EXPECT_NEAR(middle_of("2026-09-18 20:00", 1014).z / full.z, 0.5F, 0.1F);
}

TEST(PixelFall, drops_and_flakes_pass_before_and_behind_things_but_not_under_a_roof) {
  for (const char* spell : {"storm", "snow"}) {
    const RunningGame game = outdoors("12", spell);
    const auto drops = [&](std::optional<float> wall, bool roofed) {
      Scenery scene;
      PixelLayer& layer = scene.layer();
      if (wall) layer.pen().rectangle(layer.raster().area(), -*wall, colors::black);
      if (roofed) layer.roof({{{-50, -50}, {50, 50}}, 40});
      paint_pixel_fall(layer, game.world(), 1,
                       {.ground = -50, .back = -4, .front = 4, .density = 4});
      return static_cast<float>(160 * 120 - count_of(scene.picture(), colors::black));
    };
    const float all = drops(std::nullopt, false);
    EXPECT_GT(all, 500);
    EXPECT_NEAR(drops(0, false) / all, 0.55F, 0.13F) << spell;
    EXPECT_EQ(drops(5, false), 0);
    EXPECT_EQ(drops(std::nullopt, true), 0);
  }
}

TEST(Opening, a_time_and_a_season_set_the_start_and_nonsense_is_refused) {
  const auto opened = [](std::string_view time, std::optional<Season> season = {},
                         double latitude = 50) {
    CalendarSettings settings{.site = {latitude, 0}};
    const Result<> done = open_calendar_at(settings, time, season);
    const auto [year, month, day] = settings.date;
    return done ? fmt::format("{} {} {} {}", year, month, day, settings.hour)
                : done.error().message;
  };
  EXPECT_EQ(opened(""), "2026 6 21 12");
  EXPECT_EQ(opened("21:30"), "2026 6 21 21.5");
  EXPECT_EQ(opened("7.25"), "2026 6 21 7.25");
  EXPECT_EQ(opened("2120", Season::autumn), "2120 10 18 12");
  EXPECT_EQ(opened("", Season::summer, -30), "2026 1 20 12");
  EXPECT_EQ(opened("1999-02-03T04:00"), "1999 2 3 4");
  for (const char* wrong : {"noon", "12:5", "12:60", "2026-1", "-3", "12 ", "99999999999"})
    EXPECT_TRUE(contains(opened(wrong), "is no time")) << wrong;
  EXPECT_TRUE(contains(opened("2120-01-10", Season::summer), "not in that season"));
  EXPECT_TRUE(contains(opened("25"), "from 0 to 24"));
  EXPECT_TRUE(contains(opened("2026-02-30"), "has no day 30"));
  EXPECT_TRUE(contains(Climate().keep_to("strom").error().message, "\"storm\""));
}

TEST(PixelScene, a_click_finds_the_depth_under_it) {
  std::optional<PixelHit> hit;
  RunningGame game = start(stage("wall").scenes(
      free_camera({.height = 12}, Vec2{}), pixel_layer_painter(plain_style), [&](Scenes& scenes) {
        scenes.add(
            [](Painting& painting) { painting.frame.pixels().pen().disc({2, 0, -4}, 1, red); });
        scenes.on_input([&](Interaction& event) {
          if (event.pressed(PointerButton::left)) hit = pixel_under_pointer(event);
          return false;
        });
      }));
  Play play(game, {});
  for (const float x : {40.0F, 100.0F}) {
    EXPECT_FALSE(hit);
    play.paint({160, 120}).value();
    for (const bool down : {true, false})
      play.point(Vec2{x, 40} / Vec2{160, 120}, PointerButton::left, down);
  }
  EXPECT_TRUE(is_near(hit.value().point, {2, 0, -4}, 0.1F));
}

}  // namespace orrery::pixels_test
