// Crowds of boxes that are shaken into heaps, with walls, slopes, seams, bullets and sensors.
#include <orrery/core/random.hpp>
#include <orrery/input/actions.hpp>
#include <orrery/plugins/collision/collision.hpp>
#include <orrery/plugins/tiles/solid_tiles.hpp>

#include "portability/scene.hpp"

namespace portability::collision_scene {
using namespace orrery;

void fill(Spawner spawner, Resource<Random> random, Resource<const Space> space,
          Resource<SolidTiles> tiles) {
  *tiles = SolidTiles::from_rows({"      --   ", "           ", " /#\\    _  "});
  const auto count = static_cast<int>(space->size.x * space->size.y * 0.7F);
  for (int i = 0; i < count; ++i) {
    const Position place = Position::at(random->within(space->bounds()));
    const Box box{random->within({{0.3F, 0.3F}, {1.1F, 1.1F}})};
    const Velocity speed = Velocity::of(random->in_disc(i % 37 == 0 ? 150 : 5));
    if (i % 12 == 1) {
      spawner.spawn(place, box, speed, Sensor{});
    } else if (i % 50 == 2) {
      spawner.spawn(place, Box{box.size * Vec2{3, 0.2F}}, Collider{});
    } else {
      spawner.spawn(place, box, speed, Collider{random->between(0.2F, 9), random->unit()});
    }
  }
}

void shake(Time time, Actions actions, Query<Velocity, With<Collider>> bodies) {
  const Vec2 push = Vec2{actions.axis("left", "right"), -1} * (9.81F * time.dt());
  bodies.parallel_each([&](Velocity& velocity) { velocity.set_xy(velocity.xy() + push); });
}

Input script(Tick tick) { return {.held = {{tick % 100 < 60 ? "left" : "right"}}}; }

void play_in(Trail& trail, const Space& space, Tick ticks) {
  const Stage arena = stage("arena")
                          .space(space)
                          .plugins([](Plugins& all) { all.add<Collision>(all.add<Motion>()); })
                          .spawn(fill)
                          .systems(before<Motion>(shake))
                          .controls({{"left"}, {"right"}});
  RunningGame game = RunningGame::start(Game{{}, arena}).value();
  trail.play(game, ticks, script, [&](const World& world) {
    trail.count("sensings", world.events<SensorEntered>().size());
    trail.count("partings", world.events<ContactEnded>().size());
    for (const auto& [contact] : world.events<ContactBegan>()) {
      if (contact.obstacle != ObstacleKind::collider) {
        trail.count(contact.obstacle == ObstacleKind::edge ? "edges struck" : "tiles struck");
        continue;
      }
      const Vec2 apart =
          world.get<Position>(contact.a)->xy() - world.get<Position>(contact.b)->xy();
      const bool far = magnitude(apart.x) > space.size.x * 0.8F;
      trail.count(far ? "strikes across a seam" : "strikes");
    }
  });
}

const Scene scene("collision", [](Trail& trail) {
  play_in(trail, {{17.3F, 13.1F}, {Edge::wrap, Edge::stop}, {-2.2F, 0}}, 200);
  play_in(trail, {{13.7F, 11.9F}, Edges::wrap}, 100);
  trail.require({{"strikes", 3000},
                 {"strikes across a seam", 50},
                 {"edges struck", 30},
                 {"tiles struck", 100},
                 {"partings", 3000},
                 {"sensings", 500}});
});

/// Large enough for the work to be split between threads.
const Scene crowd("collision_crowd", [](Trail& trail) {
  play_in(trail, {{160.3F, 125.1F}, {Edge::wrap, Edge::stop}}, 5);
  trail.require({{"strikes", 5000}, {"strikes across a seam", 10}, {"sensings", 500}});
});

}  // namespace portability::collision_scene
