// A heap, a tub and a pond, with tools to drop, pour, light, strike and blast. Hold R to undo it
// all.
#include <orrery/app/app.hpp>
#include <orrery/assets/store.hpp>
#include <orrery/core/random.hpp>
#include <orrery/input/actions.hpp>
#include <orrery/plugins/bodies/paint.hpp>
#include <orrery/plugins/bodies/solids.hpp>
#include <orrery/plugins/calendar/opening.hpp>
#include <orrery/plugins/land/land.hpp>
#include <orrery/plugins/matter/matter.hpp>
#include <orrery/plugins/weather/weather.hpp>
#include <orrery/rules/commands.hpp>

#include "sandbox.hpp"

namespace sandbox {
namespace {

void add_plugins(Plugins& plugins) {
  auto& calendar = plugins.add<Calendar>(CalendarSettings{{2026, 6, 20}, 10, 0, 0, {48, 0}});
  Climate climate{.wind = {1.5F, 0}, .side_view = true};
  climate.keep_to("fair").value();
  plugins.add<Weather>(calendar, climate);
  plugins.add<Land>(Landform{.area = {{-24, -7}, {24, 3.5F}},
                             .profile = {{-16, 2.5F}, {-10.5F, 0}, {10.5F, 0}, {16, 2.5F}},
                             .hills = 0.04F});
  add_matter(plugins, calendar, {.water = {.downpour = 0.005F}});
}

void drop_ball(const Spawner& spawner, Vec3 at, Random random) {
  const float radius = random.between(0.2F, 0.36F);
  spawner.spawn(Position{at.x, at.y, 0}, BodyLook{hsv(random.unit(), 0.7F, 0.9F)},
                Scars{.reach = radius, .most = 6},
                RigidBody{.outline = {Convex::circle(radius)},
                          .density = 250,
                          .restitution = 0.6F,
                          .depth = 1.4F * radius,
                          .rolling = 0.06F});
}

Result<> set_out(Spawner spawner, Service<Assets> assets, Resource<const Options> options,
                 Resource<CalendarSettings> calendar, Resource<Climate> weather) {
  ORRERY_TRY_ASSIGN(const auto duck, assets->load("duck.vox", load_duck));
  spawner.spawn(Position{6.3F, 0, 0}, Pond{{7, 5}, 1.1F, 0.88F, 3});
  spawner.spawn(Position{0.2F, 0.1F, 0}, Tub{{3, 1.7F, 1}, 0.62F});
  spawner.spawn(Position{0.6F, 1.5F, 0}, *duck);
  spawner.spawn(Position{-8.6F, -0.03F, 0},
                StoneWall{.size = {3, 2.75F, 0.5F}, .seed = 4, .built = 1900});
  for (int row = 0; row < 3; ++row) {
    for (int i = 0; i < 3 - row; ++i)
      spawner.spawn(
          Position::at(Vec2{-5.6F, 0.46F} + to_vec2({2 * i + row, row}) * Vec2{0.45F, 0.81F}),
          crate());
  }
  spawner.spawn(Position{-2.6F, 0.56F, 0}, tyre());
  drop_ball(spawner, {-6.5F, 0.5F, 0}, {5});
  if (!options->weather.empty()) ORRERY_TRY(weather->keep_to(options->weather));
  return open_calendar_at(*calendar, options->time, {});
}

Result<> use_tools(Time time, Commands<TakeTool> takings, Commands<Use> uses, Commands<Drag> drags,
                   Actions actions, Resource<Hand> hand, BodyQuery solids, Service<Assets> assets,
                   Spawner spawner, Emit<Blow> blows, Emit<Command<Pour>> pours,
                   Emit<Command<Kindle>> flames) {
  for (const auto& [taking, player] : takings) hand->tool = taking.tool;
  for (const auto& [use, player] : uses) {
    *hand = {use.tool.value_or(hand->tool), use.point};
    const Position at = Position::at(use.point.xy());
    if (!(length(use.point) < 1000)) continue;
    if (hand->tool == Tool::crate) spawner.spawn(at, crate());
    if (hand->tool == Tool::tyre) spawner.spawn(at, tyre());
    if (hand->tool == Tool::ball) drop_ball(spawner, use.point, hash_random(time.tick));
    if (hand->tool == Tool::duck) {
      ORRERY_TRY_ASSIGN(const auto duck, assets->load("duck.vox", load_duck));
      spawner.spawn(at, *duck);
    }
    if (hand->tool == Tool::light) flames({{use.point, 3.5F}});
    if (hand->tool == Tool::blast) blows({Blow::Kind::blast, use.point, {}, 500'000, 3.5F});
    if (hand->tool != Tool::strike) continue;
    std::vector<Entity> targets = solids.overlapping(Convex::circle(0.1F, at.xy()));
    if (targets.empty() || magnitude(use.point.z) > 1) targets = {Entity()};  // the ground
    for (const Entity target : targets)
      blows({Blow::Kind::strike,
             use.point,
             normalized(Vec3{0.8F, -0.2F, -0.2F}),
             4000,
             0,
             {},
             target,
             110});
  }
  for (const auto& [drag, player] : drags) hand->point = drag.point;
  if (actions.held("use") && hand->tool == Tool::pour) pours({{hand->point, 4, {0, -1.5F, 0}}});
  if (actions.held("use") && hand->tool == Tool::light && time.tick % 6 == 0)
    flames({{hand->point, 0.1F}});
  return {};
}

/// So that play stays quick, however much is dropped: the lightest thing goes first.
void tidy_up(Query<const RigidBody, Without<WaterDrop>> things, Changes changes) {
  constexpr std::size_t most_things = 150;
  if (things.count() <= most_things) return;
  std::pair lightest(1e9F, Entity());
  for (const auto [entity, body] : things) {
    if (!body.fixed) lightest = std::min(lightest, std::pair(body.whole_mass(), entity));
  }
  changes.despawn(lightest.second);
}

std::vector<Binding> controls() {
  std::vector<Binding> all{{"use", {PointerButton::left}},
                           {command(SetWeather{"storm"}), {Key::t}, "storm"},
                           {command(SetWeather{"fair"}), {Key::y}, "calm"},
                           {command(SetCalendar{.hours_on = 3}), {Key::e}, "later"},
                           {command(SetCalendar{.years_on = 50}), {Key::v}, "older"}};
  for (int i = 0; i <= static_cast<int>(Tool::blast); ++i)
    all.push_back({command(TakeTool{static_cast<Tool>(i)}),
                   {static_cast<Key>(static_cast<int>(Key::digit_1) + i)}});
  return all;
}

}  // namespace
}  // namespace sandbox

ORRERY_GAME {
  using namespace sandbox;
  return Game{{.title = "Sandbox", .demo = "demo.yaml"},
              Options{},
              stage("sandbox")
                  .space({.size = {40, 0}, .edges = Edges::stop, .origin = {-20, 0}})
                  .plugins(add_plugins)
                  .spawn(set_out)
                  .systems(use_tools, tidy_up)
                  .controls(controls())
                  .scenes(add_picture)};
}
