// Every spatial query among boxes of very different sizes, with ties, across seams.
#include <orrery/core/random.hpp>
#include <orrery/plugins/space/spatial.hpp>

#include "portability/scene.hpp"

namespace portability::space_scene {
using namespace orrery;

void fill(World& world, Random& random, const Space& space) {
  // Enough for the index to be built on several threads.
  for (int i = 0; i < 9000; ++i) {
    Vec2 place = random.within(space.bounds());
    const Vec2 size = random.within({{0.1F, 0.1F}, {1, 1}}) * (i % 300 == 0 ? 14.0F : 1.0F);
    const bool tied = i % 4 == 1;
    if (tied) place = to_vec2({i % 31, i % 29}) * 4;
    world.spawn(Position::at(place), tied ? Box{} : Box{size});
  }
}

const Scene scene("space", [](Trail& trail) {
  for (const Edges edges : {Edges::wrap, Edges::open}) {
    const Space space{{151.3F, 120.7F}, edges, {-11.1F, -3.3F}};
    Random random{3};
    World world;
    world.set_resource(space);
    fill(world, random, space);
    SpatialIndex index;
    const Spatial spatial(world, index);
    // Each query starts where the last one ended.
    Vec2 at;
    for (int i = 0; i < 300; ++i) {
      const Vec2 travel = random.in_disc(25);
      const std::vector<FoundBox> near = spatial.around(at, 2.7F);
      const std::vector<RayHit> pierced = spatial.ray_all(at, at + travel);
      const std::optional<RayHit> struck = spatial.sweep(Rect::around(at, {0.3F, 0.2F}), travel);
      trail.mark_value(near);
      trail.mark_value(pierced);
      trail.mark_value(struck);
      trail.mark_value(spatial.region(Rect::around(at, {5.1F, 3.3F})));
      trail.mark_value(spatial.nearest(at));
      trail.mark_value(spatial.ray(at, at - travel));
      trail.count("boxes near", near.size());
      trail.count("boxes pierced", pierced.size());
      if (struck && struck->fraction > 0) trail.count("sweeps stopped");
      at = Space{space.size, Edges::wrap, space.origin}.wrapped((struck ? struck->point : at) +
                                                                travel);
    }
  }
  trail.require({{"boxes near", 2000}, {"boxes pierced", 1000}, {"sweeps stopped", 200}});
});

}  // namespace portability::space_scene
