// A fox crosses islands in the sky to find an orrery. Hold R to run time backwards.
#include "animation.hpp"
#include "paint.hpp"
#include "play.hpp"
#include "sounds.hpp"

using namespace orrery;
using namespace platformer;

ORRERY_GAME {
  return Game{{.title = "The Fox and the Orrery", .demo = "demo.yaml"},
              Options{},
              stage("level")
                  .plugins([](Plugins& plugins) {
                    auto& motion = plugins.add<Motion>();
                    plugins.add<Collision>(motion);
                    plugins.add<Gravity>(motion, Pull{downwards});
                    plugins.add<Animation>(define_figures);
                    plugins.add<Particles>(define_particles);
                  })
                  .rules(define_rules)
                  .spawn(spawn_level)
                  .systems(before<Gravity>(flip_gravity), before<Gravity>(steer), count_coins,
                           sound_finds, touch_things, meet_monsters, finish_on_last_coin, respawn,
                           pose_hero, raise_dust, sound_moves, choose_music, play_again)
                  .controls({{"left", {Key::left, Key::a, Pad::left, Pad::left_stick_left}},
                             {"right", {Key::right, Key::d, Pad::right, Pad::left_stick_right}},
                             {"up", {Key::up, Key::w, Pad::up, Pad::left_stick_up}},
                             {"down", {Key::down, Key::s, Pad::down, Pad::left_stick_down}},
                             {"jump", {Key::space, Pad::south}},
                             {command(FlipGravity{}), {Key::g, Pad::west}},
                             {command(Rewind{}), {Pad::left_shoulder}},
                             {command(PlayAgain{}), {Key::enter, Pad::north}},
                             {command(ToggleScene{"pause"}), {Key::escape, Pad::start}, "Menu"}})
                  .scenes(aim_camera, add_backdrop, add_world, add_encounters, add_hud, add_menus,
                          add_sounds)};
}
