#include "voyage.hpp"

namespace lamplighter {
namespace {

constexpr Vec2 reach{15, 8.5F};  ///< how far from the sun the skiff may go

/// The rounds are seen at a slant.
Vec2 place_of(const Planet& planet) {
  return direction(planet.angle) * Vec2{1, 0.56F} * planet.orbit;
}

}  // namespace

void define_rules(Rules& rules) {
  using namespace orrery::language;
  rules.effect("lit", lasts(30s));
}

void spawn_planets(Spawner spawner) {
  for (const Planet& planet : {Planet{"Ember", 3.6F, 2.2F, 0.42F, rgb(0xff8a5c)},
                               Planet{"Moss", 5.8F, 5.4F, 0.58F, rgb(0x7fd99a)},
                               Planet{"Tide", 8.0F, 0.6F, 0.66F, rgb(0x62b6ff)},
                               Planet{"Plum", 10.4F, 3.7F, 0.9F, rgb(0xc490ff)},
                               Planet{"Frost", 12.8F, 1.5F, 0.52F, rgb(0xd5f1ff)}}) {
    spawner.spawn(planet, Position::at(place_of(planet)));
  }
}

void spawn_skiff(Spawner spawner) { spawner.spawn(Skiff{}, Position{-7, -5}, Named{"skiff"}); }

void turn_planets(Time time, Query<Planet, Position> planets) {
  planets.each([&](Planet& planet, Position& position) {
    const float pace = 2.4F / (planet.orbit * square_root(planet.orbit));
    planet.angle = wrap_angle(planet.angle + pace * time.dt());
    position.set_xy(place_of(planet));
  });
}

void follow_orders(Commands<Rename> names, Commands<SetSail> sails, Commands<SetAutopilot> pilots,
                   Query<Skiff> skiffs) {
  skiffs.each([&](Skiff& skiff) {
    for (const auto& [order, player] : names) {
      if (!order.title.empty()) skiff.title = order.title;
    }
    for (const auto& [order, player] : sails)
      skiff.sail = order.sail > 0 ? lesser(order.sail, 1) : 0;
    for (const auto& [order, player] : pilots) skiff.autopilot = order.on;
  });
}

void fly(Time time, Actions actions, EffectReader effects, Query<Skiff, Position> skiffs,
         Query<const Planet> planets) {
  skiffs.each([&](Skiff& skiff, Position& position) {
    Vec2 way{actions.axis("left", "right"), actions.axis("down", "up")};
    if (way == Vec2() && skiff.autopilot) {
      planets.each([&](Entity entity, const Planet& planet) {
        const Vec2 towards = place_of(planet) - position.xy();
        const bool nearer = way == Vec2() || length(towards) < length(way);
        if (nearer && !effects.bears(entity, "lit")) way = towards;
      });
    }
    const Vec2 wanted = way / greater(length(way), 1) * mix(2.5F, 8, skiff.sail);
    skiff.velocity = mix(skiff.velocity, wanted, 2.5F * time.dt());
    if (length(skiff.velocity) > 0.2F) skiff.heading = angle_of(skiff.velocity);
    position.set_xy(lesser(greater(position.xy() + skiff.velocity * time.dt(), -reach), reach));
  });
}

void light_beacons(Time time, Resource<const StageEntry> entry, EffectWriter effects,
                   Query<const Position, With<Skiff>> skiffs, Query<const Planet> planets,
                   Resource<Logbook> logbook) {
  skiffs.each([&](const Position& skiff) {
    planets.each([&](Entity entity, const Planet& planet) {
      if (length(place_of(planet) - skiff.xy()) > planet.radius + 0.7F) return;
      if (effects.bears(entity, "lit")) return;
      effects.put(entity, "lit");
      logbook->entries.push_back(
          {planet.title, planet.color, static_cast<int>((time.tick - entry->tick) / time.rate)});
    });
  });
}

}  // namespace lamplighter
