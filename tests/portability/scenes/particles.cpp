// Emitters that swerve across the seams, bursts, and the particles of both.
#include <orrery/core/random.hpp>
#include <orrery/plugins/motion/motion.hpp>
#include <orrery/plugins/particles/flight.hpp>
#include <orrery/rules/commands.hpp>

#include "portability/scene.hpp"

namespace portability::particles_scene {
using namespace orrery;

const ParticleStyle spark{.rate = 37,
                          .life = {0.2F, 0.5F},
                          .area = {0.3F, 0.1F},
                          .speed = {1, 3},
                          .inherit = 0.4F,
                          .gravity = {0.2F, -9, 0},
                          .drag = 1.3F};

void swerve(Resource<Random> random, Query<Course, ParticleEmitter> all,
            Emit<Command<Burst>> burst) {
  all.each([&](Entity entity, Course& course, ParticleEmitter& emitter) {
    if (!random->chance(0.05F)) return;
    course.direction = random->direction();
    emitter.on = random->chance(0.8F);
    burst({{.style = "spark", .at = {0.3F, 0, 0}, .entity = entity}});
  });
}

void launch(Spawner spawner) {
  for (int i = 0; i < 10; ++i) {
    spawner.spawn(Position{}, Velocity{}, Rotation{}, Steering{6, 20, 5}, Course{},
                  ParticleEmitter{.style = "spark", .offset = {-0.5F, 0, 0}});
  }
}

const Scene scene("particles", [](Trail& trail) {
  const Stage sky =
      stage("sky")
          .space({{9.3F, 7.1F}, Edges::wrap, {-5.1F, -0.9F}})
          .plugins([](Plugins& plugins) {
            plugins.add<Motion>();
            plugins.add<Particles>([](ParticleStyles& all) { all.add("spark", spark); });
          })
          .spawn(launch)
          .systems(swerve);
  RunningGame game = RunningGame::start(Game{{}, sky}).value();
  trail.play(
      game, 150, [](Tick) { return Input{}; },
      [&](const World& world) {
        const Time time = *world.resource<Time>();
        world.query<const Spray>().each([&](const Spray& spray) {
          const Flight flight(spray, spark, time.rate, time.seconds());
          if (flight.size() == 0) return;
          trail.mark_value(flight.particle(0).value_or(Particle{}));
          trail.count(spray.source ? "trails" : "bursts");
        });
      });
  trail.require({{"trails", 1000}, {"bursts", 500}});
});

}  // namespace portability::particles_scene
