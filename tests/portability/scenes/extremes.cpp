// Values that a game's bug can produce: NaNs, infinities, huge numbers and denormals. Processors
// differ in a NaN's sign, in its minimum, and in what it or a huge number becomes as an integer.
#include <cmath>

#include <orrery/core/random.hpp>
#include <orrery/plugins/collision/collision.hpp>
#include <orrery/plugins/gravity/gravity.hpp>
#include <orrery/plugins/space/spatial.hpp>
#include <orrery/plugins/tiles/terrain.hpp>

#include "portability/scene.hpp"

namespace portability::extremes_scene {
using namespace orrery;

constexpr float endless = std::numeric_limits<float>::infinity();
static_assert(Time().ticks_in(endless) == Tick{1} << 62 && Time().ticks_in(0.5F) == 30);
static_assert(clamp_number(std::numeric_limits<float>::quiet_NaN(), -1, 1) == -1);

/// Usually the value as it is.
float spoilt(Random& random, float value) {
  if (!random.chance(0.03F)) return value;
  const float made_nan = random.unit() * 0 * endless;
  const std::array odd{made_nan, endless, 3e38F, 1e20F, 5e9F, 3e9F, 1e-42F, 0.0F};
  const float size = odd[random.below(odd.size())];
  return random.chance(0.5F) ? size : -size;
}

Vec2 spoilt(Random& random, Vec2 value) {
  return {spoilt(random, value.x), spoilt(random, value.y)};
}

void fill(Spawner spawner, Resource<Random> source, Resource<const Space> space,
          Resource<SolidTiles> tiles) {
  Random& random = *source;
  *tiles = SolidTiles::from_rows({"   --   H     ", " /#\\    H  _  ", "##############"});
  for (int i = 0; i < 240; ++i) {
    const Position place = Position::at(spoilt(random, random.within(space->bounds())));
    const Velocity speed = Velocity::of(spoilt(random, random.in_disc(6)));
    const Box box{spoilt(random, {0.6F, 0.9F})};
    const Entity entity = spawner.spawn(place, speed, box);
    if (i % 8 == 0) {
      spawner.set(entity, Walker{.speed = spoilt(random, 6), .grace_time = spoilt(random, 0.1F)});
      spawner.set(entity, WalkerInput{spoilt(random, {1, 0}), i % 16 == 0});
    } else if (i % 8 == 1) {
      spawner.set(entity, Sensor{});
    } else if (i % 8 == 2) {
      spawner.set(entity, Steering{spoilt(random, 5), spoilt(random, 20), spoilt(random, 3)});
      spawner.set(entity, Course{spoilt(random, {0.6F, 0.8F})});
    } else {
      spawner.set(entity, Collider{spoilt(random, 1), spoilt(random, 0.5F)});
      if (i % 2 == 0) spawner.set(entity, Weight{spoilt(random, 1)});
    }
  }
}

void ask(Trail& trail, const World& world, Random& random) {
  const Space& space = *world.resource<Space>();
  SpatialIndex index;
  const Spatial spatial(world, index);
  const TileQuery terrain(*world.resource<SolidTiles>(), space);
  for (int i = 0; i < 20; ++i) {
    const Vec2 at = spoilt(random, random.within(space.bounds()));
    const Vec2 travel = spoilt(random, random.in_disc(4));
    const Rect box = Rect::around(at, spoilt(random, {1, 1}));
    trail.mark_value(spatial.region(box));
    trail.mark_value(spatial.nearest(at));
    trail.mark_value(spatial.sweep(box, travel));
    trail.mark_value(terrain.sweep(box, travel));
    trail.mark_value(terrain.overlaps(box));
    trail.mark_value(world.resource<SolidTiles>()->cell_at(at));
    trail.mark_value(Time().ticks_in(travel.x));
  }
}

const Scene scene("extremes", [](Trail& trail) {
  const auto add_plugins = [](Plugins& plugins) {
    auto& motion = plugins.add<Motion>();
    plugins.add<Collision>(motion);
    plugins.add<Gravity>(motion);
  };
  Random random{9};
  for (const Edges edges : {Edges{Edge::wrap, Edge::stop}, Edges::stop, Edges::open}) {
    const Stage yard = stage("yard").space({{22, 16}, edges}).plugins(add_plugins).spawn(fill);
    for (int round = 0; round < (edges.x == Edge::wrap ? 1 : 3); ++round) {
      RunningGame game = RunningGame::start(Game{{}, yard}, {.seed = random.bits()}).value();
      const auto watch = [&](const World& world) {
        trail.count("strikes", world.events<ContactBegan>().size());
        world.query<const Position>().each([&](const Position& position) {
          if (std::isnan(position.x)) trail.count("NaN positions");
          if (magnitude(position.x) > 3e9F) trail.count("huge positions");
        });
        ask(trail, world, random);
      };
      trail.play(game, 6, [](Tick) { return Input{}; }, watch);
    }
  }
  trail.require({{"strikes", 500}, {"NaN positions", 50}, {"huge positions", 50}});
});

}  // namespace portability::extremes_scene
