// A flock that steers after a moving goal, among drifters, across each kind of edge.
#include <orrery/core/random.hpp>
#include <orrery/input/actions.hpp>
#include <orrery/plugins/motion/motion.hpp>
#include <orrery/plugins/space/box.hpp>

#include "portability/scene.hpp"

namespace portability::motion_scene {
using namespace orrery;

void fill(Spawner spawner, Resource<Random> random, Resource<const Space> space) {
  for (int i = 0; i < 1403; ++i) {
    const Position place = Position::at(random->within(space->bounds()));
    const Vec2 speed = random->in_disc(9);
    const Entity entity = spawner.spawn(place, Velocity::of(speed, 0.3F));
    if (i % 14 == 1) spawner.set(entity, Drift{random->in_disc(2)});
    if (i % 14 != 0) continue;
    spawner.set(entity, Steering{random->between(2, 8), 17, random->between(1, 9)});
    spawner.set(entity, Course{});
    spawner.set(entity, Rotation{});
    spawner.set(entity, Pace{.axes = {1, 1, 0}});
    spawner.set(entity, Box{{0.7F, 0.3F}});
  }
}

void chase(Time time, Actions actions, Resource<const Space> space,
           Query<const Position, Course> flock) {
  const Vec2 goal = space->bounds().center() + direction(static_cast<float>(time.seconds())) * 7;
  const float keenness = actions.axis("flee", "chase");
  flock.parallel_each([&](const Position& position, Course& course) {
    course.direction = space->offset(position.xy(), goal) * keenness;
  });
}

Input script(Tick tick) {
  if (tick % 120 >= 85) return {};
  return {.held = {{tick % 120 < 50 ? "chase" : "flee"}}};
}

const Scene scene("motion", [](Trail& trail) {
  for (const Edges edges : {Edges::wrap, Edges{Edge::stop, Edge::open}}) {
    const Stage field = stage("field")
                            .space({{31.7F, 23.3F}, edges, {-5.1F, 100.9F}})
                            .plugins([](Plugins& plugins) { plugins.add<Motion>(); })
                            .spawn(fill)
                            .systems(before<Motion>(chase))
                            .controls({{"chase"}, {"flee"}});
    RunningGame game = RunningGame::start(Game{{}, field}).value();
    trail.play(game, 240, script, [&](const World& world) {
      trail.count("starts", world.events<StartedMoving>().size());
      trail.count("halts", world.events<StoodStill>().size());
      trail.count("departures", world.events<LeftSpace>().size());
    });
  }
  trail.require({{"starts", 200}, {"halts", 200}, {"departures", 200}});
});

}  // namespace portability::motion_scene
