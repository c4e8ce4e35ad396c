// What the script's conditions and changes mean, and what follows from being friend or enemy.
#include <algorithm>

#include <orrery/contracts/side.hpp>
#include <orrery/input/actions.hpp>
#include <orrery/plugins/dialog/dialog.hpp>
#include <orrery/plugins/motion/motion.hpp>
#include <orrery/rules/rules.hpp>

#include "inn.hpp"

namespace inn {
namespace {
using namespace orrery::language;

constexpr int price_of_a_round = 3;

void walk(Actions actions, Query<Course, Optional<const Talking>> walkers) {
  walkers.each([&](Course& course, const Talking* talking) {
    course.direction = {talking != nullptr ? 0 : actions.axis("left", "right"), 0};
  });
}

void sway(Commands<Sway> sways, Lookup<Regard> regards, Lookup<OnSide> sides) {
  for (const auto& [order, player] : sways) {
    Regard* regard = regards.get(order.entity);
    if (regard == nullptr) continue;
    const int step = std::clamp(order.points, -2 * Regard::most, 2 * Regard::most);
    regard->points = std::clamp(regard->points + step, -Regard::most, Regard::most);
    sides.get(order.entity)->side = regard->points == Regard::most    ? Name("travellers")
                                    : regard->points == -Regard::most ? Name("enemies")
                                                                      : Name("locals");
  }
}

void pay(Commands<Pay> payments, Lookup<Purse> purses) {
  for (const auto& [order, player] : payments) {
    Purse* purse = purses.get(order.entity);
    if (purse != nullptr) purse->coins -= std::clamp(order.coins, 0, purse->coins);
  }
}

void fly_mugs(Time time, Commands<Throw> throws, Lookup<const Position> positions,
              Query<const Mug> mugs, Query<const Position, With<Purse>> travellers, Spawner spawner,
              EffectWriter effects) {
  for (const auto& [order, player] : throws) {
    const Position* from = positions.get(order.entity);
    const Position* to = positions.get(order.at);
    if (from != nullptr && to != nullptr) spawner.spawn(Mug{from->x, to->x, time.tick});
  }
  mugs.each([&](Entity entity, const Mug& mug) {
    if (time.tick < mug.thrown + Mug::flight) return;
    spawner.despawn(entity);
    travellers.each([&](Entity traveller, const Position& at) {
      if (magnitude(at.x - mug.to) < 0.7F) effects.put(traveller, "soaked");
    });
  });
}

}  // namespace

Entity host_near(const Position& place, Query<const Position, With<Talker>> hosts) {
  Entity found;
  hosts.each([&](Entity host, const Position& at) {
    if (magnitude(at.x - place.x) < 2.6F) found = host;
  });
  return found;
}

void define_terms(Dialog& dialog) {
  dialog.condition("friend", self.sides_with(other))
      .condition("enemy", self.is_on_side("enemies"))
      .condition("can pay", other.has([](Purse purse) { return purse.coins >= price_of_a_round; }))
      .condition("knows of the stew", other.bears("tipped off"))
      .change("please", self.does(Sway{1}))
      .change("offend", self.does(Sway{-1}))
      .change("insult", self.does(Sway{-2 * Regard::most}))
      .change("forgive", self.does(Sway{Regard::most}))
      .change("buy a round", other.does(Pay{price_of_a_round}))
      .change("tip off", put("tipped off").on(other))
      .argument("coins", other, [](Purse purse) { return purse.coins; });
}

void define_rules(Rules& rules) {
  rules.expect(side("enemies"));
  rules.effect("tipped off");
  rules.effect("soaked", lasts(1s), alter([](Steering& legs) { legs.max_speed /= 2; }));
  rules.role("traveller", every_tick("greets")
                              .when(pressed("talk"))
                              .then(self.does(StartTalk{}, &StartTalk::host,
                                              found_by("a host nearby", host_near))));
  rules.role("innkeeper", every(2s, "throws a mug")
                              .when(self.is_on_side("enemies") and not self.is<Talking>() and
                                    not named("traveller").is<Talking>())
                              .then(self.does(Throw{}, &Throw::at, named("traveller"))));
}

std::vector<PlacedSystem> systems() { return {before<Motion>(walk), sway, pay, fly_mugs}; }

}  // namespace inn
