// A running stage with Motion and Collision, which a test fills by hand.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include <orrery/core/random.hpp>
#include <orrery/game/running_game.hpp>
#include <orrery/plugins/collision/collision.hpp>
#include <orrery/plugins/tiles/solid_tiles.hpp>

namespace collision_tests {

using namespace orrery;

inline constexpr float dt = 1.0F / 60;

enum class Layer { red, green, blue };

/// A resource: an acceleration of every movable collider.
struct Pull {
  Vec2 acceleration;
};

inline void pull(Resource<const Pull> strength,
                 Query<Velocity, const Collider, Without<SelfMoved>> bodies) {
  bodies.each([&](Velocity& velocity, const Collider& collider) {
    if (collider.mass > 0) velocity.set_xy(velocity.xy() + strength->acceleration * dt);
  });
}

inline Game arena_game(Space space, bool collide) {
  const auto add_plugins = [collide](Plugins& plugins) {
    auto& motion = plugins.add<Motion>();
    if (collide) plugins.add<Collision>(motion);
  };
  return Game{{}, stage("arena").space(space).plugins(add_plugins).systems(before<Motion>(pull))};
}

class Arena {
 public:
  explicit Arena(Space space = {}, bool collide = true)
      : game(RunningGame::start(arena_game(space, collide)).value()), world(game.world()) {}

  Entity mover(Vec2 at, Vec2 speed, Collider collider = {}, Box box = {}) {
    return world.spawn(Position::at(at), Velocity::of(speed), box, collider);
  }
  Entity wall(Vec2 at, Vec2 size) { return world.spawn(Position::at(at), Box{size}, Collider{}); }
  void run(Tick ticks = 1) { game.run(ticks).value(); }

  [[nodiscard]] Vec2 at(Entity entity) const { return world.get<Position>(entity)->xy(); }
  [[nodiscard]] Vec2 speed(Entity entity) const { return world.get<Velocity>(entity)->xy(); }
  [[nodiscard]] const std::vector<Contact>& contacts() const {
    return world.resource<Contacts>()->touching;
  }
  [[nodiscard]] const std::vector<Overlap>& overlaps() const {
    return world.resource<Contacts>()->sensed;
  }
  template <class Event>
  [[nodiscard]] std::size_t count() const {
    return world.events<Event>().size();
  }

  RunningGame game;
  World& world;
};

inline ::testing::AssertionResult near(Vec2 got, Vec2 wanted, float tolerance = 1e-4F) {
  if (length(got - wanted) <= tolerance) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure()
         << "(" << got.x << ", " << got.y << ") is not (" << wanted.x << ", " << wanted.y << ")";
}

}  // namespace collision_tests
