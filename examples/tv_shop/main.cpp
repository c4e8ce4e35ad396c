// Nine televisions behind a window, and a gun, a blade and a bomb. Hold R to mend it all.
#include <orrery/app/app.hpp>
#include <orrery/plugins/actor/actor.hpp>
#include <orrery/plugins/calendar/opening.hpp>
#include <orrery/plugins/matter/matter.hpp>
#include <orrery/plugins/neon/neon.hpp>
#include <orrery/plugins/space/box.hpp>
#include <orrery/plugins/weather/weather.hpp>
#include <orrery/rules/commands.hpp>

#include "shop.hpp"

namespace shop {
namespace {

void add_plugins(Plugins& plugins) {
  auto& calendar = city::add_evening(plugins);
  plugins.add<Actors>(plugins.add<Gravity>(plugins.add<Motion>(), Pull{{0, -12, 0}}));
  // The drizzle is too light to save anything from burning.
  add_matter(plugins, calendar, {.water = {.soaking = 0.002F}});
  plugins.add<NeonSigns>();
}

void stock_the_window(const Spawner& spawner) {
  constexpr std::array shells{rgb(0x986040), rgb(0x787c88), rgb(0xc85040), rgb(0xd8c8a0)};
  const float middle = show_window.center().x;
  const float z = front - 0.65F;
  const auto add_block = [&](const Rect& rect) {
    spawner.spawn(
        Position::at(rect.center(), front - room_depth / 2),
        RigidBody{.outline = {Convex::box(rect.size())}, .fixed = true, .depth = room_depth});
  };
  add_block({{show_window.min.x, 0}, {show_window.max.x, show_window.min.y + 0.1F}});
  add_block({{show_window.min.x - 1, 0}, {show_window.min.x, shop_front.max.y}});
  add_block({{show_window.max.x, 0}, {show_window.max.x + 1, shop_front.max.y}});
  add_block({{show_window.min.x, show_window.max.y}, {show_window.max.x, shop_front.max.y}});
  for (int i = 0; i < 9; ++i) {
    const Vec2 at = Vec2{middle - 1.2F, show_window.min.y + 0.51F} +
                    to_vec2({i % 3, i / 3}) * Vec2{1.2F, 0.815F};
    spawner.spawn(Television{i}, television(shells[i * 3 % 7 % 4]), Position::at(at, z));
  }
  spawner.spawn(Position::at(show_window.center(), front),
                WindowPane{show_window.size(), 0.7F, 2200});
}

Result<> set_out(Spawner spawner, Resource<const Seed> seed, Resource<const city::Options> options,
                 Resource<CalendarSettings> calendar, Resource<Climate> weather) {
  city::build_street(spawner, seed->value, {shop_front.min.x, end_of_yard});
  spawner.spawn(city::Hero{}, Position{42.6F, 0.9F, -0.6F},
                Box{{0.6F, 1.8F}, Layers::standard, 1.2F}, Walker{.speed = 3.5F, .jump_height = 1},
                Posture{});
  spawner.spawn(Position::at(shop_front.min, front), Scars{.reach = 13}, Facade{});
  stock_the_window(spawner);
  for (int i = 0; i < 4; ++i) {
    const auto rank = static_cast<float>(i);
    spawner.spawn(plank(i),
                  Position{doorway.center().x, 0.55F + 0.6F * rank, front + 0.12F + 0.07F * rank},
                  Rotation::from_angle(i % 2 == 0 ? 0.1F : -0.14F));
  }
  spawner.spawn(Position{(shop_front.max.x + end_of_yard) / 2, 0, front - 0.25F},
                StoneWall{.size = {end_of_yard - shop_front.max.x, 3.25F, 0.5F},
                          .seed = seed->value,
                          .built = 1920});
  spawner.spawn(
      Position{show_window.center().x + 1.5F, 5.05F, front + 0.3F},
      Neon{.text = "TELEVISION", .colors = {rgb(0x30e0f0)}, .dot = 1.0F / 8, .pause = 0.03F});
  spawner.spawn(Position{doorway.center().x, 3.4F, front + 0.2F},
                Neon{.text = "SHUT", .colors = {rgb(0xff4838)}, .pause = 0.05F});
  ORRERY_TRY(weather->keep_to(options->weather));
  return open_calendar_at(*calendar, options->time, options->season);
}

void wield(Time time, Commands<TakeArm> takings, Commands<Wield> orders, Resource<Armed> armed,
           Query<const Position, With<city::Hero>> heroes, Query<const PaneDamage> panes,
           Query<const Position, With<Scars>, Optional<const VoxelModel>, Optional<const StoneWall>,
                 Optional<const city::House>>
               marked,
           Resource<const Pull> pull, Spawner spawner, Emit<Blow> blows) {
  for (const auto& [taking, player] : takings) armed->weapon = taking.weapon;
  for (const auto& [order, player] : orders) {
    if (!(length(order.point) < 1000)) continue;
    *armed = {order.weapon.value_or(armed->weapon), order.point, time.tick};
    const auto [hero, from] = *heroes.begin();
    const bool is_open = std::get<1>(*panes.begin()).sheets[0].burst;
    if (armed->weapon == Arm::bomb) {
      constexpr float flight = 0.7F;
      const Vec2 velocity =
          (order.point.xy() - from.xy()) / flight - pull->acceleration.xy() * (flight / 2);
      // Through a broken window, it goes off behind the televisions.
      const float z = is_open && show_window.contains(order.point.xy())
                          ? front - 1.3F
                          : greater(order.point.z, front) + 0.4F;
      spawner.spawn(Bomb{time.tick + time.ticks_in(flight)}, from,
                    Velocity::of(velocity, (z - from.z) / flight), Spin{-8}, SelfMoved{},
                    RigidBody{.outline = {Convex::circle(0.16F)}, .drag = 0, .hits = Layers::none});
      continue;
    }
    Blow blow{Blow::Kind::shot, order.point, {0, 0, -1}, 900, 0, hero, {}, 6};
    if (armed->weapon == Arm::blade)
      blow = {Blow::Kind::cut, order.point, normalized(Vec3{0.3F, -1, 0}), 320, 0, hero};
    // A blade must get through the glass first.
    if (armed->weapon == Arm::blade && !is_open && show_window.contains(blow.point.xy()))
      blow.point.z = front;
    // The smallest thing that it is in.
    float least = 1e9F;
    marked.each([&](Entity entity, const Position& at, const VoxelModel* model,
                    const StoneWall* wall, const city::House* house) {
      const Vec3 off = blow.point - at.xyz();
      const Vec3 size = model != nullptr ? model->bounds().size()
                        : wall != nullptr
                            ? wall->size
                            : Vec3{house != nullptr ? house->width : shop_front.size().x, 20, 0};
      const bool is_in =
          model != nullptr
              ? length(off.xy()) < length(size.xy()) / 2 && magnitude(off.z) < size.z / 2 + 0.03F
          : wall != nullptr ? magnitude(off.x) < size.x / 2 && magnitude(off.z) < size.z
                            : off.x > 0 && off.x < size.x && off.z < 1.5F && blow.point.y > 0.1F &&
                                  !(show_window.contains(blow.point.xy()) && off.z > -0.1F);
      const float rank = model != nullptr ? length(off) : wall != nullptr ? 10 : 100;
      if (!is_in || rank > least) return;
      least = rank;
      blow.target = entity;
    });
    blows(blow);
  }
}

void set_off_bombs(Time time, Query<const Bomb, const Position> bombs, Changes changes,
                   Emit<Blow> blows) {
  bombs.each([&](Entity entity, const Bomb& bomb, const Position& at) {
    if (time.tick < bomb.goes_off) return;
    blows({Blow::Kind::blast, at.xyz(), {}, 600'000, 4});
    changes.despawn(entity);
  });
}

std::vector<Binding> controls() {
  std::vector<Binding> all = actor_controls();
  all.insert(all.end(), {{command(TakeArm{Arm::gun}), {Key::digit_1}, "gun"},
                         {command(TakeArm{Arm::blade}), {Key::digit_2}, "blade"},
                         {command(TakeArm{Arm::bomb}), {Key::digit_3}, "bomb"},
                         {command(SetCalendar{.hours_on = 3}), {Key::e}, "later"}});
  return all;
}

}  // namespace
}  // namespace shop

ORRERY_GAME {
  using namespace shop;
  return Game{{.title = "TV shop", .demo = "demo.yaml"},
              city::Options{},
              stage("shop")
                  .space({.size = {city::length_of_street, 40}, .edges = Edges::stop})
                  .plugins(add_plugins)
                  .spawn(set_out)
                  .systems(before<Motion>(steer_actors), wield, set_off_bombs)
                  .controls(controls())
                  .scenes(add_picture)};
}
