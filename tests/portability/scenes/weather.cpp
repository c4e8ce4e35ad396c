// Years of weather over a lake on a hill, with leaves on the wind, earthworks and wild commands.
#include <limits>

#include <orrery/core/random.hpp>
#include <orrery/plugins/calendar/heavens.hpp>
#include <orrery/plugins/ice/ice.hpp>
#include <orrery/plugins/motion/motion.hpp>
#include <orrery/rules/commands.hpp>

#include "portability/scene.hpp"

namespace portability::weather_scene {
using namespace orrery;

RunningGame moor() {
  const Stage land = stage("moor").plugins([](Plugins& plugins) {
    plugins.add<Motion>();
    auto& board = plugins.add<Board>(
        BoardLayout{.rows = {"..~~..#.", ".~~~....", "..#..~~."}, .relief = {{0, 900}}});
    auto& calendar =
        plugins.add<Calendar>(CalendarSettings{{1987, 10, 15}, 3, 0.2F, 30, {-51.3, 7.7}});
    plugins.add<Ice>(board, plugins.add<Weather>(calendar, Climate{.mean = 3, .gust_size = 2}));
  });
  RunningGame game = RunningGame::start(Game{{}, land}).value();
  game.world().spawn(Position{3, 1, 350}, Updraught{80, 4});
  game.world().spawn(Position{1, 1, 350}, Windbreak{{1, 9, 40}});
  for (int leaf = 0; leaf < 9; ++leaf)
    game.world().spawn(Position{static_cast<float>(leaf), 1, 352}, Velocity{}, Windblown{3});
  return game;
}

const Scene calendar("calendar", [](Trail& trail) {
  Random random{1};
  for (int i = 0; i < 500; ++i) {
    const EarthSite site{random.between(-90, 90), random.between(-180, 180)};
    const Almanac almanac{.site = site, .orbit_per_day = random.between(0.1F, 9)};
    const Instant when = almanac.at(random.between(-4e6F, 4e6F) + i / 500.0);
    trail.mark_value(when);
    trail.mark_value(Heavens::at(when));
    if (toward_sun(when).z > 0) trail.count("days");
  }
  trail.require({{"days", 200}});
});

const Scene weather("weather", [](Trail& trail) {
  using Limits = std::numeric_limits<float>;
  constexpr std::array wild{Limits::quiet_NaN(), Limits::infinity(), -1e30F, -700.0F, 0.5F};
  RunningGame game = moor();
  const auto script = [&](Tick tick) -> Input {
    const float number = wild[tick / 20 % wild.size()];
    if (tick % 20 != 0) return {};
    return {.commands = {command(SetCalendar{.hours_on = number}),
                         command(SetWeather{tick % 40 == 0 ? "storm" : "", number})}};
  };
  trail.play(game, 300, script, [&](const World& world) {
    if (world.resource<WeatherNow>()->cover.snow[7] > 0) trail.count("snowy");
    if (world.resource<WeatherNow>()->cover.wetness > 0) trail.count("wet");
  });
  trail.require({{"snowy", 20}, {"wet", 20}});
});

const Scene ice("ice", [](Trail& trail) {
  RunningGame game = moor();
  Random random{2};
  const auto script = [&](Tick tick) -> Input {
    const Vec2 place = random.within({{}, {8, 3}});
    if (tick % 9 != 0) return {};
    return {
        .commands = {command(ShapeGround{static_cast<Shaping>(tick / 9 % 3), place, 1.7F, 90})}};
  };
  trail.play(game, 400, script, [&](const World& world) {
    trail.count("frozen", world.query<With<Frozen>>().count());
  });
  trail.require({{"frozen", 100}});
});

}  // namespace portability::weather_scene
