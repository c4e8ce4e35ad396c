// Figures that wander, idle and strike at all speeds, wild ones too.
#include <limits>

#include <orrery/core/random.hpp>
#include <orrery/plugins/animation/animation.hpp>
#include <orrery/plugins/motion/velocity.hpp>
#include <orrery/rules/commands.hpp>

#include "portability/scene.hpp"

namespace portability::animation_scene {
using namespace orrery;
using namespace std::chrono_literals;

void define(Figures& figures) {
  AnimatedFigure& figure = figures.add("actor");
  figure.clip("idle").frames({{"a", 70ms}, {"b", 13ms}, {"c", 110ms}}).ping_pong().event(1, "nod");
  figure.clip("walk").frames({{"d", 90ms}, {"e", 7ms}}).paced(1.7F).event(0, "step");
  figure.clip("yawn").frames({{"f", 130ms}}).then("idle");
  figure.clip("strike").frames({{"g", 40ms}, {"h", 55ms}}).event(1, "hit");
  figure.after("idle", 250ms, "yawn");
}

void direct(Resource<Random> random, Query<Animator, Velocity> all, Emit<Command<PlayClip>> play) {
  using Limits = std::numeric_limits<float>;
  constexpr std::array speeds{Limits::quiet_NaN(), Limits::infinity(), -1.0F, 0.37F, 1.0F, 2.9F};
  all.each([&](Entity entity, Animator& animator, Velocity& velocity) {
    if (!random->chance(0.04F)) return;
    animator.speed = speeds[random->below(speeds.size())];
    velocity = Velocity::of(random->chance(0.5F) ? random->in_disc(4) : Vec2{});
    if (random->chance(0.2F)) play({{"strike", entity}});
  });
}

const Scene scene("animation", [](Trail& trail) {
  const Stage theatre = stage("theatre")
                            .plugins([](Plugins& plugins) { plugins.add<Animation>(define); })
                            .spawn([](Spawner spawner) {
                              for (int i = 0; i < 20; ++i)
                                spawner.spawn(Animator{"actor"}, Velocity{});
                            })
                            .systems(direct);
  RunningGame game = RunningGame::start(Game{{}, theatre}).value();
  trail.play(
      game, 200, [](Tick) { return Input{}; },
      [&](const World& world) {
        trail.count("events", world.events<FrameEvent>().size());
        trail.count("ends", world.events<ClipEnded>().size());
      });
  trail.require({{"events", 1000}, {"ends", 20}});
});

}  // namespace portability::animation_scene
