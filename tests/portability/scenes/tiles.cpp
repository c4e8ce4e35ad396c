// Concave polygons cut into tiles, and boxes that bounce about among them.
#include <orrery/core/random.hpp>
#include <orrery/plugins/tiles/terrain.hpp>

#include "portability/scene.hpp"

namespace portability::tiles_scene {
using namespace orrery;

SolidTiles stars(Random& random, const Space& space) {
  SolidTiles tiles{.origin = space.origin, .cell_size = {0.8F, 0.6F}};
  for (int star = 0; star < 14; ++star) {
    const Vec2 center = random.within(space.bounds().grown({-3, -3}));
    std::vector<Vec2> corners(9);
    float angle = 0;
    for (Vec2& corner : corners) {
      corner = center + direction(angle += tau / 9) * random.between(0.5F, 2.6F);
    }
    tiles.add(corners, star % 5 == 0 ? Solidity::one_way : Solidity::solid);
  }
  return tiles;
}

const Scene scene("tiles", [](Trail& trail) {
  const Space space{{32, 24}, Edges::wrap, {-7.7F, 1.3F}};
  Random random{5};
  const SolidTiles tiles = stars(random, space);
  trail.mark_value(tiles);
  const TileQuery terrain(tiles, space);
  for (int ball = 0; ball < 40; ++ball) {
    const Vec2 size = random.within({{0.1F, 0.1F}, {0.9F, 0.9F}});
    Vec2 at = random.within(space.bounds());
    Vec2 motion = random.direction() * 1.3F;
    if (terrain.overlaps(Rect::around(at, size))) {
      at += terrain.way_out(Rect::around(at, size), 6).value_or(Vec2{});
      trail.count("ways out");
    }
    for (int step = 0; step < 100; ++step) {
      const std::optional<TileHit> hit = terrain.sweep(Rect::around(at, size), motion);
      at = space.wrapped(at + motion * (hit ? hit->fraction : 1));
      if (!hit) continue;
      motion -= hit->normal * (2 * dot(motion, hit->normal));
      trail.mark_value(*hit);
      trail.count(hit->solidity == Solidity::solid ? "bounces" : "one-way bounces");
    }
    trail.mark_value(at);
  }
  trail.require({{"bounces", 300}, {"one-way bounces", 10}, {"ways out", 2}});
});

}  // namespace portability::tiles_scene
