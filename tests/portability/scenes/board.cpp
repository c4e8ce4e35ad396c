// Walkers light fires on a torus of cells whose side is no float, and slow down on ash.
#include <orrery/core/random.hpp>
#include <orrery/plugins/board/board.hpp>
#include <orrery/plugins/board/subjects.hpp>
#include <orrery/plugins/motion/motion.hpp>
#include <orrery/rules/rules.hpp>

#include "portability/scene.hpp"

namespace portability::board_painter {
using namespace orrery;

void define_rules(Rules& rules) {
  using namespace language;
  rules.effect("burning", lasts(ticks(5)), followed_by("ash"));
  rules.effect("ash", lasts(ticks(30)));
  rules.effect("slow", alter([](Steering& steering) { steering.max_speed /= 3; }));
  rules.role("walker",
             on<EnteredCell>("drops a spark")
                 .when(chance(0.05))
                 .then(put("burning").on(nearby_cells(0.8F).playing("grass"))),
             on<StandingOnCell>("wades").when(other.bears("ash")).then(hold("slow").on(self)));
  rules
      .role("grass", every(ticks(3), "catches fire")
                         .when(!self.bears("ash") && !self.bears("burning") && chance(0.4) &&
                               nearby_cells(1).bears("burning"))
                         .then(put("burning").on(self)))
      .played_by(cells_in({{-5.1F, 100.9F}, {20, 109.3F}}));
}

void fill(Spawner spawner, Resource<Random> random, Resource<const Space> space) {
  for (int i = 0; i < 30; ++i) {
    const Position place = Position::at(random->within(space->bounds()));
    spawner.spawn(place, Velocity{}, Steering{9}, Course{random->direction()}, CellVisitor{},
                  plays("walker"));
  }
}

const Scene scene("board", [](Trail& trail) {
  const Stage heath = stage("heath")
                          .space({{16.1F, 11.9F}, Edges::wrap, {-5.1F, 100.9F}})
                          .plugins([](Plugins& plugins) {
                            plugins.add<Motion>();
                            plugins.add<Board>(BoardLayout{.side = 0.7F});
                          })
                          .rules(define_rules)
                          .spawn(fill);
  RunningGame game = RunningGame::start(Game{{}, heath}).value();
  trail.play(
      game, 180, [](Tick) { return Input{}; },
      [&](const World& world) {
        trail.count("entries", world.events<EnteredCell>().size());
        for (const EffectChanged& one : world.events<EffectChanged>()) {
          if (one.change == EffectChanged::Change::began)
            trail.count(one.effect == Name("slow") ? "slowed" : "fire and ash");
        }
      });
  trail.require({{"entries", 300}, {"slowed", 30}, {"fire and ash", 500}});
});

}  // namespace portability::board_painter
