// A fox or two cross islands in the sky to find an orrery. Hold R to run time backwards.
#include "animation.hpp"
#include "company.hpp"
#include "paint.hpp"
#include "play.hpp"
#include "sounds.hpp"

using namespace orrery;
using namespace platformer;

namespace {

std::vector<Binding> fox_controls() {
  return {{"left", {Key::left, Key::a}},
          {"right", {Key::right, Key::d}},
          {"up", {Key::up, Key::w}},
          {"down", {Key::down, Key::s}},
          {"jump", {Key::space}},
          {command(FlipGravity{}), {Key::g}},
          {online_action},

          {"left", {Key::l, Key::keypad_4}, 1},
          {"right", {Key::apostrophe, Key::keypad_6}, 1},
          {"up", {Key::p, Key::keypad_8}, 1},
          {"down", {Key::semicolon, Key::keypad_5}, 1},
          {"jump", {Key::m, Key::keypad_0}, 1},
          {command(FlipGravity{}, 1), {Key::n, Key::keypad_plus}},

          {"left", {Pad::left, Pad::left_stick_left}, each_player},
          {"right", {Pad::right, Pad::left_stick_right}, each_player},
          {"up", {Pad::up, Pad::left_stick_up}, each_player},
          {"down", {Pad::down, Pad::left_stick_down}, each_player},
          {"jump", {Pad::south}, each_player},
          {command(FlipGravity{}, each_player), {Pad::west}},
          {command(Rewind{}), {Pad::left_shoulder}},
          {command(PlayAgain{}, each_player), {Key::enter, Pad::north}},
          {command(ToggleScene{"pause"}, each_player), {Key::escape, Pad::start}, "Menu"}};
}

}  // namespace

ORRERY_GAME {
  return Game{
      {.title = "The Fox and the Orrery", .demo = "demo.yaml"},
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
          .systems(before<Gravity>(flip_gravity), before<Gravity>(steer), count_coins, touch_things,
                   sound_finds, meet_monsters, finish_on_last_coin, fall_out, respawn,
                   keep_together, drop_in_and_out, answer_summons, note_footholds, pose_hero,
                   raise_dust, sound_moves, sound_summons, choose_music, play_again)
          .players({{.name = "Red fox", .color = palette::red_fur},
                    {.name = "Blue fox", .color = palette::blue_fur}})
          .controls(fox_controls())
          .scenes(aim_camera, add_backdrop, add_world, add_encounters, add_hud, add_menus,
                  add_sounds)};
}
