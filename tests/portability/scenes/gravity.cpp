// Walkers and crates on slopes, ladders and moving platforms, under a pull that turns over.
#include <orrery/core/random.hpp>
#include <orrery/input/actions.hpp>
#include <orrery/plugins/collision/collision.hpp>
#include <orrery/plugins/gravity/gravity.hpp>
#include <orrery/plugins/tiles/solid_tiles.hpp>
#include <orrery/rules/commands.hpp>

#include "portability/scene.hpp"

namespace portability::gravity_scene {
using namespace orrery;

constexpr int players = 4;

struct Played {
  int player = 0;
};
struct TurnPull {
  Vec3 to;
};

void fill(Spawner spawner, Resource<Random> random, Resource<SolidTiles> tiles) {
  *tiles = SolidTiles::from_rows({
      R"(########################)",
      R"(   7##F                 )",
      R"(                        )",
      R"(                        )",
      R"(         H--       ---  )",
      R"(         H              )",
      R"(    /#\  H              )",
      R"(   /###\ H   _       /\ )",
      R"(########################)",
  });
  tiles->add(std::vector<Vec2>{{14.2F, 1}, {19.7F, 1}, {18.1F, 1.9F}});
  spawner.spawn(Position{}, Box{{3, 0.3F}}, Platform{},
                PlatformRoute{{{11, 1.4F}, {15, 4}, {18, 3}}});
  spawner.spawn(Position{}, Box{{2, 0.5F}}, Platform{false}, Collider{Collider::immovable},
                PlatformRoute{{{1, 1.3F}, {1.5F, 5}}, 1.3F});
  const Rect sky{{0, 5.6F}, {24, 6.4F}};
  for (int i = 0; i < 16; ++i) {
    const Position place = Position::at(random->within(sky));
    spawner.spawn(place, Box{{0.6F, 0.9F}}, Walker{.speed = random->between(3, 8)}, WalkerInput{},
                  Played{i % players});
    if (i % 2 == 0) continue;
    const Position crate = Position::at(random->within(sky));
    const Velocity toss = Velocity::of(random->in_disc(4));
    spawner.spawn(crate, toss, Box{{0.5F, 0.5F}}, Weight{}, Collider{2, random->between(0, 0.7F)});
  }
}

void steer(Actions actions, Commands<TurnPull> turns, Resource<Pull> pull,
           Query<const Played, WalkerInput> walkers) {
  for (const Command<TurnPull>& turn : turns) pull->acceleration = turn.value.to;
  walkers.each([&](const Played& played, WalkerInput& input) {
    const int player = played.player;
    input = {{actions.axis("left", "right", player), actions.axis("down", "up", player)},
             actions.pressed("jump", player),
             actions.held("jump", player),
             actions.held("down", player)};
  });
}

Input script(Tick tick) {
  Input input;
  for (int player = 0; player < players; ++player) {
    Random whim = hash_random(player, tick / 23);
    const bool right = hash_random(player, tick / 130).chance(0.6F);
    if (whim.chance(0.8F)) input.held.push_back({right ? "right" : "left", player});
    if (whim.chance(0.35F)) input.held.push_back({"jump", player});
    if (whim.chance(0.5F)) input.held.push_back({whim.chance(0.7F) ? "up" : "down", player});
  }
  if (tick == 400) input.commands = {command(TurnPull{{1.3F, 22.1F, 0}})};
  if (tick == 480) input.commands = {command(TurnPull{{0, -3.1F, -19.7F}})};
  return input;
}

const Scene scene("gravity", [](Trail& trail) {
  std::vector<Binding> controls;
  for (int player = 0; player < players; ++player) {
    for (const char* action : {"left", "right", "up", "down", "jump"}) {
      controls.emplace_back(action, std::vector<Control>(), player);
    }
  }
  const auto add_plugins = [](Plugins& plugins) {
    auto& motion = plugins.add<Motion>();
    plugins.add<Collision>(motion);
    plugins.add<Gravity>(motion, Pull{{0, -29.3F, 0}});
  };
  const Stage yard = stage("yard")
                         .space({{24, 9}, {Edge::wrap, Edge::stop}})
                         .plugins(add_plugins)
                         .spawn(fill)
                         .systems(before<Gravity>(steer))
                         .controls(controls);
  RunningGame game = RunningGame::start(Game{{}, yard}).value();
  trail.play(game, 560, script, [&](const World& world) {
    trail.count("landings", world.events<Landed>().size());
    trail.count("leaps", world.events<Leapt>().size());
    world.query<const Footing, const WalkerState>().each(
        [&](const Footing& feet, const WalkerState& stride) {
          if (stride.climbing) trail.count("ticks on ladders");
          if (!feet.standing) return;
          if (world.has<Platform>(feet.on)) trail.count("ticks on platforms");
          if (magnitude(feet.normal.x) > 0.1F) trail.count("ticks on slopes");
          if (feet.normal.y < -0.5F) trail.count("ticks on the ceiling");
        });
  });
  trail.require({{"landings", 100},
                 {"leaps", 30},
                 {"ticks on ladders", 20},
                 {"ticks on platforms", 50},
                 {"ticks on slopes", 200},
                 {"ticks on the ceiling", 50}});
});

}  // namespace portability::gravity_scene
