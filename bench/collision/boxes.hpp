// Scenes of bouncing boxes, as a game would write them.
#pragma once

#include <orrery/core/random.hpp>
#include <orrery/game/running_game.hpp>
#include <orrery/plugins/collision/collision.hpp>

namespace orrery::bench {

/// Boxes that start on a square lattice, with velocities uniform on each axis.
struct Boxes {
  int count = 0;
  float box = 0;   ///< metres
  float side = 0;  ///< of the space
  Edges edges = Edges::wrap;
  float speed = 200;
  std::uint32_t tick_rate = 120;
  bool collide = true;
};

inline constexpr Boxes torus_524{.count = 524, .box = 20, .side = 1024};
inline constexpr Boxes torus_8388{.count = 8388, .box = 5, .side = 1024};
inline constexpr Boxes torus_100k{.count = 100'000, .box = 5, .side = 3535.7F};

inline Game game_of(Boxes boxes) {
  const auto add_plugins = [boxes](Plugins& plugins) {
    auto& motion = plugins.add<Motion>();
    if (boxes.collide) plugins.add<Collision>(motion);
  };
  const auto spawn = [boxes](Spawner spawner) {
    int columns = 1;
    while (columns * columns < boxes.count) ++columns;
    Random random{1};
    for (int i = 0; i < boxes.count; ++i) {
      const Vec2 cell = to_vec2({i % columns, i / columns}) + Vec2{0.5F, 0.5F};
      const Vec2 most{boxes.speed, boxes.speed};
      spawner.spawn(Position::at(cell * boxes.side / static_cast<float>(columns)),
                    Velocity::of(random.within({-most, most})), Box{{boxes.box, boxes.box}},
                    Collider{.restitution = 1});
    }
  };
  return Game{{.tick_rate = boxes.tick_rate},
              stage("boxes")
                  .space({.size = {boxes.side, boxes.side}, .edges = boxes.edges})
                  .plugins(add_plugins)
                  .spawn(spawn)};
}

}  // namespace orrery::bench
