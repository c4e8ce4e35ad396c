// A northern wood at any hour, season and age. Prune it, fell it, burn it and glide through it.
#include <orrery/app/app.hpp>
#include <orrery/contracts/air.hpp>
#include <orrery/core/random.hpp>
#include <orrery/game/play_commands.hpp>
#include <orrery/plugins/actor/actor.hpp>
#include <orrery/plugins/calendar/opening.hpp>
#include <orrery/plugins/fire/fire.hpp>
#include <orrery/plugins/flora/flora.hpp>
#include <orrery/plugins/plants/plants.hpp>
#include <orrery/plugins/smoke/smoke.hpp>
#include <orrery/plugins/space/box.hpp>
#include <orrery/plugins/timber/timber.hpp>
#include <orrery/plugins/water/water.hpp>
#include <orrery/plugins/weather/weather.hpp>
#include <orrery/rules/commands.hpp>

#include "forest.hpp"

namespace forest {
namespace {

/// Settled weather, so that the sky does not flash as the years race by. Storms are ordered.
Climate climate() {
  Climate north{
      .mean = 5, .yearly_swing = 12, .wind = {3, 0.5F}, .side_view = true, .spell_hours = 30};
  for (auto& [name, spell] : north.spells) spell.chances = {};
  north.spells["fair"].chances = {1, 1, 1, 0};
  north.spells["flurries"] = {
      .clouds = 0.55F, .falls = 0.16F, .wind = 0.7F, .chances = {0, 0, 0, 1}};
  north.spells["storm"].wind = 4.5F;
  return north;
}

void add_plugins(Plugins& plugins) {
  auto& calendar = plugins.add<Calendar>(CalendarSettings{{2026, 7, 10}, 10, 1800, 0, {56, 0}});
  plugins.add<Weather>(calendar, climate());
  auto& plants = plugins.add<Plants>(calendar, northern_wood());
  plugins.add<Actors>(plugins.add<Gravity>(plugins.add<Motion>(), Pull{{0, -18, 0}}));
  plugins.add<Felling>(plants, plugins.add<Bodies>());
  plugins.add<Water>();
  plugins.add<Fire>(FireSettings{.most_fumes = 90});
  plugins.add<Smoke>();
  plugins.add<Decals>();
}

void sow(Spawner spawner, Resource<const Seed> seed) {
  const std::uint64_t key = seed->value;
  const std::vector<std::string> trees{"birch",  "birch", "pine", "spruce",
                                       "spruce", "oak",   "rowan"};
  const Vec2 wide{length_of_wood + 20, 6};
  spawner.spawn(Position{75, 0, -11}, TreeStand{trees, wide, 30, key + 1, 1955});
  spawner.spawn(Position{26, 0, -3}, TreeStand{trees, {60, 7}, 11, key + 2, 1962});
  spawner.spawn(Position{126, 0, -3}, TreeStand{trees, {60, 7}, 11, key + 3, 1975});
  spawner.spawn(Position{75, 0, -5},
                TreeStand{{"hazel", "juniper", "dog rose"}, {wide.x, 9}, 30, key + 4, 1990});
  spawner.spawn(Position{68, 0, -0.5F}, Plant{"apple", key + 5, 1995});
  spawner.spawn(Position{89, 0, -2}, Plant{"oak", key + 1, 1945});
  spawner.spawn(Position{53, 0, 0.5F}, Plant{"birch", key + 8, 1990});
  spawner.spawn(Position{80, 0, -7}, Plant{"spruce", key + 9, 1965});
  spawner.spawn(Position{65, 0, -7}, Plant{"pine", key + 2, 1950});
  spawner.spawn(Position{74, 0, -4.5F}, Plant{"rowan", key + 3, 2000});
  for (const auto& [x, name] : {std::pair{58.2F, "ivy"}, {60.8F, "honeysuckle"}, {63.4F, "hop"}})
    spawner.spawn(Position{x, 0, ruin.max.z + 0.15F}, Plant{name, key, 2000, false});

  const std::vector<std::string> herbs{
      "meadow grass", "meadow grass", "timothy",      "sedge",    "fern",
      "bluebell",     "buttercup",    "daisy",        "fireweed", "foxglove",
      "poppy",        "wood anemone", "cushion moss", "haircap",  "reindeer lichen"};
  spawner.spawn(Position{75, 0, -5}, Meadow{herbs, {wide.x, 13}, 1, key});
  spawner.spawn(Position{pond.center().x, 0, 18}, Meadow{herbs, {pond.size().x, 6}, 1, key + 2});
  for (const Vec2 span : {Vec2{-10, pond.min.x}, Vec2{pond.max.x, length_of_wood + 10}})
    spawner.spawn(Position{(span.x + span.y) / 2, 0, 13},
                  Meadow{herbs, {span.y - span.x, 16}, 1, key + 1});
}

Result<> set_out(Spawner spawner, Resource<const Options> options,
                 Resource<CalendarSettings> calendar, Resource<Climate> weather) {
  spawner.spawn(Hero{}, Position{72, 0.9F, 2.6F}, Box{{0.6F, 1.8F}, Layers::standard, 1},
                Walker{.speed = 4.5F, .jump_height = 1.5F}, Parasail{}, Posture{});
  for (const float x : {20.0F, 76.5F, 128.0F})
    spawner.spawn(Campfire{}, Position{x, 0, 1.8F}, Updraught{70, 2.4F});
  for (const float x : {61.0F, 110.0F}) spawner.spawn(Deer{}, Position{x, 0, 1.2F});
  ORRERY_TRY(weather->keep_to(options->weather));
  return open_calendar_at(*calendar, options->time, options->season);
}

/// Days and years go by in leaps that keep the hour, so that the light holds still.
void turn_the_calendar(Time time, Actions actions, Resource<const Almanac> almanac,
                       Emit<Command<SetCalendar>> orders) {
  const bool leaps = time.tick % 6 == 0;
  SetCalendar order{.hours_on = 0.05F * actions.axis("earlier", "later")};
  if (leaps) order.hours_on += 24 * 7 * sign(actions.axis("last season", "next season"));
  if (const float years = sign(actions.axis("younger", "older")); leaps && years != 0) {
    const auto [year, month, day] = almanac->now(time).date;
    order.date = Date{year + static_cast<int>(years), month, month == 2 ? std::min(day, 28) : day};
  }
  if (order.hours_on != 0 || order.date) orders({order});
}

void roam(Time time, Provided<Heat> heat, Resource<const Seed> seed,
          Query<Deer, Position, Without<Hero>> herd, Query<const Position, With<Hero>> heroes) {
  herd.each([&](Entity entity, Deer& deer, Position& at) {
    Random whim = hash_random(seed->value, time.tick / 300, entity.id());
    float wanted = whim.chance(0.5F) ? 0 : whim.between(0, length_of_wood) < at.x ? -1.1F : 1.1F;
    heroes.each([&](const Position& hero) {
      if (length(hero.xy() - at.xy()) < 5) wanted = hero.x < at.x ? 5.5F : -5.5F;
    });
    for (const float side : {-1.0F, 1.0F}) {
      const Vec3 there = at.xyz() + Vec3{4 * side, 0, 0};
      if (heat->reaches({there - Vec3{4, 1, 3}, there + Vec3{4, 3, 3}})) wanted = -5.5F * side;
    }
    deer.stoop = approach(deer.stoop, wanted == 0 ? 1 : 0, 2 * time.dt());
    deer.pace = approach(deer.pace, deer.stoop > 0 ? 0 : wanted, 7 * time.dt());
    if (deer.pace != 0) deer.leftwards = deer.pace < 0;
    deer.stride = wrap(deer.stride + square_root(magnitude(deer.pace)) * 0.85F * time.dt(), 1);
    at.x = clamp(at.x + deer.pace * time.dt(), -6, length_of_wood + 6);
  });
}

void use_tools(Commands<TakeTool> takings, Commands<Use> uses, Resource<Toolbelt> belt,
               Query<const Position, With<Hero>> heroes, Emit<Command<Prune>> prunings,
               Emit<Blow> blows, Emit<Command<Kindle>> flames) {
  for (const auto& [taking, player] : takings) belt->tool = taking.tool;
  for (const auto& [use, player] : uses) {
    belt->tool = use.tool.value_or(belt->tool);
    const auto [hero, at] = *heroes.begin();
    if (belt->tool == Tool::shears) prunings({{use.point, 1.5F}});
    if (belt->tool == Tool::axe)
      blows({Blow::Kind::cut, use.point, {use.point.x < at.x ? -1.0F : 1.0F, 0, 0}, 5000, 1, hero});
    if (belt->tool == Tool::torch) flames({{use.point, 5, 60, 0.5F}});
  }
}

std::vector<Binding> controls() {
  std::vector<Binding> all = actor_controls();
  all.insert(all.end(), {{"earlier", {Key::q}},
                         {"later", {Key::e}},
                         {"last season", {Key::z}},
                         {"next season", {Key::x}},
                         {"younger", {Key::c}},
                         {"older", {Key::v}},
                         {command(TakeTool{Tool::shears}), {Key::digit_1}},
                         {command(TakeTool{Tool::axe}), {Key::digit_2}},
                         {command(TakeTool{Tool::torch}), {Key::digit_3}},
                         {command(SetWeather{"rain"}), {Key::f}, "rain"},
                         {command(SetWeather{"storm"}), {Key::t}, "storm"},
                         {command(SetWeather{""}), {Key::y}, "calm"},
                         {command(ToggleScene{"times"}), {Key::g}, "ghosts"}});
  return all;
}

}  // namespace
}  // namespace forest

ORRERY_GAME {
  using namespace forest;
  return Game{{.title = "Forest", .demo = "demo.yaml"},
              Options{},
              stage("forest")
                  .space({.size = {length_of_wood, 60}, .edges = Edges::stop})
                  .plugins(add_plugins)
                  .spawn(sow, set_out)
                  .systems(before<Motion>(steer_actors), turn_the_calendar, roam, use_tools)
                  .controls(controls())
                  .scenes(add_picture)};
}
