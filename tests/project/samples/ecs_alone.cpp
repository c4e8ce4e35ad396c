// The ECS with the caller's own types, and nothing else of the engine.
#include <cstdio>

#include <orrery/ecs.hpp>

struct Position {
  float x, y;
};
struct Velocity {
  float x, y;
};

// Used before main, which is when the slots of types are given out.
const orrery::Snapshot start = [] {
  orrery::World world;
  world.spawn(Position{0, 0}, Velocity{1, 2});
  return world.snapshot();
}();

int main() {
  orrery::World world(start);
  world.query<Position, const Velocity>().each([](Position& p, const Velocity& v) { p.y += v.y; });
  const float moved = world.get<Position>({0, 1})->y;
  world.restore(start);
  std::printf("%g %g\n", moved, world.get<Position>({0, 1})->y);
}
