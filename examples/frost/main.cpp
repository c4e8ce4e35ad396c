// A witch leaves a melting trail of snow and ice, on which walkers slide and in which boats stick.
#include <orrery/app/app.hpp>
#include <orrery/game/kinds.hpp>
#include <orrery/level_files/level_files.hpp>
#include <orrery/plugins/board/subjects.hpp>
#include <orrery/plugins/driving/driving.hpp>
#include <orrery/plugins/navigation/navigation.hpp>
#include <orrery/plugins/selection/paint.hpp>
#include <orrery/rules/rules.hpp>

#include "lake.hpp"

namespace lake {

struct Round {
  std::vector<Vec2> posts;
};

namespace {
using namespace orrery::language;

void define_cells(Rules& rules) {
  const auto hardens = alter([](CellTraits& cell) {
    cell.land = true;
    cell.water = false;
  });
  rules.effect("snow", lasts(6s), followed_by("slush"));
  rules.effect("slush", lasts(2s), alter([](CellTraits& cell) { cell.cost *= 1.5F; }));
  rules.effect("ice", lasts(6s), followed_by("thin ice"), hardens);
  rules.effect("thin ice", lasts(2s), hardens);

  rules.role("lake");
  const Subject below = nearby_cells(1.7F);
  rules.role("witch", every(0.1s, "chills the ground")
                          .then(put("ice").on(below.playing("lake")),
                                put("snow").on(below.where(!it.plays("lake")))));
}

void define_units(Rules& rules) {
  rules.plan("round", loop("go").then(self.does(GoToNextPost{})).until(self.is<Arrived>()));
  rules.effect("sliding", alter([](Steering& legs) { legs.max_acceleration /= 12; }));
  rules.effect("swimming", alter([](Mobility& unit) { unit.medium = Medium::land_and_water; }),
               alter([](Steering& legs) { legs.max_speed /= 3; }));
  rules.effect("icebound");
  rules.effect("frozen", lasts(4s), alter([](Steering& legs) { legs.max_speed = 0; }));
  rules.effect("haste", lasts(5s), alter([](Steering& legs) { legs.max_speed *= 2; }));

  const Condition is_icy = other.bears("ice") || other.bears("thin ice");
  rules.role("walker",
             on<StandingOnCell>("slides")
                 .when(is_icy || other.bears("snow"))
                 .then(hold("sliding").on(self)),
             on<StandingOnCell>("swims")
                 .when(other.plays("lake") && !is_icy)
                 .then(hold("swimming").on(self)));
  rules.role("boat",
             every_tick("is stuck").when(self.is<Stranded>()).then(hold("icebound").on(self)));
}

void define_kinds(Kinds& kinds) {
  const auto posts = [](const Round& round) { return PatrolPosts{round.posts}; };
  kinds
      .add<Round>("witch", Witch{}, Mobility{Medium::air, 1}, Steering{3.2F, 9},
                  Driver{DriveStyle::compass, 5, 1, 0}, Selectable{0.8F}, posts)
      .plays("witch")
      .follows("round");
  kinds
      .add<Round>("walker", Villager{}, Mobility{.width = 0.7F}, Steering{2.4F}, Rotation{},
                  Selectable{}, posts)
      .plays("walker")
      .follows("round");
  kinds
      .add<Round>("boat", Boat{}, Mobility{Medium::water, 0.9F}, Steering{1.8F, 4, 2.5F},
                  Rotation{}, Selectable{0.8F}, posts)
      .plays("boat")
      .follows("round");
}

void add_plugins(Plugins& plugins) {
  auto& motion = plugins.add<Motion>();
  auto& board = plugins.add<Board>();
  plugins.add<Driving>(motion);
  plugins.add<Navigation>(board, plugins.add<Travel>(motion));
}

std::vector<Binding> controls() {
  std::vector<Binding> all = driving_controls();
  all.insert(
      all.end(),
      {{command(put("frozen").on(entities({the_hovered}))),
        {Key::f},
        "freeze who is under the cursor"},
       {command(put("haste").on(entities({the_selected}))), {Key::h}, "hasten the selection"},
       {command(March{.units = {the_selected}, .place = the_cursor}),
        {PointerButton::right},
        "send"}});
  return all;
}

}  // namespace
}  // namespace lake

ORRERY_GAME {
  using namespace lake;
  return Game{{.title = "Frost", .demo = "demo.yaml"},
              stage("lake")
                  .plugins(add_plugins)
                  .rules(define_cells, define_units)
                  .kinds(define_kinds)
                  .spawn(from_file("lake.yaml"))
                  .controls(controls())
                  .scenes(add_picture)};
}
