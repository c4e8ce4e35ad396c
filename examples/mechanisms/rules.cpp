// How the dungeon works.
#include <orrery/plugins/navigation/paths.hpp>
#include <orrery/rules/rules.hpp>

#include "dungeon.hpp"

namespace mechanisms {

namespace {

/// Guards know of walls and shut gates. They never look down.
Entity hero_within_reach(const Position& from, Paths paths,
                         Query<const Position, const Box, With<Hero>> heroes) {
  const Grid& grid = paths.survey().grid();
  Entity found;
  heroes.each([&](Entity hero, const Position& to, const Box& box) {
    if (box.layers != Layers::none &&
        paths.connects(grid.cell_at(from.xy()), grid.cell_at(to.xy())))
      found = hero;
  });
  return found;
}

}  // namespace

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

  rules.role("mechanism", on_end_of("open", "shuts").then(put("returning").on(self)),
             on_end_of("down", "rises").then(put("returning").on(self)));

  // Who is in it.
  rules.role("heavy", on<FloorGone>("falls").then(put("falling").on(self)),
             on_expiry_of("falling", "is gone").then(self.does(Despawn{})));
  rules.role("crate", on<Touching>("is hard to push").then(hold("straining").on(other)));
  const Subject prey = found_by("the hero, if there is a way", hero_within_reach);
  rules.role("guard",
             every_tick("hunts").then(
                 first_of(self.does(GoTo{}, &GoTo::target, prey), self.does(ComeToHalt{}))),
             on<Meeting>("catches").when(other.plays("hero")).then(put("caught").on(other)));
  rules.role("chest", on<Sensing>("is found")
                          .when(other.plays("hero"))
                          .then(put("open").on(self), put("rich").on(other)));
  rules.role("hero").played_by(named("hero"));

  // What befalls them.
  const auto halts = alter([](Steering& steering) { steering.max_speed = 0; });
  const auto meets_nothing = alter([](Box& box) { box.layers = Layers::none; });
  // A gate is then no longer solid, and a trapdoor, which never was, has no floor.
  rules.effect("open", alter([](Collider& collider) { collider.hits = Layers::none; }),
               alter([](Fixture& part) { part.floor = std::exchange(part.solid, false); }));
  rules.effect("straining", alter([](Steering& steering) { steering.max_speed *= 0.6F; }));
  rules.effect("falling", lasts(0.7s), halts, meets_nothing);
  rules.effect("caught", halts, meets_nothing);
  rules.effect("rich", halts, meets_nothing);
  rules.effect("down");
  rules.effect("at hand");
  rules.effect("returning", lasts(0.2s));
}

}  // namespace mechanisms
