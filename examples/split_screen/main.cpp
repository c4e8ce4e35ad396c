// Two players race for crystals on a meadow whose edges wrap, each through a camera of their own.
#include <orrery/app/app.hpp>
#include <orrery/game/play_commands.hpp>
#include <orrery/game/stand_ins.hpp>
#include <orrery/plugins/animation/animation.hpp>
#include <orrery/plugins/cameras/commands.hpp>
#include <orrery/plugins/collision/collision.hpp>
#include <orrery/plugins/travel/travel.hpp>
#include <orrery/rules/commands.hpp>

#include "race.hpp"

namespace race {
namespace {

std::vector<Binding> controls() {
  const auto look_from = [](Vantage vantage) {
    return command(FollowEntity{.vantage = vantage}, 1);
  };
  return {
      {"up", {Key::w, Pad::left_stick_up}, 0},
      {"left", {Key::a, Pad::left_stick_left}, 0},
      {"down", {Key::s, Pad::left_stick_down}, 0},
      {"right", {Key::d, Pad::left_stick_right}, 0},
      {"turn left", {Key::q, Pad::right_stick_left}, 0},
      {"turn right", {Key::e, Pad::right_stick_right}, 0},
      {command(ResetCamera{}, 0), {Key::space, Pad::north}},

      {"up", {Key::up, Pad::left_stick_up}, 1},
      {"left", {Key::left, Pad::left_stick_left}, 1},
      {"down", {Key::down, Pad::left_stick_down}, 1},
      {"right", {Key::right, Pad::left_stick_right}, 1},
      {look_from(Vantage::over), {Key::digit_8, Pad::west}, "Look from the south"},
      {look_from(Vantage::behind), {Key::digit_9, Pad::south}, "Look from behind"},
      {look_from(Vantage::inside), {Key::digit_0, Pad::east}, "Look from inside"},
      {command(ResetCamera{}, 1), {Key::enter, Pad::north}},

      {command(GoTo{.place = the_cursor, .radius = 0.5F, .entity = the_selected}, each_player),
       {PointerButton::right},
       "Send the chicks"},
  };
}

Stage meadow() {
  return stage("meadow")
      .space({{meadow_side, meadow_side}, Edges::wrap})
      .plugins([](Plugins& plugins) {
        auto& motion = plugins.add<Motion>();
        plugins.add<Collision>(motion);
        plugins.add<Travel>(motion);
        plugins.add<Animation>(define_figures);
        plugins.add<Particles>(define_particles);
      })
      .kinds(define_kinds)
      .spawn(lay_out)
      .systems(before<Motion>(run), gather)
      .players({{.name = team_names[0], .color = team_colors[0], .feed = "left"},
                {.name = team_names[1], .color = team_colors[1], .feed = "right"}})
      .controls(controls())
      .scenes(draw_pictures, add_meadow, add_hud);
}

}  // namespace
}  // namespace race

ORRERY_GAME { return orrery::Game{{.title = "Crystal Race", .demo = "demo.yaml"}, race::meadow()}; }
