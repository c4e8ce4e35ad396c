// The baselines of physics/circles and physics/pyramid.
#include <benchmark/benchmark.h>
#include <box2d/box2d.h>

#include "../physics/scenes.hpp"

namespace {
using namespace physics_scenes;

/// Gives the places at the end.
std::vector<Vec2> box2d_heap(benchmark::State& state, const b2Shape& shape,
                             std::span<const Vec2> places, bool walled) {
  b2World world({0, -gravity});
  world.SetAllowSleeping(false);
  b2FixtureDef fixture;
  fixture.friction = friction;
  fixture.density = 1;
  const auto add = [&](const b2Shape& form, Vec2 place, b2BodyType type) {
    b2BodyDef definition;
    definition.type = type;
    definition.position = {place.x, place.y};
    fixture.shape = &form;
    b2Body* body = world.CreateBody(&definition);
    body->CreateFixture(&fixture);
    return body;
  };
  b2PolygonShape wall;
  wall.SetAsBox(100, 1);
  add(wall, {0, -1}, b2_staticBody);
  wall.SetAsBox(1, 40);
  if (walled) {
    for (const float side : {-1.0F, 1.0F}) add(wall, {side * (half_pit + 1), 40}, b2_staticBody);
  }
  std::vector<const b2Body*> bodies;
  for (const Vec2 place : places) bodies.push_back(add(shape, place, b2_dynamicBody));

  for ([[maybe_unused]] auto iteration : state) world.Step(1.0F / 60, 8, 3);

  state.counters["pairs"] = world.GetContactCount();
  std::vector<Vec2> ends;
  ends.reserve(bodies.size());
  for (const b2Body* body : bodies) ends.push_back({body->GetPosition().x, body->GetPosition().y});
  return ends;
}

void box2d_circles(benchmark::State& state) {
  b2CircleShape circle;
  circle.m_radius = radius;
  const std::vector<Vec2> ends = box2d_heap(state, circle, circles(), true);
  if (!all_in_the_pit(ends)) state.SkipWithError("a circle left the box");
  const Overlaps overlaps = overlaps_of(ends);
  state.counters["mean_overlap_mm"] = overlaps.mean;
  state.counters["deepest_mm"] = overlaps.deepest;
}
BENCHMARK(box2d_circles)->Name("box2d/circles")->Iterations(steps)->Unit(benchmark::kMillisecond);

/// Whether this one stands is only reported.
void box2d_pyramid(benchmark::State& state) {
  b2PolygonShape box;
  box.SetAsBox(0.5F, 0.5F);
  state.counters["top_m"] = box2d_heap(state, box, pyramid(), false).back().y;
}
BENCHMARK(box2d_pyramid)->Name("box2d/pyramid")->Iterations(steps)->Unit(benchmark::kMillisecond);

}  // namespace
