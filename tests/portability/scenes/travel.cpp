// Patrols that jostle across the seams and step aside, and commands with wild values.
#include <limits>

#include <orrery/core/random.hpp>
#include <orrery/plugins/collision/collision.hpp>
#include <orrery/plugins/travel/travel.hpp>
#include <orrery/rules/commands.hpp>

#include "portability/scene.hpp"

namespace portability::travel_scene {
using namespace orrery;

void fill(Spawner spawner, Resource<Random> random, Resource<const Space> space) {
  for (int i = 0; i < 60; ++i) {
    const auto somewhere = [&] { return random->within(space->bounds()); };
    const Position place = Position::at(somewhere());
    const PatrolPosts round{{somewhere(), somewhere(), somewhere()}};
    const Steering limits{random->between(2, 8), random->between(9, 30), random->between(3, 30)};
    const Entity entity =
        spawner.spawn(place, round, limits, TravelPatience{0.1F, 0.1F}, Box{}, Collider{});
    if (i % 2 == 0) spawner.set(entity, Rotation{});
  }
}

void direct(Resource<Random> random, Query<Optional<const TravelState>, With<Steering>> all,
            Lookup<const Blocked> blocked, Emit<Command<GoToNextPost>> patrol,
            Emit<Command<StepAside>> step, Emit<Command<GoTo>> go) {
  using Limits = std::numeric_limits<float>;
  constexpr std::array wild{Limits::quiet_NaN(), Limits::infinity(), -1e30F, 1e9F, 0.5F};
  Entity last;
  all.each([&](Entity entity, const TravelState* state) {
    if (state == nullptr || state->goal == TravelState::Goal::none) {
      patrol({{entity}});
    } else if (blocked.has(entity)) {
      step({{0.4F, entity}});
    } else if (random->chance(0.005F)) {
      const Vec2 place{wild[random->below(wild.size())], 3};
      go({{place, random->chance(0.5F) ? last : Entity{}, wild[random->below(wild.size())],
           entity}});
    }
    last = entity;
  });
}

const Scene scene("travel", [](Trail& trail) {
  const Stage field = stage("field")
                          .space({{19.3F, 17.1F}, Edges::wrap, {-5.1F, 0.9F}})
                          .plugins([](Plugins& plugins) {
                            auto& motion = plugins.add<Motion>();
                            plugins.add<Collision>(motion);
                            plugins.add<Travel>(motion);
                          })
                          .spawn(fill)
                          .systems(during(Phase::post_update, direct));
  RunningGame game = RunningGame::start(Game{{}, field}).value();
  trail.play(
      game, 400, [](Tick) { return Input{}; },
      [&](const World& world) {
        trail.count("arrivals", world.query<With<Arrived>>().count());
        world.query<const Blocked>().each(
            [&](const Blocked& blocked) { trail.count(blocked.by ? "in the way" : "lost"); });
      });
  trail.require({{"arrivals", 100}, {"in the way", 100}, {"lost", 10}});
});

}  // namespace portability::travel_scene
