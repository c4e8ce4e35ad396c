// Bodies, water, fire and things that break, alone and together.
#include <limits>

#include <orrery/core/random.hpp>
#include <orrery/plugins/flora/flora.hpp>
#include <orrery/plugins/land/land.hpp>
#include <orrery/plugins/matter/matter.hpp>
#include <orrery/plugins/timber/timber.hpp>
#include <orrery/plugins/weather/weather.hpp>
#include <orrery/rules/commands.hpp>

#include "portability/scene.hpp"

namespace portability::matter_scene {
using namespace orrery;

RunningGame yard(bool wooded = false) {
  const auto add_plugins = [wooded](Plugins& plugins) {
    auto& calendar = plugins.add<Calendar>();
    Climate climate{.gust_size = 3, .side_view = true};
    climate.keep_to("fair").value();
    plugins.add<Weather>(calendar, climate);
    plugins.add<Land>(Landform{.area = {{-12, -2}, {12, 2}}, .step = 0.5F, .hills = 0.3F});
    Bodies& bodies = add_matter(plugins, calendar);
    if (wooded) plugins.add<Felling>(plugins.add<Plants>(calendar, northern_wood()), bodies);
  };
  return RunningGame::start(Game{{}, stage("yard").plugins(add_plugins)}).value();
}

VoxelModel crate() {
  return VoxelModel::of({7, 7, 4}, 0.1F, {{{}, substances::wood}, {{}, substances::plastic}},
                        [](int x, int y, int z) {
                          return x % 6 == 0 || y % 6 == 0 ? 1 : z % 3 == 0 ? 2 : 0;
                        });
}

/// Plays, and requires so many of an event.
template <class Event>
void play(Trail& trail, RunningGame& game, Tick ticks, std::uint64_t least,
          const std::function<void(Tick)>& meddle = {}) {
  const auto script = [&](Tick tick) {
    if (meddle) meddle(tick);
    return Input{};
  };
  trail.play(game, ticks, script,
             [&](const World& world) { trail.count("events", world.events<Event>().size()); });
  trail.require({{"events", least}});
}

/// One of any kind in every sixth tick, and some with wild numbers.
std::function<void(Tick)> battering(World& world, float energy) {
  return [&world, energy](Tick tick) {
    Random random = hash_random(tick);
    Blow blow{static_cast<Blow::Kind>(tick / 6 % 4),
              random.within_bounds({{-1, 0.2F, 0}, {1, 1, 0.01F}})};
    blow.direction = to_vec3(random.direction());
    blow.energy = energy * (blow.kind == Blow::Kind::blast ? 30.0F : 1.0F);
    blow.radius = tick % 66 == 0 ? std::numeric_limits<float>::quiet_NaN() : 1.5F;
    if (tick % 6 == 0) world.emit(blow);
  };
}

void drop_shapes(World& world, int count) {
  const std::array shapes{Convex::box({0.4F, 0.3F}), Convex::circle(0.2F),
                          Convex::capsule({-0.1F, 0}, {0.1F, 0}, 0.1F)};
  for (int i = 0; i < count; ++i)
    world.spawn(Position::at(to_vec2({i % 40 - 20, i / 40}) * 0.45F + Vec2{0, 0.6F}),
                RigidBody{.outline = {shapes[i % 3]}, .restitution = 0.2F, .rolling = 0.1F});
}

const Scene bodies("bodies", [](Trail& trail) {
  RunningGame game = yard();
  drop_shapes(game.world(), 340);
  for (int i = 0; i < 3; ++i) {
    const Vec2 at{20 + 3 * static_cast<float>(i), 9};
    const Entity bob = game.world().spawn(Position::at(at), RigidBody{}, Velocity{3, 0});
    game.world().spawn(Joint{.kind = static_cast<Joint::Kind>(i),
                             .a = bob,
                             .on_a = {0.5F, 0.5F},
                             .on_b = at + Vec2{0.5F, 0.6F},
                             .most = 0.3F});
  }
  game.world().spawn(Position{-14, 1}, RigidBody{{Convex::circle(0.1F)}}, Velocity{200, 0});
  play<ContactBegan>(trail, game, 40, 200);
});

const Scene land("land", [](Trail& trail) {
  RunningGame game = yard();
  game.world().spawn(Position{}, Pond{{5, 3}, 1, 0});
  drop_shapes(game.world(), 20);
  play<BodySlept>(trail, game, 150, 2);
});

const Scene water("water", [](Trail& trail) {
  RunningGame game = yard();
  game.world().spawn(Position{-4, 0}, Pond{{4, 2}});
  game.world().spawn(Position{-7, 0.3F}, Tub{{1.5F, 0.3F, 0.5F}, 1});
  drop_shapes(game.world(), 14);
  play<BodyDipped>(trail, game, 60, 4);
});

const Scene drops("drops", [](Trail& trail) {
  RunningGame game = yard();
  game.world().spawn(Position{0, 1}, Spout{100, {2, 1, 0}});
  game.world().spawn(Position{1, 0.6F}, crate());
  play<DropLanded>(trail, game, 70, 5);
});

const Scene fire("fire", [](Trail& trail) {
  RunningGame game = yard();
  for (int i = 0; i < 6; ++i)
    game.world().spawn(Position{0.3F * static_cast<float>(i), 1},
                       Fuel::box({0.3F, 0.5F, 0.2F}, substances::grass));
  game.world().spawn(Position{0, 0.8F}, Burner{});
  play<CaughtFire>(trail, game, 150, 3);
});

const Scene smoke("smoke", [](Trail& trail) {
  RunningGame game = yard();
  play<Puffed>(trail, game, 120, 100, [&](Tick tick) {
    game.world().emit(Fume{static_cast<Fume::Kind>(tick % 3), {0, 1, 0}});
  });
});

const Scene voxels("voxels", [](Trail& trail) {
  RunningGame game = yard();
  for (const float x : {-0.8F, 0.0F, 0.8F}) game.world().spawn(Position{x, 0.7F}, crate());
  play<PieceCameOff>(trail, game, 60, 4, battering(game.world(), 5000));
});

const Scene masonry("masonry", [](Trail& trail) {
  RunningGame game = yard();
  game.world().spawn(Position{}, StoneWall{.size = {2.5F, 1.5F, 0.4F}, .built = 1900});
  play<StoneLanded>(trail, game, 60, 2, [&](Tick tick) {
    if (tick % 40 == 2) game.world().emit(Blow{Blow::Kind::blast, {0, 0.3F, 0.4F}, {}, 3e5F, 2});
  });
});

const Scene windows("windows", [](Trail& trail) {
  RunningGame game = yard();
  game.world().spawn(Position{0, 0.9F}, WindowPane{{2.2F, 1.4F}, 0.3F});
  play<PaneShattered>(trail, game, 70, 1, battering(game.world(), 400));
});

const Scene timber("timber", [](Trail& trail) {
  RunningGame game = yard(true);
  game.world().spawn(Position{}, Plant{"rowan", 2, 2012});
  game.world().spawn(Position{}, Meadow{{"sedge"}, {6, 2}});
  game.world().spawn(Position{0, 0.3F}, Burner{.kilowatts = 200});
  play<Felled>(trail, game, 130, 1, [&](Tick tick) {
    if (tick == 70) game.world().emit(Command<Prune>{{{0, 0.6F, 0}}});
  });
});

const Scene matter("matter", [](Trail& trail) {
  RunningGame game = yard();
  game.world().spawn(Position{}, Pond{{4, 2}, 0.6F});
  game.world().spawn(Position{0, 1}, crate());
  game.world().spawn(Position{0, 1.2F}, Burner{.kilowatts = 300, .radius = 0.6F});
  play<GotWet>(trail, game, 120, 1, battering(game.world(), 1500));
});

}  // namespace portability::matter_scene
