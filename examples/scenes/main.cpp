// A menu, a game to continue, and a panel that lies over a world which goes on.
#include "voyage.hpp"

using namespace orrery;
using namespace lamplighter;

ORRERY_GAME {
  return Game{
      {.title = "Lamplighter", .demo = "demo.yaml"},
      stage("menu").spawn(spawn_planets).systems(turn_planets).scenes(add_art, add_sky, add_menu),
      stage("voyage")
          .rules(define_rules)
          .spawn(spawn_planets, spawn_skiff)
          .systems(turn_planets, follow_orders, fly, light_beacons)
          .controls({{"up", {Key::w, Key::up, Pad::left_stick_up}},
                     {"down", {Key::s, Key::down, Pad::left_stick_down}},
                     {"left", {Key::a, Key::left, Pad::left_stick_left}},
                     {"right", {Key::d, Key::right, Pad::left_stick_right}},
                     {command(ToggleScene{"chart room"}), {Key::c, Pad::north}, "Chart room"},
                     {command(ToggleScene{"pause"}), {Key::escape, Pad::start}, "Menu"}})
          .scenes(add_art, add_sky, add_voyage_screens)};
}
