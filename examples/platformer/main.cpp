// A fox crosses islands in the sky to find an orrery. Hold R to run time backwards.
#include "paint.hpp"
#include "play.hpp"
#include "sounds.hpp"

using namespace orrery;
using namespace platformer;

ORRERY_GAME {
  return Game{
      {.title = "The Fox and the Orrery", .demo = "demo.yaml"},
      Options{},
      stage("level")
          .plugins([](Plugins& plugins) {
            auto& motion = plugins.add<Motion>();
            plugins.add<Collision>(motion);
            plugins.add<Gravity>(motion, Pull{downwards});
          })
          .rules(define_rules)
          .spawn(spawn_level)
          .systems(before<Gravity>(flip_gravity), before<Gravity>(steer), count_coins, sound_finds,
                   touch_things, respawn, make_puffs, sound_moves, choose_music, play_again)
          .controls({{"left", {Key::left, Key::a}},
                     {"right", {Key::right, Key::d}},
                     {"up", {Key::up, Key::w}},
                     {"down", {Key::down, Key::s}},
                     {"jump", {Key::space}},
                     {command(FlipGravity{}), {Key::g}},
                     {command(PlayAgain{}), {Key::enter}}})
          .scenes(aim_camera, add_backdrop, add_world, add_hud, add_sounds)};
}
