// Hunters and prey under rules, stacked effects, plans and messages.
#include <orrery/core/random.hpp>
#include <orrery/plugins/collision/collision.hpp>
#include <orrery/rules/rules.hpp>

#include "portability/scene.hpp"

namespace portability::rules_scene {
using namespace orrery;

struct Cry {
  float pitch = 0;
};

void define(Rules& rules) {
  using namespace orrery::language;
  rules.effect("fed", lasts(0.7s), stacks(), followed_by("drowsy"),
               alter([](Steering& steering, float strength) { steering.max_speed += strength; }));
  rules.effect("drowsy", lasts(0.3s), alter([](Steering& steering) { steering.max_speed /= 3; }));
  rules.effect("fleeing", alter([](Steering& steering) { steering.max_speed *= 1.7F; }));
  rules.role("hunter",
             on<Meeting>("bites")
                 .when(other.plays("prey") && chance(0.6))
                 .then(put("fed").on(self).strength(0.37F),
                       first_of(other.does(Despawn{}).when(chance(0.2)),
                                send([](const Meeting& it) { return Cry{it.speed}; }).to(other))));
  rules.role("prey", every(0.35s, "frets").when(chance(0.05)).then(toggle("drowsy").on(self)));
  rules.plan(
      "graze",
      choice(loop("flee")
                 .when(self.has_received<Cry>())
                 .then(hold("fleeing").on(self))
                 .timeout(0.4s)
                 .cooldown(0.25s),
             sequence(loop("eat").until(chance(0.1)), loop("chew").timeout(0.2s)).resuming()));
}

void fill(Spawner spawner, Resource<Random> random, Resource<const Space> space) {
  for (int i = 0; i < 240; ++i) {
    const Position place = Position::at(random->within(space->bounds()));
    const Entity beast =
        spawner.spawn(place, Course{random->direction()}, Velocity{}, Steering{}, Box{{0.6F, 0.6F}},
                      Collider{}, plays(i % 4 == 0 ? "hunter" : "prey"));
    if (i % 4 != 0) spawner.set(beast, follows("graze"));
  }
}

const Scene scene("rules", [](Trail& trail) {
  const Stage field =
      stage("field")
          .space({{31.7F, 23.3F}, Edges::wrap})
          .plugins([](Plugins& plugins) { plugins.add<Collision>(plugins.add<Motion>()); })
          .rules(define)
          .spawn(fill);
  RunningGame game = RunningGame::start(Game{{}, field}).value();
  trail.play(
      game, 200, [](Tick) { return Input{}; },
      [&](const World& world) {
        trail.count("changes of effects", world.events<EffectChanged>().size());
        trail.count("cries", world.events<Received<Cry>>().size());
        trail.count("catches", world.events<Command<Despawn>>().size());
      });
  trail.require({{"changes of effects", 500}, {"cries", 50}, {"catches", 10}});
});

}  // namespace portability::rules_scene
