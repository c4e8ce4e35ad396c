// The plugins that stand on the board, each on a hilly one of hexagons whose side is no float.
#include <orrery/core/random.hpp>
#include <orrery/game/kinds.hpp>
#include <orrery/plugins/bands/bands.hpp>
#include <orrery/plugins/blows/blows.hpp>
#include <orrery/plugins/bridges/bridges.hpp>
#include <orrery/plugins/collision/collision.hpp>
#include <orrery/plugins/driving/driving.hpp>
#include <orrery/plugins/navigation/navigation.hpp>
#include <orrery/plugins/shots/shots.hpp>
#include <orrery/plugins/vision/fog.hpp>
#include <orrery/rules/commands.hpp>

#include "portability/scene.hpp"

namespace portability::skirmish_scene {
using namespace orrery;

constexpr Rect west{{1, 1}, {8, 15}};
constexpr Rect east{{16, 1}, {22, 15}};

BoardLayout valley(Tiling tiling) {
  return {.tiling = tiling,
          .side = 0.9F,
          .area = Rect{{}, {23, 16}},
          .relief = {{2, 0, 0, 3}, {0, 0.5F, 0, 1}, {4, 0, 0, 0}},
          .patches = {{"", {{3, 6}, {8, 9}}, "forest"}, {"", {{17, 4}, {18, 11}}, "wall"}},
          .ways = {{"water", {{13, -1}, {14, 40}}, 2}, {"road", {{0, 14}, {40, 16}}, 1, "ford"}}};
}

/// `act` gives an entity's commands for a tick, and `prepare` its components.
struct Play {
  void operator()(Trail& trail, const std::function<void(const World&)>& watch) const {
    const Stage field =
        stage("valley")
            .plugins([this](Plugins& plugins) {
              auto& motion = plugins.add<Motion>();
              auto& board = plugins.add<Board>(valley(tiling), slope_mobility());
              plugins.add<Bridges>(board);
              plugins.add<Navigation>(board, plugins.add<Travel>(motion), NavigationSettings{400});
              plugins.add<Driving>(motion);
              plugins.add<Shots>(motion);
              plugins.add<Blows>();
              plugins.add<FogOfWar>(plugins.add<Vision>(), FogSettings{.every = 30});
            })
            .kinds([](Kinds& kinds) {
              kinds.add("grenade", Projectile{.pull = {0, 0, -20}, .bounces = true});
            })
            .systems([](Events<Struck>) {});
    RunningGame game = RunningGame::start(Game{{.tick_rate = 20}, field}).value();
    Random random{5};
    std::vector<Entity> units;
    for (int i = 0; i < 16; ++i) {
      const Position at = Position::at(random.within(west));
      units.push_back(game.world().spawn(at, Velocity{}, Course{}, Steering{6},
                                         Mobility{.width = i == 0 ? 1.5F : 0.55F}));
      prepare(game.world(), units.back());
    }
    trail.play(
        game, 150, [&](Tick tick) { return Input{.commands = act(tick, units, random)}; }, watch);
  }

