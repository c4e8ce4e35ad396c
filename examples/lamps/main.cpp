// A lane at night: a street lamp with a shade, a window of stained glass, and a lantern to carry.
#include <orrery/app/app.hpp>
#include <orrery/plugins/actor/actor.hpp>
#include <orrery/plugins/calendar/opening.hpp>
#include <orrery/plugins/flora/flora.hpp>
#include <orrery/plugins/plants/plants.hpp>
#include <orrery/plugins/space/box.hpp>
#include <orrery/plugins/weather/weather.hpp>
#include <orrery/rules/commands.hpp>

#include "lane.hpp"

namespace lane {
namespace {

void add_plugins(Plugins& plugins) {
  auto& calendar = plugins.add<Calendar>(CalendarSettings{{2026, 8, 25}, 22.5F, 3600, 0, {54, 0}});
  Climate climate{.mean = 6, .wind = {2, 0}, .side_view = true};
  for (auto& [name, spell] : climate.spells) spell.chances = {};
  climate.spells["still"] = {.clouds = 0.3F, .chances = {1, 1, 1, 0}};
  climate.spells["flurries"] = {.clouds = 0.6F, .falls = 0.3F, .chances = {0, 0, 0, 1}};
  plugins.add<Weather>(calendar, climate);
  plugins.add<Plants>(calendar, northern_wood());
  plugins.add<Actors>(plugins.add<Gravity>(plugins.add<Motion>(), Pull{{0, -18, 0}}));
}

Result<> set_out(Spawner spawner, Resource<const Options> options,
                 Resource<CalendarSettings> calendar, Resource<Climate> weather) {
  spawner.spawn(Hero{}, Position{12.9F, 0.9F, 0.6F}, Box{{0.6F, 1.8F}},
                Walker{.speed = 2.6F, .jump_height = 0.8F}, Posture{});
  spawner.spawn(Position{20, 0, -3.4F}, Plant{"apple", 4, 1998, false});
  spawner.spawn(Position{14, 0, -5.5F}, Plant{"rowan", 2, 2010, false});
  spawner.spawn(Position{27, 0, -4}, Plant{"birch", 3, 2008, false});
  spawner.spawn(Position{23.5F, 0, -6.5F}, Plant{"spruce", 1, 2008, false});
  spawner.spawn(Position{15, 0, -3}, Plant{"dog rose", 1, 2010, false});
  spawner.spawn(Position{10.2F, 0, -2.35F}, Plant{"ivy", 5, 2000, false});
  spawner.spawn(Position{22, 0, -4.8F},
                Meadow{{"meadow grass", "timothy", "daisy", "foxglove", "fern"}, {22, 5}, 2});
  ORRERY_TRY(weather->keep_to(options->weather));
  return open_calendar_at(*calendar, options->time, options->season);
}

void switch_lantern(Commands<SwitchLantern> orders, Query<Hero> heroes) {
  if (orders.size() % 2 == 1) heroes.each([](Hero& hero) { hero.lantern_lit = !hero.lantern_lit; });
}

std::vector<Binding> controls() {
  std::vector<Binding> all = actor_controls();
  all.insert(all.end(), {{command(SwitchLantern{}), {Key::l}, "lantern"},
                         {command(SetCalendar{.hours_on = 2}), {Key::e}, "later"},
                         {command(SetWeather{"rain"}), {Key::t}, "rain"},
                         {command(SetWeather{""}), {Key::y}, "calm"}});
  return all;
}

}  // namespace
}  // namespace lane

ORRERY_GAME {
  using namespace lane;
  return Game{{.title = "Lamps", .demo = "demo.yaml"},
              Options{},
              stage("lane")
                  .space({.size = {length_of_lane, 12}, .edges = Edges::stop})
                  .plugins(add_plugins)
                  .spawn(set_out)
                  .systems(before<Motion>(steer_actors), switch_lantern)
                  .controls(controls())
                  .scenes(add_picture)};
}
