// How the dungeon works.
#include <orrery/rules/rules.hpp>

#include "dungeon.hpp"

namespace mechanisms {

void define_rules(Rules& rules) {
  using namespace orrery::language;

  // The wiring.
  rules.command("work the gate", toggle("open").on(named("gate")).by(named("lever")));
  rules.command("drop the floor", hold("open").on(group("trapdoors")).by(named("plate")));

  // The mechanisms.
  rules.role("lever",
             on<Sensing>("is at hand").when(other.plays("hero")).then(hold("at hand").on(self)),
             on<Sensing>("is pulled")
                 .when(other.plays("hero") && pressed("use"))
                 .then(toggle("down").on(self), self.triggers()));
  rules.role("plate", on<Sensing>("is pressed")
                          .when(other.plays("heavy"))
                          .then(hold("down").on(self), self.triggers()));
  rules.role("trapdoor", on<Sensing>("swallows")
                             .when(self.bears("open") && other.plays("heavy"))
                             .then(put("falling").on(other)));
  rules.role("mechanism", on_end_of("open", "shuts").then(put("returning").on(self)),
             on_end_of("down", "rises").then(put("returning").on(self)));

  // Who is in it.
  rules.role("heavy", on_expiry_of("falling", "is gone").then(self.does(Despawn{})));
  rules.role("crate", on<Touching>("is hard to push").then(hold("straining").on(other)));
  rules.role("guard",
             on<Meeting>("catches").when(other.plays("hero")).then(put("caught").on(other)));
  rules.role("chest", on<Sensing>("is found")
                          .when(other.plays("hero"))
                          .then(put("open").on(self), put("rich").on(other)));
  rules.role("hero").played_by(named("hero"));

  // What befalls them.
  const auto halts = alter([](Steering& steering) { steering.max_speed = 0; });
  const auto meets_nothing = alter([](Box& box) { box.layers = Layers::none; });
  rules.effect("open", alter([](Collider& collider) { collider.hits = Layers::none; }));
  rules.effect("straining", alter([](Steering& steering) { steering.max_speed *= 0.6F; }));
  rules.effect("falling", lasts(0.7s), halts, meets_nothing);
  rules.effect("caught", halts, meets_nothing);
  rules.effect("rich", halts, meets_nothing);
  rules.effect("down");
  rules.effect("at hand");
  rules.effect("returning", lasts(0.2s));
}

}  // namespace mechanisms