  Tiling tiling;
  void (*prepare)(World&, Entity);
  std::vector<EncodedCommand> (*act)(Tick, const std::vector<Entity>&, Random&);
};

void as_it_is(World& /*world*/, Entity /*unit*/) {}

std::vector<EncodedCommand> march(Tick tick, const std::vector<Entity>& units, Random& random) {
  if (tick == 0) return {command(BuildBridge{"footbridge", {8.5F, 4}, {14, 4.5F}})};
  if (tick == 1) return {command(March{units, {21, 2}})};
  if (tick % 20 == 0) return {command(ChangeCell{"swamp", {}, random.within(east)})};
  return {};
}

const Scene navigation("navigation", [](Trail& trail) {
  Play{Tiling::square, as_it_is, march}(
      trail, [&](const World& world) { trail.count("goals", world.events<ReachedGoal>().size()); });
  trail.require({{"goals", 8}});
});

const Scene bridges("bridges", [](Trail& trail) {
  Play{Tiling::flat_odd, as_it_is, march}(trail, [&](const World& world) {
    trail.count("on the deck", world.query<With<OnBridge>>().count());
  });
  trail.require({{"on the deck", 100}});
});

const Scene vision("vision", [](Trail& trail) {
  const auto give_sight = [](World& world, Entity unit) {
    world.entity(unit).set(Sight{7}, Seeable{}, Rotation{});
  };
  Play{Tiling::pointy_even, give_sight, march}(trail, [&](const World& world) {
    world.query<const Sightings>().each([&](const Sightings& seen) {
      for (const Sighting& one : seen.all) trail.count(one.clarity < 1 ? "dimmed" : "clear");
    });
  });
  trail.require({{"clear", 1000}, {"dimmed", 20}});
});

const Scene driving("driving", [](Trail& trail) {
  const auto give_wheel = [](World& world, Entity unit) {
    world.set(unit, Driver{unit.index % 2 == 0 ? DriveStyle::tank : DriveStyle::compass});
  };
  const auto drive = [](Tick tick, const std::vector<Entity>& units, Random& random) {
    const Entity unit = units[tick % units.size()];
    const Vec2 levers = random.direction();
    return std::vector{tick % 3 == 0   ? command(Leap{unit})
                       : tick % 3 == 1 ? command(Drive{levers.x, levers.y, {}, {}, unit})
                                       : command(Drive{0, 0, random.within(west), {}, unit})};
  };
  Play{Tiling::pointy_odd, give_wheel, drive}(
      trail, [&](const World& world) { trail.count("landings", world.events<Landed>().size()); });
  trail.require({{"landings", 30}});
});

const Scene shots("shots", [](Trail& trail) {
  const auto arm = [](World& world, Entity unit) {
    world.entity(unit).set(Box{}, Collider{},
                           Arms{{{.kind = "grenade", .speed = 25, .pitch = 0.4F, .spread = 0.1F}}});
  };
  const auto shoot = [](Tick tick, const std::vector<Entity>& units, Random& random) {
    const Entity unit = units[tick % units.size()];
    return std::vector{tick % 3 == 0 ? command(Shoot{{}, random.within(east), {}, unit})
                                     : command(Detonate{.entity = unit})};
  };
  Play{Tiling::flat_even, arm, shoot}(trail, [&](const World& world) {
    trail.count("hits", world.events<ShotHit>().size());
    trail.count("rests", world.events<ShotRested>().size());
  });
  trail.require({{"hits", 10}, {"rests", 10}});
});

const Scene blows("blows", [](Trail& trail) {
  const auto give_body = [](World& world, Entity unit) {
    world.entity(unit).set(Box{}, Collider{});
  };
  const auto burst = [](Tick tick, const std::vector<Entity>& units, Random& random) {
    return std::vector{command(Detonate{random.between(1, 9), 500, units[tick % units.size()]})};
  };
  Play{Tiling::square, give_body, burst}(
      trail, [&](const World& world) { trail.count("struck", world.events<Struck>().size()); });
  trail.require({{"struck", 300}});
});

const Scene bands("bands", [](Trail& trail) {
  const auto add_plugins = [](Plugins& plugins) {
    plugins.add<Collision>(plugins.add<Motion>());
    plugins.add<Bands>(BandSettings{{{5, 1}, {12, 3}}, 3.3F, 0.7F});
  };
  RunningGame game =
      RunningGame::start(
          Game{{}, stage("expanse").space({{50, 47}, Edges::wrap}).plugins(add_plugins)})
          .value();
  Random random{6};
  game.world().spawn(BandAnchor{}, Position{}, Velocity{17, 9});
  for (int i = 0; i < 300; ++i) {
    const Position at = Position::at(random.within({{}, {50, 47}}));
    game.world().spawn(Banded{}, at, Velocity::of(random.direction() * 5), Box{},
                       Collider{.restitution = 1});
  }
  trail.play(
      game, 120, [](Tick) { return Input{}; },
      [&](const World& world) {
        trail.count("lagging", world.query<With<Lagging>>().count());
        trail.count("asleep", world.query<With<Dormant>>().count());
      });
  trail.require({{"lagging", 3000}, {"asleep", 10'000}});
});

}  // namespace portability::skirmish_scene
