// All that the sentries, the castle and the things in the yard do.
#include <orrery/game/spawn_command.hpp>
#include <orrery/plugins/board/unit.hpp>
#include <orrery/plugins/collision/contact.hpp>
#include <orrery/plugins/space/box.hpp>
#include <orrery/plugins/travel/travel.hpp>
#include <orrery/rules/ready_commands.hpp>
#include <orrery/rules/rules.hpp>

#include "yard.hpp"

namespace guard {
namespace {
using namespace orrery::language;

GoTo go_to_the_gate(const Station& station) { return {.place = station.place}; }

Entity lit_thief(const Lantern& lantern, const Position& bearer, const Rotation& rotation,
                 Query<const Position, With<Thief>> thieves) {
  const Vec2 pool = lantern.pool(bearer.xy(), rotation.facing());
  Entity found;
  thieves.each([&](Entity thief, const Position& position) {
    if (length(position.xy() - pool) < lantern.radius) found = thief;
  });
  return found;
}

void define_sentries(Rules& rules) {
  const Plan alarm = loop("to the gate")
                         .when(the_world.bears("alarm"))
                         .then(self.does(go_to_the_gate), hold("running").on(self));
  const Plan make_way = loop("make way")
                            .when(self.is<Blocked>())
                            .then(self.does(StepAside{}))
                            .until(self.is<Arrived>())
                            .timeout(1.5s)
                            .cooldown(1s);
  const Plan patrol = loop("patrol").then(self.does(GoToNextPost{})).until(self.is<Arrived>());
  const Plan pause = loop("pause").timeout(2s);
  rules.plan("sentry", choice(alarm, make_way, sequence(patrol, pause)));

  // Runners slip past each other, since the alarm leaves no time to make way.
  rules.effect("running", alter([](Steering& legs) { legs.max_speed *= 3; }),
               alter([](Collider& body) { body.hits = ~layers(Layer::sentry); }),
               alter([](Mobility& unit) { unit.width = 0; }));

  const Subject intruder = found_by("a thief in its light", lit_thief);
  rules.role("watch", every_tick("sees a thief")
                          .when(intruder.exists() and not intruder.bears("caught"))
                          .then(put("caught").on(intruder), send(Shout{}).to(named("bell"))));

  rules.effect("alarm", lasts(10s));
  rules.role("bell", on<Received<Shout>>("is rung at a shout").then(put("alarm").on(the_world)),
             on<SensorEntered>("is rung by a thief")
                 .when(other.plays("thief"))
                 .then(put("alarm").on(the_world)));
}

void define_theft(Rules& rules) {
  rules.effect("laden", alter([](Steering& legs) { legs.max_speed *= 0.7F; }));
  rules.effect("caught", lasts(3s), alter([](Steering& legs) { legs.max_speed = 0; }));
  rules.effect("escaped", lasts(3s));
  rules.effect("haul", stacks());

  rules.role("thief", on_expiry_of("caught", "is led away")
                          .then(self.does(Despawn{}), take("alarm").from(the_world)));
  rules.role(
      "chest",
      on<SensorEntered>("is robbed").when(other.plays("thief")).then(put("laden").on(other)));
  rules.role("way out",
             on<SensorEntered>("lets the gold out")
                 .when(other.bears("laden") and not other.bears("caught"))
                 .then(other.does(Despawn{}), put("escaped").on(the_world),
                       put("haul").on(the_world), take("alarm").from(the_world)),
             every_tick("lets a thief in")
                 .when(not players_of("thief").exists() and not the_world.bears("escaped"))
                 .then(self.does(Spawn{.kind = "thief"})));
}

}  // namespace

void define_rules(Rules& rules) {
  define_sentries(rules);
  define_theft(rules);
}

}  // namespace guard
