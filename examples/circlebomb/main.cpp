// Drop bombs, lure the monsters into them, and let each explosion set off the next.
#include <orrery/app/app.hpp>

#include "paint.hpp"
#include "rules.hpp"

using namespace circlebomb;

ORRERY_GAME {
  return Game{{.title = "Circlebomb", .demo = "demo.yaml"},
              Options{},
              stage("arena")
                  .systems(rules())
                  .controls({{"left", {Key::left, Key::a}},
                             {"right", {Key::right, Key::d}},
                             {"up", {Key::up, Key::w}},
                             {"down", {Key::down, Key::s}},
                             {"bomb", {Key::space}},
                             {"again", {Key::enter}}})
                  .scenes(paint_arena, paint_hud)};
}
