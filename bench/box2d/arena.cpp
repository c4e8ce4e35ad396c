// The yardstick: a step of this scene counts as 47 ms when times are given in ref-ms.
#include <benchmark/benchmark.h>
#include <box2d/box2d.h>

#include <array>

#include <orrery/core/random.hpp>

namespace {

void box2d_arena(benchmark::State& state) {
  constexpr float side = 102.4F;
  constexpr int columns = 92;
  constexpr int count = 8388;
  b2World world({0, 0});
  world.SetAllowSleeping(false);

  b2FixtureDef fixture;
  fixture.friction = 0;
  fixture.restitution = 1;
  fixture.restitutionThreshold = 0;
  fixture.density = 1;

  const std::array<b2Vec2, 4> corners{{{0, 0}, {0, side}, {side, side}, {side, 0}}};
  b2ChainShape walls;
  walls.CreateLoop(corners.data(), corners.size());
  fixture.shape = &walls;
  const b2BodyDef ground;
  world.CreateBody(&ground)->CreateFixture(&fixture);

  b2PolygonShape box;
  box.SetAsBox(0.25F, 0.25F);
  fixture.shape = &box;
  orrery::Random random{1};
  for (int i = 0; i < count; ++i) {
    const int row = i / columns;
    const orrery::Vec2 velocity = random.within({{-10, -10}, {10, 10}});
    b2BodyDef body;
    body.type = b2_dynamicBody;
    body.fixedRotation = true;
    body.position = {(float(i % columns) + 0.5F) * side / columns,
                     (float(row) + 0.5F) * side / columns};
    body.linearVelocity = {velocity.x, velocity.y};
    world.CreateBody(&body)->CreateFixture(&fixture);
  }

  for ([[maybe_unused]] auto iteration : state) world.Step(1.0F / 60, 8, 3);

  int inside = 0;
  for (const b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext()) {
    const b2Vec2 at = body->GetPosition();
    inside += at.x > 0 && at.x < side && at.y > 0 && at.y < side;
  }
  if (inside != count) state.SkipWithError("a box left the arena");
  state.counters["pairs"] = world.GetContactCount();
}
BENCHMARK(box2d_arena)->Name("box2d/arena")->Iterations(100)->Unit(benchmark::kMillisecond);

}  // namespace
