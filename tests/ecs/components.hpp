#pragma once

#include <gtest/gtest.h>

#include <orrery/core/jobs.hpp>
#include <orrery/ecs.hpp>

#include "support/stops.hpp"

namespace ecs_test {
using namespace orrery;

struct Position {
  float x = 0;
  float y = 0;
  friend bool operator==(Position, Position) = default;
};
struct Velocity {
  float x = 0;
  float y = 0;
};
struct Health {
  int points = 100;
  friend bool operator==(Health, Health) = default;
};
struct Label {
  std::string text;
  friend bool operator==(const Label&, const Label&) = default;
};
struct Frozen {
  friend bool operator==(Frozen, Frozen) = default;
};

using Log = std::vector<std::string>;

inline std::vector<int> healths(const World& world) {
  std::vector<int> points;
  world.query<const Health>().each([&](const Health& health) { points.push_back(health.points); });
  return points;
}

inline void spawn_numbered(World& world, std::size_t count) {
  world.spawn_many<Health>(count, [](std::size_t i, Health& health) { health.points = int(i); });
}

}  // namespace ecs_test
