// 300 boxes bounce on a torus. Hold R to run time backwards.
#include <orrery/orrery.hpp>

namespace minimal {
using namespace orrery;

void scatter(Spawner spawner, Resource<const Space> space, Resource<Random> random) {
  for (int i = 0; i < 300; ++i) {
    const Vec2 place = random->within(space->bounds());
    const Vec2 velocity = random->in_disc(10);
    spawner.spawn(Position::at(place), Velocity::of(velocity), Box{}, Collider{.restitution = 1},
                  Look{.tint = hsv(random->unit(), 0.6F, 1)});
  }
}
}  // namespace minimal

ORRERY_GAME {
  return Game{{.title = "Minimal"},
              stage("torus")
                  .space({.size = {64, 36}, .edges = Edges::wrap})
                  .plugins([](Plugins& plugins) {
                    auto& motion = plugins.add<Motion>();
                    plugins.add<Collision>(motion);
                  })
                  .spawn(minimal::scatter)
                  .scenes(paint_looks)};
}
