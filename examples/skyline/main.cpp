// A city from a seed, on a rainy night. Its neon can be shot out, and its walls and tram keep
// marks.
#include <orrery/app/app.hpp>
#include <orrery/plugins/actor/actor.hpp>
#include <orrery/plugins/calendar/opening.hpp>
#include <orrery/plugins/decals/decals.hpp>
#include <orrery/plugins/neon/neon.hpp>
#include <orrery/plugins/space/box.hpp>
#include <orrery/plugins/weather/weather.hpp>
#include <orrery/rules/commands.hpp>

#include "city.hpp"

namespace city {

/// A command: switches every sign off, or mends them all and lights them.
struct SwitchSigns {};

namespace {

void add_plugins(Plugins& plugins) {
  add_evening(plugins);
  plugins.add<Actors>(plugins.add<Gravity>(plugins.add<Motion>(), Pull{{0, -18, 0}}));
  plugins.add<Decals>();
  plugins.add<NeonSigns>();
}

Result<> set_out(Spawner spawner, Resource<const Seed> seed, Resource<const Options> options,
                 Resource<CalendarSettings> calendar, Resource<Climate> weather) {
  build_street(spawner, seed->value);
  spawner.spawn(Hero{}, Position{40, 0.9F, -0.6F}, Box{{0.6F, 1.8F}},
                Walker{.speed = 3.5F, .jump_height = 1}, Posture{});
  spawner.spawn(Tram{}, Position{18, 0, 3.6F}, Scars{.lasts = 20, .reach = 6});
  ORRERY_TRY(weather->keep_to(options->weather));
  return open_calendar_at(*calendar, options->time, options->season);
}

void run_the_tram(Time time, Query<Position, With<Tram>> trams, Emit<Teleported> teleported) {
  trams.each([&](Entity tram, Position& at) {
    at.x += 3 * time.dt();
    if (at.x < length_of_street + 20) return;
    at.x = -20;
    teleported({tram});
  });
}

void deal_blows(Commands<Deal> orders, Emit<Blow> blows) {
  for (const auto& [deal, player] : orders) {
    const bool is_blast = deal.kind == Blow::Kind::blast;
    blows({deal.kind,
           deal.point,
           is_blast ? Vec3{} : normalized(Vec3{0.7F, -0.5F, -0.5F}),
           500,
           is_blast ? 2.0F : 0,
           {},
           deal.target});
  }
}

void switch_signs(Commands<SwitchSigns> orders, Query<Neon, NeonTubes> signs) {
  if (orders.empty()) return;
  signs.each([](Neon& sign, NeonTubes& tubes) {
    sign.on = !sign.on;
    if (sign.on) tubes.broken.clear();
  });
}

std::vector<Binding> controls() {
  std::vector<Binding> all = actor_controls();
  all.insert(all.end(), {{command(SwitchSigns{}), {Key::l}, "signs"},
                         {command(SetCalendar{.hours_on = 2}), {Key::e}, "later"}});
  return all;
}

}  // namespace
}  // namespace city

ORRERY_GAME {
  using namespace city;
  return Game{{.title = "Skyline", .demo = "demo.yaml"},
              Options{},
              stage("street")
                  .space({.size = {length_of_street, 20}, .edges = Edges::stop})
                  .plugins(add_plugins)
                  .spawn(set_out)
                  .systems(before<Motion>(steer_actors), run_the_tram, deal_blows, switch_signs)
                  .controls(controls())
                  .scenes(add_picture)};
}
