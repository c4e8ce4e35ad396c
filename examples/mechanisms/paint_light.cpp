// Light and shade: the dungeon is dim and blue, except where a lamp can be seen from.
#include "paint.hpp"

namespace mechanisms {
namespace {

struct Lamp {
  Vec2 at;
  float reach;
  float power;
};

constexpr int samples = 4;  ///< along each side of a square

std::vector<Lamp> lamps_of(const Painting& painting) {
  const auto seconds = static_cast<float>(painting.seconds());
  std::vector<Lamp> lamps;
  for_each_placed<Torch>(painting, [&](Entity, Vec2 at) {
    const float flicker = orrery::sin(9 * seconds + 5 * at.x) * orrery::sin(3.7F * seconds + at.y);
    lamps.push_back({at - Vec2{0, 0.9F}, 5, 0.95F + 0.07F * flicker});
  });
  for_each_placed<Hero>(painting, [&](Entity entity, Vec2 at) {
    lamps.push_back(
        {at, 5.5F,
         0.75F * (1 - lesser(1, age_of(painting, entity, "falling").value_or(0) / 0.7F))});
  });
  for_each_placed<Chest>(painting, [&](Entity entity, Vec2 at) {
    lamps.push_back({at, 3 + lesser(4, 6 * age_of(painting, entity, "open").value_or(0)), 0.7F});
  });
  for_each_placed<Plate>(painting, [&](Entity, Vec2 at) { lamps.push_back({at, 2, 0.5F}); });
  for_each_placed<Lever>(painting, [&](Entity, Vec2 at) { lamps.push_back({at, 2, 0.4F}); });
  for_each_placed<Gate>(painting,
                        [&](Entity, Vec2 at) { lamps.push_back({at - Vec2{0, 0.7F}, 4, 0.6F}); });
  return lamps;
}

float light_from(const Lamp& lamp, Vec2 point, const Squares<bool>& walls) {
  const float distance = length(lamp.at - point);
  if (!(distance < lamp.reach)) return 0;
  const int steps = static_cast<int>(distance * 4) + 1;
  for (int step = 1; step < steps; ++step) {
    if (walls[square_at(mix(point, lamp.at, static_cast<float>(step) / static_cast<float>(steps)))])
      return 0;
  }
  const float nearness = 1 - distance / lamp.reach;
  return lamp.power * nearness * (0.5F + 0.5F * nearness);
}

/// A wall's face is as bright as the floor that it would cover if it fell. Its top is dark.
Squares<float> sample_light(const Painting& painting, const Squares<bool>& walls) {
  const std::vector<Lamp> lamps = lamps_of(painting);
  Squares<float> light(Space{to_vec2(walls.size()) * samples}, 0, 0);
  for (int y = 0; y < light.size().y; ++y) {
    for (int x = 0; x < light.size().x; ++x) {
      const Int2 square{x / samples, y / samples};
      Vec2 point = middle_of({x, y}) / samples;
      if (walls[square]) point.y = 2 * static_cast<float>(square.y) - point.y;
      if (walls[square_at(point)]) continue;
      float sum = walls[square] ? 0.2F : 0.08F;
      for (const Lamp& lamp : lamps) sum += light_from(lamp, point, walls);
      light.set({x, y}, sum);
    }
  }
  return light;
}

/// The mean of a sample and the lit ones around it, which softens the edges of shadows.
float softened(const Squares<float>& light, Int2 at) {
  if (light[at] == 0) return 0;
  float sum = 0;
  float count = 0;
  for (int y = at.y - 1; y <= at.y + 1; ++y) {
    for (int x = at.x - 1; x <= at.x + 1; ++x) {
      sum += light[{x, y}];
      count += sign(light[{x, y}]);
    }
  }
  return sum / count;
}

}  // namespace

void paint_light(Painting& painting, const Squares<bool>& walls) {
  const Squares<float> light = sample_light(painting, walls);
  for (int y = 0; y < light.size().y; ++y) {
    for (int x = 0; x < light.size().x; ++x) {
      const Rect area{to_vec2({x, y}) / samples, to_vec2({x + 1, y + 1}) / samples};
      const float here = softened(light, {x, y});
      // Only stone takes the glow, so that figures keep their colours and pits stay black.
      const float stone = walls[{x / samples, y / samples}] ? depth::walls : depth::floor;
      painting.frame.rectangle(area, rgb(0xff9830).faded(0.3F * lesser(here - 0.15F, 1)), stone);
      const float shade = here == 0 ? 0.3F : 0.6F * (1 - 1.5F * here);
      painting.frame.rectangle(area, rgb(0x0e0c2c).faded(shade), depth::light);
    }
  }
}

}  // namespace mechanisms
