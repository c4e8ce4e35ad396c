// Plants at all ages, blows on signs and walls, and a sail in gusts.
#include <limits>

#include <orrery/contracts/blow.hpp>
#include <orrery/core/random.hpp>
#include <orrery/plugins/actor/actor.hpp>
#include <orrery/plugins/decals/decals.hpp>
#include <orrery/plugins/flora/flora.hpp>
#include <orrery/plugins/neon/neon.hpp>
#include <orrery/plugins/plants/plants.hpp>
#include <orrery/plugins/space/box.hpp>
#include <orrery/plugins/weather/weather.hpp>
#include <orrery/rules/commands.hpp>

#include "portability/scene.hpp"

namespace portability::pixels_scene {
using namespace orrery;

RunningGame glade() {
  const Stage land =
      stage("glade")
          .space({.size = {60, 40}, .edges = Edges::stop})
          .plugins([](Plugins& plugins) {
            auto& calendar = plugins.add<Calendar>();
            plugins.add<Weather>(calendar, Climate{.gust_size = 3, .side_view = true});
            plugins.add<Plants>(calendar, northern_wood());
            plugins.add<Actors>(plugins.add<Gravity>(plugins.add<Motion>()));
            plugins.add<Decals>();
            plugins.add<NeonSigns>();
          })
          .systems(before<Motion>(steer_actors))
          .controls(actor_controls());
  return RunningGame::start(Game{{}, land}).value();
}

/// One of any kind at each tick, and some with wild numbers.
void batter(Trail& trail, RunningGame& game, Entity target,
            const std::function<void(const World&)>& watch) {
  Random random{3};
  const auto script = [&](Tick tick) -> Input {
    Blow blow{static_cast<Blow::Kind>(tick % 4),
              random.within_bounds({{-2, -1, 0}, {2, 1, 0.1F}}),
              {},
              0,
              0.3F,
              {},
              target};
    blow.direction = to_vec3(random.direction());
    blow.energy = tick % 7 == 0 ? std::numeric_limits<float>::infinity() : random.between(0, 900);
    if (tick % 11 == 0) blow.point.x = std::numeric_limits<float>::quiet_NaN();
    game.world().emit(blow);
    return {};
  };
  trail.play(game, 120, script, watch);
}

const Scene flora("flora", [](Trail& trail) {
  for (const auto& [name, species] : northern_wood().species) {
    for (const double years : {0.2, 1.0, 2.6}) {
      const Specimen plant{&species, 5};
      const PlantShape shape = shape_of(plant, years * species.growth.years);
      trail.mark_value(shape);
      trail.mark_value(season_of(plant, static_cast<float>(years) / 4));
      trail.count("limbs", shape.limbs.size());
    }
  }
  trail.require({{"limbs", 2000}});
});

const Scene plants("plants", [](Trail& trail) {
  RunningGame game = glade();
  game.world().spawn(Position{}, TreeStand{{"birch", "apple", "hazel"}, {12, 3}, 3});
  game.world().spawn(Position{}, Meadow{{"daisy", "fern", "sedge"}, {12, 3}});
  Random random{4};
  const auto script = [&](Tick /*tick*/) -> Input {
    const Vec3 point = random.within_bounds({{-6, 0, -1}, {6, 6, 1}});
    return {.commands = {command(SetCalendar{.years_on = random.between(-6, 12)}),
                         command(Prune{point, 3})}};
  };
  trail.play(game, 20, script, [&](const World& world) {
    const double year = year_of(world.resource<Almanac>()->now(*world.resource<Time>()));
    for (const Specimen& plant : undergrowth_in(world, year).value())
      trail.mark_value(plant.position * plant.species->growth.height);
  });
  trail.count("cuts", game.world().resource<Prunings>()->cuts.size());
  trail.require({{"cuts", 5}});
});

const Scene decals("decals", [](Trail& trail) {
  RunningGame game = glade();
  const Entity wall =
      game.world().spawn(Position{}, Rotation::from_angle(1), Scars{.lasts = 1, .most = 40});
  batter(trail, game, wall,
         [&](const World& world) { trail.count("decals", world.get<Scars>(wall)->decals.size()); });
  trail.require({{"decals", 1000}});
});

const Scene neon("neon", [](Trail& trail) {
  RunningGame game = glade();
  const Entity sign =
      game.world().spawn(Position{}, Neon{.text = "GRAND HÔTEL\nROOMS", .pause = 0.02F});
  batter(trail, game, {}, [&](const World& world) {
    trail.mark_value(tube_light(*world.get<Neon>(sign), *world.get<NeonTubes>(sign), 3,
                                *world.resource<Time>()));
  });
  trail.count("broken", game.world().get<NeonTubes>(sign)->broken.size());
  trail.require({{"broken", 8}});
});

const Scene actor("actor", [](Trail& trail) {
  RunningGame game = glade();
  const Entity flier = game.world().spawn(Position{20, 3}, Box{}, Walker{}, Parasail{});
  game.world().spawn(Position{22, 0}, Updraught{80, 3});
  const auto script = [](Tick tick) -> Input {
    if (tick % 150 > 110) return {.held = {{"left"}}};
    return {.held = {{"jump"}}};
  };
  trail.play(game, 400, script, [&](const World& world) {
    trail.count("sailing", world.get<Posture>(flier)->sail == 1 ? 1 : 0);
  });
  trail.require({{"sailing", 100}});
});

}  // namespace portability::pixels_scene
