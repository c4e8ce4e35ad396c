// Hills that goats climb and carts go round, drawn from the game's own atlas and material.
#include <orrery/app/app.hpp>
#include <orrery/game/kinds.hpp>
#include <orrery/level_files/level_files.hpp>
#include <orrery/plugins/bridges/bridges.hpp>
#include <orrery/plugins/driving/driving.hpp>
#include <orrery/plugins/navigation/navigation.hpp>
#include <orrery/plugins/selection/paint.hpp>
#include <orrery/rules/rules.hpp>

#include "hills.hpp"

namespace hills {

struct Round {
  std::vector<Vec2> posts;
};

namespace {

float slowness(const CellStep& step) {
  const float slope = step.rise / step.run;
  if (step.style == Name("hooves")) return 1 + greater(slope, 0) / 4;
  const bool has_wheels = step.style == Name("wheels");
  if (slope > (has_wheels ? 0.3F : 1.1F)) return MobilityRule::forbidden;
  return 1 + (has_wheels ? 6.0F : 2.0F) * greater(slope, 0);
}

void add_plugins(Plugins& plugins) {
  auto& motion = plugins.add<Motion>();
  auto& board = plugins.add<Board>(BoardLayout{}, MobilityRule{slowness});
  plugins.add<Bridges>(board);
  plugins.add<Driving>(motion);
  plugins.add<Navigation>(board, plugins.add<Travel>(motion));
}

void define_rules(Rules& rules) {
  using namespace orrery::language;
  rules.plan("round", sequence(loop("go").then(self.does(GoToNextPost{})).until(self.is<Arrived>()),
                               loop("rest").timeout(1s)));
  rules.effect("swimming", alter([](Mobility& unit) { unit.medium = Medium::land_and_water; }),
               alter([](Steering& legs) { legs.max_speed /= 3; }));
  rules.role("swimmer",
             on<StandingOnCell>("swims")
                 .when(other.has([](const CellTraits& cell) { return !cell.land; }, "deep water"))
                 .then(hold("swimming").on(self)));
}

void define_kinds(Kinds& kinds) {
  const auto posts = [](const Round& round) { return PatrolPosts{round.posts}; };
  kinds
      .add<Round>("goat", Token{"goat"}, Mobility{.style = "hooves"}, Steering{2.2F}, Rotation{},
                  Selectable{}, posts)
      .follows("round");
  kinds
      .add<Round>("cart", Token{"cart"}, Mobility{.width = 0.9F, .style = "wheels"}, Steering{2.6F},
                  Rotation{}, Selectable{}, posts)
      .follows("round");
  kinds
      .add("shepherd", Token{"shepherd"}, Mobility{}, Driver{DriveStyle::compass, 14},
           Steering{3.5F}, Selectable{})
      .plays("swimmer");
  kinds.add("pine", Token{"pine"}, Fixture{});
  kinds.add("hut", Token{"hut"}, Fixture{});
}

std::vector<Binding> controls() {
  std::vector<Binding> all = driving_controls();
  all.emplace_back(command(March{.units = {the_selected}, .place = the_cursor}),
                   std::vector<Control>{PointerButton::right}, "send");
  return all;
}

}  // namespace
}  // namespace hills

ORRERY_GAME {
  using namespace hills;
  return Game{{.title = "Board", .demo = "demo.yaml"},
              stage("hills")
                  .plugins(add_plugins)
                  .rules(define_rules)
                  .kinds(define_kinds)
                  .spawn(from_file("hills.yaml"))
                  .controls(controls())
                  .scenes(add_picture)};
}
