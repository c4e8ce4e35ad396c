// The example's state, and the parts of its picture.
#pragma once

#include <cmath>

#include <orrery/core/color.hpp>
#include <orrery/game/scenes.hpp>

namespace embers {
using namespace orrery;

inline constexpr Vec2 hall_size{20, 11.25F};

struct Ward {
  float drive = 0;  ///< from 0, at rest, to 1
};

struct Ember {
  float radius = 0;  ///< of its orbit
  float angle = 0;
  float phase = 0;  ///< of its pulse
  Color color;
  float bend = 0;  ///< of its path: radians a metre, to the left
};

EncodedCommand dousing();

void draw_pictures(Scenes& scenes);
void add_hall(Scenes& scenes);
Result<> add_embers(Scenes& scenes);

}  // namespace embers
